/* SPDX-License-Identifier: GPL-2.0-only */
/* Checking a trace against the rules of the transaction layer. */
#ifndef LIB_TRACE_CHECK_CHECK_H
#define LIB_TRACE_CHECK_CHECK_H

#include "lib/base/settings.h"
#include "lib/trace/pairing.h"
#include "tlp/rules.h"

/* The longest completion timeout of a function with the default setting */
#define CHECK_DEFAULT_TIMEOUT_NS	(50 * NSEC_PER_MSEC)

/**
 * struct check_options - what is known of the traced link; zero is "not known"
 * @link: its settings; the direction is taken from each record
 * @timeout_ns: how long a request may wait for its completions
 * @whole: no request was in flight when the trace began, or when it ended
 */
struct check_options {
	struct tlp_link link;
	u64 timeout_ns;
	bool whole;
};

/**
 * struct check_finding - a broken rule
 * @rule: its stable name
 * @is_error: the trace proves it; else it is a warning
 * @offender: the TLP that breaks it
 * @related: the request that it answers or collides with, or NULL
 * @message: what is wrong, as a sentence without its full stop
 * @fix: the next step
 */
struct check_finding {
	const char *rule;
	bool is_error;
	const struct trace_record *offender;
	const struct trace_record *related;
	char message[256];
	const char *fix;
};

/**
 * struct check_totals - what a trace held
 * @tlps: TLPs
 * @transactions: requests that were seen with all their completions
 * @early: completions whose requests are assumed to precede the trace
 * @unfinished: requests that may have been answered after the trace
 * @forgotten: requests not tracked, because too many were in flight
 * @cut: TLPs whose payload was not kept whole, nor then its ECRC
 * @gaps: places at which records were lost
 * @damaged: frames that the recorder has damaged or repeated
 * @errors: findings that are errors
 * @warnings: other findings
 */
struct check_totals {
	u64 tlps;
	u64 transactions;
	u64 early;
	u64 unfinished;
	u64 forgotten;
	u64 cut;
	u64 gaps;
	u64 damaged;
	u64 errors;
	u64 warnings;
};

typedef void (*check_report_fn)(void *context, const struct check_finding *finding);

/* The rules that only a trace can break. They continue &enum tlp_rule, for single TLPs. */
enum check_rule {
	CHECK_TAG_REUSE = TLP_NR_RULES,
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
	CHECK_DMA_FAULT,
	CHECK_DMA_DROPPED,
	CHECK_CAPTURE_ZERO,
	CHECK_CAPTURE_SHORT,
	CHECK_CAPTURE_DUPLICATE,
	CHECK_CAPTURE_ORDER,
	CHECK_CAPTURE_JOINED,
	CHECK_NR_RULES
};

/**
 * struct check_damage - the records that have one &enum record_damage
 * @count: how many
 * @first: the first, without its payload
 * @last: index of the last
 */
struct check_damage {
	u64 count;
	struct trace_record first;
	u64 last;
};

/**
 * struct check - a trace being checked
 * @options: what is known of its link
 * @report: receives the findings
 * @context: for @report
 * @totals: so far
 * @finding: the next one to report; its TLPs are set before any rule is tested
 * @selected: findings about those TLPs are wanted
 * @start_ns: when the trace began, or its last gap ended
 * @now_ns: the latest time in it
 * @slowest_ns: the longest that a transaction has taken
 * @latest_done: index of the latest request that has been answered in full
 * @lost: frames whose TLP is not known
 * @lost_requests: how many of those may be requests that have not been answered
 * @lost_ns: when the last of them came
 * @lost_index: and its number
 * @damage: what the recorder has done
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
	struct check_finding finding;
	bool selected;
	u64 start_ns;
	u64 now_ns;
	u64 slowest_ns;
	u64 latest_done;
	u64 lost;
	u64 lost_requests;
	u64 lost_ns;
	u64 lost_index;
	struct check_damage damage[NR_DAMAGES];
	bool begun;
	bool began_idle;
	bool requested;
	bool was_idle;
	struct transaction_set ended;
	struct pairing pairing;
};

#define CHECK_SETTINGS	"mps= mrrs= rcb= tcs= no-prefixes timeout= whole"

/* options.c. @options starts zeroed. */
int tc_check_parse(struct check_options *options, const struct settings *settings,
		   struct tlpcraft_error *error);

/* transactions.c */
struct check *tc_check_create(const struct check_options *options, check_report_fn report,
			      void *context);
void tc_check_record(struct check *check, const struct trace_record *record, bool selected);
void tc_check_finish(struct check *check, bool cut, struct check_totals *totals);

/* findings.c */
__printf(3, 4) void tc_check_report(struct check *check, unsigned int rule, const char *format,
				    ...);
u64 tc_check_formation(struct check *check);

/* completion.c */
void tc_check_completion(struct check *check, const struct pending *pending);
bool tc_check_follows_lost_part(const struct check *check, const struct pending *pending);

/* damage.c */
void tc_check_note_damage(struct check *check, const struct trace_record *record);
void tc_check_report_damage(struct check *check);

#endif /* LIB_TRACE_CHECK_CHECK_H */
