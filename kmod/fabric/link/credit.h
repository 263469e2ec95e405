/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Flow control. A TLP is sent only if the receiver has advertised room for it. Two wrapping
 * counters hold all credits ever advertised and consumed. Their difference is available.
 */
#ifndef FABRIC_LINK_CREDIT_H
#define FABRIC_LINK_CREDIT_H

#include "fabric/link/queue.h"

void fabric_credits_init(struct fabric_port *receiver);
void fabric_start_link(struct fabric *fabric, struct fabric_port *port);
void fabric_trace_update_fc(struct fabric *fabric, struct fabric_vc *sender, enum tlp_class class);

/* A TLP costs one credit of this type. Its payload costs credits of the next type. */
static inline enum fabric_credit_type fabric_header_credit(enum tlp_class class)
{
	return 2 * class;
}

static inline void fabric_credits_consume(struct fabric_vc *sender,
					  const struct fabric_packet *packet)
{
	struct fabric_credits *header = &sender->credits[fabric_header_credit(packet->class)];
	struct fabric_credits *data = header + 1;

	if (header->size)
		header->consumed++;
	if (data->size)
		data->consumed += packet->data_credits;
}

/*
 * UpdateFC: @packet has left the receiver's buffer, although it may not be executed yet. The
 * update carries a running total, so a lost one would do no harm.
 */
static inline void fabric_credits_return(struct fabric *fabric, struct fabric_vc *sender,
					 const struct fabric_packet *packet)
{
	struct fabric_credits *header = &sender->credits[fabric_header_credit(packet->class)];
	struct fabric_credits *data = header + 1;

	if (header->size)
		header->limit++;
	else if (!data->size)
		return;
	if (data->size)
		data->limit += packet->data_credits;
	if (fabric_tracing(fabric, TLPCRAFT_EVENT_UPDATE_FC))
		fabric_trace_update_fc(fabric, sender, packet->class);
	if (sender->tx.classes)
		fabric_wake(fabric, sender->tx.consumer, sender->tx.port->busy_until);
}

#endif /* FABRIC_LINK_CREDIT_H */
