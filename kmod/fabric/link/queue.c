// SPDX-License-Identifier: GPL-2.0-only
/*
 * Queues, and the ordering rules in them. The oldest packet that can move goes
 * first, provided the table lets it pass every older one. A seed changes only how
 * long each packet idles, so it can bring about any order that the table allows
 * and no other.
 */
#include "fabric/link/link.h"

/* How many packets of a class are looked at, where one of them has cause to pass */
#define LOOKAHEAD	8

static bool room_for(const struct fab_queue *queue, enum tlp_class class)
{
	return queue->count[class] < fab_setting(queue->port->node, QUEUE_DEPTH);
}

/* Calls one waiter at a time, since one slot is no use to the rest. */
static void call_next(struct fabric *fabric, struct fab_queue *queue, enum tlp_class class)
{
	struct fab_list *line = &queue->line[class];
	struct fab_waiter *waiter;

	if (fab_list_empty(line) || !room_for(queue, class))
		return;
	waiter = fab_list_first(line, struct fab_waiter);
	fab_list_remove(&waiter->link);
	waiter->line = NULL;
	fab_wake(fabric, waiter->actor, 0);

	/* It may have no use for the slot after all. */
	if (!fab_list_empty(line))
		fab_wake(fabric, &queue->usher, 0);
}

static void usher(struct fabric *fabric, struct fab_actor *actor)
{
	for (enum tlp_class class = 0; class < TLP_NR_CLASSES; class++)
		call_next(fabric, container_of(actor, struct fab_queue, usher), class);
}

void fab_queue_init(struct fab_queue *queue, struct fab_port *port, u8 vc, fab_gate_fn *gate,
		    struct fab_actor *mover)
{
	queue->port = port;
	queue->vc = vc;
	queue->backlog_bit = mover == &port->transmitter ? BIT(vc) : 0;
	queue->gate = gate;
	queue->mover = mover;
	queue->usher.run = usher;
	for (enum tlp_class class = 0; class < TLP_NR_CLASSES; class++) {
		fab_list_init(&queue->packets[class]);
		fab_list_init(&queue->line[class]);
		fab_list_init(&queue->waiter[class].link);
		queue->waiter[class].actor = mover;
	}
}

struct fab_packet *fab_queue_head(struct fab_queue *queue, enum tlp_class class)
{
	if (!queue->count[class])
		return NULL;
	return fab_list_first(&queue->packets[class], struct fab_packet);
}

bool fab_has_room(struct fab_queue *queue, enum tlp_class class, struct fab_wait *wait)
{
	if (likely(room_for(queue, class)))
		return true;
	*wait = (struct fab_wait){
		.kind = TLPCRAFT_WAIT_ROOM,
		.node = queue->port->node,
		.behind = fab_queue_head(queue, class),
		.full = queue,
		.class = class,
		.arg = { fab_is_outbox(queue->port) ? 0 : queue->vc, class },
	};
	return false;
}

/* After fab_has_room() said no: has the actor woken when it is its turn. */
void fab_wait_for_room(struct fab_waiter *waiter, const struct fab_wait *wait)
{
	struct fab_list *line = &wait->full->line[wait->class];

	if (waiter->line == line)
		return;
	fab_list_remove(&waiter->link);
	fab_list_append(line, &waiter->link);
	waiter->line = line;
}

/* These return the queue for what @node sends with @tc, or NULL if that TC has no VC. */
struct fab_queue *fab_link_queue(const struct fab_node *node, u8 tc)
{
	u8 vc = node->port->vc_of[tc];

	return vc == FAB_NO_VC ? NULL : &node->port->vc[vc].tx;
}

struct fab_queue *fab_send_queue(const struct fab_node *node, u8 tc)
{
	return node->outbox ? &node->outbox->vc[tc].rx : fab_link_queue(node, tc);
}

