/* SPDX-License-Identifier: GPL-2.0-only */
/* libtlpcraft: registers and fields by name. */
#ifndef TLPCRAFT_PLACE_H
#define TLPCRAFT_PLACE_H

#include <tlpcraft/tlpcraft.h>

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

/**
 * struct tlpcraft_place - where a function has a register or field
 * @range: its bytes, for tlpcraft_read() and tlpcraft_write(); they are little-endian
 * @mask: the bits of them that were named
 * @write_zero: the bits to write as 0 when writing back what was read, because a 1
 *	would clear or trigger something
 * @shift: the number of the lowest bit of @mask
 */
struct tlpcraft_place {
	struct tlpcraft_range range;
	uint64_t mask;
	uint64_t write_zero;
	unsigned int shift;
};

/**
 * tlpcraft_resolve() - find a register or field in a function
 * @tc: the handle
 * @function: the function; @place will point at it
 * @name: as the command takes it: "10.l", "CAP_EXP+8.w", "DevCtl.MaxPayload", "buffer+4"
 * @map: a register map whose names count too, by its path or its installed name; or NULL
 * @place: receives the answer
 * @error: filled on failure
 *
 * Finding a capability takes config reads, which flush the batch. For 8 bytes to be
 * one access, give &tlpcraft_options.width as 8 when reading or writing them.
 *
 * Return: 0, or a negative errno.
 */
int tlpcraft_resolve(struct tlpcraft *tc, const struct tlpcraft_function *function,
		     const char *name, const char *map, struct tlpcraft_place *place,
		     struct tlpcraft_error *error);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif /* TLPCRAFT_PLACE_H */
