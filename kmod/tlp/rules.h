/* SPDX-License-Identifier: GPL-2.0-only */
/* Formation rules: what makes a packet legal, and what a receiver does if not. */
#ifndef TLP_RULES_H
#define TLP_RULES_H

#include "tlp/tlp.h"

/* The numbers appear in causes (linux/tlpcraft.h): only ever append. */
enum tlp_rule {
	TLP_RULE_FMT_TYPE,
	TLP_RULE_SIZE,
	TLP_RULE_MPS,
	TLP_RULE_TC_UNMAPPED,
	TLP_RULE_ATOMIC_LENGTH,
	TLP_RULE_ATOMIC_ALIGNMENT,
	TLP_RULE_MESSAGE_TC,
	TLP_RULE_PREFIX_ORDER,
	TLP_RULE_PREFIX_COUNT,
	TLP_RULE_PREFIX_TYPE,
	TLP_RULE_PREFIX_UNSUPPORTED,
	TLP_RULE_CROSSES_4K,
	TLP_RULE_FIRST_BE,
	TLP_RULE_LAST_BE,
	TLP_RULE_BE_HOLES,
	TLP_RULE_RCB,
	TLP_RULE_SINGLE_DW,
	TLP_RULE_PLAIN_ATTRIBUTES,
	TLP_RULE_MESSAGE_DIRECTION,
	TLP_RULE_GATHER,
	TLP_RULE_MESSAGE_CODE,
	TLP_RULE_MESSAGE_LENGTH,
	TLP_RULE_ADDRESS_FORM,
	TLP_RULE_POISON_WITHOUT_DATA,
	TLP_RULE_MRRS,
	TLP_RULE_LOCK_TC,
	TLP_RULE_PASID_TWICE,
	TLP_RULE_STATUS,
	TLP_RULE_FAILURE_WITH_DATA,
	TLP_RULE_EXCESS_DATA,
	TLP_RULE_RESERVED,
	TLP_RULE_ECRC,
	TLP_RULE_INTX_FUNCTION,
	TLP_RULE_VENDOR_FORM,
	TLP_NR_RULES
};

/* What the receiver of a packet that breaks a rule does about it */
enum tlp_duty {
	TLP_MUST_CHECK,		/* drops it as Malformed */
	TLP_MAY_CHECK,		/* may drop it as Malformed */
	TLP_UNSUPPORTED,	/* treats it as an Unsupported Request */
	TLP_UNCHECKED,		/* forbidden to send, but no check is defined */
	TLP_IF_ENABLED,		/* checks where software has turned that on */
	TLP_DISCARDED,		/* drops it, and reports nothing */
};

/**
 * struct tlp_rule_info - one row of the table of rules
 * @name: stable, for scripts
 * @duty: what a receiver does
 * @text: the rule, as a sentence without its full stop
 */
struct tlp_rule_info {
	const char *name;
	enum tlp_duty duty;
	const char *text;
};

extern const struct tlp_rule_info tlp_rules[TLP_NR_RULES];

enum tlp_direction {
	TLP_EITHER_WAY,
	TLP_DOWNSTREAM,
	TLP_UPSTREAM,
};

/**
 * struct tlp_link - what some rules need to know of where a packet travels
 * @mps: Max_Payload_Size in bytes
 * @mrrs: the requester's Max_Read_Request_Size in bytes
 * @rcb: the completer's Read Completion Boundary in bytes
 * @unmapped_tcs: a bit for each traffic class that has no virtual channel
 * @no_prefixes: the receiver supports no prefixes
 * @direction: which way the packet is going
 *
 * Zero in any member means "not known", and its rules are not checked.
 */
struct tlp_link {
	u16 mps;
	u16 mrrs;
	u8 rcb;
	u8 unmapped_tcs;
	bool no_prefixes;
	enum tlp_direction direction;
};

/* Each returns a set of broken rules: BIT_ULL(enum tlp_rule). */
u64 tlp_check_form(const struct tlp *tlp);
u64 tlp_check_link(const struct tlp *tlp, const struct tlp_link *link);

u64 tlp_rules_with_duty(u64 rules, enum tlp_duty duty);

#define tlp_for_each_rule(rule, rules) \
	for (u64 __left = (rules); __left && ((rule) = __ffs64(__left), 1); __left &= __left - 1)

/* All the rules that need no link state. */
static inline u64 tlp_check(const struct tlp *tlp)
{
	bool bad_ecrc = tlp->has_ecrc && tlp->ecrc != tlp_ecrc(tlp);

	return tlp_check_form(tlp) | (bad_ecrc ? BIT_ULL(TLP_RULE_ECRC) : 0);
}

#endif /* TLP_RULES_H */
