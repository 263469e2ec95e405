/* SPDX-License-Identifier: GPL-2.0-only */
/* Who shares a function's IOMMU group, and whose ACS is the reason. */
#ifndef LIB_OPS_PROBE_ISOLATION_H
#define LIB_OPS_PROBE_ISOLATION_H

#include "lib/ops/probe/probe.h"

/* What Linux turns on for an IOMMU, and asks for before it gives a function a group of its own */
#define ACS_ISOLATION	(PCI_ACS_SV | PCI_ACS_RR | PCI_ACS_CR | PCI_ACS_UF)
#define ACS_CONTROLS	GENMASK(6, 0)

enum probe_acs {
	ACS_NEEDLESS,	/* it has no peer that it could route to */
	ACS_ISOLATES,
	ACS_OFF,
	ACS_MISSING,
	ACS_UNKNOWN,	/* the source does not tell */
	ACS_MISPLACED,	/* its control register is not where the specification has it */
};

/**
 * struct probe_group - a function's group: the kernel's, or else the one that ACS would give
 * @node: the function
 * @cause: the highest hop that joins it to others, which may be @node; or NULL
 * @buses: without the kernel's word, those on which every function is a member
 */
struct probe_group {
	const struct probe_node *node;
	const struct probe_node *cause;
	bool buses[256];
};

enum probe_acs tc_probe_acs(const struct probe_node *node);
/* The controls of %ACS_ISOLATION that it has and that are off */
u32 tc_probe_acs_off(const struct probe_node *node);
/* As &probe_group.cause. Unless the kernel has a group for @node, its ACS may be unknown. */
const struct probe_node *tc_probe_group_cause(const struct probe_node *node);

void tc_probe_group_find(struct probe_group *group, const struct probe_node *node);
/* The member after @peer, or the first if that is NULL; never the function itself. */
const struct probe_peer *tc_probe_group_next(const struct probe_group *group,
					     const struct probe_peer *peer);
/* "02:00.0, 04:00.0 (nvme), because 02:00.0 has no ACS"; or NULL if it has no other member. */
const char *tc_probe_group_text(const struct probe_group *group, char text[PROBE_TEXT_SIZE]);

#define for_each_member(peer, group)							\
	for (const struct probe_peer *(peer) = tc_probe_group_next(group, NULL); (peer);	\
	     (peer) = tc_probe_group_next(group, peer))

static inline bool tc_probe_acs_leaks(enum probe_acs acs)
{
	return acs == ACS_OFF || acs == ACS_MISSING;
}

#endif /* LIB_OPS_PROBE_ISOLATION_H */
