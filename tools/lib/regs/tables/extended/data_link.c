// SPDX-License-Identifier: GPL-2.0-only
/* The Data Link Feature capability. lspci does not decode it, so the names are ours. */
#include "lib/regs/tables/tables.h"

static const struct register_field local_features[] = {
	FLAG("ScaledFlowControl", 0),
	FLAG("ExchangeEnable", 31),
	{}
};

static const struct register_field remote_features[] = {
	FLAG("ScaledFlowControl", 0),
	FLAG("Valid", 31),
	{}
};

/* DLFCap is HwInit, but Linux clears ExchangeEnable on ports that allow it. */
const struct register_info tc_data_link_registers[] = {
	REGISTER("DLFCap", 0x04, 4, .fields = local_features),
	REGISTER("DLFSta", 0x08, 4, RO, .fields = remote_features),
	{}
};
