// SPDX-License-Identifier: GPL-2.0-only
/* --help, made from the commands' own descriptions. */
#include "cli/command.h"

#define OPTION_COLUMN	24
#define SUMMARY_COLUMN	38

static const char *const group_titles[CLI_NR_GROUPS] = {
	[CLI_GROUP_DEVICES] = "Devices",
	[CLI_GROUP_PACKETS] = "Packets",
	[CLI_GROUP_TRACES] = "Traces",
	[CLI_GROUP_FABRICS] = "Fabrics",
	[CLI_GROUP_SCRIPTS] = "Scripts",
};

static const char examples[] =
	"  tlpcraft list\n"
	"  tlpcraft read 03:00.0 VENDOR_ID bar0+8\n"
	"  tlpcraft -t sim send MRd address=80001000 bytes=512 tag=5\n"
	"  tlpcraft build MWr address=1002 bytes=2 value=0xbeef --explain\n"
	"  dmesg | tlpcraft decode\n"
	"\n"
	"Exit status: 0 success, 1 a request or check failed, 2 bad input, 3 refused.\n"
	"For a command's details and examples: tlpcraft COMMAND --help\n";

static void print_title(const char *title)
{
	printf("\n%s%s:%s\n", render_colour(COLOUR_BOLD), title, render_colour(COLOUR_RESET));
}

/* Ends a line of which @used columns are filled, with @text starting at @column. */
static void print_at(int used, int column, const char *text)
{
	if (used >= column) {
		putchar('\n');
		used = 0;
	}
	printf("%*s%s\n", column - used, "", text);
}

static void print_option(const struct cli_option *option)
{
	int used = option->letter ? printf("  -%c, ", option->letter) : printf("      ");

	used += printf("--%s %s", option->name, option->argument ?: "");
	print_at(used, OPTION_COLUMN, option->help);
}

static void print_group(enum cli_group group)
{
	const struct cli_command *command;

	print_title(group_titles[group]);
	for (unsigned int i = 0; (command = cli_command_at(i)); i++)
		if (command->group == group && !command->hidden)
			print_at(printf("  %s %s", command->name, command->arguments ?: ""),
				 SUMMARY_COLUMN, command->summary);
}

static void print_overview(void)
{
	puts("usage: tlpcraft [OPTIONS] COMMAND [ARGS]\n");
	puts("Send PCIe transaction-layer packets (TLPs) to real devices or to a software fabric.");
	for (enum cli_group group = 0; group < CLI_NR_GROUPS; group++)
		print_group(group);

	print_title("Options, before or after the command");
	for (unsigned int i = 0; cli_common_option_at(i); i++)
		print_option(cli_common_option_at(i));
	print_title("Examples");
	fputs(examples, stdout);
}

/* Of one command, or of them all if @command is NULL. */
void cli_help(const struct cli_command *command)
{
	if (!command) {
		print_overview();
		return;
	}

	printf("usage: tlpcraft [OPTIONS] %s %s\n\n", command->name, command->arguments ?: "");
	printf("%c%s.\n\n", toupper((unsigned char)command->summary[0]), command->summary + 1);
	fputs(command->help ?: "", stdout);
	if (command->more_help)
		command->more_help();
	if (command->options)
		print_title("Options");
	for (const struct cli_option *own = command->options; own && own->name; own++)
		print_option(own);
	puts("\nFor the options that every command takes: tlpcraft --help");
}

/* For a script under --json, whose output must hold nothing else. */
void cli_help_json(const struct cli_command *command)
{
	const struct cli_command *each;

	for (unsigned int i = 0; (each = cli_command_at(i)); i++) {
		struct json_object *result;

		if (command ? each != command : each->hidden)
			continue;
		result = render_result("help");
		render_put_string(result, "command", each->name);
		render_put_string(result, "arguments", each->arguments ?: "");
		render_put_string(result, "summary", each->summary);
		render_put_string(result, "text", each->help ?: "");
		render_json(stdout, result);
		json_object_put(result);
	}
}
