// SPDX-License-Identifier: GPL-2.0-only
/* A fabric's events: each hop and why it was taken, and who waits for whom in a stall. */
#include "cli/fabric.h"
#include "lib/base/event.h"

static const struct tlpcraft_event *as_event(const struct tlpcraft_record *record)
{
	if (record->type != TLPCRAFT_A_EVENT ||
	    tlpcraft_record_size(record) < sizeof(struct tlpcraft_event))
		return NULL;
	return tlpcraft_record_payload(record);
}

/* -w and explore ask for events too, and those are not for showing. */
static bool is_wanted(const struct tlpcraft_event *event, bool trace)
{
	return event && (trace || event->type == TLPCRAFT_EVENT_WAITS);
}

static enum colour event_colour(const struct tlpcraft_event *event)
{
	switch (event->type) {
	case TLPCRAFT_EVENT_SENT:
	case TLPCRAFT_EVENT_DELIVERED:
	case TLPCRAFT_EVENT_INTERRUPT:
		return COLOUR_GREEN;
	case TLPCRAFT_EVENT_HOP:
		return COLOUR_CYAN;
	case TLPCRAFT_EVENT_INIT_FC:
	case TLPCRAFT_EVENT_UPDATE_FC:
	case TLPCRAFT_EVENT_ACK:
		return COLOUR_DIM;
	case TLPCRAFT_EVENT_PASSED:
	case TLPCRAFT_EVENT_HELD:
	case TLPCRAFT_EVENT_REPLAY:
	case TLPCRAFT_EVENT_NO_SNOOP:
	case TLPCRAFT_EVENT_RESET:
		return COLOUR_YELLOW;
	default:
		return COLOUR_RED;
	}
}

static void print_event(const struct tlpcraft_event *event, const char *text)
{
	int column = printf("%7llu ns ", event->time_ns);

	fputs(colour(event_colour(event)), stdout);
	column += printf("%-9s ", tc_event_name(event->type));
	fputs(colour(COLOUR_RESET), stdout);
	text_print_folded(column, text);
}

static void print_wait(unsigned int step, const char *text)
{
	if (step == 1)
		printf("  %sNothing can move:%s\n", colour(COLOUR_RED), colour(COLOUR_RESET));
	text_print_folded(printf("  %3u. ", step), text);
}

static void print_events(const void *records, size_t size, bool trace)
{
	const struct tlpcraft_record *record;
	char text[TLPCRAFT_TEXT_SIZE];
	unsigned int waits = 0;

	tlpcraft_for_each_record(record, records, size) {
		const struct tlpcraft_event *event = as_event(record);

		if (!is_wanted(event, trace))
			continue;
		tc_event_text(event, tlpcraft_record_size(record), text, sizeof(text));
		if (event->type == TLPCRAFT_EVENT_WAITS)
			print_wait(++waits, text);
		else
			print_event(event, text);
	}
}

static void put_event(struct json_object *hop, const struct tlpcraft_event *event, size_t size)
{
	const char *detail = tc_event_detail(event);
	char text[TLPCRAFT_TEXT_SIZE];
	struct tlp tlp;

	json_put_string(hop, "event", tc_event_name(event->type));
	if (detail && *detail)
		json_put_string(hop, "detail", detail);
	json_put_number(hop, "time_ns", event->time_ns);
	json_put_format(hop, "from", TLP_ID_FMT, TLP_ID_ARGS(event->from_id));
	json_put_format(hop, "to", TLP_ID_FMT, TLP_ID_ARGS(event->to_id));
	if (!tlp_parse_cut(&tlp, event->wire, size - sizeof(*event))) {
		json_put_string(hop, "kind", tlp_name(&tlp));
		json_put_number(hop, "tag", tlp_tag(&tlp));
		json_put_bytes(hop, "wire", event->wire, size - sizeof(*event));
	}
	tc_event_text(event, size, text, sizeof(text));
	json_put_string(hop, "message", text);
}

void hops_print(const struct cli_call *call, const struct tlpcraft_exchange *exchange)
{
	print_events(exchange->records, exchange->records_size, cli_flag(call, TLPCRAFT_F_TRACE));
}

/* NULL if there is nothing to show. */
struct json_object *hops_json(const struct cli_call *call,
			      const struct tlpcraft_exchange *exchange)
{
	const struct tlpcraft_record *record;
	struct json_object *hops = NULL, *hop;

	tlpcraft_for_each_record(record, exchange->records, exchange->records_size) {
		if (!is_wanted(as_event(record), cli_flag(call, TLPCRAFT_F_TRACE)))
			continue;
		hops = hops ?: json_object_new_array();
		hop = json_object_new_object();
		put_event(hop, as_event(record), tlpcraft_record_size(record));
		json_object_array_add(hops, hop);
	}
	return hops;
}

static void emit_event(struct cli_call *call, const struct tlpcraft_record *record)
{
	struct json_object *hop = json_result("hop");

	put_event(hop, as_event(record), tlpcraft_record_size(record));
	cli_emit(call, hop);
}

/* Events that belong to no request of the user's, as an enumeration's do. */
void hops_show_reply(struct cli_call *call, const struct tlpcraft_reply *reply)
{
	const struct tlpcraft_record *record;

	if (cli_wants_text(call))
		print_events(reply->buffer, reply->used, true);
	if (!cli_wants_json(call))
		return;
	tlpcraft_for_each_record(record, reply->buffer, reply->used)
		if (as_event(record))
			emit_event(call, record);
}
