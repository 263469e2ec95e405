/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * What a fabric is made of.
 *
 * A node is a function. A port is one end of a link, with two queues for each
 * virtual channel. A packet always waits in some queue, and has only two moves:
 *
 *	     port              port       switch       port              port
 *	--> [ tx ] == link ==> [ rx ] --- route ----> [ tx ] == link ==> [ rx ] --> consume
 *	            link.c            receive.c
 *
 * Which packet may leave a queue is the ordering table's business (queue.c). To
 * leave a tx queue it needs credit (credit.c); to leave an rx queue, room where
 * route.c sends it. Roots and switches put the packets that they make in their
 * outbox, a port without a link, to be routed like any other.
 *
 * Nothing runs by itself: whatever may be able to move is an actor, woken for a
 * moment of virtual time (schedule.c).
 */
#ifndef FABRIC_MODEL_H
#define FABRIC_MODEL_H

#include <linux/pci_regs.h>

#include "fabric/device/dma.h"
#include "fabric/fabric.h"
#include "fabric/core/list.h"
#include "tlp/message.h"
#include "tlp/order.h"
#include "tlp/rules.h"

#define FAB_NR_TCS		8
#define FAB_NO_VC		0xff
#define FAB_NR_TAGS		1024
#define FAB_NR_SEQUENCES	4096
#define FAB_NR_PINS		4
#define FAB_UNSET		U64_MAX	/* of a setting: none, all, auto or infinite */

#define FAB_NR_PACKETS		2560
#define FAB_SMALL_PAYLOAD	128	/* fits in the packet itself */
#define FAB_NR_BUFFERS		256	/* for larger ones */
#define FAB_NR_TRANSACTIONS	2048
#define FAB_NR_BUCKETS		1024

/* The bus addresses that enumeration hands out, and the root's MSI window */
#define FAB_IO_BASE		0x1000
#define FAB_MEMORY_BASE		0x80000000
#define FAB_HIGH_BASE		0x100000000ULL
#define FAB_HIGH_END		0x200000000ULL
#define FAB_MSI_BASE		0xfee00000
#define FAB_MSI_SIZE		SZ_1M

/* Where the capabilities are; the rest of config space reads as zero. */
#define FAB_PM			0x40
#define FAB_MSI			0x50
#define FAB_MSIX		0x70
#define FAB_EXP			0x80
#define FAB_AER			0x100
#define FAB_VC			0x150
#define FAB_DPC			0x1c0
#define FAB_CONFIG_END		0x1cc

#define FAB_VC_REG(vc, reg)	(FAB_VC + (reg) + (vc) * PCI_CAP_VC_PER_VC_SIZEOF)
#define FAB_MULTI_FUNCTION	BIT(7)	/* in Header Type */
#define FAB_DEVCTL2_10BIT_TAGS	BIT(12)
#define FAB_DPC_CTL_ANSWER_UR	BIT(2)
#define FAB_DEVCTL_REPORTING	(PCI_EXP_DEVCTL_CERE | PCI_EXP_DEVCTL_NFERE | \
				 PCI_EXP_DEVCTL_FERE | PCI_EXP_DEVCTL_URRE)

/* The value of a "barN" setting is its size, with the register's type bits in the low four. */
#define FAB_BAR_TYPE		0xf

/* That of "stall" has a bit for each VC and class. */
#define FAB_STALL_BIT(vc, class)	BIT((vc) * TLP_NR_CLASSES + (class))

/* That of "tc_map" has four bits for each TC. */
#define FAB_TC_MAP_VC(map, tc)	((u32)((map) >> 4 * (tc)) & 0xf)
#define FAB_TC_UNMAPPED		0xf

enum fab_enumerate { FAB_BLANK, FAB_ENUMERATE, FAB_ENUMERATE_TRACED };
enum fab_split { FAB_SPLIT_LARGEST, FAB_SPLIT_RCB, FAB_SPLIT_SEEDED };
enum fab_arbitration { FAB_STRICT, FAB_ROUND_ROBIN };
enum fab_fault_on { FAB_ON_BAR, FAB_ON_CONFIG, FAB_ON_ANY };

struct fabric;
struct fab_node;
struct fab_port;
struct fab_transaction;

struct fab_actor {
	struct fab_list link;
	void (*run)(struct fabric *fabric, struct fab_actor *actor);
	u64 due;
	u64 turn;	/* of actors due together, the first woken runs first */
	u32 slot;	/* in the agenda; 0 while asleep */
};

/* Names a transaction, until that ends and its memory serves another. */
struct fab_ref {
	struct fab_transaction *transaction;
	u64 serial;
};

