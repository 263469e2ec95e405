// SPDX-License-Identifier: GPL-2.0-only
/* Rules about errors that have happened: in the registers, or in the kernel's counts. */
#include "lib/ops/probe/rules.h"

static bool capability_chain_broken(const struct probe_node *node, struct probe_finding *finding)
{
	const struct capability_list *list = &node->config.capabilities;
	char text[PROBE_TEXT_SIZE];

	for (enum chain chain = 0; chain < NR_CHAINS; chain++) {
		const struct chain_state *state = &list->chain[chain];

		if (state->end == CHAIN_COMPLETE || state->end == CHAIN_CUT_SHORT)
			continue;
		tc_finding_say(finding, "in %s, %s; only the device's design can fix that pointer",
			       node->name,
			       tc_capability_chain_text(list, chain, text, sizeof(text)));
		if (tc_probe_is_fabric(node->probe))
			return tc_finding_run(finding, "%s set %s chain_end=0",
					      tc_probe_command(node->probe, text), node->name);
		return tc_finding_run(finding, "%s read %s %x.l",
				      tc_probe_command(node->probe, text), node->name, state->from);
	}
	return false;
}

/* Enumeration finds out what is not there by config reads that end in UR. */
static bool is_from_enumeration(const struct probe_node *node)
{
	struct probe_log log;

	return !tc_probe_header_log(node, &log) || !log.error || log.flit ||
	       tlp_kinds[tlp_kind_of(log.wire[0])].family == TLP_FAMILY_CONFIG;
}

static bool uncorrectable_in_aer(const struct probe_node *node, struct probe_finding *finding)
{
	u32 logged = tc_probe_bits(node, "UESta");
	u32 unmasked = logged & ~tc_probe_bits(node, "UEMsk");
	struct probe_log log;

	if (!logged)
		return false;
	finding->errors = tc_errors_of(LOG_AER_UNCORRECTABLE, logged);
	tc_finding_say(finding, "%s has logged", node->name);
	for (u32 bits = logged; bits; bits &= bits - 1)
		tc_finding_say(finding, "%s %s (%s)", bits == logged ? "" : ",",
			       tc_probe_error_name(__ffs(bits)),
			       tc_probe_error_severity(node, __ffs(bits)));
	if (logged & (logged - 1) && tc_probe_header_log(node, &log) && log.error)
		tc_finding_say(finding, "; the logged header belongs to the first, %s",
			       tc_probe_error_name(tc_probe_get(node, "AERCap.FirstErrorPointer")));
	if (!unmasked)
		finding->severity = PROBE_NOTE;
	if ((unmasked ?: logged) == PCI_ERR_UNC_UNSUP && is_from_enumeration(node)) {
		finding->severity = logged == PCI_ERR_UNC_UNSUP ? PROBE_ROUTINE : PROBE_NOTE;
		tc_finding_say(finding, ", as enumeration often leaves behind");
	}
	tc_finding_say(finding, "; clear it, and see whether it comes back");
	return tc_finding_job(finding, "clear", node, NULL);
}

/* Without AER, four bits are all there is; NonFatalErr beside UnsupReq is only that UR. */
static bool uncorrectable_in_status(const struct probe_node *node, struct probe_finding *finding)
{
	bool fatal = tc_probe_get(node, "DevSta.FatalErr");

	if (!fatal &&
	    (!tc_probe_get(node, "DevSta.NonFatalErr") || tc_probe_get(node, "DevSta.UnsupReq")))
		return false;
	finding->severity = PROBE_WARNING;
	finding->detected = tc_probe_bits(node, "DevSta") & PROBE_DEVSTA_ERRORS &
			    ~PCI_EXP_DEVSTA_CED;
	tc_finding_say(finding, "%s has seen a %s error since DevSta was last cleared", node->name,
		       fatal ? "fatal" : "non-fatal");
	return tc_finding_job(finding, "clear", node, NULL);
}

static bool uncorrectable_error(const struct probe_node *node, struct probe_finding *finding)
{
	return uncorrectable_in_aer(node, finding) || uncorrectable_in_status(node, finding);
}

static void blame_aspm(const struct probe_node *node, struct probe_finding *finding)
{
	u32 states = tc_probe_bits(node, "LnkCtl.ASPM");

	if (states)
		tc_finding_say(finding, "; it has ASPM %s on, which is a common cause",
			       tc_probe_meaning("LnkCtl.ASPM", states));
}

