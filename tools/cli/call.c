// SPDX-License-Identifier: GPL-2.0-only
/* The life of one call: its checks, running it, and what its failure does. */
#include "cli/files.h"
#include "cli/command.h"
#include "cli/each.h"

static int check_argument_count(const struct cli_call *call, struct tlpcraft_error *error)
{
	const struct cli_command *command = call->command;

	if (call->argc < command->min_args)
		tc_error_input(error, "usage", "%s needs more arguments", command->name);
	else if (command->max_args != CLI_ANY_NUMBER && call->argc > command->max_args)
		tc_error_input(error, "usage", "'%s' is one argument too many for %s",
			       call->argv[command->max_args], command->name);
	else
		return 0;
	return tc_error_fix(error, -EINVAL, "usage: tlpcraft %s %s", command->name,
			    command->arguments ?: "");
}

/* All that can be found wrong with a call before a target is opened. */
int cli_check(struct cli_call *call, struct tlpcraft_error *error)
{
	int err = check_argument_count(call, error) ?: cli_check_inputs(call, error);
	struct selector from;

	if (!err && call->flags.from)
		err = tc_device_parse(&from, call->flags.from, error);
	if (!err && call->command->takes_device && call->argc && !call->device)
		err = cli_check_device(call, error);
	if (!err && call->command->check)
		err = call->command->check(call, error);
	return err;
}

/* Joined by spaces; freed with the call. */
char *cli_join_arguments(struct cli_call *call)
{
	size_t size = 1;
	char *text, *end;

	for (int i = 0; i < call->argc; i++)
		size += strlen(call->argv[i]) + 1;
	text = cli_alloc(call, size);
	end = text;
	for (int i = 0; i < call->argc; i++)
		end = stpcpy(stpcpy(end, i ? " " : ""), call->argv[i]);
	return text;
}

int cli_flush(struct cli_call *call, struct tlpcraft_error *error)
{
	return call->session->tc ? tlpcraft_flush(call->session->tc, error) : 0;
}

/* Ends the requests of earlier lines; returns whether the script goes on after them. */
static bool catch_up(struct cli_call *call)
{
	struct tlpcraft_error error;

	if (cli_flush(call, &error))
		cli_fail(call, &error);
	return !call->session->stopped;
}

/* Set alike for all that queue, since only requests with the same flags share a batch. */
static void spare_completions(struct cli_call *call)
{
	if (call->flags.quiet && !cli_wants_json(call) && !call->session->watch)
		call->flags.request.flags |= TLPCRAFT_F_DATA_ONLY;
}

void cli_execute(struct cli_call *call)
{
	struct tlpcraft_error error;
	bool was_stopped;

	if (call->command->queues)
		spare_completions(call);
	if ((!call->command->queues || call->selection) && !catch_up(call))
		return;
	if ((!cli_may_read_capture(call) || !cli_record_follow(call, &error)) &&
	    (call->selection ? cli_run_each : call->command->run)(call, &error) >= 0)
		return;

	/* If an earlier line turns out to have failed, this line's failure is not reported. */
	was_stopped = call->session->stopped;
	if (catch_up(call) || was_stopped)
		cli_fail(call, &error);
}

/*
 * The call for which a failure is held back, if any. What is in the
 * background ends during "wait", so an "expect" after that judges it too.
 */
static struct cli_call *holder_of(const struct cli_call *call)
{
	struct cli_call *subject = call->session->subject;

	if (subject && call->flags.request.background && !strcmp(subject->command->name, "wait"))
		return subject;
	return subject == call ? subject : NULL;
}

static void count_status(const struct cli_call *call, enum tlpcraft_severity status)
{
	struct cli_session *session = call->session;

	session->status = max_t(int, session->status, status);
	if (status && !cli_flag(call, TLPCRAFT_F_KEEP_GOING))
		session->stopped = true;
}

/* Counts a bad result that has been shown already. */
void cli_raise(struct cli_call *call, enum tlpcraft_severity status)
{
	struct cli_session *session = call->session;

	call->status = max_t(int, call->status, status);
	if (holder_of(call))
		session->held_status = max_t(int, session->held_status, status);
	else
		count_status(call, status);
}

/* Counts a failure whose JSON has been emitted, and tells people of it. */
void cli_fail_shown(struct cli_call *call, const struct tlpcraft_error *error)
{
	struct cli_call *holder = holder_of(call);
	struct tlpcraft_error named;

	if (call->turn && !strstr(error->message, call->turn)) {
		named = *error;
		tc_error_at(&named, 0, "%s", call->turn);
		error = &named;
	}
	/* The shell cannot wait to see whether an "expect" follows. */
	if (!holder || call->session->interactive)
		cli_report_text(call, error);
	else if (!holder->held)
		holder->held = memcpy(cli_alloc(holder, sizeof(*error)), error, sizeof(*error));
	cli_raise(call, error->severity);
}

/* Reports a failure and counts it, unless an earlier failure cancelled it. */
void cli_fail(struct cli_call *call, const struct tlpcraft_error *error)
{
	if (!strcmp(error->reason, "cancelled"))
		return;
	cli_report_json(call, error);
	cli_fail_shown(call, error);
}

static void count_held(struct cli_call *holder)
{
	if (holder->held)
		cli_report_text(holder, holder->held);
	count_status(holder, holder->session->held_status);
	holder->held = NULL;
	holder->session->held_status = TLPCRAFT_OK;
}

/* Makes @call, which is about to run, the one that "expect" lines test. */
void cli_begin_expect(struct cli_call *call)
{
	struct cli_session *session = call->session;

	session->subject = call;
	json_object_put(session->last);
	session->last = NULL;
	json_object_put(session->each);
	session->each = NULL;
}

/* Takes @result over. No "expect" can see the one before it now, so that one's failure counts. */
void cli_keep_result(struct cli_call *call, struct json_object *result)
{
	struct cli_session *session = call->session;
	struct cli_call *holder = holder_of(call);

	if (!holder) {
		json_object_put(result);
		return;
	}
	count_held(holder);
	json_object_put(session->last);
	session->last = result;
}

/* Under "all", one function is done, and an "expect" must hold for its last result too. */
void cli_keep_function(struct cli_call *call)
{
	struct cli_session *session = call->session;

	if (!holder_of(call) || !session->last)
		return;
	session->each = session->each ?: cli_need(json_object_new_array());
	if (json_object_array_add(session->each, json_object_get(session->last)))
		cli_out_of_memory();
}

/* The held failure was expected. */
void cli_accept_failure(struct cli_session *session)
{
	if (!session->subject)
		return;
	session->held_status = TLPCRAFT_OK;
	session->subject->held = NULL;
}

/* No further "expect" follows, so a failure that is still held counts. */
void cli_end_expect(struct cli_session *session)
{
	if (session->subject)
		count_held(session->subject);
	session->subject = NULL;
}
