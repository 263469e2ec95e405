// SPDX-License-Identifier: GPL-2.0-only
/* Collecting the lines of one report into a record. */
#include "lib/trace/hex.h"
#include "lib/trace/log/reader.h"
#include "tlp/rules.h"

/* So many other lines may come between two lines of one report, */
#define REPORT_GAP	24
/* and so many between a header and its prefixes. */
#define HEADER_GAP	4

static u32 unmasked(const struct log_report *report, int status)
{
	return report->value[LOG_STATUS + status] & ~report->value[LOG_MASK + status];
}

/* The log does not always say which AER status register it quotes. The severity does. */
static u64 errors_of_either(const struct log_report *report)
{
	const struct trace_record *record = &report->record;
	u32 bits = unmasked(report, LOG_NR_REGISTERS);

	if (record->severity == LOG_CORRECTABLE)
		return tc_errors_of(LOG_AER_CORRECTABLE, bits);
	if (record->severity != LOG_UNRATED || record->form == LOG_HEADER_LOG)
		return tc_errors_of(LOG_AER_UNCORRECTABLE, bits);
	return record->errors ? 0 : tc_errors_of(LOG_NO_REGISTER, bits);
}

/* The error that a header belongs to is the one marked first, else one that logs headers. */
static const struct log_error *main_error(const struct trace_record *record)
{
	if (record->error || !record->errors)
		return record->error;
	for (u64 left = record->errors; left && record->form == LOG_HEADER_LOG; left &= left - 1)
		if (tc_errors[__ffs64(left)].logs_header)
			return &tc_errors[__ffs64(left)];
	return &tc_errors[__ffs64(record->errors)];
}

static void apply_first_error_pointer(const struct log_report *report, struct trace_record *record)
{
	u64 pointed = tc_errors_of(LOG_AER_UNCORRECTABLE, report->first_error) & record->errors;

	if (pointed)
		record->error = &tc_errors[__ffs64(pointed)];
	record->stale = !(report->value[LOG_STATUS + LOG_AER_UNCORRECTABLE] & report->first_error);
}

static enum log_severity severity_of(const struct log_report *report,
				     const struct trace_record *record)
{
	const struct log_error *error = record->error;

	if (!error || error->status == LOG_NO_REGISTER)
		return record->severity;
	if (error->status == LOG_AER_CORRECTABLE)
		return LOG_CORRECTABLE;
	if (record->severity != LOG_UNRATED && record->severity != LOG_UNCORRECTABLE)
		return record->severity;
	if (!report->has_fatal_bits)
		return LOG_UNCORRECTABLE;
	return report->value[LOG_FATAL_BITS] & BIT(error->bit) ? LOG_FATAL : LOG_NON_FATAL;
}

static void resolve_errors(const struct log_report *report, struct trace_record *record)
{
	record->errors |= errors_of_either(report);
	for (int status = 0; status < LOG_NR_REGISTERS; status++)
		record->errors |= tc_errors_of(status, unmasked(report, status));
	if (report->first_error)
		apply_first_error_pointer(report, record);
	record->error = main_error(record);
	record->severity = severity_of(report, record);
}

/* People paste a header because something is wrong with it, so it may break one rule. */
static bool looks_like_tlp(struct trace_record record)
{
	const u64 typical_of_noise = BIT_ULL(TLP_RULE_FMT_TYPE) | BIT_ULL(TLP_RULE_RESERVED) |
				     BIT_ULL(TLP_RULE_SIZE);
	u64 broken;

	tc_record_decode(&record, 0);
	if (record.hint == HINT_SWAP)
		return true;
	if (record.type != RECORD_TLP)
		return false;
	broken = tlp_check(&record.tlp);
	return !(broken & typical_of_noise) && !(broken & (broken - 1));
}

