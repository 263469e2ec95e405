// SPDX-License-Identifier: GPL-2.0-only
/*
 * inih parses the lines, but it would cut long lines and headings without a word,
 * pass over sections that have no key, and take an indented line for the rest of
 * the one before. So it is fed through a reader that trims each line and sees the
 * headings first.
 */
#include <ini.h>

#include "lib/base/inifile.h"
#include "lib/base/text.h"

static char *trim(char *text)
{
	size_t length = strlen(text);

	while (length && isspace((unsigned char)text[length - 1]))
		text[--length] = '\0';
	return text + strspn(text, " \t");
}

/* Reads a line without its comment, so that a comment may be of any length. */
static int read_line(struct inifile *file, char *text, size_t size)
{
	bool comment = false;
	size_t length = 0;
	int c;

	while ((c = tc_text_getc(file->stream)) != EOF && c != '\n') {
		if (iscntrl(c) && !isspace(c))
			return tc_inifile_error(file, "not UTF-8 text: it has a byte 0x%02x", c);
		comment |= c == '#' || c == ';';
		if (comment)
			continue;
		if (length < size - 1)
			text[length++] = (char)c;
		else if (!isspace(c))
			return tc_inifile_error(file, "the line is longer than %zu bytes",
						size - 1);
	}
	text[length] = '\0';
	return ferror(file->stream) ? tc_error_system(file->error, -errno, "read") : 0;
}

static int take_heading(struct inifile *file, char *text)
{
	char *end = strchr(text, ']');

	if (!end)
		return tc_inifile_error(file, "the heading lacks its ']'");
	if (end[1])
		return tc_inifile_error(file, "'%s' must go on a line of its own", trim(end + 1));
	*end = '\0';
	return file->section(file, trim(text + 1));
}

static char *next_line(char *buffer, int size, void *context)
{
	struct inifile *file = context;
	char *text = buffer;

	if (file->err || feof(file->stream))
		return NULL;
	file->line++;
	file->err = read_line(file, buffer, size - 1);
	if (file->err)
		return NULL;

	if (file->line == 1)
		text = tc_text_skip_mark(text);
	text = trim(text);
	if (*text == '[') {
		file->err = take_heading(file, text);
		*text = '\0';
	} else if (*text && !strpbrk(text, "=:")) {
		file->err = tc_inifile_error(file, "'%s' is neither [heading] nor KEY = VALUE",
					     text);
	}
	return file->err ? NULL : memmove(buffer, text, strlen(text) + 1);
}

/* NOLINTNEXTLINE(bugprone-easily-swappable-parameters): inih's own prototype */
static int take_key(void *context, const char *section, const char *name, const char *value)
{
	struct inifile *file = context;

	file->err = file->key(file, name, value);
	return !file->err;
}

int tc_inifile_read(struct inifile *file, FILE *stream)
{
	int bad_line;

	file->stream = stream;
	file->line = 0;
	file->err = 0;
	bad_line = ini_parse_stream(next_line, file, take_key, file);
	if (file->err)
		return tc_error_at(file->error, file->err, "%s:%u", file->name, file->line);
	return bad_line ? tc_inifile_error(file, "%s:%d: not INI", file->name, bad_line) : 0;
}
