// SPDX-License-Identifier: GPL-2.0-only
/* Compares a BAR's register with the address that the kernel assigned. */
#include "host/function.h"

/* @number counts BARs, the ROM and VF BARs. Only a physical function has the last. */
struct tlpcraft_bar host_describe_bar(struct pci_dev *pdev, unsigned int number)
{
	struct tlpcraft_bar bar = {};
	unsigned long flags;

	if (number >= TLPCRAFT_VF_RESOURCES && !pdev->is_physfn)
		return bar;
	flags = pci_resource_flags(pdev, number);
	if (!(flags & (IORESOURCE_MEM | IORESOURCE_IO)))
		return bar;

	bar.size = pci_resource_len(pdev, number);
	bar.flags = (flags & IORESOURCE_IO ? TLPCRAFT_BAR_IO : TLPCRAFT_BAR_MEMORY) |
		    (flags & IORESOURCE_MEM_64 ? TLPCRAFT_BAR_64 : 0) |
		    (flags & IORESOURCE_PREFETCH ? TLPCRAFT_BAR_PREFETCH : 0) |
		    (flags & IORESOURCE_PCI_FIXED ? TLPCRAFT_BAR_FIXED : 0);
	if (host_bar_assigned(pdev, number))
		bar.address = pci_bus_address(pdev, number);
	else
		bar.flags |= TLPCRAFT_BAR_UNASSIGNED;
	return bar;
}

static u64 read_bar(struct pci_dev *pdev, u32 flags, unsigned int where)
{
	u32 low, high = 0;

	pci_read_config_dword(pdev, where, &low);
	if (flags & TLPCRAFT_BAR_64)
		pci_read_config_dword(pdev, where + 4, &high);
	low &= flags & TLPCRAFT_BAR_IO ? PCI_BASE_ADDRESS_IO_MASK : PCI_BASE_ADDRESS_MEM_MASK;
	return (u64)high << 32 | low;
}

/* If the BAR's register has lost its address, fills in the arguments of that reason. */
bool host_bar_moved(struct pci_dev *pdev, unsigned int bar, struct tlpcraft_cause *cause)
{
	unsigned int first = 0, where = PCI_BASE_ADDRESS_0;
	struct pci_dev *holder = pci_physfn(pdev);
	struct tlpcraft_bar assigned;
	u64 found;

	if (pdev->is_virtfn) {
		u16 sriov = pci_find_ext_capability(holder, PCI_EXT_CAP_ID_SRIOV);

		if (!sriov)
			return false;
		first = TLPCRAFT_VF_RESOURCES;
		where = sriov + PCI_SRIOV_BAR;
	}
	assigned = host_describe_bar(holder, first + bar);
	/* Legacy IDE ports and Enhanced Allocation have an address, but no register for it. */
	if (assigned.flags & TLPCRAFT_BAR_FIXED)
		return false;

	found = read_bar(holder, assigned.flags, where + 4 * bar);
	if (found == assigned.address)
		return false;
	cause->arg[0] = bar;
	cause->arg[1] = found;
	cause->arg[2] = assigned.address;
	return true;
}
