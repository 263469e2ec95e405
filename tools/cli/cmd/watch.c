// SPDX-License-Identifier: GPL-2.0-only
/* tlpcraft watch: what Linux and a driver do to a function, as it happens. */
#include <stdio_ext.h>

#include "cli/watch/activity.h"
#include "cli/watch/child.h"
#include "cli/watch/ending.h"
#include "lib/base/clock.h"
#include "lib/base/scan.h"
#include "lib/ops/watch/watch.h"
#include "lib/target/watch.h"

#define PERIOD_NS	(NS_PER_SECOND / 50)
#define LEAST_BUFFER	SZ_4K
#define MOST_BUFFER	(1024ULL * SZ_1M)

/* @duration_ns is 0 for no limit. */
struct plan {
	struct watch_options options;
	u64 duration_ns;
};

/**
 * struct view - one run of the command
 * @call: the call
 * @function: what is watched
 * @filter: --kind and the like
 * @activities: shows what the filter selects
 * @child: COMMAND
 * @count: activities so far
 */
struct view {
	struct cli_call *call;
	struct tlpcraft_function function;
	struct trace_filter *filter;
	struct cli_activities activities;
	struct cli_child child;
	u64 count;
};

static int parse_watch(struct cli_call *call, struct tlpcraft_error *error)
{
	struct plan *plan = cli_alloc(call, sizeof(*plan));
	u64 *buffer = &plan->options.buffer;
	struct cli_activities unused;
	int err;

	call->parsed = plan;
	plan->options.mmio = cli_option(call, "mmio");
	err = cli_option_duration(call, "for", &plan->duration_ns, error) ?:
	      cli_option_count(call, "buffer", buffer, error) ?:
	      cli_trace_check_filter(call, error) ?: cli_activities_begin(&unused, call, error) ?:
	      tc_watch_check_target(tc_target_type_of(cli_target_name(call->session)), error);
	if (err)
		return err;
	if (cli_option(call, "for") && !plan->duration_ns) {
		tc_error_input(error, "bad-option", "--for takes a time above 0");
		return tc_error_fix(error, -EINVAL, "leave it out to watch until Ctrl-C");
	}
	if (cli_option(call, "buffer") && (*buffer < LEAST_BUFFER || *buffer > MOST_BUFFER))
		return tc_error_input(error, "bad-option", "--buffer takes 4K to 1G");
	if (call->argc > 1 && call->argc - call->nr_verbatim != 1) {
		tc_error_input(error, "usage",
			       "watch takes one DEVICE, and a COMMAND only after --");
		return tc_error_fix(error, -EINVAL,
				    "as in: tlpcraft watch 03:00.0 -- modprobe nvme");
	}
	return 0;
}

static bool is_watched(const struct tlpcraft_function *top, const struct tlpcraft_function *other)
{
	unsigned int bus = other->id >> 8;

	return other->domain == top->domain &&
	       (other->id == top->id ||
		(top->secondary && bus >= top->secondary && bus <= top->subordinate));
}

/* A port's driver maps nothing but its MSI-X table. */
static int warn_of_mmio(struct view *view, struct tlpcraft *tc, struct tlpcraft_error *error)
{
	const struct tlpcraft_function *all;
	int count = tlpcraft_functions(tc, &all, error);
	char name[DEVICE_TEXT_SIZE];

	cli_warn(view->call, "--mmio takes all CPUs but one offline until the watch ends");
	for (const struct tlpcraft_function *it = all; count > 0 && it < all + count; it++)
		if (it->driver[0] && is_watched(&view->function, it) &&
		    !(it->flags & (TLPCRAFT_FN_BRIDGE | TLPCRAFT_FN_CLAIMED)))
			cli_warn(view->call,
				 "%s is already bound to %s, so its MMIO is not seen; bind it anew in COMMAND",
				 it->driver, tc_device_text(it, name));
	return min_t(int, count, 0);
}

