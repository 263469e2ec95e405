// SPDX-License-Identifier: GPL-2.0-only
/* tlpcraft decode: hex, pasted logs and captures. */
#include <fcntl.h>
#include <poll.h>
#include <time.h>
#include <unistd.h>

#include "cli/command.h"
#include "cli/watch/activity.h"
#include "lib/trace/hex.h"
#include "lib/trace/input.h"
#include "render/claim.h"

/* A log may lack what happened, so finding nothing is no verdict on the machine. */
#define LOOKED_FOR	"looked for AER, DPC, GHES, EEH and rasdaemon reports, register dumps, " \
			"TLPs, and other lines about PCIe errors"

/**
 * struct decode - one run of the command
 * @call: the call
 * @name: of the input being read; NULL for arguments
 * @flags: the &enum log_flag bits of --swap, --dw0-last and --flit
 * @filter: --requester and the like, for logs
 * @regions: the BARs that are known
 * @summary: for --summary, or NULL
 * @found: records in this input
 * @unread: lines of all inputs that were shown as unread
 * @printer: prints them as text
 * @activities: prints those of a driver trace
 * @input: the file that is being read
 */
struct decode {
	struct cli_call *call;
	const char *name;
	unsigned int flags;
	struct trace_filter *filter;
	struct log_regions *regions;
	struct log_summary *summary;
	u64 found;
	u64 unread;
	struct record_printer printer;
	struct cli_activities activities;
	struct input input;
};

static const struct cli_option decode_options[] = {
	{ "swap", 0, NULL, "the bytes are reversed in each DW" },
	{ "dw0-last", 0, NULL, "DW0 ends each line of hex, as an analyser prints tdata[127:0]" },
	{ "flit", 0, NULL, "the headers are in flit mode" },
	{ "summary", 0, NULL, "count a log's errors, or a driver trace's accesses" },
	{ "script", 0, NULL, "turn a driver trace into a script of its reads and writes" },
	{ "live", 0, NULL, "resolve addresses against this machine's BARs" },
	TRACE_FILTER_OPTIONS,
	{}
};

/* Of a capture's notes, those of a claim say what its TLPs cannot. */
static void show_note(struct cli_call *call, const struct trace_record *note)
{
	struct tlpcraft_interrupt interrupt = tc_note_interrupt(note);
	struct tlpcraft_dma_fault fault = tc_note_dma_fault(note);
	struct tlpcraft_claim claim = tc_note_claim(note);
	bool blocked = note->type == RECORD_DMA_FAULT;
	char text[UPSTREAM_TEXT_SIZE];

	if (!blocked && note->type != RECORD_INTERRUPT)
		return;
	if (cli_wants_json(call))
		cli_emit(call, render_note_json(note));
	if (cli_wants_text(call) && !call->flags.quiet)
		render_line(stdout, blocked ? COLOUR_RED : COLOUR_DIM, "%17s%s", "",
			    blocked ? tc_dma_fault_text(&claim, &fault, text) :
				      render_interrupt_text(&claim, &interrupt, text));
}

static void show_activity(struct decode *decode, const struct trace_record *record, bool selected)
{
	struct cli_activities *activities = &decode->activities;
	struct cli_call *call = decode->call;

	if (decode->summary) {
		cli_activities_count(activities, record, selected);
		return;
	}
	if (!activities->tally && cli_wants_text(call) && !call->flags.quiet &&
	    !activities->script.out)
		render_line(stdout, COLOUR_DIM, "These TLPs are %s.",
			    render_origin_note(ORIGIN_RECONSTRUCTED));
	cli_activities_show(activities, record, selected);
}

static void show_record(void *context, const struct trace_record *record, bool selected)
{
	struct decode *decode = context;
	struct cli_call *call = decode->call;
	struct sentence_place place = {};
	struct tlp scratch;
	const struct tlp *tlp = tc_record_tlp(record, &scratch);

	if (record->activity) {
		show_activity(decode, record, selected);
		return;
	}
	render_activity_flush(&decode->activities.printer);
	if (decode->activities.script.out || (decode->summary && record->index))
		return;
	if (tc_record_is_note(record)) {
		if (selected)
			show_note(call, record);
		return;
	}
	if (record->index == 1) {
		decode->printer.start_ns = record->time_ns;
		decode->printer.origin_shown = false;
	}
	if (!selected)
		return;
	if (decode->summary && record->type != RECORD_UNREAD) {
		tc_summary_add(decode->summary, record);
		return;
	}

	if (tlp)
		render_locate(&place, tlp, decode->regions, &record->reporter);
	if (cli_wants_json(call))
		cli_emit(call, render_record_json(record, &place));
	if (cli_wants_text(call) && call->flags.quiet)
		render_wire(stdout, record);
	else if (cli_wants_text(call))
		render_record(&decode->printer, record, &place);
}

