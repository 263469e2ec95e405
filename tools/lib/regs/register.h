/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Registers and their fields by name: those of config space, as setpci and lspci
 * spell them, and in the same form those of a user's map.
 */
#ifndef LIB_REGS_REGISTER_H
#define LIB_REGS_REGISTER_H

#include "lib/base/error.h"
#include "lib/regs/capability.h"

#define REGISTER_NAME_SIZE	128	/* "BLOCK.REGISTER.FIELD" */
#define REGISTER_TEXT_SIZE	48	/* a value or its meaning */

enum register_access {
	ACCESS_DEFAULT,	/* a field: as its register; a register: ACCESS_RW */
	ACCESS_RW,
	ACCESS_RO,
	ACCESS_WO,
	ACCESS_W1C,	/* writing 1 clears */
	ACCESS_RC,	/* reading clears */
	ACCESS_TRIGGER,	/* writing 1 starts something, so it is never written back as it was read */
};

/**
 * struct field_meaning - what a field's value stands for
 * @value: the value
 * @text: one word that needs no shell quoting, such as "512B"; NULL ends a table
 */
struct field_meaning {
	u64 value;
	const char *text;
};

/**
 * struct register_field - bits of a register
 * @name: safe in a shell; NULL ends a table
 * @high: its last bit
 * @low: its first
 * @access: what reading and writing do
 * @meanings: of its values, or NULL
 * @alias: another spelling, such as lspci's ">TAbort"; or NULL
 * @lspci: how lspci prints it, unless that is "Name+", or the name and then a meaning or a
 *	decimal number. A flag is found by its name too, unless this is "".
 * @unit: what it counts, such as "1us"; or "" if the meaning of the next field says that
 *
 * @lspci has spellings with "|" between them, in the format of tc_scan(). Each ends in "=N" for
 * the value N, or has one conversion, after which any further text must follow but is not taken.
 * Beside tc_scan()'s, those are "%f" for + or -, "%m" for a meaning, "%n" for the value plus one,
 * "%p" for two to its power, "%q" for four times it, "%a" for its bits in place, in hex, "%l"
 * for a list of the bits that are set, and "%w" for 16 hex digits that fill two registers.
 */
struct register_field {
	const char *name;
	u8 high;
	u8 low;
	enum register_access access;
	const struct field_meaning *meanings;
	const char *alias;
	const char *lspci;
	const char *unit;
};

/**
 * struct register_info - a register
 * @name: NULL ends a table
 * @offset: in its block; in a map, in its BAR
 * @size: 1, 2, 4 or 8 bytes
 * @access: what reading and writing do
 * @fields: or NULL
 * @needs: the &enum trait bits of a function that has it
 * @alias: another spelling, or NULL
 * @lspci: with @fields, its heading in lspci's text, if that is not its name, or "" for none;
 *	without, how lspci prints its value, as for a field, if that is not its name and hex
 * @bar: in a map, its BAR
 */
struct register_info {
	const char *name;
	u64 offset;
	u8 size;
	enum register_access access;
	const struct register_field *fields;
	u32 needs;
	const char *alias;
	const char *lspci;
	u8 bar;
};

/* Blocks that are no capability. The numbers are stored in captures. */
#define BLOCK_HEADER	U32_MAX
#define BLOCK_MAP	(U32_MAX - 1)

struct part_finder;

/**
 * struct register_block - the registers of the header, of a capability or of a map
 * @name: what qualifies their names, as in "AER.RootSta"; NULL ends a table
 * @capability: its ID or that of a part, %BLOCK_HEADER or %BLOCK_MAP
 * @registers: the registers
 * @alias: another spelling, or NULL
 * @base: where it begins in the capability
 * @stride: for an array of parts, the bytes from one to the next
 * @needs: the &enum trait bits of a function that has it
 * @qualify: show its registers as BLOCK.REGISTER, since their names are common
 * @strict: and take them only so, so that they make no other name ambiguous
 * @lspci: the words with which it begins in lspci's text, in the format of tc_scan(). For a part,
 *	"" if the headings of its registers tell it, and NULL if it is not read from there.
 * @find_parts: adds parts of its capability, for this block or others; or NULL
 */
struct register_block {
	const char *name;
	u32 capability;
	const struct register_info *registers;
	const char *alias;
	u16 base;
	u16 stride;
	u32 needs;
	bool qualify;
	bool strict;
	const char *lspci;
	void (*find_parts)(struct part_finder *finder);
};

