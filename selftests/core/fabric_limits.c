// SPDX-License-Identifier: GPL-2.0-only
/* The fabric at its edges: callers that err, replies that fill, and pools that run dry. */
#include "fabric_rig.h"
#include "tlp/text.h"

#define TIMEOUT_OFF	PCI_EXP_DEVCTL2_COMP_TMOUT_DIS

static struct tlp tlps[2];
static unsigned int count;

static void add_tlp(const char *hex)
{
	static u8 wire[ARRAY_SIZE(tlps)][32];

	tlp_parse(&tlps[count], wire[count], tlp_parse_bytes(hex, wire[count], sizeof(*wire)));
	count++;
}

static void add_read(void)
{
	add_tlp("00000001 0000000f 80000000");
}

/* Submits what has been added, with @room for the reply. */
static int submit(struct tlpcraft_batch batch, size_t room)
{
	int started;

	batch.tlps = tlps;
	batch.count = count;
	batch.flags |= TLPCRAFT_F_ANY_TAG;
	memset(rig.answers, 0, 8 * sizeof(*rig.answers));
	empty_reply()->size = room;
	started = rig.target->ops->submit(rig.target, &batch, &rig.reply);
	keep_records();
	return started;
}

TEST(no_request_starts_without_room_for_its_answer)
{
	open_fabric(BUILT_IN);
	add_tlp("40000001 0000000f 80000000 01020304");
	EXPECT_EQ(0, submit((struct tlpcraft_batch){}, sizeof(struct tlpcraft_result)));
	EXPECT_EQ(0, rig.reply.used);
	EXPECT_EQ(0, peek(MEM_BAR));
}

TEST(a_trace_gives_way_to_the_answer)
{
	open_fabric(BUILT_IN);
	add_read();
	add_read();
	EXPECT_EQ(1, submit((struct tlpcraft_batch){ .flags = TLPCRAFT_F_TRACE }, 400));
	EXPECT_ENDS("completed SC", &rig.answers[0]);
	EXPECT_EQ(4, rig.answers[0].size);
	EXPECT_TRUE(rig.answers[0].result.flags & TLPCRAFT_R_TRACE_CUT);
}

TEST(answers_in_flight_need_room_too)
{
	open_fabric(BUILT_IN);
	start("MRd address=%x bytes=512", MEM_BAR);
	EXPECT_EQ(-EMSGSIZE, submit((struct tlpcraft_batch){ .wait = true }, 256));
	EXPECT_EQ(0, submit((struct tlpcraft_batch){ .wait = true }, SZ_4K));
	EXPECT_ENDS("completed SC", &rig.answers[0]);
}

TEST(there_is_one_domain_and_no_other_function)
{
	open_fabric(BUILT_IN);
	add_read();
	EXPECT_EQ(1, submit((struct tlpcraft_batch){ .domain = 1 }, SZ_4K));
	EXPECT_EQ(TLPCRAFT_REFUSED, rig.answers[0].result.outcome);
	EXPECT_EQ(TLPCRAFT_REASON_FABRIC_DOMAIN, rig.answers[0].cause.reason);

	EXPECT_EQ(-ENODEV, submit((struct tlpcraft_batch){ .from = DMA + 1 }, SZ_4K));
	EXPECT_EQ(-ENODEV, rig.target->ops->get(rig.target, DMA + 1, "model", empty_reply()));
	EXPECT_EQ(-ENODEV, try_set(DMA + 1, "fault", "ur"));
}

TEST(a_list_goes_on_where_the_reply_ended)
{
	size_t room = tlpcraft_record_room(sizeof(struct tlpcraft_function));
	u64 cursor = 0;

	open_fabric(BUILT_IN);
	empty_reply()->size = 5 * room - 4;
	EXPECT_EQ(1, rig.target->ops->list(rig.target, TLPCRAFT_ANY_ID, &cursor, &rig.reply));
	EXPECT_EQ(4 * room, rig.reply.used);
	EXPECT_EQ(0, rig.target->ops->list(rig.target, TLPCRAFT_ANY_ID, &cursor, empty_reply()));
	EXPECT_EQ(3 * room, rig.reply.used);

	empty_reply()->size = 32;
	EXPECT_EQ(-EMSGSIZE, rig.target->ops->get(rig.target, MEM, NULL, &rig.reply));
}

