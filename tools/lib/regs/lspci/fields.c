// SPDX-License-Identifier: GPL-2.0-only
/* The register tables used backwards: from lspci's words for a field to its bits. */
#include "lib/base/scan.h"
#include "lib/regs/lspci/listing.h"

#define MSI_TRAITS	(TRAIT_MSI32 | TRAIT_MSI64 | TRAIT_MSI_MASK)
#define FORMAT_SIZE	64

/**
 * struct match - a value that was found in the text
 * @field: whose it is, or NULL for a whole register
 * @value: the value
 * @wide: it is that of two registers
 * @end: where its text ends
 * @seen: where the text that was compared ends; the longest match is the right one
 */
struct match {
	const struct register_field *field;
	u64 value;
	bool wide;
	const char *end;
	const char *seen;
};

static const char *skip_spaces(const char *text)
{
	return text + strspn(text, " \t\n");
}

/* Our meanings are single words: "50us-50ms" and "512B" for "50us to 50ms" and "512 bytes". */
static const char *scan_meaning(const char *text, const char *meaning)
{
	for (text += *text == '-'; text && *meaning; meaning++) {
		text = skip_spaces(text);
		if (*meaning == '-' || *meaning == '+')
			text = tc_scan(text, "to", NULL) ?: text + (*text == '-' || *text == '/');
		else if (!strcmp(meaning, "B") && tc_scan(text, "bytes", NULL))
			text = tc_scan(text, "bytes", NULL);
		else
			text = tc_lower(*text) == tc_lower(*meaning) ? text + 1 : NULL;
	}
	return text && !tc_is_word_char(*text) ? text : NULL;
}

static const char *scan_meanings(const char *text, const struct register_field *field, u64 *value)
{
	const char *longest = NULL;

	for (const struct field_meaning *each = field->meanings; each->text; each++) {
		const char *end = scan_meaning(text, each->text);

		if (end && (!longest || end > longest)) {
			longest = end;
			*value = each->value;
		}
	}
	return longest;
}

/* "0 2 3". The numbers rise, and end with their line. */
static const char *scan_bit_list(const char *text, u64 *value)
{
	const char *end = NULL;
	u64 bit;

	for (*value = 0; isdigit((u8)*text); text = end + strspn(end, " ")) {
		char *next;

		bit = strtoull(text, &next, 10);
		if (bit > 31 || *value >> bit)
			break;
		*value |= BIT_ULL(bit);
		end = next;
	}
	return end;
}

/* "0123456789abcdef", or "01-23-45-67-89-ab-cd-ef" */
static const char *scan_wide(const char *text, u64 *value)
{
	*value = 0;
	for (int i = 0; text && i < 8; i++) {
		u64 byte = 0;

		text = tc_scan(i ? tc_scan(text, "-", NULL) ?: text : text, "%2x*", &byte);
		*value = *value << 8 | byte;
	}
	return text;
}

/* One of the conversions that &struct register_field describes */
static const char *scan_value(const char *text, const char *conversion, struct match *match)
{
	char number[] = { '%', conversion[0], conversion[1], '\0' };
	u64 *value = &match->value;

	switch (*conversion) {
	case 'f':
		text = tc_unwrap(text);
		*value = *text == '+';
		return (*value || *text == '-') && !tc_is_word_char(text[1]) ? text + 1 : NULL;
	case 'm':
		return scan_meanings(text, match->field, value);
	case 'n':
		text = tc_scan(text, "%d", value);
		return text && (*value)-- ? text : NULL;
	case 'p':
		text = tc_scan(text, "%d", value);
		if (!text || !is_power_of_2(*value))
			return NULL;
		*value = __ffs64(*value);
		return text;
	case 'q':
		text = tc_scan(text, "%d", value);
		*value /= 4;
		return text;
	case 'a':
		text = tc_scan(text, "%8x", value);
		*value >>= match->field->low;
		return text;
	case 'l':
		return scan_bit_list(text, value);
	case 'w':
		match->wide = true;
		return scan_wide(text, value);
	default:
		number[2] = (char)(isdigit((u8)*conversion) ? number[2] : '\0');
		return tc_scan(text, number, value);
	}
}

