// SPDX-License-Identifier: GPL-2.0-only
/*
 * The end-to-end CRC. Every switch computes a new LCRC for the next link, so only
 * this one can tell that a switch has damaged a packet.
 */
#include "tlp/tlp.h"

/*
 * Two bits may change legally on the way, so both are counted as 1: a bridge
 * turns config type 1 into type 0, and a switch may poison a payload.
 */
#define VARIANT_BITS	(FIELD_PREP(TLP_TYPE, 1) | TLP_EP)

/* What the digest of @tlp should be, in the form of &tlp.ecrc. */
u32 tlp_ecrc(const struct tlp *tlp)
{
	u8 head[4 * TLP_MAX_PREFIXES + TLP_MAX_HEADER];
	u8 digest[TLP_ECRC_SIZE];
	struct tlp covered = {
		.dw = { tlp->dw[0] | VARIANT_BITS, tlp->dw[1], tlp->dw[2], tlp->dw[3] },
	};
	u32 crc;

	/* Local prefixes end at the next link. */
	for (unsigned int i = 0; i < tlp->nr_prefixes; i++)
		if (tlp->prefix[i] & TLP_PREFIX_END_END)
			covered.prefix[covered.nr_prefixes++] = tlp->prefix[i];

	crc = tlp_crc32(0, head, tlp_encode(&covered, head));
	if (tlp->data_size)
		crc = tlp_crc32(crc, tlp->data, tlp->data_size);

	/* The specification's bit order makes this the usual CRC-32, low byte first. */
	put_unaligned_le32(crc, digest);
	return get_unaligned_be32(digest);
}

/* Sets TD, and computes the digest. */
void tlp_add_ecrc(struct tlp *tlp)
{
	tlp->dw[0] |= TLP_TD;
	tlp->ecrc = tlp_ecrc(tlp);
	tlp->has_ecrc = true;
}