/**
 * struct register_ref - what a name stands for
 * @block: the block
 * @reg: the register
 * @field: the field, or NULL for the whole register
 * @nth: which capability or part of its kind, where a function is visited
 */
struct register_ref {
	const struct register_block *block;
	const struct register_info *reg;
	const struct register_field *field;
	unsigned int nth;
};

/* The header comes first. */
extern const struct register_block tc_register_blocks[];

#define for_each_block(block) \
	for (const struct register_block *(block) = tc_register_blocks; (block)->name; (block)++)
#define for_each_register(reg, block) \
	for (const struct register_info *(reg) = (block)->registers; (reg)->name; (reg)++)
#define for_each_field(field, reg) \
	for (const struct register_field *(field) = (reg)->fields; (field) && (field)->name; \
	     (field)++)

/*
 * Looks up "[BLOCK.]REGISTER[.FIELD]" or "BLOCK.FIELD": in @map, or among the built-in
 * names if that is NULL. Returns how many registers it could mean, and the first two.
 */
unsigned int tc_register_lookup(const struct register_block *map, const char *name,
				struct register_ref found[2]);
/* Fills @error for a name that tc_register_lookup() did not find, with the nearest ones. */
int tc_register_unknown(const struct register_block *map, const char *name,
			struct tlpcraft_error *error);
/*
 * Takes a block's name ("ACS"), setpci's ("ECAP_ACS", "ECAPd"), or a hex ID, which is an extended
 * one if it has more than two digits ("000d"). *@id is for tc_capability_find().
 */
int tc_capability_by_name(const char *name, u32 *id, struct tlpcraft_error *error);
/* The shortest name that finds @ref again. */
const char *tc_register_ref_name(const struct register_ref *ref, char name[REGISTER_NAME_SIZE]);
/* Finds the register that holds a byte of a capability, or of %BLOCK_HEADER. */
bool tc_register_at(u32 capability, u32 traits, unsigned int offset, struct register_ref *ref);

/*
 * Where a function has a built-in register, in the @nth capability of its kind; or -ENOENT.
 * Where one name has several layouts, as in MSI, @ref is moved to the function's own.
 */
int tc_register_locate(struct register_ref *ref, const struct capability_list *list,
		       unsigned int nth);
/* Both steps, for a name that only one built-in register has. */
int tc_register_find(const char *name, const struct capability_list *list,
		     struct register_ref ref[2]);

/* Calls @visit for each built-in register that a function has, until it returns other than 0. */
typedef int (*register_visit_fn)(void *context, const struct register_ref *ref,
				 unsigned int offset);
int tc_register_visit(const struct capability_list *list, register_visit_fn visit, void *context);
/* Likewise for one capability with its parts, or for the header if @cap is NULL. */
int tc_register_visit_capability(const struct capability_list *list, const struct capability *cap,
				 register_visit_fn visit, void *context);

/* The bits of @reg that have this access. */
u64 tc_register_bits(const struct register_info *reg, enum register_access access);
enum register_access tc_field_access(const struct register_info *reg,
				     const struct register_field *field);

/* These take the field's own value, as tc_field_get() gives it. NULL if it has no meaning. */
const char *tc_field_meaning(const struct register_field *field, u64 value);
/* Its meaning, or else the number; either is valid as a VALUE. */
const char *tc_field_text(const struct register_field *field, u64 value,
			  char text[REGISTER_TEXT_SIZE]);
/* What a field with a unit comes to, such as "10us", given the whole register; or NULL. */
const char *tc_field_quantity(const struct register_field *field, u64 register_value,
			      char text[REGISTER_TEXT_SIZE]);

static inline u64 tc_field_mask(const struct register_field *field)
{
	return GENMASK_ULL(field->high, field->low);
}

static inline u64 tc_field_get(const struct register_field *field, u64 register_value)
{
	return (register_value & tc_field_mask(field)) >> field->low;
}

static inline u64 tc_size_mask(unsigned int bytes)
{
	return GENMASK_ULL(8 * bytes - 1, 0);
}

/* Registers are little-endian, in config space and in BARs. */
static inline u64 tc_register_from_bytes(const u8 *bytes, unsigned int size)
{
	u64 value = 0;

	while (size--)
		value = value << 8 | bytes[size];
	return value;
}

#endif /* LIB_REGS_REGISTER_H */
