// SPDX-License-Identifier: GPL-2.0-only
/* The Address Translation Services capability, with lspci's names. */
#include "lib/regs/tables/tables.h"

static const struct register_field ats_capabilities[] = {
	FIELD("InvalidateQueueDepth", 4, 0, .lspci = "Invalidate Queue Depth: %2x"),
	FLAG("PageAligned", 5),
	FLAG("GlobalInvalidate", 6),
	FLAG("RlxdOrd", 7),
	{}
};

static const struct register_field ats_control[] = {
	FIELD("SmallestTranslationUnit", 4, 0, .alias = "STU",
	      .lspci = "Smallest Translation Unit: %2x"),
	FLAG("Enable", 15),
	{}
};

const struct register_info tc_ats_registers[] = {
	REGISTER("ATSCap", 0x04, 2, RO, .fields = ats_capabilities),
	REGISTER("ATSCtl", 0x06, 2, .fields = ats_control),
	{}
};
