// SPDX-License-Identifier: GPL-2.0-only
#include "lib/base/flit.h"
#include "tlp/rules.h"

#define FLIT_LOCAL_PREFIX_MASK	0xf0
#define FLIT_LOCAL_PREFIX	0x80
#define FLIT_UIO_WRITE		0x61

/* Where flit mode departs from Fmt and Type; every other code keeps its meaning. */
static const struct flit_type {
	const char *name;
	const char *title;
	enum tlp_kind kind;
	u8 type;
	u8 base_dws;
} flit_types[] = {
	{ "NOP", "filler between packets", TLP_UNDEFINED, 0x00, 1 },
	{ "MRd", "memory read", TLP_MRD, 0x03, 3 },
	{ "UIOWrCpl", "completion of an unordered write", TLP_CPL, 0x0c, 3 },
	{ "UIORdCpl", "completion of an unordered read", TLP_CPL, 0x0d, 3 },
	{ "UIOMRd", "unordered memory read", TLP_MRD, 0x22, 4 },
	{ "UIOMWr", "unordered memory write", TLP_MWR, FLIT_UIO_WRITE, 4 },
};

#define MEMORY		(BIT(TLP_FAMILY_MEMORY) | BIT(TLP_FAMILY_ATOMIC))
#define CONFIG		BIT(TLP_FAMILY_CONFIG)
#define IO		BIT(TLP_FAMILY_IO)
#define MESSAGE		BIT(TLP_FAMILY_MESSAGE)
#define ADDRESSED	(MEMORY | IO | CONFIG)
#define ENABLED		(BIT(TLP_FAMILY_MEMORY) | IO | CONFIG)
#define ANY		U32_MAX
#define ASSUMED		true

/* A row's word is a DW of the base, or one of these. */
enum {
	WORD_HIGH_ADDRESS = 4,
	WORD_LOW_ADDRESS,
	WORD_OHC_A,
};

static const struct flit_row {
	u32 families;
	struct tlp_flit_field field;
} flit_rows[] = {
	{ ANY, { "type_code", "Type", 0, TLP_FLIT_TYPE } },
	{ ANY, { "tc", "TC", 0, TLP_FLIT_TC } },
	{ ANY, { "ohc", "OHC", 0, TLP_FLIT_OHC } },
	{ ANY, { "ts", "TS", 0, TLP_FLIT_TS } },
	{ ANY, { "attr", "Attr", 0, TLP_FLIT_ATTR } },
	{ ANY, { "length", "Length", 0, TLP_LENGTH } },
	{ ADDRESSED | MESSAGE, { "requester", "Requester ID", 1, TLP_ID, ASSUMED } },
	{ ADDRESSED | MESSAGE, { "ep", "EP", 1, TLP_FLIT_EP } },
	{ ADDRESSED, { "tag", "Tag", 1, TLP_FLIT_TAG, ASSUMED } },
	{ MESSAGE, { "code", "Message Code", 1, TLP_CODE, ASSUMED } },
	{ CONFIG, { "target", "Target ID", 2, TLP_ID, ASSUMED } },
	{ CONFIG, { "register", "Register", 2, TLP_REGISTER, ASSUMED } },
	{ MEMORY, { "address", "Address[63:32]", WORD_HIGH_ADDRESS, U32_MAX, ASSUMED } },
	{ MEMORY | IO, { "address", "Address[31:2]", WORD_LOW_ADDRESS, TLP_ADDRESS, ASSUMED } },
	{ ENABLED, { "last_be", "Last BE", WORD_OHC_A, TLP_LAST_BE } },
	{ ENABLED, { "first_be", "First BE", WORD_OHC_A, TLP_FIRST_BE } },
};

static void flit_identify(struct tlp_flit *flit, u8 type)
{
	flit->known = true;
	for (size_t i = 0; i < ARRAY_SIZE(flit_types); i++) {
		if (flit_types[i].type != type)
			continue;
		flit->name = flit_types[i].name;
		flit->title = flit_types[i].title;
		flit->kind = flit_types[i].kind;
		flit->base_dws = flit_types[i].base_dws;
		return;
	}

	flit->kind = tlp_kind_of(type);
	flit->known = flit->kind != TLP_UNDEFINED;
	flit->name = flit->known ? tlp_kinds[flit->kind].name : "Unknown";
	flit->title = flit->known ? tlp_kinds[flit->kind].title : "type that is not decoded";
	flit->base_dws = FIELD_PREP(TLP_FLIT_TYPE, type) & TLP_FMT_4DW ? 4 : 3;
}

