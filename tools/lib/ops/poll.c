// SPDX-License-Identifier: GPL-2.0-only
/* The steps of a poll. */
#include "lib/base/clock.h"
#include "lib/ops/poll.h"

#define BUFFER_READ_NS	1000

/*
 * A function can answer config reads while the logic behind its BARs is dead. Only the error bits
 * that such a read sets distinguish its all-ones from real data.
 */
static void watch(void *context, const struct tlpcraft_exchange *exchange)
{
	struct poll *poll = context;

	poll->suspect = exchange->cause &&
			exchange->cause->reason == TLPCRAFT_REASON_ALL_ONES_ERRORS;
	if (tc_handle_is_fabric(poll->transfer.tc)) {
		if (!poll->reads)
			poll->start_ns = exchange->result->start_ns;
		poll->elapsed_ns = exchange->result->end_ns - poll->start_ns;
	}
	if (poll->show)
		poll->show(poll->context, exchange);
}

int tc_poll_begin(struct poll *poll, struct tlpcraft *tc, const struct tlpcraft_options *options,
		  const struct tlpcraft_function *function, struct tlpcraft_error *error)
{
	struct transfer *transfer = &poll->transfer;
	const struct place *place = &poll->place;
	int err;

	*transfer = (struct transfer){ tc, tc_place_options(place, options), .watch = watch,
				       .context = poll };
	err = tc_place_resolve(place, tc, &transfer->options, function, &transfer->range, error) ?:
	      tc_place_resolve_value(place, tc, &transfer->options, function, &poll->wanted, error);
	poll->reads = 0;
	poll->start_ns = tc_clock_ns(CLOCK_MONOTONIC);
	return err;
}

/* The transfer fails where all-ones come from a function that is gone. */
int tc_poll_sample(struct poll *poll, struct tlpcraft_error *error)
{
	u8 bytes[sizeof(poll->raw)] = {};
	int err;

	poll->transfer.done = 0;
	err = tc_transfer_read(&poll->transfer, bytes, error);
	if (err)
		return err;
	poll->raw = tc_register_from_bytes(bytes, poll->place.size);
	if (!tc_handle_is_fabric(poll->transfer.tc))
		poll->elapsed_ns = tc_clock_ns(CLOCK_MONOTONIC) - poll->start_ns;
	poll->reads++;
	return 0;
}

/* A fabric in the module gets the pause in real time too, for other processes to act in. */
int tc_poll_rest(struct poll *poll, struct tlpcraft_error *error)
{
	u64 ns = min_t(u64, poll->interval_ns, poll->timeout_ns - poll->elapsed_ns);
	struct tlpcraft *tc = poll->transfer.tc;

	if (ns && tc->type != TARGET_SIM)
		tc_clock_pause(ns);
	/* A read of the buffer takes none of a fabric's time, and has no result that tells it. */
	if (tc_handle_is_fabric(tc) && poll->place.bar == TLPCRAFT_BUFFER) {
		ns = ns ?: BUFFER_READ_NS;
		poll->elapsed_ns += ns;
	}
	/* A read that crosses no link may take no time, and the timeout must still come. */
	return tc_handle_is_fabric(tc) ? tc_handle_pass_time(tc, ns ?: 1, error) : 0;
}

int tc_poll_time_out(const struct poll *poll, const char *elapsed, struct tlpcraft_error *error)
{
	char value[REGISTER_TEXT_SIZE], name[DEVICE_TEXT_SIZE];

	tc_error_set(error, -ETIMEDOUT, TLPCRAFT_FAILED, "timeout", "%s is still %s after %s%s",
		     poll->place.text, tc_place_value_text(&poll->place, poll->raw, value), elapsed,
		     poll->suspect ? ", but all-ones beside error bits may be a failed read" : "");
	if (poll->suspect)
		return tc_error_fix(error, -ETIMEDOUT, "see the errors with: tlpcraft probe %s",
				    tc_device_text(poll->transfer.range.function, name));
	return -ETIMEDOUT;
}
