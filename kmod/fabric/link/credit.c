// SPDX-License-Identifier: GPL-2.0-only
/*
 * Flow control. A sender never puts a TLP on a link unless the receiver has
 * promised room for it. Neither end keeps a balance: each counts all the credit
 * ever granted and ever used, in counters that wrap, and takes the difference.
 */
#include "fabric/parts.h"

#define HEADER_MODULUS	BIT(8)
#define DATA_MODULUS	BIT(12)

/* Every TLP costs one credit from this pool, and its payload is paid from the next. */
static enum fab_pool header_pool(const struct fab_packet *packet)
{
	return 2 * packet->class;
}

static u32 balance(const struct fab_credits *credits, u32 modulus)
{
	return (u32)(credits->granted - credits->used) % modulus;
}

u32 fab_credits_available(const struct fab_credits *credits, enum fab_pool pool)
{
	return balance(credits, pool % 2 ? DATA_MODULUS : HEADER_MODULUS);
}

/* InitFC: @receiver, whose buffers are empty, tells its partner how large they are. */
void fab_credits_init(struct fab_port *receiver)
{
	for (u8 vc = 0; vc < receiver->nr_vcs; vc++) {
		for (enum fab_pool pool = 0; pool < FAB_NR_POOLS; pool++) {
			u64 size = receiver->node->settings.value[FABRIC_KEY_PH + pool];
			struct fab_credits credits = { 0 };

			if (size != FAB_UNSET)
				credits = (struct fab_credits){ .size = size, .granted = size };
			receiver->vc[vc].rx_credits[pool] = credits;
			receiver->peer->vc[vc].tx_credits[pool] = credits;
		}
	}
	receiver->unannounced = true;
}

/* Links come up before anyone listens, so the first trace to use one shows its InitFC. */
void fab_credits_announce(struct fabric *fabric, struct fab_port *receiver)
{
	receiver->unannounced = false;
	for (u8 vc = 0; vc < receiver->nr_vcs; vc++) {
		const struct fab_credits *credits = receiver->vc[vc].rx_credits;

		if (!memchr(receiver->vc_of, vc, FAB_NR_TCS))
			continue;
		for (enum fab_pool pool = 0; pool < FAB_NR_POOLS; pool += 2)
			fab_trace(fabric, INIT_FC, .detail = pool / 2, .from = receiver->node,
				  .to = receiver->peer->node,
				  .arg = { vc, credits[pool].size, credits[pool + 1].size });
	}
}

/* The specification's test. Too little credit makes the difference wrap to a large number. */
static bool enough(const struct fab_credits *credits, u32 needed, u32 modulus)
{
	return !credits->size ||
	       (credits->granted - (credits->used + needed)) % modulus <= modulus / 2;
}

static bool short_of(enum fab_pool pool, u32 needed, const struct fab_packet *packet,
		     struct fab_wait *wait)
{
	struct fab_port *receiver = packet->queue->port->peer;
	u8 vc = packet->queue->vc;

	*wait = (struct fab_wait){
		.kind = TLPCRAFT_WAIT_CREDIT,
		.node = receiver->node,
		.behind = fab_queue_head(&receiver->vc[vc].rx, packet->class),
		.arg = { vc, pool, needed },
	};
	return false;
}

/* The gate of every tx queue */
bool fab_credit_gate(struct fabric *fabric, struct fab_packet *packet, struct fab_wait *wait)
{
	const struct fab_credits *tx = container_of(packet->queue, struct fab_vc, tx)->tx_credits;
	enum fab_pool pool = header_pool(packet);

	if (unlikely(!enough(&tx[pool], 1, HEADER_MODULUS)))
		return short_of(pool, 1, packet, wait);
	if (unlikely(!enough(&tx[pool + 1], packet->data_credits, DATA_MODULUS)))
		return short_of(pool + 1, packet->data_credits, packet, wait);
	return true;
}

/* Each end counts a TLP that crosses the link. Returns whether the receiver has room. */
static inline bool spend(struct fab_credits *tx, struct fab_credits *rx, u32 cost, u32 modulus)
{
	if (!tx->size)
		return true;
	tx->used = (tx->used + cost) % modulus;
	rx->used = (rx->used + cost) % modulus;
	return balance(rx, modulus) < modulus / 2;
}

void fab_credits_spend(struct fabric *fabric, struct fab_port *sender, u8 vc,
		       const struct fab_packet *packet)
{
	struct fab_credits *tx = &sender->vc[vc].tx_credits[header_pool(packet)];
	struct fab_credits *rx = &sender->peer->vc[vc].rx_credits[header_pool(packet)];
	bool fits = spend(tx, rx, 1, HEADER_MODULUS);

	if (!spend(tx + 1, rx + 1, packet->data_credits, DATA_MODULUS) || !fits)
		fab_error(fabric, sender->peer->node, PCI_ERR_UNC_RX_OVER, NULL, false);
}

static void grant(struct fab_credits *rx, struct fab_credits *tx, u32 amount, u32 modulus)
{
	if (rx->size) {
		rx->granted = (rx->granted + amount) % modulus;
		tx->granted = rx->granted;
	}
}

/*
 * UpdateFC: @packet has left the receiver's buffer, which says nothing of whether
 * it has been served. The update is a running total, so losing one does no harm.
 */
void fab_credits_return(struct fabric *fabric, struct fab_port *receiver, u8 vc,
			const struct fab_packet *packet)
{
	struct fab_port *sender = receiver->peer;
	struct fab_credits *rx = &receiver->vc[vc].rx_credits[header_pool(packet)];
	struct fab_credits *tx = &sender->vc[vc].tx_credits[header_pool(packet)];

	if (!rx[0].size && !rx[1].size)
		return;
	grant(rx, tx, 1, HEADER_MODULUS);
	grant(rx + 1, tx + 1, packet->data_credits, DATA_MODULUS);
	fab_trace(fabric, UPDATE_FC, .detail = packet->class, .from = receiver->node,
		  .to = sender->node, .arg = { vc, rx[0].granted, rx[1].granted });
	if (sender->vc[vc].tx.classes)
		fab_wake(fabric, &sender->transmitter, sender->busy_until);
}
