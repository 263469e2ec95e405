/* SPDX-License-Identifier: GPL-2.0-only */
/* Into a queue and out of it. Every packet does this twice on each link, so it is inline. */
#ifndef FABRIC_LINK_QUEUE_H
#define FABRIC_LINK_QUEUE_H

#include "fabric/link/link.h"

void fabric_wait_for_room(struct fabric_waiter *waiter, const struct fabric_wait *wait);
void fabric_wake_waiter(struct fabric *fabric, struct fabric_queue *queue, enum tlp_class class);
void fabric_wake_all(struct fabric *fabric);
void fabric_remove_packet(struct fabric *fabric, struct fabric_packet *packet);
bool fabric_may_leave(struct fabric *fabric, struct fabric_packet *packet,
		      struct fabric_wait *wait);
struct fabric_packet *fabric_queue_search(struct fabric *fabric, struct fabric_queue *queue);
struct fabric_packet *fabric_queue_blocked(struct fabric *fabric, struct fabric_packet *head,
					   const struct fabric_wait *wait);

/* These return the queue for what @node sends with @tc, or NULL if that TC has no VC. */
static inline struct fabric_queue *fabric_link_queue(const struct fabric_node *node, u8 tc)
{
	u8 vc = node->port->vc_of[tc];

	return vc == FABRIC_NO_VC ? NULL : &node->port->vc[vc].tx;
}

static inline struct fabric_queue *fabric_send_queue(const struct fabric_node *node, u8 tc)
{
	return node->outbox ? &node->outbox->vc[tc].rx : fabric_link_queue(node, tc);
}

static inline struct fabric_packet *fabric_queue_head(struct fabric_queue *queue,
						      enum tlp_class class)
{
	if (!queue->count[class])
		return NULL;
	return fabric_list_first(&queue->packets[class], struct fabric_packet);
}

static inline bool fabric_room_for(const struct fabric_queue *queue, enum tlp_class class)
{
	return queue->count[class] < fabric_setting(queue->port->node, QUEUE_DEPTH);
}

static inline bool fabric_has_room(struct fabric_queue *queue, enum tlp_class class,
				   struct fabric_wait *wait)
{
	if (likely(fabric_room_for(queue, class)))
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

/* Use fabric_enqueue() unless @queue is known to be an rx queue. */
static __always_inline void fabric_queue_add(struct fabric *fabric, struct fabric_queue *queue,
					     struct fabric_packet *packet, u64 due)
{
	enum tlp_class class = packet->class;

	if (unlikely(packet->max_delay))
		due += fabric_random(fabric) & packet->max_delay;
	packet->queue = queue;
	packet->arrival = ++fabric->counter;
	packet->due = due;
	packet->held = 0;
	packet->route.generation = 0;

	fabric_list_append(&queue->packets[class], &packet->link);
	queue->count[class]++;
	queue->classes |= BIT(class);
	queue->reorders += packet->reorders;
	fabric_wake(fabric, queue->consumer, due);
}

static __always_inline void fabric_enqueue(struct fabric *fabric, struct fabric_queue *queue,
					   struct fabric_packet *packet, u64 due)
{
	queue->port->backlog += queue->is_tx;
	fabric_queue_add(fabric, queue, packet, due);
}

static __always_inline void fabric_unqueue(struct fabric *fabric, struct fabric_queue *queue,
					   struct fabric_packet *packet)
{
	enum tlp_class class = packet->class;

	fabric_list_unlink(&packet->link);
	packet->queue = NULL;
	queue->reorders -= packet->reorders;
	if (!--queue->count[class])
		queue->classes ^= BIT(class);
	if (unlikely(!fabric_list_empty(&queue->waiters[class])))
		fabric_wake_waiter(fabric, queue, class);
}

/*
 * Removes the next packet from a queue that is not empty. If none can leave, the consumer is
 * woken when one can. @gate is the queue's own, named here so that it can be inlined.
 */
static __always_inline struct fabric_packet *
fabric_dequeue(struct fabric *fabric, struct fabric_queue *queue, fabric_gate_fn *gate)
{
	u32 classes = queue->classes;
	struct fabric_packet *packet = fabric_list_first(&queue->packets[__ffs(classes)],
							 struct fabric_packet);
	struct fabric_wait wait;

	/* The first packet of the only class has nothing to pass, so no ordering rule applies. */
	if (unlikely(classes & (classes - 1)))
		packet = fabric_queue_search(fabric, queue);
	else if (unlikely(packet->due > fabric->now || !gate(fabric, queue, packet, &wait)))
		packet = fabric_queue_blocked(fabric, packet, &wait);
	if (!packet)
		return NULL;

	fabric->origin = packet->origin;
	fabric->moves++;
	fabric_unqueue(fabric, queue, packet);
	return packet;
}

#endif /* FABRIC_LINK_QUEUE_H */
