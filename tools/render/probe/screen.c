// SPDX-License-Identifier: GPL-2.0-only
/* One function's facts on one screen. */
#include "render/claim.h"
#include "render/probe/screen.h"
#include "tlp/text.h"

void render_probe_row(FILE *out, const char *label, enum colour shade, const char *text)
{
	int column = max_t(int, PROBE_LABEL_WIDTH, strlen(label) + 1);

	fprintf(out, "%s%-*s%s ", render_colour(shade), PROBE_LABEL_WIDTH - 1, label,
		render_colour(COLOUR_RESET));
	render_hanging(out, column, PROBE_LABEL_WIDTH, text);
}

static void print_identity(FILE *out, const struct probe_node *node, struct names *names)
{
	const struct tlpcraft_function *function = &node->config.function;
	char name[NAMES_TEXT_SIZE];
	struct row row = {};

	render_probe_row(out, node->name, COLOUR_BOLD,
			 function->path[0] ? function->path :
					     tc_names_device(names, function, node->listing, name));
	add(&row, "%s", tc_names_ids(function, node->listing, name));
	if (tc_probe_has(node, "REVISION"))
		add(&row, " rev %02x", tc_probe_get(node, "REVISION"));
	add(&row, ", %s, %s%s", tc_names_class(names, function, node->listing, name),
	    tc_probe_is(node, TLPCRAFT_FN_VIRTUAL) ? "virtual " : "", tc_probe_kind(node));
	if (node->kernel.physical[0])
		add(&row, " of %s", node->kernel.physical);
	if (function->path[0])
		add(&row, ", model %s", function->driver);
	else if (function->driver[0])
		add(&row, ", driver %s", function->driver);
	else if (node->probe->type != TARGET_DUMP)
		add(&row, ", no driver");
	render_probe_row(out, "", COLOUR_RESET, row.text);
}

static void print_bars(FILE *out, const struct probe_node *node)
{
	const char *label = "BARs";
	struct row row = {};

	for (unsigned int i = 0; i < TLPCRAFT_NR_BARS; i++) {
		const struct tlpcraft_bar *bar = &node->config.function.bar[i];
		char address[TEXT_SIZE] = "unassigned", size[TEXT_SIZE] = "";

		if (!bar->flags)
			continue;
		if (!(bar->flags & TLPCRAFT_BAR_UNASSIGNED))
			scnprintf(address, sizeof(address), "0x%llx", bar->address);
		if (bar->size)
			tlp_format_count(size, sizeof(size), bar->size);
		add(&row, "bar%u  %-14s %5s  %s%s", i, address, size,
		    bar->flags & TLPCRAFT_BAR_IO ? "I/O" :
		    bar->flags & TLPCRAFT_BAR_64 ? "64-bit memory" : "32-bit memory",
		    bar->flags & TLPCRAFT_BAR_PREFETCH ? ", prefetchable" : "");
		put(out, &label, &row);
	}
}

static void print_windows(FILE *out, const struct probe_node *bridge)
{
	const char *label = "Forwards";
	struct row row = {};

	if (tc_probe_has(bridge, "SUBORDINATE_BUS")) {
		add(&row, "%-13s %02x-%02x", "buses", tc_probe_get(bridge, "SECONDARY_BUS"),
		    tc_probe_get(bridge, "SUBORDINATE_BUS"));
		put(out, &label, &row);
	}
	for (enum window_kind kind = 0; kind < NR_WINDOWS; kind++) {
		struct probe_window window = bridge->window[kind];

		if (window.base > window.limit)
			continue;
		add(&row, "%-13s 0x%llx-0x%llx", tc_probe_window_name(kind), window.base,
		    window.limit);
		put(out, &label, &row);
	}
}

#define HOP_FORMAT	"%-*s  %-*s  %-11s  %-11s  %4s  %6s  %4s  %3s"

static const char *link_text(const struct probe_node *node, const char *speed, const char *width,
			     struct row *row)
{
	if (!tc_probe_get(node, width))
		return "-";
	add(row, "%s x%u", tc_probe_text(node, speed), tc_probe_get(node, width));
	return row->text;
}

static const char *amount_text(const struct probe_node *node, const char *field, struct row *row)
{
	if (!tc_probe_has(node, field))
		return "-";
	add(row, "%u", tc_probe_amount(node, field));
	return row->text;
}

static void print_hop(FILE *out, const struct probe_node *node, int name_width, int kind_width)
{
	struct row cell[6] = {};
	const char *link = link_text(node, "LnkSta.Speed", "LnkSta.Width", &cell[0]);

	if (node->parent)
		print_hop(out, node->parent, name_width, kind_width);
	if (node->state != PROBE_ANSWERS)
		link = node->state == PROBE_NOT_READY ? "not ready" : "no answer";
	else if (tc_probe_has(node, "LnkSta.DLActive") && tc_probe_reports_no_link(node))
		link = tc_probe_answer_below(node) ? "up" : "down";
	fprintf(out, "%*s" HOP_FORMAT "\n", PROBE_LABEL_WIDTH, "", name_width, node->name,
		kind_width, tc_probe_kind(node), link,
		link_text(node, "LnkCap.Speed", "LnkCap.Width", &cell[1]),
		amount_text(node, "DevCtl.MaxPayload", &cell[2]),
		amount_text(node, "DevCap.MaxPayload", &cell[3]),
		amount_text(node, "DevCtl.MaxReadReq", &cell[4]),
		amount_text(node, "LnkCtl.RCB", &cell[5]));
}

static void print_path(FILE *out, const struct probe_node *device)
{
	int name_width = 0, kind_width = 0;

	for (const struct probe_node *hop = device; hop; hop = hop->parent) {
		name_width = max_t(int, name_width, strlen(hop->name));
		kind_width = max_t(int, kind_width, strlen(tc_probe_kind(hop)));
	}
	fprintf(out, "%s%-*s%s%s" HOP_FORMAT "%s\n", render_colour(COLOUR_BOLD), PROBE_LABEL_WIDTH,
		"Path", render_colour(COLOUR_RESET), render_colour(COLOUR_DIM), name_width, "",
		kind_width, "", "link", "can do", "MPS", "can do", "MRRS", "RCB",
		render_colour(COLOUR_RESET));
	print_hop(out, device, name_width, kind_width);
}

void render_probe(FILE *out, const struct probe *probe, struct names *names)
{
	const struct probe_node *device = probe->device;
	char claim[TEXT_SIZE];

	print_identity(out, device, names);
	fputc('\n', out);
	print_bars(out, device);
	if (device->report.claim.size)
		render_probe_row(out, "Claim", COLOUR_BOLD,
				 render_claim_summary(&device->report.claim, claim));
	if (tc_probe_has_windows(device))
		print_windows(out, device);
	print_path(out, device);
	fputc('\n', out);
	render_probe_topics(out, device);
	render_probe_link_power(out, device);
	render_probe_isolation(out, device);
	render_probe_errors(out, probe);
	fputc('\n', out);
}
