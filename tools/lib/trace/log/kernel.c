// SPDX-License-Identifier: GPL-2.0-only
/* Parsers for the kernel's error messages (AER, GHES, DPC, aer_event), and rasdaemon's. */
#include "lib/trace/log/reader.h"
#include "tlp/text.h"

/* In words, as in "Uncorrected (Non-Fatal) error message received" */
#define SEVERITY_DISTANCE	3
/* In the name of an error */
#define MAX_NAME_WORDS	5

static const struct log_device no_device;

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
		    tc_word_is(word, names[i].word))
			return names[i].severity;
	return LOG_UNRATED;
}

/*
 * The error that the last words name, or NULL. If @bit is not negative, the error must
 * have that bit, and its mnemonic counts too. Without a bit, "TLP" or "Timeout" could
 * mean anything.
 */
static const struct log_error *error_just_named(const struct log_reader *reader, int bit)
{
	for (const struct log_error *error = tc_errors; error < tc_errors + LOG_ERROR_UNKNOWN;
	     error++) {
		if (bit >= 0 && error->bit != bit)
			continue;
		if ((bit >= 0 && tc_last_words_are(reader, error->name)) ||
		    tc_last_words_are(reader, error->title) ||
		    (error->alias && tc_last_words_are(reader, error->alias)))
			return error;
	}
	return NULL;
}

/* Whether a word begins the next message, or the next part of this one. */
static bool ends_description(const struct log_reader *reader, const struct log_word *word)
{
	const struct log_report *report = &reader->report;

	if (word->device.known || word->before == '[' || reader->line > report->last_line + 1)
		return true;
	/* "(Requester ID)" is the last of the driver's line. */
	if (tc_word_is(word, "id"))
		return true;
	if (!word->index &&
	    (isdigit((u8)word->text[0]) || strcmp(reader->time, report->record.time) != 0))
		return true;
	return tc_last_words_are(reader, "tlp header") || tc_last_words_are(reader, "bus error") ||
	       tc_last_words_are(reader, "status/mask") || tc_word_is(word, "aer_event");
}

/* The severity and the errors' names, until the end of the message. */
bool tc_aer_description(struct log_reader *reader, const struct log_word *word)
{
	struct trace_record *record = &reader->report.record;
	const struct log_error *error;

	if (tc_word_is(word, "inaccessible") || tc_word_is(word, "unaccessible"))
		record->errors |= BIT_ULL(LOG_ERROR_INACCESSIBLE);
	if (word->device.known && !record->reporter.known && reader->line == record->line) {
		record->reporter = word->device;
		reader->sender = word->device;
		reader->sender_line = reader->line;
		return true;
	}
	if (ends_description(reader, word))
		return false;

	tc_report_set_severity(reader, severity_named(word));
	error = error_just_named(reader, -1);
	if (error)
		record->errors |= tc_error_bit(error);
	return true;
}

void tc_aer_bus_error(struct log_reader *reader, const struct log_word *word)
{
	tc_report_open(reader, LOG_DETAILED, &reader->sender);
	reader->report.record.severity = LOG_UNRATED;
}

void tc_aer_event(struct log_reader *reader, const struct log_word *word)
{
	tc_report_open(reader, LOG_POSSIBLE, &no_device);
}

/* rasdaemon's "Corrected error: Bad TLP", and with a count "4 Corrected errors: Bad TLP" */
void tc_rasdaemon_error(struct log_reader *reader, const struct log_word *word)
{
	bool counted = reader->argument && reader->number && word->index <= SEVERITY_DISTANCE;

	if (reader->severity_age != 1) {
		reader->parser = NULL;
		return;
	}
	tc_report_open(reader, counted ? LOG_ANNOUNCED : LOG_POSSIBLE, &reader->sender);
	tc_report_set_severity(reader, reader->severity);
	if (counted)
		reader->report.record.count = reader->number;
}

/* "from 0000:01:00.0", or in old kernels "id=0100" */
bool tc_aer_source(struct log_reader *reader, const struct log_word *word)
{
	struct log_device *reporter = &reader->report.record.reporter;
	u64 id;

	if (tc_word_is(word, "from") || tc_word_is(word, "id"))
		return true;
	reader->parser = NULL;
	if (word->device.known)
		*reporter = word->device;
	else if (word->before == '=' && word->length == 4 && !tlp_parse_hex(word->text, &id))
		*reporter = (struct log_device){ reporter->domain, id, true };
	return word->device.known;
}

