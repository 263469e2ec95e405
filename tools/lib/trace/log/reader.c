// SPDX-License-Identifier: GPL-2.0-only
/* From bytes to the lines that are worth reading. */
#include "lib/trace/log/reader.h"

/* A paste may begin in the middle of a report, where lines have no cue. */
#define OPENING_LINES	16

/**
 * tc_log_create() - start on a text
 * @regions: receives the BARs that the text describes, as they are met
 * @found: called for each entry, in the order of the text
 * @context: for @found
 *
 * Return: a reader, or NULL if memory is short.
 */
struct log_reader *tc_log_create(struct log_regions *regions, log_entry_fn found,
				 void *context)
{
	struct log_reader *reader = calloc(1, sizeof(*reader));

	if (!reader)
		return NULL;
	reader->regions = regions;
	reader->found = found;
	reader->context = context;
	reader->line = 1;
	log_watch(reader, OPENING_LINES);
	return reader;
}

void tc_log_destroy(struct log_reader *reader)
{
	free(reader);
}

/* Says that each line of bare hex has its DWs in reverse order. */
void log_reader_set_dw0_last(struct log_reader *reader, bool dw0_last)
{
	reader->dw0_last = dw0_last;
}

/* A message may have been wrapped before its cue, so a skipped line gets a second chance. */
static void keep_skipped(struct log_reader *reader, const char *line, const char *end)
{
	reader->skipped_size = min_t(size_t, end - line, sizeof(reader->skipped));
	memcpy(reader->skipped, end - reader->skipped_size, reader->skipped_size);
}

static void read_line(struct log_reader *reader, const char *line, const char *end)
{
	if (reader->skipped_size) {
		reader->line--;
		log_read_line(reader, reader->skipped, reader->skipped_size);
		reader->line++;
		reader->skipped_size = 0;
	}
	log_read_line(reader, line, end - line);
}

static bool is_wanted(struct log_reader *reader, const char *line, const char *end, const char *cue)
{
	/* The phrase that a cue belongs to may go on in the next line. */
	if (cue < end)
		log_watch(reader, 1);
	return reader->line <= reader->watch_until || reader->line <= reader->report.end_line ||
	       log_starts_with_cue(line, end);
}

/* Reads a line too long to keep as far as its last gap, as if it had been wrapped there. */
static void make_room(struct log_reader *reader)
{
	const char *gap = memrchr(reader->partial, '\r', LOG_MAX_LINE) ?:
			  memrchr(reader->partial, ' ', LOG_MAX_LINE);
	size_t taken = gap ? (size_t)(gap - reader->partial) + 1 : LOG_MAX_LINE;

	read_line(reader, reader->partial, reader->partial + taken);
	log_watch(reader, 0);
	reader->partial_size = LOG_MAX_LINE - taken;
	memmove(reader->partial, reader->partial + taken, reader->partial_size);
}

static void add_partial(struct log_reader *reader, const char *text, const char *end)
{
	while (text < end) {
		size_t size;

		if (reader->partial_size == LOG_MAX_LINE)
			make_room(reader);
		size = min_t(size_t, end - text, LOG_MAX_LINE - reader->partial_size);
		memcpy(reader->partial + reader->partial_size, text, size);
		reader->partial_size += size;
		text += size;
	}
}

static void end_partial(struct log_reader *reader)
{
	const char *line = reader->partial, *end = line + reader->partial_size;

	if (is_wanted(reader, line, end, log_find_cue(line, end)))
		read_line(reader, line, end);
	else
		keep_skipped(reader, line, end);
	reader->partial_size = 0;
	reader->line++;
}

/* Takes the whole lines of ordinary length from @line on, in place. Returns what is left. */
static const char *take_lines(struct log_reader *reader, const char *line, const char *end,
			      const char **cue)
{
	const char *skipped = NULL, *newline;

	for (; (newline = memchr(line, '\n', end - line)); line = newline + 1, reader->line++) {
		if (newline - line > LOG_MAX_LINE)
			break;
		if (!*cue || *cue < line)
			*cue = log_find_cue(line, end);
		if (!is_wanted(reader, line, newline, *cue)) {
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
	return line;
}

/**
 * tc_log_feed() - read the next piece of the text
 * @reader: the reader
 * @text: any bytes; where the pieces are cut makes no difference
 * @size: how many
 */
void tc_log_feed(struct log_reader *reader, const char *text, size_t size)
{
	const char *end = text + size, *cue = NULL;

	while (text < end) {
		const char *newline;

		if (!reader->partial_size)
			text = take_lines(reader, text, end, &cue);
		newline = memchr(text, '\n', end - text);
		add_partial(reader, text, newline ?: end);
		if (!newline)
			break;
		end_partial(reader);
		text = newline + 1;
	}
}

/**
 * tc_log_pause() - deliver what is held back, since the text has stopped coming
 * @reader: the reader
 *
 * Nothing marks the end of a report, so only the next line shows that it is over.
 * A caller that follows a live log calls this when none has come for a while.
 */
void tc_log_pause(struct log_reader *reader)
{
	log_report_pause(reader);
}

/**
 * tc_log_finish() - end the text, and deliver what is held back
 * @reader: the reader
 *
 * Return: the number of lines.
 */
u64 tc_log_finish(struct log_reader *reader)
{
	if (reader->partial_size)
		end_partial(reader);
	log_report_expire(reader, U64_MAX);
	return reader->line - 1;
}

/* Whether the text had "lspci -x" output, in whose registers errors may lie unseen. */
bool log_reader_met_dump(const struct log_reader *reader)
{
	return reader->met_dump;
}
