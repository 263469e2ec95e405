/* SPDX-License-Identifier: GPL-2.0-only */
/* Real time, in nanoseconds. */
#ifndef LIB_BASE_CLOCK_H
#define LIB_BASE_CLOCK_H

#include <time.h>

#include "tlp/platform.h"

#define NS_PER_SECOND	1000000000ULL

static inline u64 tc_clock_ns(clockid_t clock)
{
	struct timespec now;

	clock_gettime(clock, &now);
	return now.tv_sec * NS_PER_SECOND + now.tv_nsec;
}

/* A signal ends it early. */
static inline void tc_clock_pause(u64 ns)
{
	struct timespec pause = { (time_t)(ns / NS_PER_SECOND), (long)(ns % NS_PER_SECOND) };

	nanosleep(&pause, NULL);
}

#endif /* LIB_BASE_CLOCK_H */
