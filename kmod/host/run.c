// SPDX-License-Identifier: GPL-2.0-only
/* A run of requests to one function: it is held, and its BAR is found, once. */
#include "host/job.h"

#define RUN_LENGTH_MS	20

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
	int err = host_hold(route->pdev);

	if (err) {
		job->interrupted = err == -EINTR;
		host_refuse(job, NULL,
			    err == -ENODEV ? TLPCRAFT_REASON_GONE : TLPCRAFT_REASON_BUSY);
		pci_dev_put(route->pdev);
		return false;
	}

	job->run = (struct host_run){
		.pdev = route->pdev,
		.claim = host_claim_of(route->pdev),
		.domain = route->domain,
		.space = job->space,
		.bar = route->bar,
		.offline = pci_channel_offline(route->pdev),
		.only_domain = route->only_domain,
		.expires = jiffies + msecs_to_jiffies(RUN_LENGTH_MS),
	};
	return route->bar == TLPCRAFT_NO_BAR || locate_bar(job);
}

void host_run_end(struct host_run *run)
{
	if (!run->pdev)
		return;
	if (run->window)
		host_unmap(run);
	host_let_go(run->pdev);
	pci_dev_put(run->pdev);
	run->pdev = NULL;
}
