// SPDX-License-Identifier: GPL-2.0-only
/* Receiving: a device checks a packet, routes it, and passes it on or deals with it. */
#include "fabric/function/function.h"

/* Only the completer of an atomic checks these. */
#define ATOMIC_RULES	(BIT_ULL(TLP_RULE_ATOMIC_LENGTH) | BIT_ULL(TLP_RULE_ATOMIC_ALIGNMENT))

static u64 check_ingress(const struct fab_port *ingress, u8 vc, const struct fab_packet *packet,
			 const struct fab_node *receiver)
{
	struct tlp_link link = {
		.mps = receiver->is.mps,
		.unmapped_tcs = ingress->vc_of[tlp_tc(&packet->tlp)] == vc ? 0 : 0xff,
		.direction = ingress->upper == ingress->node ? TLP_UPSTREAM : TLP_DOWNSTREAM,
	};

	return packet->broken | tlp_check_link(&packet->tlp, &link);
}

static void mark_malformed(struct fab_route *route, struct fab_node *node, u64 rules)
{
	route->action = FAB_DISCARD;
	route->node = node;
	route->rules = rules;
}

static void check_egress(struct fab_packet *packet)
{
	struct fab_route *route = &packet->route;

	route->vc = route->node->port->vc_of[tlp_tc(&packet->tlp)];
	if (unlikely(route->vc == FAB_NO_VC)) {
		mark_malformed(route, route->node, BIT_ULL(TLP_RULE_TC_UNMAPPED));
	} else if (unlikely(tlp_family(&packet->tlp) == TLP_FAMILY_ATOMIC) &&
		   fab_reg(route->node, FAB_DEVCTL2) &
		   PCI_EXP_DEVCTL2_ATOMIC_EGRESS_BLOCK) {
		route->action = FAB_REJECT;
		route->reason = TLPCRAFT_REASON_FABRIC_ATOMIC_BLOCKED;
	}
}

/* Routes @packet, which is at @ingress on @vc, unless it is malformed. Changes nothing else. */
void fab_examine(struct fabric *fabric, struct fab_port *ingress, u8 vc, struct fab_packet *packet)
{
	struct fab_route *route = &packet->route;
	struct fab_node *receiver = ingress->node;
	u64 rules = 0;

	fab_route(fabric, ingress, packet);
	route->generation = fabric->generation;
	if (fab_is_endpoint(receiver))
		receiver = route->node;

	/* A device does not check what it sends: that is for the far end of the link. */
	if (!fab_is_outbox(ingress))
		rules = check_ingress(ingress, vc, packet, receiver);
	else if (route->action != FAB_FORWARD && route->action != FAB_BROADCAST)
		rules = packet->broken;

	rules &= ~(FAB_SPLIT_RULES | (route->action == FAB_CONSUME ? 0 : ATOMIC_RULES));
	/* These receivers also make every check that is optional. */
	if (unlikely(rules))
		rules = tlp_rules_with_duty(rules, TLP_MUST_CHECK) |
			tlp_rules_with_duty(rules, TLP_MAY_CHECK);
	if (unlikely(rules))
		mark_malformed(route, receiver, rules);
	else if (route->action == FAB_FORWARD)
		check_egress(packet);
}

static bool held_by(struct fab_wait *wait, enum tlpcraft_wait kind, struct fab_node *node,
		    const struct fab_packet *packet)
{
	*wait = (struct fab_wait){
		.kind = kind,
		.node = node,
		.arg = { packet->queue->vc, packet->class },
	};
	return false;
}

