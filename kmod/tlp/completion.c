// SPDX-License-Identifier: GPL-2.0-only
/*
 * Completions, and how a completer splits its answer to a memory read. Each part
 * says how many bytes remain, including its own (Byte Count), and where its
 * first byte lies (Lower Address).
 */
#include "tlp/tlp.h"

static enum tlp_kind completion_kind(const struct tlp *request, enum tlp_status status)
{
	bool returns_data = !tlp_has_data(request) || tlp_is_atomic(request);
	bool data = returns_data && status == TLP_SC;

	if (request->kind == TLP_MRDLK)
		return data ? TLP_CPLDLK : TLP_CPLLK;
	return data ? TLP_CPLD : TLP_CPL;
}

/* A zero-length read returns one byte, whose value is undefined. */
static __always_inline struct tlp_split all_owed(const struct tlp *read)
{
	return (struct tlp_split){ tlp_address(read) + tlp_lead(read), tlp_span(read) ?: 1 };
}

/* Describe the next @bytes of @remaining; a completion without data has no Length. */
static __always_inline void set_part(struct tlp *cpl, const struct tlp_split *remaining, u32 bytes)
{
	u32 lower = remaining->address & TLP_LOWER_ADDRESS;
	u32 length = tlp_has_data(cpl) ? DIV_ROUND_UP(lower % 4 + bytes, 4) : 0;

	cpl->dw[0] = (cpl->dw[0] & ~TLP_LENGTH) | FIELD_PREP(TLP_LENGTH, length % 1024);
	cpl->dw[1] = (cpl->dw[1] & ~TLP_BYTE_COUNT) |
		     FIELD_PREP(TLP_BYTE_COUNT, remaining->remaining % 4096);
	cpl->dw[2] = (cpl->dw[2] & ~TLP_LOWER_ADDRESS) | lower;
	cpl->data_size = 4 * length;
}

/**
 * tlp_init_completion() - make the completion that answers a request in one piece
 * @cpl: receives it; if it has data, the caller sets &tlp.data to &tlp.data_size bytes
 * @request: a non-posted request
 * @completer: who answers
 * @status: how it went
 *
 * To answer a memory read in parts, go on with tlp_split_take().
 */
void tlp_init_completion(struct tlp *restrict cpl, const struct tlp *restrict request,
			 u16 completer, enum tlp_status status)
{
	/* Config and I/O completions say 4 bytes whatever was enabled. */
	struct tlp_split remaining = { .remaining = 4 };

	if (tlp_is_memory_read(request))
		remaining = all_owed(request);
	else if (tlp_is_atomic(request))
		remaining.remaining = tlp_operand_size(request);

	tlp_init(cpl, completion_kind(request, status));
	cpl->dw[0] |= request->dw[0] & (TLP_TC | TLP_RO | TLP_NS | TLP_T9 | TLP_T8);
	cpl->dw[1] = FIELD_PREP(TLP_ID, completer) | FIELD_PREP(TLP_STATUS, status);
	cpl->dw[2] = request->dw[1] & (TLP_ID | TLP_TAG);
	set_part(cpl, &remaining, remaining.remaining);
}

void tlp_split_init(struct tlp_split *split, const struct tlp *read)
{
	*split = all_owed(read);
}

/* The most that the next part may carry: all if it fits MPS, else up to an RCB multiple. */
u32 tlp_split_largest(const struct tlp_split *split, u32 mps, u32 rcb)
{
	u32 low = lower_32_bits(split->address);

	if (low % 4 + split->remaining <= mps)
		return split->remaining;
	return mps - (low & (rcb - 1));
}

/* The least: up to the next RCB multiple. Any whole number of RCBs more is legal too. */
u32 tlp_split_smallest(const struct tlp_split *split, u32 rcb)
{
	return min_t(u32, split->remaining, rcb - (lower_32_bits(split->address) & (rcb - 1)));
}

/* Makes @cpl, from tlp_init_completion(), the part with the next @bytes. */
void tlp_split_take(struct tlp_split *split, u32 bytes, struct tlp *cpl)
{
	set_part(cpl, split, bytes);
	split->address += bytes;
	split->remaining -= bytes;
}
