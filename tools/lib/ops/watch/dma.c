// SPDX-License-Identifier: GPL-2.0-only
/* The events of the kernel's DMA API. They tell what a device may reach, not what it does. */
#include <search.h>

#include "lib/base/compare.h"
#include "lib/base/scan.h"
#include "lib/ops/watch/events.h"

/**
 * struct scatter_list - a mapped list, since its unmap has no bus addresses
 * @older: another that begins with the same page, or NULL
 * @physical: the address of that page
 * @id: the function's
 * @count: of @part
 * @part: the mappings that it made
 */
struct scatter_list {
	struct scatter_list *older;
	u64 physical;
	u16 id;
	size_t count;
	struct {
		u64 address;
		u32 size;
	} part[];
};

/* False for a function that is not watched, which has no layout. */
static bool begin(struct watch_stream *stream, enum activity_kind kind, struct activity *mapping)
{
	*mapping = (struct activity){ kind, .has_device = true,
				      .direction = tc_watch_number(stream, "dir") % NR_DIRECTIONS };
	return tc_scan_function(tc_watch_text(stream, "device"), &mapping->domain, &mapping->id) &&
	       mapping->domain == stream->machine->domain && stream->machine->layouts[mapping->id];
}

/* A failure is traced too: as an address of all-ones, or as no memory. */
static void take_single(struct watch_stream *stream, enum activity_kind kind)
{
	struct activity mapping;

	if (!begin(stream, kind, &mapping))
		return;
	mapping.address = tc_watch_number(stream, "dma_addr") ?: tc_watch_number(stream, "addr");
	mapping.size = tc_watch_number(stream, "size");
	if (mapping.address != ~0ULL &&
	    (!tep_find_field(stream->format, "virt_addr") || tc_watch_number(stream, "virt_addr")))
		tc_watch_deliver(stream, &mapping);
}

static void take_map(struct watch_stream *stream)
{
	take_single(stream, ACTIVITY_MAP);
}

static void take_unmap(struct watch_stream *stream)
{
	take_single(stream, ACTIVITY_UNMAP);
}

static int compare(const void *a, const void *b)
{
	const struct scatter_list *left = a, *right = b;

	return tc_compare(left->id, right->id) ?: tc_compare(left->physical, right->physical);
}

static u64 first_of(struct watch_stream *stream, const char *field)
{
	size_t size;
	const void *array = tc_watch_array(stream, field, &size);
	u64 first = 0;

	if (size >= sizeof(first))
		memcpy(&first, array, sizeof(first));
	return first;
}

static void deliver_list(struct watch_stream *stream, const struct scatter_list *list,
			 struct activity *mapping)
{
	for (size_t i = 0; i < list->count; i++) {
		mapping->address = list->part[i].address;
		mapping->size = list->part[i].size;
		tc_watch_deliver(stream, mapping);
	}
}

static struct scatter_list *read_list(struct watch_stream *stream, u16 id)
{
	size_t address_bytes, size_bytes;
	const u64 *addresses = tc_watch_array(stream, "dma_addrs", &address_bytes);
	const u32 *sizes = tc_watch_array(stream, "lengths", &size_bytes);
	size_t count = min_t(size_t, address_bytes / sizeof(u64), size_bytes / sizeof(u32));
	struct scatter_list *list = malloc(sizeof(*list) + count * sizeof(*list->part));

	if (!list)
		return NULL;
	*list = (struct scatter_list){ NULL, first_of(stream, "phys_addrs"), id, count };
	for (size_t i = 0; i < count; i++) {
		memcpy(&list->part[i].address, (const u8 *)addresses + i * sizeof(u64),
		       sizeof(u64));
		list->part[i].size = sizes[i];
	}
	return list;
}

static void take_map_list(struct watch_stream *stream)
{
	struct scatter_list *list, **slot;
	struct activity mapping;
	u64 all;

	if (!begin(stream, ACTIVITY_MAP, &mapping))
		return;
	list = read_list(stream, mapping.id);
	slot = list ? tsearch(list, &stream->lists, compare) : NULL;
	if (!slot) {
		free(list);
		stream->machine->failed = true;
		return;
	}
	list->older = *slot == list ? NULL : *slot;
	*slot = list;
	deliver_list(stream, list, &mapping);

	all = tc_watch_number(stream, "full_ents");
	if (all <= list->count)
		return;
	mapping = (struct activity){ ACTIVITY_MARK, .has_device = true, .id = list->id };
	tc_activity_say(&mapping, "the kernel does not trace the other %llu parts of that list",
			all - list->count);
	tc_watch_deliver(stream, &mapping);
}

static void take_unmap_list(struct watch_stream *stream)
{
	struct scatter_list key = { .physical = first_of(stream, "addrs") }, *list, **slot;
	struct activity mapping;

	if (!begin(stream, ACTIVITY_UNMAP, &mapping))
		return;
	key.id = mapping.id;
	slot = tfind(&key, &stream->lists, compare);
	if (!slot)
		return;
	list = *slot;
	if (list->older)
		*slot = list->older;
	else
		tdelete(list, &stream->lists, compare);
	deliver_list(stream, list, &mapping);
	free(list);
}

static void free_lists(void *newest)
{
	for (struct scatter_list *list = newest, *older; list; list = older) {
		older = list->older;
		free(list);
	}
}

void tc_dma_forget_lists(struct watch_stream *stream)
{
	tdestroy(stream->lists, free_lists);
	stream->lists = NULL;
}

const struct watch_event tc_dma_events[] = {
	{ "dma_alloc", take_map }, { "dma_free", take_unmap },
	{ "dma_alloc_pages", take_map }, { "dma_free_pages", take_unmap },
	{ "dma_alloc_sgt", take_map }, { "dma_free_sgt", take_unmap },
	{ "dma_map_page", take_map }, { "dma_unmap_page", take_unmap },
	{ "dma_map_resource", take_map }, { "dma_unmap_resource", take_unmap },
	{ "dma_map_phys", take_map }, { "dma_unmap_phys", take_unmap },
	{ "dma_map_sg", take_map_list }, { "dma_unmap_sg", take_unmap_list },
	{}
};
