// SPDX-License-Identifier: GPL-2.0-only
/* tlpcraft reset: reset a function, or all below a bridge. */
#include "cli/jobs/job.h"

static int reset_check(struct cli_call *call, struct tlpcraft_error *error)
{
	return tc_reset_check_method(cli_option(call, "method"), error);
}

static int reset_run(struct cli_call *call, struct tlpcraft_error *error)
{
	struct cli_job job;
	int err = cli_job_begin(&job, call, error);

	return err ?: cli_job_end(&job, tc_job_reset(&job.job, cli_option(call, "method"), error),
				  error);
}

static const struct cli_option reset_options[] = {
	{ "method", 0, "NAME", "flr, af_flr, pm, bus, cxl_bus, acpi or device_specific" },
	{}
};

static const struct cli_command reset_command = {
	.name = "reset",
	.arguments = "DEVICE",
	.summary = "reset a function, or all below a bridge",
	.help =
	"Has Linux reset the function by its first method, or by --method, and put config space\n"
	"back. For a bridge it is a hot reset of all below it; --method bus on a function that\n"
	"shares its bus resets the others too. It lists what it disturbs, needs --force if any of\n"
	"that is in use, and checks each function afterwards. With -t sysfs it needs no module.\n"
	"\n"
	"Examples:\n"
	"  tlpcraft reset 03:00.0\n"
	"  tlpcraft reset 03:00.0 --method bus\n"
	"  tlpcraft reset --dry-run 00:02.0\n",
	.group = CLI_GROUP_DEVICES,
	.min_args = 1,
	.max_args = 1,
	.many = MANY_CHANGED,
	.takes_device = true,
	.options = reset_options,
	.check = reset_check,
	.run = reset_run,
};

CLI_COMMAND(reset_command);
