// SPDX-License-Identifier: GPL-2.0-only
/*
 * Letting virtual time pass without a request. What happens meanwhile to those in the
 * background is kept for the next reply, since only a submit's reply reaches them.
 */
#include "fabric/parts.h"

/* Finds room for the records, short of all that the next reply will have. */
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
