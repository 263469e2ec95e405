/* SPDX-License-Identifier: GPL-2.0-only */
/* Packets, and the transactions that they belong to. */
#ifndef FABRIC_CORE_TRANSACTION_H
#define FABRIC_CORE_TRANSACTION_H

#include "fabric/core/list.h"
#include "fabric/fabric.h"
#include "tlp/rules.h"

#define FABRIC_NR_TAGS		1024
#define FABRIC_NR_PACKETS	2560
#define FABRIC_SMALL_PAYLOAD	128	/* fits in the packet itself */
#define FABRIC_NR_BUFFERS	256	/* for larger ones */
#define FABRIC_NR_TRANSACTIONS	2048
#define FABRIC_NR_BUCKETS	1024

struct fabric;

/* Whatever can make progress is an actor. It runs when it has been woken; see schedule.h. */
struct fabric_actor {
	struct fabric_list link;
	void (*run)(struct fabric *fabric, struct fabric_actor *actor);
	u64 due;	/* virtual time, in ns; 0 in the ready list */
	bool awake;
};

/* A weak reference. It becomes NULL when the transaction is freed. */
struct fabric_ref {
	struct fabric_transaction *transaction;
	u64 serial;
};

enum fabric_action {
	FABRIC_FORWARD,		/* out on the link of @node */
	FABRIC_BROADCAST,	/* out on every link below @node */
	FABRIC_CONSUME,		/* by @node */
	FABRIC_REJECT,		/* by @node, as unsupported or unexpected */
	FABRIC_DISCARD,		/* by @node, as malformed */
};

/* What a device will do with a packet that it holds */
struct fabric_route {
	struct fabric_node *node;
	enum fabric_action action;
	enum tlpcraft_hop hop;	/* why it gets to @node */
	enum tlpcraft_fabric_reason reason;
	bool from_outbox;	/* the device itself created the packet */
	u8 bar;
	struct fabric_queue *egress;	/* where %FABRIC_FORWARD puts it */
	u64 offset;
	u64 arg[2];		/* of @hop */
	u64 rules;		/* that make it malformed */
	u64 generation;		/* of the registers that decided it */
};

/* Only the requester checks how a read was split. */
#define FABRIC_SPLIT_RULES	(BIT_ULL(TLP_RULE_RCB) | BIT_ULL(TLP_RULE_EXCESS_DATA))

struct fabric_packet {
	struct fabric_list link;
	struct tlp tlp;
	enum tlp_class class;
	enum tlp_family family;
	u64 address;			/* if its family has one */
	u64 violations;			/* the formation rules that it breaks */
	struct fabric_queue *queue;
	u64 arrival;			/* its order in the queue */
	u64 due;			/* it does not leave before this time */
	struct fabric_route route;
	struct fabric_ref transaction;	/* of which it is the request or a completion */
	struct fabric_ref origin;	/* the submitted request that led to it */
	u32 data_credits;
	u32 max_delay;			/* with a seed, its longest wait in a queue */
	u16 step;			/* in the chain that explains a stall */
	u8 tc;
	u8 held;			/* the last wait reported, plus one */
	bool is_request;		/* of @transaction */
	bool of_config;			/* a config request, or its completion */
	bool completes_write;
	bool reorders;			/* its class may be reordered around it */
	u8 *payload;
	u8 small[FABRIC_SMALL_PAYLOAD];
};

/* The owner of a request. Each callback is optional. */
struct fabric_client {
	void (*launched)(struct fabric *fabric, struct fabric_transaction *transaction);
	void (*completion)(struct fabric *fabric, struct fabric_transaction *transaction,
			   const struct tlp *cpl);
	void (*ended)(struct fabric *fabric, struct fabric_transaction *transaction);
};

/* A request, from its creation until it is completed or, if it is posted, has arrived */
struct fabric_transaction {
	struct fabric_node *claimer;
	struct fabric_packet *unsent;	/* while it waits for a tag */
	struct tlp_split expected;
	u64 deadline;
	u32 packets;			/* in flight: requests and completions */
	u32 room;			/* reserved in the reply */
	u32 cookie;			/* for the client's use */
	u32 ecrc_error;			/* the ECRC bits that the user made wrong */
	u16 retries;
	bool open;
	bool outstanding;		/* it can be found by @requester and @tag */
	bool holds_tag;
	bool any_tag;
	bool changed;			/* the fabric has changed the client's TLP */
	/* The members below are not zeroed. */
	struct fabric_list link;	/* in the list of open or of ended ones */
	struct fabric_list tag_link;
	u64 serial;
	const struct fabric_client *client;
	struct fabric_node *node;	/* its requester */
	struct fabric_ref origin;
	struct fabric_actor timer;
	struct tlp request;		/* its payload is kept only if that is one DW */
	u8 dw[4];
	u16 requester;			/* as in @request, once it is outstanding */
	u16 tag;			/* likewise */
	struct fabric_transaction *next_in_bucket;
	struct tlpcraft_result result;
	struct tlpcraft_cause cause;
};

struct fabric_tags {
	u64 busy[FABRIC_NR_TAGS / 64];
	u32 outstanding;
	struct fabric_list waiting;	/* transactions that wait for a free tag */
	struct fabric_actor allocator;
};

/* Preallocated objects of one size */
struct fabric_mempool {
	void *memory;
	void *free_list;	/* each object begins with a pointer to the next */
	u32 size;
	u32 nr_touched;
	u32 nr_free;
};

static inline struct fabric_ref fabric_ref(struct fabric_transaction *transaction)
{
	return (struct fabric_ref){ transaction, transaction->serial };
}

static inline struct fabric_transaction *fabric_deref(struct fabric_ref ref)
{
	return ref.transaction && ref.transaction->serial == ref.serial ? ref.transaction : NULL;
}

static inline void *fabric_mempool_alloc(struct fabric_mempool *mempool)
{
	void *object = mempool->free_list;

	if (!mempool->nr_free)
		return NULL;
	mempool->nr_free--;
	if (!object)
		return mempool->memory + (size_t)mempool->size * mempool->nr_touched++;
	memcpy(&mempool->free_list, object, sizeof(void *));
	return object;
}

static inline void fabric_mempool_free(struct fabric_mempool *mempool, void *object)
{
	memcpy(object, &mempool->free_list, sizeof(void *));
	mempool->free_list = object;
	mempool->nr_free++;
}

static inline void fabric_packet_join(struct fabric_packet *packet,
				      struct fabric_transaction *transaction, bool request)
{
	packet->transaction = fabric_ref(transaction);
	packet->is_request = request;
	transaction->packets++;
}

/* alloc.c */
int fabric_mempool_init(struct fabric_mempool *mempool, u32 size, u32 count);
struct fabric_packet *fabric_packet_new(struct fabric *fabric, const struct tlp *tlp);
void fabric_packet_free(struct fabric *fabric, struct fabric_packet *packet);
void fabric_start_timer(struct fabric *fabric, struct fabric_transaction *transaction);

/* tag.c */
struct fabric_transaction *fabric_find_transaction(const struct fabric *fabric, u16 requester,
						   u16 tag);
u32 fabric_nr_tags(const struct fabric_node *node);
int fabric_find_free_tag(const struct fabric *fabric, const struct fabric_node *node,
			 u16 requester);
void fabric_tag_acquire(struct fabric *fabric, struct fabric_transaction *transaction);
void fabric_tag_release(struct fabric *fabric, struct fabric_transaction *transaction);

#endif /* FABRIC_CORE_TRANSACTION_H */
