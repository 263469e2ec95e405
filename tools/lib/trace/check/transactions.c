// SPDX-License-Identifier: GPL-2.0-only
/*
 * Following each transaction from its request to its last completion.
 *
 * An analyser is switched on and off in the middle of things, so a completion with
 * no request, or the reverse, is an error only where the trace can prove it.
 */
#include "lib/trace/check/checker.h"

/* A requester that has waited this long may have timed out, which frees its tag. */
#define ADVISED_TIMEOUT_NS	(10 * NSEC_PER_MSEC)
/* A wait this many times the longest of the trace's other transactions is suspicious. */
#define SUSPICIOUS_FACTOR	10
/* A request that breaks only these rules still has a meaning, and is owed its answer. */
#define HARMLESS		(BIT_ULL(TLP_RULE_RESERVED) | BIT_ULL(TLP_RULE_MRRS))

/* Returns NULL when memory is short. */
struct check *tc_check_create(const struct check_options *options, check_report_fn report,
			      void *context)
{
	struct check *check = calloc(1, sizeof(*check));

	if (!check)
		return NULL;
	check->options = *options;
	check->options.timeout_ns = options->timeout_ns ?: CHECK_DEFAULT_TIMEOUT_NS;
	check->report = report;
	check->context = context;
	check->began_idle = options->whole;
	tc_pairing_init(&check->pairing);
	return check;
}

/* A receiver that drops a request as Malformed does not answer it. */
static bool may_be_dropped(const struct pending *pending)
{
	return !pending->completions && pending->broken & ~HARMLESS;
}

static void end_transaction(struct check *check, struct pending *pending)
{
	tc_transaction_set_assign(&check->ended, tc_transaction_of(&pending->request.tlp), true);
	tc_pairing_remove(&check->pairing, pending);
}

static void give_up(struct check *check, struct pending *pending, bool doubtful, const char *when)
{
	struct suspect suspect = {
		.check = check,
		.record = &pending->request,
		.selected = pending->selected && !may_be_dropped(pending),
		.doubtful = doubtful,
	};

	if (pending->completions)
		check_blame(&suspect, CHECK_MISSING, "its last %u bytes had not come %s",
			    pending->owed, when);
	else
		check_blame(&suspect, CHECK_MISSING, "no completion had come %s", when);
	end_transaction(check, pending);
}

static void pass_time(struct check *check, u64 now_ns)
{
	struct pending *oldest;

	check->now_ns = max_t(u64, check->now_ns, now_ns);
	while ((oldest = tc_pairing_oldest(&check->pairing)) &&
	       tc_pending_age(oldest, now_ns) > check->options.timeout_ns)
		give_up(check, oldest, false, "within the completion timeout");
}

static void take_request(struct suspect *suspect, u64 broken)
{
	const struct trace_record *record = suspect->record;
	struct check *check = suspect->check;
	struct pending *pending = tc_pairing_find(&check->pairing, tc_transaction_of(&record->tlp));

	if (pending && (may_be_dropped(pending) ||
			tc_pending_age(pending, record->time_ns) >= ADVISED_TIMEOUT_NS)) {
		give_up(check, pending, false, "when its tag was used again, long after");
	} else if (pending) {
		suspect->related = &pending->request;
		check_blame(suspect, CHECK_TAG_REUSE,
			    TLP_ID_FMT " uses tag %u while TLP %llu is in flight with it",
			    TLP_ID_ARGS(tlp_requester(&record->tlp)), tlp_tag(&record->tlp),
			    pending->request.index);
		/* Nobody can tell which of the two a completion now answers. */
		pending->rivals++;
		return;
	}
	tc_transaction_set_assign(&check->ended, tc_transaction_of(&record->tlp), false);
	pending = tc_pairing_add(&check->pairing, record);
	pending->selected = suspect->selected;
	pending->broken = broken;
	check->requested = true;
}

/* Says whether the completion's own header makes it the last of its request. */
static bool claims_to_end(const struct tlp *cpl)
{
	return !tlp_has_data(cpl) || tlp_status(cpl) != TLP_SC ||
	       (!tlp_has_bcm(cpl) &&
		tlp_byte_count(cpl) + tlp_lower_address(cpl) % 4 <= tlp_payload_size(cpl));
}

static bool is_suspicious(const struct check *check, u64 wait_ns)
{
	return check->latest_done && wait_ns / SUSPICIOUS_FACTOR > check->slowest_ns;
}

/* Whether a request from before the trace could still be in flight. */
static bool could_be_early(const struct check *check, const struct trace_record *record)
{
	if (check->pairing.forgotten)
		return true;
	if (check->began_idle)
		return false;
	if (record->has_time)
		return check->now_ns - check->start_ns <= check->options.timeout_ns;
	return !check->was_idle;
}

