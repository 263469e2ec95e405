// SPDX-License-Identifier: GPL-2.0-only
/*
 * No TLP passes a posted request unless it has RO or IDO set. So a reader that sees a flag also
 * sees the data written before it. A non-posted request never blocks other TLPs, since its
 * completion may depend on them. Addresses and No Snoop do not matter.
 */
#include "tlp/order.h"

#define ENTRY(entry, name, verdict, text) \
	[entry] = { entry, TLP_##verdict##_PASS, name, text }

const struct tlp_order tlp_orders[TLP_NR_ORDER_ENTRIES] = {
	ENTRY(TLP_A2A, "A2a", NO, "a posted request must not pass another"),
	ENTRY(TLP_A2B, "A2b", MAY, "with RO or IDO a posted request may pass another"),
	ENTRY(TLP_A3, "A3", MUST, "a posted request must be able to pass a read"),
	ENTRY(TLP_A4, "A4", MUST, "a posted request must be able to pass a non-posted write"),
	ENTRY(TLP_A5A, "A5a", MAY, "a posted request may pass a completion"),
	ENTRY(TLP_A5B, "A5b", MUST,
	      "toward PCI a posted request must be able to pass a completion"),
	ENTRY(TLP_B2A, "B2a", NO, "a read must not pass a posted request"),
	ENTRY(TLP_B2B, "B2b", MAY, "with IDO a read may pass another requester's posted request"),
	ENTRY(TLP_B3, "B3", MAY, "a read may pass another"),
	ENTRY(TLP_B4, "B4", MAY, "a read may pass a non-posted write"),
	ENTRY(TLP_B5, "B5", MAY, "a read may pass a completion"),
	ENTRY(TLP_C2A, "C2a", NO, "a non-posted write must not pass a posted request"),
	ENTRY(TLP_C2B, "C2b", MAY, "with RO or IDO a non-posted write may pass a posted request"),
	ENTRY(TLP_C3, "C3", MAY, "a non-posted write may pass a read"),
	ENTRY(TLP_C4, "C4", MAY, "a non-posted write may pass another"),
	ENTRY(TLP_C5, "C5", MAY, "a non-posted write may pass a completion"),
	ENTRY(TLP_D2A, "D2a", NO, "a completion must not pass a posted request"),
	ENTRY(TLP_D2B, "D2b", MAY,
	      "with RO or IDO, or for a write, a completion may pass a posted request"),
	ENTRY(TLP_D3, "D3", MUST, "a completion must be able to pass a read"),
	ENTRY(TLP_D4, "D4", MUST, "a completion must be able to pass a non-posted write"),
	ENTRY(TLP_D5A, "D5a", MAY, "completions of different requests may pass each other"),
	ENTRY(TLP_D5B, "D5b", NO, "the completions of one request must stay in order"),
	ENTRY(TLP_OTHER_TC, "TC", MAY, "there is no order between traffic classes"),
};

enum group { POSTED, READ_REQUEST, WITH_DATA, COMPLETION, NR_GROUPS };

/* Each cell's entry unless an exception applies: the later TLP picks the row. */
static const u8 table[NR_GROUPS][NR_GROUPS] = {
	[POSTED] = { TLP_A2A, TLP_A3, TLP_A4, TLP_A5A },
	[READ_REQUEST] = { TLP_B2A, TLP_B3, TLP_B4, TLP_B5 },
	[WITH_DATA] = { TLP_C2A, TLP_C3, TLP_C4, TLP_C5 },
	[COMPLETION] = { TLP_D2A, TLP_D3, TLP_D4, TLP_D5A },
};

static enum group group_of(const struct tlp *tlp)
{
	if (tlp_class(tlp) == TLP_NON_POSTED)
		return tlp_has_data(tlp) ? WITH_DATA : READ_REQUEST;
	return tlp_is_completion(tlp) ? COMPLETION : POSTED;
}

static bool pasids_differ(const struct tlp *a, const struct tlp *b)
{
	int in_a = tlp_find_prefix(a, TLP_PREFIX_PASID);
	int in_b = tlp_find_prefix(b, TLP_PREFIX_PASID);

	return in_a >= 0 && in_b >= 0 && (a->prefix[in_a] ^ b->prefix[in_b]) & TLP_PASID;
}

/* ID-based ordering: @later does not depend on the writes of other requesters. */
static bool other_stream(const struct tlp *later, const struct tlp *posted)
{
	if (!tlp_flag(later, TLP_IDO))
		return false;
	return tlp_sender(later) != tlp_sender(posted) ||
	       (!tlp_is_completion(later) && pasids_differ(later, posted));
}

static bool relaxed(const struct tlp *later, const struct tlp *posted)
{
	return tlp_flag(later, TLP_RO) || other_stream(later, posted);
}

static bool same_transaction(const struct tlp *a, const struct tlp *b)
{
	return tlp_requester(a) == tlp_requester(b) && tlp_tag(a) == tlp_tag(b);
}

static enum tlp_order_entry entry_for(const struct tlp *later, const struct tlp *earlier,
				      unsigned int context)
{
	enum tlp_order_entry entry = table[group_of(later)][group_of(earlier)];

	if (tlp_tc(later) != tlp_tc(earlier))
		return TLP_OTHER_TC;

	switch (entry) {
	case TLP_A2A:
		return relaxed(later, earlier) ? TLP_A2B : entry;
	case TLP_A5A:
		return context & TLP_ORDER_TOWARD_PCI ? TLP_A5B : entry;
	case TLP_B2A:
		/* RO on a read applies only to its completions. */
		return other_stream(later, earlier) ? TLP_B2B : entry;
	case TLP_C2A:
		return relaxed(later, earlier) ? TLP_C2B : entry;
	case TLP_D2A:
		if (context & TLP_ORDER_ANSWERS_WRITE)
			return TLP_D2B;
		return relaxed(later, earlier) ? TLP_D2B : entry;
	case TLP_D5A:
		return same_transaction(later, earlier) ? TLP_D5B : entry;
	default:
		return entry;
	}
}

/**
 * tlp_order() - look two TLPs up in the ordering table
 * @later: the one that would overtake
 * @earlier: the one ahead of it
 * @context: &enum tlp_order_context
 *
 * Return: the entry that decides.
 */
const struct tlp_order *tlp_order(const struct tlp *later, const struct tlp *earlier,
				  unsigned int context)
{
	return &tlp_orders[entry_for(later, earlier, context)];
}
