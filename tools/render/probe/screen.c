// SPDX-License-Identifier: GPL-2.0-only
/* One function's facts on one screen. */
#include "render/claim.h"
#include "render/probe/probe.h"
#include "tlp/text.h"

#define ROW_SIZE	512

/**
 * struct row - text that is being put together
 * @length: of @text
 * @text: so far
 */
struct row {
	int length;
	char text[ROW_SIZE];
};

static __printf(2, 3) void add(struct row *row, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	vsnprintf(row->text + row->length, sizeof(row->text) - row->length, format, args);
	va_end(args);
	row->length = (int)strlen(row->text);
}

void render_probe_row(FILE *out, const char *label, enum colour shade, const char *text)
{
	int column = max_t(int, PROBE_LABEL_WIDTH, strlen(label) + 1);

	fprintf(out, "%s%-*s%s ", render_colour(shade), PROBE_LABEL_WIDTH - 1, label,
		render_colour(COLOUR_RESET));
	render_hanging(out, column, PROBE_LABEL_WIDTH, text);
}

/* Prints @row and empties it. *@label stands only before the first of several. */
static void put(FILE *out, const char **label, struct row *row)
{
	render_probe_row(out, *label, COLOUR_BOLD, row->text);
	*label = "";
	*row = (struct row){};
}

static const char *on_off(const struct probe_node *node, const char *field)
{
	if (tc_probe_is_unknown(node, field))
		return "unknown";
	return tc_probe_get(node, field) ? "on" : "off";
}

static const char *state_of(const struct probe_node *node, const char *capable, const char *field)
{
	return tc_probe_is_unknown(node, capable) || tc_probe_get(node, capable) ?
		       on_off(node, field) : "not supported";
}

static void say_state(const struct probe_node *node, struct row *row)
{
	if (tc_probe_has(node, "PM.State"))
		add(row, "%s, ", tc_probe_text(node, "PM.State"));
	if (!tc_probe_is(node, TLPCRAFT_FN_VIRTUAL))
		add(row, "Memory Space %s, I/O Space %s, ", on_off(node, "COMMAND.Mem"),
		    on_off(node, "COMMAND.I/O"));
	add(row, "Bus Master %s", on_off(node, "COMMAND.BusMaster"));
}

static void say_tags(const struct probe_node *node, struct row *row)
{
	if (!tc_probe_is_unknown(node, "DevCtl2.10BitTagReq"))
		add(row, "%u-bit in use; ", tc_probe_tag_bits(node));
	add(row, "8-bit %s, 10-bit %s", state_of(node, "DevCap.ExtTag", "DevCtl.ExtTag"),
	    state_of(node, "DevCap2.10BitTagReq", "DevCtl2.10BitTagReq"));
	if (tc_probe_bits(node, "DevCap2.10BitTagComp"))
		add(row, "; completes 10-bit");
}

static void say_attributes(const struct probe_node *node, struct row *row)
{
	add(row, "RO %s, NS %s, IDO ", on_off(node, "DevCtl.RlxdOrd"),
	    on_off(node, "DevCtl.NoSnoop"));
	if (tc_probe_is_unknown(node, "DevCtl2.IDOReq"))
		add(row, "unknown");
	else if (!tc_probe_has(node, "DevCtl2"))
		add(row, "not supported");
	else if (tc_probe_get(node, "DevCtl2.IDOReq") == tc_probe_get(node, "DevCtl2.IDOCompl"))
		add(row, "%s", on_off(node, "DevCtl2.IDOReq"));
	else
		add(row, "on for %s",
		    tc_probe_get(node, "DevCtl2.IDOReq") ? "requests" : "completions");
}

static void say_atomic_sizes(const struct probe_node *node, struct row *row)
{
	static const char *const fields[] = {
		"DevCap2.32bit", "DevCap2.64bit", "DevCap2.128bitCAS"
	};
	bool any = false;

	for (size_t i = 0; i < ARRAY_SIZE(fields); i++) {
		if (!tc_probe_get(node, fields[i]))
			continue;
		add(row, "%c%u", any ? '/' : ' ', 32U << i);
		any = true;
	}
	add(row, "%s", any ? "-bit" : " none");
}

/* To reach the root port, an AtomicOp must be routed by each switch port below it. */
static void say_atomics(const struct probe_node *node, struct row *row)
{
	const struct probe_node *hop;

	add(row, "requests %s; completes", on_off(node, "DevCtl2.ReqEn"));
	say_atomic_sizes(node, row);
	if (tc_probe_is(node, TLPCRAFT_FN_BRIDGE))
		add(row, "; %s them",
		    tc_probe_get(node, "DevCap2.Routing") ? "routes" : "does not route");
	for (hop = node->parent; hop; hop = hop->parent) {
		if (tc_probe_get(hop, "ExpCap.Type") == PCI_EXP_TYPE_ROOT_PORT) {
			add(row, "; %sthe root port completes",
			    hop == node->parent ? "" : "routed up; ");
			say_atomic_sizes(hop, row);
			return;
		}
		if (!tc_probe_get(hop, "DevCap2.Routing")) {
			add(row, "; %s above does not route them", hop->name);
			return;
		}
		if (!tc_probe_is_port(hop) && tc_probe_get(hop, "DevCtl2.EgressBlck")) {
			add(row, "; %s above blocks them", hop->name);
			return;
		}
	}
}

