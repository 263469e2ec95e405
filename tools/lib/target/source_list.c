// SPDX-License-Identifier: GPL-2.0-only
/* The functions of a source: what config space says of each, their order and their parents. */
#include <unistd.h>

#include "lib/base/scan.h"
#include "lib/regs/capability.h"
#include "lib/target/source.h"
#include "tlp/text.h"
#include "tlp/tlp.h"

#define NR_BUSES		256

/* "[domain:]bb:dd.f" */
bool tc_source_parse_address(const char *word, u32 *domain, u16 *id)
{
	size_t digits = strspn(word, HEX_DIGITS);

	*domain = 0;
	if (digits >= 4 && digits <= 8 && word[digits] == ':') {
		*domain = strtoul(word, NULL, 16);
		word += digits + 1;
	}
	return strlen(word) == strlen("bb:dd.f") && !tlp_parse_id(word, id);
}

/* Returns NULL without memory. The entry may move when the next one is added. */
struct source_entry *tc_source_add(struct source *source, u32 domain, u16 id)
{
	if (source->count == source->room) {
		u32 room = source->room * 2 ?: 64;
		struct source_entry *grown = reallocarray(source->entries, room, sizeof(*grown));

		if (!grown)
			return NULL;
		source->entries = grown;
		source->room = room;
	}
	source->entries[source->count] = (struct source_entry){
		.function = { .domain = domain, .id = id },
	};
	return &source->entries[source->count++];
}

void tc_source_empty(struct source *source)
{
	if (source->fd >= 0)
		close(source->fd);
	source->fd = -1;
	for (; source->count; source->count--) {
		free(source->entries[source->count - 1].bytes);
		free(source->entries[source->count - 1].listing);
	}
	free(source->by_id);
	source->by_id = NULL;
}

/* What is not known reads as all-ones, like a function that is gone. */
u32 tc_source_read_dword(struct source *source, const struct source_entry *entry,
			 unsigned int offset)
{
	u8 bytes[4];

	return source->read(source, entry, offset, bytes, 4) ? get_unaligned_le32(bytes) : U32_MAX;
}

static unsigned int count_bars(u32 traits)
{
	if (traits & TRAIT_TYPE0)
		return TLPCRAFT_NR_BARS;
	if (traits & TRAIT_TYPE1)
		return 2;
	return traits & TRAIT_CARDBUS ? 1 : 0;
}

/* In a dump, only its register tells that a BAR exists. Returns 0 if it does not. */
static u32 bar_flags(u32 value, bool is_last)
{
	u32 flags = TLPCRAFT_BAR_MEMORY;

	if (!value || value == U32_MAX)
		return 0;
	if (value & PCI_BASE_ADDRESS_SPACE_IO)
		return TLPCRAFT_BAR_IO;
	if (value & PCI_BASE_ADDRESS_MEM_PREFETCH)
		flags |= TLPCRAFT_BAR_PREFETCH;
	if (!(value & PCI_BASE_ADDRESS_MEM_TYPE_64))
		return flags;
	return is_last ? 0 : flags | TLPCRAFT_BAR_64;
}

/*
 * sysfs has given the address that the CPU uses, which a host bridge may translate.
 * So the register's comes first, and the kernel's stands in only where the
 * register has none: in a virtual function, or after a reset.
 */
static void describe_bars(struct source *source, struct source_entry *entry, unsigned int count)
{
	for (unsigned int i = 0; i < count; i++) {
		struct tlpcraft_bar *bar = &entry->function.bar[i];
		unsigned int offset = PCI_BASE_ADDRESS_0 + 4 * i;
		u64 address = tc_source_read_dword(source, entry, offset);

		if (source->is_dump)
			bar->flags = bar_flags(address, i + 1 == count);
		if (!bar->flags)
			continue;
		address &= bar->flags & TLPCRAFT_BAR_IO ? PCI_BASE_ADDRESS_IO_MASK :
							  PCI_BASE_ADDRESS_MEM_MASK;
		if (bar->flags & TLPCRAFT_BAR_64 && ++i < count)
			address |= (u64)tc_source_read_dword(source, entry, offset + 4) << 32;
		if (address && (source->is_dump || bar->address))
			bar->address = address;
		if (!bar->address)
			bar->flags |= TLPCRAFT_BAR_UNASSIGNED;
	}
}

struct walk {
	struct source *source;
	const struct source_entry *entry;
};

static int read_for_walk(void *context, unsigned int offset, u32 *dw)
{
	const struct walk *walk = context;

	*dw = tc_source_read_dword(walk->source, walk->entry, offset);
	return 0;
}

