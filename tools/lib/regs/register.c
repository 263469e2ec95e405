// SPDX-License-Identifier: GPL-2.0-only
/* Finding registers by name and in a function, and what their bits mean. */
#include "lib/regs/map.h"
#include "lib/regs/tables/tables.h"

/* How many registers a name has matched, and the first two */
struct matches {
	struct register_ref *found;
	unsigned int count;
};

/* What follows @word and its dot at the start of @name; NULL if it does not start so. */
static const char *skip_word(const char *name, const char *word)
{
	size_t length = word ? strlen(word) : 0;

	if (!word || strncasecmp(name, word, length))
		return NULL;
	if (name[length] == '.' && name[length + 1])
		return name + length + 1;
	return name[length] ? NULL : name + length;
}

static const char *skip_register(const char *name, const struct register_info *reg)
{
	return skip_word(name, reg->name) ?: skip_word(name, reg->alias);
}

const char *tc_register_skip_block(const char *name, const struct register_block *block)
{
	return skip_word(name, block->name) ?: skip_word(name, block->alias);
}

const struct register_field *tc_register_find_field(const struct register_info *reg,
						    const char *name)
{
	for_each_field(field, reg) {
		const char *rest = skip_word(name, field->name) ?: skip_word(name, field->alias);

		if (rest && !*rest)
			return field;
	}
	return NULL;
}

static void add_match(struct matches *matches, const struct register_block *block,
		      const struct register_info *reg, const struct register_field *field)
{
	if (matches->count < 2)
		matches->found[matches->count] = (struct register_ref){ block, reg, field };
	matches->count++;
}

static bool match_register(struct matches *matches, const struct register_block *block,
			   const char *name)
{
	for_each_register(reg, block) {
		const char *rest = skip_register(name, reg);
		const struct register_field *field =
			rest && *rest ? tc_register_find_field(reg, rest) : NULL;

		if (field || (rest && !*rest)) {
			add_match(matches, block, reg, field);
			return true;
		}
	}
	return false;
}

static void match_block(struct matches *matches, const struct register_block *block,
			const char *name)
{
	const char *rest = tc_register_skip_block(name, block);

	if (!rest && block->strict)
		return;
	if (match_register(matches, block, rest ?: name) || !rest)
		return;
	/* lspci prints some fields straight after their capability's name: "MSI: Enable+". */
	for_each_register(reg, block) {
		const struct register_field *field = tc_register_find_field(reg, rest);

		/* Those of the rare CardBus bridge would make a PCI bridge's ambiguous. */
		if (field && !(reg->needs & TRAIT_CARDBUS))
			add_match(matches, block, reg, field);
	}
}

unsigned int tc_register_lookup(const struct register_block *map, const char *name,
				struct register_ref found[2])
{
	struct matches matches = { .found = found };

	if (map)
		return tc_map_lookup(map, name, found);
	for_each_block(block) {
		match_block(&matches, block, name);
		/* STATUS is the header's, as in setpci, although capabilities have one too. */
		if (matches.count && block->capability == BLOCK_HEADER)
			break;
	}
	return matches.count;
}

const char *tc_register_ref_name(const struct register_ref *ref, char name[REGISTER_NAME_SIZE])
{
	const struct register_block *block = ref->block;
	struct register_ref found[2];
	int length = 0;

	if (block->capability != BLOCK_MAP &&
	    (block->qualify || tc_register_lookup(NULL, ref->reg->name, found) > 1))
		length = scnprintf(name, REGISTER_NAME_SIZE, "%s.", block->name);
	length += scnprintf(name + length, REGISTER_NAME_SIZE - length, "%s%s%s", ref->reg->name,
			    ref->field ? "." : "", ref->field ? ref->field->name : "");
	if (ref->nth)
		scnprintf(name + length, REGISTER_NAME_SIZE - length, "@%x", ref->nth);
	return name;
}

static bool function_has(u32 traits, const struct register_block *block,
			 const struct register_info *reg)
{
	return !((block->needs | reg->needs) & ~traits);
}

bool tc_register_at(u32 capability, u32 traits, unsigned int offset, struct register_ref *ref)
{
	for_each_block(block) {
		if (block->capability != capability)
			continue;
		for_each_register(reg, block) {
			*ref = (struct register_ref){ block, reg };
			if (offset - block->base - reg->offset < reg->size &&
			    function_has(traits, block, reg))
				return true;
		}
	}
	return false;
}

/* The @nth place where a function has the registers of @block, or NULL. */
static const struct capability *find_instance(const struct register_block *block,
					      const struct capability_list *list, unsigned int nth)
{
	static const struct capability header = { .id = BLOCK_HEADER };
	const struct capability *cap;

	if (block->capability == BLOCK_HEADER)
		return nth ? NULL : &header;
	cap = tc_capability_find(list, block->capability, nth);
	/* Beside a Multi-Function VC capability, the same registers have another ID. */
	if (!cap && block->capability == ECAP(PCI_EXT_CAP_ID_VC))
		cap = tc_capability_find(list, ECAP(PCI_EXT_CAP_ID_VC9), nth);
	return cap;
}

