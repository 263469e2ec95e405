/* SPDX-License-Identifier: GPL-2.0-only WITH Linux-syscall-note */
/*
 * The generic netlink family "tlpcraft".
 *
 * Every command needs CAP_SYS_ADMIN in the initial user namespace. An error
 * carries extack text and, where one attribute is at fault, its offset.
 *
 * TLPCRAFT_CMD_LIST_TARGETS (dump)
 *	Replies with a TARGET for "host" and for each live fabric.
 *
 * TLPCRAFT_CMD_LIST_FUNCTIONS (dump): TARGET, [ID]
 *	Replies with a FUNCTION for each function, or only for those that have ID.
 *	Touches no hardware.
 *
 * TLPCRAFT_CMD_BUILD: KIND, FIELD..., [FLAGS]
 *	Replies with the TLP. Nothing is sent.
 *
 * TLPCRAFT_CMD_SUBMIT: TARGET, [TLP..., DOMAIN, FLAGS, WIDTH, FROM, FIRST, BAR, SIZE]
 *	Carries out the TLPs in order, numbering them from FIRST, and sends one
 *	reply, which is allocated before anything is touched. For each request
 *	it holds any of SENT, COMPLETION, PAYLOAD, ACCESS, EVENT and CAUSE, and
 *	then its RESULT. One without a RESULT was not started: the batch ends after
 *	the first failure (unless TLPCRAFT_F_KEEP_GOING), when the reply is full,
 *	when a signal is pending, on the host after about a second, or on a
 *	fabric after about a million steps. An error in place of the reply means
 *	that no request was started; ENOBUFS, that unread replies leave the
 *	socket no room for this one. Never send a batch again because its reply
 *	was lost: the accesses were made.
 *
 *	An address can pass to another function at any time, as in a rescan. With
 *	BAR, the batch's memory and I/O requests go to that BAR, wherever it is.
 *
 *	The host has to make its completions up. With TLPCRAFT_F_DATA_ONLY it makes
 *	none, unless a trace or a tracepoint would show them, and a read that
 *	succeeds has one PAYLOAD: the DWs that they would have carried. With SIZE
 *	as well, a config read of a whole DW may go on over the next DWs, one
 *	access to each, until its PAYLOAD has SIZE bytes. Like read(), it may stop
 *	short. A CAUSE is then about the first DW alone.
 *
 * TLPCRAFT_CMD_GET: TARGET, INDEX, [KEY]
 *	Replies with a SETTING for KEY, or for each key of that function.
 *
 * TLPCRAFT_CMD_SET: TARGET, INDEX, SETTING
 *	Replies with an EVENT for each step that the change set off, if any.
 *
 * TLPCRAFT_CMD_WATCH: TARGET, ID, [DOMAIN]
 *	For the host. Replies with an INDEX and an FD, or with a CAUSE: it needs
 *	CAP_SYS_RAWIO and no lockdown. From a write() to FD until its last
 *	close(), the tlpcraft_watch_* tracepoints report on that function, which
 *	need not exist yet, and on all below it. Their field "watch" is INDEX.
 *	The write fails with ENODEV if no root bus leads to the function, and
 *	with EBUSY if another driver has wrapped a bus of its domain.
 *
 * The commands for claims are in linux/tlpcraft_claim.h.
 *
 * Attributes that repeat stand at the top level, since a nest cannot exceed
 * 64 KiB. Structures are in host byte order, and TLPs in wire order.
 */
#ifndef _UAPI_LINUX_TLPCRAFT_H
#define _UAPI_LINUX_TLPCRAFT_H

#include <linux/types.h>

#define TLPCRAFT_GENL_NAME	"tlpcraft"
#define TLPCRAFT_GENL_VERSION	1

