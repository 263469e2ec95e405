// SPDX-License-Identifier: GPL-2.0-only
/* Keeps a run's outputs from its inputs, and says where an incomplete output is. */
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/files.h"
#include "lib/base/quote.h"
#include "lib/regs/map.h"
#include "lib/trace/capture/capture.h"

static struct file_uses uses;
static bool earlier_line_sends;
static struct cli_output *volatile innermost;

static bool is_capture(const struct cli_call *call, const char *path)
{
	const char *capture = call->flags.capture;

	return capture && strcmp(capture, "-") && tc_outfile_same(capture, path);
}

static int add_input(const struct cli_call *call, const char *path, enum file_use use,
		     struct tlpcraft_error *error)
{
	if (is_capture(call, path))
		return tc_file_refuse_input(call->flags.capture, error);
	return tc_file_uses_add(&uses, path, use, error);
}

/* A map that is missing is an error only for a command that uses it. */
int cli_check_map(const struct cli_call *call, const char *name, struct tlpcraft_error *error)
{
	char path[PATH_MAX];

	if (!name || !*name || tc_map_find(name, NULL, path, error))
		return 0;
	return add_input(call, path, FILE_LOADED, error);
}

static int add_session_inputs(const struct cli_call *call, struct tlpcraft_error *error)
{
	const char *colon = strchr(cli_target_name(call->session), ':');

	tc_file_uses_clear(&uses);
	return add_input(call, "-", FILE_LOADED, error) ?:
	       (colon ? add_input(call, colon + 1, FILE_LOADED, error) : 0) ?:
	       cli_check_map(call, call->session->flags.map, error);
}

/*
 * A line may read what -w has recorded so far. Before anything is recorded, or if the old
 * file is no capture, the line means the old file.
 */
static bool reads_own_capture(const struct cli_call *call, const char *path)
{
	char start[32];
	size_t size = 0;
	struct stat old;
	FILE *file;

	if (!cli_may_read_capture(call) || !is_capture(call, path) || !earlier_line_sends)
		return false;
	file = !stat(path, &old) && S_ISREG(old.st_mode) ? fopen(path, "re") : NULL;
	if (file) {
		size = fread(start, 1, sizeof(start), file);
		fclose(file);
	}
	return !size || tc_capture_recognise(start, size);
}

int cli_check_inputs(const struct cli_call *call, struct tlpcraft_error *error)
{
	int first = call->command->first_input, err = 0;

	/* Each line of the shell is a run of its own. */
	if (!call->line || call->session->interactive)
		err = add_session_inputs(call, error);
	if (!err && call->flags.map != call->session->flags.map)
		err = cli_check_map(call, call->flags.map, error);
	for (int i = first - 1; first && !err && i < call->argc; i++)
		if (!reads_own_capture(call, call->argv[i]))
			err = add_input(call, call->argv[i], FILE_READ, error);
	earlier_line_sends |= call->command->queues || call->command->takes_device;
	return err;
}

/* A @path of "-" gives standard output to a file's bytes, which nothing may come between. */
int cli_check_output(const struct cli_call *call, const char *path, struct tlpcraft_error *error)
{
	if (!path)
		return 0;
	if (strcmp(path, "-")) {
		if (!is_capture(call, path))
			return tc_file_uses_add(&uses, path, FILE_WRITTEN, error);
		tc_error_input(error, "usage", "-w writes to %s too", path);
	} else if (call->flags.json || cli_flag(call, TLPCRAFT_F_TRACE)) {
		tc_error_input(error, "usage", "'-' and %s both need standard output",
			       call->flags.json ? "--json" : "--trace");
	} else {
		return 0;
	}
	return tc_error_fix(error, -EINVAL, "name a file of its own");
}

mode_t cli_bar_mode(const struct cli_session *session)
{
	return tc_handle_is_fabric(session->tc) ? OUTFILE_PUBLIC : OUTFILE_PRIVATE;
}

/* Opened a second time, a file would have two offsets, and the writes would overlap. */
static bool is_open_as(const char *path, FILE *stream)
{
	struct stat named, opened;

	return !stat(path, &named) && !fstat(fileno(stream), &opened) && !S_ISCHR(named.st_mode) &&
	       !S_ISDIR(named.st_mode) && named.st_dev == opened.st_dev &&
	       named.st_ino == opened.st_ino;
}

static bool is_standard(const struct cli_output *output)
{
	return output->file.stream == stdout || output->file.stream == stderr;
}

int cli_output_open(struct cli_output *output, const char *path, mode_t mode,
		    struct tlpcraft_error *error)
{
	struct outfile *file = &output->file;
	int err;

	*output = (struct cli_output){ .file.path = path, .outer = innermost };
	if (!strcmp(path, "-") || is_open_as(path, stdout))
		file->stream = stdout;
	else if (is_open_as(path, stderr))
		file->stream = stderr;
	err = file->stream ? 0 : tc_outfile_open(file, path, mode, error);
	if (err || !file->partial)
		return err;

	if (asprintf(&output->notice, "tlpcraft: %s was not written; the data so far is in %s\n",
		     path, file->partial) < 0) {
		tc_outfile_abandon(file);
		cli_out_of_memory();
	}
	tc_make_printable(output->notice);
	output->notice[strlen(output->notice) - 1] = '\n';
	innermost = output;
	return 0;
}

/* A failure of standard output stops no script; main() reports it at the end. */
int cli_output_flush(struct cli_output *output, struct tlpcraft_error *error)
{
	if (output->file.stream != stdout)
		return tc_outfile_flush(&output->file, error);
	fflush(stdout);
	return 0;
}

static void abandon(const struct cli_output *output)
{
	/* If standard error fails, there is nobody left to tell. */
	if (tc_outfile_abandon(&output->file) &&
	    write(STDERR_FILENO, output->notice, strlen(output->notice)) < 0)
		return;
}

int cli_output_close(struct cli_output *output, int err, struct tlpcraft_error *error)
{
	sigset_t all, before;

	if (!output->file.partial) {
		err = err ?: cli_output_flush(output, error);
		if (!is_standard(output))
			tc_outfile_close(&output->file);
		return err;
	}

	/* A handler must not find the file half way between its two names. */
	sigfillset(&all);
	sigprocmask(SIG_BLOCK, &all, &before);
	err = err ?: tc_outfile_commit(&output->file, error);
	if (err)
		abandon(output);
	innermost = output->outer;
	sigprocmask(SIG_SETMASK, &before, NULL);
	tc_outfile_close(&output->file);
	free(output->notice);
	return err;
}

static void abandon_all(void)
{
	for (; innermost; innermost = innermost->outer)
		abandon(innermost);
}

void cli_die(int number)
{
	abandon_all();
	signal(number, SIG_DFL);
	raise(number);
}

void cli_outputs_guard(void)
{
	static const int fatal[] = { SIGHUP, SIGINT, SIGQUIT, SIGTERM };
	struct sigaction action = { .sa_handler = cli_die }, before;

	sigfillset(&action.sa_mask);
	/* What nohup ignores stays ignored. */
	for (size_t i = 0; i < ARRAY_SIZE(fatal); i++)
		if (!sigaction(fatal[i], NULL, &before) && before.sa_handler != SIG_IGN)
			sigaction(fatal[i], &action, NULL);
	/* A file that reaches "ulimit -f" then fails as on a full disk. */
	signal(SIGXFSZ, SIG_IGN);
	atexit(abandon_all);
}
