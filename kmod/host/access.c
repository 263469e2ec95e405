// SPDX-License-Identifier: GPL-2.0-only
/*
 * From byte enables to CPU accesses: the fewest aligned ones, in address order, that
 * touch the enabled bytes and no others. Nothing is read back and nothing merged,
 * since the neighbour of an enabled byte may be a FIFO or a write-1-to-clear bit.
 */
#include <linux/io.h>
#include <linux/ktime.h>

#include "host/job.h"
#include "tracepoints/trace.h"
#include "target/reason.h"

/* A dead device takes tens of milliseconds over each read, so check for signals this often. */
#define MAX_STEP	64
#define READ_PATIENCE	(5 * HZ)

/**
 * struct burst - accesses of one width that follow each other
 * @at: of the first, counted from the request's DW-aligned start
 * @width: bytes in each
 * @count: how many
 */
struct burst {
	u32 at;
	u32 width;
	u32 count;
};

/* Moves *@at to the next enabled byte, and returns how many enabled bytes are contiguous. */
static u32 next_stretch(const struct host_job *job, u32 *at, u32 end)
{
	u32 enables = job->enables;

	/* Only a request of one or two DWs may have non-contiguous byte enables. */
	if (end > 8)
		return end - *at;
	*at += __ffs(enables >> *at);
	return ffz(enables >> *at);
}

/* The first burst from @at on. The byte before @end is enabled, so there is one. */
static struct burst next_burst(const struct host_job *job, u32 at, u32 end)
{
	u32 widest = job->space == TLPCRAFT_SPACE_MEMORY ? job->batch->width : 4;
	u32 bytes = next_stretch(job, &at, end), width = widest;

	while (width > bytes || !IS_ALIGNED(job->base + at, width))
		width /= 2;
	return (struct burst){ at, width, width == widest ? bytes >> __ffs(width) : 1 };
}

/* Explicit loops: memcpy_fromio() and memcpy_toio() do not guarantee an access width. */
static __always_inline void read_memory(const void __iomem *from, u8 *to, u32 width, u32 count)
{
	const u8 *end = to + width * count;

	switch (width) {
	case 1:
		for (; to < end; from++, to++)
			*to = readb(from);
		break;
	case 2:
		for (; to < end; from += 2, to += 2)
			put_unaligned_le16(readw(from), to);
		break;
	case 4:
		for (; to < end; from += 4, to += 4)
			put_unaligned_le32(readl(from), to);
		break;
#ifdef CONFIG_64BIT
	case 8:
		for (; to < end; from += 8, to += 8)
			put_unaligned_le64(readq(from), to);
		break;
#endif
	}
}

static void write_memory(void __iomem *to, const u8 *from, u32 width, u32 count)
{
	for (; count--; to += width, from += width) {
		if (width == 1)
			writeb(*from, to);
		else if (width == 2)
			writew(get_unaligned_le16(from), to);
		else if (width == 4)
			writel(get_unaligned_le32(from), to);
#ifdef CONFIG_64BIT
		else
			writeq(get_unaligned_le64(from), to);
#endif
	}
}

static void read_io(const void __iomem *port, u8 *to, u32 width)
{
	if (width == 1)
		*to = ioread8(port);
	else if (width == 2)
		put_unaligned_le16(ioread16(port), to);
	else
		put_unaligned_le32(ioread32(port), to);
}

static void write_io(void __iomem *port, const u8 *from, u32 width)
{
	if (width == 1)
		iowrite8(*from, port);
	else if (width == 2)
		iowrite16(get_unaligned_le16(from), port);
	else
		iowrite32(get_unaligned_le32(from), port);
}

static __always_inline int read_config(struct pci_bus *bus, u8 devfn, int where, u8 *to, u32 width)
{
	u32 dword;
	u16 word;
	int err;

	if (width == 1)
		return pci_bus_read_config_byte(bus, devfn, where, to);
	if (width == 2) {
		err = pci_bus_read_config_word(bus, devfn, where, &word);
		put_unaligned_le16(word, to);
		return err;
	}
	err = pci_bus_read_config_dword(bus, devfn, where, &dword);
	put_unaligned_le32(dword, to);
	return err;
}

