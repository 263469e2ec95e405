/* SPDX-License-Identifier: GPL-2.0-only WITH Linux-syscall-note */
/*
 * Claims: a function gets memory that it can reach, and its interrupts are counted.
 *
 * Each command takes TARGET, ID and [DOMAIN], which name the function. On the host, all but
 * GET_CLAIM need CAP_SYS_RAWIO, and all but GET_CLAIM and RELEASE a kernel without lockdown.
 * A refusal is a reply that holds only a CAUSE. Any other reply begins with the CLAIM.
 *
 * TLPCRAFT_CMD_CLAIM: [CLAIM, FLAGS]
 *	Makes the claim. Of CLAIM it takes size, vectors, irq, dma_bits, the first two flags
 *	and address; 0 is the default of each. With TLPCRAFT_F_DRY_RUN it only checks.
 *
 * TLPCRAFT_CMD_RELEASE
 *	Ends the claim, and replies with a DMA_FAULT for each that it has kept.
 *
 * TLPCRAFT_CMD_GET_CLAIM
 *	Replies with a DMA_FAULT for each that the claim has kept. Touches no hardware.
 *
 * TLPCRAFT_CMD_TAKE_IRQ: [VECTOR]
 *	Replies with a DMA_FAULT and an INTERRUPT for what has come since it was last taken,
 *	and re-arms INTx. It never waits. After a full reply, the next goes on where that ended.
 *
 * TLPCRAFT_CMD_READ_BUFFER: OFFSET, SIZE
 *	Replies with DATA.
 *
 * TLPCRAFT_CMD_WRITE_BUFFER: OFFSET, DATA
 *
 * TLPCRAFT_CMD_OPEN_CLAIM: [VECTOR]
 *	On the host only: gives the sender a new file descriptor, and replies with its number
 *	in FD. mmap() of it with MAP_SHARED gives the buffer. poll() gives POLLIN while TAKE_IRQ
 *	with that VECTOR has something to report, and POLLHUP once the claim has ended. The
 *	memory then stays mapped, but is no later claim's.
 *
 *	read() of at least TLPCRAFT_CLAIM_READ_SIZE bytes waits for POLLIN, and gives the
 *	attributes of that TAKE_IRQ's reply. It re-arms INTx while it waits. It fails with EAGAIN
 *	in place of waiting under O_NONBLOCK, and with ENODEV once the claim has ended. mmap()
 *	and read() need what the command needs.
 */
#ifndef _UAPI_LINUX_TLPCRAFT_CLAIM_H
#define _UAPI_LINUX_TLPCRAFT_CLAIM_H

#include <linux/tlpcraft.h>

#define TLPCRAFT_DEFAULT_BUFFER	0x100000
#define TLPCRAFT_MAX_BUFFER	0x40000000
#define TLPCRAFT_MAX_DATA	0x8000		/* bytes in one READ_BUFFER or WRITE_BUFFER */
#define TLPCRAFT_MAX_VECTORS	2048
#define TLPCRAFT_MAX_TAKEN	32		/* vectors in one reply to TAKE_IRQ */
#define TLPCRAFT_MAX_DMA_FAULTS	19		/* in one reply: 16, and three kinds of count */
#define TLPCRAFT_CLAIM_READ_SIZE	2048
#define TLPCRAFT_ANY_VECTOR	0xffffffff
#define TLPCRAFT_NO_GROUP	0xffffffff

enum tlpcraft_irq_mode {
	TLPCRAFT_IRQ_ANY,	/* the first of the next four that the function has */
	TLPCRAFT_IRQ_MSIX,
	TLPCRAFT_IRQ_MSI,
	TLPCRAFT_IRQ_INTX,
	TLPCRAFT_IRQ_NONE,
};

enum tlpcraft_claim_flag {
	TLPCRAFT_CLAIM_AT = 1 << 0,		/* the address was asked for */
	TLPCRAFT_CLAIM_NO_IOMMU = 1 << 1,	/* go ahead if there is no IOMMU */
	TLPCRAFT_CLAIM_CONFINED = 1 << 2,	/* an IOMMU lets DMA reach only buffers */
	TLPCRAFT_CLAIM_IRQ_CONFINED = 1 << 3,	/* a write cannot raise another's interrupt */
	/* In the reply to RELEASE */
	TLPCRAFT_CLAIM_STOPPED = 1 << 4,	/* Bus Master Enable reads as clear */
	TLPCRAFT_CLAIM_RESET = 1 << 5,		/* the function was reset */
	TLPCRAFT_CLAIM_KEPT = 1 << 6,		/* DMA may still reach the buffer: not freed */
};

/**
 * struct tlpcraft_claim - a claim, as asked for or as made
 * @address: of the buffer, on the bus
 * @size: of the buffer; a claim rounds it up to whole pages
 * @serial: differs between two claims of one target
 * @domain: the function's
 * @id: the function's
 * @vectors: how many interrupt vectors it has; the default is 1
 * @flags: &enum tlpcraft_claim_flag
 * @group: the number of its IOMMU group, or %TLPCRAFT_NO_GROUP
 * @irq: &enum tlpcraft_irq_mode
 * @dma_bits: the address bits that the function has; by default 64, or without an IOMMU 32
 * @pin: with INTx, 1 for INTA to 4 for INTD
 * @pad: zero
 */
struct tlpcraft_claim {
	__u64 address;
	__u64 size;
	__u64 serial;
	__u32 domain;
	__u16 id;
	__u16 vectors;
	__u32 flags;
	__u32 group;
	__u8 irq;
	__u8 dma_bits;
	__u8 pin;
	__u8 pad;
} __tlpcraft_record;

/**
 * struct tlpcraft_interrupt - the interrupts of one vector
 * @count: how many came. A CPU takes several as one if they come before it has taken the first.
 * @time_ns: when the last came: monotonic time on the host, virtual time on a fabric
 * @address: of the MSI or MSI-X write. On the host, what the kernel has programmed.
 * @data: likewise
 * @vector: from 0
 * @pad: zero
 */
struct tlpcraft_interrupt {
	__u64 count;
	__u64 time_ns;
	__u64 address;
	__u32 data;
	__u16 vector;
	__u16 pad;
} __tlpcraft_record;

enum tlpcraft_dma_kind {
	TLPCRAFT_DMA_READ,
	TLPCRAFT_DMA_WRITE,
	/* Of these, only the count and the time are known. */
	TLPCRAFT_DMA_DROPPED,	/* the kernel has dropped reports, which may be any device's */
	TLPCRAFT_DMA_SUSPECTED,	/* likewise, but the last that it did log was this group's */
	TLPCRAFT_DMA_UNLISTED,	/* the claim has had no room for them */
};

/**
 * struct tlpcraft_dma_fault - requests that the IOMMU has blocked
 * @count: how many reports; one may stand for many requests
 * @time_ns: when the last came
 * @address: the 4 KiB page that they were for
 * @requester: the ID that the IOMMU saw, which may be a bridge's or another group member's
 * @kind: &enum tlpcraft_dma_kind
 * @pad: zero
 */
struct tlpcraft_dma_fault {
	__u64 count;
	__u64 time_ns;
	__u64 address;
	__u16 requester;
	__u8 kind;
	__u8 pad;
} __tlpcraft_record;

#endif /* _UAPI_LINUX_TLPCRAFT_CLAIM_H */
