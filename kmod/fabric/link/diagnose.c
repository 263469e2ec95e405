// SPDX-License-Identifier: GPL-2.0-only
/*
 * Why a request failed. Hardware knows only where a packet ran out of road; the
 * model can also see where it was meant to go, and name the bridge that was wrong.
 */
#include "fabric/parts.h"

/* A remark on the sender's registers must not hide why a request failed. */
static bool is_replaceable(u16 reason)
{
	return !reason || reason == TLPCRAFT_REASON_FABRIC_NOT_ENABLED ||
	       reason == TLPCRAFT_REASON_FABRIC_MPS;
}

/* The first cause is kept, since what follows is usually its consequence. */
void fab_set_cause(struct fab_transaction *transaction, const struct fab_node *node,
		   enum tlpcraft_fabric_reason reason, u64 arg0, u64 arg1)
{
	struct tlpcraft_cause *cause;

	if (!transaction || !is_replaceable(transaction->cause.reason))
		return;
	cause = &transaction->cause;
	*cause = (struct tlpcraft_cause){
		.request = transaction->result.request,
		.reason = reason,
		.function = fab_address(node),
		.arg = { arg0, arg1 },
	};
	tlpcraft_set_cause_name(cause);
}

void fab_blame(struct fabric *fabric, const struct fab_packet *packet, struct fab_node *node,
	       enum tlpcraft_fabric_reason reason, u64 arg0, u64 arg1)
{
	fab_set_cause(fab_deref(packet->transaction), node, reason, arg0, arg1);
	fab_trace(fabric, REJECTED, .detail = reason, .from = node, .packet = packet,
		  .arg = { arg0, arg1, fabric->moves });
}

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

static bool blame_bus_range(struct fabric *fabric, const struct fab_packet *packet, u16 id)
{
	struct fab_node *bridge = fabric->enumerating ? NULL : wrong_bus_range(fabric, id);

	if (bridge)
		fab_blame(fabric, packet, bridge, TLPCRAFT_REASON_FABRIC_BUS_RANGE, id, 0);
	return bridge;
}

/* Gives the cause of a route that ends in %FAB_REJECT. */
void fab_blame_route(struct fabric *fabric, const struct fab_packet *packet)
{
	enum tlpcraft_fabric_reason reason = packet->route.reason;
	const struct tlp *tlp = &packet->tlp;
	struct fab_node *node = packet->route.node, *bridge;
	u64 subject = tlp_is_completion(tlp) ? tlp_requester(tlp) : tlp_target(tlp);

	switch (reason) {
	case TLPCRAFT_REASON_FABRIC_NO_BUS:
	case TLPCRAFT_REASON_FABRIC_OWN_BUS:
	case TLPCRAFT_REASON_FABRIC_NO_FUNCTION:
	case TLPCRAFT_REASON_FABRIC_NOT_DEVICE0:
	case TLPCRAFT_REASON_FABRIC_TYPE1_AT_ENDPOINT:
		if (blame_bus_range(fabric, packet, subject))
			return;
		break;
	case TLPCRAFT_REASON_FABRIC_UNCLAIMED:
		bridge = wrong_window(fabric, tlp);
		if (bridge) {
			node = bridge;
			reason = TLPCRAFT_REASON_FABRIC_WINDOW;
		}
		fallthrough;
	default:
		subject = tlp_address(tlp);
	}
	fab_blame(fabric, packet, node, reason, subject, 0);
}
