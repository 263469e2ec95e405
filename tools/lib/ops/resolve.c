// SPDX-License-Identifier: GPL-2.0-only
/* Finding a parsed place in one function. */
#include <tlpcraft/place.h>

#include "lib/ops/rom.h"
#include "lib/ops/snapshot.h"
#include "lib/regs/map.h"
#include "lib/ops/resolve.h"
#include "lib/regs/tables/msix_table.h"
#include "lib/target/claim.h"

/**
 * struct place_cache - the capabilities of the function last asked about
 * @epoch: the handle's when they were read
 * @domain: the function's
 * @id: the function's
 * @walked: how many of the chains have been
 * @list: what they hold
 */
struct place_cache {
	unsigned long epoch;
	u32 domain;
	u16 id;
	unsigned int walked;
	struct capability_list list;
};

/* A function whose config space is read as it is needed */
struct live_source {
	struct tlpcraft *tc;
	const struct tlpcraft_options *options;
	const struct tlpcraft_function *function;
	struct tlpcraft_error *error;
};

static int read_live(void *context, unsigned int offset, u32 *dw)
{
	const struct live_source *live = context;
	struct tlpcraft_options plain = tc_snapshot_options(live->options);
	struct tlpcraft_range range = { live->function, TLPCRAFT_NO_BAR, offset, 4 };
	u8 bytes[4];
	int err;

	err = tlpcraft_read(live->tc, &plain, &range, bytes, live->error);
	if (!err)
		*dw = get_unaligned_le32(bytes);
	return err;
}

/* Reads the function's chains into the handle's cache, up to @last. */
static int walk_chains(struct live_source *live, enum chain last)
{
	const struct tlpcraft_function *function = live->function;
	struct config_source source = { read_live, live, function->config_size };
	struct tlpcraft *tc = live->tc;
	const struct listing *listing = tc_handle_listing(tc, function);
	struct place_cache *cache;
	int err;

	if (!tc->places)
		tc->places = calloc(1, sizeof(*tc->places));
	cache = tc->places;
	if (!cache)
		return tc_error_system(live->error, -ENOMEM, "reading capabilities");
	if (cache->epoch != tc->config_epoch || cache->domain != function->domain ||
	    cache->id != function->id)
		cache->walked = 0;
	if (!source.size)
		source.size = PCI_CFG_SPACE_EXP_SIZE;

	if (listing) {
		cache->list = listing->capabilities;
		cache->walked = NR_CHAINS;
	}
	for (; cache->walked <= last; cache->walked++) {
		err = tc_capability_walk(&cache->list, cache->walked, &source);
		if (err) {
			cache->walked = 0;
			return err;
		}
	}
	cache->epoch = tc->config_epoch;
	cache->domain = function->domain;
	cache->id = function->id;
	return 0;
}

/* The target knows the header's type already, so a header register costs no extra read. */
static u32 header_traits(const struct tlpcraft_function *function)
{
	if (function->index == TLPCRAFT_NO_INDEX)
		return U32_MAX;
	if (function->class_code >> 8 == CLASS_CARDBUS_BRIDGE)
		return tc_capability_header_traits(PCI_HEADER_TYPE_CARDBUS);
	return tc_capability_header_traits(function->flags & TLPCRAFT_FN_BRIDGE ?
					   PCI_HEADER_TYPE_BRIDGE : PCI_HEADER_TYPE_NORMAL);
}

static int not_in_text(const char *name, const struct tlpcraft_function *function,
		       struct tlpcraft_error *error)
{
	char device[DEVICE_TEXT_SIZE];

	tc_error_set(error, -ENODATA, TLPCRAFT_DENIED, "not-in-source",
		     "%s of %s is unknown: the dump does not give it", name,
		     tc_device_text(function, device));
	return tc_error_fix(error, -ENODATA, "a whole dump comes from: sudo lspci -xxxx");
}

