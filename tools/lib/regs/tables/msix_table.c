// SPDX-License-Identifier: GPL-2.0-only
/* An entry of the MSI-X table, which lies in a BAR. */
#include "lib/regs/tables/msix_table.h"
#include "lib/regs/tables/tables.h"

static const struct register_field vector_control[] = {
	FLAG("Masked", 0),
	{}
};

static const struct register_info entry_registers[] = {
	REGISTER("Address", PCI_MSIX_ENTRY_LOWER_ADDR, 4),
	REGISTER("AddressHigh", PCI_MSIX_ENTRY_UPPER_ADDR, 4),
	REGISTER("Data", PCI_MSIX_ENTRY_DATA, 4),
	REGISTER("Control", PCI_MSIX_ENTRY_VECTOR_CTRL, 4, .fields = vector_control),
	{}
};

const struct register_block tc_msix_entry = { "MSI-X", BLOCK_MAP, entry_registers };
