// SPDX-License-Identifier: GPL-2.0-only
/* Rules about ACS and IOMMU groups. */
#include "lib/ops/probe/isolation.h"
#include "lib/ops/probe/rules.h"

/* Linux makes the groups once, from ACS as it was then. */
static const struct probe_node *thought_isolated(const struct probe_node *port)
{
	for_each_below(node, port)
		if (tc_probe_has_group(port) && tc_probe_has_group(node) &&
		    node->peer->group != port->peer->group)
			return node;
	return NULL;
}

/* Without an IOMMU, Linux leaves ACS off. */
static bool acs_off(const struct probe_node *port, struct probe_finding *finding)
{
	const struct probe_node *below;
	char names[PROBE_TEXT_SIZE];
	u32 off;

	if (!port->child || tc_probe_acs(port) != ACS_OFF)
		return false;
	off = tc_probe_acs_off(port);
	below = thought_isolated(port);
	tc_finding_say(finding,
		       "%s has %s off in ACSCtl, so a request from below can reach a peer without passing an IOMMU",
		       port->name, tc_probe_bit_names("ACSCtl", off, names));
	if (below)
		tc_finding_say(finding, "; Linux still takes group %d of %s for isolated",
			       below->peer->group, below->name);
	else
		finding->severity = PROBE_ROUTINE;
	return tc_finding_write(finding, port, "ACSCtl 0x%x:0x%x", off, off);
}

static bool acs_redirect(const struct probe_node *port, struct probe_finding *finding)
{
	u32 redirects = tc_probe_bits(port, "ACSCtl") & (PCI_ACS_RR | PCI_ACS_CR);

	if (!port->child || !redirects ||
	    tc_probe_get(port, "ExpCap.Type") != PCI_EXP_TYPE_DOWNSTREAM)
		return false;
	tc_finding_say(finding,
		       "%s sends peer-to-peer traffic from below up to the root complex; that isolates, but is slower than the way through the switch",
		       port->name);
	tc_finding_write(finding, port, "ACSCtl 0x0:0x%x", redirects);
	return tc_finding_remark(finding, "gives up the isolation");
}

static bool is_for_guests(const char *driver)
{
	return strstr(driver, "vfio");
}

/* VFIO takes a group only if no member's driver can start DMA. */
static bool keeps_from_vfio(const struct tlpcraft_function *member)
{
	return member->driver[0] && !is_for_guests(member->driver) &&
	       strcmp(member->driver, "pci-stub") && strcmp(member->driver, "pcieport");
}

static bool group_shared(const struct probe_node *node, struct probe_finding *finding)
{
	const struct tlpcraft_function *other = NULL;
	char text[PROBE_TEXT_SIZE];
	struct probe_group group;

	if (!tc_probe_has_group(node) || tc_probe_is(node, TLPCRAFT_FN_BRIDGE))
		return false;
	tc_probe_group_find(&group, node);
	for_each_member(peer, &group)
		if (keeps_from_vfio(&peer->function) ||
		    (!other && !(peer->function.flags & TLPCRAFT_FN_BRIDGE)))
			other = &peer->function;
	if (!other)
		return false;
	tc_finding_say(finding, "%s shares IOMMU group %d with %s", node->name, node->peer->group,
		       tc_probe_group_text(&group, text));
	if (!is_for_guests(node->config.function.driver) || !keeps_from_vfio(other)) {
		finding->severity = PROBE_ROUTINE;
		return tc_finding_run(finding, "# a guest or a claim must take the whole group");
	}
	tc_finding_say(finding, "; VFIO cannot use the group while %s has the driver %s",
		       tc_device_text(other, text), other->driver);
	tc_finding_run(finding, "echo %04x:" TLP_ID_FMT " > " SYSFS_FMT "/driver/unbind",
		       other->domain, TLP_ID_ARGS(other->id), other->domain,
		       TLP_ID_ARGS(other->id));
	return tc_finding_remark(finding, "Linux loses that device");
}

const struct probe_rule tc_probe_isolation_rules[] = {
	{ "acs-off", PROBE_WARNING, acs_off },
	{ "acs-redirect", PROBE_ROUTINE, acs_redirect },
	{ "group-shared", PROBE_WARNING, group_shared },
	{}
};
