// SPDX-License-Identifier: GPL-2.0-only
/* --summary: the errors of all inputs, counted by function and error. */
#include "cli/decode/decode.h"

#define ROW_FORMAT	"%8s  %-12s  %-13s  %7s  %-16s  %s\n"

static void emit_row(struct cli_call *call, const struct log_count *row)
{
	struct json_object *object = json_result("summary");

	decode_put_error(object, &row->reporter, row->error, row->severity);
	json_put_number(object, "count", row->count);
	json_put_number(object, "headers", row->headers);
	cli_emit(call, object);
}

static void print_row(const struct log_count *row)
{
	char count[24], headers[24], device[DEVICE_TEXT_SIZE] = "-";

	scnprintf(count, sizeof(count), "%llu", row->count);
	scnprintf(headers, sizeof(headers), "%llu", row->headers);
	if (row->reporter.known)
		sentence_device(&row->reporter, device, sizeof(device));
	printf(ROW_FORMAT, count, device,
	       row->severity == LOG_UNRATED ? "-" : tc_severity_name(row->severity), headers,
	       row->error ? row->error->name : "-",
	       row->error ? row->error->title : "not named in the log");
}

void decode_summary(struct decode *decode)
{
	struct log_tally *tally = decode->tally;
	struct cli_call *call = decode->call;
	bool text = cli_wants_text(call);

	log_tally_sort(tally);
	if (text && !tally->nr_rows)
		puts("clean, no PCIe errors");
	else if (text && !call->flags.quiet)
		printf(ROW_FORMAT, "COUNT", "DEVICE", "SEVERITY", "HEADERS", "ERROR", "MEANING");

	for (const struct log_count *row = tally->rows; row < tally->rows + tally->nr_rows; row++) {
		if (cli_wants_json(call))
			emit_row(call, row);
		if (text)
			print_row(row);
	}
	if (tally->others)
		cli_warn(call, "%llu more errors are not shown: the table ends at %d rows",
			 tally->others, LOG_TALLY_ROWS);
}
