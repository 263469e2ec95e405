// SPDX-License-Identifier: GPL-2.0-only
/* tlpcraft clear: show a function's error status, and clear it. */
#include "cli/jobs/job.h"

static int check_left(const struct error_list *list, const char *device,
		      struct tlpcraft_error *error)
{
	for (const struct error_status *at = list->status; at < list->status + list->count; at++) {
		if (!at->left)
			continue;
		tc_error_set(error, -EIO, TLPCRAFT_FAILED, "still-set",
			     "%s of %s still has 0x%x set, so it recurs or is stuck", at->name,
			     device, at->left);
		return tc_error_fix(error, -EIO, "see more with: tlpcraft probe %s", device);
	}
	return 0;
}

static int clear_run(struct cli_call *call, struct tlpcraft_error *error)
{
	bool dry_run = cli_flag(call, TLPCRAFT_F_DRY_RUN);
	char device[DEVICE_TEXT_SIZE];
	struct json_object *result;
	struct error_list list;
	struct cli_job job;
	int err = cli_job_begin(&job, call, error);

	err = err ?: tc_errors_find(&job.job, &list, error);
	if (err)
		return err;
	tc_device_text(&job.job.function, device);
	if (cli_job_speaks(&job)) {
		printf("%s has %s\n", device, list.count ? "these errors set:" : "no error set");
		render_errors_text(stdout, &list);
		fflush(stdout);
	}
	err = tc_errors_clear(&job.job, &list, error);
	if (err)
		return err;

	err = check_left(&list, device, error);
	if (!err && list.count && cli_job_speaks(&job))
		printf("  %s\n", dry_run ? "They would be cleared." : "They are cleared.");
	result = cli_job_result(&job);
	render_put_errors(result, &list);
	render_put_bool(result, "cleared", list.count && !err && !dry_run);
	cli_job_conclude(&job, result, err, error);
	return 0;
}

static const struct cli_command clear_command = {
	.name = "clear",
	.arguments = "DEVICE",
	.summary = "show a function's error status, and clear it",
	.help =
	"Shows the errors that are set in Status, Secondary Status, Device Status, AER, a root\n"
	"port's error status and the lane errors. It then writes 1 to those bits alone, and reads\n"
	"them back. It needs no --force, and with -t sysfs no module.\n"
	"\n"
	"Examples:\n"
	"  tlpcraft clear 03:00.0\n"
	"  tlpcraft clear --dry-run all\n",
	.group = CLI_GROUP_DEVICES,
	.min_args = 1,
	.max_args = 1,
	.many = MANY_EACH,
	.takes_device = true,
	.run = clear_run,
};

CLI_COMMAND(clear_command);
