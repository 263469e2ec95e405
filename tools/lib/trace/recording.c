// SPDX-License-Identifier: GPL-2.0-only
/*
 * Undoing what a recorder did to a trace. Each TLP waits in a window, and leaves it when those
 * after it are known. What is changed is marked in &trace_record.damage.
 */
#include "lib/trace/pairing.h"
#include "lib/trace/recording.h"

#define WINDOW		128
/* The two directions of a link, or two adapters, are no further out of step. */
#define MAX_SKEW_NS	(100 * NSEC_PER_USEC)
/* A tag that is used again in the last third of its transaction may only seem to be. */
#define SKEW_SHARE	3
/* A bad frame this close to a frame of zeros has the same cause. */
#define ZERO_REACH	2
#define MAX_ADAPTERS	8

struct slot {
	struct trace_record record;
	u8 payload[TLP_MAX_SIZE];
};

/**
 * struct recording - a trace on its way to a reader
 * @callback: the reader
 * @context: for @callback
 * @start_ns: the first time of the current part of the trace, as it was recorded
 * @latest_ns: and the latest
 * @shift_ns: is added to each time, so that a joined part follows the one before
 * @last_zero: index of the last frame of zeros that has left, or 0
 * @adapter: that of the first TLP
 * @timed: @start_ns is valid
 * @several_adapters: not all TLPs came from @adapter
 * @doubled: one adapter has recorded a transaction twice
 * @settled: a transaction has been seen whole, so those from before the trace should be over
 * @head: where the window begins in @ring
 * @count: records in the window
 * @ring: the order of @slots
 * @slots: the records
 * @pairing: the requests that have left, and wait for completions
 */
struct recording {
	recording_fn callback;
	void *context;
	u64 start_ns;
	u64 latest_ns;
	u64 shift_ns;
	u64 last_zero;
	u32 adapter;
	bool timed;
	bool several_adapters;
	bool doubled;
	bool settled;
	unsigned int head;
	unsigned int count;
	struct slot *ring[WINDOW];
	struct slot slots[WINDOW];
	struct pairing pairing;
};

/* Returns NULL when memory is short. */
struct recording *tc_recording_create(recording_fn callback, void *context)
{
	struct recording *recording = calloc(1, sizeof(*recording));

	if (!recording)
		return NULL;
	recording->callback = callback;
	recording->context = context;
	for (unsigned int i = 0; i < WINDOW; i++)
		recording->ring[i] = &recording->slots[i];
	return recording;
}

static struct slot **slot_at(struct recording *recording, unsigned int nth)
{
	return &recording->ring[(recording->head + nth) % WINDOW];
}

static struct trace_record *record_at(struct recording *recording, unsigned int nth)
{
	return &(*slot_at(recording, nth))->record;
}

/* Moves a request in the window, past the completion that is now at @to. */
static void move(struct recording *recording, unsigned int from, unsigned int to, u64 completion)
{
	struct slot *moved = *slot_at(recording, from);
	int step = from < to ? 1 : -1;

	for (; from != to; from += step)
		*slot_at(recording, from) = *slot_at(recording, from + step);
	*slot_at(recording, to) = moved;
	moved->record.damage = DAMAGE_ORDER;
	moved->record.partner = completion;
}

static bool is_of_class(const struct trace_record *record, enum tlp_class class)
{
	return record->type == RECORD_TLP && record->tlp.kind != TLP_UNDEFINED &&
	       tlp_class(&record->tlp) == class;
}

/* The place of the next request or completion after @nth of the first TLP's transaction, or 0. */
static unsigned int next_of_transaction(struct recording *recording, unsigned int nth)
{
	u32 transaction = tc_transaction_of(&record_at(recording, 0)->tlp);

	while (++nth < recording->count) {
		const struct trace_record *record = record_at(recording, nth);

		if ((is_of_class(record, TLP_NON_POSTED) || is_of_class(record, TLP_COMPLETION)) &&
		    tc_transaction_of(&record->tlp) == transaction)
			return nth;
	}
	return 0;
}

static bool is_completion_at(struct recording *recording, unsigned int nth)
{
	return nth && is_of_class(record_at(recording, nth), TLP_COMPLETION);
}

static bool same_header(const struct tlp *a, const struct tlp *b)
{
	return a->dw[0] == b->dw[0] && !memcmp(a->dw, b->dw, sizeof(u32) * tlp_header_dws(a));
}

static bool is_twin(const struct tlp *tlp, const struct trace_record *other)
{
	return other->type == RECORD_TLP && same_header(tlp, &other->tlp) &&
	       !memcmp(tlp->data, other->tlp.data,
		       min_t(size_t, tlp->data_size, other->tlp.data_size));
}

