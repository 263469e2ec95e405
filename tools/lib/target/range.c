// SPDX-License-Identifier: GPL-2.0-only
/* Turns a range of config space or of a BAR into requests. */
#include "lib/target/claim.h"
#include "tlp/text.h"

#define WIDEST_ACCESS	8

static int no_such_bar(const struct tlpcraft_range *range, struct tlpcraft_error *error)
{
	const struct tlpcraft_function *function = range->function;
	unsigned int bar = range->bar;
	char name[DEVICE_TEXT_SIZE];

	tc_device_text(function, name);
	if (function->index == TLPCRAFT_NO_INDEX) {
		tc_error_input(error, "no-such-device", "there is no function %s", name);
		return tc_error_fix(error, -ENODEV, "see which there are with: tlpcraft list");
	}
	if (bar && bar < TLPCRAFT_NR_BARS && function->bar[bar - 1].flags & TLPCRAFT_BAR_64) {
		tc_error_input(error, "upper-half",
			       "bar%u of %s is the upper half of the 64-bit bar%u",
			       bar, name, bar - 1);
		return tc_error_fix(error, -EINVAL, "use bar%u", bar - 1);
	}
	tc_error_input(error, "no-such-bar", "%s has no bar%u", name, bar);
	return tc_error_fix(error, -EINVAL, "see its BARs with: tlpcraft list %s", name);
}

static int past_the_end(const struct tlpcraft_range *range, u64 size, struct tlpcraft_error *error)
{
	char name[DEVICE_TEXT_SIZE], space[16] = "config space", amount[24];

	if (range->bar != TLPCRAFT_NO_BAR)
		scnprintf(space, sizeof(space), "bar%u", range->bar);
	tlp_format_count(amount, sizeof(amount), size);
	tc_error_input(error, "past-the-end",
		       "%llu bytes at offset 0x%llx run past the end of %s of %s, whose size is %s",
		       (u64)range->size, (u64)range->offset, space,
		       tc_device_text(range->function, name), amount);
	return tc_error_fix(error, -EINVAL, "stay below offset 0x%llx; offsets are hex", size);
}

static inline int check_end(const struct tlpcraft_range *range, u64 size,
			    struct tlpcraft_error *error)
{
	if (range->offset <= size && range->size <= size - range->offset)
		return 0;
	return past_the_end(range, size, error);
}

int tc_range_check(const struct tlpcraft_range *range, struct tlpcraft_error *error)
{
	const struct tlpcraft_function *function = range->function;
	const struct tlpcraft_bar *bar;
	char name[DEVICE_TEXT_SIZE];

	if (function->flags & TLPCRAFT_FN_UNNUMBERED) {
		tc_error_input(error, "unnumbered", "no bus number leads to %s", function->path);
		return tc_error_fix(error, -EINVAL, "set the bus numbers of the bridges above it");
	}
	if (range->bar == TLPCRAFT_NO_BAR)
		return check_end(range, SZ_4K, error);
	if (range->bar == TLPCRAFT_BUFFER) {
		tc_error_input(error, "bad-place", "a buffer is memory, so no TLP goes to it");
		return tc_error_fix(error, -EINVAL, "name a place in a BAR or in config space");
	}
	if (range->bar >= TLPCRAFT_NR_BARS || !function->bar[range->bar].flags)
		return no_such_bar(range, error);

	bar = &function->bar[range->bar];
	if (bar->flags & TLPCRAFT_BAR_UNASSIGNED) {
		tc_error_set(error, 0, TLPCRAFT_DENIED, "bar-unassigned",
			     "bar%u of %s has no address", range->bar,
			     tc_device_text(function, name));
		return tc_error_fix(error, -ENXIO, "see why with: tlpcraft probe %s", name);
	}
	return check_end(range, bar->size ?: U64_MAX - bar->address, error);
}

/* Type 0 addresses the bus that it is on, so the root uses it for its own bus alone. */
static enum tlp_kind config_kind(const struct tlpcraft_function *function, bool write)
{
	bool known = function->index != TLPCRAFT_NO_INDEX;

