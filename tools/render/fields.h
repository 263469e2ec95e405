/* SPDX-License-Identifier: GPL-2.0-only */
/* Showing a register's value field by field. */
#ifndef RENDER_FIELDS_H
#define RENDER_FIELDS_H

#include "render/json.h"
#include "lib/regs/place.h"

/* Side by side, as lspci has them: "ExtTag+ MaxPayload=256B". */
void render_fields(FILE *out, const struct register_info *reg, u64 value);
/*
 * These go on from @column, which is 0 on a new line, fold to @indent, and return the new column.
 * A field is left out unless all its bits are @known.
 */
int render_word(FILE *out, int column, int indent, enum colour colour, const char *word);
int render_field_words(FILE *out, int column, int indent, const struct register_info *reg,
		       u64 value, u64 known);
/* Adds fields and, if some have a unit, quantities. */
void render_put_fields(struct json_object *object, const struct register_info *reg, u64 value,
		       u64 known);
/* A line each, with bits and access; only that of @ref's field, if it has one. */
void render_field_bits(FILE *out, const struct register_ref *ref, u64 value);
/* The keys that name a place in an exchange; with @value, also what it means. */
struct json_object *render_fields_json(const struct place *place, const u64 *value);

#endif /* RENDER_FIELDS_H */
