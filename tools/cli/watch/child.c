// SPDX-License-Identifier: GPL-2.0-only
/* A user's COMMAND, which runs beside ours. */
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cli/report.h"
#include "cli/watch/child.h"
#include "lib/base/clock.h"

#define GRACE_STEPS	100

int cli_child_start(struct cli_child *child, const struct cli_call *call, char *const *argv,
		    struct tlpcraft_error *error)
{
	posix_spawn_file_actions_t actions;
	posix_spawnattr_t attributes;
	sigset_t ignored;
	int err;

	/* It would inherit that we ignore these. */
	sigemptyset(&ignored);
	sigaddset(&ignored, SIGPIPE);
	sigaddset(&ignored, SIGXFSZ);
	posix_spawn_file_actions_init(&actions);
	posix_spawnattr_init(&attributes);
	err = posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF) ?:
	      posix_spawnattr_setsigdefault(&attributes, &ignored);
	if (!err && (call->flags.json || call->flags.quiet))
		err = posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
	err = err ?: posix_spawnp(&child->pid, argv[0], &actions, &attributes, argv, environ);
	posix_spawnattr_destroy(&attributes);
	posix_spawn_file_actions_destroy(&actions);
	child->name = argv[0];
	if (!err)
		return 0;
	child->pid = 0;
	tc_error_input(error, "no-such-command", "cannot run '%s': %s", argv[0], strerror(err));
	return tc_error_fix(error, -err,
			    "give a program; for a shell's line, use: -- sh -c 'LINE'");
}

bool cli_child_has_ended(struct cli_child *child)
{
	if (child->pid && !child->ended)
		child->ended = waitpid(child->pid, &child->status, WNOHANG);
	return child->ended;
}

static void end_early(struct cli_child *child, const struct cli_call *call)
{
	kill(child->pid, SIGTERM);
	for (int steps = GRACE_STEPS; steps && !cli_child_has_ended(child); steps--)
		tc_clock_pause(NS_PER_SECOND / GRACE_STEPS);
	cli_warn(call, "%s had not ended, and was sent SIGTERM%s", child->name,
		 child->ended ? "" : "; it is still running");
}

int cli_child_finish(struct cli_child *child, const struct cli_call *call,
		     struct tlpcraft_error *error)
{
	if (!child->pid)
		return 0;
	if (!cli_child_has_ended(child)) {
		end_early(child, call);
		return 0;
	}
	/* Ctrl-C reaches it too, and is a good way to end. */
	if (WIFSIGNALED(child->status) && WTERMSIG(child->status) != SIGINT)
		return tc_error_set(error, -ECHILD, TLPCRAFT_FAILED, "command-failed",
				    "%s was killed by signal %d", child->name,
				    WTERMSIG(child->status));
	if (WIFEXITED(child->status) && WEXITSTATUS(child->status))
		return tc_error_set(error, -ECHILD, TLPCRAFT_FAILED, "command-failed",
				    "%s exited with status %d", child->name,
				    WEXITSTATUS(child->status));
	return 0;
}
