/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * What a command is, and what it may call. A command is one file, cmd_NAME.c,
 * that ends in CLI_COMMAND(); it then works alone, in scripts and in the shell.
 */
#ifndef CLI_CLI_H
#define CLI_CLI_H

#include <obstack.h>

#include "lib/target/handle.h"

struct json_object;
struct cli_call;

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

/* The sections of --help */
enum cli_group {
	CLI_GROUP_DEVICES,
	CLI_GROUP_PACKETS,
	CLI_GROUP_TRACES,
	CLI_GROUP_FABRICS,
	CLI_GROUP_SCRIPTS,
	CLI_NR_GROUPS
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
 * @options: its own options, ending in an empty one; or NULL
 * @queues: @run may return with requests still queued, so that a script's lines
 *	share a batch. It then prints only from their callbacks, or after cli_flush().
 * @top_level: it makes no sense inside a script
 * @hidden: --help leaves it out
 * @verbatim: in a script, no word after its name is an option
 * @judges: it tests the result of the line before it
 * @aside: it gives no result to test, so an "expect" looks past it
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
	bool queues;
	bool top_level;
	bool hidden;
	bool verbatim;
	bool judges;
	bool aside;
	int (*check)(struct cli_call *call, struct tlpcraft_error *error);
	int (*run)(struct cli_call *call, struct tlpcraft_error *error);
};

/* The linker gathers the commands into one array, as it does the kernel's initcalls. */
#define CLI_COMMAND(command)						\
	static const struct cli_command *const command##_entry		\
	__attribute__((__used__, __section__("cli_commands"))) = &(command)

extern const struct cli_command *const __start_cli_commands[], *const __stop_cli_commands[];

/**
 * struct cli_flags - the options that every command takes
 * @request: --dry-run, --keep-going, --trace, --shared, --force, --malformed,
 *	--width and --domain, and a script's "&", ready for the library
 * @target: -t
 * @from: --from
 * @map: --map
 * @capture: -w
 * @seed: --seed, as typed
 * @quiet: -q
 * @json: --json
 * @explain: --explain
 * @help: --help
 * @version: --version
 */
struct cli_flags {
	struct tlpcraft_options request;
	const char *target;
	const char *from;
	const char *map;
	const char *capture;
	const char *seed;
	bool quiet;
	bool json;
	bool explain;
	bool help;
	bool version;
};

/**
 * struct cli_memory - what a command line or a script has allocated; all zero is nothing
 * @stack: the pieces
 * @used: @stack has been set up
 */
struct cli_memory {
	struct obstack stack;
	bool used;
};

/**
 * struct cli_session - what lasts from one call to the next
 * @flags: from the command line; the defaults of every call
 * @tc: the target, once something has needed it
 * @recorder: the capture that -w is writing
 * @last: the last JSON result of the latest @subject, or NULL
 * @subject: the call whose failure is held back while "expect" lines judge it, or NULL
 * @held_status: the exit status of that failure
 * @status: the highest exit status met
 * @stopped: a call has failed, and the rest of the script must not run
 * @scripted: calls come from a script or the shell
 * @interactive: they come a line at a time, so an "expect" may follow any
 * @silent: print nothing, for a caller that only watches
 * @watch: sees each exchange that a command shows, and its value or NULL; may be NULL
 * @good_device: the DEVICE whose syntax was last found good; scripts repeat it
 * @failure: while @silent, the first failure that would have been reported
 */
struct cli_session {
	struct cli_flags flags;
	struct tlpcraft *tc;
	struct cli_recorder *recorder;
	struct json_object *last;
	struct cli_call *subject;
	enum tlpcraft_severity held_status;
	enum tlpcraft_severity status;
	bool stopped;
	bool scripted;
	bool interactive;
	bool silent;
	void (*watch)(struct cli_call *call, const struct tlpcraft_exchange *exchange,
		      const char *value);
	char good_device[TLPCRAFT_NAME_SIZE];
	struct tlpcraft_error failure;
};

