// SPDX-License-Identifier: GPL-2.0-only
/* In place of json-c: counted values, and objects that keep their keys in order. */
#include "render/json.h"

/**
 * struct json_object - a value
 * @type: which sort
 * @users: references to it
 * @number: of an integer or a boolean
 * @negative: @number is to be read as signed
 * @text: of a string or a double; else the value as it was last printed, or NULL
 * @count: members of an array or an object
 * @values: those members
 * @keys: their keys, in an object
 */
struct json_object {
	enum json_type type;
	unsigned int users;
	u64 number;
	bool negative;
	char *text;
	size_t count;
	struct json_object **values;
	char **keys;
};

static struct json_object *make(struct json_object value, const char *text)
{
	value.users = 1;
	value.text = text ? render_need(strdup(text)) : NULL;
	return memcpy(render_need(malloc(sizeof(value))), &value, sizeof(value));
}

struct json_object *json_object_new_object(void)
{
	return make((struct json_object){ json_type_object }, NULL);
}

struct json_object *json_object_new_array(void)
{
	return make((struct json_object){ json_type_array }, NULL);
}

struct json_object *json_object_new_string(const char *text)
{
	return make((struct json_object){ json_type_string }, text);
}

struct json_object *json_object_new_boolean(bool value)
{
	return make((struct json_object){ json_type_boolean, .number = value }, NULL);
}

struct json_object *json_object_new_int(int32_t value)
{
	return make((struct json_object){ json_type_int, .number = value, .negative = value < 0 },
		    NULL);
}

struct json_object *json_object_new_uint64(uint64_t value)
{
	return make((struct json_object){ json_type_int, .number = value }, NULL);
}

struct json_object *json_object_new_double_s(double value, const char *text)
{
	return make((struct json_object){ json_type_double, .number = (u64)value }, text);
}

struct json_object *json_object_get(struct json_object *object)
{
	if (object)
		object->users++;
	return object;
}

void json_object_put(struct json_object *object)
{
	if (!object || --object->users)
		return;
	for (size_t i = 0; i < object->count; i++) {
		json_object_put(object->values[i]);
		if (object->keys)
			free(object->keys[i]);
	}
	free(object->values);
	free(object->keys);
	free(object->text);
	free(object);
}

bool json_object_is_type(const struct json_object *object, enum json_type type)
{
	return (object ? object->type : json_type_null) == type;
}

int32_t json_object_get_int(const struct json_object *object)
{
	if (object && object->negative)
		return (int32_t)object->number;
	return (int32_t)min_t(u64, json_object_get_uint64(object), INT32_MAX);
}

uint64_t json_object_get_uint64(const struct json_object *object)
{
	if (json_object_is_type(object, json_type_string))
		return strtoull(object->text, NULL, 10);
	return object && !object->negative ? object->number : 0;
}

static void print_string(FILE *out, const char *text)
{
	static const char special[] = "\"\\\b\f\n\r\t", letters[] = "\"\\bfnrt";

	fputc('"', out);
	for (; *text; text++) {
		const char *at = strchr(special, *text);

		if (at)
			fprintf(out, "\\%c", letters[at - special]);
		else if ((u8)*text < ' ')
			fprintf(out, "\\u%04x", *text);
		else
			fputc(*text, out);
	}
	fputc('"', out);
}

static void print(FILE *out, const struct json_object *object, const char *gap);

static void print_members(FILE *out, const struct json_object *object, const char *gap)
{
	const char *brackets = object->type == json_type_array ? "[]" : "{}";

	fputc(brackets[0], out);
	for (size_t i = 0; i < object->count; i++) {
		fprintf(out, "%s%s", i ? "," : "", gap);
		if (object->keys) {
			print_string(out, object->keys[i]);
			fprintf(out, ":%s", gap);
		}
		print(out, object->values[i], gap);
	}
	fprintf(out, "%s%c", gap, brackets[1]);
}

