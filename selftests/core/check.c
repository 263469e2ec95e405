// SPDX-License-Identifier: GPL-2.0-only
/*
 * The trace checker on seeded traces: silent on legal ones, however they are split,
 * interleaved or cut, and exact about one fault put into them.
 */
#include "lib/trace/check/check.h"
#include "lib/trace/pairing.h"

#include "kselftest_harness.h"

#define SEEDS		60
#define REQUESTS	120
#define MAX_TLPS	(REQUESTS * 66)
#define MAX_OPEN	12

static const u8 zeros[TLP_MAX_PAYLOAD];

/* A request that the generator has yet to answer; @next and @end are byte addresses. */
struct open_request {
	struct tlp request;
	u64 next;
	u64 end;
};

struct trace {
	unsigned int seed;
	struct check_options options;
	struct open_request open[MAX_OPEN];
	unsigned int nr_open;
	unsigned int transactions;
	unsigned int count;
	struct trace_record records[MAX_TLPS];
};

struct result {
	struct check_totals totals;
	const char *rule;
	u64 index;
};

static struct trace trace;

static u32 random_below(u32 sides)
{
	return rand_r(&trace.seed) % sides;
}

static void append(const struct tlp *tlp)
{
	struct trace_record *record = &trace.records[trace.count++];

	*record = (struct trace_record){
		.index = trace.count, .time_ns = 10ULL * trace.count, .has_time = true, .tlp = *tlp,
	};
	record->tlp.data = zeros;
	record->tlp.data_size = tlp_payload_size(tlp);
}

/* Few IDs and tags, so that they are used again soon, and differ in T9 and T8 alone. */
static void choose_transaction(struct tlp *tlp)
{
	unsigned int i;

	do {
		tlp_set_transaction(tlp, random_below(3) << 8,
				    random_below(4) << 8 | random_below(2));
		for (i = 0; i < trace.nr_open; i++)
			if (tc_transaction_of(&trace.open[i].request) == tc_transaction_of(tlp))
				break;
	} while (i < trace.nr_open);
}

static void make_read(struct open_request *open, u64 page)
{
	u32 offset = random_below(SZ_4K), limit = trace.options.link.mrrs - offset % 4;
	u32 bytes = random_below(8) ? 1 + random_below(min_t(u32, random_below(2) ? limit : 8,
							     SZ_4K - offset)) :
				      0;

	if (!bytes)
		offset &= ~3U;
	tlp_init_addressed(&open->request, TLP_MRD, page + offset, bytes);
	open->request.dw[0] |= FIELD_PREP(TLP_TC, random_below(8)) | random_below(2) * TLP_RO |
			       random_below(2) * TLP_NS;
	open->next = page + offset;
	open->end = open->next + (bytes ?: 1);
}

static void make_request(void)
{
	u64 page = (random_below(2) ? 0x80000000ULL : 0x4000000000ULL) +
		   (u64)random_below(16) * SZ_4K;
	struct open_request *open = &trace.open[trace.nr_open];
	struct tlp *request = &open->request;

	*open = (struct open_request){ .end = 4 };
	switch (random_below(8)) {
	case 0:
		tlp_init_addressed(request, TLP_MWR, page,
				   1 + random_below(trace.options.link.mps));
		append(request);
		return;
	case 1:
		tlp_init_config(request, random_below(2) ? TLP_CFGRD0 : TLP_CFGWR1, 0x300,
				random_below(256), 1);
		break;
	case 2:
		open->end = 4 << random_below(3);
		tlp_init_addressed(request, TLP_CAS, page, 2 * open->end);
		break;
	default:
		make_read(open, page);
	}
	choose_transaction(request);
	append(request);
	trace.nr_open++;
	trace.transactions++;
}

/* Any stop is legal that keeps within MPS, and is the end or a multiple of the RCB. */
static u64 choose_stop(const struct open_request *open)
{
	u32 rcb = trace.options.link.rcb;
	u64 stop = (open->next / rcb + 1) * rcb;

	while (random_below(4) && stop + rcb - (open->next & ~3ULL) <= trace.options.link.mps)
		stop += rcb;
	return min_t(u64, stop, open->end);
}

/* Built bit by bit, and not with the helpers that our own completers use. */
static void make_completion(void)
{
	struct open_request *open = &trace.open[random_below(trace.nr_open)];
	bool fails = !random_below(20), data = !fails && open->request.kind != TLP_CFGWR1;
	u64 stop = data ? choose_stop(open) : open->end;
	struct tlp cpl = { .kind = data ? TLP_CPLD : TLP_CPL };

	cpl.dw[0] = data ? 0x4a000000 | ((stop + 3) / 4 - open->next / 4) % 1024 : 0x0a000000;
	cpl.dw[0] |= (open->request.dw[0] & 0x00f83000) | random_below(2) << 18;
	cpl.dw[1] = 0x03000000 | fails << 13 | (open->end - open->next) % 4096;
	cpl.dw[2] = (open->request.dw[1] & 0xffffff00) | (open->next & 0x7f);
	append(&cpl);
	open->next = stop;
	if (stop == open->end)
		*open = trace.open[--trace.nr_open];
}

