// SPDX-License-Identifier: GPL-2.0-only
/* Enumeration, config space and routing in the fabric. */
#include "fabric_rig.h"

TEST(the_built_in_fabric_is_enumerated)
{
	static const u16 ids[] = { 0x0000, 0x0008, 0x0100, 0x0200, 0x0300, 0x0208, 0x0400 };

	open_fabric(BUILT_IN);
	for (u32 i = 0; i < ARRAY_SIZE(ids); i++) {
		EXPECT_EQ(ids[i], listed(i).id);
		EXPECT_EQ(0, config(i, UNCOR_STATUS, 4) | config(i, COR_STATUS, 4));
		EXPECT_EQ(0, config(i, DEVSTA, 2));
	}
	EXPECT_EQ(0x040100, config(PORT, PCI_PRIMARY_BUS, 4));
	EXPECT_EQ(0x040201, config(SWITCH, PCI_PRIMARY_BUS, 4));
	EXPECT_EQ(0x80108000, config(SWITCH, PCI_MEMORY_BASE, 4));
	EXPECT_EQ(0x80000000, config(MEM, PCI_BASE_ADDRESS_0, 4));
	EXPECT_EQ(0xc, config(MEM, PCI_BASE_ADDRESS_2, 4));
	EXPECT_EQ(1, config(MEM, PCI_BASE_ADDRESS_3, 4));
	EXPECT_EQ(0x1001, config(MEM, PCI_BASE_ADDRESS_4, 4));
	EXPECT_EQ(128, listed(MEM).max_write);
	EXPECT_EQ(512, listed(MEM).max_read);
	EXPECT_TRUE(is_idle());
}

TEST(a_read_says_which_way_it_went)
{
	char path[128] = "";
	struct answer *read;

	open_fabric(BUILT_IN);
	restart_trace();
	read = ask("MRd address=80000012 bytes=2");
	for_each_event(seen, HOP)
		sprintf(path + strlen(path), "%s>%u ", seen->detail, seen->event.to);
	EXPECT_STREQ("window>1 link>2 window>3 link>4 link>3 upstream>2 link>1 function>0 ", path);
	EXPECT_EQ(0x300, read->result.function);
	EXPECT_EQ(0, read->result.bar);
	EXPECT_EQ(0x12, read->result.offset);
	EXPECT_EQ(TLPCRAFT_ORIGIN_MODEL, read->result.origin);
}

TEST(registers_have_ro_rw_and_rw1c_bits)
{
	open_fabric(BUILT_IN);
	configure(MEM, PCI_VENDOR_ID, 4, 0);
	EXPECT_EQ(0x746c, config(MEM, PCI_VENDOR_ID, 2));
	configure(MEM, PCI_BASE_ADDRESS_0, 4, ~0U);
	EXPECT_EQ(0xffff0000, config(MEM, PCI_BASE_ADDRESS_0, 4));
	configure(MEM, PCI_BASE_ADDRESS_4, 4, ~0U);
	EXPECT_EQ(0xffffff01, config(MEM, PCI_BASE_ADDRESS_4, 4));
	configure(MEM, PCI_BASE_ADDRESS_1, 4, ~0U);
	EXPECT_EQ(0, config(MEM, PCI_BASE_ADDRESS_1, 4));
	EXPECT_EQ(0, config(MEM, 0xffc, 4));

	ask("MRd address=80000000 bytes=4");
	configure(MEM, DEVSTA, 2, 0);
	EXPECT_EQ(PCI_EXP_DEVSTA_URD | PCI_EXP_DEVSTA_CED, config(MEM, DEVSTA, 2));
	configure(MEM, DEVSTA, 2, PCI_EXP_DEVSTA_URD);
	EXPECT_EQ(PCI_EXP_DEVSTA_CED, config(MEM, DEVSTA, 2));
}

TEST(a_blank_fabric_can_be_enumerated_by_hand)
{
	struct answer *read;

	open_fabric("root - enumerate=off\nport root model=root-port\nmem port model=memory");
	EXPECT_TRUE(listed(2).flags & TLPCRAFT_FN_UNNUMBERED);
	EXPECT_ENDS("completed UR no-bus 00:00.0", ask("CfgRd1 target=07:00.0 register=0"));

	configure(1, PCI_PRIMARY_BUS, 4, 0x070700);
	read = ask("CfgRd1 target=07:00.0 register=0");
	EXPECT_ENDS("completed SC", read);
	EXPECT_EQ(0, tlp_sender(read->cpl));
	configure(2, PCI_BASE_ADDRESS_0, 4, 0xc0000000);
	EXPECT_EQ(0x700, tlp_sender(ask("CfgRd1 target=07:00.0 register=0")->cpl));

	EXPECT_ENDS("completed UR outside-window 00:01.0", ask("MRd address=c0000000 bytes=4"));
	configure(1, PCI_MEMORY_BASE, 4, 0xc000c000);
	EXPECT_ENDS("completed UR memory-off 00:01.0", ask("MRd address=c0000000 bytes=4"));
	configure(1, PCI_COMMAND, 2, PCI_COMMAND_MEMORY);
	EXPECT_ENDS("completed UR memory-off 07:00.0", ask("MRd address=c0000000 bytes=4"));
	configure(2, PCI_COMMAND, 2, PCI_COMMAND_MEMORY);
	EXPECT_ENDS("completed SC", ask("MRd address=c0000000 bytes=4"));
}

