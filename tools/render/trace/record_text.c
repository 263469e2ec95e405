// SPDX-License-Identifier: GPL-2.0-only
/*
 * Records as text. A log's record is held back until a different one comes or the log
 * pauses, so that repeats can be folded into it. The reader has made the log's own
 * text, a time or an unread line, fit for a terminal.
 */
#include "render/explain/explain.h"
#include "render/trace/trace.h"
#include "tlp/text.h"

/* Why a header log holds no header; else NULL. */
const char *render_header_log_state(const struct trace_record *record)
{
	static const char *const states[NR_RECORD_TYPES] = {
		[RECORD_EMPTY_LOG] = "nothing logged",
		[RECORD_UNREADABLE_LOG] = "unreadable",
		[RECORD_BAD_HEADER] = "cut short",
	};

	return states[record->type];
}

/* What a capture's frame holds instead of a TLP */
const char *render_damage(const struct trace_record *record)
{
	return record->damage == DAMAGE_ZERO ? "all zero" : "shorter than a header";
}

/* Which other order of its bytes is the plausible one; else NULL. */
const char *render_hint(const struct trace_record *record)
{
	static const char *const hints[] = {
		[HINT_SWAP] = "it makes more sense with the bytes of each DW reversed: try --swap",
		[HINT_NO_SWAP] = "it makes more sense as it was given: try without --swap",
		[HINT_DW0_LAST] =
			"it makes more sense with its DWs in reverse order: try --dw0-last alone",
		[HINT_DW0_LAST_AND_SWAP] =
			"it makes more sense with all its bytes reversed: try --dw0-last --swap",
		[HINT_DW0_FIRST] = "it makes more sense with DW0 first: try without --dw0-last",
	};

	return hints[record->hint];
}

/* What a reader must know about TLPs of this origin, or NULL. */
const char *render_origin_note(enum record_origin origin)
{
	static const char *const notes[NR_ORIGINS] = {
		[ORIGIN_MODEL] = "from a software fabric, in virtual time",
		[ORIGIN_SYNTHESISED] = "synthesised from our own requests, not seen on a link",
		[ORIGIN_RECONSTRUCTED] =
			"reconstructed from what a driver did; the device's own DMA is not in it",
	};

	return notes[origin];
}

/* For a record that has a header */
const char *render_sentence(const struct trace_record *record, const struct sentence_place *place,
			    char text[SENTENCE_SIZE])
{
	if (record->type == RECORD_FLIT)
		render_flit_sentence(&record->flit, place, text, SENTENCE_SIZE);
	else
		render_tlp_sentence(&record->tlp, place, text, SENTENCE_SIZE);
	return text;
}

/* Only the bytes, if the record has a header */
void render_wire(FILE *out, const struct trace_record *record)
{
	char text[3 * TLP_MAX_SIZE];
	u8 wire[TLP_MAX_SIZE];

	if (record->type == RECORD_FLIT)
		tlp_format_dws(text, sizeof(text), record->wire, record->size);
	else if (record->type == RECORD_TLP)
		tlp_format_dws(text, sizeof(text), wire, tlp_encode(&record->tlp, wire));
	else
		return;
	fprintf(out, "%s\n", text);
}

/* "fatal Malformed TLP (MalfTLP) [also Poisoned TLP]" */
static void print_errors(FILE *out, const struct trace_record *record)
{
	const struct log_error *error = record->error;
	u64 others = error ? record->errors & ~tc_error_bit(error) : 0;
	char sender[DEVICE_TEXT_SIZE];

	fputs(render_colour(record->severity == LOG_CORRECTABLE ? COLOUR_YELLOW : COLOUR_RED), out);
	if (record->severity != LOG_UNRATED)
		fprintf(out, "%s ", tc_severity_name(record->severity));
	fputs(error ? error->title : "error", out);
	/* People search for what their log said, which is the mnemonic. */
	if (error && error->status != LOG_NO_REGISTER && !strstr(error->title, error->name))
		fprintf(out, " (%s)", error->name);
	for (u64 left = others; left; left &= left - 1)
		fprintf(out, "%s%s%s", left == others ? " [also " : ", ",
			tc_errors[__ffs64(left)].title, left & (left - 1) ? "" : "]");
	fputs(render_colour(COLOUR_RESET), out);
	if (record->sender.known) {
		render_device(&record->sender, sender, sizeof(sender));
		fprintf(out, ", sent by %s", sender);
	}
}

static void print_subject(FILE *out, const struct trace_record *record,
			  const struct sentence_place *place)
{
	bool is_error = tc_record_is_error(record), has_header = tc_record_has_header(record);
	char text[SENTENCE_SIZE];

	if (record->type == RECORD_UNREAD) {
		fprintf(out, "%sunread%s, line %llu: %s", render_colour(COLOUR_YELLOW),
			render_colour(COLOUR_RESET), record->line, (const char *)record->wire);
		return;
	}
	if (record->type == RECORD_DAMAGED) {
		fprintf(out, "damaged frame: %s", render_damage(record));
		return;
	}
	if (record->label)
		fprintf(out, "%-*s ", record->label[2] ? 10 : 2, record->label);
	if (record->reporter.known) {
		render_device(&record->reporter, text, sizeof(text));
		fprintf(out, "%s%s%s ", render_colour(COLOUR_BOLD), text,
			render_colour(COLOUR_RESET));
	}
	if (is_error) {
		print_errors(out, record);
		if (record->type == RECORD_ERROR)
			return;
		fputs(has_header && !record->stale ? " on " : "; ", out);
	}
	if (has_header)
		fprintf(out, "%s%s", record->stale ? "once logged " :
			record->reporter.known && !is_error ? "logged " : "",
			render_sentence(record, place, text));
	else if (record->problem)
		fprintf(out, "header cut short: %s", record->problem);
	else
		fprintf(out, "%s (the header log is all %s)", render_header_log_state(record),
			record->type == RECORD_EMPTY_LOG ? "zero" : "ones");
}

