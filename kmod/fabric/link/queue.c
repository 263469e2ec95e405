// SPDX-License-Identifier: GPL-2.0-only
/*
 * Queues, and the ordering rules in them. The oldest packet that can move goes first, if the
 * ordering table lets it pass every older one. A seed changes only how long each packet waits,
 * so it can produce any order that the table allows, and no other.
 */
#include "fabric/link/link.h"

/* How many packets of a class are tried, if one of them may pass another */
#define LOOKAHEAD	8

static bool room_for(const struct fabric_queue *queue, enum tlp_class class)
{
	return queue->count[class] < fabric_setting(queue->port->node, QUEUE_DEPTH);
}

/* Wakes one waiter at a time, because there may be only one free slot. */
static void wake_next(struct fabric *fabric, struct fabric_queue *queue, enum tlp_class class)
{
	struct fabric_list *waiters = &queue->waiters[class];
	struct fabric_waiter *waiter;

	if (fabric_list_empty(waiters) || !room_for(queue, class))
		return;
	waiter = fabric_list_first(waiters, struct fabric_waiter);
	fabric_list_remove(&waiter->link);
	waiter->waiters = NULL;
	fabric_wake(fabric, waiter->actor, 0);

	/* That waiter may not use the slot, so check again after it has run. */
	if (!fabric_list_empty(waiters))
		fabric_wake(fabric, &queue->wake_up, 0);
}

static void wake_queue(struct fabric *fabric, struct fabric_actor *actor)
{
	for (enum tlp_class class = 0; class < TLP_NR_CLASSES; class++)
		wake_next(fabric, container_of(actor, struct fabric_queue, wake_up), class);
}

void fabric_queue_init(struct fabric_queue *queue, struct fabric_port *port, u8 vc,
		       fabric_gate_fn *gate, struct fabric_actor *consumer)
{
	queue->port = port;
	queue->vc = vc;
	queue->backlog_bit = consumer == &port->transmitter ? BIT(vc) : 0;
	queue->gate = gate;
	queue->consumer = consumer;
	queue->wake_up.run = wake_queue;
	for (enum tlp_class class = 0; class < TLP_NR_CLASSES; class++) {
		fabric_list_init(&queue->packets[class]);
		fabric_list_init(&queue->waiters[class]);
		fabric_list_init(&queue->waiter[class].link);
		queue->waiter[class].actor = consumer;
	}
}

struct fabric_packet *fabric_queue_head(struct fabric_queue *queue, enum tlp_class class)
{
	if (!queue->count[class])
		return NULL;
	return fabric_list_first(&queue->packets[class], struct fabric_packet);
}

bool fabric_has_room(struct fabric_queue *queue, enum tlp_class class, struct fabric_wait *wait)
{
	if (likely(room_for(queue, class)))
		return true;
	*wait = (struct fabric_wait){
		.kind = TLPCRAFT_WAIT_ROOM,
		.node = queue->port->node,
		.behind = fabric_queue_head(queue, class),
		.full = queue,
		.class = class,
		.arg = { fabric_is_outbox(queue->port) ? 0 : queue->vc, class },
	};
	return false;
}

/* Call this when fabric_has_room() fails. Waiters are woken in the order that they came. */
void fabric_wait_for_room(struct fabric_waiter *waiter, const struct fabric_wait *wait)
{
	struct fabric_list *waiters = &wait->full->waiters[wait->class];

	if (waiter->waiters == waiters)
		return;
	fabric_list_remove(&waiter->link);
	fabric_list_append(waiters, &waiter->link);
	waiter->waiters = waiters;
}

/* These return the queue for what @node sends with @tc, or NULL if that TC has no VC. */
struct fabric_queue *fabric_link_queue(const struct fabric_node *node, u8 tc)
{
	u8 vc = node->port->vc_of[tc];

	return vc == FABRIC_NO_VC ? NULL : &node->port->vc[vc].tx;
}

struct fabric_queue *fabric_send_queue(const struct fabric_node *node, u8 tc)
{
	return node->outbox ? &node->outbox->vc[tc].rx : fabric_link_queue(node, tc);
}

