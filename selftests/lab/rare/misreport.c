// SPDX-License-Identifier: GPL-2.0-only
/* Makes one DW of a function's config space read as told, while the function works on. */
#include <linux/module.h>
#include <linux/pci.h>

static ushort id, offset;
static uint value;
module_param(id, ushort, 0);
module_param(offset, ushort, 0);
module_param(value, uint, 0);

static struct pci_dev *pdev;
static struct pci_ops *sound_ops, ops;

static int misread(struct pci_bus *bus, unsigned int devfn, int where, int size, u32 *to)
{
	if (devfn != pdev->devfn || ALIGN_DOWN(where, 4) != offset)
		return sound_ops->read(bus, devfn, where, size, to);
	*to = value >> 8 * (where - offset) & GENMASK(8 * size - 1, 0);
	return PCIBIOS_SUCCESSFUL;
}

static int __init misreport_init(void)
{
	pdev = pci_get_domain_bus_and_slot(0, PCI_BUS_NUM(id), id & 0xff);
	if (!pdev)
		return -ENODEV;
	sound_ops = pdev->bus->ops;
	ops = *sound_ops;
	ops.read = misread;
	pci_bus_set_ops(pdev->bus, &ops);
	return 0;
}
module_init(misreport_init);

static void __exit misreport_exit(void)
{
	pci_bus_set_ops(pdev->bus, sound_ops);
	pci_dev_put(pdev);
}
module_exit(misreport_exit);

MODULE_DESCRIPTION("Falsify a config register of the lab");
MODULE_LICENSE("GPL");
