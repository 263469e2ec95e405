// SPDX-License-Identifier: GPL-2.0-only
/* Finds the formation rules that a packet breaks; rules.c has their texts. */
#include "tlp/message.h"
#include "tlp/rules.h"

#define BROKEN_IF(condition, rule)	(unlikely(condition) ? BIT_ULL(TLP_RULE_##rule) : 0)

#define AT_RESERVED	3
#define TAG_HIGH_BITS	(TLP_T9 | TLP_T8)

/* The bits of DW0 between Type and Length. Most packets have none of them set. */
#define OPTIONS		GENMASK(23, 10)

static u64 check_prefixes(const struct tlp *tlp)
{
	unsigned int end_end = 0, pasids = 0;
	u64 broken = 0;

	for (unsigned int i = 0; i < tlp->nr_prefixes; i++) {
		u32 prefix = tlp->prefix[i];
		u32 type = FIELD_GET(TLP_FMT_TYPE, prefix);

		if (prefix & TLP_PREFIX_END_END) {
			end_end++;
			pasids += type == TLP_PREFIX_PASID;
			broken |= BROKEN_IF(!tlp_prefix_name(prefix), RESERVED);
			continue;
		}
		broken |= BROKEN_IF(end_end, PREFIX_ORDER) |
			  BROKEN_IF(!tlp_prefix_name(prefix) || type == TLP_PREFIX_FLIT,
				    PREFIX_TYPE);
	}
	return broken | BROKEN_IF(end_end > TLP_MAX_END_END, PREFIX_COUNT) |
	       BROKEN_IF(pasids > 1, PASID_TWICE);
}

static u64 check_enables(const struct tlp *tlp)
{
	u32 first = FIELD_GET(TLP_FIRST_BE, tlp->dw[1]);
	u32 last = FIELD_GET(TLP_LAST_BE, tlp->dw[1]);
	u32 length = tlp_length(tlp);
	bool gaps;

	if (length == 1)
		return BROKEN_IF(last, LAST_BE);

	/* First BE must run up to its DW's end, and Last BE from its DW's start. */
	gaps = (first && first + (first & -first) != 0x10) || (last & (last + 1));
	if (length == 2 && IS_ALIGNED(tlp_address(tlp), 8))
		gaps = false;
	return BROKEN_IF(!first, FIRST_BE) | BROKEN_IF(!last, LAST_BE) | BROKEN_IF(gaps, BE_HOLES);
}

/* What memory requests and atomics share; @bytes is how much memory they touch. */
static inline u64 check_address(const struct tlp *tlp, u32 bytes)
{
	u64 address = tlp_address(tlp);
	bool stray_hint = !tlp_flag(tlp, TLP_TH) && tlp->dw[tlp_header_dws(tlp) - 1] & TLP_PH;

	return BROKEN_IF(address % SZ_4K + bytes > SZ_4K, CROSSES_4K) |
	       BROKEN_IF(tlp_flag(tlp, TLP_FMT_4DW) && !upper_32_bits(address), ADDRESS_FORM) |
	       BROKEN_IF(stray_hint, RESERVED);
}

static u64 check_memory(const struct tlp *tlp)
{
	return check_address(tlp, 4 * tlp_length(tlp)) |
	       (tlp_st_replaces_enables(tlp) ? 0 : check_enables(tlp));
}

static u64 check_atomic(const struct tlp *tlp)
{
	u32 operand = tlp_operand_size(tlp);
	bool sized = operand == 4 || operand == 8 || (operand == 16 && tlp->kind == TLP_CAS);
	bool enables = !tlp_flag(tlp, TLP_TH) && tlp->dw[1] & (TLP_FIRST_BE | TLP_LAST_BE);

	return check_address(tlp, operand) | BROKEN_IF(!sized, ATOMIC_LENGTH) |
	       BROKEN_IF(sized && !IS_ALIGNED(tlp_address(tlp), operand), ATOMIC_ALIGNMENT) |
	       BROKEN_IF(enables, RESERVED);
}

/* Config and I/O requests; @fields are the bits of DW2 that mean something. */
static inline u64 check_single_dw(const struct tlp *tlp, u32 fields)
{
	bool single = tlp_length(tlp) == 1;

	return BROKEN_IF(!single, SINGLE_DW) |
	       BROKEN_IF(single && tlp->dw[1] & TLP_LAST_BE, LAST_BE) |
	       BROKEN_IF(tlp->dw[2] & ~fields, RESERVED);
}

static u64 check_message(const struct tlp *tlp)
{
	const struct tlp_message *message = tlp_message_of(tlp);
	u32 length = tlp_payload_size(tlp) / 4;
	u8 routing = tlp_routing(tlp);
	bool misrouted, missized;
	u64 broken;

	broken = BROKEN_IF(routing == TLP_ROUTE_GATHER && tlp_code(tlp) != TLP_MSG_PME_TO_ACK,
			   GATHER);
	if (!message)
		return broken | BIT_ULL(TLP_RULE_MESSAGE_CODE);

	misrouted = !(message->routings & BIT(routing));
	missized = length < message->min_length || length > message->max_length;
	if (message->code == TLP_MSG_VENDOR_TYPE1)
		return broken | BROKEN_IF(misrouted || missized, VENDOR_FORM);
	return broken | BROKEN_IF(misrouted, MESSAGE_CODE) | BROKEN_IF(missized, MESSAGE_LENGTH) |
	       BROKEN_IF(message->tc0 && tlp_tc(tlp), MESSAGE_TC) |
	       BROKEN_IF(tlp_code_is_intx(message->code) && tlp_requester(tlp) % 8, INTX_FUNCTION);
}

