// SPDX-License-Identifier: GPL-2.0-only
/* tlpcraft shell: a script, a line at a time. */
#include <unistd.h>

#include "cli/access/place.h"
#include "cli/command.h"
#include "cli/shell/editor.h"
#include "cli/shell/script.h"
#include "lib/base/lines.h"

/**
 * struct shell - a running shell
 * @call: the call that started it
 * @script: the current line, and earlier ones whose requests may be in flight
 * @terminal: a person is typing
 * @line: the current line's number
 * @previous: stands for the line that an "expect" would test, whose memory may be gone
 */
struct shell {
	struct cli_call *call;
	struct script script;
	bool terminal;
	unsigned int line;
	struct cli_call previous;
};

static bool is_exit(const char *line)
{
	line += strspn(line, " \t");
	return (!strncasecmp(line, "exit", 4) || !strncasecmp(line, "quit", 4)) &&
	       !line[4 + strspn(line + 4, " \t\r\n")];
}

/* The error is the line's result, but no "expect" can absorb it. */
static enum tlpcraft_severity refuse_line(struct shell *shell, const struct tlpcraft_error *error)
{
	struct cli_session *session = shell->call->session;

	cli_end_expect(session);
	shell->previous = *shell->call;
	shell->previous.line = shell->line;
	cli_begin_expect(&shell->previous);
	cli_fail(&shell->previous, error);
	cli_end_expect(session);
	return error->severity;
}

static enum tlpcraft_severity run_calls(struct shell *shell)
{
	struct cli_session *session = shell->call->session;
	struct script *script = &shell->script;
	enum tlpcraft_severity status = TLPCRAFT_OK;
	size_t first = script->next;

	if (cli_gives_result(script->calls[script->next]))
		cli_end_expect(session);
	cli_script_run(script);
	if (session->subject && session->subject != &shell->previous) {
		shell->previous = *session->subject;
		session->subject = &shell->previous;
	}
	for (size_t i = first; i < script->count; i++)
		status = max_t(int, status, script->calls[i]->status);
	return status;
}

static enum tlpcraft_severity run_line(struct shell *shell, const char *line)
{
	struct cli_session *session = shell->call->session;
	struct script *script = &shell->script;
	struct tlpcraft_error error;

	/* Between two lines, a card may have been rescanned or a map edited. */
	if (session->tc)
		tlpcraft_refresh(session->tc);
	if (!session->tc || !tc_queue_is_busy(session->tc)) {
		cli_script_release(script);
		cli_maps_forget();
	}

	if (cli_script_add_line(script, line, shell->terminal ? NULL : "stdin", shell->line,
				&error))
		return refuse_line(shell, &error);
	return script->next < script->count ? run_calls(shell) : TLPCRAFT_OK;
}

/* For a client, which cannot know how many results a line has. An "expect" does not see this. */
static void end_answer(struct shell *shell, enum tlpcraft_severity status)
{
	struct json_object *end;

	if (shell->call->flags.json) {
		end = render_result("end");
		render_put_number(end, "status", status);
		render_put_number(end, "line", shell->line);
		render_json(stdout, end);
		json_object_put(end);
	}
	fflush(stdout);
}

static void read_terminal(struct shell *shell)
{
	char prompt[REGISTER_NAME_SIZE], *line;

	scnprintf(prompt, sizeof(prompt), "%.60s> ",
		  cli_printable(shell->call, cli_target_name(shell->call->session)));
	puts("Tab completes, 'help' lists the commands, Ctrl-D leaves.");
	while ((line = cli_editor_read(prompt)) && !is_exit(line)) {
		shell->line++;
		tc_line_clean_unquoted(line);
		end_answer(shell, run_line(shell, line));
		free(line);
	}
	free(line);
}

static void skip_rest_of_line(void)
{
	int c;

	do {
		c = getchar();
	} while (c != EOF && c != '\n');
}

static void read_pipe(struct shell *shell)
{
	struct tlpcraft_error error;
	char *line;
	int got;

	while ((got = cli_script_read_line(stdin, &line, &error)) && !ferror(stdin)) {
		if (got > 0 && is_exit(line))
			return;
		shell->line++;
		if (got < 0) {
			tc_error_at(&error, got, "stdin:%u", shell->line);
			end_answer(shell, refuse_line(shell, &error));
			if (!strcmp(error.reason, "line-too-long"))
				skip_rest_of_line();
		} else {
			end_answer(shell, run_line(shell, line));
		}
	}
}

static int shell_run(struct cli_call *call, struct tlpcraft_error *error)
{
	struct cli_session *session = call->session;
	struct shell shell = {
		.call = call,
		.script = { .session = session, .owner = call },
		.terminal = isatty(STDIN_FILENO) && isatty(STDOUT_FILENO),
	};
	int err;

	session->scripted = true;
	session->interactive = true;
	if (shell.terminal) {
		err = cli_editor_open(session, error);
		if (err)
			return err;
		read_terminal(&shell);
	} else {
		read_pipe(&shell);
	}
	cli_end_expect(session);
	cli_script_finish(&shell.script);
	cli_script_release(&shell.script);
	if (shell.terminal) {
		cli_editor_close();
		/* A person has seen each failure, and has gone on. */
		session->status = TLPCRAFT_OK;
	}
	return ferror(stdin) ? tc_error_system(error, -EIO, "standard input") : 0;
}

static const struct cli_option shell_options[] = {
	SCRIPT_DEFINE_OPTION,
	{}
};

static const struct cli_command shell_command = {
	.name = "shell",
	.arguments = "[-D NAME=VALUE]",
	.summary = "run commands a line at a time, with history and completion",
	.help =
	"Tab completes commands, devices, registers, fields and their values. A failure ends only its\n"
	"line; 'exit' or Ctrl-D ends the shell. A sim lasts until then. On a pipe, each line's answer\n"
	"is flushed before the next is read, and the exit status is the highest met. With --json,\n"
	"an object of type end closes each answer, and gives that line's status.\n"
	"\n"
	"Examples:\n"
	"  tlpcraft -t sim shell\n"
	"  tlpcraft --map edu shell -D dev=1234:11e8\n",
	.group = CLI_GROUP_SCRIPTS,
	.options = shell_options,
	.top_level = true,
	.check = cli_script_check_defines,
	.run = shell_run,
};

CLI_COMMAND(shell_command);
