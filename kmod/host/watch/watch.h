/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Watching what Linux does to a function. A watch makes no access of its own, and reports
 * through the tlpcraft_watch_* tracepoints:
 *
 *	file.c		its life, which is that of a file
 *	bus.c		wraps the config operations of buses, and config.c reports the accesses
 *	function.c	reports functions as they come, go and change drivers
 *	irq.c		reports their MSIs
 */
#ifndef HOST_WATCH_WATCH_H
#define HOST_WATCH_WATCH_H

#include <linux/pci.h>
#include <linux/rculist.h>

#include "tracepoints/watch.h"

/**
 * struct host_watch - one watcher's interest in a function, and in all that is below it
 * @node: in host_watches, while @root is set
 * @rcu: frees it
 * @root: the root bus above the function, with a reference; NULL until the watch starts
 * @number: marks its events
 * @domain: of the function, which need not exist
 * @id: of the function
 */
struct host_watch {
	struct list_head node;
	struct rcu_head rcu;
	struct pci_bus *root;
	u32 number;
	u32 domain;
	u16 id;
};

/* file.c. Read under RCU or under the lock there, which those of bus.c and irq.c need too. */
extern struct list_head host_watches;
bool host_watch_covers(const struct host_watch *watch, struct pci_bus *bus, unsigned int devfn);

/* bus.c: each is called while @watch is not in the list */
int host_watch_wrap(struct host_watch *watch);
void host_watch_unwrap(struct host_watch *watch);
void host_watch_leave_buses(void);

/* config.c */
void host_watch_config(struct pci_bus *bus, unsigned int devfn,
		       const struct tlpcraft_config_access *access);

/* function.c */
extern struct notifier_block host_watch_notifier;
void host_watch_describe(struct host_watch *watch);

/* irq.c */
int host_watch_irqs(void);
void host_unwatch_irqs(void);

#endif /* HOST_WATCH_WATCH_H */
