// SPDX-License-Identifier: GPL-2.0-only
/* tlpcraft diff: config space against a saved copy, by register and field. */
#include <unistd.h>

#include "cli/command.h"
#include "cli/each.h"
#include "lib/base/compare.h"
#include "lib/ops/select.h"
#include "lib/ops/snapshot_diff.h"
#include "lib/ops/snapshot_file.h"

#define PLACE_COLUMN	32

/**
 * struct diff - one call
 * @call: the call
 * @pair: the functions being compared
 * @headed: their heading has been printed
 * @count: differences so far, in all functions
 */
struct diff {
	struct cli_call *call;
	struct snapshot pair[2];
	bool headed;
	unsigned int count;
};

static void emit_difference(struct diff *diff, const struct tlpcraft_function *function,
			    const struct difference *difference)
{
	static const char *const keys[] = { "first", "second" };
	struct json_object *result = render_result("difference");

	render_put_function(result, "device", function->domain, function->id);
	if (difference->place[0]) {
		render_put_string(result, "place", difference->place);
		render_put_format(result, "offset", "0x%x", difference->offset);
	}
	for (int side = 0; side < 2; side++)
		if (difference->value[side][0])
			render_put_string(result, keys[side], difference->value[side]);
	cli_emit(diff->call, result);
}

static void print_difference(struct diff *diff, const struct difference *difference)
{
	int width = max_t(int, strlen(diff->call->argv[0]), strlen("0x00000000"));
	char device[DEVICE_TEXT_SIZE];

	if (diff->call->flags.quiet) {
		printf("%s%s%s\n", diff->call->selection ?
		       tc_device_text(&diff->pair[0].function, device) : "",
		       diff->call->selection ? " " : "", difference->place);
		return;
	}
	if (!diff->headed)
		render_line(stdout, COLOUR_BOLD, "%-*s  %-*s  %s", PLACE_COLUMN + 7,
			    tc_device_text(&diff->pair[0].function, device), width,
			    cli_printable(diff->call, diff->call->argv[0]),
			    cli_printable(diff->call, diff->call->argv[1]));
	diff->headed = true;
	printf("  %03x  %-*s  %-*s  %s\n", difference->offset, PLACE_COLUMN, difference->place,
	       width, difference->value[0][0] ? difference->value[0] : "(none)",
	       difference->value[1][0] ? difference->value[1] : "(none)");
}

static void show_difference(void *context, const struct difference *difference)
{
	struct diff *diff = context;

	diff->count++;
	if (cli_wants_json(diff->call))
		emit_difference(diff, &diff->pair[0].function, difference);
	if (cli_wants_text(diff->call))
		print_difference(diff, difference);
}

static void show_lone_function(struct diff *diff, const struct tlpcraft_function *function,
			       int side)
{
	struct difference lone = {};
	char device[DEVICE_TEXT_SIZE];

	diff->count++;
	scnprintf(lone.value[side], sizeof(lone.value[side]), "present");
	if (cli_wants_json(diff->call))
		emit_difference(diff, function, &lone);
	if (cli_wants_text(diff->call))
		printf("%s is only in %s\n", tc_device_text(function, device),
		       cli_printable(diff->call, diff->call->argv[side]));
}

static void compare_pair(struct diff *diff)
{
	const struct snapshot *pair = diff->pair;
	int shorter = pair[1].size < pair[0].size;
	char device[DEVICE_TEXT_SIZE];

	if (pair[0].size != pair[1].size)
		cli_warn(diff->call, "%s has only %u bytes of %s, so no more are compared",
			 diff->call->argv[shorter], pair[shorter].size,
			 tc_device_text(&pair[shorter].function, device));
	diff->headed = false;
	tc_snapshot_diff(pair, show_difference, diff);
}

static int compare_device(struct diff *diff, struct tlpcraft_error *error)
{
	struct cli_call *call = diff->call;
	struct tlpcraft *tc = cli_target(call, error);
	struct tlpcraft_function function;
	int err;

	if (!tc)
		return -ENODEV;
	err = tc_device_find_known(tc, call->argv[0], &function, error) ?:
	      tc_snapshot_load(&diff->pair[1], call->argv[1], &function, error) ?:
	      tc_snapshot_take(&diff->pair[0], tc, &call->flags.request, &function, error);
	if (!err)
		compare_pair(diff);
	return err;
}

static int by_address(const void *left, const void *right)
{
	const struct tlpcraft_function *a = left, *b = right;

	return tc_compare(a->domain, b->domain) ?: tc_compare(a->id, b->id);
}

