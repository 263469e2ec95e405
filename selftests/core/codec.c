// SPDX-License-Identifier: GPL-2.0-only
/* Building, parsing and answering, against bytes laid out from the specification's figures. */
#include "core/packets.h"
#include "lib/base/tlp_text.h"
#include "tlp/message.h"

static const struct {
	const char *words, *wire;
} packets[] = {
	{ "MRd", "00000001 0000000f 00000000" },
	{ "MRd address=1001 bytes=128", "00000021 0000001e 00001000" },
	{ "MRd address=1001 length=2", "00000002 000000fe 00001000" },
	{ "MRd address=1000 bytes=0", "00000001 00000000 00001000" },
	{ "MRd address=1000 bytes=4K", "00000000 000000ff 00001000" },
	{ "MRd address=1000 first_be=5", "00000001 00000005 00001000" },
	{ "MRd address=123456789c bytes=4", "20000001 0000000f 00000012 3456789c" },
	{ "MRd address=1000 header_dws=4", "20000001 0000000f 00000000 00001000" },
	{ "MRd tag=1023 tc=7 ro=1 ns=1 ido=1 at=2", "00fc3801 0000ff0f 00000000" },
	{ "MRd tag=256 requester=ab:1f.6", "00080001 abfe000f 00000000" },
	{ "MRd address=80001000 bytes=512 tag=5 td=1", "00008080 000005ff 80001000 bb76a8c3" },
	{ "MRdLk address=1000", "01000001 0000000f 00001000" },
	{ "MWr address=1003 data=aabb", "40000002 00000018 00001000 000000aa bb000000" },
	{ "MWr address=1000 bytes=8 value=0n258", "40000002 000000ff 00001000 02010000 00000000" },
	{ "MWr requester=01:00.0 address=1000 value=0x12345678 td=1",
	  "40008001 0100000f 00001000 78563412 433412ba" },
	{ "MWr requester=01:00.0 address=1000 value=0x12345678 td=1 ep=1",
	  "4000c001 0100000f 00001000 78563412 433412ba" },
	{ "MWr address=1000 st=a5 ph=2", "40010001 0000a50f 00001002 00000000" },
	{ "MRd address=1000 st=12a5 tag=3", "90120000 00010001 000003a5 00001000" },
	{ "MRd pasid=abcde privileged=1", "918abcde 00000001 0000000f 00000000" },
	{ "MRd prefixes=8e000001 pasid=1 execute=1",
	  "8e000001 91400001 00000001 0000000f 00000000" },
	{ "IOWr address=cf9 bytes=1 value=6", "42000001 00000002 00000cf8 00060000" },
	{ "CfgRd1 target=01:00.0 register=10 tag=1 td=1", "05008001 0000010f 01000010 e898b560" },
	{ "CfgRd0 target=01:00.0 register=10 tag=1 td=1", "04008001 0000010f 01000010 e898b560" },
	{ "CfgWr0 register=ffe data=0102", "44000001 0000000c 00000ffc 00000102" },
	{ "Cpl status=CA completer=03:00.0 tag=7", "0a000000 03008004 00000700" },
	{ "CplLk status=rrs byte_count=4096", "0b000000 00004000 00000000" },
	{ "CplD lower_address=42 data=aabb", "4a000001 00000002 00000042 0000aabb" },
	{ "CplDLk value=1 bcm=1", "4b000001 00001004 00000000 01000000" },
	{ "FetchAdd address=8 bytes=8 value=1", "4c000002 00000000 00000008 01000000 00000000" },
	{ "Swap address=100000000 value=2", "6d000001 00000000 00000001 00000000 02000000" },
	{ "CAS data=0100000002000000", "4e000002 00000000 00000000 01000000 02000000" },
	{ "DMWr address=40 value=1 tag=9", "5b000001 0000090f 00000040 01000000" },
	{ "Msg name=PME_TO_Ack", "35000000 0000001b 00000000 00000000" },
	{ "Msg code=33 requester=03:00.0", "30000000 03000033 00000000 00000000" },
	{ "MsgD code=01 target=01:00.0", "72000002 00000001 01000000 00000000 00000000 00000000" },
	{ "Msg code=7f address=100000004", "31000000 0000007f 00000001 00000004" },
	{ "MsgD name=Set_Slot_Power_Limit value=0x1fa",
	  "74000001 00000050 00000000 00000000 fa010000" },
	{ "Msg name=Vendor_Defined_Type0 target=02:01.0 vendor=1af4 body=00000000cafef00d",
	  "32000000 0000007e 02081af4 cafef00d" },
};

TEST(words_make_the_specified_bytes)
{
	static struct packet built, wanted;

	for (size_t i = 0; i < ARRAY_SIZE(packets); i++) {
		ASSERT_EQ(0, packet_from_hex(&wanted, packets[i].wire));
		ASSERT_EQ(0, packet_from_words(&built, packets[i].words))
			TH_LOG("%s: %s", packets[i].words, built.error.why);
		EXPECT_STREQ(wanted.hex, built.hex);
	}
}