void tc_aer_received(struct log_reader *reader, const struct log_word *word)
{
	if (reader->severity_age > SEVERITY_DISTANCE || reader->severity == LOG_UNRATED) {
		reader->parser = NULL;
		return;
	}
	tc_report_open(reader, LOG_ANNOUNCED, &reader->sender);
	tc_report_set_severity(reader, reader->severity);
}

void tc_dpc_event(struct log_reader *reader, const struct log_word *word)
{
	tc_report_open(reader, LOG_ANNOUNCED, &reader->sender);
	reader->report.record.errors = BIT_ULL(LOG_ERROR_CONTAINED);
}

/* "DPC: ERR_FATAL detected", or "containment event, status:0x1f05, ERR_FATAL received" */
void tc_dpc_cause(struct log_reader *reader, const struct log_word *word)
{
	if (reader->report.record.errors == BIT_ULL(LOG_ERROR_CONTAINED))
		tc_report_set_severity(reader, reader->severity);
}

/* The record's severity stands some lines above its section. */
void tc_ghes_section(struct log_reader *reader, const struct log_word *word)
{
	tc_report_open(reader, LOG_ANNOUNCED, &no_device);
	tc_report_set_severity(reader, reader->severity);
	reader->report.firmware = true;
}

bool tc_ghes_device(struct log_reader *reader, const struct log_word *word)
{
	reader->parser = NULL;
	if (!word->device.known)
		return false;
	tc_report_join(reader, &word->device);
	return true;
}

bool tc_aer_register(struct log_reader *reader, const struct log_word *word)
{
	struct log_report *report = &reader->report;
	u32 value;

	reader->parser = NULL;
	if (!tc_word_dw(word, &value))
		return false;
	tc_report_join(reader, &reader->sender);
	if (report->stage == LOG_ANNOUNCED)
		report->stage = LOG_DETAILED;
	report->value[reader->argument] = value;
	if (reader->argument == LOG_FATAL_BITS)
		report->has_fatal_bits = true;
	return true;
}

/* "00100000/00000000" */
bool tc_aer_status_and_mask(struct log_reader *reader, const struct log_word *word)
{
	char *end;
	u32 status = strtoul(word->text, &end, 16);

	reader->parser = NULL;
	if (end != word->text + 8 || *end != '/')
		return false;
	tc_report_join(reader, &reader->sender);
	reader->report.value[LOG_STATUS_EITHER] = status;
	reader->report.value[LOG_MASK_EITHER] = strtoul(end + 1, NULL, 16);
	return true;
}

/* The AER driver prints what firmware has passed to it, often after firmware's own record. */
void tc_aer_from_firmware(struct log_reader *reader, const struct log_word *word)
{
	tc_report_open(reader, LOG_DETAILED, &reader->sender);
	if (reader->firmware_device.known &&
	    tc_same_device(&reader->firmware_device, &reader->sender))
		reader->report.record.count = 0;
	reader->firmware_device = no_device;
}

static bool parse_first_marker(struct log_reader *reader, const struct log_word *word)
{
	if (tc_word_is(word, "error"))
		return true;
	reader->parser = NULL;
	if (!tc_word_is(word, "first"))
		return false;
	reader->report.record.error = &tc_errors[reader->argument];
	return true;
}

/* "[20]" */
void tc_aer_bit(struct log_reader *reader, const struct log_word *word)
{
	reader->number = strtoul(word->text, NULL, 10);
	reader->argument = MAX_NAME_WORDS;
}

/* The name after "[20]", for at most &log_reader.argument words. */
bool tc_aer_bit_name(struct log_reader *reader, const struct log_word *word)
{
	const struct log_error *error = error_just_named(reader, (int)reader->number);

	if (!error)
		return reader->argument-- && !word->device.known && word->before != '[' &&
		       !tc_last_words_are(reader, "tlp header");

	/* If only these lines were pasted, a repeated bit starts a new report. */
	tc_report_join(reader, &reader->sender);
	if (reader->report.record.errors & tc_error_bit(error))
		tc_report_open(reader, LOG_DETAILED, &reader->sender);
	reader->report.record.errors |= tc_error_bit(error);
	reader->argument = (int)(error - tc_errors);
	reader->parser = parse_first_marker;
	return true;
}

/* Remembers a severity, and a number that begins a line, for a phrase that may follow. */
void tc_kernel_word(struct log_reader *reader, const struct log_word *word)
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
}
