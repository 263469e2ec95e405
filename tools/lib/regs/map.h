/* SPDX-License-Identifier: GPL-2.0-only */
/* A user's own BAR registers and fields, from an INI file. */
#ifndef LIB_REGS_MAP_H
#define LIB_REGS_MAP_H

#include "lib/regs/register.h"

/* An error's message begins with file and line. *@map is left alone on failure. */
int tc_map_load(const char *path, struct register_block **map, struct tlpcraft_error *error);
/* Finds REGISTER or REGISTER.FIELD, in any case. */
bool tc_map_lookup(const struct register_block *block, const char *name, struct register_ref *ref);
void tc_map_free(struct register_block *block);

#endif /* LIB_REGS_MAP_H */
