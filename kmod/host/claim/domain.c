// SPDX-License-Identifier: GPL-2.0-only
/*
 * The IOMMU. A domain of our own holds nothing but buffers, whatever the default domain is, and
 * so confines DMA under iommu=pt too. An IOMMU cannot tell a group's members apart, so the
 * claims in a group share one.
 */
#include "host/claim/claim.h"

static DEFINE_MUTEX(domains_lock);
static LIST_HEAD(domains);

/**
 * struct survey - a look at the group, before it is taken
 * @claim: the claim that wants it
 * @cause: receives what stands in the way
 * @strict: a driver that leaves DMA to others, as vfio-pci does, counts too
 * @reserved: the group's reserved regions
 */
struct survey {
	struct host_claim *claim;
	struct tlpcraft_cause *cause;
	bool strict;
	struct list_head reserved;
};

/* Without the member's lock; a driver's module is freed only after a grace period. */
static int blame_member(struct device *dev, void *context)
{
	const struct survey *survey = context;
	struct pci_dev *member = to_pci_dev(dev);
	const struct pci_driver *driver;
	bool in_use;

	if (!dev_is_pci(dev))
		return 0;
	rcu_read_lock();
	driver = READ_ONCE(member->driver);
	in_use = driver && driver != &host_driver &&
		 (!driver->driver_managed_dma || (survey->strict && !pci_is_bridge(member)));
	if (in_use) {
		survey->cause->function = pci_dev_id(member);
		tlpcraft_because(survey->cause, TLPCRAFT_REASON_GROUP_DRIVER, driver->name,
				 survey->claim->info.id, survey->claim->info.group);
	}
	rcu_read_unlock();
	return in_use;
}

static void free_regions(struct list_head *regions)
{
	struct iommu_resv_region *region, *next;

	list_for_each_entry_safe(region, next, regions, list)
		kfree(region);
}

static const char *region_name(const struct iommu_resv_region *region)
{
	if (region->type == IOMMU_RESV_MSI || region->type == IOMMU_RESV_SW_MSI)
		return "reserved for MSI";
	return "reserved by the platform";
}

/* A bridge does not pass a request up if its address is in one of the bridge's windows. */
static bool overlaps_window(const struct host_claim *claim, struct tlpcraft_cause *cause)
{
	for (struct pci_bus *bus = claim->pdev->bus; !pci_is_root_bus(bus); bus = bus->parent) {
		for (int i = 0; bus->self && i < PCI_BRIDGE_RESOURCE_NUM; i++) {
			struct resource *window = &bus->self->resource[PCI_BRIDGE_RESOURCES + i];
			struct pci_bus_region region;

			if (resource_type(window) != IORESOURCE_MEM || !window->parent)
				continue;
			pcibios_resource_to_bus(bus, &region, window);
			if (tlpcraft_claim_overlaps(&claim->info, region.start, region.end,
						    "a window of a bridge above", cause))
				return true;
		}
	}
	return false;
}

static bool find_obstacle(void *context, struct tlpcraft_cause *cause)
{
	const struct survey *survey = context;
	const struct iommu_resv_region *region;

	list_for_each_entry(region, &survey->reserved, list)
		if (region->type != IOMMU_RESV_DIRECT_RELAXABLE &&
		    tlpcraft_claim_overlaps(&survey->claim->info, region->start,
					    region->start + region->length - 1, region_name(region),
					    cause))
			return true;
	return overlaps_window(survey->claim, cause) ||
	       host_claim_overlaps_another(survey->claim, cause);
}

static enum tlpcraft_reason plan_without_iommu(struct tlpcraft_claim *info)
{
	if (!(info->flags & TLPCRAFT_CLAIM_NO_IOMMU))
		return TLPCRAFT_REASON_NO_IOMMU;
	if (info->flags & TLPCRAFT_CLAIM_AT)
		return TLPCRAFT_REASON_ADDRESS_NEEDS_IOMMU;
	info->dma_bits = info->dma_bits ?: 32;
	return TLPCRAFT_REASON_NONE;
}

/* Finds the group and an address for the buffer. Changes nothing but the claim. */
enum tlpcraft_reason host_claim_plan(struct host_claim *claim, struct tlpcraft_cause *cause)
{
	struct survey survey = { claim, cause, .reserved = LIST_HEAD_INIT(survey.reserved) };
	struct device *dev = &claim->pdev->dev;
	enum tlpcraft_reason reason;
	int err;

	claim->group = iommu_group_get(dev);
	if (!claim->group)
		return plan_without_iommu(&claim->info);

	claim->info.group = iommu_group_id(claim->group);
	claim->info.flags |= TLPCRAFT_CLAIM_CONFINED;
	if (host_has_isolated_msi(dev, claim->group))
		claim->info.flags |= TLPCRAFT_CLAIM_IRQ_CONFINED;
	if (!device_iommu_capable(dev, IOMMU_CAP_CACHE_COHERENCY))
		return TLPCRAFT_REASON_NOT_COHERENT;
	if (iommu_group_for_each_dev(claim->group, &survey, blame_member))
		return TLPCRAFT_REASON_GROUP_DRIVER;

	err = iommu_get_group_resv_regions(claim->group, &survey.reserved);
	reason = err ? host_claim_failed(cause, "list reserved regions", err) :
		       tlpcraft_claim_place(&claim->info, ULONG_MAX, find_obstacle, &survey, cause);
	free_regions(&survey.reserved);
	return reason;
}

