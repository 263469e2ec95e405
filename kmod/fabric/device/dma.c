// SPDX-License-Identifier: GPL-2.0-only
/*
 * The DMA endpoint. It splits a transfer into requests by MRRS or MPS and at 4 KiB boundaries.
 * It has as many reads in flight as it has tags. dma.h lists its registers.
 */
#include "fabric/device/dma.h"
#include "fabric/device/models.h"

#define REG(regs, name)	((regs)[DMA_##name / 4])

#define ATTRIBUTE_BITS	(DMA_ATTRIBUTE_TC | DMA_ATTRIBUTE_RO | DMA_ATTRIBUTE_NS | DMA_ATTRIBUTE_IDO)

struct dma {
	struct fabric_node *node;
	struct fabric_actor engine;
	struct fabric_waiter waiter;
	struct fabric_ref origin;
	u32 reg[DMA_REGISTERS_END / 4];
	u32 job[DMA_REGISTERS_END / 4];	/* the registers when the transfer began */
	u32 issued;			/* bytes */
	u32 reads;			/* outstanding */
	bool failed;
	bool out_of_tags;
	bool doorbell_pending;		/* the doorbell was written while it was busy */
	u64 began;
};

static const u32 writable[DMA_REGISTERS_END / 4] = {
	[DMA_CONTROL / 4] = DMA_CONTROL_WRITE | DMA_CONTROL_INTERRUPT | DMA_CONTROL_FLAG,
	[DMA_ADDRESS / 4] = U32_MAX,
	[DMA_ADDRESS / 4 + 1] = U32_MAX,
	[DMA_OFFSET / 4] = U32_MAX,
	[DMA_LENGTH / 4] = U32_MAX,
	[DMA_ATTRIBUTES / 4] = ATTRIBUTE_BITS,
	[DMA_FLAG_ATTRIBUTES / 4] = ATTRIBUTE_BITS,
	[DMA_FLAG_ADDRESS / 4] = ~3U,
	[DMA_FLAG_ADDRESS / 4 + 1] = U32_MAX,
	[DMA_FLAG_VALUE / 4] = U32_MAX,
	[DMA_VECTOR / 4] = FABRIC_NR_VECTORS - 1,
};

static u64 address_at(const u32 *low)
{
	return (u64)low[1] << 32 | low[0];
}

static bool busy(const struct dma *dma)
{
	return REG(dma->reg, STATUS) & DMA_STATUS_BUSY;
}

static u8 *buffer(const struct dma *dma)
{
	return dma->node->bar[DMA_BUFFER_BAR].storage + REG(dma->job, OFFSET);
}

/* Returns bits of DW0. A function may set only the attributes that software has enabled. */
static u32 enabled_attributes(const struct fabric_node *node, u32 wanted)
{
	u32 control = fabric_reg(node, FABRIC_DEVCTL);
	u32 control2 = fabric_reg(node, FABRIC_DEVCTL2);

	return FIELD_PREP(TLP_TC, FIELD_GET(DMA_ATTRIBUTE_TC, wanted)) |
	       (wanted & DMA_ATTRIBUTE_RO && control & PCI_EXP_DEVCTL_RELAX_EN ? TLP_RO : 0) |
	       (wanted & DMA_ATTRIBUTE_NS && control & PCI_EXP_DEVCTL_NOSNOOP_EN ? TLP_NS : 0) |
	       (wanted & DMA_ATTRIBUTE_IDO && control2 & PCI_EXP_DEVCTL2_IDO_REQ_EN ? TLP_IDO : 0);
}

/* Different reads complete in any order, so each keeps its buffer offset in its cookie. */
static void read_completion(struct fabric *fabric, struct fabric_transaction *read,
			    const struct tlp *cpl)
{
	struct dma *dma = read->node->state;
	u32 bytes = tlp_completion_bytes(cpl);

	if (tlp_status(cpl) != TLP_SC || tlp_flag(cpl, TLP_EP))
		dma->failed = true;
	else
		memcpy(buffer(dma) + read->cookie, cpl->data + tlp_lower_address(cpl) % 4, bytes);
	read->cookie += bytes;
}

static void read_ended(struct fabric *fabric, struct fabric_transaction *read)
{
	struct dma *dma = read->node->state;

	dma->failed |= read->result.outcome != TLPCRAFT_COMPLETED;
	dma->reads--;
	fabric_transaction_free(fabric, read);
	fabric_wake(fabric, &dma->engine, 0);
}

