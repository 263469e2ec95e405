// SPDX-License-Identifier: GPL-2.0-only
/* tlpcraft remove: have Linux forget a function. */
#include "cli/jobs/job.h"

static int remove_run(struct cli_call *call, struct tlpcraft_error *error)
{
	struct cli_job job;
	int err = cli_job_begin(&job, call, error);

	/* One of many may have gone with its bridge or its physical function. */
	if (err && call->selection && !strcmp(error->reason, "no-such-device"))
		return 0;
	return err ?: cli_job_end(&job, tc_job_remove(&job.job, error), error);
}

static const struct cli_command remove_command = {
	.name = "remove",
	.arguments = "DEVICE",
	.summary = "have Linux forget a function, and all below it",
	.help =
	"Removes the function from Linux, with its virtual functions or all that is below it, until\n"
	"the next rescan. It needs --force if any of that is in use. With -t sysfs it needs no module.\n"
	"\n"
	"Examples:\n"
	"  tlpcraft remove 05:00.0\n"
	"  tlpcraft remove --dry-run 05:00.0^\n",
	.group = CLI_GROUP_DEVICES,
	.min_args = 1,
	.max_args = 1,
	.many = MANY_CHANGED,
	.takes_device = true,
	.run = remove_run,
};

CLI_COMMAND(remove_command);