void fab_enqueue(struct fabric *fabric, struct fab_queue *queue, struct fab_packet *packet, u64 due)
{
	packet->queue = queue;
	packet->arrival = ++fabric->ticket;
	packet->due = packet->sloth ? due + (fab_random(fabric) & packet->sloth) : due;
	packet->held = 0;
	packet->route.generation = 0;

	fab_list_append(&queue->packets[packet->class], &packet->link);
	queue->count[packet->class]++;
	queue->classes |= BIT(packet->class);
	queue->port->backlog |= queue->backlog_bit;
	queue->unusual += packet->unusual;
	fab_wake(fabric, queue->mover, packet->due);
}

static inline void dequeue(struct fabric *fabric, struct fab_queue *queue,
			   struct fab_packet *packet)
{
	enum tlp_class class = packet->class;

	fab_list_remove(&packet->link);
	packet->queue = NULL;
	if (!--queue->count[class])
		queue->classes &= ~BIT(class);
	if (!queue->classes)
		queue->port->backlog &= ~queue->backlog_bit;
	queue->unusual -= packet->unusual;
	if (unlikely(!fab_list_empty(&queue->line[class])))
		call_next(fabric, queue, class);
}

/* Takes a packet out of its queue, out of turn. The credit that it holds goes back. */
void fab_withdraw(struct fabric *fabric, struct fab_packet *packet)
{
	struct fab_queue *queue = packet->queue;

	dequeue(fabric, queue, packet);
	if (queue->port->peer && queue == &queue->port->vc[queue->vc].rx)
		fab_credits_return(fabric, queue->port, queue->vc, packet);
}

static u64 broken_entry(const struct fab_queue *queue)
{
	return fab_setting(fab_device(queue->port->node), BREAK);
}

static const struct tlp_order *order_of(const struct fab_packet *later,
					const struct fab_packet *earlier)
{
	return tlp_order(&later->tlp, &earlier->tlp,
			 later->answers_write ? TLP_ORDER_ANSWERS_WRITE : 0);
}

/* Whether @packet may pass all the older packets of one class */
static bool passes_class(struct fab_packet *packet, enum tlp_class class, struct fab_wait *wait)
{
	struct fab_queue *queue = packet->queue;
	u64 broken = broken_entry(queue);
	struct fab_packet *earlier;

	fab_list_for_each(earlier, &queue->packets[class]) {
		const struct tlp_order *order;
		bool forbidden;

		if (earlier->arrival >= packet->arrival)
			break;
		order = order_of(packet, earlier);
		forbidden = order->verdict == TLP_NO_PASS;
		if (order->entry == broken ? !forbidden : forbidden) {
			*wait = (struct fab_wait){
				.kind = order->entry == broken ? TLPCRAFT_WAIT_BROKEN_ORDER :
								 TLPCRAFT_WAIT_ORDER,
				.node = queue->port->node,
				.behind = earlier,
				.arg = { earlier->tlp.dw[0], earlier->tlp.dw[1], order->entry },
			};
			return false;
		}
		/* A "must" has no conditions, so it holds for the rest of the class. */
		if (order->verdict == TLP_MUST_PASS && broken == FAB_UNSET)
			break;
	}
	return true;
}

bool fab_may_leave(struct fabric *fabric, struct fab_packet *packet, struct fab_wait *wait)
{
	struct fab_queue *queue = packet->queue;

	/* The first packet of the only class has nothing to pass. */
	if (queue->classes != BIT(packet->class) || packet != fab_queue_head(queue, packet->class))
		for (enum tlp_class class = 0; class < TLP_NR_CLASSES; class++)
			if (!passes_class(packet, class, wait))
				return false;
	return queue->gate(fabric, packet, wait);
}

