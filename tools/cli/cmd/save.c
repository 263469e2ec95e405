// SPDX-License-Identifier: GPL-2.0-only
/* tlpcraft save: config space, as lspci would dump it. */
#include "cli/command.h"
#include "cli/each.h"
#include "cli/files.h"
#include "lib/ops/snapshot_file.h"

static void report(struct cli_call *call, const struct tlpcraft_function *function)
{
	char device[DEVICE_TEXT_SIZE];

	if (cli_wants_text(call) && !call->flags.quiet)
		printf("%s %u bytes of %s to %s\n",
		       cli_flag(call, TLPCRAFT_F_DRY_RUN) ? "would save" : "saved",
		       function->config_size, tc_device_text(function, device),
		       cli_printable(call, call->argv[1]));
	if (cli_wants_json(call)) {
		struct json_object *result = render_result("save");

		render_put_function(result, "device", function->domain, function->id);
		render_put_string(result, "file", call->argv[1]);
		render_put_number(result, "bytes", function->config_size);
		cli_emit(call, result);
	}
}

static int take(struct cli_call *call, const struct tlpcraft_function *function,
		struct snapshot *snapshot, struct tlpcraft_error *error)
{
	int err = tc_snapshot_take(snapshot, call->session->tc, &call->flags.request, function,
				   error);
	char name[DEVICE_TEXT_SIZE];

	if (err)
		return err;
	tc_device_text(function, name);
	/* The file may be the good copy that the device is to be restored from. */
	if (tc_snapshot_is_dead(snapshot)) {
		tc_error_set(error, -EIO, TLPCRAFT_FAILED, "device-lost",
			     "%s reads as all-ones, so %s was left alone", name, call->argv[1]);
		return tc_error_fix(error, -EIO, "see why with: tlpcraft probe %s", name);
	}
	if (tc_snapshot_is_not_ready(snapshot)) {
		tc_error_set(error, -EIO, TLPCRAFT_FAILED, "not-ready",
			     "%s is not ready yet (Vendor ID 0x0001), so %s was left alone", name,
			     call->argv[1]);
		return tc_error_fix(error, -EIO, "give it a second, and save again");
	}
	if (snapshot->size < function->config_size)
		cli_warn(call, "only the first %u of %u bytes can be read of %s", snapshot->size,
			 function->config_size, name);
	return 0;
}

static int write_file(struct cli_call *call, const char *text, size_t size, bool *on_stdout,
		      struct tlpcraft_error *error)
{
	struct cli_output output;
	int err = cli_output_open(&output, call->argv[1], OUTFILE_PUBLIC, error);

	if (err)
		return err;
	*on_stdout = output.file.stream == stdout && !call->flags.json;
	fwrite(text, 1, size, output.file.stream);
	return cli_output_close(&output, 0, error);
}

/* All are read before the file is touched. Each one's size becomes that of what was saved. */
static int save(struct cli_call *call, struct tlpcraft_function *functions, int count,
		struct tlpcraft_error *error)
{
	bool on_stdout = !strcmp(call->argv[1], "-");
	struct snapshot snapshot;
	size_t size;
	char *text;
	FILE *memory = cli_need(open_memstream(&text, &size));
	int err = 0;

	for (int i = 0; !err && i < count; i++) {
		err = take(call, &functions[i], &snapshot, error);
		if (err)
			break;
		tc_snapshot_write(&snapshot, cli_names(call), memory);
		functions[i].config_size = snapshot.size;
	}
	if (ferror(memory) || fclose(memory))
		cli_out_of_memory();
	if (!err && (on_stdout || !cli_flag(call, TLPCRAFT_F_DRY_RUN)))
		err = write_file(call, text, size, &on_stdout, error);
	for (int i = 0; !err && !on_stdout && i < count; i++)
		report(call, &functions[i]);
	free(text);
	return err;
}

static int save_run(struct cli_call *call, struct tlpcraft_error *error)
{
	struct tlpcraft_function function, *matches;
	int count, err;

	if (!call->selection)
		return cli_device(call, &function, error) ?: save(call, &function, 1, error);
	count = cli_select(call, &matches, error);
	if (count < 0)
		return count;
	err = save(call, matches, count, error);
	free(matches);
	return err;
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
	"  tlpcraft save all machine.cfg\n"
	"  tlpcraft save -t sim 03:00.0 -\n",
	.group = CLI_GROUP_DEVICES,
	.min_args = 2,
	.max_args = 2,
	.takes_device = true,
	.many = MANY_AT_ONCE,
	.check = save_check,
	.run = save_run,
};

CLI_COMMAND(save_command);
