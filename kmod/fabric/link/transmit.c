// SPDX-License-Identifier: GPL-2.0-only
/* A link sends one TLP at a time in each direction. The time depends on its speed and width. */
#include "fabric/link/link.h"

/* Framing, sequence number and LCRC */
#define OVERHEAD_BYTES		8
#define VC_ARBITRATION_FIXED	BIT(0)

static u32 wire_time(const struct fabric_port *port, const struct tlp *tlp)
{
	/* By Link Speed: 8b/10b up to 5 GT/s, then 128b/130b */
	static const u16 ps_per_byte[] = { 0, 4000, 2000, 1016, 508, 254 };
	u32 ps = (tlp_size(tlp) + OVERHEAD_BYTES) * ps_per_byte[port->upper->port->speed];

	return DIV_ROUND_UP(ps, 1000 * port->upper->port->width);
}

void fabric_transmit(struct fabric *fabric, struct fabric_actor *actor)
{
	struct fabric_port *port = container_of(actor, struct fabric_port, transmitter);
	struct fabric_port *peer = port->peer;
	struct fabric_packet *packet;
	u64 duration;

	if (port->busy_until > fabric->now) {
		fabric_wake(fabric, actor, port->busy_until);
		return;
	}
	packet = fabric_arbitrate(fabric, port);
	if (!packet)
		return;

	if (unlikely(port->init_fc_pending || peer->init_fc_pending))
		fabric_start_link(fabric, port);
	fabric_credits_consume(&port->vc[port->last_vc], packet);
	duration = wire_time(port, &packet->tlp);
	fabric_trace(fabric, HOP, .detail = TLPCRAFT_HOP_LINK, .from = port->node, .to = peer->node,
		     .packet = packet, .arg = { port->last_vc, port->sequence, duration });
	port->busy_until = fabric->now + duration * fabric_cross_link(fabric, port, packet);

	/* Credits guarantee room, so queue the packet now. It is due when it has arrived. */
	fabric_enqueue(fabric, &peer->vc[port->last_vc].rx, packet,
		       port->busy_until + fabric_setting(peer->node, LATENCY));
	if (port->backlog)
		fabric_wake(fabric, actor, port->busy_until);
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
