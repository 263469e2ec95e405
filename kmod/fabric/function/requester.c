// SPDX-License-Identifier: GPL-2.0-only
/* Requesters: sending a request, matching its completions, and the completion timeout. */
#include "fabric/function/function.h"

#define US	1000ULL
#define MS	(1000 * US)

/* How long after a reset a function may keep returning CRS */
#define CRS_TIMEOUT		(1000 * MS)
#define LONGEST_BACKOFF_SHIFT	16

/* The upper end of the range that Device Control 2 selects; 0 for no timeout. */
static u64 timeout_of(const struct fabric_node *node)
{
	static const u64 ranges[PCI_EXP_DEVCTL2_COMP_TIMEOUT + 1] = {
		[0x1] = 100 * US, [0x2] = 10 * MS, [0x5] = 55 * MS, [0x6] = 210 * MS,
		[0x9] = 900 * MS, [0xa] = 3500 * MS, [0xd] = 13000 * MS, [0xe] = 64000 * MS,
	};
	u32 control = fabric_reg(node, FABRIC_DEVCTL2);

	if (control & PCI_EXP_DEVCTL2_COMP_TMOUT_DIS)
		return 0;
	return ranges[control & PCI_EXP_DEVCTL2_COMP_TIMEOUT] ?: 50 * MS;
}

static void time_out(struct fabric *fabric, struct fabric_actor *timer)
{
	struct fabric_transaction *transaction = container_of(timer, struct fabric_transaction,
							      timer);
	struct fabric_node *node = transaction->node;

	fabric->origin = transaction->origin;
	fabric_trace(fabric, TIMEOUT, .from = node, .tlp = &transaction->request,
		     .arg = { timeout_of(node) });
	fabric_set_cause(transaction, node, TLPCRAFT_REASON_FABRIC_TIMEOUT, 0, 0);
	fabric_raise_error(fabric, node, PCI_ERR_UNC_COMP_TIME, NULL, false);
	fabric_end(fabric, transaction, TLPCRAFT_TIMEOUT);
}

struct fabric_transaction *fabric_transaction_new(struct fabric *fabric, struct fabric_node *node,
						  const struct fabric_client *client)
{
	struct fabric_transaction *transaction = fabric_mempool_alloc(&fabric->transactions);

	memset(transaction, 0, offsetof(struct fabric_transaction, link));
	fabric_list_append(&fabric->open, &transaction->link);
	fabric_list_init(&transaction->tag_link);
	transaction->serial = ++fabric->counter;
	transaction->client = client;
	transaction->node = node;
	transaction->origin = fabric->origin;
	transaction->open = true;
	transaction->timer.run = time_out;
	transaction->timer.awake = false;
	transaction->result = (struct tlpcraft_result){
		.bar = TLPCRAFT_NO_BAR,
		.start_ns = fabric->now - fabric->epoch,
	};
	transaction->cause.reason = TLPCRAFT_REASON_NONE;
	return transaction;
}

/* The client calls this after the transaction has ended. */
void fabric_transaction_free(struct fabric *fabric, struct fabric_transaction *transaction)
{
	fabric_list_unlink(&transaction->link);
	transaction->serial = 0;
	fabric_mempool_free(&fabric->transactions, transaction);
}

static inline void dispatch(struct fabric *fabric, struct fabric_transaction *transaction,
			    struct fabric_packet *packet)
{
	struct fabric_node *node = transaction->node;
	u64 timeout = transaction->outstanding ? timeout_of(node) : 0;
	u8 tc = packet->tc;

	transaction->deadline = timeout ? fabric->now + timeout : 0;
	/* What a port or switch sends goes out on its link, whatever the header says. */
	fabric_send_into(fabric, node, fabric_is_root(node) ? fabric_send_queue(node, tc) :
			 fabric_link_queue(node, tc), packet);
}

