// SPDX-License-Identifier: GPL-2.0-only
/*
 * Holding a function for a run of requests, without being its driver.
 *
 * The device lock keeps out drivers, resets and removal, and the config lock keeps
 * out setpci. Both are only ever tried: netlink calls us with a lock that a probe,
 * which has the device lock, needs in order to register a family of its own.
 */
#include <linux/delay.h>
#include <linux/hash.h>
#include <linux/pm_runtime.h>

#include "host/job.h"

#define LOCK_PATIENCE_MS	500
#define RUN_LENGTH_MS		20
#define MAX_WINDOW		SZ_1M
#define QUEUE_BITS		6

/* Trying a lock is not fair, so our own users first queue for a function here. */
static struct mutex queues[1 << QUEUE_BITS];

void __init host_init(void)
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

static int keep_trying(bool (*try_lock)(struct pci_dev *), struct pci_dev *pdev)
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

static int is_same_device(struct device *dev, const void *wanted)
{
	return dev == wanted;
}

/*
 * device_is_registered() stays true while a removal is releasing the BARs. But a
 * remover unlinks the function from the bus before it last takes the device lock.
 */
static bool is_present(struct pci_dev *pdev)
{
	struct device *dev = bus_find_device(&pci_bus_type, NULL, &pdev->dev, is_same_device);

	put_device(dev);
	return dev && !pci_dev_is_disconnected(pdev);
}

