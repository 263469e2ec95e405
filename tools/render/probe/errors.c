// SPDX-License-Identifier: GPL-2.0-only
/* The rows of the screen that tell of logged errors. */
#include "render/probe/screen.h"
#include "tlp/text.h"

static void say_bits(const struct probe_node *node, const char *name, u32 mask, struct row *row)
{
	u32 bits = tc_probe_get(node, name) & mask;
	char names[PROBE_TEXT_SIZE];

	if (bits)
		add(row, "  %s: %s", name, tc_probe_bit_names(name, bits, names));
}

/* Puts a logged header into words, and returns whether @packet holds it as a TLP. */
bool render_probe_log(const struct probe_log *log, struct trace_record *packet,
		      char text[SENTENCE_SIZE])
{
	struct sentence_place place = {};

	*packet = (struct trace_record){
		.form = LOG_HEADER_LOG,
		.wire = log->wire,
		.size = sizeof(log->wire),
	};
	tc_record_decode(packet, log->flit ? LOG_FLIT : 0);
	if (packet->type == RECORD_TLP) {
		render_locate(&place, &packet->tlp, NULL, NULL);
		render_tlp_sentence(&packet->tlp, &place, text, SENTENCE_SIZE);
	} else if (packet->type == RECORD_FLIT) {
		render_flit_sentence(&packet->flit, &place, text, SENTENCE_SIZE);
	} else {
		scnprintf(text, SENTENCE_SIZE, "%s", packet->problem ?: "that is no header");
	}
	return packet->type == RECORD_TLP;
}

static void print_header_log(FILE *out, const char **label, const struct probe_node *node,
			     const struct probe_log *log)
{
	struct trace_record packet = {};
	char text[SENTENCE_SIZE];
	struct row row = {};

	tlp_format_dws(text, sizeof(text), log->wire, sizeof(log->wire));
	if (log->error)
		add(&row, "  header of %s (%s): %s",
		    tc_probe_error_name(tc_probe_get(node, "AERCap.FirstErrorPointer")),
		    log->severity, text);
	else
		add(&row, "  header of an error since cleared: %s", text);
	put(out, label, &row);
	render_probe_log(log, &packet, text);
	add(&row, "  %s", text);
	put(out, label, &row);
	if (packet.hint)
		render_probe_row(out, "", COLOUR_RESET, "  it looks reversed: try decode --swap");
}

/* Linux clears the registers when it has handled an error, so they alone would mislead. */
static void print_counts(FILE *out, const char **label, const struct probe_node *node)
{
	char text[PROBE_TEXT_SIZE];
	struct row row = {};

	for (enum counter_kind kind = 0; kind < NR_COUNTERS; kind++) {
		if (!node->kernel.counter[kind].total)
			continue;
		if (!row.length)
			add(&row, "%s  counted by Linux:", node->name);
		else
			add(&row, ",");
		add(&row, " %s", tc_probe_counts(&node->kernel.counter[kind], kind, text));
	}
	if (row.length)
		put(out, label, &row);
}

static void print_none(FILE *out, const struct probe *probe)
{
	struct row row = {};

	add(&row, "%s", probe->partial ? "none in the source" : "none logged");
	if (probe->device->kernel.counter[COUNTER_CORRECTABLE].exists)
		add(&row, ", and none counted by Linux");
	render_probe_row(out, "Errors", COLOUR_BOLD, row.text);
}

void render_probe_errors(FILE *out, const struct probe *probe)
{
	const char *label = "Errors";
	struct probe_log log;

	probe_for_each_node(node, probe) {
		bool logged = tc_probe_header_log(node, &log);
		u32 lanes = tc_probe_bits(node, "LaneErrStat");
		char text[PROBE_TEXT_SIZE];
		struct row row = {};

		add(&row, "%s", node->name);
		say_bits(node, "DevSta", PROBE_DEVSTA_ERRORS, &row);
		say_bits(node, "UESta", U32_MAX, &row);
		say_bits(node, "CESta", U32_MAX, &row);
		if (lanes)
			add(&row, "  LaneErrStat: %s", tc_probe_lanes(lanes, text));
		if (logged || strcmp(row.text, node->name))
			put(out, &label, &row);
		if (logged)
			print_header_log(out, &label, node, &log);
		print_counts(out, &label, node);
	}
	if (*label && probe->device->state == PROBE_ANSWERS)
		print_none(out, probe);
}
