// SPDX-License-Identifier: GPL-2.0-only
/* The target that a session's calls share, opened when the first one needs it. */
#include <signal.h>

#include "cli/call.h"
#include "cli/report.h"
#include "lib/regs/names.h"

const char *cli_target_name(const struct cli_session *session)
{
	const char *name = session->flags.target ?: getenv("TLPCRAFT_TARGET");

	return name && (*name || session->flags.target) ? name : TLPCRAFT_HOST;
}

static int need_fabric(const struct tlpcraft *tc, const char *option, struct tlpcraft_error *error)
{
	if (tc_handle_is_fabric(tc))
		return 0;
	tc_error_input(error, "fabric-only", "%s works only on a fabric, not on real devices",
		       option);
	return tc_error_fix(error, -EINVAL, "use -t sim, or -t NAME for a fabric in the module");
}

static int apply_seed(struct tlpcraft *tc, const char *seed, struct tlpcraft_error *error)
{
	struct tlpcraft_function root;

	return need_fabric(tc, "--seed", error) ?:
	       tc_device_find_known(tc, "00:00.0", &root, error) ?:
	       tlpcraft_set(tc, &root, "seed", seed, error);
}

static void warn_of_choices(const struct cli_call *call, u32 chosen)
{
	if (chosen & LISTING_CHOSE_ADDRESS)
		cli_warn(call, "the dump begins without a function's address; 00:00.0 stands in");
	if (chosen & LISTING_CHOSE_BAR_NUMBERS)
		cli_warn(call, "lspci -v does not number BARs, so they are counted from 0");
	if (chosen & LISTING_CHOSE_OFFSETS)
		cli_warn(call, "a 'Capabilities:' line is missing, so the offsets below it are made up");
}

static int open_session(struct cli_session *session, struct tlpcraft_error *error)
{
	int err = 0;

	/* Work on a device goes on to its end, even if nobody reads the output. */
	signal(SIGPIPE, SIG_IGN);
	/* A capture file is made only for a target that is known to exist. */
	session->tc = session->flags.capture ? tlpcraft_open(cli_target_name(session), error) :
					       tc_handle_open(cli_target_name(session), error);
	if (!session->tc)
		return -ENODEV;

	if (session->flags.seed)
		err = apply_seed(session->tc, session->flags.seed, error);
	if (!err && session->flags.capture && !(session->flags.request.flags & TLPCRAFT_F_DRY_RUN))
		err = cli_record_start(session, error);
	if (err) {
		tlpcraft_close(session->tc);
		session->tc = NULL;
	}
	return err;
}

static int apply_from(struct cli_call *call, struct tlpcraft_error *error)
{
	struct tlpcraft *tc = call->session->tc;
	struct tlpcraft_function from;
	int err;

	err = need_fabric(tc, "--from", error) ?:
	      tc_device_find_known(tc, call->flags.from, &from, error);
	if (err)
		return err;
	call->flags.request.has_from = true;
	call->flags.request.from = from.index;
	return 0;
}

struct tlpcraft *cli_target(struct cli_call *call, struct tlpcraft_error *error)
{
	struct cli_session *session = call->session;

	if (!session->tc) {
		if (open_session(session, error))
			return NULL;
		warn_of_choices(call, tc_handle_choices(session->tc));
	}
	if (call->flags.from && apply_from(call, error))
		return NULL;
	return session->tc;
}

int cli_device(struct cli_call *call, struct tlpcraft_function *function,
	       struct tlpcraft_error *error)
{
	struct tlpcraft *tc = cli_target(call, error);

	return tc ? tc_device_select_known(tc, call->device, function, error) : -ENODEV;
}

struct names *cli_names(const struct cli_call *call)
{
	call->session->names = call->session->names ?: tc_names_open();
	return call->session->names;
}

void cli_session_end(struct cli_session *session)
{
	struct cli_call call = { .session = session, .flags = session->flags };
	struct tlpcraft_error error;

	if (session->recorder && cli_record_stop(session, &error))
		cli_fail(&call, &error);
	tlpcraft_close(session->tc);
	session->tc = NULL;
	tc_names_close(session->names);
	session->names = NULL;
	json_object_put(session->last);
	session->last = NULL;
	json_object_put(session->each);
	session->each = NULL;
}
