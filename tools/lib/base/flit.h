/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Headers in flit mode (PCIe 6.0 and later), for decoding only. On the wire:
 *
 *	local prefixes, header base, orthogonal header content (OHC), payload, trailer
 *
 * The link negotiates the mode, and nothing in the bytes reveals it. Words whose
 * layout is not decoded here are kept as they came.
 */
#ifndef LIB_BASE_FLIT_H
#define LIB_BASE_FLIT_H

#include "tlp/tlp.h"

#define TLP_FLIT_MAX_OHC	7
#define TLP_FLIT_MAX_DWS	(TLP_MAX_PREFIXES + 4 + TLP_FLIT_MAX_OHC)

/* DW0 of the base; Length is where it always was */
#define TLP_FLIT_TYPE		GENMASK(31, 24)
#define TLP_FLIT_TC		GENMASK(23, 21)
#define TLP_FLIT_OHC		GENMASK(20, 16)
#define   TLP_FLIT_OHC_E	GENMASK(20, 19)
#define   TLP_FLIT_OHC_C	BIT(18)
#define   TLP_FLIT_OHC_B	BIT(17)
#define   TLP_FLIT_OHC_A	BIT(16)
#define TLP_FLIT_TS		GENMASK(15, 13)
#define TLP_FLIT_ATTR		GENMASK(12, 10)

/* DW1 of a request */
#define TLP_FLIT_EP		BIT(15)
#define TLP_FLIT_TAG		GENMASK(13, 0)

/**
 * struct tlp_flit - a parsed flit-mode header
 * @name: its type's mnemonic
 * @title: the same in words
 * @kind: the non-flit kind whose base it shares, or %TLP_UNDEFINED
 * @known: the type is one that is named here
 * @nr_prefixes: local prefixes at the start of @dw
 * @base_dws: words of the base, which follow them
 * @nr_dws: words in @dw; the source may have cut off some of the OHC
 * @dw: prefixes, base and OHC
 */
struct tlp_flit {
	const char *name;
	const char *title;
	enum tlp_kind kind;
	bool known;
	u8 nr_prefixes;
	u8 base_dws;
	u8 nr_dws;
	u32 dw[TLP_FLIT_MAX_DWS];
};

/**
 * struct tlp_flit_field - a field that a flit-mode header has
 * @name: as a JSON key
 * @title: as the specification names it
 * @dw: the index of its word in &tlp_flit.dw
 * @mask: its bits
 * @assumed: no open source confirms its place, so it is read where non-flit mode has it
 */
struct tlp_flit_field {
	const char *name;
	const char *title;
	u8 dw;
	u32 mask;
	bool assumed;
};

int tc_flit_parse(struct tlp_flit *flit, const u8 *wire, size_t size);
u32 tc_flit_ohc_dws(const struct tlp_flit *flit);
u32 tc_flit_trailer_dws(const struct tlp_flit *flit);
const char *tc_flit_ohc_name(const struct tlp_flit *flit, unsigned int index);
bool tc_flit_field_at(const struct tlp_flit *flit, unsigned int index,
		      struct tlp_flit_field *field);
const char *tc_flit_assumed_at(const struct tlp_flit *flit, unsigned int index);
bool tc_flit_enables_lost(const struct tlp_flit *flit);
bool tc_flit_has_tag(const struct tlp_flit *flit, const struct tlp *request);
bool tc_flit_as_request(const struct tlp_flit *flit, struct tlp *tlp);
bool tc_flit_plausible(const struct tlp_flit *flit);

static inline const u32 *tc_flit_base(const struct tlp_flit *flit)
{
	return flit->dw + flit->nr_prefixes;
}

#endif /* LIB_BASE_FLIT_H */
