// SPDX-License-Identifier: GPL-2.0-only
/* For commands that take a while: Ctrl-C, and a meter of how far they have got. */
#include <unistd.h>

#include "cli/files.h"
#include "cli/progress.h"

#define METER_PERIOD_NS	(NS_PER_SECOND / 5)
#define METER_WIDTH	30

static volatile sig_atomic_t interrupted;

static void note_interrupt(int signal)
{
	if (interrupted)
		cli_die(signal);
	interrupted = 1;
}

void cli_progress_begin(struct progress *progress, struct cli_call *call)
{
	struct sigaction action = {
		.sa_handler = note_interrupt,
		.sa_flags = SA_RESTART,
	};

	*progress = (struct progress){
		.call = call,
		.next_ns = tc_clock_ns(CLOCK_MONOTONIC) + METER_PERIOD_NS,
	};
	interrupted = 0;
	sigaction(SIGINT, &action, &progress->before);
}

void cli_progress_end(struct progress *progress)
{
	sigaction(SIGINT, &progress->before, NULL);
	if (progress->drawn)
		fputs("\r\033[K", stderr);
}

bool cli_progress_interrupted(void)
{
	return interrupted;
}

int cli_progress_check(struct cli_call *call, struct tlpcraft_error *error)
{
	if (!interrupted)
		return 0;
	/* Ctrl-C means the script too, even under --keep-going. */
	call->session->stopped = true;
	return tc_error_set(error, -EINTR, TLPCRAFT_FAILED, "interrupted", "interrupted");
}

void cli_progress_show(struct progress *progress, const char *doing, u64 done, u64 total)
{
	static const char full[METER_WIDTH + 1] = { [0 ... METER_WIDTH - 1] = '#' };
	double share = (double)done / (double)total;

	if (tc_clock_ns(CLOCK_MONOTONIC) < progress->next_ns || progress->call->flags.quiet ||
	    !isatty(STDERR_FILENO))
		return;
	fprintf(stderr, "\r%s [%-*.*s] %3d%%  %llu of %llu\033[K", doing, METER_WIDTH,
		(int)(share * METER_WIDTH), full, (int)(share * 100), done, total);
	progress->next_ns = tc_clock_ns(CLOCK_MONOTONIC) + METER_PERIOD_NS;
	progress->drawn = true;
}
