/* SPDX-License-Identifier: GPL-2.0-only */
/* The benchmark's workloads. Whatever goes wrong in one ends the program, with a message. */
#ifndef BENCH_BENCH_H
#define BENCH_BENCH_H

#include <err.h>
#include <tlpcraft/tlpcraft.h>

#include "tlp/tlp.h"

/**
 * struct side - one of two ways to do the same work
 * @work: does one turn's worth
 * @units: how many reads, bytes or calls that is
 * @prepare: called before each turn, and not timed; or NULL
 */
struct side {
	void (*work)(void *context);
	double units;
	void (*prepare)(void *context);
};

/**
 * struct duel - tlpcraft and its peer, timed in turn
 * @row: the name of the figure
 * @unit: what the sides count
 * @turns: how many times each side works
 * @of_times: the figure is our time over the peer's, instead of our rate over its rate
 * @clock: seconds; if NULL, those of the wall clock
 * @ours: tlpcraft's side
 * @peer: the other
 * @agree: called after each turn; whether both got the same data, which it then wipes
 * @context: for the callbacks
 */
struct duel {
	const char *row;
	const char *unit;
	unsigned int turns;
	bool of_times;
	double (*clock)(void);
	struct side ours;
	struct side peer;
	bool (*agree)(void *context);
	void *context;
};

/* duel.c */
void duel_run(const struct duel *duel);
double cpu_seconds(void);

/* support.c */
extern struct tlpcraft_error failure;

void must(int result);
void *need(void *pointer, const char *what);
struct tlpcraft *open_target(const char *name);
FILE *scratch_file(char path[32]);
long run_program(const char *const *argv, FILE *output);
void empty_file(FILE *file);

struct workload {
	const char *row;
	void (*run)(const char *row);
};

/* Begins the function that measures a row of tools/bench/rows. The linker makes the list. */
#define WORKLOAD(function, name)						\
	static void function(const char *row);					\
	static const struct workload function##_entry				\
		__attribute__((used, section("workloads"))) = { name, function };	\
	static void function(const char *row)

/*
 * Callgrind counts inside the functions named counted_*(). Their workloads print how many
 * units of work those did.
 */
#define __counted	__attribute__((noinline))

/* The guest's devices; see tools/vm/run. */
#define NVME		"0000:03:00.0"
#define EDU		"0000:05:00.0"
#define IVSHMEM		"0000:00:07.0"
#define SYSFS		"/sys/bus/pci/devices/"

/* Different for every n, in every byte lane */
#define PATTERN(n)	((u32)((n) + 1) * 0x9e3779b1U)

#define EDU_IDS		0x11e81234	/* config offset 0 */
#define EDU_VERSION	0x010000ed	/* bar0+0 */

#endif /* BENCH_BENCH_H */