static void launch(struct fabric *fabric, struct fabric_transaction *transaction,
		   struct fabric_packet *packet)
{
	if (transaction->changed && packet->tlp.has_ecrc)
		packet->tlp.ecrc = tlp_ecrc(&packet->tlp) ^ transaction->ecrc_error;
	transaction->request = packet->tlp;
	if (transaction->client->launched)
		transaction->client->launched(fabric, transaction);

	memcpy(transaction->dw, packet->payload, sizeof(transaction->dw));
	transaction->request.data = transaction->dw;
	if (packet->class == TLP_NON_POSTED)
		fabric_tag_acquire(fabric, transaction);
	if (tlp_is_memory_read(&packet->tlp))
		tlp_split_init(&transaction->expected, &packet->tlp);
	dispatch(fabric, transaction, packet);
}

static inline bool choose_tag(struct fabric *fabric, struct fabric_transaction *transaction,
			      struct tlp *tlp)
{
	int tag = fabric_find_free_tag(fabric, transaction->node, tlp_sender(tlp));

	if (tag >= 0 && tag != tlp_tag(tlp)) {
		tlp_set_transaction(tlp, tlp_sender(tlp), tag);
		transaction->changed = true;
	}
	return tag >= 0;
}

/* Sends @packet for @transaction: at once, or when there is a tag for it. */
void fabric_send_request(struct fabric *fabric, struct fabric_transaction *transaction,
			 struct fabric_packet *packet)
{
	struct fabric_node *node = transaction->node;

	fabric_packet_join(packet, transaction, true);
	if (packet->class != TLP_NON_POSTED || !transaction->any_tag ||
	    choose_tag(fabric, transaction, &packet->tlp)) {
		launch(fabric, transaction, packet);
		return;
	}
	transaction->unsent = packet;
	fabric_list_append(&node->tags.waiting, &transaction->tag_link);
	fabric_wake(fabric, &node->tags.allocator, 0);
	fabric_trace(fabric, HELD, .detail = TLPCRAFT_WAIT_TAG, .from = node, .packet = packet,
		     .arg = { fabric_nr_tags(node) });
}

/* Gives free tags to the requests that wait for one. */
void fabric_allocate_tags(struct fabric *fabric, struct fabric_actor *allocator)
{
	struct fabric_list *waiting =
		&container_of(allocator, struct fabric_tags, allocator)->waiting;

	while (!fabric_list_empty(waiting)) {
		struct fabric_transaction *next =
			container_of(waiting->next, struct fabric_transaction, tag_link);
		struct fabric_packet *packet = next->unsent;

		if (!choose_tag(fabric, next, &packet->tlp))
			return;
		fabric_list_remove(&next->tag_link);
		next->unsent = NULL;
		fabric->origin = next->origin;
		launch(fabric, next, packet);
	}
}

void fabric_end(struct fabric *fabric, struct fabric_transaction *transaction,
		enum tlpcraft_outcome outcome)
{
	struct fabric_tags *tags = &transaction->node->tags;

	if (!transaction->open)
		return;
	transaction->open = false;
	transaction->result.outcome = outcome;
	transaction->result.end_ns = fabric->now - fabric->epoch;
	fabric_list_remove(&transaction->link);
	fabric_sleep(&transaction->timer);

	if (transaction->unsent) {
		fabric_list_remove(&transaction->tag_link);
		fabric_packet_free(fabric, transaction->unsent);
		transaction->unsent = NULL;
	}
	if (transaction->outstanding) {
		fabric_tag_release(fabric, transaction);
		if (!fabric_list_empty(&tags->waiting))
			fabric_wake(fabric, &tags->allocator, 0);
	}
	if (transaction->client->ended)
		transaction->client->ended(fabric, transaction);
}

/* An unexpected completion is dropped. Its intended requester will time out. */
void fabric_unexpected(struct fabric *fabric, struct fabric_node *node, struct fabric_packet *cpl)
{
	fabric_raise_error(fabric, node, PCI_ERR_UNC_UNX_COMP, &cpl->tlp, true);
	fabric_drop(fabric, cpl);
}