/**
 * tc_flit_parse() - read prefixes, base and OHC
 * @flit: receives them
 * @wire: the bytes; those after the header are left alone
 * @size: how many
 *
 * Return: the bytes used; -ENODATA if the base is not whole; -E2BIG for more
 * prefixes than are kept.
 */
int tc_flit_parse(struct tlp_flit *flit, const u8 *wire, size_t size)
{
	size_t given = size / 4, at = 0, wanted;

	*flit = (struct tlp_flit){};
	while (at < given && (wire[4 * at] & FLIT_LOCAL_PREFIX_MASK) == FLIT_LOCAL_PREFIX)
		at++;
	if (at > TLP_MAX_PREFIXES)
		return -E2BIG;
	if (at == given)
		return -ENODATA;

	flit->nr_prefixes = at;
	flit_identify(flit, wire[4 * at]);
	if (at + flit->base_dws > given)
		return -ENODATA;

	flit->dw[at] = get_unaligned_be32(wire + 4 * at);
	wanted = at + flit->base_dws + tc_flit_ohc_dws(flit);
	/* An unknown type has an unknown size, so all that fits is kept. */
	flit->nr_dws = min_t(size_t, given, flit->known ? wanted : TLP_FLIT_MAX_DWS);
	for (at = 0; at < flit->nr_dws; at++)
		flit->dw[at] = get_unaligned_be32(wire + 4 * at);
	return 4 * flit->nr_dws;
}

/* A, B and C are one DW each. E's two bits are a code for 0, 1, 2 or 4 DWs. */
u32 tc_flit_ohc_dws(const struct tlp_flit *flit)
{
	u32 dw0 = tc_flit_base(flit)[0];

	return hweight32(dw0 & (TLP_FLIT_OHC_A | TLP_FLIT_OHC_B | TLP_FLIT_OHC_C)) +
	       BIT(FIELD_GET(TLP_FLIT_OHC_E, dw0)) / 2;
}

u32 tc_flit_trailer_dws(const struct tlp_flit *flit)
{
	static const u8 dws[] = { 0, 1, 1, 2, 2, 3, 4, 5 };

	return dws[FIELD_GET(TLP_FLIT_TS, tc_flit_base(flit)[0])];
}

/* What the OHC word number @index is; they come in the order A, B, C, E. */
const char *tc_flit_ohc_name(const struct tlp_flit *flit, unsigned int index)
{
	static const char *const names[] = { "OHC-A", "OHC-B", "OHC-C" };
	u32 present = FIELD_GET(TLP_FLIT_OHC, tc_flit_base(flit)[0]);

	for (size_t i = 0; i < ARRAY_SIZE(names); i++)
		if (present & BIT(i) && !index--)
			return names[i];
	return "OHC-E";
}

/* Where a row's word is in @flit->dw, or -ENOENT if this header lacks it. */
static int flit_word_index(const struct tlp_flit *flit, unsigned int word)
{
	bool has_ohc_a = tc_flit_base(flit)[0] & TLP_FLIT_OHC_A;
	int end = flit->nr_prefixes + flit->base_dws;

	switch (word) {
	case WORD_HIGH_ADDRESS:
		return flit->base_dws == 4 ? end - 2 : -ENOENT;
	case WORD_LOW_ADDRESS:
		return end - 1;
	case WORD_OHC_A:
		return has_ohc_a && end < flit->nr_dws ? end : -ENOENT;
	default:
		return flit->nr_prefixes + (int)word;
	}
}

/* The fields that are decoded, in wire order. False when @index is past the last. */
bool tc_flit_field_at(const struct tlp_flit *flit, unsigned int index,
		      struct tlp_flit_field *field)
{
	for (size_t i = 0; i < ARRAY_SIZE(flit_rows); i++) {
		const struct flit_row *row = &flit_rows[i];
		int dw = flit_word_index(flit, row->field.dw);

		if (!(row->families & BIT(tlp_kinds[flit->kind].family)) || dw < 0 || index--)
			continue;
		*field = row->field;
		field->dw = dw;
		return true;
	}
	return false;
}

