// SPDX-License-Identifier: GPL-2.0-only
/*
 * Queues, and the ordering rules in them. The oldest packet that can move goes first, if the
 * ordering table lets it pass every older one. A seed changes only how long each packet waits,
 * so it can produce any order that the table allows, and no other.
 */
#include "fabric/link/credit.h"

/* How many packets of a class are tried, if one of them may pass another */
#define LOOKAHEAD	8

/* Wakes one waiter at a time, because there may be only one free slot. */
void fabric_wake_waiter(struct fabric *fabric, struct fabric_queue *queue, enum tlp_class class)
{
	struct fabric_list *waiters = &queue->waiters[class];
	struct fabric_waiter *waiter;

	if (fabric_list_empty(waiters) || !fabric_room_for(queue, class))
		return;
	waiter = fabric_list_first(waiters, struct fabric_waiter);
	fabric_list_unlink(&waiter->link);
	waiter->waiters = NULL;
	fabric_wake(fabric, waiter->actor, 0);

	/* That waiter may not use the slot, so check again after it has run. */
	if (!fabric_list_empty(waiters))
		fabric_wake(fabric, &queue->wake_up, 0);
}

static void wake_queue(struct fabric *fabric, struct fabric_actor *actor)
{
	struct fabric_queue *queue = container_of(actor, struct fabric_queue, wake_up);

	for (enum tlp_class class = 0; class < TLP_NR_CLASSES; class++)
		fabric_wake_waiter(fabric, queue, class);
}

void fabric_queue_init(struct fabric_queue *queue, struct fabric_port *port, u8 vc,
		       fabric_gate_fn *gate, struct fabric_actor *consumer)
{
	queue->port = port;
	queue->vc = vc;
	queue->is_tx = consumer == &port->transmitter;
	queue->gate = gate;
	queue->consumer = consumer;
	queue->wake_up.run = wake_queue;
	for (enum tlp_class class = 0; class < TLP_NR_CLASSES; class++) {
		fabric_list_init(&queue->packets[class]);
		fabric_list_init(&queue->waiters[class]);
		queue->waiter[class].actor = consumer;
	}
}

/* Call this when fabric_has_room() fails. Waiters are woken in the order that they came. */
void fabric_wait_for_room(struct fabric_waiter *waiter, const struct fabric_wait *wait)
{
	struct fabric_list *waiters = &wait->full->waiters[wait->class];

	if (waiter->waiters == waiters)
		return;
	if (waiter->waiters)
		fabric_list_unlink(&waiter->link);
	fabric_list_append(waiters, &waiter->link);
	waiter->waiters = waiters;
}

/* Removes a packet from anywhere in its queue, and returns its credits. */
void fabric_remove_packet(struct fabric *fabric, struct fabric_packet *packet)
{
	struct fabric_queue *queue = packet->queue;
	struct fabric_vc *vc = &queue->port->vc[queue->vc];

	fabric_unqueue(fabric, queue, packet);
	if (queue->is_tx)
		queue->port->backlog--;
	else if (vc->peer)
		fabric_credits_return(fabric, vc->peer, packet);
}

static u64 broken_entry(const struct fabric_queue *queue)
{
	return fabric_setting(queue->port->device, BREAK);
}

static const struct tlp_order *order_of(const struct fabric_packet *later,
					const struct fabric_packet *earlier)
{
	return tlp_order(&later->tlp, &earlier->tlp,
			 later->completes_write ? TLP_ORDER_ANSWERS_WRITE : 0);
}

/* Whether @packet may pass all the older packets of one class */
static bool passes_class(struct fabric_packet *packet, enum tlp_class class,
			 struct fabric_wait *wait)
{
	struct fabric_queue *queue = packet->queue;
	u64 broken = broken_entry(queue);
	struct fabric_packet *earlier;

	fabric_list_for_each(earlier, &queue->packets[class]) {
		const struct tlp_order *order;
		bool forbidden;

		if (earlier->arrival >= packet->arrival)
			break;
		order = order_of(packet, earlier);
		forbidden = order->verdict == TLP_NO_PASS;
		if (order->entry == broken ? !forbidden : forbidden) {
			*wait = (struct fabric_wait){
				.kind = order->entry == broken ? TLPCRAFT_WAIT_BROKEN_ORDER :
								 TLPCRAFT_WAIT_ORDER,
				.node = queue->port->node,
				.behind = earlier,
				.arg = { earlier->tlp.dw[0], earlier->tlp.dw[1], order->entry },
			};
			return false;
		}
		/* A "must" has no conditions, so it holds for the rest of the class. */
		if (order->verdict == TLP_MUST_PASS && broken == FABRIC_UNSET)
			break;
	}
	return true;
}

bool fabric_may_leave(struct fabric *fabric, struct fabric_packet *packet, struct fabric_wait *wait)
{
	struct fabric_queue *queue = packet->queue;

	/* The first packet of the only class has nothing to pass. */
	if (queue->classes != BIT(packet->class) ||
	    packet != fabric_queue_head(queue, packet->class))
		for (enum tlp_class class = 0; class < TLP_NR_CLASSES; class++)
			if (!passes_class(packet, class, wait))
				return false;
	return queue->gate(fabric, queue, packet, wait);
}

