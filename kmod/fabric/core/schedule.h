/* SPDX-License-Identifier: GPL-2.0-only */
/* Virtual time. Whatever can make progress is an actor, which runs when it has been woken. */
#ifndef FABRIC_CORE_SCHEDULE_H
#define FABRIC_CORE_SCHEDULE_H

#include "fabric/core/list.h"

struct fabric;

struct fab_actor {
	struct fab_list link;
	void (*run)(struct fabric *fabric, struct fab_actor *actor);
	u64 due;
	u64 turn;	/* of actors due together, the first woken runs first */
	u32 slot;	/* in the agenda; 0 while asleep */
};

void fab_wake(struct fabric *fabric, struct fab_actor *actor, u64 due);
void fab_sleep(struct fabric *fabric, struct fab_actor *actor);
u64 fab_next_due(const struct fabric *fabric);
bool fab_step(struct fabric *fabric);
u32 fab_random(struct fabric *fabric);

#endif /* FABRIC_CORE_SCHEDULE_H */
