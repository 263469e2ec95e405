// SPDX-License-Identifier: GPL-2.0-only
/* Results as JSON objects, one to a line. */
#include <iconv.h>

#include "lib/base/quote.h"
#include "lib/base/tlp_text.h"
#include "lib/regs/names.h"
#include "lib/trace/record.h"
#include "render/json.h"
#include "render/tlp.h"
#include "target/reason.h"
#include "tlp/text.h"

struct json_object *render_result(const char *type)
{
	struct json_object *result = render_need(json_object_new_object());

	render_put_string(result, "type", type);
	return result;
}

/* json-c leaves DEL and the C1 controls as they are, and a terminal may obey them. */
static void print_escaped(FILE *out, const char *text, const char *end)
{
	for (const char *at = text; at < end; at++) {
		size_t size = (u8)*at < 0x7f ? 0 : tc_control_size(at);

		if (!size)
			continue;
		fprintf(out, "%.*s\\u%04x", (int)(at - text), text, (u8)at[size - 1]);
		text = at + size;
	}
	fwrite(text, 1, end - text, out);
}

/* Arguments and files may hold any bytes, but JSON must be UTF-8, and json-c does not see to it. */
void render_json(FILE *out, struct json_object *result)
{
	const int style = JSON_C_TO_STRING_PLAIN | JSON_C_TO_STRING_NOSLASHESCAPE;
	const char *text = render_need((char *)json_object_to_json_string_ext(result, style));
	size_t left = strlen(text);
	static iconv_t utf8;

	if (!utf8)
		utf8 = iconv_open("UTF-8", "UTF-8");
	while (left) {
		char good[BUFSIZ], *end = good;
		size_t room = sizeof(good);
		bool failed = iconv(utf8, (char **)&text, &left, &end, &room) == (size_t)-1;
		bool bad_byte = failed && errno != E2BIG;

		print_escaped(out, good, end);
		if (bad_byte)
			fputs("\\ufffd", out);
		text += bad_byte;
		left -= bad_byte;
	}
	fputc('\n', out);
}

void render_put(struct json_object *object, const char *key, struct json_object *value)
{
	if (json_object_object_add(object, key, value))
		render_need(NULL);
}

void render_put_string(struct json_object *object, const char *key, const char *value)
{
	render_put(object, key, render_need(json_object_new_string(value)));
}

void render_put_number(struct json_object *object, const char *key, u64 value)
{
	render_put(object, key, render_need(json_object_new_uint64(value)));
}

void render_put_bool(struct json_object *object, const char *key, bool value)
{
	render_put(object, key, render_need(json_object_new_boolean(value)));
}

void render_put_format(struct json_object *object, const char *key, const char *format, ...)
{
	va_list args;
	char *text;

	va_start(args, format);
	if (vasprintf(&text, format, args) < 0)
		text = NULL;
	va_end(args);
	render_put_string(object, key, render_need(text));
	free(text);
}

void render_put_bytes(struct json_object *object, const char *key, const u8 *bytes, size_t size)
{
	char *text = render_need(malloc(2 * size + 1));

	tlp_format_bytes(text, 2 * size + 1, bytes, size);
	render_put_string(object, key, text);
	free(text);
}

void render_put_function(struct json_object *object, const char *key, u32 domain, u16 id)
{
	char text[DEVICE_TEXT_SIZE];

	tlpcraft_format_function(text, sizeof(text), domain, id);
	render_put_string(object, key, text);
}

void render_put_time(struct json_object *object, u64 ns)
{
	render_put_format(object, "time", "%llu.%09llu", ns / NSEC_PER_SEC, ns % NSEC_PER_SEC);
	render_put_number(object, "time_ns", ns);
}

struct json_object *render_put_array(struct json_object *object, const char *key)
{
	struct json_object *array = render_need(json_object_new_array());

	render_put(object, key, array);
	return array;
}

struct json_object *render_append(struct json_object *array)
{
	struct json_object *object = render_need(json_object_new_object());

