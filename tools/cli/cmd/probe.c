// SPDX-License-Identifier: GPL-2.0-only
/* tlpcraft probe: what config space says of a function and the path to it, and what is wrong. */
#include "cli/command.h"
#include "render/claim.h"
#include "render/probe/probe.h"

#define NOTES_NAMED	200

static const enum colour shades[NR_PROBE_SEVERITIES] = { COLOUR_RED, COLOUR_YELLOW, COLOUR_CYAN };

/**
 * struct verdict - the findings
 * @findings: the worst first
 * @count: how many
 * @tally: how many of each severity
 */
struct verdict {
	struct probe_finding *findings;
	int count;
	unsigned int tally[NR_PROBE_SEVERITIES];
};

static void emit_finding(struct cli_call *call, const struct probe_finding *finding)
{
	struct json_object *result = render_result("finding");

	render_put_string(result, "rule", finding->rule);
	render_put_string(result, "severity", tc_probe_severity_name(finding->severity));
	render_put_string(result, "device", finding->node->name);
	render_put_string(result, "message", finding->message);
	render_put_string(result, "fix", finding->fix);
	cli_emit(call, result);
}

static void emit_all(struct cli_call *call, const struct probe *probe, struct names *names,
		     const struct verdict *verdict)
{
	struct json_object *summary = render_result("summary");

	probe_for_each_node(node, probe) {
		cli_emit(call, render_probe_json(node, names));
		if (node->report.claim.size)
			cli_emit(call, render_claim_json(&node->report.claim));
	}
	for (int i = 0; i < verdict->count; i++)
		emit_finding(call, &verdict->findings[i]);
	render_put_number(summary, "functions", probe->count);
	render_put_number(summary, "errors", verdict->tally[PROBE_ERROR]);
	render_put_number(summary, "warnings", verdict->tally[PROBE_WARNING]);
	render_put_number(summary, "notes", verdict->tally[PROBE_NOTE]);
	cli_emit(call, summary);
}

/* The command is never broken across lines, so that it can be pasted. */
static void print_finding(const struct probe_finding *finding)
{
	char text[sizeof(finding->message) + TEXT_SIZE];

	scnprintf(text, sizeof(text), "%s [%s]", finding->message, finding->rule);
	render_probe_row(stdout, tc_probe_severity_name(finding->severity),
			 shades[finding->severity], text);
	printf("%*s%s%s%s\n", PROBE_LABEL_WIDTH + 2, "", render_colour(COLOUR_GREEN), finding->fix,
	       render_colour(COLOUR_RESET));
}

/* A whole machine has many notes: one row names the functions of a rule. Returns how many. */
static int print_notes(const struct probe_finding *first, int left)
{
	char text[SZ_4K];
	int length = scnprintf(text, sizeof(text), "[%s]", first->rule), count = 0;

	for (; count < left && first[count].rule == first->rule; count++)
		if (count < NOTES_NAMED)
			length += scnprintf(text + length, sizeof(text) - length, " %s",
					    first[count].node->name);
	if (count > NOTES_NAMED)
		scnprintf(text + length, sizeof(text) - length, " and %d more",
			  count - NOTES_NAMED);
	render_probe_row(stdout, tc_probe_severity_name(PROBE_NOTE), shades[PROBE_NOTE], text);
	return count;
}

static void print_summary(const struct probe *probe, const struct verdict *verdict)
{
	unsigned int folded = probe->device ? 0 : verdict->tally[PROBE_NOTE];

	if (verdict->count)
		putchar('\n');
	if (!probe->device)
		printf("%u function%s: ", probe->count, plural(probe->count));
	for (enum probe_severity severity = 0; severity < NR_PROBE_SEVERITIES; severity++)
		printf("%s%u %s%s", severity ? ", " : "", verdict->tally[severity],
		       tc_probe_severity_name(severity), plural(verdict->tally[severity]));
	puts(folded ? "; 'probe DEVICE' explains its notes" : "");
	if (probe->type == TARGET_DUMP && verdict->count > folded)
		puts("The commands are for the machine that the dump came from.");
}

