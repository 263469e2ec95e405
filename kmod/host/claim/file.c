// SPDX-License-Identifier: GPL-2.0-only
/*
 * A file for what netlink cannot do: mmap(), and waiting. While a netlink command waited, no
 * family could come or go.
 */
#include <linux/anon_inodes.h>
#include <linux/file.h>
#include <linux/poll.h>
#include <linux/security.h>

#include "host/claim/claim.h"

/**
 * struct claim_file - an open claim
 * @claim: with a reference; a mapping has one through its file
 * @vector: the only one to wait for, or %TLPCRAFT_ANY_VECTOR
 */
struct claim_file {
	struct host_claim *claim;
	u32 vector;
};

static __poll_t claim_poll(struct file *file, poll_table *wait)
{
	const struct claim_file *open = file->private_data;
	struct host_claim *claim = open->claim;

	poll_wait(file, &claim->waiters, wait);
	if (!READ_ONCE(claim->live))
		return EPOLLHUP;
	if (host_claim_irq_pending(claim, open->vector) || host_claim_fault_pending(claim))
		return EPOLLIN | EPOLLRDNORM;
	return 0;
}

/* The file may have been handed to anyone. */
static int claim_mmap(struct file *file, struct vm_area_struct *vma)
{
	const struct claim_file *open = file->private_data;
	struct host_claim *claim = open->claim;
	int err;

	if (!capable(CAP_SYS_ADMIN) || !capable(CAP_SYS_RAWIO) ||
	    security_locked_down(LOCKDOWN_PCI_ACCESS))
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
	kfree(open);
	return 0;
}

static const struct file_operations claim_fops = {
	.owner = THIS_MODULE,
	.poll = claim_poll,
	.mmap = claim_mmap,
	.release = claim_release,
};

/* Gives the current task a file descriptor, and appends its FD record. */
int host_claim_open(struct host_claim *claim, u32 vector, struct tlpcraft_reply *reply)
{
	struct claim_file *open = kmalloc(sizeof(*open), GFP_KERNEL_ACCOUNT);
	s32 fd;

	if (!open)
		return tlpcraft_reply_error(reply, -ENOMEM, "no memory to open the claim");
	*open = (struct claim_file){ claim, vector };
	kref_get(&claim->ref);
	fd = anon_inode_getfd("[tlpcraft-claim]", &claim_fops, open, O_RDWR | O_CLOEXEC);
	if (fd >= 0)
		return tlpcraft_reply_put(reply, TLPCRAFT_A_FD, &fd, sizeof(fd));
	host_claim_put(claim);
	kfree(open);
	return tlpcraft_reply_error(reply, fd, "no file could be opened for the claim");
}