TEST(enumeration_can_be_watched_and_is_config_requests_alone)
{
	unsigned int requests = 0;

	open_fabric(BUILT_IN "root - enumerate=off");
	set(ROOT, "enumerate", "trace");
	keep_records();
	for_each_event(seen, SENT) {
		if (seen->event.from == ROOT && !tlp_is_completion(&seen->tlp)) {
			EXPECT_EQ(TLP_FAMILY_CONFIG, tlp_family(&seen->tlp));
			EXPECT_EQ(requests++, seen->event.request);
		}
	}
	EXPECT_GT(requests, 100);
	EXPECT_EQ(MEM_BAR, listed(MEM).bar[0].address);
	EXPECT_STREQ("on", get(ROOT, "enumerate"));
	set(ROOT, "enumerate", "off");
	EXPECT_TRUE(listed(MEM).bar[0].flags & TLPCRAFT_BAR_UNASSIGNED);
}

TEST(a_tree_gets_its_smallest_mps)
{
	open_fabric(BUILT_IN "mem - mps=256\ndma - mps=1024\n"
		    "other root model=root-port\nbig other model=memory,mps=2048");
	EXPECT_EQ(256, listed(DMA).max_write);
	EXPECT_EQ(1, config(MEM, FABRIC_EXP + PCI_EXP_DEVCAP, 4) & PCI_EXP_DEVCAP_PAYLOAD);
	EXPECT_EQ(2048, listed(8).max_write);
}

TEST(type_1_becomes_type_0_at_the_last_bridge)
{
	struct answer *read;

	open_fabric(BUILT_IN);
	restart_trace();
	read = ask("CfgRd0 target=03:00.0 register=0 td=1");
	EXPECT_EQ(TLP_CFGRD1, read->sent.kind);
	EXPECT_EQ(tlp_ecrc(&read->sent), read->sent.ecrc);
	for_each_event(seen, HOP) {
		if (!tlp_is_completion(&seen->tlp))
			EXPECT_EQ(seen->event.to == MEM ? TLP_CFGRD0 : TLP_CFGRD1, seen->tlp.kind);
	}
	EXPECT_EQ(TLP_CFGRD0, ask("CfgRd1 target=00:01.0 register=0")->sent.kind);
	EXPECT_EQ(TLP_UNDEFINED, ask("CfgRd0 target=00:01.0 register=0")->sent.kind);
}

TEST(config_requests_that_find_nobody)
{
	open_fabric(BUILT_IN "empty switch model=downstream-port");
	EXPECT_ENDS("completed UR not-device-0 02:00.0", ask("CfgRd1 target=03:01.0 register=0"));
	EXPECT_ENDS("completed UR not-device-0 00:01.0", ask("CfgRd1 target=01:01.0 register=0"));
	EXPECT_ENDS("completed UR no-function 03:00.0", ask("CfgRd1 target=03:00.1 register=0"));
	EXPECT_ENDS("completed UR no-function 01:00.0", ask("CfgRd1 target=02:05.0 register=0"));
	EXPECT_ENDS("completed UR link-down 02:02.0", ask("CfgRd1 target=05:00.0 register=0"));
	EXPECT_ENDS("completed UR no-bus 00:00.0", ask("CfgRd1 target=09:00.0 register=0"));
	EXPECT_ENDS("completed UR type1-at-endpoint 03:00.0",
		    ask_from(DOWN0, "CfgRd1 target=03:00.0 register=0 requester=02:00.0"));
	EXPECT_ENDS("completed UR config-from-below 02:01.0",
		    ask_from(DMA, "CfgRd1 target=03:00.0 register=0 requester=04:00.0"));
}

