// SPDX-License-Identifier: GPL-2.0-only
/*
 * Why no interrupt has come. Only registers that the specification defines are read, so looking
 * changes nothing. The first cause that is found is the one told.
 */
#include <tlpcraft/place.h>

#include "lib/base/upstream.h"
#include "lib/ops/claim/silence.h"
#include "lib/regs/register.h"

#define RECLAIM	"release it, and claim it again"

/**
 * struct silence - a wait that has timed out
 * @tc: the handle
 * @function: whose interrupt was wanted
 * @vector: which, or %TLPCRAFT_ANY_VECTOR
 * @name: the function's address
 * @report: its claim
 * @error: receives the cause
 */
struct silence {
	struct tlpcraft *tc;
	const struct tlpcraft_function *function;
	u32 vector;
	char name[DEVICE_TEXT_SIZE];
	struct tlpcraft_report report;
	struct tlpcraft_error *error;
};

static __printf(3, 4) bool blame(const struct silence *silence, const char *fix, const char *format,
				 ...)
{
	struct tlpcraft_error *error = silence->error;
	size_t length = strlen(error->message);
	va_list args;

	length += scnprintf(error->message + length, sizeof(error->message) - length, ": ");
	va_start(args, format);
	vsnprintf(error->message + length, sizeof(error->message) - length, format, args);
	va_end(args);
	tc_error_fix(error, 0, "%s", fix);
	return true;
}

/* All ones if it cannot be read, as on a bus. */
static u32 read_range(struct tlpcraft *tc, const struct tlpcraft_range *range)
{
	struct tlpcraft_error ignored;
	u8 bytes[4];

	if (tlpcraft_read(tc, NULL, range, bytes, &ignored))
		return U32_MAX;
	return tc_register_from_bytes(bytes, range->size);
}

static u32 get(const struct silence *silence, const char *name)
{
	struct tlpcraft_error ignored;
	struct tlpcraft_place place;

	if (tlpcraft_resolve(silence->tc, silence->function, name, NULL, &place, &ignored))
		return U32_MAX;
	return read_range(silence->tc, &place.range);
}

static u32 command_and_status(struct tlpcraft *tc, const struct tlpcraft_function *function)
{
	return read_range(tc,
			  &(struct tlpcraft_range){ function, TLPCRAFT_NO_BAR, PCI_COMMAND, 4 });
}

static bool is_gone(const struct silence *silence)
{
	char fix[TLPCRAFT_TEXT_SIZE];

	scnprintf(fix, sizeof(fix), "look for the cause with: tlpcraft probe %s", silence->name);
	return command_and_status(silence->tc, silence->function) == U32_MAX &&
	       blame(silence, fix, "it does not answer");
}

static bool is_asleep(const struct silence *silence)
{
	u32 control = get(silence, "CAP_PM+4.w");

	return control != U32_MAX && control & PCI_PM_CTRL_STATE_MASK &&
	       blame(silence, RECLAIM, "it is in D%u, where it sends no requests",
		     control & PCI_PM_CTRL_STATE_MASK);
}

/* An MSI is a write like any other, so each bridge on the way must pass it too. */
static bool has_master_off(const struct silence *silence)
{
	struct tlpcraft_function at = *silence->function;
	char name[DEVICE_TEXT_SIZE], fix[TLPCRAFT_TEXT_SIZE];
	const struct tlpcraft_function *above;
	struct tlpcraft_error ignored;

	while (command_and_status(silence->tc, &at) & PCI_COMMAND_MASTER) {
		if (tc_handle_list(silence->tc, TLPCRAFT_ANY_ID, &ignored))
			return false;
		above = tc_device_by_index(silence->tc, at.parent);
		if (!above)
			return false;
		at = *above;
	}
	scnprintf(fix, sizeof(fix), "turn it on with: tlpcraft write %s%s COMMAND.BusMaster 1",
		  at.flags & TLPCRAFT_FN_BRIDGE && silence->tc->type == TARGET_HOST ? "--force " :
										      "",
		  tc_device_text(&at, name));
	return blame(silence, fix, "Bus Master of %s is off, which stops DMA and MSI", name);
}

/* The kernel masks each vector that it has not given to the claim. */
static bool blame_mask(const struct silence *silence, u32 vector, bool pending)
{
	char fix[TLPCRAFT_TEXT_SIZE];

	if (vector < silence->report.claim.vectors)
		return (silence->vector == TLPCRAFT_ANY_VECTOR || silence->vector == vector) &&
		       blame(silence, "unmask it; or " RECLAIM, "vector %u is masked%s", vector,
			     pending ? ", and has one pending" : "");
	scnprintf(fix, sizeof(fix), RECLAIM " with --vectors %u", vector + 1);
	return pending && blame(silence, fix, "vector %u has one pending, but is masked, since %s",
				vector, "the claim does not have it");
}

static bool has_msi_off(const struct silence *silence)
{
	u32 flags = get(silence, "CAP_MSI+2.w"), masked, pending;
	bool wide = flags & PCI_MSI_FLAGS_64BIT;

	if (!(flags & PCI_MSI_FLAGS_ENABLE))
		return blame(silence, RECLAIM, "MSI Enable is clear, as after a reset");
	if (!(flags & PCI_MSI_FLAGS_MASKBIT))
		return false;
	masked = get(silence, wide ? "CAP_MSI+10.l" : "CAP_MSI+c.l");
	pending = get(silence, wide ? "CAP_MSI+14.l" : "CAP_MSI+10.l");
	for (; masked; masked &= masked - 1)
		if (blame_mask(silence, __ffs(masked), pending & BIT(__ffs(masked))))
			return true;
	return false;
}

