// SPDX-License-Identifier: GPL-2.0-only
/*
 * A watch lasts as long as its file, so it ends however its process does, and holds the module
 * until then. A write starts it, so that its watcher can first get ready for its events.
 */
#include <linux/anon_inodes.h>
#include <linux/module.h>
#include <linux/security.h>

#include "host/host.h"
#include "host/watch/watch.h"

LIST_HEAD(host_watches);
static DEFINE_MUTEX(watches_lock);
static atomic_t last_number;

/* By the bridges above, not by bus numbers, which a rescan may change. */
bool host_watch_covers(const struct host_watch *watch, struct pci_bus *bus, unsigned int devfn)
{
	bool named = PCI_DEVID(bus->number, devfn) == watch->id;

	if (pci_domain_nr(bus) != watch->domain)
		return false;
	for (; bus->parent; bus = bus->parent)
		named |= bus->self && pci_dev_id(bus->self) == watch->id;
	return named;
}

/* After a failure to wrap, the watch stays in the list until its file is closed. */
static int start(struct host_watch *watch)
{
	int err = host_watch_check_buses(watch);

	if (!err && list_empty(&host_watches))
		err = host_watch_irqs();
	if (err)
		return err;
	watch->started = true;
	list_add_tail_rcu(&watch->node, &host_watches);
	host_watch_describe(watch);
	return host_watch_wrap(watch);
}

static void stop(struct host_watch *watch)
{
	list_del_rcu(&watch->node);
	host_watch_unwrap(watch);
	if (list_empty(&host_watches))
		host_unwatch_irqs();
}

/* The file may have been handed to anyone. */
static ssize_t watch_write(struct file *file, const char __user *text, size_t size, loff_t *pos)
{
	struct host_watch *watch = file->private_data;
	int err;

	if (!capable(CAP_SYS_ADMIN) || !capable(CAP_SYS_RAWIO) ||
	    security_locked_down(LOCKDOWN_PCI_ACCESS))
		return -EPERM;
	if (mutex_lock_interruptible(&watches_lock))
		return -ERESTARTSYS;
	err = watch->started ? -EALREADY : start(watch);
	mutex_unlock(&watches_lock);
	return err ?: size;
}

static int watch_release(struct inode *inode, struct file *file)
{
	struct host_watch *watch = file->private_data;

	if (watch->started) {
		mutex_lock(&watches_lock);
		stop(watch);
		mutex_unlock(&watches_lock);
	}
	kfree_rcu(watch, rcu);
	return 0;
}

static const struct file_operations watch_fops = {
	.owner = THIS_MODULE,
	.write = watch_write,
	.release = watch_release,
};

/* Gives the current task a file descriptor, and appends its FD and INDEX records. */
int host_watch_open(u32 domain, u16 id, struct tlpcraft_reply *reply)
{
	struct host_watch *watch = kmalloc(sizeof(*watch), GFP_KERNEL_ACCOUNT);
	u32 number = atomic_inc_return(&last_number);
	s32 fd;

	if (!watch)
		return tlpcraft_reply_error(reply, -ENOMEM, "no memory for the watch");
	*watch = (struct host_watch){ .number = number, .domain = domain, .id = id };
	fd = anon_inode_getfd("[tlpcraft-watch]", &watch_fops, watch, O_WRONLY | O_CLOEXEC);
	if (fd < 0) {
		kfree(watch);
		return tlpcraft_reply_error(reply, fd, "no file could be opened for the watch");
	}
	return tlpcraft_reply_put(reply, TLPCRAFT_A_INDEX, &number, sizeof(number)) ?:
	       tlpcraft_reply_put(reply, TLPCRAFT_A_FD, &fd, sizeof(fd));
}

int __init host_watch_init(void)
{
	int err = register_module_notifier(&host_watch_module_notifier);

	if (err)
		return err;
	err = bus_register_notifier(&pci_bus_type, &host_watch_notifier);
	if (err)
		unregister_module_notifier(&host_watch_module_notifier);
	return err;
}

void host_watch_exit(void)
{
	bus_unregister_notifier(&pci_bus_type, &host_watch_notifier);
	host_watch_leave_buses();
	unregister_module_notifier(&host_watch_module_notifier);
}

bool host_is_watched(void)
{
	return !list_empty(&host_watches);
}
