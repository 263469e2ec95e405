// SPDX-License-Identifier: GPL-2.0-only
/* The syntax of a place: BASE[+OFFSET][.WIDTH][@N]. */
#include "lib/base/scan.h"
#include "lib/regs/place.h"
#include "lib/regs/tables/msix_table.h"
#include "target/reason.h"
#include "tlp/text.h"

/* Each letter is twice as wide as the one before. */
static const char width_letters[] = "bwlq";

/**
 * struct parts - a place's text, which is taken apart from its end
 * @base: what is left of it
 * @length: of that
 */
struct parts {
	char base[REGISTER_NAME_SIZE];
	size_t length;
};

/* Ends the text before the last @mark, and returns what followed; or NULL. */
static const char *cut_at(struct parts *parts, char mark)
{
	for (size_t at = parts->length; at--;) {
		if (parts->base[at] == mark) {
			parts->base[at] = '\0';
			parts->length = at;
			return parts->base + at + 1;
		}
	}
	return NULL;
}

static void cut_width(struct place *place, struct parts *parts)
{
	if (parts->length < 3 || parts->base[parts->length - 2] != '.')
		return;
	for (unsigned int i = 0; width_letters[i]; i++) {
		if (tc_lower(parts->base[parts->length - 1]) == width_letters[i]) {
			place->size = BIT(i);
			place->exact = true;
			cut_at(parts, '.');
			return;
		}
	}
}

static int bad_place(const struct place *place, struct tlpcraft_error *error, const char *why,
		     const char *fix)
{
	tc_error_input(error, "bad-place", "'%s' %s", place->text, why);
	return tc_error_fix(error, -EINVAL, "%s", fix);
}

static void use_register(struct place *place, const struct register_ref *ref)
{
	place->ref = *ref;
	place->base = PLACE_REGISTER;
	if (!place->exact)
		place->size = ref->reg->size;
	if (ref->block->capability == BLOCK_MAP) {
		place->base = PLACE_BAR;
		place->bar = ref->reg->bar;
		place->offset = ref->reg->offset;
	}
}

static int parse_builtin(struct place *place, const char *name, struct tlpcraft_error *error)
{
	char first[REGISTER_NAME_SIZE], second[REGISTER_NAME_SIZE];
	struct register_ref found[2];

	switch (tc_register_lookup(NULL, name, found)) {
	case 0:
		return tc_register_unknown(place->map, name, error);
	case 1:
		use_register(place, found);
		return 0;
	default:
		tc_error_input(error, "ambiguous-register", "several registers are called '%s'",
			       name);
		return tc_error_fix(error, -EINVAL, "say which, as in %s or %s",
				    tc_register_ref_name(&found[0], first),
				    tc_register_ref_name(&found[1], second));
	}
}

/* @rest follows the vector's number. */
static int parse_vector(struct place *place, const char *rest, struct tlpcraft_error *error)
{
	place->base = PLACE_VECTOR;
	place->bar = 0;
	if (place->vector >= MSIX_MAX_VECTORS)
		return bad_place(place, error, "names no vector", "they are 0 to 2047, in decimal");
	if (*rest != '.' || !tc_msix_lookup(rest + 1, place->vector, &place->ref))
		return bad_place(place, error, "names no register of the vector",
				 "add .Address, .AddressHigh, .Data, .Control, .Masked or .Pending");
	if (place->size < sizeof(u32))
		return bad_place(place, error, "is too narrow",
				 "the MSI-X table and pending bits take only .l and .q");
	return 0;
}

/* NVMe's CC, with its map forgotten, must not become config offset 0xcc. */
static int letters_alone(const struct place *place, const char *text, struct tlpcraft_error *error)
{
	tc_error_input(error, "unknown-register", "no register is called '%s'", text);
	return tc_error_fix(error, -EINVAL, "%sfor the offset in config space, add a width: %s.l",
			    place->map ? "" : "for a register in a BAR, add --map FILE; ", text);
}

static int parse_base(struct place *place, const char *text, struct tlpcraft_error *error)
{
	struct register_ref found[2];
	size_t length;
	u64 number;
	int err;

	/* A map's names come first, for some are also hex numbers: NVMe has a CC. */
	if (place->map && tc_register_lookup(place->map, text, found)) {
		use_register(place, found);
		return 0;
	}
	err = tlp_parse_hex(text, &number);
	if (!err) {
		if (!place->exact && !strpbrk(text, "0123456789"))
			return letters_alone(place, text, error);
		place->offset = number;
		return 0;
	}
	if (!strncasecmp(text, "bar", 3) && !tlp_parse_decimal(text + 3, &number)) {
		place->base = PLACE_BAR;
		place->bar = number;
		if (number >= TLPCRAFT_NR_BARS)
			return bad_place(place, error, "names no BAR", "they are bar0 to bar5");
		return 0;
	}
	if (!strcasecmp(text, tlpcraft_bar_text(TLPCRAFT_BUFFER))) {
		place->base = PLACE_BAR;
		place->bar = TLPCRAFT_BUFFER;
		return 0;
	}
	if (!strcasecmp(text, tlpcraft_bar_text(ROM_BAR))) {
		place->base = PLACE_ROM;
		place->bar = ROM_BAR;
		return 0;
	}
	length = tc_msix_skip_vector(text, &place->vector);
	if (length)
		return parse_vector(place, text + length, error);
	if (tc_capability_parse(text, &place->capability)) {
		place->base = PLACE_CAPABILITY;
		return 0;
	}
	if (!*text || isdigit((unsigned char)*text) || err == -ERANGE)
		return bad_place(place, error, "does not begin with an offset or a name",
				 "an offset is hex, and a width is .b, .w, .l or .q: 3c.b");
	return parse_builtin(place, text, error);
}

