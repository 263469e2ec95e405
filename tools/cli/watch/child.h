/* SPDX-License-Identifier: GPL-2.0-only */
/* A user's COMMAND, which runs beside ours. */
#ifndef CLI_WATCH_CHILD_H
#define CLI_WATCH_CHILD_H

#include <sys/types.h>

#include "cli/call.h"

/* Starts zeroed. @status is that of waitpid(), once @ended. */
struct cli_child {
	const char *name;
	pid_t pid;
	bool ended;
	int status;
};

/* Under --json or -q, its output goes to standard error. */
int cli_child_start(struct cli_child *child, const struct cli_call *call, char *const *argv,
		    struct tlpcraft_error *error);
bool cli_child_has_ended(struct cli_child *child);
/* Fails if it has ended badly. One that is still running is asked to end. */
int cli_child_finish(struct cli_child *child, const struct cli_call *call,
		     struct tlpcraft_error *error);

#endif /* CLI_WATCH_CHILD_H */
