// SPDX-License-Identifier: GPL-2.0-only
/*
 * Register maps: a section [NAME] for each register, and [NAME.FIELD] for each field. Keys before
 * the first section say which devices the map is for.
 */
#include <search.h>

#include "lib/base/inifile.h"
#include "lib/base/quote.h"
#include "lib/base/scan.h"
#include "lib/regs/map.h"
#include "lib/regs/tables/tables.h"
#include "tlp/text.h"

#define NAME_LIMIT	47
#define NAME_CHARACTERS	"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-"
#define VALUE_SEPARATORS	", \t"
#define CLASS_DIGITS	6
#define MOST_IDS_SHOWN	4

/* A node of a tsearch() tree. It has a row's number, since a table moves as it grows. */
struct named_row {
	char name[NAME_LIMIT + 1];
	size_t row;
};

/* A number matches if its bits in @mask are those of @value. */
struct pattern {
	u32 value;
	u32 mask;
};

/**
 * struct map - a map
 * @block: its registers
 * @count: how many
 * @names: a tree of their names
 * @ids: the IDs of which a device must have one, as the first DW of config space; or NULL
 * @nr_ids: how many
 * @class: the class that it must have too
 */
struct map {
	struct register_block block;
	size_t count;
	void *names;
	struct pattern *ids;
	size_t nr_ids;
	struct pattern class;
};

/**
 * struct map_reader - a map being read
 * @file: its file
 * @map: what that has said so far
 * @reg: the register that the current section is, or is a field of
 * @field: the field that it is, or NULL
 * @heading_line: where it began
 * @given: a bit for each row of the table of keys that it has had
 * @nr_meanings: how many values it has named
 * @meanings: a tree of those values and their words
 */
struct map_reader {
	struct inifile file;
	struct map *map;
	struct register_info *reg;
	struct register_field *field;
	unsigned int heading_line;
	unsigned int given;
	size_t nr_meanings;
	void *meanings;
};

#define map_error(reader, ...)	tc_inifile_error(&(reader)->file, __VA_ARGS__)

static int out_of_memory(struct map_reader *reader)
{
	return tc_error_system(reader->file.error, -ENOMEM, "reading a map");
}

/* Lengthens a table of @count rows by one, and keeps an empty row at its end. */
static void *add_row(const void *table, size_t count, size_t row_size)
{
	char *longer = (char *)table;

	if (is_power_of_2(count + 1))
		longer = reallocarray(longer, 2 * (count + 1), row_size);
	if (longer)
		memset(longer + count * row_size, 0, 2 * row_size);
	return longer;
}

static int by_name(const void *a, const void *b)
{
	return strcasecmp(a, b);
}

/* Returns -EEXIST, with no message, for a name that the tree has. */
static int add_name(struct map_reader *reader, void **tree, const char *name, size_t row)
{
	struct named_row *node = malloc(sizeof(*node)), **found;

	if (!node)
		return out_of_memory(reader);
	scnprintf(node->name, sizeof(node->name), "%s", name);
	node->row = row;
	found = tsearch(node, tree, by_name);
	if (found && *found == node)
		return 0;
	free(node);
	return found ? -EEXIST : out_of_memory(reader);
}

bool tc_map_lookup(const struct register_block *block, const char *name, struct register_ref *ref)
{
	const struct map *map = container_of(block, const struct map, block);
	size_t length = strcspn(name, ".");
	struct named_row key = {}, **found;

	if (length > NAME_LIMIT)
		return false;
	memcpy(key.name, name, length);
	found = tfind(&key, &map->names, by_name);
	if (!found)
		return false;
	*ref = (struct register_ref){ block, &block->registers[(*found)->row] };
	if (name[length])
		ref->field = tc_register_find_field(ref->reg, name + length + 1);
	return ref->field || !name[length];
}

static bool matches(const struct pattern *pattern, u32 value)
{
	return !((value ^ pattern->value) & pattern->mask);
}

enum map_fit tc_map_fit(const struct register_block *block, u32 ids, u32 class_code)
{
	const struct map *map = container_of(block, const struct map, block);
	bool by_ids = map->nr_ids && ids, by_class = map->class.mask && class_code;
	bool listed = false;

