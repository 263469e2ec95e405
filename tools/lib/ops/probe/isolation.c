// SPDX-License-Identifier: GPL-2.0-only
/*
 * Linux puts into one IOMMU group all that could reach each other without passing the IOMMU: a
 * bridge that does not isolate with all below it, and such functions of one device.
 */
#include "lib/ops/probe/isolation.h"

#define VENDOR_INTEL	0x8086
/* As many as leave room in the text for the cause */
#define MEMBERS_NAMED	4

/* The root ports of Intel's 100 and 200 series chipsets have 32-bit ACS registers. */
static bool has_misplaced_control(const struct probe_node *node)
{
	static const u16 ranges[][2] = {
		{ 0x9d10, 0x9d1b }, { 0xa110, 0xa11f }, { 0xa167, 0xa16a }, { 0xa290, 0xa29f },
		{ 0xa2e7, 0xa2ee },
	};
	const struct tlpcraft_function *function = &node->config.function;

	/* lspci's text may lack the IDs. These ports have four controls, and seem to use none. */
	if (node->listing && function->device == LISTING_NO_ID)
		return tc_probe_bits(node, "ExpCap.Type") == PCI_EXP_TYPE_ROOT_PORT &&
		       tc_probe_bits(node, "ACSCap") == GENMASK(3, 0) &&
		       !tc_probe_bits(node, "ACSCtl");
	for (size_t i = 0; function->vendor == VENDOR_INTEL && i < ARRAY_SIZE(ranges); i++)
		if (function->device >= ranges[i][0] && function->device <= ranges[i][1])
			return true;
	return false;
}

/* A switch routes between its downstream ports, so those do the isolating. */
static bool has_peers(const struct probe_node *node)
{
	return node->multifunction ||
	       (tc_probe_is(node, TLPCRAFT_FN_BRIDGE) &&
		tc_probe_bits(node, "ExpCap.Type") != PCI_EXP_TYPE_UPSTREAM);
}

/* A control that a function does not implement counts as on: it has no such route. */
u32 tc_probe_acs_off(const struct probe_node *node)
{
	return tc_probe_bits(node, "ACSCap") & ~tc_probe_bits(node, "ACSCtl") & ACS_ISOLATION;
}

enum probe_acs tc_probe_acs(const struct probe_node *node)
{
	u32 type = tc_probe_bits(node, "ExpCap.Type");

	if (!has_peers(node))
		return ACS_NEEDLESS;
	if (type == PCI_EXP_TYPE_PCI_BRIDGE || type == PCI_EXP_TYPE_PCIE_BRIDGE)
		return ACS_MISSING;
	if (!tc_probe_knows(node, "ACSCap", ACS_ISOLATION) ||
	    !tc_probe_knows(node, "ACSCtl", ACS_ISOLATION))
		return ACS_UNKNOWN;
	if (!tc_probe_has(node, "ACSCtl"))
		return ACS_MISSING;
	if (has_misplaced_control(node))
		return ACS_MISPLACED;
	return tc_probe_acs_off(node) ? ACS_OFF : ACS_ISOLATES;
}

/* Linux knows of hardware that isolates without ACS, so its groups overrule the registers. */
const struct probe_node *tc_probe_group_cause(const struct probe_node *node)
{
	const struct probe_node *cause = NULL, *suspect = NULL;

	for (const struct probe_node *hop = node; hop; hop = hop->parent) {
		enum probe_acs acs = tc_probe_acs(hop);

		if (acs == ACS_NEEDLESS || acs == ACS_ISOLATES ||
		    (tc_probe_has_group(node) && hop->peer->group != node->peer->group))
			continue;
		if (tc_probe_acs_leaks(acs) || tc_probe_has_group(node))
			cause = hop;
		else
			suspect = suspect ?: hop;
	}
	return cause ?: suspect;
}

static bool goes_with(const struct probe_node *cause, const struct probe_peer *peer)
{
	return peer == cause->peer ||
	       (cause->multifunction && tc_probe_in_one_device(cause->peer, peer));
}

void tc_probe_group_find(struct probe_group *group, const struct probe_node *node)
{
	*group = (struct probe_group){ .node = node, .cause = tc_probe_group_cause(node) };
	if (!group->cause || tc_probe_has_group(node))
		return;
	for (unsigned int i = 0; i < node->probe->nr_peers; i++) {
		const struct probe_peer *peer = &node->probe->peers[i];
		const struct tlpcraft_function *bridge = &peer->function;

		if (!goes_with(group->cause, peer) || bridge->secondary <= bridge->id >> 8)
			continue;
		for (unsigned int bus = bridge->secondary; bus <= bridge->subordinate; bus++)
			group->buses[bus] = true;
	}
}

static bool is_member(const struct probe_group *group, const struct probe_peer *peer)
{
	const struct probe_peer *own = group->node->peer;

	if (tc_probe_has_group(group->node))
		return peer->group == own->group;
	return group->cause && peer->function.domain == own->function.domain &&
	       (goes_with(group->cause, peer) || group->buses[peer->function.id >> 8]);
}

const struct probe_peer *tc_probe_group_next(const struct probe_group *group,
					     const struct probe_peer *peer)
{
	const struct probe *probe = group->node->probe;

	for (peer = peer ? peer + 1 : probe->peers; peer < probe->peers + probe->nr_peers; peer++)
		if (peer != group->node->peer && is_member(group, peer))
			return peer;
	return NULL;
}

static void say_cause(const struct probe_group *group, char *text, size_t size)
{
	const struct probe_node *cause = group->cause;

	if (!cause)
		scnprintf(text, size, ", for no reason that its path shows");
	else if (tc_probe_acs_leaks(tc_probe_acs(cause)))
		scnprintf(text, size, ", because %s has %s", cause->name,
			  tc_probe_acs(cause) == ACS_OFF ? "ACS off" : "no ACS");
	else if (tc_probe_has_group(group->node))
		scnprintf(text, size, ", because %s does not isolate", cause->name);
	else
		scnprintf(text, size, ", unless %s isolates, which is not known", cause->name);
}

const char *tc_probe_group_text(const struct probe_group *group, char text[PROBE_TEXT_SIZE])
{
	char name[DEVICE_TEXT_SIZE];
	unsigned int count = 0;
	int length = 0;

	for_each_member(peer, group) {
		const struct tlpcraft_function *function = &peer->function;

		if (count++ >= MEMBERS_NAMED)
			continue;
		length += scnprintf(text + length, PROBE_TEXT_SIZE - length, "%s%s",
				    length ? ", " : "", tc_device_text(function, name));
		if (function->driver[0] && !function->path[0])
			length += scnprintf(text + length, PROBE_TEXT_SIZE - length, " (%.20s)",
					    function->driver);
	}
	if (count > MEMBERS_NAMED)
		length += scnprintf(text + length, PROBE_TEXT_SIZE - length, " and %u more",
				    count - MEMBERS_NAMED);
	say_cause(group, text + length, PROBE_TEXT_SIZE - length);
	return count ? text : NULL;
}
