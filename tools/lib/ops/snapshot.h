/* SPDX-License-Identifier: GPL-2.0-only */
/* A function's config space, read into memory. */
#ifndef LIB_OPS_SNAPSHOT_H
#define LIB_OPS_SNAPSHOT_H

#include "lib/regs/register.h"
#include "lib/target/handle.h"

/**
 * struct snapshot - config space at one moment
 * @function: whose it is
 * @size: how many of @bytes were read; fewer than the function has if the source ends early
 * @bytes: zero past @size
 * @capabilities: both chains, walked
 * @listing: if not NULL, only the bits that it knows mean anything; it lives as long as the handle
 */
struct snapshot {
	struct tlpcraft_function function;
	unsigned int size;
	u8 bytes[PCI_CFG_SPACE_EXP_SIZE];
	struct capability_list capabilities;
	const struct listing *listing;
};

/* Really reads, from the root, whatever @options (or NULL) say of dry runs and senders. */
int tc_snapshot_take(struct snapshot *snapshot, struct tlpcraft *tc,
		     const struct tlpcraft_options *options,
		     const struct tlpcraft_function *function, struct tlpcraft_error *error);
/*
 * Likewise, but reads only the header, the chains and named registers, and leaves the rest
 * zero: some devices hang when a register that they do not implement is read. Of a function that
 * is dead or not ready, only enough is read to show that.
 */
int tc_snapshot_take_named(struct snapshot *snapshot, struct tlpcraft *tc,
			   const struct tlpcraft_options *options,
			   const struct tlpcraft_function *function, struct tlpcraft_error *error);
/* Fails if the function is dead or not ready. */
int tc_snapshot_check_answers(const struct snapshot *snapshot, struct tlpcraft_error *error);
/* Walks the chains, for a caller that has filled in @size and @bytes itself. */
void tc_snapshot_index(struct snapshot *snapshot);
/* @options as they apply to config reads that are made only to find something out. */
struct tlpcraft_options tc_snapshot_options(const struct tlpcraft_options *options);

/* 1, 2 or 4 bytes; 0 past the end. */
u32 tc_snapshot_read(const struct snapshot *snapshot, unsigned int offset, unsigned int size);
/* Where the first capability with this ID begins, or 0. */
unsigned int tc_snapshot_capability(const struct snapshot *snapshot, u32 id);
/* A register or field by its built-in name; false if the function or the snapshot lacks it. */
bool tc_snapshot_get(const struct snapshot *snapshot, const char *name, u32 *value);
/* Likewise for what a visit of another snapshot has found. */
bool tc_snapshot_get_ref(const struct snapshot *snapshot, const struct register_ref *ref,
			 u32 *value);
/* Whether the function has it, and lspci's text gives none of the register, or not the field. */
bool tc_snapshot_is_unknown(const struct snapshot *snapshot, const char *name);

static inline unsigned int tc_snapshot_full_size(const struct tlpcraft_function *function)
{
	return min_t(u64, function->config_size ?: PCI_CFG_SPACE_SIZE, PCI_CFG_SPACE_EXP_SIZE);
}

/* A function that is gone answers every read with all-ones. */
static inline bool tc_snapshot_is_dead(const struct snapshot *snapshot)
{
	return tc_snapshot_read(snapshot, PCI_VENDOR_ID, 4) == U32_MAX &&
	       tc_snapshot_read(snapshot, PCI_COMMAND, 4) == U32_MAX;
}

/* A root port makes this ID up for a function that asks it to try again later. */
static inline bool tc_snapshot_is_not_ready(const struct snapshot *snapshot)
{
	return tc_snapshot_read(snapshot, PCI_VENDOR_ID, 2) == 0x0001;
}

#endif /* LIB_OPS_SNAPSHOT_H */
