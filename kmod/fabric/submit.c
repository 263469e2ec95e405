// SPDX-License-Identifier: GPL-2.0-only
/*
 * Submitted requests. Each normally runs until the whole fabric is idle. A batch thus gives the
 * same results however it is split, and nothing is in flight between calls.
 *
 * From the first background request until the next wait, a foreground request runs the fabric
 * only until it has itself ended, so it races with the others.
 */
#include "fabric/run.h"

/* Uses some of the room that is reserved for @transaction. */
static void put_tlp(struct fabric *fabric, struct fabric_transaction *transaction,
		    enum tlpcraft_attr type, const struct tlp *tlp)
{
	size_t size = tlpcraft_record_room(sizeof(struct tlpcraft_packet) + tlp_size(tlp));

	tlpcraft_reply_put_tlp(fabric->reply, type, transaction->result.request, tlp);
	transaction->room -= size;
	fabric->reserved -= size;
	fabric->reply->reserved -= size;
}

static void launched(struct fabric *fabric, struct fabric_transaction *transaction)
{
	if (transaction->changed)
		put_tlp(fabric, transaction, TLPCRAFT_A_SENT, &transaction->request);
}

static void completion(struct fabric *fabric, struct fabric_transaction *transaction,
		       const struct tlp *cpl)
{
	struct tlp kept = *cpl;

	/* The room reserved for a completion does not cover prefixes. */
	kept.nr_prefixes = 0;
	transaction->result.origin = TLPCRAFT_ORIGIN_MODEL;
	put_tlp(fabric, transaction, TLPCRAFT_A_COMPLETION, &kept);
}

static void ended(struct fabric *fabric, struct fabric_transaction *transaction)
{
	fabric_list_append(&fabric->ended, &transaction->link);
}

static const struct fabric_client submitter = {
	.launched = launched,
	.completion = completion,
	.ended = ended,
};

/* A request that was reported as stalled keeps its tag, and may still be completed. */
static const struct fabric_client abandoned = { .ended = fabric_transaction_free };

/* Writes the result to the reply, and returns whether it is a failure. */
static bool report(struct fabric *fabric, struct fabric_transaction *transaction)
{
	struct tlpcraft_result *result = &transaction->result;
	struct tlpcraft_reply *reply = fabric->reply;
	bool failed = tlpcraft_result_failed(result);

	if (fabric->trace_cut)
		result->flags |= TLPCRAFT_R_TRACE_CUT;
	if (transaction->cause.reason)
		tlpcraft_reply_put(reply, TLPCRAFT_A_CAUSE, &transaction->cause,
				   sizeof(transaction->cause));
	tlpcraft_reply_put(reply, TLPCRAFT_A_RESULT, result, sizeof(*result));

	reply->reserved -= transaction->room;
	fabric->reserved -= transaction->room;
	fabric->nr_submitted--;
	transaction->room = 0;
	transaction->client = &abandoned;
	if (!transaction->open)
		fabric_transaction_free(fabric, transaction);
	return failed;
}

static void report_ended(struct fabric *fabric, const struct fabric_transaction *except)
{
	struct fabric_transaction *transaction;

	fabric_list_for_each(transaction, &fabric->ended)
		if (transaction != except)
			report(fabric, transaction);
}

static void mark_stalled(struct fabric *fabric, struct fabric_transaction *transaction,
			 enum fabric_stop stop, bool trace)
{
	if (stop == FABRIC_STUCK) {
		fabric_explain_stall(fabric, transaction, trace);
	} else {
		transaction->cause.reason = TLPCRAFT_REASON_NONE;
		fabric_set_cause(transaction, fabric_root(fabric),
				 stop == FABRIC_ENDLESS ? TLPCRAFT_REASON_FABRIC_ENDLESS :
				 TLPCRAFT_REASON_FABRIC_INTERRUPTED,
				 FABRIC_STEP_BUDGET, 0);
	}
	transaction->result.outcome = TLPCRAFT_STALLED;
	transaction->result.end_ns = fabric->now - fabric->epoch;
}

static bool has_ended(struct fabric *fabric, const void *transaction)
{
	return !((const struct fabric_transaction *)transaction)->open;
}

/* Marks every submitted request that has not ended, and returns whether there was one. */
static bool mark_all_stalled(struct fabric *fabric, enum fabric_stop stop)
{
	struct fabric_transaction *transaction;
	bool any = false;

	fabric_list_for_each(transaction, &fabric->open) {
		if (transaction->room) {
			mark_stalled(fabric, transaction, stop, !any);
			any = true;
		}
	}
	return any;
}

