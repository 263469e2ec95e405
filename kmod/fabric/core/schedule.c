// SPDX-License-Identifier: GPL-2.0-only
/*
 * Virtual time. An actor that has been woken is in the ready list, or in a heap if it is due
 * later. Idle parts of the fabric therefore cost no time.
 */
#include "fabric/core/node.h"

#define READY	U32_MAX	/* the slot of an actor in the ready list */

static bool sooner(const struct fabric_actor *a, const struct fabric_actor *b)
{
	return a->due != b->due ? a->due < b->due : a->order < b->order;
}

static void place(struct fabric *fabric, struct fabric_actor *actor, u32 slot)
{
	fabric->heap[slot] = actor;
	actor->slot = slot;
}

static inline void sift_up(struct fabric *fabric, struct fabric_actor *actor, u32 slot)
{
	for (; slot > 1 && sooner(actor, fabric->heap[slot / 2]); slot /= 2)
		place(fabric, fabric->heap[slot / 2], slot);
	place(fabric, actor, slot);
}

/* Makes @actor run no later than @due. It is harmless to run an actor too often. */
void fabric_wake(struct fabric *fabric, struct fabric_actor *actor, u64 due)
{
	if (due <= fabric->now && !actor->slot) {
		actor->slot = READY;
		fabric_list_append(&fabric->ready, &actor->link);
		return;
	}
	due = max_t(u64, due, fabric->now);
	if (actor->slot && (actor->slot == READY || actor->due <= due))
		return;
	actor->due = due;
	actor->order = ++fabric->counter;
	sift_up(fabric, actor, actor->slot ?: ++fabric->nr_later);
}

static inline void heap_remove(struct fabric *fabric, struct fabric_actor *actor)
{
	struct fabric_actor **heap = fabric->heap, *last = heap[fabric->nr_later];
	u32 hole = actor->slot, count = --fabric->nr_later;

	if (last == actor)
		return;
	/* The last actor usually belongs at the bottom, so move the free slot down first. */
	for (u32 child; (child = 2 * hole) <= count; hole = child) {
		if (child < count && sooner(heap[child + 1], heap[child]))
			child++;
		place(fabric, heap[child], hole);
	}
	sift_up(fabric, last, hole);
}

void fabric_sleep(struct fabric *fabric, struct fabric_actor *actor)
{
	if (actor->slot == READY)
		fabric_list_remove(&actor->link);
	else if (actor->slot)
		heap_remove(fabric, actor);
	actor->slot = 0;
}

/* When the next actor runs; %U64_MAX if none is awake. */
u64 fabric_next_due(const struct fabric *fabric)
{
	if (!fabric_list_empty(&fabric->ready))
		return fabric->now;
	return fabric->nr_later ? fabric->heap[1]->due : U64_MAX;
}

/* Runs the next actor, if there is one. */
bool fabric_step(struct fabric *fabric)
{
	struct fabric_actor *actor;

	if (!fabric_list_empty(&fabric->ready)) {
		actor = fabric_list_first(&fabric->ready, struct fabric_actor);
		fabric_list_remove(&actor->link);
	} else if (fabric->nr_later) {
		actor = fabric->heap[1];
		heap_remove(fabric, actor);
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
u32 fabric_random(struct fabric *fabric)
{
	u64 mix = fabric->random += 0x9e3779b97f4a7c15ULL;

	mix = (mix ^ mix >> 30) * 0xbf58476d1ce4e5b9ULL;
	mix = (mix ^ mix >> 27) * 0x94d049bb133111ebULL;
	return upper_32_bits(mix ^ mix >> 31);
}
