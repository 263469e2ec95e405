/* SPDX-License-Identifier: GPL-2.0-only */
/* A fabric and its nodes. A node is one PCIe function. */
#ifndef FABRIC_CORE_NODE_H
#define FABRIC_CORE_NODE_H

#include "fabric/core/syntax.h"
#include "fabric/core/transaction.h"
#include "tlp/message.h"

#define FABRIC_CONFIG_END	0x1d8	/* of the last capability in config.h */
#define FABRIC_NR_VECTORS	8

/* The bus addresses that enumeration assigns, and the root's MSI window */
#define FABRIC_IO_BASE		0x1000
#define FABRIC_MEMORY_BASE	0x80000000
#define FABRIC_HIGH_BASE	0x100000000ULL
#define FABRIC_HIGH_END		0x200000000ULL
#define FABRIC_MSI_BASE		0xfee00000
#define FABRIC_MSI_SIZE		SZ_1M
#define FABRIC_MSI_DATA		0x20	/* of a claim's vector 0 */

struct fabric_register {
	u32 value;
	u32 rw;
	u32 rw1c;
};

/* Inclusive, so it is empty if @first is above @last. */
struct fabric_range {
	u64 first;
	u64 last;
};

enum fabric_window {
	FABRIC_WINDOW_MEMORY,
	FABRIC_WINDOW_PREFETCH,
	FABRIC_WINDOW_IO,
	FABRIC_NR_WINDOWS
};

struct fabric_bar {
	u64 address;
	u64 size;
	u8 type;
	u8 *storage;
};

/* A function's registers, decoded again after each config write */
struct fabric_decoded {
	struct fabric_range window[FABRIC_NR_WINDOWS];
	u16 command;
	u16 mps;
	u16 mrrs;
	u8 secondary;
	u8 subordinate;
	bool d3hot;
	bool in_reset;	/* holds its secondary bus in reset, or keeps its link down */
};

/**
 * struct fabric_model_ops - a model. Only endpoints use the optional members after @class_code.
 * @name: its value of the "model" setting
 * @class_code: its default class
 * @keys: BIT_ULL() of each setting that it has in addition to those of every endpoint
 * @bar: the default size of each BAR
 * @interrupts: it has INTA, MSI and MSI-X. The MSI-X table is in BAR 0, so it needs @read.
 * @state_size: bytes to allocate for &fabric_node.state, which may hold one actor
 * @check: refuse settings that the model cannot work with
 * @init: set up the zeroed state
 * @reset: give the registers their initial values; also called at power-on
 * @read: read the DW at @offset of BAR 0. Without this, BAR 0 is plain memory.
 * @write: write the bits of @mask in that DW
 * @resume: wake the model's actor if it has work left, because it may be able to continue
 * @abort: give up all work in progress, and send nothing more. Also called before @reset.
 */
struct fabric_model_ops {
	const char *name;
	u32 class_code;
	u64 keys;
	u64 bar[TLPCRAFT_NR_BARS];
	bool interrupts;
	size_t state_size;
	int (*check)(const struct fabric_node *node, struct fabric_error *error);
	void (*init)(struct fabric_node *node);
	void (*reset)(struct fabric_node *node);
	u32 (*read)(struct fabric_node *node, u32 offset);
	void (*write)(struct fabric *fabric, struct fabric_node *node, u32 offset, u32 value,
		      u32 mask);
	void (*resume)(struct fabric *fabric, struct fabric_node *node);
	void (*abort)(struct fabric *fabric, struct fabric_node *node);
};

/**
 * struct fabric_claim - an endpoint's claim. The root acts as its IOMMU.
 * @info: what users are told
 * @buffer: all that the root lets the function reach, apart from the MSI window
 * @give_back: if not NULL, the memory of @buffer is lent, and this takes it back
 * @interrupt: those of each vector that have not been taken
 * @asserted: its INTx has been counted, and is still asserted
 * @faults: what the root has blocked
 * @found: config space as it was before
 */
struct fabric_claim {
	struct tlpcraft_claim info;
	struct fabric_bar buffer;
	void (*give_back)(void *memory, size_t size);
	struct tlpcraft_interrupt interrupt[FABRIC_NR_VECTORS];
	bool asserted;
	struct tlpcraft_dma_faults faults;
	u32 found[FABRIC_CONFIG_END / 4];
};

struct fabric_node {
	struct fabric_node *parent;
	struct fabric_node *child;
	struct fabric_node *sibling;
	struct fabric_decoded cfg;
	enum fabric_model model;
	u16 index;
	u16 id;					/* as captured from config writes */
	u8 devfn;
	u8 crs_left;
	struct fabric_port *port;		/* shared by the functions of a device */
	struct fabric_port *outbox;		/* for TLPs that its root or switch generates */
	const struct fabric_model_ops *ops;
	void *state;				/* of its model */
	struct fabric_claim *claim;		/* or NULL */
	u32 msix_table[FABRIC_NR_VECTORS][PCI_MSIX_ENTRY_SIZE / 4];
	u32 msix_pending;
	u8 msi_tc;				/* the traffic class of its MSI and MSI-X writes */
	struct fabric_bar bar[TLPCRAFT_NR_BARS];
	struct fabric_tags tags;
	struct fabric_settings settings;	/* with every default filled in */
	struct fabric_register config[FABRIC_CONFIG_END / 4];
	char path[TLPCRAFT_PATH_SIZE];
};

#define FABRIC_LINE_SIZE	64
#define FABRIC_NR_LINES		64

struct fabric_cache_line {
	u64 offset;
	bool valid;
	bool dirty;
	u8 data[FABRIC_LINE_SIZE];
};

