// SPDX-License-Identifier: GPL-2.0-only
/*
 * Why a request failed. Hardware knows only where a packet ran out of road; the
 * model can also see where it was meant to go, and name the bridge that was wrong.
 */
#include "fabric/link/link.h"

/* Of a bridge that leads nowhere at present */
enum tlpcraft_fabric_reason fab_why_down(const struct fab_node *bridge)
{
	return fab_dpc_triggered(bridge) ? TLPCRAFT_REASON_FABRIC_CONTAINED :
					   TLPCRAFT_REASON_FABRIC_LINK_DOWN;
}

/* Whether config requests for fab_address() get to @node */
bool fab_numbered(const struct fab_node *node)
{
	u8 bus = fab_address(node) >> 8;

	for (node = node->parent; node && !fab_is_root(node); node = node->parent)
		if (!fab_bus_below(node, bus))
			return false;
	return true;
}

/* Of the bridges above the function with that BAR, the highest that shuts the request out */
static struct fab_node *wrong_window(struct fabric *fabric, const struct tlp *tlp)
{
	struct fab_node *culprit = NULL;

	fab_for_each_node(node, fabric) {
		int bar = fab_is_endpoint(node) ? fab_bar_for(node, tlp) : -1;

		if (bar < 0 || !node->bar[bar].address)
			continue;
		for (struct fab_node *up = node->parent; fab_is_bridge(up); up = up->parent)
			if (!fab_window_for(up, tlp))
				culprit = up;
		break;
	}
	return culprit;
}

/* Likewise above the function that last answered to @id */
static struct fab_node *wrong_bus_range(struct fabric *fabric, u16 id)
{
	struct fab_node *culprit = NULL;

	fab_for_each_node(node, fabric) {
		if (id >> 8 == 0 || node->id != id)
			continue;
		for (struct fab_node *up = node->parent; fab_is_bridge(up); up = up->parent)
			if (!fab_bus_below(up, id >> 8) ||
			    (up == node->parent && up->is.secondary != id >> 8))
				culprit = up;
		break;
	}
	return culprit;
}

/* Gives the cause of a route that ends in %FAB_REJECT. */
void fab_blame_route(struct fabric *fabric, const struct fab_packet *packet)
{
	enum tlpcraft_fabric_reason reason = packet->route.reason;
	const struct tlp *tlp = &packet->tlp;
	struct fab_node *bridge = NULL;
	u64 subject = tlp_is_completion(tlp) ? tlp_requester(tlp) : tlp_target(tlp);

	switch (reason) {
	case TLPCRAFT_REASON_FABRIC_NO_BUS:
	case TLPCRAFT_REASON_FABRIC_OWN_BUS:
	case TLPCRAFT_REASON_FABRIC_NO_FUNCTION:
	case TLPCRAFT_REASON_FABRIC_NOT_DEVICE0:
	case TLPCRAFT_REASON_FABRIC_TYPE1_AT_ENDPOINT:
		bridge = fabric->enumerating ? NULL : wrong_bus_range(fabric, subject);
		reason = bridge ? TLPCRAFT_REASON_FABRIC_BUS_RANGE : reason;
		break;
	case TLPCRAFT_REASON_FABRIC_UNCLAIMED:
		bridge = wrong_window(fabric, tlp);
		reason = bridge ? TLPCRAFT_REASON_FABRIC_WINDOW : reason;
		fallthrough;
	default:
		subject = tlp_address(tlp);
	}
	fab_blame(fabric, packet, bridge ?: packet->route.node, reason, subject, 0);
}
