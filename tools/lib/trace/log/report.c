// SPDX-License-Identifier: GPL-2.0-only
/* Gathering the lines of one report into an entry. */
#include "lib/trace/log/reader.h"
#include "tlp/rules.h"

#define HEADER_LOG_SIZE	16

static const struct log_bytes no_bytes;

static u32 unmasked(const struct log_report *report, int status)
{
	return report->value[LOG_STATUS + status] & ~report->value[LOG_MASK + status];
}

/* Bits of an AER status register that the log did not say which it is. */
static u64 errors_of_either(const struct log_report *report)
{
	const struct log_entry *entry = &report->entry;
	u32 bits = unmasked(report, LOG_NR_REGISTERS);

	if (entry->severity == LOG_CORRECTABLE)
		return tc_errors_of(LOG_AER_CORRECTABLE, bits);
	if (entry->severity != LOG_UNRATED || entry->form == LOG_HEADER_LOG)
		return tc_errors_of(LOG_AER_UNCORRECTABLE, bits);
	return entry->errors ? 0 : tc_errors_of(LOG_NO_REGISTER, bits);
}

/* The error that a header belongs to is the one marked first, else one that logs headers. */
static const struct log_error *main_error(const struct log_entry *entry)
{
	if (entry->error || !entry->errors)
		return entry->error;
	for (u64 left = entry->errors; left && entry->form == LOG_HEADER_LOG; left &= left - 1)
		if (tc_errors[__ffs64(left)].logs_header)
			return &tc_errors[__ffs64(left)];
	return &tc_errors[__ffs64(entry->errors)];
}

static void follow_pointer(const struct log_report *report, struct log_entry *entry)
{
	u32 bit = BIT(report->pointer);
	u64 pointed = tc_errors_of(LOG_AER_UNCORRECTABLE, bit) & entry->errors;

	if (pointed)
		entry->error = &tc_errors[__ffs64(pointed)];
	entry->stale = !(report->value[LOG_STATUS + LOG_AER_UNCORRECTABLE] & bit);
}

static enum log_severity severity_of(const struct log_report *report, const struct log_entry *entry)
{
	const struct log_error *error = entry->error;

	if (!error || error->status == LOG_NO_REGISTER)
		return entry->severity;
	if (error->status == LOG_AER_CORRECTABLE)
		return LOG_CORRECTABLE;
	if (entry->severity != LOG_UNRATED && entry->severity != LOG_UNCORRECTABLE)
		return entry->severity;
	if (!report->has_fatal_bits)
		return LOG_UNCORRECTABLE;
	return report->value[LOG_FATAL_BITS] & BIT(error->bit) ? LOG_FATAL : LOG_NON_FATAL;
}

static void settle_errors(const struct log_report *report, struct log_entry *entry)
{
	entry->errors |= errors_of_either(report);
	for (int status = 0; status < LOG_NR_REGISTERS; status++)
		entry->errors |= tc_errors_of(status, unmasked(report, status));
	if (report->has_pointer)
		follow_pointer(report, entry);
	entry->error = main_error(entry);
	entry->severity = severity_of(report, entry);
}

/* People paste a header because something is wrong with it, so it may break one rule. */
static bool is_believable(const struct log_entry *entry)
{
	const u64 as_noise_does = BIT_ULL(TLP_RULE_FMT_TYPE) | BIT_ULL(TLP_RULE_RESERVED) |
				  BIT_ULL(TLP_RULE_SIZE);
	struct log_packet packet;
	u64 broken;

	log_packet_read(&packet, entry, false, false);
	if (packet.try_swap && !packet.try_reverse)
		return true;
	if (packet.content != LOG_TLP)
		return false;
	broken = tlp_check(&packet.tlp);
	return !(broken & as_noise_does) && !(broken & (broken - 1));
}

