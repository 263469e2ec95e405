// SPDX-License-Identifier: GPL-2.0-only
/* Rules about errors: those that were logged, and what would become of the next one. */
#include "lib/ops/probe/rules.h"

static bool capability_chain_broken(const struct probe_node *node, struct probe_finding *finding)
{
	const struct capability_list *list = &node->config.capabilities;
	char text[PROBE_TEXT_SIZE];

	for (enum chain chain = 0; chain < NR_CHAINS; chain++) {
		const struct chain_state *state = &list->chain[chain];

		if (state->end == CHAIN_COMPLETE || state->end == CHAIN_CUT_SHORT)
			continue;
		finding_say(finding, "in %s, %s; only the device's design can mend that pointer",
			    node->name, capability_chain_text(list, chain, text, sizeof(text)));
		if (probe_is_fabric(node->probe))
			return finding_run(finding, "%s set %s chain_end=0",
					   probe_command(node->probe, text), node->name);
		return finding_run(finding, "%s read %s %x.l", probe_command(node->probe, text),
				   node->name, state->from);
	}
	return false;
}

/* Enumeration finds out what is not there by config reads that end in UR. */
static bool is_from_enumeration(const struct probe_node *node)
{
	struct probe_log log;

	return !probe_header_log(node, &log) || !log.error || log.flit ||
	       tlp_kinds[tlp_kind_of(log.wire[0])].family == TLP_FAMILY_CONFIG;
}

static bool uncorrectable_in_aer(const struct probe_node *node, struct probe_finding *finding)
{
	u32 logged = probe_get(node, "UESta"), unmasked = logged & ~probe_get(node, "UEMsk");
	struct probe_log log;

	if (!logged)
		return false;
	finding_say(finding, "%s has logged", node->name);
	for (u32 bits = logged; bits; bits &= bits - 1)
		finding_say(finding, "%s %s (%s)", bits == logged ? "" : ",",
			    probe_error_name(__ffs(bits)), probe_error_severity(node, __ffs(bits)));
	if (logged & (logged - 1) && probe_header_log(node, &log) && log.error)
		finding_say(finding, "; the logged header belongs to the first, %s",
			    probe_error_name(probe_get(node, "AERCap.FirstErrorPointer")));
	if (!unmasked) {
		finding->severity = PROBE_NOTE;
	} else if (unmasked == PCI_ERR_UNC_UNSUP && is_from_enumeration(node)) {
		finding->severity = PROBE_NOTE;
		finding_say(finding, ", as enumeration often leaves behind");
	}
	finding_say(finding, "; clear it, and see whether it comes back");
	finding_write(finding, node, "UESta 0x%x", logged);
	return finding_write(finding, node, "DevSta 0xf");
}

/* Without AER, four bits are all there is; NonFatalErr beside UnsupReq is only that UR. */
static bool uncorrectable_in_status(const struct probe_node *node, struct probe_finding *finding)
{
	bool fatal = probe_get(node, "DevSta.FatalErr");

	if (!fatal &&
	    (!probe_get(node, "DevSta.NonFatalErr") || probe_get(node, "DevSta.UnsupReq")))
		return false;
	finding->severity = PROBE_WARNING;
	finding_say(finding, "%s has seen a %s error since DevSta was last cleared", node->name,
		    fatal ? "fatal" : "non-fatal");
	return finding_write(finding, node, "DevSta 0xf");
}

static bool uncorrectable_error(const struct probe_node *node, struct probe_finding *finding)
{
	return uncorrectable_in_aer(node, finding) || uncorrectable_in_status(node, finding);
}

/* An advisory error is an uncorrectable one told softly, and is judged as that. */
static bool correctable_error(const struct probe_node *node, struct probe_finding *finding)
{
	u32 logged = probe_get(node, "CESta");
	char names[PROBE_TEXT_SIZE];

	if (!(logged & ~PCI_ERR_COR_ADV_NFAT))
		return false;
	finding_say(finding,
		    "%s has logged %s, which hardware corrected; the link is poor only if that comes back after clearing",
		    node->name, probe_bit_names("CESta", logged & ~PCI_ERR_COR_ADV_NFAT, names));
	return finding_write(finding, node, "CESta 0x%x", logged);
}

static bool ur_fatal(const struct probe_node *node, struct probe_finding *finding)
{
	if (!probe_get(node, "UESvrt.UnsupReq") || probe_get(node, "UEMsk.UnsupReq"))
		return false;
	finding_say(finding,
		    "%s treats an Unsupported Request as fatal, so one stray access can reset the link or halt the machine",
		    node->name);
	return finding_write(finding, node, "UESvrt.UnsupReq 0");
}

/* Linux itself arms DPC for fatal errors. */
static bool dpc_armed(const struct probe_node *port, struct probe_finding *finding)
{
	u32 trigger = probe_get(port, "DpcCtl.Trigger");
	bool fatal_only = trigger == PCI_EXP_DPC_CTL_EN_FATAL;

	if (!trigger)
		return false;
	if (fatal_only)
		finding->severity = PROBE_NOTE;
	finding_say(finding, "%s has DPC armed, and takes its link down at the first %s",
		    port->name, fatal_only ? "fatal error" : "uncorrectable error, even a UR");
	return finding_write(finding, port, "DpcCtl.Trigger Disabled");
}

/* An ECRC is checked by a packet's last receiver, which a switch seldom is. */
static bool ecrc_unchecked(const struct probe_node *node, struct probe_finding *finding)
{
	u32 type = probe_get(node, "ExpCap.Type");

	if (type == PCI_EXP_TYPE_UPSTREAM || type == PCI_EXP_TYPE_DOWNSTREAM ||
	    !probe_get(node, "AERCap.ECRCChkCap") || probe_get(node, "AERCap.ECRCChkEn"))
		return false;
	finding_say(finding,
		    "%s can check ECRCs but does not, so having logged no ECRC error proves nothing",
		    node->name);
	return finding_write(finding, node, "AERCap.ECRCChkEn 1");
}

const struct probe_rule probe_error_rules[] = {
	{ "capability-chain", PROBE_ERROR, capability_chain_broken },
	{ "uncorrectable-error", PROBE_ERROR, uncorrectable_error },
	{ "correctable-error", PROBE_NOTE, correctable_error },
	{ "ur-fatal", PROBE_WARNING, ur_fatal },
	{ "dpc-armed", PROBE_WARNING, dpc_armed },
	{ "ecrc-unchecked", PROBE_NOTE, ecrc_unchecked },
	{}
};
