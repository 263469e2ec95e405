// SPDX-License-Identifier: GPL-2.0-only
/* The order in which actors run, and the random numbers that a seed gives. */
#include "fabric/core/schedule.h"

static u64 due_of(const struct fabric_list *link)
{
	return container_of(link, struct fabric_actor, link)->due;
}

/*
 * Puts @actor, which is in no list, behind all that are due no later. The search passes only
 * the ports that are busy now. A completion timer is due much later, and usually goes last.
 */
void fabric_schedule(struct fabric *fabric, struct fabric_actor *actor, u64 due)
{
	struct fabric_list *at = &fabric->later;

	if (!fabric_list_empty(at) && due_of(at->prev) > due)
		for (at = at->next; due_of(at) <= due; at = at->next)
			;
	fabric_list_append(at, &actor->link);
	actor->awake = true;
	actor->due = due;
}

/* When the next actor runs; %U64_MAX if none is awake. */
u64 fabric_next_due(const struct fabric *fabric)
{
	if (!fabric_list_empty(&fabric->ready))
		return fabric->now;
	return fabric_list_empty(&fabric->later) ? U64_MAX : due_of(fabric->later.next);
}

/* SplitMix64, whose streams are unrelated even for neighbouring seeds */
u32 fabric_random(struct fabric *fabric)
{
	u64 mix = fabric->random += 0x9e3779b97f4a7c15ULL;

	mix = (mix ^ mix >> 30) * 0xbf58476d1ce4e5b9ULL;
	mix = (mix ^ mix >> 27) * 0x94d049bb133111ebULL;
	return upper_32_bits(mix ^ mix >> 31);
}
