// SPDX-License-Identifier: GPL-2.0-only
/* A function of a dump, made from its hex, its text, or both. Where both speak, hex wins. */
#include "lib/target/source.h"

/* A listing is large, and its text may be a single line. */
#define MAX_LISTINGS	16384

static bool read_config(struct source *source, const struct source_entry *entry,
			unsigned int offset, u8 *bytes, unsigned int size)
{
	if (offset + size > entry->size)
		return false;
	memcpy(bytes, entry->bytes + offset, size);
	return true;
}

static void describe_from_hex(struct source *source, struct source_entry *entry)
{
	struct tlpcraft_function *function = &entry->function;
	u32 ids = tc_source_read_dword(source, entry, PCI_VENDOR_ID);

	function->vendor = ids;
	function->device = ids >> 16;
	function->class_code = tc_source_read_dword(source, entry, PCI_CLASS_REVISION) >> 8;
	tc_source_describe(source, entry);
}

/* The text has what Linux knows of a BAR: its size, and its address after a reset. */
static void add_bars_of_text(struct source *source, struct source_entry *entry,
			     const struct listing *text)
{
	for (unsigned int i = 0; i < TLPCRAFT_NR_BARS; i++) {
		const struct tlpcraft_bar *listed = &text->function.bar[i];
		struct tlpcraft_bar *bar = &entry->function.bar[i];

		if (text->chosen & LISTING_CHOSE_BAR_NUMBERS) {
			for (unsigned int j = 0; bar->address && j < TLPCRAFT_NR_BARS; j++)
				if (text->function.bar[j].address == bar->address)
					bar->size = text->function.bar[j].size;
		} else if (text->lost_bars & BIT(i) && !bar->address) {
			*bar = *listed;
		} else if (bar->flags && bar->address == listed->address) {
			bar->size = listed->size;
		}
	}
}

static bool tells_more_than_hex(const struct listing *text, unsigned int size)
{
	for (unsigned int i = 0; i < text->capabilities.count; i++)
		if (text->capabilities.entry[i].offset >= size)
			return true;
	return size < PCI_STD_HEADER_SIZEOF;
}

static int read_hex_dw(void *listing, unsigned int offset, u32 *dw)
{
	*dw = get_unaligned_le32(((struct listing *)listing)->bytes + offset);
	return 0;
}

/* The hex gives the capabilities as far as it goes, and @text the rest. */
static void overlay_hex(struct listing *listing, const struct listing *text,
			const struct source_entry *entry)
{
	const struct config_source hex = { read_hex_dw, listing, entry->size };
	struct capability_list *list = &listing->capabilities;

	memcpy(listing->bytes, entry->bytes, entry->size);
	memset(listing->known, 0xff, entry->size);
	listing->hex_size = entry->size;
	if (entry->size < PCI_STD_HEADER_SIZEOF)
		return;
	listing->chosen &= ~LISTING_CHOSE_BAR_NUMBERS;
	tc_capability_walk(list, CHAIN_STANDARD, &hex);
	tc_capability_walk(list, CHAIN_EXTENDED, &hex);
	list->traits |= text->capabilities.traits &
			~(TRAIT_TYPE0 | TRAIT_TYPE1 | TRAIT_NOT_CARDBUS | TRAIT_CARDBUS);
	for (unsigned int i = 0; i < text->capabilities.count && list->count < CAPABILITY_MAX; i++)
		if (text->capabilities.entry[i].offset >= entry->size)
			list->entry[list->count++] = text->capabilities.entry[i];
	for (unsigned int i = 0; i < text->capabilities.nr_parts; i++)
		if (text->capabilities.part[i].owner >= entry->size)
			tc_capability_add_part(list, &text->capabilities.part[i]);
}

static int keep_listing(struct source *source, struct source_entry *entry,
			const struct listing *text, struct tlpcraft_error *error)
{
	if (source->nr_listings++ == MAX_LISTINGS) {
		tc_error_input(error, "bad-dump", "more than %d functions have only lspci's text",
			       MAX_LISTINGS);
		return tc_error_fix(error, -EINVAL, "make the dump with: sudo lspci -xxxx");
	}
	entry->listing = malloc(sizeof(*text));
	if (!entry->listing)
		return tc_error_system(error, -ENOMEM, "the dump");
	*entry->listing = *text;
	if (entry->size)
		overlay_hex(entry->listing, text, entry);
	source->chosen |= entry->listing->chosen;
	return 0;
}

static void describe(struct source *source, struct source_entry *entry, const struct listing *text)
{
	struct tlpcraft_function *function = &entry->function;

	if (entry->size < (text->has_details ? PCI_STD_HEADER_SIZEOF : PCI_BASE_ADDRESS_0)) {
		*function = text->function;
		function->max_read = SMALLEST_PAYLOAD;
		function->max_write = SMALLEST_PAYLOAD;
	} else {
		describe_from_hex(source, entry);
		add_bars_of_text(source, entry, text);
		memcpy(function->driver, text->function.driver, sizeof(function->driver));
		function->flags |= text->function.flags & TLPCRAFT_FN_EXPRESS;
	}
	/* This is what the function has, which can be more than the dump shows. */
	if (function->flags & TLPCRAFT_FN_EXPRESS || entry->size > PCI_CFG_SPACE_SIZE ||
	    tells_more_than_hex(text, PCI_CFG_SPACE_SIZE))
		function->config_size = PCI_CFG_SPACE_EXP_SIZE;
	else
		function->config_size = PCI_CFG_SPACE_SIZE;
}

/* Adds the function that begins at @line, with the first @size of its @bytes, which may be 0. */
int tc_source_add_pasted(struct source *source, unsigned int line, struct listing *text,
			 const u8 *bytes, unsigned int size, struct tlpcraft_error *error)
{
	struct source_entry *entry = tc_source_add(source, text->function.domain,
						   text->function.id);

	if (entry && size)
		entry->bytes = malloc(size);
	if (!entry || (size && !entry->bytes))
		return tc_error_system(error, -ENOMEM, "the dump");
	if (size)
		memcpy(entry->bytes, bytes, size);
	entry->size = size;
	entry->line = line;
	source->read = read_config;
	source->chosen |= text->chosen & LISTING_CHOSE_ADDRESS;
	tc_listing_finish(text);
	describe(source, entry, text);
	return tells_more_than_hex(text, size) ? keep_listing(source, entry, text, error) : 0;
}