#define TLPCRAFT_HOST		"host"
#define TLPCRAFT_NAME_SIZE	32	/* of a target, driver or key, with its NUL */
#define TLPCRAFT_PATH_SIZE	128	/* of a function's place in a topology */
#define TLPCRAFT_MAX_BATCH	1024	/* requests in one SUBMIT */
#define TLPCRAFT_MAX_BATCH_SIZE	131072	/* bytes of TLP attributes in one SUBMIT */
#define TLPCRAFT_MAX_REPLY_SIZE	262144	/* bytes of any one reply */
#define TLPCRAFT_MAX_FABRICS	64

enum tlpcraft_cmd {
	TLPCRAFT_CMD_UNSPEC,
	TLPCRAFT_CMD_LIST_TARGETS,
	TLPCRAFT_CMD_LIST_FUNCTIONS,
	TLPCRAFT_CMD_BUILD,
	TLPCRAFT_CMD_SUBMIT,
	TLPCRAFT_CMD_GET,
	TLPCRAFT_CMD_SET,
	TLPCRAFT_CMD_CLAIM,
	TLPCRAFT_CMD_RELEASE,
	TLPCRAFT_CMD_GET_CLAIM,
	TLPCRAFT_CMD_TAKE_IRQ,
	TLPCRAFT_CMD_READ_BUFFER,
	TLPCRAFT_CMD_WRITE_BUFFER,
	TLPCRAFT_CMD_OPEN_CLAIM,
	TLPCRAFT_CMD_WATCH,
};

enum tlpcraft_attr {
	TLPCRAFT_A_UNSPEC,
	TLPCRAFT_A_TARGET,	/* string: "host", or a fabric's name */
	TLPCRAFT_A_DOMAIN,	/* u32; left out: the only domain that claims the TLP */
	TLPCRAFT_A_FLAGS,	/* u32: enum tlpcraft_flag */
	TLPCRAFT_A_WIDTH,	/* u8: 1, 2, 4 (the default) or 8 bytes per MMIO access */
	TLPCRAFT_A_FROM,	/* u32: index of the fabric function that sends */
	TLPCRAFT_A_FIRST,	/* u32: number of the batch's first request; default 0 */
	TLPCRAFT_A_TLP,		/* binary: one TLP */
	TLPCRAFT_A_KIND,	/* string, such as "MRd" */
	TLPCRAFT_A_FIELD,	/* string, such as "tag=5" */
	TLPCRAFT_A_INDEX,	/* u32: a function's index; for WATCH, the watch's */
	TLPCRAFT_A_KEY,		/* string */
	TLPCRAFT_A_SETTING,	/* string: "key=value" */
	TLPCRAFT_A_FUNCTION,	/* struct tlpcraft_function */
	TLPCRAFT_A_SENT,	/* struct tlpcraft_packet: the request, if the target changed it */
	TLPCRAFT_A_COMPLETION,	/* struct tlpcraft_packet */
	TLPCRAFT_A_ACCESS,	/* struct tlpcraft_access */
	TLPCRAFT_A_EVENT,	/* struct tlpcraft_event, in linux/tlpcraft_fabric.h */
	TLPCRAFT_A_CAUSE,	/* struct tlpcraft_cause */
	TLPCRAFT_A_RESULT,	/* struct tlpcraft_result */
	TLPCRAFT_A_BAR,		/* struct tlpcraft_bar_name */
	TLPCRAFT_A_ID,		/* u16: bus, device and function */
	TLPCRAFT_A_CLAIM,	/* struct tlpcraft_claim, in linux/tlpcraft_claim.h */
	TLPCRAFT_A_INTERRUPT,	/* struct tlpcraft_interrupt, likewise */
	TLPCRAFT_A_DMA_FAULT,	/* struct tlpcraft_dma_fault, likewise */
	TLPCRAFT_A_VECTOR,	/* u32; left out: every vector */
	TLPCRAFT_A_OFFSET,	/* u32: in a claim's buffer */
	TLPCRAFT_A_SIZE,	/* u32: bytes */
	TLPCRAFT_A_DATA,	/* binary: bytes of a claim's buffer */
	TLPCRAFT_A_FD,		/* s32: a file descriptor */
	TLPCRAFT_A_PAYLOAD,	/* struct tlpcraft_packet, with a read's DWs in place of a TLP */