static void generate(unsigned int seed)
{
	trace.seed = seed;
	trace.count = 0;
	trace.transactions = 0;
	trace.options = (struct check_options){ .whole = true };
	trace.options.link.mps = 128 << random_below(6);
	trace.options.link.mrrs = 128 << random_below(6);
	trace.options.link.rcb = 64 << random_below(2);
	for (int left = REQUESTS; left || trace.nr_open;) {
		if (left && trace.nr_open < MAX_OPEN && (!trace.nr_open || random_below(2))) {
			make_request();
			left--;
		} else {
			make_completion();
		}
	}
}

static void keep_finding(void *context, const struct check_finding *finding)
{
	struct result *result = context;

	result->rule = finding->rule;
	result->index = finding->offender->index;
}

static struct result run_check(unsigned int first, unsigned int end)
{
	struct result result = { .rule = "none" };
	struct check *check = tc_check_create(&trace.options, keep_finding, &result);

	while (first < end)
		tc_check_record(check, &trace.records[first++], true);
	tc_check_finish(check, false, &result.totals);
	return result;
}

TEST(legal_traces_give_no_finding)
{
	for (unsigned int seed = 1; seed <= SEEDS; seed++) {
		struct result result;

		generate(seed);
		result = run_check(0, trace.count);
		ASSERT_STREQ("none", result.rule) TH_LOG("seed %u, TLP %llu", seed, result.index);
		ASSERT_EQ(trace.transactions, result.totals.transactions);
	}
}

TEST(any_part_of_a_legal_trace_gives_no_error)
{
	u64 early = 0, unfinished = 0;

	for (unsigned int seed = 1; seed <= SEEDS; seed++) {
		struct result result;
		unsigned int first;

		generate(seed);
		trace.options.whole = false;
		first = random_below(trace.count);
		result = run_check(first, first + 1 + random_below(trace.count - first));
		ASSERT_EQ(0, result.totals.errors) TH_LOG("seed %u: %s", seed, result.rule);
		early += result.totals.early;
		unfinished += result.totals.unfinished;
	}
	EXPECT_GT(early, 0);
	EXPECT_GT(unfinished, 0);
}

FIXTURE(fault) {};
FIXTURE_SETUP(fault) {}
FIXTURE_TEARDOWN(fault) {}

FIXTURE_VARIANT(fault) {
	const char *rule;
	unsigned int dw;
	u32 bits;
};

FIXTURE_VARIANT_ADD(fault, byte_count_low) { "byte-count", 1, BIT(0) };
FIXTURE_VARIANT_ADD(fault, byte_count_high) { "byte-count", 1, BIT(11) };
FIXTURE_VARIANT_ADD(fault, lower_address_low) { "lower-address", 2, BIT(0) };
FIXTURE_VARIANT_ADD(fault, lower_address_high) { "lower-address", 2, BIT(6) };
FIXTURE_VARIANT_ADD(fault, tc) { "tc-echo", 0, BIT(21) };
FIXTURE_VARIANT_ADD(fault, ro) { "attribute-echo", 0, BIT(13) };
FIXTURE_VARIANT_ADD(fault, ns) { "attribute-echo", 0, BIT(12) };
FIXTURE_VARIANT_ADD(fault, ep) { "poison", 0, BIT(14) };

TEST_F(fault, is_the_only_finding)
{
	for (unsigned int seed = 1; seed <= SEEDS; seed++) {
		struct trace_record *changed;
		struct result result;

		generate(seed);
		do {
			changed = &trace.records[random_below(trace.count)];
		} while (changed->tlp.kind != TLP_CPLD);
		changed->tlp.dw[variant->dw] ^= variant->bits;
		result = run_check(0, trace.count);
		ASSERT_STREQ(variant->rule, result.rule) TH_LOG("seed %u", seed);
		ASSERT_EQ(changed->index, result.index);
		ASSERT_EQ(1, result.totals.errors);
	}
}

TEST(more_requests_than_fit_are_counted_and_give_no_finding)
{
	const struct check_options options = { .whole = true };
	struct result result = { .rule = "none" };
	struct check *check = tc_check_create(&options, keep_finding, &result);
	const struct tlp cpl = { .kind = TLP_CPLD, .cut = true, .dw = { 0x4a000001, 4 } };
	struct trace_record record = {};

	for (int pass = 0; pass < 2; pass++) {
		for (u32 i = 0; i < PAIRING_CAPACITY + 100; i++) {
			if (pass)
				record.tlp = cpl;
			else
				tlp_init_addressed(&record.tlp, TLP_MRD, SZ_4K, 4);
			tlp_set_transaction(&record.tlp, i >> 8, i & 0xff);
			record.index++;
			tc_check_record(check, &record, true);
		}
	}
	tc_check_finish(check, false, &result.totals);
	EXPECT_STREQ("none", result.rule);
	EXPECT_EQ(100, result.totals.forgotten);
	EXPECT_EQ(PAIRING_CAPACITY, result.totals.transactions);
}

TEST_HARNESS_MAIN
