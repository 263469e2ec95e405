// SPDX-License-Identifier: GPL-2.0-only
/*
 * Explains a stall. Each blocked packet waits for one other packet. That chain ends either at a
 * cause, such as a stalled receiver, or in a cycle.
 */
#include "fabric/run.h"

/* The oldest queued packet: of @transaction if given, else of @requester if given, else of all */
static struct fabric_packet *oldest(struct fabric *fabric,
				    const struct fabric_transaction *transaction,
				    const struct fabric_node *requester)
{
	struct fabric_packet *found = NULL;

	fabric_for_each_packet(packet, fabric) {
		const struct fabric_transaction *its;

		if (!packet->queue || (found && found->arrival < packet->arrival))
			continue;
		its = fabric_deref(packet->transaction);
		if (transaction ? its == transaction :
		    !requester || (its && its->outstanding && its->node == requester))
			found = packet;
	}
	return found;
}

static struct fabric_node *holder(const struct fabric_packet *packet)
{
	return packet->queue ? packet->queue->port->node : packet->transaction.transaction->node;
}

static void find_wait(struct fabric *fabric, struct fabric_packet *packet, struct fabric_wait *wait)
{
	struct fabric_node *node = holder(packet);

	if (!packet->queue)
		*wait = (struct fabric_wait){
			.kind = TLPCRAFT_WAIT_TAG,
			.node = node,
			.behind = oldest(fabric, NULL, node),
			.arg = { fabric_nr_tags(node) },
		};
	else if (fabric_may_leave(fabric, packet, wait))
		*wait = (struct fabric_wait){ .kind = TLPCRAFT_WAIT_BUFFER, .node = node };
}

static void explain_end(struct fabric_transaction *transaction, const struct fabric_wait *wait)
{
	switch (wait->kind) {
	case TLPCRAFT_WAIT_STALL:
		fabric_set_cause(transaction, wait->node, TLPCRAFT_REASON_FABRIC_STALL,
				 wait->arg[0], wait->arg[1]);
		break;
	case TLPCRAFT_WAIT_LOCK:
		fabric_set_cause(transaction, wait->node, TLPCRAFT_REASON_FABRIC_LOCKED, 0, 0);
		break;
	case TLPCRAFT_WAIT_CREDIT:
		fabric_set_cause(transaction, wait->node, TLPCRAFT_REASON_FABRIC_NO_CREDIT,
				 wait->arg[1], wait->arg[2]);
		break;
	case TLPCRAFT_WAIT_TAG:
		fabric_set_cause(transaction, wait->node, TLPCRAFT_REASON_FABRIC_NO_TIMEOUT, 0, 0);
		break;
	default:
		fabric_set_cause(transaction, wait->node, TLPCRAFT_REASON_FABRIC_FULL, 0, 0);
	}
}

/* Follows the cycle once more, to find a broken ordering rule that caused it. */
static void explain_cycle(struct fabric *fabric, struct fabric_transaction *transaction,
			  struct fabric_packet *packet, u32 length)
{
	struct fabric_wait wait;

	for (u32 i = 0; i < length; i++, packet = wait.behind) {
		find_wait(fabric, packet, &wait);
		if (wait.kind == TLPCRAFT_WAIT_BROKEN_ORDER)
			fabric_set_cause(transaction, fabric_device(wait.node),
					 TLPCRAFT_REASON_FABRIC_BROKEN_ORDER, length, wait.arg[2]);
	}
	fabric_set_cause(transaction, holder(packet), TLPCRAFT_REASON_FABRIC_DEADLOCK, length, 0);
}

static void follow(struct fabric *fabric, struct fabric_transaction *transaction,
		   struct fabric_packet *packet, bool trace)
{
	struct fabric_wait wait;
	u16 steps = 0;

	for (; packet && !packet->step; packet = wait.behind) {
		packet->step = ++steps;
		find_wait(fabric, packet, &wait);
		if (trace)
			fabric_trace(fabric, WAITS, .detail = wait.kind, .from = holder(packet),
				     .to = wait.node, .packet = packet,
				     .arg = { wait.arg[0], wait.arg[1], wait.arg[2] });
		if (!wait.behind)
			explain_end(transaction, &wait);
	}
	if (!packet)
		return;
	if (trace)
		fabric_trace(fabric, WAITS, .detail = TLPCRAFT_WAIT_CYCLE, .from = holder(packet),
			     .packet = packet, .arg = { packet->step });
	explain_cycle(fabric, transaction, packet, steps - packet->step + 1);
}

/* Gives @transaction the cause of the stall. With @trace, reports each step of the chain. */
void fabric_explain_stall(struct fabric *fabric, struct fabric_transaction *transaction, bool trace)
{
	struct fabric_packet *first = transaction->unsent;
	const struct fabric_transaction *lost = transaction;

	if (!first)
		first = oldest(fabric, transaction->open ? transaction : NULL, NULL);
	if (!transaction->open && !fabric_list_empty(&fabric->open))
		lost = fabric_list_first(&fabric->open, struct fabric_transaction);

	transaction->cause.reason = TLPCRAFT_REASON_NONE;
	fabric->origin = fabric_ref(transaction);
	follow(fabric, transaction, first, trace);
	fabric_set_cause(transaction, lost->node, TLPCRAFT_REASON_FABRIC_NO_TIMEOUT, 0, 0);
	fabric_for_each_packet(packet, fabric)
		packet->step = 0;
}
