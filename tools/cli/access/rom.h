/* SPDX-License-Identifier: GPL-2.0-only */
/* The place "rom", for read and dump. No TLP is shown for it, since Linux makes the accesses. */
#ifndef CLI_ACCESS_ROM_H
#define CLI_ACCESS_ROM_H

#include "cli/access/place.h"
#include "lib/ops/rom.h"

/* As tc_rom_read(), and says where the bytes come from; only of a shadow copy if @terse. */
ssize_t cli_rom_fetch(struct cli_call *call, const struct tlpcraft_range *range,
		      const struct rom *rom, bool to_end, bool terse, u8 *bytes,
		      struct tlpcraft_error *error);
/* Reads a place of at most 8 bytes, and gives its JSON. The caller prints *@value. */
int cli_rom_read(struct cli_call *call, const struct cli_located *at, u64 *value,
		 struct tlpcraft_error *error);

#endif /* CLI_ACCESS_ROM_H */
