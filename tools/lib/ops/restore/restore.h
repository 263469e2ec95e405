/* SPDX-License-Identifier: GPL-2.0-only */
/* Reviving a function whose config registers a reset or a new bitstream has wiped. */
#ifndef LIB_OPS_RESTORE_RESTORE_H
#define LIB_OPS_RESTORE_RESTORE_H

#include "lib/ops/snapshot.h"

/**
 * struct restore_step - a register that was written back
 * @name: its name
 * @offset: where it is
 * @size: its bytes
 * @old: what it held
 * @value: what was written
 * @w1c: its bits that a 1 would clear
 * @kept: it read back so
 */
struct restore_step {
	const char *name;
	unsigned int offset;
	unsigned int size;
	u32 old;
	u32 value;
	u32 w1c;
	bool kept;
};

/* The reason of the one gap that is a failure: the target would not take a write. */
#define RESTORE_GAP_REFUSED	"refused"

/**
 * struct restore - what to restore
 * @tc: the target
 * @options: force and dry run count
 * @function: the function, as its target assigned it
 * @saved: its saved config space, or NULL
 * @report: hears of each step once it is made
 * @gap: hears of whatever still differs or could not be known; its reason is stable
 * @context: for @report and @gap
 */
struct restore {
	struct tlpcraft *tc;
	struct tlpcraft_options options;
	struct tlpcraft_function function;
	const struct snapshot *saved;
	void (*report)(void *context, const struct restore_step *step);
	void (*gap)(void *context, const char *reason, const char *message);
	void *context;
};

/*
 * Writes only what differs. Decoding stays off unless every BAR is right. The function
 * is as it was saved only if this returns 0, each step was kept, and there was no gap.
 */
int tc_restore_function(const struct restore *restore, struct tlpcraft_error *error);

#endif /* LIB_OPS_RESTORE_RESTORE_H */
