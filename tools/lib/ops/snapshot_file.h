/* SPDX-License-Identifier: GPL-2.0-only */
/* Snapshots as files, in the form of "lspci -xxxx". */
#ifndef LIB_OPS_SNAPSHOT_FILE_H
#define LIB_OPS_SNAPSHOT_FILE_H

#include "lib/ops/snapshot.h"
#include "lib/regs/names.h"

/* The caller learns of a failure from @stream. */
void tc_snapshot_write(const struct snapshot *snapshot, struct names *names, FILE *stream);

/* A saved file as a target, or NULL. */
struct tlpcraft *tc_snapshot_open(const char *path, struct tlpcraft_error *error);
/* Reads a file's only function, wherever that was; or of several, the one where @like is. */
int tc_snapshot_load(struct snapshot *snapshot, const char *path,
		     const struct tlpcraft_function *like, struct tlpcraft_error *error);

#endif /* LIB_OPS_SNAPSHOT_FILE_H */
