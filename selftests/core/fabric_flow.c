// SPDX-License-Identifier: GPL-2.0-only
/* Credits, virtual channels, link timing and stalls in the fabric. */
#include "fabric_rig.h"

#define TIGHT	"ph=1,nph=1,cplh=1,queue_depth=1"

static bool shows(u32 index, const char *report, const char *line)
{
	return strstr(get(index, report), line);
}

TEST(a_tlp_costs_a_header_and_a_credit_for_each_16_bytes)
{
	open_fabric(BUILT_IN "root - mps=128\nmem - mps=128,stall=all");
	set(MEM, "ph", "4");
	set(MEM, "pd", "10");
	start("MWr address=80000000 data=%040d", 0);
	start("MWr address=80000000 data=%0256d", 0);
	start("MWr address=80000000 value=1");
	restart_trace();
	wait_for_all();
	EXPECT_TRUE(shows(DOWN0, "credits",
			  "vc=0 pool=PH size=4 available=2 limit=4 consumed=2\n"));
	EXPECT_TRUE(shows(DOWN0, "credits", "pool=PD size=10 available=0 limit=10 consumed=10\n"));
	EXPECT_TRUE(shows(DOWN0, "credits", "pool=CplH size=infinite"));
	EXPECT_TRUE(shows(DOWN0, "queues", "vc=0 side=tx posted=1 "));
	EXPECT_TRUE(shows(MEM, "queues", "vc=0 side=rx posted=2 "));
	/* Enumeration has used these links, so their InitFC is long past. */
	EXPECT_EQ(0, count_events(INIT_FC, NULL));

	set(MEM, "stall", "none");
	EXPECT_EQ(1, peek(MEM_BAR));
	EXPECT_TRUE(shows(DOWN0, "credits", "pool=PD size=10 available=10 limit=21 consumed=11\n"));
	EXPECT_TRUE(is_idle());
}

TEST(counters_wrap_many_times_and_lose_nothing)
{
	unsigned int wraps[2] = { 0 };
	u64 last[2] = { 0 };

	open_fabric(BUILT_IN "mem - ph=3,pd=300");
	for (int burst = 0; burst < 100; burst++) {
		restart_trace();
		for (int i = 0; i < 40; i++)
			start("MWr address=80000000 data=%0256d", 0);
		wait_for_all();
		ASSERT_TRUE(is_idle());
		for_each_event(seen, UPDATE_FC) {
			for (int data = 0; seen->event.from == MEM && data < 2; data++) {
				wraps[data] += seen->event.arg[1 + data] < last[data];
				last[data] = seen->event.arg[1 + data];
			}
		}
	}
	/* 4000 writes of eight data credits */
	EXPECT_EQ((3 + 4000) % 256, last[0]);
	EXPECT_EQ((300 + 32000) % 4096, last[1]);
	EXPECT_EQ(15, wraps[0]);
	EXPECT_EQ(7, wraps[1]);
	EXPECT_EQ(0, config(MEM, UNCOR_STATUS, 4));
}

TEST(infinite_credit_never_holds_a_sender)
{
	open_fabric(BUILT_IN "mem - ph=infinite,pd=infinite,stall=posted");
	for (int i = 0; i < 300; i++)
		start("MWr address=80000000 value=1");
	wait_for_all();
	EXPECT_TRUE(shows(MEM, "queues", "side=rx posted=300 "));
}

TEST(a_release_lets_background_requests_finish)
{
	struct answer *reads[50];

	open_fabric(BUILT_IN "mem - nph=2,stall=non-posted");
	for (size_t i = 0; i < ARRAY_SIZE(reads); i++)
		reads[i] = start("MRd address=80000000 bytes=4");
	poke(MEM_BAR, 5);
	EXPECT_ENDS("completed SC",
		    ask_from(MEM, "MRd address=10000000 bytes=4 requester=03:00.0"));
	set(MEM, "stall", "none");
	wait_for_all();
	for (size_t i = 0; i < ARRAY_SIZE(reads); i++)
		EXPECT_EQ(5, value_of(reads[i]));
}

TEST(time_can_pass_without_a_request)
{
	struct answer *read;

	open_fabric(BUILT_IN "mem - stall=posted");
	poke(HOST, 7);
	read = start_from(DMA, "MRd address=10000000 bytes=4 requester=04:00.0");
	start("MWr address=80000000 value=1");
	set(ROOT, "advance", "50ns");
	EXPECT_TRUE(shows(SWITCH, "queues", "side=rx posted=1 "));
	set(ROOT, "advance", "1us");
	EXPECT_TRUE(shows(MEM, "queues", "side=rx posted=1 "));
	EXPECT_STREQ("1050ns", get(ROOT, "time"));
	set(MEM, "stall", "none");
	wait_for_all();
	EXPECT_EQ(7, value_of(read));
	EXPECT_TRUE(is_idle());
}

