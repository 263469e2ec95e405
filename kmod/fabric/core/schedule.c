// SPDX-License-Identifier: GPL-2.0-only
/*
 * Virtual time. Actors that may have something to do are in the ready list, or in the
 * agenda for later, so a step costs nothing for the parts of the fabric that are at rest.
 */
#include "fabric/core/node.h"

#define READY	U32_MAX	/* as a slot */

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

/* Runs the next actor, if there is one. */
bool fab_step(struct fabric *fabric)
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

/* SplitMix64, whose streams are unrelated even for neighbouring seeds */
u32 fab_random(struct fabric *fabric)
{
	u64 mix = fabric->random += 0x9e3779b97f4a7c15ULL;

	mix = (mix ^ mix >> 30) * 0xbf58476d1ce4e5b9ULL;
	mix = (mix ^ mix >> 27) * 0x94d049bb133111ebULL;
	return upper_32_bits(mix ^ mix >> 31);
}
