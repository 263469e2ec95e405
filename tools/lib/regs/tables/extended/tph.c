// SPDX-License-Identifier: GPL-2.0-only
/* The TPH Requester capability. lspci describes it in sentences, so the names are ours. */
#include "lib/regs/tables/tables.h"

static const struct field_meaning locations[] = {
	{ 0, "none" }, { 1, "Capability" }, { 2, "MSI-X" }, {}
};

static const struct field_meaning modes[] = {
	{ 0, "NoST" }, { 1, "InterruptVector" }, { 2, "DeviceSpecific" }, {}
};

static const struct field_meaning requests[] = {
	{ 0, "Disabled" }, { 1, "TPH" }, { 3, "ExtTPH" }, {}
};

/* TableSize is one less than the number of steering tags. */
static const struct register_field tph_capabilities[] = {
	FLAG("NoST", 0),
	FLAG("InterruptVector", 1, .lspci = "Interrupt vector mode supported=1"),
	FLAG("DeviceSpecific", 2, .lspci = "Device specific mode supported=1"),
	FLAG("ExtendedRequester", 8, .lspci = "Extended requester support=1"),
	FIELD("SteeringTable", 10, 9, .meanings = locations,
	      .lspci = "No steering table=0|Steering table in TPH=1|Steering table in MSI-X=2"),
	FIELD("TableSize", 26, 16),
	{}
};

static const struct register_field tph_control[] = {
	FIELD("Mode", 2, 0, .meanings = modes),
	FIELD("Enable", 9, 8, .meanings = requests),
	{}
};

const struct register_info tc_tph_registers[] = {
	REGISTER("TPHCap", 0x04, 4, RO, .fields = tph_capabilities, NO_HEADING),
	REGISTER("TPHCtl", 0x08, 4, .fields = tph_control),
	{}
};
