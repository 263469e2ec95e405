// SPDX-License-Identifier: GPL-2.0-only
/* The fabric's completers and requesters: splitting, atomics, locks, retries and tags. */
#include "fabric_rig.h"

/* As Length:Byte Count:Lower Address */
static const char *parts(const struct answer *answer)
{
	static char text[1024];
	int at = 0;

	for (unsigned int i = 0; i < answer->nr_cpls; i++)
		at += sprintf(text + at, "%s%u:%u:%x", i ? " " : "", tlp_length(&answer->cpl[i]),
			      tlp_byte_count(&answer->cpl[i]), tlp_lower_address(&answer->cpl[i]));
	return text;
}

static const char *hex(const struct answer *answer)
{
	static char text[129];

	for (unsigned int i = 0; i < answer->size; i++)
		sprintf(text + 2 * i, "%02x", answer->data[i]);
	return answer->size ? text : verdict(answer);
}

TEST(device_control_decides_the_split)
{
	static const u32 path[] = { PORT, SWITCH, DOWN0, MEM };
	struct answer *read;

	open_fabric(BUILT_IN);
	rig.flags = 0;
	read = ask("MRd address=80001000 bytes=512 tag=5");
	EXPECT_STREQ("32:512:0 32:384:0 32:256:0 32:128:0", parts(read));
	for (int i = 0; i < 4; i++)
		EXPECT_EQ(5, tlp_tag(&read->cpl[i]));
	EXPECT_ENDS("refused above-mrrs 00:00.0", ask("MRd address=80001000 bytes=1024"));

	for (size_t i = 0; i < ARRAY_SIZE(path); i++)
		change_bits(path[i], DEVCTL, 0x70e0, 0x3020);
	EXPECT_STREQ("64:1024:0 64:768:0 64:512:0 64:256:0",
		     parts(ask("MRd address=80001000 bytes=1024")));

	change_bits(DOWN0, DEVCTL, PCI_EXP_DEVCTL_PAYLOAD, 0);
	EXPECT_ENDS("timeout malformed-completion 02:00.0", ask("MRd address=80001000 bytes=256"));
}

TEST(completions_end_on_the_completers_boundary)
{
	open_fabric(BUILT_IN);
	EXPECT_STREQ("8:256:60 32:224:0 24:96:0", parts(ask("MRd address=80000060 bytes=256")));
	EXPECT_STREQ("32:128:1 1:1:0", parts(ask("MRd address=80001001 bytes=128")));
	EXPECT_STREQ("24:256:60 32:160:40 8:32:40",
		     parts(ask_from(DMA, "MRd address=10000060 bytes=256 requester=04:00.0")));
	set(ROOT, "split", "rcb");
	EXPECT_STREQ("8:128:60 16:96:0 8:32:40",
		     parts(ask_from(DMA, "MRd address=10000060 bytes=128 requester=04:00.0")));
}

TEST(seeded_splits_differ_and_are_all_legal)
{
	unsigned int counts = 0;

	open_fabric(BUILT_IN "root - mps=512\nmem - split=seeded");
	for (int i = 0; i < 100; i++) {
		struct answer *read = ask("MRd address=80000000 bytes=512");

		ASSERT_EQ(512, read->size);
		for (unsigned int part = 0; part < read->nr_cpls; part++)
			EXPECT_EQ(0, tlp_length(&read->cpl[part]) % 32);
		counts |= BIT(read->nr_cpls);
	}
	EXPECT_EQ(0x1e, counts);
}

TEST(byte_enables_pick_the_bytes)
{
	open_fabric(BUILT_IN);
	ask("MWr address=80000000 data=1111111111111111");
	ask("MWr address=80000000 length=2 first_be=5 last_be=a data=a0a1a2a3a4a5a6a7");
	EXPECT_STREQ("a011a21111a511a7", hex(ask("MRd address=80000000 bytes=8")));
	EXPECT_STREQ("2:5:1", parts(ask("MRd address=80000000 length=2 first_be=a last_be=2")));

	EXPECT_ENDS("posted", ask("MWr address=80000000 length=1 first_be=0 data=ffffffff"));
	EXPECT_EQ(0x11a211a0, peek(MEM_BAR));
	EXPECT_STREQ("1:1:44", parts(ask("MRd address=80000044 length=1 first_be=0")));

	EXPECT_STREQ("0:4:0", parts(ask("IOWr address=1004 length=1 first_be=9 data=01020304")));
	EXPECT_STREQ("01000004", hex(ask("IORd address=1004 bytes=4")));
	ask("CfgWr1 target=03:00.0 register=10 length=1 first_be=4 data=ffffffff");
	EXPECT_EQ(0x80ff0000, config(MEM, PCI_BASE_ADDRESS_0, 4));
}