	for (size_t i = 0; i < map->nr_ids; i++)
		listed |= matches(&map->ids[i], ids);
	if ((by_ids && !listed) || (by_class && !matches(&map->class, class_code)))
		return MAP_DOES_NOT_FIT;
	return by_ids || by_class ? MAP_FITS : MAP_MAY_FIT;
}

const char *tc_map_devices(const struct register_block *block, char text[MAP_DEVICES_SIZE])
{
	const struct map *map = container_of(block, const struct map, block);
	size_t shown = min_t(size_t, map->nr_ids, MOST_IDS_SHOWN);
	int at = 0;

	for (size_t i = 0; i < shown; i++)
		at += scnprintf(text + at, MAP_DEVICES_SIZE - at,
				map->ids[i].mask == U32_MAX ? "%s%04x:%04x" : "%s%04x:*",
				i ? " or " : "", (u16)map->ids[i].value, map->ids[i].value >> 16);
	if (shown < map->nr_ids)
		at += scnprintf(text + at, MAP_DEVICES_SIZE - at, " or other IDs");
	if (map->class.mask)
		scnprintf(text + at, MAP_DEVICES_SIZE - at, "%sclass %0*x", at ? " of " : "",
			  CLASS_DIGITS - (int)__ffs(map->class.mask) / 4,
			  map->class.value >> __ffs(map->class.mask));
	else if (!at)
		scnprintf(text, MAP_DEVICES_SIZE, "any device");
	return text;
}

/* Calls @take for each word of a list. */
static int take_list(struct map_reader *reader, const char *value,
		     int (*take)(struct map_reader *reader, char *word))
{
	char *list = strdup(value), *rest;
	int err = 0;

	if (!list)
		return out_of_memory(reader);
	for (char *word = strtok_r(list, VALUE_SEPARATORS, &rest); word && !err;
	     word = strtok_r(NULL, VALUE_SEPARATORS, &rest))
		err = take(reader, word);
	free(list);
	return err;
}

static int bad_id(struct map_reader *reader)
{
	return map_error(reader, "id is a list of VENDOR:DEVICE in hex, as in 1234:11e8 or 10ee:*");
}

static int add_id(struct map_reader *reader, char *word)
{
	const char *vendor_text = strsep(&word, ":");
	bool any = word && !strcmp(word, "*");
	struct map *map = reader->map;
	u64 vendor, device = 0;
	struct pattern *table;

	if (!word || tlp_parse_hex(vendor_text, &vendor) ||
	    (!any && tlp_parse_hex(word, &device)) || (vendor | device) > U16_MAX)
		return bad_id(reader);
	table = add_row(map->ids, map->nr_ids, sizeof(*table));
	if (!table)
		return out_of_memory(reader);
	map->ids = table;
	table[map->nr_ids++] = (struct pattern){ device << 16 | vendor, any ? U16_MAX : U32_MAX };
	return 0;
}

/* An empty list must not come to mean any device. */
static int take_id(struct map_reader *reader, const char *value)
{
	return value[strspn(value, VALUE_SEPARATORS)] ? take_list(reader, value, add_id) :
							bad_id(reader);
}

static int take_class(struct map_reader *reader, const char *value)
{
	const char *hex = value + (strncasecmp(value, "0x", 2) ? 0 : 2);
	size_t digits = strspn(hex, HEX_DIGITS);
	unsigned int shift = 4 * (CLASS_DIGITS - digits);

	if (hex[digits] || !digits || digits % 2 || digits > CLASS_DIGITS)
		return map_error(reader, "class is 2, 4 or 6 hex digits, as in 0108, not '%s'",
				 value);
	reader->map->class.value = strtoul(hex, NULL, 16) << shift;
	reader->map->class.mask = GENMASK(4 * CLASS_DIGITS - 1, shift);
	return 0;
}

