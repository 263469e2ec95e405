// SPDX-License-Identifier: GPL-2.0-only
/* Reporting a config access, and who made it. This runs in any context. */
#include <linux/kallsyms.h>
#include <linux/stacktrace.h>

#include "host/watch/watch.h"

#define MAX_FRAMES	12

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

/* False for an accessor. Without kallsyms there is only an address, which we do not give away. */
static bool name_frame(unsigned long frame, char name[KSYM_SYMBOL_LEN])
{
	/* A return address may lie just past the end of its function. */
	sprint_symbol_no_offset(name, frame - 1);
	/* Without the module, and the compiler's ".part.0" and the like */
	name[str_has_prefix(name, "0x") ? 0 : strcspn(name, " .")] = '\0';
	return !is_accessor(name);
}

/* From the wrapper's own @caller upwards. Tail calls make the depth vary, so names decide. */
static void name_caller(unsigned long caller, char name[KSYM_SYMBOL_LEN])
{
	unsigned long frames[MAX_FRAMES];
	unsigned int count, i = 0;

	if (name_frame(caller, name))
		return;
	count = stack_trace_save(frames, MAX_FRAMES, 0);
	while (i < count && frames[i] != caller)
		i++;
	while (++i < count)
		if (name_frame(frames[i], name))
			return;
	name[0] = '\0';
}

void host_watch_config(struct pci_bus *bus, unsigned int devfn,
		       const struct tlpcraft_config_access *access, unsigned long caller)
{
	const struct host_watch *watch;
	char name[KSYM_SYMBOL_LEN];

	list_for_each_entry_rcu(watch, &host_watches, node) {
		if (!host_watch_covers(watch, bus, devfn))
			continue;
		name_caller(caller, name);
		trace_tlpcraft_watch_config(watch->number, PCI_DEVID(bus->number, devfn), access,
					    name);
	}
}
