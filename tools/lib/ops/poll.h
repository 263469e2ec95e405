/* SPDX-License-Identifier: GPL-2.0-only */
/* Reading a place again and again. On a fabric, the times are virtual. */
#ifndef LIB_OPS_POLL_H
#define LIB_OPS_POLL_H

#include "lib/ops/resolve.h"
#include "lib/ops/transfer.h"

#define POLL_INTERVAL_NS	1000000

/**
 * struct poll - a poll; the caller fills in all before @transfer
 * @place: what to read
 * @wanted: the value to wait for
 * @timeout_ns: when to give up
 * @interval_ns: the pause between reads
 * @show: sees each exchange, or NULL
 * @context: for @show
 * @transfer: one read
 * @raw: what the last read returned
 * @suspect: that was all-ones, and may be the mark of a failed read
 * @reads: how many were made
 * @start_ns: when the first began
 * @elapsed_ns: from the first to the end of the last
 */
struct poll {
	struct place place;
	struct place_value wanted;
	u64 timeout_ns;
	u64 interval_ns;
	void (*show)(void *context, const struct tlpcraft_exchange *exchange);
	void *context;
	struct transfer transfer;
	u64 raw;
	bool suspect;
	u64 reads;
	u64 start_ns;
	u64 elapsed_ns;
};

/* @function must outlive the poll. */
int tc_poll_begin(struct poll *poll, struct tlpcraft *tc, const struct tlpcraft_options *options,
		  const struct tlpcraft_function *function, struct tlpcraft_error *error);
int tc_poll_sample(struct poll *poll, struct tlpcraft_error *error);
int tc_poll_rest(struct poll *poll, struct tlpcraft_error *error);
/* Puts the timeout into words, and returns -ETIMEDOUT. */
int tc_poll_time_out(const struct poll *poll, const char *elapsed, struct tlpcraft_error *error);

static inline bool tc_poll_matches(const struct poll *poll)
{
	return (poll->raw & poll->wanted.mask) == poll->wanted.bits && !poll->suspect;
}

#endif /* LIB_OPS_POLL_H */
