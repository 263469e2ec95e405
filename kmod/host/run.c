// SPDX-License-Identifier: GPL-2.0-only
/* A run of requests to one function: it is held, and its BAR is found and mapped, once. */
#include "host/job.h"

#define RUN_LENGTH_MS	20
#define MAX_WINDOW	SZ_1M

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

	/* mmiotrace hides the entry, and lets the CPU at the page for one instruction at a time. */
	return pte && (pte_none(*pte) || (pte_flags(*pte) & (_PAGE_PCD | _PAGE_PAT)) == _PAGE_PCD);
#else
	return true;
#endif
}

static void map(struct host_run *run, u64 first, u64 last)
{
	unmap(run);
	/* mmiotrace would not see the first page of a mapping that begins inside it. */
	first -= offset_in_page(first - run->bar_address);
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
	host_let_go(run->pdev);
	pci_dev_put(run->pdev);
	run->pdev = NULL;
}
