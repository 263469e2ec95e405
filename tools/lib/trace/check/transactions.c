// SPDX-License-Identifier: GPL-2.0-only
/*
 * Tracking each transaction from its request to its last completion.
 *
 * An analyser starts and stops in the middle of traffic, so a completion with
 * no request, or the reverse, is an error only where the trace can prove it.
 */
#include "lib/base/upstream.h"
#include "lib/trace/check/check.h"

/* A wait this many times the longest of the trace's other transactions is unusual. */
#define UNUSUAL_FACTOR	10
/* Without times, a request is taken to be answered within so many TLPs. */
#define UNTIMED_REACH	256
/* A request that breaks only these rules still has a meaning, and must be completed. */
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
	return check;
}

/* A receiver that drops a request as Malformed does not answer it. */
static bool may_be_dropped(const struct pending *pending)
{
	return !pending->completions && pending->broken & ~HARMLESS;
}

/* Frames since the request that may have been its completions */
static u64 lost_since(const struct check *check, const struct pending *pending)
{
	return check->lost - pending->lost_before;
}

static void end_transaction(struct check *check, struct pending *pending)
{
	tc_transaction_set_assign(&check->ended, &pending->request.tlp, true);
	tc_pairing_remove(&check->pairing, pending);
}

/* Names the TLP that the next findings are about. They are errors unless that is changed. */
static void set_subject(struct check *check, const struct trace_record *record,
			const struct pending *related, bool selected)
{
	check->finding.offender = record;
	check->finding.related = related ? &related->request : NULL;
	check->finding.is_error = true;
	check->selected = selected;
}

static void report_missing(struct check *check, struct pending *pending, bool is_error,
			   const char *when)
{
	set_subject(check, &pending->request, NULL,
		    pending->selected && !may_be_dropped(pending) && !lost_since(check, pending));
	check->finding.is_error = is_error;
	if (pending->completions)
		tc_check_report(check, CHECK_MISSING, "its last %u bytes had not come %s",
				pending->remaining, when);
	else
		tc_check_report(check, CHECK_MISSING, "no completion had come %s", when);
	end_transaction(check, pending);
}

static void advance_time(struct check *check, u64 now_ns)
{
	struct pending *oldest;

	check->now_ns = max_t(u64, check->now_ns, now_ns);
	while ((oldest = tc_pairing_oldest(&check->pairing)) &&
	       tc_pending_age(oldest, now_ns) > check->options.timeout_ns)
		report_missing(check, oldest, true, "within the completion timeout");
}

static void check_request(struct check *check, const struct trace_record *record, bool selected,
			  u64 broken)
{
	struct pending *pending = tc_pairing_find(&check->pairing, record);

	if (pending && (may_be_dropped(pending) || lost_since(check, pending) ||
			tc_pending_age(pending, record->time_ns) >= ADVISED_TIMEOUT_NS)) {
		report_missing(check, pending, true, "when its tag was used again, long after");
	} else if (pending) {
		set_subject(check, record, pending, selected);
		tc_check_report(check, CHECK_TAG_REUSE,
				TLP_ID_FMT " uses tag %u while TLP %llu is in flight with it",
				TLP_ID_ARGS(tlp_requester(&record->tlp)), tlp_tag(&record->tlp),
				pending->request.index);
		/* Nobody can tell which of the two a completion now answers. */
		pending->duplicates++;
		return;
	}
	tc_transaction_set_assign(&check->ended, &record->tlp, false);
	pending = tc_pairing_add(&check->pairing, record);
	pending->selected = selected;
	pending->broken = broken;
	pending->lost_before = check->lost;
	check->requested = true;
}

/* Says whether the completion's own header makes it the last of its request. */
static bool is_marked_last(const struct tlp *cpl)
{
	return !tlp_has_data(cpl) || tlp_status(cpl) != TLP_SC ||
	       (!tlp_has_bcm(cpl) &&
		tlp_byte_count(cpl) + tlp_lower_address(cpl) % 4 <= tlp_payload_size(cpl));
}