static void refuse_hex(struct decode *decode, const struct trace_record *record)
{
	struct tlpcraft_error error;

	if (record->problem)
		tc_error_input(&error, "not-a-tlp", "this hex is no TLP: %s", record->problem);
	else
		tc_error_input(&error, "not-a-tlp",
			       "this hex is no TLP: none has Fmt and Type 0x%02x",
			       FIELD_GET(TLP_FMT_TYPE, record->tlp.dw[0]));
	if (decode->name)
		tc_error_at(&error, 0, "%s:%llu", decode->name, record->line);
	tc_error_fix(&error, 0, "%s", render_hint(record) ?:
		     "give 3 or 4 DWs of 8 digits, DW0 first, as in: 00000001 0000000f fe600008");
	render_flush(&decode->printer);
	cli_report(decode->call, &error);
	cli_raise(decode->call, TLPCRAFT_BAD_INPUT);
}

/* Typed hex that is no TLP is an error; a bad header in a log is only reported. */
static void show_log_record(void *context, const struct trace_record *record)
{
	struct decode *decode = context;

	decode->found++;
	decode->unread += record->type == RECORD_UNREAD;
	if (record->form == LOG_BARE_HEX &&
	    (record->problem || (record->type == RECORD_TLP && record->tlp.kind == TLP_UNDEFINED)))
		refuse_hex(decode, record);
	else
		show_record(decode, record, tc_filter_match(decode->filter, record));
}

/* It goes where the records would have gone, unless a program reads those. */
static void say_nothing_found(struct cli_call *call, const char *name, const char *result)
{
	if (cli_wants_text(call) && !call->flags.quiet)
		printf("%s%s%s\n  %s\n", cli_printable(call, name), *name ? ": " : "", result,
		       LOOKED_FOR);
	else
		cli_warn(call, "%s%s%s", name, *name ? ": " : "", result);
}

static void show_summary(struct decode *decode)
{
	struct log_summary *summary = decode->summary;
	struct cli_call *call = decode->call;

	if (decode->activities.tally)
		cli_activities_sum_up(&decode->activities, true);
	if (decode->activities.tally && !summary->nr_rows)
		return;
	if (!summary->nr_rows && !decode->unread)
		say_nothing_found(call, "", "found no PCIe errors");
	tc_summary_sort(summary);
	for (size_t i = 0; cli_wants_json(call) && i < summary->nr_rows; i++)
		cli_emit(call, render_count_json(&summary->rows[i]));
	if (cli_wants_text(call))
		render_summary(stdout, summary, !call->flags.quiet);
	if (summary->others)
		cli_warn(call, "%llu more errors are not shown: the table ends at %d rows",
			 summary->others, LOG_SUMMARY_ROWS);
}

static int refuse_script(struct tlpcraft_error *error)
{
	tc_error_input(error, "usage", "--script takes a driver trace, and this is none");
	return tc_error_fix(error, -EINVAL,
			    "give a capture of \"tlpcraft watch\", or a log of mmiotrace or QEMU");
}

static int read_capture(struct decode *decode, struct tlpcraft_error *error)
{
	struct capture *capture = tc_input_open_capture(&decode->input, decode->name, error);
	s64 count;

	if (!capture)
		return -EINVAL;
	count = cli_trace_walk(decode->call, capture, true, show_record, decode, error);
	render_activity_flush(&decode->activities.printer);
	if (count < 0)
		return -EINVAL;
	if (decode->activities.tally || (!decode->summary && !decode->activities.script.out))
		return 0;
	if (!decode->summary)
		return refuse_script(error);
	tc_error_input(error, "usage", "%s is a capture of a link: it takes no --summary",
		       decode->name);
	return tc_error_fix(error, -EINVAL, "\"tlpcraft stats\" sums up a capture");
}

static struct log_reader *begin_log(struct decode *decode)
{
	return cli_need(tc_log_create(decode->regions, decode->flags, show_log_record, decode));
}

