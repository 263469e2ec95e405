// SPDX-License-Identifier: GPL-2.0-only
/* The capability that gives a bridge its subsystem IDs. */
#include "lib/regs/tables/tables.h"

const struct register_info tc_subsystem_registers[] = {
	REGISTER("Vendor", 0x04, 2, RO, NOT_IN_TEXT),
	REGISTER("Device", 0x06, 2, RO, NOT_IN_TEXT),
	{}
};
