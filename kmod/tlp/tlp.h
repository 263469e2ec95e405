/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * A transaction-layer packet (TLP) in non-flit mode. On the wire it is
 *
 *	local prefixes, end-end prefixes, header (3 or 4 DW), payload, ECRC
 *
 * where a DW is four bytes. Prefixes and header are big-endian DWs; the payload
 * is bytes in rising address order.
 */
#ifndef TLP_TLP_H
#define TLP_TLP_H

#include "tlp/platform.h"

#define TLP_MAX_PREFIXES	8
#define TLP_MAX_END_END		4
#define TLP_MAX_HEADER		16
#define TLP_MAX_PAYLOAD		4096
#define TLP_ECRC_SIZE		4
#define TLP_MAX_SIZE		(4 * TLP_MAX_PREFIXES + TLP_MAX_HEADER + TLP_MAX_PAYLOAD + \
				 TLP_ECRC_SIZE)

/* The shortest boundary at which a completer may split, so the most parts it can make */
#define TLP_MIN_RCB		64

/* The Read Completion Boundary of everything but a root complex */
#define TLP_ENDPOINT_RCB	128

/* DW0, the same in every header */
#define TLP_FMT_TYPE		GENMASK(31, 24)
#define TLP_FMT			GENMASK(31, 29)
#define   TLP_FMT_PREFIX	4
#define   TLP_FMT_DATA		BIT(30)
#define   TLP_FMT_4DW		BIT(29)
#define TLP_TYPE		GENMASK(28, 24)
#define   TLP_ROUTING		GENMASK(26, 24)
#define TLP_T9			BIT(23)
#define TLP_TC			GENMASK(22, 20)
#define TLP_T8			BIT(19)
#define TLP_IDO			BIT(18)
#define TLP_LN			BIT(17)
#define TLP_TH			BIT(16)
#define TLP_TD			BIT(15)
#define TLP_EP			BIT(14)
#define TLP_RO			BIT(13)
#define TLP_NS			BIT(12)
#define TLP_AT			GENMASK(11, 10)
#define TLP_LENGTH		GENMASK(9, 0)

/* DW1 of a request; a completion repeats requester and tag in its DW2 */
#define TLP_ID			GENMASK(31, 16)
#define TLP_TAG			GENMASK(15, 8)
#define TLP_LAST_BE		GENMASK(7, 4)
#define TLP_FIRST_BE		GENMASK(3, 0)
#define TLP_CODE		GENMASK(7, 0)

/* The last DW of a request */
#define TLP_ADDRESS		GENMASK(31, 2)
#define TLP_PH			GENMASK(1, 0)
#define TLP_REGISTER		GENMASK(11, 2)

/* DW2 of a vendor-defined message */
#define TLP_VENDOR		GENMASK(15, 0)

/* DW1 and DW2 of a completion */
#define TLP_STATUS		GENMASK(15, 13)
#define TLP_BCM			BIT(12)
#define TLP_BYTE_COUNT		GENMASK(11, 0)
#define TLP_LOWER_ADDRESS	GENMASK(6, 0)

/* Prefixes */
#define TLP_PREFIX_END_END	BIT(28)
#define TLP_PASID_PRIVILEGED	BIT(23)
#define TLP_PASID_EXECUTE	BIT(22)
#define TLP_PASID		GENMASK(19, 0)
#define TLP_TPH_ST_HIGH		GENMASK(23, 16)

/* An ID is bus 15:8, device 7:3, function 2:0. */
#define TLP_ID_FMT		"%02x:%02x.%x"
#define TLP_ID_ARGS(id)		((id) >> 8 & 0xff), ((id) >> 3 & 0x1f), ((id) & 7)

