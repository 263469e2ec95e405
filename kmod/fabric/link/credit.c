// SPDX-License-Identifier: GPL-2.0-only
/*
 * Flow control. A sender never puts a TLP on a link unless the receiver has
 * promised room for it. Neither end keeps a balance: each counts all the credit
 * ever granted and ever used, in counters that wrap, and takes the difference.
 */
#include "fabric/link/link.h"

/* The counters of header credits have 8 bits, and those of data credits have 12. */
static u32 counter_mask(enum fab_pool pool)
{
	return pool % 2 ? 0xfff : 0xff;
}

/* A TLP costs one credit of this type. Its payload costs credits of the next type. */
static enum fab_pool header_pool(const struct fab_packet *packet)
{
	return 2 * packet->class;
}

u32 fab_credits_available(const struct fab_credits *credits, enum fab_pool pool)
{
	return (credits->limit - credits->consumed) & counter_mask(pool);
}

/* InitFC: @receiver, whose buffers are empty, advertises their size to its partner. */
void fab_credits_init(struct fab_port *receiver)
{
	for (enum fab_pool pool = 0; pool < FAB_NR_POOLS; pool++) {
		u64 setting = receiver->node->settings.value[FABRIC_KEY_PH + pool];
		u16 size = setting == FAB_UNSET ? 0 : setting;

		for (u8 vc = 0; vc < receiver->nr_vcs; vc++)
			receiver->peer->vc[vc].credits[pool] = (struct fab_credits){ size, size };
	}
	receiver->unannounced = true;
}

/* Links come up before anyone listens, so the first trace to use one shows its InitFC. */
void fab_credits_announce(struct fabric *fabric, struct fab_port *receiver)
{
	receiver->unannounced = false;
	for (u8 vc = 0; vc < receiver->nr_vcs; vc++) {
		const struct fab_credits *credits = receiver->peer->vc[vc].credits;

		if (!memchr(receiver->vc_of, vc, FAB_NR_TCS))
			continue;
		for (enum fab_pool pool = 0; pool < FAB_NR_POOLS; pool += 2)
			fab_trace(fabric, INIT_FC, .detail = pool / 2, .from = receiver->node,
				  .to = receiver->peer->node,
				  .arg = { vc, credits[pool].size, credits[pool + 1].size });
	}
}

static inline bool enough(const struct fab_packet *packet, enum fab_pool pool, u32 needed,
			  struct fab_wait *wait)
{
	const struct fab_queue *tx = packet->queue;
	const struct fab_credits *credits = &tx->port->vc[tx->vc].credits[pool];

	if (likely(!credits->size || fab_credits_available(credits, pool) >= needed))
		return true;
	*wait = (struct fab_wait){
		.kind = TLPCRAFT_WAIT_CREDIT,
		.node = tx->port->peer->node,
		.behind = fab_queue_head(&tx->port->peer->vc[tx->vc].rx, packet->class),
		.arg = { tx->vc, pool, needed },
	};
	return false;
}

/* The gate of every tx queue */
bool fab_credit_gate(struct fabric *fabric, struct fab_packet *packet, struct fab_wait *wait)
{
	return enough(packet, header_pool(packet), 1, wait) &&
	       enough(packet, header_pool(packet) + 1, packet->data_credits, wait);
}

void fab_credits_spend(struct fab_vc *vc, const struct fab_packet *packet)
{
	struct fab_credits *header = &vc->credits[header_pool(packet)], *data = header + 1;

	if (header->size)
		header->consumed = (header->consumed + 1) & counter_mask(FAB_PH);
	if (data->size)
		data->consumed = (data->consumed + packet->data_credits) & counter_mask(FAB_PD);
}

/*
 * UpdateFC: @packet has left the receiver's buffer, which says nothing of whether
 * it has been served. The update is a running total, so losing one does no harm.
 */
void fab_credits_return(struct fabric *fabric, struct fab_port *receiver, u8 vc,
			const struct fab_packet *packet)
{
	struct fab_port *sender = receiver->peer;
	struct fab_credits *header = &sender->vc[vc].credits[header_pool(packet)];
	struct fab_credits *data = header + 1;

	if (!header->size && !data->size)
		return;
	if (header->size)
		header->limit = (header->limit + 1) & counter_mask(FAB_PH);
	if (data->size)
		data->limit = (data->limit + packet->data_credits) & counter_mask(FAB_PD);
	fab_trace(fabric, UPDATE_FC, .detail = packet->class, .from = receiver->node,
		  .to = sender->node, .arg = { vc, header->limit, data->limit });
	if (sender->vc[vc].tx.classes)
		fab_wake(fabric, &sender->transmitter, sender->busy_until);
}
