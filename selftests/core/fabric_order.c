// SPDX-License-Identifier: GPL-2.0-only
/* The ordering table: as a function, and cell by cell as the fabric obeys it. */
#include "fabric_rig.h"

#define SEEDS	150

#define WRITE		"MWr address=80000000 value=1"
#define READ		"MRd address=80000004 bytes=4"
#define NP_WRITE	"Swap address=80000008 value=1"
#define COMPLETION	"CplD requester=03:00.0 byte_count=4 data=00000000"
#define STRANGER	" requester=00:02.0"

/* Two TLPs that the root sends to one endpoint, and what the specification says of them */
static const struct cell {
	const char *earlier, *later, *entry;
	enum tlp_verdict verdict;
} cells[] = {
	{ WRITE, WRITE, "A2a", TLP_NO_PASS },
	{ WRITE " ro=1", WRITE " ns=1", "A2a", TLP_NO_PASS },
	{ WRITE, WRITE " ido=1", "A2a", TLP_NO_PASS },
	{ WRITE, WRITE STRANGER, "A2a", TLP_NO_PASS },
	{ WRITE " pasid=1", WRITE " ido=1 pasid=1", "A2a", TLP_NO_PASS },
	{ WRITE, WRITE " ido=1 pasid=1", "A2a", TLP_NO_PASS },
	{ WRITE, WRITE " ro=1", "A2b", TLP_MAY_PASS },
	{ WRITE, WRITE " ido=1" STRANGER, "A2b", TLP_MAY_PASS },
	{ WRITE " pasid=1", WRITE " ido=1 pasid=2", "A2b", TLP_MAY_PASS },
	{ READ, WRITE, "A3", TLP_MUST_PASS },
	{ NP_WRITE, WRITE, "A4", TLP_MUST_PASS },
	{ COMPLETION, WRITE, "A5a", TLP_MAY_PASS },
	{ WRITE, READ, "B2a", TLP_NO_PASS },
	{ WRITE, READ " ro=1", "B2a", TLP_NO_PASS },
	{ WRITE, READ " ido=1", "B2a", TLP_NO_PASS },
	{ WRITE, READ " ido=1" STRANGER, "B2b", TLP_MAY_PASS },
	{ READ, READ, "B3", TLP_MAY_PASS },
	{ NP_WRITE, READ, "B4", TLP_MAY_PASS },
	{ COMPLETION, READ, "B5", TLP_MAY_PASS },
	{ WRITE, NP_WRITE, "C2a", TLP_NO_PASS },
	{ WRITE, "IOWr address=1000 value=1", "C2a", TLP_NO_PASS },
	{ WRITE, NP_WRITE " ro=1", "C2b", TLP_MAY_PASS },
	{ WRITE, NP_WRITE " ido=1" STRANGER, "C2b", TLP_MAY_PASS },
	{ READ, NP_WRITE, "C3", TLP_MAY_PASS },
	{ NP_WRITE, NP_WRITE, "C4", TLP_MAY_PASS },
	{ COMPLETION, NP_WRITE, "C5", TLP_MAY_PASS },
	{ WRITE, COMPLETION, "D2a", TLP_NO_PASS },
	{ WRITE, COMPLETION " ido=1", "D2a", TLP_NO_PASS },
	{ WRITE, COMPLETION " ro=1", "D2b", TLP_MAY_PASS },
	{ WRITE, COMPLETION " ido=1 completer=00:02.0", "D2b", TLP_MAY_PASS },
	{ READ, COMPLETION, "D3", TLP_MUST_PASS },
	{ NP_WRITE, COMPLETION, "D4", TLP_MUST_PASS },
	{ COMPLETION, COMPLETION " tag=1", "D5a", TLP_MAY_PASS },
	{ COMPLETION, COMPLETION, "D5b", TLP_NO_PASS },
	{ COMPLETION, COMPLETION " ro=1 ido=1 completer=00:02.0", "D5b", TLP_NO_PASS },
	{ WRITE, WRITE " tc=1", "TC", TLP_MAY_PASS },
};

/* The submitted requests, as letters from @first on, in the order that they got to the end */
static const char *arrivals(u32 first)
{
	static char order[8];
	size_t count = 0;

	for (unsigned int i = 0; i < rig.nr_events; i++) {
		const struct tlpcraft_event *event = &rig.events[i].event;

		if (event->flags & TLPCRAFT_EVENT_F_REQUEST &&
		    (event->type == TLPCRAFT_EVENT_DELIVERED ||
		     event->type == TLPCRAFT_EVENT_REJECTED))
			order[count++] = 'A' + event->request - first;
	}
	order[count] = '\0';
	return order;
}

