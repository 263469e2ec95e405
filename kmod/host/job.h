/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * A request on its way through the host target. It passes these steps, and each
 * that returns false has said why in the job's result and cause:
 *
 *	guard.c		can a CPU send it, and may this caller?
 *	route.c		which function claims it?
 *	run.c		hold that function, so that nothing changes under us
 *	guard.c		is the function free of other users?
 *	predict.c	would the request arrive, or be an Unsupported Request?
 *	window.c	map the BAR
 *	access.c	make the accesses
 *	diagnose.c	what is known about a value of all ones?
 *	complete.c	build the completions, if anyone wants them
 *
 * Requests that follow each other to one place form a run, which is routed, held,
 * predicted and mapped once. Nothing outlives a batch but the mappings of a claim.
 */
#ifndef HOST_JOB_H
#define HOST_JOB_H

#include "host/claim/claim.h"
#include "host/host.h"

/* The Max_Payload_Size that every path allows */
#define HOST_MIN_MPS	128

/* The Vendor ID of a function that answers with Request Retry Status */
#define HOST_NOT_READY	0x0001

/**
 * struct host_run - the function that is held, and what has been found out about it
 * @pdev: the function, with a reference and its locks; NULL between runs
 * @claim: its claim, or NULL
 * @domain: its domain
 * @space: the space that the run's requests go to
 * @bar: the BAR that they go to, or %TLPCRAFT_NO_BAR
 * @bar_address: its bus address
 * @shift: how far a named BAR is from where the batch's requests have it
 * @resource: its place in the CPU's space when the run began
 * @first: the lowest bus address that the BAR and every window above it take
 * @last: the highest
 * @offline: Linux had not recovered the function from an error when the run began
 * @deliverable: the path and the function were found ready for the BAR's requests
 * @only_domain: the run's requests cannot also be meant for another domain
 * @mps: Max_Payload_Size of the path; 0 until it is needed
 * @window: the mapped part of the BAR, or NULL
 * @kept: @window is the claim's, and outlasts the run
 * @combining: @window is write-combining, because someone else's mapping is
 * @window_first: its first bus address
 * @window_last: its last
 * @expires: when to give others a turn, in jiffies
 */
struct host_run {
	struct pci_dev *pdev;
	struct host_claim *claim;
	int domain;
	enum tlpcraft_space space;
	u8 bar;
	u64 bar_address;
	u64 shift;
	resource_size_t resource;
	u64 first;
	u64 last;
	bool offline;
	bool deliverable;
	bool only_domain;
	u32 mps;
	void __iomem *window;
	bool kept;
	bool combining;
	u64 window_first;
	u64 window_last;
	unsigned long expires;
};

/**
 * struct host_job - a batch, and the request of it that is under way
 * @batch: the batch
 * @reply: where its records go
 * @next: index in the batch of the request after this one
 * @lockdown_asked: @locked_down is known
 * @locked_down: the kernel forbids raw access to PCI devices
 * @interrupted: a signal came before the request had touched anything
 * @buffer: room for the longest read; allocated when @small is too small
 * @small: room for a short read
 * @run: the run
 * @tlp: the request
 * @data_only: nobody wants its completions, so @data is in the reply
 * @space: the space that it goes to
 * @write: it carries data
 * @base: the DW-aligned bus address or config offset that it starts at
 * @lead: disabled bytes at its start
 * @span: bytes from its first enabled one to its last
 * @enables: which of its first 8 bytes are enabled, if it has no more
 * @data: receives what a read returns, from @base on
 * @overridden: the refusal that --force or --shared has overridden, if any
 * @result: how it ended
 * @cause: why, if the reason is not %TLPCRAFT_REASON_NONE
 */
struct host_job {
	const struct tlpcraft_batch *batch;
	struct tlpcraft_reply *reply;
	unsigned int next;
	bool lockdown_asked;
	bool locked_down;
	bool interrupted;
	u8 *buffer;
	u8 small[64];
	struct host_run run;

	struct tlp tlp;
	bool data_only;
	enum tlpcraft_space space;
	bool write;
	u64 base;
	u32 lead;
	u32 span;
	u32 enables;
	u8 *data;
	enum tlpcraft_reason overridden;
	struct tlpcraft_result result;
	struct tlpcraft_cause cause;
};

