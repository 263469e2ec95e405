// SPDX-License-Identifier: GPL-2.0-only
/*
 * The buffer's memory. What a process may have mapped is freed with the claim's last reference,
 * so a mapping that outlives the claim keeps memory of its own.
 */
#include <linux/dma-mapping.h>
#include <linux/vmalloc.h>

#include "host/claim/claim.h"

/**
 * struct host_block - the buffer of a function without an IOMMU
 * @node: in the list of kept blocks, while no claim has it
 * @memory: as the kernel sees it
 * @address: on the bus
 * @size: in bytes
 * @domain: of the function that knows @address
 * @id: of that function
 * @kept: it is never freed, most often because the function may still write to it
 */
struct host_block {
	struct list_head node;
	void *memory;
	dma_addr_t address;
	size_t size;
	u32 domain;
	u16 id;
	bool kept;
};

static DEFINE_MUTEX(kept_lock);
static LIST_HEAD(kept_blocks);

static size_t nr_pages(const struct host_claim *claim)
{
	return claim->info.size >> PAGE_SHIFT;
}

static bool alloc_scattered(struct host_claim *claim)
{
	claim->pages = kvcalloc(nr_pages(claim), sizeof(*claim->pages), HOST_CLAIM_GFP);
	if (!claim->pages)
		return false;
	for (size_t i = 0; i < nr_pages(claim); i++) {
		claim->pages[i] = alloc_pages_node(dev_to_node(&claim->pdev->dev),
						   HOST_CLAIM_GFP | __GFP_HIGHMEM | __GFP_ZERO, 0);
		if (!claim->pages[i] || fatal_signal_pending(current))
			return false;
		cond_resched();
	}
	claim->memory = vmap(claim->pages, nr_pages(claim), VM_MAP, PAGE_KERNEL);
	return claim->memory;
}

/* The function's next claim gets its kept block, so that claims in a row do not use up RAM. */
static struct host_block *reuse_block(const struct tlpcraft_claim *info, u64 mask)
{
	struct host_block *block, *found = NULL;

	mutex_lock(&kept_lock);
	list_for_each_entry(block, &kept_blocks, node)
		if (block->domain == info->domain && block->id == info->id &&
		    block->size >= info->size && block->address + (info->size - 1) <= mask)
			found = block;
	if (found)
		list_del(&found->node);
	mutex_unlock(&kept_lock);
	if (found)
		memset(found->memory, 0, found->size);
	return found;
}

static struct host_block *new_block(struct device *dev, const struct tlpcraft_claim *info, u64 mask)
{
	struct host_block *block = kzalloc(sizeof(*block), GFP_KERNEL_ACCOUNT);
	u64 found_mask = dev->coherent_dma_mask;

	if (!block)
		return NULL;
	block->size = info->size;
	block->domain = info->domain;
	block->id = info->id;
	if (!dma_set_coherent_mask(dev, mask)) {
		block->memory = dma_alloc_coherent(dev, block->size, &block->address,
						   HOST_CLAIM_GFP);
		dma_set_coherent_mask(dev, found_mask);
	}
	if (block->memory)
		return block;
	kfree(block);
	return NULL;
}

static bool alloc_block(struct host_claim *claim)
{
	struct tlpcraft_claim *info = &claim->info;
	u64 mask = GENMASK_ULL(info->dma_bits - 1, 0);

	claim->block = reuse_block(info, mask) ?: new_block(&claim->pdev->dev, info, mask);
	if (!claim->block)
		return false;
	claim->memory = claim->block->memory;
	info->address = claim->block->address;
	return true;
}

enum tlpcraft_reason host_claim_alloc(struct host_claim *claim, struct tlpcraft_cause *cause)
{
	if (claim->group ? alloc_scattered(claim) : alloc_block(claim))
		return TLPCRAFT_REASON_NONE;
	return tlpcraft_because(cause, claim->group ? TLPCRAFT_REASON_NO_BUFFER :
						      TLPCRAFT_REASON_NO_CONTIGUOUS_BUFFER,
				"", claim->info.size, claim->info.dma_bits);
}

/* For a function without an IOMMU that may have work left */
void host_claim_keep_buffer(struct host_claim *claim)
{
	claim->block->kept = true;
	claim->info.flags |= TLPCRAFT_CLAIM_KEPT;
}

static void free_block(struct device *dev, struct host_block *block)
{
	if (block->kept) {
		mutex_lock(&kept_lock);
		list_add(&block->node, &kept_blocks);
		mutex_unlock(&kept_lock);
		return;
	}
	dma_free_coherent(dev, block->size, block->memory, block->address);
	kfree(block);
}

/*
 * Called while our driver is still bound. Where bus addresses are not physical ones, the kernel
 * forgets the difference at the unbind, and dma_free_coherent() would then free other pages.
 */
void host_claim_end_block(struct host_claim *claim)
{
	struct device *dev = &claim->pdev->dev;

	if (!claim->block)
		return;
	if (!claim->mmapped) {
		free_block(dev, claim->block);
		claim->block = NULL;
	} else if (dev->dma_range_map) {
		claim->block->kept = true;
	}
}

void host_claim_free_buffer(struct host_claim *claim)
{
	if (claim->block)
		free_block(&claim->pdev->dev, claim->block);
	if (!claim->pages)
		return;
	vunmap(claim->memory);
	/* Pages that the IOMMU failed to unmap are better lost than used again. */
	for (size_t i = 0; !claim->mapped && i < nr_pages(claim) && claim->pages[i]; i++) {
		__free_page(claim->pages[i]);
		cond_resched();
	}
	kvfree(claim->pages);
}

/* The caller has the claim's lock, and has seen that it is live. */
int host_claim_mmap(struct host_claim *claim, struct vm_area_struct *vma)
{
	claim->mmapped = true;
	if (claim->pages)
		return vm_map_pages(vma, claim->pages, nr_pages(claim));
	return dma_mmap_coherent(&claim->pdev->dev, vma, claim->memory, claim->block->address,
				 claim->info.size);
}

/* When the module goes, the kept blocks stay allocated until the next boot. */
void host_claim_forget_blocks(void)
{
	struct host_block *block, *next;

	list_for_each_entry_safe(block, next, &kept_blocks, node) {
		pr_notice("tlpcraft: keeping %zu bytes at %pad, which %04x:" TLP_ID_FMT
			  " may write\n",
			  block->size, &block->address, block->domain, TLP_ID_ARGS(block->id));
		kfree(block);
	}
}
