// SPDX-License-Identifier: GPL-2.0-only
/* The walk of the capability chains, and the tables of registers. */
#include <kselftest_harness.h>

#include "lib/ops/snapshot.h"
#include "lib/regs/place.h"

static struct snapshot space;

static void put(unsigned int offset, u32 dw)
{
	put_unaligned_le32(dw, space.bytes + offset);
}

/* PM at 0x40 and an Express endpoint at 0x60; AER at 0x100 */
static void make_endpoint(void)
{
	space.size = sizeof(space.bytes);
	put(0x04, 0x00100000);
	put(0x34, 0x40);
	put(0x40, 0x00036001);
	put(0x60, 0x00020010);
	put(0x100, 0x00020001);
}

TEST(both_chains_are_found)
{
	make_endpoint();
	put(0x34, 0x43);	/* the low two bits of a pointer are reserved */
	tc_snapshot_index(&space);
	EXPECT_EQ(space.capabilities.count, 3);
	EXPECT_EQ(tc_snapshot_capability(&space, PCI_CAP_ID_PM), 0x40);
	EXPECT_EQ(tc_snapshot_capability(&space, PCI_CAP_ID_EXP), 0x60);
	EXPECT_EQ(tc_snapshot_capability(&space, ECAP(PCI_EXT_CAP_ID_ERR)), 0x100);
	EXPECT_EQ(tc_snapshot_capability(&space, PCI_CAP_ID_MSI), 0);
}

TEST(a_faulty_chain_keeps_what_was_found)
{
	static const struct {
		unsigned int offset;
		u32 dw;
		enum chain chain;
		struct chain_state state;
	} faults[] = {
		{ 0x60, 0x00024010, CHAIN_STANDARD, { CHAIN_LOOPED, 0x60, 0x40 } },
		{ 0x60, 0x00021010, CHAIN_STANDARD, { CHAIN_BAD_POINTER, 0x60, 0x10 } },
		{ 0x60, 0x0002f010, CHAIN_STANDARD, { CHAIN_ALL_ONES, 0x60, 0xf0 } },
		{ 0x100, 0x10020001, CHAIN_EXTENDED, { CHAIN_LOOPED, 0x100, 0x100 } },
		{ 0x100, 0x04020001, CHAIN_EXTENDED, { CHAIN_BAD_POINTER, 0x100, 0x40 } },
		{ 0x100, 0xffc20001, CHAIN_EXTENDED, { CHAIN_ALL_ONES, 0x100, 0xffc } },
	};

	for (size_t i = 0; i < ARRAY_SIZE(faults); i++) {
		const struct chain_state *state = &space.capabilities.chain[faults[i].chain];

		make_endpoint();
		put(0xf0, U32_MAX);
		put(0xffc, U32_MAX);
		put(faults[i].offset, faults[i].dw);
		tc_snapshot_index(&space);
		EXPECT_EQ(space.capabilities.count, 3);
		EXPECT_EQ(state->end, faults[i].state.end);
		EXPECT_EQ(state->from, faults[i].state.from);
		EXPECT_EQ(state->to, faults[i].state.to);
	}
}

TEST(a_short_source_is_not_a_broken_chain)
{
	make_endpoint();
	space.size = 64;
	tc_snapshot_index(&space);
	EXPECT_EQ(space.capabilities.chain[CHAIN_STANDARD].end, CHAIN_CUT_SHORT);
	space.size = 256;
	tc_snapshot_index(&space);
	EXPECT_EQ(space.capabilities.chain[CHAIN_STANDARD].end, CHAIN_COMPLETE);
	EXPECT_EQ(space.capabilities.chain[CHAIN_EXTENDED].end, CHAIN_CUT_SHORT);
}

TEST(the_longest_chains_fit)
{
	make_endpoint();
	for (unsigned int at = 0x40; at < 0x100; at += 4)
		put(at, PCI_CAP_ID_EXP | ((at + 4) & 0xff) << 8);
	for (unsigned int at = 0x100; at < 0x1000; at += 4)
		put(at, PCI_EXT_CAP_ID_VC | (at + 4) << 20);
	tc_snapshot_index(&space);
	EXPECT_EQ(space.capabilities.count, 48 + 960);
}

TEST(msi_data_moves_with_the_address_size)
{
	u32 value;

	make_endpoint();
	put(0x48, 0x1111);
	put(0x4c, 0x2222);
	put(0x40, 0x00000005);
	tc_snapshot_index(&space);
	ASSERT_TRUE(tc_snapshot_get(&space, "MSI.Data", &value));
	EXPECT_EQ(value, 0x1111);
	EXPECT_FALSE(tc_snapshot_get(&space, "MSI.AddressHigh", &value));

	put(0x40, 0x00800005);
	tc_snapshot_index(&space);
	ASSERT_TRUE(tc_snapshot_get(&space, "MSI.Data", &value));
	EXPECT_EQ(value, 0x2222);
	EXPECT_FALSE(tc_snapshot_get(&space, "MSI.Masking", &value));
}

static int check_room(void *next, const struct register_ref *ref, unsigned int offset)
{
	return tc_capability_is_part(ref->block->capability) && ref->block != tc_register_blocks &&
	       offset + ref->reg->size > *(unsigned int *)next;
}