static void deliver(struct log_reader *reader, const struct log_report *report)
{
	struct trace_record record = report->record;

	record.wire = reader->wire;
	if (record.problem)
		record.form = LOG_BARE_HEX;
	else if (!record.size)
		record.form = LOG_NO_BYTES;
	else if (report->whole_size > record.size)
		record.form = LOG_CUT;
	resolve_errors(report, &record);

	if (report->among_text) {
		if (!looks_like_tlp(record))
			return;
		/* Hex that follows directly is accepted too. */
		reader->text_lines = 1;
	}
	if (!record.size && !record.problem) {
		if (report->stage == LOG_DELIVERED || !tc_record_is_error(&record))
			return;
		if (report->stage == LOG_POSSIBLE && !record.errors)
			return;
	}
	if (report->firmware)
		reader->firmware_device = record.reporter;
	if (reader->flags & LOG_SWAP)
		tc_swap_bytes(reader->wire, record.size);
	tc_record_decode(&record, reader->flags | (report->flit ? LOG_FLIT : 0));
	reader->callback(reader->context, &record);
}

static bool may_be_same(const struct log_device *a, const struct log_device *b)
{
	return !a->known || !b->known || tc_same_device(a, b);
}

static struct log_report unpark(struct log_reader *reader, struct log_report *parked)
{
	size_t after = reader->parked + --reader->nr_parked - parked;
	struct log_report report = *parked;

	memmove(parked, parked + 1, after * sizeof(*parked));
	return report;
}

/* Those that began no later than @line, so that records keep the order of the text. */
static void deliver_parked(struct log_reader *reader, u64 line)
{
	while (reader->nr_parked && reader->parked[0].record.line <= line) {
		struct log_report report = unpark(reader, reader->parked);

		deliver(reader, &report);
	}
}

void tc_report_close(struct log_reader *reader)
{
	if (reader->report.stage == LOG_CLOSED)
		return;
	deliver_parked(reader, reader->report.record.line);
	deliver(reader, &reader->report);
	reader->report = (struct log_report){};
}

/* Ends the reports that nothing at @line can belong to any more. */
void tc_report_expire(struct log_reader *reader, u64 line)
{
	if (line >= reader->report.end_line)
		tc_report_close(reader);
	while (reader->nr_parked && line >= reader->parked[0].end_line)
		deliver_parked(reader, reader->parked[0].record.line);
}

/* Two ports' handlers may print at once, so a report need not be over when one of @next begins. */
static void park_or_close(struct log_reader *reader, const struct log_device *next)
{
	struct log_report *report = &reader->report;
	size_t at;

	if (report->stage < LOG_ANNOUNCED || report->record.size ||
	    may_be_same(&report->record.reporter, next)) {
		tc_report_close(reader);
		return;
	}
	if (reader->nr_parked == LOG_MAX_PARKED)
		deliver_parked(reader, reader->parked[0].record.line);
	for (at = reader->nr_parked++;
	     at && reader->parked[at - 1].record.line > report->record.line; at--)
		reader->parked[at] = reader->parked[at - 1];
	reader->parked[at] = *report;
	*report = (struct log_report){};
	tc_log_read_ahead(reader, REPORT_GAP);
}

static struct log_report *find_parked(struct log_reader *reader, const struct log_device *device)
{
	for (size_t i = reader->nr_parked; i--;)
		if (tc_same_device(&reader->parked[i].record.reporter, device))
			return &reader->parked[i];
	return NULL;
}

/* Makes a parked report the open one, unless its function has begun a newer. */
static void resume(struct log_reader *reader, struct log_report *parked)
{
	struct log_report report;

	if (tc_same_device(&parked->record.reporter, &reader->report.record.reporter))
		return;
	report = unpark(reader, parked);
	park_or_close(reader, &report.record.reporter);
	reader->report = report;
}