/**
 * struct cli_call - one use of a command
 * @session: what it is part of
 * @command: what to do
 * @flags: the session's options, and its own on top
 * @argc: how many arguments
 * @argv: the arguments, without options and command; NULL follows the last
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
	char **argv;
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

/* command.c */
const struct cli_command *cli_command_at(unsigned int index);
const struct cli_command *cli_command_find(const char *name);

/* options.c */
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

/* memory.c. Without memory the command exits, so these never return NULL. */
void *cli_need(void *memory);
void *cli_memory_take(struct cli_memory *memory, size_t size);
void cli_memory_release(struct cli_memory *memory);

/* Zeroed, and freed with the call. */
static inline void *cli_alloc(struct cli_call *call, size_t size)
{
	return cli_memory_take(call->memory, size);
}

static inline char *cli_copy(struct cli_call *call, const char *text)
{
	return memcpy(cli_alloc(call, strlen(text) + 1), text, strlen(text));
}

/* call.c */
int cli_check(struct cli_call *call, struct tlpcraft_error *error);
char *cli_join_arguments(struct cli_call *call);
void cli_execute(struct cli_call *call);
int cli_flush(struct cli_call *call, struct tlpcraft_error *error);
void cli_raise(struct cli_call *call, enum tlpcraft_severity status);
void cli_fail(struct cli_call *call, const struct tlpcraft_error *error);
void cli_fail_shown(struct cli_call *call, const struct tlpcraft_error *error);
void cli_judge(struct cli_call *call);
void cli_keep_result(struct cli_call *call, struct json_object *result);
void cli_absorb(struct cli_session *session);
void cli_settle(struct cli_session *session);

/* help.c */
void cli_help(const struct cli_command *command);

/* session.c */
/* Opens the target on first use, and applies --from to the call's options. */
struct tlpcraft *cli_target(struct cli_call *call, struct tlpcraft_error *error);
const char *cli_target_name(const struct cli_session *session);
void cli_session_end(struct cli_session *session);

/* report.c: standard error, each line after "tlpcraft: " and the script's line */
void cli_report(struct cli_call *call, const struct tlpcraft_error *error);
void cli_report_json(struct cli_call *call, const struct tlpcraft_error *error);
void cli_report_text(const struct cli_call *call, const struct tlpcraft_error *error);
__printf(2, 3) void cli_warn(const struct cli_call *call, const char *format, ...);
/* A copy of a user's @text that is safe to print; freed with the call. */
const char *cli_inert(struct cli_call *call, const char *text);

/* record.c: -w */
int cli_record_start(struct cli_session *session, struct tlpcraft_error *error);
int cli_record_follow(struct cli_call *call, struct tlpcraft_error *error);
int cli_record_stop(struct cli_session *session, struct tlpcraft_error *error);

/* Where most differ at once, and the call would cost more than the comparison. */
static inline bool same_word(const char *a, const char *b)
{
	return *a == *b && !strcmp(a, b);
}

static inline bool cli_flag(const struct cli_call *call, enum tlpcraft_flag flag)
{
	return call->flags.request.flags & flag;
}

/* Whether @call is a script's line that can look at what -w has recorded so far. */
static inline bool cli_may_read_capture(const struct cli_call *call)
{
	return call->flags.capture && call->line && call->command->first_input &&
	       (call->command->group == CLI_GROUP_TRACES ||
		call->command->group == CLI_GROUP_PACKETS);
}

/* Whether to build results for cli_emit(): for --json, or for the "expect" that follows. */
static inline bool cli_wants_json(const struct cli_call *call)
{
	return call->flags.json || call->expected || call->session->interactive;
}

/* Whether to print results for people, or with -q as bare values. */
static inline bool cli_wants_text(const struct cli_call *call)
{
	return !call->flags.json && !call->session->silent;
}

#endif /* CLI_CLI_H */