/* Adds what config space tells to the IDs, and in sysfs the BARs, that the caller has set. */
void tc_source_describe(struct source *source, struct source_entry *entry)
{
	struct tlpcraft_function *function = &entry->function;
	struct walk walk = { source, entry };
	const struct config_source config = { read_for_walk, &walk, PCI_CFG_SPACE_SIZE };
	struct capability_list list;

	tc_capability_walk(&list, CHAIN_STANDARD, &config);
	function->max_write = SMALLEST_PAYLOAD;
	function->max_read = SMALLEST_PAYLOAD;
	if (tc_capability_find(&list, PCI_CAP_ID_EXP, 0))
		function->flags |= TLPCRAFT_FN_EXPRESS;
	/* A virtual function has no Vendor ID of its own; one that is gone has no Status either. */
	if ((u16)tc_source_read_dword(source, entry, PCI_VENDOR_ID) == U16_MAX &&
	    tc_source_read_dword(source, entry, PCI_COMMAND) != U32_MAX)
		function->flags |= TLPCRAFT_FN_VIRTUAL;
	if (list.traits & (TRAIT_TYPE1 | TRAIT_CARDBUS)) {
		u32 buses = tc_source_read_dword(source, entry, PCI_PRIMARY_BUS);

		function->flags |= TLPCRAFT_FN_BRIDGE;
		function->secondary = buses >> 8;
		function->subordinate = buses >> 16;
	}
	describe_bars(source, entry, count_bars(list.traits));
}

static int compare(u64 left, u64 right)
{
	return (left > right) - (left < right);
}

static int by_address(const void *left, const void *right)
{
	const struct source_entry *a = left, *b = right;

	return compare(tc_source_entry_key(a), tc_source_entry_key(b)) ?: compare(a->line, b->line);
}

static int compare_id(const struct source_entry *entry, u16 id, u64 domain)
{
	return compare(entry->function.id, id) ?: compare(entry->function.domain, domain);
}

static int by_id(const void *left, const void *right)
{
	const struct source_entry *const *a = left, *const *b = right;

	return compare_id(*a, (*b)->function.id, (*b)->function.domain);
}

/* The function with @id in the lowest domain from @first_domain on; or NULL. */
const struct source_entry *tc_source_find(const struct source *source, u16 id, u64 first_domain)
{
	u32 low = 0, high = source->count;

	while (low < high) {
		u32 middle = low + (high - low) / 2;

		if (compare_id(source->by_id[middle], id, first_domain) < 0)
			low = middle + 1;
		else
			high = middle;
	}
	if (low == source->count || source->by_id[low]->function.id != id)
		return NULL;
	return source->by_id[low];
}

/*
 * Where sysfs names no parent, and in a dump, only the bus numbers can. A bridge
 * comes before the bus that it leads to, so one pass finds them all.
 */
static void find_parents(struct source *source)
{
	u32 bridge_to[NR_BUSES];

	for (u32 i = 0; i < source->count; i++) {
		struct source_entry *entry = &source->entries[i];
		struct tlpcraft_function *function = &entry->function;
		const struct source_entry *named = NULL;
		u8 bus = function->id >> 8;

		if (!i || function->domain != entry[-1].function.domain)
			memset(bridge_to, 0xff, sizeof(bridge_to));	/* TLPCRAFT_NO_INDEX */
		if (entry->has_parent)
			named = tc_source_find(source, (u16)entry->parent, entry->parent >> 16);
		function->index = i;
		function->parent = bridge_to[bus];
		if (named && tc_source_entry_key(named) == entry->parent)
			function->parent = named - source->entries;
		if (function->secondary > bus)
			bridge_to[function->secondary] = i;
	}
}

static bool is_bare_title(const struct source_entry *entry)
{
	return entry->listing && !entry->listing->has_details && !entry->size;
}

/* A paste may name a function in its prose or in a short list, before or after it lists it. */
static void drop_bare_repeats(struct source *source)
{
	struct source_entry *kept = source->entries;

	for (u32 i = 1; i < source->count; i++) {
		struct source_entry *entry = &source->entries[i];
		bool same = tc_source_entry_key(entry) == tc_source_entry_key(kept);

		if (!same || (!is_bare_title(entry) && !is_bare_title(kept))) {
			*++kept = *entry;
			continue;
		}
		if (!is_bare_title(entry)) {
			struct source_entry bare = *kept;

			*kept = *entry;
			*entry = bare;
		}
		/* NOLINTNEXTLINE(clang-analyzer-unix.Malloc): no two entries share a listing */
		free(entry->listing);
		entry->listing = NULL;
	}
	source->count = kept + 1 - source->entries;
}

/* Call it once, after the last tc_source_add(). */
int tc_source_index(struct source *source, struct tlpcraft_error *error)
{
	if (!source->count)
		return 0;
	source->by_id = calloc(source->count, sizeof(const struct source_entry *));
	if (!source->by_id)
		return tc_error_system(error, -ENOMEM, "the list of functions");
	qsort(source->entries, source->count, sizeof(*source->entries), by_address);
	drop_bare_repeats(source);
	for (u32 i = 0; i < source->count; i++)
		source->by_id[i] = &source->entries[i];
	qsort(source->by_id, source->count, sizeof(const struct source_entry *), by_id);
	find_parents(source);
	return 0;
}
