// SPDX-License-Identifier: GPL-2.0-only
/*
 * Reads a script into calls, and runs them. Lines share a batch for as long as
 * that changes no result: a target stops at a failure just as the script would,
 * and whatever must see an answer first (an "expect", a "sleep") flushes the batch.
 */
#include "cli/shell/script.h"
#include "lib/base/lines.h"
#include "lib/base/scan.h"

static bool is_expect(const struct cli_call *call)
{
	return !call->flags.help && call->command->is_expect;
}

static bool gives_no_result(const struct cli_call *call)
{
	return call->flags.help || call->command->no_result;
}

bool cli_gives_result(const struct cli_call *call)
{
	return !gives_no_result(call) && !is_expect(call);
}

int cli_script_check_defines(struct cli_call *call, struct tlpcraft_error *error)
{
	const char *definition;

	for (unsigned int i = 0; (definition = cli_option_nth(call, "define", i)); i++)
		if (definition[0] == '=' || !strchr(definition, '='))
			return tc_error_input(error, "usage", "-D %s: expected NAME=VALUE",
					      definition);
	return 0;
}

/* A last word of "&" leaves the line's requests in flight. */
static int take_ampersand(struct cli_call *call, struct tlpcraft_error *error)
{
	char *last = call->argc ? call->argv[call->argc - 1] : "";
	size_t size = strlen(last);

	if (!size || last[size - 1] != '&' || call->command->verbatim)
		return 0;
	last[size - 1] = '\0';
	if (size == 1)
		call->argv[--call->argc] = NULL;

	if (!call->command->queues)
		return tc_error_input(error, "syntax", "%s cannot run in the background",
				      call->command->name);
	if (tc_target_type_of(cli_target_name(call->session)) != TARGET_SIM) {
		tc_error_input(error, "sim-only", "only on sim can a request stay in flight");
		return tc_error_fix(error, -EINVAL, "use -t sim, or leave the & out");
	}
	call->flags.request.background = true;
	return 0;
}

/* Most lines name the same function as the line before, and then share what was parsed. */
static void share_device(const struct script *script, struct cli_call *call)
{
	const struct cli_call *before = script->count ? script->calls[script->count - 1] : NULL;

	if (before && before->device && !before->selection && call->command->takes_device &&
	    call->argc && !strcmp(before->argv[0], call->argv[0]))
		call->device = before->device;
}

static int check_call(const struct script *script, struct cli_call *call,
		      struct tlpcraft_error *error)
{
	int err;

	if (call->flags.help)
		return 0;
	if (!call->command)
		return tc_error_input(error, "syntax", "the line has no command");
	if (call->command->top_level)
		return tc_error_input(error, "syntax", "%s cannot be used in a script",
				      call->command->name);
	if (is_expect(call) && !script->count && !call->session->interactive)
		return tc_error_input(error, "syntax", "expect has no result before it to test");
	err = take_ampersand(call, error);
	if (err)
		return err;
	share_device(script, call);
	return cli_check(call, error);
}

static void append_call(struct script *script, struct cli_call *call)
{
	if (!script->count || is_power_of_2(script->count))
		script->calls = cli_need(reallocarray(script->calls, 2 * script->count + 1,
						      sizeof(struct cli_call *)));
	script->calls[script->count++] = call;
}

/* An exercise has "..." where a word or a value is to go. Parsers would call that other things. */
static int explain_gap(char *const *words, int err, struct tlpcraft_error *error)
{
	for (int i = 0; words[i]; i++) {
		const char *equals = strchr(words[i], '=');

		if (!strcmp(equals ? equals + 1 : words[i], SCRIPT_GAP)) {
			tc_error_input(error, "syntax", "the line has a gap, '%s'", words[i]);
			return tc_error_fix(error, -EINVAL, "fill in each gap of the script");
		}
	}
	return err;
}

static int add_call(struct script *script, int count, char **words, const char *file,
		    unsigned int line, struct tlpcraft_error *error)
{
	struct cli_call *call = cli_memory_take(&script->memory, sizeof(*call));
	/* A line may be pasted from a shell, with the program's name. */
	int skip = count > 1 && tc_is_word(words[0], "tlpcraft");
	int err;

	call->session = script->session;
	call->memory = &script->memory;
	call->file = file;
	call->line = line;
	err = cli_parse(call, count - skip, words + skip, error) ?: check_call(script, call, error);
	if (err)
		return explain_gap(words, err, error);
	append_call(script, call);
	return 0;
}

