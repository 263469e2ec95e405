// SPDX-License-Identifier: GPL-2.0-only
/* Long reads and writes, during which a device can go away. */
#include <linux/pci_regs.h>

#include "lib/ops/transfer.h"
#include "lib/target/claim.h"

#define WIDEST_ACCESS	8
/* So much of a buffer is soon copied, and is worth a mapping. It ends where a step does. */
#define BUFFER_STEP	(64ULL * TRANSFER_STEP)

/**
 * struct step - the part of a transfer that is under way
 * @transfer: the whole
 * @into: receives what is read, or NULL
 * @moved: bytes so far
 * @failed: a request did
 * @failure: why
 */
struct step {
	struct transfer *transfer;
	u8 *into;
	size_t moved;
	bool failed;
	struct tlpcraft_error failure;
};

int tc_transfer_check(const struct transfer *transfer, struct tlpcraft_error *error)
{
	const struct tlpcraft_range *range = &transfer->range;
	unsigned int width = transfer->options.width;
	struct tlpcraft_claim claim;

	if (width && !IS_ALIGNED(range->offset | range->size, width)) {
		tc_error_input(error, "misaligned",
			       "%llu bytes at offset 0x%llx do not divide into accesses of %u",
			       (u64)range->size, (u64)range->offset, width);
		return tc_error_fix(error, -EINVAL, "make both multiples of %u, or state no width",
				    width);
	}
	if (range->bar == TLPCRAFT_BUFFER)
		return tc_buffer_check(transfer->tc, &transfer->options, range, &claim, error);
	if (width > 4 && (range->bar == TLPCRAFT_NO_BAR ||
			  range->function->bar[range->bar].flags & TLPCRAFT_BAR_IO))
		return tc_error_input(error, "bad-width", "only memory takes accesses of 8 bytes");
	return tc_range_check(range, error);
}

/* Command and Status, since a virtual function's IDs are always all-ones. */
int tc_transfer_check_presence(struct tlpcraft *tc, const struct tlpcraft_function *function,
			       struct tlpcraft_error *error)
{
	struct tlpcraft_range range = { function, TLPCRAFT_NO_BAR, PCI_COMMAND, 4 };
	char name[DEVICE_TEXT_SIZE];
	u32 value;
	int err;

	err = tlpcraft_read(tc, NULL, &range, &value, error);
	if (err ? err != -EIO : value != U32_MAX)
		return err;
	if (err) {
		tc_transfer_note_loss(error);
		if (error->severity != TLPCRAFT_FAILED)
			return err;
	}
	tc_error_set(error, -EIO, TLPCRAFT_FAILED, "device-lost", "%s does not answer",
		     tc_device_text(function, name));
	return tc_error_fix(error, -EIO, "look for the cause with: tlpcraft probe %s", name);
}

void tc_transfer_note_loss(struct tlpcraft_error *error)
{
	static const char *const losses[] = {
		"gone", "in-recovery", "bar-moved", "bar-released", "bar-changed", "device-changed",
	};

	for (size_t i = 0; i < ARRAY_SIZE(losses); i++)
		if (!strcmp(error->reason, losses[i]))
			error->severity = TLPCRAFT_FAILED;
}

static bool request_done(void *context, const struct tlpcraft_exchange *exchange)
{
	struct step *step = context;
	struct transfer *transfer = step->transfer;
	struct tlp request;

	if (step->failed)
		return false;
	if (transfer->watch)
		transfer->watch(transfer->context, exchange);
	tlp_parse(&request, exchange->request, exchange->request_size);
	step->failed = tc_exchange_went_wrong(exchange, step->into ? tlp_span(&request) : 0,
					      &step->failure);
	if (step->failed)
		return false;
	if (step->into)
		memcpy(step->into + step->moved, exchange->data, exchange->data_size);
	step->moved += tlp_span(&request);
	transfer->requests++;
	return true;
}

/* Only memory requests leave the width to the target; config and I/O carry it in byte enables. */
static u64 piece_size(const struct transfer *transfer)
{
	const struct tlpcraft_range *range = &transfer->range;
	bool memory = range->bar != TLPCRAFT_NO_BAR &&
		      range->function->bar[range->bar].flags & TLPCRAFT_BAR_MEMORY;

	return memory || !transfer->options.width ? TRANSFER_STEP : transfer->options.width;
}

/* A step ends where it cuts no access in two. */
static struct tlpcraft_range next_step(const struct transfer *transfer, u64 most)
{
	struct tlpcraft_range rest = transfer->range;

