/* SPDX-License-Identifier: GPL-2.0-only */
/* An entry of the MSI-X table, which lies in a BAR. */
#ifndef LIB_REGS_TABLES_MSIX_TABLE_H
#define LIB_REGS_TABLES_MSIX_TABLE_H

#include "lib/regs/register.h"

extern const struct register_block tc_msix_entry;

#endif /* LIB_REGS_TABLES_MSIX_TABLE_H */
