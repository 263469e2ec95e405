// SPDX-License-Identifier: GPL-2.0-only
/* Lockdown, switched on while a claim exists. It cannot be switched off. */
#include "claimed.h"

TEST(lockdown_leaves_only_looking_at_a_claim_and_ending_it)
{
	int fd;

	need_iommu(_metadata, true);
	ASSERT_TRUE(choose_dut(EDU));
	ASSERT_EQ(0, make_claim((struct tlpcraft_claim){}));
	fd = open_claim(TLPCRAFT_ANY_VECTOR);
	ASSERT_LE(0, fd);
	ASSERT_EQ(0, mkdir(in_configfs(""), 0755));
	ASSERT_EQ(0, write_file("/sys/kernel/security/lockdown", "integrity"));

	for (u8 command = TLPCRAFT_CMD_TAKE_IRQ; command <= TLPCRAFT_CMD_OPEN_CLAIM; command++)
		EXPECT_EQ(TLPCRAFT_REASON_LOCKDOWN, refusal_of(command));
	EXPECT_EQ(NULL, map_buffer(fd));
	EXPECT_EQ(EPERM, errno);
	EXPECT_EQ(-EPERM, await_on_file(fd));
	EXPECT_EQ(-EPERM, write_file(in_configfs("data"), "01"));
	EXPECT_EQ(0, refusal_of(TLPCRAFT_CMD_GET_CLAIM));
	EXPECT_EQ(0, refusal_of(TLPCRAFT_CMD_RELEASE));
	EXPECT_EQ(POLLHUP, events_of(fd));

	EXPECT_EQ(TLPCRAFT_REASON_LOCKDOWN, refusal_of(TLPCRAFT_CMD_CLAIM));
	EXPECT_EQ(-EPERM, write_file(in_configfs("live"), "1"));
	EXPECT_EQ(0, rmdir(in_configfs("")));
	EXPECT_TRUE(is_free());
}

TEST_HARNESS_MAIN
