// SPDX-License-Identifier: GPL-2.0-only
/* Counting a trace, in one pass and bounded memory. */
#include "lib/trace/stats/stats.h"

#define LATENCY_STEPS	BIT(LATENCY_STEP_BITS)

/* A bucket's number is a tiny floating-point number: an exponent, then the leading bits. */
static unsigned int bucket_of(u64 ns)
{
	unsigned int shift = __fls(ns | LATENCY_STEPS) - LATENCY_STEP_BITS;

	return shift * LATENCY_STEPS + (ns >> shift);
}

static u64 bucket_middle(unsigned int bucket)
{
	unsigned int shift = max_t(unsigned int, bucket / LATENCY_STEPS, 1) - 1;

	return ((u64)(bucket - shift * LATENCY_STEPS) << shift) + BIT_ULL(shift) / 2;
}

static void add_latency(struct stats_latency *latency, u64 ns)
{
	latency->min_ns = latency->count++ ? min_t(u64, latency->min_ns, ns) : ns;
	latency->max_ns = max_t(u64, latency->max_ns, ns);
	latency->buckets[bucket_of(ns)]++;
}

/* The least time that @percent of the requests did not exceed. */
u64 tc_stats_percentile(const struct stats_latency *latency, unsigned int percent)
{
	u64 rank = DIV_ROUND_UP(latency->count * percent, 100), below = 0;
	unsigned int bucket = 0;

	if (rank == latency->count)
		return latency->max_ns;
	while ((below += latency->buckets[bucket]) < rank)
		bucket++;
	return min_t(u64, max_t(u64, bucket_middle(bucket), latency->min_ns), latency->max_ns);
}

static void add_traffic(struct stats_traffic *traffic, const struct tlp *tlp)
{
	traffic->tlps++;
	traffic->payload += tlp_payload_size(tlp);
	traffic->wire += STATS_LINK_BYTES + tlp_declared_size(tlp);
}

static void count_alignment(struct stats *stats, const struct tlp *request)
{
	u32 offset = (tlp_address(request) + tlp_lead(request)) % STATS_CACHE_LINE;

	stats->memory_requests++;
	stats->unaligned += offset % 4 || (offset && offset + tlp_span(request) > STATS_CACHE_LINE);
}

static void count_tlp(struct stats *stats, const struct trace_record *record)
{
	const struct tlp *tlp = &record->tlp;

	if (record->has_time) {
		stats->start_ns = stats->timed ? min_t(u64, stats->start_ns, record->time_ns) :
						 record->time_ns;
		stats->end_ns = max_t(u64, stats->end_ns, record->time_ns);
		stats->timed = true;
	}
	stats->origin = record->origin;
	add_traffic(&stats->total, tlp);
	add_traffic(&stats->kinds[tlp->kind], tlp);
	add_traffic(&stats->requesters[tlp_requester(tlp)].traffic, tlp);
	if (tlp_has_data(tlp))
		stats->sizes[__fls(2 * tlp_length(tlp) - 1)]++;
	if (tlp_family(tlp) == TLP_FAMILY_MEMORY)
		count_alignment(stats, tlp);
	stats->failures += tlp_is_completion(tlp) && tlp_status(tlp) != TLP_SC;
}

static void end_request(struct stats *stats, struct pending *pending, u64 now_ns)
{
	u16 id = tlp_requester(&pending->request.tlp);
	struct stats_requester *requester = &stats->requesters[id];

	if (!--requester->in_flight && now_ns > requester->since_ns)
		requester->busy_ns += now_ns - requester->since_ns;
	tc_pairing_remove(&stats->pairing, pending);
}

static void start_request(struct stats *stats, const struct trace_record *record)
{
	struct stats_requester *requester = &stats->requesters[tlp_requester(&record->tlp)];

	if (stats->pairing.count == PAIRING_CAPACITY)
		end_request(stats, tc_pairing_oldest(&stats->pairing), stats->now_ns);
	tc_pairing_add(&stats->pairing, record);
	requester->requests++;
	if (!requester->in_flight++)
		requester->since_ns = stats->now_ns;
	if (requester->in_flight > requester->peak) {
		requester->peak = requester->in_flight;
		requester->at_peak = 0;
	}
	requester->at_peak += requester->in_flight == requester->peak;
}

static void finish_request(struct stats *stats, struct pending *pending,
			   const struct trace_record *last)
{
	/* A request that was recorded out of step, or reconstructed, has no time of its own. */
	if (last->has_time && pending->request.has_time && !pending->request.damage &&
	    last->origin != ORIGIN_RECONSTRUCTED)
		add_latency(&stats->latency, tc_pending_age(pending, last->time_ns));
	if (tlp_is_memory_read(&pending->request.tlp)) {
		stats->reads++;
		stats->read_completions += pending->completions;
		stats->most_completions = max_t(u32, stats->most_completions, pending->completions);
	}
	end_request(stats, pending, stats->now_ns);
}

/* A selected request is tracked to its end even if its completions are not selected. */
static void track(struct stats *stats, const struct trace_record *record, bool selected)
{
	const struct tlp *tlp = &record->tlp;
	struct pending *pending;

	if (tlp->kind == TLP_UNDEFINED || tlp_class(tlp) == TLP_POSTED)
		return;
	pending = tc_pairing_find(&stats->pairing, record);
	if (tlp_is_completion(tlp)) {
		if (pending && tc_pending_complete(pending, tlp))
			finish_request(stats, pending, record);
		return;
	}
	if (pending)
		end_request(stats, pending, stats->now_ns);
	if (selected)
		start_request(stats, record);
}

static void count_stall(struct stats_stalls *stalls, const struct trace_record *record)
{
	stalls->count++;
	stalls->total_ns += record->duration_ns;
	if (record->duration_ns >= stalls->longest_ns) {
		stalls->longest_ns = record->duration_ns;
		stalls->longest_at = record->from;
	}
}

/* Ends the requests that are still in flight. */
void tc_stats_finish(struct stats *stats)
{
	struct pending *pending;

	while ((pending = tc_pairing_oldest(&stats->pairing)))
		end_request(stats, pending, stats->end_ns);
}

void tc_stats_record(struct stats *stats, const struct trace_record *record, bool selected)
{
	struct pending *pending;

	/* Recorded times may step back a little. No stretch of time may count twice. */
	stats->now_ns = max_t(u64, stats->now_ns, record->time_ns);
	stats->damaged += tc_record_is_damaged(record);
	selected &= !tc_record_is_damaged(record);
	switch (record->type) {
	case RECORD_TLP:
		if (selected)
			count_tlp(stats, record);
		track(stats, record, selected);
		break;
	case RECORD_STALL:
		count_stall(&stats->stalls[record->credit_type], record);
		break;
	case RECORD_TIMEOUT:
		pending = tc_pairing_find(&stats->pairing, record);
		if (pending)
			end_request(stats, pending, stats->now_ns);
		break;
	case RECORD_GAP:
		stats->gaps += !record->damage;
		stats->joins += !!record->damage;
		tc_stats_finish(stats);
		break;
	default:
		break;
	}
}
