// SPDX-License-Identifier: GPL-2.0-only
/* tlpcraft claim: give a function a buffer for DMA, and count its interrupts. */
#include "cli/claim.h"
#include "lib/ops/claim/wanted.h"

static int claim_check(struct cli_call *call, struct tlpcraft_error *error)
{
	const struct settings settings = cli_settings(call);

	call->parsed = cli_alloc(call, sizeof(struct tlpcraft_claim));
	return tc_claim_parse(call->parsed, &settings, error);
}

static void show(struct cli_call *call, const struct tlpcraft_function *function,
		 const struct tlpcraft_claim *claim)
{
	bool dry = cli_flag(call, TLPCRAFT_F_DRY_RUN);
	char name[DEVICE_TEXT_SIZE];

	if (cli_wants_json(call))
		cli_emit(call, render_claim_json(claim));
	if (!cli_wants_text(call))
		return;
	if (!call->flags.quiet) {
		printf("%s %s\n", tc_device_text(function, name),
		       dry ? "would be claimed; this dry run has changed nothing" :
			     "is claimed, with decoding and Bus Master on");
		render_claim(stdout, claim);
	} else if (render_claim_has_address(claim)) {
		printf("0x%llx\n", claim->address);
	}
}

static int claim_run(struct cli_call *call, struct tlpcraft_error *error)
{
	struct tlpcraft_claim claim = *(const struct tlpcraft_claim *)call->parsed;
	struct cli_session *session = call->session;
	struct tlpcraft_function function;
	int err;

	err = cli_device(call, &function, error) ?:
	      tlpcraft_claim_make(session->tc, &call->flags.request, &function, &claim, error);
	if (err)
		return err;
	show(call, &function, &claim);
	if (session->tc->type == TARGET_SIM && !session->scripted &&
	    !cli_flag(call, TLPCRAFT_F_DRY_RUN))
		cli_warn(call, "sim ends with this command; to go on with it, use run or shell");
	return 0;
}

static const struct cli_option claim_options[] = {
	{ "buffer", 0, "SIZE", "the buffer's size, up to 1G; default 1M" },
	{ "at", 0, "ADDRESS",
	  "its bus address, in hex; default the lowest free one from 0x100000" },
	{ "dma-bits", 0, "N",
	  "the address bits that the device has; 32 is assumed without an IOMMU" },
	{ "irq", 0, "MODE", "msix, msi, intx or none; default the first that it has" },
	{ "vectors", 0, "N", "how many MSI-X or MSI vectors; default 1" },
	{ "no-iommu", 0, NULL,
	  "go ahead if there is no IOMMU; a wrong address can then hit anything" },
	{}
};

static const struct cli_command claim_command = {
	.name = "claim",
	.arguments = "DEVICE",
	.summary = "give a function a buffer for DMA, and count its interrupts",
	.help =
	"The function must have no driver. It gets a zeroed buffer, which is all that the IOMMU lets it\n"
	"reach, and its decoding and Bus Master are turned on. The claim lasts until 'release'.\n"
	"Then buffer+OFFSET is a PLACE, @buffer+OFFSET is a VALUE (its bus address), and 'irq' reports\n"
	"the interrupts. -q prints the address.\n"
	"\n"
	"Examples:\n"
	"  tlpcraft claim 05:00.0 --buffer 64K\n"
	"  tlpcraft write 05:00.0 buffer+8 0xfeedc0de\n"
	"  tlpcraft write 05:00.0 bar0+80.q @buffer\n"
	"  tlpcraft claim 03:00.0 --irq msix --vectors 4\n",
	.group = CLI_GROUP_DEVICES,
	.min_args = 1,
	.max_args = 1,
	.takes_device = true,
	.options = claim_options,
	.check = claim_check,
	.run = claim_run,
};

CLI_COMMAND(claim_command);