static void say_tc_map(const struct probe_node *node, struct row *row)
{
	if (!tc_probe_has(node, "VC0.Ctrl")) {
		add(row, "%s", node->partial ? "not in the source" :
					       "no VC capability, so its requests use TC0 on VC0");
		return;
	}
	for (unsigned int tc = 0, last; tc < PROBE_NR_TCS; tc = last + 1) {
		int vc = tc_probe_vc_of(node, tc);

		for (last = tc; last + 1 < PROBE_NR_TCS && tc_probe_vc_of(node, last + 1) == vc;)
			last++;
		add(row, "%sTC%u", tc ? ", " : "", tc);
		if (last > tc)
			add(row, "-%u", last);
		if (vc < 0)
			add(row, " unmapped");
		else
			add(row, " on VC%d", vc);
	}
}

static void say_timeout(const struct probe_node *node, struct row *row)
{
	if (tc_probe_get(node, "DevCtl2.TimeoutDis"))
		add(row, "disabled");
	else
		add(row, "%s", tc_probe_text(node, "DevCtl2.CompletionTimeout"));
	if (tc_probe_get(node, "DevCap2.CompletionTimeout"))
		add(row, "; can be set in %s", tc_probe_text(node, "DevCap2.CompletionTimeout"));
	else
		add(row, "; fixed");
}

static void say_ecrc(const struct probe_node *node, struct row *row)
{
	if (tc_probe_has(node, "AERCap"))
		add(row, "generation %s, checking %s",
		    state_of(node, "AERCap.ECRCGenCap", "AERCap.ECRCGenEn"),
		    state_of(node, "AERCap.ECRCChkCap", "AERCap.ECRCChkEn"));
	else
		add(row, "%s", node->partial ? "not in the source" : "no AER capability");
}

static void say_interrupts(const struct probe_node *node, struct row *row)
{
	u32 vectors = tc_probe_get(node, "MSI-X.TableSize") + 1;

	if (tc_probe_has(node, "MSI-X.Enable"))
		add(row, "MSI-X %s, %u vector%s%s; ", on_off(node, "MSI-X.Enable"), vectors,
		    plural(vectors), tc_probe_get(node, "MSI-X.Masked") ? ", masked" : "");
	if (tc_probe_has(node, "MSI.Enable"))
		add(row, "MSI %s, %u of %u vector%s; ", on_off(node, "MSI.Enable"),
		    tc_probe_amount(node, "MSI.Count"), tc_probe_amount(node, "MSI.MaxCount"),
		    plural(tc_probe_amount(node, "MSI.MaxCount")));
	if (tc_probe_is_unknown(node, "INTERRUPT_PIN"))
		add(row, "INTx unknown");
	else if (tc_probe_get(node, "INTERRUPT_PIN"))
		add(row, "%s %s", tc_probe_text(node, "INTERRUPT_PIN.Pin"),
		    tc_probe_get(node, "COMMAND.DisINTx") ? "off" : "on");
	else
		add(row, "no INTx");
}

/* The rows that are a line each, with the register without which they say nothing */
static const struct {
	const char *label;
	const char *needs;
	void (*say)(const struct probe_node *node, struct row *row);
} topics[] = {
	{ "State", "COMMAND", say_state },
	{ "Tags", "DevCtl", say_tags },
	{ "Attributes", "DevCtl", say_attributes },
	{ "AtomicOps", "DevCtl", say_atomics },
	{ "TC to VC", "DevCtl", say_tc_map },
	{ "Timeout", "DevCtl", say_timeout },
	{ "ECRC", "DevCtl", say_ecrc },
	{ "Interrupts", "COMMAND", say_interrupts },
};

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

static void print_errors(FILE *out, const struct probe *probe)
{
	const char *label = "Errors";
	struct probe_log log;

	probe_for_each_node(node, probe) {
		bool logged = tc_probe_header_log(node, &log);
		struct row row = {};

		add(&row, "%s", node->name);
		say_bits(node, "DevSta", PROBE_DEVSTA_ERRORS, &row);
		say_bits(node, "UESta", U32_MAX, &row);
		say_bits(node, "CESta", U32_MAX, &row);
		if (logged || strcmp(row.text, node->name))
			put(out, &label, &row);
		if (logged)
			print_header_log(out, &label, node, &log);
	}
	if (*label && probe->device->state == PROBE_ANSWERS)
		render_probe_row(out, label, COLOUR_BOLD,
				 probe->device->partial ? "none in the source" : "none logged");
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
	for (size_t i = 0; i < ARRAY_SIZE(topics); i++) {
		struct row row = {};

		if (!tc_probe_has(device, topics[i].needs))
			continue;
		*probe->doubted = false;
		topics[i].say(device, &row);
		render_probe_row(out, topics[i].label, COLOUR_BOLD,
				 *probe->doubted ? "not in the source" : row.text);
	}
	print_errors(out, probe);
	fputc('\n', out);
}