/* Reports the oldest packet of each class that @packet passes. */
static void report_passed(struct fabric *fabric, const struct fabric_packet *packet)
{
	for (enum tlp_class class = 0; class < TLP_NR_CLASSES; class++) {
		const struct fabric_packet *earlier = fabric_queue_head(packet->queue, class);

		if (earlier && earlier->arrival < packet->arrival)
			fabric_trace(fabric, PASSED, .detail = order_of(packet, earlier)->entry,
				     .from = packet->queue->port->node, .packet = packet,
				     .arg = { earlier->tlp.dw[0], earlier->tlp.dw[1] });
	}
}

static void report_held(struct fabric *fabric, struct fabric_packet *packet,
			const struct fabric_wait *wait)
{
	if (packet->held == wait->kind + 1)
		return;
	packet->held = wait->kind + 1;
	fabric->origin = packet->origin;
	fabric_trace(fabric, HELD, .detail = wait->kind, .from = packet->queue->port->node,
		     .to = wait->node, .packet = packet,
		     .arg = { wait->arg[0], wait->arg[1], wait->arg[2] });
}

/* Makes sure that the consumer is woken again for a packet that cannot leave yet. */
static void hold(struct fabric *fabric, struct fabric_packet *packet,
		 const struct fabric_wait *wait, bool *is_waiting)
{
	struct fabric_queue *queue = packet->queue;

	if (packet->due > fabric->now) {
		fabric_wake(fabric, queue->consumer, packet->due);
		return;
	}
	if (wait->full && !*is_waiting) {
		fabric_wait_for_room(&queue->waiter[packet->class], wait);
		*is_waiting = true;
	}
	if (fabric_tracing(fabric, TLPCRAFT_EVENT_HELD))
		report_held(fabric, packet, wait);
}

/* Plain packets of one class keep their order, as they do in most hardware. */
static u32 lookahead(struct fabric *fabric, const struct fabric_queue *queue)
{
	if (fabric_seeded(fabric) || fabric->scan_all)
		return U32_MAX;
	return queue->reorders || broken_entry(queue) != FABRIC_UNSET ? LOOKAHEAD : 1;
}

/* The oldest packet of @class that can leave, if it is older than @best */
static struct fabric_packet *pick(struct fabric *fabric, struct fabric_queue *queue,
				  enum tlp_class class, struct fabric_packet *best)
{
	struct fabric_packet *packet = fabric_queue_head(queue, class);
	u32 left = min_t(u32, queue->count[class], lookahead(fabric, queue));
	bool is_waiting = false;
	struct fabric_wait wait;

	for (; left && (!best || packet->arrival < best->arrival); left--) {
		if (packet->due <= fabric->now && fabric_may_leave(fabric, packet, &wait))
			return packet;
		hold(fabric, packet, &wait, &is_waiting);
		packet = fabric_list_first(&packet->link, struct fabric_packet);
	}
	return best;
}

/* The oldest packet that can leave, of any class and from anywhere in the queue */
struct fabric_packet *fabric_queue_search(struct fabric *fabric, struct fabric_queue *queue)
{
	struct fabric_packet *packet = NULL;

	for (u32 classes = queue->classes; classes; classes &= classes - 1)
		packet = pick(fabric, queue, __ffs(classes), packet);
	if (packet && fabric_tracing(fabric, TLPCRAFT_EVENT_PASSED)) {
		fabric->origin = packet->origin;
		report_passed(fabric, packet);
	}
	return packet;
}

/* @head is the first of the only class, and cannot leave. Returns one that can pass it, if any. */
struct fabric_packet *fabric_queue_blocked(struct fabric *fabric, struct fabric_packet *head,
					   const struct fabric_wait *wait)
{
	bool is_waiting = false;

	if (lookahead(fabric, head->queue) > 1)
		return fabric_queue_search(fabric, head->queue);
	hold(fabric, head, wait, &is_waiting);
	return NULL;
}

static void wake_port(struct fabric *fabric, struct fabric_port *port)
{
	if (port->backlog)
		fabric_wake(fabric, &port->transmitter, 0);
	for (u8 vc = 0; vc < port->nr_vcs; vc++)
		if (port->vc[vc].rx.classes)
			fabric_wake(fabric, &port->vc[vc].receiver, 0);
}

/* For the rare changes that could unblock any packet: an Unlock, or a new setting. */
void fabric_wake_all(struct fabric *fabric)
{
	fabric_for_each_node(node, fabric) {
		if (fabric_owns_port(node))
			wake_port(fabric, node->port);
		if (node->outbox && node->outbox->node == node)
			wake_port(fabric, node->outbox);
		if (node->ops->resume)
			node->ops->resume(fabric, node);
	}
}
