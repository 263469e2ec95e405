// SPDX-License-Identifier: GPL-2.0-only
/*
 * Downstream Port Containment. At an uncorrectable error the port takes its link down,
 * so that no bad data spreads, and tells nobody above. The link stays down, and all
 * below it in reset, until software clears the trigger.
 */
#include "fabric/parts.h"

#define CONTROL			(FAB_DPC + PCI_EXP_DPC_CTL)
#define STATUS			(FAB_DPC + PCI_EXP_DPC_STATUS)
#define TRIGGER_ENABLE		(PCI_EXP_DPC_CTL_EN_FATAL | PCI_EXP_DPC_CTL_EN_NONFATAL)

enum trigger_reason { OWN_ERROR, ERR_NONFATAL, ERR_FATAL };

static void trigger(struct fabric *fabric, struct fab_node *port, enum trigger_reason reason,
		    u16 source)
{
	if (fab_dpc_triggered(port))
		return;
	fab_reg_update(port, STATUS, U16_MAX, PCI_EXP_DPC_STATUS_TRIGGER |
		       FIELD_PREP(PCI_EXP_DPC_STATUS_TRIGGER_RSN, reason));
	fab_reg_update(port, FAB_DPC + PCI_EXP_DPC_SOURCE_ID, U16_MAX, source);
	fab_decode(fabric, port);
	fab_reset_below(fabric, port);
}

/* Whether an error message that comes up the link of @port goes no further. */
bool fab_dpc_stops(const struct fab_node *port, u8 code)
{
	u32 enable = fab_reg(port, CONTROL) & TRIGGER_ENABLE;

	return (code == TLP_MSG_ERR_FATAL && enable) ||
	       (code == TLP_MSG_ERR_NONFATAL && enable & PCI_EXP_DPC_CTL_EN_NONFATAL);
}

void fab_dpc_take_message(struct fabric *fabric, struct fab_node *port, const struct tlp *message)
{
	trigger(fabric, port, tlp_code(message) == TLP_MSG_ERR_FATAL ? ERR_FATAL : ERR_NONFATAL,
		tlp_requester(message));
}

/* Whether an unmasked error that @node itself has detected is contained, fatal or not. */
bool fab_dpc_take_error(struct fabric *fabric, struct fab_node *node)
{
	if (!(fab_reg(node, CONTROL) & TRIGGER_ENABLE))
		return false;
	trigger(fabric, node, OWN_ERROR, 0);
	return true;
}

/* With which a triggered port answers in the place of those below it */
enum tlp_status fab_dpc_status(const struct fab_node *port)
{
	return fab_reg(port, CONTROL) & FAB_DPC_CTL_ANSWER_UR ? TLP_UR : TLP_CA;
}
