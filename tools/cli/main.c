// SPDX-License-Identifier: GPL-2.0-only
/* tlpcraft: send PCIe transaction-layer packets, and read the completions. */
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <unistd.h>

#include "cli/files.h"
#include "lib/base/version.h"

/* A capture begins when a target is opened, which commands such as build never do. */
static int check_recorded(const struct cli_call *call, struct tlpcraft_error *error)
{
	if (!call->flags.capture || call->session->recorder || call->session->status)
		return 0;
	if (cli_flag(call, TLPCRAFT_F_DRY_RUN)) {
		cli_warn(call, "%s was left as it was, since this is a dry run",
			 call->flags.capture);
		return 0;
	}
	tc_error_input(error, "usage", "%s was not written, since nothing was sent",
		       call->flags.capture);
	return tc_error_fix(error, -EINVAL,
			    "use -w with a command that sends, such as send or run");
}

static int run(struct cli_call *call, int argc, char **argv, struct tlpcraft_error *error)
{
	int err = cli_parse(call, argc, argv, error);

	call->session->flags = call->flags;
	if (err)
		return err;

	if (call->flags.version) {
		puts("tlpcraft " TLPCRAFT_VERSION);
		return 0;
	}
	if (call->flags.help || !call->command) {
		cli_help(call->command);
		cli_raise(call, call->flags.help ? TLPCRAFT_OK : TLPCRAFT_BAD_INPUT);
		return 0;
	}

	err = cli_check(call, error);
	if (err)
		return err;
	/* A script that died with its reader would leave a device half set up. */
	if (call->command->top_level)
		signal(SIGPIPE, SIG_IGN);
	cli_execute(call);
	return cli_flush(call, error) ?: check_recorded(call, error);
}

/*
 * The next file or socket would get the number of a closed standard stream, and with it
 * our output. An O_PATH descriptor holds the number, and fails as a closed one does.
 */
static bool hold_standard_streams(void)
{
	for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
		if (fcntl(fd, F_GETFD) < 0 && open("/", O_PATH) != fd)
			return false;
	return true;
}

/* stdio keeps no errno from an earlier write, so the descriptor is asked again. */
static int stdout_error(void)
{
	struct pollfd reader = { .fd = STDOUT_FILENO };

	if (fflush(stdout))
		return -errno;
	if (!ferror(stdout))
		return 0;
	if (write(STDOUT_FILENO, "", 0))
		return -errno;
	return poll(&reader, 1, 0) > 0 ? -EPIPE : -EIO;
}

static void finish_stdout(struct cli_call *call)
{
	struct tlpcraft_error error;
	int err = stdout_error();

	if (!err)
		return;
	/* A single command has done its work, and ends as quietly as any other before "| head". */
	if (err == -EPIPE && !call->session->scripted)
		cli_die(SIGPIPE);
	tc_error_system(&error, err, "standard output");
	cli_report_text(call, &error);
	call->session->status = TLPCRAFT_DENIED;
}

static bool wants_colour(void)
{
	const char *declined = getenv("NO_COLOR"), *terminal = getenv("TERM");

	return !(declined && *declined) && !(terminal && !strcmp(terminal, "dumb")) &&
	       isatty(STDOUT_FILENO);
}

int main(int argc, char **argv)
{
	struct cli_session session = { .flags.map = getenv(MAP_VARIABLE) };
	struct cli_memory memory = {};
	struct cli_call call = { .session = &session, .memory = &memory };
	struct tlpcraft_error error;

	if (!hold_standard_streams())
		return TLPCRAFT_DENIED;
	render_setup(wants_colour(), cli_out_of_memory);
	cli_outputs_guard();
	setlinebuf(stderr);
	if (run(&call, argc - 1, argv + 1, &error))
		cli_fail(&call, &error);
	cli_session_end(&session);
	finish_stdout(&call);
	cli_memory_release(&memory);
	return (int)session.status;
}