/* Bytes that cannot be a whole header yet wait for the rest, however long it takes. */
static bool bytes_are_partial(const struct log_reader *reader)
{
	struct trace_record record = reader->report.record;

	if (record.form == LOG_HEADER_LOG)
		return record.size < HEADER_LOG_SIZE;
	record.wire = reader->wire;
	tc_record_decode(&record, 0);
	return record.type == RECORD_BAD_HEADER && record.size < HEADER_LOG_SIZE;
}

/* Delivers an error now. If its header still comes, the error is not counted again. */
static void deliver_early(struct log_reader *reader, struct log_report *report)
{
	if (report->stage != LOG_ANNOUNCED && report->stage != LOG_DETAILED &&
	    !(report->stage == LOG_POSSIBLE && report->record.errors))
		return;
	deliver(reader, report);
	report->stage = LOG_DELIVERED;
	report->record.count = 0;
}

/*
 * Delivers the open reports. Nothing marks the end of a report, so only the next line shows
 * that it is over. A caller that follows a live log calls this when no line has come for a while.
 */
void tc_log_pause(struct log_reader *reader)
{
	for (size_t i = 0; i < reader->nr_parked; i++)
		deliver_early(reader, &reader->parked[i]);
	if (!reader->report.record.size) {
		deliver_early(reader, &reader->report);
	} else if (!bytes_are_partial(reader)) {
		reader->parser = NULL;
		tc_report_close(reader);
	}
}

void tc_report_extend(struct log_reader *reader)
{
	struct log_report *report = &reader->report;

	report->last_line = reader->line;
	report->end_line = reader->line + 1 + (report->record.size ? HEADER_GAP : REPORT_GAP);
}

/* Whether the open report only announces the error that @device now describes. */
static bool announces(const struct log_report *report, const struct log_device *device)
{
	if (report->stage != LOG_POSSIBLE && report->stage != LOG_ANNOUNCED)
		return false;
	/* A root port names one source, but several functions may then report. */
	if (!report->record.errors && !report->firmware)
		return true;
	return !(report->record.errors & ~BIT_ULL(LOG_ERROR_CONTAINED)) &&
	       may_be_same(&report->record.reporter, device);
}

void tc_report_open(struct log_reader *reader, enum log_stage stage,
		    const struct log_device *device)
{
	struct log_report *report = &reader->report, *parked = find_parked(reader, device);

	if (parked && stage == LOG_DETAILED && announces(parked, device))
		resume(reader, parked);
	else if (parked)
		deliver_parked(reader, parked->record.line);

	if (stage != LOG_DETAILED || report->record.size || !announces(report, device)) {
		park_or_close(reader, device);
		report->record.line = reader->line;
		report->record.count = 1;
	}
	report->stage = stage;
	report->firmware = false;
	if (device->known)
		report->record.reporter = *device;
	memcpy(report->record.time, reader->time, LOG_TIME_SIZE);
	tc_report_extend(reader);
}

void tc_report_join(struct log_reader *reader, const struct log_device *device)
{
	struct log_report *report = &reader->report, *parked = find_parked(reader, device);

	if (parked)
		resume(reader, parked);
	if (report->stage == LOG_CLOSED || report->record.size || report->record.label ||
	    !may_be_same(&report->record.reporter, device))
		tc_report_open(reader, LOG_DETAILED, device);
	if (!report->record.reporter.known)
		report->record.reporter = *device;
	tc_report_extend(reader);
}

/* "Uncorrected (Fatal)" comes as two words: the second refines the first. */
void tc_report_set_severity(struct log_reader *reader, enum log_severity severity)
{
	enum log_severity *rated = &reader->report.record.severity;

	if (*rated == LOG_UNRATED || (*rated == LOG_UNCORRECTABLE && severity > *rated))
		*rated = severity;
}

void tc_report_add_dw(struct log_reader *reader, u32 dw)
{
	size_t *size = &reader->report.record.size;

	if (*size + 4 > sizeof(reader->wire))
		return;
	put_unaligned_be32(dw, reader->wire + *size);
	*size += 4;
	tc_report_extend(reader);
}
