// SPDX-License-Identifier: GPL-2.0-only
/*
 * Finding the lines that hold a phrase, so that the others, which are nearly all of a
 * kernel log, need not be parsed. A false match costs only time.
 *
 * A shift-or filter tests the first KEY_SIZE characters of all phrases at once, so its
 * cost per byte does not depend on their number. The phrases are put in 8 groups, one
 * for each bit of a byte. Only a position that passes the filter is compared in full.
 */
#include "lib/trace/log/phrases.h"

#define KEY_SIZE	5
/* The filter's 64 bits have room for the results of so many positions. */
#define STEP		(8 - KEY_SIZE + 1)
/* After so many characters of a phrase, a colour code may hide the rest. */
#define BEFORE_COLOUR	3

static bool char_matches(char wanted, u8 c)
{
	if (wanted == '#')
		return c == ' ' || isdigit(c);
	return wanted == ' ' ? !isalnum(c) : tolower(c) == wanted;
}

/* Whether is_phrase_at() can accept @c as character @at of a text. */
static bool may_match(const struct log_phrase *phrase, size_t at, u8 c)
{
	if (at >= phrase->length || memchr(phrase->text, ' ', at))
		return true;
	return char_matches(phrase->text[at], c) || (at >= BEFORE_COLOUR && c == LOG_ESCAPE) ||
	       (at > BEFORE_COLOUR && c == '[');
}

void tc_search_init(struct log_search *search)
{
	unsigned int groups = 0;
	u8 group_of[256] = {};

	for (int c = 0; c < 256; c++)
		search->mismatch[c] = BIT_ULL(8 * KEY_SIZE) - 1;
	for (size_t row = 0; tc_phrases[row].text; row++) {
		const struct log_phrase *phrase = &tc_phrases[row];
		u8 initial = phrase->text[0];

		search->initials[row] = (char)(phrase->searched ? initial : ' ');
		if (!phrase->searched)
			continue;
		/* Phrases that begin alike share a group, which keeps false matches rare. */
		group_of[initial] = group_of[initial] ?: BIT(groups++ % 8);
		for (size_t at = 0; at < KEY_SIZE; at++)
			for (int c = 0; c < 256; c++)
				if (may_match(phrase, at, c))
					search->mismatch[c] &= ~((u64)group_of[initial] << 8 * at);
	}
}

/* A colour code or a wrapped line may hide the rest of a phrase, which then counts as found. */
static bool is_phrase_at(const char *phrase, const char *text)
{
	for (size_t i = 0; phrase[i]; i++) {
		if (i >= BEFORE_COLOUR && text[0] == LOG_ESCAPE && text[1] == '[')
			return true;
		if (!char_matches(phrase[i], *text))
			return false;
		if (phrase[i] != ' ')
			text++;
		for (; phrase[i] == ' ' && !isalnum((u8)*text); text++)
			if (*text == '\n' || *text == '\r' || *text == LOG_ESCAPE)
				return true;
	}
	return true;
}

static bool any_phrase_at(const struct log_search *search, const char *text)
{
	const char *initial = search->initials;

	for (; *text > ' ' && (initial = strchr(initial, tolower((u8)*text))); initial++)
		if (is_phrase_at(tc_phrases[initial - search->initials].text, text))
			return true;
	return false;
}

/* Where the first phrase begins in the lines from @text on, or @end. Each ends in a newline. */
const char *tc_search(const struct log_search *search, const char *text, const char *end)
{
	const u64 *mismatch = search->mismatch;
	const u8 *at = (const u8 *)text;
	u64 state = U64_MAX;

	for (; (const u8 *)end - at >= STEP; at += STEP) {
		state = state << 32 | mismatch[at[0]] << 24 | mismatch[at[1]] << 16 |
			mismatch[at[2]] << 8 | mismatch[at[3]];
		if (state >> 32 == U32_MAX)
			continue;
		/* A clear bit in byte 3 + n says that a key may begin n characters before @at. */
		for (int n = STEP; n; n--)
			if ((u8)(~state >> 8 * (3 + n)) && any_phrase_at(search, (char *)at - n))
				return (const char *)at - n;
	}
	text = (char *)at - text > STEP ? (char *)at - STEP : text;
	while (text < end && !any_phrase_at(search, text))
		text++;
	return text;
}
