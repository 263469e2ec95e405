// SPDX-License-Identifier: GPL-2.0-only
/* Applies the rules to the facts. */
#include "lib/ops/probe/rules.h"

/* Within a severity, findings keep this order: causes before what follows from them. */
static const struct probe_rule *const tables[] = {
	tc_probe_link_rules,
	tc_probe_mps_rules,
	tc_probe_routing_rules,
	tc_probe_sriov_rules,
	tc_probe_aspm_rules,
	tc_probe_error_rules,
	tc_probe_reporting_rules,
	tc_probe_isolation_rules,
	tc_probe_interrupt_rules,
	tc_probe_claim_rules,
	NULL
};

#define for_each_rule(rule)							\
	for (const struct probe_rule *const *__table = tables; *__table; __table++)	\
		for (const struct probe_rule *(rule) = *__table; (rule)->name; (rule)++)

const char *tc_probe_severity_name(enum probe_severity severity)
{
	static const char *const names[NR_PROBE_SEVERITIES] = {
		"error", "warning", "note", "note"
	};

	return names[severity];
}

static bool apply(const struct probe_rule *rule, const struct probe_node *node,
		  struct probe_finding *finding)
{
	finding->rule = rule->name;
	finding->severity = rule->severity;
	finding->node = node;
	finding->errors = 0;
	finding->detected = 0;
	finding->message[0] = '\0';
	finding->fix[0] = '\0';
	*node->probe->doubted = false;
	return (rule->any_state || node->state == rule->state) && rule->check(node, finding) &&
	       !*node->probe->doubted;
}

/* Whether a finding further up already says why @node cannot answer. */
bool tc_probe_is_cut_off(const struct probe_node *node)
{
	struct probe_finding scratch;

	for (const struct probe_node *above = node->parent; above; above = above->parent) {
		if (above->state != PROBE_ANSWERS)
			return true;
		for_each_rule(rule)
			if (rule->cuts_off && apply(rule, above, &scratch))
				return true;
	}
	/* Those rules' doubts are not the caller's. */
	*node->probe->doubted = false;
	return false;
}

/* The array doubles whenever its count reaches a power of two. */
static int add(struct probe_verdict *verdict, const struct probe_finding *finding)
{
	struct probe_finding *all = verdict->findings;
	unsigned int count = verdict->count;

	if (!(count & (count - 1)))
		all = reallocarray(all, 2 * count ?: 1, sizeof(*all));
	if (!all)
		return -ENOMEM;
	all[count] = *finding;
	all[count].order = (int)count;
	verdict->findings = all;
	verdict->count++;
	verdict->tally[finding->severity]++;
	return 0;
}

static int worst_first(const void *left, const void *right)
{
	const struct probe_finding *a = left, *b = right;

	return (int)a->severity - (int)b->severity ?: a->order - b->order;
}

int tc_probe_check(const struct probe *probe, struct probe_verdict *verdict,
		   struct tlpcraft_error *error)
{
	struct probe_finding finding;

	*verdict = (struct probe_verdict){};
	for_each_rule(rule) {
		probe_for_each_node(node, probe) {
			if (!apply(rule, node, &finding) || !add(verdict, &finding))
				continue;
			free(verdict->findings);
			return tc_error_system(error, -ENOMEM, "the findings");
		}
	}
	if (verdict->count)
		qsort(verdict->findings, verdict->count, sizeof(finding), worst_first);
	return 0;
}