	__TLPCRAFT_A_MAX,
	TLPCRAFT_A_MAX = __TLPCRAFT_A_MAX - 1
};

enum tlpcraft_flag {
	TLPCRAFT_F_KEEP_GOING = 1 << 0,	/* go on after a request that fails */
	TLPCRAFT_F_DRY_RUN = 1 << 1,	/* route and check, but access nothing */
	TLPCRAFT_F_TRACE = 1 << 2,	/* report each access or event, with times */
	TLPCRAFT_F_SHARED = 1 << 3,	/* read a BAR although it has a driver or a claim */
	TLPCRAFT_F_FORCE = 1 << 4,	/* write to such a function or a bridge; move a BAR */
	TLPCRAFT_F_MALFORMED = 1 << 5,	/* BUILD and fabrics: accept broken formation rules */
	TLPCRAFT_F_ANY_TAG = 1 << 6,	/* the target may replace each tag by a free one */
	TLPCRAFT_F_NO_PREDICT = 1 << 7,	/* host: access a BAR although a failure is predicted */
	TLPCRAFT_F_DATA_ONLY = 1 << 8,	/* the target may leave out the completions */
	TLPCRAFT_F_NO_REMARKS = 1 << 9,	/* and with them the CAUSE of a request that succeeds */
};

/* Attributes are aligned to four bytes, so nothing in one may expect more. */
#define __tlpcraft_record	__attribute__((packed, aligned(4)))

#define TLPCRAFT_NR_BARS	6
#define TLPCRAFT_BUFFER		0xfe	/* in place of a BAR's number: a claim's buffer */
#define TLPCRAFT_NO_BAR		0xff
#define TLPCRAFT_NO_INDEX	0xffffffff

enum tlpcraft_bar_flag {
	TLPCRAFT_BAR_MEMORY = 1 << 0,
	TLPCRAFT_BAR_IO = 1 << 1,
	TLPCRAFT_BAR_64 = 1 << 2,	/* the next BAR is its upper half */
	TLPCRAFT_BAR_PREFETCH = 1 << 3,
	TLPCRAFT_BAR_UNASSIGNED = 1 << 4,
	TLPCRAFT_BAR_FIXED = 1 << 5,	/* its register need not hold the address: legacy IDE, EA */
};

/**
 * struct tlpcraft_bar - a base address register
 * @address: on the bus, which is what a TLP carries; not always the CPU's
 * @size: in bytes; 0 where the source (a dump) does not tell
 * @flags: &enum tlpcraft_bar_flag; 0 if the function has no such BAR
 */
struct tlpcraft_bar {
	__u64 address;
	__u64 size;
	__u32 flags;
} __tlpcraft_record;

enum tlpcraft_function_flag {
	TLPCRAFT_FN_BRIDGE = 1 << 0,
	TLPCRAFT_FN_EXPRESS = 1 << 1,
	TLPCRAFT_FN_VIRTUAL = 1 << 2,		/* an SR-IOV virtual function */
	TLPCRAFT_FN_UNNUMBERED = 1 << 3,	/* no bus number leads to it yet */
	TLPCRAFT_FN_OFFLINE = 1 << 4,		/* Linux has not recovered it from an error */
	TLPCRAFT_FN_CLAIMED = 1 << 5,		/* see linux/tlpcraft_claim.h */
};

/**
 * struct tlpcraft_function - a function, as its target knows it
 * @index: names it in @parent, INDEX and FROM; unique within the target
 * @parent: index of the bridge above, or %TLPCRAFT_NO_INDEX
 * @domain: its PCI domain
 * @id: bus 15:8, device 7:3, function 2:0
 * @flags: &enum tlpcraft_function_flag
 * @vendor: Vendor ID
 * @device: Device ID
 * @class_code: base class 23:16, subclass 15:8, interface 7:0
 * @config_size: bytes of config space
 * @max_write: the longest write from the root that is sure to be accepted
 * @max_read: the longest read from the root that is sure to be accepted
 * @secondary: a bridge's secondary bus
 * @subordinate: a bridge's subordinate bus
 * @bar: its BARs
 * @driver: the bound driver; on a fabric, the model
 * @path: on a fabric, its place in the topology; the last part is its name
 */
