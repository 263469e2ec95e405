// SPDX-License-Identifier: GPL-2.0-only
/* Rules about the power states of a link. Each is asked about the function at its lower end. */
#include "lib/ops/probe/rules.h"

#define L1_UNLIMITED	7

/**
 * struct states - states that the two ends of a link must agree on
 * @capable: the register or field that has a bit for each that an end supports
 * @enabled: likewise, for each that is on
 * @all: those bits
 * @paired: those that work only if both ends have them on
 */
struct states {
	const char *capable;
	const char *enabled;
	u32 all;
	u32 paired;
};

/* Each direction of a link enters L0s by itself. */
static const struct states aspm = {
	"LnkCap.ASPM", "LnkCtl.ASPM", PCI_EXP_LNKCTL_ASPMC, PCI_EXP_LNKCTL_ASPM_L1
};

static const struct states substates = {
	"L1SubCap", "L1SubCtl1", PCI_L1SS_CTL1_L1SS_MASK, PCI_L1SS_CTL1_L1SS_MASK
};

static u32 enabled(const struct probe_node *end, const struct states *states)
{
	return tc_probe_need(end, states->enabled, states->all);
}

static u32 capable(const struct probe_node *end, const struct states *states)
{
	return tc_probe_need(end, states->capable, states->all);
}

/* Says which of its states @end has on, and has the fix turn those off. */
static bool turn_off(struct probe_finding *finding, const struct probe_node *end,
		     const struct states *states, u32 bits)
{
	char names[PROBE_TEXT_SIZE];

	if (states == &aspm) {
		u32 rest = enabled(end, &aspm) & ~bits;

		tc_finding_say(finding, "%s has ASPM %s on", end->name,
			       tc_probe_meaning(aspm.enabled, bits));
		return tc_finding_write(finding, end, "%s %s", aspm.enabled,
					tc_probe_meaning(aspm.enabled, rest));
	}
	tc_finding_say(finding, "%s has %s on", end->name,
		       tc_probe_bit_names(states->enabled, bits, names));
	return tc_finding_write(finding, end, "%s 0x0:0x%x", states->enabled, bits);
}

/* The lower end asks for L1 and its substates, so a port that has them on alone does no harm. */
static bool unsupported(const struct probe_node *node, const struct states *states,
			struct probe_finding *finding)
{
	const struct probe_node *port = tc_probe_port_of(node), *end = node;
	u32 both, bad;

	if (!port)
		return false;
	both = capable(port, states) & capable(node, states);
	bad = enabled(node, states) & ~both;
	if (!bad) {
		end = port;
		bad = enabled(port, states) & ~both & ~states->paired;
	}
	return bad && turn_off(finding, end, states, bad) &&
	       tc_finding_say(finding, ", which %s does not support; the link can hang or drop",
			      bad & ~capable(port, states) ? port->name : node->name);
}

static bool mismatch(const struct probe_node *node, const struct states *states,
		     struct probe_finding *finding)
{
	const struct probe_node *port = tc_probe_port_of(node);
	u32 differ, below;

	if (!port)
		return false;
	differ = (enabled(node, states) ^ enabled(port, states)) & states->paired &
		 capable(port, states) & capable(node, states);
	below = differ & enabled(node, states);
	if (below)
		return turn_off(finding, node, states, below) &&
		       tc_finding_say(finding, ", but its port %s has not, and must be the first",
				      port->name);
	finding->severity = PROBE_NOTE;
	return differ && turn_off(finding, port, states, differ) &&
	       tc_finding_say(finding, ", but %s below it has not, so that saves no power",
			      node->name);
}

static bool aspm_unsupported(const struct probe_node *node, struct probe_finding *finding)
{
	return unsupported(node, &aspm, finding);
}

static bool aspm_mismatch(const struct probe_node *node, struct probe_finding *finding)
{
	return mismatch(node, &aspm, finding);
}

static bool l1ss_unsupported(const struct probe_node *node, struct probe_finding *finding)
{
	return unsupported(node, &substates, finding);
}

static bool l1ss_mismatch(const struct probe_node *node, struct probe_finding *finding)
{
	return mismatch(node, &substates, finding);
}

