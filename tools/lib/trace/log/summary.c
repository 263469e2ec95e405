// SPDX-License-Identifier: GPL-2.0-only
/* Counting errors by function and error. */
#include "lib/trace/log/log.h"

static struct log_count *find_row(struct log_tally *tally, const struct log_count *key)
{
	for (struct log_count *row = tally->rows; row < tally->rows + tally->nr_rows; row++)
		if (row->error == key->error && row->severity == key->severity &&
		    tc_same_device(&row->reporter, &key->reporter))
			return row;
	if (tally->nr_rows == LOG_TALLY_ROWS)
		return NULL;
	tally->rows[tally->nr_rows] = *key;
	return &tally->rows[tally->nr_rows++];
}

static void count(struct log_tally *tally, const struct log_entry *entry,
		  const struct log_error *error, bool has_header)
{
	struct log_count key = { entry->reporter, entry->severity, error };
	struct log_count *row;

	if (error && error->status == LOG_AER_CORRECTABLE)
		key.severity = LOG_CORRECTABLE;
	row = find_row(tally, &key);
	if (!row) {
		tally->others += entry->count;
		return;
	}
	row->count += entry->count;
	row->headers += has_header ? entry->count : 0;
}

/* Each error of an entry counts; a header that came with none counts as an unnamed one. */
void log_tally_add(struct log_tally *tally, const struct log_entry *entry, bool has_header)
{
	if (!entry->count)
		return;
	if (!entry->errors && (has_header || log_entry_is_error(entry)))
		count(tally, entry, NULL, has_header);
	for (u64 left = entry->errors; left; left &= left - 1) {
		const struct log_error *error = &tc_errors[__ffs64(left)];

		count(tally, entry, error, has_header && error == entry->error && !entry->stale);
	}
}

static u64 rank(const struct log_count *row)
{
	u64 error = row->error ? row->error - tc_errors : 0xff;

	return (u64)row->reporter.domain << 32 | (u64)row->reporter.id << 16 | error << 8 |
	       row->severity;
}

static int compare_rows(const void *left, const void *right)
{
	const struct log_count *a = left, *b = right;

	if (a->count != b->count)
		return a->count > b->count ? -1 : 1;
	return (rank(a) > rank(b)) - (rank(a) < rank(b));
}

/* The most frequent first. */
void log_tally_sort(struct log_tally *tally)
{
	qsort(tally->rows, tally->nr_rows, sizeof(*tally->rows), compare_rows);
}