/* Goes through the functions of one side. Only the first side's are compared. */
static int compare_side(struct diff *diff, struct tlpcraft *file[2],
			struct tlpcraft_function *const list[2], const int count[2], int side,
			struct tlpcraft_error *error)
{
	/* Two lone functions of files are compared wherever they were. */
	bool lone = !diff->call->selection && count[0] == 1 && count[1] == 1;
	size_t size = sizeof(*list[0]), others = count[!side];
	struct tlpcraft_function *sorted = cli_need(calloc(others + 1, size));
	int err = 0;

	qsort(memcpy(sorted, list[!side], others * size), others, size, by_address);
	for (int i = 0; !err && i < count[side]; i++) {
		const struct tlpcraft_function *own = &list[side][i], *other;

		other = lone ? sorted : bsearch(own, sorted, others, size, by_address);
		if (!other)
			show_lone_function(diff, own, side);
		if (!other || side)
			continue;
		err = tc_snapshot_take(&diff->pair[0], file[0], &diff->call->flags.request, own,
				       error) ?:
		      tc_snapshot_take(&diff->pair[1], file[1], NULL, other, error);
		if (!err)
			compare_pair(diff);
	}
	free(sorted);
	return err;
}

static int compare_machines(struct diff *diff, struct tlpcraft *machine[2],
			    struct tlpcraft_error *error)
{
	static const struct selection everything;
	const struct selection *selection = diff->call->selection;
	struct tlpcraft_function *list[2] = {};
	int count[2], err;

	count[0] = selection ? cli_select(diff->call, &list[0], error) :
			       tc_select(machine[0], &everything, &list[0], error);
	if (count[0] < 0)
		return count[0];
	count[1] = tc_select(machine[1], &everything, &list[1], error);
	err = min_t(int, count[1], 0) ?: compare_side(diff, machine, list, count, 0, error);
	/* The keys choose among the target's functions. A file knows too little to be asked. */
	if (!err && !(selection && selection->count))
		err = compare_side(diff, machine, list, count, 1, error);
	free(list[0]);
	free(list[1]);
	return err;
}

static int compare_files(struct diff *diff, struct tlpcraft_error *error)
{
	struct cli_call *call = diff->call;
	struct tlpcraft *file[2];
	int err;

	file[0] = call->selection ? cli_target(call, error) :
				    tc_snapshot_open(call->argv[0], error);
	file[1] = file[0] ? tc_snapshot_open(call->argv[1], error) : NULL;
	err = file[1] ? compare_machines(diff, file, error) : -EINVAL;
	tlpcraft_close(file[1]);
	if (!call->selection)
		tlpcraft_close(file[0]);
	return err;
}

/* An address or ID is a device even if a file is named after it. A plain word could be either. */
static bool is_device(const struct cli_call *call, const char *word)
{
	enum target_type type = tc_target_type_of(cli_target_name(call->session));
	struct tlpcraft_error unused;
	struct selector device;

	if (tc_device_parse(&device, word, &unused))
		return false;
	if (strchr(word, ':'))
		return true;
	return (type == TARGET_SIM || type == TARGET_FABRIC) && access(word, F_OK);
}

static int diff_run(struct cli_call *call, struct tlpcraft_error *error)
{
	struct diff diff = { .call = call };
	int err;

	if (!call->selection && is_device(call, call->argv[0]))
		err = compare_device(&diff, error);
	else
		err = compare_files(&diff, error);
	if (err)
		return err;
	if (cli_wants_text(call) && !call->flags.quiet && !diff.count)
		puts("no differences");
	if (cli_wants_json(call)) {
		struct json_object *result = render_result("diff");

		render_put_number(result, "differences", diff.count);
		cli_emit(call, result);
	}
	if (diff.count && cli_option(call, "exit-code"))
		cli_raise(call, TLPCRAFT_FAILED);
	return 0;
}

static int diff_check(struct cli_call *call, struct tlpcraft_error *error)
{
	return tc_is_selection(call->argv[0]) ? cli_check_device(call, error) : 0;
}

static const struct cli_option diff_options[] = {
	{ "exit-code", 0, NULL, "exit with 1 if there are differences" },
	{}
};

static const struct cli_command diff_command = {
	.name = "diff",
	.arguments = "DEVICE|FILE FILE",
	.summary = "compare config space with a saved copy, by register and field",
	.help =
	"A FILE is what 'save' or 'lspci -xxxx' wrote. Where it holds several functions, those at the\n"
	"same address are compared. -q prints only the places that differ.\n"
	"\n"
	"Examples:\n"
	"  tlpcraft diff 05:00.0 good.cfg\n"
	"  tlpcraft diff all machine.cfg\n"
	"  tlpcraft diff before.cfg after.cfg\n",
	.group = CLI_GROUP_DEVICES,
	.min_args = 2,
	.max_args = 2,
	.first_input = 1,
	.options = diff_options,
	.many = MANY_AT_ONCE,
	.check = diff_check,
	.run = diff_run,
};

CLI_COMMAND(diff_command);
