// SPDX-License-Identifier: GPL-2.0-only
/* The netlink commands for claims, which linux/tlpcraft_claim.h describes. */
#include "module/netlink.h"

static u32 get_u32(const struct nlattr *attr, u32 otherwise)
{
	return attr ? nla_get_u32(attr) : otherwise;
}

int tlpcraft_call_claim(struct tlpcraft_call *call)
{
	struct tlpcraft_target *target = call->backend->target;
	const struct nlattr *attrs[TLPCRAFT_A_MAX + 1] = {}, *attr;
	struct tlpcraft_claim_call claim = { .command = call->info->genlhdr->cmd };
	const char *objection;
	int left;

	/* The array in the info is only as long as the command's policy. */
	tlpcraft_for_each_attr(attr, call, left)
		attrs[nla_type(attr)] = attr;

	claim.domain = get_u32(attrs[TLPCRAFT_A_DOMAIN], 0);
	claim.id = nla_get_u16(attrs[TLPCRAFT_A_ID]);
	claim.flags = get_u32(attrs[TLPCRAFT_A_FLAGS], 0);
	claim.vector = get_u32(attrs[TLPCRAFT_A_VECTOR], TLPCRAFT_ANY_VECTOR);
	claim.offset = get_u32(attrs[TLPCRAFT_A_OFFSET], 0);
	claim.size = get_u32(attrs[TLPCRAFT_A_SIZE], 0);
	claim.rawio = tlpcraft_backend_is_host(call->backend) &&
		      netlink_capable(call->skb, CAP_SYS_RAWIO);
	if (attrs[TLPCRAFT_A_DATA]) {
		claim.data = nla_data(attrs[TLPCRAFT_A_DATA]);
		claim.size = nla_len(attrs[TLPCRAFT_A_DATA]);
	}
	if (claim.size > TLPCRAFT_MAX_DATA)
		return tlpcraft_call_fail(call, -E2BIG, attrs[TLPCRAFT_A_SIZE],
					  "one command reads at most %u bytes", TLPCRAFT_MAX_DATA);
	if (attrs[TLPCRAFT_A_CLAIM])
		nla_memcpy(&claim.wanted, attrs[TLPCRAFT_A_CLAIM], sizeof(claim.wanted));
	objection = tlpcraft_claim_objection(&claim.wanted);
	if (objection)
		return tlpcraft_call_fail(call, -EINVAL, attrs[TLPCRAFT_A_CLAIM], "%s", objection);

	return tlpcraft_call_reserve(call, tlpcraft_claim_room(&claim), 0) ?:
	       target->ops->claim(target, &claim, &call->reply);
}
