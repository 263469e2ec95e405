// SPDX-License-Identifier: GPL-2.0-only
/* tlpcraft get: the settings of a fabric's function. */
#include "cli/command.h"
#include "cli/each.h"
#include "cli/fabric.h"

struct output {
	struct cli_call *call;
	struct tlpcraft_function function;
};

static void print_setting(const char *key, const char *value)
{
	int index = fabric_key_by_name(key);
	int column = printf("%-12s %-14s ", key, value);

	fputs(render_colour(COLOUR_DIM), stdout);
	render_folded(stdout, column, index < 0 ? "" : fabric_keys[index].help);
	fputs(render_colour(COLOUR_RESET), stdout);
}

static void show_setting(void *context, const char *key, const char *value)
{
	struct output *output = context;
	struct cli_call *call = output->call;
	size_t length = strlen(value);

	if (cli_wants_json(call)) {
		struct json_object *result = cli_fabric_result("setting", &output->function);

		render_put_string(result, "key", key);
		render_put_string(result, "value", value);
		cli_emit(call, result);
	}
	if (!cli_wants_text(call))
		return;
	fputs(cli_lead(call), stdout);
	if (call->argv[1])
		printf("%s%s", value, length && value[length - 1] != '\n' ? "\n" : "");
	else if (call->flags.quiet)
		printf("%s = %s\n", key, value);
	else
		print_setting(key, value);
}

static int get_check(struct cli_call *call, struct tlpcraft_error *error)
{
	return call->argv[1] && tc_topology_find_key(call->argv[1], error) < 0 ? -EINVAL : 0;
}

static int get_run(struct cli_call *call, struct tlpcraft_error *error)
{
	struct tlpcraft *tc = cli_fabric_target(call, error);
	struct output output = { .call = call };

	if (!tc)
		return -ENODEV;
	return cli_device(call, &output.function, error) ?:
	       tlpcraft_get(tc, &output.function, call->argv[1], show_setting, &output, error);
}

static const struct cli_command get_command = {
	.name = "get",
	.arguments = "DEVICE [KEY]",
	.summary = "show the settings of a fabric's function",
	.help = "Settings are the model's, not registers: no TLP is sent. The function 'root'\n"
		"has those of the whole fabric. With -q they are printed as lines of a topology.\n"
		"Reports, such as the root's time and interrupts, are shown only when named.\n"
		"\n"
		"Examples:\n"
		"  tlpcraft -t sim get mem\n"
		"  tlpcraft -t sim get port0 speed\n"
		"  tlpcraft -t lab get root interrupts\n",
	.group = CLI_GROUP_FABRICS,
	.min_args = 1,
	.max_args = 2,
	.takes_device = true,
	.many = MANY_EACH,
	.check = get_check,
	.run = get_run,
};

CLI_COMMAND(get_command);
