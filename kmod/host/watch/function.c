// SPDX-License-Identifier: GPL-2.0-only
/*
 * What Linux knows of a watched function: enough to name its registers and to find its BARs.
 * Reading that from the function would add accesses, and would wake one that sleeps.
 */
#include "host/watch/watch.h"

static void report_capability(u32 number, struct pci_dev *pdev, u16 capability, u16 offset,
			      u16 flags)
{
	if (offset)
		trace_tlpcraft_watch_capability(number, pci_dev_id(pdev), capability, offset,
						flags);
}

static void report_capabilities(u32 number, struct pci_dev *pdev)
{
	report_capability(number, pdev, PCI_CAP_ID_PM, pdev->pm_cap, 0);
	report_capability(number, pdev, PCI_CAP_ID_MSI, pdev->msi_cap, 0);
	report_capability(number, pdev, PCI_CAP_ID_MSIX, pdev->msix_cap, 0);
	report_capability(number, pdev, PCI_CAP_ID_EXP, pdev->pcie_cap, pcie_caps_reg(pdev));
	report_capability(number, pdev, PCI_EXT_CAP_ID_ACS, pdev->acs_cap, 0);
#ifdef CONFIG_PCIEAER
	report_capability(number, pdev, PCI_EXT_CAP_ID_ERR, pdev->aer_cap, 0);
#endif
#ifdef CONFIG_PCIE_DPC
	report_capability(number, pdev, PCI_EXT_CAP_ID_DPC, pdev->dpc_cap, 0);
#endif
}

/* A new function's BARs may yet be moved, so they are reported again for each driver. */
static void report_bars(u32 number, struct pci_dev *pdev)
{
	for (unsigned int bar = 0; bar <= PCI_ROM_RESOURCE; bar++) {
		const struct resource *res = &pdev->resource[bar];

		if (res->start && resource_type(res) == IORESOURCE_MEM &&
		    !(res->flags & (IORESOURCE_UNSET | IORESOURCE_ROM_SHADOW)))
			trace_tlpcraft_watch_bar(number, pci_dev_id(pdev), bar, res->start,
						 pci_bus_address(pdev, bar), resource_size(res));
	}
}

static void report(const struct host_watch *watch, struct pci_dev *pdev, const char *action)
{
	const struct device_driver *driver = READ_ONCE(pdev->dev.driver);

	if (!host_watch_covers(watch, pdev->bus, pdev->devfn))
		return;
	trace_tlpcraft_watch_function(watch->number, pci_dev_id(pdev), pdev->hdr_type,
				      pdev->is_virtfn, action, driver ? driver->name : "");
	if (!strcmp(action, "removed"))
		return;
	report_capabilities(watch->number, pdev);
	report_bars(watch->number, pdev);
}

/* A driver's module is freed only after a grace period. */
static int report_present(struct device *dev, void *watch)
{
	rcu_read_lock();
	report(watch, to_pci_dev(dev), "present");
	rcu_read_unlock();
	return 0;
}

void host_watch_describe(struct host_watch *watch)
{
	bus_for_each_dev(&pci_bus_type, NULL, watch, report_present);
}

static const char *action_name(unsigned long event)
{
	switch (event) {
	case BUS_NOTIFY_ADD_DEVICE:
		return "added";
	case BUS_NOTIFY_REMOVED_DEVICE:
		return "removed";
	case BUS_NOTIFY_BIND_DRIVER:
		return "binding";
	case BUS_NOTIFY_DRIVER_NOT_BOUND:
		return "declined";
	case BUS_NOTIFY_UNBIND_DRIVER:
		return "unbinding";
	default:
		return NULL;
	}
}

static int notified(struct notifier_block *block, unsigned long event, void *dev)
{
	const char *action = action_name(event);
	const struct host_watch *watch;

	if (!action)
		return NOTIFY_DONE;
	rcu_read_lock();
	list_for_each_entry_rcu(watch, &host_watches, node)
		report(watch, to_pci_dev(dev), action);
	rcu_read_unlock();
	return NOTIFY_OK;
}

struct notifier_block host_watch_notifier = { .notifier_call = notified };
