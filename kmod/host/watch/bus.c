// SPDX-License-Identifier: GPL-2.0-only
/*
 * Putting our config operations in front of a bus's own. A new bus inherits those of its parent,
 * or its host bridge's child_ops, so all that is below a root bus is wrapped: that outlasts a
 * remove and rescan. All that changes a bus here runs under the rescan lock.
 */
#include <linux/module.h>

#include "host/watch/watch.h"

#define NR_WRAPPERS	8

/**
 * struct wrapper - stands in for one kind of operations
 * @ops: a copy of them, with this wrapper's own functions
 * @inner: the originals; NULL while the wrapper is unused, and then never changed
 *
 * On x86 a config access takes no lock, so bus->ops may have changed by the time that it reaches
 * us. Each wrapper therefore has functions of its own, which know it without asking the bus.
 */
static struct wrapper {
	struct pci_ops ops;
	struct pci_ops *inner;
} wrappers[NR_WRAPPERS];

/* Buses are listed by their class, which the kernel does not export. */
static const struct class *bus_class;
static bool pinned;

static int wrapped_read(const struct wrapper *wrapper, struct pci_bus *bus, unsigned int devfn,
			int where, int size, u32 *value)
{
	int err = wrapper->inner->read(bus, devfn, where, size, value);
	const struct tlpcraft_config_access access = {
		.offset = where,
		.size = size,
		.value = (err ? U32_MAX : *value) & GENMASK(8 * size - 1, 0),
		.failed = err,
	};

	host_watch_config(bus, devfn, &access);
	return err;
}

/* Reported first, so that it comes before whatever it sets off. */
static int wrapped_write(const struct wrapper *wrapper, struct pci_bus *bus, unsigned int devfn,
			 int where, int size, u32 value)
{
	const struct tlpcraft_config_access access = {
		.offset = where,
		.size = size,
		.value = value & GENMASK(8 * size - 1, 0),
		.write = true,
	};

	host_watch_config(bus, devfn, &access);
	return wrapper->inner->write(bus, devfn, where, size, value);
}

/* A bus that has been removed is in no list, but whoever has a function on it can still use it. */
static void wrapped_remove(const struct wrapper *wrapper, struct pci_bus *bus)
{
	if (bus->ops == &wrapper->ops)
		pci_bus_set_ops(bus, wrapper->inner);
	if (wrapper->inner->remove_bus)
		wrapper->inner->remove_bus(bus);
}

#define DEFINE_WRAPPER(n)									\
static int read_##n(struct pci_bus *bus, unsigned int devfn, int where, int size, u32 *value)	\
{												\
	return wrapped_read(&wrappers[(n)], bus, devfn, where, size, value);			\
}												\
static int write_##n(struct pci_bus *bus, unsigned int devfn, int where, int size, u32 value)	\
{												\
	return wrapped_write(&wrappers[(n)], bus, devfn, where, size, value);			\
}												\
static void remove_##n(struct pci_bus *bus)							\
{												\
	wrapped_remove(&wrappers[(n)], bus);							\
}
#define ENTRIES(n)	{ .read = read_##n, .write = write_##n, .remove_bus = remove_##n }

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

/* What @ops stand in for, or NULL if they are not ours. */
static struct pci_ops *inner_of(const struct pci_ops *ops)
{
	for (size_t i = 0; i < NR_WRAPPERS; i++)
		if (ops == &wrappers[i].ops)
			return wrappers[i].inner;
	return NULL;
}

/* Our operations in place of @ops, or NULL if no wrapper is left. */
static struct pci_ops *outer_of(struct pci_ops *ops)
{
	if (inner_of(ops))
		return ops;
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
		WRITE_ONCE(wrapper->ops.map_bus, ops->map_bus);
		/* Nothing orders a lockless reader of bus->ops but its dependency on that. */
		smp_wmb();
		return &wrapper->ops;
	}
	return NULL;
}

/* The bus that @dev is, if that is @root or below it. */
static struct pci_bus *bus_below(struct device *dev, const struct pci_bus *root)
{
	struct pci_bus *bus = to_pci_bus(dev);