TEST(a_dry_run_foresees_a_malformed_packet)
{
	open_fabric(BUILT_IN);
	rig.flags |= TLPCRAFT_F_DRY_RUN | TLPCRAFT_F_MALFORMED;
	EXPECT_EQ(TLPCRAFT_REASON_FABRIC_MALFORMED,
		  ask("MWr address=%x length=2 data=01020304", MEM_BAR)->cause.reason);
	EXPECT_EQ(TLPCRAFT_REASON_FABRIC_OWN_WINDOW,
		  ask_from(MEM, "MRd address=%x bytes=4 td=1", MEM_BAR)->cause.reason);
	EXPECT_TRUE(is_idle());
}

TEST(a_requester_without_a_timeout_stalls_when_its_tags_are_gone)
{
	struct answer *last;

	open_fabric(BUILT_IN "root - tag_bits=5\nmem - fault=drop");
	change_bits(ROOT, DEVCTL2, TIMEOUT_OFF, TIMEOUT_OFF);
	for (int i = 0; i < 32; i++)
		start("MRd address=%x bytes=4", MEM_BAR);
	last = ask("MRd address=%x bytes=4", DMA_REGS);
	EXPECT_EQ(TLPCRAFT_STALLED, last->result.outcome);
	EXPECT_EQ(TLPCRAFT_REASON_FABRIC_NO_TIMEOUT, last->cause.reason);
	EXPECT_EQ(1, count_events(WAITS, "tag"));
	wait_for_all();
	EXPECT_EQ(0, model()->nr_submitted);
}

TEST(a_doorbell_while_busy_starts_one_more_transfer)
{
	open_fabric(BUILT_IN);
	program_dma(DMA_REGS, 0, HOST, SZ_64K);
	for (int i = 0; i < 3; i++)
		start("MWr address=%x bytes=4 value=1", DMA_REGS + DMA_DOORBELL);
	wait_for_all();
	EXPECT_EQ(2, peek(DMA_REGS + DMA_TRANSFERS));
}

static u32 read_without_snooping(void)
{
	return value_of(ask_from(DMA, "MRd requester=04:00.0 address=%x bytes=4 ns=1", HOST));
}

TEST(a_cache_that_is_turned_off_is_written_back)
{
	open_fabric(BUILT_IN "root - cache=on");
	poke(HOST, 0x11223344);
	EXPECT_EQ(0, read_without_snooping());
	set(ROOT, "cache", "off");
	EXPECT_EQ(0x11223344, read_without_snooping());
}

TEST(settings_reach_the_registers_of_a_live_fabric)
{
	open_fabric(BUILT_IN);
	set(ROOT, "ecrc", "on");
	EXPECT_TRUE(config(MEM, FABRIC_AER + PCI_ERR_CAP, 4) & PCI_ERR_CAP_ECRC_CHKE);
	set(ROOT, "tc_map", "00001111");
	EXPECT_EQ(0x0f, config(MEM, FABRIC_VC + PCI_VC_RES_CTRL, 4) & 0xff);
}

TEST(a_description_must_be_a_tree)
{
	EXPECT_EQ(-EINVAL, try_fabric("port later model=root-port"));
	EXPECT_NE(NULL, strstr(rig.error.why, "must come first"));
	EXPECT_EQ(-EINVAL, try_fabric("root - model=dma"));
	EXPECT_EQ(FABRIC_KEY_MODEL, rig.error.key);
	EXPECT_EQ(-EINVAL, try_fabric("ROOT root model=root-port"));
	EXPECT_NE(NULL, strstr(rig.error.why, "called root"));
	EXPECT_EQ(-EINVAL, try_fabric("a root model=root-port\nb a model=root-port"));
	EXPECT_NE(NULL, strstr(rig.error.why, "below a port"));
}

TEST_HARNESS_MAIN
