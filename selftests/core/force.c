// SPDX-License-Identifier: GPL-2.0-only
/* Which writes need --force, on a function with all that QEMU's lack. Offsets are PCIe 6.0's. */
#include "core/packets.h"
#include "target/force.h"
#include "target/reason.h"

#define MEMORY		TLPCRAFT_BAR_MEMORY
#define UNASSIGNED	TLPCRAFT_BAR_UNASSIGNED
#define DW(where)	config[(where) / 4]

/* A register of the vendor's, which a read may change */
#define FIFO		0x408

static u32 config[SZ_1K] = {
	[0x010 / 4] = 0x0000000c, 0x00000040, 0xfe000000, 0x0000c001,
	[0x100 / 4] = 0x20010010,					/* SR-IOV */
	[0x120 / 4] = 0x00000001, 0xfd000000,
	[0x200 / 4] = 0x30010015, 0, 0x00000840, 0, 0x00000102,		/* Resizable BAR */
	[0x300 / 4] = 0x40010024, 0, 0x00000040, 0, 0x00000002,		/* VF Resizable BAR */
	[0x400 / 4] = 0x0001000b,
};

static struct tlpcraft_bar resources[13] = {
	[0] = { 0x4000000000, 0x10000000, MEMORY | TLPCRAFT_BAR_64 },
	[2] = { 0xfe000000, 0x200000, MEMORY },
	[3] = { 0xc000, 0x20, TLPCRAFT_BAR_IO },
	[6] = { 0xfe200000, 0x10000, MEMORY },
	[7] = { 0xfd000000, 0x400000, MEMORY },
};

static u32 read_config(void *context, unsigned int where)
{
	if (where == FIFO)
		abort();
	return where < sizeof(config) ? DW(where) : U32_MAX;
}

static struct tlpcraft_bar resource(void *context, unsigned int number)
{
	return resources[number];
}

static struct tlpcraft_facts facts = { read_config, resource, .class_code = 0x120000 };
static struct tlpcraft_cause cause;

/* "", or the reason's name and after it the cause's */
static const char *judge(const char *words)
{
	static struct packet packet;
	static char verdict[80];

	memset(&cause, 0, sizeof(cause));
	if (packet_from_words(&packet, words))
		abort();
	cause.reason = tlpcraft_force_reason(&facts, &packet.tlp, &cause);
	snprintf(verdict, sizeof(verdict), "%s%s%s",
		 cause.reason ? tlpcraft_reason_name(cause.reason) : "", *cause.name ? ": " : "",
		 cause.name);
	return verdict;
}

static const char *put(unsigned int where, unsigned int bytes, u32 value)
{
	char words[80];

	snprintf(words, sizeof(words), "CfgWr0 target=01:00.0 register=%#x bytes=%u value=%#x",
		 where, bytes, value);
	return judge(words);
}

TEST(a_function_that_is_in_use)
{
	static const char write[] = "MWr address=0xfe000000 value=1";

	EXPECT_STREQ("", judge(write));
	facts.has_vfs = true;
	EXPECT_STREQ("vfs-enabled", judge(write));
	facts.claimed = BIT(2);
	EXPECT_STREQ("bar-in-use", judge(write));
	EXPECT_EQ(2, (int)cause.arg[0]);
	facts.msi = true;
	EXPECT_STREQ("kernel-uses: it has enabled MSI or MSI-X", judge(write));
	facts.class_code = 0x080020;
	EXPECT_STREQ("kernel-uses: it is an interrupt controller", judge(write));
	facts.class_code = 0x080600;
	EXPECT_STREQ("kernel-uses: it is an IOMMU", put(0x04, 2, 0));
	facts.driver = "nvme";
	EXPECT_STREQ("driver-bound-write: nvme", judge(write));
	facts.class_code = 0x060100;
	EXPECT_STREQ("bridge-write", judge(write));
}

TEST(a_bar_may_keep_its_address_or_get_it_back)
{
	EXPECT_STREQ("bar-write", put(0x10, 4, U32_MAX));
	EXPECT_STREQ("bar-write", put(0x14, 1, 0x41));
	EXPECT_STREQ("bar-write", put(0x1c, 1, 0x05));
	EXPECT_STREQ("bar-write", put(0x127, 1, 0xfc));
	EXPECT_STREQ("", put(0x18, 1, 0x0f));
	DW(0x14) = 7;
	EXPECT_STREQ("", put(0x14, 4, 7));
	EXPECT_STREQ("", put(0x14, 4, 0x40));
}