static void end_log(struct decode *decode, struct log_reader *reader)
{
	static const char none[] = "no PCIe errors and no TLP headers";
	u64 lines = tc_log_finish(reader);
	bool has_lspci = tc_log_has_lspci(reader);
	const char *name = decode->name ?: "the arguments";
	char result[TEXT_SIZE];

	free(reader);
	render_flush(&decode->printer);
	if (has_lspci)
		cli_warn(decode->call, "of lspci's output, only AER in words is read here; %s",
			 "for all of it, use: tlpcraft -t dump:FILE probe");
	if (decode->found || decode->summary)
		return;
	/* A dmesg that lacks the privilege prints nothing, which says nothing of the machine. */
	if (lines)
		scnprintf(result, sizeof(result), "found %s in %llu line%s", none, lines,
			  plural(lines));
	else
		scnprintf(result, sizeof(result), "empty, so %s", none);
	say_nothing_found(decode->call, name, result);
}

/* Before waiting for a live log, print all that has been read. In a storm, do so once a second. */
static void flush_if_idle(struct decode *decode, struct log_reader *reader, time_t *shown)
{
	struct pollfd more = { decode->input.fd, POLLIN };

	if (poll(&more, 1, 0))
		return;
	fflush(stdout);
	if (!poll(&more, 1, INPUT_PAUSE_MS))
		tc_log_pause(reader);
	else if (time(NULL) <= *shown + 1)
		return;
	render_flush(&decode->printer);
	fflush(stdout);
	*shown = time(NULL);
}

static int read_log(struct decode *decode, struct tlpcraft_error *error)
{
	struct log_reader *reader = begin_log(decode);
	struct input *input = &decode->input;
	ssize_t got = (ssize_t)input->size;
	time_t shown = time(NULL);
	int err;

	while (got > 0 && !ferror(stdout)) {
		tc_log_feed(reader, input->chunk, got);
		flush_if_idle(decode, reader, &shown);
		got = read(input->fd, input->chunk, sizeof(input->chunk));
	}
	err = got < 0 ? tc_error_system(error, -errno, decode->name) : 0;
	/* What was not read to its end may hold anything. */
	decode->found += got != 0;
	end_log(decode, reader);
	return err;
}

static int read_input(struct decode *decode, struct tlpcraft_error *error)
{
	int err = tc_input_begin(&decode->input, decode->name, decode->flags, error);

	if (err != INPUT_LOG)
		return err < 0 ? err : read_capture(decode, error);
	return decode->activities.script.out ? refuse_script(error) : read_log(decode, error);
}

/* "-" is standard input. */
static int decode_file(struct decode *decode, const char *path, struct tlpcraft_error *error)
{
	bool is_stdin = !strcmp(path, "-");
	int fd = is_stdin ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
	int err;

	if (fd < 0)
		return tc_error_system(error, -errno, path);
	decode->name = is_stdin ? "standard input" : path;
	decode->found = 0;
	decode->activities.printer.timed = false;
	decode->input.fd = fd;
	decode->input.output = stdout;
	err = read_input(decode, error);
	if (!is_stdin)
		close(fd);
	return err;
}

/* A log that was given as arguments. */
static void decode_text(struct decode *decode, const char *text)
{
	struct log_reader *reader = begin_log(decode);

	tc_log_feed(reader, text, strlen(text));
	end_log(decode, reader);
}

static void add_bars(struct log_regions *regions, const struct tlpcraft_function *function)
{
	for (unsigned int i = 0; i < TLPCRAFT_NR_BARS; i++) {
		const struct tlpcraft_bar *bar = &function->bar[i];
		struct log_region region = {
			.device = { function->domain, function->id, true },
			.start = bar->address,
			.size = bar->size,
			.index = i,
			.io = bar->flags & TLPCRAFT_BAR_IO,
			.on_bus = true,
		};

		if (bar->flags && !(bar->flags & TLPCRAFT_BAR_UNASSIGNED))
			tc_regions_add(regions, &region);
	}
}

static int add_live_bars(struct log_regions *regions, struct tlpcraft_error *error)
{
	struct tlpcraft *tc = tlpcraft_open("sysfs", error);
	const struct tlpcraft_function *functions;
	int count;

	if (!tc)
		return -ENODEV;
	count = tlpcraft_functions(tc, &functions, error);
	for (int i = 0; i < count; i++)
		add_bars(regions, &functions[i]);
	tlpcraft_close(tc);
	return min_t(int, count, 0);
}

static int decode_files(struct decode *decode, struct tlpcraft_error *error)
{
	int err = 0;

	for (int i = 0; !err && i < decode->call->argc; i++)
		err = decode_file(decode, decode->call->argv[i], error);
	return err;
}

