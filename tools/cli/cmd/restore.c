// SPDX-License-Identifier: GPL-2.0-only
/* tlpcraft restore: revive a function that a reset or reprogramming has wiped. */
#include "cli/command.h"
#include "lib/ops/restore/restore.h"
#include "lib/ops/snapshot_file.h"

/* One call, and what it has written so far */
struct restoring {
	struct cli_call *call;
	struct restore restore;
	unsigned int writes;
	unsigned int gaps;
	bool failed;
};

static void emit_step(struct cli_call *call, const struct restore_step *step)
{
	struct json_object *result = render_result("restored");

	render_put_string(result, "register", step->name);
	render_put_format(result, "offset", "0x%x", step->offset);
	render_put_format(result, "old", "0x%0*x", 2 * (int)step->size, step->old);
	render_put_format(result, "value", "0x%0*x", 2 * (int)step->size, step->value);
	if (!cli_flag(call, TLPCRAFT_F_DRY_RUN))
		render_put_bool(result, "kept", step->kept);
	cli_emit(call, result);
}

static void show_step(void *context, const struct restore_step *step)
{
	struct restoring *restoring = context;
	struct cli_call *call = restoring->call;
	int digits = 2 * (int)step->size;

	restoring->writes++;
	if (cli_wants_json(call))
		emit_step(call, step);
	if (cli_wants_text(call) && !call->flags.quiet)
		printf("  %03x  %-20s  0x%0*x%*s -> 0x%0*x\n", step->offset, step->name, digits,
		       step->old, 8 - digits, "", digits, step->value);
	if (!step->kept) {
		cli_warn(call, "%s did not keep the value written to it", step->name);
		cli_raise(call, TLPCRAFT_FAILED);
		restoring->failed = true;
	}
	if (step->offset == PCI_COMMAND && (step->value & ~step->old & PCI_COMMAND_MASTER) &&
	    restoring->restore.tc->type == TARGET_HOST && !cli_flag(call, TLPCRAFT_F_DRY_RUN))
		cli_warn(call, "Bus Master is on: %s can now read and write memory by itself",
			 call->argv[0]);
}

static void show_gap(void *context, const char *reason, const char *message)
{
	struct restoring *restoring = context;
	struct cli_call *call = restoring->call;

	restoring->gaps++;
	if (cli_wants_json(call)) {
		struct json_object *result = render_result("unrestored");

		render_put_string(result, "gap", reason);
		render_put_string(result, "message", message);
		cli_emit(call, result);
	}
	cli_warn(call, "%s", message);
	if (!strcmp(reason, RESTORE_GAP_REFUSED)) {
		cli_raise(call, TLPCRAFT_FAILED);
		restoring->failed = true;
	}
}

static void show_summary(const struct restoring *restoring)
{
	const struct tlpcraft_function *function = &restoring->restore.function;
	struct cli_call *call = restoring->call;
	char device[DEVICE_TEXT_SIZE];

	if (cli_wants_json(call)) {
		struct json_object *result = render_result("restore");

		render_put_function(result, "device", function->domain, function->id);
		render_put_number(result, "writes", restoring->writes);
		render_put_bool(result, "complete", !restoring->gaps && !restoring->failed &&
				!(restoring->writes && cli_flag(call, TLPCRAFT_F_DRY_RUN)));
		cli_emit(call, result);
	}
	if (!cli_wants_text(call) || call->flags.quiet || call->status)
		return;
	tc_device_text(function, device);
	if (restoring->writes && cli_flag(call, TLPCRAFT_F_DRY_RUN))
		printf("%s would get these writes, if its BARs still have their sizes\n", device);
	else if (restoring->gaps)
		printf("%s %s; see above for the rest\n", device,
		       restoring->writes ? "has these registers back" :
					   "needs no write that is known");
	else
		printf("%s %s\n", device,
		       restoring->writes ? "is restored to the file's settings" :
					   "has lost nothing that the file holds");
}

static int restore_run(struct cli_call *call, struct tlpcraft_error *error)
{
	struct restoring restoring = { .call = call };
	struct restore *restore = &restoring.restore;
	struct snapshot saved;
	int err;

	restore->tc = cli_target(call, error);
	if (!restore->tc)
		return -ENODEV;
	restore->options = call->flags.request;
	restore->report = show_step;
	restore->gap = show_gap;
	restore->context = &restoring;
	err = cli_device(call, &restore->function, error);
	if (!err && call->argv[1]) {
		restore->saved = &saved;
		err = tc_snapshot_load(&saved, call->argv[1], &restore->function, error);
	}
	if (!err)
		err = tc_restore_function(restore, error);
	if (!err)
		show_summary(&restoring);
	return err;
}

static const struct cli_command restore_command = {
	.name = "restore",
	.arguments = "DEVICE [FILE]",
	.summary = "revive a function that a reset or reprogramming has wiped",
	.help =
	"Writes back the BARs that the kernel assigned, then the control registers of a FILE from\n"
	"'save', then Command: as saved, or without a file with decoding on. Only what differs is\n"
	"written. If a BAR's size has changed, it stops: the function then needs 'rescan'.\n"
	"It names whatever still differs or could not be known. The file of another function, or\n"
	"one saved after the wipe, needs --force, and even then gives no address.\n"
	"\n"
	"Examples:\n"
	"  tlpcraft restore 05:00.0\n"
	"  tlpcraft restore --dry-run 05:00.0 good.cfg\n",
	.group = CLI_GROUP_DEVICES,
	.min_args = 1,
	.max_args = 2,
	.takes_device = true,
	.first_input = 2,
	.run = restore_run,
};

CLI_COMMAND(restore_command);
