// SPDX-License-Identifier: GPL-2.0-only
/* The rules of a claim that hold on every target. */
#include "target/claim.h"

/* Low, for devices with few address bits; but not 0, which is where a forgotten register leads. */
#define DEFAULT_ADDRESS	SZ_1M

#define ASKED_FLAGS	(TLPCRAFT_CLAIM_AT | TLPCRAFT_CLAIM_NO_IOMMU)

static const struct {
	const char *name;
	const char *title;
} modes[] = {
	[TLPCRAFT_IRQ_ANY] = { "any", "interrupt" },
	[TLPCRAFT_IRQ_MSIX] = { "msix", "MSI-X" },
	[TLPCRAFT_IRQ_MSI] = { "msi", "MSI" },
	[TLPCRAFT_IRQ_INTX] = { "intx", "INTx" },
	[TLPCRAFT_IRQ_NONE] = { "none", "none" },
};

/* As typed */
const char *tlpcraft_irq_name(unsigned int mode)
{
	return mode < ARRAY_SIZE(modes) ? modes[mode].name : "unknown";
}

/* As in a sentence */
const char *tlpcraft_irq_title(unsigned int mode)
{
	return mode < ARRAY_SIZE(modes) ? modes[mode].title : "unknown";
}

int tlpcraft_irq_by_name(const char *name)
{
	for (int mode = 0; mode < (int)ARRAY_SIZE(modes); mode++)
		if (!strcasecmp(name, modes[mode].name) ||
		    (mode && !strcasecmp(name, modes[mode].title)))
			return mode;
	return -EINVAL;
}

const char *tlpcraft_dma_name(unsigned int kind)
{
	static const char *const names[] = { "read", "write", "dropped", "suspected", "unlisted" };

	return kind < ARRAY_SIZE(names) ? names[kind] : "unknown";
}

/* Why no function could be given this claim, or NULL. */
const char *tlpcraft_claim_objection(const struct tlpcraft_claim *wanted)
{
	if (wanted->flags & ~ASKED_FLAGS || wanted->pad || wanted->irq > TLPCRAFT_IRQ_NONE)
		return "the claim has a flag, a mode or padding that is not known";
	if (wanted->size > TLPCRAFT_MAX_BUFFER)
		return "a buffer holds at most 1G";
	if (wanted->address && !(wanted->flags & TLPCRAFT_CLAIM_AT))
		return "an address needs the flag AT";
	if (!IS_ALIGNED(wanted->address, SZ_4K))
		return "a buffer begins at a multiple of 0x1000";
	if (wanted->dma_bits && (wanted->dma_bits < TLPCRAFT_MIN_DMA_BITS || wanted->dma_bits > 64))
		return "a function has from 12 to 64 address bits";
	if (wanted->vectors > TLPCRAFT_MAX_VECTORS)
		return "a function has at most 2048 vectors";
	if (wanted->vectors > 1 && wanted->irq == TLPCRAFT_IRQ_INTX)
		return "INTx has one vector";
	if (wanted->vectors && wanted->irq == TLPCRAFT_IRQ_NONE)
		return "a claim without interrupts has no vectors";
	return NULL;
}

/* The room that the reply needs */
size_t tlpcraft_claim_room(const struct tlpcraft_claim_call *call)
{
	return tlpcraft_record_room(sizeof(struct tlpcraft_claim)) +
	       TLPCRAFT_MAX_DMA_FAULTS * tlpcraft_record_room(sizeof(struct tlpcraft_dma_fault)) +
	       (call->command == TLPCRAFT_CMD_TAKE_IRQ ? TLPCRAFT_MAX_TAKEN : 0) *
	       tlpcraft_record_room(sizeof(struct tlpcraft_interrupt)) +
	       tlpcraft_record_room(call->data ? 0 : call->size);
}

/* Fills in @claim from what is asked for. */
enum tlpcraft_reason tlpcraft_claim_begin(struct tlpcraft_claim *claim,
					  const struct tlpcraft_claim_call *call, u32 page_size,
					  struct tlpcraft_cause *cause)
{
	*claim = call->wanted;
	claim->size = ALIGN(claim->size ?: (u64)TLPCRAFT_DEFAULT_BUFFER, (u64)page_size);
	claim->serial = 0;
	claim->domain = call->domain;
	claim->id = call->id;
	claim->group = TLPCRAFT_NO_GROUP;
	claim->pin = 0;
	if (IS_ALIGNED(claim->address, page_size))
		return TLPCRAFT_REASON_NONE;
	return tlpcraft_because(cause, TLPCRAFT_REASON_BUFFER_UNALIGNED, "", page_size, 0);
}