static const struct fabric_client reader = { .completion = read_completion, .ended = read_ended };

static void issue_read(struct fabric *fabric, struct dma *dma, u64 address, u32 bytes,
		       u32 attributes)
{
	struct fabric_packet *packet = fabric_memory_request(fabric, dma->node, TLP_MRD, address,
							     bytes, attributes);
	struct fabric_transaction *read = fabric_transaction_new(fabric, dma->node, &reader);

	read->any_tag = true;
	read->cookie = dma->issued;
	dma->reads++;
	fabric_add_ecrc(dma->node, &packet->tlp);
	fabric_send_request(fabric, read, packet);
}

/* Makes the next request, or returns false if that has to wait. */
static bool issue(struct fabric *fabric, struct dma *dma)
{
	struct fabric_node *node = dma->node;
	bool write = REG(dma->job, CONTROL) & DMA_CONTROL_WRITE;
	u32 attributes = enabled_attributes(node, REG(dma->job, ATTRIBUTES));
	struct fabric_queue *queue = fabric_send_queue(node, FIELD_GET(TLP_TC, attributes));
	u64 address = address_at(&REG(dma->job, ADDRESS)) + dma->issued;
	u32 bytes = tlp_request_chunk(address, REG(dma->job, LENGTH) - dma->issued,
				      write ? node->cfg.mps : node->cfg.mrrs);
	struct fabric_wait wait;

	if (queue && !fabric_has_room(queue, write ? TLP_POSTED : TLP_NON_POSTED, &wait)) {
		fabric_wait_for_room(&dma->waiter, &wait);
		return false;
	}
	if (!fabric_has_memory(fabric, FABRIC_FOR_REQUEST))
		return false;
	if (!write && fabric_find_free_tag(fabric, node, node->id) < 0) {
		if (!dma->out_of_tags)
			fabric_trace(fabric, HELD, .detail = TLPCRAFT_WAIT_TAG, .from = node,
				     .arg = { fabric_nr_tags(node) });
		dma->out_of_tags = true;
		return false;
	}

	if (write)
		fabric_send_write(fabric, node, address, buffer(dma) + dma->issued, bytes,
				  attributes);
	else
		issue_read(fabric, dma, address, bytes, attributes);
	dma->issued += bytes;
	dma->failed |= !queue;
	fabric->moves++;
	return true;
}

static void begin(struct fabric *fabric, struct dma *dma)
{
	u64 end = (u64)REG(dma->reg, OFFSET) + REG(dma->reg, LENGTH);

	memcpy(dma->job, dma->reg, sizeof(dma->job));
	REG(dma->reg, STATUS) &= ~(DMA_STATUS_DONE | DMA_STATUS_ERROR);
	REG(dma->reg, STATUS) |= DMA_STATUS_BUSY;
	dma->failed = end > dma->node->bar[DMA_BUFFER_BAR].size ||
		      REG(dma->reg, LENGTH) > DMA_MAX_LENGTH;
	/* Only an MSI in the traffic class of the data is ordered behind the data. */
	dma->node->msi_tc = FIELD_GET(DMA_ATTRIBUTE_TC, REG(dma->job, ATTRIBUTES));
	dma->issued = 0;
	dma->doorbell_pending = false;
	dma->out_of_tags = false;
	dma->began = fabric->now;
	fabric_wake(fabric, &dma->engine, 0);
}

static void finish(struct fabric *fabric, struct dma *dma)
{
	REG(dma->reg, STATUS) &= ~DMA_STATUS_BUSY;
	REG(dma->reg, STATUS) |= dma->failed ? DMA_STATUS_ERROR : DMA_STATUS_DONE;
	REG(dma->reg, TRANSFERS)++;
	REG(dma->reg, DURATION) = min_t(u64, fabric->now - dma->began, U32_MAX);
}

