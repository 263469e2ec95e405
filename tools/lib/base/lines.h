/* SPDX-License-Identifier: GPL-2.0-only */
/* Lines of text, as editors, terminals, browsers and mailers leave them. */
#ifndef LIB_BASE_LINES_H
#define LIB_BASE_LINES_H

#include "lib/base/error.h"

#define BYTE_ORDER_MARK	"\xef\xbb\xbf"

enum lines_flag {
	LINES_DROP_NULS = BIT(0),	/* as a serial console adds them; else they are an error */
	LINES_KEEP_QUOTED = BIT(1),	/* text in quotes may be a file's name, so it stays */
};

/**
 * struct lines_block - text that has been read ahead
 * @taken: how much of @text has been handed out
 * @plain: how much of it, from its start, needs no cleaning
 * @size: how much there is
 * @text: the bytes
 */
struct lines_block {
	size_t taken;
	size_t plain;
	size_t size;
	char text[SZ_64K / 2];
};

/**
 * struct lines - a stream that is read line by line
 * @stream: only one thread may use it
 * @flags: &enum lines_flag bits
 * @buffer: receives each line
 * @size: of @buffer
 * @number: of the line last read, from 1
 * @ended: the stream's end has been met, so the line last read may be cut short
 * @block: see tc_lines_read_ahead(); or NULL
 */
struct lines {
	FILE *stream;
	unsigned int flags;
	char *buffer;
	size_t size;
	u64 number;
	bool ended;
	struct lines_block *block;
};

void tc_lines_read_ahead(struct lines *lines, struct lines_block *block);
int tc_lines_read(struct lines *lines, char **line, struct tlpcraft_error *error);

/* The steps of that, for those that get their text in another way */
int tc_lines_check_encoding(const char *text, size_t size, struct tlpcraft_error *error);
size_t tc_lines_clean(char *text, size_t size);
void tc_line_clean_unquoted(char *line);
size_t tc_line_quoting(const char *line);

#endif /* LIB_BASE_LINES_H */
