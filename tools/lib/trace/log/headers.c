// SPDX-License-Identifier: GPL-2.0-only
/* Parsers for the DWs of a TLP: header logs, tlpcraft's tracepoints, PCILeech. */
#include "lib/trace/log/reader.h"
#include "tlp/text.h"

#define FLIT_HEADER_LOG_SIZE	56

static const char *const tracepoints[] = { "request", "completion", "hop" };

/* Prefixes are logged after the header, and travel before it. Unused slots read 0. */
static void add_prefix(struct log_reader *reader, u32 prefix)
{
	struct log_report *report = &reader->report;
	u8 *header = reader->wire + report->prefix_size;

	if (!prefix || report->prefix_size == sizeof(prefix) * TLP_MAX_END_END ||
	    report->record.form != LOG_HEADER_LOG || report->flit)
		return;
	memmove(header + 4, header, report->record.size - report->prefix_size);
	put_unaligned_be32(prefix, header);
	report->prefix_size += 4;
	report->record.size += 4;
	tc_report_extend(reader);
}

bool tc_header_prefixes(struct log_reader *reader, const struct log_word *word)
{
	u32 prefix;

	/* "TLP Prefix Header: dw0, 0x91000005" */
	if (word->length == 3 && !strncasecmp(word->text, "dw", 2))
		return true;
	if (!tc_word_dw(word, &prefix))
		return false;
	add_prefix(reader, prefix);
	return true;
}

static bool header_dw(const struct log_reader *reader, const struct log_word *word, u32 *dw)
{
	u64 value;

	if (tc_word_dw(word, dw))
		return true;
	if (word->before != '{' && !reader->report.braced)
		return false;
	if (strncasecmp(word->text, "0x", 2) != 0 || tlp_parse_hex(word->text, &value))
		return false;
	*dw = value;
	return value <= U32_MAX;
}

static bool more_header_words(struct log_reader *reader, const struct log_word *word)
{
	size_t full = reader->report.flit ? FLIT_HEADER_LOG_SIZE : HEADER_LOG_SIZE;
	u32 dw;

	if (reader->report.record.size >= full || !header_dw(reader, word, &dw))
		return false;
	tc_report_add_dw(reader, dw);
	if (reader->report.record.size == full)
		reader->parser = NULL;
	return true;
}

/* "TLP Header" is also plain English, so nothing happens before the first DW. */
bool tc_header_log(struct log_reader *reader, const struct log_word *word)
{
	bool from_lspci = reader->argument & HEADER_FROM_LSPCI;
	u32 dw;

	if (tc_word_is(word, "flit")) {
		reader->argument |= HEADER_IN_FLIT_MODE;
		return true;
	}
	if (tc_word_is(word, "log"))
		return true;
	if (!header_dw(reader, word, &dw))
		return false;

	tc_report_join(reader, from_lspci && reader->listed.known ? &reader->listed :
								   &reader->sender);
	reader->report.record.form = LOG_HEADER_LOG;
	reader->report.flit = reader->argument & HEADER_IN_FLIT_MODE ||
			      (from_lspci && reader->listed_flit);
	reader->report.braced = word->before == '{';
	tc_report_add_dw(reader, dw);
	tc_log_end_message(reader);
	reader->parser = more_header_words;
	return true;
}

/* "(Flit)" may also follow the DWs. */
void tc_header_flit(struct log_reader *reader, const struct log_word *word)
{
	struct log_report *report = &reader->report;

	if (report->record.form == LOG_HEADER_LOG &&
	    reader->line <= report->last_line + !word->index)
		report->flit = true;
}

static bool wire_words(struct log_reader *reader, const struct log_word *word)
{
	u32 dw;

	if (!tc_word_dw(word, &dw)) {
		tc_report_close(reader);
		return false;
	}
	tc_report_add_dw(reader, dw);
	if (reader->report.record.size == reader->report.whole_size) {
		reader->parser = NULL;
		tc_report_close(reader);
	}
	return true;
}

/* Of an event's fields only "size=N" and "wire=" matter. */
bool tc_tracepoint_fields(struct log_reader *reader, const struct log_word *word)
{
	u64 size;

	if (reader->argument && !tlp_parse_decimal(word->text, &size))
		reader->report.whole_size = size;
	reader->argument = word->after == '=' && tc_word_is(word, "size");
	if (word->after == '=' && tc_word_is(word, "wire"))
		reader->parser = wire_words;
	return reader->line <= reader->report.record.line + 2 &&
	       strncmp(word->text, "tlpcraft_", strlen("tlpcraft_")) != 0;
}

void tc_tracepoint(struct log_reader *reader, const struct log_word *word)
{
	tc_report_open(reader, LOG_POSSIBLE, &(struct log_device){});
	reader->report.record.label = tracepoints[reader->argument];
	reader->report.record.form = LOG_WHOLE;
	reader->argument = 0;
}

/* PCILeech describes a packet on one line, and dumps it on the next. */
void tc_pcileech_direction(struct log_reader *reader, const struct log_word *word)
{
	if (word->index)
		return;
	reader->direction = reader->argument ? "TX" : "RX";
	reader->direction_line = reader->line;
}
