// SPDX-License-Identifier: GPL-2.0-only
/* A fabric's capture lists requests as they were sent. Its ladder has them as they arrived. */
#include "lib/base/compare.h"
#include "render/ladder/ladder.h"

/* When the row's TLP arrived, if that is known. A completion's own time is its arrival. */
u64 render_ladder_row_time(const struct ladder_row *row)
{
	return row->record.time_ns +
	       (tc_record_is_completion(&row->record) ? 0 : row->delivery.transit_ns);
}

static u64 time_sent(const struct ladder_row *row)
{
	return render_ladder_row_time(row) - row->delivery.transit_ns;
}

/* No row crosses a gap. Among rows of one time, a note stays behind what was before it. */
static void find_places(struct ladder *ladder)
{
	u64 gaps = 0, arrival = 0;

	for (unsigned int i = 0; i < ladder->nr_rows; i++) {
		struct ladder_row *row = &ladder->rows[i];

		gaps += row->record.type == RECORD_GAP;
		arrival = max_t(u64, arrival, row->delivery.arrival);
		row->place[0] = gaps;
		row->place[1] = render_ladder_row_time(row);
		row->place[2] = row->delivery.arrival ?: arrival;
		row->place[3] = i;
	}
}

static int by_place(const void *a, const void *b)
{
	const struct ladder_row *left = a, *right = b;

	for (size_t i = 0; i < ARRAY_SIZE(left->place); i++)
		if (left->place[i] != right->place[i])
			return tc_compare(left->place[i], right->place[i]);
	return 0;
}

/* Whether @first, which arrived before @row, left the same sender after it for the same receiver */
static bool overtakes(const struct ladder_row *first, const struct ladder_row *row)
{
	if (!first->delivery.arrival || first->from != row->from || first->to != row->to)
		return false;
	if (time_sent(first) != time_sent(row))
		return time_sent(first) > time_sent(row);
	/* Only requests are numbered in the order that they were sent. */
	return !tc_record_is_completion(&first->record) && !tc_record_is_completion(&row->record) &&
	       first->record.index > row->record.index;
}

static void mark_if_overtaken(struct ladder_row *rows, unsigned int nth)
{
	struct ladder_row *row = &rows[nth];
	size_t at = strlen(row->detail);

	for (unsigned int i = nth; i--;) {
		/* Nothing before a gap, or before it was sent, can have overtaken it. */
		if (rows[i].place[0] != row->place[0] || rows[i].place[1] < time_sent(row))
			break;
		if (overtakes(&rows[i], row))
			row->passed_by = nth - i;
	}
	if (row->passed_by)
		scnprintf(row->detail + at, sizeof(row->detail) - at, ", passed by %llu",
			  rows[nth - row->passed_by].record.index);
}

/* Follows render_ladder_layout(). A capture without arrivals keeps its order. */
void render_ladder_sort(struct ladder *ladder)
{
	for (unsigned int i = 0; i < ladder->nr_rows; i++)
		ladder->by_arrival |= !!ladder->rows[i].delivery.arrival;
	if (!ladder->by_arrival)
		return;

	find_places(ladder);
	qsort(ladder->rows, ladder->nr_rows, sizeof(*ladder->rows), by_place);
	render_ladder_find_answers(ladder);
	for (unsigned int i = 0; i < ladder->nr_rows; i++)
		if (ladder->rows[i].delivery.arrival)
			mark_if_overtaken(ladder->rows, i);
}
