// SPDX-License-Identifier: GPL-2.0-only
/* The fabric's DMA endpoint, its interrupts, and the host's cache. */
#include "fabric_rig.h"

#define MSI_FLAGS	(FABRIC_MSI + PCI_MSI_FLAGS)
#define MSIX_FLAGS	(FABRIC_MSIX + PCI_MSIX_FLAGS)
#define VECTOR_2	(DMA_REGS + FABRIC_MSIX_TABLE + 2 * PCI_MSIX_ENTRY_SIZE)

static u32 transfer(u32 control, u64 address, u32 length)
{
	program_dma(DMA_REGS, control, address, length);
	restart_trace();
	ring(DMA_REGS);
	rig.flags &= ~TLPCRAFT_F_TRACE;
	return peek(DMA_REGS + DMA_STATUS);
}

static const char *request_sizes(void)
{
	static char text[256];
	int at = 0;

	for_each_event(seen, SENT)
		if (seen->event.from == DMA)
			at += sprintf(text + at, "%s%u", at ? " " : "", tlp_span(&seen->tlp));
	return text;
}

static u32 last_msi(void)
{
	u32 data = 0;

	for_each_event(seen, INTERRUPT)
		data = seen->event.arg[0];
	return data;
}

TEST(transfers_are_cut_by_mrrs_mps_and_pages)
{
	open_fabric(BUILT_IN);
	EXPECT_EQ(DMA_STATUS_DONE, transfer(0, HOST + 0xd01, 1500));
	EXPECT_STREQ("511 256 512 221", request_sizes());
	EXPECT_EQ(DMA_STATUS_DONE, transfer(DMA_CONTROL_WRITE, MEM_BAR + 0xf42, 400));
	EXPECT_STREQ("126 64 128 82", request_sizes());
}

TEST(data_arrives_whatever_the_schedule)
{
	open_fabric(BUILT_IN "root - split=seeded\ndma - tag_bits=5");
	for (u32 i = 0; i < 20000; i += 4)
		poke(HOST + i, i * 0x01010101 + 0x03020100);
	for (int seed = 0; seed < 4; seed++) {
		u64 target = 0x100000000 + seed * SZ_64K;

		set_seed(seed);
		poke(DMA_REGS + DMA_OFFSET, 7 * seed);
		EXPECT_EQ(DMA_STATUS_DONE, transfer(0, HOST + 3, 19990));
		EXPECT_EQ(DMA_STATUS_DONE, transfer(DMA_CONTROL_WRITE, target + 3, 19990));
		for (u32 i = 4; i < 19992; i += 4)
			ASSERT_EQ(i * 0x01010101 + 0x03020100, peek(target + i));
		EXPECT_EQ(0x03000000, peek(target));
	}
	EXPECT_EQ(8, peek(DMA_REGS + DMA_TRANSFERS));
}

TEST(a_transfer_that_cannot_work_sets_error)
{
	open_fabric(BUILT_IN);
	EXPECT_EQ(DMA_STATUS_ERROR, transfer(0, 0x20000000, 4));
	EXPECT_EQ(DMA_STATUS_ERROR, transfer(0, HOST, SZ_64K + 1));
	set(ROOT, "fault", "drop");
	EXPECT_EQ(DMA_STATUS_ERROR, transfer(0, HOST, 4));
	set(ROOT, "fault", "poison");
	EXPECT_EQ(DMA_STATUS_ERROR, transfer(0, HOST, 4));
	configure(DMA, PCI_COMMAND, 2, PCI_COMMAND_MEMORY);
	EXPECT_EQ(DMA_STATUS_ERROR, transfer(DMA_CONTROL_WRITE, HOST, 4));
	EXPECT_STREQ("", request_sizes());
	EXPECT_TRUE(is_idle());
}

static u32 attributes_sent(void)
{
	transfer(DMA_CONTROL_WRITE, HOST, 4);
	for_each_event(seen, SENT)
		if (seen->event.from == DMA)
			return seen->tlp.dw[0] & (TLP_RO | TLP_NS | TLP_IDO);
	return ~0U;
}

