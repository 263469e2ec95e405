// SPDX-License-Identifier: GPL-2.0-only
/*
 * Tags. A completion names no address, only its requester and tag, so that pair must
 * be unique among the requests outstanding; and when a function's tags run out, so
 * do its reads.
 */
#include "fabric/core/config.h"

u32 fab_tag_pool_size(const struct fab_node *node)
{
	if (fab_reg(node, FAB_DEVCTL2) & FAB_DEVCTL2_10BIT_TAGS)
		return FAB_NR_TAGS - 256;
	return fab_reg(node, FAB_DEVCTL) & PCI_EXP_DEVCTL_EXT_TAG ? 256 : 32;
}

static u32 bucket_of(u16 requester, u16 tag)
{
	return ((requester * 0x9e3779b1U >> 22) + tag) % FAB_NR_BUCKETS;
}

struct fab_transaction *fab_find_transaction(const struct fabric *fabric, u16 requester, u16 tag)
{
	struct fab_transaction *found = fabric->bucket[bucket_of(requester, tag)];

	while (found && (found->requester != requester || found->tag != tag))
		found = found->next_in_bucket;
	return found;
}

/* The lowest tag that @node can use as @requester, or -1 */
int fab_free_tag(const struct fabric *fabric, const struct fab_node *node, u16 requester)
{
	/* 10-bit tags start at 256, because an 8-bit completer returns the top two bits as 0. */
	u32 count = fab_tag_pool_size(node), first = count > 256 ? 256 : 0;

	for (u32 word = first / 64; 64 * word < first + count; word++) {
		for (u64 idle = ~node->tags.busy[word]; idle; idle &= idle - 1) {
			u32 tag = 64 * word + __ffs64(idle);

			if (tag >= first + count)
				return -1;
			if (!fab_find_transaction(fabric, requester, tag))
				return tag;
		}
	}
	return -1;
}

/* Makes @transaction outstanding under the requester and tag in its request. */
void fab_tag_take(struct fabric *fabric, struct fab_transaction *transaction)
{
	u16 requester = tlp_requester(&transaction->request), tag = tlp_tag(&transaction->request);
	struct fab_transaction **bucket = &fabric->bucket[bucket_of(requester, tag)];
	struct fab_tags *tags = &transaction->node->tags;

	transaction->requester = requester;
	transaction->tag = tag;
	transaction->next_in_bucket = *bucket;
	*bucket = transaction;
	transaction->outstanding = true;
	tags->outstanding++;

	/* A function that sends under several IDs can use one tag more than once. */
	transaction->holds_tag = !(tags->busy[tag / 64] & BIT_ULL(tag % 64));
	tags->busy[tag / 64] |= BIT_ULL(tag % 64);
}

void fab_tag_release(struct fabric *fabric, struct fab_transaction *transaction)
{
	u16 tag = transaction->tag;
	struct fab_transaction **at = &fabric->bucket[bucket_of(transaction->requester, tag)];
	struct fab_tags *tags = &transaction->node->tags;

	while (*at != transaction)
		at = &(*at)->next_in_bucket;
	*at = transaction->next_in_bucket;
	transaction->outstanding = false;
	tags->outstanding--;
	if (transaction->holds_tag)
		tags->busy[tag / 64] &= ~BIT_ULL(tag % 64);
}
