// SPDX-License-Identifier: GPL-2.0-only
/*
 * Error logging and signalling. An error always shows in Device Status. Unless AER
 * masks it, the first one's header is logged there, and if its reporting is enabled
 * a message tells the root port.
 */
#include "fabric/function/function.h"

#define DEVSTA			(FAB_EXP + PCI_EXP_DEVSTA)
#define FIRST_ERROR_POINTER	GENMASK(4, 0)

static u32 aer(const struct fab_node *node, u32 reg)
{
	return fab_reg(node, FAB_AER + reg);
}

/* A root port records the first sender of each kind, and that there were more. */
void fab_root_error(struct fab_node *port, u8 code, u16 source)
{
	u32 before = aer(port, PCI_ERR_ROOT_STATUS), bits;
	bool correctable = code == TLP_MSG_ERR_COR, fatal = code == TLP_MSG_ERR_FATAL;
	bool first = !(before & (correctable ? PCI_ERR_ROOT_COR_RCV : PCI_ERR_ROOT_UNCOR_RCV));

	if (correctable)
		bits = first ? PCI_ERR_ROOT_COR_RCV : PCI_ERR_ROOT_MULTI_COR_RCV;
	else
		bits = (first ? PCI_ERR_ROOT_UNCOR_RCV : PCI_ERR_ROOT_MULTI_UNCOR_RCV) |
		       (fatal ? PCI_ERR_ROOT_FATAL_RCV : PCI_ERR_ROOT_NONFATAL_RCV) |
		       (first && fatal ? PCI_ERR_ROOT_FIRST_FATAL : 0);
	fab_reg_set(port, FAB_AER + PCI_ERR_ROOT_STATUS, bits);
	if (first)
		fab_reg_update(port, FAB_AER + PCI_ERR_ROOT_ERR_SRC + (correctable ? 0 : 2),
			       U16_MAX, source);
}

/* The root's own function has no port above it to tell. */
static void signal_error(struct fabric *fabric, struct fab_node *node, enum tlp_message_code code)
{
	if (node->model == FABRIC_MODEL_ROOT_PORT)
		fab_root_error(node, code, node->id);
	else if (!fab_is_root(node))
		fab_send_message(fabric, node, code, NULL);
}

/*
 * Downstream Port Containment: the port takes its link down, so that no bad data spreads,
 * and sends no error message. All below it stays in reset until software clears the trigger.
 * @message is the error message from below, or NULL for an error of the port itself.
 */
void fab_dpc_trigger(struct fabric *fabric, struct fab_node *port, const struct tlp *message)
{
	enum { OWN_ERROR, ERR_NONFATAL, ERR_FATAL } reason = OWN_ERROR;

	if (fab_dpc_triggered(port))
		return;
	if (message)
		reason = tlp_code(message) == TLP_MSG_ERR_FATAL ? ERR_FATAL : ERR_NONFATAL;
	fab_reg_update(port, FAB_DPC + PCI_EXP_DPC_STATUS, U16_MAX, PCI_EXP_DPC_STATUS_TRIGGER |
		       FIELD_PREP(PCI_EXP_DPC_STATUS_TRIGGER_RSN, reason));
	fab_reg_update(port, FAB_DPC + PCI_EXP_DPC_SOURCE_ID, U16_MAX,
		       message ? tlp_requester(message) : 0);
	fab_decode(fabric, port);
	fab_reset_below(fabric, port);
}

/* An Unsupported Request needs its own enable as well as that of its severity. */
static bool reports(const struct fab_node *node, u16 enable, bool ur)
{
	enable |= ur ? PCI_EXP_DEVCTL_URRE : 0;
	return (fab_reg(node, FAB_DEVCTL) & enable) == enable;
}

/* Returns whether the error is unmasked. */
static bool log_correctable(struct fab_node *node, u32 error)
{
	fab_reg_set(node, DEVSTA, PCI_EXP_DEVSTA_CED);
	fab_reg_set(node, FAB_AER + PCI_ERR_COR_STATUS, error);
	return !(aer(node, PCI_ERR_COR_MASK) & error);
}

