/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The clients of claim_clients.h are disturbed, and must leave no driver or override behind.
 * Tests add the variants.
 */
#ifndef SELFTESTS_RACE_CLAIM_H
#define SELFTESTS_RACE_CLAIM_H

#include <sys/syscall.h>

#include "claim_clients.h"

/* Each of these disturbs the clients once, and returns 0 if it could. */

static inline int unbind_from(const char *driver)
{
	char path[64], name[16];

	snprintf(path, sizeof(path), PCI "drivers/%s/unbind", driver);
	snprintf(name, sizeof(name), "0000:%s", dut.name);
	return write_file(path, name);
}

static inline int unbind_ours(void)
{
	int err;

	while ((err = unbind_from("tlpcraft")) == -ENODEV)
		pause_up_to(10);
	return err;
}

static inline void await_driver(void)
{
	while (access(in_sysfs("driver"), F_OK))
		usleep(1000);
}

static inline int remove_and_rescan(const char *remove)
{
	int err = write_file(remove, "1") ?: write_file(PCI "rescan", "1");

	keep_enabled(true);
	return err;
}

static inline int remove_function(void)
{
	await_driver();
	return remove_and_rescan(in_sysfs("remove"));
}

/* A file or a directory pins the module. */
static inline int reload_module(void)
{
	for (await_driver(); syscall(SYS_delete_module, "tlpcraft", O_NONBLOCK); await_driver()) {
		if (errno != EWOULDBLOCK)
			return -errno;
		usleep(1000);
	}
	return shell("modprobe tlpcraft");
}

/* Nothing of the race may stand in the way of a new claim. */
static inline void check_aftermath(struct __test_metadata *_metadata)
{
	rmdir(in_configfs(""));
	ASSERT_TRUE(connect_dut());
	release_claim();
	EXPECT_TRUE(is_free());
	EXPECT_EQ(0, command_register() & PCI_COMMAND_MASTER);
	EXPECT_EQ(0, make_claim((struct tlpcraft_claim){ .flags = TLPCRAFT_CLAIM_NO_IOMMU }));
	EXPECT_EQ(0, release_claim());
}

FIXTURE(claim_race) {};

FIXTURE_VARIANT(claim_race) {
	int (*disturb)(void);
	const char *function;
	int rounds;
	bool unconfined;
	const char *before;
	const char *after;
};

FIXTURE_SETUP(claim_race)
{
	unconfined = variant->unconfined;
	need_iommu(_metadata, !unconfined);
	ASSERT_TRUE(choose_dut(variant->function));
	ASSERT_TRUE(!variant->before || !shell(variant->before));
	keep_enabled(true);
}

FIXTURE_TEARDOWN(claim_race)
{
	EXPECT_TRUE(!variant->after || !shell(variant->after));
	keep_enabled(false);
	put_dut_back(_metadata);
}

/* TLPCRAFT_ROUNDS asks for a longer race. */
TEST_F_TIMEOUT(claim_race, leaves_nothing_behind, 240)
{
	const char *asked = getenv("TLPCRAFT_ROUNDS");
	int rounds = asked ? atoi(asked) : variant->rounds;

	start_claim_clients();
	for (int round = 0; round < rounds; round++) {
		pause_up_to(100);
		EXPECT_EQ(0, variant->disturb());
	}
	stop_claim_clients(_metadata);
	check_aftermath(_metadata);
}

#endif /* SELFTESTS_RACE_CLAIM_H */
