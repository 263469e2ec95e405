/* SPDX-License-Identifier: GPL-2.0-only */
/* The one parser of command lines and of the lines of scripts. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "cli/call.h"
#include "lib/base/settings.h"

/**
 * struct cli_option - an option that only some commands take
 * @name: its long form
 * @letter: its short form, or 0
 * @argument: what its argument is called, or NULL if it takes none
 * @help: one line
 *
 * Options may come before the command, so commands that share a name or a letter
 * must agree on whether it takes an argument.
 */
struct cli_option {
	const char *name;
	char letter;
	const char *argument;
	const char *help;
};

int cli_parse(struct cli_call *call, int argc, char **argv, struct tlpcraft_error *error);
const struct cli_option *cli_common_option_at(unsigned int index);
/* The last argument given to an own option; "" if it takes none; NULL if not given. */
const char *cli_option(const struct cli_call *call, const char *name);
const char *cli_option_nth(const struct cli_call *call, const char *name, unsigned int nth);
/* These leave *@value alone if the option was not given. */
int cli_option_count(const struct cli_call *call, const char *name, u64 *value,
		     struct tlpcraft_error *error);
int cli_option_duration(const struct cli_call *call, const char *name, u64 *ns,
			struct tlpcraft_error *error);

/* The same options, for the library to parse */
struct settings cli_settings(const struct cli_call *call);

#endif /* CLI_OPTIONS_H */
