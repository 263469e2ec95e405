// SPDX-License-Identifier: GPL-2.0-only
/* The AGP capability, with lspci's names. */
#include "lib/regs/tables/tables.h"

static const struct register_field version[] = {
	FIELD("Minor", 3, 0, .lspci = ".%1x"),
	FIELD("Major", 7, 4, .lspci = "version %1x."),
	{}
};

/* RQ is one less than lspci prints. Rate has a bit each for x1, x2 and x4; in AGP3, x4 and x8. */
static const struct register_field agp_status[] = {
	FIELD("Rate", 2, 0, NOT_IN_TEXT),
	FLAG("AGP3", 3),
	FLAG("FW", 4),
	FLAG("64bit", 5),
	FLAG("HTrans", 6),
	FLAG("GART64", 7),
	FLAG("ITACoh", 8),
	FLAG("SBA", 9),
	FIELD("Cal", 12, 10),
	FIELD("ArqSz", 15, 13),
	FLAG("Iso", 16),
	FIELD("RQ", 31, 24, .lspci = "RQ %n"),
	{}
};

static const struct register_field agp_command[] = {
	FIELD("Rate", 2, 0, NOT_IN_TEXT),
	FLAG("FW", 4),
	FLAG("64bit", 5),
	FLAG("GART64", 7),
	FLAG("AGP", 8),
	FLAG("SBA", 9),
	FIELD("Cal", 12, 10),
	FIELD("ArqSz", 15, 13),
	FIELD("RQ", 31, 24, .lspci = "RQ %n"),
	{}
};

const struct register_info tc_agp_registers[] = {
	REGISTER("Version", 0x02, 1, RO, .fields = version),
	REGISTER("Status", 0x04, 4, RO, .fields = agp_status),
	REGISTER("Command", 0x08, 4, .fields = agp_command),
	{}
};
