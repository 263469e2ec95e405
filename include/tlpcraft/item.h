/* SPDX-License-Identifier: GPL-2.0-only */
/* libtlpcraft: results, with the types and keys of the command's JSON. */
#ifndef TLPCRAFT_ITEM_H
#define TLPCRAFT_ITEM_H

#include <tlpcraft/tlpcraft.h>

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

struct tlpcraft_item;
struct tlpcraft_items;

/**
 * tlpcraft_items_next() - take the next item of a sequence
 * @items: the sequence
 * @item: receives it, for the caller to free. It may outlive @items.
 * @error: filled on failure, which also ends the sequence
 *
 * What the command would say on standard error, such as that part of a file was left out, is an
 * item of type "remark" with a "reason", a "message" and a "fix".
 *
 * Return: 1 for an item, 0 at the end, -EINTR after a slice, or another negative errno.
 */
int tlpcraft_items_next(struct tlpcraft_items *items, struct tlpcraft_item **item,
			struct tlpcraft_error *error);

/**
 * tlpcraft_items_set_wait_slice() - have a long search for the next item return now and then
 * @items: the sequence
 * @ns: real time after which tlpcraft_items_next() returns -EINTR and can be repeated; 0 for never
 */
void tlpcraft_items_set_wait_slice(struct tlpcraft_items *items, uint64_t ns);

/**
 * tlpcraft_items_free() - free a sequence, with the items that were not taken
 * @items: the sequence, or NULL
 */
void tlpcraft_items_free(struct tlpcraft_items *items);

/**
 * tlpcraft_item_text() - read a key as text
 * @item: the item
 * @key: such as "type". Dots lead into objects and arrays: "tlps.0.kind".
 *
 * Return: text that lasts as long as @item, or NULL if it has no such key.
 */
const char *tlpcraft_item_text(struct tlpcraft_item *item, const char *key);

/**
 * tlpcraft_item_number() - read a key that is a number, a value in hex or a boolean
 * @item: the item
 * @key: as for tlpcraft_item_text()
 * @value: receives it
 *
 * Return: whether @item has such a key.
 */
bool tlpcraft_item_number(struct tlpcraft_item *item, const char *key, uint64_t *value);

/**
 * tlpcraft_item_json() - give a whole item as a JSON object
 * @item: the item
 *
 * Words that come from a file keep its bytes, even if those are not UTF-8.
 *
 * Return: text that lasts as long as @item, or NULL if memory is short.
 */
const char *tlpcraft_item_json(struct tlpcraft_item *item);

/**
 * tlpcraft_item_free() - free an item
 * @item: the item, or NULL
 */
void tlpcraft_item_free(struct tlpcraft_item *item);

/**
 * tlpcraft_error_new() - allocate an error, for a language that cannot see C's structures
 *
 * Return: one to free with tlpcraft_error_free(), or NULL.
 */
struct tlpcraft_error *tlpcraft_error_new(void);

/**
 * tlpcraft_error_text() - read a member of an error
 * @error: the error
 * @key: "reason", "message" or "fix"
 *
 * Return: its text, or NULL for another key.
 */
const char *tlpcraft_error_text(const struct tlpcraft_error *error, const char *key);

/**
 * tlpcraft_error_free() - free what tlpcraft_error_new() gave
 * @error: the error, or NULL
 */
void tlpcraft_error_free(struct tlpcraft_error *error);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif /* TLPCRAFT_ITEM_H */