TEST(outside_a_race_a_stall_leaves_nothing_in_flight)
{
	open_fabric(BUILT_IN "port - stall=posted");
	program_dma(DMA_REGS, DMA_CONTROL_WRITE, HOST, SZ_64K);
	EXPECT_ENDS("stalled receiver-stalled 00:01.0", ring(DMA_REGS));
	EXPECT_EQ(1, count_events(WAITS, "stall"));
	EXPECT_TRUE(is_idle());
	EXPECT_EQ(DMA_STATUS_ERROR, peek(DMA_REGS + DMA_STATUS));
}

/* Two peers read each other. Each takes a read only when its last answer has gone. */
static struct answer *cross_reads(const char *broken)
{
	struct answer *last = NULL;

	open_fabric(BUILT_IN "down0 - " TIGHT "\ndown1 - " TIGHT "\n"
		    "mem - nph=1,queue_depth=1\ndma - nph=1,queue_depth=1");
	set(SWITCH, "break", broken);
	for (int i = 0; i < 10; i++) {
		start_from(MEM, "MRd address=80110000 bytes=512 requester=03:00.0");
		last = start_from(DMA, "MRd address=80000000 bytes=512 requester=04:00.0");
	}
	wait_for_all();
	return last;
}

TEST(without_d3_there_is_a_deadlock_and_it_is_explained)
{
	const struct seen *end;
	struct answer *read;

	EXPECT_ENDS("completed SC", cross_reads("none"));
	read = cross_reads("D3");
	EXPECT_ENDS("stalled deadlock-by-ordering 01:00.0", read);
	EXPECT_STREQ("D3", read->cause.name);
	EXPECT_GT(count_events(WAITS, "D3"), 0);
	EXPECT_GT(count_events(WAITS, "credit"), 0);
	end = &rig.events[rig.nr_events - 1];
	EXPECT_STREQ("cycle", end->detail);
	EXPECT_EQ(read->cause.arg[0], rig.nr_events - end->event.arg[0]);
	EXPECT_LT(read->result.end_ns, 50000);

	set(SWITCH, "break", "none");
	EXPECT_ENDS("completed SC", ask("MRd address=80000000 bytes=4"));
	EXPECT_TRUE(is_idle());
}

TEST(a_stalled_vc1_does_not_hold_up_vc0)
{
	struct answer *stuck = NULL;

	open_fabric(BUILT_IN "root - tc_map=01000000\nmem - stall=vc1");
	for (int i = 0; i < 200; i++)
		stuck = start("MWr address=80000000 value=1 tc=1");
	for (int i = 0; i < 200; i++)
		poke(MEM_BAR + 4, i);
	EXPECT_EQ(199, peek(MEM_BAR + 4));
	EXPECT_EQ(0, peek(MEM_BAR));
	EXPECT_TRUE(shows(PORT, "credits", "vc=1 pool=PH size=32 available=0"));
	wait_for_all();
	EXPECT_ENDS("stalled receiver-stalled 03:00.0", stuck);
}

TEST(tcs_that_share_a_vc_share_its_credits)
{
	open_fabric(BUILT_IN "mem - stall=posted,ph=1");
	start("MWr address=80000000 value=1 tc=1");
	EXPECT_ENDS("stalled receiver-stalled 03:00.0", ask("MWr address=80000000 value=1"));
	EXPECT_EQ(1, count_events(WAITS, "credit"));
}

TEST(an_unmapped_tc_is_malformed_at_egress_and_at_ingress)
{
	struct answer *write;

	open_fabric(BUILT_IN "root - tc_map=001-0000");
	write = ask("MWr address=80000000 value=1 tc=3");
	EXPECT_ENDS("dropped malformed-request 00:01.0", write);
	EXPECT_STREQ("tc-unmapped", write->cause.name);
	EXPECT_ENDS("completed SC", ask("MRd address=80000000 bytes=4 tc=2"));

	configure(MEM, FABRIC_VC_REG(0, PCI_VC_RES_CTRL), 1, 0x01);
	EXPECT_ENDS("dropped malformed-request 03:00.0", ask("MWr address=80000000 value=1 tc=1"));
	configure(MEM, FABRIC_VC_REG(1, PCI_VC_RES_CTRL), 4, 0);
	EXPECT_EQ(PCI_VC_RES_STATUS_NEGO, config(DOWN0, FABRIC_VC_REG(1, PCI_VC_RES_STATUS), 2));
	EXPECT_ENDS("dropped malformed-request 02:00.0", ask("MWr address=80000000 value=1 tc=2"));
}