TEST(decoding_needs_an_address_for_each_bar_of_its_kind)
{
	EXPECT_STREQ("", put(0x04, 2, 7));
	resources[3] = (struct tlpcraft_bar){ 0, 0x20, TLPCRAFT_BAR_IO | UNASSIGNED };
	EXPECT_STREQ("decode-unassigned: bar3", put(0x04, 2, 7));
	EXPECT_STREQ("", put(0x04, 2, 6));
	EXPECT_STREQ("", put(0x06, 2, 0xffff));
	resources[3].flags |= TLPCRAFT_BAR_FIXED;
	EXPECT_STREQ("", put(0x04, 2, 7));

	resources[2] = (struct tlpcraft_bar){ 0, 0x200000, MEMORY | UNASSIGNED };
	EXPECT_STREQ("decode-unassigned: bar2", put(0x04, 1, 2));
	DW(0x04) = 2;
	EXPECT_STREQ("", put(0x04, 2, 6));
}

TEST(a_bar_that_linux_has_forgotten_is_unassigned)
{
	resources[0] = (struct tlpcraft_bar){};
	EXPECT_STREQ("decode-unassigned: bar0", put(0x04, 2, 2));
	DW(0x14) = 1;
	EXPECT_STREQ("", put(0x04, 2, 1));
}

TEST(a_rom_may_be_enabled_only_at_its_assigned_address)
{
	EXPECT_STREQ("decode-unassigned: the ROM", put(0x30, 1, 1));
	EXPECT_STREQ("", put(0x30, 4, 0xfe200001));
	EXPECT_STREQ("bar-write", put(0x30, 4, 0xfe300000));
	DW(0x30) = 0xfe200000;
	EXPECT_STREQ("", put(0x30, 1, 1));
	resources[6] = (struct tlpcraft_bar){ 0, 0x10000, MEMORY | UNASSIGNED };
	EXPECT_STREQ("decode-unassigned: the ROM", put(0x30, 1, 1));
	EXPECT_STREQ("", put(0x04, 2, 2));
	DW(0x30) |= 1;
	EXPECT_STREQ("decode-unassigned: the ROM", put(0x04, 2, 2));
	EXPECT_STREQ("", put(0x30, 1, 0));
}

TEST(vf_decoding_needs_an_address_too)
{
	EXPECT_STREQ("", put(0x108, 2, 8));
	resources[7] = (struct tlpcraft_bar){ 0, 0x400000, MEMORY | UNASSIGNED };
	EXPECT_STREQ("decode-unassigned: VF bar0", put(0x108, 2, 8));
	EXPECT_STREQ("", put(0x108, 2, 0x10));
}

TEST(sizes_may_not_change)
{
	EXPECT_STREQ("bar-resize: System Page Size", put(0x120, 4, 0x10));
	EXPECT_STREQ("", put(0x120, 4, 1));
	EXPECT_STREQ("bar-write", put(0x209, 1, 9));
	EXPECT_STREQ("bar-write", put(0x210, 4, 0x2102));
	EXPECT_STREQ("", put(0x210, 4, 0x102));
	EXPECT_STREQ("bar-resize: VF BAR Size", put(0x308, 4, 0x140));
	EXPECT_STREQ("bar-resize: VF BAR Size", put(0x311, 1, 1));
	EXPECT_STREQ("", put(0x308, 4, 0x40));
	EXPECT_STREQ("", put(0x30c, 4, U32_MAX));
	EXPECT_STREQ("", put(0x318, 4, U32_MAX));
}

TEST(a_vendors_register_is_not_read_and_a_looping_list_ends)
{
	EXPECT_STREQ("", put(FIFO, 4, U32_MAX));
	DW(0x400) |= 0x100 << 20;
	EXPECT_STREQ("", put(FIFO, 4, U32_MAX));
}

TEST(drivers_are_named_once_and_those_left_out_are_admitted)
{
	static const char *const drivers[] = { "igbvf", "igb", "igbvf", "snd_hda_intel", "igb" };
	char text[TLPCRAFT_TEXT_SIZE];

	cause.reason = TLPCRAFT_REASON_BRIDGE_WRITE;
	for (size_t i = 0; i < ARRAY_SIZE(drivers); i++)
		tlpcraft_cause_add_driver(&cause, drivers[i]);
	tlpcraft_cause_message(&cause, text, sizeof(text));
	EXPECT_STREQ(": igbvf, igb, snd_hda_intel", strrchr(text, ':'));
	tlpcraft_cause_add_driver(&cause, "amdgpu");
	tlpcraft_cause_message(&cause, text, sizeof(text));
	EXPECT_NE(NULL, strstr(text, "snd_hda_intel and others"));
}

TEST_HARNESS_MAIN
