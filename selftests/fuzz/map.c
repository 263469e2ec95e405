// SPDX-License-Identifier: GPL-2.0-only
/* Register maps: each register of one that loads can be named, and shown with its fields. */
#include "render/fields.h"
#include "fuzz/fuzz.h"
#include "lib/regs/map.h"

static void use_register(const struct register_block *map, const struct register_info *reg)
{
	struct tlpcraft_error error = {};
	struct place place;

	if (tc_place_parse(&place, reg->name, map, &error)) {
		assert_explained(&error);
		return;
	}
	if (place.ref.reg != reg)
		return;
	assert(place.base == PLACE_BAR && place.offset == reg->offset);
	render_fields(stdout, reg, tc_size_mask(reg->size));
	render_field_bits(stdout, &place.ref, 1);
}

int LLVMFuzzerTestOneInput(const u8 *data, size_t size)
{
	struct tlpcraft_error error = {};
	struct register_block *map;

	if (tc_map_load(input_file(data, size), &map, &error)) {
		assert_explained(&error);
		return 0;
	}
	for_each_register(reg, map)
		use_register(map, reg);
	tc_map_free(map);
	return 0;
}