static int take_bar(struct map_reader *reader, const char *value)
{
	u64 bar;

	if (tlp_parse_decimal(value + (strncasecmp(value, "bar", 3) ? 0 : 3), &bar) ||
	    bar >= TLPCRAFT_NR_BARS)
		return map_error(reader, "bar is 0 to 5, not '%s'", value);
	reader->reg->bar = bar;
	return 0;
}

static int take_offset(struct map_reader *reader, const char *value)
{
	if (tlp_parse_hex(value, &reader->reg->offset))
		return map_error(reader, "offset is a hex number, not '%s'", value);
	return 0;
}

static int take_width(struct map_reader *reader, const char *value)
{
	u64 width;

	if (tlp_parse_count(value, &width) || !is_power_of_2(width) || width > 8)
		return map_error(reader, "width is in bytes: 1, 2, 4 or 8, not '%s'", value);
	reader->reg->size = width;
	return 0;
}

static int take_access(struct map_reader *reader, const char *value)
{
	static const struct {
		const char *word;
		enum register_access access;
	} words[] = {
		{ "rw", ACCESS_RW }, { "ro", ACCESS_RO }, { "wo", ACCESS_WO },
		{ "w1c", ACCESS_W1C }, { "rw1c", ACCESS_W1C }, { "rc", ACCESS_RC },
	};

	for (size_t i = 0; i < ARRAY_SIZE(words); i++) {
		if (!strcasecmp(value, words[i].word)) {
			*(reader->field ? &reader->field->access : &reader->reg->access) =
				words[i].access;
			return 0;
		}
	}
	return map_error(reader, "access is rw, ro, wo, w1c or rc, not '%s'", value);
}

static int take_bits(struct map_reader *reader, const char *value)
{
	const char *colon = strchr(value, ':');
	char first[REGISTER_TEXT_SIZE];
	u64 high, low;

	scnprintf(first, sizeof(first), "%.*s", (int)strcspn(value, ":"), value);
	if (tlp_parse_decimal(first, &high) || tlp_parse_decimal(colon ? colon + 1 : first, &low) ||
	    low > high)
		return map_error(reader, "bits is one bit or HIGH:LOW, as in 7:4, not '%s'", value);
	if (high >= 8ULL * reader->reg->size)
		return map_error(reader, "%s has no bit %llu: its width is %u bytes",
				 reader->reg->name, high, reader->reg->size);
	reader->field->high = high;
	reader->field->low = low;
	return 0;
}

static int add_meaning(struct map_reader *reader, char *pair)
{
	char *text = strchr(pair, ':'), number[NAME_LIMIT + 1];
	size_t count = reader->nr_meanings;
	struct field_meaning *table;
	u64 value, unused;
	int err;

	if (!text)
		return map_error(reader, "'%s' is not VALUE:WORD, as in 0:idle", pair);
	*text++ = '\0';
	if (tlp_parse_value(pair, &value))
		return map_error(reader, "'%s' is not one digit, 0xHEX or 0nDECIMAL", pair);
	if (!*text || strlen(text) > NAME_LIMIT || strchr(text, ':') || tc_has_control(text) ||
	    !tlp_parse_value(text, &unused))
		return map_error(reader, "'%s' cannot stand for a value: use a short word", text);
	/* No word has a colon, so one tree holds both. */
	scnprintf(number, sizeof(number), ":%llx", value);
	err = add_name(reader, &reader->meanings, number, count) ?:
	      add_name(reader, &reader->meanings, text, count);
	if (err == -EEXIST)
		return map_error(reader, "%s:%s repeats a value or a word", pair, text);
	if (err)
		return err;

	table = add_row(reader->field->meanings, reader->nr_meanings++, sizeof(*table));
	if (!table)
		return out_of_memory(reader);
	reader->field->meanings = table;
	table[count] = (struct field_meaning){ value, strdup(text) };
	return table[count].text ? 0 : out_of_memory(reader);
}

static int take_values(struct map_reader *reader, const char *value)
{
	return take_list(reader, value, add_meaning);
}

/* What a key describes */
enum map_scope {
	OF_MAP,
	OF_REGISTER,
	OF_FIELD,
};