static const char *race(const char *a, const char *b, const char *c)
{
	u32 first = rig.number;

	restart_trace();
	start("%s", a);
	start("%s", b);
	if (c)
		start("%s", c);
	wait_for_all();
	return arrivals(first);
}

/* Under how many seeds the later one arrives first; each time by the cell's own entry */
static unsigned int passes(const struct cell *cell)
{
	unsigned int count = 0;

	for (int seed = 0; seed < SEEDS; seed++) {
		set_seed(seed);
		if (!strcmp(race(cell->earlier, cell->later, NULL), "BA")) {
			need(!strcmp(cell->entry, "TC") || count_events(PASSED, cell->entry),
			     cell->entry);
			count++;
		}
	}
	return count;
}

static struct tlp sent_as(unsigned int nth)
{
	for_each_event(seen, SENT)
		if (!nth--)
			return seen->tlp;
	abort();
}

TEST(the_function_gives_each_entry)
{
	unsigned int entries = 0;

	open_fabric(BUILT_IN);
	for (const struct cell *cell = cells; cell < cells + ARRAY_SIZE(cells); cell++) {
		struct tlp earlier, later;
		const struct tlp_order *order;

		EXPECT_STREQ("AB", race(cell->earlier, cell->later, NULL));
		earlier = sent_as(0);
		later = sent_as(1);
		order = tlp_order(&later, &earlier, 0);
		EXPECT_STREQ(cell->entry, order->name);
		EXPECT_EQ(cell->verdict, order->verdict);
		entries |= BIT(order->entry);

		order = tlp_order(&later, &earlier, TLP_ORDER_TOWARD_PCI);
		EXPECT_STREQ(strcmp(cell->entry, "A5a") ? cell->entry : "A5b", order->name);
		entries |= BIT(order->entry);
	}
	EXPECT_EQ(TLP_MUST_PASS, tlp_orders[TLP_A5B].verdict);
	EXPECT_EQ(BIT(TLP_NR_ORDER_ENTRIES) - 1, entries);
}

TEST(no_never_happens_and_may_and_must_do)
{
	open_fabric(BUILT_IN);
	for (const struct cell *cell = cells; cell < cells + ARRAY_SIZE(cells); cell++) {
		unsigned int count = passes(cell);

		EXPECT_EQ(cell->verdict != TLP_NO_PASS, count > 0)
			TH_LOG("%s after %s", cell->later, cell->earlier);
		EXPECT_LT(count, SEEDS);
	}
}

/* So the test above could have seen it. */
TEST(a_switch_that_breaks_a_no_is_caught)
{
	open_fabric(BUILT_IN);
	for (const struct cell *cell = cells; cell < cells + ARRAY_SIZE(cells); cell++) {
		if (cell->verdict != TLP_NO_PASS)
			continue;
		set(SWITCH, "break", cell->entry);
		EXPECT_GT(passes(cell), 0)
			TH_LOG("%s after %s", cell->later, cell->earlier);
	}
}

/* The endpoint takes no non-posted request, and one has used up the credit for them. */
TEST(must_gets_through_without_non_posted_credit_unless_it_is_broken)
{
	for (const struct cell *cell = cells; cell < cells + ARRAY_SIZE(cells); cell++) {
		if (cell->verdict != TLP_MUST_PASS)
			continue;
		open_fabric(BUILT_IN "mem - nph=1,stall=non-posted");
		EXPECT_STREQ("C", race(READ, cell->earlier, cell->later));
		EXPECT_EQ(1, count_events(HELD, "credit"));
		EXPECT_GT(count_events(PASSED, cell->entry), 0);

		open_fabric(BUILT_IN "mem - nph=1,stall=non-posted");
		set(SWITCH, "break", cell->entry);
		EXPECT_STREQ("", race(READ, cell->earlier, cell->later));
		EXPECT_GT(count_events(HELD, cell->entry), 0);
	}
}