static inline bool ends_off_boundary(const struct tlp *cpl, u32 rcb)
{
	return !tlp_completion_is_last(cpl) &&
	       !IS_ALIGNED(tlp_lower_address(cpl) + tlp_completion_bytes(cpl), rcb);
}

static u64 check_completion(const struct tlp *tlp)
{
	const u32 defined = BIT(TLP_SC) | BIT(TLP_UR) | BIT(TLP_CRS) | BIT(TLP_CA);
	u32 needed = ALIGN(tlp_lower_address(tlp) % 4 + tlp_byte_count(tlp), 4);
	bool stray = tlp->dw[2] & ~(TLP_ID | TLP_TAG | TLP_LOWER_ADDRESS);

	return BROKEN_IF(!(defined & BIT(tlp_status(tlp))), STATUS) |
	       BROKEN_IF(tlp_has_data(tlp) && tlp_status(tlp) != TLP_SC, FAILURE_WITH_DATA) |
	       BROKEN_IF(tlp_payload_size(tlp) > needed, EXCESS_DATA) |
	       BROKEN_IF(ends_off_boundary(tlp, TLP_MIN_RCB), RCB) |
	       BROKEN_IF(stray, RESERVED);
}

static u64 check_family(const struct tlp *tlp)
{
	switch (tlp_family(tlp)) {
	case TLP_FAMILY_MEMORY:
		return check_memory(tlp);
	case TLP_FAMILY_ATOMIC:
		return check_atomic(tlp);
	case TLP_FAMILY_IO:
		return check_single_dw(tlp, TLP_ADDRESS);
	case TLP_FAMILY_CONFIG:
		return check_single_dw(tlp, TLP_ID | TLP_REGISTER);
	case TLP_FAMILY_MESSAGE:
		return check_message(tlp);
	default:
		return check_completion(tlp);
	}
}

/* Which of the %OPTIONS a packet may have depends on its family. */
static u64 check_options(const struct tlp *tlp)
{
	u64 broken = BROKEN_IF(tlp_flag(tlp, TLP_EP) && !tlp_has_data(tlp), POISON_WITHOUT_DATA);
	u32 reserved = TLP_LN;

	switch (tlp_family(tlp)) {
	case TLP_FAMILY_MEMORY:
	case TLP_FAMILY_ATOMIC:
		broken |= BROKEN_IF(FIELD_GET(TLP_AT, tlp->dw[0]) == AT_RESERVED, RESERVED) |
			  BROKEN_IF(tlp->kind == TLP_MRDLK && tlp_tc(tlp), LOCK_TC);
		reserved |= tlp->kind == TLP_MWR ? TAG_HIGH_BITS : 0;
		break;
	case TLP_FAMILY_IO:
	case TLP_FAMILY_CONFIG:
		broken |= BROKEN_IF(tlp_flag(tlp, TLP_TC | TLP_RO | TLP_NS | TLP_AT),
				    PLAIN_ATTRIBUTES);
		reserved |= TLP_TH | TLP_IDO;
		break;
	case TLP_FAMILY_MESSAGE:
		reserved |= TLP_TH | TLP_AT | TAG_HIGH_BITS;
		break;
	default:
		reserved |= TLP_TH | TLP_AT;
	}
	return broken | BROKEN_IF(tlp_flag(tlp, reserved), RESERVED);
}

static bool size_is_wrong(const struct tlp *tlp)
{
	return !tlp->cut && (tlp->data_size != tlp_payload_size(tlp) ||
			     tlp->has_ecrc != tlp_flag(tlp, TLP_TD));
}

/* The rules that need no link state, except the ECRC, which is slow to compute. */
u64 tlp_check_form(const struct tlp *tlp)
{
	u64 broken;

	/* No other field has a meaning then. */
	if (unlikely(tlp->kind == TLP_UNDEFINED))
		return BIT_ULL(TLP_RULE_FMT_TYPE);

	broken = BROKEN_IF(size_is_wrong(tlp), SIZE) |
		 BROKEN_IF(!tlp_has_length(tlp) && tlp_flag(tlp, TLP_LENGTH), RESERVED);
	if (unlikely(tlp_flag(tlp, OPTIONS)))
		broken |= check_options(tlp);
	if (unlikely(tlp->nr_prefixes))
		broken |= check_prefixes(tlp);
	return broken | check_family(tlp);
}

static bool goes_the_wrong_way(const struct tlp *message, enum tlp_direction direction)
{
	u8 routing = tlp_routing(message);

	if (direction == TLP_UPSTREAM)
		return routing == TLP_ROUTE_BROADCAST;
	return direction == TLP_DOWNSTREAM &&
	       (routing == TLP_ROUTE_TO_ROOT || routing == TLP_ROUTE_GATHER ||
		tlp_code_is_intx(tlp_code(message)));
}

/* The further rules that depend on where it travels. */
u64 tlp_check_link(const struct tlp *tlp, const struct tlp_link *link)
{
	u64 broken = BROKEN_IF(link->mps && tlp_payload_size(tlp) > link->mps, MPS) |
		     BROKEN_IF(link->unmapped_tcs & BIT(tlp_tc(tlp)), TC_UNMAPPED) |
		     BROKEN_IF(link->no_prefixes && tlp->nr_prefixes, PREFIX_UNSUPPORTED);

	if (tlp_is_memory_read(tlp))
		return broken | BROKEN_IF(link->mrrs && 4 * tlp_length(tlp) > link->mrrs, MRRS);
	if (tlp_is_completion(tlp))
		return broken | BROKEN_IF(link->rcb && ends_off_boundary(tlp, link->rcb), RCB);
	if (tlp_family(tlp) == TLP_FAMILY_MESSAGE)
		return broken | BROKEN_IF(goes_the_wrong_way(tlp, link->direction),
					  MESSAGE_DIRECTION);
	return broken;
}
