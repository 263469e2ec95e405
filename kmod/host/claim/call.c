// SPDX-License-Identifier: GPL-2.0-only
/* The commands of linux/tlpcraft_claim.h, on the host. */
#include <linux/security.h>

#include "host/claim/claim.h"
#include "host/host.h"

/* A release only makes the machine safer, so neither lockdown nor read_only stops it. */
static enum tlpcraft_reason check_caller(const struct tlpcraft_claim_call *call)
{
	if (call->command == TLPCRAFT_CMD_GET_CLAIM)
		return TLPCRAFT_REASON_NONE;
	if (!call->rawio)
		return TLPCRAFT_REASON_NO_RAWIO;
	if (call->command != TLPCRAFT_CMD_RELEASE && security_locked_down(LOCKDOWN_PCI_ACCESS))
		return TLPCRAFT_REASON_LOCKDOWN;
	if (call->command == TLPCRAFT_CMD_CLAIM && READ_ONCE(host_read_only))
		return TLPCRAFT_REASON_READ_ONLY;
	return TLPCRAFT_REASON_NONE;
}

static void put_info(const struct host_claim *claim, struct tlpcraft_reply *reply)
{
	tlpcraft_reply_put(reply, TLPCRAFT_A_CLAIM, &claim->info, sizeof(claim->info));
}

static int make(const struct tlpcraft_claim_call *call, struct tlpcraft_cause *cause,
		struct tlpcraft_reply *reply)
{
	struct pci_dev *pdev = pci_get_domain_bus_and_slot(call->domain, PCI_BUS_NUM(call->id),
							   call->id & 0xff);
	struct host_claim *claim;

	if (!pdev) {
		cause->reason = TLPCRAFT_REASON_GONE;
		return 0;
	}
	claim = host_claim_new(pdev);
	if (!claim) {
		pci_dev_put(pdev);
		return tlpcraft_reply_error(reply, -ENOMEM, "no memory for the claim");
	}
	tlpcraft_format_function(claim->name, sizeof(claim->name), call->domain, call->id);
	cause->reason = tlpcraft_claim_begin(&claim->info, call, PAGE_SIZE, cause) ?:
			host_claim_make(claim, call->flags & TLPCRAFT_F_DRY_RUN, cause);
	if (!cause->reason)
		put_info(claim, reply);
	host_claim_put(claim);
	return 0;
}

/* A device may be watching or writing these very bytes, so a register's worth goes in one piece. */
static void write_memory(void *to, const void *from, u32 size)
{
	if (size == sizeof(long) && IS_ALIGNED((unsigned long)to, size))
		WRITE_ONCE(*(long *)to, get_unaligned((const long *)from));
	else if (size == sizeof(u32) && IS_ALIGNED((unsigned long)to, size))
		WRITE_ONCE(*(u32 *)to, get_unaligned((const u32 *)from));
	else if (size == sizeof(u16) && IS_ALIGNED((unsigned long)to, size))
		WRITE_ONCE(*(u16 *)to, get_unaligned((const u16 *)from));
	else
		memcpy(to, from, size);
	/* What the next command writes may tell the device that these bytes are ready. */
	dma_wmb();
}

static void read_memory(void *to, const void *from, u32 size)
{
	/* What the last command read may have said that these bytes are ready. */
	dma_rmb();
	if (size == sizeof(long) && IS_ALIGNED((unsigned long)from, size))
		put_unaligned(READ_ONCE(*(const long *)from), (long *)to);
	else if (size == sizeof(u32) && IS_ALIGNED((unsigned long)from, size))
		put_unaligned(READ_ONCE(*(const u32 *)from), (u32 *)to);
	else if (size == sizeof(u16) && IS_ALIGNED((unsigned long)from, size))
		put_unaligned(READ_ONCE(*(const u16 *)from), (u16 *)to);
	else
		memcpy(to, from, size);
}

/* The claim is live, and its lock is held. */
static int use(struct host_claim *claim, const struct tlpcraft_claim_call *call,
	       struct tlpcraft_reply *reply)
{
	put_info(claim, reply);
	switch (call->command) {
	case TLPCRAFT_CMD_TAKE_IRQ:
		host_claim_put_faults(claim, true, reply);
		host_claim_take_irqs(claim, call, reply);
		return 0;
	case TLPCRAFT_CMD_READ_BUFFER:
		read_memory(tlpcraft_reply_append(reply, TLPCRAFT_A_DATA, call->size),
			    claim->memory + call->offset, call->size);
		return 0;
	case TLPCRAFT_CMD_WRITE_BUFFER:
		write_memory(claim->memory + call->offset, call->data, call->size);
		return 0;
	case TLPCRAFT_CMD_OPEN_CLAIM:
		return host_claim_open(claim, call->vector, reply);
	default:
		host_claim_put_faults(claim, false, reply);
		return 0;
	}
}

static int use_if_live(struct host_claim *claim, const struct tlpcraft_claim_call *call,
		       struct tlpcraft_cause *cause, struct tlpcraft_reply *reply)
{
	int err = 0;

	mutex_lock(&claim->lock);
	cause->reason = claim->live ? tlpcraft_claim_check_call(&claim->info, call, cause) :
				      TLPCRAFT_REASON_NOT_CLAIMED;
	if (!cause->reason)
		err = use(claim, call, reply);
	mutex_unlock(&claim->lock);
	return err;
}

static void release(struct host_claim *claim, struct tlpcraft_cause *cause,
		    struct tlpcraft_reply *reply)
{
	cause->reason = host_claim_release(claim, cause);
	if (cause->reason)
		return;
	put_info(claim, reply);
	host_claim_put_faults(claim, false, reply);
}

static int run(const struct tlpcraft_claim_call *call, struct tlpcraft_cause *cause,
	       struct tlpcraft_reply *reply)
{
	struct host_claim *claim;
	int err = 0;

	if (call->command == TLPCRAFT_CMD_CLAIM)
		return make(call, cause, reply);
	claim = host_claim_find(call->domain, call->id);
	if (!claim) {
		cause->reason = TLPCRAFT_REASON_NOT_CLAIMED;
		return 0;
	}
	/* A directory in configfs names the claim that it has made, and must end no later one. */
	if (call->wanted.serial && call->wanted.serial != claim->info.serial)
		cause->reason = TLPCRAFT_REASON_NOT_CLAIMED;
	else if (call->command == TLPCRAFT_CMD_RELEASE)
		release(claim, cause, reply);
	else
		err = use_if_live(claim, call, cause, reply);
	host_claim_put(claim);
	return err;
}

int host_claim_call(struct tlpcraft_target *target, const struct tlpcraft_claim_call *call,
		    struct tlpcraft_reply *reply)
{
	struct tlpcraft_cause cause = { .function = call->id, .domain = call->domain };
	int err = 0;

	cause.reason = check_caller(call);
	if (!cause.reason)
		err = run(call, &cause, reply);
	return cause.reason ? tlpcraft_reply_put(reply, TLPCRAFT_A_CAUSE, &cause, sizeof(cause)) :
			      err;
}
