// SPDX-License-Identifier: GPL-2.0-only
/* Hex as people type it. */
#include "lib/trace/log/reader.h"
#include "lib/text.h"

/**
 * struct hex_word - a run of digits
 * @digits: the first
 * @count: how many, without the underscores that may group them
 * @radix: "0x", C's "\x" or Verilog's "128'h" came before it
 */
struct hex_word {
	const char *digits;
	size_t count;
	bool radix;
};

/* "DW0: 04000001" */
const char *log_skip_label(const char *at)
{
	if (strncasecmp(at, "dw", 2) != 0 || !isdigit((u8)at[2]))
		return at;
	return at + 3 + strspn(at + 3, ":=" LOG_HEX_SEPARATORS);
}

/* "04:00:00:01", as Wireshark copies it, or "04-00-00-01" */
static bool joins_bytes(const char *at)
{
	return (*at == ':' || *at == '-') && strspn(at + 1, HEX_DIGITS) == 2;
}

/* A text capture ends a TLP with "..." where its payload was cut. */
bool log_is_cut_mark(const char *at)
{
	return !strncmp(at, "...", 3) && strchr("#", at[3 + strspn(at + 3, " ")]);
}

/* Return: 1 for a word, 0 at the end or at a comment, -EINVAL for anything else. */
static int next_word(const char **text, struct hex_word *word)
{
	const char *at = log_skip_label(*text + strspn(*text, LOG_HEX_SEPARATORS));
	const char *width_end = at + strspn(at, "0123456789");

	if (!*at || *at == '#' || (at != *text && log_is_cut_mark(at)))
		return 0;
	*word = (struct hex_word){ .digits = at };
	if (!strncasecmp(at, "0x", 2) || !strncmp(at, "\\x", 2))
		word->digits = at + 2;
	else if (!strncasecmp(width_end, "'h", 2))
		word->digits = width_end + 2;
	word->radix = word->digits != at;
	for (at = word->digits; isxdigit((u8)*at) || *at == '_'; at++)
		word->count += *at != '_';

	if (word->count == 2 && joins_bytes(at)) {
		*text = at + 1;
		return 1;
	}
	*text = at + (word->count >= 2 && *at == 'h');
	return word->count && strchr(LOG_HEX_SEPARATORS "#\\", **text) ? 1 : -EINVAL;
}

/*
 * The fewest digits that a word with "0x" stands for: "0x1, 0xf, 0xfee00000" are
 * DWs, while "0x40, 0x0, 0x0, 0x1, ..." are bytes.
 */
static int implied_digits(const char *text)
{
	size_t words = 0, widest = 0, narrowest = LOG_MAX_LINE;
	struct hex_word word;
	int found;

	while ((found = next_word(&text, &word)) > 0) {
		words++;
		widest = max_t(size_t, widest, word.count);
		narrowest = min_t(size_t, narrowest, word.count);
	}
	if (found < 0)
		return found;
	if (widest == narrowest && widest % 2 == 0)
		return 0;
	return widest <= 2 && words >= LOG_MIN_HEADER ? 2 : 8;
}

static void store_word(const struct hex_word *word, u8 *bytes, size_t digits)
{
	size_t zeros = digits - word->count;
	const char *next = word->digits;
	u8 byte = 0;

	for (size_t at = 0; at < digits; at++) {
		next += strspn(next, "_");
		byte = byte << 4 | (at < zeros ? 0 : hex_to_bin(*next++));
		bytes[at / 2] = byte;
	}
}

/**
 * log_parse_hex() - read words, bytes or one string of hex
 * @text: with or without "0x", separated by blanks or commas
 * @bytes: receives the bytes in the order given
 * @size: room there
 *
 * Return: the number of bytes, or a negative errno for tc_hex_strerror().
 */
int log_parse_hex(const char *text, u8 *bytes, size_t size)
{
	int implied = implied_digits(text);
	struct hex_word word;
	size_t used = 0;

	if (implied < 0)
		return implied;
	while (next_word(&text, &word) > 0) {
		size_t digits = max_t(size_t, word.count, word.radix ? implied : 0);

		if (digits % 2)
			return -EDOM;
		if (digits / 2 > size - used)
			return -E2BIG;
		store_word(&word, bytes + used, digits);
		used += digits / 2;
	}
	return (int)used;
}

/* A bus such as tdata[127:0] is printed from its top bit down, so DW0 comes last. */
void tc_reverse_dws(u8 *bytes, size_t size)
{
	for (size_t low = 0; size % 4 == 0 && 2 * low + 4 < size; low += 4) {
		u8 *high = bytes + size - 4 - low;
		u32 dw = get_unaligned_be32(high);

		memcpy(high, bytes + low, sizeof(dw));
		put_unaligned_be32(dw, bytes + low);
	}
}

const char *tc_hex_strerror(int err)
{
	if (err == -EDOM)
		return "a word has an odd number of hex digits";
	if (err == -E2BIG)
		return "it is longer than any TLP";
	return "a word has a character that is not hex";
}
