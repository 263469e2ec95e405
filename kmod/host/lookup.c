// SPDX-License-Identifier: GPL-2.0-only
/*
 * The functions by domain and ID. Linux finds one only by walking the list of all, and a server
 * has thousands. The bus tells us as each comes and goes.
 */
#include <linux/hashtable.h>

#include "host/function.h"

/**
 * struct listed - a function on the bus
 * @node: in the table
 * @pdev: the function. It leaves the table before the bus lets go of it.
 * @domain: its domain, as for &host_route.domain
 */
struct listed {
	struct hlist_node node;
	struct pci_dev *pdev;
	int domain;
};

static DEFINE_MUTEX(table_lock);
static DEFINE_HASHTABLE(table, 10);

static struct listed *entry_of(struct pci_dev *pdev)
{
	struct listed *entry;

	lockdep_assert_held(&table_lock);
	hash_for_each_possible(table, entry, node, pci_dev_id(pdev))
		if (entry->pdev == pdev)
			return entry;
	return NULL;
}

/* A notifier cannot fail, and a function that was left out could never be reached. */
static int add(struct device *dev, void *unused)
{
	struct pci_dev *pdev = to_pci_dev(dev);
	struct listed *entry;

	if (entry_of(pdev))
		return 0;
	entry = kmalloc(sizeof(*entry), GFP_KERNEL | __GFP_NOFAIL);
	entry->pdev = pdev;
	entry->domain = pci_domain_nr(pdev->bus);
	hash_add(table, &entry->node, pci_dev_id(pdev));
	return 0;
}

/* False if it was not in the table. */
static bool drop(struct pci_dev *pdev)
{
	struct listed *entry;
	bool found;

	mutex_lock(&table_lock);
	entry = entry_of(pdev);
	found = entry;
	if (found)
		hash_del(&entry->node);
	mutex_unlock(&table_lock);
	kfree(entry);
	return found;
}

static int notify(struct notifier_block *block, unsigned long action, void *dev)
{
	switch (action) {
	case BUS_NOTIFY_ADD_DEVICE:
		mutex_lock(&table_lock);
		add(dev, NULL);
		mutex_unlock(&table_lock);
		break;
	case BUS_NOTIFY_DEL_DEVICE:
		drop(to_pci_dev(dev));
		break;
	case BUS_NOTIFY_REMOVED_DEVICE:
		/* It was leaving when we first looked. Its BARs go next, so wait for users. */
		if (drop(to_pci_dev(dev))) {
			device_lock(dev);
			device_unlock(dev);
		}
		break;
	}
	return NOTIFY_DONE;
}

static struct notifier_block notifier = { .notifier_call = notify };

/**
 * host_lookup() - find a function
 * @id: its ID
 * @any_domain: it need not be in the domain that @match has
 * @match: receives its domain, and another that has a function with @id if there is one
 *
 * Return: the function, with a reference; or NULL.
 */
struct pci_dev *host_lookup(u16 id, bool any_domain, struct host_match *match)
{
	struct pci_dev *found = NULL;
	struct listed *entry;

	mutex_lock(&table_lock);
	hash_for_each_possible(table, entry, node, id) {
		if (pci_dev_id(entry->pdev) != id ||
		    (!any_domain && entry->domain != match->domain))
			continue;
		if (found) {
			match->other_domain = entry->domain;
			break;
		}
		found = pci_dev_get(entry->pdev);
		match->domain = entry->domain;
	}
	mutex_unlock(&table_lock);
	return found;
}

/*
 * Under the device lock, true means that the function keeps its BARs until the lock is let go:
 * a remover takes it once more after telling us. device_is_registered() stays true for too long.
 */
bool host_is_listed(struct pci_dev *pdev)
{
	bool listed;

	mutex_lock(&table_lock);
	listed = entry_of(pdev);
	mutex_unlock(&table_lock);
	return listed;
}

int __init host_lookup_init(void)
{
	int err = bus_register_notifier(&pci_bus_type, &notifier);

	if (err)
		return err;
	mutex_lock(&table_lock);
	bus_for_each_dev(&pci_bus_type, NULL, NULL, add);
	mutex_unlock(&table_lock);
	return 0;
}

void host_lookup_exit(void)
{
	struct hlist_node *next;
	struct listed *entry;
	unsigned int bucket;

	bus_unregister_notifier(&pci_bus_type, &notifier);
	hash_for_each_safe(table, bucket, next, entry, node)
		kfree(entry);
}