/* The names of the fields whose place is assumed, each once. NULL when @index is past the last. */
const char *tc_flit_assumed_at(const struct tlp_flit *flit, unsigned int index)
{
	struct tlp_flit_field field;
	const char *last = "";

	for (unsigned int i = 0; tc_flit_field_at(flit, i, &field); i++) {
		if (field.assumed && strcmp(field.name, last) != 0 && !index--)
			return field.name;
		last = field.name;
	}
	return NULL;
}

/* Whether OHC-A holds this request's byte enables, and the source has cut it off. */
bool tc_flit_enables_lost(const struct tlp_flit *flit)
{
	return BIT(tlp_kinds[flit->kind].family) & ENABLED &&
	       tc_flit_base(flit)[0] & TLP_FLIT_OHC_A && flit_word_index(flit, WORD_OHC_A) < 0;
}

/* Unlike every other memory write, an unordered one is completed. */
bool tc_flit_has_tag(const struct tlp_flit *flit, const struct tlp *request)
{
	return tlp_class(request) != TLP_POSTED ||
	       FIELD_GET(TLP_FLIT_TYPE, tc_flit_base(flit)[0]) == FLIT_UIO_WRITE;
}

/* A request without OHC-A enables every byte. */
static u32 flit_enables(const struct tlp_flit *flit, const struct tlp *tlp)
{
	int ohc_a = flit_word_index(flit, WORD_OHC_A);

	if (tlp_family(tlp) == TLP_FAMILY_ATOMIC)
		return 0;
	if (ohc_a >= 0)
		return flit->dw[ohc_a] & (TLP_LAST_BE | TLP_FIRST_BE);
	return tlp_length(tlp) == 1 ? TLP_FIRST_BE : TLP_LAST_BE | TLP_FIRST_BE;
}

/**
 * tc_flit_as_request() - say the same in a non-flit header, for code that reads those
 * @flit: the header
 * @tlp: receives kind, Length, TC, requester, EP, enables or code, and destination
 *
 * The tag is left out, since 14 bits do not fit.
 *
 * Return: false if @flit is no request.
 */
bool tc_flit_as_request(const struct tlp_flit *flit, struct tlp *tlp)
{
	const struct tlp_kind_info *kind = &tlp_kinds[flit->kind];
	const u32 *base = tc_flit_base(flit);

	if (!(BIT(kind->family) & (ADDRESSED | MESSAGE)))
		return false;

	*tlp = (struct tlp){ .kind = flit->kind, .cut = true };
	memcpy(tlp->dw, base, flit->base_dws * sizeof(*base));
	tlp->dw[0] = FIELD_PREP(TLP_FMT_TYPE, kind->fmt_type | (base[0] >> 24 & kind->free_bits)) |
		     FIELD_PREP(TLP_TC, FIELD_GET(TLP_FLIT_TC, base[0])) |
		     (base[1] & TLP_FLIT_EP ? TLP_EP : 0) | (base[0] & TLP_LENGTH);
	if (kind->family == TLP_FAMILY_MESSAGE) {
		tlp->dw[1] &= TLP_ID | TLP_CODE;
		return true;
	}
	tlp->dw[1] = (base[1] & TLP_ID) | flit_enables(flit, tlp);
	tlp->dw[flit->base_dws - 1] &= TLP_ADDRESS;
	return true;
}

/* Whether the fields that are decoded make sense together. The others are not checked. */
bool tc_flit_plausible(const struct tlp_flit *flit)
{
	struct tlp tlp;

	if (!flit->known)
		return false;
	if (flit->kind == TLP_UNDEFINED)
		return !tc_flit_base(flit)[0];
	if (!tc_flit_as_request(flit, &tlp))
		return true;
	if (BIT(tlp_family(&tlp)) & (IO | CONFIG) && !(tc_flit_base(flit)[0] & TLP_FLIT_OHC_A))
		return false;
	return !(tlp_check_form(&tlp) & ~BIT_ULL(TLP_RULE_ADDRESS_FORM));
}
