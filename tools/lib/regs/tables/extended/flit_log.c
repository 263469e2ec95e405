// SPDX-License-Identifier: GPL-2.0-only
/* The Flit Logging capability, in lspci's words. */
#include "lib/regs/tables/tables.h"

#define SYNDROME(group, low)								\
	FIELD("SyndParityGrp" #group, (low) + 7, low, .lspci = "SyndParityGrp" #group ": %2x"),	\
	FIELD("SyndCheckGrp" #group, (low) + 15, (low) + 8, .lspci = "SyndCheckGrp" #group ": %2x")

#define LANE_COUNTERS(name, offset, even, odd)						\
	REGISTER(name, offset, 4, RO, .fields = (const struct register_field[]) {	\
		FIELD("Lane" #even, 15, 0), FIELD("Lane" #odd, 31, 16), {} })

static const struct field_meaning granularities[] = {
	{ 0, "all" }, { 1, "even" }, { 2, "odd" }, { 3, "mismatch" }, {}
};

static const struct register_field first_log[] = {
	FLAG("Valid", 0, W1C),
	FIELD("LinkWidth", 3, 1, .meanings = tc_flit_widths, .lspci = "Link Width: %m"),
	FLAG("MoreEntries", 13, .lspci = "More entries%f"),
	FLAG("UnrecognizedFlit", 14, W1C, .lspci = "Unrecognized flit%f"),
	FLAG("FECUncorrectable", 15, W1C, .lspci = "FEC uncorrectable%f"),
	SYNDROME(0, 16),
	{}
};

static const struct register_field second_log[] = {
	SYNDROME(1, 0),
	SYNDROME(2, 16),
	{}
};

static const struct register_field counter_control[] = {
	FLAG("En", 0, .alias = "FlitErrorCounterEn", .lspci = "Flit Error Counter En%f"),
	FLAG("InterruptEn", 1, .alias = "FlitErrorCounterInterruptEn",
	     .lspci = "Flit Error Counter Interrupt En%f"),
	FIELD("EventsToCount", 3, 2, .lspci = "Events to count: %d"),
	FIELD("TriggerCount", 11, 4, .alias = "TriggerEventOnErrorCount",
	      .lspci = "Trigger Event on Error Count: %2x"),
	{}
};

static const struct register_field counter_status[] = {
	FIELD("LinkWidth", 2, 0, .meanings = tc_flit_widths,
	      .lspci = "Link Width when Error Counter Started %m"),
	FLAG("Interrupt", 3, W1C, .alias = "InterruptGeneratedBasedOnTriggerEventCount",
	     .lspci = "Interrupt Generated based on Trigger Event Count%f"),
	FIELD("FlitErr", 15, 8),
	{}
};

static const struct register_field measurement_control[] = {
	FLAG("En", 0),
	FLAG("Clear", 1, TRIGGER),
	FIELD("Granularity", 3, 2, .meanings = granularities),
	{}
};

static const struct register_field flits[] = {
	FIELD("FlitCounter", 31, 0, .lspci = "Flit Counter: %d"),
	{}
};

static const struct register_field invalid_flits[] = {
	FIELD("InvalidFlitCounter", 15, 0, .lspci = "Invalid Flit Counter: %d"),
	{}
};

const struct register_info tc_flit_log_registers[] = {
	REGISTER("Log1", 0x04, 4, RO, .fields = first_log),
	REGISTER("Log2", 0x08, 4, RO, .fields = second_log),
	REGISTER("CntCtl", 0x0c, 2, .fields = counter_control),
	REGISTER("CntSts", 0x0e, 2, RO, .fields = counter_status),
	REGISTER("MeasCtl", 0x10, 4, .fields = measurement_control),
	REGISTER("MeasSts1", 0x14, 4, RO, .fields = flits),
	REGISTER("MeasSts2", 0x18, 4, RO, .fields = invalid_flits),
	LANE_COUNTERS("MeasSts3", 0x1c, 0, 1),
	LANE_COUNTERS("MeasSts4", 0x20, 2, 3),
	LANE_COUNTERS("MeasSts5", 0x24, 4, 5),
	LANE_COUNTERS("MeasSts6", 0x28, 6, 7),
	LANE_COUNTERS("MeasSts7", 0x2c, 8, 9),
	LANE_COUNTERS("MeasSts8", 0x30, 10, 11),
	LANE_COUNTERS("MeasSts9", 0x34, 12, 13),
	LANE_COUNTERS("MeasSts10", 0x38, 14, 15),
	{}
};
