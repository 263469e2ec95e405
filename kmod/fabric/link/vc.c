// SPDX-License-Identifier: GPL-2.0-only
/*
 * Virtual channels. A TLP carries only a traffic class; each port maps that to a VC
 * with its own buffers and credits, so one that is blocked leaves the others free.
 */
#include "fabric/link/link.h"

static u32 control(const struct fabric_port *port, u8 vc)
{
	return port ? fabric_reg(port->node, FABRIC_VC_REG(vc, PCI_VC_RES_CTRL)) : 0;
}

/* A VC works once both ends have enabled it under one ID, and so have exchanged its credits. */
void fabric_map_tcs(struct fabric_port *port)
{
	memset(port->vc_of, FABRIC_NO_VC, sizeof(port->vc_of));
	for (u8 vc = 0; vc < port->nr_vcs; vc++) {
		u32 tcs = control(port, vc);
		bool enabled = tcs & PCI_VC_RES_CTRL_ENABLE;
		u32 differ = tcs ^ control(port->peer, vc);
		bool up = enabled &&
			  !(vc && differ & (PCI_VC_RES_CTRL_ENABLE | PCI_VC_RES_CTRL_ID));

		fabric_reg_update(port->node, FABRIC_VC_REG(vc, PCI_VC_RES_STATUS),
				  PCI_VC_RES_STATUS_NEGO,
				  enabled && !up ? PCI_VC_RES_STATUS_NEGO : 0);
		for (u8 tc = 0; up && tc < FABRIC_NR_TCS; tc++)
			if (tcs & BIT(tc))
				port->vc_of[tc] = vc;
	}
}