/* ASPM chooses L1.2 by the latency that the function reports, and each hop must pass that on. */
static bool l1ss_without_ltr(const struct probe_node *node, struct probe_finding *finding)
{
	if (!tc_probe_port_of(node) || !(enabled(node, &substates) & PCI_L1SS_CTL1_ASPM_L1_2) ||
	    !(enabled(node, &aspm) & PCI_EXP_LNKCTL_ASPM_L1))
		return false;
	for (const struct probe_node *hop = node; hop; hop = hop->parent)
		if (tc_probe_has(hop, "DevCtl2.LTR") && !tc_probe_get(hop, "DevCtl2.LTR"))
			return turn_off(finding, node, &substates, PCI_L1SS_CTL1_ASPM_L1_2) &&
			       tc_finding_say(finding, ", which needs LTR, but %s has LTR off",
					      hop->name);
	return false;
}

/* A time is a value and a scale. Returns microseconds; 0 for a scale that is reserved. */
static u32 power_on_time(u32 value, u32 scale)
{
	static const u8 units[] = { 2, 10, 100, 0 };

	return value * units[scale];
}

static u32 power_on_needed(const struct probe_node *end)
{
	u32 bits = tc_probe_need(end, "L1SubCap",
				 PCI_L1SS_CAP_P_PWR_ON_VALUE | PCI_L1SS_CAP_P_PWR_ON_SCALE);

	return power_on_time(FIELD_GET(PCI_L1SS_CAP_P_PWR_ON_VALUE, bits),
			     FIELD_GET(PCI_L1SS_CAP_P_PWR_ON_SCALE, bits));
}

static u32 power_on_allowed(const struct probe_node *end)
{
	u32 bits = tc_probe_need(end, "L1SubCtl2", GENMASK(7, 3) | GENMASK(1, 0));

	return power_on_time(FIELD_GET(GENMASK(7, 3), bits), FIELD_GET(GENMASK(1, 0), bits));
}

/* On the way out of L1.2, each end waits for the other to power up. */
static bool l1ss_timing(const struct probe_node *node, struct probe_finding *finding)
{
	const struct probe_node *port = tc_probe_port_of(node), *end = node, *other = port;
	u32 on;

	if (!port)
		return false;
	on = enabled(node, &substates) & enabled(port, &substates) & PCI_L1SS_CTL1_L1_2_MASK;
	if (on && power_on_allowed(node) >= power_on_needed(port)) {
		end = port;
		other = node;
	}
	return on && power_on_allowed(end) < power_on_needed(other) &&
	       turn_off(finding, node, &substates, on) &&
	       tc_finding_say(finding, ", but %s waits %u us for %s to wake, which needs %u us",
			      end->name, power_on_allowed(end), other->name,
			      power_on_needed(other));
}

static bool has_l1(const struct probe_node *node, const struct probe_node *port)
{
	return tc_probe_bits(node, aspm.enabled) & tc_probe_bits(port, aspm.enabled) &
	       PCI_EXP_LNKCTL_ASPM_L1;
}

/* The links of a path wake together, each a microsecond after the one below. */
static bool aspm_latency(const struct probe_node *endpoint, struct probe_finding *finding)
{
	const struct probe_node *node = endpoint, *port;
	u32 accepted = tc_probe_get(endpoint, "DevCap.L1");

	if (tc_probe_is(endpoint, TLPCRAFT_FN_BRIDGE) || accepted == L1_UNLIMITED)
		return false;
	for (u32 switches = 0; node && (port = tc_probe_port_of(node)); switches++) {
		u32 exit = has_l1(node, port) ? max_t(u32, tc_probe_get(node, "LnkCap.L1"),
						      tc_probe_get(port, "LnkCap.L1")) : 0;

		if (has_l1(node, port) && BIT(exit) + switches > BIT(accepted))
			return turn_off(finding, node, &aspm, PCI_EXP_LNKCTL_ASPM_L1) &&
			       tc_finding_say(finding,
					      ", and waking can take longer than the %s that %s accepts",
					      tc_probe_text(endpoint, "DevCap.L1"), endpoint->name);
		node = port->parent;
	}
	return false;
}

const struct probe_rule tc_probe_aspm_rules[] = {
	{ "aspm-unsupported", PROBE_WARNING, aspm_unsupported },
	{ "aspm-mismatch", PROBE_WARNING, aspm_mismatch },
	{ "aspm-latency", PROBE_NOTE, aspm_latency },
	{ "l1ss-unsupported", PROBE_WARNING, l1ss_unsupported },
	{ "l1ss-mismatch", PROBE_WARNING, l1ss_mismatch },
	{ "l1ss-without-ltr", PROBE_WARNING, l1ss_without_ltr },
	{ "l1ss-timing", PROBE_WARNING, l1ss_timing },
	{}
};