TEST(atomics_of_each_size)
{
	open_fabric(BUILT_IN);
	ask("MWr address=80000000 data=ffffffff00000000");
	EXPECT_STREQ("ffffffff00000000",
		     hex(ask("FetchAdd address=80000000 data=0100000000000000")));
	EXPECT_STREQ("01000000", hex(ask("FetchAdd address=80000004 data=ffffffff")));
	EXPECT_STREQ("00000000", hex(ask("Swap address=80000004 data=0a0b0c0d")));
	EXPECT_STREQ("000000000a0b0c0d", hex(ask("Swap address=80000000 data=0102030405060708")));
	EXPECT_STREQ("01020304", hex(ask("CAS address=80000000 data=01020305ffffffff")));
	EXPECT_STREQ("01020304", hex(ask("CAS address=80000000 data=0102030411121314")));
	EXPECT_STREQ("1112131405060708",
		     hex(ask("CAS address=80000000 data=11121314050607082122232425262728")));
	ask("CAS address=80000000 data=21222324252627280000000000000000%s",
	    "303132333435363738393a3b3c3d3e3f");
	EXPECT_STREQ("303132333435363738393a3b3c3d3e3f", hex(ask("MRd address=80000000 bytes=16")));
}

TEST(what_a_completer_does_not_support)
{
	open_fabric(BUILT_IN "mem - atomics=32,bar1=mem32 16");
	EXPECT_ENDS("completed UR atomic-size 03:00.0",
		    ask("Swap address=80000000 data=0102030405060708"));
	EXPECT_ENDS("completed CA atomic-on-register 04:00.0",
		    ask("Swap address=80100008 value=1"));
	EXPECT_ENDS("completed UR no-dmwr 03:00.0", ask("DMWr address=80000000 data=01020304"));
	EXPECT_ENDS("completed UR no-ats 03:00.0", ask("MRd address=80000000 bytes=8 at=1"));
	EXPECT_ENDS("completed UR past-bar 03:00.0", ask("MRd address=80010008 bytes=12"));
	EXPECT_STREQ("0:12:8", parts(ask("MRd address=80010008 bytes=12")));
	configure(DOWN0, DEVCTL2, 2, PCI_EXP_DEVCTL2_ATOMIC_EGRESS_BLOCK);
	EXPECT_ENDS("completed CA atomic-blocked 02:00.0", ask("Swap address=80000000 value=1"));
}

TEST(a_lock_keeps_others_out_until_unlock)
{
	struct answer *peer;

	open_fabric(BUILT_IN);
	EXPECT_EQ(TLP_CPLDLK, ask("MRdLk address=80000000 bytes=4")->cpl[0].kind);
	EXPECT_ENDS("stalled locked 01:00.0", ask_from(DMA, "MWr address=10000000 value=9"));
	peer = start_from(DMA, "MWr address=80000000 bytes=4 value=2");
	poke(MEM_BAR, 1);
	EXPECT_EQ(1, peek(MEM_BAR));
	ask("Msg name=Unlock");
	wait_for_all();
	EXPECT_ENDS("posted", peer);
	EXPECT_EQ(2, peek(MEM_BAR));
}

TEST(a_failed_lock_still_needs_its_unlock)
{
	struct answer *read;

	open_fabric(BUILT_IN);
	read = ask("MRdLk address=80110000 bytes=4");
	EXPECT_ENDS("completed UR not-legacy 04:00.0", read);
	EXPECT_EQ(TLP_CPLLK, read->cpl[0].kind);
	EXPECT_ENDS("posted", ask_from(MEM, "MWr address=10000000 value=1"));
	EXPECT_ENDS("stalled locked 02:01.0", ask_from(MEM, "MWr address=80110000 value=1"));
	ask("Msg name=Unlock");
	EXPECT_ENDS("posted", ask_from(MEM, "MWr address=80110000 value=1"));
	EXPECT_ENDS("completed UR lock-from-below 02:01.0",
		    ask_from(DMA, "MRdLk address=80000000 bytes=4 requester=04:00.0"));
}

