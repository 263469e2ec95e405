// SPDX-License-Identifier: GPL-2.0-only
/* The Precision Time Measurement capability, with lspci's names. */
#include "lib/regs/tables/tables.h"

/* A granularity of 0 is not known, and 255 stands for any above 254 ns. */
static const struct register_field ptm_capabilities[] = {
	FLAG("Requester", 0, .lspci = "Requester:%f"),
	FLAG("Responder", 1, .lspci = "Responder:%f"),
	FLAG("Root", 2, .lspci = "Root:%f"),
	FIELD("ClockGranularity", 15, 8, .alias = "PTMClockGranularity",
	      .lspci = "PTMClockGranularity: %dns|PTMClockGranularity: Unimplemented=0" OR
		       "PTMClockGranularity: Greater than 254ns=255"),
	{}
};

static const struct register_field ptm_control[] = {
	FLAG("Enabled", 0, .lspci = "Enabled:%f"),
	FLAG("RootSelected", 1, .lspci = "RootSelected:%f"),
	FIELD("EffectiveGranularity", 15, 8, .alias = "PTMEffectiveGranularity",
	      .lspci = "PTMEffectiveGranularity: %dns|PTMEffectiveGranularity: Unknown=0" OR
		       "PTMEffectiveGranularity: Greater than 254ns=255"),
	{}
};

const struct register_info tc_ptm_registers[] = {
	REGISTER("PTMCap", 0x04, 4, RO, .fields = ptm_capabilities),
	REGISTER("PTMControl", 0x08, 4, .fields = ptm_control, .alias = "PTMCtl"),
	{}
};
