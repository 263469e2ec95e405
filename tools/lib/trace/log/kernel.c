// SPDX-License-Identifier: GPL-2.0-only
/* The kernel's words for errors (AER, GHES, DPC, the aer_event tracepoint), and rasdaemon's. */
#include "lib/trace/log/reader.h"

/* "Uncorrected (Non-Fatal) error message received" */
#define SEVERITY_REACH	3

static const struct log_device nobody;

static enum log_severity severity_named(const struct log_word *word)
{
	static const struct {
		const char *word;
		enum log_severity severity;
	} names[] = {
		{ "corrected", LOG_CORRECTABLE }, { "correctable", LOG_CORRECTABLE },
		{ "uncorrected", LOG_UNCORRECTABLE }, { "uncorrectable", LOG_UNCORRECTABLE },
		{ "non-fatal", LOG_NON_FATAL }, { "recoverable", LOG_NON_FATAL },
		{ "err_nonfatal", LOG_NON_FATAL },
		{ "fatal", LOG_FATAL }, { "err_fatal", LOG_FATAL },
	};

	for (size_t i = 0; i < ARRAY_SIZE(names); i++)
		if (tolower((u8)word->text[0]) == names[i].word[0] &&
		    log_word_is(word, names[i].word))
			return names[i].severity;
	return LOG_UNRATED;
}

/* Whether a word begins the next message, or the next part of this one. */
static bool ends_description(const struct log_reader *reader, const struct log_word *word)
{
	const struct log_report *report = &reader->report;

	if (word->device.known || word->before == '[' || reader->line > report->last_line + 1)
		return true;
	/* "(Requester ID)" is the last of the driver's line. */
	if (log_word_is(word, "id"))
		return true;
	if (!word->index &&
	    (isdigit((u8)word->text[0]) || strcmp(reader->time, report->entry.time) != 0))
		return true;
	return log_just_heard(reader, "tlp header") || log_just_heard(reader, "bus error") ||
	       log_just_heard(reader, "status/mask") || log_word_is(word, "aer_event");
}

/* The severity and the errors' names, as far as the end of the message. */
static bool describing_words(struct log_reader *reader, const struct log_word *word)
{
	struct log_entry *entry = &reader->report.entry;
	const struct log_error *error;

	if (log_word_is(word, "inaccessible") || log_word_is(word, "unaccessible"))
		entry->errors |= BIT_ULL(LOG_ERROR_INACCESSIBLE);
	if (word->device.known && !entry->reporter.known && reader->line == entry->line) {
		entry->reporter = word->device;
		reader->speaker = word->device;
		reader->speaker_line = reader->line;
		return true;
	}
	if (ends_description(reader, word))
		return false;

	log_report_rate(reader, severity_named(word));
	error = log_error_just_heard(reader, -1);
	if (error)
		entry->errors |= tc_error_bit(error);
	return true;
}

static void bus_error(struct log_reader *reader, const struct log_word *word)
{
	log_report_open(reader, LOG_DETAILED, &reader->speaker);
	reader->report.entry.severity = LOG_UNRATED;
}

static void traced_error(struct log_reader *reader, const struct log_word *word)
{
	log_report_open(reader, LOG_SUSPECTED, &nobody);
}

/* rasdaemon's "Corrected error: Bad TLP", and with a count "4 Corrected errors: Bad TLP" */
static void listed_error(struct log_reader *reader, const struct log_word *word)
{
	bool counted = reader->argument && reader->number && word->index <= SEVERITY_REACH;

	if (word->after != ':' || reader->severity_age != 1) {
		reader->listener = NULL;
		return;
	}
	log_report_open(reader, counted ? LOG_ANNOUNCED : LOG_SUSPECTED, &reader->speaker);
	log_report_rate(reader, reader->severity);
	if (counted)
		reader->report.entry.count = reader->number;
}

/* "from 0000:01:00.0", or in old kernels "id=0100" */
static bool source_words(struct log_reader *reader, const struct log_word *word)
{
	struct log_device *reporter = &reader->report.entry.reporter;
	u64 id;

	if (log_word_is(word, "from") || log_word_is(word, "id"))
		return true;
	reader->listener = NULL;
	if (word->device.known)
		*reporter = word->device;
	else if (word->before == '=' && word->length == 4 && log_word_hex(word, &id))
		*reporter = (struct log_device){ reporter->domain, id, true };
	return word->device.known;
}

static void announcement(struct log_reader *reader, const struct log_word *word)
{
	if (reader->severity_age > SEVERITY_REACH || reader->severity == LOG_UNRATED) {
		reader->listener = NULL;
		return;
	}
	log_report_open(reader, LOG_ANNOUNCED, &reader->speaker);
	log_report_rate(reader, reader->severity);
}

static void containment(struct log_reader *reader, const struct log_word *word)
{
	log_report_open(reader, LOG_ANNOUNCED, &reader->speaker);
	reader->report.entry.errors = BIT_ULL(LOG_ERROR_CONTAINED);
}

/* "DPC: ERR_FATAL detected", or "containment event, status:0x1f05, ERR_FATAL received" */
static void containment_cause(struct log_reader *reader, const struct log_word *word)
{
	if (reader->report.entry.errors == BIT_ULL(LOG_ERROR_CONTAINED))
		log_report_rate(reader, reader->severity);
}

/* The record's severity stands some lines above its section. */
static void firmware_record(struct log_reader *reader, const struct log_word *word)
{
	log_report_open(reader, LOG_ANNOUNCED, &nobody);
	log_report_rate(reader, reader->severity);
	reader->report.firmware = true;
}

