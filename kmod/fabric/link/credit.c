// SPDX-License-Identifier: GPL-2.0-only
/* Flow control: the credits that a link starts with, and the DLLPs in a trace. */
#include "fabric/link/credit.h"

/* InitFC: @receiver, whose buffers are empty, advertises their size to its partner. */
void fabric_credits_init(struct fabric_port *receiver)
{
	for (enum fabric_credit_type type = 0; type < FABRIC_NR_CREDIT_TYPES; type++) {
		u64 setting = receiver->node->settings.value[FABRIC_KEY_PH + type];
		u16 size = setting == FABRIC_UNSET ? 0 : setting;
		struct fabric_credits initial = { .size = size, .limit = size };

		for (u8 vc = 0; vc < receiver->nr_vcs; vc++)
			receiver->peer->vc[vc].credits[type] = initial;
	}
}

static void trace_init_fc(struct fabric *fabric, struct fabric_port *receiver)
{
	receiver->init_fc_pending = false;
	for (u8 vc = 0; vc < receiver->nr_vcs; vc++) {
		const struct fabric_credits *credits = receiver->peer->vc[vc].credits;

		if (!memchr(receiver->vc_of, vc, FABRIC_NR_TCS))
			continue;
		for (enum fabric_credit_type type = 0; type < FABRIC_NR_CREDIT_TYPES; type += 2)
			fabric_trace(fabric, INIT_FC, .detail = type / 2, .from = receiver->node,
				     .to = receiver->peer->node,
				     .arg = { vc, credits[type].size, credits[type + 1].size });
	}
}

/* Both ends send InitFC before the first TLP crosses their link, and not again while it is up. */
void fabric_start_link(struct fabric *fabric, struct fabric_port *port)
{
	trace_init_fc(fabric, port->peer);
	trace_init_fc(fabric, port);
}

/* An update that a TLP is waiting for belongs in the trace of that TLP. */
void fabric_trace_update_fc(struct fabric *fabric, struct fabric_vc *sender, enum tlp_class class)
{
	const struct fabric_packet *next = fabric_queue_head(&sender->tx, class);
	const struct fabric_credits *header = &sender->credits[fabric_header_credit(class)];
	const struct fabric_credits *data = header + 1;
	const struct fabric_port *port = sender->tx.port;
	struct fabric_ref origin = fabric->origin;

	if (next && next->held == TLPCRAFT_WAIT_CREDIT + 1)
		fabric->origin = next->origin;
	fabric_trace(fabric, UPDATE_FC, .detail = class, .from = port->peer->node, .to = port->node,
		     .arg = { sender->tx.vc, fabric_credits_wrap(header->limit, FABRIC_PH),
			      fabric_credits_wrap(data->limit, FABRIC_PD) });
	fabric->origin = origin;
}