/* As sysfs does: the bridges above are woken, and the function only from D3cold. */
static void power_get(struct pci_dev *pdev)
{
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

static int hold(struct pci_dev *pdev)
{
	int err;

	if (mutex_lock_interruptible(queue_for(pdev)))
		return -EINTR;
	err = keep_trying(try_device_lock, pdev);
	if (err)
		goto leave_queue;
	if (!is_present(pdev)) {
		err = -ENODEV;
		goto unlock;
	}

	power_get(pdev);
	err = keep_trying(pci_cfg_access_trylock, pdev);
	if (!err)
		return 0;

	power_put(pdev);
unlock:
	device_unlock(&pdev->dev);
leave_queue:
	mutex_unlock(queue_for(pdev));
	return err;
}

static void let_go(struct pci_dev *pdev)
{
	pci_cfg_access_unlock(pdev);
	power_put(pdev);
	device_unlock(&pdev->dev);
	mutex_unlock(queue_for(pdev));
}

static bool is_in_bar(const struct host_job *job)
{
	const struct host_run *run = &job->run;

	return host_run_intact(run) && host_first(job) >= run->first &&
	       host_first(job) <= run->last;
}

/* Moves the request to where the named BAR is now. False if that is not the BAR that was meant. */
static bool follow_bar(struct host_job *job)
{
	const struct tlpcraft_bar_name *name = &job->batch->bar;
	struct host_run *run = &job->run;
	struct pci_dev *pdev = run->pdev;
	unsigned long type = job->space == TLPCRAFT_SPACE_IO ? IORESOURCE_IO : IORESOURCE_MEM;

	run->shift = tlpcraft_bar_shift(name, run->bar_address);
	job->base += run->shift;
	if (pci_resource_flags(pdev, run->bar) & type && is_in_bar(job))
		return true;

	job->cause.arg[0] = run->bar;
	host_run_end(run);
	return host_refuse(job, NULL, TLPCRAFT_REASON_BAR_CHANGED);
}

/* Notes where the BAR is. False if it no longer has the address that it was found by. */
static bool locate_bar(struct host_job *job)
{
	struct host_run *run = &job->run;

	run->resource = pci_resource_start(run->pdev, run->bar);
	run->bar_address = pci_bus_address(run->pdev, run->bar);
	run->first = run->bar_address;
	run->last = run->first + pci_resource_len(run->pdev, run->bar) - 1;
	if (tlpcraft_goes_by_name(job->batch, &job->tlp))
		return follow_bar(job);
	if (is_in_bar(job))
		return true;

	job->cause.arg[0] = host_first(job);
	host_name_space(job);
	host_run_end(run);
	return host_unsupported(job, NULL, TLPCRAFT_REASON_NO_BAR);
}

/* Holds the function that @route leads to, and takes over the route's reference. */
bool host_run_begin(struct host_job *job, const struct host_route *route)
{
	int err = hold(route->pdev);

	if (err) {
		job->interrupted = err == -EINTR;
		host_refuse(job, NULL,
			    err == -ENODEV ? TLPCRAFT_REASON_GONE : TLPCRAFT_REASON_BUSY);
		pci_dev_put(route->pdev);
		return false;
	}

	job->run = (struct host_run){
		.pdev = route->pdev,
		.domain = route->domain,
		.space = job->space,
		.bar = route->bar,
		.offline = pci_channel_offline(route->pdev),
		.only_domain = route->only_domain,
		.expires = jiffies + msecs_to_jiffies(RUN_LENGTH_MS),
	};
	return route->bar == TLPCRAFT_NO_BAR || locate_bar(job);
}

/* Widens [*@first, *@last] over the requests that will follow in the same run. */
static void look_ahead(const struct host_job *job, u64 *first, u64 *last)
{
	for (unsigned int i = job->next; i < job->batch->count; i++) {
		const struct tlp *tlp = &job->batch->tlps[i];
		u64 address, low, high;

		if (tlp_family(tlp) != tlp_family(&job->tlp))
			return;
		address = tlp_address(tlp) + job->run.shift;
		low = min(*first, address);
		high = max(*last, address + 4 * tlp_length(tlp) - 1);
		if (low < job->run.first || high > job->run.last || high - low >= MAX_WINDOW)
			return;
		*first = low;
		*last = high;
	}
}

static void unmap(struct host_run *run)
{
	if (run->window)
		pci_iounmap(run->pdev, run->window);
	run->window = NULL;
}

/*
 * x86 allows a page only one memory type. If a driver or a process has it mapped
 * write-combining, ioremap() gives that type too, to the whole mapping, and no error.
 */
static bool is_uncached(const void __iomem *window)
{
#ifdef CONFIG_X86
	unsigned int level;
	pte_t *pte = lookup_address((__force unsigned long)window, &level);

	return pte && (pte_flags(*pte) & (_PAGE_PCD | _PAGE_PAT)) == _PAGE_PCD;
#else
	return true;
#endif
}

static void map(struct host_run *run, u64 first, u64 last)
{
	unmap(run);
	/* A 32-bit kernel would cut a larger offset short, and map other registers. */
	if (last - run->bar_address == (unsigned long)(last - run->bar_address))
		run->window = pci_iomap_range(run->pdev, run->bar, first - run->bar_address,
					      last - first + 1);
	run->window_first = first;
	run->window_last = last;
	run->combining = run->window && run->space == TLPCRAFT_SPACE_MEMORY &&
			 !is_uncached(run->window);
}

/* Maps the bytes that this request and the next ones need, uncached if possible. */
bool host_run_map(struct host_job *job)
{
	u64 first = host_first(job), last = host_last(job);
	struct host_run *run = &job->run;

	if (run->window && !run->combining && first >= run->window_first &&
	    last <= run->window_last)
		return true;

	/* The write-combining pages may belong only to a later request, so map this one alone. */
	if (likely(!run->combining)) {
		look_ahead(job, &first, &last);
		map(run, first, last);
	}
	if (unlikely(!run->window || run->combining))
		map(run, host_first(job), host_last(job));

	/* The mapping was made from the resource, which must not have changed meanwhile. */
	if (!host_run_intact(run)) {
		job->cause.arg[0] = run->bar;
		return host_refuse(job, run->pdev, TLPCRAFT_REASON_BAR_RELEASED);
	}
	if (!run->window)
		return host_refuse(job, run->pdev, TLPCRAFT_REASON_NO_MEMORY);
	if (likely(!run->combining))
		return true;
	job->cause.arg[0] = run->bar;
	return host_object(job, TLPCRAFT_REASON_WRITE_COMBINING);
}

void host_run_end(struct host_run *run)
{
	if (!run->pdev)
		return;
	unmap(run);
	let_go(run->pdev);
	pci_dev_put(run->pdev);
	run->pdev = NULL;
}
