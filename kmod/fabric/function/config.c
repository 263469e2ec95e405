// SPDX-License-Identifier: GPL-2.0-only
/* Config space at work: reads, writes, and what a write sets off. */
#include "fabric/function/function.h"

static void decode_bars(struct fab_node *node)
{
	for (int i = 0; i < TLPCRAFT_NR_BARS; i++) {
		struct fab_bar *bar = &node->bar[i];
		u32 offset = PCI_BASE_ADDRESS_0 + 4 * i;

		if (!bar->size)
			continue;
		bar->address = fab_reg(node, offset) & ~(bar->size - 1);
		if (bar->type & PCI_BASE_ADDRESS_MEM_TYPE_64)
			bar->address |= (u64)fab_reg(node, offset + 4) << 32;
	}
}

static u64 memory_bound(const struct fab_node *node, u32 low, u32 high)
{
	return (fab_reg(node, low) & 0xfff0) << 16 | (high ? (u64)fab_reg(node, high) << 32 : 0);
}

static u32 io_bound(const struct fab_node *node, u32 low, u32 high)
{
	return (fab_reg(node, low) & 0xf0) << 8 | fab_reg(node, high) << 16;
}

/* Base and limit hold only upper bits: the rest are zeroes in one and ones in the other. */
static void decode_bridge(struct fab_node *node)
{
	struct fab_decoded *is = &node->is;

	is->window[FAB_WINDOW_MEMORY] = (struct fab_range){
		memory_bound(node, PCI_MEMORY_BASE, 0),
		memory_bound(node, PCI_MEMORY_LIMIT, 0) | (SZ_1M - 1),
	};
	is->window[FAB_WINDOW_PREFETCH] = (struct fab_range){
		memory_bound(node, PCI_PREF_MEMORY_BASE, PCI_PREF_BASE_UPPER32),
		memory_bound(node, PCI_PREF_MEMORY_LIMIT, PCI_PREF_LIMIT_UPPER32) | (SZ_1M - 1),
	};
	is->window[FAB_WINDOW_IO] = (struct fab_range){
		io_bound(node, PCI_IO_BASE, PCI_IO_BASE_UPPER16),
		io_bound(node, PCI_IO_LIMIT, PCI_IO_LIMIT_UPPER16) | (SZ_4K - 1),
	};
	is->secondary = fab_reg(node, PCI_SECONDARY_BUS);
	is->subordinate = fab_reg(node, PCI_SUBORDINATE_BUS);
	is->in_reset = fab_reg(node, PCI_BRIDGE_CONTROL) & PCI_BRIDGE_CTL_BUS_RESET ||
		       fab_reg(node, FAB_EXP + PCI_EXP_LNKCTL) & PCI_EXP_LNKCTL_LD ||
		       fab_dpc_triggered(node);
}

/* Makes @node act on what its registers say now. */
void fab_decode(struct fabric *fabric, struct fab_node *node)
{
	u32 control = fab_reg(node, FAB_DEVCTL);
	struct fab_decoded *is = &node->is;

	is->command = fab_reg(node, PCI_COMMAND);
	is->asleep = fab_reg(node, FAB_PM + PCI_PM_CTRL) & PCI_PM_CTRL_STATE_MASK;
	is->mps = min_t(u32, 128 << FIELD_GET(PCI_EXP_DEVCTL_PAYLOAD, control),
			fab_mps_supported(node));
	is->mrrs = min_t(u32, 128 << FIELD_GET(PCI_EXP_DEVCTL_READRQ, control), TLP_MAX_PAYLOAD);
	if (fab_is_bridge(node))
		decode_bridge(node);
	else
		decode_bars(node);

	if (node->port) {
		fab_show_link(node);
		fab_map_tcs(node->port);
		if (node->port->peer)
			fab_map_tcs(node->port->peer);
	}
	fabric->generation++;
}

/* The root complex is one device, so it does what any of its functions enables. */
u32 fab_ecrc_control(struct fab_node *node)
{
	struct fab_node *root = fab_is_root(fab_device(node)) ? fab_device(node) : NULL;
	u32 control = fab_reg(root ?: node, FAB_AER + PCI_ERR_CAP);

	for (struct fab_node *port = root ? root->child : NULL; port; port = port->sibling)
		control |= fab_reg(port, FAB_AER + PCI_ERR_CAP);
	return control;
}

/* A register that is not there reads as zero; that is no error. */
u32 fab_config_read(const struct fab_node *node, u32 offset)
{
	u32 value = offset < FAB_CONFIG_END ? fab_reg(node, offset) : 0;

	if (offset == FAB_DEVCTL && fab_is_endpoint(node) && node->tags.outstanding)
		value |= PCI_EXP_DEVSTA_TRPND << 16;
	return value;
}

/* Writes the bits of @mask in the DW at @offset. */
void fab_config_write(struct fabric *fabric, struct fab_node *node, u32 offset, u32 value, u32 mask)
{
	bool was_asleep = node->is.asleep, was_in_reset = node->is.in_reset;
	struct fab_register *reg;
	bool flr, link_came_up;

	if (offset >= FAB_CONFIG_END)
		return;
	/* D1 and D2 are not supported, so a write that asks for one is ignored. */
	if (offset == FAB_PM + PCI_PM_CTRL && hweight32(value & PCI_PM_CTRL_STATE_MASK) == 1)
		mask &= ~PCI_PM_CTRL_STATE_MASK;
	reg = &node->config[offset / 4];
	reg->value = (reg->value & ~(mask & reg->rw)) | (value & mask & reg->rw);
	reg->value &= ~(value & mask & reg->rw1c);
	fab_decode(fabric, node);

	flr = offset == FAB_DEVCTL && value & mask & PCI_EXP_DEVCTL_BCR_FLR;
	if (fab_is_endpoint(node) && (flr || (was_asleep && !node->is.asleep)))
		fab_reset_function(fabric, node, flr);
	if (node->is.in_reset && !was_in_reset)
		fab_reset_below(fabric, node);
	fab_interrupts_update(fabric, node);
	if (!fab_faces_down(node))
		return;

	link_came_up = was_in_reset && !node->is.in_reset;
	if (link_came_up || (offset == FAB_EXP + PCI_EXP_LNKCTL && value & mask & PCI_EXP_LNKCTL_RL))
		fab_train(node);
	if (link_came_up || offset == FAB_EXP + PCI_EXP_SLTCAP)
		fab_send_slot_power(fabric, node);
}
