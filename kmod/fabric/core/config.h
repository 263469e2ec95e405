/* SPDX-License-Identifier: GPL-2.0-only */
/* Config space as storage. A register is named by its offset, and lies within one DW. */
#ifndef FABRIC_CORE_CONFIG_H
#define FABRIC_CORE_CONFIG_H

#include "fabric/core/node.h"

#define FABRIC_DEVCTL			(FABRIC_EXP + PCI_EXP_DEVCTL)
#define FABRIC_DEVCTL2			(FABRIC_EXP + PCI_EXP_DEVCTL2)
#define FABRIC_LNKCTL			(FABRIC_EXP + PCI_EXP_LNKCTL)
#define FABRIC_LNKCTL2			(FABRIC_EXP + PCI_EXP_LNKCTL2)
#define FABRIC_VC_REG(vc, reg)		(FABRIC_VC + (reg) + (vc) * PCI_CAP_VC_PER_VC_SIZEOF)
#define FABRIC_MULTI_FUNCTION		BIT(7)	/* in Header Type */
#define FABRIC_DEVCTL2_10BIT_TAGS	BIT(12)
#define FABRIC_DPC_TRIGGER_ENABLE	(PCI_EXP_DPC_CTL_EN_FATAL | PCI_EXP_DPC_CTL_EN_NONFATAL)
#define FABRIC_DPC_CTL_ANSWER_UR	BIT(2)
#define FABRIC_DEVCTL_REPORTING	(PCI_EXP_DEVCTL_CERE | PCI_EXP_DEVCTL_NFERE | \
				 PCI_EXP_DEVCTL_FERE | PCI_EXP_DEVCTL_URRE)

static inline u32 fabric_reg(const struct fabric_node *node, u32 offset)
{
	return node->config[offset / 4].value >> offset % 4 * 8;
}

/* Changes a register as the hardware does. Read-only bits can change too. */
static inline void fabric_reg_update(struct fabric_node *node, u32 offset, u32 mask, u32 value)
{
	u32 *dw = &node->config[offset / 4].value;
	u32 shift = offset % 4 * 8;

	*dw = (*dw & ~(mask << shift)) | (value & mask) << shift;
}

static inline void fabric_reg_set(struct fabric_node *node, u32 offset, u32 bits)
{
	fabric_reg_update(node, offset, bits, bits);
}

/* A function without the DPC capability has zeroes there. */
static inline bool fabric_dpc_triggered(const struct fabric_node *port)
{
	return fabric_reg(port, FABRIC_DPC + PCI_EXP_DPC_STATUS) & PCI_EXP_DPC_STATUS_TRIGGER;
}

/* Whether DPC stops an error message that comes up the link of @port */
static inline bool fabric_dpc_stops(const struct fabric_node *port, u8 code)
{
	u32 enable = fabric_reg(port, FABRIC_DPC + PCI_EXP_DPC_CTL);

	return (code == TLP_MSG_ERR_FATAL && enable & FABRIC_DPC_TRIGGER_ENABLE) ||
	       (code == TLP_MSG_ERR_NONFATAL && enable & PCI_EXP_DPC_CTL_EN_NONFATAL);
}

/* Byte enables as a mask of a little-endian DW's bits */
static inline u32 fabric_byte_mask(u8 enables)
{
	return (enables * 0x00204081U & 0x01010101U) * 0xff;
}

#endif /* FABRIC_CORE_CONFIG_H */