static void print(FILE *out, const struct json_object *object, const char *gap)
{
	if (!object)
		fputs("null", out);
	else if (object->type == json_type_boolean)
		fputs(object->number ? "true" : "false", out);
	else if (object->type == json_type_int)
		fprintf(out, object->negative ? "%lld" : "%llu", object->number);
	else if (object->type == json_type_double)
		fputs(object->text, out);
	else if (object->type == json_type_string)
		print_string(out, object->text);
	else
		print_members(out, object, gap);
}

/* The command prints no bare string or double this way, so their @text is safe. */
static const char *to_text(struct json_object *object, const char *gap)
{
	size_t size;
	FILE *out;

	free(object->text);
	out = render_need(open_memstream(&object->text, &size));
	print(out, object, gap);
	return render_need(fclose(out) ? NULL : object->text);
}

const char *json_object_to_json_string(struct json_object *object)
{
	return to_text(object, " ");
}

const char *json_object_to_json_string_ext(struct json_object *object, int style)
{
	return to_text(object, "");
}

const char *json_object_get_string(struct json_object *object)
{
	if (!object)
		return NULL;
	if (object->type == json_type_string || object->type == json_type_double)
		return object->text;
	return to_text(object, " ");
}

/* Room doubles each time that @count reaches a power of two. */
static void *grow(void *array, size_t count)
{
	if (count && !is_power_of_2(count))
		return array;
	return render_need(reallocarray(array, 2 * count + 1, sizeof(void *)));
}

int json_object_array_add(struct json_object *array, struct json_object *value)
{
	array->values = grow(array->values, array->count);
	array->values[array->count++] = value;
	return 0;
}

size_t json_object_array_length(const struct json_object *array)
{
	return array->count;
}

struct json_object *json_object_array_get_idx(const struct json_object *array, size_t index)
{
	return index < array->count ? array->values[index] : NULL;
}

/* An insertion sort keeps equal members in their order, as glibc's qsort() does. */
void json_object_array_sort(struct json_object *array, int (*compare)(const void *, const void *))
{
	for (size_t i = 1; i < array->count; i++) {
		struct json_object *value = array->values[i];
		size_t at = i;

		for (; at && compare(&array->values[at - 1], &value) > 0; at--)
			array->values[at] = array->values[at - 1];
		array->values[at] = value;
	}
}

static ssize_t find(const struct json_object *object, const char *key)
{
	for (size_t i = 0; json_object_is_type(object, json_type_object) && i < object->count; i++)
		if (!strcmp(object->keys[i], key))
			return (ssize_t)i;
	return -1;
}

int json_object_object_add(struct json_object *object, const char *key, struct json_object *value)
{
	ssize_t at = find(object, key);

	if (at >= 0) {
		json_object_put(object->values[at]);
		object->values[at] = value;
		return 0;
	}
	object->keys = grow(object->keys, object->count);
	object->keys[object->count] = render_need(strdup(key));
	return json_object_array_add(object, value);
}

void json_object_object_del(struct json_object *object, const char *key)
{
	ssize_t at = find(object, key);

	if (at < 0)
		return;
	json_object_put(object->values[at]);
	free(object->keys[at]);
	for (object->count--; at < object->count; at++) {
		object->values[at] = object->values[at + 1];
		object->keys[at] = object->keys[at + 1];
	}
}

bool json_object_object_get_ex(const struct json_object *object, const char *key,
			       struct json_object **value)
{
	ssize_t at = find(object, key);

	if (value)
		*value = at < 0 ? NULL : object->values[at];
	return at >= 0;
}

struct json_object *json_object_object_get(const struct json_object *object, const char *key)
{
	struct json_object *value;

	json_object_object_get_ex(object, key, &value);
	return value;
}

bool json_object_step(const struct json_object *object, size_t index, char **key,
		      struct json_object **value)
{
	if (index >= object->count)
		return false;
	*key = object->keys[index];
	*value = object->values[index];
	return true;
}