/* A DW of the table or the Pending Bit Array, whose register @where gives BAR and offset */
static u32 read_msix(const struct silence *silence, u32 where, u32 offset)
{
	return read_range(silence->tc, &(struct tlpcraft_range){
		silence->function, where & PCI_MSIX_TABLE_BIR,
		(where & PCI_MSIX_TABLE_OFFSET) + offset, 4 });
}

static bool has_msix_off(const struct silence *silence)
{
	u32 flags = get(silence, "CAP_MSIX+2.w"), table = get(silence, "CAP_MSIX+4.l");
	u32 array = get(silence, "CAP_MSIX+8.l"), pending = 0;

	if (!(flags & PCI_MSIX_FLAGS_ENABLE))
		return blame(silence, RECLAIM, "MSI-X Enable is clear, as after a reset");
	if (flags & PCI_MSIX_FLAGS_MASKALL)
		return blame(silence, "clear it; or " RECLAIM,
			     "Function Mask has every vector masked");
	for (u32 i = 0; i <= (flags & PCI_MSIX_FLAGS_QSIZE); i++, pending >>= 1) {
		u32 control = PCI_MSIX_ENTRY_CTRL_MASKBIT;

		if (i % 32 == 0)
			pending = read_msix(silence, array, i / 8);
		if (i < silence->report.claim.vectors)
			control = read_msix(silence, table,
					    i * PCI_MSIX_ENTRY_SIZE + PCI_MSIX_ENTRY_VECTOR_CTRL);
		if (control == U32_MAX || pending == U32_MAX)
			return false;
		if (control & PCI_MSIX_ENTRY_CTRL_MASKBIT && blame_mask(silence, i, pending & 1))
			return true;
	}
	return false;
}

/* On the host, the module itself sets Interrupt Disable while the function asserts INTx. */
static bool has_intx_off(const struct silence *silence)
{
	u32 both = command_and_status(silence->tc, silence->function);
	bool asserted = both >> 16 & PCI_STATUS_INTERRUPT,
	     disabled = both & PCI_COMMAND_INTX_DISABLE;
	bool on_host = silence->tc->type == TARGET_HOST;
	char fix[TLPCRAFT_TEXT_SIZE];

	if (asserted && disabled == on_host)
		return blame(silence, "acknowledge the last one in the device's own registers",
			     "INTx is still asserted");
	scnprintf(fix, sizeof(fix), "clear it with: tlpcraft write %s COMMAND 0:0x%x",
		  silence->name, PCI_COMMAND_INTX_DISABLE);
	if (disabled)
		return blame(silence, fix, "Interrupt Disable is set, so INTx is masked");
	return asserted && blame(silence, "try MSI, if it has that",
				 "it asserts INTx, but the platform does not deliver that");
}

static bool has_fault(const struct silence *silence)
{
	const struct tlpcraft_report *report = &silence->report;
	const struct tlpcraft_dma_fault *latest = report->fault;
	char text[UPSTREAM_TEXT_SIZE];

	if (!report->nr_faults)
		return false;
	for (unsigned int i = 1; i < report->nr_faults; i++)
		if (tlpcraft_dma_is_known(&report->fault[i]) &&
		    report->fault[i].time_ns > latest->time_ns)
			latest = &report->fault[i];
	return blame(silence, "if that was this transfer, check each address that it was given",
		     "earlier, %s", tc_dma_fault_text(&report->claim, latest, text));
}

static bool has_mode_off(const struct silence *silence)
{
	switch (silence->report.claim.irq) {
	case TLPCRAFT_IRQ_MSIX:
		return has_msix_off(silence);
	case TLPCRAFT_IRQ_MSI:
		return has_msi_off(silence);
	case TLPCRAFT_IRQ_INTX:
		return has_intx_off(silence);
	default:
		return blame(silence,
			     "poll a register or the buffer; or " RECLAIM " with another --irq",
			     "its claim has no vectors");
	}
}

int tc_claim_explain_silence(struct tlpcraft *tc, const struct tlpcraft_function *function,
			     u32 vector, struct tlpcraft_error *error)
{
	struct silence silence = { tc, function, vector, .error = error };
	int err = tlpcraft_claim_get(tc, function, &silence.report, error);

	if (err)
		return err;
	tc_error_set(error, 0, TLPCRAFT_FAILED, "timeout", "no interrupt came from %s",
		     tc_device_text(function, silence.name));
	if (is_gone(&silence) || is_asleep(&silence) || has_mode_off(&silence) ||
	    has_master_off(&silence) || has_fault(&silence))
		return -ETIMEDOUT;
	blame(&silence,
	      vector != TLPCRAFT_ANY_VECTOR && silence.report.claim.vectors > 1 ?
	      "see whether it came on another vector, by leaving VECTOR out" :
	      "see whether the device was told to raise one, or give a longer --timeout",
	      "Bus Master is on, %s is enabled, and no blocked DMA was reported",
	      tlpcraft_irq_title(silence.report.claim.irq));
	return -ETIMEDOUT;
}
