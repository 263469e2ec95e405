// SPDX-License-Identifier: GPL-2.0-only
/* Mapping a BAR: the part that a run needs, or for a claim the whole of it. */
#include "host/job.h"

#define MAX_WINDOW	SZ_1M

/* A larger BAR is memory more than registers, and a 32-bit kernel has no room for it. */
#define MAX_KEPT_BAR	SZ_16M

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

void host_unmap(struct host_run *run)
{
	if (run->window && !run->kept)
		pci_iounmap(run->pdev, run->window);
	run->window = NULL;
	run->kept = false;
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
	pteval_t type = _PAGE_PCD | (level == PG_LEVEL_4K ? _PAGE_PAT : _PAGE_PAT_LARGE);

	/* mmiotrace hides the entry, and lets the CPU at the page for one instruction at a time. */
	return pte && (pte_none(*pte) || (pte_val(*pte) & type) == _PAGE_PCD);
#else
	return true;
#endif
}

static void map(struct host_run *run, u64 first, u64 last)
{
	host_unmap(run);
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

static void drop_mapping(struct host_claim *claim, unsigned int bar)
{
	if (claim->bars[bar].base)
		pci_iounmap(claim->pdev, claim->bars[bar].base);
	claim->bars[bar] = (struct host_mapping){};
}

/* The device lock is held. */
void host_claim_unmap(struct host_claim *claim)
{
	for (unsigned int bar = 0; bar < PCI_STD_NUM_BARS; bar++)
		drop_mapping(claim, bar);
}

/*
 * A BAR that someone has mapped write-combining cannot be kept. It is not tried again, since the
 * kernel may log each attempt.
 */
static void keep_mapping(struct host_run *run, resource_size_t size)
{
	struct host_mapping *kept = &run->claim->bars[run->bar];

	drop_mapping(run->claim, run->bar);
	map(run, run->bar_address, run->bar_address + size - 1);
	if (run->combining || !host_run_intact(run))
		host_unmap(run);
	*kept = (struct host_mapping){ run->window, run->resource, size };
	run->window = NULL;
	run->combining = false;
}

/*
 * Makes the claim's mapping of the whole BAR the run's window. A watch sees only mappings that are
 * younger than itself, so beside one each run makes its own.
 */
static bool use_claim_mapping(struct host_run *run)
{
	const struct host_mapping *kept = &run->claim->bars[run->bar];
	resource_size_t size = pci_resource_len(run->pdev, run->bar);

	if (run->space != TLPCRAFT_SPACE_MEMORY || size > MAX_KEPT_BAR || host_is_watched())
		return false;
	if (kept->start != run->resource || kept->size != size)
		keep_mapping(run, size);
	/* If it was made under mmiotrace, its type could not be seen then. */
	if (!kept->base || !is_uncached(kept->base))
		return false;
	run->window = kept->base;
	run->window_first = run->bar_address;
	run->window_last = run->bar_address + size - 1;
	run->kept = true;
	return true;
}

/* Maps the bytes that this request and the next ones need, uncached if possible. */
bool host_map(struct host_job *job)
{
	u64 first = host_first(job), last = host_last(job);
	struct host_run *run = &job->run;

	if (run->window && !run->combining && first >= run->window_first &&
	    last <= run->window_last)
		return true;
	if (run->claim && !run->window && use_claim_mapping(run) && host_run_intact(run))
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