/* The completions stay together, and so do the atomics. */
enum tlp_kind {
	TLP_UNDEFINED,	/* a Fmt and Type that the specification does not define */
	TLP_MRD,
	TLP_MRDLK,
	TLP_MWR,
	TLP_IORD,
	TLP_IOWR,
	TLP_CFGRD0,
	TLP_CFGWR0,
	TLP_CFGRD1,
	TLP_CFGWR1,
	TLP_MSG,
	TLP_MSGD,
	TLP_CPL,
	TLP_CPLD,
	TLP_CPLLK,
	TLP_CPLDLK,
	TLP_FETCHADD,
	TLP_SWAP,
	TLP_CAS,
	TLP_DMWR,
	TLP_NR_KINDS
};

/* Kinds of one family share the layout of DW1 onward. */
enum tlp_family {
	TLP_FAMILY_NONE,
	TLP_FAMILY_MEMORY,
	TLP_FAMILY_ATOMIC,
	TLP_FAMILY_IO,
	TLP_FAMILY_CONFIG,
	TLP_FAMILY_MESSAGE,
	TLP_FAMILY_COMPLETION,
};

/* What flow control and ordering tell apart */
enum tlp_class {
	TLP_POSTED,
	TLP_NON_POSTED,
	TLP_COMPLETION,
	TLP_NR_CLASSES
};

enum tlp_status {
	TLP_SC = 0,
	TLP_UR = 1,
	TLP_CRS = 2,
	TLP_CA = 4,
};

enum tlp_routing {
	TLP_ROUTE_TO_ROOT,
	TLP_ROUTE_BY_ADDRESS,
	TLP_ROUTE_BY_ID,
	TLP_ROUTE_BROADCAST,
	TLP_ROUTE_LOCAL,
	TLP_ROUTE_GATHER,
};

/* A prefix's first byte */
enum tlp_prefix_type {
	TLP_PREFIX_MRIOV = 0x80,
	TLP_PREFIX_FLIT = 0x8d,
	TLP_PREFIX_VENDOR_L0 = 0x8e,
	TLP_PREFIX_VENDOR_L1 = 0x8f,
	TLP_PREFIX_TPH = 0x90,
	TLP_PREFIX_PASID = 0x91,
	TLP_PREFIX_IDE = 0x92,
	TLP_PREFIX_VENDOR_E0 = 0x9e,
	TLP_PREFIX_VENDOR_E1 = 0x9f,
};

/**
 * struct tlp_kind_info - one row of the table of kinds
 * @name: the specification's mnemonic
 * @title: the same in words, such as "memory read"
 * @fmt_type: byte 0 of its shortest form
 * @free_bits: bits of byte 0 that vary within the kind (4DW, routing)
 * @family: which header layout it has
 * @class: posted, non-posted or completion
 */
struct tlp_kind_info {
	const char *name;
	const char *title;
	u8 fmt_type;
	u8 free_bits;
	enum tlp_family family;
	enum tlp_class class;
};

extern const struct tlp_kind_info tlp_kinds[TLP_NR_KINDS];
extern const u8 tlp_kind_by_byte0[256];

/**
 * struct tlp - a parsed packet
 * @kind: what Fmt and Type say
 * @nr_prefixes: entries in @prefix
 * @has_ecrc: @ecrc is present
 * @cut: the source (a log, a capture) did not keep all that follows the header
 * @data_size: bytes at @data, which is 4 * Length in a well-formed packet
 * @dw: the header as the specification draws it, reserved bits included
 * @ecrc: the digest, as its four wire bytes read big-endian
 * @data: the payload; not owned, it usually points into the parsed bytes
 * @prefix: the prefixes, in wire order
 */
struct tlp {
	enum tlp_kind kind;
	u8 nr_prefixes;
	bool has_ecrc;
	bool cut;
	u32 data_size;
	u32 dw[4];
	u32 ecrc;
	const u8 *data;
	u32 prefix[TLP_MAX_PREFIXES];
};

/* kind.c */
enum tlp_kind tlp_kind_by_name(const char *name);
const char *tlp_class_name(enum tlp_class class);
const char *tlp_status_name(unsigned int status);
const char *tlp_prefix_name(u32 prefix);

