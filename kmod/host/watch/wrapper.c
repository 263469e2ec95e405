// SPDX-License-Identifier: GPL-2.0-only
/* Config operations that stand in for a host bridge's own, and report each access. */
#include "host/watch/watch.h"

#define NR_WRAPPERS	8

/**
 * struct wrapper - stands in for one kind of operations
 * @ops: a copy of them, with this wrapper's own read and write
 * @inner: the originals; NULL while the wrapper is unused, and then never changed
 *
 * On x86 a config access takes no lock, so bus->ops may have changed by the time that it reaches
 * us. Each wrapper therefore has functions of its own, which know it without asking the bus.
 */
static struct wrapper {
	struct pci_ops ops;
	struct pci_ops *inner;
} wrappers[NR_WRAPPERS];

/* With PREEMPT_RT the inner operation may sleep on a spinlock, which only RCU proper waits for. */
static int wrapped_read(const struct wrapper *wrapper, struct pci_bus *bus, unsigned int devfn,
			int where, int size, u32 *value, const struct host_watch_call *call)
{
	struct tlpcraft_config_access access = { .offset = where, .size = size };
	int err;

	rcu_read_lock();
	err = wrapper->inner->read(bus, devfn, where, size, value);
	access.value = (err ? U32_MAX : *value) & GENMASK(8 * size - 1, 0);
	access.failed = err;
	host_watch_config(bus, devfn, &access, call);
	rcu_read_unlock();
	return err;
}

/* Reported first, so that it comes before whatever it sets off. */
static int wrapped_write(const struct wrapper *wrapper, struct pci_bus *bus, unsigned int devfn,
			 int where, int size, u32 value, const struct host_watch_call *call)
{
	const struct tlpcraft_config_access access = {
		.offset = where,
		.size = size,
		.value = value & GENMASK(8 * size - 1, 0),
		.write = true,
	};
	int err;

	rcu_read_lock();
	host_watch_config(bus, devfn, &access, call);
	err = wrapper->inner->write(bus, devfn, where, size, value);
	rcu_read_unlock();
	return err;
}

#define DEFINE_WRAPPER(n)									\
static int read_##n(struct pci_bus *bus, unsigned int devfn, int where, int size, u32 *value)	\
{												\
	return wrapped_read(&wrappers[(n)], bus, devfn, where, size, value,			\
			    HOST_WATCH_THIS_CALL);						\
}												\
static int write_##n(struct pci_bus *bus, unsigned int devfn, int where, int size, u32 value)	\
{												\
	return wrapped_write(&wrappers[(n)], bus, devfn, where, size, value,			\
			     HOST_WATCH_THIS_CALL);						\
}

#define ENTRIES(n)	{ .read = read_##n, .write = write_##n }

DEFINE_WRAPPER(0)
DEFINE_WRAPPER(1)
DEFINE_WRAPPER(2)
DEFINE_WRAPPER(3)
DEFINE_WRAPPER(4)
DEFINE_WRAPPER(5)
DEFINE_WRAPPER(6)
DEFINE_WRAPPER(7)

static const struct pci_ops entries[NR_WRAPPERS] = {
	ENTRIES(0), ENTRIES(1), ENTRIES(2), ENTRIES(3),
	ENTRIES(4), ENTRIES(5), ENTRIES(6), ENTRIES(7),
};

/* What @ops stand in for, or themselves if they are not ours. */
struct pci_ops *host_watch_inner(struct pci_ops *ops)
{
	for (size_t i = 0; i < NR_WRAPPERS; i++)
		if (ops == &wrappers[i].ops)
			return wrappers[i].inner;
	return ops;
}

/* Ours in place of @ops, or NULL if no wrapper is left. */
struct pci_ops *host_watch_outer(struct pci_ops *ops)
{
	for (size_t i = 0; i < NR_WRAPPERS; i++) {
		struct wrapper *wrapper = &wrappers[i];

		if (!wrapper->inner) {
			wrapper->inner = ops;
			wrapper->ops = entries[i];
		}
		if (wrapper->inner != ops)
			continue;
		/* Their driver may have been loaded again since the last watch. */
		WRITE_ONCE(wrapper->ops.add_bus, ops->add_bus);
		WRITE_ONCE(wrapper->ops.remove_bus, ops->remove_bus);
		WRITE_ONCE(wrapper->ops.map_bus, ops->map_bus);
		/* Nothing orders a lockless reader of bus->ops but its dependency on that. */
		smp_wmb();
		return &wrapper->ops;
	}
	return NULL;
}
