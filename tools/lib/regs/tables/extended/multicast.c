// SPDX-License-Identifier: GPL-2.0-only
/* The Multicast capability, with lspci's names. */
#include "lib/regs/tables/tables.h"

/* MaxGroups and NumGroups are one less than the numbers that lspci prints. */
static const struct register_field multicast_capabilities[] = {
	FIELD("MaxGroups", 5, 0, .lspci = "MaxGroups %n"),
	FIELD("WindowSz", 13, 8),
	FLAG("ECRCRegen", 15),
	{}
};

static const struct register_field multicast_control[] = {
	FIELD("NumGroups", 5, 0, .lspci = "NumGroups %n"),
	FLAG("Enable", 15),
	{}
};

/* Each BaseAddr is the bits of the address that are in the same place. */
static const struct register_field base[] = {
	FIELD("IndexPos", 5, 0),
	FIELD("BaseAddr", 31, 12, NOT_IN_TEXT),
	{}
};

static const struct register_field overlay[] = {
	FIELD("OverlaySize", 5, 0),
	FIELD("BaseAddr", 31, 6, NOT_IN_TEXT),
	{}
};

const struct register_info tc_multicast_registers[] = {
	REGISTER("McastCap", 0x04, 2, RO, .fields = multicast_capabilities),
	REGISTER("McastCtl", 0x06, 2, .fields = multicast_control),
	REGISTER("McastBAR", 0x08, 4, .fields = base),
	REGISTER("McastBARHigh", 0x0c, 4),
	REGISTER("McastReceiveVec", 0x10, 4, .lspci = "McastReceiveVec: %w"),
	REGISTER("McastReceiveVecHigh", 0x14, 4),
	REGISTER("McastBlockAllVec", 0x18, 4, .lspci = "McastBlockAllVec: %w"),
	REGISTER("McastBlockAllVecHigh", 0x1c, 4),
	REGISTER("McastBlockUntransVec", 0x20, 4, .lspci = "McastBlockUntransVec: %w"),
	REGISTER("McastBlockUntransVecHigh", 0x24, 4),
	REGISTER("McastOverlayBAR", 0x28, 4, .fields = overlay, .needs = TRAIT_TYPE1),
	REGISTER("McastOverlayBARHigh", 0x2c, 4, .needs = TRAIT_TYPE1),
	{}
};
