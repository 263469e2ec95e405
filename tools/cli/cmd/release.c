// SPDX-License-Identifier: GPL-2.0-only
/* tlpcraft release: end a claim. */
#include "cli/claim.h"

static void show(struct cli_call *call, const struct tlpcraft_function *function, u32 flags)
{
	char name[DEVICE_TEXT_SIZE];

	tc_device_text(function, name);
	if (cli_wants_json(call))
		cli_emit(call, render_release_json(function, flags));
	if (!cli_wants_text(call) || call->flags.quiet)
		return;
	printf("%s is released: it %s reset, and %s\n", name,
	       flags & TLPCRAFT_CLAIM_RESET ? "was" : "could not be",
	       flags & TLPCRAFT_CLAIM_STOPPED ? "Bus Master is off" :
						"Bus Master could not be seen to be off");
	if (flags & TLPCRAFT_CLAIM_KEPT)
		puts("  It may have DMA left to do, so its buffer is kept for its next claim.");
}

static int rehearse(struct cli_call *call, const struct tlpcraft_function *function,
		    struct tlpcraft_error *error)
{
	struct tlpcraft *tc = call->session->tc;
	struct tlpcraft_claim claim;
	int err = tc_claim_find(tc, &call->flags.request, function, &claim, error) ?:
		  tc_claim_rehearse(tc, function, (struct tlpcraft_claim){}, error);

	if (!err)
		cli_show_rehearsal(call, function, "released");
	return err;
}

/* What nobody has asked for with irq still belongs in a capture. */
static void record_the_rest(struct cli_call *call, const struct tlpcraft_function *function)
{
	struct tlpcraft_report report;
	struct tlpcraft_error ignored;

	for (int left = TLPCRAFT_MAX_VECTORS; left > 0; left -= TLPCRAFT_MAX_TAKEN) {
		if (tc_claim_take(call->session->tc, function, TLPCRAFT_ANY_VECTOR, &report,
				  &ignored))
			return;
		cli_record_report(call->session, &report);
		if (report.nr_interrupts < TLPCRAFT_MAX_TAKEN)
			return;
	}
}

static int release_run(struct cli_call *call, struct tlpcraft_error *error)
{
	struct tlpcraft_function function;
	struct tlpcraft_report report;
	int err = cli_device(call, &function, error);

	if (err || cli_flag(call, TLPCRAFT_F_DRY_RUN))
		return err ?: rehearse(call, &function, error);
	if (call->session->recorder)
		record_the_rest(call, &function);
	err = tlpcraft_claim_release(call->session->tc, &function, &report, error);
	if (err == -ENXIO)
		tc_error_fix(error, err, "see the claims with: tlpcraft list");
	if (err)
		return err;
	cli_show_dma_faults(call, &report, true);
	cli_show_dma_faults(call, &report, false);
	show(call, &function, report.claim.flags);
	return 0;
}

static const struct cli_command release_command = {
	.name = "release",
	.arguments = "DEVICE",
	.summary = "end a claim",
	.help =
	"Turns Bus Master off, resets the function if it has a reset of its own, and puts config\n"
	"space back as the claim found it. Shows the DMA that was blocked during the claim.\n"
	"\n"
	"Examples:\n"
	"  tlpcraft release 05:00.0\n",
	.group = CLI_GROUP_DEVICES,
	.min_args = 1,
	.max_args = 1,
	.takes_device = true,
	.many = MANY_EACH,
	.run = release_run,
};

CLI_COMMAND(release_command);
