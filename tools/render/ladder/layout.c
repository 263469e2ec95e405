// SPDX-License-Identifier: GPL-2.0-only
/* Which rows and columns a ladder has, and where each arrow points. */
#include <search.h>

#include "lib/base/compare.h"
#include "render/ladder/ladder.h"
#include "target/reason.h"

/* A driver trace may not say which function an address belongs to. */
static u32 find_sender(const struct trace_record *record)
{
	const struct activity *activity = record->activity;

	if (activity && !activity->has_device &&
	    (activity->kind == ACTIVITY_INTERRUPT || tc_record_is_completion(record)))
		return LADDER_UNKNOWN;
	return record->from;
}

/* A trace_visit_fn */
void render_ladder_add(void *context, const struct trace_record *record, bool selected)
{
	struct ladder *ladder = context;
	struct ladder_row *row;

	/* A note has the number of the TLP before it. */
	if (!selected || record->index + tc_record_is_note(record) <= ladder->skip ||
	    record->damage == DAMAGE_DUPLICATE ||
	    (record->type == RECORD_ACTIVITY && !record->activity))
		return;
	if (record->activity)
		ladder->domain = record->activity->domain;
	/* A run of damaged frames is one gap. */
	if (record->type == RECORD_DAMAGED && ladder->nr_rows &&
	    ladder->rows[ladder->nr_rows - 1].record.type == RECORD_GAP)
		return;
	if (ladder->nr_rows == ladder->room) {
		ladder->left_out += record->type == RECORD_TLP;
		return;
	}
	row = &ladder->rows[ladder->nr_rows++];
	row->record = *record;
	row->record.tlp.data = NULL;
	row->record.activity = NULL;
	row->record.delivery = NULL;
	if (record->delivery && record->type == RECORD_TLP)
		row->delivery = *record->delivery;
	else if (record->delivery)
		memcpy(row->delivery.sender, record->delivery->sender, TLPCRAFT_NAME_SIZE);
	row->sender = find_sender(record);
	if (record->type == RECORD_DAMAGED)
		row->record.type = RECORD_GAP;
	render_ladder_describe(row, record, ladder->map);
}

static bool is_tlp_of(const struct ladder_row *row, enum tlp_class class)
{
	return row->record.type == RECORD_TLP && tlp_class(&row->record.tlp) == class;
}

static int by_transaction(const void *a, const void *b)
{
	const struct ladder_row *left = a, *right = b;

	return tc_compare(tc_transaction_of(&left->record.tlp),
			  tc_transaction_of(&right->record.tlp));
}

static void keep_row(void *row)
{
}

/* A completion answers the latest request with its Requester ID and tag. */
void render_ladder_find_answers(struct ladder *ladder)
{
	void *requests = NULL;

	for (unsigned int i = 0; i < ladder->nr_rows; i++) {
		struct ladder_row *row = &ladder->rows[i], **latest;

		row->answered = 0;
		if (is_tlp_of(row, TLP_NON_POSTED)) {
			latest = render_need(tsearch(row, &requests, by_transaction));
			*latest = row;
		} else if (is_tlp_of(row, TLP_COMPLETION)) {
			latest = tfind(row, &requests, by_transaction);
			if (latest)
				(*latest)->answered = i;
		}
	}
	tdestroy(requests, keep_row);
}

static u32 find_receiver(const struct ladder *ladder, const struct ladder_row *row)
{
	const struct trace_record *record = &row->record;
	const struct tlp *tlp = &record->tlp;

	if (record->type != RECORD_TLP)
		return record->from;
	if (record->has_to)
		return record->to;
	if (tlp_is_completion(tlp))
		return tlp_requester(tlp);
	if (row->answered)
		return ladder->rows[row->answered].sender;
	if (tlp_family(tlp) == TLP_FAMILY_CONFIG ||
	    (tlp_family(tlp) == TLP_FAMILY_MESSAGE && tlp_routing(tlp) == TLP_ROUTE_BY_ID))
		return tlp_target(tlp);
	return LADDER_UNKNOWN;
}

static int by_id(const void *a, const void *b)
{
	return tc_compare(*(const u32 *)a, *(const u32 *)b);
}

