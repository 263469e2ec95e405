/* SPDX-License-Identifier: GPL-2.0-only */
/* A fabric and its nodes. A node is one PCIe function. */
#ifndef FABRIC_CORE_NODE_H
#define FABRIC_CORE_NODE_H

#include "fabric/core/syntax.h"
#include "fabric/core/transaction.h"
#include "tlp/message.h"

#define FAB_CONFIG_END		0x1cc	/* of the last capability in config.h */
#define FAB_NR_VECTORS		8

/* The bus addresses that enumeration hands out, and the root's MSI window */
#define FAB_IO_BASE		0x1000
#define FAB_MEMORY_BASE		0x80000000
#define FAB_HIGH_BASE		0x100000000ULL
#define FAB_HIGH_END		0x200000000ULL
#define FAB_MSI_BASE		0xfee00000
#define FAB_MSI_SIZE		SZ_1M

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

/**
 * struct fab_model_ops - a model. All but @name and @class_code are optional, and for endpoints.
 * @name: its value of the "model" setting
 * @class_code: its default class
 * @keys: BIT_ULL() of each setting that it has in addition to those of every endpoint
 * @bar: the default size of each BAR
 * @interrupts: it has INTA, MSI and MSI-X. The MSI-X table is in BAR 0, so it needs @read.
 * @state_size: bytes to allocate for &fab_node.state, which may hold one actor
 * @check: refuse settings that the model cannot work with
 * @init: set up the zeroed state
 * @reset: give the registers their initial values; also called at power-on
 * @read: read the DW at @offset of BAR 0. Without this, BAR 0 is plain memory.
 * @write: write the bits of @mask in that DW
 * @resume: wake the model's actor if it has work left, because it may be able to continue
 * @abort: give up all work in progress, and send nothing more. Also called before @reset.
 */
struct fab_model_ops {
	const char *name;
	u32 class_code;
	u64 keys;
	u64 bar[TLPCRAFT_NR_BARS];
	bool interrupts;
	size_t state_size;
	int (*check)(const struct fab_node *node, struct fabric_error *error);
	void (*init)(struct fab_node *node);
	void (*reset)(struct fab_node *node);
	u32 (*read)(struct fab_node *node, u32 offset);
	void (*write)(struct fabric *fabric, struct fab_node *node, u32 offset, u32 value, u32 mask);
	void (*resume)(struct fabric *fabric, struct fab_node *node);
	void (*abort)(struct fabric *fabric, struct fab_node *node);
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
	const struct fab_model_ops *ops;
	void *state;			/* of its model */
	u32 msix_table[FAB_NR_VECTORS][PCI_MSIX_ENTRY_SIZE / 4];
	u32 msix_pending;
	u8 msi_tc;			/* the traffic class of its MSI and MSI-X writes */
	struct fab_bar bar[TLPCRAFT_NR_BARS];
	struct fab_tags tags;
	struct fabric_settings settings;	/* with every preset filled in */
	struct fab_register config[FAB_CONFIG_END / 4];
	char path[TLPCRAFT_PATH_SIZE];
};

#define FAB_LINE_SIZE	64
#define FAB_NR_LINES	64

struct fab_line {
	u64 offset;
	bool valid;
	bool dirty;
	u8 data[FAB_LINE_SIZE];
};

struct fabric {
	struct tlpcraft_target target;
	u32 nr_nodes;
	u64 interrupts;			/* that the root has received */
	struct fab_line cache[FAB_NR_LINES];
	u64 generation;			/* counts config writes, which outdate routes */

	u64 now;
	u64 epoch;			/* the time that is reported as 0 */
	u64 ticket;			/* orders arrivals, turns and serials */
	u64 moves;
	u64 steps;			/* taken by all runs together */
	u64 random;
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
	struct fab_node node[];
};

static inline struct fab_node *fab_root(struct fabric *fabric)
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

static inline bool fab_seeded(struct fabric *fabric)
{
	return fab_setting(fab_root(fabric), SEED) != FAB_UNSET && !fabric->enumerating;
}

static inline bool fab_is_root(const struct fab_node *node)
{
	return node->model == FABRIC_MODEL_ROOT;
}

static inline bool fab_is_endpoint(const struct fab_node *node)
{
	return node->model >= FABRIC_MODEL_ENDPOINT;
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

/* The ID that reaches @node now, which it may not have learnt yet */
static inline u16 fab_address(const struct fab_node *node)
{
	return (node->parent ? node->parent->is.secondary << 8 : 0) | node->devfn;
}

/* The Max_Payload_Size that @node supports */
static inline u32 fab_mps_supported(const struct fab_node *node)
{
	return fab_setting(node, MPS) == FAB_UNSET ? TLP_MAX_PAYLOAD : fab_setting(node, MPS);
}

#endif /* FABRIC_CORE_NODE_H */
