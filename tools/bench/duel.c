// SPDX-License-Identifier: GPL-2.0-only
/*
 * Times two sides in short turns. Whatever else the machine does then slows both
 * alike, or disturbs a few turns, which the median passes over.
 */
#include <sys/resource.h>
#include <time.h>

#include "bench/bench.h"

static double seconds_of(clockid_t clock)
{
	struct timespec now;

	clock_gettime(clock, &now);
	return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static double wall_seconds(void)
{
	return seconds_of(CLOCK_MONOTONIC);
}

/* Of this process and of its children that have ended, the kernel's part included. */
double cpu_seconds(void)
{
	struct rusage children;

	getrusage(RUSAGE_CHILDREN, &children);
	return seconds_of(CLOCK_PROCESS_CPUTIME_ID) +
	       (double)(children.ru_utime.tv_sec + children.ru_stime.tv_sec) +
	       (double)(children.ru_utime.tv_usec + children.ru_stime.tv_usec) / 1e6;
}

static int compare(const void *a, const void *b)
{
	double left = *(const double *)a, right = *(const double *)b;

	return (left > right) - (left < right);
}

static double median(double *values, unsigned int count)
{
	qsort(values, count, sizeof(*values), compare);
	return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

static double time_per_unit(const struct duel *duel, const struct side *side)
{
	double (*now)(void) = duel->clock ?: wall_seconds;
	double start;

	if (side->prepare)
		side->prepare(duel->context);
	start = now();
	side->work(duel->context);
	return (now() - start) / side->units;
}

/* The sides take turns to go first, since the second finds the caches warm. */
static void take_turn(const struct duel *duel, unsigned int turn, double *ours, double *peer)
{
	if (turn % 2)
		*peer = time_per_unit(duel, &duel->peer);
	*ours = time_per_unit(duel, &duel->ours);
	if (!(turn % 2))
		*peer = time_per_unit(duel, &duel->peer);
	if (!duel->agree(duel->context))
		errx(1, "%s: the two sides did not get the same data", duel->row);
}

static void print_time(double seconds)
{
	double ns = seconds * 1e9;

	if (ns < 1e3)
		printf("%.3g ns", ns);
	else if (ns < 1e6)
		printf("%.3g us", ns / 1e3);
	else
		printf("%.4g ms", ns / 1e6);
}

/* Prints the row, the median of the turns' ratios, and each side's median time. */
void duel_run(const struct duel *duel)
{
	unsigned int turns = duel->turns;
	double *ours = need(calloc(turns, 3 * sizeof(*ours)), "memory");
	double *peer = ours + turns, *ratios = peer + turns;

	/* One turn is thrown away: it takes the page faults, and QEMU translates the code. */
	take_turn(duel, 0, ours, peer);
	for (unsigned int i = 0; i < turns; i++) {
		take_turn(duel, i, &ours[i], &peer[i]);
		ratios[i] = duel->of_times ? ours[i] / peer[i] : peer[i] / ours[i];
	}

	printf("%s\t%f\t", duel->row, median(ratios, turns));
	print_time(median(ours, turns));
	printf(" against ");
	print_time(median(peer, turns));
	printf(" per %s\n", duel->unit);
	free(ours);
}
