/* SPDX-License-Identifier: GPL-2.0-only */
/* The requests of a trace that still wait for completions, in bounded memory. */
#ifndef LIB_PAIRING_H
#define LIB_PAIRING_H

#include <sys/queue.h>

#include "lib/trace/capture/capture.h"

/* Room for 85 requesters that each use all their 768 tags at once */
#define PAIRING_CAPACITY	SZ_64K

/**
 * struct pending - a non-posted request that is not yet answered in full
 * @request: its record, without the payload
 * @owed: bytes that its completions have yet to bring
 * @address: of the first of those bytes
 * @completions: how many it has had
 * @selected: the filter wants it; this and the next three are for the table's user
 * @broken: the formation rules that it breaks
 * @rivals: later requests with the same tag that are in flight too
 * @confused: a completion has come that might have been a rival's
 * @by_age: in the order of the trace
 * @chain: in its hash bucket, or among the spare entries
 */
struct pending {
	struct trace_record request;
	u32 owed;
	u64 address;
	u32 completions;
	bool selected;
	u64 broken;
	u32 rivals;
	bool confused;

	TAILQ_ENTRY(pending) by_age;
	LIST_ENTRY(pending) chain;
};

TAILQ_HEAD(pending_queue, pending);
LIST_HEAD(pending_list, pending);

/**
 * struct pairing - the table
 * @count: requests in it
 * @forgotten: requests that it dropped, oldest first, for lack of room
 * @used: entries of @pool that have ever held one
 * @by_age: the requests, oldest first
 * @spare: entries to use again
 * @buckets: the requests, by Requester ID and tag
 * @pool: the entries; those never used cost no memory
 */
struct pairing {
	u32 count;
	u64 forgotten;
	u32 used;
	struct pending_queue by_age;
	struct pending_list spare;
	struct pending_list buckets[PAIRING_CAPACITY];
	struct pending pool[PAIRING_CAPACITY];
};

void tc_pairing_init(struct pairing *pairing);
struct pending *tc_pairing_find(const struct pairing *pairing, u32 transaction);
struct pending *tc_pairing_add(struct pairing *pairing, const struct trace_record *request);
void tc_pairing_remove(struct pairing *pairing, struct pending *pending);
void tc_pairing_clear(struct pairing *pairing);
bool tc_pending_complete(struct pending *pending, const struct tlp *cpl);

static inline struct pending *tc_pairing_oldest(const struct pairing *pairing)
{
	return TAILQ_FIRST(&pairing->by_age);
}

/* From a request to a later record; 0 without times, or where they run backwards. */
static inline u64 tc_pending_age(const struct pending *pending, u64 now_ns)
{
	const struct trace_record *request = &pending->request;

	return request->has_time && now_ns > request->time_ns ? now_ns - request->time_ns : 0;
}

#endif /* LIB_PAIRING_H */
