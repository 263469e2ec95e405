// SPDX-License-Identifier: GPL-2.0-only
/* tlpcraft explore: what can happen when a script's requests race? */
#include "cli/command.h"
#include "cli/fabric.h"
#include "cli/shell/explore.h"
#include "lib/base/quote.h"
#include "tlp/text.h"

#define DEFAULT_SCHEDULES	1000

struct plan {
	u64 first_seed;
	u64 schedules;
};

static u64 number_at(struct json_object *array, size_t index)
{
	return json_object_get_uint64(json_object_array_get_idx(array, index));
}

static void print_requests(struct json_object *requests)
{
	struct json_object *request;

	render_line(stdout, COLOUR_BOLD, "request  line");
	for (size_t i = 0; (request = json_object_array_get_idx(requests, i)); i++)
		printf("%7zu  %4llu  %s\n", i + 1, render_get_number(request, "line"),
		       render_get_string(request, "text"));
	putchar('\n');
}

/* Requests that only prepare the race arrive as they were written: "1..9 11 10". */
static int format_order(struct json_object *outcome, char *text, size_t size)
{
	struct json_object *order = json_object_object_get(outcome, "order");
	size_t in_turn = 0, next = 0;
	int length = 0;

	while (number_at(order, in_turn) == in_turn + 1)
		in_turn++;
	*text = '\0';
	if (in_turn > 5) {
		length = scnprintf(text, size, "1..%zu", in_turn);
		next = in_turn;
	}
	for (; next < json_object_array_length(order); next++)
		length += scnprintf(text + length, size - length, "%s%llu", length ? " " : "",
				    number_at(order, next));
	return length;
}

static void print_outcome(struct json_object *outcome, int order_width)
{
	struct json_object *values = json_object_object_get(outcome, "values"), *value;
	struct json_object *owners = json_object_object_get(outcome, "values_of");
	char order[FABRIC_VALUE_SIZE], message[sizeof(struct tlpcraft_error)];

	format_order(outcome, order, sizeof(order));
	printf("%7llu  %4llu  %-*s", render_get_number(outcome, "count"),
	       render_get_number(outcome, "seed"),
	       json_object_array_length(values) ? order_width : 0, order);
	for (size_t i = 0; (value = json_object_array_get_idx(values, i)); i++)
		printf("  %llu=%s", number_at(owners, i), json_object_get_string(value));
	putchar('\n');
	if (!json_object_object_get_ex(outcome, "message", &value))
		return;
	fputs(render_colour(COLOUR_RED), stdout);
	scnprintf(message, sizeof(message), "%s", json_object_get_string(value));
	render_folded(stdout, printf("%15s", ""), tc_make_printable(message));
	fputs(render_colour(COLOUR_RESET), stdout);
}

static void print_outcomes(struct json_object *outcomes, bool heading)
{
	int width = strlen("order of arrival");
	char order[FABRIC_VALUE_SIZE];
	struct json_object *outcome;

	for (size_t i = 0; (outcome = json_object_array_get_idx(outcomes, i)); i++)
		width = max_t(int, width, format_order(outcome, order, sizeof(order)));
	if (heading)
		render_line(stdout, COLOUR_BOLD, "  count  seed  %-*s  values", width,
			    "order of arrival");
	for (size_t i = 0; (outcome = json_object_array_get_idx(outcomes, i)); i++)
		print_outcome(outcome, width);
}

static void print_word(const char *before, const char *word)
{
	char quoted[2 * SZ_4K];

	printf("%s%s", before, tc_shell_quote(word, quoted, sizeof(quoted)));
}

/* Those that change what a script does. */
static void print_options(const struct cli_call *call)
{
	if (call->flags.map)
		print_word(" --map ", call->flags.map);
	if (call->flags.from)
		print_word(" --from ", call->flags.from);
	if (cli_flag(call, TLPCRAFT_F_KEEP_GOING))
		fputs(" -k", stdout);
	if (cli_flag(call, TLPCRAFT_F_MALFORMED))
		fputs(" --malformed", stdout);
	if (cli_flag(call, TLPCRAFT_F_FORCE))
		fputs(" --force", stdout);
	if (call->flags.request.width)
		printf(" --width %u", call->flags.request.width);
	for (unsigned int i = 0; cli_option_nth(call, "define", i); i++)
		print_word(" -D ", cli_option_nth(call, "define", i));
}

static void print_summary(const struct cli_call *call, size_t outcomes, u64 schedules)
{
	printf("\n%zu outcome%s in %llu interleaving%s. ", outcomes, plural(outcomes), schedules,
	       plural(schedules));
	puts("Others may be possible: this is a sample.");
	print_word("To replay one: tlpcraft -t ", call->flags.target);
	fputs(" run --seed SEED --trace", stdout);
	print_options(call);
	print_word(call->argv[0][0] == '-' && call->argv[0][1] ? " -- " : " ", call->argv[0]);
	putchar('\n');
}

