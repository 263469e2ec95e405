/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Matching a format against text that may have been wrapped. A mailer wraps between words
 * and a terminal anywhere, so a newline may stand for a space, or for nothing. Only the
 * format can tell which.
 */
#ifndef LIB_BASE_SCAN_H
#define LIB_BASE_SCAN_H

#include "tlp/platform.h"

#define HEX_DIGITS	"0123456789abcdefABCDEF"
#define SCAN_MAX_VALUES	8
/* The first domain of Intel's Volume Management Device */
#define VMD_DOMAIN	0x10000

const char *tc_scan(const char *text, const char *format, u64 *values);
const char *tc_scan_separators(const char *text);
const char *tc_scan_next_word(const char *text);
const char *tc_scan_function(const char *text, u32 *domain, u16 *id);

/* Moves *@text past what tc_scan() has matched, if it has. */
static inline bool tc_scan_take(const char **text, const char *format, u64 *values)
{
	const char *end = tc_scan(*text, format, values);

	*text = end ?: *text;
	return end;
}

/* Steps over a newline at @text that may be a wrap. A blank line is none. */
static inline const char *tc_unwrap(const char *text)
{
	return text + (*text == '\n');
}

/* These know only ASCII, and save the call that those of <ctype.h> make. */
static inline bool tc_is_space(char c)
{
	return c == ' ' || (c >= '\t' && c <= '\r');
}

static inline bool tc_is_word_char(char c)
{
	return (u8)((c | 0x20) - 'a') < 26 || (u8)(c - '0') < 10 || c == '_';
}

static inline char tc_lower(char c)
{
	return (char)((u8)(c - 'A') < 26 ? c | 0x20 : c);
}

/* For a word that is seldom the one wanted, which its first letter then shows without a call. */
static inline bool tc_is_word(const char *word, const char *wanted)
{
	return word[0] == wanted[0] && !strcmp(word, wanted);
}

#endif /* LIB_BASE_SCAN_H */
