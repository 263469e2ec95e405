/* SPDX-License-Identifier: GPL-2.0-only */
/* The values of a function's named registers, capability by capability, and its MSI-X vectors. */
#ifndef LIB_OPS_SHOW_H
#define LIB_OPS_SHOW_H

#include "lib/ops/snapshot.h"
#include "lib/regs/tables/msix_table.h"

/* The header, 32 lanes in the largest capability, or IDE streams that fill config space */
#define SHOW_MAX_REGISTERS	(PCI_CFG_SPACE_EXP_SIZE / 4)

/**
 * struct register_value - a register as it was read
 * @ref: which one
 * @offset: in config space
 * @value: its bits
 * @known: those of them that the source gives
 */
struct register_value {
	struct register_ref ref;
	unsigned int offset;
	u32 value;
	u32 known;
};

/**
 * struct section - the header, or one capability
 * @snapshot: the function
 * @capability: NULL for the header
 * @name: that of its block, or else setpci's
 * @placed: its offset is the real one; lspci's text may not give that
 * @count: of @reg
 * @reg: those of which any bit is known
 */
struct section {
	const struct snapshot *snapshot;
	const struct capability *capability;
	char name[REGISTER_NAME_SIZE];
	bool placed;
	unsigned int count;
	struct register_value reg[SHOW_MAX_REGISTERS];
};

/**
 * struct msix_vectors - what the BARs hold for MSI-X
 * @count: of vectors
 * @table: where @entry was read
 * @pba: where @pending was read
 * @entry: the table
 * @pending: a bit for each vector
 */
struct msix_vectors {
	unsigned int count;
	struct tlpcraft_range table;
	struct tlpcraft_range pba;
	u8 entry[MSIX_MAX_VECTORS][PCI_MSIX_ENTRY_SIZE];
	u8 pending[MSIX_MAX_VECTORS / 8];
};

/* Whether @id, from tc_capability_by_name(), stands for @cap or for one of its parts. */
bool tc_section_matches(const struct capability_list *list, const struct capability *cap, u32 id);
/* @cap is one of the snapshot's, or NULL. */
void tc_section_fill(struct section *section, const struct snapshot *snapshot,
		     const struct capability *cap);
/* Reads the BARs of a function that has MSI-X, a DW at a time and under the usual guards. */
int tc_msix_vectors_read(struct msix_vectors *vectors, struct tlpcraft *tc,
			 const struct tlpcraft_options *options, const struct snapshot *snapshot,
			 struct tlpcraft_error *error);

static inline bool tc_msix_is_pending(const struct msix_vectors *vectors, unsigned int vector)
{
	return vectors->pending[vector / 8] & BIT(vector % 8);
}

#endif /* LIB_OPS_SHOW_H */