static void reissue(struct fabric *fabric, struct fabric_actor *timer)
{
	struct fabric_transaction *transaction = container_of(timer, struct fabric_transaction,
							      timer);
	struct fabric_packet *packet;

	timer->run = time_out;
	fabric->origin = transaction->origin;
	packet = fabric_packet_new(fabric, &transaction->request);
	if (!packet) {
		fabric_start_timer(fabric, transaction);
		return;
	}
	packet->violations = tlp_check_form(&packet->tlp);
	fabric_packet_join(packet, transaction, true);
	dispatch(fabric, transaction, packet);
}

static inline void accept(struct fabric *fabric, struct fabric_transaction *transaction,
			  const struct tlp *cpl)
{
	transaction->result.status = tlp_status(cpl);
	if (transaction->client->completion)
		transaction->client->completion(fabric, transaction, cpl);
	if (!tlp_is_memory_read(&transaction->request) || !tlp_has_data(cpl) ||
	    !transaction->expected.remaining)
		fabric_end(fabric, transaction, TLPCRAFT_COMPLETED);
}

/* The root retries after CRS, with a growing delay. Returns false when it gives up. */
static bool handle_crs(struct fabric *fabric, struct fabric_transaction *transaction,
		       const struct fabric_node *port)
{
	static const u8 not_ready[] = { 0x01, 0x00, 0xff, 0xff };
	const struct tlp *request = &transaction->request;
	const struct fabric_node *completer = transaction->claimer ?: port;
	u64 waited = fabric->now - fabric->epoch - transaction->result.start_ns;
	struct tlp cpl;

	/* With CRS Software Visibility, a read of the Vendor ID returns 0x0001 at once. */
	if (!tlp_has_data(request) && !tlp_register(request) &&
	    (tlp_enables(request, 0) & 3) == 3 &&
	    fabric_reg(port, FABRIC_EXP + PCI_EXP_RTCTL) & PCI_EXP_RTCTL_CRSSVE) {
		fabric_set_cause(transaction, completer, TLPCRAFT_REASON_FABRIC_CRS_VISIBLE, 0, 0);
		tlp_init_completion(&cpl, request, port->id, TLP_SC);
		cpl.data = not_ready;
		accept(fabric, transaction, &cpl);
		return true;
	}
	if (waited >= CRS_TIMEOUT) {
		fabric_set_cause(transaction, completer, TLPCRAFT_REASON_FABRIC_CRS_ENDLESS,
				 transaction->retries + 1, 0);
		return false;
	}
	fabric_sleep(&transaction->timer);
	transaction->timer.run = reissue;
	fabric_wake(fabric, &transaction->timer,
		    fabric->now +
		    (US << min_t(u32, transaction->retries++, LONGEST_BACKOFF_SHIFT)));
	return true;
}

/* Whether a successful completion is the next one that @transaction expects */
static bool matches_request(struct fabric *fabric, const struct fabric_transaction *transaction,
			    const struct fabric_packet *packet)
{
	const struct tlp *request = &transaction->request, *cpl = &packet->tlp;
	bool atomic = tlp_is_atomic(request), read = tlp_is_memory_read(request);
	u32 bytes = read ? transaction->expected.remaining : atomic ? tlp_operand_size(request) : 4;
	u32 lower = read ? transaction->expected.address & TLP_LOWER_ADDRESS : 0;
	struct fabric_node *node = transaction->node;

	if (tlp_byte_count(cpl) != bytes)
		fabric_rejected(fabric, packet, node, TLPCRAFT_REASON_FABRIC_BYTE_COUNT,
				tlp_byte_count(cpl), bytes);
	else if (tlp_lower_address(cpl) != lower)
		fabric_rejected(fabric, packet, node, TLPCRAFT_REASON_FABRIC_LOWER_ADDRESS,
				tlp_lower_address(cpl), lower);
	else if (tlp_has_data(cpl) != (atomic || !tlp_has_data(request)) ||
		 (!read && !tlp_completion_is_last(cpl)) || tlp_tc(cpl) != tlp_tc(request))
		fabric_rejected(fabric, packet, node, TLPCRAFT_REASON_FABRIC_MISMATCH, 0, 0);
	else
		return true;
	return false;
}

