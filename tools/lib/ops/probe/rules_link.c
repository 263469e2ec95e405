// SPDX-License-Identifier: GPL-2.0-only
/* Rules about getting through to a function at all, and about the links on the way. */
#include "lib/ops/probe/rules.h"

#define BASE_CLASS_DISPLAY	0x03
#define STATE_D3HOT		3

#define COMES_BACK_RESET	"; what is below comes back reset, so probe again"

static bool dpc_triggered(const struct probe_node *port, struct probe_finding *finding)
{
	if (!tc_probe_get(port, "DpcSta.Trigger"))
		return false;
	tc_finding_say(finding,
		       "%s has taken its link down to contain an error (DpcSta.Reason is %s)",
		       port->name, tc_probe_text(port, "DpcSta.Reason"));
	if (tc_probe_answer_below(port)) {
		finding->severity = PROBE_WARNING;
		tc_finding_say(finding, ", or so it reports: %s below it answers",
			       tc_probe_answer_below(port)->name);
	} else {
		tc_finding_say(finding, COMES_BACK_RESET);
	}
	return tc_finding_write(finding, port, "DpcSta.Trigger 1");
}

/* Some machines keep their empty slots in reset. */
static bool reset_held(const struct probe_node *bridge, struct probe_finding *finding)
{
	if (!tc_probe_get(bridge, "BridgeCtl.Reset"))
		return false;
	if (!tc_probe_first_child(bridge))
		finding->severity = PROBE_ROUTINE;
	tc_finding_say(finding, "%s holds everything below it in reset (BridgeCtl.Reset is 1)",
		       bridge->name);
	if (tc_probe_first_child(bridge))
		tc_finding_say(finding, COMES_BACK_RESET);
	return tc_finding_write(finding, bridge, "BridgeCtl.Reset 0");
}

/* The bit says that power is off. An empty slot may well have it so. */
static bool slot_off(const struct probe_node *port, struct probe_finding *finding)
{
	if (!tc_probe_get(port, "SltCap.PwrCtrl") || !tc_probe_get(port, "SltCtl.Power") ||
	    !tc_probe_first_child(port) || tc_probe_answer_below(port))
		return false;
	tc_finding_say(finding, "%s has cut the power to %s (SltCtl.Power is 1)", port->name,
		       tc_probe_first_child(port)->name);
	return tc_finding_write(finding, port, "SltCtl.Power 0");
}

/* Down, and neither to save power nor for a reason that has its own rule */
static bool down_unexplained(const struct probe_node *port)
{
	return tc_probe_link_is_down(port) && !tc_probe_get(port, "PM.State") &&
	       !tc_probe_get(port, "DpcSta.Trigger") && !tc_probe_get(port, "BridgeCtl.Reset") &&
	       !(tc_probe_get(port, "SltCap.PwrCtrl") && tc_probe_get(port, "SltCtl.Power"));
}

static bool link_down(const struct probe_node *port, struct probe_finding *finding)
{
	const struct probe_node *below = tc_probe_first_child(port);

	if (!down_unexplained(port) || !(below || tc_probe_get(port, "SltSta.PresDet")))
		return false;
	if (below) {
		tc_finding_say(finding, "the link from %s to %s is down", port->name, below->name);
	} else {
		finding->severity = PROBE_WARNING;
		tc_finding_say(finding, "%s senses a card, but has no link to it", port->name);
	}
	if (tc_probe_get(port, "LnkCtl.Disabled")) {
		tc_finding_say(finding, ", because LnkCtl.Disabled is 1" COMES_BACK_RESET);
		return tc_finding_write(finding, port, "LnkCtl.Disabled 0");
	}
	tc_finding_say(finding,
		       " (LnkSta is 0x%04x); check the card's power, clock and reset, and that an FPGA is loaded",
		       tc_probe_get(port, "LnkSta"));
	return tc_finding_job(finding, "retrain", port, NULL);
}

