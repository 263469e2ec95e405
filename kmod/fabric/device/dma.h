/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The registers of the DMA endpoint, in its BAR 0. A transfer moves LENGTH bytes
 * between ADDRESS on the bus and OFFSET in the endpoint's buffer, which is BAR 2.
 */
#ifndef FABRIC_DMA_H
#define FABRIC_DMA_H

#include "tlp/platform.h"

#define DMA_BUFFER_BAR		2
#define DMA_MAX_LENGTH		SZ_1M

#define DMA_ID			0x00	/* read-only */
#define   DMA_ID_VALUE		0x31414d44	/* "DMA1" */
#define DMA_STATUS		0x04
#define   DMA_STATUS_BUSY	BIT(0)	/* read-only */
#define   DMA_STATUS_DONE	BIT(1)	/* write 1 to clear, as are the next two */
#define   DMA_STATUS_ERROR	BIT(2)
#define   DMA_STATUS_INTX	BIT(3)	/* holds INTA asserted */
#define DMA_CONTROL		0x08
#define   DMA_CONTROL_WRITE	BIT(0)	/* from the buffer to ADDRESS; else the other way */
#define   DMA_CONTROL_INTERRUPT	BIT(1)	/* at the end: MSI-X or MSI if enabled, else INTx */
#define   DMA_CONTROL_FLAG	BIT(2)	/* after the data, write FLAG_VALUE to FLAG_ADDRESS */
#define DMA_DOORBELL		0x0c	/* bit 0 starts a transfer, or one more if busy; reads 0 */
#define DMA_ADDRESS		0x10	/* 64 bits */
#define DMA_OFFSET		0x18
#define DMA_LENGTH		0x1c
#define DMA_ATTRIBUTES		0x20	/* of the data; each needs its enable bit */
#define   DMA_ATTRIBUTE_TC	GENMASK(2, 0)
#define   DMA_ATTRIBUTE_RO	BIT(4)
#define   DMA_ATTRIBUTE_NS	BIT(5)
#define   DMA_ATTRIBUTE_IDO	BIT(6)
#define DMA_FLAG_ATTRIBUTES	0x24	/* the same, of the flag write */
#define DMA_FLAG_ADDRESS	0x28	/* 64 bits, DW-aligned */
#define DMA_FLAG_VALUE		0x30
#define DMA_VECTOR		0x34
#define DMA_TRANSFERS		0x38	/* read-only: how many have ended */
#define DMA_DURATION		0x3c	/* read-only: of the last one, in ns */
#define DMA_REGISTERS_END	0x40

#endif /* FABRIC_DMA_H */
