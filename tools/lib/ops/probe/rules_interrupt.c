// SPDX-License-Identifier: GPL-2.0-only
/* The rule about a pending INTx. */
#include "lib/ops/probe/rules.h"

/* A working function has the bit set whenever it is caught between interrupt and handler. */
static bool intx_asserted(const struct probe_node *node, struct probe_finding *finding)
{
	bool disabled = tc_probe_get(node, "COMMAND.DisINTx");

	if (!tc_probe_get(node, "STATUS.INTx") || tc_probe_bits(node, "MSI.Enable") ||
	    tc_probe_bits(node, "MSI-X.Enable"))
		return false;
	if (disabled)
		tc_finding_say(finding, "%s has INTx pending, which COMMAND.DisINTx holds back",
			       node->name);
	else
		tc_finding_say(finding, "%s asserts INTx", node->name);
	if (!disabled && node->kernel.present && !node->config.function.driver[0]) {
		tc_finding_say(finding,
			       " and has no driver, so Linux may turn off the line for all who share it");
		return tc_finding_write(finding, node, "COMMAND.DisINTx 1");
	}
	finding->severity = PROBE_NOTE;
	tc_finding_say(finding, "; if that lasts, nothing acknowledges the interrupt");
	return tc_finding_job(finding, "probe", node, NULL);
}

const struct probe_rule tc_probe_interrupt_rules[] = {
	{ "intx-asserted", PROBE_WARNING, intx_asserted },
	{}
};