static int add_offset(struct place *place, const char *text, struct tlpcraft_error *error)
{
	u64 offset;

	if (place->ref.field)
		return bad_place(place, error, "adds an offset to a field",
				 "name the field alone, or add the offset to its register");
	if (tlp_parse_hex(text, &offset) ||
	    __builtin_add_overflow(place->offset, offset, &place->offset))
		return bad_place(place, error, "has no valid offset after its '+'",
				 "an offset is hex, and a width is .b, .w, .l or .q: bar0+1c.w");
	return 0;
}

static int choose_instance(struct place *place, const char *text, struct tlpcraft_error *error)
{
	u64 nth;

	if (place->base != PLACE_CAPABILITY &&
	    (place->base != PLACE_REGISTER || place->ref.block->capability == BLOCK_HEADER))
		return bad_place(place, error, "is not in a capability",
				 "'@' chooses among capabilities of one kind: ECAP_VNDR+4.l@1");
	/* It is hex because setpci's is. */
	if (tlp_parse_hex(text, &nth) || nth >= CAPABILITY_MAX)
		return bad_place(place, error, "has no valid number after its '@'",
				 "@0 is the first capability of its kind, and comes last: CAP_VNDR.b@0");
	place->nth = nth;
	return 0;
}

static int parse(struct place *place, const char *text, const struct register_block *map,
		 struct tlpcraft_error *error)
{
	const char *instance, *offset;
	struct parts parts;
	int err;

	*place = (struct place){ .text = text, .map = map, .bar = TLPCRAFT_NO_BAR, .size = 4 };
	parts.length = strlen(text);
	if (parts.length >= sizeof(parts.base))
		return tc_error_input(error, "bad-place", "'%.32s...' is too long for a place",
				      text);
	memcpy(parts.base, text, parts.length + 1);
	if (cut_at(&parts, '='))
		return bad_place(place, error, "is not a place",
				 "a value is a word of its own: tlpcraft write DEVICE PLACE VALUE");
	if (*text == '@')
		return bad_place(place, error, "is not a place",
				 "@buffer is a value, the buffer's address; the place is buffer");
	instance = cut_at(&parts, '@');
	cut_width(place, &parts);
	offset = cut_at(&parts, '+');

	err = parse_base(place, parts.base, error);
	if (!err && offset)
		err = add_offset(place, offset, error);
	if (!err && instance)
		err = choose_instance(place, instance, error);
	if (!err && place->bar == TLPCRAFT_NO_BAR && place->offset >= PCI_CFG_SPACE_EXP_SIZE)
		return bad_place(place, error, "is beyond config space, which ends at 0xfff",
				 "for an offset in a BAR, write barN+OFFSET");
	return err;
}

u32 tc_place_vector_offset(const struct place *place)
{
	if (place->ref.block == &tc_msix_pending)
		return place->vector / MSIX_PENDING_PER_DW * sizeof(u32);
	return place->vector * PCI_MSIX_ENTRY_SIZE + place->ref.reg->offset;
}

const char *tc_place_register_name(const struct place *place, char name[REGISTER_NAME_SIZE])
{
	const struct register_ref whole = { place->ref.block, place->ref.reg };

	if (whole.block != &tc_msix_entry)
		return tc_register_ref_name(&whole, name);
	scnprintf(name, REGISTER_NAME_SIZE, "MSI-X[%u].%s", place->vector, whole.reg->name);
	return name;
}

static int check_access(const struct place *place, struct tlpcraft_error *error)
{
	/* Capabilities and BARs are aligned, so the place's own part of the offset decides. */
	u64 offset = place->offset + (place->base == PLACE_REGISTER ? place->ref.reg->offset : 0);

	if (place->base == PLACE_VECTOR)
		offset += tc_place_vector_offset(place);
	if (place->size == 8 && place->bar == TLPCRAFT_NO_BAR)
		return bad_place(place, error, "is 8 bytes, but a config request carries at most 4",
				 "use two places that end in .l");
	if (place->ref.field && place->ref.field->high >= 8 * place->size)
		return bad_place(place, error, "is too narrow to hold the field",
				 "leave the width out");
	if (IS_ALIGNED(offset, place->size))
		return 0;
	tc_error_input(error, "misaligned", "'%s' is misaligned: 0x%llx is not a multiple of %u",
		       place->text, offset, place->size);
	return tc_error_fix(error, -EINVAL, "the widest access there ends in .%c",
			    width_letters[__ffs64(offset)]);
}

int tc_place_parse(struct place *place, const char *text, const struct register_block *map,
		   struct tlpcraft_error *error)
{
	return parse(place, text, map, error) ?: check_access(place, error);
}

int tc_place_parse_start(struct place *place, const char *text, const struct register_block *map,
			 struct tlpcraft_error *error)
{
	int err = parse(place, text, map, error);

	if (err)
		return err;
	if (place->ref.field)
		return bad_place(place, error, "is a field",
				 "a range begins at a register or a byte");
	if (place->exact)
		return check_access(place, error);
	place->size = 1;
	return 0;
}

struct tlpcraft_options tc_place_options(const struct place *place,
					 const struct tlpcraft_options *options)
{
	struct tlpcraft_options fitted = {};

	if (options)
		fitted = *options;
	/* --width may split a register, as for a bus of 32 bits, but never an explicit width. */
	if ((place->exact || !fitted.width) && place->size > (fitted.width ?: 4))
		fitted.width = place->size;
	return fitted;
}
