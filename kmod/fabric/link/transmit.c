// SPDX-License-Identifier: GPL-2.0-only
/* Sending: one TLP at a time in each direction, for as long as its bytes take. */
#include "fabric/link/link.h"

/* Framing, sequence number and LCRC */
#define OVERHEAD_BYTES		8
#define VC_ARBITRATION_FIXED	BIT(0)

static u32 wire_time(const struct fab_port *port, const struct tlp *tlp)
{
	/* By Link Speed: 8b/10b up to 5 GT/s, then 128b/130b */
	static const u16 ps_per_byte[] = { 0, 4000, 2000, 1016, 508, 254 };
	u32 ps = (tlp_size(tlp) + OVERHEAD_BYTES) * ps_per_byte[port->upper->port->speed];

	return DIV_ROUND_UP(ps, 1000 * port->upper->port->width);
}

void fab_transmit(struct fabric *fabric, struct fab_actor *actor)
{
	struct fab_port *port = container_of(actor, struct fab_port, transmitter);
	struct fab_port *peer = port->peer;
	struct fab_packet *packet;
	u64 duration;

	if (port->busy_until > fabric->now) {
		fab_wake(fabric, actor, port->busy_until);
		return;
	}
	packet = fab_arbitrate(fabric, port);
	if (!packet)
		return;

	if (fab_traces(fabric, TLPCRAFT_EVENT_INIT_FC) && peer->unannounced)
		fab_credits_announce(fabric, peer);
	fab_credits_spend(&port->vc[port->last_vc], packet);
	duration = wire_time(port, &packet->tlp);
	fab_trace(fabric, HOP, .detail = TLPCRAFT_HOP_LINK, .from = port->node, .to = peer->node,
		  .packet = packet, .arg = { port->last_vc, port->sequence, duration });
	port->busy_until = fabric->now + duration * fab_cross_link(fabric, port, packet);

	/* Its place in the buffer is certain, so it takes it now and is due when it is there. */
	fab_enqueue(fabric, &peer->vc[port->last_vc].rx, packet,
		    port->busy_until + fab_setting(peer->node, LATENCY));
	if (port->backlog)
		fab_wake(fabric, actor, port->busy_until);
}

/* Brings the registers that tell of the link's settings up to date. */
void fab_show_link(struct fab_node *node)
{
	const struct fab_node *upper = node->port->upper;
	u32 speed = fab_setting(upper, SPEED);
	u32 trained = upper->port->speed | FIELD_PREP(PCI_EXP_LNKSTA_NLW, upper->port->width);
	u32 active = upper == node ? PCI_EXP_LNKSTA_DLLLA : 0;
	bool in_turn = fab_setting(node, ARBITRATION) == FAB_ROUND_ROBIN;
	bool up = upper->child && !upper->is.in_reset;

	fab_reg_update(node, FAB_EXP + PCI_EXP_LNKCAP, PCI_EXP_LNKCAP_SLS | PCI_EXP_LNKCAP_MLW,
		       speed | FIELD_PREP(PCI_EXP_LNKCAP_MLW, fab_setting(upper, WIDTH)));
	fab_reg_update(node, FAB_EXP + PCI_EXP_LNKCAP2, 0xfe, GENMASK(speed, 1));
	if (upper != node)
		fab_reg_update(node, FAB_EXP + PCI_EXP_LNKCTL2, PCI_EXP_LNKCTL2_TLS, speed);
	fab_reg_update(node, FAB_EXP + PCI_EXP_LNKSTA, U16_MAX, up ? trained | active : 0);
	if (!fab_owns_port(node))
		return;

	/* The VCs of the low-priority group take turns; any above it have strict priority. */
	fab_reg_update(node, FAB_VC + PCI_VC_PORT_CAP1, PCI_VC_CAP1_LPEVCC,
		       FIELD_PREP(PCI_VC_CAP1_LPEVCC, in_turn ? node->port->nr_vcs - 1 : 0));
	fab_reg_update(node, FAB_VC + PCI_VC_PORT_CAP2, VC_ARBITRATION_FIXED, in_turn);
}

/* A link that loses lanes goes on with those that are left. */
void fab_narrow(struct fab_node *port)
{
	port->port->width = min_t(u64, port->port->width, fab_setting(port, GOOD_LANES));
	fab_show_link(port);
	fab_for_each_child(child, port)
		fab_show_link(child);
}

/* Both ends can do the "speed" of @port, and software may ask for less. */
void fab_train(struct fab_node *port)
{
	u32 target = fab_reg(port, FAB_EXP + PCI_EXP_LNKCTL2) & PCI_EXP_LNKCTL2_TLS;

	port->port->speed = min_t(u32, target ?: 1, fab_setting(port, SPEED));
	port->port->width = fab_setting(port, WIDTH);
	fab_narrow(port);
}
