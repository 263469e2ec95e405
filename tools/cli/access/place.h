/* SPDX-License-Identifier: GPL-2.0-only */
/* The arguments DEVICE PLACE, with --map, for any command that takes them. */
#ifndef CLI_ACCESS_PLACE_H
#define CLI_ACCESS_PLACE_H

#include "cli/command.h"
#include "lib/ops/resolve.h"

/**
 * struct cli_located - a place in a function
 * @tc: the call's target
 * @function: what the call's first argument names
 * @range: the place's bytes; it points at @function
 * @options: the call's, with the width that the place asks for
 */
struct cli_located {
	struct tlpcraft *tc;
	struct tlpcraft_function function;
	struct tlpcraft_range range;
	struct tlpcraft_options options;
};

/* For &cli_command.check: parses @text, with the names of --map. */
int cli_place_parse(struct cli_call *call, const char *text, struct place *place,
		    struct tlpcraft_error *error);
int cli_place_parse_start(struct cli_call *call, const char *text, struct place *place,
			  struct tlpcraft_error *error);
/* For &cli_command.run: opens the target, and finds DEVICE and the place in it. */
int cli_place_locate(struct cli_call *call, const struct place *place, struct cli_located *located,
		     struct tlpcraft_error *error);

/* The map with that path or name, read once; NULL, and no error, if @path is NULL or empty. */
int cli_map(const char *path, const struct register_block **map, struct tlpcraft_error *error);
/* Frees the maps read so far. No place that was parsed with one may be used again. */
void cli_maps_forget(void);

#endif /* CLI_ACCESS_PLACE_H */
