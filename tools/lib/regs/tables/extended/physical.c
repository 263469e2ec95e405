// SPDX-License-Identifier: GPL-2.0-only
/* The capabilities of the physical layer at 16, 32 and 64 GT/s, with lspci's names. */
#include "lib/regs/tables/tables.h"

#define EQUALIZATION_STATUS							\
	FLAG("EquComplete", 0), FLAG("EquPhase1", 1), FLAG("EquPhase2", 2),	\
	FLAG("EquPhase3", 3), FLAG("LinkEquRequest", 4, W1C)

static const struct field_meaning usage_modes[] = {
	{ 0, "PCIExpress" }, { 1, "TrainingSetMessages" }, { 2, "AlternateProtocolNegotiation" }, {}
};

static const struct field_meaning behaviors[] = {
	{ 0, "FullEqualization" }, { 1, "EqualizationBypass" }, { 2, "NoEqualizationNeeded" },
	{ 3, "ModifiedTS" }, {}
};

static const struct register_field presets[] = {
	FIELD("DownstreamTxPreset", 3, 0),
	FIELD("UpstreamTxPreset", 7, 4),
	{}
};

static const struct register_field status16[] = {
	EQUALIZATION_STATUS,
	{}
};

/* The registers of parity mismatches have a bit for each lane. */
const struct register_info tc_phy16_registers[] = {
	REGISTER("Phy16Sta", 0x0c, 4, RO, .fields = status16),
	REGISTER("Phy16LocalParity", 0x10, 4, W1C),
	REGISTER("Phy16Retimer1Parity", 0x14, 4, W1C),
	REGISTER("Phy16Retimer2Parity", 0x18, 4, W1C),
	{}
};

const struct register_info tc_phy16_lane_registers[] = {
	REGISTER("Phy16LaneEq", 0x00, 1, .fields = presets),
	{}
};

static const struct register_field capabilities32[] = {
	FLAG("EqualizationBypass", 0),
	FLAG("NoEqualizationNeeded", 1),
	FLAG("ModTsMode0", 8),
	FLAG("ModTsMode1", 9),
	FLAG("ModTsMode2", 10),
	{}
};

static const struct register_field control32[] = {
	FLAG("EqualizationBypassDis", 0),
	FLAG("NoEqualizationNeededDis", 1),
	FIELD("ModifiedTSUsageMode", 10, 8, .meanings = usage_modes,
	      .lspci = "Modified TS Usage Mode: %m"),
	{}
};

static const struct register_field status32[] = {
	EQUALIZATION_STATUS,
	FLAG("ModTsRecv", 5),
	FIELD("ReceivedEnhancedLinkBehaviorControl", 7, 6, .meanings = behaviors,
	      .lspci = "Received Enhanced Link Behavior Control: %m|Modified TS1/TS2=3"),
	FLAG("TxPrecodeOn", 8),
	FLAG("TxPrecodeReq", 9),
	FLAG("NoEqualizationNeededRecv", 10),
	{}
};

const struct register_info tc_phy32_registers[] = {
	REGISTER("Phy32Cap", 0x04, 4, RO, .fields = capabilities32),
	REGISTER("Phy32Ctl", 0x08, 4, .fields = control32),
	REGISTER("Phy32Sta", 0x0c, 4, RO, .fields = status32),
	{}
};

const struct register_info tc_phy32_lane_registers[] = {
	REGISTER("Phy32LaneEq", 0x00, 1, .fields = presets),
	{}
};

static const struct register_field status64[] = {
	EQUALIZATION_STATUS,
	FLAG("TxPrecodeOn", 5),
	FLAG("TxPrecodeReq", 6),
	FLAG("NoEqualizationNeededRecv", 7),
	{}
};

/* Revisions of the specification disagree on where the presets for 64 GT/s are. */
const struct register_info tc_phy64_registers[] = {
	REGISTER("Phy64Sta", 0x0c, 4, RO, .fields = status64),
	{}
};