static void print_all(const struct probe *probe, struct names *names, const struct verdict *verdict)
{
	if (probe->device)
		render_probe(stdout, probe, names);
	for (int i = 0; i < verdict->count;) {
		if (!probe->device && verdict->findings[i].severity == PROBE_NOTE)
			i += print_notes(&verdict->findings[i], verdict->count - i);
		else
			print_finding(&verdict->findings[i++]);
	}
	print_summary(probe, verdict);
}

static void print_quietly(const struct verdict *verdict)
{
	for (int i = 0; i < verdict->count; i++)
		printf("%s %s %s\n", tc_probe_severity_name(verdict->findings[i].severity),
		       verdict->findings[i].rule, verdict->findings[i].node->name);
}

/* "No findings" means little if most of config space could not be read. */
static void warn_if_partial(const struct cli_call *call, const struct probe *probe)
{
	probe_for_each_node(node, probe) {
		if (!node->partial)
			continue;
		cli_warn(call, "only part of config space could be checked; %s",
			 probe->type == TARGET_DUMP ? "a whole dump comes from: sudo lspci -xxxx" :
						      "run as root to see the rest");
		return;
	}
}

static int show(struct cli_call *call, const struct probe *probe, struct tlpcraft_error *error)
{
	struct verdict verdict = {};
	struct names *names;

	verdict.count = tc_probe_check(probe, &verdict.findings, error);
	if (verdict.count < 0)
		return verdict.count;
	for (int i = 0; i < verdict.count; i++)
		verdict.tally[verdict.findings[i].severity]++;

	names = tc_names_open();
	if (cli_wants_json(call))
		emit_all(call, probe, names, &verdict);
	if (cli_wants_text(call) && call->flags.quiet)
		print_quietly(&verdict);
	else if (cli_wants_text(call))
		print_all(probe, names, &verdict);
	tc_names_close(names);
	free(verdict.findings);

	warn_if_partial(call, probe);
	if (verdict.tally[PROBE_ERROR])
		cli_raise(call, TLPCRAFT_FAILED);
	return 0;
}

static int probe_run(struct cli_call *call, struct tlpcraft_error *error)
{
	struct tlpcraft *tc = cli_target(call, error);
	struct tlpcraft_function device;
	struct probe *probe;
	int err;

	if (!tc)
		return -ENODEV;
	/* A shell can outlive a rescan, and it is the present state that is asked for. */
	tlpcraft_refresh(tc);
	err = call->argc ? cli_device(call, &device, error) : 0;
	if (err)
		return err;
	probe = tc_probe_gather(tc, cli_target_name(call->session), call->argc ? &device : NULL,
				error);
	if (!probe)
		return -EIO;
	/* A paste is often of one function, which then needs no naming. */
	if (probe->count == 1)
		probe->device = probe->nodes;
	err = show(call, probe, error);
	free(probe);
	return err;
}

static const struct cli_command tc_probe_command = {
	.name = "probe",
	.arguments = "[DEVICE]",
	.summary = "show how a device and its path are set up, and what is wrong",
	.help =
	"Makes config reads and nothing else. Shows identity, BARs, each hop from the root, the\n"
	"transaction-layer features and logged errors; then findings, each with its evidence and\n"
	"the command that fixes it. Without DEVICE, shows the findings of the whole machine.\n"
	"Exits with 1 if a finding is an error. -q prints a line for each: severity, rule, device.\n"
	"\n"
	"Examples:\n"
	"  tlpcraft probe 03:00.0\n"
	"  sudo tlpcraft -t sysfs probe\n"
	"  tlpcraft -t dump:lspci.txt probe 03:00.0\n",
	.group = CLI_GROUP_DEVICES,
	.max_args = 1,
	.takes_device = true,
	.run = probe_run,
};

CLI_COMMAND(tc_probe_command);
