// SPDX-License-Identifier: GPL-2.0-only
/* One line: remove what terminals and mailers added, and find its time. */
#include "lib/trace/log/reader.h"

/* A time further in than this is part of the message. */
#define MAX_TIME_COLUMN	96

/* How many more lines a wrapped message may take */
#define WRAPPED_LINES	2

/* 9 is a digit, A a letter, and + any more of the character before. */
static const char *const time_shapes[] = {
	"9+.999999",			/* dmesg, ftrace */
	"AAA AAA +9+ 99:99:99 9999",	/* dmesg -T */
	"AAA +9+ 99:99:99",		/* syslog, journalctl */
	"9999-99-99T99:99:99",		/* ISO 8601 */
	"9999-99-99 99:99:99",		/* rasdaemon */
};

static bool fits(char shape, char c)
{
	if (shape == '9')
		return isdigit((u8)c);
	return shape == 'A' ? isalpha((u8)c) : c == shape;
}

/* How much of @text has the shape; 0 if it does not. */
static size_t match_shape(const char *text, const char *shape)
{
	const char *at = text;

	for (; *shape; shape++) {
		if (*shape == '+')
			while (fits(shape[-1], *at))
				at++;
		else if (!fits(*shape, *at++))
			return 0;
	}
	return at - text;
}

static size_t time_length(const char *text)
{
	for (size_t i = 0; i < ARRAY_SIZE(time_shapes); i++) {
		size_t length = match_shape(text, time_shapes[i]);

		if (!length)
			continue;
		/* Fractions and the zone */
		length += strspn(text + length, "0123456789.,+-:Z");
		return isalnum((u8)text[length - 1]) ? length : length - 1;
	}
	return 0;
}

/* A line with a time begins a new message. One without may be the rest of the last. */
static void note_time(struct log_reader *reader, const char *line)
{
	for (const char *at = line; *at && at < line + MAX_TIME_COLUMN; at++) {
		size_t length;

		if (!isalnum((u8)*at) || (at > line && at[-1] != ' ' && at[-1] != '['))
			continue;
		length = time_length(at);
		if (length) {
			length = min_t(size_t, length, LOG_TIME_SIZE - 1);
			memcpy(reader->time, at, length);
			reader->time[length] = '\0';
			reader->sender = (struct log_device){};
			reader->sender_line = reader->line;
			return;
		}
	}
	if (reader->line > reader->sender_line + WRAPPED_LINES)
		tc_log_end_message(reader);
}

/* Where the next message begins in a paste that has lost its line ends, or NULL. */
static char *next_message(char *line)
{
	bool first = true;

	for (char *at = strchr(line, '['); at; at = strchr(at + 1, '[')) {
		if (!match_shape(at + 1 + strspn(at + 1, " "), "9+.999999]"))
			continue;
		if (!first && at[-1] == ' ')
			return at;
		first = false;
	}
	return NULL;
}

static void read_message(struct log_reader *reader, char *text)
{
	text += strspn(text, " >+|*`");
	/* Hex that a phrase is waiting for has been wrapped, and is not bare. */
	if (!reader->parser && tc_log_read_hex_line(reader, text)) {
		tc_log_read_ahead(reader, 1);
		return;
	}

	tc_log_end_hex(reader);
	if (reader->listed.known && !strncmp(text, "00: ", 4))
		reader->has_config_dump = true;
	if (*text && *text != '#' && reader->text_lines < 2)
		reader->text_lines++;
	if (reader->text_lines < 2)
		tc_log_read_ahead(reader, 1);
	note_time(reader, text);
	tc_log_read_words(reader, text);
	if (reader->parser)
		tc_log_read_ahead(reader, 1);
}

static void read_messages(struct log_reader *reader, char *text)
{
	for (char *next; (next = next_message(text)); text = next) {
		next[-1] = '\0';
		read_message(reader, text);
	}
	read_message(reader, text);
}

/* The last byte of the escape sequence at @at, as colours are made of. */
static const char *skip_escape(const char *at, const char *end)
{
	if (end - at < 3 || at[1] != '[')
		return at;
	for (at += 2; at < end - 1 && *at >= ' ' && *at < '@';)
		at++;
	return at;
}

/*
 * All that the reader looks for is printable ASCII. Everything else, from tabs
 * and no-break spaces to a byte order mark, becomes a space here, and so cannot
 * reach a record.
 */
void tc_log_read_line(struct log_reader *reader, const char *line, size_t size)
{
	const char *end = line + size;
	char *out = reader->clean;

	tc_report_expire(reader, reader->line);

	for (const char *at = line; at < end; at++) {
		if (*at == LOG_ESCAPE) {
			at = skip_escape(at, end);
		} else if (*at == '\r' && at + 1 < end && at[1] != '\r') {
			*out = '\0';
			read_messages(reader, reader->clean);
			out = reader->clean;
			reader->line++;
		} else {
			*out++ = (char)(*at > ' ' && *at <= '~' ? *at : ' ');
		}
	}
	*out = '\0';
	read_messages(reader, reader->clean);
}
