// SPDX-License-Identifier: GPL-2.0-only
/* Requesters: sending a request, matching its completions, and giving up on them. */
#include "fabric/function/function.h"

#define US	1000ULL
#define MS	(1000 * US)

/* How long after a reset a function may go on answering CRS */
#define CRS_PATIENCE		(1000 * MS)
#define LONGEST_BACKOFF_SHIFT	16

/* The upper end of the range that Device Control 2 selects; 0 for no timeout. */
static u64 timeout_of(const struct fab_node *node)
{
	static const u64 ranges[PCI_EXP_DEVCTL2_COMP_TIMEOUT + 1] = {
		[0x1] = 100 * US, [0x2] = 10 * MS, [0x5] = 55 * MS, [0x6] = 210 * MS,
		[0x9] = 900 * MS, [0xa] = 3500 * MS, [0xd] = 13000 * MS, [0xe] = 64000 * MS,
	};
	u32 control = fab_reg(node, FAB_DEVCTL2);

	if (control & PCI_EXP_DEVCTL2_COMP_TMOUT_DIS)
		return 0;
	return ranges[control & PCI_EXP_DEVCTL2_COMP_TIMEOUT] ?: 50 * MS;
}

static void time_out(struct fabric *fabric, struct fab_actor *timer)
{
	struct fab_transaction *transaction = container_of(timer, struct fab_transaction, timer);
	struct fab_node *node = transaction->node;

	fabric->origin = transaction->origin;
	fab_trace(fabric, TIMEOUT, .from = node, .tlp = &transaction->request,
		  .arg = { timeout_of(node) });
	fab_set_cause(transaction, node, TLPCRAFT_REASON_FABRIC_TIMEOUT, 0, 0);
	fab_error(fabric, node, PCI_ERR_UNC_COMP_TIME, NULL, false);
	fab_end(fabric, transaction, TLPCRAFT_TIMEOUT);
}

struct fab_transaction *fab_transaction_new(struct fabric *fabric, struct fab_node *node,
					    const struct fab_client *client)
{
	struct fab_transaction *transaction = fab_stock_take(&fabric->transactions);

	memset(transaction, 0, offsetof(struct fab_transaction, request));
	fab_list_append(&fabric->open, &transaction->link);
	fab_list_init(&transaction->tag_line);
	transaction->serial = ++fabric->ticket;
	transaction->client = client;
	transaction->node = node;
	transaction->origin = fabric->origin;
	transaction->open = true;
	transaction->timer.run = time_out;
	transaction->result = (struct tlpcraft_result){
		.bar = TLPCRAFT_NO_BAR,
		.start_ns = fabric->now - fabric->epoch,
	};
	transaction->cause.reason = TLPCRAFT_REASON_NONE;
	return transaction;
}

/* For the client, once the transaction has ended */
void fab_transaction_free(struct fabric *fabric, struct fab_transaction *transaction)
{
	fab_list_remove(&transaction->link);
	transaction->serial = 0;
	fab_stock_return(&fabric->transactions, transaction);
}

static void dispatch(struct fabric *fabric, struct fab_transaction *transaction,
		     struct fab_packet *packet)
{
	struct fab_node *node = transaction->node;
	u64 timeout = transaction->outstanding ? timeout_of(node) : 0;
	u8 tc = tlp_tc(&packet->tlp);

	transaction->deadline = timeout ? fabric->now + timeout : 0;
	/* What a port or switch sends goes out on its link, whatever the header says. */
	fab_send_into(fabric, node, fab_is_root(node) ? fab_send_queue(node, tc) :
		      fab_link_queue(node, tc), packet);
}

static void launch(struct fabric *fabric, struct fab_transaction *transaction,
		   struct fab_packet *packet)
{
	if (transaction->changed && packet->tlp.has_ecrc)
		packet->tlp.ecrc = tlp_ecrc(&packet->tlp) ^ transaction->ecrc_damage;
	transaction->request = packet->tlp;
	if (transaction->client->launched)
		transaction->client->launched(fabric, transaction);

	memcpy(transaction->dw, packet->payload, sizeof(transaction->dw));
	transaction->request.data = transaction->dw;
	if (packet->class == TLP_NON_POSTED)
		fab_tag_take(fabric, transaction);
	if (tlp_is_memory_read(&packet->tlp))
		tlp_split_init(&transaction->owed, &packet->tlp);
	dispatch(fabric, transaction, packet);
}

static bool choose_tag(struct fabric *fabric, struct fab_transaction *transaction, struct tlp *tlp)
{
	int tag = fab_free_tag(fabric, transaction->node, tlp_requester(tlp));

	if (tag >= 0 && tag != tlp_tag(tlp)) {
		tlp_set_transaction(tlp, tlp_requester(tlp), tag);
		transaction->changed = true;
	}
	return tag >= 0;
}

/* Sends @packet for @transaction: at once, or when there is a tag for it. */
void fab_request(struct fabric *fabric, struct fab_transaction *transaction,
		 struct fab_packet *packet)
{
	struct fab_node *node = transaction->node;

