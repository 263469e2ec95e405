// SPDX-License-Identifier: GPL-2.0-only
/*
 * Requests, and which bytes they mean. A header addresses whole DWs; two masks of
 * byte enables trim the first DW and the last.
 */
#include "tlp/tlp.h"

/**
 * tlp_set_span() - set Length and byte enables for a run of bytes
 * @tlp: a request
 * @lead: how many bytes of the first DW come before the run, 0 to 3
 * @bytes: the run's size; 0 makes a zero-length request
 */
inline void tlp_set_span(struct tlp *tlp, u32 lead, u32 bytes)
{
	u32 length = bytes ? DIV_ROUND_UP(lead + bytes, 4) : 1;
	u32 first = bytes ? 0xf << lead & 0xf : 0;
	u32 last = 0xf >> (-(lead + bytes) & 3);

	if (length == 1) {
		first &= last;
		last = 0;
	}
	tlp->dw[0] &= ~TLP_LENGTH;
	tlp->dw[0] |= FIELD_PREP(TLP_LENGTH, length % 1024);

	/* An atomic's operand is always whole, so its enables are reserved. */
	if (tlp_is_atomic(tlp))
		return;
	tlp->dw[1] &= ~(TLP_FIRST_BE | TLP_LAST_BE);
	tlp->dw[1] |= FIELD_PREP(TLP_FIRST_BE, first) | FIELD_PREP(TLP_LAST_BE, last);
}

/**
 * tlp_init_addressed() - make a memory, atomic or I/O request
 * @tlp: receives it; for a kind with data the caller then sets &tlp.data to
 *	&tlp.data_size bytes, of which the first @address % 4 are padding
 * @kind: its kind
 * @address: of its first byte
 * @bytes: how many; no more than tlp_request_chunk() allows
 */
void tlp_init_addressed(struct tlp *tlp, enum tlp_kind kind, u64 address, u32 bytes)
{
	tlp_init(tlp, kind);
	if (upper_32_bits(address)) {
		tlp->dw[0] |= TLP_FMT_4DW;
		tlp->dw[2] = upper_32_bits(address);
	}
	tlp->dw[tlp_header_dws(tlp) - 1] = address & TLP_ADDRESS;
	tlp_set_span(tlp, address % 4, bytes);
	tlp->data_size = tlp_payload_size(tlp);
}

/* The same for a config request, whose bytes must lie in one DW. */
void tlp_init_config(struct tlp *tlp, enum tlp_kind kind, u16 target, u32 offset, u32 bytes)
{
	tlp_init(tlp, kind);
	tlp->dw[2] = FIELD_PREP(TLP_ID, target) | (offset & TLP_REGISTER);
	tlp_set_span(tlp, offset % 4, bytes);
	tlp->data_size = tlp_payload_size(tlp);
}

/*
 * Moves a memory, atomic or I/O request to another DW. A good ECRC stays good, and a bad
 * one bad.
 */
void tlp_set_address(struct tlp *tlp, u64 address)
{
	u32 damage = tlp->has_ecrc ? tlp->ecrc ^ tlp_ecrc(tlp) : 0;
	u32 hint = tlp->dw[tlp_header_dws(tlp) - 1] & TLP_PH;

	tlp->dw[0] &= ~TLP_FMT_4DW;
	tlp->dw[0] |= upper_32_bits(address) ? TLP_FMT_4DW : 0;
	tlp->dw[2] = upper_32_bits(address);
	tlp->dw[3] = 0;
	tlp->dw[tlp_header_dws(tlp) - 1] = (address & TLP_ADDRESS) | hint;
	if (tlp->has_ecrc)
		tlp->ecrc = tlp_ecrc(tlp) ^ damage;
}

/* A CAS carries two operands: what to compare with, then what to store. */
u32 tlp_operand_size(const struct tlp *atomic)
{
	return tlp_payload_size(atomic) / (atomic->kind == TLP_CAS ? 2 : 1);
}

/**
 * tlp_request_chunk() - how much of a transfer its next request may ask for
 * @address: of the next byte
 * @bytes: how many are left
 * @limit: MRRS for a read, MPS for a write; both count whole DWs, padding included
 *
 * Return: a count of bytes that also keeps the request inside one 4 KiB page.
 */
u32 tlp_request_chunk(u64 address, u64 bytes, u32 limit)
{
	u32 in_page = lower_32_bits(address) % SZ_4K;
	u32 most = min_t(u32, limit - in_page % 4, SZ_4K - in_page);

	return min_t(u64, bytes, most);
}