struct tlpcraft_function {
	__u32 index;
	__u32 parent;
	__u32 domain;
	__u16 id;
	__u16 flags;
	__u16 vendor;
	__u16 device;
	__u32 class_code;
	__u16 config_size;
	__u16 max_write;
	__u16 max_read;
	__u8 secondary;
	__u8 subordinate;
	struct tlpcraft_bar bar[TLPCRAFT_NR_BARS];
	char driver[TLPCRAFT_NAME_SIZE];
	char path[TLPCRAFT_PATH_SIZE];
} __tlpcraft_record;

/**
 * struct tlpcraft_bar_name - the BAR that a batch's memory and I/O requests are meant for
 * @address: the BAR's address as the TLPs have it; with 0, they carry offsets from the
 *	BAR's first DW, and no list of functions is needed
 * @index: on a fabric, the function's index
 * @id: on the host, the function's ID in DOMAIN
 * @vendor: the Vendor ID that the function must have, or 0 for any function
 * @device: the Device ID that it must have, unless @vendor is 0
 * @bar: the BAR's number, or %TLPCRAFT_NO_BAR to name only the function
 * @pad: zero
 *
 * The target looks the BAR up while it holds the function. If the BAR is not at @address,
 * each request moves with it, and SENT has the address that was used. A request is refused
 * with %TLPCRAFT_REASON_GONE if there is no such function, with
 * %TLPCRAFT_REASON_BAR_CHANGED if it is not in the BAR, and with
 * %TLPCRAFT_REASON_DEVICE_CHANGED if the function has other IDs. On the host, the IDs are
 * also checked for config requests to that function.
 */
struct tlpcraft_bar_name {
	__u64 address;
	__u32 index;
	__u16 id;
	__u16 vendor;
	__u16 device;
	__u8 bar;
	__u8 pad;
} __tlpcraft_record;

/**
 * struct tlpcraft_packet - a TLP that belongs to a request
 * @request: the request's number, with which every record of a SUBMIT begins
 * @wire: the TLP, to the end of the attribute
 */
struct tlpcraft_packet {
	__u32 request;
	__u8 wire[];
} __tlpcraft_record;

enum tlpcraft_space {
	TLPCRAFT_SPACE_CONFIG,
	TLPCRAFT_SPACE_MEMORY,
	TLPCRAFT_SPACE_IO,
};

/**
 * struct tlpcraft_access - one access that the CPU made, or in a dry run would make
 * @request: the request's number
 * @space: &enum tlpcraft_space
 * @width: 1, 2, 4 or 8 bytes
 * @write: 1 for a write
 * @pad: zero
 * @address: a bus address, or an offset in config space
 * @value: what was read or written
 * @duration_ns: from just before the access to just after it
 * @clock_ns: the same measurement with no access in it
 */
struct tlpcraft_access {
	__u32 request;
	__u8 space;
	__u8 width;
	__u8 write;
	__u8 pad;
	__u64 address;
	__u64 value;
	__u32 duration_ns;
	__u32 clock_ns;
} __tlpcraft_record;

enum tlpcraft_outcome {
	TLPCRAFT_COMPLETED,	/* with any status */
	TLPCRAFT_POSTED,
	TLPCRAFT_DRY_RUN,
	TLPCRAFT_DROPPED,	/* malformed, or posted and claimed by nobody */
	TLPCRAFT_TIMEOUT,
	TLPCRAFT_STALLED,
	TLPCRAFT_REFUSED,	/* never sent */
};

