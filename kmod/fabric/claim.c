// SPDX-License-Identifier: GPL-2.0-only
/*
 * Claims of a fabric's endpoints. They are made as on a machine with an IOMMU, so that a script
 * can be rehearsed here. As there, the writes that set one up are not shown.
 */
#include "fabric/run.h"

#define COMMAND_BITS	(PCI_COMMAND_IO | PCI_COMMAND_MEMORY | PCI_COMMAND_MASTER)

/* As long as software waits around a Function Level Reset: 100 ms */
#define DRAIN_NS	100000000

static void write_config(struct fabric *fabric, struct fabric_node *node, u32 offset, u32 mask,
			 u32 value)
{
	u32 shift = offset % 4 * 8;

	fabric_config_write(fabric, node, offset & ~3, value << shift, mask << shift);
}

static void enable_msi(struct fabric *fabric, struct fabric_node *node, u32 vectors)
{
	u32 log2_vectors = vectors > 1 ? __fls(vectors - 1) + 1 : 0;

	write_config(fabric, node, FABRIC_MSI + PCI_MSI_ADDRESS_LO, U32_MAX, FABRIC_MSI_BASE);
	write_config(fabric, node, FABRIC_MSI + PCI_MSI_ADDRESS_HI, U32_MAX, 0);
	write_config(fabric, node, FABRIC_MSI + PCI_MSI_DATA_64, U16_MAX, FABRIC_MSI_DATA);
	write_config(fabric, node, FABRIC_MSI + PCI_MSI_MASK_64, U32_MAX, U32_MAX << vectors);
	write_config(fabric, node, FABRIC_MSI + PCI_MSI_FLAGS, U16_MAX,
		     PCI_MSI_FLAGS_ENABLE | FIELD_PREP(PCI_MSI_FLAGS_QSIZE, log2_vectors));
}

static void enable_msix(struct fabric *fabric, struct fabric_node *node, u32 vectors)
{
	for (u32 i = 0; i < FABRIC_NR_VECTORS; i++) {
		u32 *entry = node->msix_table[i];

		entry[PCI_MSIX_ENTRY_LOWER_ADDR / 4] = i < vectors ? FABRIC_MSI_BASE : 0;
		entry[PCI_MSIX_ENTRY_UPPER_ADDR / 4] = 0;
		entry[PCI_MSIX_ENTRY_DATA / 4] = i < vectors ? FABRIC_MSI_DATA + i : 0;
		entry[PCI_MSIX_ENTRY_VECTOR_CTRL / 4] = i < vectors ? 0 :
								      PCI_MSIX_ENTRY_CTRL_MASKBIT;
	}
	write_config(fabric, node, FABRIC_MSIX + PCI_MSIX_FLAGS, U16_MAX, PCI_MSIX_FLAGS_ENABLE);
}

static void switch_on(struct fabric *fabric, struct fabric_node *node)
{
	const struct tlpcraft_claim *info = &node->claim->info;

	for (struct fabric_node *up = node->parent; fabric_is_bridge(up); up = up->parent)
		write_config(fabric, up, PCI_COMMAND, COMMAND_BITS, COMMAND_BITS);
	if (node->cfg.d3hot)
		fabric_reg_update(node, FABRIC_PM + PCI_PM_CTRL, PCI_PM_CTRL_STATE_MASK, 0);
	write_config(fabric, node, FABRIC_MSI + PCI_MSI_FLAGS, PCI_MSI_FLAGS_ENABLE, 0);
	write_config(fabric, node, FABRIC_MSIX + PCI_MSIX_FLAGS, PCI_MSIX_FLAGS_ENABLE, 0);
	if (info->irq == TLPCRAFT_IRQ_MSI)
		enable_msi(fabric, node, info->vectors);
	if (info->irq == TLPCRAFT_IRQ_MSIX)
		enable_msix(fabric, node, info->vectors);
	write_config(fabric, node, PCI_COMMAND, COMMAND_BITS | PCI_COMMAND_INTX_DISABLE,
		     COMMAND_BITS |
			     (info->irq == TLPCRAFT_IRQ_INTX ? 0 : PCI_COMMAND_INTX_DISABLE));
}

/* A change of the interrupts can send messages. Beside background requests they take their turn. */
static void settle(struct fabric *fabric)
{
	if (!fabric->nr_submitted && fabric_run(fabric, NULL, NULL) != FABRIC_DONE)
		fabric_purge(fabric);
}

/**
 * struct placing - a claim that has no address yet
 * @node: its function
 * @info: the claim
 */
struct placing {
	const struct fabric_node *node;
	const struct tlpcraft_claim *info;
};