static int no_register(const struct place *place, const struct live_source *live, u32 traits)
{
	static const struct {
		u32 traits;
		const char *who;
	} owners[] = {
		{ TRAIT_TYPE0, "a type 0 header, an endpoint's," },
		{ TRAIT_TYPE1, "a bridge (DEVICE^ is the one above DEVICE)" },
		{ TRAIT_CARDBUS, "a CardBus bridge" },
		{ TRAIT_NOT_CARDBUS, "a header of type 0 or 1" },
		{ TRAIT_EXPRESS2, "version 2 of the Express capability" },
		{ TRAIT_LINK, "a function with a link" },
		{ TRAIT_SLOT, "a port with a slot" },
		{ TRAIT_ROOT, "a root port or an event collector" },
		{ TRAIT_MSI_MASK, "a maskable MSI capability" },
		{ TRAIT_MSI64, "a 64-bit MSI capability" },
		{ U32_MAX, "a function with that many virtual channels" },
	};
	u32 missing = (place->ref.reg->needs | place->ref.block->needs) & ~traits;
	struct register_ref whole = { .block = place->ref.block, .reg = place->ref.reg };
	char device[DEVICE_TEXT_SIZE], name[REGISTER_NAME_SIZE];
	size_t i = 0;

	whole.nth = place->nth;
	while (i < ARRAY_SIZE(owners) - 1 && !(owners[i].traits & missing))
		i++;
	tc_error_input(live->error, "no-such-register", "%s has no %s",
		       tc_device_text(live->function, device), tc_register_ref_name(&whole, name));
	if (!missing)
		return tc_error_fix(live->error, -EINVAL, "see what it has with: tlpcraft show %s",
				    device);
	return tc_error_fix(live->error, -EINVAL, "only %s has it", owners[i].who);
}

static int no_capability(const struct place *place, const struct live_source *live, u32 id)
{
	const struct capability_list *list = &live->tc->places->list;
	struct tlpcraft_error *error = live->error;
	char device[DEVICE_TEXT_SIZE], name[REGISTER_NAME_SIZE];
	int length;

	tc_device_text(live->function, device);
	tc_error_input(error, "no-such-capability", "%s: %s has %s %s capability", place->text,
		       device, tc_capability_find(list, PART_OWNER(id), 0) ?
		       tc_capability_is_part(id) ? "no such" : "no further" : "no",
		       tc_capability_text(id, name, sizeof(name)));
	if (list->chain[tc_capability_chain(id)].end != CHAIN_COMPLETE &&
	    (live->function->config_size > PCI_CFG_SPACE_SIZE || !(id & ECAP_FLAG))) {
		tc_capability_chain_text(list, tc_capability_chain(id), error->fix,
					 sizeof(error->fix));
		return -EINVAL;
	}
	length = scnprintf(error->fix, sizeof(error->fix), "it has%s", list->count ? "" : " none");
	for (unsigned int i = 0; i < list->count; i++)
		if (tc_capability_name(list->entry[i].id))
			length += scnprintf(error->fix + length, sizeof(error->fix) - length, " %s",
					    tc_capability_name(list->entry[i].id));
	return -EINVAL;
}

/* These return an offset in config space, or a negative errno. */
static int find_capability(const struct place *place, struct live_source *live)
{
	int err = walk_chains(live, tc_capability_chain(place->capability));
	const struct capability *cap;

	if (err)
		return err;
	cap = tc_capability_find(&live->tc->places->list, place->capability, place->nth);
	return cap ? cap->offset : no_capability(place, live, place->capability);
}

static int find_register(const struct place *place, struct live_source *live)
{
	u32 id = place->ref.block->capability;
	struct register_ref ref = place->ref;
	const struct capability_list *list;
	int offset;

	if (id == BLOCK_HEADER) {
		u32 traits = header_traits(live->function);

		return ref.reg->needs & ~traits ? no_register(place, live, traits) :
						  (int)ref.reg->offset;
	}
	offset = walk_chains(live, tc_capability_chain(id));
	if (offset)
		return offset;
	list = &live->tc->places->list;
	offset = tc_register_locate(&ref, list, place->nth);
	if (offset >= 0)
		return offset;
	if (!tc_capability_find(list, PART_OWNER(id), tc_capability_is_part(id) ? 0 : place->nth))
		return no_capability(place, live, PART_OWNER(id));
	return no_register(place, live, list->traits);
}

/* Adds to @range where the capability says that the vector's register is. */
static int find_vector(const struct place *place, struct live_source *live,
		       struct tlpcraft_range *range)
{
	const struct place capability = { place->text, .capability = PCI_CAP_ID_MSIX };
	int at = find_capability(&capability, live), err;
	bool pending = place->ref.block == &tc_msix_pending;
	char device[DEVICE_TEXT_SIZE];
	u32 head = 0, location = 0, last;

	if (at < 0)
		return at;
	err = read_live(live, at, &head) ?:
	      read_live(live, at + (pending ? PCI_MSIX_PBA : PCI_MSIX_TABLE), &location);
	if (err)
		return err;
	last = head >> 16 & PCI_MSIX_FLAGS_QSIZE;
	if (place->vector > last) {
		tc_error_input(live->error, "no-such-register", "%s has no MSI-X vector %u",
			       tc_device_text(live->function, device), place->vector);
		return tc_error_fix(live->error, -EINVAL, "its last is %u", last);
	}
	range->bar = location & PCI_MSIX_TABLE_BIR;
	range->offset += location & PCI_MSIX_TABLE_OFFSET;
	if (range->bar >= TLPCRAFT_NR_BARS)
		return tc_range_check(range, live->error);
	return (int)tc_place_vector_offset(place);
}

