// SPDX-License-Identifier: GPL-2.0-only
/* The Access Control Services capability, with lspci's names. */
#include "lib/regs/tables/tables.h"

#define ACS_FLAGS								\
	FLAG("SrcValid", 0), FLAG("TransBlk", 1), FLAG("ReqRedir", 2),		\
	FLAG("CmpltRedir", 3), FLAG("UpstreamFwd", 4), FLAG("EgressCtrl", 5),	\
	FLAG("DirectTrans", 6)

static const struct register_field acs_capabilities[] = {
	ACS_FLAGS,
	FLAG("Enhanced", 7),
	FIELD("EgressVectorSize", 15, 8),
	{}
};

static const struct register_field acs_control[] = {
	ACS_FLAGS,
	{}
};

const struct register_info tc_acs_registers[] = {
	REGISTER("ACSCap", 0x04, 2, RO, .fields = acs_capabilities),
	REGISTER("ACSCtl", 0x06, 2, .fields = acs_control),
	{}
};