static void print_sight(FILE *out, const struct view *view, const struct watch_sight *sight)
{
	const struct plan *plan = view->call->parsed;
	char name[DEVICE_TEXT_SIZE];

	fprintf(out, "%s %s%s. Each TLP is reconstructed: none is seen on a link.\n",
		cli_flag(view->call, TLPCRAFT_F_DRY_RUN) ? "Would watch" : "Watching",
		tc_device_text(&view->function, name),
		view->function.index == TLPCRAFT_NO_INDEX ? ", where no function is yet" :
		view->function.flags & TLPCRAFT_FN_BRIDGE ? " and all below it" : "");
	fprintf(out, "  seen      config accesses, %sMSI and MSI-X interrupts%s\n",
		plan->options.mmio ? "MMIO through new mappings, " : "",
		sight->mappings ? ", DMA mappings" : "");
	fprintf(out, "  not seen  %s%s%sI/O ports, INTx, and by nobody: the device's own DMA\n",
		plan->options.mmio ? "" :
		sight->mmio ? "MMIO (add --mmio), " : "MMIO (no mmiotrace here), ",
		sight->mappings ? "" : "DMA mappings (no such events here), ",
		view->function.domain >= VMD_DOMAIN ? "MSIs that VMD relays, " : "");
}

/* A program that starts us can wait for these lines: whatever happens after them is seen. */
static void show_sight(const struct view *view, const struct watch_sight *sight)
{
	struct cli_call *call = view->call;
	const struct plan *plan = call->parsed;
	struct json_object *result;

	if (cli_wants_json(call)) {
		result = render_result("watch");
		render_put_function(result, "device", view->function.domain, view->function.id);
		render_put_bool(result, "mmio", plan->options.mmio);
		render_put_bool(result, "mappings", sight->mappings);
		cli_emit(call, result);
	}
	if (cli_wants_text(call) && !call->flags.quiet)
		print_sight(stdout, view, sight);
	fflush(stdout);
}

/* The capture gets everything; filters choose only what is shown and counted. */
static void take_activity(void *context, const struct activity *activity)
{
	struct view *view = context;
	struct cli_session *session = view->call->session;
	struct activity_tlps tlps;
	struct trace_record record;

	view->count++;
	tc_activity_tlps(activity, &tlps);
	for (unsigned int nth = 0; tc_activity_record(activity, &tlps, nth, &record); nth++) {
		cli_activities_show(&view->activities, &record,
				    tc_filter_match(view->filter, &record));
		if (session->recorder)
			cli_record_activity(session, &record);
	}
	/* Before stdio does so in the middle of a line, where COMMAND's output could follow. */
	if (__fpending(stdout) > __fbufsize(stdout) / 2)
		fflush(stdout);
}

/* A line that keeps repeating is brought up to date once a second, and when it stops. */
static int follow(struct view *view, struct watch *watch, struct tlpcraft_error *error)
{
	u64 shown = tc_clock_ns(CLOCK_MONOTONIC);

	for (;;) {
		u64 now = tc_clock_ns(CLOCK_MONOTONIC), before = view->count;
		bool last = cli_ending_is_due() || ferror(stdout) ||
			    cli_child_has_ended(&view->child);
		int err = tc_watch_read(watch, take_activity, view, error);

		if (err || last || now - shown >= NS_PER_SECOND ||
		    (view->count == before && view->activities.printer.repeats == 1)) {
			render_activity_flush(&view->activities.printer);
			shown = now;
		}
		fflush(stdout);
		if (view->call->session->recorder)
			cli_record_flush(view->call->session);
		if (err || last)
			return err;
		tc_clock_pause(PERIOD_NS);
	}
}

static int start_and_follow(struct view *view, struct watch *watch, const struct watch_sight *sight,
			    struct tlpcraft_error *error)
{
	struct cli_call *call = view->call;
	const struct plan *plan = call->parsed;
	int err = tc_watch_start(watch, error);

	if (err)
		return err;
	show_sight(view, sight);
	if (call->argc > 1 && !cli_ending_is_due())
		err = cli_child_start(&view->child, call, call->argv + 1, error);
	cli_ending_set_time(plan->duration_ns);
	return err ?: follow(view, watch, error);
}

static void sum_up(struct view *view)
{
	cli_activities_sum_up(&view->activities, !view->call->flags.quiet);
	if (view->activities.tally->kinds[ACTIVITY_LOST])
		cli_warn(view->call,
			 "events were lost; raise --buffer, or send the output to a file");
}