static bool find_obstacle(void *context, struct tlpcraft_cause *cause)
{
	const struct placing *placing = context;

	for (struct fabric_node *up = placing->node->parent; fabric_is_bridge(up); up = up->parent)
		for (int i = FABRIC_WINDOW_MEMORY; i <= FABRIC_WINDOW_PREFETCH; i++)
			if (tlpcraft_claim_overlaps(placing->info, up->cfg.window[i].first,
						    up->cfg.window[i].last,
						    "a window of a bridge above", cause))
				return true;
	return tlpcraft_claim_overlaps(placing->info, FABRIC_MSI_BASE,
				       FABRIC_MSI_BASE + FABRIC_MSI_SIZE - 1, "reserved for MSI",
				       cause);
}

static enum tlpcraft_reason admit(const struct fabric_node *node, struct tlpcraft_cause *cause)
{
	if (!fabric_is_endpoint(node))
		return TLPCRAFT_REASON_CLAIM_BRIDGE;
	if (node->claim)
		return TLPCRAFT_REASON_ALREADY_CLAIMED;
	for (const struct fabric_node *up = node->parent; up; up = up->parent)
		if (up->cfg.in_reset)
			return TLPCRAFT_REASON_NO_ANSWER;
	for (unsigned int bar = 0; bar < TLPCRAFT_NR_BARS; bar++)
		if (node->bar[bar].size && !node->bar[bar].address)
			return tlpcraft_because(cause, TLPCRAFT_REASON_CLAIM_UNASSIGNED,
						tlpcraft_bar_text(bar), 0, 0);
	return TLPCRAFT_REASON_NONE;
}

static enum tlpcraft_reason plan(const struct fabric_node *node,
				 const struct tlpcraft_claim_call *call,
				 struct tlpcraft_claim *info, struct tlpcraft_cause *cause)
{
	struct placing placing = { node, info };
	enum tlpcraft_reason reason;
	const int has[TLPCRAFT_IRQ_NONE] = {
		[TLPCRAFT_IRQ_MSIX] = node->ops->interrupts * FABRIC_NR_VECTORS,
		[TLPCRAFT_IRQ_MSI] = node->ops->interrupts * FABRIC_NR_VECTORS,
		[TLPCRAFT_IRQ_INTX] = node->ops->interrupts,
	};

	reason = tlpcraft_claim_begin(info, call, SZ_4K, cause) ?: admit(node, cause) ?:
		 tlpcraft_claim_choose_irq(info, has, cause) ?:
		 tlpcraft_claim_place(info, U64_MAX, find_obstacle, &placing, cause);
	info->flags |= TLPCRAFT_CLAIM_CONFINED | TLPCRAFT_CLAIM_IRQ_CONFINED;
	info->group = node->index;
	info->pin = info->irq == TLPCRAFT_IRQ_INTX;
	return reason;
}

static bool create(struct fabric *fabric, struct fabric_node *node, struct tlpcraft_claim *info,
		   struct tlpcraft_lender *lender)
{
	struct fabric_claim *claim = tlp_zalloc(sizeof(*claim));
	u8 *storage = NULL;

	if (claim)
		storage = lender ? lender->lend(lender, info->size) : tlp_zalloc(info->size);
	if (!storage) {
		tlp_free(claim);
		return false;
	}
	info->serial = ++fabric->last_claim;
	claim->info = *info;
	claim->give_back = lender ? lender->give_back : NULL;
	claim->buffer = (struct fabric_bar){ info->address, info->size, .storage = storage };
	for (u32 at = 0; at < FABRIC_CONFIG_END; at += 4)
		claim->found[at / 4] = fabric_reg(node, at);
	node->claim = claim;
	node->id = info->id;
	fabric->nr_claims++;
	switch_on(fabric, node);
	settle(fabric);
	return true;
}

static enum tlpcraft_reason make(struct fabric *fabric, struct fabric_node *node,
				 const struct tlpcraft_claim_call *call,
				 struct tlpcraft_cause *cause)
{
	struct tlpcraft_claim info;
	enum tlpcraft_reason reason = plan(node, call, &info, cause);

	if (reason)
		return reason;
	if (!(call->flags & TLPCRAFT_F_DRY_RUN) && !create(fabric, node, &info, call->lender))
		return tlpcraft_because(cause, TLPCRAFT_REASON_NO_BUFFER, "", info.size, 0);
	tlpcraft_reply_put(fabric->reply, TLPCRAFT_A_CLAIM, &info, sizeof(info));
	return TLPCRAFT_REASON_NONE;
}

