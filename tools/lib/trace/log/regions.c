// SPDX-License-Identifier: GPL-2.0-only
/* Which function and BAR an address belongs to, as a log or a machine has reported it. */
#include "lib/trace/log/log.h"

/* Enough for the largest servers. Beyond that, the oldest are forgotten. */
#define MAX_REGIONS	16384
#define MAX_WINDOWS	128

struct log_regions {
	size_t nr_added;
	size_t nr_windows;
	struct log_region windows[MAX_WINDOWS];
	struct log_region regions[MAX_REGIONS];
};

/* Release it with free(). */
struct log_regions *tc_regions_create(void)
{
	return calloc(1, sizeof(struct log_regions));
}

static size_t nr_regions(const struct log_regions *regions)
{
	return min_t(size_t, regions->nr_added, MAX_REGIONS);
}

/* A BAR is in one place at a time: a later report replaces an earlier one. */
void tc_regions_add(struct log_regions *regions, const struct log_region *region)
{
	if (region->index == LOG_REGION_WINDOW) {
		regions->windows[regions->nr_windows++ % MAX_WINDOWS] = *region;
		return;
	}
	for (size_t i = 0; i < nr_regions(regions); i++) {
		struct log_region *old = &regions->regions[i];

		if (old->index == region->index && old->block == region->block &&
		    tc_same_device(&old->device, &region->device)) {
			*old = *region;
			return;
		}
	}
	regions->regions[regions->nr_added++ % MAX_REGIONS] = *region;
}

/* Logs and lspci print the CPU's addresses, and TLPs carry the bus's. */
static u64 bus_start(const struct log_regions *regions, const struct log_region *region)
{
	size_t count = region->on_bus ? 0 : min_t(size_t, regions->nr_windows, MAX_WINDOWS);

	for (size_t i = 0; i < count; i++) {
		const struct log_region *window = &regions->windows[i];
		u64 offset = region->start - window->start;

		if (window->device.domain == region->device.domain &&
		    window->io == region->io && offset < window->size)
			return window->bus_start + offset;
	}
	return region->start;
}

/**
 * tc_regions_find() - look up an address that a TLP carries
 * @regions: what is known
 * @near: a function in the TLP's domain, if one is known
 * @address: the address
 * @io: it is in I/O space
 * @offset: receives its offset in the region
 *
 * Return: the region; NULL if there is none, or several domains have one.
 */
const struct log_region *tc_regions_find(const struct log_regions *regions,
					 const struct log_device *near, u64 address, bool io,
					 u64 *offset)
{
	const struct log_region *found = NULL;

	for (size_t i = 0; i < nr_regions(regions); i++) {
		const struct log_region *region = &regions->regions[i];
		u64 into;

		if (region->io != io || (near->known && region->device.domain != near->domain))
			continue;
		into = address - bus_start(regions, region);
		if (into >= region->size)
			continue;
		if (found && found->device.domain != region->device.domain)
			return NULL;
		found = region;
		*offset = into;
	}
	return found;
}

/* The last block of @device's config space that begins at or before @offset, or NULL. */
const struct log_region *tc_regions_find_config(const struct log_regions *regions,
						const struct log_device *device, u32 offset)
{
	const struct log_region *found = NULL;

	for (size_t i = 0; i < nr_regions(regions); i++) {
		const struct log_region *region = &regions->regions[i];

		if (region->index == LOG_REGION_CONFIG && region->start <= offset &&
		    tc_same_device(&region->device, device) &&
		    (!found || region->start > found->start))
			found = region;
	}
	return found;
}