/* wire.c */
int tlp_parse(struct tlp *tlp, const u8 *wire, size_t size);
int tlp_parse_cut(struct tlp *tlp, const u8 *wire, size_t size);
const char *tlp_parse_strerror(int err);
size_t tlp_encode(const struct tlp *tlp, u8 *wire);
int tlp_find_prefix(const struct tlp *tlp, enum tlp_prefix_type type);

/* ecrc.c */
u32 tlp_ecrc(const struct tlp *tlp);
void tlp_add_ecrc(struct tlp *tlp);

/* request.c */
void tlp_init_addressed(struct tlp *tlp, enum tlp_kind kind, u64 address, u32 bytes);
void tlp_init_config(struct tlp *tlp, enum tlp_kind kind, u16 target, u32 offset, u32 bytes);
void tlp_set_address(struct tlp *tlp, u64 address);
void tlp_set_span(struct tlp *tlp, u32 lead, u32 bytes);
u32 tlp_operand_size(const struct tlp *atomic);
u32 tlp_request_chunk(u64 address, u64 bytes, u32 limit);

/**
 * struct tlp_split - the part of a memory read that is not yet completed
 * @address: of the next byte to return
 * @remaining: the next completion's Byte Count; 0 when all is answered
 */
struct tlp_split {
	u64 address;
	u32 remaining;
};

/* completion.c */
void tlp_init_completion(struct tlp *cpl, const struct tlp *request, u16 completer,
			 enum tlp_status status);
void tlp_split_init(struct tlp_split *split, const struct tlp *read);
u32 tlp_split_largest(const struct tlp_split *split, u32 mps, u32 rcb);
u32 tlp_split_smallest(const struct tlp_split *split, u32 rcb);
void tlp_split_take(struct tlp_split *split, u32 bytes, struct tlp *cpl);

static inline enum tlp_kind tlp_kind_of(u8 fmt_type)
{
	return tlp_kind_by_byte0[fmt_type];
}

/* A packet of that kind with every other field zero, and no prefixes. */
static inline void tlp_init(struct tlp *tlp, enum tlp_kind kind)
{
	memset(tlp, 0, offsetof(struct tlp, prefix));
	tlp->kind = kind;
	tlp->dw[0] = FIELD_PREP(TLP_FMT_TYPE, tlp_kinds[kind].fmt_type);
}

static inline enum tlp_family tlp_family(const struct tlp *tlp)
{
	return tlp_kinds[tlp->kind].family;
}

static inline enum tlp_class tlp_class(const struct tlp *tlp)
{
	return tlp_kinds[tlp->kind].class;
}

static inline const char *tlp_name(const struct tlp *tlp)
{
	return tlp_kinds[tlp->kind].name;
}

static inline bool tlp_is_completion(const struct tlp *tlp)
{
	return tlp->kind >= TLP_CPL && tlp->kind <= TLP_CPLDLK;
}

static inline bool tlp_is_atomic(const struct tlp *tlp)
{
	return tlp->kind >= TLP_FETCHADD && tlp->kind <= TLP_CAS;
}

static inline bool tlp_is_memory_read(const struct tlp *tlp)
{
	return tlp->kind == TLP_MRD || tlp->kind == TLP_MRDLK;
}

/* Tests one of DW0's single bits: TLP_RO, TLP_EP and so on. */
static inline bool tlp_flag(const struct tlp *tlp, u32 bit)
{
	return tlp->dw[0] & bit;
}

static inline bool tlp_has_data(const struct tlp *tlp)
{
	return tlp_flag(tlp, TLP_FMT_DATA);
}

static inline u32 tlp_header_dws(const struct tlp *tlp)
{
	return 3 + FIELD_GET(TLP_FMT_4DW, tlp->dw[0]);
}

