// SPDX-License-Identifier: GPL-2.0-only
/*
 * The one way from netlink and configfs to a target's submit.
 *
 * The host fires its tracepoints as it goes, so that the last line of a trace
 * names the request that a machine did not survive. A fabric is portable code without tracepoints,
 * so they are fired here, from its records.
 */
#include <linux/tlpcraft_fabric.h>

#include "module/submit.h"
#include "tracepoints/trace.h"

static bool comes_only_with_trace(const struct tlpcraft_record *record)
{
	const struct tlpcraft_event *event = tlpcraft_record_payload(record);

	return record->type == TLPCRAFT_A_EVENT && event->type != TLPCRAFT_EVENT_WAITS;
}

/* Removes the events that only the tracepoints needed. */
static void strip_events(struct tlpcraft_reply *reply, size_t at)
{
	const struct tlpcraft_record *record;
	size_t kept = at;

	while ((record = tlpcraft_record_at(reply->buffer, reply->used, at))) {
		struct tlpcraft_record *copy = (void *)(reply->buffer + kept);
		size_t room = tlpcraft_record_room(tlpcraft_record_size(record));

		at += room;
		if (comes_only_with_trace(record))
			continue;
		memmove(copy, record, room);
		kept += room;
		if (copy->type == TLPCRAFT_A_RESULT)
			((struct tlpcraft_result *)copy->payload)->flags &= ~TLPCRAFT_R_TRACE_CUT;
	}
	reply->used = kept;
}

static int submit_and_trace(struct tlpcraft_backend *backend, const struct tlpcraft_batch *asked,
			    struct tlpcraft_reply *reply)
{
	struct tlpcraft_batch batch = *asked;
	size_t start = reply->used;
	int started;

	if (trace_tlpcraft_hop_enabled())
		batch.flags |= TLPCRAFT_F_TRACE;
	started = backend->target->ops->submit(backend->target, &batch, reply);
	if (started < 0)
		return started;

	tlpcraft_trace_batch(backend->name, &batch, started, reply->buffer + start,
			     reply->used - start);
	if (batch.flags != asked->flags)
		strip_events(reply, start);
	return started;
}

/**
 * tlpcraft_submit() - carry out a batch for a caller who has CAP_SYS_ADMIN
 * @backend: from tlpcraft_backend_acquire()
 * @batch: the requests
 * @reply: receives their records
 *
 * Return: as &tlpcraft_target_ops.submit does.
 */
int tlpcraft_submit(struct tlpcraft_backend *backend, const struct tlpcraft_batch *batch,
		    struct tlpcraft_reply *reply)
{
	if (!tlpcraft_backend_is_host(backend) &&
	    (trace_tlpcraft_request_enabled() || tlpcraft_answers_traced()))
		return submit_and_trace(backend, batch, reply);
	return backend->target->ops->submit(backend->target, batch, reply);
}
