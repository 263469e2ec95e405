// SPDX-License-Identifier: GPL-2.0-only
/* Between what a claim reports and the notes that stand for it in a capture. */
#include "lib/trace/record.h"

struct trace_record tc_interrupt_note(const struct tlpcraft_claim *claim,
				      const struct tlpcraft_interrupt *interrupt)
{
	return (struct trace_record){
		.type = RECORD_INTERRUPT,
		.from = claim->id,
		.time_ns = interrupt->time_ns,
		.has_time = true,
		.upstream = { interrupt->count, interrupt->address, claim->domain,
			      claim->irq == TLPCRAFT_IRQ_INTX ? claim->pin : interrupt->data,
			      interrupt->vector, claim->irq },
	};
}

struct trace_record tc_dma_fault_note(const struct tlpcraft_claim *claim,
				      const struct tlpcraft_dma_fault *fault)
{
	return (struct trace_record){
		.type = RECORD_DMA_FAULT,
		.from = claim->id,
		.time_ns = fault->time_ns,
		.has_time = true,
		.upstream = { fault->count, fault->address, claim->domain, 0, fault->requester,
			      fault->kind },
	};
}

struct tlpcraft_claim tc_note_claim(const struct trace_record *note)
{
	return (struct tlpcraft_claim){
		.domain = note->upstream.domain,
		.id = note->from,
		.irq = note->upstream.kind,
		.pin = note->upstream.data,
	};
}

static u64 came_at(const struct trace_record *note)
{
	return note->time_ns - min_t(u64, note->duration_ns, note->time_ns);
}

struct tlpcraft_interrupt tc_note_interrupt(const struct trace_record *note)
{
	const struct upstream_note *it = &note->upstream;

	return (struct tlpcraft_interrupt){ it->count, came_at(note), it->address, it->data,
					    it->number };
}

struct tlpcraft_dma_fault tc_note_dma_fault(const struct trace_record *note)
{
	const struct upstream_note *it = &note->upstream;

	return (struct tlpcraft_dma_fault){ it->count, came_at(note), it->address, it->number,
					    it->kind };
}
