// SPDX-License-Identifier: GPL-2.0-only
/* What a function does with the messages that it receives. */
#include "fabric/function/function.h"

#define SLOT_POWER_VALUE	GENMASK(7, 0)
#define SLOT_POWER_SCALE	GENMASK(9, 8)

void fabric_send_slot_power(struct fabric *fabric, struct fabric_node *port)
{
	u32 slot = fabric_reg(port, FABRIC_EXP + PCI_EXP_SLTCAP);
	u8 data[4];

	if (!port->child || port->cfg.in_reset)
		return;
	put_unaligned_le32(FIELD_PREP(SLOT_POWER_VALUE, FIELD_GET(PCI_EXP_SLTCAP_SPLV, slot)) |
			   FIELD_PREP(SLOT_POWER_SCALE, FIELD_GET(PCI_EXP_SLTCAP_SPLS, slot)),
			   data);
	fabric_send_message(fabric, port, TLP_MSG_SET_SLOT_POWER_LIMIT, data);
}

static void capture_slot_power(struct fabric_node *first, const struct tlp *tlp)
{
	u32 limit = get_unaligned_le32(tlp->data);
	u32 captured = FIELD_PREP(PCI_EXP_DEVCAP_PWR_VAL, FIELD_GET(SLOT_POWER_VALUE, limit)) |
		       FIELD_PREP(PCI_EXP_DEVCAP_PWR_SCL, FIELD_GET(SLOT_POWER_SCALE, limit));

	for (struct fabric_node *node = first; node; node = node->sibling)
		fabric_reg_update(node, FABRIC_EXP + PCI_EXP_DEVCAP,
				  PCI_EXP_DEVCAP_PWR_VAL | PCI_EXP_DEVCAP_PWR_SCL, captured);
}

/* A switch sends one PME_TO_Ack when it has received one on every link below. */
static void gather(struct fabric *fabric, struct fabric_node *device)
{
	fabric_for_each_child(port, device)
		if (port->child && !port->cfg.in_reset && !port->port->turned_off)
			return;
	fabric_for_each_child(port, device)
		port->port->turned_off = false;
	if (!fabric_is_root(device))
		fabric_send_message(fabric, device, TLP_MSG_PME_TO_ACK, NULL);
}

static bool supported(const struct fabric_node *node, const struct fabric_packet *packet)
{
	u8 code = tlp_code(&packet->tlp);

	if (tlp_rules_with_duty(packet->violations, TLP_UNSUPPORTED))
		return false;
	switch (code) {
	case TLP_MSG_SET_SLOT_POWER_LIMIT:
	case TLP_MSG_PM_ACTIVE_STATE_NAK:
		return !fabric_faces_down(node);
	case TLP_MSG_UNLOCK:
	case TLP_MSG_PM_PME:
	case TLP_MSG_PME_TURN_OFF:
	case TLP_MSG_PME_TO_ACK:
	case TLP_MSG_ERR_COR:
	case TLP_MSG_ERR_NONFATAL:
	case TLP_MSG_ERR_FATAL:
	case TLP_MSG_VENDOR_TYPE1:
		return true;
	default:
		/* The codes from 0x40 were hot-plug signals, and are to be ignored. */
		return tlp_code_is_intx(code) || (code & 0xf0) == 0x40;
	}
}

static void handle(struct fabric *fabric, struct fabric_node *node, const struct tlp *tlp)
{
	u8 code = tlp_code(tlp);

	if (code == TLP_MSG_SET_SLOT_POWER_LIMIT) {
		capture_slot_power(node, tlp);
	} else if (code == TLP_MSG_PME_TURN_OFF) {
		fabric_send_message(fabric, node, TLP_MSG_PME_TO_ACK, NULL);
	} else if (!fabric_faces_down(node)) {
		return;
	} else if (code == TLP_MSG_PME_TO_ACK) {
		node->port->turned_off = true;
		gather(fabric, node->parent);
	} else if (tlp_code_is_intx(code)) {
		fabric_receive_intx(fabric, node, code);
	} else if (code == TLP_MSG_PM_PME) {
		/* Root Status keeps the first requester's ID until software clears it. */
		if (!(fabric_reg(node, FABRIC_EXP + PCI_EXP_RTSTA) & PCI_EXP_RTSTA_PME))
			fabric_reg_update(node, FABRIC_EXP + PCI_EXP_RTSTA,
					  PCI_EXP_RTSTA_PME | U16_MAX,
					  PCI_EXP_RTSTA_PME | tlp_requester(tlp));
	} else if (fabric_dpc_stops(node, code)) {
		fabric_dpc_trigger(fabric, node, tlp);
	} else if (code >= TLP_MSG_ERR_COR && code <= TLP_MSG_ERR_FATAL) {
		if (code != TLP_MSG_ERR_COR)
			fabric_set_status(node, node->port, PCI_STATUS_SIG_SYSTEM_ERROR);
		fabric_root_error(node, code, tlp_requester(tlp));
	}
}

/* No vendor-defined message is supported. Type 0 is then an error, and type 1 is ignored. */
void fabric_receive_message(struct fabric *fabric, struct fabric_node *node,
			    struct fabric_packet *packet)
{
	if (!supported(node, packet)) {
		fabric_rejected(fabric, packet, node, TLPCRAFT_REASON_FABRIC_MESSAGE,
				tlp_code(&packet->tlp), 0);
		fabric_refuse(fabric, node, packet, TLP_UR);
		return;
	}
	fabric_delivered(fabric, node, packet);
	handle(fabric, node, &packet->tlp);
	fabric_packet_free(fabric, packet);
}

static void copy_down(struct fabric *fabric, struct fabric_node *port,
		      const struct fabric_packet *packet)
{
	struct fabric_packet *copy = fabric_packet_new(fabric, &packet->tlp);
	struct fabric_queue *queue = fabric_link_queue(port, packet->tc);

	copy->violations = packet->violations;
	port->port->turned_off = false;
	fabric_trace(fabric, HOP, .detail = TLPCRAFT_HOP_BROADCAST, .from = port->parent,
		     .to = port, .packet = copy);
	if (!queue)
		fabric_discard(fabric, port, copy, BIT_ULL(TLP_RULE_TC_UNMAPPED));
	else
		fabric_enqueue(fabric, queue, copy, fabric->now);
}

void fabric_broadcast(struct fabric *fabric, struct fabric_node *device,
		      struct fabric_packet *packet)
{
	fabric_delivered(fabric, device, packet);
	fabric_for_each_child(port, device)
		if (port->child && !port->cfg.in_reset)
			copy_down(fabric, port, packet);

	if (tlp_code(&packet->tlp) == TLP_MSG_UNLOCK) {
		if (device->port)
			device->port->locked_by = NULL;
		fabric_for_each_child(port, device)
			port->port->locked_by = NULL;
		fabric_wake_all(fabric);
	}
	if (tlp_code(&packet->tlp) == TLP_MSG_PME_TURN_OFF)
		gather(fabric, device);
	fabric_packet_free(fabric, packet);
}
