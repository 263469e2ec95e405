// SPDX-License-Identifier: GPL-2.0-only
/* The Alternative Routing-ID Interpretation capability, with lspci's names. */
#include "lib/regs/tables/tables.h"

static const struct register_field ari_capabilities[] = {
	FLAG("MFVC", 0),
	FLAG("ACS", 1),
	FIELD("NextFunction", 15, 8, .lspci = "Next Function: %d"),
	{}
};

static const struct register_field ari_control[] = {
	FLAG("MFVC", 0),
	FLAG("ACS", 1),
	FIELD("FunctionGroup", 6, 4, .lspci = "Function Group: %d"),
	{}
};

const struct register_info tc_ari_registers[] = {
	REGISTER("ARICap", 0x04, 2, RO, .fields = ari_capabilities),
	REGISTER("ARICtl", 0x06, 2, .fields = ari_control),
	{}
};
