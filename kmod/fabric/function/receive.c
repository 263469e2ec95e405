// SPDX-License-Identifier: GPL-2.0-only
/* A device checks and routes each packet that it receives, then forwards or consumes it. */
#include "fabric/function/function.h"

#define SMALLEST_MPS	128

/* Only the completer of an atomic checks these. */
#define ATOMIC_RULES	(BIT_ULL(TLP_RULE_ATOMIC_LENGTH) | BIT_ULL(TLP_RULE_ATOMIC_ALIGNMENT))

static u64 check_ingress(const struct fabric_port *ingress, u8 vc,
			 const struct fabric_packet *packet, const struct fabric_node *receiver)
{
	struct tlp_link link = {
		.mps = receiver->cfg.mps,
		.unmapped_tcs = ingress->vc_of[packet->tc] == vc ? 0 : 0xff,
		.direction = ingress->from_above ? TLP_DOWNSTREAM : TLP_UPSTREAM,
	};

	return packet->violations | tlp_check_link(&packet->tlp, &link);
}

static void mark_malformed(struct fabric_route *route, struct fabric_node *node, u64 rules)
{
	route->action = FABRIC_DISCARD;
	route->node = node;
	route->rules = rules;
}

static void check_rules(const struct fabric_port *ingress, u8 vc, struct fabric_packet *packet)
{
	struct fabric_route *route = &packet->route;
	struct fabric_node *receiver = fabric_is_endpoint(ingress->node) ? route->node :
									   ingress->node;
	u64 rules = 0;

	/* A device does not check what it sends. The other end of the link does. */
	if (!route->from_outbox)
		rules = check_ingress(ingress, vc, packet, receiver);
	else if (route->action != FABRIC_FORWARD && route->action != FABRIC_BROADCAST)
		rules = packet->violations;

	rules &= ~(FABRIC_SPLIT_RULES | (route->action == FABRIC_CONSUME ? 0 : ATOMIC_RULES));
	/* These receivers also make every check that is optional. */
	if (rules)
		rules = tlp_rules_with_duty(rules, TLP_MUST_CHECK) |
			tlp_rules_with_duty(rules, TLP_MAY_CHECK);
	if (rules)
		mark_malformed(route, receiver, rules);
}

/* Most packets are well formed, small, and on their own VC. They cannot break a rule here. */
static bool is_plain(const struct fabric_port *ingress, u8 vc, const struct fabric_packet *packet)
{
	return !packet->violations && packet->family != TLP_FAMILY_MESSAGE &&
	       packet->data_credits <= SMALLEST_MPS / 16 &&
	       (ingress->vc_of[packet->tc] == vc || fabric_is_outbox(ingress));
}

static __always_inline void check_egress(struct fabric_packet *packet)
{
	struct fabric_route *route = &packet->route;

	route->egress = fabric_link_queue(route->node, packet->tc);
	if (unlikely(!route->egress)) {
		mark_malformed(route, route->node, BIT_ULL(TLP_RULE_TC_UNMAPPED));
	} else if (unlikely(packet->family == TLP_FAMILY_ATOMIC) &&
		   fabric_reg(route->node, FABRIC_DEVCTL2) &
		   PCI_EXP_DEVCTL2_ATOMIC_EGRESS_BLOCK) {
		route->action = FABRIC_REJECT;
		route->reason = TLPCRAFT_REASON_FABRIC_ATOMIC_BLOCKED;
	}
}

/* Routes @packet, which is at @ingress on @vc, unless it is malformed. Changes nothing else. */
__always_inline void fabric_check_and_route(struct fabric *fabric, struct fabric_port *ingress,
					    u8 vc, struct fabric_packet *packet)
{
	fabric_route(fabric, ingress, packet);
	packet->route.generation = fabric->generation;
	if (unlikely(!is_plain(ingress, vc, packet)))
		check_rules(ingress, vc, packet);
	if (packet->route.action == FABRIC_FORWARD)
		check_egress(packet);
}

static bool held_by(struct fabric_wait *wait, enum tlpcraft_wait kind, struct fabric_node *node,
		    const struct fabric_packet *packet)
{
	*wait = (struct fabric_wait){
		.kind = kind,
		.node = node,
		.arg = { packet->queue->vc, packet->class },
	};
	return false;
}

/* The gate of every rx queue and outbox */
__always_inline bool fabric_receive_gate(struct fabric *fabric, struct fabric_queue *queue,
					 struct fabric_packet *packet, struct fabric_wait *wait)
{
	struct fabric_port *ingress = queue->port;
	const struct fabric_route *route = &packet->route;
	u64 stall = fabric_setting(ingress->node, STALL);
	u8 vc = queue->vc;
	struct fabric_queue *completions;

	if (unlikely(stall) && stall & FABRIC_STALL_BIT(vc, packet->class) && ingress->peer &&
	    !fabric->enumerating)
		return held_by(wait, TLPCRAFT_WAIT_STALL, ingress->node, packet);
	if (route->generation != fabric->generation)
		fabric_check_and_route(fabric, ingress, vc, packet);