static void deliver(struct log_reader *reader, const struct log_report *report,
		    const struct log_bytes *bytes)
{
	struct log_entry entry = report->entry;

	entry.bytes = bytes->data;
	entry.size = bytes->size;
	if (!bytes->size)
		entry.form = LOG_NO_BYTES;
	else if (bytes->promised > bytes->size)
		entry.form = LOG_CUT;
	settle_errors(report, &entry);

	if (bytes->doubtful) {
		if (!is_believable(&entry))
			return;
		/* The hex that follows straight on is as good as this. */
		reader->text_lines = 1;
	}
	if (!entry.size && !entry.problem) {
		if (report->stage == LOG_DELIVERED || !log_entry_is_error(&entry))
			return;
		if (report->stage == LOG_SUSPECTED && !entry.errors)
			return;
	}
	if (report->firmware)
		reader->relayed = entry.reporter;
	reader->found(reader->context, &entry);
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

/* Those that began no later than @line, so that entries keep the order of the text. */
static void deliver_parked(struct log_reader *reader, u64 line)
{
	while (reader->nr_parked && reader->parked[0].entry.line <= line) {
		struct log_report report = unpark(reader, reader->parked);

		deliver(reader, &report, &no_bytes);
	}
}

void log_report_close(struct log_reader *reader)
{
	if (reader->report.stage == LOG_CLOSED)
		return;
	deliver_parked(reader, reader->report.entry.line);
	deliver(reader, &reader->report, &reader->bytes);
	reader->report = (struct log_report){};
	memset(&reader->bytes, 0, offsetof(struct log_bytes, data));
}

/* Ends the reports that nothing at @line can belong to any more. */
void log_report_expire(struct log_reader *reader, u64 line)
{
	if (line >= reader->report.end_line)
		log_report_close(reader);
	while (reader->nr_parked && line >= reader->parked[0].end_line)
		deliver_parked(reader, reader->parked[0].entry.line);
}

/* Two ports' handlers may print at once, so a report need not be over when @next speaks. */
static void make_way(struct log_reader *reader, const struct log_device *next)
{
	struct log_report *report = &reader->report;
	size_t at;

	if (report->stage < LOG_ANNOUNCED || reader->bytes.size ||
	    may_be_same(&report->entry.reporter, next)) {
		log_report_close(reader);
		return;
	}
	if (reader->nr_parked == LOG_MAX_PARKED)
		deliver_parked(reader, reader->parked[0].entry.line);
	for (at = reader->nr_parked++; at && reader->parked[at - 1].entry.line > report->entry.line;
	     at--)
		reader->parked[at] = reader->parked[at - 1];
	reader->parked[at] = *report;
	*report = (struct log_report){};
	log_watch(reader, LOG_REPORT_GAP);
}

static struct log_report *find_parked(struct log_reader *reader, const struct log_device *device)
{
	for (size_t i = reader->nr_parked; i--;)
		if (tc_same_device(&reader->parked[i].entry.reporter, device))
			return &reader->parked[i];
	return NULL;
}

/* Makes a parked report the open one, unless its function has begun a newer. */
static void resume(struct log_reader *reader, struct log_report *parked)
{
	struct log_report report;

	if (tc_same_device(&parked->entry.reporter, &reader->report.entry.reporter))
		return;
	report = unpark(reader, parked);
	make_way(reader, &report.entry.reporter);
	reader->report = report;
}

/* Bytes that cannot be a whole header yet wait for the rest, however long it takes. */
static bool bytes_are_partial(const struct log_reader *reader)
{
	struct log_entry entry = reader->report.entry;
	struct log_packet packet;

	if (entry.form == LOG_HEADER_LOG)
		return reader->bytes.size < HEADER_LOG_SIZE;
	entry.bytes = reader->bytes.data;
	entry.size = reader->bytes.size;
	log_packet_read(&packet, &entry, false, false);
	return packet.content == LOG_BROKEN && entry.size < HEADER_LOG_SIZE;
}

/* Tells of an error now. If its header still comes, the error is not counted again. */
static void deliver_early(struct log_reader *reader, struct log_report *report)
{
	if (report->stage != LOG_ANNOUNCED && report->stage != LOG_DETAILED &&
	    !(report->stage == LOG_SUSPECTED && report->entry.errors))
		return;
	deliver(reader, report, &no_bytes);
	report->stage = LOG_DELIVERED;
	report->entry.count = 0;
}

void log_report_pause(struct log_reader *reader)
{
	for (size_t i = 0; i < reader->nr_parked; i++)
		deliver_early(reader, &reader->parked[i]);
	if (!reader->bytes.size) {
		deliver_early(reader, &reader->report);
	} else if (!bytes_are_partial(reader)) {
		reader->listener = NULL;
		log_report_close(reader);
	}
}

void log_report_touch(struct log_reader *reader)
{
	reader->report.last_line = reader->line;
	reader->report.end_line = reader->line + 1 +
				  (reader->bytes.size ? LOG_HEADER_GAP : LOG_REPORT_GAP);
}

/* Whether the open report is only the forerunner of details about @device. */
static bool announces(const struct log_report *report, const struct log_device *device)
{
	if (report->stage != LOG_SUSPECTED && report->stage != LOG_ANNOUNCED)
		return false;
	/* A root port names one source, but several functions may then report. */
	if (!report->entry.errors && !report->firmware)
		return true;
	return !(report->entry.errors & ~BIT_ULL(LOG_ERROR_CONTAINED)) &&
	       may_be_same(&report->entry.reporter, device);
}

/* Begins a report. Details take the place of their announcement, so that it counts once. */
void log_report_open(struct log_reader *reader, enum log_stage stage,
		     const struct log_device *device)
{
	struct log_report *report = &reader->report, *parked = find_parked(reader, device);

	if (parked && stage == LOG_DETAILED && announces(parked, device))
		resume(reader, parked);
	else if (parked)
		deliver_parked(reader, parked->entry.line);

	if (stage != LOG_DETAILED || reader->bytes.size || !announces(report, device)) {
		make_way(reader, device);
		report->entry.line = reader->line;
		report->entry.count = 1;
	}
	report->stage = stage;
	report->firmware = false;
	if (device->known)
		report->entry.reporter = *device;
	memcpy(report->entry.time, reader->time, LOG_TIME_SIZE);
	log_report_touch(reader);
}

/* Goes on with the report from @device, or begins one where the paste lacks its start. */
void log_report_join(struct log_reader *reader, const struct log_device *device)
{
	struct log_report *report = &reader->report, *parked = find_parked(reader, device);

	if (parked)
		resume(reader, parked);
	if (report->stage == LOG_CLOSED || reader->bytes.size || report->entry.label ||
	    !may_be_same(&report->entry.reporter, device))
		log_report_open(reader, LOG_DETAILED, device);
	if (!report->entry.reporter.known)
		report->entry.reporter = *device;
	log_report_touch(reader);
}

/* "Uncorrected (Fatal)" comes as two words: the second refines the first. */
void log_report_rate(struct log_reader *reader, enum log_severity severity)
{
	enum log_severity *rated = &reader->report.entry.severity;

	if (*rated == LOG_UNRATED || (*rated == LOG_UNCORRECTABLE && severity > *rated))
		*rated = severity;
}

void log_report_add_dw(struct log_reader *reader, u32 dw)
{
	struct log_bytes *bytes = &reader->bytes;

	if (bytes->size + 4 > sizeof(bytes->data))
		return;
	put_unaligned_be32(dw, bytes->data + bytes->size);
	bytes->size += 4;
	log_report_touch(reader);
}
