/* SPDX-License-Identifier: GPL-2.0-only */
/* A fabric's EVENT records. @types has BIT() of each &enum tlpcraft_event_type to show. */
#ifndef RENDER_HOPS_H
#define RENDER_HOPS_H

#include <linux/tlpcraft_fabric.h>

#include "render/json.h"

void render_hops(FILE *out, const void *records, size_t size, u32 types);
/* An array of objects, each with the key "type" if @type is not NULL. */
struct json_object *render_hops_json(const void *records, size_t size, u32 types,
				     const char *type);

#endif /* RENDER_HOPS_H */
