// SPDX-License-Identifier: GPL-2.0-only
/* The MMIO Register Block Locator capability, with lspci's names. Each block has a part. */
#include "lib/regs/tables/tables.h"

#define LOCATOR_CAP	0x04
#define LOCATOR_LENGTH	GENMASK(11, 0)
#define LOCATOR_SIZE	8

static const struct field_meaning blocks[] = {
	{ 0x00, "Empty" }, { 0x01, "MCAP" }, { 0xff, "MDVS" }, {}
};

static const struct register_field locator_capabilities[] = {
	FIELD("Length", 11, 0),
	{}
};

const struct register_info tc_locator_registers[] = {
	REGISTER("Cap", LOCATOR_CAP, 4, RO, .fields = locator_capabilities),
	{}
};

/* Offset is bits 31:16 of the offset. */
static const struct register_field location[] = {
	FIELD("BIR", 2, 0, .lspci = "BIR: BAR%d"),
	FIELD("ID", 15, 8, .meanings = blocks),
	FIELD("Offset", 31, 16, NOT_IN_TEXT),
	{}
};

const struct register_info tc_locator_block_registers[] = {
	REGISTER("Locator", 0x00, 4, RO, .fields = location, NO_HEADING),
	REGISTER("OffsetHigh", 0x04, 4, RO),
	{}
};

/* The length includes the capability's own two DWs. */
void tc_locator_find_parts(struct part_finder *finder)
{
	unsigned int count = (tc_part_read(finder, LOCATOR_CAP) & LOCATOR_LENGTH) / LOCATOR_SIZE;

	tc_part_add_array(finder, count ? count - 1 : 0);
}
