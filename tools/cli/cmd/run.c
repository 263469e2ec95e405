// SPDX-License-Identifier: GPL-2.0-only
/* run: scripts of commands. */
#include "cli/command.h"
#include "cli/shell/script.h"

static int run_run(struct cli_call *call, struct tlpcraft_error *error)
{
	struct script script = { .session = call->session, .owner = call };
	int err = 0;

	for (int i = 0; !err && i < call->argc; i++)
		err = cli_script_add_file(&script, call->argv[i], error);
	if (!err) {
		cli_script_run(&script);
		cli_script_finish(&script);
	}
	call->line = script.bad_line;
	cli_script_release(&script);
	return err;
}

static const struct cli_command run_command = {
	.name = "run",
	.arguments = "FILE... | -",
	.summary = "run scripts of these commands",
	.help = "A script has a command on each line, and # begins a comment. It is checked whole\n"
		"before anything is sent, and stops at its first failure unless -k is given.\n"
		"On sim, a line that ends in & leaves its request in flight until 'wait'.\n"
		"\n"
		"Example, for: tlpcraft run -D dev=05:00.0 FILE\n"
		"  write $dev bar0+4 0x12345678\n"
		"  read $dev bar0+4\n"
		"  expect value=0xedcba987\n"
		"  send MRd address=0 bytes=4\n"
		"  expect status=UR\n"
		"  sleep 10ms\n"
		"  echo done\n",
	.group = CLI_GROUP_SCRIPTS,
	.min_args = 1,
	.max_args = CLI_ANY_NUMBER,
	.first_input = 1,
	.options = (const struct cli_option[]){ SCRIPT_DEFINE_OPTION, {} },
	.top_level = true,
	.check = cli_script_check_defines,
	.run = run_run,
};

CLI_COMMAND(run_command);
