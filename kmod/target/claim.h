/* SPDX-License-Identifier: GPL-2.0-only */
/* What claims have in common on every target: their commands, addresses and blocked DMA. */
#ifndef TARGET_CLAIM_H
#define TARGET_CLAIM_H

#include <linux/tlpcraft_claim.h>

#include "target/reason.h"
#include "target/record.h"

#define TLPCRAFT_MIN_DMA_BITS	12

/**
 * struct tlpcraft_lender - where a fabric in user space can get a claim's buffer
 * @lend: gives zeroed memory, or NULL
 * @give_back: takes it when the claim ends, by which time the lender may be gone
 */
struct tlpcraft_lender {
	void *(*lend)(struct tlpcraft_lender *lender, size_t size);
	void (*give_back)(void *memory, size_t size);
};

/**
 * struct tlpcraft_claim_call - one of the commands in linux/tlpcraft_claim.h
 * @command: which
 * @domain: the function's
 * @id: the function's
 * @flags: &enum tlpcraft_flag
 * @wanted: the claim to make
 * @lender: of its buffer, or NULL
 * @vector: the only one of interest, or %TLPCRAFT_ANY_VECTOR
 * @offset: in the buffer
 * @size: bytes to read or write there
 * @data: those to write
 * @rawio: the caller has CAP_SYS_RAWIO
 */
struct tlpcraft_claim_call {
	enum tlpcraft_cmd command;
	u32 domain;
	u16 id;
	u32 flags;
	struct tlpcraft_claim wanted;
	struct tlpcraft_lender *lender;
	u32 vector;
	u64 offset;
	u32 size;
	const void *data;
	bool rawio;
};

/**
 * struct tlpcraft_dma_faults - a claim's blocked DMA; all zero is empty
 * @entry: one for each requester, direction and page. Then one for each other kind.
 * @entry.fault: all of them since the claim was made
 * @entry.untaken: how many of those TAKE_IRQ has not reported
 */
struct tlpcraft_dma_faults {
	struct tlpcraft_dma_entry {
		struct tlpcraft_dma_fault fault;
		u64 untaken;
	} entry[TLPCRAFT_MAX_DMA_FAULTS];
};

/* Calls tlpcraft_claim_overlaps() for each range to keep clear of, until one gives true. */
typedef bool tlpcraft_obstacle_fn(void *context, struct tlpcraft_cause *cause);

/* A step of a claim returns 0, or a reason with the rest of @cause filled in. */
static inline enum tlpcraft_reason tlpcraft_because(struct tlpcraft_cause *cause,
						    enum tlpcraft_reason reason, const char *name,
						    u64 arg0, u64 arg1)
{
	scnprintf(cause->name, sizeof(cause->name), "%s", name);
	cause->arg[0] = arg0;
	cause->arg[1] = arg1;
	return reason;
}

static inline bool tlpcraft_wants_vector(const struct tlpcraft_claim_call *call, u32 vector)
{
	return call->vector == TLPCRAFT_ANY_VECTOR || call->vector == vector;
}

/* Whether it has a requester and a page */
static inline bool tlpcraft_dma_is_known(const struct tlpcraft_dma_fault *fault)
{
	return fault->kind <= TLPCRAFT_DMA_WRITE;
}

const char *tlpcraft_irq_name(unsigned int mode);
const char *tlpcraft_irq_title(unsigned int mode);
int tlpcraft_irq_by_name(const char *name);
const char *tlpcraft_dma_name(unsigned int kind);

const char *tlpcraft_claim_objection(const struct tlpcraft_claim *wanted);
size_t tlpcraft_claim_room(const struct tlpcraft_claim_call *call);
enum tlpcraft_reason tlpcraft_claim_begin(struct tlpcraft_claim *claim,
					  const struct tlpcraft_claim_call *call, u32 page_size,
					  struct tlpcraft_cause *cause);
enum tlpcraft_reason tlpcraft_claim_choose_irq(struct tlpcraft_claim *claim,
					       const int has[TLPCRAFT_IRQ_NONE],
					       struct tlpcraft_cause *cause);
bool tlpcraft_claim_overlaps(const struct tlpcraft_claim *claim, u64 first, u64 last,
			     const char *what, struct tlpcraft_cause *cause);
enum tlpcraft_reason tlpcraft_claim_place(struct tlpcraft_claim *claim, u64 highest,
					  tlpcraft_obstacle_fn *obstacle, void *context,
					  struct tlpcraft_cause *cause);
enum tlpcraft_reason tlpcraft_claim_check_call(const struct tlpcraft_claim *claim,
					       const struct tlpcraft_claim_call *call,
					       struct tlpcraft_cause *cause);

void tlpcraft_dma_faults_add(struct tlpcraft_dma_faults *faults,
			     const struct tlpcraft_dma_fault *fault);
bool tlpcraft_dma_faults_untaken(const struct tlpcraft_dma_faults *faults);
void tlpcraft_dma_faults_put(struct tlpcraft_dma_faults *faults, bool take,
			     struct tlpcraft_reply *reply);

#endif /* TARGET_CLAIM_H */