static void take_orphan(struct suspect *suspect)
{
	const struct trace_record *record = suspect->record;
	const struct tlp *cpl = &record->tlp;
	struct check *check = suspect->check;
	bool ended = tc_transaction_set_has(&check->ended, tc_transaction_of(cpl));

	suspect->doubtful = !ended && could_be_early(check, record);
	if (suspect->doubtful && claims_to_end(cpl))
		tc_transaction_set_assign(&check->ended, tc_transaction_of(cpl), true);
	if (suspect->doubtful &&
	    (check->pairing.forgotten ||
	     !(record->has_time ? is_suspicious(check, check->now_ns - check->start_ns) :
				  check->requested))) {
		check->totals.early++;
		return;
	}
	check_blame(suspect, CHECK_UNEXPECTED, TLP_ID_FMT " has no request in flight with tag %u%s",
		    TLP_ID_ARGS(tlp_requester(cpl)), tlp_tag(cpl),
		    suspect->doubtful ? ", unless it came before the trace" :
		    ended ? "; the last one has ended" : "");
}

/* While a tag is shared, all that can be done is to count the requests off. */
static bool answer_rivals(struct pending *pending, const struct tlp *cpl)
{
	pending->completions++;
	pending->confused = true;
	return claims_to_end(cpl) && !pending->rivals--;
}

static void take_completion(const struct suspect *suspect, struct pending *pending)
{
	const struct trace_record *record = suspect->record;
	struct check *check = suspect->check;

	if (pending->rivals || pending->confused) {
		if (answer_rivals(pending, &record->tlp))
			end_transaction(check, pending);
		return;
	}
	/* The rules do not say what a broken request is owed. */
	if (!(pending->broken & ~HARMLESS))
		check_answer(suspect, pending);
	if (!tc_pending_complete(pending, &record->tlp))
		return;
	check->totals.transactions++;
	check->slowest_ns = max_t(u64, check->slowest_ns, tc_pending_age(pending, record->time_ns));
	check->latest_done = max_t(u64, check->latest_done, pending->request.index);
	end_transaction(check, pending);
	check->was_idle |= !check->pairing.count;
}

static void take_tlp(struct check *check, const struct trace_record *record, bool selected)
{
	struct suspect suspect = { .check = check, .record = record, .selected = selected };
	const struct tlp *tlp = &record->tlp;
	struct pending *pending = NULL;
	u64 broken;

	if (!check->begun) {
		check->begun = true;
		check->began_idle |= record->first;
		check->start_ns = check->now_ns;
	}
	check->totals.tlps++;
	check->totals.cut += tlp->cut && (tlp_has_data(tlp) || tlp_flag(tlp, TLP_TD));
	if (tlp_is_completion(tlp))
		pending = tc_pairing_find(&check->pairing, tc_transaction_of(tlp));
	suspect.related = pending ? &pending->request : NULL;
	broken = check_packet(&suspect);
	if (pending)
		take_completion(&suspect, pending);
	else if (tlp_is_completion(tlp))
		take_orphan(&suspect);
	else if (tlp->kind != TLP_UNDEFINED && tlp_class(tlp) == TLP_NON_POSTED)
		take_request(&suspect, broken);
}

/* Anything may have happened in a gap, so what follows is judged as a new trace. */
static void take_gap(struct check *check)
{
	check->totals.gaps++;
	check->totals.unfinished += check->pairing.count;
	tc_pairing_clear(&check->pairing);
	memset(&check->ended, 0, sizeof(check->ended));
	check->latest_done = 0;
	check->begun = false;
	check->began_idle = false;
	check->requested = false;
	check->was_idle = false;
}

/**
 * tc_check_record() - judge the next record of a trace
 * @check: the trace
 * @record: a TLP or a note
 * @selected: report what is wrong with it; the others only help to pair
 */
void tc_check_record(struct check *check, const struct trace_record *record, bool selected)
{
	struct pending *pending;

	/* Completions may have been lost in a gap, so its time makes no request late. */
	if (record->type == RECORD_GAP)
		take_gap(check);
	if (record->has_time)
		pass_time(check, record->time_ns);
	if (record->type == RECORD_TLP) {
		take_tlp(check, record, selected);
	} else if (record->type == RECORD_TIMEOUT) {
		pending = tc_pairing_find(&check->pairing,
					  capture_transaction(record->from, record->tag));
		if (pending)
			give_up(check, pending, false, "when its requester timed out");
	}
}

static bool is_overdue(const struct check *check, const struct pending *pending)
{
	if (pending->request.has_time)
		return is_suspicious(check, tc_pending_age(pending, check->now_ns));
	return check->latest_done > pending->request.index;
}

/**
 * tc_check_finish() - judge the requests that are left, and free @check
 * @check: the trace
 * @cut: its end could not be read, so nothing is held against them
 * @totals: filled
 */
void tc_check_finish(struct check *check, bool cut, struct check_totals *totals)
{
	struct pending *pending;

	while ((pending = tc_pairing_oldest(&check->pairing))) {
		if (!cut && (check->options.whole || is_overdue(check, pending))) {
			give_up(check, pending, !check->options.whole, "when the trace ended");
			continue;
		}
		check->totals.unfinished += !may_be_dropped(pending);
		tc_pairing_remove(&check->pairing, pending);
	}
	check->totals.forgotten = check->pairing.forgotten;
	*totals = check->totals;
	free(check);
}
