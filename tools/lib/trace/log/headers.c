// SPDX-License-Identifier: GPL-2.0-only
/* The phrases that a TLP's words follow: header logs, tlpcraft's tracepoints, PCILeech. */
#include "lib/trace/log/reader.h"
#include "tlp/text.h"

#define HEADER_LOG_SIZE		16
#define FLIT_HEADER_LOG_SIZE	56

static const char *const tracepoints[] = { "request", "completion", "hop" };

/* Prefixes are logged after the header, and travel before it. Unused slots read 0. */
static void add_prefix(struct log_reader *reader, u32 prefix)
{
	struct log_bytes *bytes = &reader->bytes;
	u8 *header = bytes->data + bytes->prefix_size;

	if (!prefix || bytes->prefix_size == sizeof(prefix) * TLP_MAX_END_END ||
	    reader->report.entry.form != LOG_HEADER_LOG || reader->report.entry.flit)
		return;
	memmove(header + 4, header, bytes->size - bytes->prefix_size);
	put_unaligned_be32(prefix, header);
	bytes->prefix_size += 4;
	bytes->size += 4;
	log_report_touch(reader);
}

static bool prefix_words(struct log_reader *reader, const struct log_word *word)
{
	u32 prefix;

	/* "TLP Prefix Header: dw0, 0x91000005" */
	if (word->length == 3 && !strncasecmp(word->text, "dw", 2))
		return true;
	if (!log_word_dw(word, &prefix))
		return false;
	add_prefix(reader, prefix);
	return true;
}

static bool header_dw(const struct log_reader *reader, const struct log_word *word, u32 *dw)
{
	u64 value;

	if (log_word_dw(word, dw))
		return true;
	if (word->before != '{' && !reader->bytes.braced)
		return false;
	if (strncasecmp(word->text, "0x", 2) != 0 || !log_word_hex(word, &value))
		return false;
	*dw = value;
	return value <= U32_MAX;
}

static bool more_header_words(struct log_reader *reader, const struct log_word *word)
{
	size_t full = reader->report.entry.flit ? FLIT_HEADER_LOG_SIZE : HEADER_LOG_SIZE;
	u32 dw;

	if (reader->bytes.size >= full || !header_dw(reader, word, &dw))
		return false;
	log_report_add_dw(reader, dw);
	if (reader->bytes.size == full)
		reader->listener = NULL;
	return true;
}

enum {
	FROM_SPEAKER = BIT(0),
	IN_FLIT_MODE = BIT(1),
};

/* "TLP Header" is also plain English, so nothing happens before the first DW. */
static bool header_words(struct log_reader *reader, const struct log_word *word)
{
	bool listed = !(reader->argument & FROM_SPEAKER) && reader->listed.known;
	struct log_entry *entry = &reader->report.entry;
	u32 dw;

	if (log_word_is(word, "flit")) {
		reader->argument |= IN_FLIT_MODE;
		return true;
	}
	if (log_word_is(word, "log"))
		return true;
	if (!header_dw(reader, word, &dw))
		return false;

	log_report_join(reader, listed ? &reader->listed : &reader->speaker);
	entry->form = LOG_HEADER_LOG;
	entry->flit = reader->argument & IN_FLIT_MODE ||
		      (!(reader->argument & FROM_SPEAKER) && reader->listed_flit);
	reader->bytes.braced = word->before == '{';
	log_report_add_dw(reader, dw);
	log_end_message(reader);
	reader->listener = more_header_words;
	return true;
}

/* The mark may also follow the words. */
static void flit_mark(struct log_reader *reader, const struct log_word *word)
{
	struct log_report *report = &reader->report;

	if (word->before == '(' && report->entry.form == LOG_HEADER_LOG &&
	    reader->line <= report->last_line + !word->index)
		report->entry.flit = true;
}

static bool wire_words(struct log_reader *reader, const struct log_word *word)
{
	u32 dw;

	if (!log_word_dw(word, &dw)) {
		log_report_close(reader);
		return false;
	}
	log_report_add_dw(reader, dw);
	if (reader->bytes.size == reader->bytes.promised) {
		reader->listener = NULL;
		log_report_close(reader);
	}
	return true;
}

/* Of an event's fields only "size=N" and "wire=" matter. */
static bool tracepoint_words(struct log_reader *reader, const struct log_word *word)
{
	u64 size;

	if (reader->argument && !tlp_parse_decimal(word->text, &size))
		reader->bytes.promised = size;
	reader->argument = word->after == '=' && log_word_is(word, "size");
	if (word->after == '=' && log_word_is(word, "wire"))
		reader->listener = wire_words;
	return reader->line <= reader->report.entry.line + 2 &&
	       strncmp(word->text, "tlpcraft_", strlen("tlpcraft_")) != 0;
}

static void tracepoint(struct log_reader *reader, const struct log_word *word)
{
	log_report_open(reader, LOG_SUSPECTED, &(struct log_device){});
	reader->report.entry.label = tracepoints[reader->argument];
	reader->report.entry.form = LOG_WHOLE;
	reader->argument = 0;
}

/* PCILeech describes a packet on one line, and dumps it on the next. */
static void direction(struct log_reader *reader, const struct log_word *word)
{
	if (word->index || word->after != ':')
		return;
	reader->direction = reader->argument ? "TX" : "RX";
	reader->direction_line = reader->line;
}

const struct log_phrase log_header_phrases[] = {
	LOG_PHRASE("tlp header", NULL, header_words, FROM_SPEAKER),
	LOG_PHRASE("header log", NULL, header_words, FROM_SPEAKER),
	LOG_PHRASE("headerlog", NULL, header_words),
	LOG_PHRASE("flit", flit_mark),
	LOG_PHRASE("e-e prefixes", NULL, prefix_words),
	LOG_PHRASE("tlp prefix header", NULL, prefix_words),
	LOG_PHRASE("tlpcraft_request", tracepoint, tracepoint_words, 0),
	LOG_PHRASE("tlpcraft_completion", tracepoint, tracepoint_words, 1),
	LOG_PHRASE("tlpcraft_hop", tracepoint, tracepoint_words, 2),
	LOG_PHRASE("rx", direction, NULL, false),
	LOG_PHRASE("tx", direction, NULL, true),
	{}
};
