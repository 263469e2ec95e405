// SPDX-License-Identifier: GPL-2.0-only
/* Writes events to the reply, and records the cause of a result. */
#include "fabric/core/trace.h"

/* If the originating request is already reported, use one that is not. */
static u32 request_number(struct fabric *fabric)
{
	struct fabric_transaction *transaction = fabric_deref(fabric->origin);

	if (transaction && transaction->room)
		return transaction->result.request;
	fabric_list_for_each(transaction, &fabric->open)
		if (transaction->room)
			return transaction->result.request;
	if (!fabric_list_empty(&fabric->ended))
		return fabric_list_first(&fabric->ended, struct fabric_transaction)->result.request;
	return fabric->latest;
}

/* When the reply is nearly full, only the events that a capture needs are added. */
static struct tlpcraft_event *add_event(struct fabric *fabric, enum tlpcraft_event_type type,
					size_t size)
{
	const u32 essential = BIT(TLPCRAFT_EVENT_SENT) | BIT(TLPCRAFT_EVENT_DELIVERED) |
			      BIT(TLPCRAFT_EVENT_REJECTED) | BIT(TLPCRAFT_EVENT_TIMEOUT) |
			      BIT(TLPCRAFT_EVENT_WAITS);
	struct tlpcraft_reply *reply = fabric->reply;
	struct tlpcraft_event *record = NULL;

	if (essential & BIT(type) || tlpcraft_reply_room(reply) > reply->size / 3)
		record = tlpcraft_reply_add_trace(reply, TLPCRAFT_A_EVENT, size);
	if (!record) {
		fabric->trace_cut = true;
		fabric->events &= essential & BIT(type) ? 0 : essential;
	}
	return record;
}

void fabric_trace_event(struct fabric *fabric, const struct fabric_event *event)
{
	const struct fabric_node *to = event->to ?: event->from;
	const struct fabric_packet *packet = event->packet;
	const struct tlp *tlp = packet ? &packet->tlp : event->tlp;
	struct tlp part = tlp ? *tlp : (struct tlp){};
	struct tlpcraft_event *record;

	/* Only SENT carries a whole TLP. */
	if (event->type != TLPCRAFT_EVENT_SENT) {
		part.data_size = 0;
		part.has_ecrc = false;
	}
	record = add_event(fabric, event->type, sizeof(*record) + (tlp ? tlp_size(&part) : 0));
	if (!record)
		return;
	record->request = request_number(fabric);
	record->type = event->type;
	record->detail = event->detail;
	record->time_ns = fabric->now - fabric->epoch;
	record->from = event->from->index;
	record->to = to->index;
	record->from_id = fabric_id(event->from);
	record->to_id = fabric_id(to);
	if (packet && packet->is_request && fabric_deref(packet->origin) &&
	    packet->transaction.serial == packet->origin.serial)
		record->flags = TLPCRAFT_EVENT_F_REQUEST;
	memcpy(record->arg, event->arg, sizeof(record->arg));
	if (tlp)
		tlp_encode(&part, record->wire);
}

/* The first cause is kept, since what follows is usually its consequence. */
void fabric_set_cause(struct fabric_transaction *transaction, const struct fabric_node *node,
		      enum tlpcraft_fabric_reason reason, u64 arg0, u64 arg1)
{
	struct tlpcraft_cause *cause = transaction ? &transaction->cause : NULL;

	/* A remark on the sender's registers must not hide why a request failed. */
	if (!cause || (cause->reason && cause->reason != TLPCRAFT_REASON_FABRIC_NOT_ENABLED &&
		       cause->reason != TLPCRAFT_REASON_FABRIC_MPS))
		return;
	*cause = (struct tlpcraft_cause){
		.request = transaction->result.request,
		.reason = reason,
		.function = fabric_id(node),
		.arg = { arg0, arg1 },
	};
	tlpcraft_set_cause_name(cause);
}

/* @node rejects @packet because of how @cause is set up, which @packet may never have reached. */
void fabric_rejected_for(struct fabric *fabric, const struct fabric_packet *packet,
			 struct fabric_node *node, struct fabric_node *cause,
			 enum tlpcraft_fabric_reason reason, u64 arg0, u64 arg1)
{
	fabric_set_cause(fabric_deref(packet->transaction), cause, reason, arg0, arg1);
	fabric_trace(fabric, REJECTED, .detail = reason, .from = cause, .to = node,
		     .packet = packet, .arg = { arg0, arg1, fabric->moves });
}