/* Where an answer came from */
enum tlpcraft_origin {
	TLPCRAFT_ORIGIN_NONE,
	TLPCRAFT_ORIGIN_ACCESS,		/* built from what real accesses returned */
	TLPCRAFT_ORIGIN_PREDICTED,	/* what PCIe would answer; nothing was touched */
	TLPCRAFT_ORIGIN_MODEL,		/* a fabric's completer */
	TLPCRAFT_ORIGIN_DUMP,		/* a saved copy of config space */
};

/* Fields that a request set, but that a CPU has no way to choose */
enum tlpcraft_not_sent {
	TLPCRAFT_NOT_SENT_REQUESTER = 1 << 0,
	TLPCRAFT_NOT_SENT_TAG = 1 << 1,
	TLPCRAFT_NOT_SENT_TC = 1 << 2,
	TLPCRAFT_NOT_SENT_RO = 1 << 3,
	TLPCRAFT_NOT_SENT_NS = 1 << 4,
	TLPCRAFT_NOT_SENT_IDO = 1 << 5,
	TLPCRAFT_NOT_SENT_TH = 1 << 6,
	TLPCRAFT_NOT_SENT_TD = 1 << 7,
	TLPCRAFT_NOT_SENT_AT = 1 << 8,
	TLPCRAFT_NOT_SENT_PH = 1 << 9,
	TLPCRAFT_NOT_SENT_ST = 1 << 10,
	TLPCRAFT_NOT_SENT_PASID = 1 << 11,
	TLPCRAFT_NOT_SENT_PREFIXES = 1 << 12,
};

enum tlpcraft_result_flag {
	TLPCRAFT_R_CLAIMED = 1 << 0,	/* function, bar and offset are valid */
	TLPCRAFT_R_TRACE_CUT = 1 << 1,	/* some accesses or events did not fit the reply */
	TLPCRAFT_R_POISONED = 1 << 2,	/* a completion had EP set */
};

/**
 * struct tlpcraft_result - how a request ended; the last of its records
 * @request: the request's number
 * @outcome: &enum tlpcraft_outcome
 * @origin: &enum tlpcraft_origin
 * @status: the Completion Status, if the outcome is %TLPCRAFT_COMPLETED
 * @flags: &enum tlpcraft_result_flag
 * @domain: the domain that it went to
 * @function: ID of the function that claimed it
 * @bar: the BAR that did, or %TLPCRAFT_NO_BAR
 * @width: bytes in each access made; 0 if there were none or they differed
 * @accesses: how many accesses were made, or in a dry run would be
 * @not_sent: &enum tlpcraft_not_sent
 * @offset: of the first byte, in @bar or in config space
 * @start_ns: when it began: virtual time on a fabric; on the host monotonic
 *	time, and only with %TLPCRAFT_F_TRACE
 * @end_ns: when it ended, likewise
 */
struct tlpcraft_result {
	__u32 request;
	__u8 outcome;
	__u8 origin;
	__u8 status;
	__u8 flags;
	__u32 domain;
	__u16 function;
	__u8 bar;
	__u8 width;
	__u16 accesses;
	__u16 not_sent;
	__u64 offset;
	__u64 start_ns;
	__u64 end_ns;
} __tlpcraft_record;

/*
 * Why a request failed, or what is worth knowing about one that did not.
 * Reasons from TLPCRAFT_REASON_FABRIC up are in linux/tlpcraft_fabric.h.
 */
enum tlpcraft_reason {
	TLPCRAFT_REASON_NONE,
	TLPCRAFT_REASON_MALFORMED,	/* name: the first rule broken; arg[0]: the set of them */

	/* The library's targets sysfs and dump:FILE */
	TLPCRAFT_REASON_CONFIG_READS_ONLY,
	TLPCRAFT_REASON_NOT_IN_SOURCE,		/* arg: the offset, bytes that the source has */
	TLPCRAFT_REASON_NOT_LISTED,