TEST(a_vc_needs_the_same_id_at_both_ends)
{
	open_fabric(BUILT_IN "root - tc_map=01000000");
	configure(MEM, FABRIC_VC_REG(1, PCI_VC_RES_CTRL), 4, 0x82000002);
	EXPECT_EQ(PCI_VC_RES_STATUS_NEGO, config(MEM, FABRIC_VC_REG(1, PCI_VC_RES_STATUS), 2));
	EXPECT_ENDS("dropped malformed-request 02:00.0", ask("MWr address=80000000 value=1 tc=1"));

	configure(DOWN0, FABRIC_VC_REG(1, PCI_VC_RES_CTRL), 4, 0x82000002);
	EXPECT_EQ(0, config(MEM, FABRIC_VC_REG(1, PCI_VC_RES_STATUS), 2));
	EXPECT_ENDS("posted", ask("MWr address=80000000 value=1 tc=1"));
}

static const char *vc_order(const char *arbitration)
{
	static char turns[16];
	int at = 0;

	open_fabric(BUILT_IN "root - tc_map=01000000");
	set(DMA, "arbitration", arbitration);
	restart_trace();
	for (int i = 0; i < 6; i++)
		start_from(DMA, "MWr address=10000000 value=1 tc=%d", i / 3);
	wait_for_all();
	for_each_event(seen, HOP)
		if (seen->event.from == DMA)
			at += sprintf(turns + at, "%llu", seen->event.arg[0]);
	return turns;
}

TEST(arbitration_is_strict_or_in_turn)
{
	EXPECT_STREQ("111000", vc_order("strict"));
	EXPECT_STREQ("101010", vc_order("round-robin"));
	EXPECT_EQ(0x11, config(DMA, FABRIC_VC + PCI_VC_PORT_CAP1, 4));
}

/* A byte takes 4 ns on one lane at 2.5 GT/s, and a TLP has 8 of framing. */
TEST(a_large_payload_holds_up_what_is_behind_it)
{
	struct answer *small;

	open_fabric("port root model=root-port,speed=2.5GT/s,width=1\n"
		    "mem port model=memory,mps=4096,latency=0");
	EXPECT_EQ(0x11, config(2, FABRIC_EXP + PCI_EXP_LNKSTA, 2));
	small = ask("MWr address=80000000 value=1");
	EXPECT_EQ(4 * (16 + 8), small->result.end_ns - small->result.start_ns);
	start("MWr address=80001000 data=%08192d", 0);
	small = ask("MWr address=80000000 value=1");
	EXPECT_EQ(4 * (4108 + 8 + 16 + 8), small->result.end_ns - small->result.start_ns);
}

TEST(software_can_slow_a_link_and_disable_it)
{
	open_fabric(BUILT_IN);
	configure(DOWN0, FABRIC_EXP + PCI_EXP_LNKCTL2, 2, PCI_EXP_LNKCTL2_TLS_2_5GT);
	EXPECT_EQ(0x43, config(MEM, FABRIC_EXP + PCI_EXP_LNKSTA, 2));
	configure(DOWN0, FABRIC_EXP + PCI_EXP_LNKCTL, 2, PCI_EXP_LNKCTL_RL);
	EXPECT_EQ(0x41, config(MEM, FABRIC_EXP + PCI_EXP_LNKSTA, 2));
	set(DOWN0, "speed", "16GT/s");
	EXPECT_EQ(0x2044, config(DOWN0, FABRIC_EXP + PCI_EXP_LNKSTA, 2));

	configure(DOWN0, FABRIC_EXP + PCI_EXP_LNKCTL, 2, PCI_EXP_LNKCTL_LD);
	EXPECT_EQ(0, config(DOWN0, FABRIC_EXP + PCI_EXP_LNKSTA, 2));
	EXPECT_ENDS("completed UR link-down 02:00.0", ask("MRd address=80000000 bytes=4"));
}

static u32 dma_time(const char *description, u32 control)
{
	open_fabric(description);
	program_dma(DMA_REGS, control, HOST, SZ_64K);
	ring(DMA_REGS);
	return peek(DMA_REGS + DMA_DURATION);
}

TEST(throughput_grows_with_tags_and_mps)
{
	EXPECT_GT(dma_time(BUILT_IN "root - mrrs=128\ndma - latency=5us,tag_bits=5", 0),
		  3 * dma_time(BUILT_IN "root - mrrs=128\ndma - latency=5us,tag_bits=8", 0));
	EXPECT_GT(dma_time(BUILT_IN, DMA_CONTROL_WRITE),
		  dma_time(BUILT_IN "root - mps=512", DMA_CONTROL_WRITE) * 11 / 10);
}

TEST_HARNESS_MAIN
