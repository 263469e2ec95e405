// SPDX-License-Identifier: GPL-2.0-only
/* What must hold of every packet, tried on seeded random ones. */
#include "core/packets.h"
#include "target/record.h"

FIXTURE(property) {
	struct packet given, again;
};

FIXTURE_SETUP(property)
{
	srandom(1);
}

FIXTURE_TEARDOWN(property)
{
}

static void random_bytes(u8 *bytes, size_t size)
{
	while (size--)
		*bytes++ = random();
}

/* Of a defined kind and the right size, but with every other bit at random. */
static void random_packet(struct packet *packet, u32 longest)
{
	static const u8 prefix_types[] = { 0x80, 0x8e, 0x90, 0x91, 0x91, 0x93, 0x9e };
	static u8 data[TLP_MAX_PAYLOAD];
	struct tlp tlp;

	tlp_init(&tlp, 1 + random() % (TLP_NR_KINDS - 1));
	tlp.dw[0] |= (random() & tlp_kinds[tlp.kind].free_bits) << 24;
	tlp.dw[0] |= random() & ~(TLP_FMT_TYPE | TLP_LENGTH);
	tlp.dw[0] |= (1 + random() % longest) % 1024;
	random_bytes((u8 *)&tlp.dw[1], 3 * sizeof(u32));
	if (random() % 4 == 0)
		tlp.dw[2] = 0;
	while (tlp.nr_prefixes < TLP_MAX_PREFIXES && random() % 3 == 0)
		tlp.prefix[tlp.nr_prefixes++] = (u32)prefix_types[random() % 7] << 24 |
						(random() & 0xffffff);
	tlp.data = data;
	tlp.data_size = tlp_payload_size(&tlp);
	random_bytes(data, tlp.data_size);
	if (tlp_flag(&tlp, TLP_TD))
		tlp_add_ecrc(&tlp);
	packet_from_tlp(packet, &tlp);
}

TEST_F(property, any_bytes_that_parse_encode_back)
{
	int parsed = 0;

	for (int i = 0; i < 50000; i++) {
		self->given.size = 4 * (int)(random() % 12);
		random_bytes(self->given.wire, self->given.size);
		if (packet_parse(&self->given))
			continue;
		parsed++;
		ASSERT_EQ(0, packet_from_tlp(&self->again, &self->given.tlp));
		ASSERT_STREQ(self->given.hex, self->again.hex);
	}
	EXPECT_GT(parsed, 25000);
}

TEST_F(property, the_fields_shown_build_the_same_packet)
{
	for (int i = 0; i < 10000; i++) {
		random_packet(&self->given, i % 50 ? 8 : 1024);
		ASSERT_EQ(0, packet_from_fields(&self->again, &self->given.tlp))
			TH_LOG("%.80s: %s", self->given.hex, self->again.error.why);
		ASSERT_STREQ(self->given.hex, self->again.hex);
	}
}

/* Local prefixes are outside the digest; Type[0] and EP may change on the way. */
static bool is_covered(const struct tlp *tlp, int bit)
{
	int dw = bit / 32 - tlp->nr_prefixes;
	u32 mask = BIT(31 - bit % 32);

	if (dw < 0)
		return tlp->prefix[bit / 32] & TLP_PREFIX_END_END;
	return dw || (mask != BIT(24) && mask != TLP_EP);
}

TEST_F(property, a_flipped_bit_breaks_the_ecrc_unless_it_is_variant)
{
	for (int i = 0; i < 300; i++) {
		struct packet *packet = &self->given;
		struct tlp flipped;

		do {
			random_packet(packet, 8);
		} while (!packet->tlp.has_ecrc);

		for (int bit = 0; bit < 8 * packet->size; bit++) {
			bool intact;

			packet->wire[bit / 8] ^= 0x80 >> bit % 8;
			intact = !tlp_parse(&flipped, packet->wire, packet->size) &&
				 flipped.has_ecrc && flipped.ecrc == tlp_ecrc(&flipped);
			packet->wire[bit / 8] ^= 0x80 >> bit % 8;

			/* A local prefix's top bits decide what it is, and so what is covered. */
			if (is_covered(&packet->tlp, bit) || bit % 32 > 3)
				ASSERT_EQ(!is_covered(&packet->tlp, bit), intact)
					TH_LOG("bit %d of %s", bit, packet->hex);
		}
	}
}

static u32 random_part(const struct tlp_split *split, u32 mps, u32 rcb)
{
	u32 bytes = tlp_split_smallest(split, rcb) + rcb * (random() % 4 ? 0 : random() % 64);

	return min_t(u32, bytes, tlp_split_largest(split, mps, rcb));
}

TEST_F(property, split_completions_are_legal_and_rejoin)
{
	static u32 buffer[SZ_4K];
	u8 page[SZ_4K], joined[SZ_4K];

	random_bytes(page, sizeof(page));
	for (int i = 0; i < 5000; i++) {
		struct tlp_link link = { .mps = 128 << random() % 6, .rcb = 64 << random() % 2 };
		struct tlpcraft_reply reply = { (u8 *)buffer };
		u32 start = random() % SZ_4K, bytes = 1 + random() % (SZ_4K - start);
		struct tlp_split split;
		struct tlp read, cpl;

		tlp_init_addressed(&read, TLP_MRD, 0x7000 + start, bytes);
		ASSERT_EQ(0, tlp_check(&read));
		reply.size = tlpcraft_answer_room(&read);
		tlp_init_completion(&cpl, &read, 0, TLP_SC);
		for (tlp_split_init(&split, &read); split.remaining;) {
			cpl.data = page + ALIGN_DOWN(split.address % SZ_4K, 4);
			tlp_split_take(&split, random_part(&split, link.mps, link.rcb), &cpl);
			ASSERT_EQ(0, tlp_check(&cpl) | tlp_check_link(&cpl, &link));
			ASSERT_EQ(!split.remaining, tlp_completion_is_last(&cpl));
			ASSERT_EQ(0,
				  tlpcraft_reply_put_tlp(&reply, TLPCRAFT_A_COMPLETION, 0, &cpl));
		}
		ASSERT_EQ(bytes, tlpcraft_join_data(&read, reply.buffer,
						    reply.used, joined));
		ASSERT_EQ(0, memcmp(joined, page + start, bytes));
	}
}

TEST_HARNESS_MAIN