/* Tries the first @length characters of @spelling, and keeps in @best what is longer. */
static void try_spelling(const char *text, const char *spelling, size_t length,
			 const struct register_field *field, struct match *best)
{
	struct match match = { field };
	char format[FORMAT_SIZE], *rest;

	if (*spelling != '%' && tc_lower(*spelling) != tc_lower(*text))
		return;
	scnprintf(format, sizeof(format) - 1, "%.*s", (int)length, spelling);
	rest = strpbrk(format, "%=");
	if (*rest == '=') {
		*rest = '\0';
		match.value = strtoul(rest + 1, NULL, 10);
		match.end = tc_scan(text, format, NULL);
		match.seen = match.end;
	} else {
		const char *conversion = spelling + (rest - format) + 1;
		const char *ahead = rest + 2 + !!isdigit((u8)*conversion);

		/* The words before the value need not end there: "Width x4". */
		memcpy(rest, "*", 2);
		match.end = tc_scan(text, format, NULL);
		match.end = match.end ? scan_value(match.end, conversion, &match) : NULL;
		match.seen = match.end ? tc_scan(match.end, ahead, NULL) : NULL;
	}
	if (match.seen && (!best->seen || match.seen > best->seen))
		*best = match;
}

static void try_spellings(const char *text, const char *spellings,
			  const struct register_field *field, struct match *best)
{
	for (size_t length; spellings && *spellings; spellings += length + !!spellings[length]) {
		length = strcspn(spellings, "|");
		try_spelling(text, spellings, length, field, best);
	}
}

static void try_name(const char *text, const char *name, const char *conversion,
		     const struct register_field *field, struct match *best)
{
	char spelling[FORMAT_SIZE];

	if (name && tc_lower(*name) == tc_lower(*text))
		try_spelling(text, spelling,
			     scnprintf(spelling, sizeof(spelling), "%s%s", name, conversion), field,
			     best);
}

static struct match find_field(const char *text, const struct register_info *reg)
{
	struct match best = {};

	for_each_field(field, reg) {
		bool is_flag = field->high == field->low && !field->meanings;

		try_spellings(text, field->lspci, field, &best);
		if (is_flag && (!field->lspci || *field->lspci)) {
			try_name(text, field->name, "%f", field, &best);
			try_name(text, field->alias, "%f", field, &best);
		} else if (!field->lspci) {
			try_name(text, field->name, field->meanings ? " %m" : " %d", field, &best);
		}
	}
	if (best.field && best.value > tc_field_get(best.field, U64_MAX))
		best.field = NULL;
	return best;
}

static unsigned int offset_of(const struct listing *listing, const struct register_info *reg)
{
	return listing->base + listing->block->base + reg->offset;
}

static bool is_known(const struct listing *listing, const struct register_info *reg, u64 mask)
{
	return tc_listing_known(listing, offset_of(listing, reg), reg->size) & mask;
}

static void put_field(struct listing *listing, const struct match *match)
{
	const struct register_info *reg = listing->reg;
	u32 *traits = &listing->capabilities.traits, id = listing->block->capability;
	unsigned int offset = offset_of(listing, reg);

	if (offset + reg->size > sizeof(listing->bytes))
		return;
	tc_listing_put(listing, offset, match->value << match->field->low,
		       tc_field_mask(match->field));
	*traits |= reg->needs | listing->block->needs;
	if (id == BLOCK_HEADER || reg->offset != PCI_CAP_FLAGS)
		return;
	if (id == PCI_CAP_ID_MSI)
		*traits &= ~MSI_TRAITS;
	*traits |= tc_capability_flag_traits(id, get_unaligned_le16(listing->bytes + offset));
}

/* Where names are common, or parts follow each other, a field alone does not tell its register. */
static bool can_lack_heading(const struct register_block *block, const struct register_info *reg)
{
	if (reg->lspci && !*reg->lspci)
		return true;
	return !block->strict && !tc_capability_is_part(block->capability);
}

