// SPDX-License-Identifier: GPL-2.0-only
/* A function that was found before its BAR moved, on a fabric. */
#include <linux/pci_regs.h>

#include "lib/target/handle.h"

#include "kselftest_harness.h"

FIXTURE(sim) {
	struct tlpcraft *tc;
	struct tlpcraft_function mem, dma;
	struct tlpcraft_error error;
	struct tlp sent;
};

FIXTURE_SETUP(sim)
{
	self->tc = tlpcraft_open("sim", &self->error);
	ASSERT_EQ(0, tlpcraft_find(self->tc, "mem", &self->mem, &self->error));
	ASSERT_EQ(0, tlpcraft_find(self->tc, "dma", &self->dma, &self->error));
}

FIXTURE_TEARDOWN(sim)
{
	tlpcraft_close(self->tc);
}

static int put(FIXTURE_DATA(sim) * self, const struct tlpcraft_function *function, unsigned int bar,
	       u64 offset, u32 value)
{
	u8 bytes[4];

	put_unaligned_le32(value, bytes);
	return tlpcraft_write(self->tc, NULL, &(struct tlpcraft_range){ function, bar, offset, 4 },
			      bytes, &self->error);
}

static void note_request(void *sent, const struct tlpcraft_exchange *exchange)
{
	tlp_parse(sent, exchange->request, exchange->request_size);
}

/* The DMA endpoint's BAR 0, its registers, takes the place of its BAR 2, which is memory. */
TEST_F(sim, a_write_follows_its_bar)
{
	struct tlpcraft_range range = { &self->dma, 2, 0, 4 };
	u8 bytes[4];

	ASSERT_EQ(0, put(self, &self->dma, TLPCRAFT_NO_BAR, PCI_BASE_ADDRESS_2, 0x80120000));
	ASSERT_EQ(0, put(self, &self->dma, TLPCRAFT_NO_BAR, PCI_BASE_ADDRESS_0,
			 self->dma.bar[2].address));
	ASSERT_EQ(0, put(self, &self->dma, 2, 0, 0x12345678));

	ASSERT_EQ(0, tlpcraft_find(self->tc, "dma", &self->dma, &self->error));
	ASSERT_EQ(0, tlpcraft_read(self->tc, NULL, &range, bytes, &self->error));
	EXPECT_EQ(0x12345678, get_unaligned_le32(bytes));
}

/* An address below 4 GiB must have a 3DW header, and one above a 4DW header. */
TEST_F(sim, the_header_fits_the_new_address)
{
	self->tc->observer = note_request;
	self->tc->observer_context = &self->sent;
	self->mem.bar[0].address = 0x500000000;
	self->mem.bar[2].address = 0x90000000;

	ASSERT_EQ(0, put(self, &self->mem, 0, 0x10, 1));
	EXPECT_EQ(0x40000001, self->sent.dw[0]);
	EXPECT_EQ(0x80000010, tlp_address(&self->sent));
	ASSERT_EQ(0, put(self, &self->mem, 2, 0x10, 1));
	EXPECT_EQ(0x60000001, self->sent.dw[0]);
	EXPECT_EQ(0x100000010, tlp_address(&self->sent));
}

TEST_F(sim, a_bar_that_lost_its_address_is_refused)
{
	ASSERT_EQ(0, put(self, &self->mem, TLPCRAFT_NO_BAR, PCI_BASE_ADDRESS_0, 0));
	EXPECT_EQ(-EIO, put(self, &self->mem, 0, 0, 1));
	EXPECT_EQ(TLPCRAFT_DENIED, self->error.severity);
	EXPECT_STREQ("bar-changed", self->error.reason);
}

TEST_HARNESS_MAIN