TEST(attributes_need_their_enable_bits)
{
	open_fabric(BUILT_IN);
	poke(DMA_REGS + DMA_ATTRIBUTES, DMA_ATTRIBUTE_RO | DMA_ATTRIBUTE_NS | DMA_ATTRIBUTE_IDO);
	EXPECT_EQ(TLP_RO | TLP_NS, attributes_sent());
	change_bits(DMA, DEVCTL, PCI_EXP_DEVCTL_RELAX_EN, 0);
	EXPECT_EQ(TLP_NS, attributes_sent());
	change_bits(DMA, DEVCTL, PCI_EXP_DEVCTL_NOSNOOP_EN, 0);
	configure(DMA, DEVCTL2, 2, PCI_EXP_DEVCTL2_IDO_REQ_EN);
	EXPECT_EQ(TLP_IDO, attributes_sent());

	EXPECT_FALSE(tlp_flag(ask("MRd address=80100000 bytes=4 ido=1")->cpl, TLP_IDO));
	configure(DMA, DEVCTL2, 2, PCI_EXP_DEVCTL2_IDO_CMP_EN);
	EXPECT_TRUE(tlp_flag(ask("MRd address=80100000 bytes=4")->cpl, TLP_IDO));
}

TEST(intx_is_a_level)
{
	open_fabric(BUILT_IN);
	EXPECT_EQ(DMA_STATUS_DONE | DMA_STATUS_INTX, transfer(DMA_CONTROL_INTERRUPT, HOST, 4));
	EXPECT_EQ(1, count_messages(DMA, TLP_MSG_ASSERT_INTA));
	EXPECT_TRUE(config(DMA, PCI_STATUS, 2) & PCI_STATUS_INTERRUPT);

	restart_trace();
	change_bits(DMA, PCI_COMMAND, 0, PCI_COMMAND_INTX_DISABLE);
	EXPECT_EQ(1, count_messages(DMA, TLP_MSG_DEASSERT_INTA));
	change_bits(DMA, PCI_COMMAND, PCI_COMMAND_INTX_DISABLE, 0);
	poke(DMA_REGS + DMA_STATUS, DMA_STATUS_INTX);
	EXPECT_EQ(2, count_messages(DMA, TLP_MSG_DEASSERT_INTA));
	EXPECT_STREQ("2", get(ROOT, "interrupts"));
}

TEST(msi_with_mask_and_pending_bits)
{
	open_fabric(BUILT_IN);
	configure(DMA, FABRIC_MSI + PCI_MSI_ADDRESS_LO, 4, 0xfee00000);
	configure(DMA, FABRIC_MSI + PCI_MSI_DATA_64, 2, 0x4041);
	configure(DMA, MSI_FLAGS, 2, PCI_MSI_FLAGS_ENABLE | 2 << 4);
	poke(DMA_REGS + DMA_VECTOR, 2);
	EXPECT_EQ(DMA_STATUS_DONE, transfer(DMA_CONTROL_INTERRUPT, HOST, 4));
	EXPECT_EQ(0x4042, last_msi());

	configure(DMA, FABRIC_MSI + PCI_MSI_MASK_64, 4, BIT(2));
	transfer(DMA_CONTROL_INTERRUPT, HOST, 4);
	EXPECT_EQ(BIT(2), config(DMA, FABRIC_MSI + PCI_MSI_PENDING_64, 4));
	EXPECT_STREQ("1", get(ROOT, "interrupts"));
	configure(DMA, FABRIC_MSI + PCI_MSI_MASK_64, 4, 0);
	EXPECT_EQ(0, config(DMA, FABRIC_MSI + PCI_MSI_PENDING_64, 4));
	EXPECT_STREQ("2", get(ROOT, "interrupts"));
}

TEST(msix_with_both_masks_and_the_pending_array)
{
	open_fabric(BUILT_IN);
	poke(VECTOR_2 + PCI_MSIX_ENTRY_LOWER_ADDR, 0xfee01000);
	poke(VECTOR_2 + PCI_MSIX_ENTRY_DATA, 0xabcd0001);
	poke(DMA_REGS + DMA_VECTOR, 2);
	configure(DMA, MSIX_FLAGS, 2, PCI_MSIX_FLAGS_ENABLE);
	transfer(DMA_CONTROL_INTERRUPT, HOST, 4);
	EXPECT_EQ(BIT(2), peek(DMA_REGS + FABRIC_MSIX_PBA));

	restart_trace();
	configure(DMA, MSIX_FLAGS, 2, PCI_MSIX_FLAGS_ENABLE | PCI_MSIX_FLAGS_MASKALL);
	poke(VECTOR_2 + PCI_MSIX_ENTRY_VECTOR_CTRL, 0);
	EXPECT_EQ(0, count_events(INTERRUPT, NULL));
	configure(DMA, MSIX_FLAGS, 2, PCI_MSIX_FLAGS_ENABLE);
	EXPECT_EQ(0xabcd0001, last_msi());
	EXPECT_EQ(0, peek(DMA_REGS + FABRIC_MSIX_PBA));
}

