// SPDX-License-Identifier: GPL-2.0-only
/*
 * A pager that nobody pages blocks our writes, and must not keep CPUs offline by that. So once the
 * end is due, standard output goes to memory, where even a blocked write restarts. The reader gets
 * it when all has been put back.
 */
#include <fcntl.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <unistd.h>

#include "cli/files.h"
#include "cli/watch/ending.h"

static const int signals[] = { SIGINT, SIGTERM, SIGHUP, SIGALRM, SIGCHLD };
static struct sigaction before[ARRAY_SIZE(signals)];
static volatile sig_atomic_t due, by_signal, finishing;
static const pid_t *command;
static int held, reader;

static void note(int number, siginfo_t *info, void *context)
{
	if (number == SIGCHLD && info->si_pid != *command)
		return;
	if (number == SIGINT && by_signal)
		cli_die(number);
	by_signal |= number != SIGALRM && number != SIGCHLD;
	if (!due && !finishing)
		dup2(held, STDOUT_FILENO);
	due = 1;
}

int cli_ending_begin(const pid_t *child, struct tlpcraft_error *error)
{
	const struct sigaction action = {
		.sa_sigaction = note,
		.sa_flags = SA_SIGINFO | SA_RESTART | SA_NOCLDSTOP,
	};

	reader = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
	held = reader < 0 ? -1 : memfd_create("output", MFD_CLOEXEC);
	if (held < 0) {
		int err = tc_error_system(error, -errno, "standard output");

		if (reader >= 0)
			close(reader);
		return err;
	}
	command = child;
	due = 0;
	by_signal = 0;
	finishing = 0;
	/* What nohup ignores stays ignored. */
	for (size_t i = 0; i < ARRAY_SIZE(signals); i++)
		if (!sigaction(signals[i], NULL, &before[i]) &&
		    (before[i].sa_handler != SIG_IGN || signals[i] != SIGHUP))
			sigaction(signals[i], &action, NULL);
	return 0;
}

void cli_ending_set_time(u64 ns)
{
	u64 us = ns / 1000 + !!(ns % 1000);
	const struct itimerval timer = {
		.it_value = { (time_t)(us / 1000000), (suseconds_t)(us % 1000000) },
	};

	setitimer(ITIMER_REAL, &timer, NULL);
}

bool cli_ending_is_due(void)
{
	return due;
}

bool cli_ending_is_by_signal(void)
{
	return by_signal;
}

void cli_ending_finish(void)
{
	char chunk[SZ_4K];
	ssize_t size;

	cli_ending_set_time(0);
	finishing = 1;
	fflush(stdout);
	dup2(reader, STDOUT_FILENO);
	for (off_t at = 0; !ferror(stdout) && (size = pread(held, chunk, sizeof(chunk), at)) > 0;
	     at += size)
		fwrite(chunk, 1, size, stdout);
	fflush(stdout);
	for (size_t i = 0; i < ARRAY_SIZE(signals); i++)
		sigaction(signals[i], &before[i], NULL);
	close(held);
	close(reader);
}
