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

static bool is_shown(const struct register_info *reg, const struct register_field *field, u64 known)
{
	return tc_field_access(reg, field) != ACCESS_WO && !(tc_field_mask(field) & ~known);
}

static const char *field_word(const struct register_field *field, u64 value,
			      char word[REGISTER_NAME_SIZE])
{
	char text[REGISTER_TEXT_SIZE];
	u64 own = tc_field_get(field, value);
	int length = scnprintf(word, REGISTER_NAME_SIZE, "%s%s%s", field->name,
			       !is_flag(field) ? "=" : own ? "+" : "-",
			       is_flag(field) ? "" : tc_field_text(field, own, text));

	if (tc_field_quantity(field, value, text))
		scnprintf(word + length, REGISTER_NAME_SIZE - length, " (%s)", text);
	return word;
}

int render_word(FILE *out, int column, int indent, enum colour colour, const char *word)
{
	if (column && column + 1 + (int)strlen(word) > TEXT_COLUMNS) {
		fputc('\n', out);
		column = 0;
	}
	column += fprintf(out, "%*s", column ? 1 : indent, "");
	return column + render_in(out, colour, "%s", word);
}

int render_field_words(FILE *out, int column, int indent, const struct register_info *reg,
		       u64 value, u64 known)
{
	char word[REGISTER_NAME_SIZE];

	for_each_field(field, reg) {
		bool is_off = is_flag(field) && !tc_field_get(field, value);

		if (is_shown(reg, field, known))
			column = render_word(out, column, indent, is_off ? COLOUR_DIM : COLOUR_BOLD,
					     field_word(field, value, word));
	}
	return column;
}

void render_fields(FILE *out, const struct register_info *reg, u64 value)
{
	if (render_field_words(out, 0, 2, reg, value, U64_MAX))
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

void render_put_fields(struct json_object *object, const struct register_info *reg, u64 value,
		       u64 known)
{
	struct json_object *fields = render_need(json_object_new_object()), *quantities = NULL;
	char text[REGISTER_TEXT_SIZE];

	for_each_field(field, reg) {
		if (!is_shown(reg, field, known))
			continue;
		render_put_string(fields, field->name,
				  tc_field_text(field, tc_field_get(field, value), text));
		if (tc_field_quantity(field, value, text)) {
			quantities = quantities ?: render_need(json_object_new_object());
			render_put_string(quantities, field->name, text);
		}
	}
	render_put(object, "fields", fields);
	if (quantities)
		render_put(object, "quantities", quantities);
}

struct json_object *render_fields_json(const struct place *place, const u64 *value)
{
	struct register_ref whole = { .block = place->ref.block, .reg = place->ref.reg };
	const struct register_field *named = place->ref.field;
	struct json_object *object = render_need(json_object_new_object());
	char name[REGISTER_NAME_SIZE], text[REGISTER_TEXT_SIZE];

	render_put_string(object, "place", place->text);
	if (!named && !tc_place_is_register(place))
		return object;
	render_put_string(object, "register", tc_place_register_name(place, name));
	if (named)
		render_put_string(object, "field", named->name);
	if (named && value)
		render_put_format(object, "raw", "0x%llx", tc_field_get(named, *value));
	if (named && value && tc_field_quantity(named, *value, text))
		render_put_string(object, "quantity", text);
	if (!named && value && whole.reg->fields)
		render_put_fields(object, whole.reg, *value, U64_MAX);
	return object;
}
