// SPDX-License-Identifier: GPL-2.0-only
/* Counting errors by function and error. */
#include "lib/trace/log/log.h"

static void count(struct log_summary *summary, const struct trace_record *record,
		  const struct log_error *error, bool has_header)
{
	struct log_count key = { record->reporter, record->severity, error };
	struct log_count *row = summary->rows, *end = row + summary->nr_rows;

	if (error && error->status == LOG_AER_CORRECTABLE)
		key.severity = LOG_CORRECTABLE;
	while (row < end && !(row->error == error && row->severity == key.severity &&
			      tc_same_device(&row->reporter, &key.reporter)))
		row++;
	if (row == summary->rows + LOG_SUMMARY_ROWS) {
		summary->others += record->count;
		return;
	}
	if (row == end)
		summary->rows[summary->nr_rows++] = key;
	row->count += record->count;
	row->headers += has_header ? record->count : 0;
}

/* Each error of a record counts; a header that came with none counts as an unnamed one. */
void tc_summary_add(struct log_summary *summary, const struct trace_record *record)
{
	bool has_header = record->form == LOG_HEADER_LOG && tc_record_has_header(record);

	if (!record->count)
		return;
	if (!record->errors && (has_header || tc_record_is_error(record)))
		count(summary, record, NULL, has_header);
	for (u64 left = record->errors; left; left &= left - 1) {
		const struct log_error *error = &tc_errors[__ffs64(left)];

		count(summary, record, error,
		      has_header && error == record->error && !record->stale);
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
void tc_summary_sort(struct log_summary *summary)
{
	qsort(summary->rows, summary->nr_rows, sizeof(*summary->rows), compare_rows);
}