void fabric_enqueue(struct fabric *fabric, struct fabric_queue *queue, struct fabric_packet *packet,
		    u64 due)
{
	packet->queue = queue;
	packet->arrival = ++fabric->counter;
	packet->due = packet->max_delay ? due + (fabric_random(fabric) & packet->max_delay) : due;
	packet->held = 0;
	packet->route.generation = 0;

	fabric_list_append(&queue->packets[packet->class], &packet->link);
	queue->count[packet->class]++;
	queue->classes |= BIT(packet->class);
	queue->port->backlog |= queue->backlog_bit;
	queue->reorders += packet->reorders;
	fabric_wake(fabric, queue->consumer, packet->due);
}

static inline void dequeue(struct fabric *fabric, struct fabric_queue *queue,
			   struct fabric_packet *packet)
{
	enum tlp_class class = packet->class;

	fabric_list_remove(&packet->link);
	packet->queue = NULL;
	if (!--queue->count[class])
		queue->classes &= ~BIT(class);
	if (!queue->classes)
		queue->port->backlog &= ~queue->backlog_bit;
	queue->reorders -= packet->reorders;
	if (unlikely(!fabric_list_empty(&queue->waiters[class])))
		wake_next(fabric, queue, class);
}

/* Removes a packet from anywhere in its queue, and returns its credits. */
void fabric_remove_packet(struct fabric *fabric, struct fabric_packet *packet)
{
	struct fabric_queue *queue = packet->queue;

	dequeue(fabric, queue, packet);
	if (queue->port->peer && queue == &queue->port->vc[queue->vc].rx)
		fabric_credits_return(fabric, queue->port, queue->vc, packet);
}

static u64 broken_entry(const struct fabric_queue *queue)
{
	return fabric_setting(fabric_device(queue->port->node), BREAK);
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
	return queue->gate(fabric, packet, wait);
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
	if (!fabric_tracing(fabric, TLPCRAFT_EVENT_HELD) || packet->held == wait->kind + 1)
		return;
	packet->held = wait->kind + 1;
	fabric->origin = packet->origin;
	fabric_trace(fabric, HELD, .detail = wait->kind, .from = queue->port->node,
		     .to = wait->node, .packet = packet,
		     .arg = { wait->arg[0], wait->arg[1], wait->arg[2] });
}

/* The oldest packet of @class that can leave, if it is older than @best */
static struct fabric_packet *pick(struct fabric *fabric, struct fabric_queue *queue,
				  enum tlp_class class, struct fabric_packet *best)
{
	struct fabric_packet *packet = fabric_list_first(&queue->packets[class],
							 struct fabric_packet);
	u32 lookahead = queue->reorders || broken_entry(queue) != FABRIC_UNSET ? LOOKAHEAD : 1;
	bool is_waiting = false;
	struct fabric_wait wait;

	for (u32 looked_at = 1; !best || packet->arrival < best->arrival; looked_at++) {
		if (packet->due <= fabric->now && fabric_may_leave(fabric, packet, &wait))
			return packet;
		hold(fabric, packet, &wait, &is_waiting);
		/* Plain packets of one class keep their order, as they do in most hardware. */
		if (looked_at == queue->count[class] ||
		    (looked_at >= lookahead && !fabric_seeded(fabric) && !fabric->scan_all))
			break;
		packet = fabric_list_first(&packet->link, struct fabric_packet);
	}
	return best;
}

/* Removes the next packet. If none can leave, the consumer is woken when one can. */
struct fabric_packet *fabric_dequeue(struct fabric *fabric, struct fabric_queue *queue)
{
	struct fabric_packet *packet = NULL;

	for (u32 classes = queue->classes; classes; classes &= classes - 1)
		packet = pick(fabric, queue, __ffs(classes), packet);
	if (!packet)
		return NULL;

	fabric->origin = packet->origin;
	fabric->moves++;
	if (fabric_tracing(fabric, TLPCRAFT_EVENT_PASSED))
		report_passed(fabric, packet);
	dequeue(fabric, queue, packet);
	return packet;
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
