// SPDX-License-Identifier: GPL-2.0-only
/* Events, on their way into the reply. */
#include "fabric/parts.h"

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

static bool is_submitted(const struct fab_packet *packet)
{
	return packet && packet->is_request && fab_deref(packet->origin) &&
	       packet->transaction.serial == packet->origin.serial;
}

/* Only SENT carries a whole TLP. */
static size_t wire_part(const struct fab_event *event, struct tlp *part)
{
	const struct tlp *tlp = event->packet ? &event->packet->tlp : event->tlp;

	if (!tlp)
		return 0;
	*part = *tlp;
	if (event->type != TLPCRAFT_EVENT_SENT) {
		part->data_size = 0;
		part->has_ecrc = false;
	}
	return tlp_size(part);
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
	struct tlpcraft_event *record;
	struct tlp part;
	size_t size = wire_part(event, &part);

	record = add_event(fabric, event->type, sizeof(*record) + size);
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
	record->flags = is_submitted(event->packet) ? TLPCRAFT_EVENT_F_REQUEST : 0;
	memcpy(record->arg, event->arg, sizeof(record->arg));
	if (size)
		tlp_encode(&part, record->wire);
}
