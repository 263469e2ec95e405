// SPDX-License-Identifier: GPL-2.0-only
/* Cutting a log into lines, and choosing the lines to read. */
#include "lib/trace/log/reader.h"

/* A paste may begin in the middle of a report, where lines have no phrase. */
#define OPENING_LINES	16
/* More than "Dec 25 19", which is all hex */
#define HEX_START_SIZE	12

/**
 * tc_log_create() - start to read a log
 * @regions: receives the BARs that the log describes, as they are found
 * @flags: &enum log_flag bits
 * @callback: called for each record, in the order of the log
 * @context: for @callback
 *
 * Return: a reader, to be released with free(); NULL if memory is short.
 */
struct log_reader *tc_log_create(struct log_regions *regions, unsigned int flags,
				 log_record_fn callback, void *context)
{
	struct log_reader *reader = calloc(1, sizeof(*reader));

	if (!reader)
		return NULL;
	reader->regions = regions;
	reader->flags = flags;
	reader->callback = callback;
	reader->context = context;
	reader->line = 1;
	tc_search_init(&reader->search);
	tc_log_read_ahead(reader, OPENING_LINES);
	return reader;
}

/* A message may have been wrapped before its phrase, so the last skipped line is kept. */
static void keep_skipped(struct log_reader *reader, const char *line, const char *end)
{
	reader->skipped_size = min_t(size_t, end - line, sizeof(reader->skipped));
	memcpy(reader->skipped, end - reader->skipped_size, reader->skipped_size);
}

static void read_line(struct log_reader *reader, const char *line, const char *end)
{
	if (reader->skipped_size) {
		reader->line--;
		tc_log_read_line(reader, reader->skipped, reader->skipped_size);
		reader->line++;
		reader->skipped_size = 0;
	}
	tc_log_read_line(reader, line, end - line);
}

/*
 * Whether a line begins as bare hex or a line of lspci might: indented, quoted, with
 * a function's address or with hex digits. Log lines begin with a time or a name.
 */
static bool may_be_hex_or_lspci(const char *line, const char *end)
{
	const char *at = line;

	if (line == end || *line == '[')
		return false;
	if (!isalnum((u8)*line))
		return *line != '<';

	if (end - line >= HEX_START_SIZE &&
	    ((line[2] == ':' && line[5] == '.') || (line[4] == ':' && line[10] == '.') ||
	     (line[5] == ':' && line[11] == '.')))
		return true;

	while (at < end && at < line + HEX_START_SIZE &&
	       (isxdigit((u8)*at) || *at <= ' ' || strchr(",_';xXhH", *at)))
		at++;
	return at == end || at == line + HEX_START_SIZE;
}

/* Reads the lines of the buffer as far as @end, which follows a newline. */
static void read_lines(struct log_reader *reader, const char *end)
{
	const char *line = reader->buffer, *skipped = NULL, *newline;
	const char *phrase = tc_search(&reader->search, line, end);

	for (; line < end; line = newline + 1, reader->line++) {
		newline = memchr(line, '\n', end - line);
		if (phrase < newline) {
			/* The phrase may continue in the next line. */
			tc_log_read_ahead(reader, 1);
			phrase = tc_search(&reader->search, newline + 1, end);
		}
		if (reader->line > reader->read_until && reader->line > reader->report.end_line &&
		    !may_be_hex_or_lspci(line, newline)) {
			skipped = line;
			continue;
		}
		if (skipped)
			keep_skipped(reader, skipped, line - 1);
		skipped = NULL;
		read_line(reader, line, newline);
	}
	if (skipped)
		keep_skipped(reader, skipped, line - 1);
}

/* Reads a line that fills the buffer up to its last space, as if it had been wrapped there. */
static const char *read_long_line(struct log_reader *reader)
{
	const char *line = reader->buffer;
	const char *last = memrchr(line, '\r', LOG_MAX_LINE) ?: memrchr(line, ' ', LOG_MAX_LINE) ?:
			   line + LOG_MAX_LINE - 1;

	read_line(reader, line, last + 1);
	tc_log_read_ahead(reader, 0);
	return last;
}

/* Reads the next piece of the log: any bytes. Where the pieces are cut makes no difference. */
void tc_log_feed(struct log_reader *reader, const char *text, size_t size)
{
	for (size_t part; size; text += part, size -= part) {
		char *free_space = reader->buffer + reader->buffered;
		const char *last;

		part = min_t(size_t, size, sizeof(reader->buffer) - reader->buffered);
		reader->buffered += part;
		last = memrchr(memcpy(free_space, text, part), '\n', part);
		if (last)
			read_lines(reader, last + 1);
		else if (reader->buffered == sizeof(reader->buffer))
			last = read_long_line(reader);
		else
			return;
		reader->buffered -= last + 1 - reader->buffer;
		memmove(reader->buffer, last + 1, reader->buffered);
	}
}

/* Ends the log and delivers the last records. Returns the number of lines. */
u64 tc_log_finish(struct log_reader *reader)
{
	if (reader->buffered)
		tc_log_feed(reader, "\n", 1);
	tc_report_expire(reader, U64_MAX);
	return reader->line - 1;
}

/* Whether the log had "lspci -x" output. That is not read, and may hold errors. */
bool tc_log_has_config_dump(const struct log_reader *reader)
{
	return reader->has_config_dump;
}
