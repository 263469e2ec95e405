// SPDX-License-Identifier: GPL-2.0-only
/* The claims that exist, and their references. */
#include "host/claim/claim.h"

static DEFINE_MUTEX(claims_lock);
static LIST_HEAD(claims);
static u64 last_serial;

/* Takes over the reference to @pdev if it succeeds. */
struct host_claim *host_claim_new(struct pci_dev *pdev)
{
	struct host_claim *claim = kzalloc(sizeof(*claim), GFP_KERNEL_ACCOUNT);

	if (!claim)
		return NULL;
	claim->pdev = pdev;
	kref_init(&claim->ref);
	mutex_init(&claim->lock);
	spin_lock_init(&claim->irq_lock);
	init_waitqueue_head(&claim->waiters);
	INIT_LIST_HEAD(&claim->node);
	INIT_LIST_HEAD(&claim->watcher);
	return claim;
}

static void free_claim(struct kref *ref)
{
	struct host_claim *claim = container_of(ref, struct host_claim, ref);

	host_claim_free_buffer(claim);
	kvfree(claim->vectors);
	iommu_group_put(claim->group);
	pci_dev_put(claim->pdev);
	mutex_destroy(&claim->lock);
	kfree(claim);
}

void host_claim_put(struct host_claim *claim)
{
	kref_put(&claim->ref, free_claim);
}

void host_claim_list(struct host_claim *claim)
{
	mutex_lock(&claims_lock);
	claim->info.serial = ++last_serial;
	list_add_tail(&claim->node, &claims);
	mutex_unlock(&claims_lock);
}

void host_claim_unlist(struct host_claim *claim)
{
	mutex_lock(&claims_lock);
	list_del_init(&claim->node);
	mutex_unlock(&claims_lock);
}

/* The function's claim, with a reference; or NULL. It may end at any time. */
struct host_claim *host_claim_find(u32 domain, u16 id)
{
	struct host_claim *claim, *found = NULL;

	mutex_lock(&claims_lock);
	list_for_each_entry(claim, &claims, node)
		if (claim->info.domain == domain && claim->info.id == id && READ_ONCE(claim->live))
			found = claim;
	if (found)
		kref_get(&found->ref);
	mutex_unlock(&claims_lock);
	return found;
}

/* Whether the buffer would overlap that of another function in the IOMMU group. */
bool host_claim_overlaps_another(const struct host_claim *claim, struct tlpcraft_cause *cause)
{
	const struct host_claim *other;
	bool overlaps = false;

	mutex_lock(&claims_lock);
	list_for_each_entry(other, &claims, node) {
		u64 first = other->info.address, last = first + other->info.size - 1;

		if (other->group == claim->group && !overlaps)
			overlaps = tlpcraft_claim_overlaps(&claim->info, first, last,
							   "another buffer of the group", cause);
	}
	mutex_unlock(&claims_lock);
	return overlaps;
}