struct fabric {
	struct tlpcraft_target target;
	u32 nr_nodes;
	u32 nr_claims;
	u64 last_claim;			/* the serial number of the latest */
	u64 interrupts;			/* that the root has received */
	struct fabric_cache_line cache[FABRIC_NR_LINES];
	u64 generation;			/* counts config writes; older routes are stale */

	u64 now;
	u64 epoch;			/* the time that is reported as 0 */
	u64 counter;			/* a sequence number for arrivals and transactions */
	u64 moves;			/* counts progress; without any, a run has stalled */
	u64 steps;			/* taken by all runs together */
	u64 random;
	bool scan_all;			/* queues look at every packet */
	bool enumerating;		/* no faults, stalls or seed */
	struct fabric_list ready;	/* actors to run now */
	struct fabric_list later;	/* the other actors that are awake, soonest first */

	struct fabric_mempool packets;
	struct fabric_mempool buffers;
	struct fabric_mempool transactions;
	struct fabric_transaction *bucket[FABRIC_NR_BUCKETS];
	struct fabric_list open;
	struct fabric_list ended;	/* submitted requests that are not yet reported */

	struct tlpcraft_reply *reply;
	struct tlpcraft_reply kept;	/* records made between replies */
	struct fabric_ref origin;	/* the request that caused the current step */
	size_t reserved;		/* room in replies for requests in flight */
	u32 nr_submitted;		/* requests that have no result in a reply yet */
	u32 latest;			/* the number of the last request */
	u32 events;			/* BIT() of each type to report */
	u32 submit_events;		/* the same, as of the last submit */
	bool trace_cut;
	bool has_stalled;		/* stalled background requests have left packets */
	struct fabric_error error;
	char text[FABRIC_VALUE_SIZE + TLPCRAFT_NAME_SIZE];
	struct fabric_node node[];
};

static inline struct fabric_node *fabric_root(struct fabric *fabric)
{
	return &fabric->node[FABRIC_ROOT];
}

#define fabric_for_each_node(it, fabric)							\
	for (struct fabric_node *(it) = (fabric)->node, *__end = (it) + (fabric)->nr_nodes;	\
	     (it) < __end; (it)++)

/* This includes free packets, which are in no queue. */
#define fabric_for_each_packet(it, fabric)							\
	for (struct fabric_packet *(it) = (fabric)->packets.memory,			\
	     *__end = (it) + (fabric)->packets.nr_touched; (it) < __end; (it)++)

#define fabric_for_each_child(it, node) \
	for (struct fabric_node *(it) = (node)->child; (it); (it) = (it)->sibling)

#define fabric_setting(node, key)	((node)->settings.value[FABRIC_KEY_##key])

static inline bool fabric_seeded(struct fabric *fabric)
{
	return fabric_setting(fabric_root(fabric), SEED) != FABRIC_UNSET && !fabric->enumerating;
}

/* The most that one step creates: the completions of a read, or the copies of a broadcast */
#define FABRIC_STEP_PACKETS	128
#define FABRIC_STEP_BUFFERS	40

enum fabric_purpose { FABRIC_FOR_COMPLETION = 1, FABRIC_FOR_REQUEST = 2 };

/*
 * When memory runs low, new requests stop first. Completions stop later, and the rest is left
 * for messages. The packets in flight can thus always finish and free their memory.
 */
static inline bool fabric_has_memory(const struct fabric *fabric, enum fabric_purpose purpose)
{
	return fabric->packets.nr_free >= 2 * FABRIC_STEP_PACKETS * purpose &&
	       fabric->buffers.nr_free >= FABRIC_STEP_BUFFERS * purpose &&
	       (purpose == FABRIC_FOR_COMPLETION || fabric->transactions.nr_free > 1);
}

/* The claim of the function that sent @request, or NULL */
static inline struct fabric_claim *fabric_claim_of(struct fabric *fabric, const struct tlp *request)
{
	if (likely(!fabric->nr_claims))
		return NULL;
	fabric_for_each_node(node, fabric)
		if (node->claim && node->id == tlp_requester(request))
			return node->claim;
	return NULL;
}

static inline bool fabric_is_root(const struct fabric_node *node)
{
	return node->model == FABRIC_MODEL_ROOT;
}

static inline bool fabric_is_endpoint(const struct fabric_node *node)
{
	return node->model >= FABRIC_MODEL_ENDPOINT;
}

static inline bool fabric_is_bridge(const struct fabric_node *node)
{
	return !fabric_is_root(node) && !fabric_is_endpoint(node);
}

/* Root ports and downstream ports, whose link leads away from the root */
static inline bool fabric_faces_down(const struct fabric_node *node)
{
	return node->model == FABRIC_MODEL_ROOT_PORT || node->model == FABRIC_MODEL_DOWNSTREAM_PORT;
}

/* The root or switch that @node is part of. For an endpoint, this is @node itself. */
static inline struct fabric_node *fabric_device(struct fabric_node *node)
{
	return fabric_faces_down(node) ? node->parent : node;
}

/* The ID that reaches @node now. The function may not have captured it yet. */
static inline u16 fabric_id(const struct fabric_node *node)
{
	return (node->parent ? node->parent->cfg.secondary << 8 : 0) | node->devfn;
}

/* The Max_Payload_Size that @node supports */
static inline u32 fabric_mps_supported(const struct fabric_node *node)
{
	return fabric_setting(node, MPS) == FABRIC_UNSET ? TLP_MAX_PAYLOAD :
							   fabric_setting(node, MPS);
}

#endif /* FABRIC_CORE_NODE_H */
