// SPDX-License-Identifier: GPL-2.0-only
/*
 * Puts fields into a packet. Some fields share bits (name and code; st and tag), so a field is
 * refused if it would change a bit that another field has set. No given value is ever dropped.
 */
#include "tlp/draft.h"

static int add_prefix(struct tlp_draft *draft, enum tlp_prefix_type type, enum tlp_field field)
{
	struct tlp *tlp = &draft->tlp;

	if (tlp_find_prefix(tlp, type) >= 0)
		return 0;
	if (tlp->nr_prefixes == TLP_MAX_PREFIXES)
		return tlp_refuse(draft->error, field, "needs a prefix, and there are 8 already");
	tlp->prefix[tlp->nr_prefixes++] = FIELD_PREP(TLP_FMT_TYPE, type);
	return 0;
}

static int place_prefixes(struct tlp_draft *draft, const struct tlp_spec *spec)
{
	const u64 in_pasid = BIT_ULL(TLP_F_PASID) | BIT_ULL(TLP_F_PRIVILEGED) |
			     BIT_ULL(TLP_F_EXECUTE);
	size_t size = spec->value[TLP_F_PREFIXES];
	struct tlp *tlp = &draft->tlp;
	int err = 0;

	for (size_t at = 0; at < size; at += 4) {
		u32 prefix = get_unaligned_be32(spec->prefixes + at);

		if (size % 4 || FIELD_GET(TLP_FMT, prefix) != TLP_FMT_PREFIX)
			return tlp_refuse(draft->error, TLP_F_PREFIXES,
					  "expected whole DWs whose first byte is 80 to 9f");
		tlp->prefix[tlp->nr_prefixes++] = prefix;
	}
	if (draft->value[TLP_F_ST] > 0xff)
		err = add_prefix(draft, TLP_PREFIX_TPH, TLP_F_ST);
	if (!err && draft->known & in_pasid)
		err = add_prefix(draft, TLP_PREFIX_PASID, TLP_F_PASID);
	return err;
}

static void copy_words(struct tlp *tlp, u32 words[TLP_NR_WORDS])
{
	for (enum tlp_word word = 0; word < TLP_NR_WORDS; word++) {
		const u32 *from = tlp_word(tlp, word);

		words[word] = from ? *from : 0;
	}
}

static int place_field(struct tlp_draft *draft, enum tlp_field field, u32 claimed[TLP_NR_WORDS])
{
	u32 bits[TLP_NR_WORDS], before[TLP_NR_WORDS], after[TLP_NR_WORDS];
	struct tlp *tlp = &draft->tlp;
	u64 value = draft->value[field];

	if (!tlp_field_bits(tlp, field, bits))
		return tlp_refuse(draft->error, field, "this TLP has no such field");
	/* Zeroes in a body do not conflict with the fields that lie inside it. */
	if (field == TLP_F_BODY && !(value & ((u64)claimed[TLP_DW2] << 32 | claimed[TLP_DW3])))
		value |= tlp_get(tlp, field);

	copy_words(tlp, before);
	tlp_set(tlp, field, value);
	copy_words(tlp, after);
	if (tlp_get(tlp, field) != value)
		return tlp_refuse(draft->error, field, "this TLP cannot hold that value");

	for (enum tlp_word word = 0; word < TLP_NR_WORDS; word++) {
		/* If a given prefix has this field set, its zero bits count as given too. */
		if (word >= TLP_PASID_WORD && before[word] & bits[word])
			claimed[word] |= bits[word];
		if ((before[word] ^ after[word]) & claimed[word])
			return tlp_refuse(draft->error, field,
					  "disagrees with another field that has the same bits");
		claimed[word] |= bits[word];
	}
	return 0;
}

static int place_fields(struct tlp_draft *draft)
{
	u32 claimed[TLP_NR_WORDS];
	int err = 0;

	/* So far only the kind's and the given prefixes' bits are set. */
	copy_words(&draft->tlp, claimed);
	for (enum tlp_field field = 0; !err && field < TLP_NR_FIELDS; field++)
		if (tlp_draft_has(draft, field) && tlp_fields[field].slices[0].when)
			err = place_field(draft, field, claimed);
	return err;
}

static int place_reserved(struct tlp_draft *draft, const struct tlp_spec *spec)
{
	size_t size = spec->value[TLP_F_RESERVED];
	u32 unnamed[TLP_NR_WORDS];

	if (!size)
		return 0;
	tlp_unnamed_bits(&draft->tlp, unnamed);
	for (size_t at = 0; at < size; at += 4) {
		u32 bits = get_unaligned_be32(spec->reserved + at);

		if (size % 4 || bits & ~unnamed[at / 4])
			return tlp_refuse(draft->error, TLP_F_RESERVED,
					  "expected whole DWs with no bit that another field names");
		draft->tlp.dw[at / 4] |= bits;
	}
	return 0;
}

/* Builds the payload at its place in @wire, padded with zeroes. */
static void place_payload(struct tlp_draft *draft, const struct tlp_spec *spec, u8 *wire)
{
	struct tlp *tlp = &draft->tlp;
	u8 *payload = wire + tlp_size(tlp);
	u8 value[sizeof(u64)];

	tlp->data = payload;
	tlp->data_size = draft->content ? ALIGN(draft->lead + draft->content, 4) :
					  tlp_payload_size(tlp);
	memset(payload, 0, tlp->data_size);
	put_unaligned_le64(spec->value[TLP_F_VALUE], value);
	memcpy(payload + draft->lead, tlp_spec_has(spec, TLP_F_VALUE) ? value : spec->data,
	       draft->content);
}

/**
 * tlp_build() - make the packet that a spec describes
 * @spec: the kind and the fields; those left out are derived, or zero
 * @wire: receives the packet, which may still break formation rules: see tlp_check()
 * @error: filled on failure
 *
 * Return: its size, or -EINVAL.
 */
int tlp_build(const struct tlp_spec *spec, u8 wire[TLP_MAX_SIZE], struct tlp_error *error)
{
	struct tlp_draft draft = { .known = spec->given, .error = error };
	int err;

	if (spec->kind == TLP_UNDEFINED)
		return tlp_refuse(error, TLP_NR_FIELDS, "no kind of TLP is given");
	memcpy(draft.value, spec->value, sizeof(draft.value));
	tlp_init(&draft.tlp, spec->kind);

	err = tlp_draft_derive(&draft) ?: place_prefixes(&draft, spec) ?: place_fields(&draft) ?:
	      place_reserved(&draft, spec);
	if (err)
		return err;

	place_payload(&draft, spec, wire);
	if (tlp_flag(&draft.tlp, TLP_TD))
		tlp_add_ecrc(&draft.tlp);
	if (tlp_spec_has(spec, TLP_F_ECRC))
		draft.tlp.ecrc = spec->value[TLP_F_ECRC];
	return (int)tlp_encode(&draft.tlp, wire);
}
