/* SPDX-License-Identifier: GPL-2.0-only */
/* Following what Linux and its drivers do to a function, and to all that is below it. */
#ifndef LIB_OPS_WATCH_WATCH_H
#define LIB_OPS_WATCH_WATCH_H

#include "lib/target/handle.h"
#include "lib/trace/activity.h"

struct watch;

/**
 * struct watch_options - how to watch
 * @mmio: also with mmiotrace, which takes all CPUs but one offline
 * @buffer: bytes of the kernel's trace buffer for each CPU; 0 to have them chosen
 */
struct watch_options {
	bool mmio;
	u64 buffer;
};

/* What this kernel can show, beside config accesses and MSIs */
struct watch_sight {
	bool mmio;
	bool mappings;
};

/* @activity is valid only during the call. */
typedef void (*watch_fn)(void *context, const struct activity *activity);

/* Checks all that it can, and changes nothing. Returns NULL on failure. */
struct watch *tc_watch_open(struct tlpcraft *tc, const struct tlpcraft_function *function,
			    const struct watch_options *options, struct watch_sight *sight,
			    struct tlpcraft_error *error);
int tc_watch_start(struct watch *watch, struct tlpcraft_error *error);
/* Passes on all that has happened until now, in order. It never waits. */
int tc_watch_read(struct watch *watch, watch_fn callback, void *context,
		  struct tlpcraft_error *error);
/* Frees @watch. Fails if something could not be put back. */
int tc_watch_close(struct watch *watch, struct tlpcraft_error *error);

#endif /* LIB_OPS_WATCH_WATCH_H */