	if (route->action == FABRIC_FORWARD) {
		const struct fabric_port *egress = route->egress->port;

		/* From a locked read until Unlock, requests from other ports wait on VC0. */
		if (unlikely(egress->locked_by) && egress->locked_by != ingress &&
		    !route->egress->vc && packet->class != TLP_COMPLETION)
			return held_by(wait, TLPCRAFT_WAIT_LOCK, route->node, packet);
		return fabric_has_room(route->egress, packet->class, wait);
	}
	if (packet->class != TLP_NON_POSTED && route->action != FABRIC_BROADCAST)
		return true;

	/* A non-posted request is received only when there is room for its completions. */
	if (!fabric_has_memory(fabric, FABRIC_FOR_COMPLETION))
		return held_by(wait, TLPCRAFT_WAIT_BUFFER, route->node, packet);
	completions = fabric_send_queue(route->node, packet->tc);
	return packet->class != TLP_NON_POSTED || !completions ||
	       fabric_has_room(completions, TLP_COMPLETION, wait);
}

/* Drops @packet with no completion. Unlike hardware, the fabric tells the requester. */
void fabric_drop(struct fabric *fabric, struct fabric_packet *packet)
{
	struct fabric_transaction *transaction = fabric_deref(packet->transaction);

	if (transaction && packet->is_request)
		fabric_end(fabric, transaction, TLPCRAFT_DROPPED);
	fabric_packet_free(fabric, packet);
}

void fabric_explain_malformed(struct fabric *fabric, const struct fabric_packet *packet,
			      struct fabric_node *node, u64 rules)
{
	fabric_rejected(fabric, packet, node,
			packet->is_request ? TLPCRAFT_REASON_FABRIC_MALFORMED :
			TLPCRAFT_REASON_FABRIC_MALFORMED_COMPLETION,
			rules, 0);
}

/* No field of a Malformed TLP can be trusted, so a request gets no completion. */
void fabric_discard(struct fabric *fabric, struct fabric_node *node, struct fabric_packet *packet,
		    u64 rules)
{
	fabric_explain_malformed(fabric, packet, node, rules);
	fabric_raise_error(fabric, node, PCI_ERR_UNC_MALF_TLP, &packet->tlp, false);
	fabric_drop(fabric, packet);
}

/* Records in the result which function claimed the request. */
void fabric_record_claim(const struct fabric_packet *packet, struct fabric_transaction *transaction)
{
	const struct fabric_route *route = &packet->route;
	bool has_offset = route->bar != TLPCRAFT_NO_BAR || packet->of_config;

	transaction->claimer = route->node;
	transaction->result.flags |= TLPCRAFT_R_CLAIMED;
	transaction->result.function = fabric_id(route->node);
	transaction->result.bar = route->bar;
	transaction->result.offset = has_offset ? route->offset + tlp_lead(&packet->tlp) : 0;
}

/* Only the final receiver checks the ECRC, and only if ECRC checking is enabled. */
static bool ecrc_is_wrong(struct fabric *fabric, struct fabric_node *node,
			  struct fabric_packet *packet)
{
	const struct tlp *tlp = &packet->tlp;

	if (!(fabric_ecrc_control(node) & PCI_ERR_CAP_ECRC_CHKE) || tlp_ecrc(tlp) == tlp->ecrc)
		return false;
	fabric_rejected(fabric, packet, node, TLPCRAFT_REASON_FABRIC_ECRC, tlp->ecrc,
			tlp_ecrc(tlp));
	fabric_raise_error(fabric, node, PCI_ERR_UNC_ECRC, tlp, false);
	return true;
}

static bool ecrc_fails(struct fabric *fabric, struct fabric_packet *packet)
{
	return unlikely(packet->tlp.has_ecrc) && ecrc_is_wrong(fabric, packet->route.node, packet);
}

static void consume(struct fabric *fabric, struct fabric_port *ingress,
		    struct fabric_packet *packet)
{
	struct fabric_transaction *transaction = fabric_deref(packet->transaction);
	struct fabric_node *node = packet->route.node;

	if (transaction && packet->is_request)
		fabric_record_claim(packet, transaction);

	if (ecrc_fails(fabric, packet))
		fabric_drop(fabric, packet);
	else if (packet->class == TLP_COMPLETION)
		fabric_receive_completion(fabric, ingress, packet);
	else if (packet->family == TLP_FAMILY_MESSAGE)
		fabric_receive_message(fabric, node, packet);
	else
		fabric_receive_request(fabric, ingress, packet);
}

