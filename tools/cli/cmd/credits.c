// SPDX-License-Identifier: GPL-2.0-only
/* tlpcraft credits: the credits and queues of a fabric, as they are now. */
#include "cli/command.h"
#include "cli/fabric.h"
#include "tlp/text.h"

#define NR_VCS		8
#define CELL_WIDTH	10

static const char *const credit_types[] = { "PH", "PD", "NPH", "NPD", "CplH", "CplD" };
static const char *const class_keys[] = { "posted", "non_posted", "completion" };
static const char *const class_marks[] = { "P", "NP", "Cpl" };

/**
 * struct channels - what one function reports
 * @function: the function
 * @vc: for each VC that it has, the JSON result, which the table is printed from too
 * @waiting: how many packets are in its queues
 */
struct channels {
	struct tlpcraft_function function;
	struct json_object *vc[NR_VCS];
	u64 waiting;
};

static struct json_object *member(struct json_object *object, const char *key)
{
	return json_object_object_get(object, key);
}

static struct json_object *parse_words(char *line)
{
	struct json_object *row = json_object_new_object();
	char *value, *key;
	u64 number;

	while ((value = strsep(&line, " "))) {
		key = strsep(&value, "=");
		if (value && !tlp_parse_decimal(value, &number))
			render_put_number(row, key, number);
		else if (value)
			render_put_string(row, key, value);
	}
	return row;
}

static struct json_object *channel_of(struct channels *channels, unsigned int vc)
{
	if (!channels->vc[vc]) {
		channels->vc[vc] = cli_fabric_result("credits", &channels->function);
		render_put_number(channels->vc[vc], "vc", vc);
		render_put(channels->vc[vc], "pools", json_object_new_object());
		render_put(channels->vc[vc], "queues", json_object_new_object());
	}
	return channels->vc[vc];
}

/* Each line of a report goes under its VC, and there under its credit type or side. */
static void take_report(void *context, const char *key, const char *value)
{
	struct channels *channels = context;
	bool credits = !strcmp(key, "credits");
	const char *label = credits ? "pool" : "side";
	char text[FABRIC_VALUE_SIZE], *rest = text, *line;

	scnprintf(text, sizeof(text), "%s", value);
	while ((line = strsep(&rest, "\n")) && *line) {
		struct json_object *row = parse_words(line);
		unsigned int vc = render_get_number(row, "vc") % NR_VCS;

		for (size_t class = 0; class < ARRAY_SIZE(class_keys); class++)
			channels->waiting += render_get_number(row, class_keys[class]);
		render_put(member(channel_of(channels, vc), credits ? "pools" : "queues"),
			   render_get_string(row, label), row);
		json_object_object_del(row, "vc");
		json_object_object_del(row, label);
	}
}

static void print_credits(struct json_object *credits)
{
	struct json_object *available = member(credits, "available");
	char cell[TEXT_SIZE] = "-";
	bool empty = false;

	if (json_object_is_type(available, json_type_int)) {
		empty = !json_object_get_int(available);
		scnprintf(cell, sizeof(cell), "%d/%d", json_object_get_int(available),
			  json_object_get_int(member(credits, "size")));
	} else if (credits) {
		scnprintf(cell, sizeof(cell), "inf");
	}
	printf("%s%*s%s", empty ? render_colour(COLOUR_RED) : "", CELL_WIDTH, cell,
	       render_colour(COLOUR_RESET));
}

static void print_queues(struct json_object *queues)
{
	json_object_object_foreach(queues, side, queue) {
		const char *lead = side;

		for (size_t class = 0; class < ARRAY_SIZE(class_keys); class++) {
			int count = json_object_get_int(member(queue, class_keys[class]));

			if (!count)
				continue;
			printf("%s%s %d %s", lead ? "  " : ",", lead ?: "", count,
			       class_marks[class]);
			lead = NULL;
		}
	}
}

