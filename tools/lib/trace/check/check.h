/* SPDX-License-Identifier: GPL-2.0-only */
/* Judging a trace by the rules of the transaction layer. */
#ifndef LIB_CHECK_H
#define LIB_CHECK_H

#include "lib/trace/capture/capture.h"
#include "tlp/rules.h"

/* The longest completion timeout of a function that has not been told another */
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
 * @certain: an error; else a warning, which the trace alone cannot settle
 * @culprit: the offending TLP
 * @related: the request that it answers or collides with, or NULL
 * @message: what is wrong, as a sentence without its full stop
 * @fix: the next step
 */
struct check_finding {
	const char *rule;
	bool certain;
	const struct trace_record *culprit;
	const struct trace_record *related;
	char message[256];
	const char *fix;
};

/**
 * struct check_totals - what a trace held
 * @tlps: TLPs
 * @transactions: requests that were seen with all their completions
 * @early: completions taken to answer requests from before the trace
 * @unfinished: requests that may have been answered after the trace
 * @forgotten: requests not followed, because too many were in flight
 * @cut: TLPs whose payload was not kept whole, nor then its ECRC
 * @gaps: places at which records were lost
 * @errors: certain findings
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
	u64 errors;
	u64 warnings;
};

typedef void (*check_report_fn)(void *context, const struct check_finding *finding);

struct check;

struct check *tc_check_create(const struct check_options *options, check_report_fn report,
			      void *context);
void tc_check_record(struct check *check, const struct trace_record *record, bool selected);
void tc_check_finish(struct check *check, bool cut, struct check_totals *totals);

#endif /* LIB_CHECK_H */