enum fab_action {
	FAB_FORWARD,	/* out on the link of @node */
	FAB_BROADCAST,	/* out on every link below @node */
	FAB_CONSUME,	/* by @node */
	FAB_REJECT,	/* by @node, as unsupported or unexpected */
	FAB_DISCARD,	/* by @node, as malformed */
};

/* What a device will do with a packet that it holds */
struct fab_route {
	struct fab_node *node;
	enum fab_action action;
	enum tlpcraft_hop hop;		/* why it gets to @node */
	enum tlpcraft_fabric_reason reason;
	u8 bar;
	u8 vc;				/* on the way out */
	u64 offset;
	u64 arg[2];			/* of @hop */
	u64 rules;			/* that make it malformed */
	u64 generation;			/* of the registers that decided it */
};

#define FAB_UNCHECKED	U64_MAX

/* How a read was split is for its requester to judge. */
#define FAB_SPLIT_RULES	(BIT_ULL(TLP_RULE_RCB) | BIT_ULL(TLP_RULE_EXCESS_DATA))

struct fab_packet {
	struct fab_list link;
	struct tlp tlp;
	enum tlp_class class;
	u32 data_credits;
	u64 broken;			/* the formation rules that it breaks, once sent */
	struct fab_queue *queue;
	u64 arrival;			/* its rank in the queue */
	u64 due;			/* it does not leave before this time */
	struct fab_route route;
	struct fab_ref transaction;	/* the one that it asks for or answers */
	struct fab_ref origin;		/* the submitted request that led to it */
	u32 sloth;			/* under a seed, the longest that it idles in a queue */
	u16 step;			/* in the chain that explains a stall */
	u8 held;			/* the last wait reported, plus one */
	bool is_request;		/* of @transaction */
	bool of_config;			/* a config request, or the answer to one */
	bool answers_write;
	bool unusual;			/* it gives cause to look past the head of a queue */
	u8 *payload;
	u8 small[FAB_SMALL_PAYLOAD];
};

/* Why a packet cannot move */
struct fab_wait {
	enum tlpcraft_wait kind;
	struct fab_node *node;
	struct fab_packet *behind;	/* the packet that has to move first, if any */
	struct fab_queue *full;		/* with @class, where it needs room */
	enum tlp_class class;
	u64 arg[3];
};

struct fab_waiter {
	struct fab_list link;
	struct fab_actor *actor;
	struct fab_list *line;
};

/* Whether all but ordering lets @packet leave its queue; if not, fills @wait. */
typedef bool fab_gate_fn(struct fabric *fabric, struct fab_packet *packet, struct fab_wait *wait);

struct fab_queue {
	struct fab_list packets[TLP_NR_CLASSES];	/* oldest first */
	u16 count[TLP_NR_CLASSES];
	u16 unusual;					/* how many of them are */
	u8 classes;					/* BIT() of each that has packets */
	u8 vc;
	u8 backlog_bit;					/* 0 unless it is a tx queue */
	struct fab_port *port;
	fab_gate_fn *gate;
	struct fab_actor *mover;			/* takes packets out */
	struct fab_waiter waiter[TLP_NR_CLASSES];	/* @mover, in line at another queue */
	struct fab_list line[TLP_NR_CLASSES];		/* those who wait for room here */
	struct fab_actor usher;				/* calls the next in line */
};

/* A class has a header pool and a data pool, in the order of the settings' keys. */
enum fab_pool { FAB_PH, FAB_PD, FAB_NPH, FAB_NPD, FAB_CPLH, FAB_CPLD, FAB_NR_POOLS };

/* The two ends of a link count the same credits, each in two wrapping counters. */
struct fab_credits {
	u16 size;	/* as first advertised; 0 is infinite */
	u16 granted;	/* CREDITS_ALLOCATED at the receiver, CREDIT_LIMIT at the sender */
	u16 used;	/* CREDITS_RECEIVED at the receiver, CREDITS_CONSUMED at the sender */
};

struct fab_vc {
	struct fab_queue tx;
	struct fab_queue rx;
	struct fab_actor receiver;
	struct fab_credits tx_credits[FAB_NR_POOLS];
	struct fab_credits rx_credits[FAB_NR_POOLS];
};

struct fab_port {
	struct fab_node *node;
	struct fab_port *peer;		/* NULL for an outbox or an empty slot */
	struct fab_node *upper;		/* the end whose settings are the link's */
	struct fab_vc *vc;		/* an outbox has one for each TC */
	u8 nr_vcs;
	u8 backlog;			/* BIT() of each VC that has something to send */
	u8 speed;			/* at the upper end: as last trained */
	u8 width;			/* likewise */
	u8 last_vc;			/* that won arbitration */
	u8 vc_of[FAB_NR_TCS];		/* as the VC capability says now */
	u8 intx;			/* the pins asserted over this link */
	u16 sequence;			/* of the next TLP */
	bool unannounced;		/* no trace has shown its InitFC yet */
	bool turned_off;		/* PME_TO_Ack has come up this link */
	u64 busy_until;
	struct fab_port *locked_by;	/* the only ingress whose requests may go out on VC0 */
	struct fab_actor transmitter;
};

