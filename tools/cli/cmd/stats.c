// SPDX-License-Identifier: GPL-2.0-only
/* tlpcraft stats: figures about a capture, or about a link. */
#include "cli/command.h"
#include "cli/watch/activity.h"
#include "tlp/text.h"

#define MODEL_SPEED	"8GT/s"
#define MODEL_LANES	4

static int check_usage(const struct cli_call *call, struct tlpcraft_error *error)
{
	bool model = cli_option(call, "model");

	if (model ? call->argc : !call->argc) {
		tc_error_input(error, "usage", "stats takes either a FILE or --model");
		return tc_error_fix(error, -EINVAL, "see 'tlpcraft stats --help'");
	}
	if (!model && cli_option(call, "mps")) {
		tc_error_input(error, "usage",
			       "--mps goes with --model; a trace has its own sizes");
		return tc_error_fix(error, -EINVAL, "'tlpcraft check' finds TLPs that exceed it");
	}
	return 0;
}

/* A link's width is usually written "x4". */
static int parse_lanes(const struct cli_call *call, u64 *lanes, struct tlpcraft_error *error)
{
	const char *text = cli_option(call, "lanes");

	if (!text || (!tlp_parse_decimal(text + (tolower((u8)text[0]) == 'x'), lanes) &&
		      ((is_power_of_2(*lanes) && *lanes <= 32) || *lanes == 12)))
		return 0;
	tc_error_input(error, "bad-option", "--lanes cannot be %s", text);
	return tc_error_fix(error, -EINVAL, "give 1, 2, 4, 8, 12, 16 or 32, with or without an x");
}

static int parse_stats(struct cli_call *call, struct tlpcraft_error *error)
{
	struct stats_link *link = cli_alloc(call, sizeof(*link));
	const char *speed = cli_option(call, "speed");
	/* --width means something else to other commands, but here it can only mean this. */
	u64 lanes = call->flags.request.width, mps = 0;
	int err;

	err = check_usage(call, error) ?: cli_trace_check_filter(call, error) ?:
	      parse_lanes(call, &lanes, error) ?:
	      cli_trace_option_size(call, "mps", 128, SZ_4K, &mps, error);
	if (err)
		return err;
	call->parsed = link;
	if (call->argc && !speed && !cli_option(call, "lanes"))
		return 0;
	if (call->argc && !(speed && lanes))
		return tc_error_input(error, "usage",
				      "a trace's link needs both --speed and --lanes");
	link->speed = tc_link_parse_speed(speed ?: MODEL_SPEED);
	link->lanes = lanes ?: MODEL_LANES;
	link->mps = mps;
	if (link->speed)
		return 0;
	tc_error_input(error, "bad-option", "--speed cannot be %s", speed);
	return tc_error_fix(error, -EINVAL,
			    "give 2.5, 5, 8, 16 or 32GT/s, or gen1 to gen5; flit mode is not modelled");
}

/* @activities has a tally once the trace has shown itself to be a driver's. */
struct figures {
	struct stats stats;
	struct cli_activities activities;
};

static void visit(void *context, const struct trace_record *record, bool selected)
{
	struct figures *figures = context;

	tc_stats_record(&figures->stats, record, selected);
	if (record->activity)
		cli_activities_count(&figures->activities, record, selected);
}

/* A filter looks at TLPs, so this is only for a call that has none. */
static bool absorb(void *context, const struct activity *activity)
{
	struct figures *figures = context;

	if (!tc_stats_repeat(&figures->stats, activity))
		return false;
	cli_activities_add(&figures->activities, activity);
	return true;
}

static void show(struct cli_call *call, const struct figures *figures)
{
	const struct register_block *map = figures->activities.printer.map;
	struct tally *tally = figures->activities.tally;
	const struct stats *stats = &figures->stats;
	struct stats_bottleneck bottleneck;
	struct json_object *result;

	tc_stats_find_bottleneck(stats, tc_link_rate(call->parsed), &bottleneck);
	if (tally)
		tc_tally_sort(tally);
	if (cli_wants_json(call)) {
		result = render_stats_json(stats, &bottleneck);
		if (tally)
			render_put(result, "tally", render_tally_json(tally, map));
		cli_emit(call, result);
	}
	if (cli_wants_text(call) && call->flags.quiet) {
		puts(bottleneck.name);
	} else if (cli_wants_text(call)) {
		render_stats(stdout, stats, &bottleneck);
		if (tally)
			render_tally(stdout, tally, map);
	}
}

/* Without --mps, there is a row for each size. */
static void show_model(struct cli_call *call, const struct stats_link *link)
{
	struct stats_link row = *link;

	if (cli_wants_text(call) && !call->flags.quiet)
		render_model_heading(stdout, link);
	for (row.mps = link->mps ?: 128; row.mps <= (link->mps ?: SZ_4K); row.mps *= 2) {
		if (cli_wants_json(call))
			cli_emit(call, render_model_json(&row));
		if (cli_wants_text(call) && call->flags.quiet)
			printf("%.0f\n", tc_link_best_rate(&row));
		else if (cli_wants_text(call))
			render_model(stdout, &row);
	}
}

static int run_stats(struct cli_call *call, struct tlpcraft_error *error)
{
	struct figures *figures;
	int err;

	if (!call->argc) {
		show_model(call, call->parsed);
		return 0;
	}
	figures = cli_need(calloc(1, sizeof(*figures)));
	err = cli_activities_begin(&figures->activities, call, error) ?:
	      cli_trace_walk_file(call, visit, cli_trace_has_filter(call) ? NULL : absorb, figures,
				  error);
	tc_stats_finish(&figures->stats);
	if (!err && !figures->stats.total.tlps)
		cli_warn(call, "the capture has no TLP, or none that the filters select");
	if (!err || figures->stats.total.tlps)
		show(call, figures);
	free(figures->activities.tally);
	free(figures);
	return err;
}

static const struct cli_option stats_options[] = {
	{ "model", 0, NULL, "no trace: the overhead and best throughput of a link" },
	{ "speed", 0, "RATE", "the link's speed, such as 16GT/s or gen4; for --model, 8GT/s" },
	{ "lanes", 0, "N", "the link's width; for --model, 4" },
	{ "mps", 0, "BYTES", "for --model, the Max_Payload_Size; else each in turn" },
	TRACE_FILTER_OPTIONS,
	{}
};

static const struct cli_command stats_command = {
	.name = "stats",
	.arguments = "FILE | --model",
	.summary = "measure a capture and name its bottleneck, or model a link",
	.help = "Counts TLPs and bytes by kind, requester and size, and gives efficiency,\n"
		"alignment, splitting, tags in flight, latency and credit stalls. With -q it\n"
		"prints only the bottleneck's name, or the model's best bytes a second. Of a\n"
		"driver trace, it also lists the busiest registers and the interrupts.\n"
		"\n"
		"Examples:\n"
		"  tlpcraft stats dma.pcap --speed 8GT/s --lanes 4\n"
		"  tlpcraft stats --model --speed gen4 --lanes 16 --mps 256\n",
	.group = CLI_GROUP_TRACES,
	.max_args = 1,
	.first_input = 1,
	.options = stats_options,
	.check = parse_stats,
	.run = run_stats,
};

CLI_COMMAND(stats_command);
