// SPDX-License-Identifier: GPL-2.0-only
/*
 * The DMA endpoint. It cuts a transfer into requests that keep to MRRS or MPS and to
 * 4 KiB pages, and has as many reads in flight as it has tags. dma.h has its registers.
 */
#include "fabric/parts.h"

#define REG(regs, name)	((regs)[DMA_##name / 4])

#define ATTRIBUTE_BITS	(DMA_ATTRIBUTE_TC | DMA_ATTRIBUTE_RO | DMA_ATTRIBUTE_NS | DMA_ATTRIBUTE_IDO)
#define STATUS_RW1C	(DMA_STATUS_DONE | DMA_STATUS_ERROR | DMA_STATUS_INTX)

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
	[DMA_VECTOR / 4] = DMA_NR_VECTORS - 1,
};

static const u32 msix_writable[] = { ~3U, U32_MAX, U32_MAX, PCI_MSIX_ENTRY_CTRL_MASKBIT };

static u64 address_at(const u32 *low)
{
	return (u64)low[1] << 32 | low[0];
}

static bool busy(const struct fab_dma *dma)
{
	return REG(dma->reg, STATUS) & DMA_STATUS_BUSY;
}

static u8 *buffer(const struct fab_dma *dma)
{
	return dma->node->bar[DMA_BUFFER_BAR].storage + REG(dma->job, OFFSET);
}

/* As bits of DW0. A function may set only the attributes that software has enabled. */
static u32 permitted(const struct fab_node *node, u32 wanted)
{
	u32 control = fab_reg(node, FAB_EXP + PCI_EXP_DEVCTL);
	u32 control2 = fab_reg(node, FAB_EXP + PCI_EXP_DEVCTL2);

	return FIELD_PREP(TLP_TC, FIELD_GET(DMA_ATTRIBUTE_TC, wanted)) |
	       (wanted & DMA_ATTRIBUTE_RO && control & PCI_EXP_DEVCTL_RELAX_EN ? TLP_RO : 0) |
	       (wanted & DMA_ATTRIBUTE_NS && control & PCI_EXP_DEVCTL_NOSNOOP_EN ? TLP_NS : 0) |
	       (wanted & DMA_ATTRIBUTE_IDO && control2 & PCI_EXP_DEVCTL2_IDO_REQ_EN ? TLP_IDO : 0);
}

static struct fab_packet *new_request(struct fabric *fabric, struct fab_node *node,
				      enum tlp_kind kind, u64 address, u32 bytes, u32 attributes)
{
	struct tlp tlp;

	tlp_init_addressed(&tlp, kind, address, bytes);
	tlp_set_transaction(&tlp, node->id, 0);
	tlp.dw[0] |= attributes;
	return fab_packet_new(fabric, &tlp);
}

static void post(struct fabric *fabric, struct fab_node *node, u64 address, const u8 *data,
		 u32 bytes, u32 attributes)
{
	struct fab_packet *packet = new_request(fabric, node, TLP_MWR, address, bytes, attributes);

	if (!packet)
		return;
	put_unaligned_le32(0, packet->payload);
	put_unaligned_le32(0, packet->payload + packet->tlp.data_size - 4);
	memcpy(packet->payload + address % 4, data, bytes);
	fab_seal(fabric, node, packet);
	fab_send(fabric, node, packet);
}

/* Writes one DW: a flag, or an MSI. */
void fab_dma_post(struct fabric *fabric, struct fab_node *node, u64 address, u32 value,
		  u32 attributes)
{
	u8 data[4];

	put_unaligned_le32(value, data);
	post(fabric, node, address, data, sizeof(data), attributes);
}

/* Completions of different reads come in any order; each says where its bytes belong. */
static void read_completion(struct fabric *fabric, struct fab_transaction *read,
			    const struct tlp *cpl)
{
	struct fab_dma *dma = read->node->dma;
	u32 bytes = tlp_completion_bytes(cpl);

	if (tlp_status(cpl) != TLP_SC || tlp_flag(cpl, TLP_EP))
		dma->failed = true;
	else
		memcpy(buffer(dma) + read->cookie, cpl->data + tlp_lower_address(cpl) % 4, bytes);
	read->cookie += bytes;
}