static void print_assumed(FILE *out, const struct tlp_flit *flit)
{
	const char *name;
	unsigned int i;

	for (i = 0; (name = tc_flit_assumed_at(flit, i)); i++)
		fprintf(out, "%s%s", i ? ", " : "  position assumed from non-flit mode: ", name);
	if (i)
		fputc('\n', out);
}

static void print_details(FILE *out, const struct trace_record *record, bool explain)
{
	if (record->type == RECORD_TLP && !explain)
		render_tlp_details(out, &record->tlp, false);
	if (record->type == RECORD_FLIT)
		print_assumed(out, &record->flit);
	if (record->hint)
		fprintf(out, "  %shint:%s %s\n", render_colour(COLOUR_CYAN),
			render_colour(COLOUR_RESET), render_hint(record));
	else if (record->dropped_dw && record->form == LOG_BARE_HEX)
		fputs("  read as a header log: the fourth word is not part of a 3 DW header\n",
		      out);
	if (record->type == RECORD_TLP && explain)
		render_explain(out, &record->tlp);
	if (record->type == RECORD_FLIT && explain)
		render_explain_flit(out, &record->flit);
}

static void print_record(struct record_printer *printer, const struct trace_record *record,
			 const struct sentence_place *place, u64 repeats)
{
	const char *dim = render_colour(COLOUR_DIM), *reset = render_colour(COLOUR_RESET);
	char time[RENDER_TIME_SIZE] = "";
	FILE *out = printer->out;

	if (record->origin == ORIGIN_SYNTHESISED && !printer->origin_shown) {
		fputs("These TLPs were built from CPU accesses, not seen on a link.\n", out);
		printer->origin_shown = true;
	}
	if (record->has_time && record->time_ns >= printer->start_ns)
		render_time(record->time_ns - printer->start_ns, time);
	if (record->index)
		fprintf(out, "%s%5llu %9s%s  ", dim, record->index, time, reset);
	else if (record->time[0] && record->type != RECORD_UNREAD)
		fprintf(out, "%s[%s]%s ", dim, record->time, reset);
	print_subject(out, record, place);
	if (repeats > 1)
		fprintf(out, " %s(%llu times)%s", render_colour(COLOUR_BOLD), repeats, reset);
	fputc('\n', out);
	print_details(out, record, printer->explain);
}

/* Prints the record that is held back, or how often it has come since it was printed. */
void render_flush(struct record_printer *printer)
{
	if (printer->shown == printer->repeats)
		return;
	if (printer->shown)
		render_line(printer->out, COLOUR_DIM, "  and again: %llu times in all",
			    printer->repeats);
	else
		print_record(printer, &printer->last, &printer->place, printer->repeats);
	printer->shown = printer->repeats;
}

/* A repeat may differ in its line, its time and its count. */
static bool same_record(const struct trace_record *a, const struct trace_record *b)
{
	if (a->type == RECORD_UNREAD && b->type == RECORD_UNREAD)
		return !strcmp((const char *)a->wire + a->time_size,
			       (const char *)b->wire + b->time_size);
	return tc_same_device(&a->sender, &b->sender) && a->simulated == b->simulated &&
	       a->type == b->type && a->label == b->label && a->problem == b->problem &&
	       tc_same_device(&a->reporter, &b->reporter) && a->severity == b->severity &&
	       a->errors == b->errors && a->error == b->error && a->stale == b->stale &&
	       a->size == b->size && !memcmp(a->wire, b->wire, a->size);
}

/* The log may have moved a BAR between two equal headers. */
static bool same_place(const struct sentence_place *a, const struct sentence_place *b)
{
	if (a->region && b->region)
		return tc_same_device(&a->region->device, &b->region->device) &&
		       a->region->index == b->region->index && a->offset == b->offset;
	return a->region == b->region && a->msi == b->msi && !strcmp(a->registers, b->registers);
}

/* Call render_flush() after the last record, and before any other output. */
void render_record(struct record_printer *printer, const struct trace_record *record,
		   const struct sentence_place *place)
{
	if (printer->repeats && !record->index && same_record(&printer->last, record) &&
	    same_place(&printer->place, place)) {
		printer->repeats += record->count;
		return;
	}
	render_flush(printer);
	/* Each TLP of a capture has its own number, so none is a repeat. */
	if (record->index) {
		print_record(printer, record, place, 1);
		return;
	}
	tc_record_copy(&printer->last, printer->wire, record);
	printer->place = *place;
	if (place->region)
		printer->place.region = memcpy(&printer->region, place->region,
					       sizeof(printer->region));
	printer->repeats = record->count ?: 1;
	printer->shown = 0;
}
