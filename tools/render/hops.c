// SPDX-License-Identifier: GPL-2.0-only
/* A fabric's events: each hop and why it was taken, and who waits for whom in a stall. */
#include "lib/base/event.h"
#include "render/hops.h"

static const struct tlpcraft_event *as_event(const struct tlpcraft_record *record)
{
	if (record->type != TLPCRAFT_A_EVENT ||
	    tlpcraft_record_size(record) < sizeof(struct tlpcraft_event))
		return NULL;
	return tlpcraft_record_payload(record);
}

static bool is_wanted(const struct tlpcraft_event *event, u32 types)
{
	return event && event->type < 32 && types & BIT(event->type);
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

static void print_event(FILE *out, const struct tlpcraft_event *event, const char *text)
{
	int column = fprintf(out, "%7llu ns ", event->time_ns);

	column += render_in(out, event_colour(event), "%-9s ", tc_event_name(event->type));
	render_folded(out, column, text);
}

static void print_wait(FILE *out, unsigned int step, const char *text)
{
	if (step == 1)
		render_line(out, COLOUR_RED, "  Nothing can move:");
	render_folded(out, fprintf(out, "  %3u. ", step), text);
}

void render_hops(FILE *out, const void *records, size_t size, u32 types)
{
	const struct tlpcraft_record *record;
	char text[TLPCRAFT_TEXT_SIZE];
	unsigned int waits = 0;

	tlpcraft_for_each_record(record, records, size) {
		const struct tlpcraft_event *event = as_event(record);

		if (!is_wanted(event, types))
			continue;
		tc_event_text(event, tlpcraft_record_size(record), text, sizeof(text));
		if (event->type == TLPCRAFT_EVENT_WAITS)
			print_wait(out, ++waits, text);
		else
			print_event(out, event, text);
	}
}

static void put_event(struct json_object *hop, const struct tlpcraft_event *event, size_t size)
{
	const char *detail = tc_event_detail(event);
	char text[TLPCRAFT_TEXT_SIZE];
	struct tlp tlp;

	render_put_string(hop, "event", tc_event_name(event->type));
	if (detail && *detail)
		render_put_string(hop, "detail", detail);
	render_put_number(hop, "time_ns", event->time_ns);
	render_put_format(hop, "from", TLP_ID_FMT, TLP_ID_ARGS(event->from_id));
	render_put_format(hop, "to", TLP_ID_FMT, TLP_ID_ARGS(event->to_id));
	if (!tlp_parse_cut(&tlp, event->wire, size - sizeof(*event))) {
		render_put_string(hop, "kind", tlp_name(&tlp));
		render_put_number(hop, "tag", tlp_tag(&tlp));
		render_put_bytes(hop, "wire", event->wire, size - sizeof(*event));
	}
	tc_event_text(event, size, text, sizeof(text));
	render_put_string(hop, "message", text);
}

struct json_object *render_hops_json(const void *records, size_t size, u32 types,
				     const char *type)
{
	struct json_object *hops = render_need(json_object_new_array()), *hop;
	const struct tlpcraft_record *record;

	tlpcraft_for_each_record(record, records, size) {
		if (!is_wanted(as_event(record), types))
			continue;
		hop = render_append(hops);
		if (type)
			render_put_string(hop, "type", type);
		put_event(hop, as_event(record), tlpcraft_record_size(record));
	}
	return hops;
}
