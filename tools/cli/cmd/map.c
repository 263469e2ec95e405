// SPDX-License-Identifier: GPL-2.0-only
/* tlpcraft map: in a script, the map of the lines that follow; alone, what a map holds. */
#include "cli/access/place.h"
#include "cli/files.h"
#include "lib/regs/map.h"

/* A copy of @path that outlives its line, whose memory the shell releases. */
static const char *keep_path(const char *path)
{
	static struct cli_memory memory;

	return memcpy(cli_memory_take(&memory, strlen(path) + 1), path, strlen(path));
}

/* The lines after this one are checked before it runs, so its work is done here. */
static int map_check(struct cli_call *call, struct tlpcraft_error *error)
{
	const struct register_block *map;
	char path[PATH_MAX];
	int err;

	err = tc_map_find(call->argv[0], call->file, path, error) ?:
	      cli_check_map(call, path, error) ?: cli_map(path, &map, error);
	if (err)
		return err;
	call->flags.map = keep_path(path);
	call->session->flags.map = call->flags.map;
	return 0;
}

static void show_register(struct cli_call *call, const struct register_info *reg)
{
	char place[TEXT_SIZE];

	scnprintf(place, sizeof(place), "bar%u+0x%llx.%c", reg->bar, reg->offset,
		  "bwlq"[__ffs(reg->size)]);
	if (call->flags.json) {
		struct json_object *result = render_result("map"), *fields;

		render_put_string(result, "register", reg->name);
		render_put_number(result, "bar", reg->bar);
		render_put_format(result, "offset", "0x%llx", reg->offset);
		render_put_number(result, "size", reg->size);
		fields = render_put_array(result, "fields");
		for_each_field(field, reg)
			json_object_array_add(fields, json_object_new_string(field->name));
		cli_emit(call, result);
	} else if (call->flags.quiet) {
		puts(reg->name);
	} else {
		printf("  %-14s %-*s", place, reg->fields ? 10 : 0, reg->name);
		for_each_field(field, reg)
			printf(" .%s", field->name);
		putchar('\n');
	}
}

static int map_run(struct cli_call *call, struct tlpcraft_error *error)
{
	const struct register_block *map;
	char devices[MAP_DEVICES_SIZE];
	int err;

	if (call->line)
		return 0;
	err = cli_map(call->flags.map, &map, error);
	if (err)
		return err;
	if (cli_wants_text(call) && !call->flags.quiet)
		printf("%s, for %s\n", cli_printable(call, call->flags.map),
		       tc_map_devices(map, devices));
	for_each_register(reg, map)
		show_register(call, reg);
	return 0;
}

static const struct cli_command map_command = {
	.name = "map",
	.arguments = "FILE|NAME",
	.summary = "choose a register map for a script's later lines, or list one",
	.help =
	"In a script or the shell, the lines after it use this map, unless they have a --map of their\n"
	"own. A relative path counts from the script's directory. NAME, which has no dot or slash, is\n"
	"an installed map. As a command of its own, it lists the map's registers and their fields.\n"
	"\n"
	"Examples:\n"
	"  tlpcraft map nvme\n"
	"  map card.ini\n",
	.group = CLI_GROUP_SCRIPTS,
	.min_args = 1,
	.max_args = 1,
	.queues = true,
	.no_result = true,
	.check = map_check,
	.run = map_run,
};

CLI_COMMAND(map_command);
