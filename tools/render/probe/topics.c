// SPDX-License-Identifier: GPL-2.0-only
/* The rows of the screen that tell of a function's own settings. */
#include "render/probe/screen.h"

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
	if (tc_probe_bits(node, "STATUS.INTx"))
		add(row, ", pending");
}

static void say_sriov(const struct probe_node *node, struct row *row)
{
	if (tc_probe_get(node, "IOVCtl.Enable"))
		add(row, "%u of %u virtual functions on, their Memory Space %s",
		    tc_probe_get(node, "NumVFs"), tc_probe_get(node, "TotalVFs"),
		    on_off(node, "IOVCtl.MSE"));
	else
		add(row, "off, can do %u virtual function%s", tc_probe_get(node, "TotalVFs"),
		    plural(tc_probe_get(node, "TotalVFs")));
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
	{ "SR-IOV", "IOVCtl", say_sriov },
	{ "Reporting", "DevCtl", render_probe_reporting },
};

void render_probe_topics(FILE *out, const struct probe_node *device)
{
	const struct probe *probe = device->probe;

	for (size_t i = 0; i < ARRAY_SIZE(topics); i++) {
		struct row row = {};

		if (!tc_probe_has(device, topics[i].needs))
			continue;
		*probe->doubted = false;
		topics[i].say(device, &row);
		render_probe_row(out, topics[i].label, COLOUR_BOLD,
				 *probe->doubted ? "not in the source" : row.text);
	}
}