/* A function that is not listed has no IDs, and gets a better error later. */
static bool map_fits(const struct register_block *map, const struct tlpcraft_function *function)
{
	return tc_map_fit(map, (u32)function->device << 16 | function->vendor,
			  function->class_code) != MAP_DOES_NOT_FIT;
}

static int wrong_device(const struct place *place, const struct tlpcraft_function *function,
			struct tlpcraft_error *error)
{
	char device[DEVICE_TEXT_SIZE], devices[MAP_DEVICES_SIZE];

	tc_error_input(error, "wrong-device",
		       "%s is in a map for %s, but %s is %04x:%04x of class %06x", place->text,
		       tc_map_devices(place->map, devices), tc_device_text(function, device),
		       function->vendor, function->device, function->class_code);
	return tc_error_fix(error, -EINVAL,
			    "use this device's own map, or change the map's id or class; find the right device with: tlpcraft list");
}

int tc_place_resolve(const struct place *place, struct tlpcraft *tc,
		     const struct tlpcraft_options *options,
		     const struct tlpcraft_function *function, struct tlpcraft_range *range,
		     struct tlpcraft_error *error)
{
	struct live_source live = { tc, options, function, error };
	struct tlpcraft_claim claim;
	struct rom rom;
	int base = 0;

	*range = (struct tlpcraft_range){ function, place->bar, place->offset, place->size };
	if (place->bar == TLPCRAFT_BUFFER)
		return tc_buffer_check(tc, options, range, &claim, error);
	if (place->base == PLACE_ROM)
		return tc_rom_find(tc, range, &rom, error);
	if (place->map && place->ref.block == place->map && !map_fits(place->map, function))
		return wrong_device(place, function, error);
	if (place->base == PLACE_CAPABILITY)
		base = find_capability(place, &live);
	else if (place->base == PLACE_REGISTER)
		base = find_register(place, &live);
	else if (place->base == PLACE_VECTOR)
		base = find_vector(place, &live, range);
	/* A paste may be cut, so what it lacks may well exist. */
	if (base == -EINVAL && tc_handle_listing(tc, function))
		return not_in_text(place->text, function, error);
	if (base < 0)
		return base;
	if (place->size == 8 && (function->bar[range->bar].flags & TLPCRAFT_BAR_IO)) {
		tc_error_input(error, "bad-place",
			       "'%s' is 8 bytes, but an I/O request carries at most 4",
			       place->text);
		return tc_error_fix(error, -EINVAL, "use two places that end in .l");
	}
	range->offset += base;
	return tc_range_check(range, error);
}

int tc_place_resolve_value(const struct place *place, struct tlpcraft *tc,
			   const struct tlpcraft_options *options,
			   const struct tlpcraft_function *function, struct place_value *value,
			   struct tlpcraft_error *error)
{
	/* The end of a ring is an address too, although no byte is there. */
	const struct tlpcraft_range before = { function, TLPCRAFT_BUFFER, 0, value->offset };
	struct tlpcraft_claim claim;

	if (value->source == VALUE_NUMBER)
		return 0;
	return tc_buffer_check(tc, options, &before, &claim, error) ?:
	       tc_place_set_address(place, value, claim.address, error);
}

static void list_known_fields(const struct register_info *reg, u32 value, u32 known,
			      struct tlpcraft_error *error)
{
	char text[REGISTER_TEXT_SIZE];
	int length = 0;

	for_each_field(field, reg)
		if (!(tc_field_mask(field) & ~known))
			length += scnprintf(error->fix + length, sizeof(error->fix) - length,
					    "%s %s=%s", length ? "" : "it gives these fields:",
					    field->name,
					    tc_field_text(field, tc_field_get(field, value), text));
}

/* lspci does not print reserved bits, so a register is known once its fields are. */
int tc_place_check_known(const struct place *place, const struct tlpcraft *tc,
			 const struct tlpcraft_range *range, struct tlpcraft_options *options,
			 struct tlpcraft_error *error)
{
	const struct listing *listing = tc_handle_listing(tc, range->function);
	const struct register_info *reg = place->ref.reg;
	u32 known, wanted = 0;