/* The gate of every rx queue and outbox */
bool fab_receive_gate(struct fabric *fabric, struct fab_packet *packet, struct fab_wait *wait)
{
	struct fab_port *ingress = packet->queue->port;
	const struct fab_route *route = &packet->route;
	u64 stall = fab_setting(ingress->node, STALL);
	u8 vc = packet->queue->vc;
	struct fab_queue *answers;

	if (unlikely(stall) && stall & FAB_STALL_BIT(vc, packet->class) && ingress->peer &&
	    !fabric->enumerating)
		return held_by(wait, TLPCRAFT_WAIT_STALL, ingress->node, packet);
	if (route->generation != fabric->generation)
		fab_examine(fabric, ingress, vc, packet);

	if (route->action == FAB_FORWARD) {
		struct fab_port *egress = route->node->port;

		/* From a locked read until Unlock, requests from other ports wait on VC0. */
		if (egress->locked_by && egress->locked_by != ingress && !route->vc &&
		    packet->class != TLP_COMPLETION)
			return held_by(wait, TLPCRAFT_WAIT_LOCK, route->node, packet);
		return fab_has_room(&egress->vc[route->vc].tx, packet->class, wait);
	}
	if (packet->class != TLP_NON_POSTED && route->action != FAB_BROADCAST)
		return true;

	/* A non-posted request is received only when there is room for its completions. */
	if (!fab_can_afford(fabric, FAB_TO_ANSWER))
		return held_by(wait, TLPCRAFT_WAIT_BUFFER, route->node, packet);
	answers = fab_send_queue(route->node, tlp_tc(&packet->tlp));
	return packet->class != TLP_NON_POSTED || !answers ||
	       fab_has_room(answers, TLP_COMPLETION, wait);
}

/* Ends @packet with no answer. The model tells its requester, which hardware could not. */
void fab_drop(struct fabric *fabric, struct fab_packet *packet)
{
	struct fab_transaction *transaction = fab_deref(packet->transaction);

	if (transaction && packet->is_request)
		fab_end(fabric, transaction, TLPCRAFT_DROPPED);
	fab_packet_free(fabric, packet);
}

void fab_blame_malformed(struct fabric *fabric, const struct fab_packet *packet,
			 struct fab_node *node, u64 rules)
{
	fab_blame(fabric, packet, node, packet->is_request ? TLPCRAFT_REASON_FABRIC_MALFORMED :
		  TLPCRAFT_REASON_FABRIC_MALFORMED_COMPLETION, rules, 0);
}

/* Nothing in a Malformed TLP can be trusted, so not even a request gets an answer. */
void fab_discard(struct fabric *fabric, struct fab_node *node, struct fab_packet *packet, u64 rules)
{
	fab_blame_malformed(fabric, packet, node, rules);
	fab_error(fabric, node, PCI_ERR_UNC_MALF_TLP, &packet->tlp, false);
	fab_drop(fabric, packet);
}

/* Says that @node has accepted @packet, which ends a posted request. */
void fab_delivered(struct fabric *fabric, struct fab_node *node, struct fab_packet *packet)
{
	struct fab_transaction *transaction = fab_deref(packet->transaction);

	fab_trace(fabric, DELIVERED, .detail = packet->route.bar, .from = node, .packet = packet,
		  .arg = { packet->route.offset, fabric->moves,
			   packet->route.action == FAB_BROADCAST });
	if (transaction && packet->is_request && packet->class != TLP_NON_POSTED)
		fab_end(fabric, transaction, TLPCRAFT_POSTED);
}

/* Notes in the result which function a request has come to. */
void fab_note_claim(const struct fab_packet *packet, struct fab_transaction *transaction)
{
	const struct fab_route *route = &packet->route;
	bool has_offset = route->bar != TLPCRAFT_NO_BAR || packet->of_config;

	transaction->claimer = route->node;
	transaction->result.flags |= TLPCRAFT_R_CLAIMED;
	transaction->result.function = fab_address(route->node);
	transaction->result.bar = route->bar;
	transaction->result.offset = has_offset ? route->offset + tlp_lead(&packet->tlp) : 0;
}

/* Only the final receiver checks the ECRC, and only if it was told to. */
static bool ecrc_fails(struct fabric *fabric, struct fab_node *node, struct fab_packet *packet)
{
	const struct tlp *tlp = &packet->tlp;

	if (!tlp->has_ecrc || !(fab_ecrc_control(node) & PCI_ERR_CAP_ECRC_CHKE) ||
	    tlp_ecrc(tlp) == tlp->ecrc)
		return false;
	fab_blame(fabric, packet, node, TLPCRAFT_REASON_FABRIC_ECRC, tlp->ecrc, tlp_ecrc(tlp));
	fab_error(fabric, node, PCI_ERR_UNC_ECRC, tlp, false);
	return true;
}

