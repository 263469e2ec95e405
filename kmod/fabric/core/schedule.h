/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Virtual time. An actor that has been woken is in one of two lists: of those that are ready, or
 * of those that are due later. Idle parts of the fabric therefore cost no time.
 */
#ifndef FABRIC_CORE_SCHEDULE_H
#define FABRIC_CORE_SCHEDULE_H

#include "fabric/core/node.h"

void fabric_schedule(struct fabric *fabric, struct fabric_actor *actor, u64 due);
u64 fabric_next_due(const struct fabric *fabric);
u32 fabric_random(struct fabric *fabric);

/*
 * Makes @actor run no later than @due. A time that has passed, such as 0, means now. It is
 * harmless to run an actor too often.
 */
static inline void fabric_wake(struct fabric *fabric, struct fabric_actor *actor, u64 due)
{
	if (actor->awake) {
		due = max_t(u64, due, fabric->now);
		if (actor->due <= due)
			return;
		fabric_list_unlink(&actor->link);
	} else if (due <= fabric->now) {
		actor->awake = true;
		actor->due = 0;
		fabric_list_append(&fabric->ready, &actor->link);
		return;
	}
	fabric_schedule(fabric, actor, due);
}

static inline void fabric_sleep(struct fabric_actor *actor)
{
	if (actor->awake)
		fabric_list_unlink(&actor->link);
	actor->awake = false;
}

/* Runs the next actor, if there is one. */
static inline bool fabric_step(struct fabric *fabric)
{
	struct fabric_actor *actor = fabric_list_first(&fabric->ready, struct fabric_actor);

	if (fabric_list_empty(&fabric->ready)) {
		if (fabric_list_empty(&fabric->later))
			return false;
		actor = fabric_list_first(&fabric->later, struct fabric_actor);
		fabric->now = actor->due;
	}
	fabric_list_unlink(&actor->link);
	actor->awake = false;
	fabric->steps++;
	actor->run(fabric, actor);
	return true;
}

#endif /* FABRIC_CORE_SCHEDULE_H */