static void read_ended(struct fabric *fabric, struct fab_transaction *read)
{
	struct fab_dma *dma = read->node->dma;

	dma->failed |= read->result.outcome != TLPCRAFT_COMPLETED;
	dma->reads--;
	fab_transaction_free(fabric, read);
	fab_wake(fabric, &dma->engine, 0);
}

static const struct fab_client reader = { .completion = read_completion, .ended = read_ended };

static void issue_read(struct fabric *fabric, struct fab_dma *dma, u64 address, u32 bytes,
		       u32 attributes)
{
	struct fab_packet *packet =
		new_request(fabric, dma->node, TLP_MRD, address, bytes, attributes);
	struct fab_transaction *read = fab_transaction_new(fabric, dma->node, &reader);

	read->any_tag = true;
	read->cookie = dma->issued;
	dma->reads++;
	fab_seal(fabric, dma->node, packet);
	fab_request(fabric, read, packet);
}

static bool has_tag(struct fabric *fabric, struct fab_dma *dma)
{
	struct fab_node *node = dma->node;
	bool has = fab_free_tag(fabric, node, node->id) >= 0;

	if (!has && !dma->short_of_tags)
		fab_trace(fabric, HELD, .detail = TLPCRAFT_WAIT_TAG, .from = node,
			  .arg = { fab_tag_pool_size(node) });
	dma->short_of_tags |= !has;
	return has;
}

/* Makes the next request, or returns false if that has to wait. */
static bool issue(struct fabric *fabric, struct fab_dma *dma)
{
	struct fab_node *node = dma->node;
	bool write = REG(dma->job, CONTROL) & DMA_CONTROL_WRITE;
	u32 attributes = permitted(node, REG(dma->job, ATTRIBUTES));
	struct fab_queue *queue = fab_send_queue(node, FIELD_GET(TLP_TC, attributes));
	u64 address = address_at(&REG(dma->job, ADDRESS)) + dma->issued;
	u32 bytes = tlp_request_chunk(address, REG(dma->job, LENGTH) - dma->issued,
				      write ? node->is.mps : node->is.mrrs);
	struct fab_wait wait;

	if (queue && !fab_has_room(queue, write ? TLP_POSTED : TLP_NON_POSTED, &wait)) {
		fab_wait_for_room(&dma->waiter, &wait);
		return false;
	}
	if (!fab_can_afford(fabric, FAB_TO_ASK) || (!write && !has_tag(fabric, dma)))
		return false;

	if (write)
		post(fabric, node, address, buffer(dma) + dma->issued, bytes, attributes);
	else
		issue_read(fabric, dma, address, bytes, attributes);
	dma->issued += bytes;
	dma->failed |= !queue;
	fabric->moves++;
	return true;
}

static void begin(struct fabric *fabric, struct fab_dma *dma)
{
	u64 end = (u64)REG(dma->reg, OFFSET) + REG(dma->reg, LENGTH);

	memcpy(dma->job, dma->reg, sizeof(dma->job));
	REG(dma->reg, STATUS) &= ~(DMA_STATUS_DONE | DMA_STATUS_ERROR);
	REG(dma->reg, STATUS) |= DMA_STATUS_BUSY;
	dma->failed = end > dma->node->bar[DMA_BUFFER_BAR].size ||
		      REG(dma->reg, LENGTH) > DMA_MAX_LENGTH;
	dma->issued = 0;
	dma->again = false;
	dma->short_of_tags = false;
	dma->began = fabric->now;
	fab_wake(fabric, &dma->engine, 0);
}

static void finish(struct fabric *fabric, struct fab_dma *dma)
{
	REG(dma->reg, STATUS) &= ~DMA_STATUS_BUSY;
	REG(dma->reg, STATUS) |= dma->failed ? DMA_STATUS_ERROR : DMA_STATUS_DONE;
	REG(dma->reg, TRANSFERS)++;
	REG(dma->reg, DURATION) = min_t(u64, fabric->now - dma->began, U32_MAX);
}

