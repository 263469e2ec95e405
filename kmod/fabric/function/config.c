// SPDX-License-Identifier: GPL-2.0-only
/* Config reads and writes, and the effects of a write. */
#include "fabric/function/function.h"

static void decode_bars(struct fabric_node *node)
{
	for (int i = 0; i < TLPCRAFT_NR_BARS; i++) {
		struct fabric_bar *bar = &node->bar[i];
		u32 offset = PCI_BASE_ADDRESS_0 + 4 * i;

		if (!bar->size)
			continue;
		bar->address = fabric_reg(node, offset) & ~(bar->size - 1);
		if (bar->type & PCI_BASE_ADDRESS_MEM_TYPE_64)
			bar->address |= (u64)fabric_reg(node, offset + 4) << 32;
	}
}

static u64 memory_bound(const struct fabric_node *node, u32 low, u32 high)
{
	return (fabric_reg(node, low) & 0xfff0) << 16 |
	       (high ? (u64)fabric_reg(node, high) << 32 : 0);
}

static u32 io_bound(const struct fabric_node *node, u32 low, u32 high)
{
	return (fabric_reg(node, low) & 0xf0) << 8 | fabric_reg(node, high) << 16;
}

/* Base and limit hold only the upper bits. The low bits are 0 in a base and 1 in a limit. */
static void decode_bridge(struct fabric_node *node)
{
	struct fabric_decoded *cfg = &node->cfg;

	cfg->window[FABRIC_WINDOW_MEMORY] = (struct fabric_range){
		memory_bound(node, PCI_MEMORY_BASE, 0),
		memory_bound(node, PCI_MEMORY_LIMIT, 0) | (SZ_1M - 1),
	};
	cfg->window[FABRIC_WINDOW_PREFETCH] = (struct fabric_range){
		memory_bound(node, PCI_PREF_MEMORY_BASE, PCI_PREF_BASE_UPPER32),
		memory_bound(node, PCI_PREF_MEMORY_LIMIT, PCI_PREF_LIMIT_UPPER32) | (SZ_1M - 1),
	};
	cfg->window[FABRIC_WINDOW_IO] = (struct fabric_range){
		io_bound(node, PCI_IO_BASE, PCI_IO_BASE_UPPER16),
		io_bound(node, PCI_IO_LIMIT, PCI_IO_LIMIT_UPPER16) | (SZ_4K - 1),
	};
	cfg->secondary = fabric_reg(node, PCI_SECONDARY_BUS);
	cfg->subordinate = fabric_reg(node, PCI_SUBORDINATE_BUS);
	cfg->in_reset = fabric_reg(node, PCI_BRIDGE_CONTROL) & PCI_BRIDGE_CTL_BUS_RESET ||
		       fabric_reg(node, FABRIC_EXP + PCI_EXP_LNKCTL) & PCI_EXP_LNKCTL_LD ||
		       fabric_dpc_triggered(node);
}

/* Makes @node act on what its registers say now. */
void fabric_decode(struct fabric *fabric, struct fabric_node *node)
{
	u32 control = fabric_reg(node, FABRIC_DEVCTL);
	struct fabric_decoded *cfg = &node->cfg;

	cfg->command = fabric_reg(node, PCI_COMMAND);
	cfg->d3hot = fabric_reg(node, FABRIC_PM + PCI_PM_CTRL) & PCI_PM_CTRL_STATE_MASK;
	cfg->mps = min_t(u32, 128 << FIELD_GET(PCI_EXP_DEVCTL_PAYLOAD, control),
			 fabric_mps_supported(node));
	cfg->mrrs = min_t(u32, 128 << FIELD_GET(PCI_EXP_DEVCTL_READRQ, control), TLP_MAX_PAYLOAD);
	if (fabric_is_bridge(node))
		decode_bridge(node);
	else
		decode_bars(node);

	if (node->port) {
		fabric_update_link_regs(node);
		fabric_map_tcs(node->port);
		if (node->port->peer)
			fabric_map_tcs(node->port->peer);
	}
	fabric->generation++;
}

/* The root complex is one device, so it does what any of its functions enables. */
u32 fabric_ecrc_control(struct fabric_node *node)
{
	struct fabric_node *root = fabric_is_root(fabric_device(node)) ? fabric_device(node) : NULL;
	u32 control = fabric_reg(root ?: node, FABRIC_AER + PCI_ERR_CAP);

	for (struct fabric_node *port = root ? root->child : NULL; port; port = port->sibling)
		control |= fabric_reg(port, FABRIC_AER + PCI_ERR_CAP);
	return control;
}

/* A register that is not implemented reads as zero, with no error. */
u32 fabric_config_read(const struct fabric_node *node, u32 offset)
{
	u32 value = offset < FABRIC_CONFIG_END ? fabric_reg(node, offset) : 0;

	if (offset == FABRIC_DEVCTL && fabric_is_endpoint(node) && node->tags.outstanding)
		value |= PCI_EXP_DEVSTA_TRPND << 16;
	return value;
}

/* Writes the bits of @mask in the DW at @offset. */
void fabric_config_write(struct fabric *fabric, struct fabric_node *node, u32 offset, u32 value,
			 u32 mask)
{
	bool was_d3hot = node->cfg.d3hot, was_in_reset = node->cfg.in_reset;
	struct fabric_register *reg;
	bool flr, link_came_up;

	if (offset >= FABRIC_CONFIG_END)
		return;
	/* D1 and D2 are not supported, so a write that asks for one is ignored. */
	if (offset == FABRIC_PM + PCI_PM_CTRL && hweight32(value & PCI_PM_CTRL_STATE_MASK) == 1)
		mask &= ~PCI_PM_CTRL_STATE_MASK;
	reg = &node->config[offset / 4];
	reg->value = (reg->value & ~(mask & reg->rw)) | (value & mask & reg->rw);
	reg->value &= ~(value & mask & reg->rw1c);
	fabric_decode(fabric, node);

	flr = offset == FABRIC_DEVCTL && value & mask & PCI_EXP_DEVCTL_BCR_FLR;
	if (fabric_is_endpoint(node) && (flr || (was_d3hot && !node->cfg.d3hot)))
		fabric_reset_function(fabric, node, flr);
	if (node->cfg.in_reset && !was_in_reset)
		fabric_reset_below(fabric, node);
	fabric_interrupts_update(fabric, node);
	if (!fabric_faces_down(node))
		return;

	link_came_up = was_in_reset && !node->cfg.in_reset;
	if (link_came_up ||
	    (offset == FABRIC_EXP + PCI_EXP_LNKCTL && value & mask & PCI_EXP_LNKCTL_RL))
		fabric_train(node);
	if (link_came_up || offset == FABRIC_EXP + PCI_EXP_SLTCAP)
		fabric_send_slot_power(fabric, node);
}