TEST(a_broken_bridge_is_named)
{
	static const struct {
		u32 bridge;
		const char *window, *bus;
	} cases[] = {
		{ PORT, "completed UR outside-window 00:01.0",
			"completed UR outside-bus-range 00:01.0" },
		{ SWITCH, "completed UR outside-window 01:00.0",
		  "completed UR outside-bus-range 01:00.0" },
		{ DOWN0, "completed UR outside-window 02:00.0",
		  "completed UR outside-bus-range 02:00.0" },
	};

	for (size_t i = 0; i < ARRAY_SIZE(cases); i++) {
		open_fabric(BUILT_IN);
		configure(cases[i].bridge, PCI_MEMORY_BASE, 2, 0x8010);
		EXPECT_ENDS(cases[i].window, ask("MRd address=80000000 bytes=4"));
		EXPECT_ENDS("completed SC", ask("MRd address=100000000 bytes=4"));
		if (cases[i].bridge == DOWN0)
			configure(DOWN0, PCI_SECONDARY_BUS, 1, 9);
		else
			configure(cases[i].bridge, PCI_SUBORDINATE_BUS, 1, 2);
		EXPECT_ENDS(cases[i].bus, ask("CfgRd1 target=03:00.0 register=0"));
	}
}

TEST(a_wrong_bus_number_loses_the_completions_of_a_device)
{
	open_fabric(BUILT_IN);
	configure(SWITCH, PCI_SUBORDINATE_BUS, 1, 3);
	EXPECT_ENDS("timeout outside-bus-range 01:00.0",
		    ask_from(DMA, "MRd address=10000000 bytes=4 requester=04:00.0"));
	EXPECT_EQ(PCI_ERR_UNC_UNX_COMP, config(SWITCH, UNCOR_STATUS, 4));
}

TEST(what_nobody_claims)
{
	open_fabric(BUILT_IN);
	EXPECT_ENDS("completed UR unclaimed 00:00.0", ask("MRd address=0 bytes=4"));
	EXPECT_ENDS("dropped unclaimed 00:00.0", ask("MWr address=0 data=00"));
	EXPECT_ENDS("dropped unclaimed 03:00.0", ask("MWr address=80010000 data=00"));
	EXPECT_ENDS("completed UR unclaimed 03:00.0", ask("IORd address=1100 bytes=4"));
	configure(MEM, PCI_COMMAND, 2, PCI_COMMAND_MEMORY);
	EXPECT_ENDS("completed UR io-off 03:00.0", ask("IORd address=1000 bytes=4"));
	configure(MEM, FABRIC_PM + PCI_PM_CTRL, 2, 3);
	EXPECT_ENDS("completed UR d3hot 03:00.0", ask("MRd address=80000000 bytes=4"));
}

TEST(peers_meet_in_the_switch)
{
	open_fabric(BUILT_IN);
	restart_trace();
	EXPECT_ENDS("posted", ask_from(DMA, "MWr address=80000040 value=0x1234 bytes=4"));
	EXPECT_EQ(0x1234,
		  value_of(ask_from(DMA, "MRd address=80000040 bytes=4 requester=04:00.0")));
	for_each_event(seen, HOP)
		EXPECT_GT(seen->event.to, SWITCH);

	EXPECT_ENDS("dropped own-window 02:01.0", ask_from(DMA, "MWr address=80110000 data=00"));
	configure(SWITCH, PCI_COMMAND, 2, PCI_COMMAND_MEMORY);
	EXPECT_ENDS("dropped bus-master-off 01:00.0",
		    ask_from(DMA, "MWr address=10000000 data=00"));
	EXPECT_ENDS("posted", ask_from(DMA, "MWr address=80000040 data=00"));
	configure(DOWN1, PCI_COMMAND, 2, PCI_COMMAND_MEMORY);
	EXPECT_ENDS("dropped bus-master-off 02:01.0",
		    ask_from(DMA, "MWr address=80000040 data=00"));
}

TEST(peers_meet_in_the_root_and_a_device_has_functions)
{
	open_fabric("a root model=root-port\nf0 a model=memory\nf1 a model=memory\n"
		    "b root model=root-port\nfar b model=memory");
	EXPECT_EQ(0x101, listed(3).id);
	EXPECT_EQ(0x80, config(2, PCI_HEADER_TYPE, 1));
	EXPECT_ENDS("posted",
		    ask_from(5, "MWr address=%llx value=7 bytes=4", listed(3).bar[0].address));
	EXPECT_EQ(7, peek(listed(3).bar[0].address));
	EXPECT_EQ(0, peek(listed(2).bar[0].address));
	EXPECT_ENDS("completed SC", ask_from(3, "MRd address=%llx bytes=4 requester=01:00.1",
					     listed(5).bar[0].address));
}

