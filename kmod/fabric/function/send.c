// SPDX-License-Identifier: GPL-2.0-only
/* How a function sends the packets that it creates. */
#include "fabric/function/function.h"

/* Adds an ECRC if @node has ECRC generation enabled. */
void fabric_add_ecrc(struct fabric_node *node, struct tlp *tlp)
{
	if (fabric_ecrc_control(node) & PCI_ERR_CAP_ECRC_GENE)
		tlp_add_ecrc(tlp);
}

/* @queue is NULL if the packet's TC has no VC. The packet is then malformed. */
void fabric_send_into(struct fabric *fabric, struct fabric_node *node, struct fabric_queue *queue,
		      struct fabric_packet *packet)
{
	fabric_trace(fabric, SENT, .from = node, .packet = packet);
	if (queue)
		fabric_enqueue(fabric, queue, packet, max_t(u64, fabric->now, packet->due));
	else
		fabric_discard(fabric, node, packet, BIT_ULL(TLP_RULE_TC_UNMAPPED));
}

/* Sends @packet, with an ECRC if that is enabled, to where its header leads. */
void fabric_send(struct fabric *fabric, struct fabric_node *node, struct fabric_packet *packet)
{
	fabric_add_ecrc(node, &packet->tlp);
	fabric_send_into(fabric, node, fabric_send_queue(node, packet->tc), packet);
}

/*
 * Errors send messages, so this must not raise an error itself, or the calls would recurse.
 * It has no need to: a message uses TC0, which is always mapped to VC0.
 */
void fabric_send_message(struct fabric *fabric, struct fabric_node *node,
			 enum tlp_message_code code, const u8 *data)
{
	struct fabric_packet *packet;
	struct tlp tlp;

	tlp_init_message(&tlp, code, node->id);
	tlp.data = data;
	packet = fabric_packet_new(fabric, &tlp);
	if (!packet)
		return;
	packet->violations = tlp_check_form(&tlp);
	fabric_add_ecrc(node, &packet->tlp);
	fabric_trace(fabric, SENT, .from = node, .packet = packet);
	/* A message for the other end of the link is not routed, so it skips the outbox. */
	fabric_enqueue(fabric, tlp_routing(&tlp) == TLP_ROUTE_TO_ROOT ? fabric_send_queue(node, 0) :
		       &node->port->vc[0].tx, packet, fabric->now);
}

/* @attributes are bits of DW0. The caller fills in the payload. */
struct fabric_packet *fabric_memory_request(struct fabric *fabric, struct fabric_node *node,
					    enum tlp_kind kind, u64 address, u32 bytes,
					    u32 attributes)
{
	struct fabric_packet *packet;
	struct tlp tlp;

	tlp_init_addressed(&tlp, kind, address, bytes);
	tlp_set_transaction(&tlp, node->id, 0);
	tlp.dw[0] |= attributes;
	packet = fabric_packet_new(fabric, &tlp);
	if (packet)
		packet->violations = tlp_check_form(&tlp);
	return packet;
}

void fabric_send_write(struct fabric *fabric, struct fabric_node *node, u64 address,
		       const void *data, u32 bytes, u32 attributes)
{
	struct fabric_packet *packet = fabric_memory_request(fabric, node, TLP_MWR, address, bytes,
							     attributes);

	if (!packet)
		return;
	put_unaligned_le32(0, packet->payload);
	put_unaligned_le32(0, packet->payload + packet->tlp.data_size - 4);
	memcpy(packet->payload + address % 4, data, bytes);
	fabric_send(fabric, node, packet);
}