TEST(the_answer_to_a_config_write_may_pass_a_posted_request)
{
	open_fabric(BUILT_IN "down0 - stall=posted");
	start_from(MEM, "MWr address=10000000 value=1");
	restart_trace();
	EXPECT_ENDS("completed SC", ask("CfgWr1 target=03:00.0 register=3c bytes=1 value=1"));
	EXPECT_EQ(1, count_events(PASSED, "D2b"));
	EXPECT_ENDS("stalled receiver-stalled 02:00.0", ask("CfgRd1 target=03:00.0 register=3c"));
	EXPECT_EQ(1, count_events(WAITS, "D2a"));
}

static const char *orders_seen(const char *b)
{
	static const char *const orders[] = { "ABC", "ACB", "BAC", "BCA", "CAB", "CBA" };
	static char text[32];
	unsigned int seen = 0;
	int at = 0;

	for (int seed = 0; seed < 2 * SEEDS; seed++) {
		const char *order;

		set_seed(seed);
		order = race(WRITE, b, "MWr address=80000008 value=2");
		for (size_t i = 0; i < ARRAY_SIZE(orders); i++)
			seen |= strcmp(order, orders[i]) ? 0 : BIT(i);
	}
	for (size_t i = 0; i < ARRAY_SIZE(orders); i++)
		if (seen & BIT(i))
			at += sprintf(text + at, "%s ", orders[i]);
	return text;
}

TEST(write_read_write)
{
	open_fabric(BUILT_IN);
	EXPECT_STREQ("ABC ACB ", orders_seen(READ STRANGER));
	EXPECT_STREQ("ABC ACB BAC ", orders_seen(READ STRANGER " ido=1"));
}

TEST(a_seed_replays_with_and_without_tracing)
{
	for (int seed = 0; seed < 20; seed++) {
		u64 took[2];

		for (int traced = 0; traced < 2; traced++) {
			open_fabric(BUILT_IN);
			set_seed(seed);
			rig.flags |= traced ? TLPCRAFT_F_TRACE : 0;
			start(WRITE);
			start(NP_WRITE);
			took[traced] = ask("MRd address=80000000 bytes=512")->result.end_ns;
		}
		EXPECT_EQ(took[0], took[1]);
	}
}

/*
 * The DMA endpoint writes data and then a flag, and the root reads them the other
 * way round. Returns under how many seeds a new flag came with stale data.
 */
static unsigned int stale(u64 data, u64 flag, u32 data_attributes, u32 flag_attributes)
{
	unsigned int new_flags = 0, stale_data = 0;

	open_fabric(BUILT_IN);
	poke(DMA_REGS + DMA_ATTRIBUTES, data_attributes);
	poke(DMA_REGS + DMA_FLAG_ATTRIBUTES, flag_attributes);
	poke(DMA_REGS + DMA_FLAG_ADDRESS, flag);
	program_dma(DMA_REGS, DMA_CONTROL_WRITE | DMA_CONTROL_FLAG, data, 256);
	for (u32 round = 1; round <= SEEDS; round++) {
		bool new_flag = false;

		set_seed(round);
		poke(DMA_BUFFER + 252, round);
		poke(DMA_REGS + DMA_FLAG_VALUE, round);
		start("MWr address=%x bytes=4 value=1", DMA_REGS + DMA_DOORBELL);
		for (int poll = 0; poll < 100 && !new_flag; poll++)
			new_flag = peek(flag) == round;
		new_flags += new_flag;
		stale_data += new_flag && peek(data + 252) != round;
		wait_for_all();
	}
	need(new_flags > SEEDS / 2, "the flag is rarely seen");
	return stale_data;
}

TEST(producer_and_consumer)
{
	static const u64 places[][2] = {
		{ HOST, HOST + 512 }, { HOST, MEM_BAR },
		{ MEM_BAR, HOST }, { MEM_BAR, MEM_BAR + 512 },
	};

	for (size_t i = 0; i < ARRAY_SIZE(places); i++) {
		u64 data = places[i][0], flag = places[i][1];

		EXPECT_EQ(0, stale(data, flag, 0, 0));
		EXPECT_EQ(0, stale(data, flag, DMA_ATTRIBUTE_RO, 0));
		EXPECT_EQ(0, stale(data, flag, DMA_ATTRIBUTE_NS, DMA_ATTRIBUTE_NS));
		EXPECT_GT(stale(data, flag, 0, DMA_ATTRIBUTE_RO), 0);
		EXPECT_GT(stale(data, flag, 1, 0), 0);
	}
}

TEST_HARNESS_MAIN
