/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Watching what Linux does to a function. A watch makes no access of its own, and reports
 * through the tlpcraft_watch_* tracepoints:
 *
 *	file.c		its life, which is that of a file
 *	bus.c		gives buses the config operations of wrapper.c, which call config.c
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
 * @node: in host_watches, once @started
 * @rcu: frees it
 * @number: marks its events
 * @domain: of the function, which need not exist
 * @id: of the function
 * @started: its file has been written to
 */
struct host_watch {
	struct list_head node;
	struct rcu_head rcu;
	u32 number;
	u32 domain;
	u16 id;
	bool started;
};

/* file.c. Read under RCU or under the lock there, which those of bus.c and irq.c need too. */
extern struct list_head host_watches;
bool host_watch_covers(const struct host_watch *watch, struct pci_bus *bus, unsigned int devfn);

/* bus.c */
int host_watch_check_buses(const struct host_watch *watch);
int host_watch_wrap(const struct host_watch *watch);
void host_watch_unwrap(const struct host_watch *watch);
void host_watch_leave_buses(void);

/* wrapper.c */
struct pci_ops *host_watch_inner(struct pci_ops *ops);
struct pci_ops *host_watch_outer(struct pci_ops *ops);

/**
 * struct host_watch_call - a call of a wrapper's read or write, which has not returned
 * @from: its return address
 * @frame: its stack frame
 */
struct host_watch_call {
	unsigned long from;
	const void *frame;
};

#define HOST_WATCH_THIS_CALL	(&(struct host_watch_call){ _RET_IP_, __builtin_frame_address(0) })

/* config.c */
extern struct notifier_block host_watch_module_notifier;
/* Under RCU */
void host_watch_config(struct pci_bus *bus, unsigned int devfn,
		       const struct tlpcraft_config_access *access,
		       const struct host_watch_call *call);

/* function.c */
extern struct notifier_block host_watch_notifier;
void host_watch_describe(struct host_watch *watch);

/* irq.c */
int host_watch_irqs(void);
void host_unwatch_irqs(void);

#endif /* HOST_WATCH_WATCH_H */
