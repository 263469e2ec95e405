// SPDX-License-Identifier: GPL-2.0-only
/* "Capabilities: [100 v2] Advanced Error Reporting" */
#include "lib/base/scan.h"
#include "lib/regs/lspci/listing.h"

/* For a capability that the text does not place: more than its named registers take */
#define CHOSEN_SIZE	0x80
/* Stands for a capability whose title is not known */
#define OTHER_ID	0xfe

static void enter(struct listing *listing, u32 id, unsigned int offset)
{
	listing->capability = (struct capability){ .id = id, .offset = offset };
	listing->block = NULL;
	listing->base = offset;
	listing->reg = NULL;
}

static void add(struct listing *listing, u32 id, unsigned int offset)
{
	struct capability_list *list = &listing->capabilities;

	if (list->count < ARRAY_SIZE(list->entry))
		list->entry[list->count++] = (struct capability){ .id = id, .offset = offset };
}

/* For a register that comes without its capability's title, as after "| grep LnkSta". */
bool tc_listing_enter_block(struct listing *listing, const struct register_block *block)
{
	const struct capability *listed =
		tc_capability_find(&listing->capabilities, block->capability, 0);

	if (!listed && (listing->capabilities.count == ARRAY_SIZE(listing->capabilities.entry) ||
			listing->chosen_from < PCI_CFG_SPACE_SIZE + CHOSEN_SIZE))
		return false;
	if (!listed) {
		listing->chosen |= LISTING_CHOSE_OFFSETS;
		listing->chosen_from -= CHOSEN_SIZE;
		add(listing, block->capability, listing->chosen_from);
	}
	enter(listing, block->capability, listed ? listed->offset : listing->chosen_from);
	listing->block = block;
	return true;
}

/* Adds the next part of an array, or the only one of its kind unless it is there. */
static bool add_part(struct listing *listing, const struct register_block *block)
{
	struct capability_list *list = &listing->capabilities;
	struct capability part = { .id = block->capability, .owner = listing->capability.offset };
	unsigned int count = 0, offset;

	for (unsigned int i = 0; i < list->nr_parts; i++)
		count += list->part[i].id == part.id && list->part[i].owner == part.owner;
	offset = part.owner + count * block->stride;
	if (offset + block->base >= PCI_CFG_SPACE_EXP_SIZE)
		return false;
	part.offset = offset;
	if (!count || block->stride)
		tc_capability_add_part(list, &part);
	listing->base = offset;
	return true;
}

/* For a block of the capability being listed. Its first fields may be on the line of its title. */
bool tc_listing_begin_block(struct listing *listing, const struct register_block *block)
{
	const struct register_info *first = block->registers;

	if (tc_capability_is_part(block->capability) && !add_part(listing, block))
		return false;
	listing->block = block;
	listing->reg = NULL;
	if (first->fields && (first->offset == PCI_CAP_FLAGS || (first->lspci && !*first->lspci)))
		listing->reg = first;
	return true;
}

/* "VC1:" begins another block of the same capability. */
bool tc_listing_scan_block(struct listing *listing, const char **text)
{
	u64 number;

	for_each_block(block) {
		const char *end;

		if (PART_OWNER(block->capability) != listing->capability.id || !block->lspci ||
		    !*block->lspci)
			continue;
		end = tc_scan(*text, block->lspci, &number);
		if (end && tc_listing_begin_block(listing, block)) {
			*text = end;
			return true;
		}
	}
	return false;
}

static void begin_capability(struct listing *listing, u32 id, unsigned int offset)
{
	add(listing, id, offset);
	enter(listing, id, offset);
	for_each_block(block)
		if (block->capability == id && tc_listing_begin_block(listing, block))
			return;
}

static bool is_listed(const struct capability_list *list, unsigned int offset)
{
	for (unsigned int i = 0; i < list->count; i++)
		if (list->entry[i].offset == offset)
			return true;
	return false;
}

static bool scan_chain_end(struct listing *listing, unsigned int offset, const char **text)
{
	struct capability_list *list = &listing->capabilities;
	struct chain_state end = { .to = offset, .from = PCI_CAPABILITY_LIST };

	if (tc_scan_take(text, " <chain looped>", NULL))
		end.end = CHAIN_LOOPED;
	else if (tc_scan_take(text, " <chain broken>", NULL))
		end.end = CHAIN_ALL_ONES;
	else
		return false;
	if (list->count)
		end.from = list->entry[list->count - 1].offset;
	list->chain[offset < PCI_CFG_SPACE_SIZE ? CHAIN_STANDARD : CHAIN_EXTENDED] = end;
	return true;
}

enum listing_item tc_listing_scan_capability(struct listing *listing, const char **text)
{
	const char *at;
	u64 number[2];
	u32 id;

	at = tc_scan(*text, "Capabilities: [%x]", number) ?:
	     tc_scan(*text, "Capabilities: [%x v%d]", number);
	if (!at || number[0] >= PCI_CFG_SPACE_EXP_SIZE || number[0] % 4)
		return LISTING_NOTHING;
	if (scan_chain_end(listing, number[0], &at) || number[0] < PCI_STD_HEADER_SIZEOF) {
		enter(listing, 0, 0);
	} else {
		if (is_listed(&listing->capabilities, number[0]))
			return LISTING_REPEAT;
		id = number[0] < PCI_CFG_SPACE_SIZE ? OTHER_ID : ECAP(OTHER_ID);
		at = tc_scan_separators(at);
		at = tc_capability_scan_title(at, &id) ?: at;
		begin_capability(listing, id, number[0]);
	}
	*text = at;
	return LISTING_READ;
}
