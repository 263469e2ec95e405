/* SPDX-License-Identifier: GPL-2.0-only */
/* Packets, and the transactions that they belong to. */
#ifndef FABRIC_CORE_TRANSACTION_H
#define FABRIC_CORE_TRANSACTION_H

#include "fabric/core/schedule.h"
#include "fabric/fabric.h"
#include "tlp/rules.h"

#define FAB_NR_TAGS		1024
#define FAB_NR_PACKETS		2560
#define FAB_SMALL_PAYLOAD	128	/* fits in the packet itself */
#define FAB_NR_BUFFERS		256	/* for larger ones */
#define FAB_NR_TRANSACTIONS	2048
#define FAB_NR_BUCKETS		1024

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

/* Whoever made a request. Each callback is optional. */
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

struct fab_tags {
	u64 busy[FAB_NR_TAGS / 64];
	u32 outstanding;
	struct fab_list waiting;	/* transactions, for a free tag */
	struct fab_actor clerk;
};

/* Objects of one size, handed out without allocating */
struct fab_stock {
	void *memory;
	void *returned;		/* each begins with a pointer to the next */
	u32 size;
	u32 touched;
	u32 left;
};

static inline struct fab_ref fab_ref(struct fab_transaction *transaction)
{
	return (struct fab_ref){ transaction, transaction->serial };
}

static inline struct fab_transaction *fab_deref(struct fab_ref ref)
{
	return ref.transaction && ref.transaction->serial == ref.serial ? ref.transaction : NULL;
}

/* alloc.c */
enum fab_demand { FAB_TO_ANSWER = 1, FAB_TO_ASK = 2 };

int fab_stock_init(struct fab_stock *stock, u32 size, u32 count);
void *fab_stock_take(struct fab_stock *stock);
void fab_stock_return(struct fab_stock *stock, void *object);
bool fab_can_afford(const struct fabric *fabric, enum fab_demand demand);
struct fab_packet *fab_packet_new(struct fabric *fabric, const struct tlp *tlp);
void fab_packet_join(struct fab_packet *packet, struct fab_transaction *transaction, bool request);
void fab_packet_free(struct fabric *fabric, struct fab_packet *packet);
void fab_start_timer(struct fabric *fabric, struct fab_transaction *transaction);

/* tag.c */
struct fab_transaction *fab_find_transaction(const struct fabric *fabric, u16 requester, u16 tag);
u32 fab_tag_pool_size(const struct fab_node *node);
int fab_free_tag(const struct fabric *fabric, const struct fab_node *node, u16 requester);
void fab_tag_take(struct fabric *fabric, struct fab_transaction *transaction);
void fab_tag_release(struct fabric *fabric, struct fab_transaction *transaction);

#endif /* FABRIC_CORE_TRANSACTION_H */