/*
 * A field that does not fit the current register shows that grep has taken a heading away.
 * It belongs to a later register of the capability, if only one has it.
 */
static struct match find_in_later(struct listing *listing, const char *text, bool repeated)
{
	const struct register_info *reg = listing->reg;
	struct match found = {};
	unsigned int count = 0;

	while (listing->block->capability != BLOCK_HEADER && (++reg)->name) {
		struct match match = {};

		if (can_lack_heading(listing->block, reg))
			match = find_field(text, reg);
		if (match.field && !is_known(listing, reg, tc_field_mask(match.field))) {
			found = match;
			listing->reg = reg;
			count++;
		}
	}
	if (count == 1)
		return found;
	if (count || repeated)
		listing->reg = NULL;
	return (struct match){};
}

/* "ACSCtl:" is the name of a register. "Enable:" and "Report errors:" are parts of one. */
static bool is_unknown_heading(const char *text)
{
	bool mixed_case = false;

	if (!isupper((u8)*text))
		return false;
	while (tc_is_word_char(*++text))
		mixed_case |= !islower((u8)*text);
	return mixed_case && *text == ':';
}

enum listing_item tc_listing_scan_field(struct listing *listing, const char **text)
{
	struct match match;

	if (!listing->reg)
		return LISTING_NOTHING;
	match = find_field(*text, listing->reg);
	if (match.field && is_known(listing, listing->reg, tc_field_mask(match.field)))
		match = find_in_later(listing, *text, true);
	else if (!match.field && is_unknown_heading(*text))
		listing->reg = NULL;
	else if (!match.field)
		match = find_in_later(listing, *text, false);
	if (!match.field)
		return LISTING_NOTHING;
	put_field(listing, &match);
	*text = match.end;
	return LISTING_READ;
}

static const char *scan_label(const char *text, const char *name)
{
	if (!name || tc_lower(*name) != tc_lower(*text))
		return NULL;
	text = tc_scan(text, name, NULL);
	return text ? tc_scan(text, ":", NULL) : NULL;
}

static const char *scan_labels(const char *text, const char *labels)
{
	char list[FORMAT_SIZE], *rest = list;
	const char *end = NULL;

	if (!labels || !*labels || tc_lower(*labels) != tc_lower(*text))
		return NULL;
	scnprintf(list, sizeof(list), "%s", labels);
	while (rest && !end)
		end = scan_label(text, strsep(&rest, "|"));
	return end;
}

/* The name of a register with fields, or the name and value of one without. */
static struct match scan_register(const char *text, const struct register_info *reg)
{
	static const char *const in_hex[] = { [1] = ": %2x", [2] = ": %4x", [4] = ": %8x" };
	struct match match = {};

	if (reg->fields)
		match.end = scan_label(text, reg->name) ?: scan_label(text, reg->alias) ?:
			    scan_labels(text, reg->lspci);
	else if (reg->lspci)
		try_spellings(text, reg->lspci, NULL, &match);
	else
		try_name(text, reg->name, in_hex[reg->size], NULL, &match);
	return match;
}

/* Of the layouts of MSI, only the function's own is looked at. */
static const struct register_info *find_register(const struct listing *listing, const char *text,
						 const struct register_block *block,
						 struct match *match)
{
	for_each_register(reg, block) {
		if (reg->needs & MSI_TRAITS & ~listing->capabilities.traits)
			continue;
		*match = scan_register(text, reg);
		if (match->end)
			return reg;
	}
	return NULL;
}

/* A name such as "DevCtl" is enough to know its capability by. "Status" is not. */
static const struct register_info *find_elsewhere(struct listing *listing, const char *text,
						  struct match *match)
{
	const struct register_block *owner = NULL;

