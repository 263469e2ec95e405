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
}

static void trace_init_fc(struct fabric *fabric, struct fabric_port *receiver)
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

/* Both ends send InitFC before the first TLP crosses their link, and not again while it is up. */
void fabric_start_link(struct fabric *fabric, struct fabric_port *port)
{
	trace_init_fc(fabric, port->peer);
	trace_init_fc(fabric, port);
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

/* An update that a TLP is waiting for belongs in the trace of that TLP. */
static void trace_update_fc(struct fabric *fabric, struct fabric_port *sender, u8 vc,
			    enum tlp_class class, const struct fabric_credits *header)
{
	const struct fabric_packet *next = fabric_queue_head(&sender->vc[vc].tx, class);
	struct fabric_ref origin = fabric->origin;

	if (next && next->held == TLPCRAFT_WAIT_CREDIT + 1)
		fabric->origin = next->origin;
	fabric_trace(fabric, UPDATE_FC, .detail = class, .from = sender->peer->node,
		     .to = sender->node, .arg = { vc, header[0].limit, header[1].limit });
	fabric->origin = origin;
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
	if (fabric_tracing(fabric, TLPCRAFT_EVENT_UPDATE_FC))
		trace_update_fc(fabric, sender, vc, packet->class, header);
	if (sender->vc[vc].tx.classes)
		fabric_wake(fabric, &sender->transmitter, sender->busy_until);
}
