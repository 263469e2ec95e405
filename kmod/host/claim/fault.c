// SPDX-License-Identifier: GPL-2.0-only
/*
 * Blocked DMA. The IOMMU core has a tracepoint for it, but the drivers of Intel's IOMMU and of
 * Arm's SMMUv3 tell only the kernel's log. So while a confined claim exists, we read their
 * lines as they are printed. Those lines are no ABI: one that we do not know is not reported.
 */
#include <linux/interrupt.h>
#include <linux/tracepoint.h>

#include "host/claim/claim.h"
#include "tracepoints/trace.h"

#define LINE_SIZE		128
#define ANY_DOMAIN		U32_MAX

#define DMAR_PREFIX		"DMAR: "
#define DMAR_OVERFLOW		BIT(0)	/* of the Fault Status register */

#define SMMU_PREFIX		"arm-smmu-v3 "
#define SMMU_LIMIT_PREFIX	"arm_smmu_"
#define SMMU_EVENT_TYPE		GENMASK_ULL(7, 0)	/* of word 0 */
#define SMMU_EVENT_STREAM	GENMASK_ULL(63, 32)	/* of word 0 */
#define SMMU_EVENT_READ		BIT_ULL(35)		/* of word 1; word 2 is the address */
#define SMMU_FIRST_FAULT	0x10			/* Translation */
#define SMMU_LAST_FAULT		0x13			/* Permission */

/* Taken inside printk(), so nothing under it may print or wake a task. */
static DEFINE_RAW_SPINLOCK(faults_lock);
static LIST_HEAD(watchers);

/* An SMMUv3 event is logged as a heading and then a line for each word. */
static u64 smmu_words[3];
static unsigned int nr_smmu_words = ARRAY_SIZE(smmu_words);

/* Whose fault was logged last. It outlasts the claims, as the kernel's limit on logging does. */
static u32 last_domain;
static int last_requester = -1;

/* The Intel IOMMU's handler on this CPU has logged a fault. */
static DEFINE_PER_CPU(bool, dmar_logged);

static void record(struct host_claim *claim, struct tlpcraft_dma_fault fault)
{
	fault.time_ns = ktime_get_mono_fast_ns();
	fault.address = ALIGN_DOWN(fault.address, SZ_4K);
	tlpcraft_dma_faults_add(&claim->faults, &fault);
	trace_tlpcraft_dma_fault(claim->name, tlpcraft_dma_name(fault.kind), &fault);
	schedule_work(&claim->wake);
}

static struct tlpcraft_dma_fault blocked(u16 requester, bool write, u64 address)
{
	return (struct tlpcraft_dma_fault){
		.count = 1,
		.address = address,
		.requester = requester,
		.kind = write ? TLPCRAFT_DMA_WRITE : TLPCRAFT_DMA_READ,
	};
}

static bool is_in_group(const struct host_claim *claim, u32 domain, u16 requester)
{
	return (domain == ANY_DOMAIN || domain == claim->info.domain) &&
	       test_bit(requester, claim->domain->requesters);
}

/* Goes to the requester's own claim; if it has none, to each claim in its group. */
static void report(u32 domain, struct tlpcraft_dma_fault fault)
{
	struct host_claim *claim;
	bool taken = false;

	last_domain = domain;
	last_requester = fault.requester;
	for (int own = 1; own >= 0 && !taken; own--) {
		list_for_each_entry(claim, &watchers, watcher) {
			if (!is_in_group(claim, domain, fault.requester) ||
			    (own && fault.requester != claim->info.id))
				continue;
			record(claim, fault);
			taken = true;
		}
	}
}

/* Nobody knows whose they were, but whoever has used up the limit is likely to go on. */
static void report_dropped(u64 count)
{
	struct tlpcraft_dma_fault fault = { .count = count };
	struct host_claim *claim;

	list_for_each_entry(claim, &watchers, watcher) {
		bool suspect = last_requester >= 0 &&
			       is_in_group(claim, last_domain, last_requester);

		fault.kind = suspect ? TLPCRAFT_DMA_SUSPECTED : TLPCRAFT_DMA_DROPPED;
		record(claim, fault);
	}
}

