// SPDX-License-Identifier: GPL-2.0-only
/* The one reader of lines: for logs, captures, dumps, scripts and INI files. */
#include "lib/base/lines.h"

#define ESCAPE		'\033'
#define PLAIN_BLOCK	256

/* Characters that look like a space, or like nothing. The last byte may go up to @last. */
static const struct {
	const char *first;
	u8 last;
	bool is_space;
} invisible[] = {
	{ "\xc2\xa0", 0xa0, true },		/* no-break space */
	{ "\xe2\x80\x80", 0x8a, true },		/* spaces of fixed widths */
	{ "\xe2\x80\x8b", 0x8f, false },	/* zero widths, and marks of direction */
	{ "\xe2\x80\xaa", 0xae, false },	/* changes of direction */
	{ "\xe2\x80\xaf", 0xaf, true },		/* narrow no-break space */
	{ "\xe2\x81\xa6", 0xa9, false },	/* isolates of direction */
	{ "\xe3\x80\x80", 0x80, true },		/* ideographic space */
	{ BYTE_ORDER_MARK, 0xbf, false },
};

/* The size of the invisible character at @at, or 0. */
static size_t invisible_size(const char *at, const char *end, bool *is_space)
{
	for (size_t i = 0; i < ARRAY_SIZE(invisible); i++) {
		const char *first = invisible[i].first;
		size_t last = strlen(first) - 1;

		*is_space = invisible[i].is_space;
		if (end - at > last && !memcmp(at, first, last) &&
		    (u8)at[last] >= (u8)first[last] && (u8)at[last] <= invisible[i].last)
			return last + 1;
	}
	return 0;
}

/* The size of a colour code, "ESC [ 1;31 m", or of "ESC ( B", which tput ends colours with. */
static size_t escape_size(const char *start, const char *end)
{
	const char *at = start + 2;

	if (end - start < 3 || (start[1] != '[' && start[1] != '('))
		return 0;
	while (at < end && *at >= ' ' && *at < '@')
		at++;
	return at < end && *at >= '@' && *at <= '~' ? at + 1 - start : 0;
}

/* Nearly all text needs no cleaning. The compiler tests a block of fixed size in a few steps. */
static size_t plain_size(const char *text, size_t size)
{
	size_t done = 0;

	for (; size - done >= PLAIN_BLOCK; done += PLAIN_BLOCK) {
		u8 least = 0xff;

		for (size_t i = 0; i < PLAIN_BLOCK; i++) {
			u8 c = text[done + i];

			/* With the top bit turned, all that is not ASCII is below the controls. */
			least = min_t(u8, least, (c ^ 0x80) | -(c == '\t') | -(c == '\n'));
		}
		if (least < (' ' ^ 0x80))
			break;
	}
	return done;
}

/* Cleans the character at @at, which follows @before. Returns how many bytes it took. */
static size_t clean_one(const char *at, const char *end, char before, char **to)
{
	bool is_space = false;
	size_t size = 0;

	if (*at == '\r') {
		/* CR ends a line by itself, unless LF follows. A serial console may send two. */
		size = end - at > 2 && at[1] == '\r' && at[2] == '\n' ? 2 : 1;
		if (at + size == end || at[size] != '\n')
			*(*to)++ = '\n';
		return size;
	}
	if (*at == ESCAPE)
		size = escape_size(at, end);
	else if (*at & 0x80)
		size = invisible_size(at, end, &is_space);
	/* Latin-1's no-break space cannot be part of a UTF-8 character after ASCII. */
	if (size ? is_space : *at == '\xa0' && !(before & 0x80))
		*(*to)++ = ' ';
	else if (!size && *at)
		*(*to)++ = *at;
	return size ?: 1;
}

/**
 * tc_lines_clean() - remove what cannot be seen
 * @text: whole lines; changed in place
 * @size: of @text
 *
 * Each line end becomes LF, and each kind of space but a tab a plain one. Colour codes,
 * NULs and characters of no width are dropped.
 *
 * Return: the new size.
 */
size_t tc_lines_clean(char *text, size_t size)
{
	const char *at = text + plain_size(text, size), *end = text + size;
	char *to = text + (at - text);

	while (at < end) {
		if (*at >= ' ' && *at <= '~')
			*to++ = *at++;
		else
			at += clean_one(at, end, to > text ? to[-1] : ' ', &to);
	}
	return to - text;
}

/* How many characters of a line are a mail's quoting: "> > ". */
size_t tc_line_quoting(const char *line)
{
	size_t size = 0;

	for (const char *at = line; *at == ' ' || *at == '\t' || *at == '>'; at++)
		if (*at == '>')
			size = at + 1 - line;
	return size + (size && line[size] == ' ');
}

/* Refuses @text, the start of a file, if it has UTF-16's mark, or every other byte is a NUL. */
int tc_lines_check_encoding(const char *text, size_t size, struct tlpcraft_error *error)
{
	bool marked = size >= 2 && (!memcmp(text, "\xff\xfe", 2) || !memcmp(text, "\xfe\xff", 2));
	bool spaced = size >= 6;

	for (size_t i = 1; spaced && i < 6; i++)
		spaced = !text[i] != !text[i - 1];
	if (!marked && !spaced)
		return 0;
	tc_error_input(error, "not-text", "this is UTF-16, not UTF-8");
	return tc_error_fix(error, -EINVAL, "convert it with: iconv -f UTF-16 -t UTF-8");
}

