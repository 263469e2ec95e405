/* SPDX-License-Identifier: GPL-2.0-only */
/* Showing a register's value field by field. */
#ifndef RENDER_FIELDS_H
#define RENDER_FIELDS_H

#include "render/json.h"
#include "lib/regs/place.h"

/* Side by side, as lspci has them: "ExtTag+ MaxPayload=256B". */
void render_fields(FILE *out, const struct register_info *reg, u64 value);
/* A line each, with bits and access; only that of @ref's field, if it has one. */
void render_field_bits(FILE *out, const struct register_ref *ref, u64 value);
/* The keys that name a place in an exchange; with @value, also what it means. */
struct json_object *render_fields_json(const struct place *place, const u64 *value);

#endif /* RENDER_FIELDS_H */
