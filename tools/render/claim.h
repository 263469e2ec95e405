/* SPDX-License-Identifier: GPL-2.0-only */
/* A claim, its interrupts and its blocked DMA, as text or as JSON. */
#ifndef RENDER_CLAIM_H
#define RENDER_CLAIM_H

#include "lib/base/upstream.h"
#include "render/json.h"

/* Without an IOMMU, only allocating the buffer tells its address, and a dry run does not. */
static inline bool render_claim_has_address(const struct tlpcraft_claim *claim)
{
	return claim->serial || claim->flags & TLPCRAFT_CLAIM_CONFINED;
}

/* What the claim gives, on indented lines */
void render_claim(FILE *out, const struct tlpcraft_claim *claim);
/* The same in a few words */
const char *render_claim_summary(const struct tlpcraft_claim *claim, char text[TEXT_SIZE]);
struct json_object *render_claim_json(const struct tlpcraft_claim *claim);
/* @flags are those of the claim as it ended. */
struct json_object *render_release_json(const struct tlpcraft_function *function, u32 flags);

/* "MSI-X vector 1 of 03:00.0, 3 times" */
const char *render_interrupt_text(const struct tlpcraft_claim *claim,
				  const struct tlpcraft_interrupt *interrupt, char text[TEXT_SIZE]);
void render_interrupt(FILE *out, const struct tlpcraft_claim *claim,
		      const struct tlpcraft_interrupt *interrupt, bool explain);
struct json_object *render_interrupt_json(const struct tlpcraft_claim *claim,
					  const struct tlpcraft_interrupt *interrupt);

/* Its rule as the reason, its words, and the next step. Of @claim, the size may be unknown: 0. */
void render_dma_fault(const struct tlpcraft_claim *claim, const struct tlpcraft_dma_fault *fault,
		      struct tlpcraft_error *words);
struct json_object *render_dma_fault_json(const struct tlpcraft_claim *claim,
					  const struct tlpcraft_dma_fault *fault);

#endif /* RENDER_CLAIM_H */
