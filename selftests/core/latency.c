// SPDX-License-Identifier: GPL-2.0-only
/* The arithmetic of latency: nearest-rank percentiles, and the histogram. */
#include "lib/ops/latency.h"

#include "kselftest_harness.h"

TEST(percentiles_take_the_nearest_rank)
{
	u64 ns[200], clock_ns[200] = {};
	struct latency latency = { ns, clock_ns, ARRAY_SIZE(ns) };

	for (size_t i = 0; i < ARRAY_SIZE(ns); i++)
		ns[i] = 200 - i;
	tc_latency_sort(&latency);
	EXPECT_EQ(1, tc_latency_percentile(ns, 200, 0));
	EXPECT_EQ(100, tc_latency_percentile(ns, 200, 50));
	EXPECT_EQ(198, tc_latency_percentile(ns, 200, 99));
	EXPECT_EQ(200, tc_latency_percentile(ns, 200, 100));
	EXPECT_EQ(2, tc_latency_percentile(ns, 3, 50));
	EXPECT_EQ(1, tc_latency_percentile(ns, 1, 99));
}

TEST(a_stray_read_does_not_flatten_the_histogram)
{
	struct latency_bucket buckets[LATENCY_BUCKETS];
	u64 ns[111];
	struct latency latency = { .ns = ns, .count = ARRAY_SIZE(ns) };

	for (size_t i = 0; i < 110; i++)
		ns[i] = 500 + i;
	ns[110] = 1000000;
	ASSERT_EQ(12, tc_latency_histogram(&latency, buckets));
	for (unsigned int i = 0; i < 11; i++) {
		EXPECT_EQ(500 + 10 * i, buckets[i].from_ns);
		EXPECT_EQ(10, buckets[i].count);
	}
	EXPECT_EQ(610, buckets[11].from_ns);
	EXPECT_EQ(1000000, buckets[11].to_ns);
	EXPECT_EQ(1, buckets[11].count);
}

TEST(equal_times_make_one_bucket)
{
	struct latency_bucket buckets[LATENCY_BUCKETS];
	struct latency latency = { .ns = (u64[]){ 7, 7, 7 }, .count = 3 };

	ASSERT_EQ(1, tc_latency_histogram(&latency, buckets));
	EXPECT_EQ(7, buckets[0].from_ns);
	EXPECT_EQ(7, buckets[0].to_ns);
	EXPECT_EQ(3, buckets[0].count);
}

TEST_HARNESS_MAIN
