/* SPDX-License-Identifier: GPL-2.0-only */
/* What the fabric reports to its user: events, and the cause of a result. */
#ifndef FABRIC_CORE_TRACE_H
#define FABRIC_CORE_TRACE_H

#include "fabric/core/node.h"

struct fabric_event {
	enum tlpcraft_event_type type;
	u16 detail;
	const struct fabric_node *from;
	const struct fabric_node *to;	/* NULL means @from */
	const struct fabric_packet *packet;
	const struct tlp *tlp;		/* where there is no @packet */
	u64 arg[3];
};

void fabric_trace_event(struct fabric *fabric, const struct fabric_event *event);

static inline bool fabric_tracing(const struct fabric *fabric, enum tlpcraft_event_type type)
{
	return unlikely(fabric->events & BIT(type));
}

/* The members of the event are evaluated only if its type is being traced. */
#define fabric_trace(of, name, ...) do {						\
	struct fabric *__fabric = (of);							\
											\
	if (fabric_tracing(__fabric, TLPCRAFT_EVENT_##name))				\
		fabric_trace_event(__fabric, &(struct fabric_event){			\
				   .type = TLPCRAFT_EVENT_##name, __VA_ARGS__ });	\
} while (0)

void fabric_set_cause(struct fabric_transaction *transaction, const struct fabric_node *node,
		      enum tlpcraft_fabric_reason reason, u64 arg0, u64 arg1);
void fabric_rejected_for(struct fabric *fabric, const struct fabric_packet *packet,
			 struct fabric_node *node, struct fabric_node *cause,
			 enum tlpcraft_fabric_reason reason, u64 arg0, u64 arg1);

static inline void fabric_rejected(struct fabric *fabric, const struct fabric_packet *packet,
				   struct fabric_node *node, enum tlpcraft_fabric_reason reason,
				   u64 arg0, u64 arg1)
{
	fabric_rejected_for(fabric, packet, node, node, reason, arg0, arg1);
}

#endif /* FABRIC_CORE_TRACE_H */