static void consume(struct fabric *fabric, struct fab_port *ingress, struct fab_packet *packet)
{
	struct fab_transaction *transaction = fab_deref(packet->transaction);
	struct fab_node *node = packet->route.node;

	if (transaction && packet->is_request)
		fab_note_claim(packet, transaction);

	if (ecrc_fails(fabric, node, packet))
		fab_drop(fabric, packet);
	else if (packet->class == TLP_COMPLETION)
		fab_take_completion(fabric, ingress, packet);
	else if (tlp_family(&packet->tlp) == TLP_FAMILY_MESSAGE)
		fab_take_message(fabric, node, packet);
	else
		fab_serve(fabric, ingress, packet);
}

static void reject(struct fabric *fabric, struct fab_packet *packet)
{
	const struct fab_route *route = &packet->route;
	struct fab_transaction *transaction = fab_deref(packet->transaction);
	const struct tlp *tlp = &packet->tlp;

	if (transaction && packet->is_request && route->bar != TLPCRAFT_NO_BAR)
		fab_note_claim(packet, transaction);
	fab_blame_route(fabric, packet);

	if (route->reason == TLPCRAFT_REASON_FABRIC_CONTAINED) {
		bool ur = fab_reg(route->node, FAB_DPC + PCI_EXP_DPC_CTL) & FAB_DPC_CTL_ANSWER_UR;

		fab_answer_status(fabric, route->node, packet, ur ? TLP_UR : TLP_CA);
	} else if (packet->class == TLP_COMPLETION) {
		fab_unexpected(fabric, route->node, packet);
	} else if (route->reason == TLPCRAFT_REASON_FABRIC_SERR_OFF ||
		   (tlp_family(tlp) == TLP_FAMILY_MESSAGE &&
		    tlp_code(tlp) == TLP_MSG_VENDOR_TYPE1)) {
		fab_drop(fabric, packet);
	} else if (route->reason == TLPCRAFT_REASON_FABRIC_ATOMIC_BLOCKED) {
		fab_error(fabric, route->node, PCI_ERR_UNC_ATOMEG, tlp, true);
		fab_answer_status(fabric, route->node, packet, TLP_CA);
	} else {
		fab_refuse(fabric, route->node, packet, TLP_UR);
	}
}

static void forward(struct fabric *fabric, struct fab_port *ingress, struct fab_packet *packet)
{
	struct fab_port *egress = packet->route.node->port;

	if (unlikely(tlp_flag(&packet->tlp, TLP_EP)) && ingress->peer)
		fab_note_status(ingress->node, ingress, PCI_STATUS_DETECTED_PARITY);
	fab_flip(fabric, fab_device(ingress->node), packet);
	/* A locked read locks the path down. Its successful completion locks the path up. */
	if (packet->tlp.kind == TLP_MRDLK ||
	    (packet->tlp.kind == TLP_CPLDLK && ingress->locked_by == egress))
		egress->locked_by = ingress;
	fab_enqueue(fabric, &egress->vc[packet->route.vc].tx, packet, fabric->now);
}

static void receive_one(struct fabric *fabric, struct fab_queue *queue, struct fab_packet *packet)
{
	const struct fab_route *route = &packet->route;
	struct fab_port *ingress = queue->port;

	if (ingress->peer)
		fab_credits_return(fabric, ingress, queue->vc, packet);
	fab_take_hop(fabric, ingress, packet);

	if (route->action == FAB_FORWARD)
		forward(fabric, ingress, packet);
	else if (route->action == FAB_BROADCAST)
		fab_broadcast(fabric, route->node, packet);
	else if (route->action == FAB_CONSUME)
		consume(fabric, ingress, packet);
	/* A corrupted TLP can also look malformed or unsupported, so the ECRC comes first. */
	else if (fab_is_endpoint(route->node) && ecrc_fails(fabric, route->node, packet))
		fab_drop(fabric, packet);
	else if (route->action == FAB_DISCARD)
		fab_discard(fabric, route->node, packet, route->rules);
	else
		reject(fabric, packet);
}

void fab_receive(struct fabric *fabric, struct fab_actor *actor)
{
	struct fab_queue *queue = &container_of(actor, struct fab_vc, receiver)->rx;
	struct fab_packet *packet;

	while (queue->classes && (packet = fab_queue_take(fabric, queue)))
		receive_one(fabric, queue, packet);
}