/* A later copy of the TLP at @nth, from none of the @adapters; or NULL. */
static struct trace_record *find_twin(struct recording *recording, unsigned int nth,
				      const u32 *adapters, size_t nr_adapters)
{
	const struct tlp *tlp = &record_at(recording, nth)->tlp;

	while (++nth < recording->count) {
		struct trace_record *other = record_at(recording, nth);
		size_t i = 0;

		if (!is_twin(tlp, other))
			continue;
		while (i < nr_adapters && adapters[i] != other->adapter)
			i++;
		if (i == nr_adapters)
			return other;
	}
	return NULL;
}

static void drop_twin(struct trace_record *twin, u64 original)
{
	twin->type = RECORD_DAMAGED;
	twin->damage = DAMAGE_DUPLICATE;
	twin->partner = original;
}

/* Each adapter that a TLP passes records it. */
static void drop_other_sightings(struct recording *recording)
{
	const struct trace_record *record = record_at(recording, 0);
	u32 adapters[MAX_ADAPTERS] = { record->adapter };
	struct trace_record *twin;

	for (size_t i = 1; i < MAX_ADAPTERS && (twin = find_twin(recording, 0, adapters, i)); i++) {
		adapters[i] = twin->adapter;
		drop_twin(twin, record->index);
	}
}

/* Once the recorder is known to double TLPs, one that repeats the one before it is a copy. */
static void drop_if_echo(struct recording *recording, unsigned int nth)
{
	struct trace_record *before = record_at(recording, nth - 1);
	struct trace_record *record = record_at(recording, nth);

	if (before->type == RECORD_TLP && is_twin(&before->tlp, record))
		drop_twin(record, before->index);
}

/* Where adapters cannot be told apart, only a request and its completions that all come twice. */
static bool drop_doubled(struct recording *recording, const struct pending *pending)
{
	struct trace_record *record = record_at(recording, 0), *twin;
	struct pending rest = *pending;
	unsigned int nth = 0;

	if (!same_header(&record->tlp, &pending->request.tlp) || pending->completions ||
	    tc_pending_age(pending, record->time_ns) > MAX_SKEW_NS)
		return false;
	while (is_completion_at(recording, nth = next_of_transaction(recording, nth)) &&
	       (twin = find_twin(recording, nth, NULL, 0))) {
		drop_twin(record, pending->request.index);
		drop_twin(twin, record_at(recording, nth)->index);
		if (tc_pending_complete(&rest, &record_at(recording, nth)->tlp))
			break;
	}
	if (record->type != RECORD_DAMAGED)
		return false;
	for (nth = 2; !recording->doubled && nth < recording->count; nth++)
		drop_if_echo(recording, nth);
	recording->doubled = true;
	return true;
}

static u64 time_between(const struct trace_record *earlier, const struct trace_record *later)
{
	return later->time_ns > earlier->time_ns ? later->time_ns - earlier->time_ns : 0;
}

/* The first TLP uses a tag that is in flight. If that is about to end, it goes after the end. */
static bool delay_request(struct recording *recording, const struct pending *pending)
{
	const struct trace_record *request = record_at(recording, 0), *cpl;
	struct pending rest = *pending;
	unsigned int nth = 0;
	u64 skew, latency;

	do {
		nth = next_of_transaction(recording, nth);
		cpl = record_at(recording, nth);
		if (!is_completion_at(recording, nth) || !tc_pending_is_next(&rest, &cpl->tlp))
			return false;
	} while (!tc_pending_complete(&rest, &cpl->tlp));

	skew = time_between(request, cpl);
	latency = tc_pending_age(pending, cpl->time_ns);
	if (request->damage || skew > MAX_SKEW_NS || skew * SKEW_SHARE >= latency ||
	    latency >= ADVISED_TIMEOUT_NS)
		return false;
	move(recording, 0, nth, cpl->index);
	return true;
}

/*
 * The first TLP answers nothing. If a request follows that it fits, and that gets no answer of
 * its own, that goes before it.
 */
static bool advance_request(struct recording *recording)
{
	const struct trace_record *cpl = record_at(recording, 0);
	unsigned int request = 0, next;
	struct pending pending;
	bool ended = false;

	do {
		request = next_of_transaction(recording, request);
	} while (is_completion_at(recording, request));
	if (!request || record_at(recording, request)->damage ||
	    time_between(cpl, record_at(recording, request)) > MAX_SKEW_NS)
		return false;
	tc_pending_init(&pending, record_at(recording, request));
	for (unsigned int nth = 0; nth != request; nth = next_of_transaction(recording, nth)) {
		if (ended || !tc_pending_is_next(&pending, &record_at(recording, nth)->tlp))
			return false;
		ended = tc_pending_complete(&pending, &record_at(recording, nth)->tlp);
	}

	next = next_of_transaction(recording, request);
	if (is_completion_at(recording, next) ?
		    ended || !tc_pending_is_next(&pending, &record_at(recording, next)->tlp) :
		    !next && !recording->settled)
		return false;
	move(recording, request, 0, cpl->index);
	return true;
}