TEST(each_reset_is_followed_by_crs_which_the_root_retries)
{
	for (int kind = 0; kind < 3; kind++) {
		open_fabric(BUILT_IN);
		ask("MWr address=80010000 value=1");
		if (kind == 0) {
			change_bits(MEM, DEVCTL, 0, PCI_EXP_DEVCTL_BCR_FLR);
		} else if (kind == 1) {
			configure(MEM, FABRIC_PM + PCI_PM_CTRL, 2, 3);
			configure(MEM, FABRIC_PM + PCI_PM_CTRL, 2, 0);
		} else {
			configure(DOWN0, PCI_BRIDGE_CONTROL, 2, PCI_BRIDGE_CTL_BUS_RESET);
			EXPECT_ENDS("completed UR link-down 02:00.0", ask("CfgRd1 target=03:00.0"));
			configure(DOWN0, PCI_BRIDGE_CONTROL, 2, 0);
		}
		restart_trace();
		EXPECT_ENDS("completed SC crs-retried 03:00.0",
			    ask("CfgRd1 target=03:00.0 register=0"));
		EXPECT_EQ(8, count_events(SENT, NULL));
		EXPECT_EQ(0, config(MEM, PCI_BASE_ADDRESS_0, 4));
		EXPECT_EQ(PCI_ERR_UNC_UNSUP, config(MEM, UNCOR_STATUS, 4));
	}
}

TEST(an_flr_keeps_the_mps_and_the_rcb)
{
	open_fabric(BUILT_IN "root - mps=256,mrrs=1024,rcb=128");
	change_bits(MEM, DEVCTL, 0, PCI_EXP_DEVCTL_BCR_FLR);
	EXPECT_EQ(0x2830, config(MEM, DEVCTL, 2));
	EXPECT_EQ(PCI_EXP_LNKCTL_RCB, config(MEM, FABRIC_EXP + PCI_EXP_LNKCTL, 2));

	configure(MEM, PCI_BASE_ADDRESS_0, 4, MEM_BAR);
	configure(MEM, PCI_COMMAND, 2, PCI_COMMAND_MEMORY);
	EXPECT_ENDS("posted", ask("MWr address=80000000 bytes=256"));

	configure(MEM, FABRIC_PM + PCI_PM_CTRL, 2, 3);
	configure(MEM, FABRIC_PM + PCI_PM_CTRL, 2, 0);
	EXPECT_EQ(0x2810, config(MEM, DEVCTL, 2));
}

TEST(a_bridge_in_d3hot_passes_no_config_requests)
{
	static const struct {
		u32 bridge;
		const char *verdict;
	} cases[] = {
		{ PORT, "completed UR d3hot 00:01.0" },
		{ SWITCH, "completed UR d3hot 01:00.0" },
		{ DOWN0, "completed UR d3hot 02:00.0" },
	};

	open_fabric(BUILT_IN);
	for (size_t i = 0; i < ARRAY_SIZE(cases); i++) {
		configure(cases[i].bridge, FABRIC_PM + PCI_PM_CTRL, 2, 3);
		EXPECT_ENDS(cases[i].verdict, ask("CfgRd1 target=03:00.0"));
		configure(cases[i].bridge, FABRIC_PM + PCI_PM_CTRL, 2, 0);
		EXPECT_ENDS("completed SC", ask("CfgRd1 target=03:00.0"));
	}
}

TEST(a_read_above_the_mrrs_names_the_function_that_limits_it)
{
	open_fabric(BUILT_IN);
	EXPECT_ENDS("refused above-mrrs 00:00.0", ask("MRd address=80000000 bytes=1024"));
	change_bits(ROOT, DEVCTL, PCI_EXP_DEVCTL_READRQ, PCI_EXP_DEVCTL_READRQ_128B);
	EXPECT_ENDS("refused above-mrrs 00:01.0", ask("MRd address=80000000 bytes=1024"));
	change_bits(PORT, DEVCTL, PCI_EXP_DEVCTL_READRQ, PCI_EXP_DEVCTL_READRQ_128B);
	EXPECT_ENDS("refused above-mrrs 00:00.0", ask("MRd address=80000000 bytes=256"));
}

TEST(software_visibility_shows_crs_as_vendor_0001)
{
	open_fabric(BUILT_IN "mem - reset_crs=3");
	configure(PORT, FABRIC_EXP + PCI_EXP_RTCTL, 2, PCI_EXP_RTCTL_CRSSVE);
	change_bits(MEM, DEVCTL, 0, PCI_EXP_DEVCTL_BCR_FLR);
	EXPECT_EQ(0xffff0001, config(MEM, PCI_VENDOR_ID, 4));
	EXPECT_ENDS("completed SC crs-visible 03:00.0",
		    ask("CfgRd1 target=03:00.0 register=0 bytes=2"));
	EXPECT_ENDS("completed SC crs-retried 03:00.0",
		    ask("CfgRd1 target=03:00.0 register=0 bytes=1"));
	EXPECT_EQ(0x746c, config(MEM, PCI_VENDOR_ID, 2));
}

