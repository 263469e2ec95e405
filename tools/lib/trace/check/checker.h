/* SPDX-License-Identifier: GPL-2.0-only */
/* What the parts of the checker share. */
#ifndef LIB_CHECK_JUDGE_H
#define LIB_CHECK_JUDGE_H

#include "lib/trace/check/check.h"
#include "lib/trace/pairing.h"

/* The rules that only a trace can break; those of single packets are &enum tlp_rule. */
enum check_rule {
	CHECK_TAG_REUSE,
	CHECK_UNEXPECTED,
	CHECK_MISSING,
	CHECK_KIND,
	CHECK_STATUS,
	CHECK_LENGTH,
	CHECK_BYTE_COUNT,
	CHECK_LOWER_ADDRESS,
	CHECK_TC_ECHO,
	CHECK_ATTRIBUTE_ECHO,
	CHECK_POISON,
	CHECK_NR_RULES
};

/**
 * struct check - a trace being judged
 * @options: what is known of its link
 * @report: receives the findings
 * @context: for @report
 * @totals: so far
 * @start_ns: when the trace began, or its last gap ended
 * @now_ns: the latest time in it
 * @slowest_ns: the longest that a transaction has taken
 * @latest_done: index of the latest request that has been answered in full
 * @begun: a TLP has come since the start or the last gap
 * @began_idle: no request was in flight then
 * @requested: a request has come since then
 * @was_idle: at some time since then, every request had been answered
 * @ended: transactions that are known not to be in flight, unless they are in @pairing
 * @pairing: requests in flight
 */
struct check {
	struct check_options options;
	check_report_fn report;
	void *context;
	struct check_totals totals;
	u64 start_ns;
	u64 now_ns;
	u64 slowest_ns;
	u64 latest_done;
	bool begun;
	bool began_idle;
	bool requested;
	bool was_idle;
	struct transaction_set ended;
	struct pairing pairing;
};

/**
 * struct suspect - a TLP under judgement
 * @check: the trace
 * @record: the TLP
 * @related: the request to show beside it, or NULL
 * @selected: findings about it are wanted
 * @doubtful: they are only warnings
 */
struct suspect {
	struct check *check;
	const struct trace_record *record;
	const struct trace_record *related;
	bool selected;
	bool doubtful;
};

/* verdict.c */
__printf(3, 4) void check_blame(const struct suspect *suspect, enum check_rule rule,
				const char *format, ...);
__printf(3, 4) void check_blame_form(const struct suspect *suspect, enum tlp_rule rule,
				     const char *format, ...);

/* packet.c */
u64 check_packet(const struct suspect *suspect);

/* answer.c */
void check_answer(const struct suspect *suspect, const struct pending *pending);

#endif /* LIB_CHECK_JUDGE_H */
