// SPDX-License-Identifier: GPL-2.0-only
/* An exchange as text: ">" marks the request, "<" each completion. */
#include "render/exchange.h"
#include "target/reason.h"

#define print_note(out, ...)	render_line(out, COLOUR_YELLOW, "  " __VA_ARGS__)

static void print_packet(FILE *out, const struct shown *shown, const char *mark,
			 const struct tlp *tlp, const char *remark)
{
	render_tlp(out, mark, tlp, remark);
	render_tlp_details(out, tlp, shown->explain);
}

static void print_request(FILE *out, const struct shown *shown)
{
	const struct tlpcraft_result *result = shown->exchange->result;
	char place[TEXT_SIZE] = "";
	int at;

	if (result->flags & TLPCRAFT_R_CLAIMED && result->bar != TLPCRAFT_NO_BAR) {
		at = tlpcraft_format_function(place, sizeof(place), result->domain,
					      result->function);
		scnprintf(place + at, sizeof(place) - at, " %s+0x%llx",
			  tlpcraft_bar_text(result->bar), result->offset);
	} else if (result->domain) {
		scnprintf(place, sizeof(place), "domain %04x", result->domain);
	}
	print_packet(out, shown, ">", &shown->request, place);
	if (shown->asked_kind != shown->request.kind)
		print_note(out,
			   "sent as %s, not %s: a root complex picks the type from the bus number",
			   tlp_name(&shown->request), tlp_kinds[shown->asked_kind].name);
}

static void print_not_sent(FILE *out, u32 not_sent)
{
	char names[TEXT_SIZE];
	int at = 0;

	for (; not_sent; not_sent &= not_sent - 1)
		at += scnprintf(names + at, sizeof(names) - at, "%s%s", at ? ", " : "",
				tlpcraft_not_sent_name(__ffs(not_sent)));
	if (at)
		print_note(out, "not sent, since a CPU cannot choose: %s", names);
}

static void print_access(FILE *out, const struct tlpcraft_access *access, bool made)
{
	fprintf(out, "    %s%s %u-bit %s at 0x%llx", made ? "" : "would make a ",
		tlpcraft_space_name(access->space), 8 * access->width,
	       access->write ? "write" : "read", access->address);
	if (made || access->write)
		fprintf(out, ": 0x%0*llx", 2 * access->width, access->value);
	if (made && access->duration_ns)
		render_in(out, COLOUR_DIM, "  %u ns", access->duration_ns);
	fputc('\n', out);
}

static void print_trace(FILE *out, const struct shown *shown)
{
	const struct tlpcraft_exchange *exchange = shown->exchange;
	const struct tlpcraft_record *record;

	for_each_record_of(record, exchange)
		if (record->type == TLPCRAFT_A_ACCESS)
			print_access(out, tlpcraft_record_payload(record),
				     exchange->result->outcome != TLPCRAFT_DRY_RUN);
	if (exchange->result->flags & TLPCRAFT_R_TRACE_CUT)
		print_note(out, "the trace is cut short: the rest did not fit the reply");
}

/* "a 32-bit read", "128 32-bit writes" */
static int accesses_text(const struct shown *shown, char *text, size_t size)
{
	const struct tlpcraft_result *result = shown->exchange->result;
	int at = result->accesses == 1 ? scnprintf(text, size, result->width == 1 ? "an " : "a ") :
					 scnprintf(text, size, "%u ", result->accesses);

	if (result->width)
		at += scnprintf(text + at, size - at, "%u-bit ", 8 * result->width);
	return at + scnprintf(text + at, size - at, "%s%s",
			      tlp_has_data(&shown->request) ? "write" : "read",
			      plural(result->accesses));
}

/* No CPU sees a real completion, so any that is not a model's says where it came from. */
static void origin_text(const struct shown *shown, char *text, size_t size)
{
	int at;

	switch (shown->exchange->result->origin) {
	case TLPCRAFT_ORIGIN_ACCESS:
		at = scnprintf(text, size, "built from ");
		accesses_text(shown, text + at, size - at);
		break;
	case TLPCRAFT_ORIGIN_PREDICTED:
		scnprintf(text, size, "predicted; nothing was touched");
		break;
	case TLPCRAFT_ORIGIN_DUMP:
		scnprintf(text, size, "built from the dump");
		break;
	default:
		text[0] = '\0';
	}
}

static void print_completions(FILE *out, const struct shown *shown)
{
	const struct tlpcraft_record *record;
	char remark[TEXT_SIZE];
	struct tlp cpl;

	origin_text(shown, remark, sizeof(remark));
	for_each_record_of(record, shown->exchange) {
		if (record->type != TLPCRAFT_A_COMPLETION || tlpcraft_record_tlp(record, &cpl))
			continue;
		print_packet(out, shown, "<", &cpl, remark);
		if (remark[0])
			scnprintf(remark, sizeof(remark), "likewise");
	}
}

static void print_ending(FILE *out, const struct shown *shown)
{
	const struct tlpcraft_result *result = shown->exchange->result;
	char accesses[TEXT_SIZE];

	switch (result->outcome) {
	case TLPCRAFT_COMPLETED:
		break;
	case TLPCRAFT_POSTED:
		accesses_text(shown, accesses, sizeof(accesses));
		fprintf(out, "  posted%s%s; no completion is due\n", result->accesses ? " as " : "",
			result->accesses ? accesses : "");
		break;
	case TLPCRAFT_DRY_RUN:
		print_note(out, "dry run: nothing was sent");
		break;
	case TLPCRAFT_REFUSED:
		print_note(out, "refused: nothing was sent");
		break;
	default:
		print_note(out, "%s%s", tlpcraft_outcome_name(result->outcome),
			   result->origin == TLPCRAFT_ORIGIN_PREDICTED ?
			   " (predicted; nothing was touched)" : "");
	}
}

void render_exchange(FILE *out, const struct shown *shown)
{
	print_request(out, shown);
	print_not_sent(out, shown->exchange->result->not_sent);
	if (shown->on_fabric)
		render_hops(out, shown->exchange->records, shown->exchange->records_size,
			    shown->events);
	if (shown->trace)
		print_trace(out, shown);
	print_completions(out, shown);
	print_ending(out, shown);
}
