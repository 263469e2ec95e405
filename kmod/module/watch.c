// SPDX-License-Identifier: GPL-2.0-only
/* The netlink command for a watch, which linux/tlpcraft.h describes. */
#include <linux/security.h>

#include "host/host.h"
#include "module/netlink.h"

int tlpcraft_call_watch(struct tlpcraft_call *call)
{
	struct nlattr **attrs = call->info->attrs;
	struct tlpcraft_cause cause = {
		.function = nla_get_u16(attrs[TLPCRAFT_A_ID]),
		.domain = attrs[TLPCRAFT_A_DOMAIN] ? nla_get_u32(attrs[TLPCRAFT_A_DOMAIN]) : 0,
	};
	int err;

	if (!tlpcraft_backend_is_host(call->backend))
		return tlpcraft_call_fail(call, -EOPNOTSUPP, attrs[TLPCRAFT_A_TARGET],
					  "only the host can be watched");
	err = tlpcraft_call_reserve(call, tlpcraft_record_room(sizeof(cause)), 0);
	if (err)
		return err;
	if (!netlink_capable(call->skb, CAP_SYS_RAWIO))
		cause.reason = TLPCRAFT_REASON_NO_RAWIO;
	else if (security_locked_down(LOCKDOWN_PCI_ACCESS))
		cause.reason = TLPCRAFT_REASON_LOCKDOWN;
	else
		return host_watch_open(cause.domain, cause.function, &call->reply);
	return tlpcraft_reply_put(&call->reply, TLPCRAFT_A_CAUSE, &cause, sizeof(cause));
}