static bool is_unusually_long(const struct check *check, u64 wait_ns)
{
	return check->latest_done && wait_ns / UNUSUAL_FACTOR > check->slowest_ns;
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

static void check_unexpected(struct check *check, const struct trace_record *record)
{
	const struct tlp *cpl = &record->tlp;
	bool ended = tc_transaction_set_has(&check->ended, cpl);
	bool early = !ended && could_be_early(check, record);

	/* Its request may have been in a frame that the recorder has lost. */
	if (check->lost_requests &&
	    (record->has_time ? check->now_ns - check->lost_ns <= check->options.timeout_ns :
				record->index - check->lost_index <= UNTIMED_REACH)) {
		check->lost_requests -= is_marked_last(cpl);
		return;
	}
	check->finding.is_error = !early;
	if (early && is_marked_last(cpl))
		tc_transaction_set_assign(&check->ended, cpl, true);
	if (early &&
	    (check->pairing.forgotten ||
	     !(record->has_time ? is_unusually_long(check, check->now_ns - check->start_ns) :
				  check->requested))) {
		check->totals.early++;
		return;
	}
	tc_check_report(check, CHECK_UNEXPECTED,
			TLP_ID_FMT " has no request in flight with tag %u%s",
			TLP_ID_ARGS(tlp_requester(cpl)), tlp_tag(cpl),
			early ? ", unless it came before the trace" :
			ended ? "; the last one has ended" :
				"");
}

/* While a tag is shared, completions can only be counted. Returns true after the last. */
static bool complete_duplicates(struct pending *pending, const struct tlp *cpl)
{
	pending->completions++;
	pending->ambiguous = true;
	return is_marked_last(cpl) && !pending->duplicates--;
}

static void check_expected(struct check *check, const struct trace_record *record,
			   struct pending *pending)
{
	/* One lost frame may be a part of the answer; two, its end and the next request. */
	if (lost_since(check, pending) && !tc_pending_is_next(pending, &record->tlp))
		pending->ambiguous |= lost_since(check, pending) > 1 ||
				      tc_check_follows_lost_part(check, pending);
	if (pending->duplicates || pending->ambiguous) {
		if (complete_duplicates(pending, &record->tlp))
			end_transaction(check, pending);
		return;
	}
	/* The rules do not say how to complete a malformed request. */
	if (!(pending->broken & ~HARMLESS))
		tc_check_completion(check, pending);
	if (!tc_pending_complete(pending, &record->tlp))
		return;
	check->totals.transactions++;
	check->slowest_ns = max_t(u64, check->slowest_ns, tc_pending_age(pending, record->time_ns));
	check->latest_done = max_t(u64, check->latest_done, pending->request.index);
	end_transaction(check, pending);
	check->was_idle |= !check->pairing.count;
}

static void check_tlp(struct check *check, const struct trace_record *record, bool selected)
{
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
		pending = tc_pairing_find(&check->pairing, record);
	set_subject(check, record, pending, selected);
	broken = tc_check_formation(check);
	if (pending)
		check_expected(check, record, pending);
	else if (tlp_is_completion(tlp))
		check_unexpected(check, record);
	else if (tlp->kind != TLP_UNDEFINED && tlp_class(tlp) == TLP_NON_POSTED)
		check_request(check, record, selected, broken);
}

/* Anything may have happened in a gap, so what follows is checked as a new trace. */
static void restart_after_gap(struct check *check, const struct trace_record *gap)
{
	check->totals.gaps += !gap->damage;
	check->totals.unfinished += check->pairing.count;
	while (check->pairing.count)
		tc_pairing_remove(&check->pairing, tc_pairing_oldest(&check->pairing));
	tc_transaction_set_clear(&check->ended);
	check->lost_requests = 0;
	check->latest_done = 0;
	check->begun = false;
	check->began_idle = false;
	check->requested = false;
	check->was_idle = false;
}

static void report_blocked(struct check *check, const struct trace_record *note, bool selected)
{
	const struct tlpcraft_dma_fault fault = tc_note_dma_fault(note);
	const struct tlpcraft_claim claim = tc_note_claim(note);
	char text[UPSTREAM_TEXT_SIZE];

	set_subject(check, note, NULL, selected);
	check->finding.is_error = tc_dma_is_error(&fault);
	tc_check_report(check, tc_dma_was_dropped(&fault) ? CHECK_DMA_DROPPED : CHECK_DMA_FAULT,
			"%s", tc_dma_fault_text(&claim, &fault, text));
}

/* Checks the next record. One that is not @selected gets no finding, but is still paired. */
void tc_check_record(struct check *check, const struct trace_record *record, bool selected)
{
	struct pending *pending;

	/* Completions may have been lost in a gap, so its time makes no request late. */
	if (record->type == RECORD_GAP)
		restart_after_gap(check, record);
	if (record->has_time)
		advance_time(check, record->time_ns);
	if (record->damage)
		tc_check_note_damage(check, record);
	check->totals.tlps += record->type == RECORD_DAMAGED;
	if (record->type == RECORD_TLP) {
		check_tlp(check, record, selected);
	} else if (record->type == RECORD_DMA_FAULT) {
		report_blocked(check, record, selected);
	} else if (record->type == RECORD_TIMEOUT) {
		pending = tc_pairing_find(&check->pairing, record);
		if (pending)
			report_missing(check, pending, true, "when its requester timed out");
	}
}

static bool is_overdue(const struct check *check, const struct pending *pending)
{
	if (pending->request.has_time)
		return is_unusually_long(check, tc_pending_age(pending, check->now_ns));
	return check->latest_done > pending->request.index;
}

/*
 * Checks the requests that are left, fills @totals and frees @check. If the trace was @cut,
 * so that its end could not be read, those requests get no finding.
 */
void tc_check_finish(struct check *check, bool cut, struct check_totals *totals)
{
	struct pending *pending;

	while ((pending = tc_pairing_oldest(&check->pairing))) {
		if (!cut && (check->options.whole || is_overdue(check, pending))) {
			report_missing(check, pending, check->options.whole,
				       "when the trace ended");
			continue;
		}
		check->totals.unfinished += !may_be_dropped(pending);
		tc_pairing_remove(&check->pairing, pending);
	}
	tc_check_report_damage(check);
	check->totals.forgotten = check->pairing.forgotten;
	*totals = check->totals;
	free(check);
}
