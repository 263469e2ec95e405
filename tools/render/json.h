/* SPDX-License-Identifier: GPL-2.0-only */
/* Results as JSON objects, one to a line. */
#ifndef RENDER_JSON_H
#define RENDER_JSON_H

#include <json-c/json.h>

#include "lib/target/handle.h"
#include "render/text.h"

/* A new object with the key "type". */
struct json_object *render_result(const char *type);
void render_json(FILE *out, struct json_object *result);

/* Takes @value over. */
void render_put(struct json_object *object, const char *key, struct json_object *value);
void render_put_string(struct json_object *object, const char *key, const char *value);
void render_put_number(struct json_object *object, const char *key, u64 value);
void render_put_bool(struct json_object *object, const char *key, bool value);
__printf(3, 4) void render_put_format(struct json_object *object, const char *key,
				      const char *format, ...);
void render_put_bytes(struct json_object *object, const char *key, const u8 *bytes, size_t size);
void render_put_function(struct json_object *object, const char *key, u32 domain, u16 id);
/* Adds time, in seconds as the kernel's log has it, and time_ns. */
void render_put_time(struct json_object *object, u64 ns);
struct json_object *render_put_array(struct json_object *object, const char *key);
/* Adds reason, message and fix. */
void render_put_error(struct json_object *object, const struct tlpcraft_error *error);
/* Adds wire, kind, the fields that apply, and violations. */
void render_put_tlp(struct json_object *object, const struct tlp *tlp);
/* Adds vendor_id, device_id and class, as far as they are known. @listing may be NULL. */
void render_put_ids(struct json_object *object, const struct tlpcraft_function *function,
		    const struct listing *listing);
void render_put_bars(struct json_object *object, const struct tlpcraft_function *function);
/* Appends a new object to @array, and returns it. */
struct json_object *render_append(struct json_object *array);
void render_append_string(struct json_object *array, const char *value);

struct json_object *render_look_up(struct json_object *object, const char *path);

static inline u64 render_get_number(struct json_object *object, const char *key)
{
	return json_object_get_uint64(json_object_object_get(object, key));
}

/* NULL if there is no such key */
static inline const char *render_get_string(struct json_object *object, const char *key)
{
	return json_object_get_string(json_object_object_get(object, key));
}

#endif /* RENDER_JSON_H */