/**
 * struct host_route - where a request goes
 * @pdev: the function that claims it, with a reference
 * @domain: its domain. It is stored in the host bridge's data, which the reference does not
 *	keep alive, so it is read while the function is on the bus.
 * @bar: the BAR that does, or %TLPCRAFT_NO_BAR
 * @only_domain: no other request of the batch can be claimed in two domains
 */
struct host_route {
	struct pci_dev *pdev;
	int domain;
	u8 bar;
	bool only_domain;
};

/* verdict.c */
__cold void host_remark(struct host_job *job, struct pci_dev *pdev, enum tlpcraft_reason reason);
__cold bool host_refuse(struct host_job *job, struct pci_dev *pdev, enum tlpcraft_reason reason);
__cold bool host_unsupported(struct host_job *job, struct pci_dev *pdev,
			     enum tlpcraft_reason reason);
__cold bool host_drop(struct host_job *job, struct pci_dev *pdev, enum tlpcraft_reason reason);
__cold void host_name(struct host_job *job, const char *name);
void host_name_space(struct host_job *job);

/* guard.c */
bool host_check_rules(struct host_job *job);
bool host_admit(struct host_job *job);
bool host_object(struct host_job *job, enum tlpcraft_reason reason);
bool host_check_owner(struct host_job *job);
void host_log_if_forced(const struct host_job *job);

/* route.c */
bool host_route(struct host_job *job, struct host_route *route);
bool host_route_by_name(struct host_job *job, struct host_route *route);
struct pci_bus *host_find_bus(struct host_job *job, struct pci_dev **anchor);

/* run.c */
bool host_run_begin(struct host_job *job, const struct host_route *route);
void host_run_end(struct host_run *run);

/* predict.c */
bool host_predict(struct host_job *job);
u32 host_path_mps(struct host_run *run);

/* window.c */
bool host_map(struct host_job *job);
void host_unmap(struct host_run *run);

/* access.c */
bool host_access(struct host_job *job, struct pci_bus *bus);
u32 host_read_on(struct host_job *job, u32 size);

/* diagnose.c */
void host_diagnose_read(struct host_job *job, struct pci_dev *pdev);
bool host_write_enables_dma(struct host_job *job);

/* complete.c */
void host_complete(struct host_job *job);

/* list.c */
void host_name_dependent_drivers(struct host_job *job);
int host_list(struct tlpcraft_target *target, u32 id, u64 *cursor, struct tlpcraft_reply *reply);

static inline bool host_flag(const struct host_job *job, u32 flags)
{
	return job->batch->flags & flags;
}

/* A config read has no side effects, so it is allowed even if the function is in use. */
static inline bool host_reads_config(const struct host_job *job)
{
	return job->space == TLPCRAFT_SPACE_CONFIG && !job->write;
}

/* The bus address or config offset of the request's first enabled byte */
static inline u64 host_first(const struct host_job *job)
{
	return job->base + job->lead;
}

static inline u64 host_last(const struct host_job *job)
{
	return host_first(job) + job->span - 1;
}

/* Whether the BAR is where it was. A rescan can take it away in spite of every lock. */
static inline bool host_run_intact(const struct host_run *run)
{
	return run->bar == TLPCRAFT_NO_BAR ||
	       (host_bar_assigned(run->pdev, run->bar) &&
		pci_resource_start(run->pdev, run->bar) == run->resource);
}

static inline bool host_run_lasts(const struct host_run *run)
{
	return !time_after(jiffies, run->expires) && !pci_channel_offline(run->pdev);
}

/* Whether all that the run has checked is true of this request too. */
static __always_inline bool host_run_takes(const struct host_job *job)
{
	const struct host_run *run = &job->run;

	if (!run->pdev || run->space != job->space || !host_run_lasts(run))
		return false;
	if (run->space == TLPCRAFT_SPACE_CONFIG)
		return pci_dev_id(run->pdev) == tlp_target(&job->tlp);
	/* A request that follows its BAR may have wrapped around address 0. */
	return run->first <= host_first(job) && host_first(job) <= host_last(job) &&
	       host_last(job) <= run->last && host_run_intact(run);
}

#endif /* HOST_JOB_H */