static int first_command_words(int count, char *const *words)
{
	for (int i = 1; i + 1 < count; i++)
		if (tc_is_word(words[i], "&&") && tc_is_word(words[i + 1], "tlpcraft"))
			return i;
	return count;
}

/* A pasted fix may join several commands with "&& tlpcraft". All are added, or none. */
static int add_calls(struct script *script, int count, char **words, const char *file,
		     unsigned int line, struct tlpcraft_error *error)
{
	size_t before = script->count;
	int err = 0;

	for (int at = 0, size; !err && at < count; at += size + 1) {
		size = first_command_words(count - at, words + at);
		words[at + size] = NULL;
		err = add_call(script, size, words + at, file, line, error);
	}
	if (err)
		script->count = before;
	return err;
}

int cli_script_add_line(struct script *script, const char *text, const char *file,
			unsigned int line, struct tlpcraft_error *error)
{
	char **words = NULL;
	int count = cli_script_split(script, text, &words, error);
	int err = count > 0 ? add_calls(script, count, words, file, line, error) : count;

	script->bad_line = err ? line : 0;
	return err && file ? tc_error_at(error, err, "%s:%u", file, line) : err;
}

static struct lines lines_of(FILE *stream)
{
	static char text[SCRIPT_MAX_LINE];

	return (struct lines){ stream, LINES_KEEP_QUOTED, text, sizeof(text) };
}

int cli_script_read_line(FILE *stream, char **line, struct tlpcraft_error *error)
{
	struct lines lines = lines_of(stream);

	return tc_lines_read(&lines, line, error);
}

int cli_script_add_stream(struct script *script, FILE *stream, const char *file,
			  struct tlpcraft_error *error)
{
	static struct lines_block block;
	struct lines lines = lines_of(stream);

	tc_lines_read_ahead(&lines, &block);
	for (unsigned int line = 1;; line++) {
		char *text;
		int err = tc_lines_read(&lines, &text, error);

		script->bad_line = err < 0 ? line : 0;
		if (err <= 0)
			return err ? tc_error_at(error, err, "%s:%u", file, line) : 0;
		err = cli_script_add_line(script, text, file, line, error);
		if (err)
			return err;
	}
}

/* "-" is standard input. */
int cli_script_add_file(struct script *script, const char *path, struct tlpcraft_error *error)
{
	FILE *stream;
	int err;

	if (!strcmp(path, "-"))
		return cli_script_add_stream(script, stdin, "stdin", error);

	stream = fopen(path, "re");
	if (!stream)
		return tc_error_system(error, -errno, path);
	err = cli_script_add_stream(script, stream, path, error);
	fclose(stream);
	return err;
}

static void flush(struct cli_call *call)
{
	struct tlpcraft_error error;

	if (cli_flush(call, &error))
		cli_fail(call, &error);
}

/* In the shell, the next line may always be one. */
static bool expect_follows(const struct script *script)
{
	for (size_t i = script->next; i < script->count; i++)
		if (!gives_no_result(script->calls[i]))
			return is_expect(script->calls[i]);
	return script->session->interactive;
}

static void run_call(const struct script *script, struct cli_call *call)
{
	struct cli_session *session = call->session;
	bool no_result = gives_no_result(call);
	bool tested = !no_result && expect_follows(script);

	call->expected = tested || call->flags.request.background;
	if (tested && !is_expect(call))
		cli_begin_expect(call);

	if (call->flags.help) {
		flush(call);
		(call->flags.json ? cli_help_json : cli_help)(call->command);
	} else {
		cli_execute(call);
	}

	if (tested || script->next == script->count)
		flush(call);
	if ((!tested && !no_result) || (session->stopped && !session->interactive))
		cli_end_expect(session);
}

void cli_script_run(struct script *script)
{
	struct cli_session *session = script->session;

	session->scripted = true;
	session->stopped = false;
	while (script->next < script->count && !session->stopped)
		run_call(script, script->calls[script->next++]);
	script->next = script->count;
}

void cli_script_finish(struct script *script)
{
	struct cli_session *session = script->session;
	struct tlpcraft_error error;

	if (script->count && session->tc && tlpcraft_wait(session->tc, &error))
		cli_fail(script->calls[script->count - 1], &error);
}

void cli_script_rewind(struct script *script)
{
	script->next = 0;
	for (size_t i = 0; i < script->count; i++)
		script->calls[i]->status = TLPCRAFT_OK;
}

void cli_script_release(struct script *script)
{
	cli_memory_release(&script->memory);
	free(script->calls);
	script->calls = NULL;
	script->count = 0;
	script->next = 0;
}
