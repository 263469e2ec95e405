// SPDX-License-Identifier: GPL-2.0-only
/* sleep: give a device time. */
#include "cli/command.h"
#include "cli/fabric.h"
#include "lib/base/clock.h"
#include "tlp/text.h"

static int check_sleep(struct cli_call *call, struct tlpcraft_error *error)
{
	u64 *ns = cli_alloc(call, sizeof(*ns));

	if (tlp_parse_duration(call->argv[0], ns)) {
		tc_error_input(error, "bad-time", "'%s' is not a time", call->argv[0]);
		return tc_error_fix(error, -EINVAL, "give a number and ns, us, ms, s or min: 10ms");
	}
	call->parsed = ns;
	return 0;
}

static int pass_virtual_time(struct cli_call *call, struct tlpcraft_error *error)
{
	struct tlpcraft *tc = cli_target(call, error);

	return tc ? tc_handle_pass_time(tc, *(u64 *)call->parsed, error) : -ENODEV;
}

static int run_sleep(struct cli_call *call, struct tlpcraft_error *error)
{
	enum target_type type = tc_target_type_of(cli_target_name(call->session));

	/* A dry run has nothing to wait for. */
	if (cli_flag(call, TLPCRAFT_F_DRY_RUN))
		return 0;
	if (type == TARGET_SIM || type == TARGET_FABRIC)
		return pass_virtual_time(call, error);

	fflush(stdout);
	tc_clock_pause(*(u64 *)call->parsed);
	/* Devices may have come or gone meanwhile. */
	if (call->session->tc)
		tlpcraft_refresh(call->session->tc);
	return 0;
}

static const struct cli_command sleep_command = {
	.name = "sleep",
	.arguments = "TIME",
	.summary = "pause a script",
	.help = "TIME has a unit: ns, us, ms, s or min. On a fabric it is virtual time, in which\n"
		"the requests in flight move on.\n"
		"\n"
		"Example:\n"
		"  sleep 10ms\n",
	.group = CLI_GROUP_SCRIPTS,
	.min_args = 1,
	.max_args = 1,
	.no_result = true,
	.check = check_sleep,
	.run = run_sleep,
};

CLI_COMMAND(sleep_command);
