// SPDX-License-Identifier: GPL-2.0-only
/* Rules about the SR-IOV capability of a physical function. */
#include "lib/ops/probe/rules.h"

static u32 enabled_vfs(const struct probe_node *node)
{
	return tc_probe_get(node, "IOVCtl.Enable") ? tc_probe_get(node, "NumVFs") : 0;
}

/* Linux must do it, or its list of functions would be wrong. */
static bool set_vfs(struct probe_finding *finding, const struct probe_node *node, u32 count)
{
	tc_finding_run(finding, "echo 0 > " SYSFS_FMT "/sriov_numvfs", SYSFS_ARGS(node));
	return !count || tc_finding_run(finding, "echo %u > " SYSFS_FMT "/sriov_numvfs", count,
					SYSFS_ARGS(node));
}

static bool sriov_lost(const struct probe_node *node, struct probe_finding *finding)
{
	if (!node->kernel.vfs || !tc_probe_has(node, "NumVFs") ||
	    enabled_vfs(node) == node->kernel.vfs)
		return false;
	tc_finding_say(finding,
		       "Linux has enabled %u virtual functions of %s, but its registers have %u; a reset does that",
		       node->kernel.vfs, node->name, enabled_vfs(node));
	return set_vfs(finding, node, node->kernel.vfs);
}

/* Without ARI, a port passes config requests for its own link to device 0 alone. */
static bool sriov_unreachable(const struct probe_node *node, struct probe_finding *finding)
{
	const struct probe_node *bridge = node->parent;
	u32 count = enabled_vfs(node), id, stride, last_bus, vf;
	bool no_ari;

	if (!count || !bridge || !tc_probe_has(bridge, "SUBORDINATE_BUS"))
		return false;
	id = node->config.function.id + tc_probe_need(node, "VFOffset", U16_MAX);
	stride = tc_probe_need(node, "VFStride", U16_MAX);
	last_bus = tc_probe_get(bridge, "SUBORDINATE_BUS");
	no_ari = tc_probe_is_port(bridge) && tc_probe_knows(bridge, "DevCtl2.ARIFwd", 1) &&
		 !tc_probe_bits(bridge, "DevCtl2.ARIFwd");
	for (vf = 0; vf < count && id >> 8 <= last_bus; vf++, id += stride)
		if (no_ari && id >> 8 == node->config.function.id >> 8U && (u8)id >> 3)
			break;
	if (vf == count)
		return false;
	tc_finding_say(finding, "%s has %u virtual functions on, but number %u is out of reach: ",
		       node->name, count, vf + 1);
	if (id >> 8 > last_bus)
		tc_finding_say(finding, "it is on bus %02x, and the buses of %s end at %02x",
			       id >> 8, bridge->name, last_bus);
	else
		tc_finding_say(finding, "it is " TLP_ID_FMT ", and %s has ARI forwarding off",
			       TLP_ID_ARGS(id), bridge->name);
	return set_vfs(finding, node, vf);
}

static bool sriov_decode_off(const struct probe_node *node, struct probe_finding *finding)
{
	if (!enabled_vfs(node) || tc_probe_get(node, "IOVCtl.MSE"))
		return false;
	tc_finding_say(finding,
		       "%s has VF Memory Space Enable clear, so an access to a BAR of its virtual functions is an Unsupported Request",
		       node->name);
	return tc_finding_write(finding, node, "IOVCtl.MSE 1");
}

/* Only a BAR with flags shows that it exists. Most machines never use their virtual functions. */
static bool sriov_bar_unassigned(const struct probe_node *node, struct probe_finding *finding)
{
	u32 values[PCI_SRIOV_NUM_BARS + 1] = {};
	char name[sizeof("VF_BAR0")];

	if (!tc_probe_bits(node, "TotalVFs"))
		return false;
	for (unsigned int bar = 0; bar < PCI_SRIOV_NUM_BARS; bar++) {
		scnprintf(name, sizeof(name), "VF_BAR%u", bar);
		values[bar] = tc_probe_need(node, name, U32_MAX);
	}
	for (unsigned int bar = 0; bar < PCI_SRIOV_NUM_BARS; bar++) {
		bool wide = values[bar] & PCI_BASE_ADDRESS_MEM_TYPE_64;

		if (values[bar] && !ALIGN_DOWN(values[bar], 16) && !(wide && values[bar + 1])) {
			tc_finding_say(finding,
				       "VF_BAR%u of %s has no address, so its virtual functions cannot work: it was reset, or no window had room",
				       bar, node->name);
			return tc_finding_enumerate(finding, node) &&
			       tc_finding_remark(finding, "or boot with pci=realloc");
		}
		bar += wide;
	}
	return false;
}

const struct probe_rule tc_probe_sriov_rules[] = {
	{ "sriov-lost", PROBE_ERROR, sriov_lost },
	{ "sriov-unreachable", PROBE_ERROR, sriov_unreachable },
	{ "sriov-decode-off", PROBE_WARNING, sriov_decode_off },
	{ "sriov-bar-unassigned", PROBE_NOTE, sriov_bar_unassigned },
	{}
};
