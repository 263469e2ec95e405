/* SPDX-License-Identifier: GPL-2.0-only */
/* The differences between kernels that only claims meet. Kbuild tests for each feature. */
#ifndef HOST_CLAIM_COMPAT_H
#define HOST_CLAIM_COMPAT_H

#include <linux/iommu.h>
#include <linux/irqdomain.h>
#include <linux/pci.h>

/* The three functions for driver_override are called with the device lock held. */
#ifdef HAVE_DEVICE_SET_DRIVER_OVERRIDE

/* The kernel's inline functions for these two tests use guard(), which sparse misreads. */
static inline bool host_has_override(struct pci_dev *pdev)
{
	return READ_ONCE(pdev->dev.driver_override.name);
}

static inline int host_set_override(struct pci_dev *pdev, const struct device_driver *driver)
{
	return device_set_driver_override(&pdev->dev, driver->name);
}

static inline void host_clear_override(struct pci_dev *pdev, const struct device_driver *driver)
{
	struct device *dev = &pdev->dev;
	bool ours;

	spin_lock(&dev->driver_override.lock);
	ours = dev->driver_override.name && !strcmp(dev->driver_override.name, driver->name);
	spin_unlock(&dev->driver_override.lock);
	if (ours)
		device_set_driver_override(dev, "");
}

#else

static inline bool host_has_override(struct pci_dev *pdev)
{
	return pdev->driver_override;
}

/* driver_set_override() does the same, but would wait for the device lock without a limit. */
static inline int host_set_override(struct pci_dev *pdev, const struct device_driver *driver)
{
	pdev->driver_override = kstrdup(driver->name, GFP_KERNEL);
	return pdev->driver_override ? 0 : -ENOMEM;
}

static inline void host_clear_override(struct pci_dev *pdev, const struct device_driver *driver)
{
	if (!pdev->driver_override || strcmp(pdev->driver_override, driver->name))
		return;
	kfree(pdev->driver_override);
	pdev->driver_override = NULL;
}

#endif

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