/* Names the oldest packet of each class that @packet overtakes. */
static void report_passed(struct fabric *fabric, const struct fab_packet *packet)
{
	for (enum tlp_class class = 0; class < TLP_NR_CLASSES; class++) {
		const struct fab_packet *earlier = fab_queue_head(packet->queue, class);

		if (earlier && earlier->arrival < packet->arrival)
			fab_trace(fabric, PASSED, .detail = order_of(packet, earlier)->entry,
				  .from = packet->queue->port->node, .packet = packet,
				  .arg = { earlier->tlp.dw[0], earlier->tlp.dw[1] });
	}
}

/* Plain packets of one class keep their order, as they do in most hardware. */
static u32 lookahead(struct fabric *fabric, const struct fab_queue *queue)
{
	if (fab_seeded(fabric) || fabric->thorough)
		return U32_MAX;
	return queue->unusual || broken_entry(queue) != FAB_UNSET ? LOOKAHEAD : 1;
}

/* Sees to it that the mover comes back for a packet that cannot leave yet. */
static void hold(struct fabric *fabric, struct fab_packet *packet, const struct fab_wait *wait,
		 bool *in_line)
{
	struct fab_queue *queue = packet->queue;

	if (packet->due > fabric->now) {
		fab_wake(fabric, queue->mover, packet->due);
		return;
	}
	if (wait->full && !*in_line) {
		fab_wait_for_room(&queue->waiter[packet->class], wait);
		*in_line = true;
	}
	if (!fab_traces(fabric, TLPCRAFT_EVENT_HELD) || packet->held == wait->kind + 1)
		return;
	packet->held = wait->kind + 1;
	fabric->origin = packet->origin;
	fab_trace(fabric, HELD, .detail = wait->kind, .from = queue->port->node, .to = wait->node,
		  .packet = packet, .arg = { wait->arg[0], wait->arg[1], wait->arg[2] });
}

/* The oldest packet of @class that can leave, if it is older than @best */
static struct fab_packet *pick(struct fabric *fabric, struct fab_queue *queue, enum tlp_class class,
			       struct fab_packet *best)
{
	struct fab_packet *packet = fab_list_first(&queue->packets[class], struct fab_packet);
	bool in_line = false;
	struct fab_wait wait;

	for (u32 looked_at = 1; !best || packet->arrival < best->arrival; looked_at++) {
		if (packet->due <= fabric->now && fab_may_leave(fabric, packet, &wait))
			return packet;
		hold(fabric, packet, &wait, &in_line);
		if (looked_at == queue->count[class] || looked_at >= lookahead(fabric, queue))
			break;
		packet = fab_list_first(&packet->link, struct fab_packet);
	}
	return best;
}

/* Takes out the packet that goes next. If none can, the mover is woken when one may. */
struct fab_packet *fab_queue_take(struct fabric *fabric, struct fab_queue *queue)
{
	struct fab_packet *packet = NULL;

	for (u32 classes = queue->classes; classes; classes &= classes - 1)
		packet = pick(fabric, queue, __ffs(classes), packet);
	if (!packet)
		return NULL;

	fabric->origin = packet->origin;
	fabric->moves++;
	if (fab_traces(fabric, TLPCRAFT_EVENT_PASSED))
		report_passed(fabric, packet);
	dequeue(fabric, queue, packet);
	return packet;
}

static void wake_port(struct fabric *fabric, struct fab_port *port)
{
	if (port->backlog)
		fab_wake(fabric, &port->transmitter, 0);
	for (u8 vc = 0; vc < port->nr_vcs; vc++)
		if (port->vc[vc].rx.classes)
			fab_wake(fabric, &port->vc[vc].receiver, 0);
}

/* For the rare changes that could free any packet: an Unlock, a new setting. */
void fab_wake_all(struct fabric *fabric)
{
	fab_for_each_node(node, fabric) {
		if (fab_owns_port(node))
			wake_port(fabric, node->port);
		if (node->outbox && node->outbox->node == node)
			wake_port(fabric, node->outbox);
		if (node->ops->resume)
			node->ops->resume(fabric, node);
	}
}