/* Returns the number of columns if @id has none. */
static unsigned int column_of(const struct ladder *ladder, u32 id)
{
	const u32 *column = bsearch(&id, ladder->columns, ladder->nr_columns, sizeof(id), by_id);

	return column ? column - ladder->columns : ladder->nr_columns;
}

static void find_columns(struct ladder *ladder)
{
	u32 *ids = ladder->columns;
	size_t count = 0;

	for (unsigned int i = 0; i < ladder->nr_rows; i++) {
		ids[count++] = ladder->rows[i].sender;
		ids[count++] = find_receiver(ladder, &ladder->rows[i]);
	}
	qsort(ids, count, sizeof(*ids), by_id);
	for (size_t i = 0; i < count; i++)
		if (!i || ids[i] != ids[i - 1])
			ids[ladder->nr_columns++] = ids[i];
}

/* Where an analyser on a link saw two functions, what one sent went towards the other. */
static bool is_one_link(const struct ladder *ladder)
{
	return ladder->nr_columns == 3 && ladder->columns[2] == LADDER_UNKNOWN &&
	       ladder->rows[0].record.origin == ORIGIN_OBSERVED;
}

void render_ladder_layout(struct ladder *ladder)
{
	ladder->start_ns = ladder->rows[0].record.time_ns;
	render_ladder_find_answers(ladder);
	find_columns(ladder);
	ladder->nr_columns -= is_one_link(ladder);
	for (unsigned int i = 0; i < ladder->nr_rows; i++) {
		struct ladder_row *row = &ladder->rows[i];

		row->from = column_of(ladder, row->sender);
		row->to = column_of(ladder, find_receiver(ladder, row));
		if (row->to == ladder->nr_columns)
			row->to = !row->from;
	}
}

const char *render_ladder_column(const struct ladder *ladder, unsigned int column,
				 char name[LADDER_NAME_SIZE])
{
	if (ladder->columns[column] == LADDER_UNKNOWN)
		return "unknown";
	tlpcraft_format_function(name, LADDER_NAME_SIZE, ladder->domain, ladder->columns[column]);
	return name;
}

/* The function's name in its fabric, or an empty one. */
const char *render_ladder_name(const struct ladder *ladder, unsigned int column)
{
	const char *name = "";

	for (unsigned int i = 0; i < ladder->nr_rows; i++) {
		const struct ladder_row *row = &ladder->rows[i];
		const char *own = row->from == column ? row->delivery.sender :
				  row->to == column ? row->delivery.receiver : "";

		/* Before buses have numbers, two functions can have one ID. */
		if (*own && *name && strcmp(own, name))
			return "";
		name = *own ? own : name;
	}
	return name;
}

/* Since the first row; empty if the trace does not tell. */
const char *render_ladder_time(const struct ladder *ladder, const struct ladder_row *row,
			       char text[RENDER_TIME_SIZE])
{
	u64 time_ns = render_ladder_row_time(row);

	if (!row->record.has_time || !ladder->rows[0].record.has_time || time_ns < ladder->start_ns)
		return "";
	/* A fabric's TLP that never arrived */
	if (ladder->by_arrival && row->record.type == RECORD_TLP && *row->delivery.sender &&
	    !row->delivery.arrival)
		return "";
	return render_time(time_ns - ladder->start_ns, text);
}

/* What the diagram must not be mistaken for, or NULL. */
const char *render_ladder_caption(const struct ladder *ladder)
{
	if (ladder->by_arrival)
		return "from a software fabric, in order of arrival and in virtual time";
	return render_origin_note(ladder->rows[0].record.origin);
}

enum row_style render_ladder_style(const struct ladder_row *row)
{
	const struct tlp *tlp = &row->record.tlp;

	if (row->record.type == RECORD_ACTIVITY)
		return ROW_NOTE;
	if (row->record.type != RECORD_TLP || tlp->kind == TLP_UNDEFINED ||
	    row->delivery.rejected || tlp_flag(tlp, TLP_EP) ||
	    (tlp_is_completion(tlp) && tlp_status(tlp) != TLP_SC))
		return ROW_TROUBLE;
	return (enum row_style)tlp_class(tlp);
}