static void flag_to(u64 regs, u64 address)
{
	poke(regs + DMA_FLAG_ADDRESS, address);
	poke(regs + DMA_FLAG_VALUE, 1);
	program_dma(regs, DMA_CONTROL_WRITE | DMA_CONTROL_FLAG, HOST, 4);
}

TEST(a_dma_cannot_reach_its_own_doorbell)
{
	open_fabric(BUILT_IN);
	flag_to(DMA_REGS, DMA_REGS + DMA_DOORBELL);
	EXPECT_ENDS("posted", ring(DMA_REGS));
	EXPECT_EQ(1, peek(DMA_REGS + DMA_TRANSFERS));
	EXPECT_EQ(PCI_ERR_UNC_UNSUP, config(DOWN1, UNCOR_STATUS, 4));
}

/* Returns the registers of the second endpoint. */
static u64 open_two_that_ring_each_other(void)
{
	u64 other;

	open_fabric(BUILT_IN "down2 switch model=downstream-port\nother down2 model=dma");
	other = listed(8).bar[0].address;
	flag_to(DMA_REGS, other + DMA_DOORBELL);
	flag_to(other, DMA_REGS + DMA_DOORBELL);
	return other;
}

TEST(a_batch_ends_early_after_a_request_that_used_its_steps)
{
	struct tlp doorbells[3];
	struct tlpcraft_batch batch = {
		doorbells, 3, .flags = TLPCRAFT_F_KEEP_GOING, .from = TLPCRAFT_NO_INDEX,
	};

	open_two_that_ring_each_other();
	tlp_init_addressed(doorbells, TLP_MWR, DMA_REGS + DMA_DOORBELL, 4);
	doorbells->data = (const u8[]){ 1, 0, 0, 0 };
	doorbells[1] = doorbells[0];
	doorbells[2] = doorbells[0];
	EXPECT_EQ(1, rig.target->ops->submit(rig.target, &batch, empty_reply()));
}

TEST(two_that_ring_each_other_are_stopped)
{
	u64 other = open_two_that_ring_each_other();

	EXPECT_ENDS("stalled endless 00:00.0", ring(DMA_REGS));
	EXPECT_TRUE(is_idle());
	EXPECT_GT(peek(other + DMA_TRANSFERS), 1000);
}

TEST(a_reset_in_mid_transfer_abandons_it)
{
	open_fabric(BUILT_IN);
	program_dma(DMA_REGS, 0, HOST, SZ_64K);
	start("MWr address=%x bytes=4 value=1", DMA_REGS + DMA_DOORBELL);
	EXPECT_EQ(DMA_STATUS_BUSY, peek(DMA_REGS + DMA_STATUS));
	configure(DMA, DEVCTL, 2, PCI_EXP_DEVCTL_BCR_FLR);
	wait_for_all();
	EXPECT_TRUE(is_idle());
	EXPECT_EQ(PCI_ERR_UNC_UNX_COMP, config(DMA, UNCOR_STATUS, 4));
}

TEST(no_snoop_goes_past_the_cache_both_ways)
{
	open_fabric(BUILT_IN "root - cache=on");
	poke(HOST, 1);
	restart_trace();
	EXPECT_EQ(0,
		  value_of(ask_from(DMA, "MRd address=10000000 bytes=4 requester=04:00.0 ns=1")));
	EXPECT_EQ(1, count_events(NO_SNOOP, NULL));
	EXPECT_EQ(1, value_of(ask_from(DMA, "MRd address=10000000 bytes=4 requester=04:00.0")));

	EXPECT_EQ(1, peek(HOST));
	ask_from(DMA, "MWr address=10000000 value=2 ns=1");
	EXPECT_EQ(1, peek(HOST));
	ask_from(DMA, "MWr address=10000004 value=3");
	EXPECT_EQ(2, peek(HOST));
}

TEST_HARNESS_MAIN
