// SPDX-License-Identifier: GPL-2.0-only
/* The Page Request Interface capability, with lspci's names. */
#include "lib/regs/tables/tables.h"

static const struct register_field pri_control[] = {
	FLAG("Enable", 0),
	FLAG("Reset", 1, TRIGGER),
	{}
};

static const struct register_field pri_status[] = {
	FLAG("RF", 0, W1C),
	FLAG("UPRGI", 1, W1C),
	FLAG("Stopped", 8),
	FLAG("PASID", 15),
	{}
};

const struct register_info tc_pri_registers[] = {
	REGISTER("PRICtl", 0x04, 2, .fields = pri_control),
	REGISTER("PRISta", 0x06, 2, RO, .fields = pri_status),
	REGISTER("PageRequestCapacity", 0x08, 4, RO, .lspci = "Page Request Capacity: %8x"),
	REGISTER("PageRequestAllocation", 0x0c, 4, .lspci = "Page Request Allocation: %8x"),
	{}
};
