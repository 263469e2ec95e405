/* SPDX-License-Identifier: GPL-2.0-only WITH Linux-syscall-note */
/* What a loopback fabric adds to the records of linux/tlpcraft.h. */
#ifndef _UAPI_LINUX_TLPCRAFT_FABRIC_H
#define _UAPI_LINUX_TLPCRAFT_FABRIC_H

#include <linux/tlpcraft.h>

/*
 * Where an event is about a TLP, @wire is its prefixes and header. Where it is
 * about one function, @from and @to are the same. Credit types are numbered PH, PD, NPH,
 * NPD, CplH, CplD, and classes posted, non-posted, completion.
 */
enum tlpcraft_event_type {
	/* @from made a TLP, and @wire is all of it. */
	TLPCRAFT_EVENT_SENT,
	/* It went from @from to @to. detail: enum tlpcraft_hop. */
	TLPCRAFT_EVENT_HOP,
	/*
	 * @to consumed it. detail: the BAR or TLPCRAFT_NO_BAR; arg: the offset, a count that
	 * rises with each delivery, and 1 for a broadcast of which @to sends copies on.
	 */
	TLPCRAFT_EVENT_DELIVERED,
	/*
	 * @to rejected it, and @from is the function that the cause names. detail: the reason;
	 * arg: the cause's two, and that count.
	 */
	TLPCRAFT_EVENT_REJECTED,
	/* It overtook another. detail: the ordering entry; arg[0], arg[1]: the other's DW0, DW1. */
	TLPCRAFT_EVENT_PASSED,
	/* It cannot move on from @from to @to. detail: enum tlpcraft_wait. */
	TLPCRAFT_EVENT_HELD,
	/*
	 * Like HELD, but one step in the chain of who waits for whom when a run stalls.
	 * These come in order, and even without TLPCRAFT_F_TRACE.
	 */
	TLPCRAFT_EVENT_WAITS,
	/*
	 * @from advertises credit. detail: the class; arg: VC, header and data credits (0:
	 * infinite)
	 */
	TLPCRAFT_EVENT_INIT_FC,
	/* @from returns credit. As above, but with running totals. */
	TLPCRAFT_EVENT_UPDATE_FC,
	/* @from's data link layer accepts a TLP. arg: its sequence number and LCRC. */
	TLPCRAFT_EVENT_ACK,
	/*
	 * It rejects a TLP. arg: the last good sequence number, the LCRC sent and the one
	 * computed.
	 */
	TLPCRAFT_EVENT_NAK,
	/* @from sends the TLP again. arg[0]: its sequence number. */
	TLPCRAFT_EVENT_REPLAY,
	/* @from logged an error. detail: its AER bit; arg[0]: enum tlpcraft_error_class. */
	TLPCRAFT_EVENT_ERROR,
	/*
	 * @from misbehaved as its "fault" setting asks. detail: enum tlpcraft_fault; arg, for
	 * a flip: which byte of the payload, and the bits.
	 */
	TLPCRAFT_EVENT_FAULT,
	/*
	 * The root received an interrupt. detail: 0 for MSI, or INTx pin 1 to 4; arg[0]:
	 * data, level
	 */
	TLPCRAFT_EVENT_INTERRUPT,
	/* A No Snoop access went past a line in the host's cache. arg[0]: the line's address. */
	TLPCRAFT_EVENT_NO_SNOOP,
	/* @from gave up waiting for this request's completion. arg[0]: after how many ns. */
	TLPCRAFT_EVENT_TIMEOUT,
	/* @from was reset. */
	TLPCRAFT_EVENT_RESET,
};

/*
 * Why a TLP was routed this way. For windows and bus ranges, arg[0] and arg[1] are the
 * first and last.
 */
enum tlpcraft_hop {
	TLPCRAFT_HOP_LINK,		/* arg: VC, sequence number, ns on the wire */
	TLPCRAFT_HOP_WINDOW,		/* inside @to's window */
	TLPCRAFT_HOP_BUS_RANGE,		/* inside @to's bus range */
	TLPCRAFT_HOP_TYPE0,		/* for @to's secondary bus, so it becomes type 0 */
	TLPCRAFT_HOP_FUNCTION,		/* @to is the function that it names */
	TLPCRAFT_HOP_UPSTREAM,		/* nothing below @to claims it */
	TLPCRAFT_HOP_TO_ROOT,		/* a message routed to the root */
	TLPCRAFT_HOP_BROADCAST,		/* a message from the root to all */
};

