// SPDX-License-Identifier: GPL-2.0-only
/* Messages: those that functions send by themselves, and what each does where it ends. */
#include "fabric/function/function.h"

#define SLOT_POWER_VALUE	GENMASK(7, 0)
#define SLOT_POWER_SCALE	GENMASK(9, 8)

void fab_send_slot_power(struct fabric *fabric, struct fab_node *port)
{
	u32 slot = fab_reg(port, FAB_EXP + PCI_EXP_SLTCAP);
	u8 data[4];

	if (!port->child || port->is.in_reset)
		return;
	put_unaligned_le32(FIELD_PREP(SLOT_POWER_VALUE, FIELD_GET(PCI_EXP_SLTCAP_SPLV, slot)) |
			   FIELD_PREP(SLOT_POWER_SCALE, FIELD_GET(PCI_EXP_SLTCAP_SPLS, slot)),
			   data);
	fab_send_message(fabric, port, TLP_MSG_SET_SLOT_POWER_LIMIT, data);
}

static void capture_slot_power(struct fab_node *first, const struct tlp *tlp)
{
	u32 limit = get_unaligned_le32(tlp->data);
	u32 captured = FIELD_PREP(PCI_EXP_DEVCAP_PWR_VAL, FIELD_GET(SLOT_POWER_VALUE, limit)) |
		       FIELD_PREP(PCI_EXP_DEVCAP_PWR_SCL, FIELD_GET(SLOT_POWER_SCALE, limit));

	for (struct fab_node *node = first; node; node = node->sibling)
		fab_reg_update(node, FAB_EXP + PCI_EXP_DEVCAP,
			       PCI_EXP_DEVCAP_PWR_VAL | PCI_EXP_DEVCAP_PWR_SCL, captured);
}

/* A switch sends one PME_TO_Ack when it has had one from every link below. */
static void gather(struct fabric *fabric, struct fab_node *device)
{
	fab_for_each_child(port, device)
		if (port->child && !port->is.in_reset && !port->port->turned_off)
			return;
	fab_for_each_child(port, device)
		port->port->turned_off = false;
	if (!fab_is_root(device))
		fab_send_message(fabric, device, TLP_MSG_PME_TO_ACK, NULL);
}

static bool supported(const struct fab_node *node, const struct fab_packet *packet)
{
	u8 code = tlp_code(&packet->tlp);

	if (tlp_rules_with_duty(packet->broken, TLP_UNSUPPORTED))
		return false;
	switch (code) {
	case TLP_MSG_SET_SLOT_POWER_LIMIT:
	case TLP_MSG_PM_ACTIVE_STATE_NAK:
		return !fab_faces_down(node);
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

static void obey(struct fabric *fabric, struct fab_node *node, const struct tlp *tlp)
{
	u8 code = tlp_code(tlp);

	if (code == TLP_MSG_SET_SLOT_POWER_LIMIT) {
		capture_slot_power(node, tlp);
	} else if (code == TLP_MSG_PME_TURN_OFF) {
		fab_send_message(fabric, node, TLP_MSG_PME_TO_ACK, NULL);
	} else if (!fab_faces_down(node)) {
		return;
	} else if (code == TLP_MSG_PME_TO_ACK) {
		node->port->turned_off = true;
		gather(fabric, node->parent);
	} else if (tlp_code_is_intx(code)) {
		fab_take_intx(fabric, node, code);
	} else if (code == TLP_MSG_PM_PME) {
		/* Root Status keeps the first requester's ID until software clears it. */
		if (!(fab_reg(node, FAB_EXP + PCI_EXP_RTSTA) & PCI_EXP_RTSTA_PME))
			fab_reg_update(node, FAB_EXP + PCI_EXP_RTSTA, PCI_EXP_RTSTA_PME | U16_MAX,
				       PCI_EXP_RTSTA_PME | tlp_requester(tlp));
	} else if (fab_dpc_stops(node, code)) {
		fab_dpc_trigger(fabric, node, tlp);
	} else if (code >= TLP_MSG_ERR_COR && code <= TLP_MSG_ERR_FATAL) {
		if (code != TLP_MSG_ERR_COR)
			fab_note_status(node, node->port, PCI_STATUS_SIG_SYSTEM_ERROR);
		fab_root_error(node, code, tlp_requester(tlp));
	}
}

/* No function knows any vendor's messages: type 0 is then an error, and type 1 is not. */
void fab_take_message(struct fabric *fabric, struct fab_node *node, struct fab_packet *packet)
{
	if (!supported(node, packet)) {
		fab_blame(fabric, packet, node, TLPCRAFT_REASON_FABRIC_MESSAGE,
			  tlp_code(&packet->tlp), 0);
		fab_refuse(fabric, node, packet, TLP_UR);
		return;
	}
	fab_delivered(fabric, node, packet);
	obey(fabric, node, &packet->tlp);
	fab_packet_free(fabric, packet);
}

static void copy_down(struct fabric *fabric, struct fab_node *port, const struct fab_packet *packet)
{
	struct fab_packet *copy = fab_packet_new(fabric, &packet->tlp);
	struct fab_queue *queue = fab_link_queue(port, tlp_tc(&packet->tlp));

	copy->broken = packet->broken;
	port->port->turned_off = false;
	fab_trace(fabric, HOP, .detail = TLPCRAFT_HOP_BROADCAST, .from = port->parent, .to = port,
		  .packet = copy);
	if (!queue)
		fab_discard(fabric, port, copy, BIT_ULL(TLP_RULE_TC_UNMAPPED));
	else
		fab_enqueue(fabric, queue, copy, fabric->now);
}

void fab_broadcast(struct fabric *fabric, struct fab_node *device, struct fab_packet *packet)
{
	fab_delivered(fabric, device, packet);
	fab_for_each_child(port, device)
		if (port->child && !port->is.in_reset)
			copy_down(fabric, port, packet);

	if (tlp_code(&packet->tlp) == TLP_MSG_UNLOCK) {
		if (device->port)
			device->port->locked_by = NULL;
		fab_for_each_child(port, device)
			port->port->locked_by = NULL;
		fab_wake_all(fabric);
	}
	if (tlp_code(&packet->tlp) == TLP_MSG_PME_TURN_OFF)
		gather(fabric, device);
	fab_packet_free(fabric, packet);
}
