// SPDX-License-Identifier: GPL-2.0-only
/*
 * A card with two functions, which share an IOMMU domain, is unplugged. One has a claim that is
 * mapped, and the other has the clients that claim_clients.h describes.
 */
#include "claim_clients.h"

#define RACED	"08:00.0"
#define HELD	"08:00.1"
#define PLUG	"qemu-monitor device_add edu,bus=spare,"

FIXTURE(card) {};

FIXTURE_SETUP(card)
{
	need_iommu(_metadata, true);
	ASSERT_EQ(0, shell(PLUG "addr=0.1; " PLUG "addr=0.0,multifunction=on,id=card"));
	while (!choose_dut(HELD) || make_claim((struct tlpcraft_claim){}))
		usleep(50000);
}

FIXTURE_TEARDOWN(card) {}

TEST_F_TIMEOUT(card, takes_its_claims_with_it, 240)
{
	u64 *buffer;
	int fd;

	ASSERT_TRUE(choose_dut(RACED));
	keep_enabled(true);
	start_claim_clients();
	ASSERT_TRUE(choose_dut(HELD));
	fd = open_claim(TLPCRAFT_ANY_VECTOR);
	buffer = map_buffer(fd);
	EXPECT_NE(NULL, buffer);
	EXPECT_EQ(0, events_of(fd));

	EXPECT_EQ(0, shell("qemu-monitor device_del card"));
	while (!access(SYS(RACED), F_OK) || !access(SYS(HELD), F_OK))
		usleep(50000);
	await_clients();
	stop_claim_clients(_metadata);

	EXPECT_EQ(-ENXIO, get_claim());
	EXPECT_EQ(POLLHUP, events_of(fd));
	/* This is the last reference to the claim, and so to a function that is long gone. */
	EXPECT_EQ(0, close(fd));
	memset(buffer, 1, BUFFER_SIZE);
	EXPECT_EQ(0, munmap(buffer, BUFFER_SIZE));
}

TEST_HARNESS_MAIN
