// SPDX-License-Identifier: GPL-2.0-only
/* The functions that Linux knows, from the kernel's own data: no hardware is touched. */
#include <linux/rcupdate.h>
#include <linux/sort.h>

#include "host/job.h"
#include "target/reason.h"

/**
 * struct entry - a function, with a reference
 * @pdev: the function
 * @key: its domain and ID, read while it is on the bus as for &host_route.domain
 */
struct entry {
	struct pci_dev *pdev;
	u64 key;
};

/**
 * struct function_list - every function
 * @functions: the array
 * @count: entries in it
 * @room: its capacity
 */
struct function_list {
	struct entry *functions;
	size_t count;
	size_t room;
};

static u32 domain_of(const struct entry *entry)
{
	return entry->key >> 16;
}

static int compare(const void *a, const void *b)
{
	u64 left = ((const struct entry *)a)->key;
	u64 right = ((const struct entry *)b)->key;

	return (left > right) - (left < right);
}

static int add_entry(struct device *dev, void *context)
{
	struct pci_dev *pdev = to_pci_dev(dev);
	u64 key = (u64)pci_domain_nr(pdev->bus) << 16 | pci_dev_id(pdev);
	struct function_list *list = context;

	if (list->count == list->room) {
		size_t room = max_t(size_t, 64, 2 * list->room);
		struct entry *grown;

		grown = krealloc_array(list->functions, room, sizeof(*grown), GFP_KERNEL);
		if (!grown)
			return -ENOMEM;
		list->functions = grown;
		list->room = room;
	}
	list->functions[list->count++] = (struct entry){ pci_dev_get(pdev), key };
	return 0;
}

static void note_buses(struct pci_dev *pdev, struct tlpcraft_function *function)
{
	struct pci_bus *bus = host_get_bus_below(pdev);

	if (!bus)
		return;
	function->secondary = bus->busn_res.start;
	function->subordinate = bus->busn_res.end;
	put_device(&bus->dev);
}

/* Without the device lock; a driver's module is freed only after a grace period. */
static void get_driver_name(struct pci_dev *pdev, char name[TLPCRAFT_NAME_SIZE])
{
	const struct device_driver *driver;

	rcu_read_lock();
	driver = READ_ONCE(pdev->dev.driver);
	scnprintf(name, TLPCRAFT_NAME_SIZE, "%s", driver ? driver->name : "");
	rcu_read_unlock();
}

/**
 * struct dependants - a search for the functions that the held one can cut off
 * @job: the refused write
 * @bus: the bus below the held function, or NULL
 */
struct dependants {
	struct host_job *job;
	struct pci_bus *bus;
};

static bool depends(struct pci_dev *pdev, const struct dependants *on)
{
	if (!on->bus)
		return pdev->is_virtfn && pci_physfn(pdev) == on->job->run.pdev;
	return pci_domain_nr(pdev->bus) == on->job->run.domain &&
	       pdev->bus->number >= on->bus->busn_res.start &&
	       pdev->bus->number <= on->bus->busn_res.end;
}

static int name_if_dependant(struct device *dev, void *context)
{
	const struct dependants *dependants = context;
	struct pci_dev *pdev = to_pci_dev(dev);
	char name[TLPCRAFT_NAME_SIZE];

	/* Every port has pcieport, which would only take room from the others. */
	if (pci_is_bridge(pdev) || !depends(pdev, dependants))
		return 0;
	get_driver_name(pdev, name);
	if (name[0])
		tlpcraft_cause_add_driver(&dependants->job->cause, name);
	return 0;
}

/* Names the drivers of what is below the held bridge, or of the held function's VFs. */
void host_name_dependent_drivers(struct host_job *job)
{
	struct dependants dependants = { job, host_get_bus_below(job->run.pdev) };

	bus_for_each_dev(&pci_bus_type, NULL, &dependants, name_if_dependant);
	if (dependants.bus)
		put_device(&dependants.bus->dev);
}

/* A domain's number can exceed 16 bits, so an index holds its rank in their place. */
static void describe(struct pci_dev *pdev, u32 rank, struct tlpcraft_function *function)
{
	struct pci_dev *bridge = pci_upstream_bridge(pdev);

	function->id = pci_dev_id(pdev);
	function->index = rank << 16 | function->id;
	function->parent = bridge ? rank << 16 | pci_dev_id(bridge) : TLPCRAFT_NO_INDEX;
	function->flags = (pci_is_bridge(pdev) ? TLPCRAFT_FN_BRIDGE : 0) |
			  (pci_is_pcie(pdev) ? TLPCRAFT_FN_EXPRESS : 0) |
			  (pdev->is_virtfn ? TLPCRAFT_FN_VIRTUAL : 0) |
			  (pci_channel_offline(pdev) ? TLPCRAFT_FN_OFFLINE : 0) |
			  (READ_ONCE(pdev->driver) == &host_driver ? TLPCRAFT_FN_CLAIMED : 0);
	function->vendor = pdev->vendor;
	function->device = pdev->device;
	function->class_code = pdev->class;
	function->config_size = pdev->cfg_size;
	function->max_write = HOST_MIN_MPS;
	function->max_read = TLP_MAX_PAYLOAD;
	for (unsigned int bar = 0; bar < PCI_STD_NUM_BARS; bar++)
		function->bar[bar] = host_describe_bar(pdev, bar);
	note_buses(pdev, function);
	get_driver_name(pdev, function->driver);
}

static int list_sorted(const struct function_list *list, u32 id, u64 *cursor,
		       struct tlpcraft_reply *reply)
{
	u32 rank = 0;

	for (size_t i = 0; i < list->count; i++) {
		const struct entry *entry = &list->functions[i];
		struct tlpcraft_function *function;

		if (i && domain_of(entry) != domain_of(entry - 1))
			rank++;
		if (entry->key < *cursor || (id != TLPCRAFT_ANY_ID && id != (u16)entry->key))
			continue;
		function = tlpcraft_reply_add(reply, TLPCRAFT_A_FUNCTION, sizeof(*function));
		if (!function)
			return 1;
		function->domain = domain_of(entry);
		describe(entry->pdev, rank, function);
		*cursor = entry->key + 1;
	}
	return 0;
}

/* In order of address, which lets a listing resume although functions come and go. */
int host_list(struct tlpcraft_target *target, u32 id, u64 *cursor, struct tlpcraft_reply *reply)
{
	struct function_list list = {};
	int ret = bus_for_each_dev(&pci_bus_type, NULL, &list, add_entry);

	if (ret) {
		reply->error = "no memory to list the functions";
	} else {
		sort(list.functions, list.count, sizeof(*list.functions), compare, NULL);
		ret = list_sorted(&list, id, cursor, reply);
	}

	while (list.count)
		pci_dev_put(list.functions[--list.count].pdev);
	kfree(list.functions);
	return ret;
}
