// SPDX-License-Identifier: GPL-2.0-only
/* Faults in the fabric, and where each error lands. */
#include "fabric_rig.h"

#define READ_MEM	"MRd address=80000000 bytes=4"
#define FIRST_ERROR	(FABRIC_AER + PCI_ERR_CAP)
#define HEADER_LOG	(FABRIC_AER + PCI_ERR_HEADER_LOG)
#define SOURCES		(FABRIC_AER + PCI_ERR_ROOT_ERR_SRC)

/* Device Status, both AER status registers, the first error, and the root port's status */
static const char *errors(u32 index)
{
	static char text[64];
	u32 status = config(index, DEVSTA, 2), uncorrectable = config(index, UNCOR_STATUS, 4);
	u32 correctable = config(index, COR_STATUS, 4), first = config(index, FIRST_ERROR, 4) & 31;

	sprintf(text, "%x %x %x %u root %x", status, uncorrectable, correctable,
		uncorrectable ? first : 0, config(PORT, ROOT_STATUS, 4));
	return text;
}

TEST(an_unsupported_read_is_advisory)
{
	open_fabric(BUILT_IN);
	rig.flags = 0;
	ask("MRd address=80020010 bytes=8 tag=9");
	EXPECT_STREQ("9 100000 2000 20 root 1", errors(MEM));
	EXPECT_EQ(0x00000002, config(MEM, HEADER_LOG, 4));
	EXPECT_EQ(0x000009ff, config(MEM, HEADER_LOG + 4, 4));
	EXPECT_EQ(0x80020010, config(MEM, HEADER_LOG + 8, 4));
	EXPECT_EQ(0x0300, config(PORT, SOURCES, 4));
	EXPECT_TRUE(config(ROOT, PCI_STATUS, 2) & PCI_STATUS_REC_MASTER_ABORT);
}

TEST(an_unsupported_write_is_non_fatal)
{
	open_fabric(BUILT_IN);
	ask("MWr address=80020010 value=1");
	EXPECT_STREQ("a 100000 0 20 root 24", errors(MEM));
	EXPECT_EQ(0x03000000, config(PORT, SOURCES, 4));
	ask("MWr address=80180000 value=1");
	EXPECT_EQ(0x2c, config(PORT, ROOT_STATUS, 4));
	EXPECT_EQ(0x03000000, config(PORT, SOURCES, 4));
}

TEST(the_log_keeps_the_first_error_until_it_is_cleared)
{
	open_fabric(BUILT_IN);
	ask("MWr address=80020010 value=1");
	ask("MWr address=80000020 value=1 ep=1");
	EXPECT_STREQ("a 101000 0 20 root 2c", errors(MEM));
	EXPECT_EQ(0x80020010, config(MEM, HEADER_LOG + 8, 4));
	configure(MEM, UNCOR_STATUS, 4, PCI_ERR_UNC_UNSUP);
	ask("MWr address=80000030 value=1 ep=1");
	EXPECT_EQ(12, config(MEM, FIRST_ERROR, 4) & 31);
	EXPECT_EQ(0x80000030, config(MEM, HEADER_LOG + 8, 4));
}

TEST(mask_severity_and_enables_decide_the_message)
{
	static const struct {
		u32 index, offset, bytes, value;
		const char *errors;
	} cases[] = {
		{ MEM, FABRIC_AER + PCI_ERR_UNCOR_MASK, 4, PCI_ERR_UNC_UNSUP,
		  "a 100000 0 0 root 0" },
		{ MEM, FABRIC_AER + PCI_ERR_UNCOR_SEVER, 4, PCI_ERR_UNC_UNSUP,
		  "c 100000 0 20 root 54" },
		{ MEM, DEVCTL, 2, PCI_EXP_DEVCTL_NFERE, "a 100000 0 20 root 0" },
		{ MEM, DEVCTL, 2, PCI_EXP_DEVCTL_URRE, "a 100000 0 20 root 0" },
		{ SWITCH, PCI_BRIDGE_CONTROL, 2, 0, "a 100000 0 20 root 0" },
	};

	for (size_t i = 0; i < ARRAY_SIZE(cases); i++) {
		open_fabric(BUILT_IN);
		configure(cases[i].index, cases[i].offset, cases[i].bytes, cases[i].value);
		ask("MWr address=80020010 value=1");
		EXPECT_STREQ(cases[i].errors, errors(MEM));
	}
}

TEST(a_masked_advisory_error_goes_no_further)
{
	open_fabric(BUILT_IN);
	configure(MEM, FABRIC_AER + PCI_ERR_COR_MASK, 4, PCI_ERR_COR_ADV_NFAT);
	ask("MRd address=80020010 bytes=4");
	EXPECT_STREQ("9 0 2000 0 root 0", errors(MEM));
}

