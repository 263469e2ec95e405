/* SPDX-License-Identifier: GPL-2.0-only */
/* The generic netlink family; linux/tlpcraft.h describes its commands. */
#ifndef MODULE_NETLINK_H
#define MODULE_NETLINK_H

#include <net/genetlink.h>

#include "module/registry.h"
#include "target/reason.h"

/**
 * struct tlpcraft_call - a command that is being carried out
 * @skb: the request
 * @info: its attributes
 * @nr_tlps: how many of them are a TLP
 * @backend: its TARGET, acquired; NULL for a command that has none
 * @message: the reply, once tlpcraft_call_reserve() has allocated it
 * @reply: the room for attributes in @message
 * @error: the text of a failure
 */
struct tlpcraft_call {
	struct sk_buff *skb;
	struct genl_info *info;
	unsigned int nr_tlps;
	struct tlpcraft_backend *backend;
	struct sk_buff *message;
	struct tlpcraft_reply reply;
	char error[TLPCRAFT_TEXT_SIZE];
};

/* The most attribute bytes that leave a reply, with its overhead, in one allocation */
#define TLPCRAFT_MAX_REPLY_ROOM \
	(SKB_WITH_OVERHEAD(TLPCRAFT_MAX_REPLY_SIZE) - NLMSG_HDRLEN - GENL_HDRLEN)

/* netlink.c */
int tlpcraft_netlink_init(void);
void tlpcraft_netlink_exit(void);
int tlpcraft_call_reserve(struct tlpcraft_call *call, size_t least, size_t wanted);
__printf(4, 5) int tlpcraft_call_fail(struct tlpcraft_call *call, int err,
				      const struct nlattr *attr, const char *format, ...);

/* commands.c */
int tlpcraft_call_build(struct tlpcraft_call *call);
int tlpcraft_call_submit(struct tlpcraft_call *call);
int tlpcraft_call_get(struct tlpcraft_call *call);
int tlpcraft_call_set(struct tlpcraft_call *call);

/* claim.c */
int tlpcraft_call_claim(struct tlpcraft_call *call);

/* watch.c */
int tlpcraft_call_watch(struct tlpcraft_call *call);

#define tlpcraft_for_each_attr(attr, call, left) \
	nlmsg_for_each_attr(attr, (call)->info->nlhdr, GENL_HDRLEN, left)

#endif /* MODULE_NETLINK_H */
