// SPDX-License-Identifier: GPL-2.0-only
/* tlpcraft check: find the TLPs of a capture that break the protocol. */
#include "cli/command.h"
#include "cli/trace.h"

static void show_finding(void *context, const struct check_finding *finding)
{
	struct cli_call *call = context;

	if (cli_wants_json(call))
		cli_emit(call, render_finding_json(finding));
	if (cli_wants_text(call) && call->flags.quiet)
		printf("%llu %s\n", finding->offender->index, finding->rule);
	else if (cli_wants_text(call))
		render_finding(stdout, finding);
}

static void visit(void *check, const struct trace_record *record, bool selected)
{
	tc_check_record(check, record, selected);
}

static int parse_check(struct cli_call *call, struct tlpcraft_error *error)
{
	const struct settings settings = cli_settings(call);

	call->parsed = cli_alloc(call, sizeof(struct check_options));
	return tc_check_parse(call->parsed, &settings, error) ?:
	       cli_trace_check_filter(call, error);
}

static int run_check(struct cli_call *call, struct tlpcraft_error *error)
{
	const struct check_options *options = call->parsed;
	struct check *check = cli_need(tc_check_create(options, show_finding, call));
	struct check_totals totals;
	int err;

	err = cli_trace_walk_file(call, visit, NULL, check, error);
	tc_check_finish(check, err, &totals);
	if (!totals.tlps)
		return err;
	if (cli_wants_json(call))
		cli_emit(call, render_totals_json(&totals));
	if (cli_wants_text(call) && !call->flags.quiet)
		render_totals(stdout, &totals, &options->link);
	if (totals.errors)
		cli_raise(call, TLPCRAFT_FAILED);
	return err;
}

static const struct cli_option check_options[] = {
	{ "mps", 0, "BYTES", "the link's Max_Payload_Size" },
	{ "mrrs", 0, "BYTES", "the requesters' Max_Read_Request_Size" },
	{ "rcb", 0, "BYTES", "the completers' Read Completion Boundary: 64 (the default) or 128" },
	{ "tcs", 0, "MASK", "the traffic classes that have a virtual channel; default ff" },
	{ "no-prefixes", 0, NULL, "the receivers support no prefixes" },
	{ "timeout", 0, "TIME", "the completion timeout; default 50ms" },
	{ "whole", 0, NULL, "no request was in flight when the trace began or ended" },
	TRACE_FILTER_OPTIONS,
	{}
};

static const struct cli_command check_command = {
	.name = "check",
	.arguments = "FILE",
	.summary = "find the TLPs of a capture that break the protocol",
	.help = "Pairs completions with requests, and reports each broken rule with the TLPs\n"
		"involved. Filters choose which TLPs to report on; pairing sees them all. With -q, a\n"
		"finding is its TLP's number and its rule. The exit status is 1 if there is an error.\n"
		"\n"
		"Examples:\n"
		"  tlpcraft -t sim -w read.pcap send MRd address=80000020 bytes=256\n"
		"  tlpcraft check read.pcap --mps 128 --mrrs 512 --rcb 128\n",
	.group = CLI_GROUP_TRACES,
	.min_args = 1,
	.max_args = 1,
	.first_input = 1,
	.options = check_options,
	.check = parse_check,
	.run = run_check,
};

CLI_COMMAND(check_command);
