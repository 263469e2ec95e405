/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Links. A port is one end of a link, and has two queues for each virtual channel.
 * A packet is always in some queue, and it can move in only two ways:
 *
 *	     port              port       switch       port              port
 *	--> [ tx ] == link ==> [ rx ] --- route ----> [ tx ] == link ==> [ rx ] --> consume
 *	          transmit.c        function/receive.c
 *
 * The ordering table decides which packet may leave a queue (queue.c). A packet needs
 * credits to leave a tx queue (credit.c). To leave an rx queue, it needs room in the queue
 * that route.c chooses. A root complex or switch puts the packets that it creates in its
 * outbox. That is a port without a link, so these packets are routed like all others.
 */
#ifndef FABRIC_LINK_LINK_H
#define FABRIC_LINK_LINK_H

#include "fabric/core/config.h"
#include "fabric/core/trace.h"

#define FAB_NO_VC		0xff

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

/* DLLPs take no time here, so the receiver's counters always equal these of the sender. */
struct fab_credits {
	u16 size;	/* as first advertised; 0 is infinite */
	u16 limit;	/* CREDIT_LIMIT */
	u16 consumed;	/* CREDITS_CONSUMED */
};

struct fab_vc {
	struct fab_queue tx;
	struct fab_queue rx;
	struct fab_actor receiver;
	struct fab_credits credits[FAB_NR_POOLS];	/* to send with */
};

struct fab_port {
	struct fab_node *node;
	struct fab_port *peer;		/* NULL for an outbox or an empty slot */
	struct fab_node *upper;		/* the end whose settings are the link's */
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
	/* Reports a correctable error to the function. This is the only call up from a link. */
	void (*error)(struct fabric *fabric, struct fab_node *node, u32 error);
	struct fab_vc vc[];		/* an outbox has one for each TC */
};

static inline bool fab_owns_port(const struct fab_node *node)
{
	return node->port && node->port->node == node;
}

static inline bool fab_is_outbox(const struct fab_port *port)
{
	return port == port->node->outbox;
}

/* queue.c */
void fab_queue_init(struct fab_queue *queue, struct fab_port *port, u8 vc, fab_gate_fn *gate,
		    struct fab_actor *mover);
void fab_enqueue(struct fabric *fabric, struct fab_queue *queue, struct fab_packet *packet,
		 u64 due);
struct fab_queue *fab_link_queue(const struct fab_node *node, u8 tc);
struct fab_queue *fab_send_queue(const struct fab_node *node, u8 tc);
void fab_wake_all(struct fabric *fabric);
void fab_withdraw(struct fabric *fabric, struct fab_packet *packet);
struct fab_packet *fab_queue_head(struct fab_queue *queue, enum tlp_class class);
struct fab_packet *fab_queue_take(struct fabric *fabric, struct fab_queue *queue);
bool fab_may_leave(struct fabric *fabric, struct fab_packet *packet, struct fab_wait *wait);
bool fab_has_room(struct fab_queue *queue, enum tlp_class class, struct fab_wait *wait);
void fab_wait_for_room(struct fab_waiter *waiter, const struct fab_wait *wait);

/* credit.c */
void fab_credits_init(struct fab_port *receiver);
void fab_credits_announce(struct fabric *fabric, struct fab_port *receiver);
fab_gate_fn fab_credit_gate;
void fab_credits_spend(struct fab_vc *vc, const struct fab_packet *packet);
void fab_credits_return(struct fabric *fabric, struct fab_port *receiver, u8 vc,
			const struct fab_packet *packet);
u32 fab_credits_available(const struct fab_credits *credits, enum fab_pool pool);

/* transmit.c */
void fab_transmit(struct fabric *fabric, struct fab_actor *actor);
void fab_show_link(struct fab_node *node);
void fab_narrow(struct fab_node *port);
void fab_train(struct fab_node *port);

/* datalink.c */
u32 fab_cross_link(struct fabric *fabric, struct fab_port *port, const struct fab_packet *packet);

/* vc.c */
void fab_map_tcs(struct fab_port *port);
struct fab_packet *fab_arbitrate(struct fabric *fabric, struct fab_port *port);

/* route.c */
void fab_route(struct fabric *fabric, struct fab_port *ingress, struct fab_packet *packet);
void fab_take_hop(struct fabric *fabric, struct fab_port *ingress, struct fab_packet *packet);
const struct fab_range *fab_window_for(const struct fab_node *bridge, const struct tlp *tlp);
bool fab_bus_below(const struct fab_node *bridge, u8 bus);
void fab_set_config_type(struct tlp *tlp, bool type1);
int fab_bar_for(const struct fab_node *node, const struct tlp *tlp);

/* diagnose.c */
void fab_blame_route(struct fabric *fabric, const struct fab_packet *packet);
enum tlpcraft_fabric_reason fab_why_down(const struct fab_node *bridge);
bool fab_numbered(const struct fab_node *node);

#endif /* FABRIC_LINK_LINK_H */
