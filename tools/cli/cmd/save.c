// SPDX-License-Identifier: GPL-2.0-only
/* tlpcraft save: a function's config space, as lspci would dump it. */
#include "cli/command.h"
#include "cli/files.h"
#include "lib/ops/snapshot_file.h"

static void report(struct cli_call *call, const struct snapshot *snapshot)
{
	const struct tlpcraft_function *function = &snapshot->function;
	char device[DEVICE_TEXT_SIZE];

	if (cli_wants_text(call) && !call->flags.quiet)
		printf("%s %u bytes of %s to %s\n",
		       cli_flag(call, TLPCRAFT_F_DRY_RUN) ? "would save" : "saved", snapshot->size,
		       tc_device_text(function, device), cli_printable(call, call->argv[1]));
	if (cli_wants_json(call)) {
		struct json_object *result = render_result("save");

		render_put_function(result, "device", function->domain, function->id);
		render_put_string(result, "file", call->argv[1]);
		render_put_number(result, "bytes", snapshot->size);
		cli_emit(call, result);
	}
}

static int write_file(struct cli_call *call, const struct snapshot *snapshot,
		      struct tlpcraft_error *error)
{
	const char *path = call->argv[1];
	struct cli_output output;
	int err;

	if (!cli_flag(call, TLPCRAFT_F_DRY_RUN) || !strcmp(path, "-")) {
		err = cli_output_open(&output, path, OUTFILE_PUBLIC, error);
		if (err)
			return err;
		tc_snapshot_write(snapshot, output.file.stream);
		err = cli_output_close(&output, 0, error);
		if (err || (output.file.stream == stdout && !call->flags.json))
			return err;
	}
	report(call, snapshot);
	return 0;
}

static int save_run(struct cli_call *call, struct tlpcraft_error *error)
{
	struct tlpcraft_function function;
	struct snapshot snapshot;
	int err;

	err = cli_device(call, &function, error) ?:
	      tc_snapshot_take(&snapshot, call->session->tc, &call->flags.request,
			       &function, error);
	if (err)
		return err;
	/* The file may be the good copy that the device is to be restored from. */
	if (tc_snapshot_is_dead(&snapshot)) {
		tc_error_set(error, -EIO, TLPCRAFT_FAILED, "device-lost",
			     "%s reads as all-ones, so %s was left alone", call->argv[0],
			     call->argv[1]);
		return tc_error_fix(error, -EIO, "see why with: tlpcraft probe %s", call->argv[0]);
	}
	if (tc_snapshot_is_not_ready(&snapshot)) {
		tc_error_set(error, -EIO, TLPCRAFT_FAILED, "not-ready",
			     "%s is not ready yet (Vendor ID 0x0001), so %s was left alone",
			     call->argv[0], call->argv[1]);
		return tc_error_fix(error, -EIO, "give it a second, and save again");
	}
	if (snapshot.size < function.config_size)
		cli_warn(call, "only the first %u of %u bytes can be read", snapshot.size,
			 function.config_size);
	return write_file(call, &snapshot, error);
}

static int save_check(struct cli_call *call, struct tlpcraft_error *error)
{
	return cli_check_output(call, call->argv[1], error);
}

static const struct cli_command save_command = {
	.name = "save",
	.arguments = "DEVICE FILE",
	.summary = "write config space to a file, for diff and restore",
	.help =
	"The file has the form of 'lspci -xxxx', so 'lspci -F FILE' and '-t dump:FILE' read it too.\n"
	"A FILE of - is standard output.\n"
	"\n"
	"Examples:\n"
	"  tlpcraft save 05:00.0 good.cfg\n"
	"  tlpcraft save -t sim 03:00.0 -\n",
	.group = CLI_GROUP_DEVICES,
	.min_args = 2,
	.max_args = 2,
	.takes_device = true,
	.check = save_check,
	.run = save_run,
};

CLI_COMMAND(save_command);