/* Frees the claim, if there is one. Packets that were routed to its buffer are routed again. */
void fabric_forget_claim(struct fabric *fabric, struct fabric_node *node)
{
	if (!node->claim)
		return;
	if (node->claim->give_back)
		node->claim->give_back(node->claim->buffer.storage, node->claim->buffer.size);
	else
		tlp_free(node->claim->buffer.storage);
	tlp_free(node->claim);
	node->claim = NULL;
	fabric->nr_claims--;
	fabric->generation++;
}

static void release(struct fabric *fabric, struct fabric_node *node)
{
	struct fabric_claim *claim = node->claim;

	/* What it has already sent must arrive while the root still confines it. */
	write_config(fabric, node, PCI_COMMAND, PCI_COMMAND_MASTER, 0);
	if (fabric->nr_submitted)
		fabric_advance(fabric, DRAIN_NS);
	fabric_reset_function(fabric, node, true);
	node->crs_left = 0;
	for (u32 at = 0; at < FABRIC_CONFIG_END; at += 4)
		fabric_reg_update(node, at, node->config[at / 4].rw, claim->found[at / 4]);
	write_config(fabric, node, PCI_COMMAND, PCI_COMMAND_MASTER, 0);
	settle(fabric);

	claim->info.flags |= TLPCRAFT_CLAIM_STOPPED | TLPCRAFT_CLAIM_RESET;
}

static void take_irqs(struct fabric *fabric, struct fabric_claim *claim,
		      const struct tlpcraft_claim_call *call)
{
	fabric_count_intx(fabric);
	for (u32 i = 0; i < claim->info.vectors; i++) {
		struct tlpcraft_interrupt *interrupt = &claim->interrupt[i];

		interrupt->vector = i;
		if (interrupt->count && tlpcraft_wants_vector(call, i) &&
		    !tlpcraft_reply_put(fabric->reply, TLPCRAFT_A_INTERRUPT, interrupt,
					sizeof(*interrupt)))
			interrupt->count = 0;
	}
}

static void use(struct fabric *fabric, struct fabric_node *node,
		const struct tlpcraft_claim_call *call)
{
	struct tlpcraft_reply *reply = fabric->reply;
	struct fabric_claim *claim = node->claim;
	u8 *memory = claim->buffer.storage + call->offset;

	if (call->command == TLPCRAFT_CMD_RELEASE)
		release(fabric, node);
	claim->info.id = call->id;
	tlpcraft_reply_put(reply, TLPCRAFT_A_CLAIM, &claim->info, sizeof(claim->info));

	if (call->command == TLPCRAFT_CMD_READ_BUFFER)
		tlpcraft_reply_put(reply, TLPCRAFT_A_DATA, memory, call->size);
	else if (call->command == TLPCRAFT_CMD_WRITE_BUFFER)
		memcpy(memory, call->data, call->size);
	else
		tlpcraft_dma_faults_put(&claim->faults, call->command == TLPCRAFT_CMD_TAKE_IRQ,
					reply);

	if (call->command == TLPCRAFT_CMD_TAKE_IRQ)
		take_irqs(fabric, claim, call);
	else if (call->command == TLPCRAFT_CMD_RELEASE)
		fabric_forget_claim(fabric, node);
}

static struct fabric_node *find_function(struct fabric *fabric, u32 domain, u16 id)
{
	fabric_for_each_node(node, fabric)
		if (!domain && fabric_id(node) == id && fabric_is_numbered(node))
			return node;
	return NULL;
}

int fabric_claim_call(struct fabric *fabric, const struct tlpcraft_claim_call *call)
{
	struct fabric_node *node = find_function(fabric, call->domain, call->id);
	struct tlpcraft_cause cause = { .function = call->id, .domain = call->domain };

	if (call->command == TLPCRAFT_CMD_OPEN_CLAIM)
		return tlpcraft_reply_error(fabric->reply, -EOPNOTSUPP,
					    "only the claim of a real function has a file");
	if (call->command == TLPCRAFT_CMD_RELEASE && fabric_keep_records(fabric))
		return tlpcraft_reply_error(fabric->reply, -ENOMEM, "no memory for the release");
	if (!node)
		cause.reason = TLPCRAFT_REASON_NOT_LISTED;
	else if (call->command == TLPCRAFT_CMD_CLAIM)
		cause.reason = make(fabric, node, call, &cause);
	else if (!node->claim)
		cause.reason = TLPCRAFT_REASON_NOT_CLAIMED;
	else
		cause.reason = tlpcraft_claim_check_call(&node->claim->info, call, &cause);

	if (cause.reason)
		return tlpcraft_reply_put(fabric->reply, TLPCRAFT_A_CAUSE, &cause, sizeof(cause));
	if (call->command != TLPCRAFT_CMD_CLAIM)
		use(fabric, node, call);
	return 0;
}