	while (bus->parent)
		bus = bus->parent;
	return bus == root ? to_pci_bus(dev) : NULL;
}

static int for_each_bus(struct pci_bus *root, int (*step)(struct device *dev, void *root))
{
	return class_for_each_device((struct class *)bus_class, NULL, root, step);
}

static int wrap_bus(struct device *dev, void *root)
{
	struct pci_bus *bus = bus_below(dev, root);
	struct pci_ops *outer = bus ? outer_of(bus->ops) : NULL;

	if (outer)
		pci_bus_set_ops(bus, outer);
	return bus && !outer ? -ENOSPC : 0;
}

/* Without a @root, any bus. */
static int unwrap_bus(struct device *dev, void *root)
{
	struct pci_bus *bus = root ? bus_below(dev, root) : to_pci_bus(dev);
	struct pci_ops *inner = bus ? inner_of(bus->ops) : NULL;

	if (inner)
		pci_bus_set_ops(bus, inner);
	return 0;
}

static int is_taken_over(struct device *dev, void *root)
{
	struct pci_bus *bus = bus_below(dev, root);

	return bus && !inner_of(bus->ops);
}

static int is_wrapped(struct device *dev, void *unused)
{
	return !!inner_of(to_pci_bus(dev)->ops);
}

static void unwrap_root(struct pci_bus *root)
{
	struct pci_host_bridge *bridge = to_pci_host_bridge(root->bridge);

	bridge->child_ops = inner_of(bridge->child_ops) ?: bridge->child_ops;
	for_each_bus(root, unwrap_bus);
}

static int wrap_root(struct pci_bus *root)
{
	struct pci_host_bridge *bridge = to_pci_host_bridge(root->bridge);
	int err;

	if (bridge->child_ops && !outer_of(bridge->child_ops))
		return -ENOSPC;
	if (bridge->child_ops)
		bridge->child_ops = outer_of(bridge->child_ops);
	bus_class = root->dev.class;
	err = for_each_bus(root, wrap_bus);
	if (err)
		unwrap_root(root);
	return err;
}

static bool is_watched(const struct pci_bus *root)
{
	const struct host_watch *watch;

	list_for_each_entry(watch, &host_watches, node)
		if (watch->root == root)
			return true;
	return false;
}

/* Firmware may give a root bus numbers that a later one has, so the nearest is taken. */
static struct pci_bus *find_root(u32 domain, u8 number)
{
	struct pci_bus *root = NULL, *nearest = NULL;

	while ((root = pci_find_next_bus(root)))
		if (pci_domain_nr(root) == domain && root->number <= number &&
		    number <= root->busn_res.end && (!nearest || root->number > nearest->number))
			nearest = root;
	return nearest;
}

int host_watch_wrap(struct host_watch *watch)
{
	struct pci_bus *root = find_root(watch->domain, PCI_BUS_NUM(watch->id));
	int err;

	if (!root)
		return -ENODEV;
	err = is_watched(root) ? 0 : wrap_root(root);
	if (err)
		return err;
	get_device(&root->dev);
	watch->root = root;
	return 0;
}

void host_watch_unwrap(struct host_watch *watch)
{
	struct pci_bus *root = watch->root;

	/* aer_inject does this, and then calls what it has found until it is unloaded. */
	if (!pinned && for_each_bus(root, is_taken_over)) {
		pr_warn("tlpcraft: another driver has taken over a watched bus; the module must stay\n");
		__module_get(THIS_MODULE);
		pinned = true;
	}
	if (!is_watched(root))
		unwrap_root(root);
}

/*
 * Waits until no access is inside a wrapper. A bus for virtual functions is made without the
 * rescan lock, so it may have inherited a wrapper just as the last watch ended.
 */
void host_watch_leave_buses(void)
{
	if (!bus_class)
		return;
	do {
		for_each_bus(NULL, unwrap_bus);
		synchronize_rcu_tasks();
	} while (for_each_bus(NULL, is_wrapped));
}
