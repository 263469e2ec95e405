/* SPDX-License-Identifier: GPL-2.0-only */
/* How long a read takes: timed inside the kernel on the host, in virtual time on a fabric. */
#ifndef LIB_OPS_LATENCY_H
#define LIB_OPS_LATENCY_H

#include "lib/ops/transfer.h"

#define LATENCY_BUCKETS	12

/**
 * struct latency_bucket - a bar of the histogram
 * @from_ns: the shortest time in it
 * @to_ns: the longest
 * @count: reads
 */
struct latency_bucket {
	u64 from_ns;
	u64 to_ns;
	u64 count;
};

/**
 * struct latency - a measurement
 * @ns: the time of each read, with room for all that will be made
 * @clock_ns: likewise, the time of the same measurement with no access in it
 * @count: reads so far
 * @all_ones: those that returned all-ones
 */
struct latency {
	u64 *ns;
	u64 *clock_ns;
	size_t count;
	size_t all_ones;
};

/* Makes and times up to @most more reads of @read->range, in one batch. */
int tc_latency_measure(struct latency *latency, const struct transfer *read, size_t most,
		       struct tlpcraft_error *error);
/* Comes after the last read, and before any of what follows. */
void tc_latency_sort(struct latency *latency);
/* The least of @sorted that @percent of all are no greater than; 0 gives the minimum. */
u64 tc_latency_percentile(const u64 *sorted, size_t count, unsigned int percent);
/* Returns how many buckets it used. */
unsigned int tc_latency_histogram(const struct latency *latency,
				  struct latency_bucket buckets[LATENCY_BUCKETS]);

#endif /* LIB_OPS_LATENCY_H */
