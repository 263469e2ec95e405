// SPDX-License-Identifier: GPL-2.0-only
/* Enables the MSI of edu without being its driver, as the kernel does for an AMD IOMMU. */
#include <linux/module.h>
#include <linux/pci.h>

static struct pci_dev *edu;

static int __init msi_init(void)
{
	int err;

	edu = pci_get_device(0x1234, 0x11e8, NULL);
	err = edu ? pci_set_power_state(edu, PCI_D0) ?: pci_enable_msi(edu) : -ENODEV;
	if (err)
		pci_dev_put(edu);
	return err;
}
module_init(msi_init);

static void __exit msi_exit(void)
{
	pci_disable_msi(edu);
	pci_dev_put(edu);
}
module_exit(msi_exit);

MODULE_DESCRIPTION("Enable the MSI of a function that has no driver");
MODULE_LICENSE("GPL");
