// SPDX-License-Identifier: GPL-2.0-only
/*
 * Resets. The AER registers and the DPC status are sticky, so software can still read the error
 * after the reset. So is Target Link Speed. Memory keeps its contents.
 */
#include "fabric/function/function.h"

/* A reset keeps the registers from AER up to this offset. */
enum reset_kind {
	POWER_ON = FABRIC_AER,
	HOT_RESET = FABRIC_VC,
	FUNCTION_RESET = FABRIC_CONFIG_END,
};

static void reset_registers(struct fabric *fabric, struct fabric_node *node, enum reset_kind kind)
{
	u32 containment = fabric_reg(node, FABRIC_DPC + PCI_EXP_DPC_STATUS);
	u32 speed = fabric_reg(node, FABRIC_LNKCTL2);
	u32 kept[(FABRIC_CONFIG_END - FABRIC_AER) / 4];

	for (u32 at = FABRIC_AER; at < kind; at += 4)
		kept[(at - FABRIC_AER) / 4] = fabric_reg(node, at);
	fabric_registers_init(node);
	for (u32 at = FABRIC_AER; at < kind; at += 4)
		fabric_reg_update(node, at, U32_MAX, kept[(at - FABRIC_AER) / 4]);
	if (kind != POWER_ON) {
		fabric_reg_update(node, FABRIC_DPC + PCI_EXP_DPC_STATUS, U32_MAX, containment);
		fabric_reg_update(node, FABRIC_LNKCTL2, PCI_EXP_LNKCTL2_TLS, speed);
	}
	fabric_decode(fabric, node);
	if (fabric_faces_down(node))
		fabric_train(node);
	if (node->ops->abort)
		node->ops->abort(fabric, node);
	if (node->ops->reset)
		node->ops->reset(node);
}

/* A function must capture its bus and device number again, and its link loses its state. */
static void forget_id(struct fabric_node *node)
{
	node->id = fabric_is_root(fabric_device(node)) ? node->devfn : node->devfn % 8;
	if (!node->port)
		return;
	node->port->intx = 0;
	node->port->init_fc_pending = true;
	node->port->turned_off = false;
	node->port->locked_by = NULL;
}

static void reset_node(struct fabric *fabric, struct fabric_node *node, enum reset_kind kind)
{
	struct fabric_transaction *transaction;

	node->crs_left = fabric_is_endpoint(node) ? fabric_setting(node, RESET_CRS) : 0;
	fabric_trace(fabric, RESET, .from = node);
	reset_registers(fabric, node, kind);

	/* The function forgets its outstanding requests. */
	fabric_list_for_each(transaction, &fabric->open) {
		if (transaction->node != node || !(transaction->outstanding || transaction->unsent))
			continue;
		fabric_set_cause(transaction, node, TLPCRAFT_REASON_FABRIC_RESET, 0, 0);
		fabric_end(fabric, transaction, TLPCRAFT_DROPPED);
	}
}

/* A Function Level Reset, or the return from D3hot. Neither affects the link or its VCs. */
void fabric_reset_function(struct fabric *fabric, struct fabric_node *node, bool flr)
{
	u32 capabilities = fabric_reg(node, FABRIC_EXP + PCI_EXP_DEVCAP);
	u32 device = fabric_reg(node, FABRIC_DEVCTL);
	u32 link = fabric_reg(node, FABRIC_EXP + PCI_EXP_LNKCTL);

	reset_node(fabric, node, FUNCTION_RESET);
	/* The port sends its slot's power limit again only when the link comes up. */
	fabric_reg_update(node, FABRIC_EXP + PCI_EXP_DEVCAP, U32_MAX, capabilities);
	if (!flr)
		return;
	/* An FLR also keeps the MPS and Link Control, which must agree with the other end. */
	fabric_reg_update(node, FABRIC_DEVCTL, PCI_EXP_DEVCTL_PAYLOAD, device);
	fabric_reg_update(node, FABRIC_LNKCTL, U16_MAX, link);
	fabric_decode(fabric, node);
}

static bool is_below(const struct fabric_node *node, const struct fabric_node *bridge)
{
	while ((node = node->parent))
		if (node == bridge)
			return true;
	return false;
}

/* Drops every packet on the link that has gone down, and in the devices below it. */
static void drop_packets_below(struct fabric *fabric, struct fabric_node *bridge)
{
	fabric_for_each_packet(packet, fabric) {
		const struct fabric_node *holder = packet->queue ? packet->queue->port->node : NULL;

		if (!holder ||
		    !(is_below(holder, bridge) || (holder == bridge && fabric_faces_down(bridge))))
			continue;
		fabric_remove_packet(fabric, packet);
		fabric_rejected(fabric, packet, bridge, fabric_down_reason(bridge), 0, 0);
		fabric_drop(fabric, packet);
	}
}

/* Secondary Bus Reset. Children go first, so that each is reported under its old ID. */
void fabric_reset_below(struct fabric *fabric, struct fabric_node *bridge)
{
	for (struct fabric_node *node = fabric->node + fabric->nr_nodes - 1; node > bridge;
	     node--) {
		if (!is_below(node, bridge))
			continue;
		reset_node(fabric, node, HOT_RESET);
		forget_id(node);
	}
	drop_packets_below(fabric, bridge);
	if (fabric_faces_down(bridge))
		bridge->port->intx = 0;
	fabric_intx_update(fabric, fabric_device(bridge));
}

void fabric_power_on(struct fabric *fabric)
{
	fabric_for_each_node(node, fabric) {
		reset_registers(fabric, node, POWER_ON);
		forget_id(node);
		node->crs_left = 0;
	}
}