/* What a packet waits for */
enum tlpcraft_wait {
	TLPCRAFT_WAIT_ORDER,		/* arg: DW0 and DW1 of an earlier TLP, the entry */
	TLPCRAFT_WAIT_BROKEN_ORDER,	/* the same, where the switch was told to break it */
	TLPCRAFT_WAIT_CREDIT,		/* arg: VC, credit type, credits needed */
	TLPCRAFT_WAIT_ROOM,		/* in @to's queue. arg: VC, class */
	TLPCRAFT_WAIT_STALL,		/* the "stall" setting. arg: VC, class */
	TLPCRAFT_WAIT_LOCK,		/* @to is locked */
	TLPCRAFT_WAIT_TAG,		/* arg[0]: how many tags there are */
	TLPCRAFT_WAIT_BUFFER,		/* the model has too many packets in flight */
	TLPCRAFT_WAIT_CYCLE,		/* ends a chain: this is step arg[0] (from 1) again */
};

enum tlpcraft_error_class {
	TLPCRAFT_ERROR_CORRECTABLE,
	TLPCRAFT_ERROR_ADVISORY,	/* uncorrectable and non-fatal, signalled as correctable */
	TLPCRAFT_ERROR_NONFATAL,
	TLPCRAFT_ERROR_FATAL,
};

enum tlpcraft_fault {
	TLPCRAFT_FAULT_NONE,
	TLPCRAFT_FAULT_UR,
	TLPCRAFT_FAULT_CA,
	TLPCRAFT_FAULT_CRS,
	TLPCRAFT_FAULT_DROP,
	TLPCRAFT_FAULT_DELAY,
	TLPCRAFT_FAULT_TAG,
	TLPCRAFT_FAULT_BYTE_COUNT,
	TLPCRAFT_FAULT_LOWER_ADDRESS,
	TLPCRAFT_FAULT_POISON,
	TLPCRAFT_FAULT_FLIP,
};

/**
 * struct tlpcraft_event - one step of a fabric, reported with %TLPCRAFT_F_TRACE
 * @request: number of the request that led to it
 * @type: &enum tlpcraft_event_type
 * @detail: as the type says
 * @time_ns: virtual time
 * @from: a function's index
 * @to: a function's index
 * @from_id: the ID of @from at that time
 * @to_id: the ID of @to at that time
 * @flags: &enum tlpcraft_event_flag
 * @arg: as the type says
 * @wire: a TLP or its beginning, to the end of the attribute
 */
struct tlpcraft_event {
	__u32 request;
	__u16 type;
	__u16 detail;
	__u64 time_ns;
	__u16 from;
	__u16 to;
	__u16 from_id;
	__u16 to_id;
	__u32 flags;
	__u64 arg[3];
	__u8 wire[];
} __tlpcraft_record;

enum tlpcraft_event_flag {
	TLPCRAFT_EVENT_F_REQUEST = 1 << 0,	/* the TLP is the request itself */
};