static const struct {
	const char *words;
	enum tlp_field bad_field;
} refusals[] = {
	{ "MRd addr=0", TLP_NR_FIELDS },
	{ "MRd address", TLP_NR_FIELDS },
	{ "MRd =1", TLP_NR_FIELDS },
	{ "MRd address=", TLP_F_ADDRESS },
	{ "MRd address=12g", TLP_F_ADDRESS },
	{ "MRd address=10000000000000000", TLP_F_ADDRESS },
	{ "MRd tag=1 tag=1", TLP_F_TAG },
	{ "MRd tag=1024", TLP_F_TAG },
	{ "MRd tag=-1", TLP_F_TAG },
	{ "MRd requester=00:20.0", TLP_F_REQUESTER },
	{ "MRd length=0", TLP_F_LENGTH },
	{ "MRd bytes=8 length=1", TLP_F_LENGTH },
	{ "MRd bytes=2 first_be=f", TLP_F_FIRST_BE },
	{ "MRd address=1 first_be=e", TLP_F_ADDRESS },
	{ "MRd address=1 bytes=4096", TLP_F_BYTES },
	{ "MRd address=100000000 header_dws=3", TLP_F_ADDRESS },
	{ "MRd data=00", TLP_F_DATA },
	{ "MRd status=SC", TLP_F_STATUS },
	{ "MRd st=1 bytes=3", TLP_F_TH },
	{ "MRd st=1 th=0", TLP_F_ST },
	{ "MRd td=0 ecrc=00000000", TLP_F_ECRC },
	{ "MRd ecrc=0000", TLP_F_ECRC },
	{ "MRd prefixes=00000000", TLP_F_PREFIXES },
	{ "MRd prefixes=91000001 pasid=2", TLP_F_PASID },
	{ "MRd prefixes=91000001 pasid=3", TLP_F_PASID },
	{ "MWr prefixes=90010000 st=312", TLP_F_ST },
	{ "Msg name=PRG_Response target=03:00.0 body=0100000000000000", TLP_F_BODY },
	{ "MRd reserved=00000001", TLP_F_RESERVED },
	{ "MWr value=12", TLP_F_VALUE },
	{ "MWr value=0x100000000", TLP_F_VALUE },
	{ "MWr value=0x100 bytes=1", TLP_F_VALUE },
	{ "MWr value=1 bytes=9", TLP_F_BYTES },
	{ "MWr value=1 data=01", TLP_F_VALUE },
	{ "MWr data=0x1234", TLP_F_DATA },
	{ "MWr data=123", TLP_F_DATA },
	{ "MWr data=1234 bytes=4", TLP_F_BYTES },
	{ "MWr tag=1 st=2", TLP_F_ST },
	{ "IORd address=100000000", TLP_F_ADDRESS },
	{ "CfgRd0 address=0", TLP_F_ADDRESS },
	{ "CfgRd0 register=1000", TLP_F_REGISTER },
	{ "Cpl byte_count=0", TLP_F_BYTE_COUNT },
	{ "Cpl bytes=4", TLP_F_BYTES },
	{ "Swap address=2", TLP_F_ADDRESS },
	{ "Swap bytes=2 value=1", TLP_F_BYTES },
	{ "Msg name=ERR_COR code=31", TLP_F_NAME },
	{ "Msg name=ERR_COR vendor=1", TLP_F_VENDOR },
	{ "Msg code=7e vendor=1 body=0000000200000000", TLP_F_BODY },
};

TEST(a_refusal_names_its_culprit)
{
	static struct packet built;

	for (size_t i = 0; i < ARRAY_SIZE(refusals); i++) {
		ASSERT_GT(0, packet_from_words(&built, refusals[i].words))
			TH_LOG("%s", refusals[i].words);
		EXPECT_EQ(refusals[i].bad_field, built.error.field)
			TH_LOG("%s", refusals[i].words);
	}
}

TEST(bytes_that_are_no_packet)
{
	static struct packet packet;

	EXPECT_EQ(-ENODATA, packet_from_hex(&packet, ""));
	EXPECT_EQ(-ENODATA, packet_from_hex(&packet, "00000001 0000000f"));
	EXPECT_EQ(-ENODATA, packet_from_hex(&packet, "20000001 0000000f 00000001"));
	EXPECT_EQ(-ENOMSG, packet_from_hex(&packet, "91000001"));
	EXPECT_EQ(-EILSEQ, packet_from_hex(&packet, "40000001 0000000f 00000000 0102"));
	memset(packet.wire, 0x9e, sizeof(packet.wire));
	EXPECT_EQ(-EMLINK, tlp_parse(&packet.tlp, packet.wire, 64));
	memset(packet.wire, 0x40, sizeof(packet.wire));
	EXPECT_EQ(-E2BIG, tlp_parse(&packet.tlp, packet.wire, 12 + 4100));
}