struct fab_register {
	u32 value;
	u32 rw;
	u32 rw1c;
};

/* Inclusive, so it is empty if @first is above @last. */
struct fab_range {
	u64 first;
	u64 last;
};

enum fab_window { FAB_WINDOW_MEMORY, FAB_WINDOW_PREFETCH, FAB_WINDOW_IO, FAB_NR_WINDOWS };

struct fab_bar {
	u64 address;
	u64 size;
	u8 type;
	u8 *storage;
};

/* What a function's registers say, decoded again whenever one is written */
struct fab_decoded {
	struct fab_range window[FAB_NR_WINDOWS];
	u16 command;
	u16 mps;
	u16 mrrs;
	u8 secondary;
	u8 subordinate;
	bool asleep;	/* in D3hot */
	bool in_reset;	/* holds its secondary bus in reset, or keeps its link down */
};

struct fab_tags {
	u64 busy[FAB_NR_TAGS / 64];
	u32 outstanding;
	struct fab_list waiting;	/* transactions, for a free tag */
	struct fab_actor clerk;
};

struct fab_dma {
	struct fab_node *node;
	struct fab_actor engine;
	struct fab_waiter waiter;
	struct fab_ref origin;
	u32 reg[DMA_REGISTERS_END / 4];
	u32 job[DMA_REGISTERS_END / 4];	/* the registers when the transfer began */
	u32 msix[DMA_NR_VECTORS][PCI_MSIX_ENTRY_SIZE / 4];
	u32 msix_pending;
	u32 issued;			/* bytes */
	u32 reads;			/* outstanding */
	bool failed;
	bool short_of_tags;
	bool again;			/* the doorbell rang while it was busy */
	u64 began;
};

struct fab_node {
	struct fab_node *parent;
	struct fab_node *child;
	struct fab_node *sibling;
	struct fab_decoded is;
	enum fabric_model model;
	u16 index;
	u16 id;				/* as it has learnt it from config writes */
	u8 devfn;
	u8 crs_left;
	struct fab_port *port;		/* its link, which the functions of a device share */
	struct fab_port *outbox;	/* of its root or switch; an endpoint has none */
	struct fab_dma *dma;
	struct fab_bar bar[TLPCRAFT_NR_BARS];
	struct fab_tags tags;
	struct fabric_settings settings;	/* with every preset filled in */
	struct fab_register config[FAB_CONFIG_END / 4];
	char path[TLPCRAFT_PATH_SIZE];
};

/* Whoever made a request. Only @ended is required. */
struct fab_client {
	void (*launched)(struct fabric *fabric, struct fab_transaction *transaction);
	void (*completion)(struct fabric *fabric, struct fab_transaction *transaction,
			   const struct tlp *cpl);
	void (*ended)(struct fabric *fabric, struct fab_transaction *transaction);
};

/* A request, from when it is made until it has been answered or, if posted, has arrived */
struct fab_transaction {
	struct fab_list link;		/* among the open, the ended or the free */
	struct fab_list tag_line;
	struct fab_transaction *next_in_bucket;
	u64 serial;
	const struct fab_client *client;
	struct fab_node *node;		/* its requester */
	struct fab_node *claimer;
	struct fab_packet *unsent;	/* while it waits for a tag */
	struct fab_ref origin;
	struct tlp_split owed;
	u64 deadline;
	u32 packets;			/* in flight, asking or answering */
	u32 room;			/* reserved in the reply */
	u32 cookie;			/* the client's */
	u32 ecrc_damage;		/* the bits that were wrong on purpose */
	u16 requester;
	u16 tag;
	u16 retries;
	bool open;
	bool outstanding;		/* it can be found by requester and tag */
	bool holds_tag;
	bool any_tag;
	bool changed;			/* from what the client gave */
	struct fab_actor timer;
	/* What follows is not zeroed. */
	struct tlp request;		/* its payload is kept only if that is one DW */
	u8 dw[4];
	struct tlpcraft_result result;
	struct tlpcraft_cause cause;
};

#define FAB_LINE_SIZE	64
#define FAB_NR_LINES	64

struct fab_line {
	u64 offset;
	bool valid;
	bool dirty;
	u8 data[FAB_LINE_SIZE];
};

