/* SPDX-License-Identifier: GPL-2.0-only */
/* Mapping a range of the buffer that the claim of a real function has. */
#ifndef LIB_TARGET_WINDOW_H
#define LIB_TARGET_WINDOW_H

#include "lib/target/handle.h"

/**
 * struct buffer_window - a range of a buffer, mapped into this process; all zero is none
 * @bytes: the first byte of the range
 * @offset: of the range in the buffer
 * @size: of the range
 */
struct buffer_window {
	u8 *bytes;
	u64 offset;
	size_t size;
};

int tc_window_map(struct tlpcraft *tc, const struct tlpcraft_range *range,
		  struct buffer_window *window, struct tlpcraft_error *error);
/* Leaves @window empty, as it may be already. */
void tc_window_unmap(struct buffer_window *window);

#endif /* LIB_TARGET_WINDOW_H */
