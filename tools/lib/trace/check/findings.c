// SPDX-License-Identifier: GPL-2.0-only
/* Reporting a broken rule, and checking the rules that need only one TLP. */
#include "lib/trace/check/check.h"

/* A formation rule has its name in tlp_rules[]. */
static const struct {
	const char *name;
	const char *fix;
} rules[CHECK_NR_RULES] = {
	[TLP_RULE_MPS].fix = "split it, and compare DevCtl.MaxPayload along the path",
	[TLP_RULE_MRRS].fix = "split the read, or raise the requester's DevCtl.MaxReadReq",
	[TLP_RULE_RCB].fix = "end every completion but the last on a multiple of the RCB",
	[TLP_RULE_ECRC].fix =
		"the sender computes it wrongly, or something on the way changed the TLP",
	[CHECK_TAG_REUSE] = { "tag-reuse",
		"free a tag only when the last completion of its request has come" },
	[CHECK_UNEXPECTED] = { "unexpected-completion",
		"a completer must copy Requester ID and all ten tag bits, and answer once" },
	[CHECK_MISSING] = { "missing-completion",
		"a completer must answer in full, or with UR or CA; look for its AER errors" },
	[CHECK_KIND] = { "completion-kind",
		"data goes only with a successful read or atomic, Lk only with MRdLk" },
	[CHECK_STATUS] = { "completion-status",
		"hold the request until it can be served, or answer UR or CA" },
	[CHECK_LENGTH] = { "completion-length",
		"return just the DWs that were asked for; only memory reads can be split" },
	[CHECK_BYTE_COUNT] = { "byte-count",
		"for a memory read, count the remaining bytes, this completion's included" },
	[CHECK_LOWER_ADDRESS] = { "lower-address",
		"for a memory read, give bits 6:0 of this completion's first byte; else 0" },
	[CHECK_TC_ECHO] = { "tc-echo", "copy TC from the request" },
	[CHECK_ATTRIBUTE_ECHO] = { "attribute-echo",
		"copy RO and NS from the request; only IDO may differ" },
	[CHECK_POISON] = { "poison",
		"look for a parity or ECC error at the sender, or in a switch on the way" },
	[CHECK_DMA_FAULT] = { "dma-fault", "keep the device's addresses within @buffer" },
	[CHECK_DMA_DROPPED] = { "dma-fault-dropped",
		"the kernel logs only a few in 5 s, so record again more slowly" },
	[CHECK_CAPTURE_ZERO] = { "capture-zero",
		"record again at a lower rate; what these frames held is not checked" },
	[CHECK_CAPTURE_SHORT] = { "capture-short",
		"look at the recorder's buffers and MTU; these payloads are not checked" },
	[CHECK_CAPTURE_DUPLICATE] = { "capture-duplicate",
		"record at one place; each copy is left out here" },
	[CHECK_CAPTURE_ORDER] = { "capture-order",
		"give both directions one clock; if they have one, the fault is real" },
	[CHECK_CAPTURE_JOINED] = { "capture-joined",
		"none is needed: each part is checked as a trace of its own" },
};

/* Reports that the TLP of &check.finding breaks @rule, an &enum tlp_rule or &enum check_rule. */
void tc_check_report(struct check *check, unsigned int rule, const char *format, ...)
{
	struct check_finding *finding = &check->finding;
	va_list args;

	if (!check->selected)
		return;
	finding->rule = rule < TLP_NR_RULES ? tlp_rules[rule].name : rules[rule].name;
	finding->fix = rules[rule].fix ?:
		       "correct the sender; 'tlpcraft decode --explain' shows each field";
	va_start(args, format);
	vsnprintf(finding->message, sizeof(finding->message), format, args);
	va_end(args);
	if (finding->is_error)
		check->totals.errors++;
	else
		check->totals.warnings++;
	check->report(check->context, finding);
}

/* Bus numbers rise downstream. A function that has been reset uses ID 0, wherever it is. */
static enum tlp_direction direction_of(const struct trace_record *record)
{
	if (!record->has_to || !record->from || !record->to || record->from >> 8 == record->to >> 8)
		return TLP_EITHER_WAY;
	return record->from < record->to ? TLP_DOWNSTREAM : TLP_UPSTREAM;
}

static void report_formation(struct check *check, enum tlp_rule rule, const struct tlp_link *link)
{
	const struct tlp *tlp = &check->finding.offender->tlp;

	if (rule == TLP_RULE_ECRC)
		tc_check_report(check, rule, "its ECRC is %08x, but its bytes give %08x",
				tlp->ecrc, tlp_ecrc(tlp));
	else if (rule == TLP_RULE_MPS)
		tc_check_report(check, rule, "it carries %u bytes, but Max_Payload_Size is %u",
				tlp_payload_size(tlp), link->mps);
	else if (rule == TLP_RULE_MRRS)
		tc_check_report(check, rule,
				"it asks for %u bytes, but Max_Read_Request_Size is %u",
				4 * tlp_length(tlp), link->mrrs);
	else
		tc_check_report(check, rule, "%s", tlp_rules[rule].text);
}

/* Returns the set of formation rules that the TLP of &check.finding breaks. */
u64 tc_check_formation(struct check *check)
{
	struct tlp_link link = check->options.link;
	const struct tlp *tlp = &check->finding.offender->tlp;
	enum tlp_rule rule;
	u64 broken;

	link.direction = direction_of(check->finding.offender);
	broken = tlp_check(tlp) | tlp_check_link(tlp, &link);
	/* These two trust Byte Count. Beside its request, a completion is checked more exactly. */
	if (check->finding.related)
		broken &= ~(BIT_ULL(TLP_RULE_EXCESS_DATA) | BIT_ULL(TLP_RULE_RCB));
	tlp_for_each_rule(rule, broken)
		report_formation(check, rule, &link);
	if (tlp_flag(tlp, TLP_EP) && tlp_has_data(tlp))
		tc_check_report(check, CHECK_POISON, "EP is set: its payload is known to be bad");
	return broken;
}
