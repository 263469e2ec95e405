// SPDX-License-Identifier: GPL-2.0-only
/* The PCI Advanced Features capability, with lspci's names. */
#include "lib/regs/tables/tables.h"

static const struct register_field af_capabilities[] = {
	FLAG("TP", 0),
	FLAG("FLR", 1),
	{}
};

static const struct register_field af_control[] = {
	FLAG("FLR", 0, TRIGGER),
	{}
};

static const struct register_field af_status[] = {
	FLAG("TP", 0),
	{}
};

const struct register_info tc_af_registers[] = {
	REGISTER("AFCap", 0x03, 1, RO, .fields = af_capabilities),
	REGISTER("AFCtrl", 0x04, 1, .fields = af_control),
	REGISTER("AFStatus", 0x05, 1, RO, .fields = af_status),
	{}
};
