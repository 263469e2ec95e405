// SPDX-License-Identifier: GPL-2.0-only
/* The netlink protocol, as linux/tlpcraft.h describes it. */
#include <signal.h>
#include <sys/time.h>

#include "client.h"

#define EXPECT_REJECTED(err, offset, words)					\
	do {									\
		EXPECT_EQ(err, transact());					\
		EXPECT_EQ(offset, bad_offset);					\
		EXPECT_NE(NULL, strstr(complaint, words))			\
			TH_LOG("the kernel said: %s", complaint);		\
		EXPECT_EQ(-EAGAIN, receive());					\
	} while (0)

TEST(the_host_is_the_first_target)
{
	NEED_MODULE();
	begin(TLPCRAFT_CMD_LIST_TARGETS, NULL);
	ASSERT_EQ(0, transact());
	EXPECT_STREQ("host", nth(TLPCRAFT_A_TARGET, 0));
}

TEST(build_gives_wire_bytes)
{
	NEED_MODULE();
	begin(TLPCRAFT_CMD_BUILD, NULL);
	put_string(TLPCRAFT_A_KIND, "MRd");
	put_string(TLPCRAFT_A_FIELD, "address=80001000");
	put_string(TLPCRAFT_A_FIELD, "bytes=512");
	put_string(TLPCRAFT_A_FIELD, "tag=5");
	put_string(TLPCRAFT_A_FIELD, "td=1");
	ASSERT_EQ(0, transact());
	ASSERT_EQ(4 + 16, reply_size);
	EXPECT_EQ(0, memcmp("\x00\x00\x80\x80\x00\x00\x05\xff\x80\x00\x10\x00\xbb\x76\xa8\xc3",
			    nth(TLPCRAFT_A_TLP, 0), 16));
	EXPECT_EQ(-EAGAIN, receive());
}

TEST(build_names_the_culprit)
{
	static const struct {
		const char *word;
		const char *complaint;
	} cases[] = {
		{ "colour=red", "colour=red: no such field" },
		{ "tc=8", "tc=8: too large" },
		{ "address=2", "twice" },
		{ "status=UR", "status" },
	};
	u32 at;

	NEED_MODULE();
	for (size_t i = 0; i < ARRAY_SIZE(cases); i++) {
		begin(TLPCRAFT_CMD_BUILD, NULL);
		put_string(TLPCRAFT_A_KIND, "MRd");
		put_string(TLPCRAFT_A_FIELD, "address=1000");
		at = put_string(TLPCRAFT_A_FIELD, cases[i].word);
		EXPECT_REJECTED(-EINVAL, at, cases[i].complaint);
	}
	begin(TLPCRAFT_CMD_BUILD, NULL);
	at = put_string(TLPCRAFT_A_KIND, "MRead");
	EXPECT_REJECTED(-EINVAL, at, "MRead");
}

TEST(build_breaks_a_rule_only_on_request)
{
	NEED_MODULE();
	begin(TLPCRAFT_CMD_BUILD, NULL);
	put_string(TLPCRAFT_A_KIND, "MRd");
	put_string(TLPCRAFT_A_FIELD, "address=ffc");
	put_string(TLPCRAFT_A_FIELD, "bytes=8");
	EXPECT_REJECTED(-EINVAL, 0, "breaks the rule");
	put_u32(TLPCRAFT_A_FLAGS, TLPCRAFT_F_MALFORMED);
	EXPECT_EQ(0, transact());
}

TEST(a_bad_attribute_is_named_and_nothing_before_it_is_sent)
{
	static const u8 zeroes[TLP_MAX_SIZE + 4];
	static const struct {
		u16 type;
		const void *payload;
		size_t size;
		const char *complaint;
	} cases[] = {
		{ TLPCRAFT_A_TLP, zeroes, 8, "TLP 2 of 8 bytes" },
		{ TLPCRAFT_A_TLP, zeroes, 13, "TLP 2 of 13 bytes" },
		{ TLPCRAFT_A_TLP, zeroes, sizeof(zeroes), "TLP 2 of 4152 bytes" },
		{ TLPCRAFT_A_TLP | NLA_F_NET_BYTEORDER, zeroes, 12, "no flags" },
		{ TLPCRAFT_A_WIDTH, "\3", 1, "1, 2, 4 or 8" },
		{ TLPCRAFT_A_DOMAIN, zeroes, 2, "invalid attribute length" },
		{ TLPCRAFT_A_FLAGS, "\x80\x80\x80\x80", 4, "reserved bit" },
		{ TLPCRAFT_A_TARGET, "host", 5, "twice" },
		{ TLPCRAFT_A_KIND, "MRd", 4, "Unsupported attribute" },
		{ TLPCRAFT_A_MAX + 1, "MRd", 4, "Unknown attribute" },
	};
	struct counter counter;

	NEED_LAB();
	counter = counter_start();
	for (size_t i = 0; i < ARRAY_SIZE(cases); i++) {
		u32 at;

		begin(TLPCRAFT_CMD_SUBMIT, TLPCRAFT_HOST);
		put_tick(&counter);
		at = put(cases[i].type, cases[i].payload, cases[i].size);
		EXPECT_REJECTED(-EINVAL, at, cases[i].complaint);
	}

	begin(TLPCRAFT_CMD_SUBMIT, TLPCRAFT_HOST);
	put_tick(&counter);
	put_tick(&counter);
	message.netlink.nlmsg_len -= 4;
	EXPECT_REJECTED(-EINVAL, 0, "bytes leftover");
	EXPECT_EQ(0, ticks(&counter));
}

