// SPDX-License-Identifier: GPL-2.0-only
/*
 * Three clients submit without pause while something else is done to their devices.
 * Every request must end once, a value that was read must be the right one, and the
 * device must have counted as many writes as were reported. The debug kernel and the
 * runner look for the rest: use after free, lock order, leaks, a module left busy.
 */
#include "race_claim.h"

#define REPEATS		16
#define MIN_ROUNDS	2
#define MIN_SECONDS	2

#define SRIOV		"06:00.0"
#define VF		"06:00.1"
#define FABRIC		"racing"
#define REQUEST		CONFIGFS "/requests/racing"

#define REMOVE(function)	"echo 1 >" SYS(function) "remove; echo 1 >" PCI "rescan"
#define OVERRIDE(function, driver) \
	"modprobe " driver "; echo " driver " >" SYS(function) "driver_override"
#define RELEASE(function)	"echo >" SYS(function) "driver_override"
#define DRIVER(driver, verb, function) "echo 0000:" function " >" PCI "drivers/" driver "/" verb

/* Shared by all processes */
static struct tally {
	bool renumbering;
	unsigned long ticks;
	unsigned long right;
	unsigned long wrong;
	unsigned long unanswered;
} *tally;

static struct counter counter;

/* Registers whose value the specifications of QEMU's devices fix */
static const struct probe {
	const char *function;
	unsigned int bar;
	u32 offset;
	u32 value;
} probes[] = {
	{ EDU, 0, 0, 0x010000ed },
	{ EDU, TLPCRAFT_NO_BAR, 0, 0x11e81234 },
	{ NVME, 0, 8, 0x00010400 },
	{ VF, TLPCRAFT_NO_BAR, 0, 0xffffffff },
};

struct expectation {
	const struct probe *probe;
	u16 id;
	int pending;
};

/*
 * Where Linux numbers all buses itself, as on arm64, a rescan clears each bridge's bus
 * numbers for a moment. A config read then truly gives all ones, and must be remarked on.
 */
static bool met_a_rescan(const struct tlpcraft_exchange *exchange, const struct probe *probe)
{
	return tally->renumbering && probe->bar == TLPCRAFT_NO_BAR && exchange->cause &&
	       get_unaligned_le32(exchange->data) == U32_MAX;
}

static void judge_value(const struct tlpcraft_exchange *exchange, const struct probe *probe)
{
	u32 value = get_unaligned_le32(exchange->data);

	if (value == probe->value)
		add(tally->right, 1);
	else if (!met_a_rescan(exchange, probe) && !add(tally->wrong, 1))
		fprintf(stderr, "# %s, BAR %u, offset %#x: read %#x, not %#x\n", probe->function,
			probe->bar, probe->offset, value, probe->value);
}

static bool judge(void *context, const struct tlpcraft_exchange *exchange)
{
	const struct tlpcraft_result *ended = exchange->result;
	struct expectation *expected = context;

	expected->pending--;
	if (!expected->probe)
		add(tally->ticks, ended->outcome == TLPCRAFT_POSTED);
	/* After a rescan, an address may be another function's. */
	else if (exchange->data_size && ended->function == expected->id)
		judge_value(exchange, expected->probe);
	if (tlpcraft_result_failed(ended) && !exchange->cause && !add(tally->wrong, 1))
		fprintf(stderr, "# outcome %u came without a reason\n", ended->outcome);
	return true;
}

static int queue_many(struct tlpcraft *tc, const struct tlp *tlp, struct expectation *expected)
{
	const struct tlpcraft_options options = {
		.flags = TLPCRAFT_F_KEEP_GOING | TLPCRAFT_F_SHARED,
	};
	struct tlpcraft_error error;
	u8 wire[32];
	size_t size = tlp_encode(tlp, wire);

	for (int i = 0; i < REPEATS; i++)
		expected->pending += !tlpcraft_queue(tc, &options, wire, size, judge, expected,
						     &error);
	if (tlpcraft_flush(tc, &error))
		return -EIO;
	add(tally->unanswered, expected->pending != 0);
	return 0;
}

static int read_probe(struct tlpcraft *tc, const struct probe *probe)
{
	struct expectation expected = { probe };
	struct tlpcraft_function function;
	struct tlpcraft_error error;
	struct tlp tlp;

	if (tlpcraft_find(tc, probe->function, &function, &error))
		return -EIO;
	expected.id = function.id;
	if (probe->bar == TLPCRAFT_NO_BAR)
		tlp_init_config(&tlp, TLP_CFGRD1, function.id, probe->offset, 4);
	else
		tlp_init_addressed(&tlp, TLP_MRD, function.bar[probe->bar].address + probe->offset,
				   4);
	return queue_many(tc, &tlp, &expected);
}

static int tick(struct tlpcraft *tc)
{
	struct tlpcraft_function testdev;
	struct expectation expected = {};
	struct tlpcraft_error error;
	struct tlp tlp;

	if (tlpcraft_find(tc, TESTDEV, &testdev, &error))
		return -EIO;
	tlp_init_addressed(&tlp, TLP_MWR, testdev.bar[0].address + counter.offset, 1);
	tlp.data = (const u8 *)&counter.data;
	tlp.data_size = 4;
	return queue_many(tc, &tlp, &expected);
}

