/* SPDX-License-Identifier: GPL-2.0-only */
/* Config space as storage. A register is named by its offset, and lies within one DW. */
#ifndef FABRIC_CORE_CONFIG_H
#define FABRIC_CORE_CONFIG_H

#include "fabric/core/node.h"

/* Where the capabilities are; the rest of config space reads as zero. */
#define FAB_PM			0x40
#define FAB_MSI			0x50
#define FAB_MSIX		0x70
#define FAB_EXP			0x80
#define FAB_AER			0x100
#define FAB_VC			0x150
#define FAB_DPC			0x1c0

#define FAB_DEVCTL		(FAB_EXP + PCI_EXP_DEVCTL)
#define FAB_DEVCTL2		(FAB_EXP + PCI_EXP_DEVCTL2)
#define FAB_VC_REG(vc, reg)	(FAB_VC + (reg) + (vc) * PCI_CAP_VC_PER_VC_SIZEOF)
#define FAB_MULTI_FUNCTION	BIT(7)	/* in Header Type */
#define FAB_DEVCTL2_10BIT_TAGS	BIT(12)
#define FAB_DPC_TRIGGER_ENABLE	(PCI_EXP_DPC_CTL_EN_FATAL | PCI_EXP_DPC_CTL_EN_NONFATAL)
#define FAB_DPC_CTL_ANSWER_UR	BIT(2)
#define FAB_DEVCTL_REPORTING	(PCI_EXP_DEVCTL_CERE | PCI_EXP_DEVCTL_NFERE | \
				 PCI_EXP_DEVCTL_FERE | PCI_EXP_DEVCTL_URRE)

static inline u32 fab_reg(const struct fab_node *node, u32 offset)
{
	return node->config[offset / 4].value >> offset % 4 * 8;
}

/* The hardware's own way to change a register, whatever software may do with it */
static inline void fab_reg_update(struct fab_node *node, u32 offset, u32 mask, u32 value)
{
	u32 *dw = &node->config[offset / 4].value;
	u32 shift = offset % 4 * 8;

	*dw = (*dw & ~(mask << shift)) | (value & mask) << shift;
}

static inline void fab_reg_set(struct fab_node *node, u32 offset, u32 bits)
{
	fab_reg_update(node, offset, bits, bits);
}

/* A function without the DPC capability has zeroes there. */
static inline bool fab_dpc_triggered(const struct fab_node *port)
{
	return fab_reg(port, FAB_DPC + PCI_EXP_DPC_STATUS) & PCI_EXP_DPC_STATUS_TRIGGER;
}

/* Whether an error message that comes up the link of @port goes no further. */
static inline bool fab_dpc_stops(const struct fab_node *port, u8 code)
{
	u32 enable = fab_reg(port, FAB_DPC + PCI_EXP_DPC_CTL);

	return (code == TLP_MSG_ERR_FATAL && enable & FAB_DPC_TRIGGER_ENABLE) ||
	       (code == TLP_MSG_ERR_NONFATAL && enable & PCI_EXP_DPC_CTL_EN_NONFATAL);
}

/* Byte enables as a mask of a little-endian DW's bits */
static inline u32 fab_byte_mask(u8 enables)
{
	return (enables * 0x00204081U & 0x01010101U) * 0xff;
}

#endif /* FABRIC_CORE_CONFIG_H */
