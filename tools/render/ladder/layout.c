// SPDX-License-Identifier: GPL-2.0-only
/* Which rows and lanes a ladder has, and where each arrow points. */
#include <search.h>

#include "render/ladder/ladder.h"

static void describe_tlp(struct rung *rung, const struct tlp *tlp)
{
	char *text = rung->detail;
	size_t size = sizeof(rung->detail);
	int at = 0;

	rung->label = tlp_name(tlp);
	if (tlp_class(tlp) != TLP_POSTED)
		at = scnprintf(text, size, "tag %u, ", tlp_tag(tlp));
	at += render_tlp_subject(tlp, text + at, size - at);
	render_tlp_attributes(tlp, text + at, size - at);
}

static void describe_note(struct rung *rung, const struct trace_record *note)
{
	char time[RENDER_TIME_SIZE];

	if (note->type == RECORD_STALL) {
		rung->label = "stall";
		snprintf(rung->detail, sizeof(rung->detail), "waited %s for %s credit",
			 render_time(note->duration_ns, time), tc_credit_names[note->credit_type]);
	} else if (note->type == RECORD_TIMEOUT) {
		rung->label = "timeout";
		snprintf(rung->detail, sizeof(rung->detail), "gave up on tag %u", note->tag);
	} else {
		rung->label = "gap";
		snprintf(rung->detail, sizeof(rung->detail), "TLPs were lost here");
	}
}

/* A trace_visit_fn */
void render_ladder_add(void *context, const struct trace_record *record, bool selected)
{
	struct ladder *ladder = context;
	struct rung *rung;

	if (!selected || record->index <= ladder->skip)
		return;
	if (ladder->nr_rungs == ladder->room) {
		ladder->left_out += record->type == RECORD_TLP;
		return;
	}
	rung = &ladder->rungs[ladder->nr_rungs++];
	rung->record = *record;
	rung->record.tlp.data = NULL;
	if (record->type == RECORD_TLP)
		describe_tlp(rung, &record->tlp);
	else
		describe_note(rung, record);
}

static bool is_tlp_of(const struct rung *rung, enum tlp_class class)
{
	return rung->record.type == RECORD_TLP && tlp_class(&rung->record.tlp) == class;
}

static int compare_numbers(u32 a, u32 b)
{
	return (a > b) - (a < b);
}

static int by_transaction(const void *a, const void *b)
{
	const struct rung *left = a, *right = b;

	return compare_numbers(tc_transaction_of(&left->record.tlp),
			       tc_transaction_of(&right->record.tlp));
}

static void keep_rung(void *rung)
{
}

/* A completion answers the latest request with its Requester ID and tag. */
static void find_answers(struct ladder *ladder)
{
	void *requests = NULL;

	for (unsigned int row = 0; row < ladder->nr_rungs; row++) {
		struct rung *rung = &ladder->rungs[row], **latest;

		if (is_tlp_of(rung, TLP_NON_POSTED)) {
			latest = render_need(tsearch(rung, &requests, by_transaction));
			*latest = rung;
		} else if (is_tlp_of(rung, TLP_COMPLETION)) {
			latest = tfind(rung, &requests, by_transaction);
			if (latest)
				(*latest)->answered = row;
		}
	}
	tdestroy(requests, keep_rung);
}

static u32 find_receiver(const struct ladder *ladder, const struct rung *rung)
{
	const struct trace_record *record = &rung->record;
	const struct tlp *tlp = &record->tlp;

	if (record->type != RECORD_TLP)
		return record->from;
	if (record->has_to)
		return record->to;
	if (tlp_is_completion(tlp))
		return tlp_requester(tlp);
	if (rung->answered)
		return ladder->rungs[rung->answered].record.from;
	if (tlp_family(tlp) == TLP_FAMILY_CONFIG ||
	    (tlp_family(tlp) == TLP_FAMILY_MESSAGE && tlp_routing(tlp) == TLP_ROUTE_BY_ID))
		return tlp_target(tlp);
	return LADDER_UNKNOWN;
}

static int by_id(const void *a, const void *b)
{
	return compare_numbers(*(const u32 *)a, *(const u32 *)b);
}

/* Returns the number of lanes if @id has none. */
static unsigned int lane_of(const struct ladder *ladder, u32 id)
{
	const u32 *lane = bsearch(&id, ladder->lanes, ladder->nr_lanes, sizeof(id), by_id);

	return lane ? lane - ladder->lanes : ladder->nr_lanes;
}

static void find_lanes(struct ladder *ladder)
{
	u32 *ids = ladder->lanes;
	size_t count = 0;

	for (unsigned int row = 0; row < ladder->nr_rungs; row++) {
		ids[count++] = ladder->rungs[row].record.from;
		ids[count++] = find_receiver(ladder, &ladder->rungs[row]);
	}
	qsort(ids, count, sizeof(*ids), by_id);
	for (size_t i = 0; i < count; i++)
		if (!i || ids[i] != ids[i - 1])
			ids[ladder->nr_lanes++] = ids[i];
}

/* Where an analyser on a link saw two functions, what one sent went towards the other. */
static bool is_one_link(const struct ladder *ladder)
{
	return ladder->nr_lanes == 3 && ladder->lanes[2] == LADDER_UNKNOWN &&
	       ladder->rungs[0].record.origin == ORIGIN_OBSERVED;
}

void render_ladder_layout(struct ladder *ladder)
{
	find_answers(ladder);
	find_lanes(ladder);
	ladder->nr_lanes -= is_one_link(ladder);
	for (unsigned int row = 0; row < ladder->nr_rungs; row++) {
		struct rung *rung = &ladder->rungs[row];

		rung->from = lane_of(ladder, rung->record.from);
		rung->to = lane_of(ladder, find_receiver(ladder, rung));
		if (rung->to == ladder->nr_lanes)
			rung->to = !rung->from;
	}
}

const char *render_ladder_column(const struct ladder *ladder, unsigned int lane,
				 char name[LADDER_NAME_SIZE])
{
	if (ladder->lanes[lane] == LADDER_UNKNOWN)
		return "unknown";
	snprintf(name, LADDER_NAME_SIZE, TLP_ID_FMT, TLP_ID_ARGS(ladder->lanes[lane]));
	return name;
}

/* Since the first row; empty if the trace does not tell. */
const char *render_ladder_time(const struct ladder *ladder, const struct rung *rung,
			       char text[RENDER_TIME_SIZE])
{
	const struct trace_record *first = &ladder->rungs[0].record;

	if (!rung->record.has_time || !first->has_time || rung->record.time_ns < first->time_ns)
		return "";
	return render_time(rung->record.time_ns - first->time_ns, text);
}

/* What the diagram must not be mistaken for, or NULL. */
const char *render_ladder_caption(const struct ladder *ladder)
{
	return render_origin_note(ladder->rungs[0].record.origin);
}

enum rung_style render_ladder_style(const struct rung *rung)
{
	const struct tlp *tlp = &rung->record.tlp;

	if (rung->record.type != RECORD_TLP || tlp->kind == TLP_UNDEFINED ||
	    tlp_flag(tlp, TLP_EP) || (tlp_is_completion(tlp) && tlp_status(tlp) != TLP_SC))
		return RUNG_TROUBLE;
	return (enum rung_style)tlp_class(tlp);
}
