// SPDX-License-Identifier: GPL-2.0-only
/*
 * Why a request failed. Hardware knows only the last function that received a packet. The fabric
 * also knows the intended target, so it can name the bridge that is set up wrongly.
 */
#include "fabric/link/link.h"

/* Why nothing below @bridge can be reached */
enum tlpcraft_fabric_reason fabric_down_reason(const struct fabric_node *bridge)
{
	return fabric_dpc_triggered(bridge) ? TLPCRAFT_REASON_FABRIC_CONTAINED :
					   TLPCRAFT_REASON_FABRIC_LINK_DOWN;
}

/* Whether config requests for fabric_id() get to @node */
bool fabric_is_numbered(const struct fabric_node *node)
{
	u8 bus = fabric_id(node) >> 8;

	for (node = node->parent; node && !fabric_is_root(node); node = node->parent)
		if (!fabric_bus_below(node, bus))
			return false;
	return true;
}

static bool in_assigned_bar(const struct fabric_node *node, const struct fabric_packet *packet)
{
	for (int i = 0; i < TLPCRAFT_NR_BARS; i++)
		if (fabric_in_bar(&node->bar[i], packet))
			return node->bar[i].address;
	return false;
}

/* Finds the BAR that @packet is for. Returns the highest bridge above with no window for it. */
static struct fabric_node *wrong_window(struct fabric *fabric, const struct fabric_packet *packet)
{
	struct fabric_node *found = NULL;

	fabric_for_each_node(node, fabric) {
		if (!fabric_is_endpoint(node) || !in_assigned_bar(node, packet))
			continue;
		for (struct fabric_node *up = node->parent; fabric_is_bridge(up); up = up->parent)
			if (!fabric_window_at(up, packet->family, packet->address))
				found = up;
		break;
	}
	return found;
}

/* The same for bus numbers, above the function that has captured @id */
static struct fabric_node *wrong_bus_range(struct fabric *fabric, u16 id)
{
	struct fabric_node *found = NULL;

	fabric_for_each_node(node, fabric) {
		if (id >> 8 == 0 || node->id != id)
			continue;
		for (struct fabric_node *up = node->parent; fabric_is_bridge(up); up = up->parent)
			if (!fabric_bus_below(up, id >> 8) ||
			    (up == node->parent && up->cfg.secondary != id >> 8))
				found = up;
		break;
	}
	return found;
}

/* Gives the cause of a route that ends in %FABRIC_REJECT. */
void fabric_explain_route(struct fabric *fabric, const struct fabric_packet *packet)
{
	enum tlpcraft_fabric_reason reason = packet->route.reason;
	const struct tlp *tlp = &packet->tlp;
	struct fabric_node *bridge = NULL;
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
	case TLPCRAFT_REASON_FABRIC_ACS_SOURCE:
		subject = tlp_requester(tlp);
		break;
	case TLPCRAFT_REASON_FABRIC_UNCLAIMED:
		bridge = wrong_window(fabric, packet);
		reason = bridge ? TLPCRAFT_REASON_FABRIC_WINDOW : reason;
		fallthrough;
	default:
		subject = tlp_address(tlp);
	}
	fabric_rejected_for(fabric, packet, packet->route.node, bridge ?: packet->route.node,
			    reason, subject, 0);
}
