/* SPDX-License-Identifier: GPL-2.0-only */
/* The differences between kernels that only claims meet. Kbuild tests for each feature. */
#ifndef HOST_CLAIM_COMPAT_H
#define HOST_CLAIM_COMPAT_H

#include <linux/iommu.h>
#include <linux/irqdomain.h>
#include <linux/pci.h>

#ifndef HAVE_IOMMU_PAGING_DOMAIN_ALLOC
static inline struct iommu_domain *iommu_paging_domain_alloc(struct device *dev)
{
	return iommu_domain_alloc(dev->bus) ?: ERR_PTR(-ENOMEM);
}
#endif

/* iommu_map() got its gfp argument when iommu_map_atomic() went. */
static inline int host_map_page(struct iommu_domain *domain, unsigned long iova, struct page *page,
				gfp_t gfp)
{
	int access = IOMMU_READ | IOMMU_WRITE | IOMMU_CACHE;

#ifdef HAVE_IOMMU_MAP_ATOMIC
	return iommu_map(domain, iova, page_to_phys(page), PAGE_SIZE, access);
#else
	return iommu_map(domain, iova, page_to_phys(page), PAGE_SIZE, access, gfp);
#endif
}

static inline bool host_has_isolated_msi(struct device *dev, struct iommu_group *group)
{
#if !defined(CONFIG_IOMMU_API)
	return false;
#elif defined(HAVE_IOMMU_GROUP_HAS_ISOLATED_MSI)
	return iommu_group_has_isolated_msi(group);
#else
	return irq_domain_check_msi_remap() || device_iommu_capable(dev, IOMMU_CAP_INTR_REMAP);
#endif
}

#endif /* HOST_CLAIM_COMPAT_H */
