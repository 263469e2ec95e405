// SPDX-License-Identifier: GPL-2.0-only
/* A command is written for one function. For "all", it is run with each one's address in turn. */
#include "cli/command.h"
#include "cli/each.h"
#include "lib/ops/select.h"

int cli_check_device(struct cli_call *call, struct tlpcraft_error *error)
{
	const char *device = call->argv[0];

	call->device = cli_alloc(call, sizeof(*call->device));
	if (!tc_is_selection(device))
		return tc_device_parse(call->device, device, error);
	if (call->command->many == MANY_NEVER) {
		tc_error_input(error, "bad-device", "%s takes one function, not all",
			       call->command->name);
		return tc_error_fix(error, -EINVAL, "see which there are with: tlpcraft list %s",
				    strchr(device, '*') ? "all" : device);
	}
	/* The functions take turns with the call's state, so each must end before the next. */
	if (call->flags.request.background) {
		tc_error_input(error, "syntax", "a line for all cannot run in the background");
		return tc_error_fix(error, -EINVAL, "leave the & out, or name one function");
	}
	call->selection = cli_alloc(call, sizeof(*call->selection));
	return tc_selection_parse(call->selection, device, error);
}

static void report_unjudged(void *call, const struct tlpcraft_error *error)
{
	cli_fail(call, error);
}

int cli_select(struct cli_call *call, struct tlpcraft_function **matches,
	       struct tlpcraft_error *error)
{
	struct tlpcraft *tc = cli_target(call, error);
	int count;

	if (!tc)
		return -ENODEV;
	if (call->command->many == MANY_EACH) {
		call->selection->unjudged = report_unjudged;
		call->selection->context = call;
	}
	/* A shell can outlive a rescan. */
	tlpcraft_refresh(tc);
	count = tc_select(tc, call->selection, matches, error);
	if (count)
		return count;
	free(*matches);
	tc_error_set(error, 0, TLPCRAFT_FAILED, "no-match", "no function matches '%s'",
		     call->argv[0]);
	tc_error_fix(error, -ENODEV, "see which there are with: tlpcraft list");
	return -ENODEV;
}

int cli_check_has(const struct cli_call *call, const struct tlpcraft_range *range,
		  struct tlpcraft_error *error)
{
	if (!call->selection || range->bar != TLPCRAFT_NO_BAR ||
	    range->offset < range->function->config_size)
		return 0;
	return tc_error_input(error, "no-such-register", "%s has only %u bytes of config space",
			      call->argv[0], range->function->config_size);
}

const char *cli_lead(struct cli_call *call)
{
	static char lead[DEVICE_TEXT_SIZE + 1];

	scnprintf(lead, sizeof(lead), "%s ", call->argv[0]);
	return call->selection ? lead : "";
}

/* A rescan for an earlier match may have given this one's address to another device. */
static int check_same(struct cli_call *call, const struct tlpcraft_function *match,
		      struct tlpcraft_error *error)
{
	struct tlpcraft_function now;
	int err = tc_device_select(call->session->tc, call->device, &now, error);

	if (err || now.index == TLPCRAFT_NO_INDEX ||
	    (now.vendor == match->vendor && now.device == match->device))
		return err;
	tc_error_set(error, 0, TLPCRAFT_DENIED, "device-changed",
		     "%s has other IDs than when it was chosen", call->argv[0]);
	return tc_error_fix(error, -ENODEV, "see what is there now with: tlpcraft list");
}

/* Returns 1 if it has run, 0 if the function is passed over, or a negative errno. */
static int run_for(struct cli_call *call, const struct tlpcraft_function *function,
		   struct tlpcraft_error *error)
{
	char address[DEVICE_TEXT_SIZE], *typed = call->argv[0];
	int err = tc_device_parse(call->device, tc_device_text(function, address), error);

	call->argv[0] = address;
	err = err ?: check_same(call, function, error) ?: call->command->run(call, error);
	if (err >= 0)
		err = cli_flush(call, error) ?: 1;
	else if (tc_function_lacks_it(call->session->tc, function, error))
		err = 0;
	call->argv[0] = typed;
	return err;
}

/* A dry run that shows nothing, and whose failures count for nothing but its result. */
static int rehearse(const struct cli_call *call, const struct tlpcraft_function *function,
		    struct tlpcraft_error *error)
{
	struct cli_session session = {
		.flags = call->session->flags,
		.tc = call->session->tc,
		.scripted = true,
		.silent = true,
	};
	struct cli_call copy = *call;
	char address[DEVICE_TEXT_SIZE];
	int ret;

	copy.session = &session;
	copy.file = NULL;
	copy.expected = false;
	copy.flags.request.flags |= TLPCRAFT_F_DRY_RUN;
	ret = run_for(&copy, function, error);
	if (session.failure.severity)
		*error = session.failure;
	else if (ret >= 0)
		return 0;
	return tc_error_at(error, -ECANCELED, "nothing was changed, because of %s",
			   tc_device_text(function, address));
}

static int run_for_all(struct cli_call *call, const struct tlpcraft_function *matches, int count,
		       struct tlpcraft_error *error)
{
	bool stops = call->command->many == MANY_CHANGED && !cli_flag(call, TLPCRAFT_F_KEEP_GOING);
	char address[DEVICE_TEXT_SIZE];
	int i, ret, passed_over = 0;

	for (i = 0; i < count && !(stops && call->status); i++) {
		call->turn = tc_device_text(&matches[i], address);
		ret = run_for(call, &matches[i], error);
		passed_over += !ret;
		if (ret < 0)
			cli_fail(call, error);
		if (ret)
			cli_keep_function(call);
	}
	call->turn = NULL;
	if (i < count && !cli_flag(call, TLPCRAFT_F_DRY_RUN))
		cli_warn(call, "stopped at %s, with %d of %d functions not tried; nothing is undone",
			 address, count - i, count);
	if (passed_over < count)
		return 0;
	error->severity = TLPCRAFT_FAILED;
	error->reason = "no-match";
	return tc_error_at(error, -ENODEV, "each function of '%s' was passed over", call->argv[0]);
}

int cli_run_each(struct cli_call *call, struct tlpcraft_error *error)
{
	struct tlpcraft_function *matches;
	int count, err = 0;

	if (call->command->many == MANY_AT_ONCE)
		return call->command->run(call, error);
	count = cli_select(call, &matches, error);
	if (count < 0)
		return count;
	if (call->command->many == MANY_CHANGED && !cli_flag(call, TLPCRAFT_F_DRY_RUN))
		for (int i = 0; !err && i < count; i++)
			err = rehearse(call, &matches[i], error);
	err = err ?: run_for_all(call, matches, count, error);
	free(matches);
	return err;
}
