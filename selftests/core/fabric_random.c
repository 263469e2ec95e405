// SPDX-License-Identifier: GPL-2.0-only
/* Random traffic: against a flat reference memory, under pressure, and through broken bridges. */
#include "fabric_rig.h"

#define SPAN	8192
#define SMALL	"ph=2,pd=16,nph=1,npd=2,queue_depth=1,mps=256"
#define CRAMPED	BUILT_IN "root - tc_map=00110011,split=seeded,mps=256\n"		\
	"port - " SMALL ",cplh=1,cpld=16\nswitch - " SMALL ",cplh=1,cpld=16\n"		\
	"down0 - " SMALL ",cplh=2,cpld=16\ndown1 - " SMALL ",cplh=1,cpld=16\n"		\
	"mem - " SMALL ",split=seeded\ndma - " SMALL ",tag_bits=5"

static const struct {
	u64 base;
	u32 owner;
} regions[] = { { HOST, ROOT }, { MEM_BAR, MEM }, { 0x100000000, MEM }, { DMA_BUFFER, DMA } };

static u8 reference[ARRAY_SIZE(regions)][SPAN];
static u8 payload[TLP_MAX_PAYLOAD];

/* A legal request from a function that does not own the memory; returns its region. */
static unsigned int random_request(struct tlp *tlp)
{
	static const enum tlp_kind kinds[] = {
		TLP_MRD, TLP_MRD, TLP_MWR, TLP_MWR, TLP_FETCHADD, TLP_SWAP, TLP_CAS
	};
	static const u32 senders[] = { ROOT, MEM, DMA };
	enum tlp_kind kind = kinds[random_below(ARRAY_SIZE(kinds))];
	unsigned int region = random_below(ARRAY_SIZE(regions));
	u32 offset = random_below(SPAN), bytes, sender = senders[random_below(3)];

	if (tlp_kinds[kind].family == TLP_FAMILY_ATOMIC) {
		bytes = 4 << random_below(kind == TLP_CAS ? 3 : 2);
		offset = ALIGN_DOWN(offset, bytes);
		bytes *= kind == TLP_CAS ? 2 : 1;
	} else {
		bytes = tlp_request_chunk(offset, 1 + random_below(random_below(2) ? 8 : 512),
					  kind == TLP_MRD ? 512 : 256);
	}
	tlp_init_addressed(tlp, kind, regions[region].base + offset, bytes);
	if (kind == TLP_MWR && tlp_length(tlp) == 1)
		tlp->dw[1] = random_below(16);
	for (u32 i = 0; i < tlp->data_size; i++)
		payload[i] = random_below(256);
	if (kind == TLP_CAS && random_below(2))
		memcpy(payload, reference[region] + offset, bytes / 2);
	tlp->data = payload;
	tlp->dw[0] |= FIELD_PREP(TLP_TC, random_below(2) * random_below(8)) |
		      (random_below(4) ? 0 : TLP_RO);

	rig.from = sender == regions[region].owner ? ROOT : sender;
	tlp_set_transaction(tlp, model()->node[rig.from].id, 0);
	return region;
}

static void apply(const struct tlp *tlp, u8 *memory)
{
	u32 size = tlp->kind == TLP_MWR ? tlp->data_size : tlp_operand_size(tlp);
	u64 sum = 0, addend = 0;

	if (tlp->kind == TLP_CAS && !memcmp(memory, payload, size))
		memcpy(memory, payload + size, size);
	for (u32 i = 0; i < size && (tlp->kind == TLP_MWR || tlp->kind == TLP_SWAP); i++)
		if (tlp_enables(tlp, i / 4) & BIT(i % 4))
			memory[i] = payload[i];
	if (tlp->kind == TLP_FETCHADD) {
		memcpy(&sum, memory, size);
		memcpy(&addend, payload, size);
		sum = htole64(le64toh(sum) + le64toh(addend));
		memcpy(memory, &sum, size);
	}
}

TEST(reads_writes_and_atomics_agree_with_flat_memory)
{
	open_fabric(CRAMPED "\nroot - cache=on,ecrc=on,seed=1");
	for (int i = 0; i < 20000; i++) {
		struct tlp tlp;
		unsigned int region = random_request(&tlp);
		u8 *memory = reference[region] + (tlp_address(&tlp) - regions[region].base);
		struct answer *answer = send_tlp(&tlp);

		ASSERT_STREQ(tlp.kind == TLP_MWR ? "posted" : "completed SC", verdict(answer));
		if (tlp.kind != TLP_MWR) {
			ASSERT_EQ(tlp.kind == TLP_MRD ? tlp_span(&tlp) : tlp_operand_size(&tlp),
				  answer->size);
			ASSERT_EQ(0, memcmp(answer->data, memory + tlp_lead(&tlp), answer->size));
		}
		for (unsigned int part = 0; part < answer->nr_cpls; part++)
			ASSERT_EQ(0, tlp_check_form(&answer->cpl[part]));
		apply(&tlp, memory);
	}
	EXPECT_TRUE(is_idle());
}

static bool buffers_fit(void)
{
	fabric_for_each_node(node, model()) {
		for (u8 vc = 0; node->port && vc < node->port->nr_vcs; vc++) {
			for (enum tlp_class class = 0; class < TLP_NR_CLASSES; class++) {
				const u64 *size = &fabric_setting(node, PH) + 2 * class;
				struct fabric_packet *packet;
				u32 headers = 0, bytes = 0;

				fabric_list_for_each(packet,
						     &node->port->vc[vc].rx.packets[class]) {
					headers++;
					bytes += ALIGN(packet->tlp.data_size, 16);
				}
				if (headers > size[0] || bytes / 16 > size[1])
					return false;
			}
		}
	}
	return true;
}

