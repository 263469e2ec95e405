// SPDX-License-Identifier: GPL-2.0-only
/* What to say of a name that is no register's, and which one may have been meant. */
#include <limits.h>

#include "lib/base/suggest.h"
#include "lib/regs/tables/tables.h"

#define DIGITS	"0123456789"

static bool same_digits(const char *a, const char *b)
{
	for (;; a++, b++) {
		a += strcspn(a, DIGITS);
		b += strcspn(b, DIGITS);
		if (*a != *b || !*a)
			return *a == *b;
	}
}

/* Whether @typed lacks a capital of @name, and has a character that @name lacks. */
static bool replaces_capital(const char *typed, const char *name)
{
	int spare[UCHAR_MAX + 1] = {};
	bool lacks = false, adds = false;

	for (const char *at = typed; *at; at++)
		spare[tolower((u8)*at)]++;
	for (const char *at = name; *at; at++)
		spare[tolower((u8)*at)]--;
	for (const char *at = typed; *at; at++)
		adds |= isalpha((u8)*at) && spare[tolower((u8)*at)] > 0;
	for (const char *at = name; *at; at++)
		lacks |= isupper((u8)*at) && spare[tolower((u8)*at)] < 0;
	return lacks && adds;
}

/*
 * Each digit and each capital of a register's name has a meaning, so a name with another one in its
 * place is another register's: CQ0HDBL is not SQ0TDBL, nor LnkCtl3 LnkCtl2. A write to the
 * suggested one could do harm.
 */
static void offer_name(struct suggestion *nearest, const char *name)
{
	if (same_digits(nearest->typed, name) && !replaces_capital(nearest->typed, name))
		tc_suggest_offer(nearest, name);
}

static int unknown_field(const struct register_ref *ref, const char *name,
			 struct tlpcraft_error *error)
{
	char reg_name[REGISTER_NAME_SIZE];
	struct suggestion nearest;
	int length;

	tc_error_input(error, "unknown-field", "%s has no field '%s'",
		       tc_register_ref_name(ref, reg_name), name);
	if (!ref->reg->fields || !ref->reg->fields->name)
		return tc_error_fix(error, -EINVAL, "it has no fields; the widths are .b .w .l .q");

	tc_suggest_init(&nearest, name);
	for_each_field(field, ref->reg)
		offer_name(&nearest, field->name);
	if (tc_suggest_text(&nearest))
		return tc_error_fix(error, -EINVAL, "did you mean %s?", tc_suggest_text(&nearest));

	length = scnprintf(error->fix, sizeof(error->fix), "it has");
	for_each_field(field, ref->reg)
		length += scnprintf(error->fix + length, sizeof(error->fix) - length, " %s",
				    field->name);
	return -EINVAL;
}

static void offer_block(struct suggestion *nearest, const struct register_block *block,
			bool with_fields)
{
	for_each_register(reg, block) {
		/* setpci's names are whole words in capitals. */
		if (block->capability == BLOCK_HEADER && !strpbrk(nearest->typed, DIGITS))
			tc_suggest_offer(nearest, reg->name);
		else
			offer_name(nearest, reg->name);
		if (reg->alias)
			offer_name(nearest, reg->alias);
		for_each_field(field, reg)
			if (with_fields)
				offer_name(nearest, field->name);
	}
}

/* For someone who has typed a field's name alone. */
static bool find_owner(const struct register_block *block, const char *name,
		       struct register_ref *ref)
{
	for_each_register(reg, block) {
		*ref = (struct register_ref){ block, reg, tc_register_find_field(reg, name) };
		if (ref->field && tc_field_access(reg, ref->field) != ACCESS_RO)
			return true;
	}
	return false;
}

static int unknown_register(const struct register_block *map, const char *name,
			    struct tlpcraft_error *error)
{
	char word[REGISTER_NAME_SIZE];
	struct suggestion nearest;
	struct register_ref owner;
	bool owned = map && find_owner(map, name, &owner);

	scnprintf(word, sizeof(word), "%.*s", (int)strcspn(name, "."), name);
	tc_error_input(error, "unknown-register", "no register is called '%s'", word);
	tc_suggest_init(&nearest, word);
	if (map)
		offer_block(&nearest, map, false);
	for_each_block(block) {
		if (!block->strict)
			offer_block(&nearest, block, false);
		owned = owned || find_owner(block, name, &owner);
	}
	for (unsigned int i = 0; tc_capability_name_at(i); i++)
		offer_name(&nearest, tc_capability_name_at(i));

	if (owned || tc_suggest_text(&nearest))
		return tc_error_fix(error, -EINVAL, "did you mean %s?",
				    owned ? tc_register_ref_name(&owner, word) :
					    tc_suggest_text(&nearest));
	return tc_error_fix(error, -EINVAL, "%s'tlpcraft read --help' shows the forms of a place",
			    map ? "'tlpcraft map FILE|NAME' lists a map's registers, and " : "");
}

static int unknown_in_block(const struct register_block *block, const char *name,
			    struct tlpcraft_error *error)
{
	const char *example = NULL;
	struct suggestion nearest;

	tc_suggest_init(&nearest, name);
	for_each_block(each) {
		if (strcmp(each->name, block->name))
			continue;
		offer_block(&nearest, each, true);
		example = example ?: each->registers->name;
	}
	if (*name)
		tc_error_input(error, "unknown-register", "%s has no register or field '%s'",
			       block->name, name);
	else
		tc_error_input(error, "unknown-register", "%s has several registers", block->name);
	if (*name && tc_suggest_text(&nearest))
		return tc_error_fix(error, -EINVAL, "did you mean %s?", tc_suggest_text(&nearest));
	return tc_error_fix(error, -EINVAL, "name one, such as %s.%s", block->name, example);
}

int tc_register_unknown(const struct register_block *map, const char *name,
			struct tlpcraft_error *error)
{
	char head[REGISTER_NAME_SIZE];
	struct register_ref found[2];

	/* The last dot may be inside the field's name, as in ASPM_L1.2. */
	scnprintf(head, sizeof(head), "%s", name);
	for (char *dot; (dot = strrchr(head, '.'));) {
		*dot = '\0';
		if ((map && tc_register_lookup(map, head, found)) ||
		    tc_register_lookup(NULL, head, found)) {
			found->field = NULL;
			return unknown_field(found, name + (dot - head) + 1, error);
		}
	}
	for_each_block(block) {
		const char *rest = tc_register_skip_block(name, block);

		if (rest)
			return unknown_in_block(block, rest, error);
	}
	return unknown_register(map, name, error);
}
