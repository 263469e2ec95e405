/* SPDX-License-Identifier: GPL-2.0-only */
/* What a claimed function has sent upstream, as far as it can be known: a TLP, or words. */
#ifndef LIB_BASE_UPSTREAM_H
#define LIB_BASE_UPSTREAM_H

#include "target/claim.h"

#define UPSTREAM_TEXT_SIZE	192

/* The MWr or Assert_INTx that an interrupt was. @tlp points at @payload. */
void tc_interrupt_tlp(const struct tlpcraft_claim *claim,
		      const struct tlpcraft_interrupt *interrupt, struct tlp *tlp, u8 payload[4]);
/* A sentence without its full stop. Of @claim, only the function is needed. */
const char *tc_dma_fault_text(const struct tlpcraft_claim *claim,
			      const struct tlpcraft_dma_fault *fault,
			      char text[UPSTREAM_TEXT_SIZE]);
const char *tc_dma_fault_rule(const struct tlpcraft_dma_fault *fault);

static inline bool tc_dma_was_dropped(const struct tlpcraft_dma_fault *fault)
{
	return fault->kind == TLPCRAFT_DMA_DROPPED || fault->kind == TLPCRAFT_DMA_SUSPECTED;
}

/* Another device that faults all the time must not fail every claim on the machine. */
static inline bool tc_dma_is_error(const struct tlpcraft_dma_fault *fault)
{
	return fault->kind != TLPCRAFT_DMA_DROPPED;
}

#endif /* LIB_BASE_UPSTREAM_H */
