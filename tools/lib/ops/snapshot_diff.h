/* SPDX-License-Identifier: GPL-2.0-only */
/* Comparing two snapshots by register and field. */
#ifndef LIB_OPS_SNAPSHOT_DIFF_H
#define LIB_OPS_SNAPSHOT_DIFF_H

#include "lib/ops/snapshot.h"

/**
 * struct difference - a place that has two values
 * @place: its name, valid as a PLACE
 * @is_status: it is a named register or field that a write cannot set
 * @offset: of its register, in the first snapshot if that has it
 * @value: in each snapshot, valid as a VALUE; empty in one that lacks the register
 */
struct difference {
	char place[REGISTER_NAME_SIZE];
	bool is_status;
	unsigned int offset;
	char value[2][REGISTER_TEXT_SIZE];
};

typedef void (*difference_fn)(void *context, const struct difference *difference);

/* Named registers come first, wherever each side has them. Only bytes that both hold count. */
void tc_snapshot_diff(const struct snapshot pair[2], difference_fn report, void *context);

#endif /* LIB_OPS_SNAPSHOT_DIFF_H */
