// SPDX-License-Identifier: GPL-2.0-only
/* A claim's record of blocked DMA. A device can fault without end, so repeats are counted. */
#include "target/claim.h"

/* The entries after these count one kind each, from TLPCRAFT_DMA_DROPPED on. */
#define NR_KNOWN	(TLPCRAFT_MAX_DMA_FAULTS - NR_COUNTS)
#define NR_COUNTS	(TLPCRAFT_DMA_UNLISTED + 1 - TLPCRAFT_DMA_DROPPED)

/* That of the same fault; else a free one, or the oldest that has been reported; else NULL. */
static struct tlpcraft_dma_entry *entry_for(struct tlpcraft_dma_faults *faults,
					    const struct tlpcraft_dma_fault *fault)
{
	struct tlpcraft_dma_entry *spare = NULL;

	for (struct tlpcraft_dma_entry *it = faults->entry; it < &faults->entry[NR_KNOWN]; it++) {
		if (!it->fault.count) {
			spare = it;
			break;
		}
		if (it->fault.address == fault->address && it->fault.kind == fault->kind &&
		    it->fault.requester == fault->requester)
			return it;
		if (!it->untaken && (!spare || it->fault.time_ns < spare->fault.time_ns))
			spare = it;
	}
	if (spare) {
		spare->fault = *fault;
		spare->fault.count = 0;
	}
	return spare;
}

void tlpcraft_dma_faults_add(struct tlpcraft_dma_faults *faults,
			     const struct tlpcraft_dma_fault *fault)
{
	bool known = tlpcraft_dma_is_known(fault);
	struct tlpcraft_dma_entry *entry = known ? entry_for(faults, fault) : NULL;

	if (!entry) {
		u8 kind = known ? TLPCRAFT_DMA_UNLISTED : fault->kind;

		entry = &faults->entry[NR_KNOWN + kind - TLPCRAFT_DMA_DROPPED];
		entry->fault.kind = kind;
	}
	entry->fault.count += fault->count;
	entry->fault.time_ns = fault->time_ns;
	entry->untaken += fault->count;
}

bool tlpcraft_dma_faults_untaken(const struct tlpcraft_dma_faults *faults)
{
	for (int i = 0; i < TLPCRAFT_MAX_DMA_FAULTS; i++)
		if (faults->entry[i].untaken)
			return true;
	return false;
}

/* Appends a DMA_FAULT for each; with @take, for those that have not been taken yet. */
void tlpcraft_dma_faults_put(struct tlpcraft_dma_faults *faults, bool take,
			     struct tlpcraft_reply *reply)
{
	for (int i = 0; i < TLPCRAFT_MAX_DMA_FAULTS; i++) {
		struct tlpcraft_dma_entry *it = &faults->entry[i];
		struct tlpcraft_dma_fault fault = it->fault;

		if (take)
			fault.count = it->untaken;
		if (fault.count &&
		    !tlpcraft_reply_put(reply, TLPCRAFT_A_DMA_FAULT, &fault, sizeof(fault)) && take)
			it->untaken = 0;
	}
}
