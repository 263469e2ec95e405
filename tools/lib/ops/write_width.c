// SPDX-License-Identifier: GPL-2.0-only
/*
 * A config offset with no width stands for 4 bytes. Most config registers are
 * narrower, so a write of that size would also change their neighbours.
 */
#include <linux/pci_regs.h>

#include "lib/ops/resolve.h"

/**
 * struct search - the register that begins at an offset
 * @offset: the offset
 * @found: the widest so far; all NULL if there is none
 */
struct search {
	u64 offset;
	struct register_ref found;
};

static bool lacks_width(const struct place *place)
{
	return !place->exact && (place->base == PLACE_CONFIG || place->base == PLACE_CAPABILITY);
}

static int consider(void *context, const struct register_ref *ref, unsigned int offset)
{
	struct search *search = context;
	const struct register_info *best = search->found.reg;

	if (offset == search->offset && (!best || ref->reg->size > best->size))
		search->found = *ref;
	return 0;
}

static int need_dword(const struct place *place, const struct register_ref *found,
		      struct tlpcraft_error *error)
{
	const char *text = place->text, *nth = strchrnul(text, '@');
	char name[REGISTER_NAME_SIZE];
	int size = (int)(nth - text);

	if (found->reg && found->reg->size == 4)
		return 0;
	if (found->reg)
		tc_error_input(error, "no-width",
			       "'%s' has no width, and %s there has only %u bits", text,
			       tc_register_ref_name(found, name), 8 * found->reg->size);
	else
		tc_error_input(error, "no-width",
			       "'%s' has no width, and no register is known there", text);
	return tc_error_fix(error, -EINVAL,
			    "write %.*s.b%s, %.*s.w%s or %.*s.l%s for 1, 2 or 4 bytes", size, text,
			    nth, size, text, nth, size, text, nth);
}

int tc_place_check_width(const struct place *place, struct tlpcraft_error *error)
{
	u32 capability = place->base == PLACE_CAPABILITY ? place->capability : BLOCK_HEADER;
	struct search search = { .offset = place->offset };

	if (!lacks_width(place) ||
	    (capability == BLOCK_HEADER && place->offset >= PCI_STD_HEADER_SIZEOF))
		return 0;
	for_each_block(block) {
		for_each_register(reg, block) {
			struct register_ref ref = { .block = block, .reg = reg };

			/* The function is not known yet, and is very seldom a CardBus bridge. */
			if (block->capability == capability && !(reg->needs & TRAIT_CARDBUS))
				consider(&search, &ref, block->base + reg->offset);
		}
	}
	return need_dword(place, &search.found, error);
}

int tc_place_check_width_at(const struct place *place, struct tlpcraft *tc,
			    const struct tlpcraft_options *options,
			    const struct tlpcraft_range *range, struct tlpcraft_error *error)
{
	struct search search = { .offset = range->offset };

	if (!lacks_width(place))
		return 0;
	return tc_place_visit_registers(tc, options, range, consider, &search, error) ?:
	       need_dword(place, &search.found, error);
}
