// SPDX-License-Identifier: GPL-2.0-only
/* The Device Serial Number capability. */
#include "lib/regs/tables/tables.h"

const struct register_info tc_serial_registers[] = {
	REGISTER("SerialNumber", 0x04, 4, RO, .lspci = "%w"),
	REGISTER("SerialNumberHigh", 0x08, 4, RO),
	{}
};
