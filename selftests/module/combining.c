// SPDX-License-Identifier: GPL-2.0-only
/* A BAR that a process has mapped write-combining, which on x86 changes the module's mapping. */
#include <sys/mman.h>

#include "client.h"

static const u8 data[8] = { 1, 2, 3, 4, 5, 6, 7, 8 };

TEST(is_accessed_only_on_demand)
{
	u64 bar;
	u8 *theirs;
	int fd;

	NEED_LAB();
#ifndef __x86_64__
	SKIP(return, "only x86 gives all mappings of a page one type");
#endif
	bar = lab_function(IVSHMEM).bar[2].address;
	fd = open("/sys/bus/pci/devices/0000:" IVSHMEM "/resource2_wc", O_RDWR);
	if (fd < 0)
		SKIP(return, "this kernel has no resource2_wc, for lack of PAT");
	theirs = mmap(NULL, SZ_4K, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
	ASSERT_NE(MAP_FAILED, theirs);
	memset(theirs, 0, sizeof(data));

	begin_batch(TLPCRAFT_F_KEEP_GOING);
	put_write(bar, sizeof(data), data);
	put_read(bar, sizeof(data));
	ASSERT_EQ(0, transact());
	EXPECT_STREQ("write-combining", tlpcraft_reason_name(first_reason()));
	EXPECT_EQ(TLPCRAFT_REFUSED, result(0)->outcome);
	EXPECT_EQ(TLPCRAFT_REFUSED, result(1)->outcome);
	EXPECT_EQ(0, theirs[0]);

	/* Other pages stay uncached, and a request to one is not blamed for its neighbours. */
	begin_batch(TLPCRAFT_F_KEEP_GOING);
	put_read(bar + SZ_4K, 4);
	put_read(bar, 4);
	put_read(bar + SZ_4K, 4);
	ASSERT_EQ(0, transact());
	EXPECT_EQ(TLPCRAFT_COMPLETED, result(0)->outcome);
	EXPECT_EQ(TLPCRAFT_REFUSED, result(1)->outcome);
	EXPECT_EQ(TLPCRAFT_COMPLETED, result(2)->outcome);

	begin_batch(TLPCRAFT_F_FORCE);
	put_write(bar, sizeof(data), data);
	ASSERT_EQ(0, transact());
	EXPECT_EQ(2, result(0)->accesses);
	EXPECT_EQ(0, memcmp(theirs, data, sizeof(data)));

	begin_batch(TLPCRAFT_F_SHARED);
	put_read(bar, sizeof(data));
	ASSERT_EQ(0, transact());
	EXPECT_EQ(0, memcmp(payload(0), data, sizeof(data)));

	munmap(theirs, SZ_4K);
	EXPECT_EQ(0x04030201, read_u32(bar));
}

TEST_HARNESS_MAIN
