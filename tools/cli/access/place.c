// SPDX-License-Identifier: GPL-2.0-only
/* The arguments DEVICE PLACE, with --map, for any command that takes them. */
#include "cli/access/place.h"
#include "lib/regs/map.h"

/* Each line of a script may name a map, and its places point into it until the end. */
static struct kept_map {
	struct kept_map *next;
	struct register_block *map;
	char path[];
} *kept_maps;

int cli_map(const char *path, const struct register_block **map, struct tlpcraft_error *error)
{
	struct kept_map *kept;
	int err;

	*map = NULL;
	if (!path || !*path)
		return 0;
	for (kept = kept_maps; kept; kept = kept->next) {
		if (!strcmp(kept->path, path)) {
			*map = kept->map;
			return 0;
		}
	}

	kept = cli_need(malloc(sizeof(*kept) + strlen(path) + 1));
	err = tc_map_load(path, &kept->map, error);
	if (err) {
		free(kept);
		return path == getenv(MAP_VARIABLE) ? tc_error_at(error, err, MAP_VARIABLE) : err;
	}
	memcpy(kept->path, path, strlen(path) + 1);
	kept->next = kept_maps;
	kept_maps = kept;
	*map = kept->map;
	return 0;
}

void cli_maps_forget(void)
{
	while (kept_maps) {
		struct kept_map *kept = kept_maps;

		kept_maps = kept->next;
		tc_map_free(kept->map);
		free(kept);
	}
}

static int check_rom(const struct cli_call *call, const struct place *place,
		     struct tlpcraft_error *error)
{
	return call->command->reads_rom ? 0 : tc_place_refuse_rom(place, error);
}

int cli_place_parse(struct cli_call *call, const char *text, struct place *place,
		    struct tlpcraft_error *error)
{
	const struct register_block *map;

	return cli_map(call->flags.map, &map, error) ?:
	       tc_place_parse(place, text, map, error) ?: check_rom(call, place, error);
}

int cli_place_parse_start(struct cli_call *call, const char *text, struct place *place,
			  struct tlpcraft_error *error)
{
	const struct register_block *map;

	return cli_map(call->flags.map, &map, error) ?:
	       tc_place_parse_start(place, text, map, error) ?: check_rom(call, place, error);
}

int cli_place_locate(struct cli_call *call, const struct place *place, struct cli_located *located,
		     struct tlpcraft_error *error)
{
	located->tc = cli_target(call, error);
	if (!located->tc)
		return -ENODEV;
	located->options = tc_place_options(place, &call->flags.request);
	return tc_device_select(located->tc, call->device, &located->function, error) ?:
	       tc_place_resolve(place, located->tc, &located->options, &located->function,
				&located->range, error);
}