TEST(a_missing_or_wrong_target_is_named)
{
	const u32 first = NLMSG_HDRLEN + GENL_HDRLEN;

	NEED_MODULE();
	begin(TLPCRAFT_CMD_SUBMIT, NULL);
	EXPECT_REJECTED(-EINVAL, 0, "TARGET is missing");
	begin(TLPCRAFT_CMD_SUBMIT, "missing");
	EXPECT_REJECTED(-ENODEV, first, "'missing'");
	begin(TLPCRAFT_CMD_LIST_FUNCTIONS, "missing");
	EXPECT_EQ(-ENODEV, transact());
	begin(TLPCRAFT_CMD_GET, TLPCRAFT_HOST);
	EXPECT_REJECTED(-EINVAL, 0, "INDEX is missing");
	put_u32(TLPCRAFT_A_INDEX, 0);
	EXPECT_REJECTED(-EOPNOTSUPP, first, "fabric");
	begin_batch(0);
	put_u32(TLPCRAFT_A_FROM, 0);
	put_read(NOWHERE, 4);
	EXPECT_REJECTED(-EINVAL, 0, "real function");
}

TEST(a_batch_has_limits)
{
	static const u8 data[TLP_MAX_PAYLOAD];
	u32 at = 0;

	NEED_MODULE();
	begin_batch(0);
	for (int i = 0; i < TLPCRAFT_MAX_BATCH; i++)
		put_read(NOWHERE, 4);
	EXPECT_EQ(0, transact());
	at = put_read(NOWHERE, 4);
	EXPECT_REJECTED(-E2BIG, at, "at most 1024 TLPs in 131072 bytes");

	begin_batch(0);
	for (int i = 0; i < TLPCRAFT_MAX_BATCH_SIZE / TLP_MAX_PAYLOAD; i++)
		at = put_write(NOWHERE, sizeof(data), data);
	EXPECT_REJECTED(-E2BIG, at, "at most");
}

TEST(a_batch_stops_at_a_failure_unless_asked_to_go_on)
{
	NEED_MODULE();
	for (u32 go_on = 0; go_on <= 1; go_on++) {
		begin_batch(go_on ? TLPCRAFT_F_KEEP_GOING : 0);
		put_u32(TLPCRAFT_A_FIRST, 40);
		put_read(NOWHERE, 4);
		put_read(NOWHERE, 4);
		ASSERT_EQ(0, transact());
		ASSERT_EQ(1 + go_on, count(TLPCRAFT_A_RESULT));
		EXPECT_EQ(40 + go_on, result(go_on)->request);
	}
}

TEST(a_malformed_tlp_never_reaches_hardware)
{
	static const u8 data[8];
	struct counter counter;
	struct tlp tlp;

	NEED_LAB();
	counter = counter_start();
	begin_batch(TLPCRAFT_F_MALFORMED | TLPCRAFT_F_FORCE | TLPCRAFT_F_KEEP_GOING);
	/* A payload shorter than Length would be read beyond the message's end. */
	tlp_init_addressed(&tlp, TLP_MWR, counter.bar, 64);
	tlp.data = data;
	tlp.data_size = sizeof(data);
	put(TLPCRAFT_A_TLP, reply.records, tlp_encode(&tlp, reply.records));
	put_read(counter.bar + SZ_4K - 4, 8);
	ASSERT_EQ(0, transact());
	ASSERT_EQ(2, count(TLPCRAFT_A_RESULT));
	for (int i = 0; i < 2; i++) {
		const struct tlpcraft_cause *cause = nth(TLPCRAFT_A_CAUSE, i);

		EXPECT_EQ(TLPCRAFT_DROPPED, result(i)->outcome);
		EXPECT_EQ(0, result(i)->accesses);
		EXPECT_EQ(TLPCRAFT_REASON_MALFORMED, cause->reason);
	}
}

