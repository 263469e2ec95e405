// SPDX-License-Identifier: GPL-2.0-only
/*
 * Error logging and signalling. An error always shows in Device Status. Unless AER
 * masks it, the first one's header is logged there, and if its reporting is enabled
 * a message tells the root port.
 */
#include "fabric/function/function.h"

#define DEVSTA			(FABRIC_EXP + PCI_EXP_DEVSTA)
#define FIRST_ERROR_POINTER	GENMASK(4, 0)

static u32 aer(const struct fabric_node *node, u32 reg)
{
	return fabric_reg(node, FABRIC_AER + reg);
}

/* A root port records the source of the first error of each kind, and whether more followed. */
void fabric_root_error(struct fabric_node *port, u8 code, u16 source)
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
	fabric_reg_set(port, FABRIC_AER + PCI_ERR_ROOT_STATUS, bits);
	if (first)
		fabric_reg_update(port, FABRIC_AER + PCI_ERR_ROOT_ERR_SRC + (correctable ? 0 : 2),
				  U16_MAX, source);
}

/* Function 00:00.0 has no root port above it, so it signals nothing. */
static void signal_error(struct fabric *fabric, struct fabric_node *node,
			 enum tlp_message_code code)
{
	if (node->model == FABRIC_MODEL_ROOT_PORT)
		fabric_root_error(node, code, node->id);
	else if (!fabric_is_root(node))
		fabric_send_message(fabric, node, code, NULL);
}

/*
 * Downstream Port Containment: the port takes its link down, so that no bad data spreads,
 * and sends no error message. All below it stays in reset until software clears the trigger.
 * @message is the error message from below, or NULL for an error of the port itself.
 */
void fabric_dpc_trigger(struct fabric *fabric, struct fabric_node *port, const struct tlp *message)
{
	enum { OWN_ERROR, ERR_NONFATAL, ERR_FATAL } reason = OWN_ERROR;

	if (fabric_dpc_triggered(port))
		return;
	if (message)
		reason = tlp_code(message) == TLP_MSG_ERR_FATAL ? ERR_FATAL : ERR_NONFATAL;
	fabric_reg_update(port, FABRIC_DPC + PCI_EXP_DPC_STATUS, U16_MAX,
			  PCI_EXP_DPC_STATUS_TRIGGER |
			  FIELD_PREP(PCI_EXP_DPC_STATUS_TRIGGER_RSN, reason));
	fabric_reg_update(port, FABRIC_DPC + PCI_EXP_DPC_SOURCE_ID, U16_MAX,
			  message ? tlp_requester(message) : 0);
	fabric_decode(fabric, port);
	fabric_reset_below(fabric, port);
}

/* An Unsupported Request needs its own enable as well as that of its severity. */
static bool reports(const struct fabric_node *node, u16 enable, bool ur)
{
	enable |= ur ? PCI_EXP_DEVCTL_URRE : 0;
	return (fabric_reg(node, FABRIC_DEVCTL) & enable) == enable;
}

/* Returns whether the error is unmasked. */
static bool log_correctable(struct fabric_node *node, u32 error)
{
	fabric_reg_set(node, DEVSTA, PCI_EXP_DEVSTA_CED);
	fabric_reg_set(node, FABRIC_AER + PCI_ERR_COR_STATUS, error);
	return !(aer(node, PCI_ERR_COR_MASK) & error);
}

void fabric_raise_correctable(struct fabric *fabric, struct fabric_node *node, u32 error)
{
	fabric_trace(fabric, ERROR, .detail = __ffs(error), .from = node,
		     .arg = { TLPCRAFT_ERROR_CORRECTABLE });
	if (log_correctable(node, error) && reports(node, PCI_EXP_DEVCTL_CERE, false))
		signal_error(fabric, node, TLP_MSG_ERR_COR);
}