/* "[DMA Write NO_PASID] Request device [05:00.0] fault addr 0x500000 ...", later with a domain */
static void read_dmar_line(const char *line)
{
	const char *request = strstr(line, "] Request device [");
	u32 domain, bus, device, function, status;
	u64 address;

	if (sscanf(line, "DRHD: handling fault status reg %x", &status) == 1 &&
	    status & DMAR_OVERFLOW)
		report_dropped(1);
	if (!request)
		return;
	__this_cpu_write(dmar_logged, true);
	request = strchr(request, '[');
	if (sscanf(request, "[%x:%x.%x] fault addr %llx", &bus, &device, &function, &address) == 4)
		domain = ANY_DOMAIN;
	else if (sscanf(request, "[%x:%x:%x.%x] fault addr %llx", &domain, &bus, &device, &function,
			&address) != 5)
		return;
	report(domain, blocked(PCI_DEVID(bus, PCI_DEVFN(device, function)),
			       str_has_prefix(line, "[DMA Write"), address));
}

static bool has_stream(struct device *dev, const char *smmu, u32 stream)
{
#ifdef CONFIG_IOMMU_API
	const struct iommu_fwspec *spec = dev_iommu_fwspec_get(dev);
	const struct device *iommu = spec ? spec->iommu_fwnode->dev : NULL;

	for (unsigned int i = 0; spec && i < spec->num_ids; i++)
		if (spec->ids[i] == stream)
			return !iommu || !strcmp(dev_name(iommu), smmu);
#endif
	return false;
}

static void report_smmu_event(const char *smmu)
{
	u32 stream = FIELD_GET(SMMU_EVENT_STREAM, smmu_words[0]);
	u8 type = FIELD_GET(SMMU_EVENT_TYPE, smmu_words[0]);
	bool write = !(smmu_words[1] & SMMU_EVENT_READ);
	struct host_claim *claim;

	if (type < SMMU_FIRST_FAULT || type > SMMU_LAST_FAULT)
		return;
	last_requester = -1;
	list_for_each_entry(claim, &watchers, watcher)
		if (has_stream(&claim->pdev->dev, smmu, stream))
			report(claim->info.domain, blocked(claim->info.id, write, smmu_words[2]));
}

/* "NAME: event 0x10 received:", and then "NAME: \t0x0000050000000010" for each word */
static void read_smmu_line(char *line)
{
	char *text = strstr(line, ": ");

	if (!text)
		return;
	*text = '\0';
	text += strlen(": ");
	if (str_has_prefix(text, "EVTQ overflow"))
		report_dropped(1);
	if (str_has_prefix(text, "event 0x"))
		nr_smmu_words = 0;
	if (nr_smmu_words == ARRAY_SIZE(smmu_words) ||
	    kstrtou64(skip_spaces(text), 16, &smmu_words[nr_smmu_words]) ||
	    ++nr_smmu_words < ARRAY_SIZE(smmu_words))
		return;

	report_smmu_event(line);
}

/* "FUNCTION: 6 callbacks suppressed", which comes only with the next event that is logged */
static void read_smmu_limit(const char *line)
{
	u32 count;

	if (strstr(line, " callbacks suppressed") && sscanf(line, "%*s %u", &count) == 1)
		report_dropped(count);
}

/* Sees every message, in any context. Only those of the two drivers get as far as the lock. */
static void on_console(void *unused, const char *text, size_t length)
{
	size_t dmar = str_has_prefix(text, DMAR_PREFIX), smmu = str_has_prefix(text, SMMU_PREFIX);
	char line[LINE_SIZE];
	unsigned long flags;

	if (!dmar && !smmu && !str_has_prefix(text, SMMU_LIMIT_PREFIX))
		return;
	strscpy(line, text, min(sizeof(line), length + 1));
	raw_spin_lock_irqsave(&faults_lock, flags);
	if (dmar)
		read_dmar_line(line + dmar);
	else if (smmu)
		read_smmu_line(line + smmu);
	else
		read_smmu_limit(line);
	raw_spin_unlock_irqrestore(&faults_lock, flags);
}

/*
 * Intel's driver logs three faults in five seconds. An interrupt of "dmar0" that has logged none
 * shows that it has dropped one. "dmar0-prq" and "dmar0-perf" are not for faults.
 */
