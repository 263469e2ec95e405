// SPDX-License-Identifier: GPL-2.0-only
/*
 * Resets. AER's registers and DPC's status are sticky, so that software can still read
 * what made it reach for the reset. Memory keeps its contents.
 */
#include "fabric/function/function.h"

/* Each is the end of the registers that it spares, which begin with AER's. */
enum reset_kind {
	POWER_ON = FAB_AER,
	HOT_RESET = FAB_VC,
	FUNCTION_RESET = FAB_CONFIG_END,
};

static void reset_registers(struct fabric *fabric, struct fab_node *node, enum reset_kind kind)
{
	u32 containment = fab_reg(node, FAB_DPC + PCI_EXP_DPC_STATUS);
	u32 kept[(FAB_CONFIG_END - FAB_AER) / 4];

	for (u32 at = FAB_AER; at < kind; at += 4)
		kept[(at - FAB_AER) / 4] = fab_reg(node, at);
	fab_registers_init(node);
	for (u32 at = FAB_AER; at < kind; at += 4)
		fab_reg_update(node, at, U32_MAX, kept[(at - FAB_AER) / 4]);
	if (kind != POWER_ON)
		fab_reg_update(node, FAB_DPC + PCI_EXP_DPC_STATUS, U32_MAX, containment);
	fab_decode(fabric, node);
	if (fab_faces_down(node))
		fab_train(node);
	if (node->ops->abort)
		node->ops->abort(fabric, node);
	if (node->ops->reset)
		node->ops->reset(node);
}

/* A function has to learn its bus and device number again, and its link starts afresh. */
static void forget_place(struct fab_node *node)
{
	node->id = fab_is_root(fab_device(node)) ? node->devfn : node->devfn % 8;
	if (!node->port)
		return;
	node->port->intx = 0;
	node->port->turned_off = false;
	node->port->locked_by = NULL;
}

static void reset_node(struct fabric *fabric, struct fab_node *node, enum reset_kind kind)
{
	struct fab_transaction *transaction;

	node->crs_left = fab_is_endpoint(node) ? fab_setting(node, RESET_CRS) : 0;
	fab_trace(fabric, RESET, .from = node);
	reset_registers(fabric, node, kind);

	/* The function forgets its outstanding requests. */
	fab_list_for_each(transaction, &fabric->open) {
		if (transaction->node != node || !(transaction->outstanding || transaction->unsent))
			continue;
		fab_set_cause(transaction, node, TLPCRAFT_REASON_FABRIC_RESET, 0, 0);
		fab_end(fabric, transaction, TLPCRAFT_DROPPED);
	}
}

/* A Function Level Reset, or the return from D3hot. Neither affects the link or its VCs. */
void fab_reset_function(struct fabric *fabric, struct fab_node *node, bool flr)
{
	u32 device = fab_reg(node, FAB_DEVCTL), link = fab_reg(node, FAB_EXP + PCI_EXP_LNKCTL);

	reset_node(fabric, node, FUNCTION_RESET);
	if (!flr)
		return;
	/* An FLR also keeps the MPS and the RCB, which must agree with the rest of the path. */
	fab_reg_update(node, FAB_DEVCTL, PCI_EXP_DEVCTL_PAYLOAD, device);
	fab_reg_update(node, FAB_EXP + PCI_EXP_LNKCTL, PCI_EXP_LNKCTL_RCB, link);
	fab_decode(fabric, node);
}

static bool is_below(const struct fab_node *node, const struct fab_node *bridge)
{
	while ((node = node->parent))
		if (node == bridge)
			return true;
	return false;
}

/* All that was on a link that has gone down, or in a device beyond it, is lost. */
static void lose_packets(struct fabric *fabric, struct fab_node *bridge)
{
	fab_for_each_packet(packet, fabric) {
		const struct fab_node *holder = packet->queue ? packet->queue->port->node : NULL;

		if (!holder ||
		    !(is_below(holder, bridge) || (holder == bridge && fab_faces_down(bridge))))
			continue;
		fab_withdraw(fabric, packet);
		fab_blame(fabric, packet, bridge, fab_why_down(bridge), 0, 0);
		fab_drop(fabric, packet);
	}
}

/* Secondary Bus Reset. Children go first, so that each is reported under its old ID. */
void fab_reset_below(struct fabric *fabric, struct fab_node *bridge)
{
	for (struct fab_node *node = fabric->node + fabric->nr_nodes - 1; node > bridge; node--) {
		if (!is_below(node, bridge))
			continue;
		reset_node(fabric, node, HOT_RESET);
		forget_place(node);
	}
	lose_packets(fabric, bridge);
	if (fab_faces_down(bridge))
		bridge->port->intx = 0;
	fab_intx_update(fabric, fab_device(bridge));
}

void fab_power_on(struct fabric *fabric)
{
	fab_for_each_node(node, fabric) {
		reset_registers(fabric, node, POWER_ON);
		forget_place(node);
		node->crs_left = 0;
	}
}
