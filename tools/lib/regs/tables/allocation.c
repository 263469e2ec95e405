// SPDX-License-Identifier: GPL-2.0-only
/* The Enhanced Allocation capability, in lspci's words. Each entry has a part. */
#include "lib/regs/tables/tables.h"

#define ENTRY_BASE		0x04
#define ENTRY_MAX_OFFSET	0x08
#define ENTRY_UPPER_HALVES	0x0c

static const struct field_meaning indicators[] = {
	{ 0, "BAR0" }, { 1, "BAR1" }, { 2, "BAR2" }, { 3, "BAR3" }, { 4, "BAR4" }, { 5, "BAR5" },
	{ 6, "BehindFunction" }, { 7, "NotIndicated" }, { 8, "ExpansionROM" }, { 9, "VF-BAR0" },
	{ 10, "VF-BAR1" }, { 11, "VF-BAR2" }, { 12, "VF-BAR3" }, { 13, "VF-BAR4" },
	{ 14, "VF-BAR5" }, {}
};

static const struct field_meaning properties[] = {
	{ 0x00, "Memory" }, { 0x01, "Prefetchable" }, { 0x02, "I/O" }, { 0x03, "VF-Prefetchable" },
	{ 0x04, "VF-Memory" }, { 0x05, "BridgeMemory" }, { 0x06, "BridgePrefetchable" },
	{ 0x07, "BridgeI/O" }, { 0xfd, "UnavailableMemory" }, { 0xfe, "UnavailableI/O" },
	{ 0xff, "Unavailable" }, {}
};

static const struct register_field entries[] = {
	FIELD("NumEntries", 5, 0),
	{}
};

const struct register_info tc_ea_registers[] = {
	REGISTER("Cap", 0x02, 1, RO, .fields = entries),
	REGISTER("Secondary", 0x04, 1, RO, .needs = TRAIT_TYPE1, .lspci = "secondary %d"),
	REGISTER("Subordinate", 0x05, 1, RO, .needs = TRAIT_TYPE1, .lspci = "subordinate %d"),
	{}
};

static const struct register_field entry[] = {
	FIELD("EntrySize", 2, 0, RO),
	FIELD("BAREquivalentIndicator", 7, 4, RO, .meanings = indicators, .alias = "BEI"),
	FIELD("PrimaryProperties", 15, 8, RO, .meanings = properties),
	FIELD("SecondaryProperties", 23, 16, RO, .meanings = properties),
	FLAG("Writable", 30, RO),
	FLAG("Enable", 31),
	{}
};

static const struct register_field address[] = {
	FLAG("64bit", 1, RO),
	FIELD("DWords", 31, 2),
	{}
};

const struct register_info tc_ea_entry_registers[] = {
	REGISTER("Entry", 0x00, 4, .fields = entry),
	REGISTER("Base", ENTRY_BASE, 4, .fields = address),
	REGISTER("MaxOffset", ENTRY_MAX_OFFSET, 4, .fields = address),
	{}
};

const struct register_info tc_ea_base_registers[] = {
	REGISTER("BaseHigh", 0x00, 4),
	{}
};

const struct register_info tc_ea_max_offset_registers[] = {
	REGISTER("MaxOffsetHigh", 0x00, 4),
	{}
};

/* An entry without an upper half has an empty part for it, so that all count alike. */
static void add_entry(struct part_finder *finder, unsigned int offset, unsigned int size)
{
	static const u32 halves[] = { PART_EA_BASE, PART_EA_MAX_OFFSET };
	unsigned int upper = ENTRY_UPPER_HALVES;

	tc_part_add(finder, PART_EA_ENTRY, offset, size);
	for (size_t i = 0; i < ARRAY_SIZE(halves); i++) {
		bool wide = upper < size &&
			    tc_part_read(finder, offset + ENTRY_BASE + 4 * i) & PCI_EA_IS_64;

		tc_part_add(finder, halves[i], wide ? offset + upper : offset,
			    wide ? 4 : PART_EMPTY);
		upper += wide ? 4 : 0;
	}
}

void tc_ea_find_parts(struct part_finder *finder)
{
	unsigned int count = finder->capability->head >> 16 & PCI_EA_NUM_ENT_MASK, size;
	unsigned int offset = finder->list->traits & TRAIT_TYPE1 ? PCI_EA_FIRST_ENT_BRIDGE :
								   PCI_EA_FIRST_ENT;

	for (; count; count--, offset += size) {
		size = 4 + 4 * (tc_part_read(finder, offset) & PCI_EA_ES);
		add_entry(finder, offset, size);
	}
}