static int commonest_first(const void *a, const void *b)
{
	struct json_object *left = *(struct json_object *const *)a;
	struct json_object *right = *(struct json_object *const *)b;

	if (render_get_number(left, "count") != render_get_number(right, "count"))
		return render_get_number(left, "count") > render_get_number(right, "count") ? -1 :
											      1;
	return render_get_number(left, "seed") < render_get_number(right, "seed") ? -1 : 1;
}

static void report(struct cli_call *call, const struct explorer *explorer, u64 schedules)
{
	struct json_object *outcomes = json_object_new_array(), *outcome;
	struct json_object_iter entry;

	json_object_object_foreachC(explorer->outcomes, entry) {
		render_put_number(entry.val, "schedules", schedules);
		json_object_array_add(outcomes, json_object_get(entry.val));
	}
	json_object_array_sort(outcomes, commonest_first);
	for (size_t i = 0; (outcome = json_object_array_get_idx(outcomes, i)); i++)
		cli_emit(call, json_object_get(outcome));

	if (cli_wants_text(call) && call->flags.quiet) {
		print_outcomes(outcomes, false);
	} else if (cli_wants_text(call)) {
		print_requests(explorer->requests);
		print_outcomes(outcomes, true);
		print_summary(call, json_object_array_length(outcomes), schedules);
	}
	json_object_put(outcomes);
	cli_raise(call, explorer->status);
}

static int explore_check(struct cli_call *call, struct tlpcraft_error *error)
{
	const char *usual = cli_target_name(call->session);
	struct plan *plan = cli_alloc(call, sizeof(*plan));

	*plan = (struct plan){ 1, DEFAULT_SCHEDULES };
	call->parsed = plan;
	if (!call->flags.target)
		call->flags.target = tc_target_type_of(usual) == TARGET_SIM ? usual : "sim";
	if (tc_target_type_of(call->flags.target) != TARGET_SIM) {
		tc_error_input(error, "sim-only",
			       "explore needs a fresh fabric for each interleaving");
		return tc_error_fix(error, -EINVAL, "use -t sim or -t sim:FILE");
	}
	if (call->flags.capture)
		return tc_error_input(error, "usage",
				      "-w records one interleaving: use run --seed");
	if (call->flags.seed && tlp_parse_decimal(call->flags.seed, &plan->first_seed))
		return tc_error_input(error, "usage", "--seed '%s' is no number", call->flags.seed);
	if (cli_option_count(call, "schedules", &plan->schedules, error))
		return -EINVAL;
	if (!plan->schedules)
		return tc_error_input(error, "usage", "--schedules must be at least 1");
	return cli_script_check_defines(call, error);
}

static int explore_run(struct cli_call *call, struct tlpcraft_error *error)
{
	const struct plan *plan = call->parsed;
	struct explorer explorer;
	int err;

	err = cli_explorer_init(&explorer, call, error);
	for (u64 i = 0; i < plan->schedules && !err; i++)
		err = cli_explorer_try(&explorer, plan->first_seed + i, error);
	if (!err)
		report(call, &explorer, plan->schedules);
	cli_explorer_release(&explorer);
	return err;
}

static const struct cli_option explore_options[] = {
	{ "schedules", 0, "N", "how many seeds to try, from --seed or 1 on; default 1000" },
	SCRIPT_DEFINE_OPTION,
	{}
};

static const struct cli_command explore_command = {
	.name = "explore",
	.arguments = "FILE",
	.summary = "run a script in many interleavings, and list what can happen",
	.help = "Each run starts from a fresh fabric (sim, unless -t sim:FILE), and takes\n"
		"any order that the ordering rules allow. An outcome is the order in which the\n"
		"script's requests reached their completers and the values that came back; each\n"
		"has a seed that replays it. One that is not listed may still be possible. It\n"
		"exits with 1 if a request or an \"expect\" failed in any interleaving.\n"
		"\n"
		"Example:\n"
		"  $ cat race.tlp\n"
		"  send MWr address=80000000 value=1 &\n"
		"  send MWr address=80000000 value=2 ro=1 &\n"
		"  wait\n"
		"  send MRd address=80000000 bytes=4\n"
		"  $ tlpcraft explore race.tlp\n",
	.group = CLI_GROUP_FABRICS,
	.min_args = 1,
	.max_args = 1,
	.first_input = 1,
	.options = explore_options,
	.top_level = true,
	.check = explore_check,
	.run = explore_run,
};

CLI_COMMAND(explore_command);