static const struct map_key {
	const char *name;
	int (*take)(struct map_reader *reader, const char *value);
	enum map_scope scope;
	bool required;
	bool repeats;
} keys[] = {
	{ "id", take_id, OF_MAP, .repeats = true },
	{ "class", take_class, OF_MAP },
	{ "bar", take_bar, OF_REGISTER },
	{ "offset", take_offset, OF_REGISTER, .required = true },
	{ "width", take_width, OF_REGISTER },
	{ "access", take_access, OF_REGISTER },
	{ "bits", take_bits, OF_FIELD, .required = true },
	{ "access", take_access, OF_FIELD },
	{ "values", take_values, OF_FIELD, .repeats = true },
};

static enum map_scope scope_of(const struct map_reader *reader)
{
	if (reader->field)
		return OF_FIELD;
	return reader->reg ? OF_REGISTER : OF_MAP;
}

static int take_key(struct inifile *file, const char *name, const char *value)
{
	struct map_reader *reader = container_of(file, struct map_reader, file);

	for (size_t i = 0; i < ARRAY_SIZE(keys); i++) {
		if (keys[i].scope != scope_of(reader) || strcasecmp(keys[i].name, name))
			continue;
		if ((reader->given & BIT(i)) && !keys[i].repeats)
			return map_error(reader, "%s is given twice", keys[i].name);
		reader->given |= BIT(i);
		return keys[i].take(reader, value);
	}
	if (reader->reg)
		map_error(reader, "a %s has no key '%s'", reader->field ? "field" : "register",
			  name);
	else
		map_error(reader, "'%s' comes before any [REGISTER]", name);
	return tc_error_fix(file->error, -EINVAL,
			    "a map may begin with id = VENDOR:DEVICE and class; [REGISTER] takes bar, offset, width, access; [REGISTER.FIELD] bits, access, values");
}

static int check_field(struct map_reader *reader)
{
	const struct register_field *field = reader->field;

	for (const struct field_meaning *each = field->meanings; each && each->text; each++)
		if (each->value > tc_field_get(field, U64_MAX))
			return map_error(reader, "%s, which is 0x%llx, does not fit in %s",
					 each->text, each->value, field->name);
	for_each_field(other, reader->reg)
		if (other != field && (tc_field_mask(other) & tc_field_mask(field)))
			return map_error(reader, "%s shares bits with %s", field->name,
					 other->name);
	return 0;
}

static int check_section(struct map_reader *reader)
{
	const struct register_info *reg = reader->reg;

	for (size_t i = 0; i < ARRAY_SIZE(keys); i++)
		if (keys[i].required && keys[i].scope == scope_of(reader) &&
		    !(reader->given & BIT(i)))
			return map_error(reader, "%s has no %s",
					 reader->field ? reader->field->name : reg->name,
					 keys[i].name);
	if (!IS_ALIGNED(reg->offset, reg->size))
		return map_error(reader, "%s is %u bytes wide, so it cannot be at 0x%llx",
				 reg->name, reg->size, reg->offset);
	return reader->field ? check_field(reader) : 0;
}

/* An error in a section as a whole is reported at its heading. */
static int end_section(struct map_reader *reader)
{
	int err = reader->reg ? check_section(reader) : 0;

	if (err)
		reader->file.line = reader->heading_line;
	return err;
}

static int check_name(struct map_reader *reader, const char *name)
{
	size_t length = strlen(name);

	if (!length || length > NAME_LIMIT || strspn(name, NAME_CHARACTERS) != length ||
	    *name == '-')
		return map_error(reader, "'%s' is no name: use up to %d letters, digits, _ and -",
				 name, NAME_LIMIT);
	return 0;
}

static int add_register(struct map_reader *reader, const char *name)
{
	struct map *map = reader->map;
	struct register_info *table;
	u64 bar;
	int err;

	if (isdigit((unsigned char)*name) ||
	    (!strncasecmp(name, "bar", 3) && !tlp_parse_decimal(name + 3, &bar)))
		return map_error(reader, "'%s' would be taken for an offset or a BAR", name);
	err = add_name(reader, &map->names, name, map->count);
	if (err)
		return err == -EEXIST ? map_error(reader, "there is a register %s already", name) :
					err;

	table = add_row(map->block.registers, map->count, sizeof(*table));
	if (!table)
		return out_of_memory(reader);
	map->block.registers = table;
	reader->reg = &table[map->count++];
	reader->field = NULL;
	*reader->reg = (struct register_info){ .name = strdup(name), .size = 4 };
	return reader->reg->name ? 0 : out_of_memory(reader);
}

