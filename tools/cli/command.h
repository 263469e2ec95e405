/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * What a command is. A command is one file in cmd/ that ends in CLI_COMMAND(); it then
 * works alone, in scripts and in the shell.
 */
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#include "cli/options.h"
#include "cli/report.h"

/* The sections of --help */
enum cli_group {
	CLI_GROUP_DEVICES,
	CLI_GROUP_PACKETS,
	CLI_GROUP_TRACES,
	CLI_GROUP_FABRICS,
	CLI_GROUP_SCRIPTS,
	CLI_NR_GROUPS
};

/* What a command makes of "all" for its DEVICE */
enum cli_many {
	MANY_NEVER,
	MANY_EACH,	/* runs for each function, also after a failure */
	MANY_CHANGED,	/* likewise if a dry run succeeds for all of them; stops at a failure */
	MANY_AT_ONCE,	/* runs once, and calls cli_select() */
};

#define CLI_ANY_NUMBER	(-1)

/**
 * struct cli_command - a command
 * @name: as typed
 * @arguments: as the usage line shows them
 * @summary: one line
 * @help: details, then examples; lines of at most 100 columns
 * @more_help: prints what follows @help, where that is made from a table; or NULL
 * @group: where --help lists it
 * @min_args: fewest arguments
 * @max_args: most arguments, or %CLI_ANY_NUMBER
 * @first_input: the first argument, counted from 1, that may name a file to read, as
 *	may all after it; or 0. No output of the run is then allowed to replace them.
 * @takes_device: its first argument is a DEVICE, which is parsed into &cli_call.device
 * @many: what it does if that is "all"
 * @options: its own options, ending in an empty one; or NULL
 * @queues: @run may return with requests still queued, so that a script's lines
 *	share a batch. It then prints only from their callbacks, or after cli_flush().
 * @reads_rom: its PLACE may be in the expansion ROM
 * @top_level: it makes no sense inside a script
 * @hidden: --help leaves it out
 * @verbatim: in a script, no word after its name is an option
 * @is_expect: it tests the result of the line before it
 * @no_result: it gives no result to test, so an "expect" looks past it
 * @check: finds what can be found wrong without a target, before any line of a
 *	script runs; may leave its work in &cli_call.parsed. May be NULL.
 * @run: does it. A result that is bad but already shown goes to cli_raise().
 *
 * @check and @run return 0, or a negative errno with @error filled; the caller
 * reports that.
 */
struct cli_command {
	const char *name;
	const char *arguments;
	const char *summary;
	const char *help;
	void (*more_help)(void);
	enum cli_group group;
	int min_args;
	int max_args;
	int first_input;
	const struct cli_option *options;
	enum cli_many many;
	bool takes_device;
	bool queues;
	bool reads_rom;
	bool top_level;
	bool hidden;
	bool verbatim;
	bool is_expect;
	bool no_result;
	int (*check)(struct cli_call *call, struct tlpcraft_error *error);
	int (*run)(struct cli_call *call, struct tlpcraft_error *error);
};

/* The linker gathers the commands into one array, as it does the kernel's initcalls. */
#define CLI_COMMAND(command)						\
	static const struct cli_command *const command##_entry		\
	__attribute__((__used__, __section__("cli_commands"))) = &(command)

extern const struct cli_command *const __start_cli_commands[], *const __stop_cli_commands[];

/* command.c */
const struct cli_command *cli_command_at(unsigned int index);
const struct cli_command *cli_command_find(const char *name);

/* help.c */
void cli_help(const struct cli_command *command);
void cli_help_json(const struct cli_command *command);

#endif /* CLI_COMMAND_H */
