// SPDX-License-Identifier: GPL-2.0-only
/* The Serial ATA capability, which says where the index and data registers are. */
#include "lib/regs/tables/tables.h"

static const struct field_meaning places[] = {
	{ 4, "BAR0" }, { 5, "BAR1" }, { 6, "BAR2" }, { 7, "BAR3" }, { 8, "BAR4" }, { 9, "BAR5" },
	{ 15, "InCfgSpace" }, {}
};

static const struct register_field version[] = {
	FIELD("Minor", 3, 0, .lspci = ".%d"),
	FIELD("Major", 7, 4, .lspci = "v%d."),
	{}
};

/* Offset counts DWs, as it does in lspci's text. */
static const struct register_field location[] = {
	FIELD("BAR", 3, 0, .meanings = places, .lspci = "%m"),
	FIELD("Offset", 23, 4, .lspci = "Offset %8x"),
	{}
};

/* The data register may follow. It must have no name: a read of it is an access to the HBA. */
const struct register_info tc_sata_registers[] = {
	REGISTER("Version", 0x02, 1, RO, .fields = version),
	REGISTER("Location", 0x04, 4, RO, .fields = location, NO_HEADING),
	{}
};
