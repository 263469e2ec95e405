// SPDX-License-Identifier: GPL-2.0-only
/* The Vital Product Data capability. The data itself is only reached by writing here. */
#include "lib/regs/tables/tables.h"

/*
 * Each write starts a transfer: with F set, it overwrites the product data. F reads as 1 after
 * a read has finished, so it must never be written back.
 */
static const struct register_field vpd_control[] = {
	FIELD("Address", 14, 0, NOT_IN_TEXT),
	FLAG("F", 15, TRIGGER),
	{}
};

const struct register_info tc_vpd_registers[] = {
	REGISTER("Control", 0x02, 2, .fields = vpd_control),
	REGISTER("Data", 0x04, 4, NOT_IN_TEXT),
	{}
};
