/* SPDX-License-Identifier: GPL-2.0-only */
/* A number as text, for places where printf() would be most of the work. */
#ifndef LIB_BASE_NUMBER_H
#define LIB_BASE_NUMBER_H

#include "tlp/platform.h"

#define HEX_TEXT_SIZE	sizeof("0xffffffffffffffff")

/* As "0x%0*llx", with a @width of at most 16. Returns @text. */
static inline char *tc_hex_text(u64 value, unsigned int width, char text[HEX_TEXT_SIZE])
{
	unsigned int digits = max_t(unsigned int, width, __fls(value | 1) / 4 + 1);

	text[0] = '0';
	text[1] = 'x';
	text[2 + digits] = '\0';
	for (; digits; value >>= 4)
		text[1 + digits--] = "0123456789abcdef"[value & 0xf];
	return text;
}

#endif /* LIB_BASE_NUMBER_H */
