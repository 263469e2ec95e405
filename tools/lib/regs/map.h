/* SPDX-License-Identifier: GPL-2.0-only */
/* A user's own BAR registers and fields, from an INI file. */
#ifndef LIB_REGS_MAP_H
#define LIB_REGS_MAP_H

#include <limits.h>

#include "lib/regs/register.h"

#define MAP_DEVICES_SIZE	96

/*
 * The file that @name stands for: a path, which counts from the directory of @script unless that
 * is NULL; or, if it has no dot or slash and no file is called so, an installed map.
 */
int tc_map_find(const char *name, const char *script, char path[PATH_MAX],
		struct tlpcraft_error *error);
/* Has installed maps sought beside the file @path, and not beside the running program. */
void tc_map_set_home(const char *path);
/* A name that is installed in two places is visited twice. */
void tc_map_visit_installed(void (*visit)(void *context, const char *name), void *context);

/* An error's message begins with file and line. *@map is left alone on failure. */
int tc_map_load(const char *name, struct register_block **map, struct tlpcraft_error *error);
/* Finds REGISTER or REGISTER.FIELD, in any case. */
bool tc_map_lookup(const struct register_block *block, const char *name, struct register_ref *ref);
/* How a function compares with the devices that a map states */
enum map_fit {
	MAP_MAY_FIT,	/* it states none, or they cannot be compared */
	MAP_FITS,
	MAP_DOES_NOT_FIT,
};

/* @ids is the first DW of config space. It and @class_code are 0 if they are not known. */
enum map_fit tc_map_fit(const struct register_block *block, u32 ids, u32 class_code);
/* "1234:11e8", "class 0108", or "any device" */
const char *tc_map_devices(const struct register_block *block, char text[MAP_DEVICES_SIZE]);
void tc_map_free(struct register_block *block);

#endif /* LIB_REGS_MAP_H */
