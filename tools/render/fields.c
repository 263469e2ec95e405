// SPDX-License-Identifier: GPL-2.0-only
/* Showing a register's value field by field. */
#include "render/fields.h"

static const char *const access_words[] = {
	[ACCESS_RW] = "",
	[ACCESS_RO] = "read-only",
	[ACCESS_WO] = "write-only",
	[ACCESS_W1C] = "write 1 to clear",
	[ACCESS_RC] = "reading clears",
	[ACCESS_TRIGGER] = "write 1 to start",
};

static bool is_flag(const struct register_field *field)
{
	return field->high == field->low && !field->meanings;
}

void render_fields(FILE *out, const struct register_info *reg, u64 value)
{
	int column = 0;

	for_each_field(field, reg) {
		char word[REGISTER_NAME_SIZE], text[REGISTER_TEXT_SIZE];
		u64 own = tc_field_get(field, value);
		int length;

		if (tc_field_access(reg, field) == ACCESS_WO)
			continue;
		if (is_flag(field))
			length = scnprintf(word, sizeof(word), "%s%c", field->name,
					   own ? '+' : '-');
		else
			length = scnprintf(word, sizeof(word), "%s=%s", field->name,
					   tc_field_text(field, own, text));
		if (column && column + 1 + length > TEXT_COLUMNS) {
			fputc('\n', out);
			column = 0;
		}
		column += fprintf(out, column ? " " : "  ") + length;
		render_in(out, is_flag(field) && !own ? COLOUR_DIM : COLOUR_BOLD, "%s", word);
	}
	if (column)
		fputc('\n', out);
}

static void explain_field(FILE *out, const struct register_info *reg,
			  const struct register_field *field, u64 value, int name_width)
{
	const char *access = access_words[tc_field_access(reg, field)];
	char bits[sizeof("bits 255:255")], text[REGISTER_TEXT_SIZE];

	if (field->high == field->low)
		scnprintf(bits, sizeof(bits), "bit  %u", field->low);
	else
		scnprintf(bits, sizeof(bits), "bits %u:%u", field->high, field->low);
	fprintf(out, "  %-10s  %-*s  %-*s%s%s%s\n", bits, name_width, field->name, *access ? 12 : 0,
		tc_field_text(field, tc_field_get(field, value), text), *access ? "  " : "", access,
	       render_colour(COLOUR_RESET));
}

void render_field_bits(FILE *out, const struct register_ref *ref, u64 value)
{
	int name_width = 0;

	for_each_field(field, ref->reg)
		name_width = max_t(int, name_width, strlen(field->name));
	for_each_field(field, ref->reg)
		if (!ref->field || field == ref->field)
			explain_field(out, ref->reg, field, value, name_width);
}

struct json_object *render_fields_json(const struct place *place, const u64 *value)
{
	struct register_ref whole = { .block = place->ref.block, .reg = place->ref.reg };
	const struct register_field *named = place->ref.field;
	char name[REGISTER_NAME_SIZE], text[REGISTER_TEXT_SIZE];
	struct json_object *object = json_object_new_object();
	struct json_object *fields;

	render_put_string(object, "place", place->text);
	if (!named && !tc_place_is_register(place))
		return object;
	render_put_string(object, "register", tc_place_register_name(place, name));
	if (named)
		render_put_string(object, "field", named->name);
	if (named && value)
		render_put_format(object, "raw", "0x%llx", tc_field_get(named, *value));
	if (named || !value || !whole.reg->fields)
		return object;

	fields = json_object_new_object();
	for_each_field(field, whole.reg)
		if (tc_field_access(whole.reg, field) != ACCESS_WO)
			render_put_string(fields, field->name,
					  tc_field_text(field, tc_field_get(field, *value), text));
	render_put(object, "fields", fields);
	return object;
}
