// SPDX-License-Identifier: GPL-2.0-only
/* Values for a place, and whether it can take them. */
#include "lib/base/number.h"
#include "lib/regs/place.h"
#include "tlp/text.h"

/* The bits that a VALUE may have, counted from 0 */
static u64 value_limit(const struct place *place)
{
	return place->ref.field ? tc_field_get(place->ref.field, U64_MAX) :
				  tc_size_mask(place->size);
}

/* "4096", "4K", "4KB" or "4KiB" */
static bool parse_bytes(const char *text, u64 *bytes)
{
	char copy[REGISTER_TEXT_SIZE];
	int length = scnprintf(copy, sizeof(copy), "%s", text);

	if (length && tolower((u8)copy[length - 1]) == 'b')
		length -= length > 2 && copy[length - 2] == 'i' ? 2 : 1;
	copy[length] = '\0';
	return !tlp_parse_count(copy, bytes);
}

/* Another way to say a size or a speed. A number that the field could hold is neither. */
static bool says_the_same(const struct place *place, const char *text, const char *meaning)
{
	static const char *const speeds[] = { "2.5", "5", "8", "16", "32", "64" };
	size_t digits = strspn(meaning, "0123456789.");
	const char *unit = meaning + digits;
	u64 number, bytes;

	if (!strncasecmp(text, "0x", 2) ||
	    (!tlp_parse_hex(text, &number) && number <= value_limit(place)))
		return false;
	if (strcmp(unit, "GT/s") != 0)
		return unit[strspn(unit, "KMGT")] == 'B' && parse_bytes(meaning, &bytes) &&
		       parse_bytes(text, &number) && number == bytes;
	if (!strncasecmp(text, "Gen", 3) && !tlp_parse_decimal(text + 3, &number) &&
	    number - 1 < ARRAY_SIZE(speeds))
		text = speeds[number - 1];
	if (strncmp(text, meaning, digits) != 0)
		return false;
	text += digits + (strncmp(text + digits, ".0", 2) ? 0 : 2);
	return !strncasecmp(text, unit, strlen(text));
}

static bool find_meaning(const struct place *place, const char *text, u64 *number)
{
	const struct field_meaning *each = place->ref.field ? place->ref.field->meanings : NULL;

	for (; each && each->text; each++) {
		if (!strcasecmp(each->text, text) || says_the_same(place, text, each->text)) {
			*number = each->value;
			return true;
		}
	}
	return false;
}

static int list_meanings(const struct register_field *field, struct tlpcraft_error *error)
{
	int length = scnprintf(error->fix, sizeof(error->fix), "%s takes", field->name);

	for (const struct field_meaning *each = field->meanings; each->text; each++)
		length += scnprintf(error->fix + length, sizeof(error->fix) - length, " %s,",
				    each->text);
	scnprintf(error->fix + length, sizeof(error->fix) - length, " or its bits, as in 0x1");
	return -EINVAL;
}

static int bad_number(const struct place *place, const char *text, struct tlpcraft_error *error)
{
	const struct register_field *field = place->ref.field;
	u64 hex, decimal;

	if (field && field->meanings) {
		tc_error_input(error, "bad-value", "'%s' is not a value of %s", text, place->text);
		return list_meanings(field, error);
	}
	if (tlp_parse_hex(text, &hex)) {
		tc_error_input(error, "bad-value", "'%s' is not a value", text);
		return tc_error_fix(error, -EINVAL,
				    "write one digit, hex as 0x1c or decimal as 0n28");
	}
	tc_error_input(error, "no-radix", "'%s' does not say its radix", text);
	if (tlp_parse_decimal(text, &decimal))
		return tc_error_fix(error, -EINVAL, "write 0x%s", text);
	return tc_error_fix(error, -EINVAL, "write 0x%s for hex (%llu), or 0n%s for decimal", text,
			    hex, text);
}