	rest.offset += transfer->done;
	rest.size -= transfer->done;
	if (rest.size > most)
		rest.size = most - rest.offset % WIDEST_ACCESS;
	return rest;
}

static int run_buffer_step(struct step *step, const u8 *from, struct tlpcraft_error *error)
{
	struct transfer *transfer = step->transfer;
	struct tlpcraft_range piece = next_step(transfer, from ? BUFFER_STEP : TRANSFER_STEP);
	int err = tc_buffer_move(transfer->tc, &transfer->options, &piece, from, step->into, error);

	step->moved = err ? 0 : piece.size;
	transfer->requests += !err;
	return err;
}

static int run_step(struct step *step, const u8 *from, struct tlpcraft_error *error)
{
	struct transfer *transfer = step->transfer;
	struct tlpcraft_options options = transfer->options;
	struct tlpcraft_range piece = next_step(transfer, TRANSFER_STEP);
	u64 size = piece.size;
	int err = 0;

	if (piece.bar == TLPCRAFT_BUFFER)
		return run_buffer_step(step, from, error);
	options.flags &= ~TLPCRAFT_F_KEEP_GOING;
	if (!transfer->watch)
		options.flags |= TLPCRAFT_F_DATA_ONLY | TLPCRAFT_F_NO_REMARKS;
	options.background = false;
	for (u64 at = 0; !err && at < size; at += piece.size, piece.offset += piece.size) {
		piece.size = min_t(u64, piece_size(transfer), size - at);
		err = tc_range_queue(transfer->tc, &options, &piece, from ? from + at : NULL,
				     request_done, step, error);
	}
	err = err ?: tlpcraft_flush(transfer->tc, error);
	if (!step->failed)
		return err;
	*error = step->failure;
	if (transfer->requests)
		tc_transfer_note_loss(error);
	return -EIO;
}

/* A fabric reports the result of each request, and neither a dump nor memory can disappear. */
static bool can_be_lost(const struct transfer *transfer)
{
	return !(transfer->options.flags & TLPCRAFT_F_DRY_RUN) &&
	       transfer->range.bar != TLPCRAFT_BUFFER &&
	       (transfer->tc->type == TARGET_HOST || transfer->tc->type == TARGET_SYSFS);
}

int tc_transfer_read(struct transfer *transfer, u8 *bytes, struct tlpcraft_error *error)
{
	struct step step = { .transfer = transfer, .into = bytes };
	int err = run_step(&step, NULL, error);

	if (can_be_lost(transfer) && step.moved && bytes[step.moved - 1] == 0xff) {
		err = err ?:
		      tc_transfer_check_presence(transfer->tc, transfer->range.function,
						 error);
		/* All-ones just before a loss may be failed reads, so they are dropped. */
		while (err && error->severity == TLPCRAFT_FAILED && step.moved &&
		       bytes[step.moved - 1] == 0xff)
			step.moved--;
	}
	transfer->done += step.moved;
	return err;
}

/* Leaves @window empty if the buffer cannot be mapped. */
static int slide_window(const struct transfer *transfer, struct buffer_window *window,
			struct tlpcraft_error *error)
{
	struct tlpcraft_range next = next_step(transfer, BUFFER_STEP);

	if (next.offset < window->offset + window->size)
		return 0;
	tc_window_unmap(window);
	if (next.bar != TLPCRAFT_BUFFER || next.size <= TRANSFER_STEP)
		return 0;
	return tc_buffer_map(transfer->tc, &transfer->options, &next, window, error);
}

int tc_transfer_view(struct transfer *transfer, struct buffer_window *window, u8 *spare,
		     const u8 **bytes, struct tlpcraft_error *error)
{
	struct tlpcraft_range piece = next_step(transfer, TRANSFER_STEP);
	int err = slide_window(transfer, window, error);

	*bytes = spare;
	if (err || !window->bytes)
		return err ?: tc_transfer_read(transfer, spare, error);
	*bytes = window->bytes + (piece.offset - window->offset);
	transfer->done += piece.size;
	transfer->requests++;
	return 0;
}

/* A posted write has no answer, so a step counts once the device has answered something else. */
int tc_transfer_write(struct transfer *transfer, const u8 *all, struct tlpcraft_error *error)
{
	struct step step = { .transfer = transfer };
	int err = run_step(&step, all + transfer->done, error);

	if (!err && can_be_lost(transfer)) {
		err = tc_transfer_check_presence(transfer->tc, transfer->range.function, error);
		if (err)
			return err;
	}
	transfer->done += step.moved;
	return err;
}
