// SPDX-License-Identifier: GPL-2.0-only
/*
 * Binding and unbinding our driver, and the order in which a claim is made and ended.
 *
 * The driver core waits for the device lock without a limit. Under netlink, that deadlocks if
 * the lock's owner is another driver's probe (see hold.c). So we first set driver_override under
 * a lock that was only tried. No other driver can then probe until we have cleared it.
 */
#include "host/claim/claim.h"
#include "tracepoints/trace.h"

/* One claim or release at a time, so that an override with our name is the caller's own. */
static DEFINE_MUTEX(binding_lock);
static struct pci_dev *wanted;

static void set_live(struct host_claim *claim, bool live)
{
	mutex_lock(&claim->lock);
	WRITE_ONCE(claim->live, live);
	mutex_unlock(&claim->lock);
	trace_tlpcraft_claim(claim->name, live ? "claim" : "release",
			     tlpcraft_irq_name(claim->info.irq), &claim->info);
}

/* Undoes as much of set_up() as was done. The function can then no longer reach the buffer. */
static void take_down(struct host_claim *claim)
{
	bool used = claim->live, idle = false;

	if (used) {
		set_live(claim, false);
		idle = host_claim_stop(claim);
	}
	host_claim_unmap(claim);
	host_claim_free_irqs(claim);
	if (used) {
		bool forgot_its_work = host_claim_reset(claim);

		if (!claim->domain && !(idle && forgot_its_work))
			host_claim_keep_buffer(claim);
	}
	host_claim_unwatch(claim);
	host_claim_leave_domain(claim);
	host_claim_unlist(claim);
	host_claim_restore(claim, used);
	host_claim_restore_line(claim);
	host_claim_end_block(claim);
	wake_up_all(&claim->waiters);
}

/* Bus Master comes last, so a claim that fails has let the function do nothing. */
static enum tlpcraft_reason set_up(struct host_claim *claim, struct tlpcraft_cause *cause)
{
	enum tlpcraft_reason reason;

	reason = host_claim_plan(claim, cause) ?:
		 host_claim_alloc(claim, cause) ?:
		 host_claim_confine(claim, cause) ?:
		 host_claim_enable(claim, cause) ?:
		 host_claim_request_irqs(claim, cause);
	if (reason) {
		take_down(claim);
		return reason;
	}
	if (!claim->domain) {
		add_taint(TAINT_USER, LOCKDEP_STILL_OK);
		pci_warn(claim->pdev,
			 "%s[%d] claims it without an IOMMU, which taints the kernel\n",
			 current->comm, task_pid_nr(current));
	}
	host_claim_set_master(claim, true);
	kref_get(&claim->ref);
	pci_set_drvdata(claim->pdev, claim);
	host_claim_list(claim);
	set_live(claim, true);
	return TLPCRAFT_REASON_NONE;
}

/*
 * set_up() is not called from here. The PCI core may probe on a worker, which has neither the
 * caller's cgroup to charge nor its signals to heed.
 */
static int probe(struct pci_dev *pdev, const struct pci_device_id *id)
{
	return pdev == READ_ONCE(wanted) ? 0 : -ENODEV;
}

static void remove(struct pci_dev *pdev)
{
	struct host_claim *claim = pci_get_drvdata(pdev);

	if (!claim)
		return;
	take_down(claim);
	host_claim_put(claim);
}

/* The next kernel must not find the function writing to what was the buffer. */
static void shutdown(struct pci_dev *pdev)
{
	struct host_claim *claim = pci_get_drvdata(pdev);

	if (claim)
		host_claim_set_master(claim, false);
}

struct pci_driver host_driver = {
	.name = KBUILD_MODNAME,
	.probe = probe,
	.remove = remove,
	.shutdown = shutdown,
	.driver_managed_dma = true,
};

static enum tlpcraft_reason not_held(int err)
{
	return err == -ENODEV ? TLPCRAFT_REASON_GONE : TLPCRAFT_REASON_BUSY;
}

/*
 * A scan lists a function before its BARs are settled, and keeps drivers off by letting none match.
 * device_driver_attach() does not ask.
 */
