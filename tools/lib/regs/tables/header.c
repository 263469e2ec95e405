// SPDX-License-Identifier: GPL-2.0-only
/*
 * The config header. Registers have setpci's names and fields have lspci's, where
 * ">" for signalled and "<" for received become "Sig" and "Rcv" to be safe in a shell.
 */
#include "lib/regs/tables/tables.h"

static const struct field_meaning devsel[] = {
	{ 0, "fast" }, { 1, "medium" }, { 2, "slow" }, {}
};

static const struct field_meaning layouts[] = {
	{ 0, "normal" }, { 1, "bridge" }, { 2, "cardbus" }, {}
};

static const struct field_meaning pins[] = {
	{ 0, "none" }, { 1, "INTA" }, { 2, "INTB" }, { 3, "INTC" }, { 4, "INTD" }, {}
};

static const struct register_field command[] = {
	FLAG("I/O", 0, .alias = "IO"),
	FLAG("Mem", 1),
	FLAG("BusMaster", 2),
	FLAG("SpecCycle", 3),
	FLAG("MemWINV", 4),
	FLAG("VGASnoop", 5),
	FLAG("ParErr", 6),
	FLAG("Stepping", 7),
	FLAG("SERR", 8),
	FLAG("FastB2B", 9),
	FLAG("DisINTx", 10),
	{}
};

static const struct register_field status[] = {
	FLAG("INTx", 3),
	FLAG("Cap", 4),
	FLAG("66MHz", 5),
	FLAG("UDF", 6),
	FLAG("FastB2B", 7),
	FLAG("ParErr", 8, W1C),
	FIELD("DEVSEL", 10, 9, .meanings = devsel),
	FLAG("SigTAbort", 11, W1C, .alias = ">TAbort", .lspci = "TAbort%f"),
	FLAG("RcvTAbort", 12, W1C, .alias = "<TAbort"),
	FLAG("RcvMAbort", 13, W1C, .alias = "<MAbort"),
	FLAG("SigSERR", 14, W1C, .alias = ">SERR", .lspci = "SERR%f"),
	FLAG("DetPERR", 15, W1C, .alias = "<PERR"),
	{}
};

static const struct register_field secondary_status[] = {
	FLAG("66MHz", 5),
	FLAG("FastB2B", 7),
	FLAG("ParErr", 8, W1C),
	FIELD("DEVSEL", 10, 9, .meanings = devsel),
	FLAG("SigTAbort", 11, W1C, .alias = ">TAbort", .lspci = "TAbort%f"),
	FLAG("RcvTAbort", 12, W1C, .alias = "<TAbort"),
	FLAG("RcvMAbort", 13, W1C, .alias = "<MAbort"),
	FLAG("RcvSERR", 14, W1C, .alias = "<SERR"),
	FLAG("DetPERR", 15, W1C, .alias = "<PERR"),
	{}
};

static const struct register_field header_type[] = {
	FIELD("Layout", 6, 0, .meanings = layouts),
	FLAG("MultiFunction", 7),
	{}
};

static const struct register_field bist[] = {
	FIELD("Code", 3, 0, RO),
	FLAG("Start", 6, TRIGGER),
	FLAG("Capable", 7, RO),
	{}
};

static const struct register_field interrupt_pin[] = {
	FIELD("Pin", 7, 0, .meanings = pins,
	      .lspci = "pin A=1|pin B=2|pin C=3|pin D=4|pin ?=0|unknown pin=0"),
	{}
};

static const struct register_field bridge_control[] = {
	FLAG("Parity", 0),
	FLAG("SERR", 1),
	FLAG("NoISA", 2),
	FLAG("VGA", 3),
	FLAG("VGA16", 4),
	FLAG("MAbort", 5),
	FLAG("Reset", 6, .alias = ">Reset"),
	FLAG("FastB2B", 7),
	FLAG("PriDiscTmr", 8),
	FLAG("SecDiscTmr", 9),
	FLAG("DiscTmrStat", 10, W1C),
	FLAG("DiscTmrSERREn", 11),
	{}
};

