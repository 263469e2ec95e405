// SPDX-License-Identifier: GPL-2.0-only
/* The L1 PM Substates capability, with lspci's names. */
#include "lib/regs/tables/tables.h"

#define SUBSTATES						\
	FLAG("PCI-PM_L1.2", 0), FLAG("PCI-PM_L1.1", 1),		\
	FLAG("ASPM_L1.2", 2), FLAG("ASPM_L1.1", 3)

static const struct field_meaning power_on_scales[] = {
	{ 0, "2us" }, { 1, "10us" }, { 2, "100us" }, {}
};

static const struct register_field l1_capabilities[] = {
	SUBSTATES,
	FLAG("L1_PM_Substates", 4),
	FIELD("PortCommonModeRestoreTime", 15, 8, .unit = "1us",
	      .lspci = "PortCommonModeRestoreTime %dus"),
	FIELD("PortTPowerOnTime", 23, 19, SCALED),
	FIELD("PortTPowerOnScale", 17, 16, .meanings = power_on_scales),
	{}
};

static const struct register_field l1_control1[] = {
	SUBSTATES,
	FIELD("T_CommonMode", 15, 8, .unit = "1us", .lspci = "T_CommonMode %dus"),
	FIELD("LTR1.2_Threshold", 25, 16, SCALED),
	FIELD("LTR1.2_Scale", 31, 29, .meanings = tc_ltr_scales),
	{}
};

static const struct register_field l1_control2[] = {
	FIELD("T_PwrOn", 7, 3, SCALED),
	FIELD("T_PwrOnScale", 1, 0, .meanings = power_on_scales),
	{}
};

const struct register_info tc_l1_substates_registers[] = {
	REGISTER("L1SubCap", 0x04, 4, RO, .fields = l1_capabilities),
	REGISTER("L1SubCtl1", 0x08, 4, .fields = l1_control1),
	REGISTER("L1SubCtl2", 0x0c, 4, .fields = l1_control2),
	{}
};
