// SPDX-License-Identifier: GPL-2.0-only
/* The Power Management capability, with lspci's names. */
#include "lib/regs/tables/tables.h"

static const struct field_meaning currents[] = {
	{ 0, "0mA" }, { 1, "55mA" }, { 2, "100mA" }, { 3, "160mA" }, { 4, "220mA" },
	{ 5, "270mA" }, { 6, "320mA" }, { 7, "375mA" }, {}
};

static const struct field_meaning power_states[] = {
	{ 0, "D0" }, { 1, "D1" }, { 2, "D2" }, { 3, "D3hot" }, {}
};

static const struct register_field pm_flags[] = {
	FIELD("Version", 2, 0),
	FLAG("PMEClk", 3),
	FLAG("ImmediateReadiness", 4),
	FLAG("DSI", 5),
	FIELD("AuxCurrent", 8, 6, .meanings = currents),
	FLAG("D1", 9),
	FLAG("D2", 10),
	FLAG("PME-D0", 11, .lspci = "PME(D0%f"),
	FLAG("PME-D1", 12, .lspci = "D1%f,D2"),
	FLAG("PME-D2", 13, .lspci = "D2%f,D3hot"),
	FLAG("PME-D3hot", 14, .lspci = "D3hot%f"),
	FLAG("PME-D3cold", 15, .lspci = "D3cold%f"),
	{}
};

static const struct register_field pm_status[] = {
	FIELD("State", 1, 0, .meanings = power_states, .alias = "PowerState", .lspci = "%m|D3=3"),
	FLAG("NoSoftRst", 3, RO),
	FLAG("PME-Enable", 8),
	FIELD("DSel", 12, 9),
	FIELD("DScale", 14, 13, RO),
	FLAG("PME", 15, W1C),
	{}
};

/* lspci prints the opposite of B2, as B3. */
static const struct register_field pm_bridge[] = {
	FLAG("B2", 6, .lspci = "B3+=0|B3-=1"),
	FLAG("PM", 7),
	{}
};

const struct register_info tc_pm_registers[] = {
	REGISTER("Flags", 0x02, 2, RO, .fields = pm_flags, .alias = "PMC"),
	REGISTER("Status", 0x04, 2, .fields = pm_status, .alias = "PMCSR"),
	REGISTER("Bridge", 0x06, 1, RO, .fields = pm_bridge),
	{}
};