	fab_packet_join(packet, transaction, true);
	if (packet->class != TLP_NON_POSTED || !transaction->any_tag ||
	    choose_tag(fabric, transaction, &packet->tlp)) {
		launch(fabric, transaction, packet);
		return;
	}
	transaction->unsent = packet;
	fab_list_append(&node->tags.waiting, &transaction->tag_line);
	fab_wake(fabric, &node->tags.clerk, 0);
	fab_trace(fabric, HELD, .detail = TLPCRAFT_WAIT_TAG, .from = node, .packet = packet,
		  .arg = { fab_tag_pool_size(node) });
}

/* Gives free tags to the requests that wait for one. */
void fab_hand_out_tags(struct fabric *fabric, struct fab_actor *clerk)
{
	struct fab_list *waiting = &container_of(clerk, struct fab_tags, clerk)->waiting;

	while (!fab_list_empty(waiting)) {
		struct fab_transaction *next =
			container_of(waiting->next, struct fab_transaction, tag_line);
		struct fab_packet *packet = next->unsent;

		if (!choose_tag(fabric, next, &packet->tlp))
			return;
		fab_list_remove(&next->tag_line);
		next->unsent = NULL;
		fabric->origin = next->origin;
		launch(fabric, next, packet);
	}
}

void fab_end(struct fabric *fabric, struct fab_transaction *transaction,
	     enum tlpcraft_outcome outcome)
{
	struct fab_tags *tags = &transaction->node->tags;

	if (!transaction->open)
		return;
	transaction->open = false;
	transaction->result.outcome = outcome;
	transaction->result.end_ns = fabric->now - fabric->epoch;
	fab_list_remove(&transaction->link);
	fab_sleep(fabric, &transaction->timer);

	if (transaction->unsent) {
		fab_list_remove(&transaction->tag_line);
		fab_packet_free(fabric, transaction->unsent);
		transaction->unsent = NULL;
	}
	if (transaction->outstanding) {
		fab_tag_release(fabric, transaction);
		if (!fab_list_empty(&tags->waiting))
			fab_wake(fabric, &tags->clerk, 0);
	}
	if (transaction->client->ended)
		transaction->client->ended(fabric, transaction);
}

/* Nobody is answered: the requester that it was meant for times out. */
void fab_unexpected(struct fabric *fabric, struct fab_node *node, struct fab_packet *cpl)
{
	fab_error(fabric, node, PCI_ERR_UNC_UNX_COMP, &cpl->tlp, true);
	fab_drop(fabric, cpl);
}

static void reissue(struct fabric *fabric, struct fab_actor *timer)
{
	struct fab_transaction *transaction = container_of(timer, struct fab_transaction, timer);
	struct fab_packet *packet;

	timer->run = time_out;
	fabric->origin = transaction->origin;
	packet = fab_packet_new(fabric, &transaction->request);
	if (!packet) {
		fab_start_timer(fabric, transaction);
		return;
	}
	fab_packet_join(packet, transaction, true);
	dispatch(fabric, transaction, packet);
}

static void accept(struct fabric *fabric, struct fab_transaction *transaction,
		   const struct tlp *cpl)
{
	transaction->result.status = tlp_status(cpl);
	if (transaction->client->completion)
		transaction->client->completion(fabric, transaction, cpl);
	if (!tlp_is_memory_read(&transaction->request) || !tlp_has_data(cpl) ||
	    !transaction->owed.remaining)
		fab_end(fabric, transaction, TLPCRAFT_COMPLETED);
}

/* "Not ready yet": the root asks again, less and less often. Returns false to give up. */
static bool handle_crs(struct fabric *fabric, struct fab_transaction *transaction,
		       const struct fab_node *port)
{
	static const u8 not_ready[] = { 0x01, 0x00, 0xff, 0xff };
	const struct tlp *request = &transaction->request;
	const struct fab_node *completer = transaction->claimer ?: port;
	u64 waited = fabric->now - fabric->epoch - transaction->result.start_ns;
	struct tlp cpl;

	/* With CRS Software Visibility, a read of the Vendor ID returns 0x0001 at once. */
	if (!tlp_has_data(request) && !tlp_register(request) && (tlp_enables(request, 0) & 3) == 3 &&
	    fab_reg(port, FAB_EXP + PCI_EXP_RTCTL) & PCI_EXP_RTCTL_CRSSVE) {
		fab_set_cause(transaction, completer, TLPCRAFT_REASON_FABRIC_CRS_VISIBLE, 0, 0);
		tlp_init_completion(&cpl, request, port->id, TLP_SC);
		cpl.data = not_ready;
		accept(fabric, transaction, &cpl);
		return true;
	}
	if (waited >= CRS_PATIENCE) {
		fab_set_cause(transaction, completer, TLPCRAFT_REASON_FABRIC_CRS_ENDLESS,
			      transaction->retries + 1, 0);
		return false;
	}
	fab_sleep(fabric, &transaction->timer);
	transaction->timer.run = reissue;
	fab_wake(fabric, &transaction->timer,
		 fabric->now + (US << min_t(u32, transaction->retries++, LONGEST_BACKOFF_SHIFT)));
	return true;
}

