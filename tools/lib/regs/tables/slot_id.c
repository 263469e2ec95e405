// SPDX-License-Identifier: GPL-2.0-only
/* The Slot Identification capability, with lspci's names. */
#include "lib/regs/tables/tables.h"

static const struct register_field expansion[] = {
	FIELD("Slots", 4, 0, .lspci = "%d slots"),
	FLAG("First", 5),
	{}
};

const struct register_info tc_slot_id_registers[] = {
	REGISTER("Expansion", 0x02, 1, RO, .fields = expansion),
	REGISTER("Chassis", 0x03, 1, .lspci = "chassis %2x"),
	{}
};
