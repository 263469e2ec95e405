// SPDX-License-Identifier: GPL-2.0-only
/* Showing a register's value field by field. */
#include "render/fields.h"

static const char *const access_words[] = {
	[ACCESS_RW] = "",
	[ACCESS_RO] = "read-only",
	[ACCESS_WO] = "write-only",
	[ACCESS_W1C] = "write 1 to clear",
	[ACCESS_RC] = "reading clears",
};

static bool is_flag(const struct register_field *field)
{
	return field->high == field->low && !field->meanings;
}

void fields_print(const struct register_info *reg, u64 value)
{
	int column = 0;

	for_each_field(field, reg) {
		char word[REGISTER_NAME_SIZE], text[REGISTER_TEXT_SIZE];
		u64 own = field_get(field, value);
		int length;

		if (field_access(reg, field) == ACCESS_WO)
			continue;
		if (is_flag(field))
			length = scnprintf(word, sizeof(word), "%s%c", field->name,
					   own ? '+' : '-');
		else
			length = scnprintf(word, sizeof(word), "%s=%s", field->name,
					   field_text(field, own, text));
		if (column && column + 1 + length > TEXT_COLUMNS) {
			putchar('\n');
			column = 0;
		}
		column += printf(column ? " " : "  ") + length;
		printf("%s%s%s", colour(is_flag(field) && !own ? COLOUR_DIM : COLOUR_BOLD), word,
		       colour(COLOUR_RESET));
	}
	if (column)
		putchar('\n');
}

static void explain_field(const struct register_info *reg, const struct register_field *field,
			  u64 value, int name_width)
{
	const char *access = access_words[field_access(reg, field)];
	char bits[sizeof("bits 255:255")], text[REGISTER_TEXT_SIZE];

	if (field->high == field->low)
		scnprintf(bits, sizeof(bits), "bit  %u", field->low);
	else
		scnprintf(bits, sizeof(bits), "bits %u:%u", field->high, field->low);
	printf("  %-10s  %-*s  %-*s%s%s%s\n", bits, name_width, field->name, *access ? 12 : 0,
	       field_text(field, field_get(field, value), text), *access ? "  " : "", access,
	       colour(COLOUR_RESET));
}

void fields_explain(const struct register_ref *ref, u64 value)
{
	int name_width = 0;

	for_each_field(field, ref->reg)
		name_width = max_t(int, name_width, strlen(field->name));
	for_each_field(field, ref->reg)
		if (!ref->field || field == ref->field)
			explain_field(ref->reg, field, value, name_width);
}

struct json_object *fields_json(const struct place *place, const u64 *value)
{
	struct register_ref whole = { .block = place->ref.block, .reg = place->ref.reg };
	const struct register_field *named = place->ref.field;
	char name[REGISTER_NAME_SIZE], text[REGISTER_TEXT_SIZE];
	struct json_object *object = json_object_new_object();
	struct json_object *fields;

	json_put_string(object, "place", place->text);
	if (!named && !place_is_register(place))
		return object;
	json_put_string(object, "register", register_ref_name(&whole, name));
	if (named)
		json_put_string(object, "field", named->name);
	if (named && value)
		json_put_format(object, "raw", "0x%llx", field_get(named, *value));
	if (named || !value || !whole.reg->fields)
		return object;

	fields = json_object_new_object();
	for_each_field(field, whole.reg)
		if (field_access(whole.reg, field) != ACCESS_WO)
			json_put_string(fields, field->name,
					field_text(field, field_get(field, *value), text));
	json_put(object, "fields", fields);
	return object;
}
