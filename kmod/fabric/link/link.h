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
 * credits to leave a tx queue (credit.h). To leave an rx queue, it needs room in the queue
 * that route.c chooses. A root complex or switch puts the packets that it creates in its
 * outbox. That is a port without a link, so these packets are routed like all others.
 */
#ifndef FABRIC_LINK_LINK_H
#define FABRIC_LINK_LINK_H

#include "fabric/core/config.h"
#include "fabric/core/schedule.h"
#include "fabric/core/trace.h"

#define FABRIC_NO_VC		0xff
#define FABRIC_NR_SEQUENCES	4096

/* Why a packet cannot move */
struct fabric_wait {
	enum tlpcraft_wait kind;
	struct fabric_node *node;
	struct fabric_packet *behind;	/* the packet that has to move first, if any */
	struct fabric_queue *full;	/* the queue that has no room for @class */
	enum tlp_class class;
	u64 arg[3];
};

struct fabric_waiter {
	struct fabric_list link;
	struct fabric_actor *actor;
	struct fabric_list *waiters;	/* the list that it is in, or NULL */
};

/* Whether @packet can leave @queue, apart from ordering. If not, fills @wait. */
typedef bool fabric_gate_fn(struct fabric *fabric, struct fabric_queue *queue,
			    struct fabric_packet *packet, struct fabric_wait *wait);

struct fabric_queue {
	struct fabric_list packets[TLP_NR_CLASSES];	/* oldest first */
	u16 count[TLP_NR_CLASSES];
	u16 reorders;					/* packets with &fabric_packet.reorders */
	u8 classes;					/* BIT() of each that has packets */
	u8 vc;
	bool is_tx;
	struct fabric_port *port;
	fabric_gate_fn *gate;
	struct fabric_actor *consumer;			/* takes packets out */
	struct fabric_waiter waiter[TLP_NR_CLASSES];	/* for @consumer to wait at another queue */
	struct fabric_list waiters[TLP_NR_CLASSES];	/* actors that wait for room here */
	struct fabric_actor wake_up;			/* wakes the next of @waiters */
};

/* Each class has header credits and data credits. The order is that of the settings. */
enum fabric_credit_type {
	FABRIC_PH, FABRIC_PD,
	FABRIC_NPH, FABRIC_NPD,
	FABRIC_CPLH, FABRIC_CPLD,
	FABRIC_NR_CREDIT_TYPES
};

/* DLLPs take no time here, so the receiver's counters always equal those of the sender. */
struct fabric_credits {
	u16 size;	/* as first advertised; 0 is infinite */
	u16 limit;	/* CREDIT_LIMIT is its low bits; see fabric_credits_wrap() */
	u32 consumed;	/* CREDITS_CONSUMED, likewise */
};

struct fabric_vc {
	struct fabric_queue tx;
	struct fabric_queue rx;
	struct fabric_actor receiver;
	struct fabric_vc *next;		/* the next lower one; after VC0, the highest */
	struct fabric_vc *peer;		/* the same VC at the link's other end, or NULL */
	struct fabric_credits credits[FABRIC_NR_CREDIT_TYPES];	/* to send with */
};

struct fabric_port {
	struct fabric_node *node;
	struct fabric_node *device;	/* the root, switch or endpoint that @node is part of */
	struct fabric_node *below;	/* @node if packets come up to it, or else NULL */
	struct fabric_port *peer;	/* NULL for an outbox or an empty slot */
	struct fabric_node *upper;	/* the end that has the link's settings */
	bool is_outbox;
	bool from_above;		/* packets come down its link */
	u8 nr_vcs;
	u8 speed;			/* at the upper end: as last trained */
	u8 width;			/* likewise */
	u8 vc_of[FABRIC_NR_TCS];	/* as the VC capability says now */
	u8 intx;			/* the pins asserted over this link */
	u16 sequence;			/* of the next TLP */
	bool init_fc_pending;		/* no TLP has crossed its link since a reset */
	bool turned_off;		/* PME_TO_Ack has come up this link */
	u32 backlog;			/* packets in all its tx queues */
	u64 busy_until;
	struct fabric_vc *last_vc;	/* the one that last won arbitration */
	struct fabric_port *locked_by;	/* the only ingress whose requests may go out on VC0 */
	struct fabric_actor transmitter;
	/* Reports a correctable error to the function. This is the only call up from a link. */
	void (*error)(struct fabric *fabric, struct fabric_node *node, u32 error);
	struct fabric_vc vc[];		/* an outbox has one for each TC */
};

