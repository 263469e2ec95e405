// SPDX-License-Identifier: GPL-2.0-only
/* tlpcraft probe: what config space says of a function and the path to it, and what is wrong. */
#include "cli/command.h"
#include "render/probe/probe.h"

static void emit(void *call, struct json_object *result)
{
	cli_emit(call, result);
}

static void print_all(const struct cli_call *call, const struct probe *probe, struct names *names,
		      const struct probe_verdict *verdict)
{
	bool routine = cli_option(call, "notes");

	if (call->flags.quiet) {
		render_probe_findings_quietly(stdout, verdict, routine);
		return;
	}
	if (probe->device)
		render_probe(stdout, probe, names);
	render_probe_findings(stdout, probe, verdict, routine);
}

static int show(struct cli_call *call, const struct probe *probe, struct tlpcraft_error *error)
{
	struct probe_verdict verdict;
	int err = tc_probe_check(probe, &verdict, error);
	struct names *names;

	if (err)
		return err;
	names = cli_names(call);
	if (cli_wants_json(call))
		render_probe_results(probe, &verdict, names, emit, call);
	if (cli_wants_text(call))
		print_all(call, probe, names, &verdict);
	free(verdict.findings);

	/* "No findings" means little if most of config space could not be read. */
	if (probe->partial)
		cli_warn(call, "only part of config space could be checked; %s",
			 probe->type == TARGET_DUMP ? "a whole dump comes from: sudo lspci -xxxx" :
						      "run as root to see the rest");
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
	if (!call->selection)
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

static const struct cli_option probe_options[] = {
	{ "notes", 0, NULL, "also show the notes that healthy machines have" },
	{}
};

static const struct cli_command tc_probe_command = {
	.name = "probe",
	.arguments = "[DEVICE]",
	.summary = "show how a device and its path are set up, and what is wrong",
	.help =
	"Only reads: config space, and what Linux has in sysfs. Shows identity, BARs, each hop from\n"
	"the root, the transaction-layer features, ASPM, ACS, the IOMMU group and the errors that\n"
	"were logged or counted; then findings, each with its evidence and the command that fixes\n"
	"it. Without DEVICE, shows the findings of the whole machine.\n"
	"Exits with 1 if a finding is an error. -q prints a line for each: severity, rule, device.\n"
	"\n"
	"Examples:\n"
	"  tlpcraft probe 03:00.0\n"
	"  sudo tlpcraft -t sysfs probe --notes\n"
	"  tlpcraft -t dump:lspci.txt probe 03:00.0\n",
	.group = CLI_GROUP_DEVICES,
	.max_args = 1,
	.options = probe_options,
	.many = MANY_EACH,
	.takes_device = true,
	.run = probe_run,
};

CLI_COMMAND(tc_probe_command);