TEST(a_dry_run_routes_and_changes_nothing)
{
	struct answer *write;

	open_fabric(BUILT_IN);
	rig.flags |= TLPCRAFT_F_DRY_RUN;
	write = ask("MWr address=80000008 data=ff");
	EXPECT_ENDS("dry-run", write);
	EXPECT_EQ(0x300, write->result.function);
	EXPECT_EQ(8, write->result.offset);
	EXPECT_ENDS("dry-run unclaimed 03:00.0", ask("MRd address=80020000 bytes=4"));
	EXPECT_STREQ("0ns", get(ROOT, "time"));
	rig.flags &= ~TLPCRAFT_F_DRY_RUN;
	EXPECT_EQ(0, peek(0x80000008));
	EXPECT_EQ(0, config(MEM, DEVSTA, 2));
}

TEST(pme_turn_off_is_broadcast_and_its_acks_gathered)
{
	unsigned int at_root_port = 0;

	open_fabric(BUILT_IN "empty switch model=downstream-port");
	restart_trace();
	EXPECT_ENDS("posted", ask("Msg name=PME_Turn_Off"));
	EXPECT_EQ(1, count_messages(MEM, TLP_MSG_PME_TO_ACK));
	EXPECT_EQ(1, count_messages(DMA, TLP_MSG_PME_TO_ACK));
	EXPECT_EQ(1, count_messages(SWITCH, TLP_MSG_PME_TO_ACK));
	for_each_event(seen, DELIVERED)
		at_root_port += seen->event.to == PORT;
	EXPECT_EQ(1, at_root_port);

	restart_trace();
	ask_from(MEM, "Msg name=PME_TO_Ack");
	EXPECT_EQ(0, count_messages(SWITCH, TLP_MSG_PME_TO_ACK));
	ask_from(DMA, "Msg name=PME_TO_Ack");
	EXPECT_EQ(1, count_messages(SWITCH, TLP_MSG_PME_TO_ACK));
}

TEST(messages_to_the_root_by_id_by_address_and_local)
{
	open_fabric(BUILT_IN);
	EXPECT_ENDS("posted", ask_from(DMA, "Msg name=PM_PME requester=04:00.0"));
	EXPECT_EQ(PCI_EXP_RTSTA_PME | 0x400, config(PORT, FABRIC_EXP + PCI_EXP_RTSTA, 4));

	EXPECT_EQ(0x300, ask_from(DMA, "Msg code=7f routing=2 target=03:00.0")->result.function);
	EXPECT_EQ(0, config(MEM, UNCOR_STATUS, 4));
	EXPECT_ENDS("dropped unsupported-message 03:00.0",
		    ask("Msg code=7e routing=2 target=03:00.0"));
	EXPECT_EQ(PCI_ERR_UNC_UNSUP, config(MEM, UNCOR_STATUS, 4));

	EXPECT_EQ(25,
		  FIELD_GET(PCI_EXP_DEVCAP_PWR_VAL, config(DMA, FABRIC_EXP + PCI_EXP_DEVCAP, 4)));
	EXPECT_ENDS("posted", ask_from(DOWN1, "MsgD name=Set_Slot_Power_Limit data=4b010000"));
	EXPECT_EQ(0x14b, config(DMA, FABRIC_EXP + PCI_EXP_DEVCAP, 4) >> 18 & 0x3ff);
	EXPECT_ENDS("refused no-link 00:00.0", ask("MsgD name=Set_Slot_Power_Limit data=4b010000"));

	/* No message is defined with this routing, but it finds its way. */
	rig.flags |= TLPCRAFT_F_MALFORMED;
	EXPECT_ENDS("dropped unsupported-message 04:00.0",
		    ask("Msg code=7e routing=1 address=80100000"));
	EXPECT_ENDS("dropped malformed-request 02:01.0", ask_from(DMA, "Msg name=Unlock"));
}

/* The switch's port 1 turns INTA into INTB. */
TEST(intx_wires_are_swizzled_and_shared)
{
	open_fabric(BUILT_IN);
	restart_trace();
	ask_from(DMA, "Msg name=Assert_INTA");
	ask_from(MEM, "Msg name=Assert_INTB");
	EXPECT_EQ(1, count_messages(SWITCH, TLP_MSG_ASSERT_INTA + 1));
	ask_from(DMA, "Msg name=Deassert_INTA");
	EXPECT_EQ(1, count_events(INTERRUPT, "INTB"));
	ask_from(MEM, "Msg name=Deassert_INTB");
	EXPECT_EQ(1, count_messages(SWITCH, TLP_MSG_DEASSERT_INTA + 1));
	EXPECT_STREQ("1", get(ROOT, "interrupts"));
}

TEST_HARNESS_MAIN
