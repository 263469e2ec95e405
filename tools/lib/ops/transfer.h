/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Long reads and writes, during which a device can go away. A CPU is not told:
 * its reads return all-ones and its writes vanish.
 */
#ifndef LIB_OPS_TRANSFER_H
#define LIB_OPS_TRANSFER_H

#include "lib/target/window.h"

/* Enough to fill a batch, and little enough that a slow device yields to Ctrl-C. */
#define TRANSFER_STEP	SZ_64K

/**
 * struct transfer - a range that is moved step by step
 * @tc: the handle
 * @options: how
 * @range: all of it
 * @done: bytes that are known to have been moved
 * @requests: requests that succeeded
 * @watch: also sees each exchange, or NULL
 * @context: for @watch
 */
struct transfer {
	struct tlpcraft *tc;
	struct tlpcraft_options options;
	struct tlpcraft_range range;
	u64 done;
	u64 requests;
	void (*watch)(void *context, const struct tlpcraft_exchange *exchange);
	void *context;
};

/* Refuses a range that leaves its space, or that accesses of a stated width cannot cover. */
int tc_transfer_check(const struct transfer *transfer, struct tlpcraft_error *error);
/* Each takes a step, and advances @transfer->done even on failure. @bytes holds %TRANSFER_STEP. */
int tc_transfer_read(struct transfer *transfer, u8 *bytes, struct tlpcraft_error *error);
int tc_transfer_write(struct transfer *transfer, const u8 *all, struct tlpcraft_error *error);
/*
 * As tc_transfer_read() into @spare, but a buffer's bytes may be left where they are, in @window.
 * That starts empty, and is unmapped by the caller after the last step. @bytes says where to look.
 */
int tc_transfer_view(struct transfer *transfer, struct buffer_window *window, u8 *spare,
		     const u8 **bytes, struct tlpcraft_error *error);

/* Fails unless a config read shows that the function is still there. */
int tc_transfer_check_presence(struct tlpcraft *tc, const struct tlpcraft_function *function,
			       struct tlpcraft_error *error);
/* Makes a refusal that means "it was there a moment ago" the failure that it is. */
void tc_transfer_note_loss(struct tlpcraft_error *error);

#endif /* LIB_OPS_TRANSFER_H */
