// SPDX-License-Identifier: GPL-2.0-only
/* tlpcraft poll: read a place until it has a value, or show how it changes. */
#include "cli/command.h"
#include "cli/access/span.h"
#include "cli/trace.h"

#define DEFAULT_TIMEOUT_NS	NS_PER_SECOND
#define DEFAULT_INTERVAL_NS	(NS_PER_SECOND / 1000)
#define BUFFER_READ_NS		1000

/**
 * struct poll - one use of the command
 * @place: what to read
 * @wanted: the value to wait for, if @waits
 * @waits: otherwise every change is shown
 * @timeout_ns: when to give up
 * @interval_ns: the pause between reads
 * @transfer: one read
 * @raw: what the last read returned
 * @suspect: that was all-ones, and may be the mark of a failed read
 * @reads: how many were made
 * @start_ns: when the first began; on a fabric, in virtual time
 * @elapsed_ns: from the first to the end of the last
 */
struct poll {
	struct place place;
	struct place_value wanted;
	bool waits;
	u64 timeout_ns;
	u64 interval_ns;
	struct transfer transfer;
	u64 raw;
	bool suspect;
	u64 reads;
	u64 start_ns;
	u64 elapsed_ns;
};

/*
 * A function can answer config reads while the logic behind its BARs is dead. Only the error bits
 * that such a read sets distinguish its all-ones from real data.
 */
static void watch(void *context, const struct tlpcraft_exchange *exchange)
{
	struct cli_call *call = context;
	struct poll *poll = call->parsed;

	poll->suspect = exchange->cause &&
			exchange->cause->reason == TLPCRAFT_REASON_ALL_ONES_ERRORS;
	if (tc_handle_is_fabric(poll->transfer.tc)) {
		if (!poll->reads)
			poll->start_ns = exchange->result->start_ns;
		poll->elapsed_ns = exchange->result->end_ns - poll->start_ns;
	}
	cli_span_show_exchange(call, exchange);
}

/* The transfer fails where all-ones come from a function that is gone. */
static int sample(struct poll *poll, struct tlpcraft_error *error)
{
	u8 bytes[sizeof(poll->raw)] = {};
	int err;

	poll->transfer.done = 0;
	err = tc_transfer_read(&poll->transfer, bytes, error);
	if (err)
		return err;
	poll->raw = tc_register_from_bytes(bytes, poll->place.size);
	if (!tc_handle_is_fabric(poll->transfer.tc))
		poll->elapsed_ns = cli_clock_ns(CLOCK_MONOTONIC) - poll->start_ns;
	poll->reads++;
	return 0;
}

static bool matches(const struct poll *poll)
{
	return poll->waits && (poll->raw & poll->wanted.mask) == poll->wanted.bits;
}

static void show(struct cli_call *call, const struct poll *poll, bool matched)
{
	char value[REGISTER_TEXT_SIZE], time[RENDER_TIME_SIZE];

	tc_place_value_text(&poll->place, poll->raw, value);
	if (cli_wants_json(call)) {
		struct json_object *result = cli_span_result("poll", &poll->transfer.range, 0,
							     poll->place.size);

		render_put_string(result, "value", value);
		if (poll->waits)
			render_put_bool(result, "matched", matched);
		render_put_number(result, "reads", poll->reads);
		render_put_number(result, "elapsed_ns", poll->elapsed_ns);
		cli_emit(call, result);
	}
	if (!cli_wants_text(call) || (poll->waits && !matched))
		return;
	if (call->flags.quiet)
		puts(value);
	else
		printf("%s is %s after %s (%llu read%s)\n", poll->place.text, value,
		       render_time(poll->elapsed_ns, time), poll->reads, plural(poll->reads));
	fflush(stdout);
}

static int time_out(struct cli_call *call, const struct poll *poll, struct tlpcraft_error *error)
{
	char value[REGISTER_TEXT_SIZE], time[RENDER_TIME_SIZE];

	show(call, poll, false);
	tc_error_set(error, -ETIMEDOUT, TLPCRAFT_FAILED, "timeout", "%s is still %s after %s%s",
		     poll->place.text, tc_place_value_text(&poll->place, poll->raw, value),
		     render_time(poll->elapsed_ns, time),
		     poll->suspect ? ", but all-ones beside error bits may be a failed read" : "");
	if (poll->suspect)
		return tc_error_fix(error, -ETIMEDOUT, "see the errors with: tlpcraft probe %s",
				    call->argv[0]);
	return tc_error_fix(error, -ETIMEDOUT, "wait longer for %s with --timeout", call->argv[2]);
}

