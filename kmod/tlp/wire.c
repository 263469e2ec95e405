// SPDX-License-Identifier: GPL-2.0-only
/*
 * The codec. Parsing only finds where the parts begin, and checks no rule (check.c does that), so
 * whatever parses encodes back to the same bytes.
 */
#include "tlp/tlp.h"

/* Returns how many bytes prefixes and header take. */
static __always_inline int parse_head(struct tlp *tlp, const u8 *wire, size_t size)
{
	size_t at = 0, header;
	u32 dw0;

	for (;; at += 4) {
		if (unlikely(size - at < 4))
			return at ? -ENOMSG : -ENODATA;
		dw0 = get_unaligned_be32(wire + at);
		if (likely(FIELD_GET(TLP_FMT, dw0) != TLP_FMT_PREFIX))
			break;
		if (at / 4 == TLP_MAX_PREFIXES)
			return -EMLINK;
		tlp->prefix[at / 4] = dw0;
	}
	tlp->nr_prefixes = at / 4;
	tlp->dw[0] = dw0;

	header = 4 * tlp_header_dws(tlp);
	if (size - at < header)
		return -ENODATA;
	tlp->kind = tlp_kind_of(FIELD_GET(TLP_FMT_TYPE, dw0));
	tlp->dw[1] = get_unaligned_be32(wire + at + 4);
	tlp->dw[2] = get_unaligned_be32(wire + at + 8);
	tlp->dw[3] = dw0 & TLP_FMT_4DW ? get_unaligned_be32(wire + at + 12) : 0;
	return (int)(at + header);
}

/* As a receiver does, take the last DW for the digest whatever Length says. */
static __always_inline int parse_tail(struct tlp *tlp, const u8 *tail, size_t size)
{
	if (size % 4)
		return -EILSEQ;

	tlp->cut = false;
	tlp->has_ecrc = tlp_flag(tlp, TLP_TD) && size;
	if (tlp->has_ecrc)
		size -= TLP_ECRC_SIZE;
	if (size > TLP_MAX_PAYLOAD)
		return -E2BIG;

	tlp->ecrc = tlp->has_ecrc ? get_unaligned_be32(tail + size) : 0;
	tlp->data = tail;
	tlp->data_size = size;
	return 0;
}

/**
 * tlp_parse() - parse a whole packet
 * @tlp: receives it, and points into @wire for its payload
 * @wire: the bytes
 * @size: how many
 *
 * Return: 0, or a negative errno for tlp_parse_strerror().
 */
int tlp_parse(struct tlp *tlp, const u8 *wire, size_t size)
{
	int head = parse_head(tlp, wire, size);

	return head < 0 ? head : parse_tail(tlp, wire + head, size - head);
}

/**
 * tlp_parse_cut() - parse a packet that may end anywhere after its header
 * @tlp: receives it; &tlp.cut says whether something was missing
 * @wire: the bytes
 * @size: how many
 *
 * Return: 0, or a negative errno for tlp_parse_strerror().
 */
int tlp_parse_cut(struct tlp *tlp, const u8 *wire, size_t size)
{
	int head = parse_head(tlp, wire, size);

	if (head < 0)
		return head;
	size -= head;
	if (size >= tlp_payload_size(tlp) + TLP_ECRC_SIZE * tlp_flag(tlp, TLP_TD))
		return parse_tail(tlp, wire + head, size);

	tlp->cut = true;
	tlp->has_ecrc = false;
	tlp->ecrc = 0;
	tlp->data = wire + head;
	tlp->data_size = min_t(size_t, size, tlp_payload_size(tlp));
	return 0;
}

const char *tlp_parse_strerror(int err)
{
	switch (err) {
	case -ENODATA:
		return "the bytes end inside the header, which takes 3 or 4 DWs";
	case -ENOMSG:
		return "a prefix has no header after it";
	case -EMLINK:
		return "there are more than 8 prefixes";
	case -EILSEQ:
		return "the size is not a whole number of DWs";
	case -E2BIG:
		return "the payload is longer than 4096 bytes";
	default:
		return "the bytes are no TLP";
	}
}

/**
 * tlp_encode() - write a packet's bytes
 * @tlp: the packet, whose payload may already lie at its place in @wire
 * @wire: has room for tlp_size()
 *
 * Return: how many bytes were written.
 */
size_t tlp_encode(const struct tlp *tlp, u8 *wire)
{
	u32 data_size = tlp->data_size, nr_prefixes = tlp->nr_prefixes;
	size_t size = tlp_size(tlp);
	u8 *at = wire;

	for (u32 i = 0; i < nr_prefixes; i++, at += 4)
		put_unaligned_be32(tlp->prefix[i], at);
	put_unaligned_be32(tlp->dw[0], at);
	put_unaligned_be32(tlp->dw[1], at + 4);
	put_unaligned_be32(tlp->dw[2], at + 8);
	at += 12;
	if (tlp_flag(tlp, TLP_FMT_4DW)) {
		put_unaligned_be32(tlp->dw[3], at);
		at += 4;
	}
	if (data_size)
		memmove(at, tlp->data, data_size);
	if (tlp->has_ecrc)
		put_unaligned_be32(tlp->ecrc, wire + size - TLP_ECRC_SIZE);
	return size;
}

/* The index of the first prefix of a type, or -ENOENT. */
int tlp_find_prefix(const struct tlp *tlp, enum tlp_prefix_type type)
{
	for (int i = 0; i < tlp->nr_prefixes; i++)
		if (FIELD_GET(TLP_FMT_TYPE, tlp->prefix[i]) == type)
			return i;
	return -ENOENT;
}
