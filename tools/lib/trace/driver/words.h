/* SPDX-License-Identifier: GPL-2.0-only */
/* Taking numbers from a line of a log, from left to right, looking at each character once. */
#ifndef LIB_TRACE_DRIVER_WORDS_H
#define LIB_TRACE_DRIVER_WORDS_H

#include "lib/base/scan.h"
#include "lib/trace/record.h"

/**
 * struct words - what is left of a line
 * @at: the next word, or the end
 * @bad: a word was missing, or was not what it was taken for; the numbers then mean nothing
 */
struct words {
	const char *at;
	bool bad;
};

static inline bool tc_ends_word(char c)
{
	return (u8)c <= ' ' && (c == ' ' || c == '\t' || !c);
}

static inline size_t tc_blanks(const char *text)
{
	size_t count = 0;

	while (text[count] == ' ' || text[count] == '\t')
		count++;
	return count;
}

/* Goes on to the next word. Characters from @start to @end were taken, and must be a whole word. */
static inline void tc_word_end(struct words *words, const char *start, const char *end)
{
	words->at = end + tc_blanks(end);
	if (end == start || (words->at == end && *end))
		words->bad = true;
}

static inline void tc_word_skip(struct words *words)
{
	const char *at = words->at;

	while (!tc_ends_word(*at))
		at++;
	tc_word_end(words, words->at, at);
}

/* A test for digit or letter would be mispredicted all the time, so this is a table. */
static inline unsigned int tc_digit_value(char c)
{
	static const u8 plus_one[256] = {
		['0'] = 1, 2, 3, 4, 5, 6, 7, 8, 9, 10,
		['A'] = 11, 12, 13, 14, 15, 16,
		['a'] = 11, 12, 13, 14, 15, 16,
	};

	return plus_one[(u8)c] - 1U;
}

static inline bool tc_word_has_0x(const struct words *words)
{
	return words->at[0] == '0' && tc_lower(words->at[1]) == 'x';
}

/* With or without "0x" */
static inline u64 tc_word_hex(struct words *words)
{
	const char *start = words->at + (tc_word_has_0x(words) ? 2 : 0), *at = start;
	unsigned int digit;
	u64 value = 0;

	for (; (digit = tc_digit_value(*at)) < 16; at++)
		value = value << 4 | digit;
	if (at - start > 16 && at - start - strspn(start, "0") > 16)
		words->bad = true;
	tc_word_end(words, start, at);
	return value;
}

/* Unless it says "0x" */
static inline u64 tc_word_decimal(struct words *words)
{
	const char *at = words->at;
	u64 value = 0;

	if (tc_word_has_0x(words))
		return tc_word_hex(words);
	for (; (u8)(*at - '0') <= 9; at++)
		words->bad |= __builtin_mul_overflow(value, 10, &value) ||
			      __builtin_add_overflow(value, *at - '0', &value);
	tc_word_end(words, words->at, at);
	return value;
}

/* Seconds, "16.617437" or "16", as nanoseconds */
static inline u64 tc_word_time(struct words *words)
{
	static const u32 units[] = {
		1000000000, 100000000, 10000000, 1000000, 100000, 10000, 1000, 100, 10, 1
	};
	const char *at = words->at;
	unsigned int places = 0;
	u64 value = 0;

	for (; (u8)(*at - '0') <= 9 && value <= U32_MAX; at++)
		value = 10 * value + (*at - '0');
	words->bad |= at == words->at || value > U32_MAX;
	for (at += *at == '.'; (u8)(*at - '0') <= 9; at++) {
		if (places < ARRAY_SIZE(units) - 1) {
			value = 10 * value + (*at - '0');
			places++;
		}
	}
	tc_word_end(words, words->at, at);
	return value * units[places];
}

#endif /* LIB_TRACE_DRIVER_WORDS_H */
