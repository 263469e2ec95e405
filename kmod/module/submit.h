/* SPDX-License-Identifier: GPL-2.0-only */
/* The one way from netlink and configfs to a target's submit. */
#ifndef MODULE_SUBMIT_H
#define MODULE_SUBMIT_H

#include "module/registry.h"
#include "tracepoints/trace.h"

/* Whether the reply will hold accesses or events, whose number nobody knows beforehand. */
static inline bool tlpcraft_submit_traces(const struct tlpcraft_backend *backend,
					  const struct tlpcraft_batch *batch)
{
	return batch->flags & TLPCRAFT_F_TRACE ||
	       (!tlpcraft_backend_is_host(backend) && trace_tlpcraft_hop_enabled());
}

int tlpcraft_submit(struct tlpcraft_backend *backend, const struct tlpcraft_batch *batch,
		    struct tlpcraft_reply *reply);

#endif /* MODULE_SUBMIT_H */