/* The counters of header credits have 8 bits, and those of data credits have 12. */
static inline u16 fabric_credits_wrap(u32 count, enum fabric_credit_type type)
{
	return count & (type % 2 ? 0xfff : 0xff);
}

static inline u32 fabric_credits_available(const struct fabric_credits *credits,
					   enum fabric_credit_type type)
{
	return fabric_credits_wrap(credits->limit - credits->consumed, type);
}

static inline bool fabric_owns_port(const struct fabric_node *node)
{
	return node->port && node->port->node == node;
}

static inline bool fabric_is_outbox(const struct fabric_port *port)
{
	return port->is_outbox;
}

/* queue.c; queue.h has the rest */
void fabric_queue_init(struct fabric_queue *queue, struct fabric_port *port, u8 vc,
		       fabric_gate_fn *gate, struct fabric_actor *consumer);

/* transmit.c */
fabric_gate_fn fabric_credit_gate;
void fabric_transmit(struct fabric *fabric, struct fabric_actor *actor);
void fabric_update_link_regs(struct fabric_node *node);
void fabric_limit_width(struct fabric_node *port);
void fabric_train(struct fabric_node *port);

/* datalink.c */
u32 fabric_lcrc(u16 sequence, const struct tlp *tlp);
u32 fabric_replay(struct fabric *fabric, struct fabric_port *port,
		  const struct fabric_packet *packet);

/* vc.c */
void fabric_map_tcs(struct fabric_port *port);

/* route.c */
void fabric_route(struct fabric *fabric, const struct fabric_port *in,
		  struct fabric_packet *packet);
void fabric_trace_hop(struct fabric *fabric, const struct fabric_port *ingress,
		      const struct fabric_packet *packet);
bool fabric_bus_below(const struct fabric_node *bridge, u8 bus);
void fabric_set_config_type(struct tlp *tlp, bool type1);
bool fabric_in_bar(const struct fabric_bar *bar, const struct fabric_packet *packet);

/* The window of @bridge that holds @address for a request of @family, or NULL */
static inline const struct fabric_range *fabric_window_at(const struct fabric_node *bridge,
							  enum tlp_family family, u64 address)
{
	const struct fabric_range *window = bridge->cfg.window;

	if (unlikely(family == TLP_FAMILY_IO))
		window += FABRIC_WINDOW_IO;
	else if (address < window->first || address > window->last)
		window += FABRIC_WINDOW_PREFETCH;
	return address >= window->first && address <= window->last ? window : NULL;
}

/* Moves a routed packet from its ingress function to the function that its route names. */
static inline void fabric_hop(struct fabric *fabric, const struct fabric_port *ingress,
			      struct fabric_packet *packet)
{
	if (packet->route.node == ingress->node)
		return;
	if (fabric_tracing(fabric, TLPCRAFT_EVENT_HOP))
		fabric_trace_hop(fabric, ingress, packet);
	if (packet->route.hop == TLPCRAFT_HOP_TYPE0)
		fabric_set_config_type(&packet->tlp, false);
}

/* diagnose.c */
void fabric_explain_route(struct fabric *fabric, const struct fabric_packet *packet);
enum tlpcraft_fabric_reason fabric_down_reason(const struct fabric_node *bridge);
bool fabric_is_numbered(const struct fabric_node *node);

#endif /* FABRIC_LINK_LINK_H */