void fab_correctable(struct fabric *fabric, struct fab_node *node, u32 error)
{
	fab_trace(fabric, ERROR, .detail = __ffs(error), .from = node,
		  .arg = { TLPCRAFT_ERROR_CORRECTABLE });
	if (log_correctable(node, error) && reports(node, PCI_EXP_DEVCTL_CERE, false))
		signal_error(fabric, node, TLP_MSG_ERR_COR);
}

/* Likewise. The log is in use until software clears the bit that the pointer names. */
static bool log_uncorrectable(struct fab_node *node, u32 error, const struct tlp *tlp)
{
	u32 first = aer(node, PCI_ERR_CAP) & FIRST_ERROR_POINTER;
	bool in_use = aer(node, PCI_ERR_UNCOR_STATUS) & BIT(first);

	fab_reg_set(node, FAB_AER + PCI_ERR_UNCOR_STATUS, error);
	if (aer(node, PCI_ERR_UNCOR_MASK) & error)
		return false;
	if (in_use)
		return true;

	fab_reg_update(node, FAB_AER + PCI_ERR_CAP, FIRST_ERROR_POINTER, __ffs(error));
	for (u32 i = 0; i < 4; i++)
		fab_reg_update(node, FAB_AER + PCI_ERR_HEADER_LOG + 4 * i, U32_MAX,
			       tlp && i < tlp_header_dws(tlp) ? tlp->dw[i] : 0);
	return true;
}

static void raise_uncorrectable(struct fabric *fabric, struct fab_node *node, u32 error,
				const struct tlp *tlp, bool fatal)
{
	fab_reg_set(node, DEVSTA, fatal ? PCI_EXP_DEVSTA_FED : PCI_EXP_DEVSTA_NFED);
	if (!log_uncorrectable(node, error, tlp))
		return;
	if (fab_reg(node, FAB_DPC + PCI_EXP_DPC_CTL) & FAB_DPC_TRIGGER_ENABLE) {
		fab_dpc_trigger(fabric, node, NULL);
		return;
	}
	if (node->is.command & PCI_COMMAND_SERR)
		fab_reg_set(node, PCI_STATUS, PCI_STATUS_SIG_SYSTEM_ERROR);
	else if (!reports(node, fatal ? PCI_EXP_DEVCTL_FERE : PCI_EXP_DEVCTL_NFERE,
			  error == PCI_ERR_UNC_UNSUP))
		return;
	signal_error(fabric, node, fatal ? TLP_MSG_ERR_FATAL : TLP_MSG_ERR_NONFATAL);
}

/**
 * fab_error() - a function has detected an uncorrectable error
 * @fabric: the fabric
 * @node: the function
 * @error: its bit
 * @tlp: the header to log, if this kind of error has one
 * @advisory: someone else learns of it and is the better judge, as a requester is
 *	of a UR completion. Unless it is fatal, it is then signalled as correctable.
 */
void fab_error(struct fabric *fabric, struct fab_node *node, u32 error, const struct tlp *tlp,
	       bool advisory)
{
	bool fatal = aer(node, PCI_ERR_UNCOR_SEVER) & error;

	fab_trace(fabric, ERROR, .detail = __ffs(error), .from = node, .tlp = tlp,
		  .arg = { fatal ? TLPCRAFT_ERROR_FATAL :
			   advisory ? TLPCRAFT_ERROR_ADVISORY : TLPCRAFT_ERROR_NONFATAL });
	if (error == PCI_ERR_UNC_UNSUP)
		fab_reg_set(node, DEVSTA, PCI_EXP_DEVSTA_URD);
	if (!advisory || fatal) {
		raise_uncorrectable(fabric, node, error, tlp, fatal);
	} else if (log_correctable(node, PCI_ERR_COR_ADV_NFAT)) {
		log_uncorrectable(node, error, tlp);
		if (reports(node, PCI_EXP_DEVCTL_CERE, error == PCI_ERR_UNC_UNSUP))
			signal_error(fabric, node, TLP_MSG_ERR_COR);
	}
}

/* PCI's own error bits, of which a bridge has a set for each side */
void fab_note_status(struct fab_node *node, const struct fab_port *ingress, u16 bits)
{
	bool from_below = ingress && ingress->node == node && fab_faces_down(node);

	fab_reg_set(node, from_below ? PCI_SEC_STATUS : PCI_STATUS, bits);
}
