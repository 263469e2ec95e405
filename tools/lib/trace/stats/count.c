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

static void add_traffic(struct stats_traffic *traffic, const struct tlp *tlp, u64 times)
{
	traffic->tlps += times;
	traffic->payload += times * tlp_payload_size(tlp);
	traffic->wire += times * (STATS_LINK_BYTES + tlp_declared_size(tlp));
}

static void count_alignment(struct stats *stats, const struct tlp *request, u64 times)
{
	u32 offset = (tlp_address(request) + tlp_lead(request)) % STATS_CACHE_LINE;

	stats->memory_requests += times;
	if (offset % 4 || (offset && offset + tlp_span(request) > STATS_CACHE_LINE))
		stats->unaligned += times;
}

static void count_time(struct stats *stats, u64 ns)
{
	stats->start_ns = stats->timed ? min_t(u64, stats->start_ns, ns) : ns;
	stats->end_ns = max_t(u64, stats->end_ns, ns);
	stats->timed = true;
}

static void count_tlp(struct stats *stats, const struct tlp *tlp, u64 times)
{
	add_traffic(&stats->total, tlp, times);
	add_traffic(&stats->kinds[tlp->kind], tlp, times);
	add_traffic(&stats->requesters[tlp_requester(tlp)].traffic, tlp, times);
	if (tlp_has_data(tlp))
		stats->sizes[__fls(2 * tlp_length(tlp) - 1)] += times;
	if (tlp_family(tlp) == TLP_FAMILY_MEMORY)
		count_alignment(stats, tlp, times);
	if (tlp_is_completion(tlp) && tlp_status(tlp) != TLP_SC)
		stats->failures += times;
}

static void count_record(struct stats *stats, const struct trace_record *record)
{
	if (record->has_time)
		count_time(stats, record->time_ns);
	stats->origin = record->origin;
	count_tlp(stats, &record->tlp, 1);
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

static void end_all_requests(struct stats *stats)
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
			count_record(stats, record);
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
		end_all_requests(stats);
		break;
	default:
		break;
	}
}

/**
 * tc_stats_repeat() - count a driver's access without making its TLPs
 * @stats: of a driver trace
 * @activity: the next in that trace
 *
 * Return: false unless an earlier access had the same shape. The records of @activity must then
 * go to tc_stats_record().
 */
bool tc_stats_repeat(struct stats *stats, const struct activity *activity)
{
	u32 shape;

	if (!tc_activity_is_access(activity) || activity->space != SPACE_MEMORY)
		return false;
	shape = FIELD_PREP(SHAPE_OFFSET, activity->address) |
		FIELD_PREP(SHAPE_SIZE_LOG2, __ffs64(activity->size)) |
		FIELD_PREP(SHAPE_ABOVE_4G, activity->address > U32_MAX) |
		FIELD_PREP(SHAPE_WRITE, activity->kind == ACTIVITY_WRITE);
	if (!stats->shapes[shape]++)
		return false;
	if (activity->has_time)
		count_time(stats, activity->time_ns);
	return true;
}

static void count_repeats(struct stats *stats, u32 shape, u64 times)
{
	const struct activity access = {
		.kind = shape & SHAPE_WRITE ? ACTIVITY_WRITE : ACTIVITY_READ,
		.address = (shape & SHAPE_ABOVE_4G ? BIT_ULL(32) : 0) | (shape & SHAPE_OFFSET),
		.size = BIT(FIELD_GET(SHAPE_SIZE_LOG2, shape)),
	};
	struct stats_requester *cpu = &stats->requesters[0];
	struct activity_tlps tlps;

	tc_activity_tlps(&access, &tlps);
	for (unsigned int i = 0; i < tlps.count; i++)
		count_tlp(stats, &tlps.tlp[i], times);
	if (access.kind == ACTIVITY_WRITE)
		return;
	/* Each read was alone in flight, and had one completion. */
	cpu->requests += times;
	cpu->at_peak += times;
	stats->reads += times;
	stats->read_completions += times;
}

/* Call it once, after the last record. */
void tc_stats_finish(struct stats *stats)
{
	end_all_requests(stats);
	for (u32 shape = 0; shape < NR_SHAPES; shape++)
		if (stats->shapes[shape] > 1)
			count_repeats(stats, shape, stats->shapes[shape] - 1);
}