/* An advisory error is an uncorrectable one that was signalled as correctable, as most URs are. */
static bool correctable_in_aer(const struct probe_node *node, struct probe_finding *finding)
{
	u32 logged = tc_probe_bits(node, "CESta") & ~PCI_ERR_COR_ADV_NFAT;

	if (!logged)
		return false;
	finding->errors = tc_errors_of(LOG_AER_CORRECTABLE, logged);
	tc_finding_say(finding, "%s has logged", node->name);
	for (u64 left = finding->errors; left; left &= left - 1)
		tc_finding_say(finding, "%s %s (%s)", left == finding->errors ? "" : ",",
			       tc_errors[__ffs64(left)].name, tc_errors[__ffs64(left)].title);
	tc_finding_say(finding,
		       ", which hardware corrected; the link is poor if that comes back after clearing");
	blame_aspm(node, finding);
	return true;
}

/* Beside an uncorrectable error, the bit may only say that this was advisory. */
static bool correctable_in_status(const struct probe_node *node, struct probe_finding *finding)
{
	if (tc_probe_has(node, "CESta") ||
	    tc_probe_need(node, "DevSta", PROBE_DEVSTA_ERRORS) != PCI_EXP_DEVSTA_CED)
		return false;
	finding->severity = PROBE_NOTE;
	finding->detected = PCI_EXP_DEVSTA_CED;
	return tc_finding_say(finding,
			      "%s has seen a correctable error since DevSta was last cleared; only AER would tell which",
			      node->name);
}

static bool correctable_error(const struct probe_node *node, struct probe_finding *finding)
{
	return (correctable_in_aer(node, finding) || correctable_in_status(node, finding)) &&
	       tc_finding_job(finding, "clear", node, NULL);
}

/* Training leaves such bits too, and a port with nothing in its slot hears only noise. */
static bool lane_errors(const struct probe_node *node, struct probe_finding *finding)
{
	u32 lanes = tc_probe_bits(node, "LaneErrStat");
	char text[PROBE_TEXT_SIZE];

	if (!lanes)
		return false;
	if (tc_probe_link_is_down(node) && !node->child)
		finding->severity = PROBE_ROUTINE;
	tc_finding_say(finding,
		       "%s has received errors on %s; training can leave that behind, but if it comes back after clearing, check the slot, riser or cable",
		       node->name, tc_probe_lanes(lanes, text));
	return tc_finding_job(finding, "clear", node, NULL);
}

/* Nothing resets the counts, so they never make an error: that would outlast its cause. */
static bool say_counted(const struct probe_node *node, enum counter_kind kind,
			struct probe_finding *finding)
{
	const struct probe_counter *counter = &node->kernel.counter[kind];
	char text[PROBE_TEXT_SIZE];

	if (!counter->total)
		return false;
	if (finding->message[0])
		tc_finding_say(finding, " and ");
	else
		tc_finding_say(finding, "Linux has handled and cleared errors of %s: ", node->name);
	finding->errors |= counter->errors;
	return tc_finding_say(finding, "%s", tc_probe_counts(counter, kind, text));
}

static bool uncorrectable_counted(const struct probe_node *node, struct probe_finding *finding)
{
	bool fatal = say_counted(node, COUNTER_FATAL, finding);

	return (say_counted(node, COUNTER_NON_FATAL, finding) || fatal) &&
	       tc_finding_run(finding, "dmesg | tlpcraft decode");
}

static bool correctable_counted(const struct probe_node *node, struct probe_finding *finding)
{
	if (!say_counted(node, COUNTER_CORRECTABLE, finding))
		return false;
	tc_finding_say(finding, "; the link is poor if that count keeps rising");
	blame_aspm(node, finding);
	return tc_finding_run(finding, "dmesg | tlpcraft decode --summary");
}

const struct probe_rule tc_probe_error_rules[] = {
	{ "capability-chain", PROBE_ERROR, capability_chain_broken },
	{ "uncorrectable-error", PROBE_ERROR, uncorrectable_error },
	{ "uncorrectable-counted", PROBE_WARNING, uncorrectable_counted, .any_state = true },
	{ "correctable-error", PROBE_WARNING, correctable_error },
	{ "correctable-counted", PROBE_WARNING, correctable_counted, .any_state = true },
	{ "lane-errors", PROBE_WARNING, lane_errors },
	{}
};
