// SPDX-License-Identifier: GPL-2.0-only
/* tlpcraft decode: hex, pasted logs and captures. */
#include <unistd.h>

#include "cli/decode/decode.h"

static const struct cli_option decode_options[] = {
	{ "swap", 0, NULL, "the bytes are reversed in each DW" },
	{ "dw0-last", 0, NULL, "DW0 ends each line of hex, as an analyser prints tdata[127:0]" },
	{ "flit", 0, NULL, "the headers are in flit mode" },
	{ "summary", 0, NULL, "count a log's errors by device and error" },
	{ "live", 0, NULL, "resolve addresses against this machine's BARs" },
	TRACE_FILTER_OPTIONS,
	{}
};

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

static void decode_hex(struct decode *decode, const u8 *bytes, int size)
{
	struct log_entry entry = {
		.count = 1,
		.form = LOG_TYPED,
		.bytes = bytes,
		.size = max_t(int, size, 0),
		.problem = size < 0 ? tc_hex_strerror(size) : NULL,
	};

	decode_entry(decode, &entry);
	decode_print_held(decode);
}

/* Tells a slip in typing hex from the name of a file that is not there. */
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
	u8 bytes[TLP_MAX_SIZE];
	int size;

	if (!strcmp(first, "-") || !access(first, F_OK))
		return decode_files(decode, error);

	size = log_parse_hex(text, bytes, sizeof(bytes));
	if (strchr(text, '\n') || (size == -EINVAL && strchr(text, ' ') && strpbrk(text, ":="))) {
		decode_text(decode, text);
		return 0;
	}
	if (size == -EINVAL && !is_meant_as_hex(text))
		return decode_files(decode, error);
	if (size > 0 && decode->dw0_last)
		tc_reverse_dws(bytes, size);
	decode_hex(decode, bytes, size);
	return 0;
}

static bool has_filter(const struct cli_call *call)
{
	static const struct cli_option filters[] = { TRACE_FILTER_OPTIONS };

	for (size_t i = 0; i < ARRAY_SIZE(filters); i++)
		if (cli_option(call, filters[i].name))
			return true;
	return false;
}

static int prepare(struct decode *decode, struct tlpcraft_error *error)
{
	struct cli_call *call = decode->call;

	decode->swap = cli_option(call, "swap");
	decode->dw0_last = cli_option(call, "dw0-last");
	decode->flit = cli_option(call, "flit");
	decode->regions = cli_need(tc_regions_create());
	if (cli_option(call, "summary"))
		decode->tally = cli_need(calloc(1, sizeof(*decode->tally)));
	if (has_filter(call)) {
		decode->filter = trace_filter(call, error);
		if (!decode->filter)
			return -EINVAL;
	}
	return cli_option(call, "live") ? add_live_bars(decode->regions, error) : 0;
}

static int decode_run(struct cli_call *call, struct tlpcraft_error *error)
{
	struct decode decode = { .call = call };
	int err = prepare(&decode, error);

	if (err)
		goto release;
	if (!call->argc && isatty(STDIN_FILENO))
		cli_warn(call, "paste a log or hex, and end with Ctrl-D");
	err = call->argc ? decode_arguments(&decode, error) : decode_file(&decode, "-", error);
	if (!err && decode.tally)
		decode_summary(&decode);
release:
	if (decode.filter)
		tc_filter_destroy(decode.filter);
	tc_regions_destroy(decode.regions);
	free(decode.tally);
	return err;
}

static const struct cli_command decode_command = {
	.name = "decode",
	.arguments = "[HEX... | FILE... | -]",
	.summary = "say what the TLPs in hex, a pasted log or a capture are",
	.help = "Reads dmesg and the journal (AER, GHES, DPC), lspci -vv, ftrace, rasdaemon,\n"
		"PCILeech, pcap and text captures, and hex in any spelling. With no argument it\n"
		"reads standard input, and prints as lines come. It needs no root and no module.\n"
		"\n"
		"Examples:\n"
		"  tlpcraft decode 04000001 0000220f 01070000 --explain\n"
		"  dmesg -w | tlpcraft decode\n"
		"  journalctl -k | tlpcraft decode --summary\n"
		"  tlpcraft decode trace.pcap --kind MRd,CplD\n",
	.group = CLI_GROUP_PACKETS,
	.max_args = CLI_ANY_NUMBER,
	.first_input = 1,
	.options = decode_options,
	.check = trace_check_filter,
	.run = decode_run,
};

CLI_COMMAND(decode_command);