TEST(decode_turned_off_earlier_in_the_batch_is_noticed)
{
	struct tlpcraft_function edu;

	NEED_LAB();
	edu = lab_function(EDU);
	begin_batch(TLPCRAFT_F_KEEP_GOING);
	put_read(edu.bar[0].address, 4);
	put_config(edu.id, 4, 1, "\1\0\0");
	put_read(edu.bar[0].address, 4);
	put_config(edu.id, 4, 1, "\3\0\0");
	put_read(edu.bar[0].address, 4);
	ASSERT_EQ(0, transact());
	ASSERT_EQ(5, count(TLPCRAFT_A_RESULT));
	EXPECT_EQ(TLP_SC, result(0)->status);
	EXPECT_EQ(TLP_UR, result(2)->status);
	EXPECT_EQ(0, result(2)->accesses);
	EXPECT_EQ(TLPCRAFT_REASON_MEMORY_DECODE_OFF, first_reason());
	EXPECT_EQ(TLP_SC, result(4)->status);
}

TEST(a_run_never_carries_a_request_past_its_bar)
{
	u64 small;

	NEED_LAB();
	small = lab_function(IVSHMEM).bar[0].address;
	begin_batch(TLPCRAFT_F_KEEP_GOING);
	put_read(small + 0xf8, 4);
	put_read(small + 0xfc, 5);
	put_read(small + 0x100, 4);
	ASSERT_EQ(0, transact());
	ASSERT_EQ(3, count(TLPCRAFT_A_RESULT));
	EXPECT_EQ(1, result(0)->accesses);
	EXPECT_EQ(0, result(1)->accesses);
	EXPECT_EQ(0, result(2)->accesses);
}

/* Each tick is followed by reads, so that the batch is long and its reply large. */
static void begin_long_batch(const struct counter *counter, u64 memory, int rounds, u8 width)
{
	begin_batch(0);
	put_width(width);
	for (int i = 0; i < rounds; i++) {
		put_tick(counter);
		put_read(memory, TLP_MAX_PAYLOAD);
	}
}

TEST(a_full_reply_ends_the_batch_with_every_access_accounted_for)
{
	struct counter counter;
	unsigned int started;

	NEED_LAB();
	counter = counter_start();
	begin_long_batch(&counter, lab_function(IVSHMEM).bar[2].address, 200, 4);
	ASSERT_EQ(0, transact());
	started = count(TLPCRAFT_A_RESULT);
	EXPECT_LT(0, started);
	EXPECT_GT(400, started);
	EXPECT_EQ(started / 2 * 32, count(TLPCRAFT_A_COMPLETION));
	EXPECT_EQ((started + 1) / 2, ticks(&counter));
}

static void ignore(int signal)
{
}

TEST(a_signal_ends_the_batch_with_every_access_accounted_for)
{
	const struct itimerval often = { { 0, 1000 }, { 0, 1000 } }, never = {};
	struct counter counter;
	unsigned int started;

	NEED_LAB();
	counter = counter_start();
	begin_long_batch(&counter, lab_function(NVME).bar[0].address + 0x2000, 40, 4);
	signal(SIGALRM, ignore);
	setitimer(ITIMER_REAL, &often, NULL);
	ASSERT_EQ(0, transact());
	setitimer(ITIMER_REAL, &never, NULL);
	started = count(TLPCRAFT_A_RESULT);
	EXPECT_GT(80, started);
	EXPECT_EQ((started + 1) / 2, ticks(&counter));
}

TEST(a_stale_address_does_not_lead_the_library_to_another_function)
{
	struct tlpcraft_function stale;
	struct tlpcraft_range range = { &stale, 2, 0, 4 }, config;
	struct tlpcraft_error error;
	struct counter counter;
	struct tlpcraft *tc;
	u64 memory;

	NEED_LAB();
	counter = counter_start();
	stale = lab_function(IVSHMEM);
	memory = stale.bar[2].address;
	stale.bar[2].address = counter.bar;
	range.offset = ALIGN_DOWN(counter.offset, 4);
	tc = tlpcraft_open(TLPCRAFT_HOST, &error);
	ASSERT_EQ(0, tlpcraft_write(tc, NULL, &range, &counter.data, &error));
	EXPECT_EQ(counter.data, read_u32(memory + range.offset));
	EXPECT_EQ(0, ticks(&counter));

	stale.device++;
	EXPECT_EQ(-EIO, tlpcraft_write(tc, NULL, &range, "none", &error));
	EXPECT_STREQ("device-changed", error.reason);
	config = (struct tlpcraft_range){ &stale, TLPCRAFT_NO_BAR, 0x3c, 1 };
	EXPECT_EQ(-EIO, tlpcraft_write(tc, NULL, &config, "\1", &error));
	EXPECT_STREQ("device-changed", error.reason);
	EXPECT_EQ(counter.data, read_u32(memory + range.offset));
	tlpcraft_close(tc);
}

