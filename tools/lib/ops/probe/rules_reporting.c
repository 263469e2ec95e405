// SPDX-License-Identifier: GPL-2.0-only
/* Rules about what would become of the next error. */
#include "lib/ops/probe/rules.h"

/* What is masked after a reset, by the specification */
#define UNCORRECTABLE_DEFAULT	(PCI_ERR_UNC_INTN | BIT(26) /* Poisoned TLP Egress Blocked */)
#define CORRECTABLE_DEFAULT	(PCI_ERR_COR_ADV_NFAT | PCI_ERR_COR_INTERNAL | PCI_ERR_COR_LOG_OVER)

/* Firmware and older kernels leave it off. A virtual function follows its physical one. */
static bool reporting_off(const struct probe_node *node, struct probe_finding *finding)
{
	u32 off;

	if (!tc_probe_has(node, "DevCtl") || tc_probe_is(node, TLPCRAFT_FN_VIRTUAL))
		return false;
	off = PROBE_ERROR_CLASSES & ~tc_probe_classes_sent(node);
	if (!off)
		return false;
	tc_finding_say(finding,
		       "%s has reporting off for %s errors, so they show in its registers and in no log",
		       node->name, tc_probe_class_names(off));
	return tc_finding_write(finding, node, "DevCtl 0x%x:0x%x", off, off);
}

static bool forwarding_off(const struct probe_node *bridge, struct probe_finding *finding)
{
	if (!tc_probe_has(bridge, "DevCtl") || !tc_probe_has(bridge, "BridgeCtl.SERR") ||
	    tc_probe_get(bridge, "BridgeCtl.SERR"))
		return false;
	for_each_below(node, bridge) {
		if (!(tc_probe_bits(node, "DevCtl") & PROBE_ERROR_CLASSES))
			continue;
		tc_finding_say(finding,
			       "the bridge %s has BridgeCtl.SERR clear, so it drops the error messages of %s",
			       bridge->name, node->name);
		return tc_finding_write(finding, bridge, "BridgeCtl.SERR 1");
	}
	return false;
}

/* On a machine, the interrupt is of no use unless Linux has a handler for it. */
static bool root_reporting_off(const struct probe_node *root, struct probe_finding *finding)
{
	u32 off;

	if (!tc_probe_has(root, "RootCmd") || !root->child)
		return false;
	off = PROBE_ERROR_CLASSES & ~tc_probe_classes_heeded(root);
	if (!off)
		return false;
	tc_finding_say(finding,
		       "the root port %s has its interrupt off for %s errors, so only firmware can learn of them",
		       root->name, tc_probe_class_names(off));
	if (tc_probe_is_fabric(root->probe))
		return tc_finding_write(finding, root, "RootCmd 0x%x:0x%x", off, off);
	return tc_finding_run(finding, "# Linux takes AER over if booted with pcie_ports=native");
}

static void unmask(const struct probe_node *node, const char *name, enum log_register status,
		   u32 by_default, struct probe_finding *finding)
{
	u32 masked = tc_probe_bits(node, name) & ~by_default;

	finding->errors |= tc_errors_of(status, masked);
	if (masked)
		tc_finding_write(finding, node, "%s 0x0:0x%x", name, masked);
}

static bool errors_masked(const struct probe_node *node, struct probe_finding *finding)
{
	unmask(node, "UEMsk", LOG_AER_UNCORRECTABLE, UNCORRECTABLE_DEFAULT, finding);
	unmask(node, "CEMsk", LOG_AER_CORRECTABLE, CORRECTABLE_DEFAULT, finding);
	tc_finding_say(finding, "%s masks, and so never reports:", node->name);
	for (u64 left = finding->errors; left; left &= left - 1)
		tc_finding_say(finding, " %s", tc_errors[__ffs64(left)].name);
	return finding->errors;
}

static bool ur_fatal(const struct probe_node *node, struct probe_finding *finding)
{
	if (!tc_probe_get(node, "UESvrt.UnsupReq") || tc_probe_get(node, "UEMsk.UnsupReq"))
		return false;
	tc_finding_say(finding,
		       "%s treats an Unsupported Request as fatal, so one stray access can reset the link or halt the machine",
		       node->name);
	return tc_finding_write(finding, node, "UESvrt.UnsupReq 0");
}

/* Linux itself arms DPC for fatal errors. With no function below, no probing can set it off. */
static bool dpc_armed(const struct probe_node *port, struct probe_finding *finding)
{
	u32 trigger = tc_probe_get(port, "DpcCtl.Trigger");
	bool fatal_only = trigger == PCI_EXP_DPC_CTL_EN_FATAL;

	if (!trigger)
		return false;
	if (fatal_only || !tc_probe_first_child(port))
		finding->severity = PROBE_ROUTINE;
	tc_finding_say(finding, "%s has DPC armed, and takes its link down at the first %s",
		       port->name, fatal_only ? "fatal error" : "uncorrectable error, even a UR");
	return tc_finding_write(finding, port, "DpcCtl.Trigger Disabled");
}

/* An ECRC is checked by a packet's last receiver, which a switch seldom is. */
static bool ecrc_unchecked(const struct probe_node *node, struct probe_finding *finding)
{
	u32 type = tc_probe_get(node, "ExpCap.Type");

	if (type == PCI_EXP_TYPE_UPSTREAM || type == PCI_EXP_TYPE_DOWNSTREAM ||
	    !tc_probe_get(node, "AERCap.ECRCChkCap") || tc_probe_get(node, "AERCap.ECRCChkEn"))
		return false;
	tc_finding_say(finding,
		       "%s can check ECRCs but does not, so having logged no ECRC error proves nothing",
		       node->name);
	return tc_finding_write(finding, node, "AERCap.ECRCChkEn 1");
}

const struct probe_rule tc_probe_reporting_rules[] = {
	{ "reporting-off", PROBE_ROUTINE, reporting_off },
	{ "forwarding-off", PROBE_NOTE, forwarding_off },
	{ "root-reporting-off", PROBE_ROUTINE, root_reporting_off },
	{ "errors-masked", PROBE_ROUTINE, errors_masked },
	{ "ur-fatal", PROBE_WARNING, ur_fatal },
	{ "dpc-armed", PROBE_WARNING, dpc_armed },
	{ "ecrc-unchecked", PROBE_ROUTINE, ecrc_unchecked },
	{}
};
