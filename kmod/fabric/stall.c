// SPDX-License-Identifier: GPL-2.0-only
/*
 * When nothing can move. Each blocked packet waits for one other, so following them
 * ends either at something that was asked for, like a stalled receiver, or in a circle.
 */
#include "fabric/run.h"

/* The oldest queued packet of @transaction; else of @requester; else of anyone. */
static struct fab_packet *oldest(struct fabric *fabric, const struct fab_transaction *transaction,
				 const struct fab_node *requester)
{
	struct fab_packet *found = NULL;

	fab_for_each_packet(packet, fabric) {
		const struct fab_transaction *its;

		if (!packet->queue || (found && found->arrival < packet->arrival))
			continue;
		its = fab_deref(packet->transaction);
		if (transaction ? its == transaction :
				  !requester || (its && its->outstanding && its->node == requester))
			found = packet;
	}
	return found;
}

static struct fab_node *holder(const struct fab_packet *packet)
{
	return packet->queue ? packet->queue->port->node : packet->transaction.transaction->node;
}

static void why(struct fabric *fabric, struct fab_packet *packet, struct fab_wait *wait)
{
	struct fab_node *node = holder(packet);

	if (!packet->queue)
		*wait = (struct fab_wait){
			.kind = TLPCRAFT_WAIT_TAG,
			.node = node,
			.behind = oldest(fabric, NULL, node),
			.arg = { fab_tag_pool_size(node) },
		};
	else if (fab_may_leave(fabric, packet, wait))
		*wait = (struct fab_wait){ .kind = TLPCRAFT_WAIT_BUFFER, .node = node };
}

static void blame_end(struct fab_transaction *transaction, const struct fab_wait *wait)
{
	switch (wait->kind) {
	case TLPCRAFT_WAIT_STALL:
		fab_set_cause(transaction, wait->node, TLPCRAFT_REASON_FABRIC_STALL, wait->arg[0],
			      wait->arg[1]);
		break;
	case TLPCRAFT_WAIT_LOCK:
		fab_set_cause(transaction, wait->node, TLPCRAFT_REASON_FABRIC_LOCKED, 0, 0);
		break;
	case TLPCRAFT_WAIT_CREDIT:
		fab_set_cause(transaction, wait->node, TLPCRAFT_REASON_FABRIC_NO_CREDIT,
			      wait->arg[1], wait->arg[2]);
		break;
	case TLPCRAFT_WAIT_TAG:
		fab_set_cause(transaction, wait->node, TLPCRAFT_REASON_FABRIC_NO_TIMEOUT, 0, 0);
		break;
	default:
		fab_set_cause(transaction, wait->node, TLPCRAFT_REASON_FABRIC_FULL, 0, 0);
	}
}

/* Goes round once more, for the rule whose breaking closed the circle. */
static void blame_cycle(struct fabric *fabric, struct fab_transaction *transaction,
			struct fab_packet *packet, u32 length)
{
	struct fab_wait wait;

	for (u32 i = 0; i < length; i++, packet = wait.behind) {
		why(fabric, packet, &wait);
		if (wait.kind == TLPCRAFT_WAIT_BROKEN_ORDER)
			fab_set_cause(transaction, fab_device(wait.node),
				      TLPCRAFT_REASON_FABRIC_BROKEN_ORDER, length, wait.arg[2]);
	}
	fab_set_cause(transaction, holder(packet), TLPCRAFT_REASON_FABRIC_DEADLOCK, length, 0);
}

static void follow(struct fabric *fabric, struct fab_transaction *transaction,
		   struct fab_packet *packet, bool aloud)
{
	struct fab_wait wait;
	u16 steps = 0;

	for (; packet && !packet->step; packet = wait.behind) {
		packet->step = ++steps;
		why(fabric, packet, &wait);
		if (aloud)
			fab_trace(fabric, WAITS, .detail = wait.kind, .from = holder(packet),
				  .to = wait.node, .packet = packet,
				  .arg = { wait.arg[0], wait.arg[1], wait.arg[2] });
		if (!wait.behind)
			blame_end(transaction, &wait);
	}
	if (!packet)
		return;
	if (aloud)
		fab_trace(fabric, WAITS, .detail = TLPCRAFT_WAIT_CYCLE, .from = holder(packet),
			  .packet = packet, .arg = { packet->step });
	blame_cycle(fabric, transaction, packet, steps - packet->step + 1);
}

/* Gives @transaction the cause of the stall, and if @aloud reports each step to it. */
void fab_explain_stall(struct fabric *fabric, struct fab_transaction *transaction, bool aloud)
{
	struct fab_packet *first = transaction->unsent;
	const struct fab_transaction *lost = transaction;

	if (!first)
		first = oldest(fabric, transaction->open ? transaction : NULL, NULL);
	if (!transaction->open && !fab_list_empty(&fabric->open))
		lost = fab_list_first(&fabric->open, struct fab_transaction);

	transaction->cause.reason = TLPCRAFT_REASON_NONE;
	fabric->origin = fab_ref(transaction);
	follow(fabric, transaction, first, aloud);
	fab_set_cause(transaction, lost->node, TLPCRAFT_REASON_FABRIC_NO_TIMEOUT, 0, 0);
	fab_for_each_packet(packet, fabric)
		packet->step = 0;
}
