// SPDX-License-Identifier: GPL-2.0-only
/* Finding the parts of capabilities. Whatever counts a device gives, none leaves its room. */
#include "lib/regs/tables/parts.h"

#define MAX_LANES	32

u32 tc_part_read_config(struct part_finder *finder, unsigned int offset)
{
	const struct config_source *source = finder->source;
	u32 dw = 0;

	if (!finder->err && offset + 4 <= source->size)
		finder->err = source->read(source->context, offset, &dw);
	return finder->err ? 0 : dw;
}

u32 tc_part_read(struct part_finder *finder, unsigned int offset)
{
	return offset < finder->room ?
	       tc_part_read_config(finder, finder->capability->offset + offset) : 0;
}

void tc_part_add(struct part_finder *finder, u32 id, unsigned int offset, unsigned int size)
{
	if (offset < finder->room)
		tc_capability_add_part(finder->list, &(struct capability){
			.id = id,
			.offset = finder->capability->offset + offset,
			.size = min_t(unsigned int, size ?: U16_MAX, finder->room - offset),
			.owner = finder->capability->offset,
		});
}

void tc_part_add_array(struct part_finder *finder, unsigned int count)
{
	const struct register_block *block = finder->block;

	for (unsigned int i = 0; i < count && block->base + i * block->stride < finder->room; i++)
		tc_part_add(finder, block->capability, i * block->stride, 0);
}

/* One for each lane that the link can have */
void tc_part_find_lanes(struct part_finder *finder)
{
	const struct capability *express = tc_capability_find(finder->list, PCI_CAP_ID_EXP, 0);
	u32 link;

	if (!express || !(finder->list->traits & TRAIT_LINK))
		return;
	link = tc_part_read_config(finder, express->offset + PCI_EXP_LNKCAP);
	tc_part_add_array(finder, min_t(u32, FIELD_GET(PCI_EXP_LNKCAP_MLW, link), MAX_LANES));
}

static unsigned int room_of(const struct capability_list *list, const struct capability *cap)
{
	unsigned int end = cap->id & ECAP_FLAG ? PCI_CFG_SPACE_EXP_SIZE : PCI_CFG_SPACE_SIZE;

	for (unsigned int i = 0; i < list->count; i++)
		if (list->entry[i].offset > cap->offset && list->entry[i].offset < end)
			end = list->entry[i].offset;
	return end - cap->offset;
}

int tc_capability_find_parts(struct capability_list *list, const struct capability *cap,
			     const struct config_source *source)
{
	struct part_finder finder = { .list = list, .source = source, .capability = cap };

	for_each_block(block) {
		if (!block->find_parts || PART_OWNER(block->capability) != cap->id)
			continue;
		finder.block = block;
		finder.room = room_of(list, cap);
		block->find_parts(&finder);
	}
	return finder.err;
}
