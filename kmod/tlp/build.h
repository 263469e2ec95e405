/* SPDX-License-Identifier: GPL-2.0-only */
/* From a kind and FIELD=VALUE words to wire bytes. */
#ifndef TLP_BUILD_H
#define TLP_BUILD_H

#include "tlp/field.h"

/**
 * struct tlp_spec - the fields that someone has given
 * @kind: the kind of packet to build
 * @given: BIT_ULL() of each &enum tlp_field that has a value
 * @value: each field's value; for byte strings, their size
 * @prefixes: the bytes of %TLP_F_PREFIXES
 * @reserved: the bytes of %TLP_F_RESERVED
 * @data: the bytes of %TLP_F_DATA
 *
 * Too large for a kernel stack.
 */
struct tlp_spec {
	enum tlp_kind kind;
	u64 given;
	u64 value[TLP_NR_FIELDS];
	u8 prefixes[4 * TLP_MAX_PREFIXES];
	u8 reserved[TLP_MAX_HEADER];
	u8 data[TLP_MAX_PAYLOAD];
};

/**
 * struct tlp_error - why a field was not accepted
 * @field: the field at fault; %TLP_NR_FIELDS if the word named no field
 * @why: a static phrase that reads well after the field's name and a colon
 */
struct tlp_error {
	enum tlp_field field;
	const char *why;
};

/* spec.c */
void tlp_spec_init(struct tlp_spec *spec, enum tlp_kind kind);
int tlp_spec_set(struct tlp_spec *spec, enum tlp_field field, const char *text,
		 struct tlp_error *error);
int tlp_spec_assign(struct tlp_spec *spec, const char *word, struct tlp_error *error);
int tlp_spec_text(const struct tlp_spec *spec, enum tlp_field field, char *text, size_t size);

/* build.c */
int tlp_build(const struct tlp_spec *spec, u8 wire[TLP_MAX_SIZE], struct tlp_error *error);

static inline bool tlp_spec_has(const struct tlp_spec *spec, enum tlp_field field)
{
	return spec->given & BIT_ULL(field);
}

static inline void tlp_spec_put(struct tlp_spec *spec, enum tlp_field field, u64 value)
{
	spec->given |= BIT_ULL(field);
	spec->value[field] = value;
}

static inline void tlp_spec_clear(struct tlp_spec *spec, enum tlp_field field)
{
	spec->given &= ~BIT_ULL(field);
	spec->value[field] = 0;
}

static inline int tlp_refuse(struct tlp_error *error, enum tlp_field field, const char *why)
{
	*error = (struct tlp_error){ field, why };
	return -EINVAL;
}

#endif /* TLP_BUILD_H */
