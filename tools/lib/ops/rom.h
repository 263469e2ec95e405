/* SPDX-License-Identifier: GPL-2.0-only */
/* The expansion ROM of a real function, which Linux reads for us. */
#ifndef LIB_OPS_ROM_H
#define LIB_OPS_ROM_H

#include "lib/target/handle.h"

/**
 * struct rom - a function's ROM
 * @size: of its window, which its images need not fill
 * @shadow: Linux gives a copy in memory that the firmware made, and not the ROM itself
 */
struct rom {
	u64 size;
	bool shadow;
};

/* Finds the ROM of @range's function, and refuses a range that leaves its window. */
int tc_rom_find(const struct tlpcraft *tc, const struct tlpcraft_range *range, struct rom *rom,
		struct tlpcraft_error *error);
/*
 * Reads @range of a @rom that was found, and leaves its register as it was. Linux stops where the
 * last image ends: that is an error, unless @to_end is set and there is at least one byte.
 *
 * Returns how many bytes were read, which is 0 in a dry run; or a negative errno.
 */
ssize_t tc_rom_read(struct tlpcraft *tc, const struct tlpcraft_options *options,
		    const struct tlpcraft_range *range, const struct rom *rom, bool to_end,
		    u8 *bytes, struct tlpcraft_error *error);
/* Both steps, for all of @range. Returns 0; 1 with a remark if it is a shadow; or an errno. */
int tc_rom_get(struct tlpcraft *tc, const struct tlpcraft_options *options,
	       const struct tlpcraft_range *range, u8 *bytes, struct tlpcraft_error *error);

#endif /* LIB_OPS_ROM_H */