static bool run_in_foreground(struct fabric *fabric, struct fabric_transaction *transaction)
{
	bool racing = fabric->nr_submitted > 1;
	enum fabric_stop stop = fabric_run(fabric, racing ? has_ended : NULL, transaction);

	if (stop == FABRIC_STUCK && (racing || fabric->has_stalled)) {
		if (transaction->open)
			mark_stalled(fabric, transaction, stop, true);
		fabric->has_stalled = true;
	} else if (stop != FABRIC_DONE) {
		/* A doorbell write ends long before the transfer that it started can stall. */
		if (!transaction->open)
			mark_stalled(fabric, transaction, stop, true);
		mark_all_stalled(fabric, stop);
		fabric_purge(fabric);
	} else if (!racing) {
		fabric->has_stalled = false;
	}
	if (racing && fabric_idle(fabric))
		report_ended(fabric, transaction);
	return report(fabric, transaction);
}

/* Stalled packets stay in their queues, so that the user can inspect and release them. */
static void wait_for_all(struct fabric *fabric)
{
	enum fabric_stop stop = fabric_run(fabric, NULL, NULL);
	struct fabric_transaction *transaction;

	if (stop != FABRIC_DONE && !mark_all_stalled(fabric, stop) &&
	    !fabric_list_empty(&fabric->ended) && (stop != FABRIC_STUCK || !fabric->has_stalled))
		mark_stalled(fabric,
			     container_of(fabric->ended.prev, struct fabric_transaction, link),
			     stop, true);

	fabric->has_stalled = stop == FABRIC_STUCK;
	if (stop > FABRIC_STUCK)
		fabric_purge(fabric);
	report_ended(fabric, NULL);
	fabric_list_for_each(transaction, &fabric->open)
		if (transaction->room)
			report(fabric, transaction);
}

/* Follows the route that @packet would take now. */
static void follow_route(struct fabric *fabric, struct fabric_transaction *transaction,
			 struct fabric_packet *packet)
{
	const struct fabric_route *route = &packet->route;
	struct fabric_node *node = transaction->node;
	struct fabric_port *port = fabric_is_root(node) ? node->outbox : node->port->peer;
	u8 vc = fabric_is_root(node) ? 0 : node->port->vc_of[packet->tc];

	for (;; vc = route->egress->vc, port = route->node->port->peer) {
		if (port->peer)
			fabric_trace(fabric, HOP, .detail = TLPCRAFT_HOP_LINK,
				     .from = port->peer->node,
				     .to = port->node, .packet = packet, .arg = { vc });
		fabric_check_and_route(fabric, port, vc, packet);
		fabric_hop(fabric, port, packet);
		if (route->action != FABRIC_FORWARD)
			break;
	}
	if (route->action == FABRIC_CONSUME)
		fabric_record_claim(packet, transaction);
	else if (route->action == FABRIC_REJECT)
		fabric_explain_route(fabric, packet);
	else if (route->action == FABRIC_DISCARD)
		fabric_explain_malformed(fabric, packet, route->node, route->rules);
}

static struct fabric_packet *new_request(struct fabric *fabric, const struct tlp *tlp,
					 u64 violations)
{
	struct fabric_packet *packet = fabric_packet_new(fabric, tlp);

	packet->violations = violations;
	return packet;
}

static void dry_run(struct fabric *fabric, struct fabric_transaction *transaction,
		    const struct tlp *tlp, u64 violations)
{
	u64 random = fabric->random;
	struct fabric_packet *packet = new_request(fabric, tlp, violations);

	if (transaction->changed && tlp->has_ecrc)
		packet->tlp.ecrc = tlp_ecrc(tlp) ^ transaction->ecrc_error;
	transaction->request = packet->tlp;
	launched(fabric, transaction);

	fabric_packet_join(packet, transaction, true);
	follow_route(fabric, transaction, packet);
	fabric_end(fabric, transaction, TLPCRAFT_DRY_RUN);
	fabric_packet_free(fabric, packet);
	fabric->random = random;
}

static bool refuse(struct fabric_transaction *transaction, enum tlpcraft_fabric_reason reason,
		   u64 arg0, u64 arg1)
{
	fabric_set_cause(transaction, transaction->node, reason, arg0, arg1);
	return false;
}

static bool has_link(struct fabric_transaction *transaction, const struct tlp *tlp)
{
	const struct fabric_node *node = transaction->node;
	bool local = tlp_family(tlp) == TLP_FAMILY_MESSAGE && tlp_routing(tlp) >= TLP_ROUTE_LOCAL;

	if (fabric_is_root(node) ? local : !node->port->peer)
		return refuse(transaction, TLPCRAFT_REASON_FABRIC_NO_LINK, 0, 0);

	/* The sender's link may be down, or any bridge above may hold the sender in reset. */
	for (node = fabric_faces_down(node) ? node : node->parent; node; node = node->parent) {
		if (node->cfg.in_reset) {
			fabric_set_cause(transaction, node, fabric_down_reason(node), 0, 0);
			return false;
		}
	}
	return true;
}

