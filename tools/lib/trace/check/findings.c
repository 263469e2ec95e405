// SPDX-License-Identifier: GPL-2.0-only
/* The names of the checker's rules, and what to do about each. */
#include "lib/trace/check/checker.h"

static const struct {
	const char *name;
	const char *fix;
} rules[CHECK_NR_RULES] = {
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
		"for a memory read, count the bytes still owed, this completion's included" },
	[CHECK_LOWER_ADDRESS] = { "lower-address",
		"for a memory read, give bits 6:0 of this completion's first byte; else 0" },
	[CHECK_TC_ECHO] = { "tc-echo", "copy TC from the request" },
	[CHECK_ATTRIBUTE_ECHO] = { "attribute-echo",
		"copy RO and NS from the request; only IDO may differ" },
	[CHECK_POISON] = { "poison",
		"look for a parity or ECC error at the sender, or in a switch on the way" },
};

static const char *form_fix(enum tlp_rule rule)
{
	switch (rule) {
	case TLP_RULE_MPS:
		return "split it, and compare DevCtl.MaxPayload along the path";
	case TLP_RULE_MRRS:
		return "split the read, or raise the requester's DevCtl.MaxReadReq";
	case TLP_RULE_RCB:
		return "end every completion but the last on a multiple of the RCB";
	case TLP_RULE_ECRC:
		return "the sender computes it wrongly, or something on the way changed the TLP";
	default:
		return "correct the sender; 'tlpcraft decode --explain' shows each field";
	}
}

static __printf(4, 0) void report(const struct suspect *suspect, const char *rule, const char *fix,
				  const char *format, va_list args)
{
	struct check *check = suspect->check;
	struct check_finding finding = {
		.rule = rule,
		.certain = !suspect->doubtful,
		.culprit = suspect->record,
		.related = suspect->related,
		.fix = fix,
	};

	if (!suspect->selected)
		return;
	vsnprintf(finding.message, sizeof(finding.message), format, args);
	if (finding.certain)
		check->totals.errors++;
	else
		check->totals.warnings++;
	check->report(check->context, &finding);
}

void check_blame(const struct suspect *suspect, enum check_rule rule, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	report(suspect, rules[rule].name, rules[rule].fix, format, args);
	va_end(args);
}

void check_blame_form(const struct suspect *suspect, enum tlp_rule rule, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	report(suspect, tlp_rules[rule].name, form_fix(rule), format, args);
	va_end(args);
}