/* A fabric in the module gets the pause in real time too, for other processes to act in. */
static int rest(struct poll *poll, struct tlpcraft_error *error)
{
	u64 ns = min_t(u64, poll->interval_ns, poll->timeout_ns - poll->elapsed_ns);
	struct tlpcraft *tc = poll->transfer.tc;

	if (ns && tc->type != TARGET_SIM)
		cli_clock_pause(ns);
	/* A read of the buffer takes none of a fabric's time, and has no result that tells it. */
	if (tc_handle_is_fabric(tc) && poll->place.bar == TLPCRAFT_BUFFER) {
		ns = ns ?: BUFFER_READ_NS;
		poll->elapsed_ns += ns;
	}
	/* A read that crosses no link may take no time, and the timeout must still come. */
	return tc_handle_is_fabric(tc) ? tc_handle_pass_time(tc, ns ?: 1, error) : 0;
}

static int repeat(struct cli_call *call, struct tlpcraft_error *error)
{
	struct poll *poll = call->parsed;
	u64 watched = tc_place_mask(&poll->place), before;
	int err;

	poll->start_ns = cli_clock_ns(CLOCK_MONOTONIC);
	for (poll->reads = 0;;) {
		before = poll->raw;
		if (!poll->waits && cli_progress_interrupted())
			return 0;
		err = cli_progress_check(call, error) ?: sample(poll, error);
		if (err || cli_flag(call, TLPCRAFT_F_DRY_RUN))
			return err;
		if (matches(poll) && !poll->suspect) {
			show(call, poll, true);
			return 0;
		}
		if (!poll->waits && (poll->reads == 1 || (poll->raw ^ before) & watched))
			show(call, poll, false);
		if (poll->elapsed_ns >= poll->timeout_ns)
			return poll->waits ? time_out(call, poll, error) : 0;
		err = rest(poll, error);
		if (err)
			return err;
	}
}

static int poll_run(struct cli_call *call, struct tlpcraft_error *error)
{
	struct poll *poll = call->parsed;
	struct cli_located located;
	struct progress progress;
	int err;

	err = cli_place_locate(call, &poll->place, &located, error) ?:
	      tc_place_resolve_value(&poll->place, located.tc, &located.options, &located.function,
				     &poll->wanted, error);
	if (err)
		return err;
	poll->transfer = cli_span_transfer(call, &located, poll->place.size);
	poll->transfer.watch = watch;
	cli_progress_begin(&progress, call);
	err = repeat(call, error);
	cli_progress_end(&progress);
	if (!err && poll->waits)
		err = cli_progress_check(call, error);
	/* Devices may have come or gone during the wait. */
	if (poll->reads > 1)
		tlpcraft_refresh(located.tc);
	if (err && err != -ETIMEDOUT && poll->reads)
		return tc_error_at(error, err, "after %llu reads", poll->reads);
	return err;
}

static int poll_check(struct cli_call *call, struct tlpcraft_error *error)
{
	struct poll *poll = cli_alloc(call, sizeof(*poll));
	int err;

	call->parsed = poll;
	poll->waits = call->argc > 2;
	poll->timeout_ns = DEFAULT_TIMEOUT_NS;
	poll->interval_ns = DEFAULT_INTERVAL_NS;
	err = cli_place_parse(call, call->argv[1], &poll->place, error) ?:
	      tc_place_check_read(&poll->place, error) ?:
	      cli_option_duration(call, "timeout", &poll->timeout_ns, error) ?:
	      cli_option_duration(call, "interval", &poll->interval_ns, error);
	if (err || !poll->waits)
		return err;
	return tc_place_parse_value(&poll->place, call->argv[2], FORM_PLAIN, &poll->wanted, error);
}

static const struct cli_option poll_options[] = {
	{ "timeout", 0, "TIME", "how long to go on; default 1s" },
	{ "interval", 0, "TIME", "the pause between reads; default 1ms" },
	{}
};

static const struct cli_command poll_command = {
	.name = "poll",
	.arguments = "DEVICE PLACE [VALUE[:MASK]]",
	.summary = "wait for a register to have a value, or watch it change",
	.help =
	"With VALUE, reads PLACE until the bits of MASK have that value; exits with 1 at the timeout.\n"
	"Without, prints the value and each change of it until the timeout or Ctrl-C.\n"
	"All-ones from a card that does not answer, or that shows errors, is never a match.\n"
	"On a fabric, the times are virtual.\n"
	"\n"
	"Examples:\n"
	"  tlpcraft poll 05:00.0 bar0+20 0:1\n"
	"  tlpcraft poll 03:00.0^ LnkSta.DLActive 1 --timeout 10s\n"
	"  tlpcraft poll 03:00.0^ LnkSta.Speed --timeout 600s --interval 100ms\n",
	.group = CLI_GROUP_DEVICES,
	.min_args = 2,
	.max_args = 3,
	.takes_device = true,
	.options = poll_options,
	.check = poll_check,
	.run = poll_run,
};

CLI_COMMAND(poll_command);
