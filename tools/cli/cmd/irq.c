// SPDX-License-Identifier: GPL-2.0-only
/* tlpcraft irq: report a claimed function's interrupts, or wait for one. */
#include "cli/claim.h"
#include "cli/progress.h"
#include "lib/ops/claim/silence.h"
#include "tlp/text.h"

#define DEFAULT_TIMEOUT_NS	NS_PER_SECOND

/**
 * struct irq - one use of the command
 * @vector: the only one of interest, or %TLPCRAFT_ANY_VECTOR
 * @timeout_ns: how long to wait
 * @blocked: blocked DMA has been shown
 */
struct irq {
	u32 vector;
	u64 timeout_ns;
	bool blocked;
};

/* What matters most comes last, since that is what an "expect" looks at. */
static void show(struct cli_call *call, struct irq *irq, const struct tlpcraft_report *report)
{
	if (call->session->recorder)
		cli_record_report(call->session, report);
	cli_show_dma_faults(call, report, false);
	for (unsigned int i = 0; i < report->nr_interrupts; i++) {
		const struct tlpcraft_interrupt *interrupt = &report->interrupt[i];

		if (cli_wants_json(call))
			cli_emit(call, render_interrupt_json(&report->claim, interrupt));
		if (cli_wants_text(call) && call->flags.quiet)
			printf("%u %llu\n", interrupt->vector, interrupt->count);
		else if (cli_wants_text(call))
			render_interrupt(stdout, &report->claim, interrupt, call->flags.explain);
	}
	irq->blocked |= cli_show_dma_faults(call, report, true);
}

/* Blocked DMA is shown as it comes, but does not end the wait. */
static int collect(struct cli_call *call, const struct tlpcraft_function *function,
		   struct tlpcraft_error *error)
{
	struct tlpcraft *tc = call->session->tc;
	struct irq *irq = call->parsed;
	uint64_t left_ns = irq->timeout_ns;
	struct tlpcraft_report report;
	bool had_time;
	int err;

	do {
		had_time = left_ns;
		err = cli_progress_check(call, error) ?:
		      tlpcraft_claim_wait(tc, function, irq->vector, &left_ns, &report, error);
		if (err)
			return err == -EINTR ? cli_progress_check(call, error) ?: err : err;
		show(call, irq, &report);
	} while (!report.nr_interrupts && had_time);
	if (!report.nr_interrupts)
		return tc_claim_explain_silence(tc, function, irq->vector, error);

	/* A report holds only so many vectors. */
	for (int taken = TLPCRAFT_MAX_TAKEN;
	     !err && report.nr_interrupts == TLPCRAFT_MAX_TAKEN && taken < report.claim.vectors;
	     taken += TLPCRAFT_MAX_TAKEN) {
		err = tc_claim_take(tc, function, irq->vector, &report, error);
		show(call, irq, &report);
	}
	return err;
}

static int rehearse(struct cli_call *call, const struct tlpcraft_function *function,
		    struct tlpcraft_error *error)
{
	const struct irq *irq = call->parsed;
	struct tlpcraft_claim claim;
	int err = tc_claim_find(call->session->tc, &call->flags.request, function, &claim, error) ?:
		  tc_claim_check_vector(function, &claim, irq->vector, error);

	if (!err)
		cli_show_rehearsal(call, function, "asked for its interrupts");
	return err;
}

static int irq_run(struct cli_call *call, struct tlpcraft_error *error)
{
	const struct irq *irq = call->parsed;
	struct tlpcraft_function function;
	struct progress progress;
	int err = cli_device(call, &function, error);

	if (err || cli_flag(call, TLPCRAFT_F_DRY_RUN))
		return err ?: rehearse(call, &function, error);
	cli_progress_begin(&progress, call);
	err = collect(call, &function, error);
	cli_progress_end(&progress);
	if (!err && irq->blocked)
		cli_raise(call, TLPCRAFT_FAILED);
	return err;
}

static int irq_check(struct cli_call *call, struct tlpcraft_error *error)
{
	struct irq *irq = cli_alloc(call, sizeof(*irq));
	u64 vector = TLPCRAFT_ANY_VECTOR;

	call->parsed = irq;
	if (call->argc > 1 &&
	    (tlp_parse_count(call->argv[1], &vector) || vector >= TLPCRAFT_MAX_VECTORS)) {
		tc_error_input(error, "bad-number", "'%s' is not a vector", call->argv[1]);
		return tc_error_fix(error, -EINVAL,
				    "give a number from 0 to 2047, or none for all");
	}
	irq->vector = vector;
	irq->timeout_ns = DEFAULT_TIMEOUT_NS;
	return cli_option_duration(call, "timeout", &irq->timeout_ns, error);
}

static const struct cli_option irq_options[] = {
	{ "timeout", 0, "TIME", "how long to wait; default 1s" },
	{}
};

static const struct cli_command irq_command = {
	.name = "irq",
	.arguments = "DEVICE [VECTOR]",
	.summary = "report a claimed function's interrupts, or wait for one",
	.help =
	"Shows the interrupts that have come since it was last asked, or else waits for one. Each is\n"
	"shown as the MWr or Assert_INTx that it was, reconstructed from what was programmed for it.\n"
	"With VECTOR, other vectors keep their counts. -q prints a line for each: vector, count.\n"
	"Exits with 1 at the timeout, and if the IOMMU has blocked DMA since it was last asked.\n"
	"INTx is re-armed once you have acknowledged it in the device. On a fabric, time is virtual.\n"
	"\n"
	"Examples:\n"
	"  tlpcraft irq 05:00.0\n"
	"  tlpcraft irq 03:00.0 1 --timeout 10s\n",
	.group = CLI_GROUP_DEVICES,
	.min_args = 1,
	.max_args = 2,
	.takes_device = true,
	.options = irq_options,
	.check = irq_check,
	.run = irq_run,
};

CLI_COMMAND(irq_command);
