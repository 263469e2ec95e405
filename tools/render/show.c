// SPDX-License-Identifier: GPL-2.0-only
/* What "show" prints of config space. Each register is named as a PLACE. */
#include "render/fields.h"
#include "render/show.h"

/* Where the name of a register begins, and where its fields go on */
#define NAME_COLUMN	7
#define FIELD_COLUMN	11

static bool is_whole(const struct register_value *reg)
{
	return reg->known == tc_size_mask(reg->ref.reg->size);
}

static const char *value_text(const struct register_value *reg, char text[REGISTER_TEXT_SIZE])
{
	scnprintf(text, REGISTER_TEXT_SIZE, "0x%0*x", 2 * reg->ref.reg->size, reg->value);
	return text;
}

static unsigned int index_of(const struct section *section)
{
	return tc_capability_index(&section->snapshot->capabilities, section->capability);
}

static void print_offset(FILE *out, const struct section *section, int width, unsigned int offset)
{
	char digits[sizeof("ffff")] = "?";

	if (section->placed)
		scnprintf(digits, sizeof(digits), "%03x", offset);
	render_in(out, COLOUR_DIM, "%*s", width, digits);
}

static void print_heading(FILE *out, const struct section *section)
{
	const struct capability *cap = section->capability;
	const char *title = cap ? tc_capability_title(cap->id) : NULL;
	int length = title ? (int)strcspn(title, ":") : 0;

	print_offset(out, section, 3, cap ? cap->offset : 0);
	render_in(out, COLOUR_CYAN, " %s", section->name);
	if (cap && index_of(section))
		render_in(out, COLOUR_CYAN, "@%x", index_of(section));
	if (title && strncasecmp(title, section->name, length))
		fprintf(out, ": %.*s", length, title);
	if (cap && cap->head && cap->id & ECAP_FLAG)
		fprintf(out, ", version %u", PCI_EXT_CAP_VER(cap->head));
	if (!section->count)
		render_in(out, COLOUR_DIM, " (no named register%s)",
			  section->snapshot->listing ? " is given" : "s");
	fputc('\n', out);
}

/* How many registers from @first on are alike but for their lane */
static unsigned int count_alike(const struct register_value *first,
				const struct register_value *end)
{
	const struct register_value *next = first + 1;

	while (next < end && next->ref.reg == first->ref.reg && is_whole(next) && is_whole(first) &&
	       next->value == first->value)
		next++;
	return next - first;
}

/* "DevCtl=0x2810", or "LaneEq@0..f=0x7777" */
static const char *register_word(const struct register_value *reg, unsigned int count,
				 char word[2 * REGISTER_NAME_SIZE])
{
	size_t size = 2UL * REGISTER_NAME_SIZE;
	size_t length = strlen(tc_register_ref_name(&reg->ref, word));
	char value[REGISTER_TEXT_SIZE];

	if (count > 1)
		length += scnprintf(word + length, size - length, "%s..%x",
				    reg->ref.nth ? "" : "@0", reg[count - 1].ref.nth);
	if (is_whole(reg))
		scnprintf(word + length, size - length, "=%s", value_text(reg, value));
	return word;
}

/* Registers without fields share a line. */
void render_section(FILE *out, const struct section *section)
{
	const struct register_value *reg = section->reg, *end = reg + section->count;
	char word[2 * REGISTER_NAME_SIZE];
	int column = 0;

	print_heading(out, section);
	for (unsigned int count; reg < end; reg += count) {
		const struct register_info *info = reg->ref.reg;

		count = count_alike(reg, end);
		register_word(reg, count, word);
		if (column && (info->fields || reg[-1].ref.reg->fields ||
			       column + 1 + strlen(word) > TEXT_COLUMNS)) {
			fputc('\n', out);
			column = 0;
		}
		if (!column) {
			print_offset(out, section, NAME_COLUMN - 2, reg->offset);
			fputc(' ', out);
			column = NAME_COLUMN - 1;
		}
		column += fprintf(out, " %s%s", word, info->fields ? " " : "");
		column = render_field_words(out, column, FIELD_COLUMN, info, reg->value,
					    reg->known);
	}
	if (column)
		fputc('\n', out);
}

void render_section_values(FILE *out, const char *lead, const struct section *section)
{
	char name[REGISTER_NAME_SIZE], value[REGISTER_TEXT_SIZE];

	for (const struct register_value *reg = section->reg; reg < section->reg + section->count;
	     reg++)
		if (is_whole(reg))
			fprintf(out, "%s%s %s\n", lead, tc_register_ref_name(&reg->ref, name),
				value_text(reg, value));
}

/* The first DW stands for a capability that has no named register. */
static void put_head(struct json_object *result, const struct section *section)
{
	const struct capability *cap = section->capability;
	char name[REGISTER_NAME_SIZE];

	tc_capability_text(cap->id, name, sizeof(name));
	if (index_of(section))
		render_put_format(result, "register", "%s.l@%x", name, index_of(section));
	else
		render_put_format(result, "register", "%s.l", name);
	if (section->placed)
		render_put_format(result, "offset", "0x%x", cap->offset);
	if (cap->head)
		render_put_format(result, "value", "0x%08x", cap->head);
	render_put(result, "fields", render_need(json_object_new_object()));
}

struct json_object *render_section_json(const struct section *section, unsigned int index)
{
	const struct tlpcraft_function *function = &section->snapshot->function;
	const struct register_value *reg = &section->reg[index];
	struct json_object *result = render_result("register");
	char name[REGISTER_NAME_SIZE], value[REGISTER_TEXT_SIZE];

	render_put_function(result, "device", function->domain, function->id);
	render_put_string(result, "capability", section->name);
	if (!section->count) {
		put_head(result, section);
		return result;
	}
	render_put_string(result, "register", tc_register_ref_name(&reg->ref, name));
	if (section->placed)
		render_put_format(result, "offset", "0x%x", reg->offset);
	if (is_whole(reg))
		render_put_string(result, "value", value_text(reg, value));
	render_put_fields(result, reg->ref.reg, reg->value, reg->known);
	return result;
}
