/* SPDX-License-Identifier: GPL-2.0-only */
/* What the fabric reports to its user: events, and the cause of a result. */
#ifndef FABRIC_CORE_TRACE_H
#define FABRIC_CORE_TRACE_H

#include "fabric/core/node.h"

struct fab_event {
	enum tlpcraft_event_type type;
	u16 detail;
	const struct fab_node *from;
	const struct fab_node *to;	/* left out: @from */
	const struct fab_packet *packet;
	const struct tlp *tlp;		/* where there is no @packet */
	u64 arg[3];
};

void fab_report(struct fabric *fabric, const struct fab_event *event);

static inline bool fab_traces(const struct fabric *fabric, enum tlpcraft_event_type type)
{
	return unlikely(fabric->events & BIT(type));
}

/* The members of the event are not evaluated unless someone is listening. */
#define fab_trace(of, name, ...) do {						\
	struct fabric *__fabric = (of);						\
											\
	if (fab_traces(__fabric, TLPCRAFT_EVENT_##name))				\
		fab_report(__fabric, &(struct fab_event){				\
			   .type = TLPCRAFT_EVENT_##name, __VA_ARGS__ });		\
} while (0)

void fab_set_cause(struct fab_transaction *transaction, const struct fab_node *node,
		   enum tlpcraft_fabric_reason reason, u64 arg0, u64 arg1);
void fab_blame(struct fabric *fabric, const struct fab_packet *packet, struct fab_node *node,
	       enum tlpcraft_fabric_reason reason, u64 arg0, u64 arg1);

#endif /* FABRIC_CORE_TRACE_H */
