// SPDX-License-Identifier: GPL-2.0-only
/* Rules about Max_Payload_Size. */
#include "lib/ops/probe/rules.h"

#define for_each_express_hop(hop, node) \
	for (const struct probe_node *(hop) = (node); (hop) && tc_probe_has(hop, "DevCtl"); \
	     (hop) = (hop)->parent)

/*
 * Sizes may fall toward an endpoint that asks for no more than it can take, since
 * a CPU's own writes are small. Linux sets that up with pci=pcie_bus_perf.
 */
static bool mps_is_safe(const struct probe_node *endpoint)
{
	u32 own = tc_probe_get(endpoint, "DevCtl.MaxPayload"), below = own;

	for_each_express_hop(hop, endpoint) {
		if (tc_probe_get(hop, "DevCtl.MaxPayload") < below)
			return false;
		below = tc_probe_get(hop, "DevCtl.MaxPayload");
	}
	return below == own || tc_probe_get(endpoint, "DevCtl.MaxReadReq") <= own;
}

/* Others share the path, so choose the most common size below its top. */
static u32 mps_of_most(const struct probe_node *endpoint)
{
	const struct probe_node *top = endpoint;
	u32 best;

	for_each_express_hop(hop, endpoint)
		top = hop;
	best = tc_probe_get(top, "DevCtl.MaxPayload");
	for_each_express_hop(hop, endpoint)
		if (top->mps_users[tc_probe_get(hop, "DevCtl.MaxPayload")] > top->mps_users[best])
			best = tc_probe_get(hop, "DevCtl.MaxPayload");
	return best;
}

/* The largest size that every hop is capable of. */
static u32 mps_limit(const struct probe_node *endpoint)
{
	u32 size = U32_MAX;

	for_each_express_hop(hop, endpoint)
		size = min_t(u32, size, tc_probe_get(hop, "DevCap.MaxPayload"));
	return size;
}

/* A virtual function uses the size of its physical one. */
static bool mps_unsupported(const struct probe_node *node, struct probe_finding *finding)
{
	if (tc_probe_is(node, TLPCRAFT_FN_VIRTUAL) ||
	    tc_probe_get(node, "DevCtl.MaxPayload") <= tc_probe_get(node, "DevCap.MaxPayload"))
		return false;
	tc_finding_say(finding, "the Max_Payload_Size of %s is %s, but it supports at most %s",
		       node->name, tc_probe_text(node, "DevCtl.MaxPayload"),
		       tc_probe_text(node, "DevCap.MaxPayload"));
	return tc_finding_write(finding, node, "DevCtl.MaxPayload %s",
				tc_probe_text(node, "DevCap.MaxPayload"));
}

static bool mps_mismatch(const struct probe_node *node, struct probe_finding *finding)
{
	u32 commonest, agreed;

	if (tc_probe_is(node, TLPCRAFT_FN_VIRTUAL) || tc_probe_is_port(node) ||
	    tc_probe_get(node, "ExpCap.Type") == PCI_EXP_TYPE_UPSTREAM || mps_is_safe(node))
		return false;
	commonest = mps_of_most(node);
	agreed = min_t(u32, commonest, mps_limit(node));
	tc_finding_say(finding, "Max_Payload_Size differs on the way up:");
	for_each_express_hop(hop, node) {
		tc_finding_say(finding, "%s %s has %u", hop == node ? "" : ",", hop->name,
			       tc_probe_amount(hop, "DevCtl.MaxPayload"));
		if (tc_probe_get(hop, "DevCtl.MaxPayload") != agreed)
			tc_finding_write(finding, hop, "DevCtl.MaxPayload %s",
					 tc_probe_meaning("DevCtl.MaxPayload", agreed));
	}
	tc_finding_say(finding, "; a payload above a receiver's size is a Malformed TLP");
	if (agreed < commonest)
		tc_finding_say(finding, "; what shares this path must follow, so probe again");
	return true;
}

const struct probe_rule tc_probe_mps_rules[] = {
	{ "mps-unsupported", PROBE_ERROR, mps_unsupported },
	{ "mps-mismatch", PROBE_ERROR, mps_mismatch },
	{}
};