static bool well_formed(struct fabric_transaction *transaction, const struct tlp *tlp)
{
	const struct fabric_node *reader = transaction->node;
	u64 rules = tlp_check(tlp);

	/* The root complex has the largest MRRS of its functions. */
	if (fabric_is_root(reader))
		fabric_for_each_child(port, transaction->node)
			reader = port->cfg.mrrs > reader->cfg.mrrs ? port : reader;
	if (rules) {
		transaction->cause = (struct tlpcraft_cause){
			.request = transaction->result.request,
		};
		tlpcraft_cause_malformed(&transaction->cause, rules);
		return false;
	}
	if (tlp_is_memory_read(tlp) && 4 * tlp_length(tlp) > reader->cfg.mrrs) {
		fabric_set_cause(transaction, reader, TLPCRAFT_REASON_FABRIC_MRRS,
				 4 * tlp_length(tlp), reader->cfg.mrrs);
		return false;
	}
	return true;
}

/* One reply may have to hold the completions of all background requests. */
static bool too_much_reserved(const struct fabric *fabric, const struct tlpcraft_batch *batch,
			      size_t more)
{
	return batch->background && fabric->reserved + more > fabric->reply->size / 4 * 3;
}

/* Moves a request to where the named BAR's register now puts it. */
static bool follow_bar(struct fabric *fabric, const struct tlpcraft_bar_name *name,
		       struct fabric_transaction *transaction, struct tlp *tlp)
{
	const struct fabric_node *node = &fabric->node[name->index];
	const struct fabric_bar *bar = &node->bar[name->bar];
	u64 shift = tlpcraft_bar_shift(name, bar->address), address = tlp_address(tlp) + shift;
	bool io = bar->type & PCI_BASE_ADDRESS_SPACE_IO;
	bool same = tlpcraft_name_has_ids(name, fabric_setting(node, VENDOR),
					  fabric_setting(node, DEVICE));

	if (!same || io != (tlp_family(tlp) == TLP_FAMILY_IO) || !bar->address ||
	    address - bar->address >= bar->size) {
		transaction->cause = (struct tlpcraft_cause){
			.request = transaction->result.request,
			.reason = same ? TLPCRAFT_REASON_BAR_CHANGED :
					 TLPCRAFT_REASON_DEVICE_CHANGED,
			.function = fabric_id(node),
			.arg = { name->bar },
		};
		return false;
	}
	transaction->changed = shift;
	if (shift)
		tlp_set_address(tlp, address);
	return true;
}

static bool admit(struct fabric *fabric, const struct tlpcraft_batch *batch,
		  struct fabric_transaction *transaction, const struct tlp *tlp)
{
	u16 requester = tlp_requester(tlp), tag = tlp_tag(tlp);

	if (batch->domain)
		return refuse(transaction, TLPCRAFT_REASON_FABRIC_DOMAIN, batch->domain, 0);
	if (!(batch->flags & TLPCRAFT_F_MALFORMED) && !well_formed(transaction, tlp))
		return false;
	if (!has_link(transaction, tlp))
		return false;
	if (!(batch->flags & TLPCRAFT_F_MALFORMED) && !fabric_may_send(transaction, tlp))
		return false;
	if (!transaction->any_tag && tlp_class(tlp) == TLP_NON_POSTED &&
	    fabric_find_transaction(fabric, requester, tag))
		return refuse(transaction, TLPCRAFT_REASON_FABRIC_TAG_IN_USE, requester, tag);
	if (!fabric_has_memory(fabric, FABRIC_FOR_REQUEST) || tlp->data_size > TLP_MAX_SIZE ||
	    too_much_reserved(fabric, batch, 0))
		return refuse(transaction, TLPCRAFT_REASON_FABRIC_FULL, 0, 0);
	return true;
}

static void start(struct fabric *fabric, const struct tlpcraft_batch *batch,
		  struct fabric_transaction *transaction, struct tlp *tlp)
{
	u32 dw0 = tlp->dw[0];
	u64 violations;

