// SPDX-License-Identifier: GPL-2.0-only
/* A claim keeps its BARs mapped, and yet every request to them is checked. */
#include "claimed.h"

#define EDU_VERSION	0x010000ed
#define READ_BAR0	"tlpcraft -q read " EDU " bar0"

FIXTURE(claimed) {};

FIXTURE_SETUP(claimed)
{
	need_iommu(_metadata, true);
}

FIXTURE_TEARDOWN(claimed)
{
	put_dut_back(_metadata);
}

/* Whether the kernel's own list has a mapping that begins where the BAR does */
static bool is_mapped(unsigned int bar)
{
	char line[256];

	snprintf(line, sizeof(line),
		 "grep -q \"phys=$(sed -n '%us/ .*//p' %s) \" /proc/vmallocinfo", bar + 1,
		 in_sysfs("resource"));
	return !shell(line);
}

static const char *outcome_of_read(unsigned int bar, u64 offset)
{
	u8 bytes[4];

	return read_dut(bar, offset, bytes, sizeof(bytes)) ? dut.error.reason : "read";
}

TEST_F(claimed, a_bar_is_mapped_from_its_first_use_until_the_release)
{
	u8 bytes[4];

	ASSERT_TRUE(choose_dut(EDU));
	if (access("/proc/vmallocinfo", R_OK))
		SKIP(return, "this kernel has no /proc/vmallocinfo");
	ASSERT_EQ(0, make_claim((struct tlpcraft_claim){}));
	EXPECT_FALSE(is_mapped(0));
	for (int i = 0; i < 2; i++) {
		ASSERT_EQ(0, read_dut(0, 0, bytes, sizeof(bytes)));
		EXPECT_EQ(EDU_VERSION, get_unaligned_le32(bytes));
		EXPECT_TRUE(is_mapped(0));
	}
	ASSERT_EQ(0, release_claim());
	EXPECT_FALSE(is_mapped(0));
}

/* x86 maps it with pages of 2 MiB, whose entries keep their type in another bit. */
TEST_F(claimed, a_larger_bar_is_kept_too)
{
	ASSERT_TRUE(choose_dut(IVSHMEM));
	if (access("/proc/vmallocinfo", R_OK))
		SKIP(return, "this kernel has no /proc/vmallocinfo");
	ASSERT_EQ(0, make_claim((struct tlpcraft_claim){ .irq = TLPCRAFT_IRQ_NONE }));
	EXPECT_STREQ("read", outcome_of_read(2, 3 * SZ_1M));
	EXPECT_TRUE(is_mapped(2));
}

TEST_F(claimed, what_another_program_has_switched_off_is_still_predicted)
{
	u16 command;

	ASSERT_TRUE(choose_dut(EDU));
	ASSERT_EQ(0, make_claim((struct tlpcraft_claim){}));
	EXPECT_STREQ("read", outcome_of_read(0, 0));

	command = command_register();
	ASSERT_TRUE(set_command_register(command & ~PCI_COMMAND_MEMORY));
	EXPECT_STREQ("memory-decode-off", outcome_of_read(0, 0));
	ASSERT_TRUE(set_command_register(command));

	ASSERT_EQ(0, shell("setpci -s 02:02.0 COMMAND=0:2"));
	EXPECT_STREQ("bridge-decode-off", outcome_of_read(0, 0));
	ASSERT_EQ(0, shell("setpci -s 02:02.0 COMMAND=2:2"));
	EXPECT_STREQ("read", outcome_of_read(0, 0));
}

TEST_F(claimed, a_write_combining_page_is_still_refused)
{
	u8 *theirs;
	int fd;

	ASSERT_TRUE(choose_dut(IVSHMEM));
#ifndef __x86_64__
	SKIP(return, "only x86 gives all mappings of a page one type");
#endif
	fd = open(in_sysfs("resource2_wc"), O_RDWR);
	if (fd < 0)
		SKIP(return, "this kernel has no resource2_wc, for lack of PAT");
	ASSERT_EQ(0, make_claim((struct tlpcraft_claim){ .irq = TLPCRAFT_IRQ_NONE }));
	theirs = mmap(NULL, SZ_4K, PROT_READ | PROT_WRITE, MAP_SHARED, fd, SZ_4K);
	ASSERT_NE(MAP_FAILED, theirs);
	EXPECT_STREQ("read", outcome_of_read(2, 0));
	EXPECT_STREQ("write-combining", outcome_of_read(2, SZ_4K));
	EXPECT_STREQ("read", outcome_of_read(2, 2 * SZ_4K));
	EXPECT_FALSE(is_mapped(2));
	munmap(theirs, SZ_4K);
	EXPECT_STREQ("read", outcome_of_read(2, SZ_4K));
}

TEST_F_TIMEOUT(claimed, a_later_watch_sees_the_accesses, 120)
{
	ASSERT_TRUE(choose_dut(EDU));
	if (shell("grep -qs mmiotrace /sys/kernel/tracing/available_tracers"))
		SKIP(return, "this kernel has no mmiotrace");
	ASSERT_EQ(0, make_claim((struct tlpcraft_claim){}));
	EXPECT_STREQ("read", outcome_of_read(0, 0));
	/* A watch would refuse to wipe what earlier tests have traced. */
	EXPECT_EQ(0, shell("echo >/sys/kernel/tracing/trace"));
	EXPECT_EQ(0, shell("tlpcraft watch " EDU " --mmio -- " READ_BAR0 " >/tmp/seen"));
	EXPECT_EQ(0, shell("grep -q 'MRd .*bar0.*10000ed' /tmp/seen"));
}

TEST_HARNESS_MAIN
