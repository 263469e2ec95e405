// SPDX-License-Identifier: GPL-2.0-only
/* The array of commands, which the linker makes from each CLI_COMMAND(). */
#include "cli/command.h"

const struct cli_command *cli_command_at(unsigned int index)
{
	return __start_cli_commands + index < __stop_cli_commands ? __start_cli_commands[index] :
								    NULL;
}

const struct cli_command *cli_command_find(const char *name)
{
	const struct cli_command *command;

	for (unsigned int i = 0; (command = cli_command_at(i)); i++)
		if (!strcasecmp(command->name, name))
			break;
	return command;
}