/* The root complex is one device: what any of its functions enables, it does. */
struct fab_root {
	struct fab_node *reader;	/* the function with the largest MRRS */
	u32 ecrc_control;
	u64 interrupts;
	struct fab_line cache[FAB_NR_LINES];
};

/* Objects of one size, handed out without allocating */
struct fab_stock {
	void *memory;
	void *returned;		/* each begins with a pointer to the next */
	u32 size;
	u32 count;
	u32 touched;
	u32 left;
};

struct fabric {
	struct tlpcraft_target target;
	struct fab_node *node;
	u32 nr_nodes;
	struct fab_root root;
	u64 generation;			/* counts config writes, which outdate routes */

	u64 now;
	u64 epoch;			/* the time that is reported as 0 */
	u64 ticket;			/* orders arrivals, turns and serials */
	u64 moves;
	u64 steps;			/* taken by all runs together */
	u64 random;
	bool seeded;
	bool thorough;			/* queues look at every packet */
	bool enumerating;		/* no faults, stalls or seed */
	struct fab_list ready;		/* actors to run now */
	struct fab_actor **agenda;	/* a heap of those to run later, from slot 1 */
	u32 nr_later;

	struct fab_stock packets;
	struct fab_stock buffers;
	struct fab_stock transactions;
	struct fab_transaction *bucket[FAB_NR_BUCKETS];
	struct fab_list open;
	struct fab_list ended;		/* submitted requests, their results not yet given */

	struct tlpcraft_reply *reply;
	struct tlpcraft_reply kept;	/* records made between replies */
	struct fab_ref origin;		/* of whatever is happening now */
	size_t promised;		/* room in replies, to requests under way */
	u32 nr_submitted;		/* requests whose results are still to be given */
	u32 latest;			/* the number of the last request */
	u32 events;			/* BIT() of each type to report */
	u32 submit_events;		/* the same, as of the last submit */
	bool trace_cut;
	bool leftovers;			/* of stalled background requests are in flight */
	struct fabric_error error;
	char text[FABRIC_VALUE_SIZE + TLPCRAFT_NAME_SIZE];
};

static inline struct fab_node *fab_root(const struct fabric *fabric)
{
	return &fabric->node[FABRIC_ROOT];
}

#define fab_for_each_node(it, fabric)							\
	for (struct fab_node *(it) = (fabric)->node, *__end = (it) + (fabric)->nr_nodes;	\
	     (it) < __end; (it)++)

/* Those that are in no queue may be free. */
#define fab_for_each_packet(it, fabric)							\
	for (struct fab_packet *(it) = (fabric)->packets.memory,			\
	     *__end = (it) + (fabric)->packets.touched; (it) < __end; (it)++)

#define fab_for_each_child(it, node) \
	for (struct fab_node *(it) = (node)->child; (it); (it) = (it)->sibling)

#define fab_setting(node, key)	((node)->settings.value[FABRIC_KEY_##key])

static inline bool fab_is_root(const struct fab_node *node)
{
	return node->model == FABRIC_MODEL_ROOT;
}

static inline bool fab_is_endpoint(const struct fab_node *node)
{
	return node->model >= FABRIC_MODEL_MEMORY;
}

static inline bool fab_is_bridge(const struct fab_node *node)
{
	return !fab_is_root(node) && !fab_is_endpoint(node);
}

/* Root ports and downstream ports, whose link leads away from the root */
static inline bool fab_faces_down(const struct fab_node *node)
{
	return node->model == FABRIC_MODEL_ROOT_PORT || node->model == FABRIC_MODEL_DOWNSTREAM_PORT;
}

/* The root or switch that @node is part of; an endpoint stands for itself. */
static inline struct fab_node *fab_device(struct fab_node *node)
{
	return fab_faces_down(node) ? node->parent : node;
}

static inline bool fab_owns_port(const struct fab_node *node)
{
	return node->port && node->port->node == node;
}

static inline bool fab_is_outbox(const struct fab_port *port)
{
	return port == port->node->outbox;
}

/* The ID that reaches @node now, which it may not have learnt yet */
static inline u16 fab_address(const struct fab_node *node)
{
	return (node->parent ? node->parent->is.secondary << 8 : 0) | node->devfn;
}

static inline bool fab_in_range(const struct fab_range *range, u64 address)
{
	return address >= range->first && address <= range->last;
}

static inline struct fab_ref fab_ref(struct fab_transaction *transaction)
{
	return (struct fab_ref){ transaction, transaction->serial };
}

static inline struct fab_transaction *fab_deref(struct fab_ref ref)
{
	return ref.transaction && ref.transaction->serial == ref.serial ? ref.transaction : NULL;
}

#endif /* FABRIC_MODEL_H */
