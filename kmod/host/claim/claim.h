/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * A claim of a real function: our driver is bound to it, and it has a buffer and interrupts.
 *
 *	call.c		the commands
 *	list.c		the claims that exist, and their references
 *	driver.c	binding and unbinding, and the order in which a claim is made and ended
 *	override.c	keeping other drivers off meanwhile
 *	function.c	may it be claimed? Switching it on, and putting it back.
 *	domain.c	the IOMMU group and its domain
 *	buffer.c	the memory
 *	irq.c		the interrupts
 *	fault.c		blocked DMA
 *	file.c		mmap(), poll() and read()
 *
 * A claim is made and ended under the function's device lock. It outlives that for as long as
 * a command or a file has a reference, and so does its memory.
 */
#ifndef HOST_CLAIM_CLAIM_H
#define HOST_CLAIM_CLAIM_H

#include <linux/kref.h>

#include "host/claim/compat.h"
#include "host/function.h"
#include "target/claim.h"
#include "target/target.h"

#define HOST_FUNCTION_TEXT	sizeof("00000000:00:00.0")

/* For a buffer and all that follows it: a claim that does not fit must not get a process killed. */
#define HOST_CLAIM_GFP		(GFP_KERNEL_ACCOUNT | __GFP_RETRY_MAYFAIL | __GFP_NOWARN)

/**
 * struct host_domain - the address space of an IOMMU group, shared by the claims in it
 * @node: in the list of domains
 * @group: the group, which is ours for as long as this exists
 * @iommu: the domain that is attached to it
 * @users: claims
 * @requesters: the IDs under which the IOMMU may see requests from the group
 */
struct host_domain {
	struct list_head node;
	struct iommu_group *group;
	struct iommu_domain *iommu;
	unsigned int users;
	DECLARE_BITMAP(requesters, U16_MAX + 1);
};

/**
 * struct host_vector - an interrupt vector
 * @claim: whose it is
 * @irq: its number in Linux
 * @count: interrupts since they were last taken
 * @time_ns: when the last came
 */
struct host_vector {
	struct host_claim *claim;
	int irq;
	u64 count;
	u64 time_ns;
};

/**
 * struct host_found - config space as it was before the claim
 * @state: what the PCI core can put back, with Bus Master off; NULL until it is saved
 * @command: the Command register
 * @line: Interrupt Line, read before the bind, which on some platforms writes it
 * @power: the power state
 * @msi: the MSI capability, which the core does not save
 * @msix: the Message Control register of MSI-X
 */
struct host_found {
	struct pci_saved_state *state;
	u16 command;
	u8 line;
	pci_power_t power;
	u32 msi[PCI_MSI_PENDING_64 / 4];
	u16 msix;
};

/**
 * struct host_guarded - registers that the kernel has programmed, and that need --force
 * @space: where they are
 * @first: the bus address or config offset of the first byte
 * @size: how many bytes; 0 if the function has none
 * @name: what to call them
 */
struct host_guarded {
	enum tlpcraft_space space;
	u64 first;
	u32 size;
	const char *name;
};

/**
 * struct host_mapping - a whole BAR, mapped uncached
 * @base: the mapping; NULL if it could not be made
 * @start: where the BAR was in the CPU's space at the time
 * @size: its size then; 0 before the first attempt
 */
struct host_mapping {
	void __iomem *base;
	resource_size_t start;
	resource_size_t size;
};

/**
 * struct host_claim - a claim
 * @ref: one for the driver, and one for each command and file
 * @node: in the list of claims, from when it has an address until that is free again
 * @pdev: the function, with a reference
 * @name: its address as text
 * @info: what users are told. It does not change while the claim is @live.
 * @lock: keeps the function and its vectors from going away
 * @live: it is made, and has not begun to end. Set under both @lock and the device lock.
 * @decode: the bits of the Command register that turn its BARs on
 * @enabled: pci_enable_device() was called
 * @found: see &struct host_found
 * @bars: each from the first request to it; under the device lock
 * @group: its IOMMU group, with a reference; NULL without an IOMMU
 * @domain: the group's, while the claim uses it
 * @mapped: bytes of the buffer that the function can reach through @domain
 * @memory: the buffer, as the kernel sees it
 * @pages: with an IOMMU, its pages
 * @block: without one, its one block of RAM
 * @mmapped: a process has mapped the buffer, and may still have it; set under @lock
 * @vectors: one for each
 * @requested: how many of them have a handler
 * @next_vector: where the next TAKE_IRQ begins, so that none starves; under @lock
 * @guarded: the MSI and MSI-X capabilities, and the MSI-X table
 * @irq_lock: guards @vectors' counts, @masked, and writes to the Command register
 * @masked: INTx is disabled, until the function is seen to deassert it
 * @watcher: in the list of claims whose blocked DMA is recorded
 * @faults: that record, under fault.c's lock
 * @wake: wakes @waiters for a fault
 * @waiters: those who poll
 */
