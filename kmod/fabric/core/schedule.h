/* SPDX-License-Identifier: GPL-2.0-only */
/* Virtual time. Whatever can make progress is an actor, which runs when it has been woken. */
#ifndef FABRIC_CORE_SCHEDULE_H
#define FABRIC_CORE_SCHEDULE_H

#include "fabric/core/list.h"

struct fabric;

struct fabric_actor {
	struct fabric_list link;
	void (*run)(struct fabric *fabric, struct fabric_actor *actor);
	u64 due;	/* virtual time, in ns */
	u64 order;	/* among actors with the same @due, the lowest runs first */
	u32 slot;	/* in the heap; 0 while it sleeps */
};

/* A @due that has passed, such as 0, means now. */
void fabric_wake(struct fabric *fabric, struct fabric_actor *actor, u64 due);
void fabric_sleep(struct fabric *fabric, struct fabric_actor *actor);
u64 fabric_next_due(const struct fabric *fabric);
bool fabric_step(struct fabric *fabric);
u32 fabric_random(struct fabric *fabric);

#endif /* FABRIC_CORE_SCHEDULE_H */
