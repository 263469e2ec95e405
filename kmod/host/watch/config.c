// SPDX-License-Identifier: GPL-2.0-only
/*
 * Reporting a config access, and who made it: the first function on the stack that does more than
 * pass it on. Tail calls make its depth vary, so names decide. This runs in any context.
 */
#include <linux/hash.h>
#include <linux/kallsyms.h>
#include <linux/module.h>
#include <linux/stacktrace.h>

#include "host/watch/watch.h"

#if defined(CONFIG_X86) && defined(CONFIG_UNWINDER_ORC)
#include <asm/unwind.h>
#define UNWIND_FROM_CALL
#endif

#define MAX_FRAMES	12
#define SITE_BITS	6

/**
 * struct site - a return address that has been looked up, which takes longer than an access
 * @address: the address; 0 in an unused entry
 * @is_accessor: its function only passes an access on
 * @name: of that function
 */
static struct site {
	unsigned long address;
	bool is_accessor;
	char name[KSYM_SYMBOL_LEN];
} sites[1 << SITE_BITS];

/* Guards the sites. A name is valid only while this is held. */
static DEFINE_RAW_SPINLOCK(sites_lock);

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

/* Without kallsyms there is only an address, which we do not give away. */
static void look_up(struct site *site, unsigned long address)
{
	char *name = site->name;

	/* A return address may lie just past the end of its function. */
	sprint_symbol_no_offset(name, address - 1);
	/* Without the module, and the compiler's ".part.0" and the like */
	name[str_has_prefix(name, "0x") ? 0 : strcspn(name, " .")] = '\0';
	site->is_accessor = is_accessor(name);
	site->address = address;
}

/* NULL for an accessor */
static const char *name_of(unsigned long address)
{
	struct site *site = &sites[hash_long(address, SITE_BITS)];

	if (site->address != address)
		look_up(site, address);
	return site->is_accessor ? NULL : site->name;
}

#ifdef UNWIND_FROM_CALL
/*
 * Each step of the ORC unwinder searches a table. stack_trace_save() would take a step for each
 * of our own frames, so we give the unwinder the registers that the accessor had there.
 */
static const char *name_above(const struct host_watch_call *call)
{
	const struct stack_frame *frame = call->frame;
	struct pt_regs regs = {
		.ip = call->from,
		.sp = (unsigned long)(frame + 1),
		.bp = (unsigned long)frame->next_frame,
		.cs = __KERNEL_CS,
	};
	struct unwind_state state;
	unsigned long address;

	unwind_start(&state, current, &regs, NULL);
	for (; (address = unwind_get_return_address(&state)); unwind_next_frame(&state)) {
		const char *name = name_of(address);

		if (name)
			return name;
	}
	return "";
}
#else
static const char *name_above(const struct host_watch_call *call)
{
	unsigned long frames[MAX_FRAMES];
	unsigned int count = stack_trace_save(frames, MAX_FRAMES, 0), i = 0;
	const char *name = NULL;

	while (i < count && frames[i] != call->from)
		i++;
	while (!name && ++i < count)
		name = name_of(frames[i]);
	return name ?: "";
}
#endif

static void report(u32 number, u16 id, const struct tlpcraft_config_access *access,
		   const struct host_watch_call *call)
{
	unsigned long flags;

	/* An NMI must not wait for a lock whose owner it may have interrupted. */
	if (!in_nmi()) {
		raw_spin_lock_irqsave(&sites_lock, flags);
	} else if (!raw_spin_trylock_irqsave(&sites_lock, flags)) {
		trace_tlpcraft_watch_config(number, id, access, "");
		return;
	}
	trace_tlpcraft_watch_config(number, id, access, name_of(call->from) ?: name_above(call));
	raw_spin_unlock_irqrestore(&sites_lock, flags);
}

void host_watch_config(struct pci_bus *bus, unsigned int devfn,
		       const struct tlpcraft_config_access *access,
		       const struct host_watch_call *call)
{
	const struct host_watch *watch;

	list_for_each_entry_rcu(watch, &host_watches, node)
		if (host_watch_covers(watch, bus, devfn))
			report(watch->number, PCI_DEVID(bus->number, devfn), access, call);
}

/* A new module may get the addresses of one that has gone. */
static int forget_sites(struct notifier_block *block, unsigned long state, void *module)
{
	if (state != MODULE_STATE_COMING)
		return NOTIFY_DONE;
	raw_spin_lock_irq(&sites_lock);
	for (size_t i = 0; i < ARRAY_SIZE(sites); i++)
		sites[i].address = 0;
	raw_spin_unlock_irq(&sites_lock);
	return NOTIFY_OK;
}

struct notifier_block host_watch_module_notifier = { .notifier_call = forget_sites };