/* Length is reserved where nothing is carried and nothing is asked for. */
static inline bool tlp_has_length(const struct tlp *tlp)
{
	return tlp_has_data(tlp) || tlp_class(tlp) == TLP_NON_POSTED;
}

/* In DWs. Ten bits cannot hold 1024, so 0 stands for it. */
static inline u32 tlp_length(const struct tlp *tlp)
{
	u32 length = FIELD_GET(TLP_LENGTH, tlp->dw[0]);

	return likely(length) || !tlp_has_length(tlp) ? length : 1024;
}

/* The payload that the header promises, in bytes. */
static inline u32 tlp_payload_size(const struct tlp *tlp)
{
	return tlp_has_data(tlp) ? 4 * tlp_length(tlp) : 0;
}

/* What tlp_encode() writes. */
static inline size_t tlp_size(const struct tlp *tlp)
{
	return 4 * (tlp->nr_prefixes + tlp_header_dws(tlp) + tlp->has_ecrc) + tlp->data_size;
}

/* The size that the header promises; tlp_size() counts only what is there. */
static inline u32 tlp_declared_size(const struct tlp *tlp)
{
	return 4 * (tlp->nr_prefixes + tlp_header_dws(tlp) + tlp_flag(tlp, TLP_TD)) +
	       tlp_payload_size(tlp);
}

/* One data credit covers four DWs; the header's one credit covers the ECRC too. */
static inline u32 tlp_data_credits(const struct tlp *tlp)
{
	return DIV_ROUND_UP(tlp_payload_size(tlp), 16);
}

static inline u8 tlp_tc(const struct tlp *tlp)
{
	return FIELD_GET(TLP_TC, tlp->dw[0]);
}

/* Who made this packet: a request's requester, a completion's completer. */
static inline u16 tlp_sender(const struct tlp *tlp)
{
	return FIELD_GET(TLP_ID, tlp->dw[1]);
}

static inline u16 tlp_requester(const struct tlp *tlp)
{
	return FIELD_GET(TLP_ID, tlp->dw[1 + tlp_is_completion(tlp)]);
}

static inline u16 tlp_tag(const struct tlp *tlp)
{
	return tlp_flag(tlp, TLP_T9) << 9 | tlp_flag(tlp, TLP_T8) << 8 |
	       FIELD_GET(TLP_TAG, tlp->dw[1 + tlp_is_completion(tlp)]);
}

/* The pair that matches a completion with its request. */
static inline void tlp_set_transaction(struct tlp *tlp, u16 requester, u16 tag)
{
	u32 *dw = &tlp->dw[1 + tlp_is_completion(tlp)];

	*dw &= ~(TLP_ID | TLP_TAG);
	*dw |= FIELD_PREP(TLP_ID, requester) | FIELD_PREP(TLP_TAG, tag & 0xff);
	tlp->dw[0] &= ~(TLP_T9 | TLP_T8);
	tlp->dw[0] |= (tag & BIT(9) ? TLP_T9 : 0) | (tag & BIT(8) ? TLP_T8 : 0);
}

/* With TH set, these requests carry a steering tag where the byte enables were. */
static inline bool tlp_st_replaces_enables(const struct tlp *tlp)
{
	if (likely(!tlp_flag(tlp, TLP_TH)))
		return false;
	return tlp_is_atomic(tlp) || (tlp_family(tlp) == TLP_FAMILY_MEMORY && tlp->kind != TLP_MWR);
}

/* Both byte enables, where they stand in DW1. A request that has none means every byte. */
static inline u32 tlp_both_enables(const struct tlp *request)
{
	if (unlikely(tlp_is_atomic(request) || tlp_st_replaces_enables(request)))
		return TLP_FIRST_BE | TLP_LAST_BE;
	return request->dw[1] & (TLP_FIRST_BE | TLP_LAST_BE);
}

