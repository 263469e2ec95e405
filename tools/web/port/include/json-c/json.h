/* SPDX-License-Identifier: GPL-2.0-only */
/* The part of json-c that the command uses: it builds and prints JSON, and parses none. */
#ifndef WEB_JSON_C_JSON_H
#define WEB_JSON_C_JSON_H

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define JSON_C_TO_STRING_PLAIN		0
#define JSON_C_TO_STRING_NOSLASHESCAPE	0

enum json_type {
	json_type_null,
	json_type_boolean,
	json_type_double,
	json_type_int,
	json_type_object,
	json_type_array,
	json_type_string,
};

struct json_object;

struct json_object_iter {
	char *key;
	struct json_object *val;
	size_t next;
};

struct json_object *json_object_new_object(void);
struct json_object *json_object_new_array(void);
struct json_object *json_object_new_string(const char *text);
struct json_object *json_object_new_boolean(bool value);
struct json_object *json_object_new_int(int32_t value);
struct json_object *json_object_new_uint64(uint64_t value);
struct json_object *json_object_new_double_s(double value, const char *text);
struct json_object *json_object_get(struct json_object *object);
void json_object_put(struct json_object *object);

bool json_object_is_type(const struct json_object *object, enum json_type type);
int32_t json_object_get_int(const struct json_object *object);
uint64_t json_object_get_uint64(const struct json_object *object);
const char *json_object_get_string(struct json_object *object);
const char *json_object_to_json_string(struct json_object *object);
const char *json_object_to_json_string_ext(struct json_object *object, int style);

int json_object_object_add(struct json_object *object, const char *key, struct json_object *value);
void json_object_object_del(struct json_object *object, const char *key);
struct json_object *json_object_object_get(const struct json_object *object, const char *key);
bool json_object_object_get_ex(const struct json_object *object, const char *key,
			       struct json_object **value);
bool json_object_step(const struct json_object *object, size_t index, char **key,
		      struct json_object **value);

int json_object_array_add(struct json_object *array, struct json_object *value);
size_t json_object_array_length(const struct json_object *array);
struct json_object *json_object_array_get_idx(const struct json_object *array, size_t index);
void json_object_array_sort(struct json_object *array, int (*compare)(const void *, const void *));

#define json_object_object_foreachC(object, it) \
	for ((it).next = 0; json_object_step(object, (it).next++, &(it).key, &(it).val);)

#define json_object_object_foreach(object, key, value)					\
	char *(key);									\
	struct json_object *(value);							\
	for (size_t __next = 0; json_object_step(object, __next++, &(key), &(value));)

#endif /* WEB_JSON_C_JSON_H */
