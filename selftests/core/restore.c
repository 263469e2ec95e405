// SPDX-License-Identifier: GPL-2.0-only
/* Restoring a function that is no longer what it was found as; and places by name. */
#include <kselftest_harness.h>
#include <tlpcraft/place.h>

#include "lib/ops/restore/restore.h"

FIXTURE(card) {
	struct restore restore;
	struct tlpcraft_error error;
	unsigned int steps;
};

static void count_step(void *steps, const struct restore_step *step)
{
	++*(unsigned int *)steps;
}

static void ignore_gap(void *steps, const char *reason, const char *message)
{
}

static u32 config_read(const struct restore *restore, unsigned int offset)
{
	struct tlpcraft_range range = { &restore->function, TLPCRAFT_NO_BAR, offset, 4 };
	struct tlpcraft_error error;
	u8 bytes[4];

	if (tlpcraft_read(restore->tc, NULL, &range, bytes, &error))
		return U32_MAX;
	return get_unaligned_le32(bytes);
}

/* The fixture keeps the function as it was found, as Linux does, and then wipes it. */
FIXTURE_SETUP(card)
{
	struct restore *restore = &self->restore;
	struct tlpcraft_range range = { &restore->function, TLPCRAFT_NO_BAR, PCI_COMMAND, 0x24 };
	static const u8 zeros[0x24];

	restore->report = count_step;
	restore->gap = ignore_gap;
	restore->context = &self->steps;
	restore->tc = tlpcraft_open("sim", &self->error);
	ASSERT_NE(restore->tc, NULL);
	ASSERT_EQ(tlpcraft_find(restore->tc, "03:00.0", &restore->function, &self->error), 0);
	ASSERT_EQ(tlpcraft_write(restore->tc, NULL, &range, zeros, &self->error), 0);
}

FIXTURE_TEARDOWN(card)
{
	tlpcraft_close(self->restore.tc);
}

TEST_F(card, bars_and_decoding_come_back)
{
	ASSERT_EQ(tc_restore_function(&self->restore, &self->error), 0);
	EXPECT_EQ(config_read(&self->restore, PCI_BASE_ADDRESS_0), 0x80000000);
	EXPECT_EQ(config_read(&self->restore, PCI_BASE_ADDRESS_3),
		  self->restore.function.bar[2].address >> 32);
	EXPECT_EQ(config_read(&self->restore, PCI_COMMAND) & 0xffff,
		  PCI_COMMAND_IO | PCI_COMMAND_MEMORY);
}

/* The card implements nothing in the upper half of its config space. */
static void count_stray(void *strays, const struct tlpcraft_exchange *exchange)
{
	*(unsigned int *)strays += (get_unaligned_be32(exchange->request + 8) & 0xffc) >= 0x800;
}

TEST_F(card, unimplemented_registers_are_not_read)
{
	unsigned int strays = 0;

	self->restore.tc->observer = count_stray;
	self->restore.tc->observer_context = &strays;
	ASSERT_EQ(tc_restore_function(&self->restore, &self->error), 0);
	EXPECT_EQ(strays, 0);
	config_read(&self->restore, 0xffc);
	EXPECT_EQ(strays, 1);
}

TEST_F(card, a_grown_bar_stops_it_and_names_the_port)
{
	self->restore.function.bar[0].size = SZ_4K;
	ASSERT_EQ(tc_restore_function(&self->restore, &self->error), -ENOSPC);
	EXPECT_NE(strstr(self->error.message, "now has a size of 64K, but had 4K"), NULL)
		TH_LOG("%s", self->error.message);
	EXPECT_NE(strstr(self->error.fix, "tlpcraft rescan 03:00.0"), NULL);
	EXPECT_EQ(self->steps, 0);
	EXPECT_EQ(config_read(&self->restore, PCI_BASE_ADDRESS_0), 0);
	EXPECT_EQ(config_read(&self->restore, PCI_COMMAND) & 0xffff, 0);
}

/* As under pci=resource_alignment= */
TEST_F(card, a_bar_with_more_room_than_it_needs_comes_back)
{
	self->restore.function.bar[0].size = SZ_1M;
	ASSERT_EQ(tc_restore_function(&self->restore, &self->error), 0);
	EXPECT_EQ(config_read(&self->restore, PCI_BASE_ADDRESS_0), 0x80000000);
}

TEST_F(card, a_new_bar_stops_it)
{
	self->restore.function.bar[4] = (struct tlpcraft_bar){};
	EXPECT_EQ(tc_restore_function(&self->restore, &self->error), -ENOSPC);
}

TEST_F(card, a_bar_of_another_type_stops_it)
{
	self->restore.function.bar[0].flags |= TLPCRAFT_BAR_64;
	ASSERT_EQ(tc_restore_function(&self->restore, &self->error), -ENOSPC);
	EXPECT_NE(strstr(self->error.message, "type"), NULL);
}

TEST_F(card, a_new_identity_stops_it)
{
	self->restore.function.device++;
	ASSERT_EQ(tc_restore_function(&self->restore, &self->error), -ENODEV);
	EXPECT_STREQ(self->error.reason, "identity-changed");
}

TEST_F(card, a_library_user_finds_a_field_by_name)
{
	struct restore *restore = &self->restore;
	struct tlpcraft_place place;
	int err;

	err = tlpcraft_resolve(restore->tc, &restore->function, "DevCtl.MaxReadReq.l", NULL, &place,
			       &self->error);
	ASSERT_EQ(err, 0);
	EXPECT_EQ(config_read(restore, place.range.offset - PCI_EXP_DEVCTL) & 0xff, PCI_CAP_ID_EXP);
	EXPECT_EQ(place.range.size, 4);
	EXPECT_EQ(place.mask, PCI_EXP_DEVCTL_READRQ);
	EXPECT_EQ(place.shift, 12);
	EXPECT_EQ(place.write_zero, 0x004f0000);
}

TEST_HARNESS_MAIN