static int write_config(struct pci_dev *pdev, int where, const u8 *from, u32 width)
{
	if (width == 1)
		return pci_write_config_byte(pdev, where, *from);
	if (width == 2)
		return pci_write_config_word(pdev, where, get_unaligned_le16(from));
	return pci_write_config_dword(pdev, where, get_unaligned_le32(from));
}

/* A claim's INTx handler reads the Command register and writes it back, which could undo this. */
static int write_held_config(const struct host_run *run, int where, const u8 *from, u32 width)
{
	int err;

	if (!run->claim || ALIGN_DOWN(where, 2) != PCI_COMMAND)
		return write_config(run->pdev, where, from, width);
	spin_lock_irq(&run->claim->irq_lock);
	err = write_config(run->pdev, where, from, width);
	spin_unlock_irq(&run->claim->irq_lock);
	return err;
}

/* Returns 0 or a negative errno. Only a config access can tell that it failed. */
static __always_inline int perform(struct host_job *job, struct pci_bus *bus,
				   const struct burst *burst)
{
	u64 address = job->base + burst->at;
	u32 at = burst->at, width = burst->width;
	void __iomem *place;

	if (job->space == TLPCRAFT_SPACE_CONFIG)
		return pcibios_err_to_errno(job->write ?
			write_held_config(&job->run, address, job->tlp.data + at, width) :
			read_config(bus, tlp_target(&job->tlp), address, job->data + at, width));

	place = job->run.window + (address - job->run.window_first);
	if (job->space == TLPCRAFT_SPACE_IO && job->write)
		write_io(place, job->tlp.data + at, width);
	else if (job->space == TLPCRAFT_SPACE_IO)
		read_io(place, job->data + at, width);
	else if (job->write)
		write_memory(place, job->tlp.data + at, width, burst->count);
	else
		read_memory(place, job->data + at, width, burst->count);
	return 0;
}

static int perform_timed(struct host_job *job, struct pci_bus *bus, const struct burst *burst,
			 struct tlpcraft_access *access)
{
	u64 idle = ktime_get_ns(), start = ktime_get_ns();
	int err = perform(job, bus, burst);

	access->duration_ns = min_t(u64, ktime_get_ns() - start, U32_MAX);
	access->clock_ns = min_t(u64, start - idle, U32_MAX);
	return err;
}

static void report(struct host_job *job, const struct tlpcraft_access *access)
{
	char function[sizeof("ffffffff:ff:1f.7")];
	struct tlpcraft_access *record;

	if (trace_tlpcraft_access_enabled() && !host_flag(job, TLPCRAFT_F_DRY_RUN)) {
		tlpcraft_format_function(function, sizeof(function), job->result.domain,
					 job->result.function);
		trace_tlpcraft_access(function, tlpcraft_space_name(job->space), access);
	}
	if (!host_flag(job, TLPCRAFT_F_TRACE))
		return;

	record = tlpcraft_reply_add_trace(job->reply, TLPCRAFT_A_ACCESS, sizeof(*record));
	if (record)
		*record = *access;
	else
		job->result.flags |= TLPCRAFT_R_TRACE_CUT;
}

/* Performs a burst of one access, unless this is a dry run, and reports it. */
static noinline int perform_watched(struct host_job *job, struct pci_bus *bus, struct burst burst)
{
	struct tlpcraft_access access = {
		.request = job->result.request,
		.space = job->space,
		.width = burst.width,
		.write = job->write,
		.address = job->base + burst.at,
	};
	bool real = !host_flag(job, TLPCRAFT_F_DRY_RUN);
	int err = real ? perform_timed(job, bus, &burst, &access) : 0;
	u8 value[8] = {};

	if (err)
		return err;
	if (real || job->write)
		memcpy(value, (job->write ? job->tlp.data : job->data) + burst.at, burst.width);
	access.value = get_unaligned_le64(value);
	report(job, &access);
	return 0;
}

