// SPDX-License-Identifier: GPL-2.0-only
/*
 * The DMA mappings that are live, and the writes that point into them. An address often goes to
 * a device in halves, so mappings are sorted by their low 32 bits.
 */
#include <search.h>

#include "lib/base/compare.h"
#include "lib/trace/driver/machine.h"

/* The same bytes may be mapped several times: @users counts that. */
struct mapping {
	u64 address;
	u64 size;
	u64 users;
	u16 id;
};

static int compare(const void *a, const void *b)
{
	const struct mapping *left = a, *right = b;

	return tc_compare(left->id, right->id) ?:
	       tc_compare(lower_32_bits(left->address), lower_32_bits(right->address)) ?:
	       tc_compare(left->address, right->address);
}

static int compare_inside(const void *a, const void *b)
{
	const struct mapping *value = a, *mapping = b;
	u32 offset = value->address - mapping->address;

	return value->id == mapping->id && offset < mapping->size ? 0 : compare(a, b);
}

static void map(struct machine *machine, const struct mapping *key)
{
	struct mapping **found = tfind(key, &machine->mappings, compare), *added;

	if (found) {
		(*found)->users++;
		(*found)->size = max_t(u64, (*found)->size, key->size);
		return;
	}
	if (machine->nr_mappings == MACHINE_MAX_MAPPINGS)
		return;
	added = malloc(sizeof(*added));
	if (added && tsearch(memcpy(added, key, sizeof(*key)), &machine->mappings, compare)) {
		machine->nr_mappings++;
		return;
	}
	free(added);
	machine->failed = true;
}

static void unmap(struct machine *machine, const struct mapping *key)
{
	struct mapping **found = tfind(key, &machine->mappings, compare);
	struct mapping *mapping = found ? *found : NULL;

	if (!mapping || --mapping->users)
		return;
	tdelete(mapping, &machine->mappings, compare);
	machine->nr_mappings--;
	free(mapping);
}

/* Counters and masks are no addresses, although an IOMMU hands out the top of 4 GiB first. */
static void mark(const struct machine *machine, struct activity *write)
{
	const struct mapping key = { .address = write->value, .id = write->id };
	struct mapping *const *found;

	if (write->size < sizeof(u32) || write->value < SZ_4K || write->value == U32_MAX)
		return;
	found = tfind(&key, &machine->mappings, compare_inside);
	if (!found ||
	    (write->size == sizeof(u64) && write->value - (*found)->address >= (*found)->size))
		return;
	write->mapping = (*found)->address;
	write->mapping_size = (*found)->size;
}

void tc_mappings_clear(struct machine *machine)
{
	tdestroy(machine->mappings, free);
	machine->mappings = NULL;
	machine->nr_mappings = 0;
}

void tc_mappings_follow(struct machine *machine, struct activity *activity)
{
	const struct mapping key = { activity->address, activity->size, 1, activity->id };

	if (activity->kind == ACTIVITY_MAP)
		map(machine, &key);
	else if (activity->kind == ACTIVITY_UNMAP)
		unmap(machine, &key);
	else if (activity->kind == ACTIVITY_WRITE)
		mark(machine, activity);
	else if (activity->kind == ACTIVITY_LOST)	/* any of them may have ended */
		tc_mappings_clear(machine);
}
