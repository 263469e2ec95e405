// SPDX-License-Identifier: GPL-2.0-only
/* Running a fabric: until a goal is reached, or for a given time. */
#include "fabric/run.h"

#define STEPS_PER_YIELD	4096	/* divides FAB_STEP_BUDGET */

bool fab_idle(const struct fabric *fabric)
{
	return fab_next_due(fabric) == U64_MAX && fabric->packets.left == FAB_NR_PACKETS &&
	       fab_list_empty(&fabric->open);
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
		if (likely(fab_step(fabric)))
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

/* Discards everything in flight. Registers, memory and locks stay; credits come back. */
void fab_purge(struct fabric *fabric)
{
	u32 events = fabric->events;

	fabric->events = 0;
	fab_for_each_node(node, fabric)
		if (node->ops->abort)
			node->ops->abort(fabric, node);
	while (!fab_list_empty(&fabric->open))
		fab_end(fabric, fab_list_first(&fabric->open, struct fab_transaction),
			TLPCRAFT_STALLED);

	fab_for_each_packet(packet, fabric) {
		if (!packet->queue)
			continue;
		fab_withdraw(fabric, packet);
		fab_packet_free(fabric, packet);
	}
	/* No packet is left, so empty the agenda without letting time pass. */
	while (fabric->nr_later)
		fab_sleep(fabric, fabric->agenda[1]);
	while (fab_step(fabric))
		;
	fabric->leftovers = false;
	fabric->events = events;
}

/*
 * While time passes without a request, background requests produce records. Only the reply
 * to a submit can carry those, so they are kept in a buffer a little smaller than a reply.
 */
int fab_keep_records(struct fabric *fabric)
{
	struct tlpcraft_reply *kept = &fabric->kept;

	if (kept->buffer || !fabric->nr_submitted)
		return 0;
	kept->size = max_t(size_t, fabric->reply->size / 8 * 7, fabric->promised);
	kept->buffer = tlp_zalloc(kept->size);
	return kept->buffer ? 0 : -ENOMEM;
}

static bool nothing_before(struct fabric *fabric, const void *until)
{
	return fab_next_due(fabric) > *(const u64 *)until;
}

void fab_advance(struct fabric *fabric, u64 ns)
{
	struct tlpcraft_reply *reply = fabric->reply;
	u64 until = fabric->now + ns;

	fabric->reply = &fabric->kept;
	fabric->kept.reserved = fabric->promised;
	fabric->events = fabric->nr_submitted ? fabric->submit_events : 0;
	if (fab_run(fabric, nothing_before, &until) == FAB_DONE)
		fabric->now = until;
	fabric->reply = reply;
}

/* Starts a reply with the records kept, if that leaves the room that has been promised. */
int fab_deliver_kept(struct fabric *fabric)
{
	struct tlpcraft_reply *reply = fabric->reply, *kept = &fabric->kept;

	if (kept->used + fabric->promised + reply->reserved > tlpcraft_reply_room(reply))
		return -EMSGSIZE;
	if (kept->used)
		memcpy(reply->buffer + reply->used, kept->buffer, kept->used);
	reply->used += kept->used;
	kept->used = 0;
	return 0;
}
