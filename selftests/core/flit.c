// SPDX-License-Identifier: GPL-2.0-only
/* Flit-mode headers. */
#include "lib/base/flit.h"
#include "tlp/text.h"

#include "kselftest_harness.h"

static int parse(struct tlp_flit *flit, const char *hex)
{
	u8 wire[128];

	return tc_flit_parse(flit, wire, tlp_parse_bytes(hex, wire, sizeof(wire)));
}

TEST(type_0_is_a_nop_and_a_read_has_moved_to_3)
{
	struct tlp_flit flit;
	struct tlp tlp;

	ASSERT_EQ(4, parse(&flit, "000000001111111122222222"));
	EXPECT_STREQ("NOP", flit.name);
	EXPECT_FALSE(tc_flit_as_request(&flit, &tlp));

	ASSERT_EQ(12, parse(&flit, "03a000020100bfff80001002"));
	ASSERT_TRUE(tc_flit_as_request(&flit, &tlp));
	EXPECT_EQ(TLP_MRD, tlp.kind);
	EXPECT_EQ(5, tlp_tc(&tlp));
	EXPECT_EQ(0x0100, tlp_requester(&tlp));
	EXPECT_TRUE(tlp_flag(&tlp, TLP_EP));
	EXPECT_EQ(0x80001000, tlp_address(&tlp));
	EXPECT_EQ(8, tlp_span(&tlp));
}

TEST(ohc_a_holds_the_byte_enables)
{
	struct tlp_flit flit;
	struct tlp tlp;

	ASSERT_EQ(24, parse(&flit, "8d000000600100020100000000000004400000000000003cdeadbeef"));
	EXPECT_EQ(1, flit.nr_prefixes);
	ASSERT_TRUE(tc_flit_as_request(&flit, &tlp));
	EXPECT_EQ(0x440000000, tlp_address(&tlp));
	EXPECT_EQ(2, tlp_lead(&tlp));
	EXPECT_EQ(4, tlp_span(&tlp));
}

TEST(ohc_e_is_a_code_and_not_a_count_of_bits)
{
	static const u32 dws[] = { 0, 1, 2, 4 };

	for (u32 code = 0; code < ARRAY_SIZE(dws); code++) {
		struct tlp_flit flit = { .dw = { code << 19 | 0x00050000 } };

		EXPECT_EQ(2 + dws[code], tc_flit_ohc_dws(&flit));
		EXPECT_STREQ("OHC-A", tc_flit_ohc_name(&flit, 0));
		EXPECT_STREQ("OHC-C", tc_flit_ohc_name(&flit, 1));
		EXPECT_STREQ("OHC-E", tc_flit_ohc_name(&flit, 2));
	}
}

TEST(a_message_has_a_base_of_four)
{
	struct tlp_flit flit;

	EXPECT_EQ(-ENODATA, parse(&flit, "300000000100003000000000"));
	EXPECT_EQ(16, parse(&flit, "30000000010000300000000000000000"));
}

TEST(a_config_request_without_ohc_a_is_implausible)
{
	struct tlp_flit flit;

	ASSERT_EQ(12, parse(&flit, "0400000100000000010000100000000f"));
	EXPECT_FALSE(tc_flit_plausible(&flit));
	ASSERT_EQ(16, parse(&flit, "0401000100000000010000100000000f"));
	EXPECT_TRUE(tc_flit_plausible(&flit));
}

TEST(every_type_keeps_its_words_and_its_fields_apart)
{
	u8 wire[4 * (TLP_FLIT_MAX_DWS + 2)];

	memset(wire, 0x5f, sizeof(wire));
	for (unsigned int type = 0; type <= 0xff; type++) {
		for (size_t size = 0; size <= sizeof(wire); size += 4) {
			u32 taken[TLP_FLIT_MAX_DWS] = {};
			struct tlp_flit_field field;
			struct tlp_flit flit;

			wire[0] = type;
			if (tc_flit_parse(&flit, wire, size) < 0)
				continue;
			for (size_t i = 0; i < flit.nr_dws; i++)
				ASSERT_EQ(get_unaligned_be32(wire + 4 * i), flit.dw[i]);
			for (unsigned int i = 0; tc_flit_field_at(&flit, i, &field); i++) {
				ASSERT_LT(field.dw, flit.nr_dws);
				ASSERT_EQ(0, taken[field.dw] & field.mask);
				taken[field.dw] |= field.mask;
			}
		}
	}
}

TEST_HARNESS_MAIN
