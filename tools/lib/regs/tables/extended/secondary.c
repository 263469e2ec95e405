// SPDX-License-Identifier: GPL-2.0-only
/* The Secondary PCI Express capability, with lspci's names. */
#include "lib/regs/tables/tables.h"

static const struct register_field link_control3[] = {
	FLAG("PerformEqu", 0, TRIGGER),
	FLAG("LnkEquIntrruptEn", 1, .alias = "LnkEquInterruptEn"),
	{}
};

/* LaneErrStat has a bit for each lane. */
const struct register_info tc_secondary_registers[] = {
	REGISTER("LnkCtl3", 0x04, 4, .fields = link_control3),
	REGISTER("LaneErrStat", 0x08, 4, W1C,
		 .lspci = "LaneErrStat: 0=0|LaneErrStat: LaneErr at lane: %l"),
	{}
};

static const struct register_field equalization[] = {
	FIELD("DownstreamTxPreset", 3, 0),
	FIELD("DownstreamRxHint", 6, 4),
	FIELD("UpstreamTxPreset", 11, 8),
	FIELD("UpstreamRxHint", 14, 12),
	{}
};

/* Firmware writes the presets of some ports, although the specification makes them HwInit. */
const struct register_info tc_secondary_lane_registers[] = {
	REGISTER("LaneEq", 0x00, 2, .fields = equalization),
	{}
};
