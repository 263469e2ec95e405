// SPDX-License-Identifier: GPL-2.0-only
/*
 * Flow control. A TLP is sent only if the receiver has advertised room for it. Two wrapping
 * counters hold all credits ever advertised and consumed. Their difference is available.
 */
#include "fabric/link/link.h"

/* The counters of header credits have 8 bits, and those of data credits have 12. */
static u32 counter_mask(enum fabric_credit_type type)
{
	return type % 2 ? 0xfff : 0xff;
}

/* A TLP costs one credit of this type. Its payload costs credits of the next type. */
static enum fabric_credit_type header_type(const struct fabric_packet *packet)
{
	return 2 * packet->class;
}

u32 fabric_credits_available(const struct fabric_credits *credits, enum fabric_credit_type type)
{
	return (credits->limit - credits->consumed) & counter_mask(type);
}

/* InitFC: @receiver, whose buffers are empty, advertises their size to its partner. */
void fabric_credits_init(struct fabric_port *receiver)
{
	for (enum fabric_credit_type type = 0; type < FABRIC_NR_CREDIT_TYPES; type++) {
		u64 setting = receiver->node->settings.value[FABRIC_KEY_PH + type];
		u16 size = setting == FABRIC_UNSET ? 0 : setting;
		struct fabric_credits initial = { .size = size, .limit = size };

		for (u8 vc = 0; vc < receiver->nr_vcs; vc++)
			receiver->peer->vc[vc].credits[type] = initial;
	}
	receiver->init_fc_pending = true;
}

/* Links come up before any trace starts, so the first trace that uses a link shows its InitFC. */
void fabric_trace_init_fc(struct fabric *fabric, struct fabric_port *receiver)
{
	receiver->init_fc_pending = false;
	for (u8 vc = 0; vc < receiver->nr_vcs; vc++) {
		const struct fabric_credits *credits = receiver->peer->vc[vc].credits;

		if (!memchr(receiver->vc_of, vc, FABRIC_NR_TCS))
			continue;
		for (enum fabric_credit_type type = 0; type < FABRIC_NR_CREDIT_TYPES; type += 2)
			fabric_trace(fabric, INIT_FC, .detail = type / 2, .from = receiver->node,
				     .to = receiver->peer->node,
				     .arg = { vc, credits[type].size, credits[type + 1].size });
	}
}

static inline bool enough(const struct fabric_packet *packet, enum fabric_credit_type type,
			  u32 needed, struct fabric_wait *wait)
{
	const struct fabric_queue *tx = packet->queue;
	const struct fabric_credits *credits = &tx->port->vc[tx->vc].credits[type];

	if (likely(!credits->size || fabric_credits_available(credits, type) >= needed))
		return true;
	*wait = (struct fabric_wait){
		.kind = TLPCRAFT_WAIT_CREDIT,
		.node = tx->port->peer->node,
		.behind = fabric_queue_head(&tx->port->peer->vc[tx->vc].rx, packet->class),
		.arg = { tx->vc, type, needed },
	};
	return false;
}

/* The gate of every tx queue */
bool fabric_credit_gate(struct fabric *fabric, struct fabric_packet *packet,
			struct fabric_wait *wait)
{
	return enough(packet, header_type(packet), 1, wait) &&
	       enough(packet, header_type(packet) + 1, packet->data_credits, wait);
}

void fabric_credits_consume(struct fabric_vc *vc, const struct fabric_packet *packet)
{
	struct fabric_credits *header = &vc->credits[header_type(packet)], *data = header + 1;

	if (header->size)
		header->consumed = (header->consumed + 1) & counter_mask(FABRIC_PH);
	if (data->size)
		data->consumed = (data->consumed + packet->data_credits) & counter_mask(FABRIC_PD);
}

/*
 * UpdateFC: @packet has left the receiver's buffer, although it may not be executed yet. The
 * update carries a running total, so a lost one would do no harm.
 */
void fabric_credits_return(struct fabric *fabric, struct fabric_port *receiver, u8 vc,
			   const struct fabric_packet *packet)
{
	struct fabric_port *sender = receiver->peer;
	struct fabric_credits *header = &sender->vc[vc].credits[header_type(packet)];
	struct fabric_credits *data = header + 1;

	if (!header->size && !data->size)
		return;
	if (header->size)
		header->limit = (header->limit + 1) & counter_mask(FABRIC_PH);
	if (data->size)
		data->limit = (data->limit + packet->data_credits) & counter_mask(FABRIC_PD);
	fabric_trace(fabric, UPDATE_FC, .detail = packet->class, .from = receiver->node,
		     .to = sender->node, .arg = { vc, header->limit, data->limit });
	if (sender->vc[vc].tx.classes)
		fabric_wake(fabric, &sender->transmitter, sender->busy_until);
}
