// SPDX-License-Identifier: GPL-2.0-only
/*
 * Finding a function's registers by listening. Linux walks the capabilities and reads where the
 * MSI-X table is before it uses them, so its own reads tell most of what names need.
 */
#include "lib/trace/driver/machine.h"

#define CAPABILITY_POINTER	GENMASK(7, 2)
#define MAX_STANDARD_LINKS	((PCI_CFG_SPACE_SIZE - PCI_STD_HEADER_SIZEOF) / 4)

/* False unless all of those bytes have been read. */
bool tc_layout_get(const struct layout *layout, unsigned int offset, unsigned int size, u32 *value)
{
	if (offset + size > PCI_CFG_SPACE_SIZE || memchr(layout->known + offset, false, size))
		return false;
	*value = tc_register_from_bytes(layout->config + offset, size);
	return true;
}

void tc_layout_add(struct layout *layout, u32 id, u16 offset)
{
	unsigned int i = 0;

	while (i < layout->count && layout->capability[i].offset != offset)
		i++;
	if (i == LAYOUT_MAX_CAPABILITIES)
		return;
	layout->capability[i] = (struct capability){ .id = id, .offset = offset };
	layout->count += i == layout->count;
}

/* As far as its links have been read, in whatever order that was */
static void walk_standard(struct layout *layout)
{
	u32 pointer, id;
	bool known = tc_layout_get(layout, PCI_CAPABILITY_LIST, 1, &pointer);

	for (int links = MAX_STANDARD_LINKS; known && links--;) {
		unsigned int at = pointer & CAPABILITY_POINTER;

		if (at < PCI_STD_HEADER_SIZEOF || !tc_layout_get(layout, at, 1, &id))
			break;
		tc_layout_add(layout, id, at);
		known = tc_layout_get(layout, at + PCI_CAP_LIST_NEXT, 1, &pointer);
	}
}

static void learn_extended(struct layout *layout, unsigned int offset, u32 head)
{
	if ((offset != PCI_CFG_SPACE_SIZE && offset != layout->next_extended) || !head)
		return;
	tc_layout_add(layout, ECAP(PCI_EXT_CAP_ID(head)), offset);
	layout->next_extended = PCI_EXT_CAP_NEXT(head);
}

/* Takes in a config read. One that gives all-ones may have failed. */
void tc_layout_learn(struct layout *layout, unsigned int offset, unsigned int size, u32 value)
{
	bool news = false;

	if (value == tc_size_mask(size))
		return;
	if (offset >= PCI_CFG_SPACE_SIZE) {
		if (size == sizeof(u32))
			learn_extended(layout, offset, value);
		return;
	}
	for (unsigned int at = offset; at < offset + size; at++, value >>= 8) {
		news |= !layout->known[at];
		layout->known[at] = true;
		layout->config[at] = value;
	}
	tc_layout_get(layout, PCI_VENDOR_ID, 4, &layout->ids);
	tc_layout_get(layout, PCI_CLASS_PROG, 3, &layout->class_code);
	if (news)
		walk_standard(layout);
}

static u32 find_traits(const struct layout *layout)
{
	u32 traits = TRAIT_NOT_CARDBUS, value;

	if (tc_layout_get(layout, PCI_HEADER_TYPE, 1, &value))
		traits = tc_capability_header_traits(value);
	for (const struct capability *cap = layout->capability;
	     cap < layout->capability + layout->count; cap++) {
		if (tc_layout_get(layout, cap->offset + PCI_CAP_FLAGS, 2, &value))
			traits |= tc_capability_flag_traits(cap->id, value);
		else if (cap->id == PCI_CAP_ID_EXP)	/* Linux uses only those that exist */
			traits |= TRAIT_EXPRESS2 | TRAIT_LINK | TRAIT_SLOT | TRAIT_ROOT;
	}
	return traits;
}

static void find_block(const struct layout *layout, struct activity *access)
{
	bool extended = access->offset >= PCI_CFG_SPACE_SIZE;

	access->traits = find_traits(layout);
	access->block = access->offset < PCI_STD_HEADER_SIZEOF ? BLOCK_HEADER : 0;
	for (const struct capability *cap = layout->capability;
	     cap < layout->capability + layout->count; cap++) {
		if (cap->offset > access->offset || cap->offset < access->base ||
		    (extended && cap->offset < PCI_CFG_SPACE_SIZE))
			continue;
		access->block = cap->id;
		access->base = cap->offset;
	}
}

/* Drivers change a bit by a read and a write, so the read tells which bits were set. */
static void follow_config(struct layout *layout, struct activity *access)
{
	if (access->kind == ACTIVITY_READ)
		tc_layout_learn(layout, access->offset, access->size, access->value);
	else if (access->offset == layout->last.offset && access->size == layout->last.size)
		access->cleared = layout->last.value & ~access->value;
	layout->last.offset = access->offset;
	layout->last.size = access->size;
	layout->last.value = access->value;
	find_block(layout, access);
}

/* @at is where the capability says in which BAR and at what offset the @block is. */
static void try_msix_block(const struct layout *layout, unsigned int at, u32 block, u32 size,
			   struct activity *access)
{
	u32 location;

	if (!tc_layout_get(layout, at, 4, &location) ||
	    (location & PCI_MSIX_TABLE_BIR) != access->bar ||
	    access->offset - (location & PCI_MSIX_TABLE_OFFSET) >= size)
		return;
	access->block = block;
	access->base = location & PCI_MSIX_TABLE_OFFSET;
}

static void follow_memory(const struct layout *layout, struct activity *access)
{
	for (unsigned int i = 0; i < layout->count; i++) {
		unsigned int at = layout->capability[i].offset;
		u32 flags, vectors;

		if (layout->capability[i].id != PCI_CAP_ID_MSIX ||
		    !tc_layout_get(layout, at + PCI_MSIX_FLAGS, 2, &flags))
			continue;
		vectors = (flags & PCI_MSIX_FLAGS_QSIZE) + 1;
		try_msix_block(layout, at + PCI_MSIX_TABLE, BLOCK_MSIX_TABLE,
			       vectors * PCI_MSIX_ENTRY_SIZE, access);
		try_msix_block(layout, at + PCI_MSIX_PBA, BLOCK_MSIX_PBA,
			       DIV_ROUND_UP(vectors, 64) * sizeof(u64), access);
	}
}

void tc_layout_follow(struct layout *layout, struct activity *access)
{
	if (access->in_bar) {
		access->ids = layout->ids;
		access->class_code = layout->class_code;
	}
	if (access->space == SPACE_CONFIG)
		follow_config(layout, access);
	else if (access->space == SPACE_MEMORY)
		follow_memory(layout, access);
}