	/* What a CPU cannot send */
	TLPCRAFT_REASON_KIND_NOT_SENDABLE,	/* name: the kind */
	TLPCRAFT_REASON_POISON_NOT_SENDABLE,
	TLPCRAFT_REASON_ZERO_LENGTH_NOT_SENDABLE,
	TLPCRAFT_REASON_WIDTH_NOT_SENDABLE,	/* arg: the width */

	/* Guards */
	TLPCRAFT_REASON_NO_RAWIO,
	TLPCRAFT_REASON_LOCKDOWN,
	TLPCRAFT_REASON_READ_ONLY,
	TLPCRAFT_REASON_AMBIGUOUS_DOMAIN,	/* arg: two of the domains */
	TLPCRAFT_REASON_BUSY,
	TLPCRAFT_REASON_GONE,
	TLPCRAFT_REASON_IN_RECOVERY,
	TLPCRAFT_REASON_DRIVER_BOUND,		/* name: the driver */
	TLPCRAFT_REASON_DRIVER_BOUND_WRITE,	/* name: the driver */
	TLPCRAFT_REASON_BAR_IN_USE,		/* arg: the BAR */
	TLPCRAFT_REASON_BRIDGE_WRITE,		/* name: drivers below; arg: there are more */
	TLPCRAFT_REASON_BAR_WRITE,		/* arg: the register, its assigned value */
	TLPCRAFT_REASON_BAR_MOVED,		/* arg: the BAR, its address, the kernel's */

	/* Requests that PCIe would not deliver */
	TLPCRAFT_REASON_ABOVE_MPS,		/* arg: the payload's size, the MPS */
	TLPCRAFT_REASON_UNKNOWN_FUNCTION,
	TLPCRAFT_REASON_UNKNOWN_FUNCTION_WRITE,
	TLPCRAFT_REASON_UNKNOWN_BUS,
	TLPCRAFT_REASON_BEYOND_CONFIG_SPACE,	/* arg: the offset, the space's size */
	TLPCRAFT_REASON_NO_BAR,			/* arg: the address; name: the space */
	TLPCRAFT_REASON_RAM,			/* arg: the address */
	TLPCRAFT_REASON_PAST_BAR_END,		/* arg: the BAR, its size, bytes that fit */
	TLPCRAFT_REASON_NO_ANSWER,
	TLPCRAFT_REASON_LINK_DOWN,
	TLPCRAFT_REASON_LOW_POWER,		/* name: the state */
	TLPCRAFT_REASON_SUSPENDED,		/* name: the state */
	TLPCRAFT_REASON_MEMORY_DECODE_OFF,
	TLPCRAFT_REASON_IO_DECODE_OFF,
	TLPCRAFT_REASON_VF_DECODE_OFF,		/* the function is the PF */
	TLPCRAFT_REASON_BRIDGE_DECODE_OFF,	/* name: the space; arg: the Command bit */
	TLPCRAFT_REASON_OUTSIDE_WINDOW,		/* arg: the address; name: the space */

	/* Failures during a request */
	TLPCRAFT_REASON_NO_MEMORY,
	TLPCRAFT_REASON_ACCESS_FAILED,		/* arg: the errno */
	TLPCRAFT_REASON_CUT_SHORT,		/* arg: accesses made */
	TLPCRAFT_REASON_BAR_RELEASED,		/* arg: the BAR */

	/* Remarks on a request that succeeded */
	TLPCRAFT_REASON_ALL_ONES,
	TLPCRAFT_REASON_ALL_ONES_ERRORS,	/* name: the error bits */
	TLPCRAFT_REASON_ALL_ONES_NO_ANSWER,
	TLPCRAFT_REASON_BUS_MASTER,
	TLPCRAFT_REASON_ALL_ONES_UNKNOWN,

	/* Further guards */
	TLPCRAFT_REASON_VFS_ENABLED,		/* name: VFs' drivers; arg: there are more */
	TLPCRAFT_REASON_KERNEL_USES,		/* name: how */
	TLPCRAFT_REASON_DECODE_UNASSIGNED,	/* name: the BAR or ROM */
	TLPCRAFT_REASON_BAR_RESIZE,		/* name: the field */
	TLPCRAFT_REASON_WRITE_COMBINING,	/* arg: the BAR */