static int watch_to_end(struct view *view, struct watch *watch, const struct watch_sight *sight,
			struct tlpcraft_error *error)
{
	struct tlpcraft_error later;
	int err = cli_ending_begin(&view->child.pid, error), closed, failed;

	if (err)
		return tc_watch_close(watch, error) ?: err;
	err = start_and_follow(view, watch, sight, error);
	closed = tc_watch_close(watch, error);
	if (!err)
		sum_up(view);
	err = closed ?: err;
	failed = cli_child_finish(&view->child, view->call, err ? &later : error);
	cli_ending_finish();
	/* Such a signal often reaches COMMAND too, and means the rest of a script. */
	if (!cli_ending_is_by_signal())
		return err ?: failed;
	view->call->session->stopped = true;
	return err;
}

/* A dry run does not start the watch, which is when the module would find that out. */
static int check_domain(struct tlpcraft *tc, const struct tlpcraft_function *function,
			struct tlpcraft_error *error)
{
	const struct tlpcraft_function *all;
	int count = function->index == TLPCRAFT_NO_INDEX ? tlpcraft_functions(tc, &all, error) : 0;

	for (int i = 0; i < count; i++)
		if (all[i].domain == function->domain)
			return 0;
	return count <= 0 ? count : tc_watch_refuse_unreachable(function, error);
}

static int run_watch(struct cli_call *call, struct tlpcraft_error *error)
{
	const struct plan *plan = call->parsed;
	struct tlpcraft *tc = cli_target(call, error);
	struct view view = { call };
	struct watch_sight sight;
	struct watch *watch;
	int err;

	if (!tc || tc_device_select(tc, call->device, &view.function, error) ||
	    check_domain(tc, &view.function, error) ||
	    cli_activities_begin(&view.activities, call, error))
		return -ENODEV;
	watch = tc_watch_open(tc, &view.function, &plan->options, &sight, error);
	if (!watch)
		return -EIO;
	err = plan->options.mmio ? warn_of_mmio(&view, tc, error) : 0;
	view.filter = err ? NULL : cli_trace_filter(call, error);
	if (view.filter && !cli_flag(call, TLPCRAFT_F_DRY_RUN)) {
		err = watch_to_end(&view, watch, &sight, error);
	} else {
		if (view.filter)
			show_sight(&view, &sight);
		err = tc_watch_close(watch, error) ?: view.filter ? 0 : -EINVAL;
	}
	free(view.filter);
	free(view.activities.tally);
	return err;
}

static const struct cli_option watch_options[] = {
	{ "mmio", 0, NULL, "also MMIO; takes all CPUs but one offline meanwhile (x86)" },
	{ "for", 0, "TIME", "end after this long" },
	{ "buffer", 0, "SIZE", "the kernel's trace buffer for each CPU; default 1M to 16M" },
	TRACE_FILTER_OPTIONS,
	{}
};

static const struct cli_command watch_command = {
	.name = "watch",
	.arguments = "DEVICE [--mmio] [--for TIME] [-- COMMAND...]",
	.summary = "show what Linux and a driver do to a function, as TLPs",
	.help = "Shows config accesses with their callers, interrupts and DMA mappings, of DEVICE\n"
		"and all below it, until COMMAND ends, the time is up, or Ctrl-C. It makes no\n"
		"access itself. --mmio sees only mappings that are made later, so bind the driver\n"
		"in COMMAND. -w records everything, whatever the filters show.\n"
		"\n"
		"Examples:\n"
		"  tlpcraft watch 03:00.0 --mmio --map nvme -w nvme.pcap -- modprobe nvme\n"
		"  tlpcraft watch 02:00.0 -- sh -c 'echo 1 >/sys/bus/pci/rescan'\n"
		"  tlpcraft watch 04:00.0 --for 10s --kind CfgWr0\n",
	.group = CLI_GROUP_DEVICES,
	.min_args = 1,
	.max_args = CLI_ANY_NUMBER,
	.takes_device = true,
	.options = watch_options,
	.check = parse_watch,
	.run = run_watch,
};

CLI_COMMAND(watch_command);
