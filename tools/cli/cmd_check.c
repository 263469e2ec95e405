// SPDX-License-Identifier: GPL-2.0-only
/* tlpcraft check: judge a capture. */
#include "cli/trace.h"
#include "lib/trace/check/check.h"
#include "tlp/text.h"

static const char *severity_name(const struct check_finding *finding)
{
	return finding->certain ? "error" : "warning";
}

static void put_involved(struct json_object *tlps, const struct trace_record *record)
{
	struct json_object *object = json_object_new_object();

	render_put_capture_keys(object, record);
	json_put_tlp(object, &record->tlp);
	json_object_array_add(tlps, object);
}

static void emit_finding(struct cli_call *call, const struct check_finding *finding)
{
	struct json_object *result = json_result("finding"), *tlps;

	json_put_string(result, "rule", finding->rule);
	json_put_string(result, "severity", severity_name(finding));
	json_put_number(result, "index", finding->culprit->index);
	json_put_string(result, "message", finding->message);
	json_put_string(result, "fix", finding->fix);
	tlps = json_put_array(result, "tlps");
	if (finding->related)
		put_involved(tlps, finding->related);
	put_involved(tlps, finding->culprit);
	cli_emit(call, result);
}

static void print_involved(const struct trace_record *record)
{
	struct tlp shown = record->tlp;
	char mark[32];

	/* The rules are about headers, which a long payload would only bury. */
	if (shown.data_size > 4) {
		shown.data_size = 0;
		shown.has_ecrc = false;
	}
	snprintf(mark, sizeof(mark), "%5llu", record->index);
	text_print_tlp(mark, &shown, NULL);
}

static void print_finding(const struct check_finding *finding)
{
	printf("%s%s%s: TLP %llu: %s%s%s: %s\n",
	       colour(finding->certain ? COLOUR_RED : COLOUR_YELLOW), severity_name(finding),
	       colour(COLOUR_RESET), finding->culprit->index, colour(COLOUR_BOLD), finding->rule,
	       colour(COLOUR_RESET), finding->message);
	if (finding->related)
		print_involved(finding->related);
	print_involved(finding->culprit);
	printf("      fix: %s\n\n", finding->fix);
}

static void show_finding(void *context, const struct check_finding *finding)
{
	struct cli_call *call = context;

	if (cli_wants_json(call))
		emit_finding(call, finding);
	if (cli_wants_text(call) && call->flags.quiet)
		printf("%llu %s\n", finding->culprit->index, finding->rule);
	else if (cli_wants_text(call))
		print_finding(finding);
}

static void emit_totals(struct cli_call *call, const struct check_totals *totals)
{
	struct json_object *result = json_result("summary");

	json_put_number(result, "tlps", totals->tlps);
	json_put_number(result, "transactions", totals->transactions);
	json_put_number(result, "errors", totals->errors);
	json_put_number(result, "warnings", totals->warnings);
	json_put_number(result, "early", totals->early);
	json_put_number(result, "unfinished", totals->unfinished);
	json_put_number(result, "cut", totals->cut);
	json_put_number(result, "gaps", totals->gaps);
	json_put_number(result, "forgotten", totals->forgotten);
	cli_emit(call, result);
}

static void print_limit(u64 count, const char *noun, const char *rest)
{
	if (count)
		printf("  %llu %s%s %s\n", count, noun, plural(count), rest);
}

static void print_totals(const struct check_totals *totals, const struct tlp_link *link)
{
	printf("%llu TLP%s, %llu whole transaction%s: %llu error%s, %llu warning%s\n",
	       totals->tlps, plural(totals->tlps),
	       totals->transactions, plural(totals->transactions),
	       totals->errors, plural(totals->errors),
	       totals->warnings, plural(totals->warnings));
	print_limit(totals->early, "completion",
		    "taken to answer what came before the trace (--whole makes that an error)");
	print_limit(totals->unfinished, "request",
		    "still in flight at the end (--whole makes that an error)");
	print_limit(totals->cut, "TLP", "not kept whole, so not checked for size or ECRC");
	print_limit(totals->gaps, "gap", "in the recording");
	print_limit(totals->forgotten, "request", "not followed, because too many were in flight");
	if (!link->mps || !link->mrrs)
		printf("  sizes not checked against %s\n",
		       link->mps ? "--mrrs" : link->mrrs ? "--mps" : "--mps or --mrrs");
}

static void visit(void *check, const struct trace_record *record, bool selected)
{
	tc_check_record(check, record, selected);
}

static int parse_tcs(const char *text, struct tlp_link *link, struct tlpcraft_error *error)
{
	u64 mapped = 0xff;

	if (text && (tlp_parse_hex(text, &mapped) || mapped > 0xff || !(mapped & 1))) {
		error_input(error, "bad-option", "--tcs cannot be %s", text);
		return error_fix(error, -EINVAL, "give a byte in hex, with bit 0 set for TC0");
	}
	link->unmapped_tcs = ~mapped;
	return 0;
}

static int parse_check(struct cli_call *call, struct tlpcraft_error *error)
{
	struct check_options *options = cli_alloc(call, sizeof(*options));
	u64 mps = 0, mrrs = 0, rcb = 0;
	int err;

	err = trace_option_size(call, "mps", 128, SZ_4K, &mps, error) ?:
	      trace_option_size(call, "mrrs", 128, SZ_4K, &mrrs, error) ?:
	      trace_option_size(call, "rcb", 64, 128, &rcb, error) ?:
	      parse_tcs(cli_option(call, "tcs"), &options->link, error) ?:
	      cli_option_duration(call, "timeout", &options->timeout_ns, error);
	options->link.mps = mps;
	options->link.mrrs = mrrs;
	options->link.rcb = rcb;
	options->link.no_prefixes = cli_option(call, "no-prefixes");
	options->whole = cli_option(call, "whole");
	call->parsed = options;
	return err ?: trace_check_filter(call, error);
}

static int run_check(struct cli_call *call, struct tlpcraft_error *error)
{
	const struct check_options *options = call->parsed;
	struct check *check = tc_check_create(options, show_finding, call);
	struct check_totals totals;
	int err;

	if (!check)
		return error_system(error, -ENOMEM, "check");
	err = trace_walk_file(call, visit, check, error);
	tc_check_finish(check, err, &totals);
	if (!totals.tlps)
		return err;
	if (cli_wants_json(call))
		emit_totals(call, &totals);
	if (cli_wants_text(call) && !call->flags.quiet)
		print_totals(&totals, &options->link);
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
