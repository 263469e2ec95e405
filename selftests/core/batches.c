// SPDX-License-Identifier: GPL-2.0-only
/* The library's batching and device lookup, against a target that counts what reaches it. */
#include "core/packets.h"
#include "lib/target/handle.h"

#define BAR_ADDRESS	0x80000000
#define FAILING_OFFSET	0x8000

static const struct tlpcraft_function functions[] = {
	{ .index = 0, .parent = TLPCRAFT_NO_INDEX, .id = 0x0008, .vendor = 1, .device = 1 },
	{ .index = 1, .parent = 0, .id = 0x0100, .vendor = 1, .device = 2, .max_write = 128,
	  .max_read = 512, .path = "port/card",
	  .bar = { { BAR_ADDRESS, SZ_64K, TLPCRAFT_BAR_MEMORY | TLPCRAFT_BAR_64 } } },
	{ .index = 2, .parent = TLPCRAFT_NO_INDEX, .domain = 0x10000, .id = 0x0100, .vendor = 1,
	  .device = 2 },
};

/* Memory that answers at most @per_reply requests at a time, and UR at one offset. */
static struct {
	int batches, requests, per_reply;
	u8 memory[SZ_64K];
} mock;

static int mock_list(struct tlpcraft_target *target, u32 id, u64 *cursor,
		     struct tlpcraft_reply *reply)
{
	tlpcraft_reply_put(reply, TLPCRAFT_A_FUNCTION, &functions[*cursor], sizeof(*functions));
	return ++*cursor < ARRAY_SIZE(functions);
}

static bool answer(const struct tlp *request, u32 number, struct tlpcraft_reply *reply)
{
	u32 offset = tlp_address(request) - BAR_ADDRESS;
	struct tlpcraft_result result = { number, TLPCRAFT_POSTED };
	struct tlp cpl;

	if (tlp_has_data(request)) {
		memcpy(mock.memory + offset + tlp_lead(request), request->data + tlp_lead(request),
		       tlp_span(request));
	} else {
		result.outcome = TLPCRAFT_COMPLETED;
		result.status = offset == FAILING_OFFSET ? TLP_UR : TLP_SC;
		tlp_init_completion(&cpl, request, 0, result.status);
		cpl.data = mock.memory + offset;
		tlpcraft_reply_put_tlp(reply, TLPCRAFT_A_COMPLETION, number, &cpl);
	}
	tlpcraft_reply_put(reply, TLPCRAFT_A_RESULT, &result, sizeof(result));
	return !tlpcraft_result_failed(&result);
}

static int mock_submit(struct tlpcraft_target *target, const struct tlpcraft_batch *batch,
		       struct tlpcraft_reply *reply)
{
	const struct tlp_link link = { .mps = 128, .mrrs = 512 };
	const struct tlpcraft_record *record;
	struct tlp request;
	int started = 0;

	mock.batches++;
	tlpcraft_for_each_record(record, batch->records, batch->size) {
		if (tlpcraft_record_tlp(record, &request) ||
		    tlp_check(&request) | tlp_check_link(&request, &link))
			return tlpcraft_reply_error(reply, -EINVAL, "malformed");
		mock.requests++;
		if (!answer(&request, batch->first + started++, reply) || started == mock.per_reply)
			break;
	}
	return started;
}

static void mock_release(struct tlpcraft_target *target)
{
}

FIXTURE(handle) {
	struct tlpcraft *tc;
	struct tlpcraft_error error;
	struct tlpcraft_function found;
};

FIXTURE_SETUP(handle)
{
	static const struct tlpcraft_target_ops ops = {
		.list = mock_list, .submit = mock_submit, .release = mock_release,
	};
	static struct tlpcraft_target target = { &ops };

	self->tc = tc_handle_create(&target, TARGET_HOST, &self->error);
	ASSERT_NE(NULL, self->tc);
}

FIXTURE_TEARDOWN(handle)
{
	tlpcraft_close(self->tc);
}

static bool go_on(void *count, const struct tlpcraft_exchange *exchange)
{
	return ++*(int *)count;
}

static bool stop_at_failure(void *count, const struct tlpcraft_exchange *exchange)
{
	return go_on(count, exchange) && !tlpcraft_result_failed(exchange->result);
}

