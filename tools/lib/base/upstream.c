// SPDX-License-Identifier: GPL-2.0-only
/* What a claimed function has sent upstream, as far as it can be known: a TLP, or words. */
#include "lib/base/upstream.h"
#include "tlp/message.h"

void tc_interrupt_tlp(const struct tlpcraft_claim *claim,
		      const struct tlpcraft_interrupt *interrupt, struct tlp *tlp, u8 payload[4])
{
	/* The wires belong to the device, so their messages name function 0. */
	if (claim->irq == TLPCRAFT_IRQ_INTX) {
		tlp_init_message(tlp, TLP_MSG_ASSERT_INTA + (claim->pin - 1U) % 4, claim->id & ~7);
		return;
	}
	tlp_init_addressed(tlp, TLP_MWR, ALIGN_DOWN(interrupt->address, 4), 4);
	tlp->dw[1] |= FIELD_PREP(TLP_ID, claim->id);
	put_unaligned_le32(interrupt->data, payload);
	tlp->data = payload;
}

const char *tc_dma_fault_text(const struct tlpcraft_claim *claim,
			      const struct tlpcraft_dma_fault *fault, char text[UPSTREAM_TEXT_SIZE])
{
	bool write = fault->kind == TLPCRAFT_DMA_WRITE;
	const char *plural = fault->count == 1 ? "" : "s";
	char name[TLPCRAFT_NAME_SIZE];
	int at;

	tlpcraft_format_function(name, sizeof(name), claim->domain,
				 tlpcraft_dma_is_known(fault) ? fault->requester : claim->id);
	if (tc_dma_was_dropped(fault)) {
		scnprintf(text, UPSTREAM_TEXT_SIZE,
			  "the kernel dropped at least %llu report%s of blocked DMA, %s %s's",
			  fault->count, plural, tc_dma_is_error(fault) ? "probably" : "perhaps",
			  name);
		return text;
	}
	if (!tlpcraft_dma_is_known(fault)) {
		scnprintf(text, UPSTREAM_TEXT_SIZE, "the IOMMU blocked %llu more request%s of %s",
			  fault->count, plural, name);
		return text;
	}
	at = scnprintf(text, UPSTREAM_TEXT_SIZE,
		       "the IOMMU blocked a %s by %s %s the page at 0x%llx",
		       tlpcraft_dma_name(fault->kind), name, write ? "to" : "from", fault->address);
	if (fault->count > 1)
		scnprintf(text + at, UPSTREAM_TEXT_SIZE - at, " (%llu times)", fault->count);
	return text;
}

/* Its name as a finding */
const char *tc_dma_fault_rule(const struct tlpcraft_dma_fault *fault)
{
	return tc_dma_was_dropped(fault) ? "dma-fault-dropped" : "dma-fault";
}
