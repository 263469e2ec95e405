// SPDX-License-Identifier: GPL-2.0-only
/*
 * Holding a function, without being its driver.
 *
 * The device lock keeps out drivers, resets and removal, and the config lock keeps
 * out setpci. Both are only ever tried: netlink calls us with a lock that a probe,
 * which has the device lock, needs in order to register a family of its own.
 */
#include <linux/delay.h>
#include <linux/hash.h>
#include <linux/pm_runtime.h>

#include "host/function.h"

#define LOCK_PATIENCE_MS	500
#define QUEUE_BITS		6

/* Trying a lock is not fair, so our own users first queue for a function here. */
static struct mutex queues[1 << QUEUE_BITS];

void __init host_hold_init(void)
{
	for (unsigned int i = 0; i < ARRAY_SIZE(queues); i++)
		mutex_init(&queues[i]);
}

static struct mutex *queue_for(const struct pci_dev *pdev)
{
	return &queues[hash_ptr(pdev, QUEUE_BITS)];
}

static bool try_device_lock(struct pci_dev *pdev)
{
	return device_trylock(&pdev->dev);
}

inline int host_keep_trying(bool (*try_lock)(struct pci_dev *), struct pci_dev *pdev)
{
	unsigned long deadline = jiffies + msecs_to_jiffies(LOCK_PATIENCE_MS);

	while (!try_lock(pdev)) {
		if (signal_pending(current))
			return -EINTR;
		if (time_after(jiffies, deadline))
			return -EBUSY;
		usleep_range(500, 1000);
	}
	return 0;
}

/* As sysfs does: the bridges above are woken, and the function only from D3cold. */
static void power_get(struct pci_dev *pdev)
{
	/* One that is awake keeps its bridges awake. */
	if (pdev->dev.parent && pm_runtime_get_if_in_use(&pdev->dev) > 0) {
		pm_runtime_get_noresume(pdev->dev.parent);
		return;
	}
	if (pdev->dev.parent)
		pm_runtime_get_sync(pdev->dev.parent);
	pm_runtime_get_noresume(&pdev->dev);
	pm_runtime_barrier(&pdev->dev);
	if (pdev->current_state == PCI_D3cold)
		pm_runtime_resume(&pdev->dev);
}

static void power_put(struct pci_dev *pdev)
{
	pm_runtime_put(&pdev->dev);
	if (pdev->dev.parent)
		pm_runtime_put(pdev->dev.parent);
}

/* Only the device lock, for what does not touch the function. Returns 0, -EINTR or -EBUSY. */
inline int host_lock(struct pci_dev *pdev)
{
	int err;

	if (mutex_lock_interruptible(queue_for(pdev)))
		return -EINTR;
	err = host_keep_trying(try_device_lock, pdev);
	if (err)
		mutex_unlock(queue_for(pdev));
	return err;
}

inline void host_unlock(struct pci_dev *pdev)
{
	device_unlock(&pdev->dev);
	mutex_unlock(queue_for(pdev));
}

/* Returns 0, -EINTR, -EBUSY, or -ENODEV if the function is gone. */
int host_hold(struct pci_dev *pdev)
{
	int err = host_lock(pdev);

	if (err)
		return err;
	if (!host_is_listed(pdev) || pci_dev_is_disconnected(pdev)) {
		err = -ENODEV;
		goto unlock;
	}

	power_get(pdev);
	err = host_keep_trying(pci_cfg_access_trylock, pdev);
	if (!err)
		return 0;

	power_put(pdev);
unlock:
	host_unlock(pdev);
	return err;
}

void host_let_go(struct pci_dev *pdev)
{
	pci_cfg_access_unlock(pdev);
	power_put(pdev);
	host_unlock(pdev);
}
