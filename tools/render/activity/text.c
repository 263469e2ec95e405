// SPDX-License-Identifier: GPL-2.0-only
/* What a driver did, a line for each access; and its summary. */
#include "lib/trace/record.h"
#include "render/activity/activity.h"
#include "render/tlp.h"

#define PLACE_WIDTH	14
#define VALUE_WIDTH	10

static void print_opening(const struct activity_printer *printer, const struct activity *activity)
{
	u64 ns = activity->time_ns - min_t(u64, printer->start_ns, activity->time_ns);
	char device[DEVICE_TEXT_SIZE];

	if (activity->has_time)
		render_in(printer->out, COLOUR_DIM, "%3llu.%06llu ", ns / NSEC_PER_SEC,
			  ns % NSEC_PER_SEC / NSEC_PER_USEC);
	else if (printer->timed)
		fprintf(printer->out, "%11s", "");
	fprintf(printer->out, "%-7s ", activity->has_device || activity->kind < ACTIVITY_MARK ?
		render_activity_device(activity, device) : "");
}

static void print_tlp(const struct activity_printer *printer, const struct activity *activity,
		      const struct tlp *tlp)
{
	char place[TEXT_SIZE], value[TEXT_SIZE], words[ACTIVITY_WORDS_SIZE];
	bool upstream = activity->kind == ACTIVITY_INTERRUPT;
	char room[HEX_TEXT_SIZE];
	const char *caller = tc_activity_text(activity, room);

	render_activity_place(activity, place, sizeof(place));
	scnprintf(value, sizeof(value), "0x%0*llx", 2 * (int)activity->size, activity->value);
	if (upstream)
		render_activity_event(activity, words, sizeof(words));
	else
		render_activity_meaning(activity, printer->map, words, sizeof(words));

	render_in(printer->out, upstream ? COLOUR_MAGENTA : COLOUR_CYAN, "%c %-6s",
		  upstream ? '<' : '>', tlp_name(tlp));
	fprintf(printer->out, " %-*s %*s%s%s", PLACE_WIDTH, place, VALUE_WIDTH, value,
		*words ? " " : "", words);
	if (*caller)
		render_in(printer->out, COLOUR_DIM, " (%s)", caller);
}

static void print_line(const struct activity_printer *printer, const struct activity *activity)
{
	char words[ACTIVITY_WORDS_SIZE];
	struct activity_tlps tlps;

	tc_activity_tlps(activity, &tlps);
	print_opening(printer, activity);
	if (tlps.count) {
		print_tlp(printer, activity, tlps.tlp);
	} else {
		render_activity_event(activity, words, sizeof(words));
		render_in(printer->out,
			  activity->kind == ACTIVITY_LOST ? COLOUR_RED : COLOUR_YELLOW,
			  "* %-6s", tc_activity_names[activity->kind]);
		fprintf(printer->out, " %s", words);
	}
	if (printer->repeats > 1)
		render_in(printer->out, COLOUR_BOLD, " (%llu times)", printer->repeats);
	fputc('\n', printer->out);
	for (unsigned int i = 0; printer->explain && i < tlps.count; i++)
		render_tlp_details(printer->out, &tlps.tlp[i], true);
}

/* Prints the line that is held back, or how often it has come since it was printed. */
void render_activity_flush(struct activity_printer *printer)
{
	if (printer->shown == printer->repeats)
		return;
	if (printer->shown)
		render_line(printer->out, COLOUR_DIM, "%*sand again: %llu times in all",
			    printer->timed ? 21 : 10, "", printer->repeats);
	else
		print_line(printer, &printer->last);
	printer->shown = printer->repeats;
}

static bool is_repeat(const struct activity *a, const struct activity *b)
{
	return (tc_activity_is_access(a) || a->kind == ACTIVITY_INTERRUPT) && a->kind == b->kind &&
	       a->space == b->space && a->domain == b->domain && a->id == b->id &&
	       a->address == b->address && a->offset == b->offset && a->size == b->size &&
	       a->value == b->value && a->vector == b->vector && a->pc == b->pc &&
	       !strcmp(a->text, b->text);
}

/* Call render_activity_flush() after the last, and before any other output. */
void render_activity(struct activity_printer *printer, const struct activity *activity)
{
	if (printer->repeats && is_repeat(&printer->last, activity)) {
		printer->repeats++;
		return;
	}
	render_activity_flush(printer);
	if (activity->has_time && !printer->timed) {
		printer->timed = true;
		printer->start_ns = activity->time_ns;
	}
	printer->last = *activity;
	printer->repeats = 1;
	printer->shown = 0;
}

static void print_totals(FILE *out, const struct tally *tally)
{
	u64 accesses = tc_tally_accesses(tally), interrupts = tally->kinds[ACTIVITY_INTERRUPT];
	u64 mappings = tally->kinds[ACTIVITY_MAP], gaps = tally->kinds[ACTIVITY_LOST];

	fprintf(out,
		"\n%llu access%s (%llu to config space), %llu interrupt%s, %llu DMA mapping%s\n",
		accesses, accesses == 1 ? "" : "es", tally->config, interrupts, plural(interrupts),
		mappings, plural(mappings));
	if (gaps)
		render_line(out, COLOUR_RED,
			    "not counted: %llu or more events, lost in %llu place%s",
			    max_t(u64, tally->lost, gaps), gaps, plural(gaps));
	if (tally->unlisted)
		fprintf(out, "not in the tables: %llu, after the first %d places\n",
			tally->unlisted, TALLY_MAX_ROWS);
}

static void print_register(FILE *out, const struct tally_row *row, const struct register_block *map)
{
	char device[DEVICE_TEXT_SIZE], place[TEXT_SIZE], names[ACTIVITY_WORDS_SIZE];
	bool named = render_activity_registers(row->first, map, names, sizeof(names));

	render_activity_place(row->first, place, sizeof(place));
	fprintf(out, "%10llu %10llu  %-7s %-*s%s%s\n", row->reads, row->writes,
		render_activity_device(row->first, device), named ? PLACE_WIDTH : 0, place,
		named ? " " : "", names);
}

/* @tally has been sorted. */
void render_tally(FILE *out, const struct tally *tally, const struct register_block *map)
{
	const struct tally_row *row = tally->rows, *end = row + tally->nr_rows;
	char device[DEVICE_TEXT_SIZE], words[TEXT_SIZE];

	print_totals(out, tally);
	for (; row < end && row->first->kind != ACTIVITY_INTERRUPT; row++) {
		if (row == tally->rows)
			render_line(out, COLOUR_BOLD, "%10s %10s  the busiest registers", "reads",
				    "writes");
		if (row < tally->rows + ACTIVITY_BUSIEST)
			print_register(out, row, map);
	}
	if (row < end)
		render_line(out, COLOUR_BOLD, "%21s  by vector", "interrupts");
	for (; row < end; row++) {
		render_activity_event(row->first, words, sizeof(words));
		fprintf(out, "%21llu  %-7s %s\n", row->writes,
			render_activity_device(row->first, device), words);
	}
}
