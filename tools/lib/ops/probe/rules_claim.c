// SPDX-License-Identifier: GPL-2.0-only
/* The rules of probe that are about a claim. */
#include "lib/base/upstream.h"
#include "lib/ops/probe/rules.h"

/* As many as a finding's message holds */
#define FAULTS_NAMED	4

static bool say_faults(const struct probe_node *node, struct probe_finding *finding, bool dropped)
{
	const struct tlpcraft_report *report = &node->report;
	char text[UPSTREAM_TEXT_SIZE];
	unsigned int found = 0;

	for (unsigned int i = 0; i < report->nr_faults; i++)
		if (tc_dma_was_dropped(&report->fault[i]) == dropped && found++ < FAULTS_NAMED)
			tc_finding_say(finding, "%s%s", found > 1 ? "; " : "",
				       tc_dma_fault_text(&report->claim, &report->fault[i], text));
	if (found > FAULTS_NAMED)
		tc_finding_say(finding, "; and %u more, which release lists", found - FAULTS_NAMED);
	return found;
}

static bool dma_fault(const struct probe_node *node, struct probe_finding *finding)
{
	char command[PROBE_TEXT_SIZE];

	return say_faults(node, finding, false) &&
	       tc_finding_run(finding, "%s list %s # shows where its buffer is",
			      tc_probe_command(node->probe, command), node->name);
}

static bool dma_fault_dropped(const struct probe_node *node, struct probe_finding *finding)
{
	return say_faults(node, finding, true) &&
	       tc_finding_run(finding, "sleep 5 # and the kernel logs a few again");
}

/* A reset that the kernel did not make wipes what it has programmed. */
static bool claim_irq_off(const struct probe_node *node, struct probe_finding *finding)
{
	u8 mode = node->report.claim.irq;
	char command[PROBE_TEXT_SIZE];

	if ((mode != TLPCRAFT_IRQ_MSI && mode != TLPCRAFT_IRQ_MSIX) ||
	    tc_probe_get(node, mode == TLPCRAFT_IRQ_MSI ? "MSI.Enable" : "MSI-X.Enable"))
		return false;
	tc_finding_say(finding, "%s is claimed with %s, but that is off, as after a reset",
		       node->name, tlpcraft_irq_title(mode));
	return tc_finding_run(finding, "%s release %s # and then claim it again",
			      tc_probe_command(node->probe, command), node->name);
}

const struct probe_rule tc_probe_claim_rules[] = {
	{ "claim-irq-off", PROBE_ERROR, claim_irq_off },
	{ "dma-fault", PROBE_ERROR, dma_fault },
	{ "dma-fault-dropped", PROBE_WARNING, dma_fault_dropped },
	{}
};