static void decode_hex(struct decode *decode, u8 *bytes, int size)
{
	struct trace_record record = {
		.count = 1,
		.form = LOG_BARE_HEX,
		.wire = bytes,
		.size = max_t(int, size, 0),
		.problem = size < 0 ? tc_hex_strerror(size) : NULL,
	};

	if (decode->flags & LOG_DW0_LAST)
		tc_reverse_dws(bytes, record.size);
	if (decode->flags & LOG_SWAP)
		tc_swap_bytes(bytes, record.size);
	tc_record_decode(&record, decode->flags);
	show_log_record(decode, &record);
	render_flush(&decode->printer);
}

/* Tells mistyped hex from the name of a file that is not there. */
static bool is_meant_as_hex(const char *text)
{
	return !strpbrk(text, "./") &&
	       (isdigit((u8)text[text[0] == '[']) || strspn(text, "0123456789abcdefABCDEF") >= 8);
}

/* The arguments are files if the first is one; else a log's line, or hex. */
static int decode_arguments(struct decode *decode, struct tlpcraft_error *error)
{
	const char *first = decode->call->argv[0];
	char *text = cli_join_arguments(decode->call);
	struct hex hex;
	int size;

	if (!strcmp(first, "-") || !access(first, F_OK) || decode->activities.script.out)
		return decode_files(decode, error);

	size = tc_hex_parse(text, true, &hex);
	if (strchr(text, '\n') || (size == -EINVAL && strchr(text, ' ') && strpbrk(text, ":="))) {
		decode_text(decode, text);
		return 0;
	}
	if (size == -EINVAL && !is_meant_as_hex(text))
		return decode_files(decode, error);
	decode_hex(decode, hex.bytes, size);
	return 0;
}

static int prepare(struct decode *decode, struct tlpcraft_error *error)
{
	struct cli_call *call = decode->call;
	const struct settings settings = cli_settings(call);

	decode->flags = tc_log_flags(&settings);
	decode->regions = cli_need(tc_regions_create());
	if (cli_option(call, "summary"))
		decode->summary = cli_need(calloc(1, sizeof(*decode->summary)));
	decode->filter = cli_trace_filter(call, error);
	if (!decode->filter || cli_activities_begin(&decode->activities, call, error))
		return -EINVAL;
	if (cli_option(call, "script") && (call->flags.json || decode->summary))
		return tc_error_input(error, "usage",
				      "--script goes with neither --json nor --summary");
	if (cli_option(call, "script"))
		decode->activities.script.out = stdout;
	return cli_option(call, "live") ? add_live_bars(decode->regions, error) : 0;
}

static int decode_run(struct cli_call *call, struct tlpcraft_error *error)
{
	struct decode decode = { call, .printer = { stdout, call->flags.explain } };
	int err = prepare(&decode, error);

	if (err)
		goto release;
	if (!call->argc && isatty(STDIN_FILENO))
		cli_warn(call, "paste a log or hex, and end with Ctrl-D");
	err = call->argc ? decode_arguments(&decode, error) : decode_file(&decode, "-", error);
	if (decode.summary && (!err || decode.activities.tally))
		show_summary(&decode);
	if (decode.unread)
		cli_warn(call, "%llu line%s about PCIe errors could not be read%s", decode.unread,
			 plural(decode.unread), decode.summary ? " or counted" : "");
release:
	free(decode.filter);
	free(decode.regions);
	free(decode.summary);
	free(decode.activities.tally);
	return err;
}

static const struct cli_command decode_command = {
	.name = "decode",
	.arguments = "[HEX... | FILE... | -]",
	.summary = "say what the TLPs in hex, a pasted log or a capture are",
	.help = "Reads dmesg and the journal (AER, GHES, DPC, EEH, drivers' register dumps),\n"
		"lspci -vv, ftrace, rasdaemon, cocotbext-pcie, PCILeech, pcap and text captures,\n"
		"the logs of mmiotrace and of QEMU's -trace, and hex in any spelling. Other lines\n"
		"about PCIe errors are shown as unread. With no argument it reads standard input,\n"
		"and prints as lines come. It needs no root and no module.\n"
		"\n"
		"Examples:\n"
		"  tlpcraft decode 04000001 0000220f 01070000 --explain\n"
		"  dmesg -w | tlpcraft decode\n"
		"  journalctl -k | tlpcraft decode --summary\n"
		"  tlpcraft decode trace.pcap --kind MRd,CplD\n"
		"  tlpcraft decode mmiotrace.log --device 03:00.0 --script\n",
	.group = CLI_GROUP_PACKETS,
	.max_args = CLI_ANY_NUMBER,
	.first_input = 1,
	.options = decode_options,
	.check = cli_trace_check_filter,
	.run = decode_run,
};

CLI_COMMAND(decode_command);