static int read_by_name(struct tlpcraft_bar_name name, u64 offset)
{
	begin_batch(0);
	put(TLPCRAFT_A_BAR, &name, sizeof(name));
	put_read(offset, 4);
	return transact() ?: first_reason();
}

TEST(a_named_bar_needs_no_list_of_functions)
{
	struct tlpcraft_bar_name edu = { .id = 0x0500 };
	const struct tlpcraft_packet *sent;

	NEED_LAB();
	ASSERT_EQ(0, read_by_name(edu, 0));
	EXPECT_EQ(0x010000ed, get_unaligned_le32(payload(0)));
	sent = nth(TLPCRAFT_A_SENT, 0);
	ASSERT_NE(NULL, sent);
	EXPECT_EQ(lab_function(EDU).bar[0].address, get_unaligned_be32(sent->wire + 8));

	EXPECT_EQ(TLPCRAFT_REASON_BAR_CHANGED, read_by_name(edu, SZ_1M));
	edu.bar = 1;
	EXPECT_EQ(TLPCRAFT_REASON_BAR_CHANGED, read_by_name(edu, 0));
	edu.bar = TLPCRAFT_NR_BARS;
	EXPECT_EQ(-EINVAL, read_by_name(edu, 0));
	EXPECT_EQ(TLPCRAFT_REASON_GONE,
		  read_by_name((struct tlpcraft_bar_name){ .id = 0x0507 }, 0));
	/* pci-testdev's BAR 1 is for I/O. */
	EXPECT_EQ(TLPCRAFT_REASON_BAR_CHANGED,
		  read_by_name((struct tlpcraft_bar_name){ .id = 0x0030, .bar = 1 }, 0));
}

TEST(a_request_is_checked_again_at_its_new_address)
{
	struct tlpcraft_bar_name edu = { .address = 4, .id = 0x0500 };

	NEED_LAB();
	begin_batch(0);
	put(TLPCRAFT_A_BAR, &edu, sizeof(edu));
	put_read(SZ_4K, 8);
	ASSERT_EQ(0, transact());
	EXPECT_EQ(TLPCRAFT_REASON_MALFORMED, first_reason());
}

TEST(a_client_that_does_not_read_loses_no_result)
{
	struct counter counter;
	unsigned int posted = 0, refused = 0;
	int err;

	NEED_LAB();
	counter = counter_start();
	begin_batch(0);
	put_tick(&counter);
	for (int i = 0; i < 1000; i++)
		ASSERT_EQ(0, send_message());
	while ((err = receive()) != -EAGAIN) {
		posted += count(TLPCRAFT_A_RESULT);
		refused += err == -ENOBUFS;
	}
	EXPECT_LT(0, posted);
	EXPECT_LT(0, refused);
	EXPECT_EQ(posted, ticks(&counter));
}

TEST(a_client_that_has_caught_up_may_send_ahead_again)
{
	struct counter counter;

	NEED_LAB();
	counter = counter_start();
	begin_batch(0);
	put_tick(&counter);
	for (int i = 0; i < 1000; i++)
		ASSERT_EQ(0, send_message());
	drain();
	for (int i = 0; i < 3; i++)
		ASSERT_EQ(0, send_message());
	for (int i = 0; i < 3; i++) {
		EXPECT_EQ(0, receive());
		EXPECT_EQ(1, count(TLPCRAFT_A_RESULT));
	}
}

TEST(a_trace_that_does_not_fit_waits_for_the_next_batch)
{
	unsigned int started;
	u64 memory;

	NEED_LAB();
	memory = lab_function(IVSHMEM).bar[2].address;
	begin_batch(TLPCRAFT_F_TRACE);
	for (int i = 0; i < 20; i++)
		put_read(memory, TLP_MAX_PAYLOAD);
	ASSERT_EQ(0, transact());
	started = count(TLPCRAFT_A_RESULT);
	EXPECT_GT(20, started);
	EXPECT_EQ(1024 * started, count(TLPCRAFT_A_ACCESS));
	EXPECT_LT(result(0)->start_ns, result(0)->end_ns);
}

FIXTURE(request_directories) {};
FIXTURE_SETUP(request_directories) {}
FIXTURE_TEARDOWN(request_directories) {}

/* Sixty files in each make this slow under KASAN. */
TEST_F_TIMEOUT(request_directories, have_a_limit, 600)
{
	char path[sizeof(CONFIGFS "/requests/1024")];
	int made = 0;

	NEED_LAB();
	do
		sprintf(path, CONFIGFS "/requests/%u", made % 2048U);
	while (!mkdir(path, 0755) && ++made <= 1024);
	EXPECT_EQ(ENOSPC, errno);
	EXPECT_EQ(1024, made);
	while (made--) {
		sprintf(path, CONFIGFS "/requests/%u", made % 2048U);
		EXPECT_EQ(0, rmdir(path));
	}
}

TEST_HARNESS_MAIN