TEST(malformed_tlps_need_the_flag_and_die_at_the_first_receiver)
{
	static const char crosses[] = "MRd address=80000ffc length=2 first_be=f last_be=f";

	open_fabric(BUILT_IN);
	EXPECT_ENDS("refused malformed 00:00.0", ask(crosses));
	rig.flags |= TLPCRAFT_F_MALFORMED;
	EXPECT_ENDS("dropped malformed-request 01:00.0", ask(crosses));
	EXPECT_STREQ("4 40000 0 18 root 54", errors(SWITCH));

	/* Only the completer judges an atomic's operand. */
	EXPECT_ENDS("dropped malformed-request 03:00.0",
		    ask("Swap address=80000004 data=0000000000000000"));
}

TEST(a_payload_above_mps_is_malformed)
{
	struct answer *write;

	open_fabric(BUILT_IN);
	write = ask("MWr address=80000000 data=%0264d", 0);
	EXPECT_ENDS("dropped malformed-request 01:00.0", write);
	EXPECT_STREQ("mps", write->cause.name);
}

TEST(poison_changes_nothing)
{
	open_fabric(BUILT_IN);
	EXPECT_ENDS("dropped poisoned-write 03:00.0", ask("MWr address=80000000 value=1 ep=1"));
	EXPECT_STREQ("2 1000 0 12 root 24", errors(MEM));
	EXPECT_ENDS("completed UR poisoned-write 03:00.0",
		    ask("Swap address=80000000 value=1 ep=1"));
	EXPECT_ENDS("completed UR poisoned-write 03:00.0",
		    ask("CfgWr1 target=03:00.0 register=4 bytes=2 value=0 ep=1"));
	EXPECT_EQ(0, peek(MEM_BAR));
	EXPECT_TRUE(config(MEM, PCI_STATUS, 2) & config(SWITCH, PCI_STATUS, 2) &
		    PCI_STATUS_DETECTED_PARITY);
}

TEST(each_fault_and_where_it_lands)
{
	static const struct {
		const char *fault, *ends;
		u32 at;
		const char *errors;
	} cases[] = {
		{ "ur", "completed UR fault 03:00.0", MEM, "9 100000 2000 20 root 1" },
		{ "ca", "completed CA fault 03:00.0", MEM, "1 8000 2000 15 root 1" },
		{ "drop", "timeout fault 03:00.0", ROOT, "2 4000 0 14 root 0" },
		{ "delay", "completed SC", ROOT, "0 0 0 0 root 0" },
		{ "tag", "timeout unexpected-completion 00:00.0", ROOT, "3 14000 2000 16 root 0" },
		{ "byte-count", "timeout wrong-byte-count 00:00.0", ROOT,
		  "3 14000 2000 16 root 0" },
		{ "lower-address", "timeout wrong-lower-address 00:00.0", ROOT,
		  "3 14000 2000 16 root 0" },
		{ "poison", "completed SC poisoned-data 03:00.0", ROOT, "1 1000 2000 12 root 0" },
	};

	for (size_t i = 0; i < ARRAY_SIZE(cases); i++) {
		open_fabric(BUILT_IN);
		set(MEM, "fault", cases[i].fault);
		set(MEM, "fault_count", "1");
		EXPECT_ENDS(cases[i].ends, ask(READ_MEM));
		EXPECT_STREQ(cases[i].errors, errors(cases[i].at));
		EXPECT_ENDS("completed SC", ask(READ_MEM));
		EXPECT_STREQ("none", get(MEM, "fault"));
		EXPECT_TRUE(is_idle());
	}
}

TEST(a_requester_checks_where_a_read_was_split)
{
	open_fabric(BUILT_IN "mem - fault=drop");
	rig.flags |= TLPCRAFT_F_MALFORMED;
	start("MRd address=80000000 bytes=8");
	EXPECT_ENDS("dropped malformed-request 00:00.0",
		    ask_from(MEM, "CplD tag=0 byte_count=8 data=01020304"));
}

TEST(a_fault_spares_config_requests_unless_told)
{
	open_fabric(BUILT_IN "mem - fault=ca");
	EXPECT_ENDS("completed SC", ask("CfgRd1 target=03:00.0"));
	set(MEM, "fault_on", "config");
	EXPECT_ENDS("completed CA fault 03:00.0", ask("CfgRd1 target=03:00.0"));
	EXPECT_ENDS("completed SC", ask(READ_MEM));
}

TEST(a_completion_later_than_the_timeout_is_unexpected)
{
	open_fabric(BUILT_IN "mem - fault=delay,fault_delay=60ms");
	EXPECT_ENDS("timeout fault 03:00.0", ask(READ_MEM));
	EXPECT_STREQ("3 14000 2000 14 root 0", errors(ROOT));
}

