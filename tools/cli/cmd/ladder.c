// SPDX-License-Identifier: GPL-2.0-only
/* tlpcraft ladder: draw a capture. */
#include "cli/access/place.h"
#include "cli/command.h"
#include "cli/files.h"
#include "cli/trace.h"
#include "render/ladder/ladder.h"

#define DEFAULT_ROWS	1000
#define MAX_ROWS	10000

static void emit_row(struct cli_call *call, const struct ladder *ladder,
		     const struct ladder_row *row)
{
	struct json_object *result = render_result("arrow");
	char name[LADDER_NAME_SIZE];

	render_put_capture_keys(result, &row->record);
	render_put_string(result, "to", render_ladder_column(ladder, row->to, name));
	if (row->delivery.arrival)
		render_put_number(result, "arrived_ns", render_ladder_row_time(row));
	if (row->delivery.rejected)
		render_put(result, "rejected", json_object_new_boolean(true));
	render_put_string(result, "kind", row->label);
	render_put_string(result, "detail", row->detail);
	cli_emit(call, result);
}

static int save_svg(const struct cli_call *call, const struct ladder *ladder, const char *path,
		    struct tlpcraft_error *error)
{
	struct cli_output output;
	int err;

	if (cli_flag(call, TLPCRAFT_F_DRY_RUN) && strcmp(path, "-")) {
		cli_warn(call, "%s was left as it was, since this is a dry run", path);
		return 0;
	}
	err = cli_output_open(&output, path, OUTFILE_PUBLIC, error);
	if (err)
		return err;
	render_ladder_svg(output.file.stream, ladder);
	return cli_output_close(&output, 0, error);
}

static int draw(struct cli_call *call, struct ladder *ladder, struct tlpcraft_error *error)
{
	const char *output = cli_option(call, "output");
	u64 last = ladder->rows[ladder->nr_rows - 1].record.index;
	int err = 0;

	render_ladder_layout(ladder);
	for (unsigned int i = 0; cli_wants_json(call) && i < ladder->nr_rows; i++)
		if (ladder->rows[i].record.type == RECORD_TLP)
			emit_row(call, ladder, &ladder->rows[i]);
	render_ladder_sort(ladder);
	if (output)
		err = save_svg(call, ladder, output, error);
	else if (cli_wants_text(call))
		render_ladder(stdout, ladder);
	if (ladder->left_out)
		cli_warn(call, "%llu more TLP%s not drawn; go on with --skip %llu, or raise --rows",
			 ladder->left_out, plural(ladder->left_out), last);
	return err;
}

static int check_output(const char *path, struct tlpcraft_error *error)
{
	const char *suffix = path ? strrchr(path, '.') : NULL;

	if (!suffix || strchr(suffix, '/') || !strcasecmp(suffix, ".svg"))
		return 0;
	tc_error_input(error, "bad-option", "-o writes SVG, which '%s' does not suggest", path);
	return tc_error_fix(error, -EINVAL, "name it FILE.svg; for text, redirect the output");
}

static int parse_ladder(struct cli_call *call, struct tlpcraft_error *error)
{
	struct ladder *ladder = cli_alloc(call, sizeof(*ladder));
	u64 rows = DEFAULT_ROWS;
	int err;

	err = cli_option_count(call, "rows", &rows, error) ?:
	      cli_option_count(call, "skip", &ladder->skip, error) ?:
	      cli_check_output(call, cli_option(call, "output"), error) ?:
	      check_output(cli_option(call, "output"), error) ?:
	      cli_trace_check_filter(call, error);
	if (!err && (!rows || rows > MAX_ROWS)) {
		tc_error_input(error, "bad-option", "--rows takes 1 to %d", MAX_ROWS);
		return tc_error_fix(error, -EINVAL, "draw a long trace in parts, with --skip");
	}
	ladder->room = rows;
	call->parsed = ladder;
	return err;
}

static int run_ladder(struct cli_call *call, struct tlpcraft_error *error)
{
	struct ladder drawing = *(struct ladder *)call->parsed, *ladder = &drawing;
	int err;

	ladder->rows = cli_need(calloc(ladder->room, sizeof(*ladder->rows)));
	ladder->columns = cli_need(calloc(2UL * ladder->room, sizeof(*ladder->columns)));
	err = cli_map(call->flags.map, &ladder->map, error) ?:
	      cli_trace_walk_file(call, render_ladder_add, NULL, ladder, error);
	if (ladder->nr_rows) {
		err = draw(call, ladder, error) ?: err;
	} else if (!err) {
		tc_error_input(error, "nothing-selected", "no TLP of the capture is left to draw");
		err = tc_error_fix(error, -EINVAL, "widen the filters, or lower --skip");
	}
	free(ladder->rows);
	free(ladder->columns);
	return err;
}

static const struct cli_option ladder_options[] = {
	{ "output", 'o', "FILE.svg", "write SVG instead; - is standard output" },
	{ "skip", 0, "N", "begin after TLP number N" },
	{ "rows", 0, "N", "draw at most this many rows; default 1000" },
	TRACE_FILTER_OPTIONS,
	{}
};

static const struct cli_command ladder_command = {
	.name = "ladder",
	.arguments = "FILE [-o FILE.svg]",
	.summary = "draw a capture: a column per function, an arrow per TLP",
	.help = "Time runs downward. A star marks what happens at one function, such as a\n"
		"wait for credit. A fabric's TLPs are drawn in the order that they arrived, and\n"
		"an x ends one that was rejected. --map names the registers in BARs.\n"
		"\n"
		"Examples:\n"
		"  tlpcraft -t sim -w read.pcap send MRd address=80000020 bytes=256\n"
		"  tlpcraft ladder read.pcap\n"
		"  tlpcraft ladder read.pcap -o read.svg\n",
	.group = CLI_GROUP_TRACES,
	.min_args = 1,
	.max_args = 1,
	.first_input = 1,
	.options = ladder_options,
	.check = parse_ladder,
	.run = run_ladder,
};

CLI_COMMAND(ladder_command);