static bool no_answer(const struct probe_node *node, struct probe_finding *finding)
{
	char command[PROBE_TEXT_SIZE];

	if (tc_probe_is_cut_off(node))
		return false;
	tc_finding_say(finding, "%s does not answer: %s", node->name, node->failure.message);
	/* In a fabric, a reachable function is silent only if an error is injected. */
	if (tc_probe_is_fabric(node->probe) && !tc_probe_is(node, TLPCRAFT_FN_UNNUMBERED))
		return tc_finding_run(finding, "%s set %s fault=none",
				      tc_probe_command(node->probe, command), node->name);
	return tc_finding_enumerate(finding, node);
}

static bool not_ready(const struct probe_node *node, struct probe_finding *finding)
{
	tc_finding_say(finding,
		       "%s is not ready yet: its Vendor ID reads 0x0001, as it may for a second after a reset; if that lasts, its firmware has not started",
		       node->name);
	return tc_finding_job(finding, "probe", node, NULL);
}

/* Linux clears the mark when a driver has recovered the function, and so never without one. */
static bool offline(const struct probe_node *node, struct probe_finding *finding)
{
	if (!tc_probe_is(node, TLPCRAFT_FN_OFFLINE))
		return false;
	tc_finding_say(finding, "Linux has marked %s as offline after a fatal error", node->name);
	if (tc_probe_has_driver(node))
		tc_finding_say(finding, ", and its driver %s has not recovered it; if that lasts",
			       node->config.function.driver);
	else
		tc_finding_say(finding,
			       ", and recovers no function without a driver; 'restore' makes it usable for tlpcraft, but to clear the mark");
	tc_finding_say(finding, ", have Linux find it again");
	return tc_finding_enumerate(finding, node);
}

static bool unreadable(const struct probe_node *node, struct probe_finding *finding)
{
	if (tc_probe_is_cut_off(node))
		return false;
	tc_finding_say(finding, "%s could not be read: %s", node->name, node->failure.message);
	return tc_finding_run(finding, "# %s", node->failure.fix);
}

/* Drivers put idle devices to sleep all day, and wake them on demand. */
static bool low_power(const struct probe_node *node, struct probe_finding *finding)
{
	if (!tc_probe_get(node, "PM.State"))
		return false;
	tc_finding_say(finding, "%s is in %s, where it answers only config requests", node->name,
		       tc_probe_text(node, "PM.State"));
	if (tc_probe_has_driver(node)) {
		finding->severity = PROBE_ROUTINE;
		tc_finding_say(finding, "; its driver %s may have suspended it",
			       node->config.function.driver);
		return tc_finding_run(finding, "echo on > " SYSFS_FMT "/power/control",
				      SYSFS_ARGS(node));
	}
	if (tc_probe_is_unknown(node, "PM.NoSoftRst") || tc_probe_get(node, "PM.NoSoftRst") ||
	    tc_probe_get(node, "PM.State") != STATE_D3HOT)
		return tc_finding_write(finding, node, "PM.State D0");

	tc_finding_say(finding, "; waking resets it, since PM.NoSoftRst is 0");
	if (tc_probe_is_fabric(node->probe))
		return tc_finding_enumerate(finding, node);
	tc_finding_write(finding, node, "PM.State D0");
	/* The specification gives a function 10 ms to wake. */
	tc_finding_run(finding, "sleep 0.01");
	return tc_finding_restore(finding, node);
}

/* The best that both ends can do in a field of LnkCap, if the link has less; else 0. */
static u32 shortfall(const struct probe_node *port, const char *capability, const char *status)
{
	const struct probe_node *below = tc_probe_first_child(port);
	u32 best, now = tc_probe_get(port, status);

	if (!below || !tc_probe_is_port(port) || tc_probe_reports_no_link(port))
		return 0;
	best = min_t(u32, tc_probe_get(port, capability), tc_probe_get(below, capability));
	/* Both ends report the same link, so if one reports the full value, the other is wrong. */
	return now && now < best && tc_probe_get(below, status) < best ? best : 0;
}

