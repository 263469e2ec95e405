// SPDX-License-Identifier: GPL-2.0-only
/* tlpcraft complete: what bash's completion calls. */
#include "cli/command.h"
#include "cli/shell/complete.h"

static int complete_run(struct cli_call *call, struct tlpcraft_error *error)
{
	const char *line = call->argv[0];
	struct completion completion;

	line += strspn(line, " \t");
	cli_complete(&completion, call->session, line + strcspn(line, " \t"));
	for (size_t i = 0; i < completion.count; i++)
		puts(completion.words[i]);
	if (completion.files)
		puts("/");
	cli_completion_release(&completion);
	return 0;
}

static const struct cli_command complete_command = {
	.name = "complete",
	.arguments = "LINE",
	.summary = "list the ways in which a command line's last word could end",
	.help =
	"Prints a word on each line, or a lone / if the word is a path.\n"
	"\n"
	"Examples:\n"
	"  tlpcraft complete 'tlpcraft read 03:00.0 DevCtl.Max'\n",
	.group = CLI_GROUP_SCRIPTS,
	.min_args = 1,
	.max_args = 1,
	.top_level = true,
	.hidden = true,
	.run = complete_run,
};

CLI_COMMAND(complete_command);
