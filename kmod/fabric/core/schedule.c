// SPDX-License-Identifier: GPL-2.0-only
/*
 * Virtual time. Actors that may have something to do are in the ready list, or in the
 * agenda for later, so a step costs nothing for the parts of the fabric that are at rest.
 */
#include "fabric/parts.h"

#define STEPS_PER_YIELD	4096	/* divides FAB_STEP_BUDGET */
#define READY		U32_MAX	/* as a slot */

static bool sooner(const struct fab_actor *a, const struct fab_actor *b)
{
	return a->due != b->due ? a->due < b->due : a->turn < b->turn;
}

static void place(struct fabric *fabric, struct fab_actor *actor, u32 slot)
{
	fabric->agenda[slot] = actor;
	actor->slot = slot;
}

static inline void rise(struct fabric *fabric, struct fab_actor *actor, u32 slot)
{
	for (; slot > 1 && sooner(actor, fabric->agenda[slot / 2]); slot /= 2)
		place(fabric, fabric->agenda[slot / 2], slot);
	place(fabric, actor, slot);
}

/* Has @actor run at @due at the latest. Running an actor too often is harmless. */
void fab_wake(struct fabric *fabric, struct fab_actor *actor, u64 due)
{
	if (due <= fabric->now && !actor->slot) {
		actor->slot = READY;
		fab_list_append(&fabric->ready, &actor->link);
		return;
	}
	due = max_t(u64, due, fabric->now);
	if (actor->slot && (actor->slot == READY || actor->due <= due))
		return;
	actor->due = due;
	actor->turn = ++fabric->ticket;
	rise(fabric, actor, actor->slot ?: ++fabric->nr_later);
}

static inline void leave_agenda(struct fabric *fabric, struct fab_actor *actor)
{
	struct fab_actor **agenda = fabric->agenda, *last = agenda[fabric->nr_later];
	u32 hole = actor->slot, count = --fabric->nr_later;

	if (last == actor)
		return;
	/* The last one mostly belongs at the bottom, so the hole sinks all the way. */
	for (u32 child; (child = 2 * hole) <= count; hole = child) {
		if (child < count && sooner(agenda[child + 1], agenda[child]))
			child++;
		place(fabric, agenda[child], hole);
	}
	rise(fabric, last, hole);
}

void fab_sleep(struct fabric *fabric, struct fab_actor *actor)
{
	if (actor->slot == READY)
		fab_list_remove(&actor->link);
	else if (actor->slot)
		leave_agenda(fabric, actor);
	actor->slot = 0;
}

/* When the next actor runs; %U64_MAX if none is awake. */
u64 fab_next_due(const struct fabric *fabric)
{
	if (!fab_list_empty(&fabric->ready))
		return fabric->now;
	return fabric->nr_later ? fabric->agenda[1]->due : U64_MAX;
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
		if (node->dma && node->dma->reg[DMA_STATUS / 4] & DMA_STATUS_BUSY)
			fab_wake(fabric, &node->dma->engine, 0);
	}
}

bool fab_idle(const struct fabric *fabric)
{
	return fab_next_due(fabric) == U64_MAX && fabric->packets.left == FAB_NR_PACKETS &&
	       fab_list_empty(&fabric->open);
}

/* Runs the next actor, if there is one. */
static inline bool step(struct fabric *fabric)
{
	struct fab_actor *actor;

	if (!fab_list_empty(&fabric->ready)) {
		actor = fab_list_first(&fabric->ready, struct fab_actor);
		fab_list_remove(&actor->link);
	} else if (fabric->nr_later) {
		actor = fabric->agenda[1];
		leave_agenda(fabric, actor);
		fabric->now = actor->due;
	} else {
		return false;
	}
	fabric->steps++;
	actor->slot = 0;
	actor->run(fabric, actor);
	return true;
}

/* With no packet left, empties the agenda without letting time pass. */
void fab_settle(struct fabric *fabric)
{
	while (fabric->nr_later)
		fab_sleep(fabric, fabric->agenda[1]);
	while (step(fabric))
		;
}

/**
 * fab_run() - let the fabric move
 * @fabric: the fabric
 * @goal: says when to stop; with NULL, that is when nothing is left in flight
 * @context: for @goal
 *
 * Return: why it stopped.
 */
enum fab_ending fab_run(struct fabric *fabric, fab_goal_fn *goal, const void *context)
{
	u64 moves_at_last_look = U64_MAX;

	fabric->thorough = false;
	for (u32 steps = 1; !goal || !goal(fabric, context); steps++) {
		if (unlikely(steps % STEPS_PER_YIELD == 0)) {
			if (steps == FAB_STEP_BUDGET)
				return FAB_ENDLESS;
			/* Other signals wait: giving up loses all that is in flight. */
			if (tlp_yield() && tlp_killed())
				return FAB_INTERRUPTED;
		}
		if (likely(step(fabric)))
			continue;
		if (fab_idle(fabric))
			return goal ? FAB_STUCK : FAB_DONE;
		if (moves_at_last_look == fabric->moves)
			return FAB_STUCK;

		/* Queues look at few packets. Try them all before calling it a stall. */
		moves_at_last_look = fabric->moves;
		fabric->thorough = true;
		fab_wake_all(fabric);
	}
	return FAB_DONE;
}

void fab_seed(struct fabric *fabric)
{
	u64 seed = fab_setting(fab_root(fabric), SEED);

	fabric->seeded = seed != FAB_UNSET;
	fabric->random = seed;
}

/* SplitMix64, whose streams are unrelated even for neighbouring seeds */
u32 fab_random(struct fabric *fabric)
{
	u64 mix = fabric->random += 0x9e3779b97f4a7c15ULL;

	mix = (mix ^ mix >> 30) * 0xbf58476d1ce4e5b9ULL;
	mix = (mix ^ mix >> 27) * 0x94d049bb133111ebULL;
	return upper_32_bits(mix ^ mix >> 31);
}