static void log_errors(struct fabric *fabric, struct fabric_transaction *transaction,
		       const struct tlp *cpl)
{
	struct fabric_node *node = transaction->node;

	if (tlp_status(cpl) == TLP_CA)
		fabric_set_status(node, node->port, PCI_STATUS_REC_TARGET_ABORT);
	else if (tlp_status(cpl) != TLP_SC && tlp_status(cpl) != TLP_CRS)
		fabric_set_status(node, node->port, PCI_STATUS_REC_MASTER_ABORT);

	if (tlp_flag(cpl, TLP_EP)) {
		transaction->result.flags |= TLPCRAFT_R_POISONED;
		fabric_set_cause(transaction, transaction->claimer ?: node,
				 TLPCRAFT_REASON_FABRIC_POISONED_DATA, 0, 0);
		fabric_set_status(node, node->port, PCI_STATUS_DETECTED_PARITY |
				  (node->cfg.command & PCI_COMMAND_PARITY ? PCI_STATUS_PARITY : 0));
		fabric_raise_error(fabric, node, PCI_ERR_UNC_POISON_TLP, cpl, true);
	}
}

static void receive_matched(struct fabric *fabric, struct fabric_transaction *transaction,
			    const struct fabric_node *port, const struct tlp *cpl)
{
	u32 bytes = tlp_completion_bytes(cpl);

	if (unlikely(tlp_status(cpl) != TLP_SC || tlp_flag(cpl, TLP_EP))) {
		if (tlp_status(cpl) == TLP_CRS && fabric_is_root(transaction->node) &&
		    tlp_family(&transaction->request) == TLP_FAMILY_CONFIG &&
		    transaction->request.data_size <= sizeof(transaction->dw) &&
		    handle_crs(fabric, transaction, port))
			return;
		log_errors(fabric, transaction, cpl);
	}
	if (transaction->retries && transaction->claimer)
		fabric_set_cause(transaction, transaction->claimer,
				 TLPCRAFT_REASON_FABRIC_CRS_RETRIED, transaction->retries, 0);
	transaction->expected.address += bytes;
	transaction->expected.remaining -= bytes;
	accept(fabric, transaction, cpl);
}

void fabric_receive_completion(struct fabric *fabric, struct fabric_port *ingress,
			       struct fabric_packet *packet)
{
	const struct tlp *cpl = &packet->tlp;
	struct fabric_transaction *transaction = fabric_find_transaction(fabric, tlp_requester(cpl),
									 tlp_tag(cpl));
	struct fabric_node *node = packet->route.node;
	bool expected = transaction && transaction->node == node;

	if (expected && transaction->deadline && fabric->now > transaction->deadline) {
		time_out(fabric, &transaction->timer);
		expected = false;
	}
	if (!expected) {
		fabric_rejected(fabric, packet, node, TLPCRAFT_REASON_FABRIC_UNEXPECTED,
				tlp_requester(cpl), tlp_tag(cpl));
		fabric_unexpected(fabric, node, packet);
	} else if ((tlp_status(cpl) == TLP_SC || tlp_has_data(cpl)) &&
		   !matches_request(fabric, transaction, packet)) {
		fabric_unexpected(fabric, node, packet);
	} else if (packet->violations & FABRIC_SPLIT_RULES) {
		fabric_discard(fabric, node, packet, packet->violations & FABRIC_SPLIT_RULES);
	} else {
		fabric_delivered(fabric, node, packet);
		receive_matched(fabric, transaction, ingress->node, cpl);
		fabric_packet_free(fabric, packet);
	}
}