/* Without the port above, all that shows is that a function could do better than it does. */
static bool say_lone_shortfall(const struct probe_node *node, const char *capability,
			       const char *status, struct probe_finding *finding)
{
	u32 now = tc_probe_bits(node, status);

	if (node->parent || tc_probe_is_port(node) || tc_probe_is(node, TLPCRAFT_FN_VIRTUAL) ||
	    !now || now >= tc_probe_bits(node, capability))
		return false;
	finding->severity = PROBE_NOTE;
	tc_finding_say(finding,
		       "the link of %s runs at %s, though it can do %s; the port above, which is not listed, may be the limit",
		       node->name, tc_probe_text(node, status), tc_probe_text(node, capability));
	return tc_finding_run(finding,
			      "sudo lspci -xxxx >all.txt && tlpcraft -t dump:all.txt probe");
}

static bool link_slow(const struct probe_node *port, struct probe_finding *finding)
{
	u32 best = shortfall(port, "LnkCap.Speed", "LnkSta.Speed");
	const char *speed = tc_probe_meaning("LnkCap.Speed", best);
	const struct probe_node *below = tc_probe_first_child(port);

	if (!best)
		return say_lone_shortfall(port, "LnkCap.Speed", "LnkSta.Speed", finding);
	tc_finding_say(finding, "the link from %s to %s runs at %s, though both ends can do %s",
		       port->name, below->name, tc_probe_text(port, "LnkSta.Speed"), speed);
	if (tc_probe_has(port, "LnkCtl2.TargetSpeed") &&
	    tc_probe_get(port, "LnkCtl2.TargetSpeed") < best)
		tc_finding_say(finding, "; the port aims for %s",
			       tc_probe_text(port, "LnkCtl2.TargetSpeed"));
	if (below->config.function.class_code >> 16 == BASE_CLASS_DISPLAY) {
		finding->severity = PROBE_NOTE;
		tc_finding_say(finding, "; an idle graphics card slows its link to save power");
	}
	return tc_finding_job(finding, "retrain", port, speed);
}

static bool link_narrow(const struct probe_node *port, struct probe_finding *finding)
{
	u32 best = shortfall(port, "LnkCap.Width", "LnkSta.Width");

	if (!best)
		return say_lone_shortfall(port, "LnkCap.Width", "LnkSta.Width", finding);
	tc_finding_say(finding, "the link from %s to %s is x%u, though both ends can do x%u",
		       port->name, tc_probe_first_child(port)->name,
		       tc_probe_get(port, "LnkSta.Width"), best);
	tc_finding_say(finding, "; if retraining leaves it so, lanes are unwired or badly seated");
	return tc_finding_job(finding, "retrain", port, NULL);
}

const struct probe_rule tc_probe_link_rules[] = {
	{ "dpc-triggered", PROBE_ERROR, dpc_triggered, .cuts_off = true },
	{ "reset-held", PROBE_ERROR, reset_held, .cuts_off = true },
	{ "slot-off", PROBE_ERROR, slot_off, .cuts_off = true },
	{ "link-down", PROBE_ERROR, link_down, .cuts_off = true },
	{ "no-answer", PROBE_ERROR, no_answer, .state = PROBE_SILENT },
	{ "not-ready", PROBE_ERROR, not_ready, .state = PROBE_NOT_READY },
	{ "offline", PROBE_ERROR, offline },
	{ "unreadable", PROBE_WARNING, unreadable, .state = PROBE_UNREADABLE },
	{ "low-power", PROBE_WARNING, low_power, .cuts_off = true },
	{ "link-slow", PROBE_WARNING, link_slow },
	{ "link-narrow", PROBE_WARNING, link_narrow },
	{}
};
