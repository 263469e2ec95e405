// SPDX-License-Identifier: GPL-2.0-only
/* The Debug Port capability of an EHCI controller, with lspci's names. */
#include "lib/regs/tables/tables.h"

static const struct register_field location[] = {
	FIELD("Offset", 12, 0, .lspci = "offset %4x"),
	FIELD("BAR", 15, 13),
	{}
};

const struct register_info tc_debug_port_registers[] = {
	REGISTER("Location", 0x02, 2, RO, .fields = location),
	{}
};
