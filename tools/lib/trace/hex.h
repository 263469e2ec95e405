/* SPDX-License-Identifier: GPL-2.0-only */
/* The one reader of hex: for arguments, lines of a log and text captures. */
#ifndef LIB_TRACE_HEX_H
#define LIB_TRACE_HEX_H

#include "tlp/tlp.h"

#define HEX_SEPARATORS	" \t\r\n,;\"{}[]"

/**
 * struct hex - the result of reading hex
 * @cut: the text ends in "...", which says that the payload was cut
 * @bad_word: after a failure, the word that caused it
 * @bytes: in the order given
 */
struct hex {
	bool cut;
	const char *bad_word;
	u8 bytes[TLP_MAX_SIZE];
};

int tc_hex_parse(const char *text, bool restore_zeros, struct hex *hex);
const char *tc_hex_strerror(int err);
const char *tc_hex_skip_label(const char *at);
void tc_swap_bytes(u8 *bytes, size_t size);
void tc_reverse_dws(u8 *bytes, size_t size);

static inline bool tc_all_bytes_are(const u8 *bytes, size_t size, u8 value)
{
	return bytes[0] == value && !memcmp(bytes, bytes + 1, size - 1);
}

#endif /* LIB_TRACE_HEX_H */