/* An IOMMU keeps a record of its own, and logs no PCIe error. */
static void block(struct fabric *fabric, struct fabric_packet *packet)
{
	const struct tlp *tlp = &packet->tlp;
	const struct tlpcraft_dma_fault fault = {
		.count = 1,
		.time_ns = fabric->now - fabric->epoch,
		.address = ALIGN_DOWN(tlp_address(tlp), SZ_4K),
		.requester = tlp_requester(tlp),
		.kind = tlp_has_data(tlp) ? TLPCRAFT_DMA_WRITE : TLPCRAFT_DMA_READ,
	};

	tlpcraft_dma_faults_add(&fabric_claim_of(fabric, tlp)->faults, &fault);
	fabric_complete_with(fabric, packet->route.node, packet, TLP_UR);
}

static void reject(struct fabric *fabric, struct fabric_packet *packet)
{
	const struct fabric_route *route = &packet->route;
	struct fabric_transaction *transaction = fabric_deref(packet->transaction);
	const struct tlp *tlp = &packet->tlp;

	if (transaction && packet->is_request && route->bar != TLPCRAFT_NO_BAR)
		fabric_record_claim(packet, transaction);
	fabric_explain_route(fabric, packet);

	if (route->reason == TLPCRAFT_REASON_FABRIC_CONTAINED) {
		bool ur = fabric_reg(route->node, FABRIC_DPC + PCI_EXP_DPC_CTL) &
			  FABRIC_DPC_CTL_ANSWER_UR;

		fabric_complete_with(fabric, route->node, packet, ur ? TLP_UR : TLP_CA);
	} else if (route->reason == TLPCRAFT_REASON_FABRIC_IOMMU) {
		block(fabric, packet);
	} else if (route->reason == TLPCRAFT_REASON_FABRIC_ACS_SOURCE ||
		   route->reason == TLPCRAFT_REASON_FABRIC_ACS_TRANSLATED) {
		fabric_set_status(route->node, route->node->port, PCI_STATUS_SIG_TARGET_ABORT);
		fabric_raise_error(fabric, route->node, PCI_ERR_UNC_ACSV, tlp,
				   packet->class == TLP_NON_POSTED);
		fabric_complete_with(fabric, route->node, packet, TLP_CA);
	} else if (packet->class == TLP_COMPLETION) {
		fabric_unexpected(fabric, route->node, packet);
	} else if (route->reason == TLPCRAFT_REASON_FABRIC_SERR_OFF ||
		   (tlp_family(tlp) == TLP_FAMILY_MESSAGE &&
		    tlp_code(tlp) == TLP_MSG_VENDOR_TYPE1)) {
		fabric_drop(fabric, packet);
	} else if (route->reason == TLPCRAFT_REASON_FABRIC_ATOMIC_BLOCKED) {
		fabric_raise_error(fabric, route->node, PCI_ERR_UNC_ATOMEG, tlp, true);
		fabric_complete_with(fabric, route->node, packet, TLP_CA);
	} else {
		fabric_refuse(fabric, route->node, packet, TLP_UR);
	}
}

static void forward(struct fabric *fabric, struct fabric_port *ingress,
		    struct fabric_packet *packet)
{
	struct fabric_queue *tx = packet->route.egress;

	if (unlikely(tlp_flag(&packet->tlp, TLP_EP)) && ingress->peer)
		fabric_set_status(ingress->node, ingress, PCI_STATUS_DETECTED_PARITY);
	if (unlikely(fabric_setting(ingress->device, FAULT)))
		fabric_inject_flip(fabric, ingress->device, packet);
	/* A locked read locks the path down. Its successful completion locks the path up. */
	if (packet->tlp.kind == TLP_MRDLK ||
	    (packet->tlp.kind == TLP_CPLDLK && ingress->locked_by == tx->port))
		tx->port->locked_by = ingress;
	fabric_enqueue(fabric, tx, packet, fabric->now);
}

static void receive_one(struct fabric *fabric, struct fabric_vc *vc, struct fabric_packet *packet)
{
	const struct fabric_route *route = &packet->route;
	struct fabric_port *ingress = vc->rx.port;

	if (vc->peer)
		fabric_credits_return(fabric, vc->peer, packet);
	fabric_hop(fabric, ingress, packet);

	if (route->action == FABRIC_FORWARD)
		forward(fabric, ingress, packet);
	else if (route->action == FABRIC_BROADCAST)
		fabric_broadcast(fabric, route->node, packet);
	else if (route->action == FABRIC_CONSUME)
		consume(fabric, ingress, packet);
	/* A corrupted TLP can also look malformed or unsupported, so the ECRC comes first. */
	else if (fabric_is_endpoint(route->node) && ecrc_fails(fabric, packet))
		fabric_drop(fabric, packet);
	else if (route->action == FABRIC_DISCARD)
		fabric_discard(fabric, route->node, packet, route->rules);
	else
		reject(fabric, packet);
}

void fabric_receive(struct fabric *fabric, struct fabric_actor *actor)
{
	struct fabric_vc *vc = container_of(actor, struct fabric_vc, receiver);
	struct fabric_packet *packet;

	while (vc->rx.classes && (packet = fabric_dequeue(fabric, &vc->rx, fabric_receive_gate)))
		receive_one(fabric, vc, packet);
}
