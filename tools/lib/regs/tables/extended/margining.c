// SPDX-License-Identifier: GPL-2.0-only
/* The Lane Margining at the Receiver capability, with lspci's names. */
#include "lib/regs/tables/tables.h"

static const struct register_field port_capabilities[] = {
	FLAG("UsesDriver", 0, .lspci = "Uses Driver%f"),
	{}
};

static const struct register_field port_status[] = {
	FLAG("MargReady", 0),
	FLAG("MargSoftReady", 1),
	{}
};

const struct register_info tc_margining_registers[] = {
	REGISTER("PortCap", 0x04, 2, RO, .fields = port_capabilities),
	REGISTER("PortSta", 0x06, 2, RO, .fields = port_status),
	{}
};

/* Each write is a command. It has no fields, so that none is sent with half of the last one. */
const struct register_info tc_margining_control_registers[] = {
	REGISTER("LaneCtl", 0x00, 2),
	{}
};

static const struct register_field lane_status[] = {
	FIELD("Receiver", 2, 0),
	FIELD("Type", 5, 3),
	FLAG("UsageModel", 6),
	FIELD("Payload", 15, 8),
	{}
};

const struct register_info tc_margining_status_registers[] = {
	REGISTER("LaneSta", 0x00, 2, RO, .fields = lane_status),
	{}
};
