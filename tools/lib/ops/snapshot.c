// SPDX-License-Identifier: GPL-2.0-only
/* A function's config space, read into memory. */
#include "lib/ops/snapshot.h"

struct tlpcraft_options tc_snapshot_options(const struct tlpcraft_options *options)
{
	return (struct tlpcraft_options){
		.flags = options ? options->flags & (TLPCRAFT_F_FORCE | TLPCRAFT_F_SHARED) : 0,
	};
}

u32 tc_snapshot_read(const struct snapshot *snapshot, unsigned int offset, unsigned int size)
{
	if (offset + size > snapshot->size)
		return 0;
	return tc_register_from_bytes(snapshot->bytes + offset, size);
}

static int read_dw(void *snapshot, unsigned int offset, u32 *dw)
{
	*dw = tc_snapshot_read(snapshot, offset, 4);
	return 0;
}

void tc_snapshot_index(struct snapshot *snapshot)
{
	struct config_source source = { read_dw, snapshot, snapshot->size };

	tc_capability_walk(&snapshot->capabilities, CHAIN_STANDARD, &source);
	tc_capability_walk(&snapshot->capabilities, CHAIN_EXTENDED, &source);
}

/* A snapshot while it is being read */
struct taking {
	struct snapshot *snapshot;
	struct tlpcraft_error *error;
	bool failed;
};

static bool take_piece(void *context, const struct tlpcraft_exchange *exchange)
{
	struct taking *taking = context;
	struct snapshot *snapshot = taking->snapshot;

	if (taking->failed)
		return false;
	if (tc_exchange_went_wrong(exchange, sizeof(u32), taking->error)) {
		/* A short dump, or sysfs without privilege, holds only the first bytes. */
		taking->failed = !snapshot->size || strcmp(taking->error->reason, "not-in-source");
		return false;
	}
	memcpy(snapshot->bytes + snapshot->size, exchange->data, exchange->data_size);
	snapshot->size += exchange->data_size;
	return true;
}

static int check_has_hex(const struct listing *listing, struct tlpcraft_error *error)
{
	char device[DEVICE_TEXT_SIZE];

	if (!listing || listing->hex_size >= PCI_STD_HEADER_SIZEOF)
		return 0;
	tc_error_input(error, "bad-dump",
		       "the dump has %u bytes of %s in hex, and a header alone is %u",
		       listing->hex_size, tc_device_text(&listing->function, device),
		       PCI_STD_HEADER_SIZEOF);
	return tc_error_fix(error, -EINVAL,
			    "lspci's text will do for probe and read; for this, use: sudo lspci -xxxx");
}

int tc_snapshot_take(struct snapshot *snapshot, struct tlpcraft *tc,
		     const struct tlpcraft_options *options,
		     const struct tlpcraft_function *function, struct tlpcraft_error *error)
{
	struct tlpcraft_options plain = tc_snapshot_options(options);
	struct tlpcraft_error failure;
	struct taking taking = { .snapshot = snapshot, .error = &failure };
	struct tlpcraft_range range = {
		.function = &snapshot->function,
		.bar = TLPCRAFT_NO_BAR,
		.size = tc_snapshot_full_size(function),
	};
	int err = check_has_hex(tc_handle_listing(tc, function), error);

	if (err)
		return err;
	snapshot->function = *function;
	snapshot->listing = NULL;
	snapshot->size = 0;
	memset(snapshot->bytes, 0, sizeof(snapshot->bytes));
	err = tlpcraft_flush(tc, error);
	if (err)
		return err;
	plain.flags |= TLPCRAFT_F_DATA_ONLY | TLPCRAFT_F_NO_REMARKS;
	err = tc_range_queue(tc, &plain, &range, NULL, take_piece, &taking, error) ?:
	      tlpcraft_flush(tc, error);
	if (taking.failed) {
		*error = failure;
		return -EIO;
	}
	if (err && err != -ECANCELED)
		return err;
	tc_snapshot_index(snapshot);
	return 0;
}

/**
 * struct fetcher - fills a snapshot piecemeal, each DW once
 * @snapshot: the snapshot
 * @tc: the handle
 * @options: for the reads
 * @error: filled on failure
 * @shrunk: the source has turned out shorter than was thought
 * @fetched: for each DW, whether it has been read
 */
struct fetcher {
	struct snapshot *snapshot;
	struct tlpcraft *tc;
	struct tlpcraft_options options;
	struct tlpcraft_error *error;
	bool shrunk;
	bool fetched[PCI_CFG_SPACE_EXP_SIZE / 4];
};

static int fetch(void *context, unsigned int offset, u32 *dw)
{
	struct fetcher *fetcher = context;
	struct snapshot *snapshot = fetcher->snapshot;
	struct tlpcraft_range range = { &snapshot->function, TLPCRAFT_NO_BAR, offset, 4 };
	int err = 0;

	if (!fetcher->fetched[offset / 4])
		err = tlpcraft_read(fetcher->tc, &fetcher->options, &range,
				    snapshot->bytes + offset, fetcher->error);
	if (err == -EIO && offset < snapshot->size &&
	    !strcmp(fetcher->error->reason, "not-in-source")) {
		snapshot->size = offset;
		fetcher->shrunk = true;
	}
	fetcher->fetched[offset / 4] = !err;
	*dw = tc_snapshot_read(snapshot, offset, 4);
	return err;
}