	if (known ? function->parent == TLPCRAFT_NO_INDEX : function->id >> 8 == 0)
		return write ? TLP_CFGWR0 : TLP_CFGRD0;
	return write ? TLP_CFGWR1 : TLP_CFGRD1;
}

static u32 memory_chunk(const struct tlpcraft_function *function, u64 address, u64 left, bool write)
{
	u32 limit = (write ? function->max_write : function->max_read) ?: 128;
	u32 bytes = tlp_request_chunk(address, left, limit);

	/* Never cut through what could be one access. */
	return bytes == left ? bytes : bytes - (address + bytes) % WIDEST_ACCESS;
}

/* Makes the request that starts @done bytes into @range; returns how many it covers. */
static u32 next_request(const struct tlpcraft_range *range, u64 done, bool write, struct tlp *tlp)
{
	const struct tlpcraft_function *function = range->function;
	u64 at = range->offset + done, left = range->size - done;
	u32 bytes = min_t(u64, left, 4 - at % 4);
	const struct tlpcraft_bar *bar;

	if (range->bar == TLPCRAFT_NO_BAR) {
		tlp_init_config(tlp, config_kind(function, write), function->id, at, bytes);
		return bytes;
	}

	bar = &function->bar[range->bar];
	at += bar->address;
	if (bar->flags & TLPCRAFT_BAR_IO) {
		tlp_init_addressed(tlp, write ? TLP_IOWR : TLP_IORD, at, bytes);
		return bytes;
	}
	bytes = memory_chunk(function, at, left, write);
	tlp_init_addressed(tlp, write ? TLP_MWR : TLP_MRD, at, bytes);
	return bytes;
}

static void attach_data(struct tlp *tlp, const u8 *data, u32 bytes, u8 payload[TLP_MAX_PAYLOAD])
{
	memset(payload, 0, tlp->data_size);
	memcpy(payload + tlp_lead(tlp), data, bytes);
	tlp->data = payload;
}

/* The address in the list may be stale by the time that a request is sent. The name is not. */
static struct tlpcraft_bar_name name_of(const struct tlpcraft_range *range)
{
	const struct tlpcraft_function *function = range->function;

	return (struct tlpcraft_bar_name){
		.address = range->bar < TLPCRAFT_NR_BARS ? function->bar[range->bar].address : 0,
		.index = function->index,
		.id = function->id,
		.vendor = function->vendor,
		.device = function->device,
		.bar = range->bar,
	};
}

static inline struct queue_options options_for(struct tlpcraft *tc,
					       const struct tlpcraft_options *options,
					       const struct tlpcraft_range *range)
{
	struct queue_options shared = { .how = options ? *options : (struct tlpcraft_options){} };

	shared.how.flags |= TLPCRAFT_F_ANY_TAG;
	shared.how.has_domain = true;
	shared.how.domain = range->function->domain;
	/* Only on a real machine can another device take a function's ID. */
	shared.named = range->bar != TLPCRAFT_NO_BAR || tc->type == TARGET_HOST ||
		       tc->type == TARGET_SYSFS;
	if (shared.named)
		shared.bar = name_of(range);
	return shared;
}

/* @range has been checked. */
static int queue_requests(struct tlpcraft *tc, const struct queue_options *shared,
			  const struct tlpcraft_range *range, const u8 *data, tlpcraft_done_fn done,
			  void *context, struct tlpcraft_error *error)
{
	const struct tlpcraft_function *from =
		shared->how.has_from ? tc_device_by_index(tc, shared->how.from) : NULL;
	u16 requester = from ? from->id : 0;
	int err = range->size ? tc_queue_begin(tc, shared, error) : 0;

	for (u64 at = 0; !err && at < range->size;) {
		u8 payload[TLP_MAX_PAYLOAD];
		struct tlp tlp;
		u32 bytes = next_request(range, at, data, &tlp);

		tlp.dw[1] |= FIELD_PREP(TLP_ID, requester);
		if (data)
			attach_data(&tlp, data + at, bytes, payload);
		err = tc_queue_tlp(tc, &tlp, done, context, error);
		at += bytes;
	}
	return err;
}