static void run_engine(struct fabric *fabric, struct fabric_actor *actor)
{
	struct dma *dma = container_of(actor, struct dma, engine);
	const struct fabric_decoded *cfg = &dma->node->cfg;
	u8 flag[4];

	if (!busy(dma))
		return;
	fabric->origin = dma->origin;
	dma->failed |= !(cfg->command & PCI_COMMAND_MASTER) || cfg->d3hot;
	while (!dma->failed && dma->issued < REG(dma->job, LENGTH))
		if (!issue(fabric, dma))
			return;
	if (dma->reads)
		return;

	finish(fabric, dma);
	/* The data may still be queued, but the ordering rules keep the flag and MSI behind it. */
	put_unaligned_le32(REG(dma->job, FLAG_VALUE), flag);
	if (REG(dma->job, CONTROL) & DMA_CONTROL_FLAG && !dma->failed)
		fabric_send_write(fabric, dma->node, address_at(&REG(dma->job, FLAG_ADDRESS)), flag,
				  4, enabled_attributes(dma->node, REG(dma->job, FLAG_ATTRIBUTES)));
	if (REG(dma->job, CONTROL) & DMA_CONTROL_INTERRUPT)
		fabric_interrupt(fabric, dma->node, REG(dma->job, VECTOR));
	if (dma->doorbell_pending)
		begin(fabric, dma);
}

static u32 dma_read(struct fabric_node *node, u32 offset)
{
	const struct dma *dma = node->state;

	if (offset == DMA_STATUS && fabric_reg(node, PCI_STATUS) & PCI_STATUS_INTERRUPT)
		return REG(dma->reg, STATUS) | DMA_STATUS_INTX;
	return offset < DMA_REGISTERS_END ? dma->reg[offset / 4] : 0;
}

static void dma_write(struct fabric *fabric, struct fabric_node *node, u32 offset, u32 value,
		      u32 mask)
{
	struct dma *dma = node->state;

	if (offset == DMA_STATUS) {
		REG(dma->reg, STATUS) &= ~(value & mask & (DMA_STATUS_DONE | DMA_STATUS_ERROR));
		if (value & mask & DMA_STATUS_INTX)
			fabric_reg_update(node, PCI_STATUS, PCI_STATUS_INTERRUPT, 0);
		fabric_interrupts_update(fabric, node);
	} else if (offset == DMA_DOORBELL && value & mask & 1) {
		dma->origin = fabric->origin;
		dma->doorbell_pending = busy(dma);
		if (!dma->doorbell_pending)
			begin(fabric, dma);
	} else if (offset < DMA_REGISTERS_END) {
		mask &= writable[offset / 4];
		dma->reg[offset / 4] = (dma->reg[offset / 4] & ~mask) | (value & mask);
	}
}

static void dma_resume(struct fabric *fabric, struct fabric_node *node)
{
	struct dma *dma = node->state;

	if (busy(dma))
		fabric_wake(fabric, &dma->engine, 0);
}

/* The transfer fails with no flag write or interrupt. Later completions are unexpected. */
static void dma_abort(struct fabric *fabric, struct fabric_node *node)
{
	struct dma *dma = node->state;
	struct fabric_transaction *read;

	if (!busy(dma))
		return;
	fabric_list_for_each(read, &fabric->open)
		if (read->client == &reader && read->node == node)
			fabric_end(fabric, read, TLPCRAFT_DROPPED);
	dma->failed = true;
	finish(fabric, dma);
}

static void dma_reset(struct fabric_node *node)
{
	struct dma *dma = node->state;

	memset(dma->reg, 0, sizeof(dma->reg));
	REG(dma->reg, ID) = DMA_ID_VALUE;
}

static void dma_init(struct fabric_node *node)
{
	struct dma *dma = node->state;

	dma->node = node;
	dma->engine.run = run_engine;
	dma->waiter.actor = &dma->engine;
}

static int dma_check(const struct fabric_node *node, struct fabric_error *error)
{
	const struct fabric_bar *bar = &node->bar[DMA_BUFFER_BAR];

	if (bar->size && !(bar->type & PCI_BASE_ADDRESS_SPACE_IO))
		return 0;
	return fabric_invalid(error, FABRIC_KEY_BAR2, "bar2 is the buffer, and must be memory");
}

const struct fabric_model_ops fabric_dma_model = {
	.name = "dma",
	.class_code = 0x088000,
	.keys = BIT_ULL(FABRIC_KEY_BAR2),
	.bar = { SZ_4K, [DMA_BUFFER_BAR] = SZ_64K },
	.interrupts = true,
	.state_size = sizeof(struct dma),
	.check = dma_check,
	.init = dma_init,
	.reset = dma_reset,
	.read = dma_read,
	.write = dma_write,
	.resume = dma_resume,
	.abort = dma_abort,
};