static enum tlpcraft_reason override(struct pci_dev *pdev, struct tlpcraft_cause *cause)
{
	if (host_set_override(pdev))
		return host_claim_failed(cause, "set driver_override", -ENOMEM);
	if (pci_bus_type.match(&pdev->dev, &host_driver.driver) > 0)
		return TLPCRAFT_REASON_NONE;
	host_clear_override(pdev);
	return TLPCRAFT_REASON_BUSY;
}

static enum tlpcraft_reason reserve(struct host_claim *claim, bool dry_run,
				    struct tlpcraft_cause *cause)
{
	struct pci_dev *pdev = claim->pdev;
	enum tlpcraft_reason reason;
	int err = host_hold(pdev);

	if (err)
		return not_held(err);
	reason = host_claim_admit(claim, cause) ?: host_claim_choose_irq(claim, cause);
	if (!reason)
		reason = dry_run ? host_claim_plan(claim, cause) : override(pdev, cause);
	host_let_go(pdev);
	return reason;
}

static void clear_override(struct pci_dev *pdev)
{
	device_lock(&pdev->dev);
	host_clear_override(pdev);
	device_unlock(&pdev->dev);
}

/* Between the steps, sysfs may bind or unbind our driver. Only what is bound afterwards counts. */
static enum tlpcraft_reason bind(struct host_claim *claim, struct tlpcraft_cause *cause)
{
	struct pci_dev *pdev = claim->pdev;
	enum tlpcraft_reason reason;
	bool bound;
	int err;

	WRITE_ONCE(wanted, pdev);
	err = device_driver_attach(&host_driver.driver, &pdev->dev);
	WRITE_ONCE(wanted, NULL);

	device_lock(&pdev->dev);
	bound = pdev->dev.driver == &host_driver.driver;
	if (bound)
		reason = set_up(claim, cause);
	else if (err && err != -EBUSY && err != -ENODEV)
		reason = host_claim_failed(cause, "attach our driver", err);
	else
		reason = not_held(err);
	device_unlock(&pdev->dev);

	if (bound && reason)
		device_release_driver(&pdev->dev);
	clear_override(pdev);
	return reason;
}

enum tlpcraft_reason host_claim_make(struct host_claim *claim, bool dry_run,
				     struct tlpcraft_cause *cause)
{
	enum tlpcraft_reason reason;

	if (mutex_lock_interruptible(&binding_lock))
		return TLPCRAFT_REASON_BUSY;
	reason = reserve(claim, dry_run, cause);
	if (!reason && !dry_run)
		reason = bind(claim, cause);
	mutex_unlock(&binding_lock);
	return reason;
}

/*
 * device_release_driver() unbinds any driver, so an override must keep others from slipping in.
 * The function is not held, since a claim must be able to end when its function is cut off.
 */
static enum tlpcraft_reason unbind(struct host_claim *claim, struct tlpcraft_cause *cause)
{
	enum tlpcraft_reason reason = TLPCRAFT_REASON_NONE;
	struct pci_dev *pdev = claim->pdev;
	bool had_override;

	if (host_lock(pdev))
		return TLPCRAFT_REASON_BUSY;
	had_override = host_has_override(pdev);
	if (host_claim_of(pdev) != claim)
		reason = TLPCRAFT_REASON_NOT_CLAIMED;
	else if (!had_override && host_set_override(pdev))
		reason = host_claim_failed(cause, "set driver_override", -ENOMEM);
	host_unlock(pdev);
	if (reason)
		return reason;

	device_release_driver(&pdev->dev);
	if (!had_override)
		clear_override(pdev);
	return TLPCRAFT_REASON_NONE;
}

enum tlpcraft_reason host_claim_release(struct host_claim *claim, struct tlpcraft_cause *cause)
{
	enum tlpcraft_reason reason;

	if (mutex_lock_interruptible(&binding_lock))
		return TLPCRAFT_REASON_BUSY;
	reason = unbind(claim, cause);
	mutex_unlock(&binding_lock);
	return reason;
}