/* The same. The header log is in use until software clears the first error's status bit. */
static bool log_uncorrectable(struct fabric_node *node, u32 error, const struct tlp *tlp)
{
	u32 first = aer(node, PCI_ERR_CAP) & FIRST_ERROR_POINTER;
	bool in_use = aer(node, PCI_ERR_UNCOR_STATUS) & BIT(first);

	fabric_reg_set(node, FABRIC_AER + PCI_ERR_UNCOR_STATUS, error);
	if (aer(node, PCI_ERR_UNCOR_MASK) & error)
		return false;
	if (in_use)
		return true;

	fabric_reg_update(node, FABRIC_AER + PCI_ERR_CAP, FIRST_ERROR_POINTER, __ffs(error));
	for (u32 i = 0; i < 4; i++)
		fabric_reg_update(node, FABRIC_AER + PCI_ERR_HEADER_LOG + 4 * i, U32_MAX,
				  tlp && i < tlp_header_dws(tlp) ? tlp->dw[i] : 0);
	return true;
}

static void raise_uncorrectable(struct fabric *fabric, struct fabric_node *node, u32 error,
				const struct tlp *tlp, bool fatal)
{
	fabric_reg_set(node, DEVSTA, fatal ? PCI_EXP_DEVSTA_FED : PCI_EXP_DEVSTA_NFED);
	if (!log_uncorrectable(node, error, tlp))
		return;
	if (fabric_reg(node, FABRIC_DPC + PCI_EXP_DPC_CTL) & FABRIC_DPC_TRIGGER_ENABLE) {
		fabric_dpc_trigger(fabric, node, NULL);
		return;
	}
	if (node->cfg.command & PCI_COMMAND_SERR)
		fabric_reg_set(node, PCI_STATUS, PCI_STATUS_SIG_SYSTEM_ERROR);
	else if (!reports(node, fatal ? PCI_EXP_DEVCTL_FERE : PCI_EXP_DEVCTL_NFERE,
			  error == PCI_ERR_UNC_UNSUP))
		return;
	signal_error(fabric, node, fatal ? TLP_MSG_ERR_FATAL : TLP_MSG_ERR_NONFATAL);
}

/**
 * fabric_raise_error() - a function has detected an uncorrectable error
 * @fabric: the fabric
 * @node: the function
 * @error: its bit
 * @tlp: the header to log, if this kind of error has one
 * @advisory: another function also learns of the error and handles it, as the requester
 *	does with a UR completion. Unless it is fatal, it is then signalled as correctable.
 */
void fabric_raise_error(struct fabric *fabric, struct fabric_node *node, u32 error,
			const struct tlp *tlp, bool advisory)
{
	bool fatal = aer(node, PCI_ERR_UNCOR_SEVER) & error;

	fabric_trace(fabric, ERROR, .detail = __ffs(error), .from = node, .tlp = tlp,
		     .arg = { fatal ? TLPCRAFT_ERROR_FATAL :
			      advisory ? TLPCRAFT_ERROR_ADVISORY : TLPCRAFT_ERROR_NONFATAL });
	if (error == PCI_ERR_UNC_UNSUP)
		fabric_reg_set(node, DEVSTA, PCI_EXP_DEVSTA_URD);
	if (!advisory || fatal) {
		raise_uncorrectable(fabric, node, error, tlp, fatal);
	} else if (log_correctable(node, PCI_ERR_COR_ADV_NFAT)) {
		log_uncorrectable(node, error, tlp);
		if (reports(node, PCI_EXP_DEVCTL_CERE, error == PCI_ERR_UNC_UNSUP))
			signal_error(fabric, node, TLP_MSG_ERR_COR);
	}
}

/* Sets legacy PCI error bits. A bridge has one status register for each side. */
void fabric_set_status(struct fabric_node *node, const struct fabric_port *ingress, u16 bits)
{
	bool from_below = ingress && ingress->node == node && fabric_faces_down(node);

	fabric_reg_set(node, from_below ? PCI_SEC_STATUS : PCI_STATUS, bits);
}