TEST(endless_crs_ends_after_a_second)
{
	struct answer *write;

	open_fabric(BUILT_IN "mem - fault=crs");
	write = ask("CfgWr1 target=03:00.0 register=4 bytes=2 value=0");
	EXPECT_ENDS("completed CRS crs-endless 03:00.0", write);
	EXPECT_GE(write->result.end_ns, 1000000000);
	EXPECT_LT(write->result.end_ns, 1100000000);
	EXPECT_ENDS("completed SC", ask("MRd address=80000000 bytes=4"));
	EXPECT_TRUE(is_idle());
}

TEST(each_tag_pool_fills_and_then_requests_wait)
{
	static const struct {
		const char *bits;
		unsigned int first, count;
	} pools[] = { { "5", 0, 32 }, { "8", 0, 256 }, { "10", 256, 768 } };

	for (size_t i = 0; i < ARRAY_SIZE(pools); i++) {
		unsigned int next = pools[i].first;
		struct answer *extra;

		open_fabric(BUILT_IN);
		set(ROOT, "tag_bits", pools[i].bits);
		restart_trace();
		for (unsigned int n = 0; n < pools[i].count; n++)
			start("MRd address=80000000 bytes=4");
		EXPECT_EQ(0, count_events(HELD, "tag"));
		extra = start("MRd address=80000000 bytes=4");
		EXPECT_EQ(1, count_events(HELD, "tag"));
		for_each_event(seen, SENT)
			EXPECT_EQ(next++, tlp_tag(&seen->tlp));
		EXPECT_EQ(pools[i].first + pools[i].count, next);

		wait_for_all();
		EXPECT_ENDS("completed SC", extra);
		EXPECT_EQ(pools[i].first, tlp_tag(extra->cpl));
		EXPECT_TRUE(is_idle());
	}
}

TEST(a_tag_in_use_is_refused_for_that_requester_alone)
{
	open_fabric(BUILT_IN);
	rig.flags = 0;
	start("MRd address=80000000 bytes=4 tag=7");
	EXPECT_ENDS("refused tag-in-use 00:00.0", ask("IORd address=1000 bytes=4 tag=7"));
	EXPECT_ENDS("completed SC", ask("MRd address=80000000 bytes=4 tag=7 requester=00:02.0"));
	wait_for_all();
	EXPECT_ENDS("completed SC", ask("MRd address=80000000 bytes=4 tag=7"));
}

TEST(completions_out_of_order_find_their_requests)
{
	struct answer *slow, *fast;

	open_fabric(BUILT_IN);
	poke(MEM_BAR, 1);
	poke(MEM_BAR + 4, 2);
	set(MEM, "fault", "delay");
	set(MEM, "fault_count", "1");
	slow = start("MRd address=80000000 bytes=4");
	fast = start("MRd address=80000004 bytes=4");
	wait_for_all();
	EXPECT_EQ(1, value_of(slow));
	EXPECT_EQ(2, value_of(fast));
	EXPECT_GT(slow->result.end_ns, fast->result.end_ns + 900000);
}

TEST(the_timeout_is_the_one_in_device_control_2)
{
	struct answer *read;

	open_fabric(BUILT_IN "mem - fault=drop");
	EXPECT_EQ(50000000, ask("MRd address=80000000 bytes=4")->result.end_ns);
	configure(ROOT, DEVCTL2, 2, 1);
	read = ask("MRd address=80000000 bytes=4");
	EXPECT_EQ(100000, read->result.end_ns - read->result.start_ns);

	set(MEM, "fault", "none");
	set(MEM, "latency", "200us");
	EXPECT_ENDS("timeout completion-timeout 00:00.0", ask("MRd address=80000000 bytes=4"));

	set(MEM, "fault", "drop");
	configure(ROOT, DEVCTL2, 2, PCI_EXP_DEVCTL2_COMP_TMOUT_DIS);
	EXPECT_ENDS("stalled timeout-disabled 00:00.0", ask("MRd address=80000000 bytes=4"));
	EXPECT_TRUE(is_idle());
}

TEST(a_completion_made_by_hand_can_answer_a_request)
{
	struct answer *read;

	open_fabric(BUILT_IN "mem - fault=drop");
	read = start("MRd address=80000000 bytes=4");
	EXPECT_ENDS("posted", ask_from(MEM, "CplD tag=0 byte_count=4 data=01020304"));
	wait_for_all();
	EXPECT_EQ(0x04030201, value_of(read));
}

TEST_HARNESS_MAIN
