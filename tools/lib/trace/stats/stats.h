/* SPDX-License-Identifier: GPL-2.0-only */
/* Figures about a trace, and about a link with no trace. */
#ifndef LIB_TRACE_STATS_STATS_H
#define LIB_TRACE_STATS_STATS_H

#include "lib/trace/pairing.h"

/* What a link adds to each TLP: framing (2), sequence number (2) and LCRC (4) */
#define STATS_LINK_BYTES	8
/* With a 4DW header and no ECRC */
#define STATS_PACKET_BYTES	(STATS_LINK_BYTES + TLP_MAX_HEADER)

/* Slower links use 8b/10b encoding. */
#define STATS_128B130B_SPEED	8

/* Payloads of up to 4 bytes, of up to 8, and so on to 4096 */
#define STATS_NR_SIZES		11
#define STATS_SIZE_LIMIT(n)	(4U << (n))

#define STATS_NR_IDS		SZ_64K
#define STATS_CACHE_LINE	64

/* Each power of two is cut in 32, so a percentile is right to within 1 part in 32. */
#define LATENCY_STEP_BITS	5
#define LATENCY_NR_BUCKETS	((64 - LATENCY_STEP_BITS + 1) << LATENCY_STEP_BITS)

/**
 * struct stats_traffic - an amount of TLPs
 * @tlps: how many
 * @payload: their payloads in bytes, as their headers give them
 * @wire: all their bytes on a link, with %STATS_LINK_BYTES each
 */
struct stats_traffic {
	u64 tlps;
	u64 payload;
	u64 wire;
};

/**
 * struct stats_requester - one Requester ID
 * @traffic: its requests, and the completions for them
 * @in_flight: its tags in use now
 * @peak: the most that were in use at once
 * @at_peak: requests that brought @in_flight to @peak
 * @requests: its non-posted requests
 * @busy_ns: how long it had any in flight
 * @since_ns: when @in_flight last left zero
 */
struct stats_requester {
	struct stats_traffic traffic;
	u32 in_flight;
	u32 peak;
	u64 at_peak;
	u64 requests;
	u64 busy_ns;
	u64 since_ns;
};

/**
 * struct stats_latency - times from requests to their last completions
 * @count: how many
 * @min_ns: the shortest
 * @max_ns: the longest
 * @buckets: their distribution
 */
struct stats_latency {
	u64 count;
	u64 min_ns;
	u64 max_ns;
	u64 buckets[LATENCY_NR_BUCKETS];
};

/**
 * struct stats_stalls - waits for credits of one type
 * @count: how many
 * @total_ns: their sum
 * @longest_ns: the longest
 * @longest_at: ID of the function that waited longest
 */
struct stats_stalls {
	u64 count;
	u64 total_ns;
	u64 longest_ns;
	u16 longest_at;
};

/*
 * All that the figures use of an access to memory, as the bits of a number. A driver makes
 * millions of accesses, but of few shapes.
 */
#define SHAPE_OFFSET		GENMASK(5, 0)	/* in a cache line */
#define SHAPE_SIZE_LOG2		GENMASK(7, 6)
#define SHAPE_ABOVE_4G		BIT(8)
#define SHAPE_WRITE		BIT(9)
#define NR_SHAPES		BIT(10)

/**
 * struct stats - what a trace holds; it starts as all zeros
 * @origin: of its last TLP
 * @timed: its records have times
 * @start_ns: of its first TLP
 * @end_ns: of its last
 * @now_ns: the latest time of any record, selected or not
 * @damaged: frames that the recorder has damaged or repeated
 * @joins: places at which another recording begins
 * @gaps: places at which records were lost
 * @total: all TLPs
 * @kinds: the same by kind
 * @sizes: payloads by size
 * @memory_requests: memory reads and writes
 * @unaligned: those that start inside a DW, or inside a cache line that they then leave
 * @reads: memory reads that were seen with all their completions
 * @read_completions: those completions
 * @most_completions: the most for one read
 * @failures: completions with a status other than SC
 * @latency: of all non-posted requests
 * @stalls: by credit type
 * @shapes: a driver's accesses to memory, by shape; see tc_stats_repeat()
 * @requesters: by ID
 * @pairing: requests in flight
 */
struct stats {
	enum record_origin origin;
	bool timed;
	u64 start_ns;
	u64 end_ns;
	u64 now_ns;
	u64 damaged;
	u64 joins;
	u64 gaps;
	struct stats_traffic total;
	struct stats_traffic kinds[TLP_NR_KINDS];
	u64 sizes[STATS_NR_SIZES];
	u64 memory_requests;
	u64 unaligned;
	u64 reads;
	u64 read_completions;
	u32 most_completions;
	u64 failures;
	struct stats_latency latency;
	struct stats_stalls stalls[NR_CREDIT_TYPES];
	u64 shapes[NR_SHAPES];
	struct stats_requester requesters[STATS_NR_IDS];
	struct pairing pairing;
};

/**
 * struct stats_bottleneck - what most limits the traffic
 * @name: stable, for scripts
 * @message: the evidence, as a sentence without its full stop
 * @fix: the next step; may be empty
 */
struct stats_bottleneck {
	const char *name;
	char message[200];
	const char *fix;
};

/**
 * struct stats_link - a link, as the options describe it
 * @speed: in GT/s, or 0 if it is not known
 * @lanes: its width
 * @mps: its Max_Payload_Size, or 0 if that is not given
 */
struct stats_link {
	double speed;
	unsigned int lanes;
	unsigned int mps;
};

/* count.c */
void tc_stats_record(struct stats *stats, const struct trace_record *record, bool selected);
bool tc_stats_repeat(struct stats *stats, const struct activity *activity);
void tc_stats_finish(struct stats *stats);
u64 tc_stats_percentile(const struct stats_latency *latency, unsigned int percent);

/* bottleneck.c */
void tc_stats_find_bottleneck(const struct stats *stats, double rate,
			      struct stats_bottleneck *bottleneck);

/* link.c */
double tc_link_parse_speed(const char *text);
double tc_link_rate(const struct stats_link *link);
double tc_link_best_rate(const struct stats_link *link);
double tc_link_overhead(const struct stats_link *link);

/* In percent; 0 of nothing is 0. */
static inline double tc_stats_share(u64 part, u64 whole)
{
	return whole ? 100.0 * (double)part / (double)whole : 0;
}

static inline u64 tc_stats_duration(const struct stats *stats)
{
	return stats->end_ns - stats->start_ns;
}

/* @bytes over the length of the trace, in bytes a second; 0 if it has no length. */
static inline double tc_stats_rate(const struct stats *stats, u64 bytes)
{
	return tc_stats_share(bytes, tc_stats_duration(stats)) * (NSEC_PER_SEC / 100.0);
}

#endif /* LIB_TRACE_STATS_STATS_H */
