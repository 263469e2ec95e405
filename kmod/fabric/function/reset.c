// SPDX-License-Identifier: GPL-2.0-only
/*
 * Resets. AER's registers and DPC's status are sticky, so that software can still read
 * what made it reach for the reset. Memory keeps its contents.
 */
#include "fabric/parts.h"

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
	if (node->dma)
		fab_dma_reset(fabric, node->dma);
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

/* A function that was reset no longer knows what it has asked for. */
static void forget_requests(struct fabric *fabric, struct fab_node *node)
{
	struct fab_transaction *transaction;

	fab_list_for_each(transaction, &fabric->open) {
		if (transaction->node != node || !(transaction->outstanding || transaction->unsent))
			continue;
		fab_set_cause(transaction, node, TLPCRAFT_REASON_FABRIC_RESET, 0, 0);
		fab_end(fabric, transaction, TLPCRAFT_DROPPED);
	}
}

static void restart(struct fabric *fabric, struct fab_node *node, enum reset_kind kind)
{
	node->crs_left = fab_is_endpoint(node) ? fab_setting(node, RESET_CRS) : 0;
	fab_trace(fabric, RESET, .from = node);
	reset_registers(fabric, node, kind);
	forget_requests(fabric, node);
}

/* A Function Level Reset, or the return from D3hot, leaves the link and its VCs alone. */
void fab_reset_function(struct fabric *fabric, struct fab_node *node)
{
	restart(fabric, node, FUNCTION_RESET);
	if (node->dma)
		fab_interrupts_update(fabric, node);
}

/* An FLR also spares what has to agree with the rest of the path: the MPS and the RCB. */
void fab_flr(struct fabric *fabric, struct fab_node *node)
{
	u32 device = fab_reg(node, FAB_EXP + PCI_EXP_DEVCTL);
	u32 link = fab_reg(node, FAB_EXP + PCI_EXP_LNKCTL);

	fab_reset_function(fabric, node);
	fab_reg_update(node, FAB_EXP + PCI_EXP_DEVCTL, PCI_EXP_DEVCTL_PAYLOAD, device);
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
		restart(fabric, node, HOT_RESET);
		forget_place(node);
	}
	lose_packets(fabric, bridge);
	if (fab_faces_down(bridge))
		bridge->port->intx = 0;
	fab_intx_update(fabric, fab_device(bridge));
}

/* Time, sequence numbers and credits start afresh. The fabric must be idle. */
void fab_start_counting(struct fabric *fabric)
{
	fabric->epoch = fabric->now;
	fab_for_each_node(node, fabric) {
		if (fab_owns_port(node) && node->port->peer) {
			node->port->sequence = 0;
			fab_credits_init(node->port);
		}
	}
}

void fab_power_on(struct fabric *fabric)
{
	fab_for_each_node(node, fabric) {
		reset_registers(fabric, node, POWER_ON);
		forget_place(node);
		node->crs_left = 0;
	}
	fab_start_counting(fabric);
}