struct host_claim {
	struct kref ref;
	struct list_head node;
	struct pci_dev *pdev;
	char name[HOST_FUNCTION_TEXT];
	struct tlpcraft_claim info;
	struct mutex lock;	/* taken after the device lock, or mmap_lock */
	bool live;

	u16 decode;
	bool enabled;
	struct host_found found;
	struct host_mapping bars[PCI_STD_NUM_BARS];

	struct iommu_group *group;
	struct host_domain *domain;
	size_t mapped;
	void *memory;
	struct page **pages;
	struct host_block *block;
	bool mmapped;

	struct host_vector *vectors;
	unsigned int requested;
	unsigned int next_vector;
	struct host_guarded guarded[3];
	spinlock_t irq_lock;	/* taken in the handlers */
	bool masked;

	struct list_head watcher;
	struct tlpcraft_dma_faults faults;
	struct work_struct wake;
	wait_queue_head_t waiters;
};

static inline enum tlpcraft_reason host_claim_failed(struct tlpcraft_cause *cause, const char *step,
						     int err)
{
	return tlpcraft_because(cause, TLPCRAFT_REASON_CLAIM_FAILED, step, -err, 0);
}

/* call.c */
int host_claim_call(struct tlpcraft_target *target, const struct tlpcraft_claim_call *call,
		    struct tlpcraft_reply *reply);

/* driver.c */
extern struct pci_driver host_driver;

enum tlpcraft_reason host_claim_make(struct host_claim *claim, bool dry_run,
				     struct tlpcraft_cause *cause);
enum tlpcraft_reason host_claim_release(struct host_claim *claim, struct tlpcraft_cause *cause);

/* The caller holds the device lock. */
static inline struct host_claim *host_claim_of(struct pci_dev *pdev)
{
	return pdev->dev.driver == &host_driver.driver ? pci_get_drvdata(pdev) : NULL;
}

/* ../window.c */
void host_claim_unmap(struct host_claim *claim);

/* override.c. The last two are about an override with our driver's name. */
bool host_has_override(struct pci_dev *pdev);
int host_set_override(struct pci_dev *pdev);
void host_clear_override(struct pci_dev *pdev);

/* list.c */
struct host_claim *host_claim_new(struct pci_dev *pdev);
void host_claim_put(struct host_claim *claim);
void host_claim_list(struct host_claim *claim);
void host_claim_unlist(struct host_claim *claim);
struct host_claim *host_claim_find(u32 domain, u16 id);
bool host_claim_overlaps_another(const struct host_claim *claim, struct tlpcraft_cause *cause);

/* function.c */
enum tlpcraft_reason host_claim_admit(struct host_claim *claim, struct tlpcraft_cause *cause);
unsigned int host_msi_dws(const struct host_claim *claim);
enum tlpcraft_reason host_claim_enable(struct host_claim *claim, struct tlpcraft_cause *cause);
void host_claim_set_master(struct host_claim *claim, bool on);
bool host_claim_stop(struct host_claim *claim);
bool host_claim_reset(struct host_claim *claim);
void host_claim_restore_line(struct host_claim *claim);
void host_claim_restore(struct host_claim *claim, bool used);

/* domain.c */
enum tlpcraft_reason host_claim_plan(struct host_claim *claim, struct tlpcraft_cause *cause);
enum tlpcraft_reason host_claim_confine(struct host_claim *claim, struct tlpcraft_cause *cause);
void host_claim_leave_domain(struct host_claim *claim);

/* buffer.c */
enum tlpcraft_reason host_claim_alloc(struct host_claim *claim, struct tlpcraft_cause *cause);
void host_claim_keep_buffer(struct host_claim *claim);
void host_claim_end_block(struct host_claim *claim);
void host_claim_free_buffer(struct host_claim *claim);
int host_claim_mmap(struct host_claim *claim, struct vm_area_struct *vma);
void host_claim_forget_blocks(void);

/* irq.c */
enum tlpcraft_reason host_claim_choose_irq(struct host_claim *claim, struct tlpcraft_cause *cause);
enum tlpcraft_reason host_claim_request_irqs(struct host_claim *claim,
					     struct tlpcraft_cause *cause);
void host_claim_free_irqs(struct host_claim *claim);
void host_claim_rearm(struct host_claim *claim);
bool host_claim_irq_pending(struct host_claim *claim, u32 vector);
void host_claim_take_irqs(struct host_claim *claim, const struct tlpcraft_claim_call *call,
			  struct tlpcraft_reply *reply);
const char *host_claim_guards(const struct host_claim *claim, enum tlpcraft_space space, u64 first,
			      u64 last);

/* fault.c */
int host_claim_watch(struct host_claim *claim);
void host_claim_unwatch(struct host_claim *claim);
bool host_claim_fault_pending(struct host_claim *claim);
void host_claim_put_faults(struct host_claim *claim, bool take, struct tlpcraft_reply *reply);

/* file.c */
int host_claim_open(struct host_claim *claim, u32 vector, struct tlpcraft_reply *reply);

#endif /* HOST_CLAIM_CLAIM_H */
