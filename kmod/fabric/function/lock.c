// SPDX-License-Identifier: GPL-2.0-only
/*
 * Locked sequences, a legacy of PCI. From a locked read until Unlock, the root has
 * the path to one endpoint to itself: other requests on VC0 wait at its edges.
 */
#include "fabric/parts.h"

/* A device is passing a locked read, or its data, from @ingress to @egress. */
void fab_lock(struct fab_port *ingress, struct fab_port *egress, const struct tlp *tlp)
{
	/* The read shuts the way down; if it succeeds, its answer shuts the way up. */
	if (tlp->kind == TLP_MRDLK || ingress->locked_by == egress)
		egress->locked_by = ingress;
}

/* Whether a packet that is routed to a locked port has to wait */
bool fab_lock_holds(const struct fab_port *ingress, const struct fab_packet *packet)
{
	return packet->route.node->port->locked_by != ingress && !packet->route.vc &&
	       packet->class != TLP_COMPLETION;
}

void fab_unlock(struct fabric *fabric, struct fab_node *device)
{
	if (device->port)
		device->port->locked_by = NULL;
	fab_for_each_child(port, device)
		port->port->locked_by = NULL;
	fab_wake_all(fabric);
}
