// SPDX-License-Identifier: GPL-2.0-only
/* echo: a script's own words. */
#include "cli/command.h"

static int run_echo(struct cli_call *call, struct tlpcraft_error *error)
{
	char *text = cli_join_arguments(call);

	if (cli_wants_text(call)) {
		puts(cli_printable(call, text));
	} else {
		struct json_object *result = render_result("echo");

		render_put_string(result, "text", text);
		cli_emit(call, result);
	}
	return 0;
}

static const struct cli_command echo_command = {
	.name = "echo",
	.arguments = "WORD...",
	.summary = "print a line",
	.help = "Example:\n  echo now testing $dev\n",
	.group = CLI_GROUP_SCRIPTS,
	.max_args = CLI_ANY_NUMBER,
	.verbatim = true,
	.no_result = true,
	.run = run_echo,
};

CLI_COMMAND(echo_command);
