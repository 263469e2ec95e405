// SPDX-License-Identifier: GPL-2.0-only
/* Events, on their way into the reply. */
#include "fabric/core/trace.h"

/* What goes on after its request has been reported belongs to one that has not. */
static u32 request_number(struct fabric *fabric)
{
	struct fab_transaction *transaction = fab_deref(fabric->origin);

	if (transaction && transaction->room)
		return transaction->result.request;
	fab_list_for_each(transaction, &fabric->open)
		if (transaction->room)
			return transaction->result.request;
	if (!fab_list_empty(&fabric->ended))
		return fab_list_first(&fabric->ended, struct fab_transaction)->result.request;
	return fabric->latest;
}

/* As the reply fills, the details stop first, and captures can still be made. */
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

void fab_report(struct fabric *fabric, const struct fab_event *event)
{
	const struct fab_node *to = event->to ?: event->from;
	const struct fab_packet *packet = event->packet;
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
	record->from_id = fab_address(event->from);
	record->to_id = fab_address(to);
	if (packet && packet->is_request && fab_deref(packet->origin) &&
	    packet->transaction.serial == packet->origin.serial)
		record->flags = TLPCRAFT_EVENT_F_REQUEST;
	memcpy(record->arg, event->arg, sizeof(record->arg));
	if (tlp)
		tlp_encode(&part, record->wire);
}

/* The first cause is kept, since what follows is usually its consequence. */
void fab_set_cause(struct fab_transaction *transaction, const struct fab_node *node,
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
		.function = fab_address(node),
		.arg = { arg0, arg1 },
	};
	tlpcraft_set_cause_name(cause);
}

void fab_blame(struct fabric *fabric, const struct fab_packet *packet, struct fab_node *node,
	       enum tlpcraft_fabric_reason reason, u64 arg0, u64 arg1)
{
	fab_set_cause(fab_deref(packet->transaction), node, reason, arg0, arg1);
	fab_trace(fabric, REJECTED, .detail = reason, .from = node, .packet = packet,
		  .arg = { arg0, arg1, fabric->moves });
}
