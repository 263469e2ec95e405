// SPDX-License-Identifier: GPL-2.0-only
/* The Latency Tolerance Reporting capability. */
#include "lib/regs/tables/tables.h"

const struct field_meaning tc_ltr_scales[] = {
	{ 0, "1ns" }, { 1, "32ns" }, { 2, "1024ns" }, { 3, "32768ns" }, { 4, "1048576ns" },
	{ 5, "33554432ns" }, {}
};

static const struct register_field latency[] = {
	FIELD("Value", 9, 0, SCALED),
	FIELD("Scale", 12, 10, .meanings = tc_ltr_scales),
	{}
};

const struct register_info tc_ltr_registers[] = {
	REGISTER("MaxSnoopLatency", 0x04, 2, .fields = latency),
	REGISTER("MaxNoSnoopLatency", 0x06, 2, .fields = latency),
	{}
};
