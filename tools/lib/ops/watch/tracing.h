/* SPDX-License-Identifier: GPL-2.0-only */
/* The use that a watch makes of tracefs, and undoing it. */
#ifndef LIB_OPS_WATCH_TRACING_H
#define LIB_OPS_WATCH_TRACING_H

#include <tracefs.h>

#include "lib/base/error.h"

/**
 * struct tracing - a trace buffer that is in our use; starts zeroed
 * @instance: a private one; NULL for the top-level buffer, which alone has mmiotrace
 * @undo: the way to @guard, or NULL while nothing has been changed
 * @guard: the process that undoes the changes once @undo is closed
 * @cpus: how many were online before mmiotrace
 */
struct tracing {
	struct tracefs_instance *instance;
	FILE *undo;
	pid_t guard;
	long cpus;
};

/* These change nothing. */
int tc_tracing_check(bool mmio, struct tlpcraft_error *error);
bool tc_tracing_has_mmiotrace(void);

/* tc_tracing_end() must follow, even after a failure. */
int tc_tracing_begin(struct tracing *tracing, bool mmio, u64 buffer, struct tlpcraft_error *error);
int tc_tracing_enable(struct tracing *tracing, const char *system, const char *event,
		      const char *filter, struct tlpcraft_error *error);
int tc_tracing_start_mmiotrace(struct tracing *tracing, struct tlpcraft_error *error);
/* No file of the buffer may be open. */
int tc_tracing_end(struct tracing *tracing, struct tlpcraft_error *error);

/* A line of a CPU's "stats" file, such as "overrun"; 0 if there is none. */
u64 tc_tracing_statistic(struct tracefs_instance *instance, int cpu, const char *name);
/* One more than the highest number that a CPU can have */
int tc_tracing_cpus(void);

#endif /* LIB_OPS_WATCH_TRACING_H */