/* Counts and lengths of all ones, in each capability that has parts */
TEST(parts_stay_inside_their_capability)
{
	static const u16 ids[] = { 0x05, 0x15, 0x19, 0x1d, 0x23, 0x26, 0x27, 0x30, 0x36 };

	for (unsigned int next = 0x140; next <= 0x1000; next += 0xec0) {
		for (size_t i = 0; i < ARRAY_SIZE(ids); i++) {
			memset(space.bytes + 0x64, 0xff, sizeof(space.bytes) - 0x64);
			make_endpoint();
			put(0x100, next << 20 | 0x10000 | ids[i]);
			put(0x104, ids[i] == 0x23 ? 0xffff1e98 : U32_MAX);
			put(0x108, ids[i] == 0x23 ? 8 : U32_MAX);
			put(0x140, 0x0001000e);
			tc_snapshot_index(&space);
			EXPECT_GT(space.capabilities.nr_parts, 0);
			EXPECT_EQ(tc_register_visit(&space.capabilities, check_room, &next), 0)
				TH_LOG("ID 0x%x", ids[i]);
		}
	}
}

TEST(write_1_to_clear_bits_are_those_of_the_specification)
{
	static const struct {
		const char *name;
		u32 bits;
	} expected[] = {
		{ "COMMAND", 0 }, { "STATUS", 0xf900 }, { "SEC_STATUS", 0xf900 },
		{ "BRIDGE_CONTROL", 0x0400 }, { "PM.Status", 0x8000 }, { "DevSta", 0x004f },
		{ "LnkSta", 0xc000 }, { "SltSta", 0x011f }, { "Exp.RootSta", 0x10000 },
		{ "LnkSta2", 0x8020 }, { "UESta", U32_MAX }, { "UEMsk", 0 }, { "CESta", U32_MAX },
		{ "AER.RootSta", 0x07ffffff }, { "DpcSta", 0x0009 }, { "RPPIOSta", U32_MAX },
		{ "LaneErrStat", U32_MAX }, { "IOVSta", 1 }, { "PRISta", 3 }, { "DOESta", 2 },
		{ "Phy16Sta", 0x10 }, { "Phy32Sta", 0x10 }, { "PCI-X.Status", 0x200c0000 },
		{ "CXLSta", 0x4000 }, { "LinkIDE.Sta", 0x80000000 }, { "ACSCtl", 0 },
	};
	struct register_ref ref[2];

	for (size_t i = 0; i < ARRAY_SIZE(expected); i++) {
		ASSERT_EQ(tc_register_lookup(NULL, expected[i].name, ref), 1);
		EXPECT_EQ(tc_register_bits(ref->reg, ACCESS_W1C), expected[i].bits)
			TH_LOG("%s", expected[i].name);
	}
}

static void check_field(struct __test_metadata *_metadata, const struct register_ref *ref)
{
	char name[REGISTER_NAME_SIZE], text[REGISTER_TEXT_SIZE];
	struct tlpcraft_error error;
	struct place_value value;
	struct place place;

	ASSERT_EQ(tc_place_parse(&place, tc_register_ref_name(ref, name), NULL, &error), 0)
		TH_LOG("%s", error.message);
	EXPECT_EQ(place.ref.field, ref->field);
	EXPECT_EQ(strpbrk(name, "<>|&;*?()$ "), NULL);
	for (u64 each = 0; each <= min_t(u64, tc_field_get(ref->field, U64_MAX), 63); each++) {
		tc_field_text(ref->field, each, text);
		ASSERT_EQ(tc_place_parse_value(&place, text, FORM_PLAIN, &value, &error), 0);
		/* Target Link Speed has two values for 2.5GT/s. */
		if (each || strcmp(ref->field->name, "TargetSpeed") != 0)
			EXPECT_EQ(value.bits, each << ref->field->low);
	}
}

TEST(every_field_has_its_own_bits_and_takes_what_is_printed)
{
	for_each_block(block) {
		for_each_register(reg, block) {
			u64 taken = ~tc_size_mask(reg->size);

			EXPECT_TRUE(IS_ALIGNED(reg->offset, reg->size));
			for_each_field(field, reg) {
				EXPECT_EQ(taken & tc_field_mask(field), 0);
				taken |= tc_field_mask(field);
				check_field(_metadata, &(struct register_ref){ block, reg, field });
			}
		}
	}
}

static const char *header_name_at(unsigned int offset)
{
	u32 traits = tc_capability_header_traits(PCI_HEADER_TYPE_NORMAL);
	struct register_ref ref;

	return tc_register_at(BLOCK_HEADER, traits, offset, &ref) ? ref.reg->name : NULL;
}

TEST(header_registers_are_named_by_any_of_their_bytes)
{
	EXPECT_STREQ(header_name_at(0x05), "COMMAND");
	EXPECT_STREQ(header_name_at(0x18), "BASE_ADDRESS_2");
	EXPECT_EQ(header_name_at(0x38), NULL);
	EXPECT_EQ(header_name_at(0x40), NULL);
}

TEST_HARNESS_MAIN