/* Whether a successful completion is the one that @transaction is owed next */
static bool fits(struct fabric *fabric, const struct fab_transaction *transaction,
		 const struct fab_packet *packet)
{
	const struct tlp *request = &transaction->request, *cpl = &packet->tlp;
	bool atomic = tlp_family(request) == TLP_FAMILY_ATOMIC, read = tlp_is_memory_read(request);
	u32 bytes = read ? transaction->owed.remaining : atomic ? tlp_operand_size(request) : 4;
	u32 lower = read ? transaction->owed.address & TLP_LOWER_ADDRESS : 0;
	struct fab_node *node = transaction->node;

	if (tlp_byte_count(cpl) != bytes)
		fab_blame(fabric, packet, node, TLPCRAFT_REASON_FABRIC_BYTE_COUNT,
			  tlp_byte_count(cpl), bytes);
	else if (tlp_lower_address(cpl) != lower)
		fab_blame(fabric, packet, node, TLPCRAFT_REASON_FABRIC_LOWER_ADDRESS,
			  tlp_lower_address(cpl), lower);
	else if (tlp_has_data(cpl) != (atomic || !tlp_has_data(request)) ||
		 (!read && !tlp_completion_is_last(cpl)) || tlp_tc(cpl) != tlp_tc(request))
		fab_blame(fabric, packet, node, TLPCRAFT_REASON_FABRIC_MISMATCH, 0, 0);
	else
		return true;
	return false;
}

static void note_trouble(struct fabric *fabric, struct fab_transaction *transaction,
			 const struct tlp *cpl)
{
	struct fab_node *node = transaction->node;

	if (tlp_status(cpl) == TLP_CA)
		fab_note_status(node, node->port, PCI_STATUS_REC_TARGET_ABORT);
	else if (tlp_status(cpl) != TLP_SC && tlp_status(cpl) != TLP_CRS)
		fab_note_status(node, node->port, PCI_STATUS_REC_MASTER_ABORT);

	if (tlp_flag(cpl, TLP_EP)) {
		transaction->result.flags |= TLPCRAFT_R_POISONED;
		fab_set_cause(transaction, transaction->claimer ?: node,
			      TLPCRAFT_REASON_FABRIC_POISONED_DATA, 0, 0);
		fab_note_status(node, node->port, PCI_STATUS_DETECTED_PARITY |
				(node->is.command & PCI_COMMAND_PARITY ? PCI_STATUS_PARITY : 0));
		fab_error(fabric, node, PCI_ERR_UNC_POISON_TLP, cpl, true);
	}
}

static void take_matched(struct fabric *fabric, struct fab_transaction *transaction,
			 const struct fab_node *port, const struct tlp *cpl)
{
	u32 bytes = tlp_completion_bytes(cpl);

	if (unlikely(tlp_status(cpl) != TLP_SC || tlp_flag(cpl, TLP_EP))) {
		if (tlp_status(cpl) == TLP_CRS && fab_is_root(transaction->node) &&
		    tlp_family(&transaction->request) == TLP_FAMILY_CONFIG &&
		    transaction->request.data_size <= sizeof(transaction->dw) &&
		    handle_crs(fabric, transaction, port))
			return;
		note_trouble(fabric, transaction, cpl);
	}
	if (transaction->retries && transaction->claimer)
		fab_set_cause(transaction, transaction->claimer, TLPCRAFT_REASON_FABRIC_CRS_RETRIED,
			      transaction->retries, 0);
	transaction->owed.address += bytes;
	transaction->owed.remaining -= bytes;
	accept(fabric, transaction, cpl);
}

void fab_take_completion(struct fabric *fabric, struct fab_port *ingress, struct fab_packet *packet)
{
	const struct tlp *cpl = &packet->tlp;
	struct fab_transaction *transaction = fab_find_transaction(fabric, tlp_requester(cpl), tlp_tag(cpl));
	struct fab_node *node = packet->route.node;
	bool expected = transaction && transaction->node == node;

	if (expected && transaction->deadline && fabric->now > transaction->deadline) {
		time_out(fabric, &transaction->timer);
		expected = false;
	}
	if (!expected) {
		fab_blame(fabric, packet, node, TLPCRAFT_REASON_FABRIC_UNEXPECTED,
			  tlp_requester(cpl), tlp_tag(cpl));
		fab_unexpected(fabric, node, packet);
	} else if ((tlp_status(cpl) == TLP_SC || tlp_has_data(cpl)) &&
		   !fits(fabric, transaction, packet)) {
		fab_unexpected(fabric, node, packet);
	} else if (packet->broken & FAB_SPLIT_RULES) {
		fab_discard(fabric, node, packet, packet->broken & FAB_SPLIT_RULES);
	} else {
		fab_delivered(fabric, node, packet);
		take_matched(fabric, transaction, ingress->node, cpl);
		fab_packet_free(fabric, packet);
	}
}
