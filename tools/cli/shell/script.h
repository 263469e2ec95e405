/* SPDX-License-Identifier: GPL-2.0-only */
/* Scripts: lines of commands, checked whole before the first is run. */
#ifndef CLI_SHELL_SCRIPT_H
#define CLI_SHELL_SCRIPT_H

#include "cli/command.h"

#define SCRIPT_MAX_LINE	65536
#define SCRIPT_GAP	"..."

/* -D, for the option list of a command that runs scripts */
#define SCRIPT_DEFINE_OPTION { "define", 'D', "NAME=VALUE", "give $NAME a value" }

/**
 * struct script - parsed lines
 * @session: where they run
 * @owner: the call that runs them, whose -D options define the variables
 * @calls: one for each line with a command
 * @memory: theirs
 * @count: how many
 * @next: the first that has not run
 * @bad_line: the number of the line that was last refused
 */
struct script {
	struct cli_session *session;
	const struct cli_call *owner;
	struct cli_call **calls;
	struct cli_memory memory;
	size_t count;
	size_t next;
	unsigned int bad_line;
};

/* words.c: splits a line into words that live as long as @script; returns how many */
int cli_script_split(struct script *script, const char *text, char ***words,
		     struct tlpcraft_error *error);

/* A &cli_command.check for %SCRIPT_DEFINE_OPTION. */
int cli_script_check_defines(struct cli_call *call, struct tlpcraft_error *error);
/* Returns 1 and a line that lasts until the next is read, 0 at the end, or a negative errno. */
int cli_script_read_line(FILE *stream, char **line, struct tlpcraft_error *error);
/* Whether an "expect" after @call tests it, and not a line before it. */
bool cli_gives_result(const struct cli_call *call);

/* These add lines and check them; an error's message begins with file and line. */
int cli_script_add_line(struct script *script, const char *text, const char *file,
			unsigned int line, struct tlpcraft_error *error);
int cli_script_add_stream(struct script *script, FILE *stream, const char *file,
			  struct tlpcraft_error *error);
int cli_script_add_file(struct script *script, const char *path, struct tlpcraft_error *error);

/* Runs the lines that have not run, until one stops the session, and flushes. */
void cli_script_run(struct script *script);
/* Waits for requests left in flight. */
void cli_script_finish(struct script *script);
/* Makes the lines ready to run again, as on a fresh fabric. */
void cli_script_rewind(struct script *script);
void cli_script_release(struct script *script);

#endif /* CLI_SHELL_SCRIPT_H */
