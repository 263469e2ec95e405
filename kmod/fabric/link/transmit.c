// SPDX-License-Identifier: GPL-2.0-only
/* A link sends one TLP at a time in each direction. The time depends on its speed and width. */
#include "fabric/link/credit.h"

/* Framing, sequence number and LCRC */
#define OVERHEAD_BYTES		8
#define VC_ARBITRATION_FIXED	BIT(0)

static bool held_for_credit(struct fabric_vc *vc, const struct fabric_packet *packet,
			    enum fabric_credit_type type, u32 needed, struct fabric_wait *wait)
{
	*wait = (struct fabric_wait){
		.kind = TLPCRAFT_WAIT_CREDIT,
		.node = vc->peer->rx.port->node,
		.behind = fabric_queue_head(&vc->peer->rx, packet->class),
		.arg = { vc->tx.vc, type, needed },
	};
	return false;
}

/* The gate of every tx queue */
__always_inline bool fabric_credit_gate(struct fabric *fabric, struct fabric_queue *tx,
					struct fabric_packet *packet, struct fabric_wait *wait)
{
	struct fabric_vc *vc = container_of(tx, struct fabric_vc, tx);
	enum fabric_credit_type type = fabric_header_credit(packet->class);
	const struct fabric_credits *header = &vc->credits[type], *data = header + 1;
	u32 needed = packet->data_credits;

	if (unlikely(!fabric_credits_available(header, FABRIC_PH) && header->size))
		return held_for_credit(vc, packet, type, 1, wait);
	if (needed && unlikely(data->size && fabric_credits_available(data, FABRIC_PD) < needed))
		return held_for_credit(vc, packet, type + 1, needed, wait);
	return true;
}

static u32 wire_time(const struct fabric_port *port, const struct tlp *tlp)
{
	/* By Link Speed: 8b/10b up to 5 GT/s, then 128b/130b */
	static const u16 ps_per_byte[] = { 0, 4000, 2000, 1016, 508, 254 };
	u32 ps = (tlp_size(tlp) + OVERHEAD_BYTES) * ps_per_byte[port->upper->port->speed];

	return DIV_ROUND_UP(ps, 1000 * port->upper->port->width);
}

/* Sends @packet until it is acknowledged, which keeps the link busy. */
static void cross_link(struct fabric *fabric, struct fabric_port *port,
		       const struct fabric_packet *packet)
{
	u64 duration = wire_time(port, &packet->tlp);

	fabric_trace(fabric, HOP, .detail = TLPCRAFT_HOP_LINK, .from = port->node,
		     .to = port->peer->node, .packet = packet,
		     .arg = { port->last_vc->tx.vc, port->sequence, duration });
	if (unlikely(fabric_setting(port->upper, LINK_ERRORS)))
		duration *= 1 + fabric_replay(fabric, port, packet);
	fabric_trace(fabric, ACK, .from = port->peer->node, .to = port->node, .packet = packet,
		     .arg = { port->sequence, fabric_lcrc(port->sequence, &packet->tlp) });
	port->sequence = (port->sequence + 1) % FABRIC_NR_SEQUENCES;
	port->busy_until = fabric->now + duration;
}

/* Sends the next packet of @vc, or returns false if none can go. */
static bool send_from(struct fabric *fabric, struct fabric_port *port, struct fabric_vc *vc)
{
	struct fabric_packet *packet = fabric_dequeue(fabric, &vc->tx, fabric_credit_gate);

	if (!packet)
		return false;
	fabric_credits_consume(vc, packet);
	port->backlog--;
	port->last_vc = vc;
	if (unlikely(port->init_fc_pending || port->peer->init_fc_pending))
		fabric_start_link(fabric, port);
	cross_link(fabric, port, packet);

	/* Credits guarantee room, so queue the packet now. It is due when it has arrived. */
	fabric_queue_add(fabric, &vc->peer->rx, packet,
			 port->busy_until + fabric_setting(port->peer->node, LATENCY));
	if (port->backlog)
		fabric_wake(fabric, &port->transmitter, port->busy_until);
	return true;
}

void fabric_transmit(struct fabric *fabric, struct fabric_actor *actor)
{
	struct fabric_port *port = container_of(actor, struct fabric_port, transmitter);
	struct fabric_vc *last, *vc;

	if (port->busy_until > fabric->now) {
		fabric_schedule(fabric, actor, port->busy_until);
		return;
	}
	/* Strict priority ends at VC0, and round robin at the last winner. Both count down. */
	last = fabric_setting(port->node, ARBITRATION) == FABRIC_STRICT ? port->vc : port->last_vc;
	vc = last;
	do {
		vc = vc->next;
		if (vc->tx.classes && send_from(fabric, port, vc))
			return;
	} while (vc != last);
}

/* Updates the registers that show the link's settings and state. */
void fabric_update_link_regs(struct fabric_node *node)
{
	const struct fabric_node *upper = node->port->upper;
	u32 speed = fabric_setting(upper, SPEED);
	u32 trained = upper->port->speed | FIELD_PREP(PCI_EXP_LNKSTA_NLW, upper->port->width);
	u32 active = upper == node ? PCI_EXP_LNKSTA_DLLLA : 0;
	bool round_robin = fabric_setting(node, ARBITRATION) == FABRIC_ROUND_ROBIN;
	bool up = upper->child && !upper->cfg.in_reset;

	fabric_reg_update(node, FABRIC_EXP + PCI_EXP_LNKCAP,
			  PCI_EXP_LNKCAP_SLS | PCI_EXP_LNKCAP_MLW,
			  speed | FIELD_PREP(PCI_EXP_LNKCAP_MLW, fabric_setting(upper, WIDTH)));
	fabric_reg_update(node, FABRIC_EXP + PCI_EXP_LNKCAP2, 0xfe, GENMASK(speed, 1));
	fabric_reg_update(node, FABRIC_EXP + PCI_EXP_LNKSTA, U16_MAX, up ? trained | active : 0);
	if (!fabric_owns_port(node))
		return;

	/* The VCs of the low-priority group take turns; any above it have strict priority. */
	fabric_reg_update(node, FABRIC_VC + PCI_VC_PORT_CAP1, PCI_VC_CAP1_LPEVCC,
			  FIELD_PREP(PCI_VC_CAP1_LPEVCC, round_robin ? node->port->nr_vcs - 1 : 0));
	fabric_reg_update(node, FABRIC_VC + PCI_VC_PORT_CAP2, VC_ARBITRATION_FIXED, round_robin);
}

/* A link that loses lanes continues with the remaining ones. */
void fabric_limit_width(struct fabric_node *port)
{
	port->port->width = min_t(u64, port->port->width, fabric_setting(port, GOOD_LANES));
	fabric_update_link_regs(port);
	fabric_for_each_child(child, port)
		fabric_update_link_regs(child);
}

/* Both ends support the "speed" of @port. Software may select a lower Target Link Speed. */
void fabric_train(struct fabric_node *port)
{
	u32 target = fabric_reg(port, FABRIC_EXP + PCI_EXP_LNKCTL2) & PCI_EXP_LNKCTL2_TLS;

	port->port->speed = min_t(u32, target ?: 1, fabric_setting(port, SPEED));
	port->port->width = fabric_setting(port, WIDTH);
	fabric_limit_width(port);
}