/* Settles mode and vectors. @has gives the function's vectors in each mode; an errno means none. */
enum tlpcraft_reason tlpcraft_claim_choose_irq(struct tlpcraft_claim *claim,
					       const int has[TLPCRAFT_IRQ_NONE],
					       struct tlpcraft_cause *cause)
{
	int wanted = claim->vectors ?: 1, most = 0;

	for (int mode = TLPCRAFT_IRQ_MSIX; mode < TLPCRAFT_IRQ_NONE; mode++) {
		if (claim->irq != TLPCRAFT_IRQ_ANY && claim->irq != mode)
			continue;
		most = max_t(int, most, has[mode]);
		if (most >= wanted) {
			claim->irq = mode;
			claim->vectors = wanted;
			return TLPCRAFT_REASON_NONE;
		}
	}
	if (claim->vectors || (claim->irq != TLPCRAFT_IRQ_ANY && claim->irq != TLPCRAFT_IRQ_NONE))
		return tlpcraft_because(cause, most ? TLPCRAFT_REASON_TOO_FEW_VECTORS :
						      TLPCRAFT_REASON_NO_IRQ_MODE,
					tlpcraft_irq_title(claim->irq), most, wanted);
	claim->irq = TLPCRAFT_IRQ_NONE;
	return TLPCRAFT_REASON_NONE;
}

bool tlpcraft_claim_overlaps(const struct tlpcraft_claim *claim, u64 first, u64 last,
			     const char *what, struct tlpcraft_cause *cause)
{
	return first <= last && claim->address <= last &&
	       first <= claim->address + (claim->size - 1) &&
	       tlpcraft_because(cause, TLPCRAFT_REASON_ADDRESS_RESERVED, what, first, last);
}

/**
 * tlpcraft_claim_place() - check the address that was asked for, or choose the lowest free one
 * @claim: the claim
 * @highest: the last address that the IOMMU can translate
 * @obstacle: finds what the buffer would overlap
 * @context: for @obstacle
 * @cause: receives the details of a refusal
 *
 * Return: the reason for a refusal, or 0.
 */
enum tlpcraft_reason tlpcraft_claim_place(struct tlpcraft_claim *claim, u64 highest,
					  tlpcraft_obstacle_fn *obstacle, void *context,
					  struct tlpcraft_cause *cause)
{
	bool chosen = claim->flags & TLPCRAFT_CLAIM_AT;
	u64 reach;

	claim->dma_bits = claim->dma_bits ?: 64;
	reach = GENMASK_ULL(claim->dma_bits - 1, 0);
	if (!chosen)
		claim->address = DEFAULT_ADDRESS;
	for (u64 last = min_t(u64, highest, reach);
	     claim->address <= last && claim->size - 1 <= last - claim->address;) {
		if (!obstacle(context, cause))
			return TLPCRAFT_REASON_NONE;
		if (chosen)
			return TLPCRAFT_REASON_ADDRESS_RESERVED;
		if (cause->arg[1] >= ALIGN_DOWN(last, DEFAULT_ADDRESS))
			break;
		claim->address = ALIGN(cause->arg[1] + 1, (u64)DEFAULT_ADDRESS);
	}
	cause->arg[2] = claim->address;
	return tlpcraft_because(cause, TLPCRAFT_REASON_OUT_OF_REACH,
				highest < reach ? "the IOMMU translates" : "its address bits allow",
				min_t(u64, highest, reach), claim->size);
}

/* Whether the vector and the bytes that @call names are the claim's. */
enum tlpcraft_reason tlpcraft_claim_check_call(const struct tlpcraft_claim *claim,
					       const struct tlpcraft_claim_call *call,
					       struct tlpcraft_cause *cause)
{
	if (call->vector != TLPCRAFT_ANY_VECTOR && call->vector >= claim->vectors)
		return tlpcraft_because(cause, TLPCRAFT_REASON_NO_SUCH_VECTOR, "", call->vector,
					claim->vectors);
	cause->arg[2] = call->size;
	if (call->offset > claim->size || call->size > claim->size - call->offset)
		return tlpcraft_because(cause, TLPCRAFT_REASON_PAST_BUFFER_END, "", call->offset,
					claim->size);
	return TLPCRAFT_REASON_NONE;
}