/* The enabled bytes of a request's DW number @dw: bit n for byte n. */
static inline u8 tlp_enables(const struct tlp *request, u32 dw)
{
	u32 both = tlp_both_enables(request);

	if (dw == 0)
		return FIELD_GET(TLP_FIRST_BE, both);
	return dw == tlp_length(request) - 1 ? FIELD_GET(TLP_LAST_BE, both) : 0xf;
}

/* Of a request of one or two DWs, where byte enables may be non-contiguous: bit n for byte n. */
static inline u8 tlp_short_enables(const struct tlp *request)
{
	return tlp_both_enables(request) & (tlp_length(request) == 1 ? TLP_FIRST_BE : ~0U);
}

/* How many bytes of the first DW come before the first enabled one. */
static inline u32 tlp_lead(const struct tlp *request)
{
	u8 first = tlp_enables(request, 0);

	return first ? __ffs(first) : 0;
}

/* Bytes from the first enabled one to the last, including disabled ones; 0 if zero-length. */
static __always_inline u32 tlp_span(const struct tlp *request)
{
	u32 both = tlp_both_enables(request), last_dw = tlp_length(request) - 1;
	u32 first = FIELD_GET(TLP_FIRST_BE, both);
	u32 last = last_dw ? FIELD_GET(TLP_LAST_BE, both) : first;

	return 4 * last_dw + (last ? __fls(last) + 1 : 0) - (first ? __ffs(first) : 0);
}

/* DW-aligned. A 4DW header has the high half first. */
static inline u64 tlp_address(const struct tlp *tlp)
{
	if (tlp_flag(tlp, TLP_FMT_4DW))
		return (u64)tlp->dw[2] << 32 | (tlp->dw[3] & TLP_ADDRESS);
	return tlp->dw[2] & TLP_ADDRESS;
}

/* Of a config request or a message routed by ID. */
static inline u16 tlp_target(const struct tlp *tlp)
{
	return FIELD_GET(TLP_ID, tlp->dw[2]);
}

/* A config request's byte offset, DW-aligned. */
static inline u32 tlp_register(const struct tlp *tlp)
{
	return tlp->dw[2] & TLP_REGISTER;
}

static inline u8 tlp_routing(const struct tlp *tlp)
{
	return FIELD_GET(TLP_ROUTING, tlp->dw[0]);
}

static inline u8 tlp_code(const struct tlp *tlp)
{
	return FIELD_GET(TLP_CODE, tlp->dw[1]);
}

static inline u8 tlp_status(const struct tlp *tlp)
{
	return FIELD_GET(TLP_STATUS, tlp->dw[1]);
}

/* Bytes that remain, including this packet's. 0 stands for 4096. */
static inline u32 tlp_byte_count(const struct tlp *tlp)
{
	return FIELD_GET(TLP_BYTE_COUNT, tlp->dw[1]) ?: 4096;
}

static inline bool tlp_has_bcm(const struct tlp *cpl)
{
	return cpl->dw[1] & TLP_BCM;
}

static inline u8 tlp_lower_address(const struct tlp *tlp)
{
	return FIELD_GET(TLP_LOWER_ADDRESS, tlp->dw[2]);
}

/* How many of the requested bytes it carries; they start at payload byte Lower Address % 4. */
static inline u32 tlp_completion_bytes(const struct tlp *cpl)
{
	if (!tlp_has_data(cpl))
		return 0;
	return min_t(u32, tlp_byte_count(cpl), tlp_payload_size(cpl) - tlp_lower_address(cpl) % 4);
}

/*
 * A completion is the last one when its payload covers its Byte Count. With BCM,
 * Byte Count covers a first part alone, and does not tell how much follows.
 */
static inline bool tlp_completion_is_last(const struct tlp *cpl)
{
	return !tlp_has_data(cpl) ||
	       (!tlp_has_bcm(cpl) && tlp_completion_bytes(cpl) == tlp_byte_count(cpl));
}

#endif /* TLP_TLP_H */