	json_object_array_add(array, object);
	return object;
}

void render_append_string(struct json_object *array, const char *value)
{
	json_object_array_add(array, render_need(json_object_new_string(value)));
}

void render_put_error(struct json_object *object, const struct tlpcraft_error *error)
{
	render_put_string(object, "reason", error->reason);
	render_put_string(object, "message", error->message);
	render_put_string(object, "fix", error->fix);
}

static void put_field(struct json_object *object, const struct tlp *tlp, enum tlp_field field)
{
	char text[TLP_FIELD_TEXT_SIZE];

	if (tlp_fields[field].format == TLP_FORMAT_DECIMAL) {
		render_put_number(object, tlp_fields[field].name, tlp_get(tlp, field));
		return;
	}
	tc_tlp_field_text(tlp, field, text, sizeof(text));
	render_put_string(object, tlp_fields[field].name, text);
}

void render_put_tlp(struct json_object *object, const struct tlp *tlp)
{
	struct json_object *violations;
	u8 wire[TLP_MAX_SIZE];
	enum tlp_rule rule;

	render_put_bytes(object, "wire", wire, tlp_encode(tlp, wire));
	render_put_string(object, "kind", tlp_name(tlp));
	for (enum tlp_field field = 0; field < TLP_NR_FIELDS; field++)
		if (tc_tlp_field_shown(tlp, field))
			put_field(object, tlp, field);

	violations = render_put_array(object, "violations");
	tlp_for_each_rule(rule, tlp_check(tlp))
		json_object_array_add(violations, json_object_new_string(tlp_rules[rule].name));
}

static void put_bar(struct json_object *object, const struct tlpcraft_bar *bar, unsigned int number)
{
	render_put_number(object, "bar", number);
	render_put_string(object, "space", render_bar_type(bar));
	render_put_bool(object, "prefetchable", bar->flags & TLPCRAFT_BAR_PREFETCH);
	if (!(bar->flags & TLPCRAFT_BAR_UNASSIGNED))
		render_put_format(object, "address", "0x%llx", bar->address);
	if (bar->size)
		render_put_number(object, "size", bar->size);
}

void render_put_ids(struct json_object *object, const struct tlpcraft_function *function,
		    const struct listing *listing)
{
	if (tc_names_has_id(function->vendor, listing))
		render_put_format(object, "vendor_id", "0x%04x", function->vendor);
	if (tc_names_has_id(function->device, listing))
		render_put_format(object, "device_id", "0x%04x", function->device);
	if (tc_names_has_class(function, listing))
		render_put_format(object, "class", "0x%06x", function->class_code);
}

void render_put_bars(struct json_object *object, const struct tlpcraft_function *function)
{
	struct json_object *bars = render_put_array(object, "bars");

	for (unsigned int i = 0; i < TLPCRAFT_NR_BARS; i++)
		if (function->bar[i].flags)
			put_bar(render_append(bars), &function->bar[i], i);
}

/* A few keys, such as those of credit types, have capitals. */
static struct json_object *member_named(struct json_object *object, const char *name)
{
	if (!json_object_is_type(object, json_type_object))
		return NULL;
	json_object_object_foreach(object, key, value)
		if (!strcasecmp(key, name))
			return value;
	return NULL;
}

/* Follows a path such as "completions.0.byte_count"; NULL if it leads nowhere. */
struct json_object *render_look_up(struct json_object *object, const char *path)
{
	char copy[TEXT_SIZE], *rest = copy;

	scnprintf(copy, sizeof(copy), "%s", path);
	while (object && rest) {
		const char *key = strsep(&rest, ".");
		u64 index;

		if (!json_object_is_type(object, json_type_array))
			object = member_named(object, key);
		else if (!tlp_parse_decimal(key, &index) && index <= INT_MAX)
			object = json_object_array_get_idx(object, index);
		else
			object = NULL;
	}
	return object;
}