static int parse_number(const struct place *place, const char *text, bool hex, u64 *number,
			struct tlpcraft_error *error)
{
	u64 limit = value_limit(place);
	unsigned int bits = __fls(limit) + 1;
	int err = tlp_parse_value(text, number);

	if (hex && err == -EDOM)
		err = 0;
	if (err && err != -ERANGE)
		return bad_number(place, text, error);
	if (!err && *number <= limit)
		return 0;
	tc_error_input(error, "value-too-wide", "%s does not fit in the %u bit%s of %s", text, bits,
		       bits == 1 ? "" : "s", place->text);
	if (place->ref.field && place->ref.field->meanings)
		return list_meanings(place->ref.field, error);
	return tc_error_fix(error, -EINVAL, "the most that it holds is 0x%llx", limit);
}

/* "@buffer", "@buffer.lo" or "@buffer.hi", and perhaps "+OFFSET" */
static int parse_address(const struct place *place, const char *text, struct place_value *value,
			 struct tlpcraft_error *error)
{
	static const char *const names[] = {
		[VALUE_BUFFER] = "@buffer",
		[VALUE_BUFFER_LOW] = "@buffer.lo",
		[VALUE_BUFFER_HIGH] = "@buffer.hi",
	};
	size_t length = strcspn(text, "+");

	*value = (struct place_value){ .mask = value_limit(place) };
	for (enum value_source source = VALUE_BUFFER; source < ARRAY_SIZE(names); source++)
		if (strlen(names[source]) == length && !strncasecmp(text, names[source], length))
			value->source = source;
	if (!value->source || (text[length] && tlp_parse_hex(text + length + 1, &value->offset))) {
		tc_error_input(error, "bad-value", "'%.64s' is not a value", text);
		return tc_error_fix(error, -EINVAL,
				    "an address is @buffer, @buffer.lo or @buffer.hi, with any hex offset last: @buffer.lo+1000");
	}
	/* Such a field may hold an address's upper bits, or all of it shifted. */
	if (place->ref.field && place->ref.field->low) {
		tc_error_input(error, "bad-value",
			       "%s does not begin at bit 0, so it takes no address", place->text);
		return tc_error_fix(error, -EINVAL, "write the whole of %s", place->ref.reg->name);
	}
	return 0;
}

int tc_place_set_address(const struct place *place, struct place_value *value, u64 buffer,
			 struct tlpcraft_error *error)
{
	u64 address = buffer + value->offset;

	value->bits = value->source == VALUE_BUFFER_LOW ? lower_32_bits(address) :
		      value->source == VALUE_BUFFER_HIGH ? upper_32_bits(address) : address;
	if (!(value->bits & ~value->mask))
		return 0;
	tc_error_input(error, "value-too-wide",
		       "the address 0x%llx does not fit in the %u bits of %s", address,
		       __fls(value->mask) + 1, place->text);
	return tc_error_fix(error, -EINVAL,
			    "use a place that ends in .q, or two with @buffer.lo and @buffer.hi; or claim with a lower --at");
}

int tc_place_parse_value(const struct place *place, const char *text, enum value_form form,
			 struct place_value *value, struct tlpcraft_error *error)
{
	bool setpci = form == FORM_SETPCI && !place->ref.field;
	unsigned int shift = place->ref.field ? place->ref.field->low : 0;
	u64 bits, mask = value_limit(place);
	char word[REGISTER_NAME_SIZE];
	size_t length = strcspn(text, ":");
	int err = 0;