	/* A prediction, or a remark on a read of the Vendor ID */
	TLPCRAFT_REASON_NOT_READY,

	/* A request to a named BAR, on the host or a fabric */
	TLPCRAFT_REASON_BAR_CHANGED,		/* arg: the BAR */
	TLPCRAFT_REASON_DEVICE_CHANGED,

	/* dump:FILE, for a refusal and a remark; arg: the offset, the bits that lspci left out */
	TLPCRAFT_REASON_NOT_IN_TEXT,
	TLPCRAFT_REASON_PARTLY_IN_TEXT,

	/* sysfs */
	TLPCRAFT_REASON_CONFIG_ONLY,
	TLPCRAFT_REASON_SYSFS_DENIED,		/* name: what is missing */

	/* Claims */
	TLPCRAFT_REASON_NOT_CLAIMED = 0x80,
	TLPCRAFT_REASON_ALREADY_CLAIMED,
	TLPCRAFT_REASON_CLAIM_DRIVER,		/* name: the driver */
	TLPCRAFT_REASON_CLAIM_OVERRIDE,
	TLPCRAFT_REASON_CLAIM_BRIDGE,
	TLPCRAFT_REASON_CLAIM_VFS,
	TLPCRAFT_REASON_CLAIM_KERNEL_USES,	/* name: how */
	TLPCRAFT_REASON_CLAIM_UNASSIGNED,	/* name: the BAR or ROM */
	TLPCRAFT_REASON_NO_IOMMU,
	TLPCRAFT_REASON_GROUP_DRIVER,		/* of a member; name: its driver; arg: ID, group */
	TLPCRAFT_REASON_NOT_COHERENT,
	TLPCRAFT_REASON_ADDRESS_RESERVED,	/* arg: first and last address; name: for what */
	TLPCRAFT_REASON_ADDRESS_NEEDS_IOMMU,
	TLPCRAFT_REASON_OUT_OF_REACH,		/* arg: the limit, size, address; name: whose */
	TLPCRAFT_REASON_BUFFER_UNALIGNED,	/* arg: the page size */
	TLPCRAFT_REASON_NO_BUFFER,		/* arg: the size */
	TLPCRAFT_REASON_NO_CONTIGUOUS_BUFFER,	/* arg: the size, the address bits */
	TLPCRAFT_REASON_NO_IRQ_MODE,		/* name: the mode */
	TLPCRAFT_REASON_TOO_FEW_VECTORS,	/* name: the mode; arg: it has, asked for */
	TLPCRAFT_REASON_VECTORS_REFUSED,	/* name: the mode; arg: the errno, asked for */
	TLPCRAFT_REASON_CLAIM_FAILED,		/* name: the step; arg: the errno */
	TLPCRAFT_REASON_NO_SUCH_VECTOR,		/* arg: the vector, how many there are */
	TLPCRAFT_REASON_PAST_BUFFER_END,	/* arg: offset, the buffer's size, bytes */
	TLPCRAFT_REASON_CLAIM_MSI_WRITE,	/* name: the registers */

	TLPCRAFT_REASON_FABRIC = 0x100,
};

/**
 * struct tlpcraft_cause - the reason for a result; at most one for each request
 * @request: the request's number
 * @reason: &enum tlpcraft_reason
 * @function: ID of the function at fault, which may be a bridge on the way
 * @domain: that function's domain
 * @arg: as the reason says
 * @name: as the reason says: a driver, a rule
 */
struct tlpcraft_cause {
	__u32 request;
	__u16 reason;
	__u16 function;
	__u32 domain;
	__u64 arg[3];
	char name[TLPCRAFT_NAME_SIZE];
} __tlpcraft_record;

#endif /* _UAPI_LINUX_TLPCRAFT_H */