/* Behind a bridge to conventional PCI, requests carry the ID of the bridge or of its bus. */
static int note_requesters(struct device *dev, void *context)
{
	struct pci_dev *member = to_pci_dev(dev);
	struct host_domain *domain = context;
	unsigned int devfn;

	if (!dev_is_pci(dev))
		return 0;
	__set_bit(pci_dev_id(member), domain->requesters);
	if (!pci_is_pcie(member) && !pci_is_root_bus(member->bus))
		__set_bit(PCI_DEVID(member->bus->number, 0), domain->requesters);
	if (member->dma_alias_mask)
		for_each_set_bit(devfn, member->dma_alias_mask, PCI_DEVFN(31, 7) + 1)
			__set_bit(PCI_DEVID(member->bus->number, devfn), domain->requesters);
	return 0;
}

/* On Arm an MSI is translated like any write, so the domain must be able to map the doorbell. */
static int prepare_msi(struct host_domain *domain)
{
	const struct iommu_resv_region *region, *window = NULL;
	LIST_HEAD(reserved);
	int err = iommu_get_group_resv_regions(domain->group, &reserved);

	list_for_each_entry(region, &reserved, list)
		if (region->type == IOMMU_RESV_SW_MSI)
			window = region;
	if (!err && window)
		err = iommu_get_msi_cookie(domain->iommu, window->start);
	free_regions(&reserved);
	/* The kernel was built for no interrupt controller that needs it. */
	return err == -ENODEV ? 0 : err;
}

static int attach(struct host_domain *domain, struct device *dev)
{
	int err;

	domain->iommu = iommu_paging_domain_alloc(dev);
	if (IS_ERR(domain->iommu))
		return PTR_ERR(domain->iommu);
	err = prepare_msi(domain) ?: iommu_group_claim_dma_owner(domain->group, domain);
	if (err)
		goto free;
	err = iommu_attach_group(domain->iommu, domain->group);
	if (!err)
		return 0;

	iommu_group_release_dma_owner(domain->group);
free:
	iommu_domain_free(domain->iommu);
	return err;
}

static struct host_domain *get_domain(struct host_claim *claim)
{
	struct host_domain *domain;
	int err;

	list_for_each_entry(domain, &domains, node)
		if (domain->group == claim->group)
			return domain;

	domain = kvzalloc(sizeof(*domain), HOST_CLAIM_GFP);
	if (!domain)
		return ERR_PTR(-ENOMEM);
	domain->group = claim->group;
	err = attach(domain, &claim->pdev->dev);
	if (err) {
		kvfree(domain);
		return ERR_PTR(err);
	}
	list_add(&domain->node, &domains);
	return domain;
}

static int join_domain(struct host_claim *claim)
{
	struct host_domain *domain;

	mutex_lock(&domains_lock);
	domain = get_domain(claim);
	if (!IS_ERR(domain)) {
		domain->users++;
		iommu_group_for_each_dev(claim->group, domain, note_requesters);
		claim->domain = domain;
	}
	mutex_unlock(&domains_lock);
	return PTR_ERR_OR_ZERO(domain);
}

static int map_buffer(struct host_claim *claim)
{
	for (; claim->mapped < claim->info.size; claim->mapped += PAGE_SIZE) {
		int err = host_map_page(claim->domain->iommu, claim->info.address + claim->mapped,
					claim->pages[claim->mapped / PAGE_SIZE], HOST_CLAIM_GFP);

		if (err)
			return err;
		cond_resched();
	}
	return 0;
}

/* Takes the group, if there is one, and lets it reach the buffer and nothing else. */
enum tlpcraft_reason host_claim_confine(struct host_claim *claim, struct tlpcraft_cause *cause)
{
	struct survey survey = { claim, cause, .strict = true };
	const struct iommu_domain_geometry *geometry;
	int err;

	if (!claim->group)
		return TLPCRAFT_REASON_NONE;
	err = join_domain(claim);
	if (err == -EPERM && iommu_group_for_each_dev(claim->group, &survey, blame_member))
		return TLPCRAFT_REASON_GROUP_DRIVER;
	if (err)
		return host_claim_failed(cause, "take the IOMMU group", err);

	/* Some IOMMUs tell how far they reach only once a domain is attached. */
	geometry = &claim->domain->iommu->geometry;
	if (claim->info.address + (claim->info.size - 1) > geometry->aperture_end)
		return tlpcraft_because(cause, TLPCRAFT_REASON_OUT_OF_REACH, "the IOMMU translates",
					geometry->aperture_end, claim->info.size);
	err = map_buffer(claim);
	if (err)
		return host_claim_failed(cause, "map the buffer", err);
	err = host_claim_watch(claim);
	return err ? host_claim_failed(cause, "watch for blocked DMA", err) : TLPCRAFT_REASON_NONE;
}

/* iommu_unmap() returns only when the IOMMU has forgotten the pages. */
void host_claim_leave_domain(struct host_claim *claim)
{
	struct host_domain *domain = claim->domain;

	if (!domain)
		return;
	if (claim->mapped)
		claim->mapped -= iommu_unmap(domain->iommu, claim->info.address, claim->mapped);
	claim->domain = NULL;

	mutex_lock(&domains_lock);
	if (!--domain->users) {
		iommu_detach_group(domain->iommu, domain->group);
		iommu_domain_free(domain->iommu);
		iommu_group_release_dma_owner(domain->group);
		list_del(&domain->node);
		kvfree(domain);
	}
	mutex_unlock(&domains_lock);
}
