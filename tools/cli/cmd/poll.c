// SPDX-License-Identifier: GPL-2.0-only
/* tlpcraft poll: read a place until it has a value, or show how it changes. */
#include "cli/access/span.h"
#include "cli/command.h"
#include "lib/ops/poll.h"

#define DEFAULT_TIMEOUT_NS	NS_PER_SECOND

/* Without a VALUE, every change is shown. */
static bool waits(const struct cli_call *call)
{
	return call->argc > 2;
}

static void show(struct cli_call *call, const struct poll *poll, bool matched)
{
	char value[REGISTER_TEXT_SIZE], time[RENDER_TIME_SIZE];

	tc_place_value_text(&poll->place, poll->raw, value);
	if (cli_wants_json(call)) {
		struct json_object *result = cli_span_result("poll", &poll->transfer.range, 0,
							     poll->place.size);

		render_put_string(result, "value", value);
		if (waits(call))
			render_put_bool(result, "matched", matched);
		render_put_number(result, "reads", poll->reads);
		render_put_number(result, "elapsed_ns", poll->elapsed_ns);
		cli_emit(call, result);
	}
	if (!cli_wants_text(call) || (waits(call) && !matched))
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
	char time[RENDER_TIME_SIZE];

	show(call, poll, false);
	tc_poll_time_out(poll, render_time(poll->elapsed_ns, time), error);
	if (!poll->suspect)
		tc_error_fix(error, 0, "wait longer for %s with --timeout", call->argv[2]);
	return -ETIMEDOUT;
}

static int repeat(struct cli_call *call, struct tlpcraft_error *error)
{
	struct poll *poll = call->parsed;
	u64 watched = tc_place_mask(&poll->place), before;
	int err;

	for (;;) {
		before = poll->raw;
		if (!waits(call) && cli_progress_interrupted())
			return 0;
		err = cli_progress_check(call, error) ?: tc_poll_sample(poll, error);
		if (err || cli_flag(call, TLPCRAFT_F_DRY_RUN))
			return err;
		if (waits(call) && tc_poll_matches(poll)) {
			show(call, poll, true);
			return 0;
		}
		if (!waits(call) && (poll->reads == 1 || (poll->raw ^ before) & watched))
			show(call, poll, false);
		if (poll->elapsed_ns >= poll->timeout_ns)
			return waits(call) ? time_out(call, poll, error) : 0;
		err = tc_poll_rest(poll, error);
		if (err)
			return err;
	}
}

static int poll_run(struct cli_call *call, struct tlpcraft_error *error)
{
	struct poll *poll = call->parsed;
	struct tlpcraft *tc = cli_target(call, error);
	struct tlpcraft_function function;
	struct progress progress;
	int err;

	if (!tc)
		return -ENODEV;
	poll->show = cli_span_show_exchange;
	poll->context = call;
	err = tc_device_select(tc, call->device, &function, error) ?:
	      tc_poll_begin(poll, tc, &call->flags.request, &function, error);
	if (err)
		return err;
	cli_progress_begin(&progress, call);
	err = repeat(call, error);
	cli_progress_end(&progress);
	if (!err && waits(call))
		err = cli_progress_check(call, error);
	/* Devices may have come or gone during the wait. */
	if (poll->reads > 1)
		tlpcraft_refresh(tc);
	if (err && err != -ETIMEDOUT && poll->reads)
		return tc_error_at(error, err, "after %llu reads", poll->reads);
	return err;
}

static int poll_check(struct cli_call *call, struct tlpcraft_error *error)
{
	struct poll *poll = cli_alloc(call, sizeof(*poll));
	int err;

	call->parsed = poll;
	poll->timeout_ns = DEFAULT_TIMEOUT_NS;
	poll->interval_ns = POLL_INTERVAL_NS;
	err = cli_place_parse(call, call->argv[1], &poll->place, error) ?:
	      tc_place_check_read(&poll->place, error) ?:
	      cli_option_duration(call, "timeout", &poll->timeout_ns, error) ?:
	      cli_option_duration(call, "interval", &poll->interval_ns, error);
	if (err || !waits(call))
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
