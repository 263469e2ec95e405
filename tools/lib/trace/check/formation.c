// SPDX-License-Identifier: GPL-2.0-only
/* What can be held against one TLP, whatever came before it. */
#include "lib/trace/check/checker.h"

/* Bus numbers rise downstream. A function that has been reset calls itself 0, wherever it is. */
static enum tlp_direction direction_of(const struct trace_record *record)
{
	if (!record->has_to || !record->from || !record->to || record->from >> 8 == record->to >> 8)
		return TLP_EITHER_WAY;
	return record->from < record->to ? TLP_DOWNSTREAM : TLP_UPSTREAM;
}

static void blame(const struct suspect *suspect, enum tlp_rule rule, const struct tlp_link *link)
{
	const struct tlp *tlp = &suspect->record->tlp;

	if (rule == TLP_RULE_ECRC)
		check_blame_form(suspect, rule, "its ECRC is %08x, but its bytes give %08x",
				 tlp->ecrc, tlp_ecrc(tlp));
	else if (rule == TLP_RULE_MPS)
		check_blame_form(suspect, rule, "it carries %u bytes, but Max_Payload_Size is %u",
				 tlp_payload_size(tlp), link->mps);
	else if (rule == TLP_RULE_MRRS)
		check_blame_form(suspect, rule,
				 "it asks for %u bytes, but Max_Read_Request_Size is %u",
				 4 * tlp_length(tlp), link->mrrs);
	else
		check_blame_form(suspect, rule, "%s", tlp_rules[rule].text);
}

/* Returns the set of formation rules that it breaks. */
u64 check_packet(const struct suspect *suspect)
{
	struct tlp_link link = suspect->check->options.link;
	const struct tlp *tlp = &suspect->record->tlp;
	enum tlp_rule rule;
	u64 broken;

	link.direction = direction_of(suspect->record);
	broken = tlp_check(tlp) | tlp_check_link(tlp, &link);
	/* These two trust Byte Count. Beside its request, a completion is judged more exactly. */
	if (suspect->related)
		broken &= ~(BIT_ULL(TLP_RULE_EXCESS_DATA) | BIT_ULL(TLP_RULE_RCB));
	tlp_for_each_rule(rule, broken)
		blame(suspect, rule, &link);
	if (tlp_flag(tlp, TLP_EP) && tlp_has_data(tlp))
		check_blame(suspect, CHECK_POISON, "EP is set: its payload is known to be bad");
	return broken;
}
