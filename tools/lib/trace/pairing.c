// SPDX-License-Identifier: GPL-2.0-only
/*
 * Pairing completions with requests. What a request is owed is worked out here
 * from the rules, and not with the helpers that our completers use, so that a
 * mistake in those cannot pass for correct.
 */
#include "lib/trace/pairing.h"

/* @pairing must be zeroed. */
void tc_pairing_init(struct pairing *pairing)
{
	TAILQ_INIT(&pairing->by_age);
}

static u32 bucket_of(u32 transaction)
{
	/* An odd multiplier spreads requesters, and keeps each one's tags side by side. */
	return ((transaction >> 10) * 40503 + (transaction & 1023)) % PAIRING_CAPACITY;
}

struct pending *tc_pairing_find(const struct pairing *pairing, u32 transaction)
{
	struct pending *pending;

	LIST_FOREACH(pending, &pairing->buckets[bucket_of(transaction)], chain)
		if (tc_transaction_of(&pending->request.tlp) == transaction)
			break;
	return pending;
}

void tc_pairing_remove(struct pairing *pairing, struct pending *pending)
{
	TAILQ_REMOVE(&pairing->by_age, pending, by_age);
	LIST_REMOVE(pending, chain);
	LIST_INSERT_HEAD(&pairing->spare, pending, chain);
	pairing->count--;
}

void tc_pairing_clear(struct pairing *pairing)
{
	while (pairing->count)
		tc_pairing_remove(pairing, tc_pairing_oldest(pairing));
}

static struct pending *take_entry(struct pairing *pairing)
{
	struct pending *pending;

	if (pairing->count == PAIRING_CAPACITY) {
		tc_pairing_remove(pairing, tc_pairing_oldest(pairing));
		pairing->forgotten++;
	}
	pending = LIST_FIRST(&pairing->spare);
	if (!pending)
		return &pairing->pool[pairing->used++];
	LIST_REMOVE(pending, chain);
	return pending;
}

/* A read is owed all from its first enabled byte to its last, and one byte if there is none. */
static void owe_memory_read(struct pending *pending, const struct tlp *read)
{
	bool all = tlp_st_replaces_enables(read);
	u32 first = all ? 0xf : FIELD_GET(TLP_FIRST_BE, read->dw[1]);
	u32 last = all ? 0xf : FIELD_GET(TLP_LAST_BE, read->dw[1]);
	u32 length = tlp_length(read);
	u32 lead = __ffs(first ?: 1);

	if (length == 1)
		last = first;
	pending->address = tlp_address(read) + lead;
	pending->owed = 4 * (length - 1) + __fls(last ?: 1) + 1 - lead;
}

/* The transaction must not be in the table. */
struct pending *tc_pairing_add(struct pairing *pairing, const struct trace_record *request)
{
	struct pending *pending = take_entry(pairing);
	const struct tlp *tlp = &request->tlp;

	*pending = (struct pending){ .request = *request, .owed = 4 };
	pending->request.tlp.cut |= tlp->data_size;
	pending->request.tlp.has_ecrc &= !tlp->data_size;
	pending->request.tlp.data_size = 0;
	pending->request.tlp.data = NULL;
	if (tlp_is_memory_read(tlp))
		owe_memory_read(pending, tlp);
	else if (tlp_family(tlp) == TLP_FAMILY_ATOMIC)
		pending->owed = tlp_payload_size(tlp) / (tlp->kind == TLP_CAS ? 2 : 1);

	TAILQ_INSERT_TAIL(&pairing->by_age, pending, by_age);
	LIST_INSERT_HEAD(&pairing->buckets[bucket_of(tc_transaction_of(tlp))], pending, chain);
	pairing->count++;
	return pending;
}

/**
 * tc_pending_complete() - account for a completion
 * @pending: its request
 * @cpl: the completion
 *
 * Only the data that it carries counts, not what its header claims, so that one
 * wrong Byte Count does not put the completions after it in the wrong.
 *
 * Return: whether it ends the request.
 */
bool tc_pending_complete(struct pending *pending, const struct tlp *cpl)
{
	u32 brought;

	pending->completions++;
	if (!tlp_is_memory_read(&pending->request.tlp) || !tlp_has_data(cpl) ||
	    tlp_status(cpl) != TLP_SC)
		return true;
	brought = min_t(u32, tlp_payload_size(cpl) - pending->address % 4, pending->owed);
	pending->address += brought;
	pending->owed -= brought;
	return !pending->owed;
}
