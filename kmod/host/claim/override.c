// SPDX-License-Identifier: GPL-2.0-only
/*
 * driver_override, which has moved from struct pci_dev to struct device, in stable kernels too.
 * The callers hold the device lock.
 */
#include "host/claim/claim.h"

#ifdef HAVE_DEVICE_SET_DRIVER_OVERRIDE

bool host_has_override(struct pci_dev *pdev)
{
	return device_has_driver_override(&pdev->dev);
}

int host_set_override(struct pci_dev *pdev)
{
	return device_set_driver_override(&pdev->dev, host_driver.name);
}

void host_clear_override(struct pci_dev *pdev)
{
	if (device_match_driver_override(&pdev->dev, &host_driver.driver) > 0)
		device_set_driver_override(&pdev->dev, "");
}

#else

bool host_has_override(struct pci_dev *pdev)
{
	return pdev->driver_override;
}

/* driver_set_override() does the same, but would wait for the device lock without a limit. */
int host_set_override(struct pci_dev *pdev)
{
	pdev->driver_override = kstrdup(host_driver.name, GFP_KERNEL);
	return pdev->driver_override ? 0 : -ENOMEM;
}

void host_clear_override(struct pci_dev *pdev)
{
	if (!pdev->driver_override || strcmp(pdev->driver_override, host_driver.name))
		return;
	kfree(pdev->driver_override);
	pdev->driver_override = NULL;
}

#endif
