/* SPDX-License-Identifier: GPL-2.0-only */
/* A fabric's EVENT records. Without @trace, only those that explain a stall are shown. */
#ifndef RENDER_HOPS_H
#define RENDER_HOPS_H

#include "render/json.h"

void render_hops(FILE *out, const void *records, size_t size, bool trace);
/* An array of objects, each with the key "type" if @type is not NULL. */
struct json_object *render_hops_json(const void *records, size_t size, bool trace,
				     const char *type);

#endif /* RENDER_HOPS_H */
