// SPDX-License-Identifier: GPL-2.0-only
/* tlpcraft fabric: make, list and remove the module's fabrics; and help in describing one. */
#include "cli/command.h"
#include "cli/fabric.h"
#include "lib/base/quote.h"

static void show_fabric(void *context, const struct topology_listed *fabric)
{
	struct cli_call *call = context;
	struct json_object *result = render_result("fabric");

	render_put_string(result, "name", fabric->name);
	render_put_number(result, "functions", fabric->functions);
	render_put_bool(result, "live", fabric->live);
	cli_emit(call, result);

	if (cli_wants_text(call) && call->flags.quiet)
		puts(fabric->name);
	else if (cli_wants_text(call))
		printf("%-16s %3u function%s, %s\n", fabric->name, fabric->functions,
		       plural(fabric->functions), fabric->live ? "live" : "not live");
}

/* The model is deterministic, so a twin in this process shows what the module's will do. */
static int rehearse(struct cli_call *call, const struct topology *topology,
		    struct tlpcraft_error *error)
{
	const struct fabric_settings *settings = &topology->specs[FABRIC_ROOT].settings;
	struct tlpcraft_target *target = tc_topology_create(topology, error);
	const struct tlpcraft_function root = { .index = FABRIC_ROOT };
	struct tlpcraft *tc;
	int err = 0;

	tc = target ? tc_handle_create(target, TARGET_SIM, error) : NULL;
	if (!tc)
		return -EINVAL;
	if (cli_flag(call, TLPCRAFT_F_TRACE) &&
	    fabric_settings_value(settings, FABRIC_KEY_ENUMERATE)) {
		err = tlpcraft_set(tc, &root, "enumerate", "trace", error);
		if (!err)
			cli_fabric_show_hops(call, &tc->reply);
	}
	tlpcraft_close(tc);
	return err;
}

static bool on_sim(const struct cli_call *call)
{
	return tc_target_type_of(cli_target_name(call->session)) == TARGET_SIM;
}

static int create_run(struct cli_call *call, struct tlpcraft_error *error)
{
	struct topology *topology = tc_topology_load(call->argv[2], error);
	struct topology_listed fabric = { .name = call->argv[1] };
	char quoted[sizeof(error->fix)];
	int err;

	if (!topology)
		return -EINVAL;
	fabric.functions = topology->count;
	fabric.live = !on_sim(call) && !cli_flag(call, TLPCRAFT_F_DRY_RUN);
	err = rehearse(call, topology, error);
	if (!err && fabric.live)
		err = tc_topology_install(topology, fabric.name, error);
	free(topology);
	if (err)
		return err;

	show_fabric(call, &fabric);
	if (on_sim(call))
		cli_warn(call, "sim ends with this command; to use that topology, give -t sim%s%s",
			 call->argv[2] ? ":" : "",
			 call->argv[2] ? tc_shell_quote(call->argv[2], quoted, sizeof(quoted)) :
					 "");
	return 0;
}

static int list_run(struct cli_call *call, struct tlpcraft_error *error)
{
	int count = tc_topology_list(show_fabric, call, error);

	if (!count && cli_wants_text(call) && !call->flags.quiet)
		puts("There is no fabric. Make one with: tlpcraft fabric create NAME [FILE]");
	return min_t(int, count, 0);
}

static int remove_run(struct cli_call *call, struct tlpcraft_error *error)
{
	struct json_object *result;
	int err;

	if (on_sim(call))
		cli_warn(call, "nothing is removed on sim; for the module's fabric, give -t host");
	if (on_sim(call) || cli_flag(call, TLPCRAFT_F_DRY_RUN))
		return 0;
	err = tc_topology_remove(call->argv[1], error);
	if (err)
		return err;
	result = render_result("removed");
	render_put_string(result, "name", call->argv[1]);
	cli_emit(call, result);
	return 0;
}

static int example_run(struct cli_call *call, struct tlpcraft_error *error)
{
	struct json_object *result = render_result("topology");

	render_put_string(result, "text", tc_topology_built_in);
	cli_emit(call, result);
	if (cli_wants_text(call))
		fputs(tc_topology_built_in, stdout);
	return 0;
}

static const char *preset_of(enum fabric_key key, char *text, size_t size)
{
	struct fabric_settings settings = { .given = BIT_ULL(FABRIC_KEY_MODEL) };
	u64 usual = fabric_settings_value(&settings, key);

	fabric_settings_get(&settings, key, text, size);
	for (int model = FABRIC_MODEL_ROOT; fabric_model_name(model); model++) {
		settings.value[FABRIC_KEY_MODEL] = model;
		if (fabric_model_has_key(model, key) &&
		    fabric_settings_value(&settings, key) != usual)
			return key == FABRIC_KEY_MODEL ? "must be given" : "as suits the model";
	}
	return text;
}

