// SPDX-License-Identifier: GPL-2.0-only
/* tlpcraft set: change the settings of a fabric's function. */
#include "cli/command.h"
#include "cli/fabric.h"

struct assignment {
	enum fabric_key key;
	const char *value;
	char before[TEXT_SIZE];
};

static int parse_assignment(const char *word, struct assignment *assignment,
			    struct tlpcraft_error *error)
{
	const char *equals = strchr(word, '=');
	struct fabric_settings scratch = {};
	struct fabric_error refusal;
	char name[TEXT_SIZE];
	int key;

	if (!equals)
		return tc_error_input(error, "bad-setting", "'%s' is not KEY=VALUE", word);
	scnprintf(name, sizeof(name), "%.*s", (int)(equals - word), word);
	key = tc_topology_find_key(name, error);
	if (key < 0)
		return key;
	if (fabric_keys[key].use == FABRIC_FIXED) {
		tc_error_input(error, "bad-setting", "%s is fixed once a fabric is live", name);
		return tc_error_fix(error, -EINVAL,
				    "give it in a topology; to start one, run: tlpcraft fabric example");
	}
	if (fabric_settings_set(&scratch, key, equals + 1, &refusal))
		return tc_error_input(error, "bad-setting", "%s", refusal.why);
	*assignment = (struct assignment){ .key = key, .value = equals + 1 };
	return 0;
}

static int set_check(struct cli_call *call, struct tlpcraft_error *error)
{
	struct assignment *assignments = cli_alloc(call, call->argc * sizeof(*assignments));
	int err = 0;

	for (int i = 1; i < call->argc && !err; i++)
		err = parse_assignment(call->argv[i], &assignments[i], error);
	call->parsed = assignments;
	return err;
}

static int check_model(const struct tlpcraft_function *function, enum fabric_key key,
		       struct tlpcraft_error *error)
{
	const char *name = cli_fabric_function_name(function);

	for (int model = FABRIC_MODEL_ROOT; fabric_model_name(model); model++)
		if (fabric_model_has_key(model, key) &&
		    !strcmp(function->driver, fabric_model_name(model)))
			return 0;
	tc_error_input(error, "bad-setting", "%s (model %s) has no key '%s'", name,
		       function->driver, fabric_keys[key].name);
	return tc_error_fix(error, -EINVAL,
			    "for the models that have it, run: tlpcraft fabric keys");
}

static void remember(void *context, const char *key, const char *value)
{
	struct assignment *assignment = context;

	scnprintf(assignment->before, sizeof(assignment->before), "%s", value);
}

/* Some values can be checked only by the live fabric, as credit is against MPS. */
static void take_back(struct tlpcraft *tc, const struct tlpcraft_function *function,
		      const struct assignment *assignment)
{
	struct tlpcraft_error ignored;

	/* These two keys are actions, so to set them again would repeat the action. */
	if (assignment->key != FABRIC_KEY_ENUMERATE && assignment->key != FABRIC_KEY_ADVANCE)
		tlpcraft_set(tc, function, fabric_keys[assignment->key].name, assignment->before,
			     &ignored);
}

static int assign(struct cli_call *call, const struct tlpcraft_function *function,
		  struct assignment *assignment, struct tlpcraft_error *error)
{
	const char *key = fabric_keys[assignment->key].name, *value = assignment->value;
	struct tlpcraft *tc = call->session->tc;
	struct json_object *result;
	int err;

	if (assignment->key == FABRIC_KEY_ENUMERATE && cli_flag(call, TLPCRAFT_F_TRACE) &&
	    !strcasecmp(value, "on"))
		value = "trace";
	err = tlpcraft_get(tc, function, key, remember, assignment, error) ?:
	      tlpcraft_set(tc, function, key, value, error);
	if (err)
		return err;
	cli_fabric_show_hops(call, &tc->reply);
	if (!cli_wants_json(call))
		return 0;
	result = cli_fabric_result("setting", function);
	render_put_string(result, "key", key);
	render_put_string(result, "value", assignment->value);
	cli_emit(call, result);
	return 0;
}

static int set_run(struct cli_call *call, struct tlpcraft_error *error)
{
	struct assignment *assignments = call->parsed;
	struct tlpcraft *tc = cli_fabric_target(call, error);
	struct tlpcraft_function function;
	int err;

	if (!tc)
		return -ENODEV;
	err = cli_device(call, &function, error);
	/* One key that the function lacks must not leave the others set. */
	for (int i = 1; i < call->argc && !err; i++)
		err = check_model(&function, assignments[i].key, error);
	if (err || cli_flag(call, TLPCRAFT_F_DRY_RUN))
		return err;

	for (int i = 1; i < call->argc; i++) {
		err = assign(call, &function, &assignments[i], error);
		while (err && --i)
			take_back(tc, &function, &assignments[i]);
		if (err)
			return err;
	}
	if (tc->type == TARGET_SIM && !call->session->scripted)
		cli_warn(call, "sim ends with this command; to go on with it, use run or shell");
	return 0;
}

static const struct cli_command set_command = {
	.name = "set",
	.arguments = "DEVICE KEY=VALUE...",
	.summary = "change the settings of a fabric's function",
	.help = "Faults, stalls, link speeds and the seed can change at any time; the shape of a\n"
		"fabric is fixed by its topology. \"tlpcraft fabric keys\" lists every key.\n"
		"\n"
		"Examples:\n"
		"  tlpcraft -t lab set mem fault=ur fault_count=1     answer one request with UR\n"
		"  tlpcraft -t lab set port0 speed=2.5GT/s width=1\n"
		"  tlpcraft -t lab set root enumerate=off             reset, and do not enumerate\n"
		"  tlpcraft -t lab set root enumerate=on --trace      watch an enumeration\n",
	.group = CLI_GROUP_FABRICS,
	.min_args = 2,
	.max_args = CLI_ANY_NUMBER,
	.takes_device = true,
	.many = MANY_CHANGED,
	.check = set_check,
	.run = set_run,
};

CLI_COMMAND(set_command);