static void use_host(void)
{
	struct tlpcraft_error error;
	struct tlpcraft *tc = tlpcraft_open(TLPCRAFT_HOST, &error);
	int err = tc ? tick(tc) : -EIO;

	for (size_t i = 0; !err && i < ARRAY_SIZE(probes); i++)
		err = read_probe(tc, &probes[i]);
	tlpcraft_close(tc);
}

/* The built-in fabric's memory starts as zeroes, and nobody here writes to it. */
static void use_fabric(void)
{
	static const struct probe memory = { "03:00.0", 0, 0, 0 };
	struct tlpcraft_error error;
	struct tlpcraft *tc = tlpcraft_open(FABRIC, &error);

	if (tc)
		read_probe(tc, &memory);
	tlpcraft_close(tc);
}

static void use_configfs(int number)
{
	write_file(REQUEST "/backend", number ? FABRIC : TLPCRAFT_HOST);
	write_file(REQUEST "/wire", "05000001 0000000f 03000000");
	write_file(REQUEST "/submit", "1");
}

static void use_all(int number)
{
	use_host();
	use_fabric();
	use_configfs(number);
}

FIXTURE(race) {};
FIXTURE_SETUP(race) {}
FIXTURE_TEARDOWN(race) {}

/* Shell commands */
FIXTURE_VARIANT(race) {
	const char *round;
	const char *before;
	const char *after;
};

FIXTURE_VARIANT_ADD(race, function_removal) {
	REMOVE(EDU) "; " REMOVE(TESTDEV),
};

FIXTURE_VARIANT_ADD(race, port_removal) {
	REMOVE("02:02.0"),
};

FIXTURE_VARIANT_ADD(race, function_and_bus_reset) {
	"echo 1 >" SYS(NVME) "reset; echo 1 >" SYS(EDU) "reset",
};

FIXTURE_VARIANT_ADD(race, bind_and_unbind) {
	DRIVER("pci-stub", "bind", TESTDEV) "; " DRIVER("pci-stub", "unbind", TESTDEV),
	OVERRIDE(TESTDEV, "pci-stub"),
	RELEASE(TESTDEV),
};

FIXTURE_VARIANT_ADD(race, runtime_suspend) {
	"cd " SYS(EDU) "power; echo auto >control; "
	"timeout 60 sh -c 'until grep -q suspended runtime_status; do :; done'; "
	"sleep 0.2; echo on >control",
};

FIXTURE_VARIANT_ADD(race, virtual_functions) {
	"for n in 2 0; do echo $n >" SYS(SRIOV) "sriov_numvfs; sleep 0.1; done",
	OVERRIDE(SRIOV, "pci-pf-stub") "; " DRIVER("pci-pf-stub", "bind", SRIOV),
	DRIVER("pci-pf-stub", "unbind", SRIOV) "; " RELEASE(SRIOV),
};

FIXTURE_VARIANT_ADD(race, mkdir_rmdir_and_live) {
	"mkdir " REQUEST "; tlpcraft fabric create " FABRIC " >/dev/null; "
	"for on in 0 1 0 1; do echo $on >" CONFIGFS "/fabrics/" FABRIC "/live; sleep 0.1; done; "
	"tlpcraft fabric remove " FABRIC "; rmdir " REQUEST,
};

FIXTURE_VARIANT_ADD(race, a_client_is_killed) {
	"tlpcraft dump " EDU " bar0 1M --width 8 -o /dev/null 2>/dev/null & sleep 0.5; "
	"kill -KILL $! 2>/dev/null || :; wait",
};

/* A list that is being read pins the module for a moment. */
FIXTURE_VARIANT_ADD(race, rmmod) {
	"timeout 60 sh -c 'until rmmod tlpcraft 2>/dev/null; do :; done'; modprobe tlpcraft",
};

TEST_F_TIMEOUT(race, leaves_every_request_accounted_for, 240)
{
	int failed = 0;
	time_t start;

	NEED_LAB();
	tally = shared(sizeof(*tally));
#ifdef __aarch64__
	tally->renumbering = strstr(variant->round, "rescan");
#endif
	counter = counter_start();
	ASSERT_EQ(0, shell(variant->before));
	start_clients(use_all);

	start = time(NULL);
	for (int round = 0; round < MIN_ROUNDS || time(NULL) - start < MIN_SECONDS; round++) {
		await_clients();
		failed |= shell(variant->round);
	}
	stop_clients(_metadata);
	EXPECT_EQ(0, failed | shell(variant->after));

	/* The module and the BAR may both be new. */
	ASSERT_EQ(0, tc_netlink_connect(&client));
	counter.bar = lab_function(TESTDEV).bar[0].address;
	EXPECT_EQ(tally->ticks, ticks(&counter));
	EXPECT_LT(0, tally->ticks);
	EXPECT_LT(0, tally->right);
	EXPECT_EQ(0, tally->wrong);
	EXPECT_EQ(0, tally->unanswered);
}

/* The buffer of nvme, which has a Function Level Reset, is freed; that of edu is kept. */
FIXTURE_VARIANT_ADD(claim_race, unbind_without_an_iommu) { unbind_ours, NVME, 3, true };
FIXTURE_VARIANT_ADD(claim_race, removal_without_an_iommu) { remove_function, EDU, 1, true };
FIXTURE_VARIANT_ADD(claim_race, rmmod_without_an_iommu) { reload_module, EDU, 1, true };

TEST_HARNESS_MAIN