/* Writes are done once they are queued: ordering keeps the news from overtaking them. */
static void announce(struct fabric *fabric, struct fab_dma *dma)
{
	u32 control = REG(dma->job, CONTROL);

	if (control & DMA_CONTROL_FLAG && !dma->failed)
		fab_dma_post(fabric, dma->node, address_at(&REG(dma->job, FLAG_ADDRESS)),
			     REG(dma->job, FLAG_VALUE),
			     permitted(dma->node, REG(dma->job, FLAG_ATTRIBUTES)));
	if (control & DMA_CONTROL_INTERRUPT)
		fab_interrupt(fabric, dma->node, REG(dma->job, VECTOR));
}

static void run_engine(struct fabric *fabric, struct fab_actor *actor)
{
	struct fab_dma *dma = container_of(actor, struct fab_dma, engine);
	const struct fab_decoded *is = &dma->node->is;

	if (!busy(dma))
		return;
	fabric->origin = dma->origin;
	dma->failed |= !(is->command & PCI_COMMAND_MASTER) || is->asleep;
	while (!dma->failed && dma->issued < REG(dma->job, LENGTH))
		if (!issue(fabric, dma))
			return;
	if (dma->reads)
		return;

	finish(fabric, dma);
	announce(fabric, dma);
	if (dma->again)
		begin(fabric, dma);
}

static u32 *msix_word(struct fab_dma *dma, u32 offset)
{
	u32 at = offset - DMA_MSIX_TABLE;

	return at < sizeof(dma->msix) ? &dma->msix[at / PCI_MSIX_ENTRY_SIZE][at / 4 % 4] : NULL;
}

u32 fab_dma_read(struct fab_dma *dma, u32 offset)
{
	const u32 *entry = msix_word(dma, offset);

	if (offset < DMA_REGISTERS_END)
		return dma->reg[offset / 4];
	if (offset == DMA_MSIX_PBA)
		return dma->msix_pending;
	return entry ? *entry : 0;
}

static void ring(struct fabric *fabric, struct fab_dma *dma)
{
	dma->origin = fabric->origin;
	if (busy(dma))
		dma->again = true;
	else
		begin(fabric, dma);
}

static void merge(u32 *word, u32 value, u32 mask)
{
	*word = (*word & ~mask) | (value & mask);
}

void fab_dma_write(struct fabric *fabric, struct fab_dma *dma, u32 offset, u32 value, u32 mask)
{
	u32 *entry = msix_word(dma, offset);

	if (entry)
		merge(entry, value, mask & msix_writable[offset / 4 % 4]);
	else if (offset == DMA_STATUS)
		merge(&REG(dma->reg, STATUS), 0, value & mask & STATUS_RW1C);
	else if (offset == DMA_DOORBELL && value & mask & 1)
		ring(fabric, dma);
	else if (offset < DMA_REGISTERS_END)
		merge(&dma->reg[offset / 4], value, mask & writable[offset / 4]);

	if (entry || offset == DMA_STATUS)
		fab_interrupts_update(fabric, dma->node);
}

/* Fails the transfer without a word. Completions that still come are unexpected. */
void fab_dma_abort(struct fabric *fabric, struct fab_dma *dma)
{
	struct fab_transaction *read;

	if (!busy(dma))
		return;
	fab_list_for_each(read, &fabric->open)
		if (read->client == &reader && read->node == dma->node)
			fab_end(fabric, read, TLPCRAFT_DROPPED);
	dma->failed = true;
	finish(fabric, dma);
}

void fab_dma_reset(struct fabric *fabric, struct fab_dma *dma)
{
	fab_dma_abort(fabric, dma);
	memset(dma->reg, 0, sizeof(dma->reg));
	memset(dma->msix, 0, sizeof(dma->msix));
	REG(dma->reg, ID) = DMA_ID_VALUE;
	dma->msix_pending = 0;
	for (int vector = 0; vector < DMA_NR_VECTORS; vector++)
		dma->msix[vector][PCI_MSIX_ENTRY_VECTOR_CTRL / 4] = PCI_MSIX_ENTRY_CTRL_MASKBIT;
}

void fab_dma_init(struct fab_dma *dma, struct fab_node *node)
{
	dma->node = node;
	dma->engine.run = run_engine;
	dma->waiter.actor = &dma->engine;
	fab_list_init(&dma->waiter.link);
}
