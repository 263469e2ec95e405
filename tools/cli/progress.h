/* SPDX-License-Identifier: GPL-2.0-only */
/* For commands that take a while: Ctrl-C, and a meter of how far they have got. */
#ifndef CLI_PROGRESS_H
#define CLI_PROGRESS_H

#include <signal.h>

#include "cli/command.h"
#include "lib/base/clock.h"

/**
 * struct progress - work that Ctrl-C can end
 * @call: whose it is
 * @before: what SIGINT did before
 * @next_ns: when the meter is next drawn
 * @drawn: the meter is on the terminal
 */
struct progress {
	struct cli_call *call;
	struct sigaction before;
	u64 next_ns;
	bool drawn;
};

/* Between these two, SIGINT only sets what cli_progress_check() finds. A second one kills. */
void cli_progress_begin(struct progress *progress, struct cli_call *call);
/* Check once more after this, for a Ctrl-C during the last step. */
void cli_progress_end(struct progress *progress);
bool cli_progress_interrupted(void);
int cli_progress_check(struct cli_call *call, struct tlpcraft_error *error);
/* Draws a meter on standard error, if that is a terminal and the work has gone on a while. */
void cli_progress_show(struct progress *progress, const char *doing, u64 done, u64 total);

#endif /* CLI_PROGRESS_H */