/* The first quote that another closes, and is no apostrophe; else the end of @line. */
static char *next_quotation(char *line)
{
	char *at = line;

	while (*(at += strcspn(at, "\"'")) &&
	       (!strchr(at + 1, *at) || (*at == '\'' && at > line && isalpha((u8)at[-1]))))
		at++;
	return at;
}

/* Cleans one line in place, but for what stands in quotes. */
void tc_line_clean_unquoted(char *line)
{
	char *to = line;

	while (*line) {
		char *quote = next_quotation(line);
		char *end = *quote ? strchr(quote + 1, *quote) + 1 : quote;

		to += tc_lines_clean(memmove(to, line, quote - line), quote - line);
		to = (char *)memmove(to, quote, end - quote) + (end - quote);
		line = end;
	}
	*to = '\0';
}

/*
 * Lets @lines read its stream in blocks, so nobody else may read from that. A stream that cannot
 * seek is left as it is: a pipe may be live, and each line must be seen as soon as it comes.
 */
void tc_lines_read_ahead(struct lines *lines, struct lines_block *block)
{
	block->taken = 0;
	block->plain = 0;
	block->size = 0;
	lines->block = ftello(lines->stream) < 0 ? NULL : block;
}

static int get_from_block(struct lines_block *block, FILE *stream)
{
	if (block->taken == block->size) {
		block->size = fread(block->text, 1, sizeof(block->text), stream);
		block->plain = plain_size(block->text, block->size);
		block->taken = 0;
	}
	return block->size ? (u8)block->text[block->taken++] : EOF;
}

static inline int get_byte(struct lines *lines)
{
	int c = lines->block ? get_from_block(lines->block, lines->stream) :
			       getc_unlocked(lines->stream);

	if (c == EOF)
		lines->ended = true;
	return c;
}

/* The next byte, with CR LF and a lone CR both made LF. */
static int next_byte(struct lines *lines)
{
	int c = get_byte(lines);

	if (c != '\r')
		return c;
	c = get_byte(lines);
	if (c == '\n' || c == EOF)
		return '\n';
	if (lines->block)
		lines->block->taken--;
	else
		ungetc(c, lines->stream);
	return '\n';
}

static int check_line(const struct lines *lines, size_t size, struct tlpcraft_error *error)
{
	int err = tc_lines_check_encoding(lines->buffer, size, error);

	if (err)
		return err;
	if (lines->ended && ferror(lines->stream))
		return tc_error_system(error, -errno, "cannot read");
	if (!(lines->flags & LINES_DROP_NULS) && memchr(lines->buffer, '\0', size)) {
		tc_error_input(error, "not-text", "this is not text: it has NUL bytes");
		return tc_error_fix(error, -EINVAL, "save it as UTF-8 or ASCII");
	}
	if (size < lines->size)
		return 0;
	return tc_error_input(error, "line-too-long", "the line is longer than %zu bytes",
			      size - 1);
}

/* Gathers a line in &lines.buffer, and cleans it. Returns as tc_lines_read() does. */
static int copy_line(struct lines *lines, struct tlpcraft_error *error)
{
	char *text = lines->buffer;
	size_t size = 0;
	int c = 0, err;

	while (size < lines->size && (c = next_byte(lines)) != EOF && c != '\n')
		text[size++] = (char)c;
	err = check_line(lines, size, error);
	if (err)
		return err;

	text[size] = '\0';
	if (lines->flags & LINES_KEEP_QUOTED)
		tc_line_clean_unquoted(text);
	else
		text[tc_lines_clean(text, size)] = '\0';
	return size || c != EOF;
}

/* A line that lies whole in the plain part of a block is used where it is. Else this is NULL. */
static char *take_plain_line(struct lines_block *block, size_t most)
{
	char *line = block->text + block->taken, *end;

	if (block->taken >= block->plain)
		return NULL;
	end = memchr(line, '\n', min_t(size_t, block->plain - block->taken, most));
	if (!end)
		return NULL;
	*end = '\0';
	block->taken = end + 1 - block->text;
	return line;
}

/**
 * tc_lines_read() - read the next line
 * @lines: the stream
 * @line: receives it, cleaned, and without its quoting and its end
 * @error: filled on failure, with no file name or line number
 *
 * Without a block, nothing is read beyond the line. After a failure, the next call begins at
 * its end, or in the middle of a line that is too long.
 *
 * Return: 1, or 0 at the end, or a negative errno.
 */
int tc_lines_read(struct lines *lines, char **line, struct tlpcraft_error *error)
{
	char *text = lines->block ? take_plain_line(lines->block, lines->size) : NULL;
	int ret = text ? 1 : copy_line(lines, error);

	lines->number++;
	if (ret < 0)
		return ret;
	text = text ?: lines->buffer;
	*line = text + tc_line_quoting(text);
	return ret;
}
