/* SPDX-License-Identifier: GPL-2.0-only */
/* libtlpcraft: TLPs in words, logs and captures. None of this needs a target. */
#ifndef TLPCRAFT_TRACE_H
#define TLPCRAFT_TRACE_H

#include <tlpcraft/item.h>

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

/**
 * tlpcraft_describe() - give a TLP's fields, the rules that it breaks, and a sentence
 * @wire: the TLP
 * @size: its size
 * @tlp: receives an item of type "tlp", whose key "sentence" has the words
 * @error: filled on failure
 *
 * Return: 0, or a negative errno.
 */
int tlpcraft_describe(const uint8_t *wire, size_t size, struct tlpcraft_item **tlp,
		      struct tlpcraft_error *error);

/**
 * tlpcraft_compose() - make a TLP, and describe it
 * @words: as for tlpcraft_build()
 * @settings: NULL, or words that end in NULL: "malformed"
 * @tlp: receives the item, whose key "wire" has the bytes in hex
 * @error: filled on failure
 *
 * Return: 0, or a negative errno.
 */
int tlpcraft_compose(const char *const *words, const char *const *settings,
		     struct tlpcraft_item **tlp, struct tlpcraft_error *error);

/**
 * tlpcraft_decode() - read a log, a capture or a driver trace, as the command "decode" does
 * @path: the file, which is read as the items are taken
 * @settings: NULL, or words that end in NULL: "swap", "dw0-last", "flit"
 * @items: receives the sequence
 * @error: filled on failure
 *
 * Return: 0, or a negative errno.
 */
int tlpcraft_decode(const char *path, const char *const *settings, struct tlpcraft_items **items,
		    struct tlpcraft_error *error);

/**
 * tlpcraft_decode_bytes() - the same for the contents of such a file
 * @bytes: the contents, which are copied
 * @size: their size
 * @settings: as for tlpcraft_decode()
 * @items: receives the sequence
 * @error: filled on failure
 *
 * Return: 0, or a negative errno.
 */
int tlpcraft_decode_bytes(const void *bytes, size_t size, const char *const *settings,
			  struct tlpcraft_items **items, struct tlpcraft_error *error);

/**
 * tlpcraft_check() - find the TLPs of a capture that break the protocol
 * @path: the file, which is read as the items are taken
 * @settings: NULL, or words that end in NULL: "mps=N", "mrrs=N", "rcb=N", "tcs=MASK",
 *	"no-prefixes", "timeout=TIME", "whole"
 * @items: receives a sequence of each "finding", and then a "summary"
 * @error: filled on failure
 *
 * Return: 0, or a negative errno.
 */
int tlpcraft_check(const char *path, const char *const *settings, struct tlpcraft_items **items,
		   struct tlpcraft_error *error);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif /* TLPCRAFT_TRACE_H */
