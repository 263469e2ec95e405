/* SPDX-License-Identifier: GPL-2.0-only */
/* The one way from netlink and configfs to a target's submit. */
#ifndef MODULE_SUBMIT_H
#define MODULE_SUBMIT_H

#include "module/registry.h"

bool tlpcraft_submit_traces(const struct tlpcraft_backend *backend,
			    const struct tlpcraft_batch *batch);
int tlpcraft_submit(struct tlpcraft_backend *backend, const struct tlpcraft_batch *batch,
		    struct tlpcraft_reply *reply);

#endif /* MODULE_SUBMIT_H */
