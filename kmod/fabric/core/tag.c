// SPDX-License-Identifier: GPL-2.0-only
/*
 * Tags. A completion identifies its request only by Requester ID and Tag, so that pair must be
 * unique among outstanding requests. A function with no free tag cannot send a read.
 */
#include "fabric/core/config.h"

u32 fabric_nr_tags(const struct fabric_node *node)
{
	if (fabric_reg(node, FABRIC_DEVCTL2) & FABRIC_DEVCTL2_10BIT_TAGS)
		return FABRIC_NR_TAGS - 256;
	return fabric_reg(node, FABRIC_DEVCTL) & PCI_EXP_DEVCTL_EXT_TAG ? 256 : 32;
}

static u32 bucket_of(u16 requester, u16 tag)
{
	return ((requester * 0x9e3779b1U >> 22) + tag) % FABRIC_NR_BUCKETS;
}

struct fabric_transaction *fabric_find_transaction(const struct fabric *fabric, u16 requester,
						   u16 tag)
{
	struct fabric_transaction *found = fabric->bucket[bucket_of(requester, tag)];

	while (found && (found->requester != requester || found->tag != tag))
		found = found->next_in_bucket;
	return found;
}

/* The lowest tag that @node can use as @requester, or -1 */
int fabric_find_free_tag(const struct fabric *fabric, const struct fabric_node *node, u16 requester)
{
	/* 10-bit tags start at 256, because an 8-bit completer returns the top two bits as 0. */
	u32 count = fabric_nr_tags(node), first = count > 256 ? 256 : 0, end = first + count;
	u32 word = first / 64;

	while (word < FABRIC_NR_TAGS / 64 && node->tags.busy[word] == U64_MAX)
		word++;
	for (; 64 * word < end; word++) {
		for (u64 idle = ~node->tags.busy[word]; idle; idle &= idle - 1) {
			u32 tag = 64 * word + __ffs64(idle);

			if (tag >= end)
				return -1;
			if (!fabric_find_transaction(fabric, requester, tag))
				return tag;
		}
	}
	return -1;
}

/* Makes @transaction outstanding under the requester and tag in its request. */
void fabric_tag_acquire(struct fabric *fabric, struct fabric_transaction *transaction)
{
	u16 requester = tlp_sender(&transaction->request), tag = tlp_tag(&transaction->request);
	struct fabric_transaction **bucket = &fabric->bucket[bucket_of(requester, tag)];
	struct fabric_tags *tags = &transaction->node->tags;

	transaction->next_in_bucket = *bucket;
	*bucket = transaction;
	transaction->requester = requester;
	transaction->tag = tag;
	transaction->outstanding = true;
	tags->outstanding++;

	/* A function that sends under several IDs can use one tag more than once. */
	transaction->holds_tag = !(tags->busy[tag / 64] & BIT_ULL(tag % 64));
	tags->busy[tag / 64] |= BIT_ULL(tag % 64);
}

void fabric_tag_release(struct fabric *fabric, struct fabric_transaction *transaction)
{
	u16 tag = transaction->tag;
	struct fabric_transaction **at = &fabric->bucket[bucket_of(transaction->requester, tag)];
	struct fabric_tags *tags = &transaction->node->tags;

	while (*at != transaction)
		at = &(*at)->next_in_bucket;
	*at = transaction->next_in_bucket;
	transaction->outstanding = false;
	tags->outstanding--;
	if (transaction->holds_tag)
		tags->busy[tag / 64] &= ~BIT_ULL(tag % 64);
}
