// SPDX-License-Identifier: GPL-2.0-only
/* Comparing two snapshots by register and field. */
#include "lib/ops/snapshot_diff.h"

/**
 * struct comparison - a comparison under way
 * @pair: the snapshots
 * @size: the bytes that both hold
 * @side: the one whose registers are being visited
 * @rest: the bytes of each side, but 0 where a named register has accounted for them
 * @report: hears of each difference
 * @context: for @report
 */
struct comparison {
	const struct snapshot *pair;
	unsigned int size;
	int side;
	u8 rest[2][PCI_CFG_SPACE_EXP_SIZE];
	difference_fn report;
	void *context;
};

static void put_value(struct difference *difference, int side, u32 value, unsigned int size)
{
	scnprintf(difference->value[side], REGISTER_TEXT_SIZE, "0x%0*x", 2 * (int)size, value);
}

static void name_register(struct difference *difference, const struct register_ref *ref)
{
	tc_register_ref_name(ref, difference->place);
	difference->is_status = tc_field_access(ref->reg, ref->field) != ACCESS_RW;
}

static void compare_values(const struct comparison *comparison, struct register_ref ref,
			   unsigned int offset, const u32 value[2])
{
	struct difference difference = { .offset = offset };
	u32 unnamed = value[0] ^ value[1];

	for_each_field(field, ref.reg) {
		if (!(unnamed & tc_field_mask(field)))
			continue;
		unnamed &= ~tc_field_mask(field);
		ref.field = field;
		name_register(&difference, &ref);
		for (int side = 0; side < 2; side++)
			tc_field_text(field, tc_field_get(field, value[side]),
				      difference.value[side]);
		comparison->report(comparison->context, &difference);
	}
	if (!unnamed)
		return;
	ref.field = NULL;
	name_register(&difference, &ref);
	for (int side = 0; side < 2; side++)
		put_value(&difference, side, value[side], ref.reg->size);
	comparison->report(comparison->context, &difference);
}

static int compare_register(void *context, const struct register_ref *ref, unsigned int offset)
{
	struct comparison *comparison = context;
	const struct snapshot *other = &comparison->pair[!comparison->side];
	struct difference lone = { .offset = offset };
	unsigned int size = ref->reg->size;
	int side = comparison->side;
	u32 value[2];

	if (offset + size > comparison->size)
		return 0;
	memset(&comparison->rest[side][offset], 0, size);
	value[side] = tc_snapshot_read(&comparison->pair[side], offset, size);
	if (!tc_snapshot_get_ref(other, ref, &value[!side])) {
		name_register(&lone, ref);
		put_value(&lone, side, value[side], size);
		comparison->report(comparison->context, &lone);
	} else if (!side) {
		compare_values(comparison, *ref, offset, value);
	}
	return 0;
}

/* Names a DW after the nearest capability before it, in the same part of config space. */
static void name_offset(const struct capability_list *list, unsigned int offset, char *name)
{
	enum chain chain = offset < PCI_CFG_SPACE_SIZE ? CHAIN_STANDARD : CHAIN_EXTENDED;
	const struct capability *nearest = NULL;
	unsigned int nth;
	int length;

	for (const struct capability *cap = list->entry; cap < list->entry + list->count; cap++)
		if (tc_capability_chain(cap->id) == chain && cap->offset <= offset &&
		    (!nearest || cap->offset > nearest->offset))
			nearest = cap;
	if (!nearest || !tc_capability_name(nearest->id)) {
		scnprintf(name, REGISTER_NAME_SIZE, "%x.l", offset);
		return;
	}
	nth = tc_capability_index(list, nearest);
	length = scnprintf(name, REGISTER_NAME_SIZE, "%s+%x.l", tc_capability_name(nearest->id),
			   offset - nearest->offset);
	if (nth)
		scnprintf(name + length, REGISTER_NAME_SIZE - length, "@%x", nth);
}

static void compare_dw(const struct comparison *comparison, unsigned int offset)
{
	const struct snapshot *pair = comparison->pair;
	struct difference difference = { .offset = offset };
	bool differs = false;

	for (unsigned int at = offset; at < offset + 4; at++)
		differs |= comparison->rest[0][at] != comparison->rest[1][at];
	if (!differs)
		return;
	name_offset(&pair[0].capabilities, offset, difference.place);
	for (int side = 0; side < 2; side++)
		put_value(&difference, side, tc_snapshot_read(&pair[side], offset, 4), 4);
	comparison->report(comparison->context, &difference);
}

void tc_snapshot_diff(const struct snapshot pair[2], difference_fn report, void *context)
{
	struct comparison comparison = {
		.pair = pair,
		.size = min_t(unsigned int, pair[0].size, pair[1].size),
		.report = report,
		.context = context,
	};

	for (int side = 0; side < 2; side++) {
		comparison.side = side;
		memcpy(comparison.rest[side], pair[side].bytes, sizeof(pair[side].bytes));
		tc_register_visit(&pair[side].capabilities, compare_register, &comparison);
	}
	for (unsigned int offset = 0; offset + 4 <= comparison.size; offset += 4)
		compare_dw(&comparison, offset);
}
