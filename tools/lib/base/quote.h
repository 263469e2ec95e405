/* SPDX-License-Identifier: GPL-2.0-only */
/* A user's text in a message or in a suggested command, where it must stay text. */
#ifndef LIB_BASE_QUOTE_H
#define LIB_BASE_QUOTE_H

#include "tlp/platform.h"

/* The size of the C0 or C1 control character that begins the UTF-8 @text, or 0. */
static inline size_t tc_control_size(const char *text)
{
	u8 first = text[0];

	if (first == 0xc2)
		return (u8)text[1] >= 0x80 && (u8)text[1] <= 0x9f ? 2 : 0;
	return first < ' ' || first == 0x7f;
}

bool tc_has_control(const char *word);
char *tc_make_printable(char *text);
const char *tc_shell_quote(const char *word, char *text, size_t size);

#endif /* LIB_BASE_QUOTE_H */