/* Queues @count reads, of which the one numbered @failing fails; returns how many ended. */
static int run_reads(FIXTURE_DATA(handle) * self, int count, int failing, tlpcraft_done_fn done)
{
	int ended = 0, err = 0;

	for (int i = 0; !err && i < count; i++) {
		struct tlpcraft_range range = { &functions[1], 0, i == failing ? FAILING_OFFSET : 0,
						4 };

		err = tc_range_queue(self->tc, NULL, &range, NULL, done, &ended, &self->error);
	}
	tlpcraft_flush(self->tc, &self->error);
	return ended;
}

TEST_F(handle, requests_share_batches)
{
	EXPECT_EQ(2049, run_reads(self, 2049, -1, go_on));
	EXPECT_EQ(3, mock.batches);
}

TEST_F(handle, the_rest_of_a_cut_batch_is_sent_once)
{
	mock.per_reply = 7;
	EXPECT_EQ(100, run_reads(self, 100, 50, go_on));
	EXPECT_EQ(100, mock.requests);
}

TEST_F(handle, nothing_is_sent_after_a_callback_stops)
{
	EXPECT_EQ(11, run_reads(self, 2000, 10, stop_at_failure));
	EXPECT_EQ(11, mock.requests);
	EXPECT_EQ(5, run_reads(self, 5, -1, stop_at_failure));
}

TEST_F(handle, a_range_is_split_legally_and_comes_back_whole)
{
	struct tlpcraft_range range = { &functions[1], 0, 0xf03, 9001 };
	u8 written[9001], read[9001];

	for (size_t i = 0; i < sizeof(written); i++)
		written[i] = 1 + i % 251;
	ASSERT_EQ(0, tlpcraft_write(self->tc, NULL, &range, written, &self->error));
	EXPECT_EQ(0, memcmp(written, mock.memory + range.offset, sizeof(written)));
	EXPECT_EQ(0, mock.memory[range.offset - 1] | mock.memory[range.offset + range.size]);
	ASSERT_EQ(0, tlpcraft_read(self->tc, NULL, &range, read, &self->error));
	EXPECT_EQ(0, memcmp(written, read, sizeof(read)));
}

TEST_F(handle, a_bad_range_sends_nothing)
{
	static const struct {
		struct tlpcraft_range range;
		const char *reason;
	} cases[] = {
		{ { &functions[1], 0, SZ_64K - 3, 4 }, "past-the-end" },
		{ { &functions[1], 0, U64_MAX, 4 }, "past-the-end" },
		{ { &functions[1], TLPCRAFT_NO_BAR, SZ_4K, 1 }, "past-the-end" },
		{ { &functions[1], 1, 0, 4 }, "upper-half" },
		{ { &functions[1], 2, 0, 4 }, "no-such-bar" },
		{ { &functions[1], 9, 0, 4 }, "no-such-bar" },
	};
	u8 data[4];

	for (size_t i = 0; i < ARRAY_SIZE(cases); i++) {
		EXPECT_EQ(-EINVAL,
			  tlpcraft_read(self->tc, NULL, &cases[i].range, data, &self->error));
		EXPECT_STREQ(cases[i].reason, self->error.reason);
	}
	EXPECT_EQ(0, mock.batches);
}

TEST_F(handle, devices_by_address_ids_and_name)
{
	static const struct {
		const char *device;
		u32 index;
		const char *reason;
	} cases[] = {
		{ "01:00.0", 1 }, { "0000:1:0.0", 1 }, { "10000:01:00.0", 2 }, { "01:00.0^", 0 },
		{ "0001:0001", 0 }, { "CARD", 1 }, { "port/card", 1 },
		{ "09:00.0", TLPCRAFT_NO_INDEX },
		{ "1:2", 0, "ambiguous-device" }, { "1:3", 0, "no-such-device" },
		{ "ard", 0, "no-such-device" }, { "09:00.0^", 0, "no-such-device" },
		{ "card^^", 0, "no-bridge" }, { "01:20.0", 0, "bad-device" },
		{ "10000:1", 0, "bad-device" }, { "card^x", 0, "bad-device" },
		{ "", 0, "bad-device" },
	};

	for (size_t i = 0; i < ARRAY_SIZE(cases); i++) {
		int err = tlpcraft_find(self->tc, cases[i].device, &self->found, &self->error);

		ASSERT_EQ(!!cases[i].reason, !!err)
			TH_LOG("%s", cases[i].device);
		if (err)
			EXPECT_STREQ(cases[i].reason, self->error.reason);
		if (!err)
			EXPECT_EQ(cases[i].index, self->found.index);
	}
}

TEST_HARNESS_MAIN
