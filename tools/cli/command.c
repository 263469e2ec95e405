// SPDX-License-Identifier: GPL-2.0-only
/* The array of commands, which the linker makes from each CLI_COMMAND(). */
#include "cli/command.h"
#include "lib/base/scan.h"

const struct cli_command *cli_command_at(unsigned int index)
{
	return __start_cli_commands + index < __stop_cli_commands ? __start_cli_commands[index] :
								    NULL;
}

const struct cli_command *cli_command_find(const char *name)
{
	char first = tc_lower(name[0]);

	/* Each line of a script comes here, and the first letter rules most commands out. */
	for (const struct cli_command *const *at = __start_cli_commands; at < __stop_cli_commands;
	     at++)
		if ((*at)->name[0] == first && !strcasecmp((*at)->name, name))
			return *at;
	return NULL;
}