TEST(under_pressure_no_buffer_overflows_and_every_request_ends)
{
	struct answer *answers[300];
	struct tlp tlp;

	open_fabric(CRAMPED);
	for (int round = 0; round < 30; round++) {
		if (round >= 5)
			set_seed(round);
		set(DOWN0, "link_errors", "5");
		program_dma(DMA_REGS, random_below(2), random_below(2) ? HOST : MEM_BAR, SZ_64K);
		start("MWr address=%x bytes=4 value=1", DMA_REGS + DMA_DOORBELL);
		for (size_t i = 0; i < ARRAY_SIZE(answers); i++) {
			random_request(&tlp);
			rig.background = random_below(10);
			answers[i] = send_tlp(&tlp);
			ASSERT_TRUE(buffers_fit());
		}
		rig.background = false;
		rig.from = ROOT;
		wait_for_all();
		for (size_t i = 0; i < ARRAY_SIZE(answers); i++)
			ASSERT_STREQ(answers[i]->nr_cpls ? "completed SC" : "posted",
				     verdict(answers[i]));
		ASSERT_TRUE(is_idle());
		EXPECT_EQ(DMA_STATUS_DONE, peek(DMA_REGS + DMA_STATUS));
	}
	EXPECT_EQ(0, config(PORT, ROOT_STATUS, 4) & PCI_ERR_ROOT_UNCOR_RCV);
}

static void write_config_at_random(u32 index, u32 offset, u32 value)
{
	u16 id = listed(index).id;

	rig.from = ROOT;
	ask("CfgWr1 target=" TLP_ID_FMT " register=%x bytes=4 value=0x%x", TLP_ID_ARGS(id), offset,
	    value);
}

TEST(random_bus_numbers_and_windows_end_cleanly)
{
	static const u32 bridges[] = { PORT, SWITCH, DOWN0, DOWN1 };
	static const u16 bounds[] = { 0, 0x1000, 0x7ff0, 0x8000, 0x8010, 0x8020, 0xfff0 };
	unsigned int failures = 0, outcomes = 0;
	struct tlp tlp;

	open_fabric(BUILT_IN "root - mps=256");
	for (int i = 0; i < 10000; i++) {
		u32 bridge = bridges[random_below(ARRAY_SIZE(bridges))];
		struct answer *answer;

		if (i % 100 == 0)
			set(ROOT, "enumerate", "on");
		if (i % 20 == 0)
			write_config_at_random(bridge, PCI_PRIMARY_BUS,
					       (random_below(SZ_4K) & 0x707) << 8);
		if (i % 20 == 10)
			write_config_at_random(bridge, PCI_MEMORY_BASE,
					       (u32)bounds[random_below(7)] << 16 |
					       bounds[random_below(7)]);
		random_request(&tlp);
		answer = send_tlp(&tlp);
		failures += tlpcraft_result_failed(&answer->result);
		outcomes |= BIT(answer->result.outcome);
		ASSERT_EQ(tlpcraft_result_failed(&answer->result), !!answer->cause.reason);
		ASSERT_TRUE(is_idle());
	}
	EXPECT_GT(failures, 1000);
	EXPECT_EQ(BIT(TLPCRAFT_COMPLETED) | BIT(TLPCRAFT_POSTED) | BIT(TLPCRAFT_DROPPED) |
		  BIT(TLPCRAFT_TIMEOUT), outcomes);
}

static void send_corrupted(void)
{
	static u8 wire[TLP_MAX_SIZE];
	struct tlp tlp;
	size_t size;

	random_request(&tlp);
	if (!random_below(4))
		tlp_init_message(&tlp, tlp_message_at(random_below(20))->code, 0);
	tlp.data = payload;
	size = tlp_encode(&tlp, wire);
	for (u32 flips = random_below(3); flips; flips--)
		wire[random_below(2) ? 0 : random_below(12)] ^= BIT(random_below(8));
	rig.from = random_below(DMA + 1);
	if (!tlp_parse(&tlp, wire, size))
		send_wire(wire, size);
}

TEST(garbled_tlps_and_registers_end_cleanly)
{
	static const char *const faults[] = { "none", "ur", "drop", "delay", "tag", "poison" };

	open_fabric(CRAMPED);
	rig.flags |= TLPCRAFT_F_MALFORMED | TLPCRAFT_F_TRACE;
	for (int round = 0; round < 150; round++) {
		set(ROOT, "enumerate", "on");
		ASSERT_TRUE(is_idle());
		set(random_below(DMA + 1), "fault", faults[random_below(ARRAY_SIZE(faults))]);
		set_seed(round);
		for (int i = 0; i < 100; i++) {
			rig.background = round % 2 && random_below(4);
			if (random_below(10))
				send_corrupted();
			else
				write_config_at_random(random_below(DMA + 1),
						       4 * random_below(0x70), random_below(~0U));
			ASSERT_TRUE(round % 2 || is_idle());
		}
		wait_for_all();
		ASSERT_EQ(0, model()->nr_submitted);
	}
}

TEST_HARNESS_MAIN
