// SPDX-License-Identifier: GPL-2.0-only
/* The codec alone: a header parsed and checked, and the ECRC of the longest TLP. */
#include "bench/bench.h"
#include "tlp/rules.h"

#define ROUNDS	1000

/* As a log has them, without payloads. All are well formed. */
static const u32 headers[][4] = {
	{ 0x00000001, 0x0100050f, 0xfe600010 },			/* MRd, 4 bytes */
	{ 0x20000080, 0x010006ff, 0x00000001, 0x00002000 },	/* MRd, 512 bytes, 64-bit */
	{ 0x40000001, 0x0000000f, 0xfe600008 },			/* MWr, 4 bytes */
	{ 0x60000040, 0x030000ff, 0x00000001, 0x00004000 },	/* MWr, 256 bytes, 64-bit */
	{ 0x04000001, 0x0000010f, 0x03000010 },			/* CfgRd0 */
	{ 0x45000001, 0x00000203, 0x03000004 },			/* CfgWr1 */
	{ 0x4a000001, 0x03000004, 0x00000510 },			/* CplD, whole */
	{ 0x4a000020, 0x00000200, 0x01000600 },			/* CplD, first of four */
	{ 0x30000000, 0x03000031, 0x00000000, 0x00000000 },	/* Msg, ERR_NONFATAL */
	{ 0x4c000002, 0x03000700, 0x10000008 },			/* FetchAdd, 8 bytes */
};

struct header {
	u8 wire[TLP_MAX_HEADER];
	size_t size;
};

/* Returns 0 unless something was found wrong. */
static __counted u64 counted_header(const struct header *header)
{
	struct tlp tlp;

	return tlp_parse_cut(&tlp, header->wire, header->size) ?: tlp_check(&tlp);
}

WORKLOAD(bench_header, "header")
{
	for (size_t i = 0; i < ARRAY_SIZE(headers); i++) {
		struct header header = { .size = headers[i][0] & TLP_FMT_4DW ? 16 : 12 };

		for (size_t dw = 0; dw < 4; dw++)
			put_unaligned_be32(headers[i][dw], header.wire + 4 * dw);
		if (counted_header(&header))
			errx(1, "%s: header %zu was not accepted", row, i);
	}
	printf("%zu\n", ARRAY_SIZE(headers));
}

/**
 * struct digests - a packet, and what each side has made of it
 * @tlp: the packet
 * @wire: its bytes, with the two variant bits set as the ECRC counts them
 * @ours: in the form of &tlp.ecrc
 * @peer: as zlib gives it
 */
struct digests {
	struct tlp tlp;
	u8 wire[TLP_MAX_HEADER + TLP_MAX_PAYLOAD];
	u32 ours;
	u32 peer;
};

static void our_digests(void *context)
{
	struct digests *d = context;

	for (int i = 0; i < ROUNDS; i++)
		d->ours = tlp_ecrc(&d->tlp);
}

static void zlib_digests(void *context)
{
	struct digests *d = context;

	for (int i = 0; i < ROUNDS; i++)
		d->peer = crc32(0, d->wire, sizeof(d->wire));
}

static bool same_digest(void *context)
{
	struct digests *d = context;
	bool same = d->ours == __builtin_bswap32(d->peer);

	d->ours = 0;
	d->peer = 1;
	return same;
}

WORKLOAD(bench_ecrc, "ecrc")
{
	struct digests d = {};

	for (size_t i = 0; i < sizeof(d.wire) / 4; i++)
		put_unaligned_le32(PATTERN(i), d.wire + 4 * i);
	tlp_init_addressed(&d.tlp, TLP_MWR, 1ULL << 32, TLP_MAX_PAYLOAD);
	d.tlp.data = d.wire + TLP_MAX_HEADER;
	tlp_encode(&d.tlp, d.wire);
	put_unaligned_be32(d.tlp.dw[0] | FIELD_PREP(TLP_TYPE, 1) | TLP_EP, d.wire);

	duel_run(&(struct duel){
		.row = row, .unit = "TLP", .turns = 301, .clock = cpu_seconds,
		.ours = { our_digests, ROUNDS }, .peer = { zlib_digests, ROUNDS },
		.agree = same_digest, .context = &d,
	});
}