static bool firmware_device(struct log_reader *reader, const struct log_word *word)
{
	reader->listener = NULL;
	if (!word->device.known)
		return false;
	log_report_join(reader, &word->device);
	return true;
}

static bool register_value(struct log_reader *reader, const struct log_word *word)
{
	struct log_report *report = &reader->report;
	u32 value;

	reader->listener = NULL;
	if (!log_word_dw(word, &value))
		return false;
	log_report_join(reader, &reader->speaker);
	if (report->stage == LOG_ANNOUNCED)
		report->stage = LOG_DETAILED;
	report->value[reader->argument] = value;
	if (reader->argument == LOG_FATAL_BITS)
		report->has_fatal_bits = true;
	return true;
}

/* "00100000/00000000" */
static bool status_and_mask(struct log_reader *reader, const struct log_word *word)
{
	char *end;
	u32 status = strtoul(word->text, &end, 16);

	reader->listener = NULL;
	if (end != word->text + 8 || *end != '/')
		return false;
	log_report_join(reader, &reader->speaker);
	reader->report.value[LOG_STATUS_EITHER] = status;
	reader->report.value[LOG_MASK_EITHER] = strtoul(end + 1, NULL, 16);
	return true;
}

/* The AER driver prints what firmware has handed it, often after firmware's own record. */
static void relayed_error(struct log_reader *reader, const struct log_word *word)
{
	log_report_open(reader, LOG_DETAILED, &reader->speaker);
	if (reader->relayed.known && tc_same_device(&reader->relayed, &reader->speaker))
		reader->report.entry.count = 0;
	reader->relayed = nobody;
}

static bool first_mark(struct log_reader *reader, const struct log_word *word)
{
	if (log_word_is(word, "error"))
		return true;
	reader->listener = NULL;
	if (!log_word_is(word, "first"))
		return false;
	reader->report.entry.error = &tc_errors[reader->argument];
	return true;
}

/* The name after "[20]", for at most &log_reader.argument words. */
static bool bit_name(struct log_reader *reader, const struct log_word *word)
{
	const struct log_error *error = log_error_just_heard(reader, (int)reader->number);

	if (!error)
		return reader->argument-- && !word->device.known && word->before != '[' &&
		       !log_just_heard(reader, "tlp header");

	/* Where only these lines were kept, a bit that comes again is the next report's. */
	log_report_join(reader, &reader->speaker);
	if (reader->report.entry.errors & tc_error_bit(error))
		log_report_open(reader, LOG_DETAILED, &reader->speaker);
	reader->report.entry.errors |= tc_error_bit(error);
	reader->argument = (int)(error - tc_errors);
	reader->listener = first_mark;
	return true;
}

/* Takes note of the words that mean something whatever follows them. */
void log_kernel_word(struct log_reader *reader, const struct log_word *word)
{
	bool is_number = word->length < 10 && strspn(word->text, "0123456789") == word->length;
	enum log_severity severity = severity_named(word);

	reader->severity_age++;
	if (severity != LOG_UNRATED) {
		reader->severity = severity;
		reader->severity_age = 0;
	}
	if (!word->index)
		reader->number = is_number ? strtoul(word->text, NULL, 10) : 0;
	if (is_number && word->length <= 2 && word->before == '[' && word->after == ']') {
		reader->number = strtoul(word->text, NULL, 10);
		reader->argument = 5;
		reader->listener = bit_name;
	}
}

const struct log_phrase log_kernel_phrases[] = {
	LOG_PHRASE("error received", announcement, source_words),
	LOG_PHRASE("error message received", announcement, source_words),
	LOG_PHRASE("bus error severity", bus_error, describing_words),
	LOG_PHRASE("status/mask", NULL, status_and_mask),

	LOG_PHRASE("section_type pcie error", firmware_record),
	LOG_PHRASE("device_id", NULL, firmware_device),
	LOG_PHRASE("aer_cor_status", NULL, register_value, LOG_STATUS + LOG_AER_CORRECTABLE),
	LOG_PHRASE("aer_cor_mask", NULL, register_value, LOG_MASK + LOG_AER_CORRECTABLE),
	LOG_PHRASE("aer_uncor_status", NULL, register_value, LOG_STATUS + LOG_AER_UNCORRECTABLE),
	LOG_PHRASE("aer_uncor_mask", NULL, register_value, LOG_MASK + LOG_AER_UNCORRECTABLE),
	LOG_PHRASE("aer_uncor_severity", NULL, register_value, LOG_FATAL_BITS),
	LOG_PHRASE("aer_status", relayed_error, register_value, LOG_STATUS_EITHER),
	LOG_PHRASE("aer_mask", NULL, register_value, LOG_MASK_EITHER),

	LOG_PHRASE("containment event", containment),
	LOG_PHRASE("err_fatal", containment_cause),
	LOG_PHRASE("err_nonfatal", containment_cause),
	LOG_PHRASE("rp_pio_status", NULL, register_value, LOG_STATUS + LOG_RP_PIO),
	LOG_PHRASE("rp_pio_mask", NULL, register_value, LOG_MASK + LOG_RP_PIO),

	LOG_PHRASE("aer_event", traced_error, describing_words),
	LOG_PHRASE("error", listed_error, describing_words, false),
	LOG_PHRASE("errors", listed_error, describing_words, true),
	{}
};
