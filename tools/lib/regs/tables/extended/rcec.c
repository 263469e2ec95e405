// SPDX-License-Identifier: GPL-2.0-only
/* The Root Complex Event Collector Endpoint Association capability, with lspci's names. */
#include "lib/regs/tables/tables.h"

#define VERSION_WITH_BUSES	2

/*
 * It has a bit for each device number on the collector's bus. lspci leaves out the end of a range
 * that reaches device 31, so only an empty list is read from its text.
 */
const struct register_info tc_rcec_registers[] = {
	REGISTER("RCiEPBitmap", 0x04, 4, RO,
		 .lspci = "RCiEPBitmap: none=0|RCiEPBitmap: 00000000=0"),
	{}
};

static const struct register_field buses[] = {
	FIELD("Next", 15, 8, .lspci = "%2x-"),
	FIELD("Last", 23, 16, .lspci = "-%2x"),
	{}
};

const struct register_info tc_rcec_bus_registers[] = {
	REGISTER("AssociatedBusNumbers", 0x08, 4, RO, .fields = buses),
	{}
};

void tc_rcec_find_parts(struct part_finder *finder)
{
	if (PCI_EXT_CAP_VER(finder->capability->head) >= VERSION_WITH_BUSES)
		tc_part_add(finder, PART_RCEC_BUSES, 0, 0);
}