/* Pairs the first record. Returns false if it has put another in its place instead. */
static bool pair_first(struct recording *recording)
{
	const struct trace_record *record = record_at(recording, 0);
	struct pending *pending;

	if (!is_of_class(record, TLP_NON_POSTED) && !is_of_class(record, TLP_COMPLETION))
		return true;
	pending = tc_pairing_find(&recording->pairing, record);
	if (is_of_class(record, TLP_COMPLETION)) {
		if (!pending)
			return !advance_request(recording);
		if (tc_pending_complete(pending, &record->tlp)) {
			tc_pairing_remove(&recording->pairing, pending);
			recording->settled = true;
		}
		return true;
	}
	if (pending && (drop_doubled(recording, pending) || delay_request(recording, pending)))
		return false;
	if (pending)
		tc_pairing_remove(&recording->pairing, pending);
	tc_pairing_add(&recording->pairing, record);
	return true;
}

/* A recorder that writes zeros also writes pieces of TLPs, of which nothing can be believed. */
static void doubt_beside_zeros(struct recording *recording)
{
	struct trace_record *record = record_at(recording, 0);
	bool beside = recording->last_zero && record->index <= recording->last_zero + ZERO_REACH;

	if (record->damage == DAMAGE_ZERO)
		recording->last_zero = record->index;
	if (record->damage != DAMAGE_SHORT &&
	    (record->type != RECORD_TLP || record->tlp.kind != TLP_UNDEFINED))
		return;
	for (unsigned int nth = 1; nth <= ZERO_REACH && nth < recording->count; nth++)
		beside |= record_at(recording, nth)->damage == DAMAGE_ZERO;
	if (beside) {
		record->type = RECORD_DAMAGED;
		record->damage = DAMAGE_BESIDE_ZERO;
	}
}

static void deliver_first(struct recording *recording)
{
	do {
		doubt_beside_zeros(recording);
	} while (!pair_first(recording));
	if (recording->several_adapters && record_at(recording, 0)->type == RECORD_TLP)
		drop_other_sightings(recording);
	recording->callback(recording->context, record_at(recording, 0));
	recording->head++;
	recording->count--;
}

static void empty_window(struct recording *recording)
{
	while (recording->count)
		deliver_first(recording);
}

static void restart(struct recording *recording)
{
	empty_window(recording);
	while (recording->pairing.count)
		tc_pairing_remove(&recording->pairing, tc_pairing_oldest(&recording->pairing));
	recording->settled = false;
}

/* Our own recordings mark their start. In others, time goes back further than skew explains. */
static bool begins_anew(const struct recording *recording, const struct trace_record *record)
{
	if (record->first)
		return record->index > 1;
	if (record->type != RECORD_TLP || record->origin != ORIGIN_OBSERVED || !record->has_time ||
	    record->time_ns >= recording->latest_ns)
		return false;
	return record->time_ns + MAX_SKEW_NS < recording->latest_ns ||
	       (record->time_ns <= recording->start_ns && recording->settled);
}

static void keep_time(struct recording *recording, const struct trace_record *record)
{
	if (record->time_ns < recording->latest_ns && record->time_ns <= recording->start_ns)
		empty_window(recording);
	if (begins_anew(recording, record)) {
		struct trace_record gap = {
			RECORD_GAP, .index = record->index - 1, .damage = DAMAGE_JOINED,
		};

		restart(recording);
		recording->callback(recording->context, &gap);
		if (recording->timed && record->has_time)
			recording->shift_ns += recording->latest_ns - record->time_ns;
		recording->timed = false;
	}
	if (!record->has_time || tc_record_is_note(record))
		return;
	if (!recording->timed)
		recording->start_ns = record->time_ns;
	if (!recording->timed || record->time_ns > recording->latest_ns)
		recording->latest_ns = record->time_ns;
	recording->timed = true;
}

/* Takes the next record, whose time it may shift, and passes on those far enough behind it. */
void tc_recording_add(struct recording *recording, struct trace_record *record)
{
	struct slot *slot;

	keep_time(recording, record);
	if (record->type == RECORD_GAP)
		restart(recording);
	if (recording->count == WINDOW)
		deliver_first(recording);
	record->time_ns += record->has_time ? recording->shift_ns : 0;
	/* Only a link's traffic has passed through a recorder. */
	if (record->origin != ORIGIN_OBSERVED || record->simulated || tc_record_is_note(record)) {
		empty_window(recording);
		recording->callback(recording->context, record);
		return;
	}
	slot = *slot_at(recording, recording->count);
	slot->record = *record;
	if (record->tlp.data_size)
		memcpy(slot->payload, record->tlp.data, record->tlp.data_size);
	slot->record.tlp.data = slot->payload;
	recording->adapter = recording->adapter ?: record->adapter;
	recording->several_adapters |= record->adapter != recording->adapter;
	if (recording->doubled && recording->count)
		drop_if_echo(recording, recording->count);
	recording->count++;
}

/* Passes on the last records, and frees @recording. */
void tc_recording_finish(struct recording *recording)
{
	empty_window(recording);
	free(recording);
}
