// SPDX-License-Identifier: GPL-2.0-only
/* The Process Address Space ID capability, with lspci's names. */
#include "lib/regs/tables/tables.h"

static const struct register_field pasid_capabilities[] = {
	FLAG("Exec", 1),
	FLAG("Priv", 2),
	FIELD("MaxPASIDWidth", 12, 8, .lspci = "Max PASID Width: %2x"),
	{}
};

static const struct register_field pasid_control[] = {
	FLAG("Enable", 0),
	FLAG("Exec", 1),
	FLAG("Priv", 2),
	{}
};

const struct register_info tc_pasid_registers[] = {
	REGISTER("PASIDCap", 0x04, 2, RO, .fields = pasid_capabilities),
	REGISTER("PASIDCtl", 0x06, 2, .fields = pasid_control),
	{}
};