static const struct register_field cardbus_control[] = {
	FLAG("Parity", 0),
	FLAG("SERR", 1),
	FLAG("ISA", 2),
	FLAG("VGA", 3),
	FLAG("MAbort", 5),
	FLAG("Reset", 6, .alias = ">Reset"),
	FLAG("16bInt", 7),
	FLAG("PrefetchMem0", 8),
	FLAG("PrefetchMem1", 9),
	FLAG("PostWrite", 10),
	{}
};

const struct register_info tc_header_registers[] = {
	REGISTER("VENDOR_ID", 0x00, 2, RO),
	REGISTER("DEVICE_ID", 0x02, 2, RO),
	REGISTER("COMMAND", 0x04, 2, .fields = command, .alias = "Control"),
	REGISTER("STATUS", 0x06, 2, RO, .fields = status),
	REGISTER("REVISION", 0x08, 1, RO),
	REGISTER("CLASS_PROG", 0x09, 1, RO),
	REGISTER("CLASS_DEVICE", 0x0a, 2, RO),
	REGISTER("CACHE_LINE_SIZE", 0x0c, 1, .lspci = "Cache Line Size: %q bytes"),
	REGISTER("LATENCY_TIMER", 0x0d, 1, .lspci = "Latency %d"),
	REGISTER("HEADER_TYPE", 0x0e, 1, RO, .fields = header_type),
	REGISTER("BIST", 0x0f, 1, .fields = bist),
	REGISTER("BASE_ADDRESS_0", 0x10, 4, .needs = TRAIT_NOT_CARDBUS),
	REGISTER("BASE_ADDRESS_1", 0x14, 4, .needs = TRAIT_NOT_CARDBUS),
	REGISTER("CAPABILITIES", 0x34, 1, RO, .needs = TRAIT_NOT_CARDBUS),
	REGISTER("INTERRUPT_LINE", 0x3c, 1),
	REGISTER("INTERRUPT_PIN", 0x3d, 1, RO, .fields = interrupt_pin,
		 .lspci = "Interrupt|Interrupts"),

	REGISTER("BASE_ADDRESS_2", 0x18, 4, .needs = TRAIT_TYPE0),
	REGISTER("BASE_ADDRESS_3", 0x1c, 4, .needs = TRAIT_TYPE0),
	REGISTER("BASE_ADDRESS_4", 0x20, 4, .needs = TRAIT_TYPE0),
	REGISTER("BASE_ADDRESS_5", 0x24, 4, .needs = TRAIT_TYPE0),
	REGISTER("CARDBUS_CIS", 0x28, 4, RO, .needs = TRAIT_TYPE0),
	REGISTER("SUBSYSTEM_VENDOR_ID", 0x2c, 2, RO, .needs = TRAIT_TYPE0),
	REGISTER("SUBSYSTEM_ID", 0x2e, 2, RO, .needs = TRAIT_TYPE0),
	REGISTER("ROM_ADDRESS", 0x30, 4, .needs = TRAIT_TYPE0),
	REGISTER("MIN_GNT", 0x3e, 1, RO, .needs = TRAIT_TYPE0),
	REGISTER("MAX_LAT", 0x3f, 1, RO, .needs = TRAIT_TYPE0),

	REGISTER("PRIMARY_BUS", 0x18, 1, .needs = TRAIT_TYPE1, .lspci = "Bus: primary %2x"),
	REGISTER("SECONDARY_BUS", 0x19, 1, .needs = TRAIT_TYPE1, .lspci = "secondary %2x"),
	REGISTER("SUBORDINATE_BUS", 0x1a, 1, .needs = TRAIT_TYPE1, .lspci = "subordinate %2x"),
	REGISTER("SEC_LATENCY_TIMER", 0x1b, 1, .needs = TRAIT_TYPE1, .lspci = "sec-latency %d"),
	REGISTER("IO_BASE", 0x1c, 1, .needs = TRAIT_TYPE1),
	REGISTER("IO_LIMIT", 0x1d, 1, .needs = TRAIT_TYPE1),
	REGISTER("SEC_STATUS", 0x1e, 2, RO, .fields = secondary_status, .needs = TRAIT_TYPE1,
		 .lspci = "Secondary status"),
	REGISTER("MEMORY_BASE", 0x20, 2, .needs = TRAIT_TYPE1),
	REGISTER("MEMORY_LIMIT", 0x22, 2, .needs = TRAIT_TYPE1),
	REGISTER("PREF_MEMORY_BASE", 0x24, 2, .needs = TRAIT_TYPE1),
	REGISTER("PREF_MEMORY_LIMIT", 0x26, 2, .needs = TRAIT_TYPE1),
	REGISTER("PREF_BASE_UPPER32", 0x28, 4, .needs = TRAIT_TYPE1),
	REGISTER("PREF_LIMIT_UPPER32", 0x2c, 4, .needs = TRAIT_TYPE1),
	REGISTER("IO_BASE_UPPER16", 0x30, 2, .needs = TRAIT_TYPE1),
	REGISTER("IO_LIMIT_UPPER16", 0x32, 2, .needs = TRAIT_TYPE1),
	REGISTER("BRIDGE_ROM_ADDRESS", 0x38, 4, .needs = TRAIT_TYPE1),
	REGISTER("BRIDGE_CONTROL", 0x3e, 2, .fields = bridge_control, .alias = "BridgeCtl",
		 .needs = TRAIT_TYPE1),

	REGISTER("CB_CARDBUS_BASE", 0x10, 4, .needs = TRAIT_CARDBUS),
	REGISTER("CB_CAPABILITIES", 0x14, 2, RO, .needs = TRAIT_CARDBUS),
	REGISTER("CB_SEC_STATUS", 0x16, 2, RO, .fields = secondary_status, .needs = TRAIT_CARDBUS),
	REGISTER("CB_BUS_NUMBER", 0x18, 1, .needs = TRAIT_CARDBUS),
	REGISTER("CB_CARDBUS_NUMBER", 0x19, 1, .needs = TRAIT_CARDBUS),
	REGISTER("CB_SUBORDINATE_BUS", 0x1a, 1, .needs = TRAIT_CARDBUS),
	REGISTER("CB_CARDBUS_LATENCY", 0x1b, 1, .needs = TRAIT_CARDBUS),
	REGISTER("CB_MEMORY_BASE_0", 0x1c, 4, .needs = TRAIT_CARDBUS),
	REGISTER("CB_MEMORY_LIMIT_0", 0x20, 4, .needs = TRAIT_CARDBUS),
	REGISTER("CB_MEMORY_BASE_1", 0x24, 4, .needs = TRAIT_CARDBUS),
	REGISTER("CB_MEMORY_LIMIT_1", 0x28, 4, .needs = TRAIT_CARDBUS),
	REGISTER("CB_IO_BASE_0", 0x2c, 2, .needs = TRAIT_CARDBUS),
	REGISTER("CB_IO_BASE_0_HI", 0x2e, 2, .needs = TRAIT_CARDBUS),
	REGISTER("CB_IO_LIMIT_0", 0x30, 2, .needs = TRAIT_CARDBUS),
	REGISTER("CB_IO_LIMIT_0_HI", 0x32, 2, .needs = TRAIT_CARDBUS),
	REGISTER("CB_IO_BASE_1", 0x34, 2, .needs = TRAIT_CARDBUS),
	REGISTER("CB_IO_BASE_1_HI", 0x36, 2, .needs = TRAIT_CARDBUS),
	REGISTER("CB_IO_LIMIT_1", 0x38, 2, .needs = TRAIT_CARDBUS),
	REGISTER("CB_IO_LIMIT_1_HI", 0x3a, 2, .needs = TRAIT_CARDBUS),
	REGISTER("CB_BRIDGE_CONTROL", 0x3e, 2, .fields = cardbus_control, .needs = TRAIT_CARDBUS),
	REGISTER("CB_SUBSYSTEM_VENDOR_ID", 0x40, 2, .needs = TRAIT_CARDBUS),
	REGISTER("CB_SUBSYSTEM_ID", 0x42, 2, .needs = TRAIT_CARDBUS),
	REGISTER("CB_LEGACY_MODE_BASE", 0x44, 4, .needs = TRAIT_CARDBUS),
	{}
};
