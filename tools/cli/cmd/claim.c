// SPDX-License-Identifier: GPL-2.0-only
/* tlpcraft claim: give a function a buffer for DMA, and count its interrupts. */
#include "cli/claim.h"
#include "tlp/text.h"

static int bad_option(const struct cli_call *call, const char *name, const char *wanted,
		      struct tlpcraft_error *error)
{
	tc_error_input(error, "bad-option", "--%s cannot be '%s'", name, cli_option(call, name));
	return tc_error_fix(error, -EINVAL, "give %s", wanted);
}

/* *@value stays 0 if the option is not given. */
static int take_count(const struct cli_call *call, const char *name, u64 least, u64 most,
		      u64 *value, struct tlpcraft_error *error)
{
	const char *text = cli_option(call, name);
	char wanted[TEXT_SIZE];

	*value = 0;
	if (!text || (!tlp_parse_count(text, value) && *value >= least && *value <= most))
		return 0;
	if (most == TLPCRAFT_MAX_BUFFER)
		return bad_option(call, name, "a size up to 1G, such as 64K", error);
	scnprintf(wanted, sizeof(wanted), "a number from %llu to %llu", least, most);
	return bad_option(call, name, wanted, error);
}

static int take_address(const struct cli_call *call, struct tlpcraft_claim *wanted,
			struct tlpcraft_error *error)
{
	const char *text = cli_option(call, "at");
	u64 address;

	if (!text)
		return 0;
	if (tlp_parse_hex(text, &address) || !IS_ALIGNED(address, SZ_4K))
		return bad_option(call, "at", "a bus address in hex that is a multiple of 0x1000",
				  error);
	wanted->address = address;
	wanted->flags |= TLPCRAFT_CLAIM_AT;
	return 0;
}

static int claim_check(struct cli_call *call, struct tlpcraft_error *error)
{
	struct tlpcraft_claim *wanted = cli_alloc(call, sizeof(*wanted));
	int mode = tlpcraft_irq_by_name(cli_option(call, "irq") ?: "any"), err;
	u64 size, bits, vectors;

	call->parsed = wanted;
	if (mode < 0)
		return bad_option(call, "irq", "msix, msi, intx or none", error);
	err = take_count(call, "buffer", 1, TLPCRAFT_MAX_BUFFER, &size, error) ?:
	      take_count(call, "dma-bits", TLPCRAFT_MIN_DMA_BITS, 64, &bits, error) ?:
	      take_count(call, "vectors", 1, TLPCRAFT_MAX_VECTORS, &vectors, error) ?:
	      take_address(call, wanted, error);
	if (err)
		return err;
	wanted->size = size;
	wanted->dma_bits = bits;
	wanted->vectors = vectors;
	wanted->irq = mode;
	wanted->flags |= cli_option(call, "no-iommu") ? TLPCRAFT_CLAIM_NO_IOMMU : 0;
	if (!tlpcraft_claim_objection(wanted))
		return 0;
	tc_error_input(error, "bad-option", "%s", tlpcraft_claim_objection(wanted));
	return tc_error_fix(error, -EINVAL, "leave --vectors out, or use --irq msix or --irq msi");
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