	transaction->any_tag = batch->flags & TLPCRAFT_F_ANY_TAG;
	if ((tlpcraft_goes_by_name(batch, tlp) &&
	     !follow_bar(fabric, &batch->bar, transaction, tlp)) ||
	    !admit(fabric, batch, transaction, tlp)) {
		fabric_end(fabric, transaction, TLPCRAFT_REFUSED);
		return;
	}
	transaction->ecrc_error = tlp->has_ecrc ? tlp->ecrc ^ tlp_ecrc(tlp) : 0;
	/* The root chooses the config type by the bus number, and adds an ECRC if enabled. */
	if (fabric_is_root(transaction->node)) {
		if (tlp_family(tlp) == TLP_FAMILY_CONFIG)
			fabric_set_config_type(tlp, tlp_target(tlp) >> 8);
		if (!tlp_flag(tlp, TLP_TD))
			fabric_add_ecrc(transaction->node, tlp);
	}
	transaction->changed |= tlp->dw[0] != dw0;
	/* Without this flag, admit() has found none. */
	violations = batch->flags & TLPCRAFT_F_MALFORMED ? tlp_check_form(tlp) : 0;
	if (batch->flags & TLPCRAFT_F_DRY_RUN)
		dry_run(fabric, transaction, tlp, violations);
	else
		fabric_send_request(fabric, transaction, new_request(fabric, tlp, violations));
}

static bool has_space(struct fabric *fabric, const void *unused)
{
	return fabric_has_memory(fabric, FABRIC_FOR_REQUEST);
}

/* Returns whether the request failed. */
static bool submit_one(struct fabric *fabric, const struct tlpcraft_batch *batch, struct tlp *tlp,
		       u32 room)
{
	struct fabric_node *node =
		&fabric->node[batch->from == TLPCRAFT_NO_INDEX ? 0 : batch->from];
	struct fabric_transaction *transaction = fabric_transaction_new(fabric, node, &submitter);

	transaction->result.request = fabric->latest;
	transaction->origin = fabric_ref(transaction);
	transaction->room = room;
	fabric->origin = transaction->origin;
	fabric->reply->reserved += room;
	fabric->reserved += room;
	fabric->nr_submitted++;

	start(fabric, batch, transaction, tlp);
	if (transaction->result.outcome == TLPCRAFT_REFUSED ||
	    transaction->result.outcome == TLPCRAFT_DRY_RUN)
		return report(fabric, transaction);
	return !batch->background && run_in_foreground(fabric, transaction);
}

/* With too many background requests, the fabric must run before it can accept more. */
static void make_space(struct fabric *fabric, const struct tlpcraft_batch *batch, size_t room)
{
	/* Even a refused request needs a transaction, and only reporting results frees those. */
	bool needs_results = fabric->transactions.nr_free <= 2 ||
			     too_much_reserved(fabric, batch, room);

	if (likely(!needs_results && has_space(fabric, NULL)) || batch->flags & TLPCRAFT_F_DRY_RUN)
		return;
	fabric_run(fabric, needs_results ? NULL : has_space, NULL);
	report_ended(fabric, NULL);
}

static int submit_all(struct fabric *fabric, const struct tlpcraft_batch *batch)
{
	struct tlpcraft_reply *reply = fabric->reply;
	u64 first_step = fabric->steps;
	int started = 0;

	while (started < batch->count) {
		struct tlp tlp = batch->tlps[started];
		size_t room;
		bool failed;

		/* A request that follows its BAR above 4 GiB gets a longer header. */
		room = tlpcraft_answer_room(&tlp) + (tlpcraft_given(batch, BAR) ? sizeof(u32) : 0);
		make_space(fabric, batch, room);
		if (reply->reserved + room > tlpcraft_reply_room(reply))
			break;
		/* A traced batch ends early, so each request has most of a reply for its events. */
		if (started && fabric_tracing(fabric, TLPCRAFT_EVENT_SENT) &&
		    reply->used > reply->size / 8)
			break;
		/* Other users wait for a batch, so it ends after half of a run's step budget. */
		if (started &&
		    (fabric->steps - first_step >= FABRIC_STEP_BUDGET / 2 || tlp_yield()))
			break;

		fabric->latest = batch->first + started++;
		failed = submit_one(fabric, batch, &tlp, room);
		if (fabric->trace_cut || (failed && !(batch->flags & TLPCRAFT_F_KEEP_GOING)))
			break;
	}
	return started;
}

int fabric_submit(struct fabric *fabric, const struct tlpcraft_batch *batch)
{
	struct tlpcraft_reply *reply = fabric->reply;
	int started;

	if (fabric_deliver_kept(fabric))
		return tlpcraft_reply_error(reply, -EMSGSIZE, "no room for the answers in flight");

	fabric->events = batch->flags & TLPCRAFT_F_TRACE ? U32_MAX : BIT(TLPCRAFT_EVENT_WAITS);
	fabric->submit_events = fabric->events;
	reply->reserved += fabric->reserved;
	started = submit_all(fabric, batch);
	if (batch->wait)
		wait_for_all(fabric);
	reply->reserved -= fabric->reserved;
	return started;
}
