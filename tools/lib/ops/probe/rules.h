/* SPDX-License-Identifier: GPL-2.0-only */
/* What a rule of probe is, and how it words a finding. */
#ifndef LIB_OPS_PROBE_RULES_H
#define LIB_OPS_PROBE_RULES_H

#include "lib/ops/probe/probe.h"

#define CLASS_HOST_BRIDGE	0x0600

/**
 * struct probe_rule - one row of a table of rules
 * @name: stable, for scripts; NULL ends a table
 * @severity: of its findings, unless @check lowers it for a case that is harmless
 * @check: says whether the rule applies to a function, and if so words @finding
 * @state: the functions that it is asked about
 * @any_state: it is asked about all, whatever @state says
 * @cuts_off: nothing below a bridge with this finding can answer
 */
struct probe_rule {
	const char *name;
	enum probe_severity severity;
	bool (*check)(const struct probe_node *node, struct probe_finding *finding);
	enum probe_state state;
	bool any_state;
	bool cuts_off;
};

extern const struct probe_rule tc_probe_link_rules[];
extern const struct probe_rule tc_probe_mps_rules[];
extern const struct probe_rule tc_probe_routing_rules[];
extern const struct probe_rule tc_probe_error_rules[];
extern const struct probe_rule tc_probe_reporting_rules[];
extern const struct probe_rule tc_probe_aspm_rules[];
extern const struct probe_rule tc_probe_isolation_rules[];
extern const struct probe_rule tc_probe_sriov_rules[];
extern const struct probe_rule tc_probe_interrupt_rules[];
extern const struct probe_rule tc_probe_claim_rules[];

/* finding.c. These add to the evidence and to the fix, and return true. */
__printf(2, 3) bool tc_finding_say(struct probe_finding *finding, const char *format, ...);
__printf(2, 3) bool tc_finding_run(struct probe_finding *finding, const char *format, ...);
/* @format is a place and its value. */
__printf(3, 4) bool tc_finding_write(struct probe_finding *finding, const struct probe_node *node,
				     const char *format, ...);
/* A command such as "clear", which itself refuses to disturb a driver. @argument may be NULL. */
bool tc_finding_job(struct probe_finding *finding, const char *job, const struct probe_node *node,
		    const char *argument);
/* Ends the fix with a comment. */
bool tc_finding_remark(struct probe_finding *finding, const char *remark);
/* Puts back what the kernel assigned. */
bool tc_finding_restore(struct probe_finding *finding, const struct probe_node *node);
/* Has @node and all below it enumerated again. */
bool tc_finding_enumerate(struct probe_finding *finding, const struct probe_node *node);
/* "tlpcraft" and the target's option, to begin a command with. */
const char *tc_probe_command(const struct probe *probe, char text[PROBE_TEXT_SIZE]);

bool tc_probe_is_cut_off(const struct probe_node *node);

/* The function after @node in a depth-first walk of all below @top, or NULL. */
static inline const struct probe_node *tc_probe_next_below(const struct probe_node *node,
							   const struct probe_node *top)
{
	if (node->child)
		return node->child;
	while (node != top && !node->next)
		node = node->parent;
	return node == top ? NULL : node->next;
}

/* A dump may lack the bridges between, so a common parent is not enough. */
static inline bool tc_probe_on_one_bus(const struct probe_node *one,
				       const struct probe_node *sibling)
{
	return one->config.function.id >> 8 == sibling->config.function.id >> 8;
}

#define for_each_below(node, top) \
	for (const struct probe_node *(node) = (top)->child; (node); \
	     (node) = tc_probe_next_below(node, top))
#define for_each_on_bus(other, node) \
	for (const struct probe_node *(other) = (node)->first_on_bus; \
	     (other) && tc_probe_on_one_bus(other, node); (other) = (other)->next)

static inline unsigned int tc_next_plain_bar(const struct probe_node *node, unsigned int bar)
{
	return __ffs((node->plain_bars | BIT(TLPCRAFT_NR_BARS)) >> bar << bar);
}

#define for_each_plain_bar(bar, node)							\
	for (unsigned int (bar) = tc_next_plain_bar(node, 0); (bar) < TLPCRAFT_NR_BARS;	\
	     (bar) = tc_next_plain_bar(node, (bar) + 1))

static inline bool tc_probe_forwards(const struct probe_node *bridge,
				     const struct tlpcraft_bar *bar)
{
	if (bar->flags & TLPCRAFT_BAR_IO)
		return tc_probe_window_holds(bridge, WINDOW_IO, bar->address, bar->size);
	return tc_probe_window_holds(bridge, WINDOW_MEMORY, bar->address, bar->size) ||
	       tc_probe_window_holds(bridge, WINDOW_PREFETCH, bar->address, bar->size);
}

/* For a port, that is the far end of its link. */
static inline const struct probe_node *tc_probe_first_child(const struct probe_node *bridge)
{
	for (const struct probe_node *node = bridge->child; node; node = node->next)
		if (!tc_probe_is(node, TLPCRAFT_FN_VIRTUAL))
			return node;
	return NULL;
}

static inline bool tc_probe_is_fabric(const struct probe *probe)
{
	return probe->type == TARGET_FABRIC || probe->type == TARGET_SIM;
}

/* A fabric's list has the model where a machine's has the driver. Ours does not count. */
static inline bool tc_probe_has_driver(const struct probe_node *node)
{
	return !tc_probe_is_fabric(node->probe) && node->config.function.driver[0] &&
	       !tc_probe_is(node, TLPCRAFT_FN_CLAIMED);
}

/* For %SYSFS_FMT */
#define SYSFS_ARGS(node)	(node)->config.function.domain, \
				TLP_ID_ARGS((node)->config.function.id)

#endif /* LIB_OPS_PROBE_RULES_H */
