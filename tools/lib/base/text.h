/* SPDX-License-Identifier: GPL-2.0-only */
/* Text files as any system's editor leaves them. */
#ifndef LIB_BASE_TEXT_H
#define LIB_BASE_TEXT_H

#include <stdio.h>
#include <string.h>

#define HEX_DIGITS	"0123456789abcdefABCDEF"
#define BYTE_ORDER_MARK	"\xef\xbb\xbf"

static inline char *tc_text_skip_mark(char *text)
{
	size_t length = strlen(BYTE_ORDER_MARK);

	return strncmp(text, BYTE_ORDER_MARK, length) != 0 ? text : text + length;
}

/* The next byte of a stream that one thread reads, with CR LF and a lone CR both made LF. */
static inline int tc_text_getc(FILE *stream)
{
	int c = getc_unlocked(stream);

	if (c != '\r')
		return c;
	c = getc_unlocked(stream);
	if (c != '\n')
		ungetc(c, stream);
	return '\n';
}

#endif /* LIB_BASE_TEXT_H */
