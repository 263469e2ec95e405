// SPDX-License-Identifier: GPL-2.0-only
/* A driver trace summed up, in fixed memory. */
#include "lib/base/compare.h"
#include "lib/trace/driver/tally.h"

#define GOLDEN_RATIO_64	0x61c8864680b583ebULL

/* Two numbers that tell rows apart, and order them */
static u64 owner_of(const struct activity *activity)
{
	u64 part = activity->kind == ACTIVITY_INTERRUPT ? 0x80 | activity->msix :
		   activity->in_bar ? 0x10 | activity->bar : activity->space;

	return (u64)activity->has_device << 56 | (u64)activity->domain << 24 | activity->id << 8 |
	       part;
}

static u64 place_of(const struct activity *activity)
{
	if (activity->kind == ACTIVITY_INTERRUPT)
		return activity->vector;
	return activity->has_device ? activity->offset : activity->address;
}

static struct tally_row *find_row(struct tally *tally, const struct activity *activity)
{
	u64 owner = owner_of(activity), place = place_of(activity);
	size_t at = (owner * GOLDEN_RATIO_64 + place) * GOLDEN_RATIO_64 >> 32;
	struct tally_row *row;
	u16 *slot;

	for (; *(slot = &tally->slots[at % ARRAY_SIZE(tally->slots)]); at++) {
		row = &tally->rows[*slot - 1];
		if (row->owner == owner && row->place == place)
			return row;
	}
	if (tally->nr_rows == TALLY_MAX_ROWS)
		return NULL;
	row = &tally->rows[tally->nr_rows];
	*row = (struct tally_row){ owner, place, .first = &tally->firsts[tally->nr_rows] };
	*row->first = *activity;
	*slot = ++tally->nr_rows;
	return row;
}

void tc_tally_add(struct tally *tally, const struct activity *activity)
{
	struct tally_row *row;

	tally->kinds[activity->kind]++;
	if (activity->kind == ACTIVITY_LOST)
		tally->lost += activity->size;
	if (!tc_activity_is_access(activity) && activity->kind != ACTIVITY_INTERRUPT)
		return;
	tally->config += activity->space == SPACE_CONFIG;
	row = find_row(tally, activity);
	if (!row) {
		tally->unlisted++;
		return;
	}
	row->reads += activity->kind == ACTIVITY_READ;
	row->writes += activity->kind != ACTIVITY_READ;
	/* Its capability may have been found since. */
	if (activity->block && !row->first->block)
		*row->first = *activity;
}

static u64 rank_of(const struct tally_row *row)
{
	return row->first->kind == ACTIVITY_INTERRUPT ? 0 : row->reads + row->writes;
}

static int compare_rows(const void *a, const void *b)
{
	const struct tally_row *left = a, *right = b;

	return tc_compare(rank_of(right), rank_of(left)) ?:
	       tc_compare(left->owner, right->owner) ?: tc_compare(left->place, right->place);
}

void tc_tally_sort(struct tally *tally)
{
	qsort(tally->rows, tally->nr_rows, sizeof(*tally->rows), compare_rows);
}