	if (!listing || place->base != PLACE_REGISTER || !tc_place_is_register(place))
		return 0;
	for_each_field(field, reg)
		if (!place->ref.field || field == place->ref.field)
			wanted |= tc_field_mask(field);
	known = tc_listing_known(listing, range->offset, range->size);
	if (!((wanted ?: tc_size_mask(reg->size)) & ~known)) {
		options->flags |= SOURCE_F_KNOWN_BITS;
		return 0;
	}
	/* The dump refuses this request alone, and the others go on. */
	if (options->flags & TLPCRAFT_F_KEEP_GOING)
		return 0;
	not_in_text(place->text, range->function, error);
	if (!place->ref.field)
		list_known_fields(reg, tc_register_from_bytes(listing->bytes + range->offset,
							      reg->size), known, error);
	return -ENODATA;
}

int tc_place_visit_registers(struct tlpcraft *tc, const struct tlpcraft_options *options,
			     const struct tlpcraft_range *range, register_visit_fn visit,
			     void *context, struct tlpcraft_error *error)
{
	struct live_source live = { tc, options, range->function, error };

	if (range->offset >= PCI_STD_HEADER_SIZEOF)
		return walk_chains(&live, range->offset < PCI_CFG_SPACE_SIZE ? CHAIN_STANDARD :
									       CHAIN_EXTENDED) ?:
		       tc_register_visit(&tc->places->list, visit, context);

	for_each_register(reg, tc_register_blocks) {
		struct register_ref ref = { .block = tc_register_blocks, .reg = reg };

		if (!(reg->needs & ~header_traits(range->function)))
			visit(context, &ref, reg->offset);
	}
	return 0;
}

/* The bits of some kinds of access that were found so far in a range of at most 8 bytes */
struct found_bits {
	const struct tlpcraft_range *range;
	u32 accesses;
	u64 bits;
};

static void add_bits(struct found_bits *found, const struct register_info *reg, u64 offset)
{
	const struct tlpcraft_range *range = found->range;
	u64 bits = 0;

	for (u32 left = found->accesses; left; left &= left - 1)
		bits |= tc_register_bits(reg, __ffs(left));
	if (offset - range->offset < range->size)
		found->bits |= bits << 8 * (offset - range->offset);
	else if (range->offset - offset < reg->size)
		found->bits |= bits >> 8 * (range->offset - offset);
}

static int visit_bits(void *found, const struct register_ref *ref, unsigned int offset)
{
	add_bits(found, ref->reg, offset);
	return 0;
}

/* They go by position, not by name: 4.l includes STATUS, and DevCtl.l includes DevSta. */
int tc_place_access_bits(const struct place *place, struct tlpcraft *tc,
			 const struct tlpcraft_options *options, const struct tlpcraft_range *range,
			 u32 accesses, u64 *bits, struct tlpcraft_error *error)
{
	struct found_bits found = { range, accesses };
	int err = 0;

	if (range->bar == TLPCRAFT_NO_BAR) {
		err = tc_place_visit_registers(tc, options, range, visit_bits, &found, error);
	} else if (place->map && map_fits(place->map, range->function)) {
		for_each_register(reg, place->map)
			if (reg->bar == range->bar)
				add_bits(&found, reg, reg->offset);
	}
	*bits = found.bits & tc_size_mask(range->size);
	return err;
}

int tc_place_w1c_bits(const struct place *place, struct tlpcraft *tc,
		      const struct tlpcraft_options *options, const struct tlpcraft_range *range,
		      u64 *bits, struct tlpcraft_error *error)
{
	const u32 accesses = BIT(ACCESS_W1C) | BIT(ACCESS_WO) | BIT(ACCESS_TRIGGER);

	return tc_place_access_bits(place, tc, options, range, accesses, bits, error);
}

int tc_place_refuse_rom(const struct place *place, struct tlpcraft_error *error)
{
	if (place->base != PLACE_ROM)
		return 0;
	tc_error_input(error, "read-only-register",
		       "'%s' is in the expansion ROM, which only read and dump take", place->text);
	return tc_error_fix(error, -EINVAL, "its register in config space is ROM_ADDRESS");
}

int tlpcraft_resolve(struct tlpcraft *tc, const struct tlpcraft_function *function,
		     const char *name, const char *map, struct tlpcraft_place *place,
		     struct tlpcraft_error *error)
{
	struct register_block *registers = NULL;
	struct place parsed;
	u64 w1c = 0;
	int err;

	err = (map ? tc_map_load(map, &registers, error) : 0) ?:
	      tc_place_parse(&parsed, name, registers, error) ?:
	      tc_place_refuse_rom(&parsed, error) ?:
	      tc_place_resolve(&parsed, tc, NULL, function, &place->range, error) ?:
	      tc_place_w1c_bits(&parsed, tc, NULL, &place->range, &w1c, error);
	if (!err) {
		place->mask = tc_place_mask(&parsed);
		place->shift = __ffs64(place->mask);
		place->write_zero = w1c;
	}
	tc_map_free(registers);
	return err;
}
