// SPDX-License-Identifier: GPL-2.0-only
/* What the library tells a program that errs, or whose target does. */
#include <kselftest_harness.h>

#include "lib/target/handle.h"

static struct tlpcraft_error error;

FIXTURE(sim) {
	struct tlpcraft *tc;
	struct tlpcraft_function mem;
	u8 data[8];
};

FIXTURE_SETUP(sim)
{
	self->tc = tlpcraft_open("sim", &error);
	ASSERT_NE(NULL, self->tc);
	ASSERT_EQ(0, tlpcraft_find(self->tc, "mem", &self->mem, &error));
}

FIXTURE_TEARDOWN(sim)
{
	tlpcraft_close(self->tc);
}

static const char *read_bar(FIXTURE_DATA(sim) * self, unsigned int bar, u8 width)
{
	struct tlpcraft_range range = { &self->mem, bar, 0, sizeof(self->data) };
	struct tlpcraft_options options = { .width = width };

	return tlpcraft_read(self->tc, &options, &range, self->data, &error) ? error.reason : "";
}

TEST_F(sim, a_request_that_cannot_be_made_is_not_queued)
{
	EXPECT_EQ(-EINVAL, tlpcraft_queue(self->tc, NULL, self->data, 8, NULL, NULL, &error));
	EXPECT_STREQ("bad-tlp", error.reason);
	EXPECT_STREQ("bad-width", read_bar(self, 0, 3));
	EXPECT_STREQ("", read_bar(self, 0, 8));

	self->mem.bar[0].flags |= TLPCRAFT_BAR_UNASSIGNED;
	EXPECT_STREQ("bar-unassigned", read_bar(self, 0, 0));
	self->mem.flags |= TLPCRAFT_FN_UNNUMBERED;
	EXPECT_STREQ("unnumbered", read_bar(self, 0, 0));
	ASSERT_EQ(0, tlpcraft_find(self->tc, "09:00.0", &self->mem, &error));
	EXPECT_STREQ("no-such-device", read_bar(self, 0, 0));
}

TEST_F(sim, an_io_range_is_split_into_dws)
{
	struct tlpcraft_range range = { &self->mem, 4, 1, 6 };

	ASSERT_EQ(0, tlpcraft_write(self->tc, NULL, &range, "abcdef", &error));
	EXPECT_STREQ("", read_bar(self, 4, 0));
	EXPECT_EQ(0, memcmp(self->data, "\0abcdef", 8));
}

TEST_F(sim, poisoned_data_is_no_success)
{
	ASSERT_EQ(0, tlpcraft_set(self->tc, &self->mem, "fault", "poison", &error));
	EXPECT_STREQ("poisoned", read_bar(self, 0, 0));
	EXPECT_EQ(TLPCRAFT_FAILED, error.severity);
}

static int submit_error;

static int refuse_to_submit(struct tlpcraft_target *target, const struct tlpcraft_batch *batch,
			    struct tlpcraft_reply *reply)
{
	return submit_error;
}

/* A target that starts nothing, and names no error, has seen a signal. */
TEST_F(sim, each_error_of_a_target_has_its_reason)
{
	static const struct {
		int err;
		const char *reason;
		enum tlpcraft_severity severity;
	} cases[] = {
		{ -EPERM, "no-privilege", TLPCRAFT_DENIED },
		{ -EINVAL, "rejected", TLPCRAFT_BAD_INPUT },
		{ -ENOBUFS, "system", TLPCRAFT_DENIED },
		{ 0, "interrupted", TLPCRAFT_DENIED },
	};
	const struct tlpcraft_target_ops *real = self->tc->target->ops;
	static struct tlpcraft_target_ops ops;

	ops = *real;
	ops.submit = refuse_to_submit;
	self->tc->target->ops = &ops;
	for (size_t i = 0; i < ARRAY_SIZE(cases); i++) {
		submit_error = cases[i].err;
		EXPECT_STREQ(cases[i].reason, read_bar(self, 0, 0));
		EXPECT_EQ(cases[i].severity, error.severity);
	}
	ops.submit = real->submit;
	EXPECT_STREQ("", read_bar(self, 0, 0));
}

TEST(a_failure_without_a_cause_still_has_words)
{
	struct tlpcraft_result result = { .outcome = TLPCRAFT_COMPLETED, .status = TLP_CA };
	struct tlpcraft_exchange exchange = { .result = &result };

	EXPECT_TRUE(tlpcraft_exchange_error(&exchange, &error));
	EXPECT_NE(NULL, strstr(error.message, "Completer Abort"));
	result.outcome = TLPCRAFT_TIMEOUT;
	EXPECT_TRUE(tlpcraft_exchange_error(&exchange, &error));
	EXPECT_STREQ("timeout", error.reason);
	result.outcome = TLPCRAFT_POSTED;
	EXPECT_FALSE(tlpcraft_exchange_error(&exchange, &error));
}

TEST_HARNESS_MAIN