	for_each_block(block) {
		const struct register_info *reg;

		if (block->capability == BLOCK_HEADER || block->qualify ||
		    tc_capability_is_part(block->capability))
			continue;
		/* Words such as "Device ID:" could be anybody's. */
		reg = find_register(listing, text, block, match);
		if (!reg || (reg->lspci && !scan_label(text, reg->name)))
			continue;
		if (owner)
			return NULL;
		owner = block;
	}
	if (!owner || !tc_listing_enter_block(listing, owner))
		return NULL;
	return find_register(listing, text, owner, match);
}

/* The header log is four registers on one line. */
static const char *scan_header_log(struct listing *listing, unsigned int offset, const char *text)
{
	u64 dw;

	for (int i = 1; i < 4 && tc_scan_take(&text, " %8x", &dw); i++)
		tc_listing_put(listing, offset + 4 * i, dw, U32_MAX);
	return text;
}

static enum listing_item put_register(struct listing *listing, const struct register_info *reg,
				      const struct match *match, const char **text)
{
	unsigned int offset = offset_of(listing, reg);
	bool is_header_log = listing->block->capability == ECAP(PCI_EXT_CAP_ID_ERR) &&
			     reg->offset == PCI_ERR_HEADER_LOG;

	if (listing->block->capability != BLOCK_HEADER && is_known(listing, reg, U32_MAX))
		return LISTING_REPEAT;
	if (match->wide)
		tc_listing_put(listing, offset + 4, match->value >> 32, U32_MAX);
	else if (match->value > tc_size_mask(reg->size))
		return LISTING_NOTHING;
	tc_listing_put(listing, offset, match->value, tc_size_mask(reg->size));
	listing->capabilities.traits |= reg->needs;
	/* A DVSEC's ID stands among the fields of the register before it. */
	if (listing->block->capability != ECAP(PCI_EXT_CAP_ID_DVSEC))
		listing->reg = NULL;
	*text = is_header_log ? scan_header_log(listing, offset, match->end) : match->end;
	return LISTING_READ;
}

/* A 64-bit MSI address is one number, for two registers. */
static bool scan_msi_address(struct listing *listing, const char **text)
{
	u64 high, low;
	const char *end;

	if (listing->block->capability != PCI_CAP_ID_MSI ||
	    !(listing->capabilities.traits & TRAIT_MSI64))
		return false;
	end = tc_scan(*text, "Address: %8x*", &high);
	if (!end || !tc_scan_take(&end, "%8x", &low))
		return false;
	tc_listing_put(listing, listing->base + PCI_MSI_ADDRESS_HI, high, U32_MAX);
	tc_listing_put(listing, listing->base + PCI_MSI_ADDRESS_LO, low, U32_MAX);
	*text = end;
	return true;
}

/* "CXLCap:" tells which kind of part the capability has. */
static const struct register_info *find_in_parts(struct listing *listing, const char *text,
						 struct match *match)
{
	for_each_block(block) {
		const struct register_info *reg;

		if (PART_OWNER(block->capability) != listing->capability.id || !block->lspci ||
		    *block->lspci)
			continue;
		reg = find_register(listing, text, block, match);
		if (reg && tc_listing_begin_block(listing, block))
			return reg;
	}
	return NULL;
}

enum listing_item tc_listing_scan_heading(struct listing *listing, const char **text)
{
	const struct register_info *reg = NULL;
	const struct register_field *first;
	struct match match;

	if (tc_listing_scan_block(listing, text) ||
	    (listing->block && scan_msi_address(listing, text)))
		return LISTING_READ;
	if (listing->block)
		reg = find_register(listing, *text, listing->block, &match);
	reg = reg ?: find_in_parts(listing, *text, &match) ?:
		     find_elsewhere(listing, *text, &match);
	if (!reg)
		return LISTING_NOTHING;
	if (!reg->fields)
		return put_register(listing, reg, &match, text);
	first = find_field(tc_scan_separators(match.end), reg).field;
	if (first && is_known(listing, reg, tc_field_mask(first)))
		return LISTING_REPEAT;
	listing->reg = reg;
	*text = match.end;
	return LISTING_READ;
}
