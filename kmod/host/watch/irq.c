// SPDX-License-Identifier: GPL-2.0-only
/*
 * Reporting MSIs. The kernel's own event gives only a number, which passes from function to
 * function. Here, in the interrupt, its descriptor still tells whose it is and what was programmed.
 * INTx is left out: functions share a line, and Linux does not know which of them pulled it.
 */
#include <linux/interrupt.h>
#include <linux/irq.h>
#include <linux/msi.h>

#include "host/watch/watch.h"

static struct tracepoint *handler_entry;

static void report(const struct msi_desc *desc, unsigned int nth)
{
	struct pci_dev *pdev = to_pci_dev(desc->dev);
	u64 address = (u64)desc->msg.address_hi << 32 | desc->msg.address_lo;
	const struct host_watch *watch;

	/* The vectors of MSI have one descriptor, and differ in the low bits of its data. */
	list_for_each_entry_rcu(watch, &host_watches, node)
		if (host_watch_covers(watch, pdev->bus, pdev->devfn))
			trace_tlpcraft_watch_msi(watch->number, pci_dev_id(pdev),
						 pdev->msix_enabled, desc->msi_index + nth, address,
						 desc->msg.data | nth);
}

/* Intel's VMD gathers the MSIs below it, and calls the handlers of all that may have sent one. */
static bool is_relayed(struct irq_data *data)
{
	const char *chip = irq_data_get_irq_chip(data)->name;

	return chip && str_has_prefix(chip, "VMD");
}

static void handler_entered(void *unused, int irq, struct irqaction *action)
{
	const struct msi_desc *desc;
	struct irq_data *data;

	rcu_read_lock();
	data = irq_get_irq_data(irq);
	desc = data ? irq_data_get_msi_desc(data) : NULL;
	/* One interrupt calls each handler that shares its vector. */
	if (desc && dev_is_pci(desc->dev) && action == irq_data_to_desc(data)->action &&
	    !is_relayed(data))
		report(desc, irq - desc->irq);
	rcu_read_unlock();
}

static void find_handler_entry(struct tracepoint *tracepoint, void *unused)
{
	if (!strcmp(tracepoint->name, "irq_handler_entry"))
		handler_entry = tracepoint;
}

int host_watch_irqs(void)
{
	for_each_kernel_tracepoint(find_handler_entry, NULL);
	if (!handler_entry)
		return -EOPNOTSUPP;
	return tracepoint_probe_register(handler_entry, handler_entered, NULL);
}

/* host_exit() waits for the calls that are under way. */
void host_unwatch_irqs(void)
{
	tracepoint_probe_unregister(handler_entry, handler_entered, NULL);
}
