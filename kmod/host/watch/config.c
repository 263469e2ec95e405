// SPDX-License-Identifier: GPL-2.0-only
/* Reporting a config access, and who made it. This runs in any context. */
#include <linux/kallsyms.h>
#include <linux/module.h>
#include <linux/stacktrace.h>

#include "host/watch/watch.h"

#define MAX_FRAMES	10

/* These only pass an access on. */
static const char *const accessors[] = {
	"pci_bus_read_config_", "pci_bus_write_config_",
	"pci_read_config_", "pci_write_config_",
	"pci_user_read_config_", "pci_user_write_config_",
	"pci_clear_and_set_config_", "pcie_capability_",
};

static bool is_accessor(const char *name)
{
	for (size_t i = 0; i < ARRAY_SIZE(accessors); i++)
		if (str_has_prefix(name, accessors[i]))
			return true;
	return false;
}

/* Tail calls make the depth vary, so frames are told apart by name. */
static void name_caller(char name[KSYM_SYMBOL_LEN])
{
	unsigned long frames[MAX_FRAMES];
	unsigned int count = stack_trace_save(frames, MAX_FRAMES, 0), i = 0;

	while (i < count && within_module(frames[i], THIS_MODULE))
		i++;
	for (; i < count; i++) {
		/* A return address may lie just past the end of its function. */
		sprint_symbol_no_offset(name, frames[i] - 1);
		/* Without the module, and the compiler's ".part.0" and the like */
		name[strcspn(name, " .")] = '\0';
		/* Without kallsyms there is only an address, which is not ours to give away. */
		if (!is_accessor(name) && !str_has_prefix(name, "0x"))
			return;
	}
	name[0] = '\0';
}

void host_watch_config(struct pci_bus *bus, unsigned int devfn,
		       const struct tlpcraft_config_access *access)
{
	const struct host_watch *watch;
	char caller[KSYM_SYMBOL_LEN];

	rcu_read_lock();
	list_for_each_entry_rcu(watch, &host_watches, node) {
		if (!host_watch_covers(watch, bus, devfn))
			continue;
		name_caller(caller);
		trace_tlpcraft_watch_config(watch->number, PCI_DEVID(bus->number, devfn), access,
					    caller);
	}
	rcu_read_unlock();
}
