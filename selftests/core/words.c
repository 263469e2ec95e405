// SPDX-License-Identifier: GPL-2.0-only
/* The texts of causes and refusals, which otherwise only real hardware or rare input brings up. */
#include "core/packets.h"
#include "target/reason.h"
#include "target/record.h"

static struct packet packet;

TEST(every_reason_is_put_into_words)
{
	struct tlpcraft_cause cause = { .function = 0x0308, .arg = { 1, 2, 3 }, .name = "name" };
	char text[2 * TLPCRAFT_TEXT_SIZE];

	for (cause.reason = 1; cause.reason < 2 * TLPCRAFT_REASON_FABRIC; cause.reason++) {
		EXPECT_GT(tlpcraft_cause_message(&cause, text, sizeof(text)), 0);
		EXPECT_LT(strlen(text), TLPCRAFT_TEXT_SIZE);
		EXPECT_EQ(NULL, strpbrk(text, "{}"));
		EXPECT_LT(tlpcraft_cause_fix(&cause, text, sizeof(text)), TLPCRAFT_TEXT_SIZE);
		EXPECT_EQ(NULL, strpbrk(text, "{}"));
	}
}

TEST(a_fix_names_the_function_as_sysfs_does)
{
	struct tlpcraft_cause cause = {
		.reason = TLPCRAFT_REASON_DRIVER_BOUND, .function = 0x0309, .name = "nvme",
	};
	char text[TLPCRAFT_TEXT_SIZE];

	tlpcraft_cause_fix(&cause, text, sizeof(text));
	EXPECT_NE(NULL, strstr(text, "0000:03:01.1"));
	EXPECT_EQ(7, tlpcraft_cause_fix(&cause, text, 8));
}

TEST(bytes_that_are_no_tlp_are_told_why)
{
	static const struct {
		const char *hex, *why;
	} cases[] = {
		{ "20000001 0000000f 00000001", "inside the header" },
		{ "91000001", "no header after it" },
		{ "00000001 0000000f 80000000 00", "whole number of DWs" },
		{ "8e0000008e0000008e0000008e0000008e0000008e0000008e0000008e0000008e000000",
		  "more than 8 prefixes" },
	};
	static const u8 long_write[12 + TLP_MAX_PAYLOAD + 4] = { 0x40 };

	for (size_t i = 0; i < ARRAY_SIZE(cases); i++)
		EXPECT_NE(NULL, strstr(tlp_parse_strerror(packet_from_hex(&packet, cases[i].hex)),
				       cases[i].why));
	EXPECT_NE(NULL, strstr(tlp_parse_strerror(tlp_parse(&packet.tlp, long_write,
							    sizeof(long_write))), "4096"));
}

TEST(fields_that_do_not_fit_are_refused)
{
	static const char prefixes[] = "8e0000008e0000008e0000008e000000";
	char words[160];

	snprintf(words, sizeof(words), "MRd address=0 pasid=1 prefixes=%s%s", prefixes, prefixes);
	EXPECT_EQ(-EINVAL, packet_from_words(&packet, words));
	EXPECT_EQ(TLP_F_PASID, packet.error.field);
	snprintf(words, sizeof(words), "MRd address=0 prefixes=%s%s8e000000", prefixes, prefixes);
	EXPECT_GT(0, packet_from_words(&packet, words));
	EXPECT_EQ(TLP_F_PREFIXES, packet.error.field);
	EXPECT_EQ(-EINVAL, packet_from_words(&packet, "Nothing"));
}

TEST(a_field_reads_back_as_it_was_given)
{
	static struct tlp_spec spec;
	char text[32];

	tlp_spec_init(&spec, TLP_MWR);
	ASSERT_EQ(0, tlp_spec_assign(&spec, "data=01 02,0304", &packet.error));
	ASSERT_EQ(0, tlp_spec_assign(&spec, "requester=3:1f.7", &packet.error));
	tlp_spec_text(&spec, TLP_F_DATA, text, sizeof(text));
	EXPECT_STREQ("01020304", text);
	tlp_spec_text(&spec, TLP_F_REQUESTER, text, sizeof(text));
	EXPECT_STREQ("03:1f.7", text);
	EXPECT_EQ(0, tlp_spec_text(&spec, TLP_F_TAG, text, sizeof(text)));
}

TEST(a_full_reply_is_left_as_it_was)
{
	u32 buffer[16] = {};
	struct tlpcraft_reply reply = { (u8 *)buffer, .size = 16, .reserved = 12 };

	ASSERT_EQ(0, packet_from_hex(&packet, "0a000000 03002004 00000000"));
	EXPECT_EQ(-EMSGSIZE, tlpcraft_reply_put_tlp(&reply, TLPCRAFT_A_SENT, 0, &packet.tlp));
	EXPECT_EQ(-EMSGSIZE, tlpcraft_reply_put(&reply, TLPCRAFT_A_TLP, packet.wire, 13));
	EXPECT_EQ(NULL, tlpcraft_reply_add_trace(&reply, TLPCRAFT_A_EVENT, 1));
	EXPECT_EQ(0, reply.used);

	ASSERT_EQ(0, tlpcraft_reply_put(&reply, TLPCRAFT_A_COMPLETION, packet.wire, 3));
	EXPECT_EQ(-ENODATA, tlpcraft_record_tlp((void *)buffer, &packet.tlp));
}

TEST_HARNESS_MAIN