static int add_field(struct map_reader *reader, const char *reg_name, const char *name)
{
	struct register_field *table;
	struct register_ref found;
	size_t count = 0;

	if (!tc_map_lookup(&reader->map->block, reg_name, &found))
		return map_error(reader, "no [%s] comes before its field %s", reg_name, name);
	if (!name[1] && strchr("bwlqBWLQ", *name))
		return map_error(reader, "'.%s' would be taken for a width", name);
	reader->reg = (struct register_info *)found.reg;
	for_each_field(field, reader->reg) {
		if (!strcasecmp(field->name, name))
			return map_error(reader, "%s has a field %s already", reg_name, name);
		count++;
	}

	table = add_row(reader->reg->fields, count, sizeof(*table));
	if (!table)
		return out_of_memory(reader);
	reader->reg->fields = table;
	reader->field = &table[count];
	reader->field->name = strdup(name);
	return reader->field->name ? 0 : out_of_memory(reader);
}

static int take_section(struct inifile *file, const char *heading)
{
	struct map_reader *reader = container_of(file, struct map_reader, file);
	const char *dot = strchr(heading, '.');
	char name[REGISTER_NAME_SIZE];
	int err = end_section(reader);

	if (err)
		return err;
	reader->heading_line = file->line;
	reader->given = 0;
	reader->nr_meanings = 0;
	tdestroy(reader->meanings, free);
	reader->meanings = NULL;
	scnprintf(name, sizeof(name), "%.*s", (int)strcspn(heading, "."), heading);
	if (!dot)
		return check_name(reader, name) ?: add_register(reader, name);
	return check_name(reader, dot + 1) ?: add_field(reader, name, dot + 1);
}

static int read_map(struct map_reader *reader, FILE *stream)
{
	struct inifile *file = &reader->file;
	int err = tc_inifile_read(file, stream);

	if (err)
		return err;
	if (!reader->reg)
		return map_error(reader, "%s: it has no [REGISTER] section", file->name);
	err = end_section(reader);
	return err ? tc_error_at(file->error, err, "%s:%u", file->name, file->line) : 0;
}

int tc_map_load(const char *name, struct register_block **map, struct tlpcraft_error *error)
{
	char path[PATH_MAX];
	struct map_reader reader = {
		.file = { path, "bad-map", take_section, take_key, .error = error },
	};
	int err = tc_map_find(name, NULL, path, error);
	FILE *stream;

	if (err)
		return err;
	stream = fopen(path, "re");
	if (!stream)
		return tc_error_system(error, -errno, path);
	reader.map = calloc(1, sizeof(*reader.map));
	if (!reader.map) {
		fclose(stream);
		return out_of_memory(&reader);
	}
	reader.map->block = (struct register_block){ .name = "map", .capability = BLOCK_MAP };
	err = read_map(&reader, stream);
	fclose(stream);
	tdestroy(reader.meanings, free);
	if (err)
		tc_map_free(&reader.map->block);
	else
		*map = &reader.map->block;
	return err;
}

static void free_fields(const struct register_info *reg)
{
	for_each_field(field, reg) {
		for (const struct field_meaning *each = field->meanings; each && each->text; each++)
			tlp_free(each->text);
		tlp_free(field->meanings);
		tlp_free(field->name);
	}
	tlp_free(reg->fields);
}

void tc_map_free(struct register_block *block)
{
	struct map *map;

	if (!block)
		return;
	map = container_of(block, struct map, block);
	for (size_t i = 0; i < map->count; i++) {
		free_fields(&block->registers[i]);
		tlp_free(block->registers[i].name);
	}
	tlp_free(block->registers);
	tdestroy(map->names, free);
	free(map->ids);
	free(map);
}
