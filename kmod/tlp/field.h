/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Fields by name. One table says what each is called, how it is typed and which
 * bits hold it; FIELD=VALUE words, configfs files, JSON keys and the bit diagram
 * are all made from it.
 */
#ifndef TLP_FIELD_H
#define TLP_FIELD_H

#include "tlp/tlp.h"

/* In the order of building: a field may decide whether later ones exist. */
enum tlp_field {
	TLP_F_PREFIXES,
	TLP_F_HEADER_DWS,
	TLP_F_LENGTH,
	TLP_F_TC,
	TLP_F_RO,
	TLP_F_NS,
	TLP_F_IDO,
	TLP_F_TH,
	TLP_F_TD,
	TLP_F_EP,
	TLP_F_AT,
	TLP_F_REQUESTER,
	TLP_F_TAG,
	TLP_F_ROUTING,
	TLP_F_CODE,
	TLP_F_NAME,
	TLP_F_FIRST_BE,
	TLP_F_LAST_BE,
	TLP_F_ADDRESS,
	TLP_F_PH,
	TLP_F_ST,
	TLP_F_TARGET,
	TLP_F_REGISTER,
	TLP_F_VENDOR,
	TLP_F_BODY,
	TLP_F_COMPLETER,
	TLP_F_STATUS,
	TLP_F_BCM,
	TLP_F_BYTE_COUNT,
	TLP_F_LOWER_ADDRESS,
	TLP_F_PASID,
	TLP_F_PRIVILEGED,
	TLP_F_EXECUTE,
	TLP_F_RESERVED,
	TLP_F_DATA,
	TLP_F_ECRC,
	TLP_F_BYTES,
	TLP_F_VALUE,
	TLP_NR_FIELDS
};

/* How a field is typed and printed */
enum tlp_format {
	TLP_FORMAT_DECIMAL,	/* or 0x; a number in JSON */
	TLP_FORMAT_HEX,		/* 0x optional */
	TLP_FORMAT_ID,		/* bb:dd.f */
	TLP_FORMAT_STATUS,	/* SC, UR, CRS, CA */
	TLP_FORMAT_MESSAGE,	/* a message's name */
	TLP_FORMAT_WORDS,	/* a number as a fixed count of hex bytes */
	TLP_FORMAT_BYTES,	/* any count of hex bytes, in wire order */
	TLP_FORMAT_COUNT,	/* input only: decimal or 0x, with K, M, G */
	TLP_FORMAT_VALUE,	/* input only: one digit, 0x or 0n */
};

/* The words that fields live in: the header's DWs, then two kinds of prefix. */
enum tlp_word {
	TLP_DW0,
	TLP_DW1,
	TLP_DW2,
	TLP_DW3,
	TLP_PASID_WORD,
	TLP_TPH_WORD,
	TLP_NR_WORDS
};

/**
 * struct tlp_slice - a run of bits that holds a field, or part of one
 * @when: the header shapes in which it does (private to the table)
 * @mask: the bits
 * @word: the &enum tlp_word that they are in
 * @shift: the bit of the field's value that the lowest of them holds
 */
struct tlp_slice {
	u32 when;
	u32 mask;
	u8 word;
	u8 shift;
};

#define TLP_MAX_SLICES	4

/**
 * struct tlp_field_info - one row of the table of fields
 * @name: as typed, and as a JSON key
 * @title: as the specification names it
 * @help: what it is, and which packets have it
 * @format: how it is typed
 * @max: its largest value; for %TLP_FORMAT_BYTES, the most bytes
 * @digits: fewest hex digits to print
 * @overlay: it names bits that other fields name too, so diagrams leave it out
 * @slices: where it lives; empty for what lies outside header and prefixes
 */
struct tlp_field_info {
	const char *name;
	const char *title;
	const char *help;
	enum tlp_format format;
	u64 max;
	u8 digits;
	bool overlay;
	struct tlp_slice slices[TLP_MAX_SLICES];
};

extern const struct tlp_field_info tlp_fields[TLP_NR_FIELDS];

/* Room for the text of any field, the longest payload included */
#define TLP_FIELD_TEXT_SIZE	(2 * TLP_MAX_SIZE + 1)

/* field.c */
int tlp_field_by_name(const char *name, size_t length);
bool tlp_field_bits(const struct tlp *tlp, enum tlp_field field, u32 bits[TLP_NR_WORDS]);
bool tlp_kind_has_field(enum tlp_kind kind, enum tlp_field field);
void tlp_unnamed_bits(const struct tlp *tlp, u32 bits[TLP_NR_WORDS]);
u32 *tlp_word(struct tlp *tlp, enum tlp_word word);
u64 tlp_get(const struct tlp *tlp, enum tlp_field field);
void tlp_set(struct tlp *tlp, enum tlp_field field, u64 value);

/* spec.c */
int tlp_value_text(enum tlp_field field, u64 value, char *text, size_t size);

#endif /* TLP_FIELD_H */