/* The rest of enum tlpcraft_reason. The cause's function is the one at fault. */
enum tlpcraft_fabric_reason {
	TLPCRAFT_REASON_FABRIC_UNCLAIMED = TLPCRAFT_REASON_FABRIC,	/* arg[0]: the address */
	TLPCRAFT_REASON_FABRIC_WINDOW,			/* likewise */
	TLPCRAFT_REASON_FABRIC_OWN_WINDOW,		/* likewise */
	TLPCRAFT_REASON_FABRIC_MEMORY_OFF,
	TLPCRAFT_REASON_FABRIC_IO_OFF,
	TLPCRAFT_REASON_FABRIC_MASTER_OFF,
	TLPCRAFT_REASON_FABRIC_D3HOT,
	TLPCRAFT_REASON_FABRIC_LINK_DOWN,
	TLPCRAFT_REASON_FABRIC_PAST_BAR,		/* arg[0]: the BAR */
	TLPCRAFT_REASON_FABRIC_NO_BUS,			/* arg[0]: the ID */
	TLPCRAFT_REASON_FABRIC_BUS_RANGE,		/* likewise */
	TLPCRAFT_REASON_FABRIC_OWN_BUS,			/* likewise */
	TLPCRAFT_REASON_FABRIC_NO_FUNCTION,		/* likewise */
	TLPCRAFT_REASON_FABRIC_NOT_DEVICE0,		/* likewise */
	TLPCRAFT_REASON_FABRIC_TYPE1_AT_ENDPOINT,
	TLPCRAFT_REASON_FABRIC_CONFIG_FROM_BELOW,
	TLPCRAFT_REASON_FABRIC_LOCK_FROM_BELOW,
	TLPCRAFT_REASON_FABRIC_SERR_OFF,
	TLPCRAFT_REASON_FABRIC_ATOMIC_BLOCKED,
	TLPCRAFT_REASON_FABRIC_ATOMIC_SIZE,		/* arg[0]: the bits */
	TLPCRAFT_REASON_FABRIC_ATOMIC_REGISTER,
	TLPCRAFT_REASON_FABRIC_NOT_LEGACY,
	TLPCRAFT_REASON_FABRIC_NO_DMWR,
	TLPCRAFT_REASON_FABRIC_NO_ATS,
	TLPCRAFT_REASON_FABRIC_MESSAGE,			/* arg[0]: the code */
	TLPCRAFT_REASON_FABRIC_MALFORMED,		/* as TLPCRAFT_REASON_MALFORMED */
	TLPCRAFT_REASON_FABRIC_MALFORMED_COMPLETION,	/* likewise */
	TLPCRAFT_REASON_FABRIC_ECRC,			/* arg: received, computed */
	TLPCRAFT_REASON_FABRIC_POISONED_WRITE,
	TLPCRAFT_REASON_FABRIC_POISONED_DATA,
	TLPCRAFT_REASON_FABRIC_UNEXPECTED,		/* arg: requester, tag */
	TLPCRAFT_REASON_FABRIC_BYTE_COUNT,		/* arg: received, expected */
	TLPCRAFT_REASON_FABRIC_LOWER_ADDRESS,		/* likewise */
	TLPCRAFT_REASON_FABRIC_MISMATCH,
	TLPCRAFT_REASON_FABRIC_TIMEOUT,
	TLPCRAFT_REASON_FABRIC_FAULT,			/* arg[0]: enum tlpcraft_fault */
	TLPCRAFT_REASON_FABRIC_CRS_RETRIED,		/* arg[0]: how many times */
	TLPCRAFT_REASON_FABRIC_CRS_ENDLESS,		/* likewise */
	TLPCRAFT_REASON_FABRIC_CRS_VISIBLE,
	TLPCRAFT_REASON_FABRIC_STALL,			/* arg: VC, class */
	TLPCRAFT_REASON_FABRIC_DEADLOCK,		/* arg[0]: the cycle's length */
	TLPCRAFT_REASON_FABRIC_BROKEN_ORDER,		/* likewise; arg[1]: the entry */
	TLPCRAFT_REASON_FABRIC_LOCKED,
	TLPCRAFT_REASON_FABRIC_NO_CREDIT,		/* arg: credit type, credits */
	TLPCRAFT_REASON_FABRIC_NO_TIMEOUT,
	TLPCRAFT_REASON_FABRIC_ENDLESS,			/* arg[0]: the steps allowed */
	TLPCRAFT_REASON_FABRIC_INTERRUPTED,
	TLPCRAFT_REASON_FABRIC_FULL,
	TLPCRAFT_REASON_FABRIC_TAG_IN_USE,		/* arg: requester, tag */
	TLPCRAFT_REASON_FABRIC_MRRS,			/* arg: the size, MRRS */
	TLPCRAFT_REASON_FABRIC_NO_LINK,
	TLPCRAFT_REASON_FABRIC_DOMAIN,			/* arg[0]: the domain */
	TLPCRAFT_REASON_FABRIC_CONTAINED,
	TLPCRAFT_REASON_FABRIC_RESET,
	TLPCRAFT_REASON_FABRIC_ATOMIC_OFF,
	/* Remarks on a TLP that a real function would not have sent */
	TLPCRAFT_REASON_FABRIC_NOT_ENABLED,		/* name: a field; arg[0]: what it must be */
	TLPCRAFT_REASON_FABRIC_MPS,			/* arg: the size, MPS */
	/* A request from a claimed function */
	TLPCRAFT_REASON_FABRIC_IOMMU,			/* arg[0]: the address */
	/* ACS Violations */
	TLPCRAFT_REASON_FABRIC_ACS_SOURCE,		/* arg[0]: the Requester ID */
	TLPCRAFT_REASON_FABRIC_ACS_TRANSLATED,
};

#endif /* _UAPI_LINUX_TLPCRAFT_FABRIC_H */
