// SPDX-License-Identifier: GPL-2.0-only
/* The Virtual Channel capability, with lspci's names. */
#include "lib/regs/tables/tables.h"

static const struct field_meaning arbitration[] = {
	{ 0, "Fixed" }, { 1, "WRR32" }, { 2, "WRR64" }, { 3, "WRR128" }, { 4, "TWRR128" },
	{ 5, "WRR256" }, {}
};

static const struct field_meaning clocks[] = {
	{ 0, "100ns" }, {}
};

static const struct field_meaning entry_sizes[] = {
	{ 0, "1bit" }, { 1, "2bits" }, { 2, "4bits" }, { 3, "8bits" }, {}
};

static const struct register_field vc_capabilities[] = {
	FIELD("EVC", 2, 0),
	FIELD("LPEVC", 6, 4),
	FIELD("RefClk", 9, 8, .meanings = clocks),
	FIELD("PATEntryBits", 11, 10, .meanings = entry_sizes, .lspci = "PATEntryBits %p"),
	{}
};

static const struct register_field vc_arbitration[] = {
	FLAG("Fixed", 0),
	FLAG("WRR32", 1),
	FLAG("WRR64", 2),
	FLAG("WRR128", 3),
	FIELD("TableOffset", 31, 24),
	{}
};

static const struct register_field vc_control[] = {
	FLAG("LoadTable", 0, TRIGGER),
	FIELD("ArbSelect", 3, 1, .meanings = arbitration),
	{}
};

static const struct register_field vc_status[] = {
	FLAG("InProgress", 0),
	{}
};

const struct register_info tc_vc_registers[] = {
	REGISTER("Caps", 0x04, 4, RO, .fields = vc_capabilities),
	REGISTER("Arb", 0x08, 4, RO, .fields = vc_arbitration),
	REGISTER("Ctrl", 0x0c, 2, .fields = vc_control),
	REGISTER("Status", 0x0e, 2, RO, .fields = vc_status),
	{}
};

static const struct register_field resource_capabilities[] = {
	FLAG("Fixed", 0),
	FLAG("WRR32", 1),
	FLAG("WRR64", 2),
	FLAG("WRR128", 3),
	FLAG("TWRR128", 4),
	FLAG("WRR256", 5),
	FLAG("RejSnoopTrans", 15),
	FIELD("MaxTimeSlots", 22, 16, .lspci = "MaxTimeSlots %n"),
	FIELD("PATOffset", 31, 24, .lspci = "PATOffset %2x"),
	{}
};

static const struct register_field resource_control[] = {
	FIELD("TC/VC", 7, 0, .alias = "TCMap", .lspci = "TC/VC %2x"),
	FLAG("LoadTable", 16, TRIGGER),
	FIELD("ArbSelect", 19, 17, .meanings = arbitration),
	FIELD("ID", 26, 24),
	FLAG("Enable", 31),
	{}
};

static const struct register_field resource_status[] = {
	FLAG("InProgress", 0),
	FLAG("NegoPending", 1),
	{}
};

const struct register_info tc_vc_resource_registers[] = {
	REGISTER("Caps", 0x00, 4, RO, .fields = resource_capabilities, .alias = "Arb"),
	REGISTER("Ctrl", 0x04, 4, .fields = resource_control),
	REGISTER("Status", 0x0a, 2, RO, .fields = resource_status),
	{}
};
