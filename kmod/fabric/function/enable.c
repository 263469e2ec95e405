// SPDX-License-Identifier: GPL-2.0-only
/*
 * Checks a user's TLP against the control registers of its sender. A real function would
 * not send a TLP that they forbid. The fabric sends it and adds a remark to the result,
 * because it is often useful to see what the receiver does with it.
 */
#include "fabric/function/function.h"

/* A bit that the function does not implement forbids nothing. */
static bool is_clear(const struct fabric_node *node, u32 offset, u32 bit)
{
	return node->config[offset / 4].rw & bit && !(fabric_reg(node, offset) & bit);
}

/* These return the field that forbids the TLP, by its name in "tlpcraft write"; or NULL. */
static const char *check_tag(const struct fabric_node *node, u16 tag)
{
	if (tag >= 256 && is_clear(node, FABRIC_DEVCTL2, FABRIC_DEVCTL2_10BIT_TAGS))
		return "DevCtl2.10BitTagReq";
	if (tag >= 32 && tag < 256 && is_clear(node, FABRIC_DEVCTL, PCI_EXP_DEVCTL_EXT_TAG))
		return "DevCtl.ExtTag";
	return NULL;
}

static const char *check_attributes(const struct fabric_node *node, const struct tlp *tlp)
{
	if (tlp_flag(tlp, TLP_RO) && is_clear(node, FABRIC_DEVCTL, PCI_EXP_DEVCTL_RELAX_EN))
		return "DevCtl.RlxdOrd";
	if (tlp_flag(tlp, TLP_NS) && is_clear(node, FABRIC_DEVCTL, PCI_EXP_DEVCTL_NOSNOOP_EN))
		return "DevCtl.NoSnoop";
	if (tlp_flag(tlp, TLP_IDO) && is_clear(node, FABRIC_DEVCTL2, PCI_EXP_DEVCTL2_IDO_REQ_EN))
		return "DevCtl2.IDOReq";
	return NULL;
}

/* SERR# Enable is a second way to enable the two uncorrectable messages. */
static const char *check_error_message(const struct fabric_node *node, u8 code)
{
	if (code == TLP_MSG_ERR_COR && is_clear(node, FABRIC_DEVCTL, PCI_EXP_DEVCTL_CERE))
		return "DevCtl.CorrErr";
	if (node->cfg.command & PCI_COMMAND_SERR)
		return NULL;
	if (code == TLP_MSG_ERR_NONFATAL && is_clear(node, FABRIC_DEVCTL, PCI_EXP_DEVCTL_NFERE))
		return "DevCtl.NonFatalErr";
	if (code == TLP_MSG_ERR_FATAL && is_clear(node, FABRIC_DEVCTL, PCI_EXP_DEVCTL_FERE))
		return "DevCtl.FatalErr";
	return NULL;
}

static const char *check_request(const struct fabric_node *node, const struct tlp *tlp)
{
	enum tlp_family family = tlp_family(tlp);

	if (family == TLP_FAMILY_MESSAGE)
		return check_error_message(node, tlp_code(tlp));
	/* Bus Master Enable governs only what goes upstream. */
	if (family != TLP_FAMILY_CONFIG && !fabric_faces_down(node) &&
	    is_clear(node, PCI_COMMAND, PCI_COMMAND_MASTER))
		return "COMMAND.BusMaster";
	return NULL;
}

static void remark(struct fabric_transaction *transaction, const char *field, bool value)
{
	fabric_set_cause(transaction, transaction->node, TLPCRAFT_REASON_FABRIC_NOT_ENABLED, value,
			 0);
	scnprintf(transaction->cause.name, sizeof(transaction->cause.name), "%s", field);
}

static void check_payload(struct fabric_transaction *transaction, const struct tlp *tlp)
{
	const struct fabric_node *node = transaction->node;

	/* For the root complex, the MPS is that of the root port which the TLP leaves by. */
	if (tlp->data_size && tlp_family(tlp) == TLP_FAMILY_MEMORY)
		fabric_for_each_child(port, transaction->node)
			if (fabric_is_root(node) &&
			    fabric_window_at(port, TLP_FAMILY_MEMORY, tlp_address(tlp)))
				node = port;
	if (node->port && tlp->data_size > node->cfg.mps)
		fabric_set_cause(transaction, node, TLPCRAFT_REASON_FABRIC_MPS, tlp->data_size,
				 node->cfg.mps);
}

/* Sets the cause if the sender's registers forbid @tlp. Only an AtomicOp is then refused. */
bool fabric_may_send(struct fabric_transaction *transaction, const struct tlp *tlp)
{
	const struct fabric_node *node = transaction->node;
	bool message = tlp_family(tlp) == TLP_FAMILY_MESSAGE;
	const char *field;

	if (tlp_is_atomic(tlp) && is_clear(node, FABRIC_DEVCTL2, PCI_EXP_DEVCTL2_ATOMIC_REQ)) {
		fabric_set_cause(transaction, node, TLPCRAFT_REASON_FABRIC_ATOMIC_OFF, 0, 0);
		return false;
	}
	check_payload(transaction, tlp);
	if (tlp_is_completion(tlp))
		return true;

	field = check_request(node, tlp) ?: check_attributes(node, tlp);
	if (!field && tlp_class(tlp) == TLP_NON_POSTED && !transaction->any_tag)
		field = check_tag(node, tlp_tag(tlp));
	if (node->cfg.d3hot && !message)
		remark(transaction, "PM.State", false);
	else if (field)
		remark(transaction, field, true);
	else if (message && tlp_code_is_intx(tlp_code(tlp)) &&
		 tlp_code(tlp) < TLP_MSG_DEASSERT_INTA &&
		 node->cfg.command & PCI_COMMAND_INTX_DISABLE)
		remark(transaction, "COMMAND.DisINTx", false);
	return true;
}