static void print_heading(void)
{
	printf("%s%-18s VC", render_colour(COLOUR_BOLD), "may send");
	for (size_t i = 0; i < ARRAY_SIZE(credit_types); i++)
		printf("%*s", CELL_WIDTH, credit_types[i]);
	printf("  waiting%s\n", render_colour(COLOUR_RESET));
}

static void print_channel(const struct channels *channels, unsigned int vc)
{
	const struct tlpcraft_function *function = &channels->function;

	/* The root has no link, and so only the queue of what it has made itself. */
	if (function->index == FABRIC_ROOT && !channels->waiting)
		return;
	if (vc && function->index != FABRIC_ROOT)
		printf("%18s", "");
	else
		printf(TLP_ID_FMT " %-10s", TLP_ID_ARGS(function->id),
		       cli_fabric_function_name(function));
	printf(" %2u", vc);
	for (size_t i = 0; i < ARRAY_SIZE(credit_types); i++)
		print_credits(member(member(channels->vc[vc], "pools"), credit_types[i]));
	print_queues(member(channels->vc[vc], "queues"));
	putchar('\n');
}

static int show_function(struct cli_call *call, const struct tlpcraft_function *function,
			 struct tlpcraft_error *error)
{
	struct channels channels = { .function = *function };
	struct tlpcraft *tc = call->session->tc;
	int err = 0;

	if (function->index != FABRIC_ROOT)
		err = tlpcraft_get(tc, function, "credits", take_report, &channels, error);
	if (!err)
		err = tlpcraft_get(tc, function, "queues", take_report, &channels, error);

	for (unsigned int vc = 0; vc < NR_VCS; vc++) {
		if (!channels.vc[vc])
			continue;
		if (cli_wants_text(call))
			print_channel(&channels, vc);
		cli_emit(call, channels.vc[vc]);
	}
	return err;
}

/* Copies the functions that the arguments name, or all. Returns how many. */
static int choose(struct cli_call *call, struct tlpcraft_function **chosen,
		  struct tlpcraft_error *error)
{
	const struct tlpcraft_function *all;
	int count, err = 0;

	count = tlpcraft_functions(call->session->tc, &all, error);
	if (count < 0)
		return count;
	*chosen = cli_alloc(call, (call->argc ?: count) * sizeof(**chosen));
	if (!call->argc) {
		memcpy(*chosen, all, count * sizeof(*all));
		return count;
	}
	for (int i = 0; i < call->argc && !err; i++)
		err = tc_device_find_known(call->session->tc, call->argv[i], &(*chosen)[i], error);
	return err ?: call->argc;
}

static int credits_run(struct cli_call *call, struct tlpcraft_error *error)
{
	struct tlpcraft_function *functions;
	int count, err = 0;

	if (!cli_fabric_target(call, error))
		return -ENODEV;
	count = choose(call, &functions, error);
	if (count < 0)
		return count;
	if (cli_wants_text(call) && !call->flags.quiet)
		print_heading();
	for (int i = 0; i < count && !err; i++)
		err = show_function(call, &functions[i], error);
	return err;
}

static const struct cli_command credits_command = {
	.name = "credits",
	.arguments = "[DEVICE...]",
	.summary = "show a fabric's credits and queues",
	.help = "For each function and virtual channel: the credit that it has for sending on its\n"
		"link, of what its partner advertised; and the packets that wait in it, to be sent (tx),\n"
		"received (rx), or made by itself and not yet routed (own). A header credit is one\n"
		"TLP, and a data credit 16 bytes. --json adds the wrapping counters.\n"
		"\n"
		"Examples:\n"
		"  tlpcraft -t sim credits\n"
		"  tlpcraft -t lab credits down0 mem      both directions of one link\n",
	.group = CLI_GROUP_FABRICS,
	.max_args = CLI_ANY_NUMBER,
	.run = credits_run,
};

CLI_COMMAND(credits_command);
