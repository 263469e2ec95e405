// SPDX-License-Identifier: GPL-2.0-only
/* Running a fabric: until a goal is reached, or for a given time. */
#include "fabric/run.h"

#define STEPS_PER_YIELD	4096	/* divides FABRIC_STEP_BUDGET */

bool fabric_idle(const struct fabric *fabric)
{
	return fabric_list_empty(&fabric->ready) && fabric_list_empty(&fabric->later) &&
	       fabric->packets.nr_free == FABRIC_NR_PACKETS && fabric_list_empty(&fabric->open);
}

/**
 * fabric_run() - run the actors
 * @fabric: the fabric
 * @goal: says when to stop; with NULL, that is when nothing is left in flight
 * @context: for @goal
 *
 * Return: why it stopped.
 */
enum fabric_stop fabric_run(struct fabric *fabric, fabric_goal_fn *goal, const void *context)
{
	u64 moves_at_last_look = U64_MAX;

	fabric->scan_all = false;
	for (u32 steps = 1; !goal || !goal(fabric, context); steps++) {
		if (unlikely(steps % STEPS_PER_YIELD == 0)) {
			if (steps == FABRIC_STEP_BUDGET)
				return FABRIC_ENDLESS;
			/* Only a fatal signal stops a run, which loses all packets in flight. */
			if (tlp_yield() && tlp_killed())
				return FABRIC_INTERRUPTED;
		}
		if (likely(fabric_step(fabric)))
			continue;
		if (fabric_idle(fabric))
			return goal ? FABRIC_STUCK : FABRIC_DONE;
		if (moves_at_last_look == fabric->moves)
			return FABRIC_STUCK;

		/* Queues normally try only a few packets. Try all before reporting a stall. */
		moves_at_last_look = fabric->moves;
		fabric->scan_all = true;
		fabric_wake_all(fabric);
	}
	return FABRIC_DONE;
}

/* Discards everything in flight. Registers, memory and locks stay; credits come back. */
void fabric_purge(struct fabric *fabric)
{
	u32 events = fabric->events;

	fabric->events = 0;
	fabric_for_each_node(node, fabric)
		if (node->ops->abort)
			node->ops->abort(fabric, node);
	while (!fabric_list_empty(&fabric->open))
		fabric_end(fabric, fabric_list_first(&fabric->open, struct fabric_transaction),
			   TLPCRAFT_STALLED);

	fabric_for_each_packet(packet, fabric) {
		if (!packet->queue)
			continue;
		fabric_remove_packet(fabric, packet);
		fabric_packet_free(fabric, packet);
	}
	/* No packet is left, so forget what is due later, without letting time pass. */
	while (!fabric_list_empty(&fabric->later))
		fabric_sleep(fabric_list_first(&fabric->later, struct fabric_actor));
	while (fabric_step(fabric))
		;
	fabric->has_stalled = false;
	fabric->events = events;
}

/*
 * While time passes without a request, background requests produce records. Only the reply
 * to a submit can carry those, so they are kept in a buffer a little smaller than a reply.
 */
int fabric_keep_records(struct fabric *fabric)
{
	struct tlpcraft_reply *kept = &fabric->kept;

	if (kept->buffer || !fabric->nr_submitted)
		return 0;
	kept->size = max_t(size_t, fabric->reply->size / 8 * 7, fabric->reserved);
	kept->buffer = tlp_zalloc(kept->size);
	return kept->buffer ? 0 : -ENOMEM;
}

static bool nothing_before(struct fabric *fabric, const void *until)
{
	return fabric_next_due(fabric) > *(const u64 *)until;
}

void fabric_advance(struct fabric *fabric, u64 ns)
{
	struct tlpcraft_reply *reply = fabric->reply;
	u64 until = fabric->now + ns;

	fabric->reply = &fabric->kept;
	fabric->kept.reserved = fabric->reserved;
	fabric->events = fabric->nr_submitted ? fabric->submit_events : 0;
	if (fabric_run(fabric, nothing_before, &until) == FABRIC_DONE)
		fabric->now = until;
	fabric->reply = reply;
}

/* Starts a reply with the kept records, if that leaves enough room for requests in flight. */
int fabric_deliver_kept(struct fabric *fabric)
{
	struct tlpcraft_reply *reply = fabric->reply, *kept = &fabric->kept;

	if (kept->used + fabric->reserved + reply->reserved > tlpcraft_reply_room(reply))
		return -EMSGSIZE;
	if (kept->used)
		memcpy(reply->buffer + reply->used, kept->buffer, kept->used);
	reply->used += kept->used;
	kept->used = 0;
	return 0;
}