static int fetch_register(void *context, const struct register_ref *ref, unsigned int offset)
{
	const struct fetcher *fetcher = context;
	u32 dw;

	offset = ALIGN_DOWN(offset, 4);
	return offset + 4 <= fetcher->snapshot->size ? fetch(context, offset, &dw) : 0;
}

static int fetch_named(struct fetcher *fetcher)
{
	struct snapshot *snapshot = fetcher->snapshot;
	struct config_source source = { fetch, fetcher, snapshot->size };

	return tc_capability_walk(&snapshot->capabilities, CHAIN_STANDARD, &source) ?:
	       tc_capability_walk(&snapshot->capabilities, CHAIN_EXTENDED, &source) ?:
	       tc_register_visit(&snapshot->capabilities, fetch_register, fetcher);
}

int tc_snapshot_take_named(struct snapshot *snapshot, struct tlpcraft *tc,
			   const struct tlpcraft_options *options,
			   const struct tlpcraft_function *function, struct tlpcraft_error *error)
{
	struct fetcher fetcher = {
		.snapshot = snapshot,
		.tc = tc,
		.options = tc_snapshot_options(options),
		.error = error,
	};
	u32 dw;
	int err;

	snapshot->function = *function;
	snapshot->size = tc_snapshot_full_size(function);
	snapshot->listing = tc_handle_listing(tc, function);
	if (snapshot->listing) {
		memcpy(snapshot->bytes, snapshot->listing->bytes, sizeof(snapshot->bytes));
		snapshot->capabilities = snapshot->listing->capabilities;
		return 0;
	}
	memset(snapshot->bytes, 0, sizeof(snapshot->bytes));
	err = fetch(&fetcher, PCI_VENDOR_ID, &dw);
	/* Any other read would stall until the function is ready, or the root gives up. */
	if (!err && !tc_snapshot_is_not_ready(snapshot))
		err = fetch(&fetcher, PCI_COMMAND, &dw);
	if (err)
		return err;
	if (tc_snapshot_is_dead(snapshot) || tc_snapshot_is_not_ready(snapshot)) {
		tc_snapshot_index(snapshot);
		return 0;
	}
	do {
		fetcher.shrunk = false;
		err = fetch_named(&fetcher);
	} while (err && fetcher.shrunk);
	return err;
}

int tc_snapshot_check_answers(const struct snapshot *snapshot, struct tlpcraft_error *error)
{
	char device[DEVICE_TEXT_SIZE];

	tc_device_text(&snapshot->function, device);
	if (tc_snapshot_is_dead(snapshot))
		tc_error_set(error, -EIO, TLPCRAFT_FAILED, "device-lost", "%s reads as all-ones",
			     device);
	else if (tc_snapshot_is_not_ready(snapshot))
		tc_error_set(error, -EIO, TLPCRAFT_FAILED, "not-ready",
			     "%s is not ready yet (Vendor ID 0x0001), so give it a second", device);
	else
		return 0;
	return tc_error_fix(error, -EIO, "see why with: tlpcraft probe %s", device);
}

unsigned int tc_snapshot_capability(const struct snapshot *snapshot, u32 id)
{
	const struct capability *cap = tc_capability_find(&snapshot->capabilities, id, 0);

	return cap ? cap->offset : 0;
}

static bool is_unknown(const struct snapshot *snapshot, const struct register_ref *ref, int offset)
{
	u32 known;

	if (!snapshot->listing)
		return false;
	known = tc_listing_known(snapshot->listing, offset, ref->reg->size);
	return ref->field ? tc_field_mask(ref->field) & ~known : !known;
}

bool tc_snapshot_is_unknown(const struct snapshot *snapshot, const char *name)
{
	struct register_ref ref[2];
	int offset;

	if (!snapshot->listing)
		return false;
	offset = tc_register_find(name, &snapshot->capabilities, ref);
	if (offset >= 0)
		return is_unknown(snapshot, ref, offset);
	/* The text may also lack what would say whether the capability has this register. */
	return tc_register_lookup(NULL, name, ref) == 1 &&
	       ref->reg->needs & (TRAIT_EXPRESS2 | TRAIT_LINK) &&
	       tc_snapshot_is_unknown(snapshot, "ExpCap.Version");
}

bool tc_snapshot_get_ref(const struct snapshot *snapshot, const struct register_ref *ref,
			 u32 *value)
{
	struct register_ref own = *ref;
	int offset;

	/* Of the layouts of one name, the search must begin at the first. */
	while (own.reg > own.block->registers && !strcmp(own.reg[-1].name, own.reg->name))
		own.reg--;
	offset = tc_register_locate(&own, &snapshot->capabilities, own.nth);
	if (offset < 0 || (unsigned int)offset + own.reg->size > snapshot->size ||
	    is_unknown(snapshot, &own, offset))
		return false;
	*value = tc_snapshot_read(snapshot, offset, own.reg->size);
	if (own.field)
		*value = tc_field_get(own.field, *value);
	return true;
}

bool tc_snapshot_get(const struct snapshot *snapshot, const char *name, u32 *value)
{
	struct register_ref ref[2];

	return tc_register_lookup(NULL, name, ref) == 1 &&
	       tc_snapshot_get_ref(snapshot, ref, value);
}
