// SPDX-License-Identifier: GPL-2.0-only
/*
 * A file for what netlink cannot do: mmap(), and waiting. While a netlink command waited, no
 * family could come or go.
 */
#include <linux/anon_inodes.h>
#include <linux/file.h>
#include <linux/netlink.h>
#include <linux/pagemap.h>
#include <linux/poll.h>
#include <linux/security.h>

#include "host/claim/claim.h"

/* A function can deassert INTx at any time, and only taking its interrupts re-arms it. */
#define REARM_MS	10

static_assert(NLA_HDRLEN + sizeof(struct tlpcraft_claim) +
	      TLPCRAFT_MAX_DMA_FAULTS * (NLA_HDRLEN + sizeof(struct tlpcraft_dma_fault)) +
	      TLPCRAFT_MAX_TAKEN * (NLA_HDRLEN + sizeof(struct tlpcraft_interrupt)) <=
	      TLPCRAFT_CLAIM_READ_SIZE);

/**
 * struct claim_file - an open claim
 * @claim: with a reference; a mapping has one through its file
 * @vector: the only one to wait for, or %TLPCRAFT_ANY_VECTOR
 * @reading: guards @records. The claim's lock cannot be held during a copy to user space.
 * @records: what a read() gives
 */
struct claim_file {
	struct host_claim *claim;
	u32 vector;
	struct mutex reading;	/* taken before mmap_lock and the claim's lock */
	u8 records[TLPCRAFT_CLAIM_READ_SIZE] __aligned(NLA_ALIGNTO);
};

static __poll_t events_of(const struct claim_file *open)
{
	struct host_claim *claim = open->claim;

	if (!READ_ONCE(claim->live))
		return EPOLLHUP;
	if (host_claim_irq_pending(claim, open->vector) || host_claim_fault_pending(claim))
		return EPOLLIN | EPOLLRDNORM;
	return 0;
}

static __poll_t claim_poll(struct file *file, poll_table *wait)
{
	const struct claim_file *open = file->private_data;

	poll_wait(file, &open->claim->waiters, wait);
	return events_of(open);
}

/* The file may have been handed to anyone. */
static bool may_use(void)
{
	return capable(CAP_SYS_ADMIN) && capable(CAP_SYS_RAWIO) &&
	       !security_locked_down(LOCKDOWN_PCI_ACCESS);
}

/* Makes @reply that of TAKE_IRQ. Returns -EAGAIN if nothing has come. */
static int take(const struct claim_file *open, struct tlpcraft_reply *reply)
{
	const struct tlpcraft_claim_call call = { .vector = open->vector };
	struct host_claim *claim = open->claim;
	int err = -ENODEV;

	mutex_lock(&claim->lock);
	if (claim->live) {
		tlpcraft_reply_put(reply, TLPCRAFT_A_CLAIM, &claim->info, sizeof(claim->info));
		host_claim_put_faults(claim, true, reply);
		host_claim_take_irqs(claim, &call, reply);
		err = reply->used > tlpcraft_record_room(sizeof(claim->info)) ? 0 : -EAGAIN;
	}
	mutex_unlock(&claim->lock);
	return err;
}

static ssize_t read_once(struct claim_file *open, char __user *to)
{
	struct tlpcraft_reply reply = { .buffer = open->records, .size = sizeof(open->records) };
	int err;

	if (!may_use())
		return -EPERM;
	/* What has been taken cannot be put back. */
	if (fault_in_writeable(to, sizeof(open->records)))
		return -EFAULT;
	if (mutex_lock_interruptible(&open->reading))
		return -ERESTARTSYS;
	err = take(open, &reply);
	if (!err && copy_to_user(to, open->records, reply.used))
		err = -EFAULT;
	mutex_unlock(&open->reading);
	return err ?: (ssize_t)reply.used;
}

static ssize_t claim_read(struct file *file, char __user *to, size_t size, loff_t *pos)
{
	struct claim_file *open = file->private_data;
	struct host_claim *claim = open->claim;
	bool intx = claim->info.irq == TLPCRAFT_IRQ_INTX;
	long most = intx ? msecs_to_jiffies(REARM_MS) : MAX_SCHEDULE_TIMEOUT;
	ssize_t got;

	if (size < sizeof(open->records))
		return -EINVAL;
	while ((got = read_once(open, to)) == -EAGAIN && !(file->f_flags & O_NONBLOCK))
		if (wait_event_interruptible_timeout(claim->waiters, events_of(open), most) < 0)
			return -ERESTARTSYS;
	return got;
}

static int claim_mmap(struct file *file, struct vm_area_struct *vma)
{
	const struct claim_file *open = file->private_data;
	struct host_claim *claim = open->claim;
	int err;

	if (!may_use())
		return -EPERM;
	if (!(vma->vm_flags & VM_SHARED))
		return -EINVAL;
	mutex_lock(&claim->lock);
	err = claim->live ? host_claim_mmap(claim, vma) : -ENODEV;
	mutex_unlock(&claim->lock);
	return err;
}

static int claim_release(struct inode *inode, struct file *file)
{
	struct claim_file *open = file->private_data;

	host_claim_put(open->claim);
	mutex_destroy(&open->reading);
	kfree(open);
	return 0;
}

static const struct file_operations claim_fops = {
	.owner = THIS_MODULE,
	.read = claim_read,
	.poll = claim_poll,
	.mmap = claim_mmap,
	.release = claim_release,
};

/* Gives the current task a file descriptor, and appends its FD record. */
int host_claim_open(struct host_claim *claim, u32 vector, struct tlpcraft_reply *reply)
{
	struct claim_file *open = kzalloc(sizeof(*open), GFP_KERNEL_ACCOUNT);
	s32 fd;

	if (!open)
		return tlpcraft_reply_error(reply, -ENOMEM, "no memory to open the claim");
	open->claim = claim;
	open->vector = vector;
	mutex_init(&open->reading);
	kref_get(&claim->ref);
	fd = anon_inode_getfd("[tlpcraft-claim]", &claim_fops, open, O_RDWR | O_CLOEXEC);
	if (fd >= 0)
		return tlpcraft_reply_put(reply, TLPCRAFT_A_FD, &fd, sizeof(fd));
	host_claim_put(claim);
	kfree(open);
	return tlpcraft_reply_error(reply, fd, "no file could be opened for the claim");
}