static bool read_is_still_wanted(const struct host_job *job)
{
	return !fatal_signal_pending(current) &&
	       !time_after(jiffies, job->run.expires + READ_PATIENCE);
}

static bool went_offline(const struct host_run *run)
{
	return pci_dev_is_disconnected(run->pdev) ||
	       (pci_channel_offline(run->pdev) && !run->offline);
}

/* A request is aborted only after its run's time is used up. */
static bool worth_going_on(struct host_job *job)
{
	if (!job->result.accesses || !time_after(jiffies, job->run.expires) ||
	    host_flag(job, TLPCRAFT_F_DRY_RUN))
		return true;
	cond_resched();
	/* A write is completed even if the caller is being killed, so it is never partial. */
	if (!went_offline(&job->run) && (job->write || read_is_still_wanted(job)))
		return true;
	job->cause.arg[0] = job->result.accesses;
	return host_drop(job, NULL, TLPCRAFT_REASON_CUT_SHORT);
}

static bool give_up(struct host_job *job, int err)
{
	job->cause.arg[0] = -err;
	if (job->result.accesses)
		return host_drop(job, NULL, TLPCRAFT_REASON_ACCESS_FAILED);
	return host_refuse(job, NULL, TLPCRAFT_REASON_ACCESS_FAILED);
}

/* In steps of at most %MAX_STEP accesses. False if it was aborted. */
static __always_inline bool run_burst(struct host_job *job, struct pci_bus *bus, struct burst step)
{
	bool watched = host_flag(job, TLPCRAFT_F_TRACE | TLPCRAFT_F_DRY_RUN) ||
		       trace_tlpcraft_access_enabled();
	bool fenced = job->run.combining;
	u32 most = watched || fenced ? 1 : MAX_STEP;
	struct tlpcraft_result *result = &job->result;

	for (u32 left = step.count; left; left -= step.count, step.at += step.width * step.count) {
		int err;

		if (!worth_going_on(job))
			return false;
		step.count = min(left, most);
		err = watched ? perform_watched(job, bus, step) : perform(job, bus, &step);
		if (err)
			return give_up(job, err);
		if (unlikely(fenced))
			mb(); /* The CPU must not merge this access with the next, nor swap them. */
		result->width = !result->accesses || result->width == step.width ? step.width : 0;
		result->accesses += step.count;
	}
	return true;
}

/**
 * host_access() - make the accesses that a request describes
 * @job: a request that has passed every check; a BAR's is mapped
 * @bus: the bus that a config read goes to
 *
 * Return: false if it was aborted.
 */
bool host_access(struct host_job *job, struct pci_bus *bus)
{
	for (u32 at = job->lead, end = at + job->span; at < end;) {
		struct burst burst = next_burst(job, at, end);

		if (!run_burst(job, bus, burst))
			return false;
		at = burst.at + burst.width * burst.count;
	}
	return true;
}

/**
 * host_read_on() - follow a config read with those of the next DWs
 * @job: a read of a whole DW that has succeeded
 * @size: bytes to read in all
 *
 * Each would pass the checks that the first has passed. Where one might not, or where it fails,
 * this stops, and the caller's next request finds out why.
 *
 * Return: the bytes that have been read in all.
 */
u32 host_read_on(struct host_job *job, u32 size)
{
	const struct pci_dev *pdev = job->run.pdev;
	u32 end = min_t(u32, size, pdev->cfg_size - job->base), at = 4;

	while (at + 4 <= end && host_run_lasts(&job->run) &&
	       !read_config(pdev->bus, pdev->devfn, job->base + at, job->data + at, 4))
		at += 4;
	job->result.accesses = at / 4;
	return at;
}