	if (*text == '@')
		return parse_address(place, text, value, error);
	if (length >= sizeof(word))
		return tc_error_input(error, "bad-value", "'%.32s...' is too long for a value",
				      text);
	memcpy(word, text, length);
	word[length] = '\0';
	if (!find_meaning(place, word, &bits))
		err = parse_number(place, word, setpci, &bits, error);
	if (!err && text[length])
		err = parse_number(place, text + length + 1, setpci, &mask, error);
	if (err)
		return err;
	if (!mask) {
		tc_error_input(error, "bad-value", "the mask of '%s' chooses no bit", text);
		return tc_error_fix(error, -EINVAL,
				    "the value comes first: 0:0x4 means bit 2 clear");
	}
	if (setpci)
		bits &= mask;
	if (bits & ~mask) {
		tc_error_input(error, "bad-value", "'%s' has the bits 0x%llx outside its mask",
			       text, bits & ~mask);
		return tc_error_fix(error, -EINVAL,
				    "write 0x%llx:0x%llx without them, or 0x%llx:0x%llx with them",
				    bits & mask, mask, bits, bits | mask);
	}
	*value = (struct place_value){ bits << shift, mask << shift };
	return 0;
}

const char *tc_place_value_text(const struct place *place, u64 raw, char text[REGISTER_TEXT_SIZE])
{
	if (place->ref.field)
		return tc_field_text(place->ref.field, tc_field_get(place->ref.field, raw), text);
	return tc_hex_text(raw, 2 * place->size, text);
}

static bool in_map(const struct place *place)
{
	return place->ref.reg && place->base == PLACE_BAR &&
	       place->offset - place->ref.reg->offset < place->ref.reg->size;
}

/* A bare offset is always there for whoever wants to try it regardless. */
static int forbid(const struct place *place, const char *reason, const char *access,
		  struct tlpcraft_error *error)
{
	tc_error_input(error, reason, "%s is %s", place->text, access);
	if (in_map(place))
		return tc_error_fix(error, -EINVAL, "to try it regardless, name it as bar%u+0x%llx",
				    place->bar, place->offset);
	if (place->base == PLACE_VECTOR)
		return tc_error_fix(error, -EINVAL,
				    "the function clears it when the vector is unmasked");
	return tc_error_fix(error, -EINVAL, "to try it regardless, write to %s with a mask",
			    place->ref.reg->name);
}

int tc_place_check_read(const struct place *place, struct tlpcraft_error *error)
{
	if (in_map(place) && tc_field_access(place->ref.reg, place->ref.field) == ACCESS_WO)
		return forbid(place, "write-only-register", "write-only", error);
	return 0;
}

static int check_read_back(const struct place *place, struct tlpcraft_error *error)
{
	const struct register_info *reg = place->ref.reg;

	if (reg->access == ACCESS_WO)
		tc_error_input(error, "write-only-register",
			       "%s is write-only, so its other bits cannot be read and kept",
			       reg->name);
	else if (tc_register_bits(reg, ACCESS_RC))
		tc_error_input(error, "read-clears-register",
			       "%s is read-to-clear, so reading its other bits would lose them",
			       reg->name);
	else
		return 0;
	return tc_error_fix(error, -EINVAL, "write the whole of %s, without a mask", reg->name);
}

int tc_place_check_write(const struct place *place, const struct place_value *value,
			 struct tlpcraft_error *error)
{
	const struct register_ref *ref = &place->ref;

	if (ref->field && tc_field_access(ref->reg, ref->field) == ACCESS_RO)
		return forbid(place, "read-only-register", "read-only", error);
	/* As in setpci, a whole config register takes any write: devices are tested that way. */
	if (!in_map(place))
		return 0;
	if (tc_register_bits(ref->reg, ACCESS_RO) == tc_size_mask(ref->reg->size))
		return forbid(place, "read-only-register", "read-only", error);
	return tc_place_value_is_partial(place, value) ? check_read_back(place, error) : 0;
}

int tc_place_check_load(const struct place *place, struct tlpcraft_error *error)
{
	const struct place_value all = { .mask = tc_size_mask(place->size) };

	if (place->bar == TLPCRAFT_NO_BAR) {
		tc_error_input(error, "not-a-bar",
			       "'%s' is in config space, and load writes only to a BAR or a buffer",
			       place->text);
		return tc_error_fix(error, -EINVAL,
				    "name one, such as bar0; restore puts config space back");
	}
	return tc_place_check_write(place, &all, error);
}
