/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * A PLACE and a VALUE, as people type them. Parsing needs no target, so a script
 * is checked whole before it runs. ops/resolve.h then finds the place in a function.
 */
#ifndef LIB_REGS_PLACE_H
#define LIB_REGS_PLACE_H

#include "lib/regs/register.h"

/* What a place's offset counts from */
enum place_base {
	PLACE_CONFIG,
	PLACE_CAPABILITY,
	PLACE_REGISTER,	/* a built-in one */
	PLACE_BAR,	/* or the buffer of a claim */
	PLACE_VECTOR,	/* a register of an MSI-X vector */
	PLACE_ROM,
};

/* In place of a BAR's number. No request goes there: ops/rom.h reads such a range. */
#define ROM_BAR		TLPCRAFT_NR_BARS

/**
 * struct place - a parsed PLACE
 * @text: as typed; it must outlive the place, as must @map
 * @map: the user's registers, or NULL
 * @base: what @offset counts from
 * @capability: the ID, for %PLACE_CAPABILITY
 * @nth: which capability of its kind, from "@N"
 * @vector: for %PLACE_VECTOR
 * @bar: the BAR's number, %TLPCRAFT_NO_BAR for config space, %TLPCRAFT_BUFFER or %ROM_BAR.
 *	For %PLACE_VECTOR it is 0, since only the function knows.
 * @offset: from @base
 * @size: of the access: 1, 2, 4 or 8 bytes
 * @exact: a suffix gave @size
 * @ref: the register and field named; all NULL for a bare offset
 */
struct place {
	const char *text;
	const struct register_block *map;
	enum place_base base;
	u32 capability;
	unsigned int nth;
	unsigned int vector;
	unsigned int bar;
	u64 offset;
	unsigned int size;
	bool exact;
	struct register_ref ref;
};

/* Which bits of an address in the buffer a value stands for */
enum value_source {
	VALUE_NUMBER,
	VALUE_BUFFER,
	VALUE_BUFFER_LOW,
	VALUE_BUFFER_HIGH,
};

/**
 * struct place_value - a parsed VALUE[:MASK]
 * @bits: where they stand in the place's bytes; none is outside @mask
 * @mask: the bits that count: the field's, those of MASK, or all
 * @source: unless it is %VALUE_NUMBER, @bits are not known until there is a claim
 * @offset: in the buffer, for such a value
 */
struct place_value {
	u64 bits;
	u64 mask;
	enum value_source source;
	u64 offset;
};

/* In setpci's form, numbers are hex and bits outside the mask are dropped; but not for a field. */
enum value_form {
	FORM_PLAIN,
	FORM_SETPCI,
};

/* One aligned access. */
int tc_place_parse(struct place *place, const char *text, const struct register_block *map,
		   struct tlpcraft_error *error);
/* The start of a longer range: any byte, unless a suffix is given; never a field. */
int tc_place_parse_start(struct place *place, const char *text, const struct register_block *map,
			 struct tlpcraft_error *error);

/* Where the register of a %PLACE_VECTOR is, in the MSI-X table or in the pending bits. */
u32 tc_place_vector_offset(const struct place *place);
/* The register that @place names, without its field. */
const char *tc_place_register_name(const struct place *place, char name[REGISTER_NAME_SIZE]);

/* @options with the width that makes the place one access. */
struct tlpcraft_options tc_place_options(const struct place *place,
					 const struct tlpcraft_options *options);

/* Refuses to read what a map calls write-only. */
int tc_place_check_read(const struct place *place, struct tlpcraft_error *error);
/* Refuses to write what is read-only, or part of what cannot be read back. */
int tc_place_check_write(const struct place *place, const struct place_value *value,
			 struct tlpcraft_error *error);
/* Likewise for the start of a range of bytes, which must not be in config space. */
int tc_place_check_load(const struct place *place, struct tlpcraft_error *error);
int tc_place_parse_value(const struct place *place, const char *text, enum value_form form,
			 struct place_value *value, struct tlpcraft_error *error);
/* Gives a value that is an address in the buffer its bits, now that the buffer is at @buffer. */
int tc_place_set_address(const struct place *place, struct place_value *value, u64 buffer,
			 struct tlpcraft_error *error);
/* What -q prints, given all the place's bytes as a number: that, or the field's part of it. */
const char *tc_place_value_text(const struct place *place, u64 raw, char text[REGISTER_TEXT_SIZE]);

/* The bits of its bytes that the place stands for. */
static inline u64 tc_place_mask(const struct place *place)
{
	return place->ref.field ? tc_field_mask(place->ref.field) : tc_size_mask(place->size);
}

/* Whether it is exactly the register that it names, not a part or a neighbour. */
static inline bool tc_place_is_register(const struct place *place)
{
	const struct register_info *reg = place->ref.reg;

	return reg && place->size == reg->size &&
	       place->offset == (place->base == PLACE_BAR ? reg->offset : 0);
}

static inline bool tc_place_value_is_partial(const struct place *place,
					     const struct place_value *value)
{
	return value->mask != tc_size_mask(place->size);
}

#endif /* LIB_REGS_PLACE_H */