static void on_irq_exit(void *unused, int irq, struct irqaction *action, int handled)
{
	unsigned long flags;

	if (!action->name || !str_has_prefix(action->name, "dmar") || strchr(action->name, '-') ||
	    this_cpu_xchg(dmar_logged, false))
		return;
	raw_spin_lock_irqsave(&faults_lock, flags);
	report_dropped(1);
	raw_spin_unlock_irqrestore(&faults_lock, flags);
}

/* AMD's IOMMU, virtio's, and Arm's older SMMUs, which name no device */
static void on_page_fault(void *unused, struct device *dev, unsigned long address, int kind)
{
	unsigned long flags;

	raw_spin_lock_irqsave(&faults_lock, flags);
	if (!dev)
		report_dropped(1);
	else if (dev_is_pci(dev))
		report(pci_domain_nr(to_pci_dev(dev)->bus),
		       blocked(pci_dev_id(to_pci_dev(dev)), kind & IOMMU_FAULT_WRITE, address));
	raw_spin_unlock_irqrestore(&faults_lock, flags);
}

/* Not all of these are exported, but all can be found by name. */
static struct listener {
	const char *name;
	void *probe;
	struct tracepoint *tracepoint;
} listeners[] = {
	{ "console", on_console },
	{ "irq_handler_exit", on_irq_exit },
	{ "io_page_fault", on_page_fault },
};

/* Guards the listeners, and whether there are watchers. */
static DEFINE_MUTEX(listening_lock);

static void start_listener(struct tracepoint *tracepoint, void *result)
{
	int *err = result;

	for (struct listener *it = listeners; it < listeners + ARRAY_SIZE(listeners); it++) {
		if (*err || strcmp(tracepoint->name, it->name))
			continue;
		*err = tracepoint_probe_register(tracepoint, it->probe, NULL);
		it->tracepoint = *err ? NULL : tracepoint;
	}
}

static void stop_listening(void)
{
	for (struct listener *it = listeners; it < listeners + ARRAY_SIZE(listeners); it++) {
		if (IS_ENABLED(CONFIG_TRACEPOINTS) && it->tracepoint)
			tracepoint_probe_unregister(it->tracepoint, it->probe, NULL);
		it->tracepoint = NULL;
	}
}

static void wake_waiters(struct work_struct *work)
{
	wake_up_all(&container_of(work, struct host_claim, wake)->waiters);
}

int host_claim_watch(struct host_claim *claim)
{
	int err = 0;

	INIT_WORK(&claim->wake, wake_waiters);
	mutex_lock(&listening_lock);
	if (IS_ENABLED(CONFIG_TRACEPOINTS) && list_empty(&watchers))
		for_each_kernel_tracepoint(start_listener, &err);
	if (err) {
		stop_listening();
	} else {
		raw_spin_lock_irq(&faults_lock);
		list_add_tail(&claim->watcher, &watchers);
		raw_spin_unlock_irq(&faults_lock);
	}
	mutex_unlock(&listening_lock);
	return err;
}

void host_claim_unwatch(struct host_claim *claim)
{
	bool watching;

	mutex_lock(&listening_lock);
	raw_spin_lock_irq(&faults_lock);
	watching = !list_empty(&claim->watcher);
	list_del_init(&claim->watcher);
	raw_spin_unlock_irq(&faults_lock);
	if (list_empty(&watchers))
		stop_listening();
	mutex_unlock(&listening_lock);
	if (watching)
		cancel_work_sync(&claim->wake);
}

bool host_claim_fault_pending(struct host_claim *claim)
{
	bool pending;

	raw_spin_lock_irq(&faults_lock);
	pending = tlpcraft_dma_faults_untaken(&claim->faults);
	raw_spin_unlock_irq(&faults_lock);
	return pending;
}

void host_claim_put_faults(struct host_claim *claim, bool take, struct tlpcraft_reply *reply)
{
	raw_spin_lock_irq(&faults_lock);
	tlpcraft_dma_faults_put(&claim->faults, take, reply);
	raw_spin_unlock_irq(&faults_lock);
}
