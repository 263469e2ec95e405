/* SPDX-License-Identifier: GPL-2.0-only */
/* Running one script in many interleavings. */
#ifndef CLI_SHELL_EXPLORE_H
#define CLI_SHELL_EXPLORE_H

#include "cli/command.h"
#include "cli/shell/script.h"

/**
 * struct explorer - a script, and its outcomes so far
 * @session: a silent one, which gets a fresh fabric for each interleaving
 * @script: the lines
 * @endings: how each request of the current interleaving ended, as JSON objects
 * @requests: the @endings of the interleaving that got furthest, in the script's order
 * @outcomes: the "outcome" results, each under the text of what makes it distinct
 * @status: the highest exit status that any interleaving met
 */
struct explorer {
	struct cli_session session;
	struct script script;
	struct json_object *endings;
	struct json_object *requests;
	struct json_object *outcomes;
	enum tlpcraft_severity status;
};

/* explore.c */
int cli_explorer_init(struct explorer *explorer, const struct cli_call *call,
		      struct tlpcraft_error *error);
int cli_explorer_try(struct explorer *explorer, u64 seed, struct tlpcraft_error *error);
void cli_explorer_release(struct explorer *explorer);

#endif /* CLI_SHELL_EXPLORE_H */
