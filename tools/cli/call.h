/* SPDX-License-Identifier: GPL-2.0-only */
/* One use of a command: its arguments, its checks, running it, and what its failure does. */
#ifndef CLI_CALL_H
#define CLI_CALL_H

#include "cli/memory.h"
#include "cli/session.h"

/**
 * struct cli_call - one use of a command
 * @session: what it is part of
 * @command: what to do
 * @flags: the session's options, and its own on top
 * @argc: how many arguments
 * @nr_verbatim: how many of them came after "--"
 * @argv: the arguments, without options and command; NULL follows the last
 * @device: the first of them, parsed, if that is a DEVICE; the lines of a script may share it
 * @selection: or what it selects, if it is "all"; @device is then each function in turn
 * @turn: while it runs for one of those, that function's address; else NULL
 * @given: its command's own options
 * @unfinished: the option that ends the line without its argument, or NULL
 * @file: the script that it stands in, or NULL
 * @line: its line there
 * @expected: an "expect" may look at its result
 * @status: the highest exit status that it has met
 * @held: its failure, unreported while an "expect" may still absorb it
 * @parsed: what &cli_command.check left for &cli_command.run
 * @memory: where cli_alloc() takes from; the lines of a script share it
 */
struct cli_call {
	struct cli_session *session;
	const struct cli_command *command;
	struct cli_flags flags;
	int argc;
	int nr_verbatim;
	char **argv;
	struct selector *device;
	struct selection *selection;
	const char *turn;
	struct cli_given *given;
	const struct cli_option *unfinished;
	const char *file;
	unsigned int line;
	bool expected;
	enum tlpcraft_severity status;
	struct tlpcraft_error *held;
	void *parsed;
	struct cli_memory *memory;
};

int cli_check(struct cli_call *call, struct tlpcraft_error *error);
char *cli_join_arguments(struct cli_call *call);
void cli_execute(struct cli_call *call);
int cli_flush(struct cli_call *call, struct tlpcraft_error *error);
void cli_raise(struct cli_call *call, enum tlpcraft_severity status);
void cli_fail(struct cli_call *call, const struct tlpcraft_error *error);
void cli_fail_shown(struct cli_call *call, const struct tlpcraft_error *error);
void cli_begin_expect(struct cli_call *call);
void cli_keep_result(struct cli_call *call, struct json_object *result);
void cli_keep_function(struct cli_call *call);
void cli_accept_failure(struct cli_session *session);
void cli_end_expect(struct cli_session *session);

/* Zeroed, and freed with the call. */
static inline void *cli_alloc(struct cli_call *call, size_t size)
{
	return cli_memory_take(call->memory, size);
}

static inline char *cli_copy(struct cli_call *call, const char *text)
{
	return memcpy(cli_alloc(call, strlen(text) + 1), text, strlen(text));
}

static inline bool cli_flag(const struct cli_call *call, enum tlpcraft_flag flag)
{
	return call->flags.request.flags & flag;
}

#endif /* CLI_CALL_H */