TEST(a_cut_packet_breaks_no_rule)
{
	static struct packet packet;

	ASSERT_EQ(0, packet_from_words(&packet, "MWr bytes=64 td=1"));
	for (int size = 12; size <= packet.size; size++) {
		ASSERT_EQ(0, tlp_parse_cut(&packet.tlp, packet.wire, size));
		EXPECT_EQ(size < packet.size, packet.tlp.cut);
		EXPECT_EQ(0, tlp_check(&packet.tlp));
	}
}

static const struct {
	const char *request;
	enum tlp_status status;
	u32 header[3];
} answers[] = {
	{ "MRd address=1041 bytes=2 tag=769 tc=3 ro=1 ns=1 ido=1 requester=01:00.0", TLP_SC,
	  { 0x4ab83001, 0x03000002, 0x01000141 } },
	{ "MRd address=107c bytes=0", TLP_SC, { 0x4a000001, 0x03000001, 0x0000007c } },
	{ "MRd first_be=9", TLP_SC, { 0x4a000001, 0x03000004, 0 } },
	{ "MRd first_be=4 last_be=2", TLP_SC, { 0x4a000002, 0x03000004, 2 } },
	{ "MRd bytes=8 st=01", TLP_SC, { 0x4a000002, 0x03000008, 0 } },
	{ "MRd address=1010 bytes=100", TLP_UR, { 0x0a000000, 0x03002064, 0x10 } },
	{ "MRdLk", TLP_SC, { 0x4b000001, 0x03000004, 0 } },
	{ "MRdLk", TLP_UR, { 0x0b000000, 0x03002004, 0 } },
	{ "CfgRd0 register=3e bytes=1", TLP_SC, { 0x4a000001, 0x03000004, 0 } },
	{ "CfgRd0", TLP_CRS, { 0x0a000000, 0x03004004, 0 } },
	{ "IOWr address=71 bytes=1", TLP_SC, { 0x0a000000, 0x03000004, 0 } },
	{ "DMWr address=40 bytes=64", TLP_SC, { 0x0a000000, 0x03000004, 0 } },
	{ "CAS address=10 bytes=32", TLP_SC, { 0x4a000004, 0x03000010, 0 } },
	{ "Swap address=8 bytes=8", TLP_CA, { 0x0a000000, 0x03008008, 0 } },
};

TEST(completions_answer_as_specified)
{
	static struct packet request;
	struct tlp cpl;

	for (size_t i = 0; i < ARRAY_SIZE(answers); i++) {
		ASSERT_EQ(0, packet_from_words(&request, answers[i].request));
		tlp_init_completion(&cpl, &request.tlp, 0x0300, answers[i].status);
		EXPECT_EQ(0, memcmp(answers[i].header, cpl.dw, sizeof(answers[i].header)))
			TH_LOG("%s: %08x %08x %08x", answers[i].request, cpl.dw[0], cpl.dw[1],
			       cpl.dw[2]);
	}
}

static const struct {
	const char *words, *body;
} bodies[] = {
	{ "Msg name=LTR body=0000000088468846", "snoop 71680 ns, no-snoop 71680 ns" },
	{ "Msg name=LTR body=0000000000009401", "snoop 33554432 ns, no-snoop no requirement" },
	{ "Msg name=LTR body=0000000080059801", "snoop in a reserved unit, no-snoop 5 ns" },
	{ "MsgD name=Set_Slot_Power_Limit data=4b00", "75 W" },
	{ "MsgD name=Set_Slot_Power_Limit data=fa01", "25.0 W" },
	{ "MsgD name=Set_Slot_Power_Limit data=0503", "0.005 W" },
	{ "MsgD name=Set_Slot_Power_Limit data=f200", "300 W" },
	{ "MsgD name=Set_Slot_Power_Limit data=ff00", "more than 600 W" },
	{ "Msg code=7e vendor=8086", "vendor 0x8086" },
	{ "Msg code=7f body=0000000108000000", "vendor 0x0001 (PCI-SIG), Device Readiness Status" },
	{ "Msg name=ERR_COR", "" },
};

TEST(message_bodies_in_words)
{
	static struct packet message;
	char text[128];

	for (size_t i = 0; i < ARRAY_SIZE(bodies); i++) {
		ASSERT_EQ(0, packet_from_words(&message, bodies[i].words));
		tc_message_body(&message.tlp, text, sizeof(text));
		EXPECT_STREQ(bodies[i].body, text);
	}
}

TEST(requests_split_at_their_limit_and_at_4k)
{
	EXPECT_EQ(512, tlp_request_chunk(0x1000, 4096, 512));
	EXPECT_EQ(127, tlp_request_chunk(0x1001, 4096, 128));
	EXPECT_EQ(3, tlp_request_chunk(0x1ffd, 100, 512));
	EXPECT_EQ(9, tlp_request_chunk(0x1000, 9, 512));
	EXPECT_EQ(16, tlp_request_chunk(U64_MAX - 15, U64_MAX, 4096));
}

TEST_HARNESS_MAIN
