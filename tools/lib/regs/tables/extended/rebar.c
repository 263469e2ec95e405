// SPDX-License-Identifier: GPL-2.0-only
/* The Resizable BAR capability and its twin for VF BARs. Each BAR has a part. */
#include "lib/regs/tables/tables.h"

#define MAX_BARS	6

#define FOR_EACH_SIZE_BELOW_256TB(ROW)							\
	TEN_SIZES(ROW, 0, "MB"), TEN_SIZES(ROW, 10, "GB"), EIGHT_SIZES(ROW, 20, "TB")
#define FOR_EACH_SIZE_FROM_256TB(ROW)							\
	ROW(28, "256TB"), ROW(29, "512TB"), TEN_SIZES(ROW, 30, "PB"), FOUR_SIZES(ROW, 40, "EB")
#define FOUR_SIZES(ROW, n, unit)							\
	ROW(n, "1" unit), ROW((n) + 1, "2" unit), ROW((n) + 2, "4" unit), ROW((n) + 3, "8" unit)
#define EIGHT_SIZES(ROW, n, unit)							\
	FOUR_SIZES(ROW, n, unit), ROW((n) + 4, "16" unit), ROW((n) + 5, "32" unit),	\
	ROW((n) + 6, "64" unit), ROW((n) + 7, "128" unit)
#define TEN_SIZES(ROW, n, unit)								\
	EIGHT_SIZES(ROW, n, unit), ROW((n) + 8, "256" unit), ROW((n) + 9, "512" unit)

#define SIZE_MEANING(n, text)	{ n, text }
#define SIZE_FLAG(n, text)	FLAG(text, (n) + 4, .lspci = text "=1")

static const struct field_meaning sizes[] = {
	FOR_EACH_SIZE_BELOW_256TB(SIZE_MEANING),
	FOR_EACH_SIZE_FROM_256TB(SIZE_MEANING),
	{}
};

static const struct register_field supported[] = {
	FOR_EACH_SIZE_BELOW_256TB(SIZE_FLAG),
	{}
};

/* Only the first part has the Count. LargerSizes has a bit for each size from 256 TB up. */
static const struct register_field control[] = {
	FIELD("BAR", 2, 0, RO, .lspci = "%d: current"),
	FIELD("Count", 7, 5, RO),
	FIELD("CurrentSize", 13, 8, .meanings = sizes, .alias = "Size",
	      .lspci = "current size: %m"),
	FIELD("LargerSizes", 31, 16, RO),
	{}
};

const struct register_info tc_rebar_registers[] = {
	REGISTER("Control", 0x04, 4, .fields = control, .alias = "Ctrl", NO_HEADING),
	REGISTER("Supported", 0x00, 4, RO, .fields = supported),
	{}
};

void tc_rebar_find_parts(struct part_finder *finder)
{
	u32 count = FIELD_GET(PCI_REBAR_CTRL_NBAR_MASK, tc_part_read(finder, PCI_REBAR_CTRL));

	/* A count that the specification does not allow is shown, in the first part. */
	tc_part_add_array(finder, count && count <= MAX_BARS ? count : 1);
}
