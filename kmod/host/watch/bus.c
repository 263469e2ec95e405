// SPDX-License-Identifier: GPL-2.0-only
/*
 * Which buses are wrapped: all of each domain that has a watch, so that a watch outlasts a remove
 * and rescan. The class of buses calls us as each is made, before its first access, and as it
 * goes. Its mutex is the lock for all that is here, and for the wrappers.
 */
#include <linux/module.h>

#include "host/watch/watch.h"

#ifdef HAVE_CLASS_INTERFACE_ARGUMENT
#define BUS_DEVICE	struct device *dev, struct class_interface *unused
#else
#define BUS_DEVICE	struct device *dev
#endif

/**
 * struct survey - a look at the buses of one domain
 * @watch: gives the domain
 * @reachable: a root bus has the number of its function's bus
 * @foreign: a bus has operations that are neither its host bridge's nor ours
 * @wrapped: a bus has ours
 * @bare: a bus has its host bridge's
 */
static struct survey {
	const struct host_watch *watch;
	bool reachable;
	bool foreign;
	bool wrapped;
	bool bare;
} survey;

static bool pinned;

static bool is_watched(u32 domain)
{
	const struct host_watch *watch;
	bool found = false;

	rcu_read_lock();
	list_for_each_entry_rcu(watch, &host_watches, node)
		found |= watch->domain == domain;
	rcu_read_unlock();
	return found;
}

static bool is_own(struct pci_bus *bus, const struct pci_ops *ops)
{
	const struct pci_host_bridge *bridge = pci_find_host_bridge(bus);

	return ops == bridge->ops || ops == bridge->child_ops;
}

/*
 * A new bus may have inherited a wrapper. Foreign operations are never wrapped: aer_inject would
 * wrap ours in turn, and then call itself.
 */
static int settle(BUS_DEVICE)
{
	struct pci_bus *bus = to_pci_bus(dev);
	struct pci_ops *found = READ_ONCE(bus->ops), *wanted = host_watch_inner(found);

	if (is_watched(pci_domain_nr(bus)) && is_own(bus, wanted))
		wanted = host_watch_outer(wanted) ?: wanted;
	if (wanted != found)
		pci_bus_set_ops(bus, wanted);
	return 0;
}

/* A bus that has been removed is in no list, but whoever has a function on it can still use it. */
static void let_go(BUS_DEVICE)
{
	struct pci_bus *bus = to_pci_bus(dev);
	struct pci_ops *found = READ_ONCE(bus->ops);

	if (host_watch_inner(found) != found)
		pci_bus_set_ops(bus, host_watch_inner(found));
}

static int look_at(BUS_DEVICE)
{
	struct pci_bus *bus = to_pci_bus(dev);
	struct pci_ops *ops = READ_ONCE(bus->ops);
	u8 number = PCI_BUS_NUM(survey.watch->id);

	if (pci_domain_nr(bus) != survey.watch->domain)
		return 0;
	survey.reachable |= !bus->parent && bus->number <= number && number <= bus->busn_res.end;
	if (host_watch_inner(ops) != ops)
		survey.wrapped = true;
	else if (is_own(bus, ops))
		survey.bare = true;
	else
		survey.foreign = true;
	return 0;
}

/* Registered from the first watch on. */
static struct class_interface keeper = { .add_dev = settle, .remove_dev = let_go };

/* The kernel does not export the class, but any function leads to it. */
static int start_keeping(void)
{
	struct pci_dev *pdev;
	int err;

	if (keeper.class)
		return 0;
	pdev = pci_get_device(PCI_ANY_ID, PCI_ANY_ID, NULL);
	if (!pdev)
		return -ENODEV;
	keeper.class = pdev->bus->dev.class;
	pci_dev_put(pdev);
	err = class_interface_register(&keeper);
	if (err)
		keeper.class = NULL;
	return err;
}

/* Unlike class_for_each_device(), this cannot meet a bus that is being removed. */
static void visit_buses(int (*step)(BUS_DEVICE))
{
	struct class_interface pass = { .class = keeper.class, .add_dev = step };

	if (!class_interface_register(&pass))
		class_interface_unregister(&pass);
}

static void take_survey(const struct host_watch *watch)
{
	survey = (struct survey){ watch };
	visit_buses(look_at);
}

/* Before @watch is in the list */
int host_watch_check_buses(const struct host_watch *watch)
{
	int err = start_keeping();

	if (err)
		return err;
	take_survey(watch);
	return !survey.reachable ? -ENODEV : survey.foreign ? -EBUSY : 0;
}

/* Once it is */
int host_watch_wrap(const struct host_watch *watch)
{
	visit_buses(settle);
	take_survey(watch);
	return survey.bare ? -ENOSPC : 0;
}

/*
 * Once it has left. aer_inject may have wrapped a bus since, and then calls our operations until
 * it is unloaded. It puts those back on the bus for each access, so they are a sign of it too.
 */
void host_watch_unwrap(const struct host_watch *watch)
{
	if (is_watched(watch->domain))
		return;
	visit_buses(settle);
	synchronize_rcu();
	take_survey(watch);
	if (pinned || !(survey.foreign || survey.wrapped))
		return;
	pr_warn("tlpcraft: another driver has taken over a watched bus; the module must stay\n");
	__module_get(THIS_MODULE);
	pinned = true;
}

/* Waits for a scan whose new bus has inherited a wrapper, and for accesses that are inside one. */
void host_watch_leave_buses(void)
{
	if (!keeper.class)
		return;
	pci_lock_rescan_remove();
	pci_unlock_rescan_remove();
	class_interface_unregister(&keeper);
	synchronize_rcu_tasks();
}