/* Where @cap has @reg, or -ENOENT. */
static int offset_in(const struct capability *cap, u32 traits, const struct register_block *block,
		     const struct register_info *reg)
{
	unsigned int offset = block->base + reg->offset;

	if (!function_has(traits, block, reg) || (cap->size && offset + reg->size > cap->size))
		return -ENOENT;
	return (int)(cap->offset + offset);
}

int tc_register_locate(struct register_ref *ref, const struct capability_list *list,
		       unsigned int nth)
{
	const struct capability *cap = find_instance(ref->block, list, nth);

	for (const struct register_info *reg = ref->reg;
	     cap && reg->name && !strcmp(reg->name, ref->reg->name); reg++) {
		int offset = offset_in(cap, list->traits, ref->block, reg);

		if (offset >= 0) {
			ref->reg = reg;
			return offset;
		}
	}
	return -ENOENT;
}

int tc_register_find(const char *name, const struct capability_list *list,
		     struct register_ref ref[2])
{
	return tc_register_lookup(NULL, name, ref) == 1 ? tc_register_locate(ref, list, 0) :
							  -ENOENT;
}

static int visit_block(const struct capability_list *list, const struct register_block *block,
		       unsigned int nth, register_visit_fn visit, void *context)
{
	const struct capability *cap = find_instance(block, list, nth);

	for_each_register(reg, block) {
		struct register_ref ref = { .block = block, .reg = reg, .nth = nth };
		int offset = offset_in(cap, list->traits, block, reg);
		int stop = offset < 0 ? 0 : visit(context, &ref, offset);

		if (stop)
			return stop;
	}
	return 0;
}

int tc_register_visit(const struct capability_list *list, register_visit_fn visit, void *context)
{
	int stop = 0;

	for_each_block(block)
		for (unsigned int nth = 0; !stop && find_instance(block, list, nth); nth++)
			stop = visit_block(list, block, nth, visit, context);
	return stop;
}

static int visit_instance(const struct capability_list *list, const struct capability *cap,
			  register_visit_fn visit, void *context)
{
	unsigned int nth = tc_capability_index(list, cap);
	int stop = 0;

	for_each_block(block)
		if (!stop && find_instance(block, list, nth) == cap)
			stop = visit_block(list, block, nth, visit, context);
	return stop;
}

int tc_register_visit_capability(const struct capability_list *list, const struct capability *cap,
				 register_visit_fn visit, void *context)
{
	int stop;

	if (!cap)
		return visit_block(list, tc_register_blocks, 0, visit, context);
	stop = visit_instance(list, cap, visit, context);
	for (unsigned int i = 0; !stop && i < list->nr_parts; i++)
		if (list->part[i].owner == cap->offset)
			stop = visit_instance(list, &list->part[i], visit, context);
	return stop;
}

enum register_access tc_field_access(const struct register_info *reg,
				     const struct register_field *field)
{
	if (field && field->access != ACCESS_DEFAULT)
		return field->access;
	return reg->access != ACCESS_DEFAULT ? reg->access : ACCESS_RW;
}

u64 tc_register_bits(const struct register_info *reg, enum register_access access)
{
	u64 unnamed = tc_size_mask(reg->size), bits = 0;

	for_each_field(field, reg) {
		unnamed &= ~tc_field_mask(field);
		if (tc_field_access(reg, field) == access)
			bits |= tc_field_mask(field);
	}
	return tc_field_access(reg, NULL) == access ? bits | unnamed : bits;
}

const char *tc_field_meaning(const struct register_field *field, u64 value)
{
	for (const struct field_meaning *each = field->meanings; each && each->text; each++)
		if (each->value == value)
			return each->text;
	return NULL;
}

const char *tc_field_text(const struct register_field *field, u64 value,
			  char text[REGISTER_TEXT_SIZE])
{
	const char *meaning = tc_field_meaning(field, value);

	if (meaning)
		scnprintf(text, REGISTER_TEXT_SIZE, "%s", meaning);
	else
		scnprintf(text, REGISTER_TEXT_SIZE, field->high == field->low ? "%llu" : "0x%llx",
			  value);
	return text;
}

const char *tc_field_quantity(const struct register_field *field, u64 register_value,
			      char text[REGISTER_TEXT_SIZE])
{
	const char *unit = field->unit;
	char *suffix;
	u64 each;

	if (unit && !*unit)
		unit = tc_field_meaning(field + 1, tc_field_get(field + 1, register_value));
	if (!unit || !isdigit((u8)*unit))
		return NULL;
	each = strtoull(unit, &suffix, 10);
	scnprintf(text, REGISTER_TEXT_SIZE, "%llu%s", each * tc_field_get(field, register_value),
		  suffix);
	return text;
}