TEST(a_device_reports_its_own_timeout_and_unexpected_completion)
{
	open_fabric(BUILT_IN "root - fault=drop");
	ask_from(DMA, "MRd address=10000000 bytes=4 requester=04:00.0");
	EXPECT_STREQ("2 4000 0 14 root 24", errors(DMA));
	EXPECT_ENDS("dropped unexpected-completion 03:00.0",
		    ask("Cpl requester=03:00.0 tag=3 byte_count=4"));
	EXPECT_STREQ("1 10000 2000 16 root 25", errors(MEM));
}

TEST(ecrc_is_made_and_checked_only_where_enabled)
{
	static const char bad[] = "MWr address=80000000 value=1 td=1 ecrc=00000000";
	struct answer *read;

	open_fabric(BUILT_IN);
	rig.flags |= TLPCRAFT_F_MALFORMED;
	EXPECT_FALSE(ask(READ_MEM " td=1")->cpl[0].has_ecrc);
	EXPECT_ENDS("posted", ask(bad));

	configure(MEM, FIRST_ERROR, 4, PCI_ERR_CAP_ECRC_GENE | PCI_ERR_CAP_ECRC_CHKE);
	read = ask(READ_MEM);
	EXPECT_TRUE(read->cpl[0].has_ecrc);
	EXPECT_EQ(0, tlp_check(read->cpl));
	EXPECT_ENDS("completed SC", ask("CfgRd0 target=03:00.0 td=1 tag=9"));
	EXPECT_ENDS("dropped ecrc 03:00.0", ask(bad));
	EXPECT_STREQ("2 80000 0 19 root 24", errors(MEM));
	EXPECT_ENDS("dropped ecrc 03:00.0", ask(READ_MEM " tag=9 td=1 ecrc=00000000"));
}

TEST(a_bad_ecrc_comes_before_malformed_and_unsupported)
{
	static const char *const requests[] = {
		"MRd address=80020000 bytes=4",
		"FetchAdd address=80000004 bytes=8 value=1",
	};

	for (size_t i = 0; i < ARRAY_SIZE(requests); i++) {
		open_fabric(BUILT_IN "root - ecrc=on");
		rig.flags |= TLPCRAFT_F_MALFORMED;
		EXPECT_ENDS("dropped ecrc 03:00.0", ask("%s td=1 ecrc=00000000", requests[i]));
		EXPECT_STREQ("2 80000 0 19 root 24", errors(MEM));
	}
}

TEST(a_flip_in_a_switch_passes_every_lcrc_and_fails_the_ecrc)
{
	open_fabric(BUILT_IN "switch - fault=flip,fault_count=1");
	restart_trace();
	poke(MEM_BAR, 0x10);
	EXPECT_EQ(0x11, peek(MEM_BAR));
	EXPECT_STREQ("0 0 0 0 root 0", errors(MEM));

	set(ROOT, "ecrc", "on");
	set(SWITCH, "fault", "flip");
	EXPECT_ENDS("dropped ecrc 03:00.0", ask("MWr address=80000000 value=4"));
	EXPECT_ENDS("timeout ecrc 00:00.0", ask(READ_MEM));
	EXPECT_EQ(0, count_events(NAK, NULL));
}

TEST(a_flip_on_a_link_is_replayed_and_correctable)
{
	open_fabric(BUILT_IN "root - ecrc=on\ndown0 - link_errors=1");
	restart_trace();
	poke(MEM_BAR, 0x10);
	EXPECT_EQ(1, count_events(NAK, NULL));
	EXPECT_EQ(1, count_events(REPLAY, NULL));
	EXPECT_EQ(0x10, peek(MEM_BAR));
	EXPECT_STREQ("1 0 40 0 root 1", errors(MEM));

	set(DOWN0, "link_errors", "4");
	poke(MEM_BAR, 0x20);
	EXPECT_STREQ("1 0 100 0 root 3", errors(DOWN0));
}

/* zlib.crc32(bytes.fromhex("0000" "40000001" "0000000f" "80000000" "78563412")), little-endian */
TEST(sequence_numbers_count_and_the_lcrc_covers_them)
{
	unsigned int next = 0;

	open_fabric("root - enumerate=off\nport root model=root-port\nmem port model=memory");
	for (int i = 0; i < 4100; i++) {
		restart_trace();
		ask_from(1, "MWr address=80000000 data=78563412");
		for_each_event(seen, ACK) {
			ASSERT_EQ(next++ % 4096, seen->event.arg[0]);
			EXPECT_EQ(i % 4096 == 0, seen->event.arg[1] == 0xf7f25896);
		}
	}
	EXPECT_EQ(4100, next);
}

TEST_HARNESS_MAIN