static struct json_object *describe_key(enum fabric_key key)
{
	static const char *const uses[] = {
		[FABRIC_FIXED] = "fixed", [FABRIC_RUNTIME] = "runtime", [FABRIC_REPORT] = "report",
	};
	const struct fabric_key_info *info = &fabric_keys[key];
	struct json_object *result = render_result("key"), *models;
	char text[TLPCRAFT_TEXT_SIZE];

	render_put_string(result, "key", info->name);
	render_put_string(result, "help", info->help);
	render_put_string(result, "use", uses[info->use]);
	models = render_put_array(result, "models");
	for (int model = FABRIC_MODEL_ROOT; fabric_model_name(model); model++)
		if (fabric_model_has_key(model, key))
			json_object_array_add(models,
					      json_object_new_string(fabric_model_name(model)));
	if (info->use == FABRIC_REPORT)
		return result;
	fabric_key_choices(key, text, sizeof(text));
	render_put_string(result, "values", text);
	render_put_string(result, "default", preset_of(key, text, sizeof(text)));
	return result;
}

static void print_key(struct json_object *key)
{
	struct json_object *models = json_object_object_get(key, "models"), *model;
	size_t count = json_object_array_length(models);
	char line[2 * TLPCRAFT_TEXT_SIZE];
	int indent;

	indent = printf("%-13s", render_get_string(key, "key"));
	render_folded(stdout, indent, render_get_string(key, "help"));
	if (render_get_string(key, "values")) {
		scnprintf(line, sizeof(line), "%s [%s]", render_get_string(key, "values"),
			  render_get_string(key, "default"));
		render_folded(stdout, printf("%*s", indent, ""), line);
	}
	printf("%*s%s%s;", indent, "", render_colour(COLOUR_DIM), render_get_string(key, "use"));
	if (!fabric_model_name(FABRIC_MODEL_ROOT + count))
		printf(" every model");
	else
		for (size_t i = 0; (model = json_object_array_get_idx(models, i)); i++)
			printf("%s %s", i ? "," : "", json_object_get_string(model));
	printf("%s\n", render_colour(COLOUR_RESET));
}

static int keys_run(struct cli_call *call, struct tlpcraft_error *error)
{
	for (int key = 0; key < FABRIC_NR_KEYS; key++) {
		struct json_object *result = describe_key(key);

		if (cli_wants_text(call))
			print_key(result);
		cli_emit(call, result);
	}
	return 0;
}

static const struct action {
	const char *name;
	const char *arguments;
	int min_args;
	int max_args;
	int (*run)(struct cli_call *call, struct tlpcraft_error *error);
} actions[] = {
	{ "create",	" NAME [FILE]",	1, 2, create_run },
	{ "list",	"",		0, 0, list_run },
	{ "remove",	" NAME",	1, 1, remove_run },
	{ "example",	"",		0, 0, example_run },
	{ "keys",	"",		0, 0, keys_run },
};

static int fabric_check(struct cli_call *call, struct tlpcraft_error *error)
{
	for (size_t i = 0; i < ARRAY_SIZE(actions); i++) {
		const struct action *action = &actions[i];

		if (strcmp(action->name, call->argv[0]))
			continue;
		if (call->argc - 1 < action->min_args || call->argc - 1 > action->max_args)
			return tc_error_input(error, "usage", "usage: tlpcraft fabric %s%s",
					      action->name, action->arguments);
		call->parsed = (void *)action;
		return 0;
	}
	tc_error_input(error, "usage", "fabric cannot '%s'", call->argv[0]);
	return tc_error_fix(error, -EINVAL,
			    "it can create, list, remove, and show example or keys");
}

static int fabric_run(struct cli_call *call, struct tlpcraft_error *error)
{
	const struct action *action = call->parsed;

	return action->run(call, error);
}

static const struct cli_command fabric_command = {
	.name = "fabric",
	.arguments = "create NAME [FILE] | list | remove NAME | example | keys",
	.summary = "make, list and remove fabrics in the module",
	.help = "A fabric in the module keeps its state between commands; -t NAME reaches it.\n"
		"FILE is a topology; without one it is the built-in fabric of -t sim. With -n or\n"
		"-t sim, create only checks the topology, and needs neither root nor the module;\n"
		"remove then does nothing.\n"
		"\n"
		"Examples:\n"
		"  tlpcraft fabric example > my.ini              the built-in topology, to edit\n"
		"  tlpcraft fabric keys                          all that a topology can say\n"
		"  tlpcraft -n --trace fabric create lab my.ini  watch it being enumerated\n"
		"  tlpcraft fabric create lab my.ini\n"
		"  tlpcraft -t lab list\n"
		"  tlpcraft fabric remove lab\n",
	.group = CLI_GROUP_FABRICS,
	.min_args = 1,
	.max_args = 3,
	.first_input = 3,
	.check = fabric_check,
	.run = fabric_run,
};

CLI_COMMAND(fabric_command);
