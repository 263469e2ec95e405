/* SPDX-License-Identifier: GPL-2.0-only */
/* A driver trace summed up: accesses by register, and interrupts by vector. */
#ifndef LIB_TRACE_DRIVER_TALLY_H
#define LIB_TRACE_DRIVER_TALLY_H

#include "lib/trace/activity.h"

#define TALLY_MAX_ROWS	16384

/**
 * struct tally_row - a register or a vector
 * @owner: its function and its space or BAR, as one number
 * @place: its offset or number there
 * @reads: how many
 * @writes: how many; for a vector, its interrupts
 * @first: an activity that went there; in &tally.firsts, so that the rows stay in the cache
 */
struct tally_row {
	u64 owner;
	u64 place;
	u64 reads;
	u64 writes;
	struct activity *first;
};

/**
 * struct tally - the sums; starts zeroed
 * @kinds: how many activities of each kind
 * @config: how many of the accesses were to config space
 * @lost: events that were lost, as far as their number is known
 * @unlisted: accesses and interrupts for which no row was left
 * @nr_rows: entries in @rows
 * @slots: a hash table of row numbers, counted from 1
 * @rows: after tc_tally_sort(), registers from the busiest down, and then vectors in order
 * @firsts: see &tally_row.first
 */
struct tally {
	u64 kinds[NR_ACTIVITY_KINDS];
	u64 config;
	u64 lost;
	u64 unlisted;
	unsigned int nr_rows;
	u16 slots[2 * TALLY_MAX_ROWS];
	struct tally_row rows[TALLY_MAX_ROWS];
	struct activity firsts[TALLY_MAX_ROWS];
};

void tc_tally_add(struct tally *tally, const struct activity *activity);
/* Nothing can be added afterwards. */
void tc_tally_sort(struct tally *tally);

static inline u64 tc_tally_accesses(const struct tally *tally)
{
	return tally->kinds[ACTIVITY_READ] + tally->kinds[ACTIVITY_WRITE] +
	       tally->kinds[ACTIVITY_OPAQUE];
}

#endif /* LIB_TRACE_DRIVER_TALLY_H */