/* Queues reads of @range, or writes if there is @data; @done is called for each request. */
int tc_range_queue(struct tlpcraft *tc, const struct tlpcraft_options *options,
		   const struct tlpcraft_range *range, const void *data, tlpcraft_done_fn done,
		   void *context, struct tlpcraft_error *error)
{
	const struct queue_options shared = options_for(tc, options, range);

	return tc_range_check(range, error) ?:
	       queue_requests(tc, &shared, range, data, done, context, error);
}

/**
 * struct waiter - a read or write that its caller waits for
 * @to: where the next bytes read go; NULL for a write
 * @left: how many bytes have not come yet
 * @failed: @failure says why it stopped
 * @failure: see @failed; a pointer, so that no call has to zero it
 */
struct waiter {
	u8 *to;
	u64 left;
	bool failed;
	struct tlpcraft_error *failure;
};

static bool transfer_done(void *context, const struct tlpcraft_exchange *exchange)
{
	struct waiter *waiter = context;

	waiter->failed = waiter->failed || tc_exchange_went_wrong(exchange, 0, waiter->failure);
	if (waiter->to && !tlpcraft_result_failed(exchange->result)) {
		memcpy(waiter->to, exchange->data, exchange->data_size);
		waiter->to += exchange->data_size;
		waiter->left -= exchange->data_size;
	}
	return !waiter->failed;
}

/* The host follows one config read with those of the next DWs, for as far as it will. */
static int read_config_on(struct tlpcraft *tc, struct queue_options *shared,
			  const struct tlpcraft_range *range, struct waiter *waiter,
			  struct tlpcraft_error *error)
{
	struct tlpcraft_range first = *range;
	int err = 0;

	while (!err && waiter->left) {
		u64 before = waiter->left;

		first.offset = range->offset + range->size - before;
		first.size = min_t(u64, before, 4 - first.offset % 4);
		shared->extent = before >= 8 ? before : 0;
		err = queue_requests(tc, shared, &first, NULL, transfer_done, waiter, error) ?:
		      tlpcraft_flush(tc, error);
		if (waiter->left == before)
			break;
	}
	return err;
}

static int transfer_range(struct tlpcraft *tc, const struct tlpcraft_options *options,
			  const struct tlpcraft_range *range, const void *from, void *to,
			  struct tlpcraft_error *error)
{
	struct queue_options shared = options_for(tc, options, range);
	struct tlpcraft_error failure;
	struct waiter waiter = {
		.to = to,
		.left = to && !(shared.how.flags & TLPCRAFT_F_DRY_RUN) ? range->size : 0,
		.failure = &failure,
	};
	int err;

	if (range->bar == TLPCRAFT_BUFFER)
		return tc_buffer_move(tc, options, range, from, to, error);
	shared.how.flags |= TLPCRAFT_F_DATA_ONLY | TLPCRAFT_F_NO_REMARKS;
	shared.how.flags &= ~TLPCRAFT_F_KEEP_GOING;
	shared.how.background = false;

	err = tc_range_check(range, error);
	if (err)
		return err;
	if (waiter.left && range->bar == TLPCRAFT_NO_BAR && tc->type == TARGET_HOST &&
	    !tc->observer)
		err = read_config_on(tc, &shared, range, &waiter, error);
	else
		err = queue_requests(tc, &shared, range, from, transfer_done, &waiter, error) ?:
		      tlpcraft_flush(tc, error);
	if (waiter.failed) {
		*error = failure;
		return -EIO;
	}
	if (!err && waiter.left)
		return tc_error_set(error, -EIO, TLPCRAFT_FAILED, "short-read",
				    "the completions carried %llu bytes too few", waiter.left);
	return err;
}

int tlpcraft_read(struct tlpcraft *tc, const struct tlpcraft_options *options,
		  const struct tlpcraft_range *range, void *data, struct tlpcraft_error *error)
{
	return transfer_range(tc, options, range, NULL, data, error);
}

int tlpcraft_write(struct tlpcraft *tc, const struct tlpcraft_options *options,
		   const struct tlpcraft_range *range, const void *data,
		   struct tlpcraft_error *error)
{
	return transfer_range(tc, options, range, data, NULL, error);
}
