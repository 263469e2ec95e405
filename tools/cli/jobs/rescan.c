// SPDX-License-Identifier: GPL-2.0-only
/* tlpcraft rescan: have Linux find new functions, or find one afresh. */
#include "cli/jobs/job.h"

static int rescan_run(struct cli_call *call, struct tlpcraft_error *error)
{
	struct cli_job job;
	int err = cli_job_begin(&job, call, error);

	if (err)
		return err;
	err = call->argc ? tc_job_reload(&job.job, error) : tc_job_rescan(&job.job, error);
	return cli_job_end(&job, err, error);
}

static const struct cli_command rescan_command = {
	.name = "rescan",
	.arguments = "[DEVICE]",
	.summary = "have Linux find new functions, or a reloaded FPGA",
	.help =
	"Without a DEVICE, it looks for new functions on every bus. With one, it first removes that\n"
	"and the bridges that lead only to it, so that larger BARs fit. If they still do not, it\n"
	"starts again from the root port, with all below that. It needs --force to remove anything\n"
	"that is in use, and says what has changed. With -t sysfs it needs no module.\n"
	"\n"
	"Examples:\n"
	"  tlpcraft rescan\n"
	"  tlpcraft rescan 05:00.0\n",
	.group = CLI_GROUP_DEVICES,
	.max_args = 1,
	.many = MANY_CHANGED,
	.takes_device = true,
	.run = rescan_run,
};

CLI_COMMAND(rescan_command);
