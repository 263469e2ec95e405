/* SPDX-License-Identifier: GPL-2.0-only */
/* An entry of the MSI-X table, and the pending bits, which lie in a BAR. */
#ifndef LIB_REGS_TABLES_MSIX_TABLE_H
#define LIB_REGS_TABLES_MSIX_TABLE_H

#include "lib/regs/register.h"

#define MSIX_MAX_VECTORS	(PCI_MSIX_FLAGS_QSIZE + 1)
#define MSIX_PENDING_PER_DW	32

extern const struct register_block tc_msix_entry;
/* One DW of the Pending Bit Array. Each of its fields is called Pending, and is one vector's. */
extern const struct register_block tc_msix_pending;

/* The length of "MSI-X[1]" or "MSI-X.1" at the start of @name, or 0. */
size_t tc_msix_skip_vector(const char *name, unsigned int *vector);
/* Finds what follows that and a dot: a register, a field, both, or "Pending". */
bool tc_msix_lookup(const char *name, unsigned int vector, struct register_ref *ref);

#endif /* LIB_REGS_TABLES_MSIX_TABLE_H */
