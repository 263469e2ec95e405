// SPDX-License-Identifier: GPL-2.0-only
/* The generic netlink family: policies, privilege, replies, errors and the two dumps. */
#include <net/sock.h>

#include "module/netlink.h"
#include "module/submit.h"

#define NAME_POLICY	{ .type = NLA_NUL_STRING, .len = TLPCRAFT_NAME_SIZE - 1 }
#define REPEATABLE	(BIT(TLPCRAFT_A_TLP) | BIT(TLPCRAFT_A_FIELD))
#define NEEDS_ADMIN	"tlpcraft needs CAP_SYS_ADMIN in the initial user namespace"

/* A record is a netlink attribute, so a target writes straight into the message. */
static_assert(sizeof(struct tlpcraft_record) == NLA_HDRLEN);
static_assert(offsetof(struct tlpcraft_record, type) == offsetof(struct nlattr, nla_type));

static const struct nla_policy list_policy[] = {
	[TLPCRAFT_A_TARGET] = NAME_POLICY,
	[TLPCRAFT_A_ID] = { .type = NLA_U16 },
};

static const struct nla_policy build_policy[] = {
	[TLPCRAFT_A_FLAGS] = NLA_POLICY_MASK(NLA_U32, TLPCRAFT_F_MALFORMED),
	[TLPCRAFT_A_KIND] = NAME_POLICY,
	[TLPCRAFT_A_FIELD] = { .type = NLA_NUL_STRING },
};

/* tlpcraft_netlink_init() adds the other attributes of a batch. */
static struct nla_policy submit_policy[TLPCRAFT_A_MAX + 1] __ro_after_init = {
	[TLPCRAFT_A_TARGET] = NAME_POLICY,
	[TLPCRAFT_A_TLP] = { .type = NLA_BINARY },
	[TLPCRAFT_A_FLAGS] = NLA_POLICY_MASK(NLA_U32, TLPCRAFT_ALL_FLAGS),
};

static const struct nla_policy get_policy[] = {
	[TLPCRAFT_A_TARGET] = NAME_POLICY,
	[TLPCRAFT_A_INDEX] = { .type = NLA_U32 },
	[TLPCRAFT_A_KEY] = NAME_POLICY,
};

static const struct nla_policy set_policy[] = {
	[TLPCRAFT_A_TARGET] = NAME_POLICY,
	[TLPCRAFT_A_INDEX] = { .type = NLA_U32 },
	[TLPCRAFT_A_SETTING] = { .type = NLA_NUL_STRING, .len = SZ_1K },
};

#define FUNCTION_POLICY							\
	[TLPCRAFT_A_TARGET] = NAME_POLICY,				\
	[TLPCRAFT_A_DOMAIN] = { .type = NLA_U32 },			\
	[TLPCRAFT_A_ID] = { .type = NLA_U16 }

static const struct nla_policy function_policy[] = { FUNCTION_POLICY };

static const struct nla_policy claim_policy[] = {
	FUNCTION_POLICY,
	[TLPCRAFT_A_FLAGS] = NLA_POLICY_MASK(NLA_U32, TLPCRAFT_F_DRY_RUN),
	[TLPCRAFT_A_CLAIM] = NLA_POLICY_EXACT_LEN(sizeof(struct tlpcraft_claim)),
};

static const struct nla_policy vector_policy[] = {
	FUNCTION_POLICY,
	[TLPCRAFT_A_VECTOR] = { .type = NLA_U32 },
};

static const struct nla_policy read_policy[] = {
	FUNCTION_POLICY,
	[TLPCRAFT_A_OFFSET] = { .type = NLA_U32 },
	[TLPCRAFT_A_SIZE] = { .type = NLA_U32 },
};

static const struct nla_policy write_policy[] = {
	FUNCTION_POLICY,
	[TLPCRAFT_A_OFFSET] = { .type = NLA_U32 },
	[TLPCRAFT_A_DATA] = { .type = NLA_BINARY, .len = TLPCRAFT_MAX_DATA },
};

#define FUNCTION	(BIT(TLPCRAFT_A_TARGET) | BIT(TLPCRAFT_A_ID))
#define IN_BUFFER	(FUNCTION | BIT(TLPCRAFT_A_OFFSET))

/* Sets of attributes are kept in a u32. */
static_assert(__TLPCRAFT_A_MAX <= 32);

static const struct command {
	int (*run)(struct tlpcraft_call *call);
	u32 required;
} commands[] = {
	[TLPCRAFT_CMD_BUILD] = { tlpcraft_call_build, BIT(TLPCRAFT_A_KIND) },
	[TLPCRAFT_CMD_SUBMIT] = { tlpcraft_call_submit, BIT(TLPCRAFT_A_TARGET) },
	[TLPCRAFT_CMD_GET] = { tlpcraft_call_get, BIT(TLPCRAFT_A_TARGET) | BIT(TLPCRAFT_A_INDEX) },
	[TLPCRAFT_CMD_SET] = { tlpcraft_call_set, BIT(TLPCRAFT_A_TARGET) | BIT(TLPCRAFT_A_INDEX) |
						  BIT(TLPCRAFT_A_SETTING) },
	[TLPCRAFT_CMD_CLAIM] = { tlpcraft_call_claim, FUNCTION },
	[TLPCRAFT_CMD_RELEASE] = { tlpcraft_call_claim, FUNCTION },
	[TLPCRAFT_CMD_GET_CLAIM] = { tlpcraft_call_claim, FUNCTION },
	[TLPCRAFT_CMD_TAKE_IRQ] = { tlpcraft_call_claim, FUNCTION },
	[TLPCRAFT_CMD_READ_BUFFER] = { tlpcraft_call_claim, IN_BUFFER | BIT(TLPCRAFT_A_SIZE) },
	[TLPCRAFT_CMD_WRITE_BUFFER] = { tlpcraft_call_claim, IN_BUFFER | BIT(TLPCRAFT_A_DATA) },
	[TLPCRAFT_CMD_OPEN_CLAIM] = { tlpcraft_call_claim, FUNCTION },
	[TLPCRAFT_CMD_WATCH] = { tlpcraft_call_watch, FUNCTION },
};

static const char * const required_names[] = {
	[TLPCRAFT_A_TARGET] = "TARGET",
	[TLPCRAFT_A_KIND] = "KIND",
	[TLPCRAFT_A_INDEX] = "INDEX",
	[TLPCRAFT_A_SETTING] = "SETTING",
	[TLPCRAFT_A_ID] = "ID",
	[TLPCRAFT_A_OFFSET] = "OFFSET",
	[TLPCRAFT_A_SIZE] = "SIZE",
	[TLPCRAFT_A_DATA] = "DATA",
};

static struct genl_family family;

/* Describes a failure, and returns @err. @attr may be NULL. */
int tlpcraft_call_fail(struct tlpcraft_call *call, int err, const struct nlattr *attr,
		       const char *format, ...)
{
	va_list args;

	va_start(args, format);
	vscnprintf(call->error, sizeof(call->error), format, args);
	va_end(args);
	NL_SET_BAD_ATTR(call->info->extack, attr);
	return err;
}

/* A reply that a target writes into the free end of @message. */
static struct tlpcraft_reply reply_in(struct sk_buff *message, size_t most)
{
	return (struct tlpcraft_reply){
		.buffer = skb_tail_pointer(message),
		.size = ALIGN_DOWN(min_t(size_t, skb_tailroom(message), most), NLA_ALIGNTO),
	};
}

static bool has_reply_marked(struct sock *client, u32 mark)
{
	struct sk_buff_head *queue = &client->sk_receive_queue;
	struct sk_buff *unread;
	bool found = false;

	spin_lock_irq(&queue->lock);
	skb_queue_reverse_walk(queue, unread) {
		found = unread->mark == mark;
		if (found)
			break;
	}
	spin_unlock_irq(&queue->lock);
	return found;
}

/*
 * Netlink drops a reply that overflows the socket, and after one drop every
 * reply until the socket has been emptied. By then the accesses would be made.
 *
 * That state is private to netlink, and the count of drops never falls. So each
 * reply is marked with the count: one that was queued since the last drop shows
 * that the socket has recovered. Acknowledgments have no mark, so after a drop a
 * client must read those before it sends again.
 */
static bool would_be_dropped(struct sock *client, struct sk_buff *message)
{
	unsigned int unread = atomic_read(&client->sk_rmem_alloc);

	message->mark = atomic_read(&client->sk_drops);
	return unread && (unread + message->truesize > READ_ONCE(client->sk_rcvbuf) ||
			  (message->mark && !has_reply_marked(client, message->mark)));
}

/**
 * tlpcraft_call_reserve() - allocate the reply, before anything is done
 * @call: the command
 * @least: the attribute bytes that it must have
 * @wanted: those that it could use
 *
 * Return: 0, -ENOMEM or -ENOBUFS.
 */
int tlpcraft_call_reserve(struct tlpcraft_call *call, size_t least, size_t wanted)
{
	size_t size = min_t(size_t, wanted, TLPCRAFT_MAX_REPLY_ROOM);
	struct sk_buff *message = NULL;

	/* A fragmented machine gets shorter batches. */
	for (; size > least && !message; size /= 2)
		message = genlmsg_new(size, GFP_KERNEL | __GFP_NORETRY | __GFP_NOWARN);
	call->message = message ?: genlmsg_new(least, GFP_KERNEL | __GFP_NOWARN);
	if (!call->message ||
	    !genlmsg_put_reply(call->message, call->info, &family, 0, call->info->genlhdr->cmd))
		return tlpcraft_call_fail(call, -ENOMEM, NULL, "no memory for the reply");
	if (would_be_dropped(NETLINK_CB(call->skb).sk, call->message))
		return tlpcraft_call_fail(call, -ENOBUFS, NULL,
					  "no room for the reply; read the earlier ones first");

	call->reply = reply_in(call->message, TLPCRAFT_MAX_REPLY_ROOM);
	return 0;
}

/* A policy accepts flagged and repeated attributes, which would then be silently ignored. */
static int check_attributes(struct tlpcraft_call *call, u32 required)
{
	const struct nlattr *attr;
	u32 seen = 0;
	int left;

	tlpcraft_for_each_attr(attr, call, left) {
		if (attr->nla_type != nla_type(attr))
			return tlpcraft_call_fail(call, -EINVAL, attr, "attributes take no flags");
		if (seen & BIT(attr->nla_type) & ~REPEATABLE)
			return tlpcraft_call_fail(call, -EINVAL, attr, "the attribute comes twice");
		seen |= BIT(attr->nla_type);
		call->nr_tlps += attr->nla_type == TLPCRAFT_A_TLP;
	}

	required &= ~seen;
	if (!required)
		return 0;
	NL_SET_ERR_ATTR_MISS(call->info->extack, NULL, __ffs(required));
	return tlpcraft_call_fail(call, -EINVAL, NULL, "the attribute %s is missing",
				  required_names[__ffs(required)]);
}

static int run_on_target(struct tlpcraft_call *call, const struct command *command)
{
	const struct nlattr *name = call->info->attrs[TLPCRAFT_A_TARGET];
	int err;

	call->backend = tlpcraft_backend_acquire(nla_data(name));
	if (call->backend == ERR_PTR(-ENODEV))
		return tlpcraft_call_fail(call, -ENODEV, name, "no fabric named '%s' is live",
					  (const char *)nla_data(name));
	if (IS_ERR(call->backend))
		return tlpcraft_call_fail(call, PTR_ERR(call->backend), NULL,
					  "interrupted while waiting for the fabric");

	err = command->run(call);
	/* The text may be the target's own, so copy it before the target is unlocked. */
	if (err && call->reply.error)
		strscpy(call->error, call->reply.error, sizeof(call->error));
	tlpcraft_backend_release(call->backend);
	return err;
}

static int run_command(struct tlpcraft_call *call)
{
	const struct command *command = &commands[call->info->genlhdr->cmd];
	int err;

	/* GENL_ADMIN_PERM would ask only for CAP_NET_ADMIN. */
	if (!netlink_capable(call->skb, CAP_SYS_ADMIN))
		return tlpcraft_call_fail(call, -EPERM, NULL, NEEDS_ADMIN);

	/* One write can hold many messages. */
	if (fatal_signal_pending(current))
		return tlpcraft_call_fail(call, -EINTR, NULL, "the caller was killed");

	err = check_attributes(call, command->required);
	if (err)
		return err;
	if (command->required & BIT(TLPCRAFT_A_TARGET))
		return run_on_target(call, command);
	return command->run(call);
}

/*
 * NL_SET_ERR_MSG_FMT() would cut a text at 79 characters, and Linux 6.1 lacks it. A fabric's
 * refusals and the formation rules need more. Any other extack text must outlive the handler,
 * so the error is sent from here, and -EINTR tells netlink_rcv_skb() not to send a second one.
 */
static int send_error(struct tlpcraft_call *call, int err)
{
	call->info->extack->_msg = call->error;
	netlink_ack(call->skb, nlmsg_hdr(call->skb), err, call->info->extack);
	return -EINTR;
}

static int tlpcraft_doit(struct sk_buff *skb, struct genl_info *info)
{
	struct tlpcraft_call call = { .skb = skb, .info = info };
	int err = run_command(&call);

	if (err) {
		nlmsg_free(call.message);
		return send_error(&call, err);
	}
	if (!call.message)
		return 0;

	skb_put(call.message, call.reply.used);
	nlmsg_end(call.message, nlmsg_hdr(call.message));
	/* A failure here must not become an error, which would say that nothing was done. */
	genlmsg_reply(call.message, info);
	return 0;
}

static int list_functions(struct netlink_callback *cb, u64 *cursor, struct tlpcraft_reply *reply)
{
	const struct nlattr *name = nlmsg_find_attr(cb->nlh, GENL_HDRLEN, TLPCRAFT_A_TARGET);
	const struct nlattr *id = nlmsg_find_attr(cb->nlh, GENL_HDRLEN, TLPCRAFT_A_ID);
	struct tlpcraft_backend *backend;
	int more;

	if (!name) {
		NL_SET_ERR_MSG(cb->extack, "the attribute TARGET is missing");
		return -EINVAL;
	}

	backend = tlpcraft_backend_acquire(nla_data(name));
	if (IS_ERR(backend)) {
		NL_SET_ERR_MSG_ATTR(cb->extack, name, "no fabric of that name could be reached");
		return PTR_ERR(backend);
	}
	more = backend->target->ops->list(backend->target, id ? nla_get_u16(id) : TLPCRAFT_ANY_ID,
					  cursor, reply);
	tlpcraft_backend_release(backend);
	if (more < 0)
		NL_SET_ERR_MSG(cb->extack, "the functions could not be listed");
	return more;
}

/* Each part of a dump is one message, with as many attributes as fit. */
static int tlpcraft_dumpit(struct sk_buff *skb, struct netlink_callback *cb)
{
	const struct genlmsghdr *request = nlmsg_data(cb->nlh);
	u64 cursor = get_unaligned((u64 *)cb->ctx);
	struct tlpcraft_reply reply;
	void *header;
	int more;

	if (!netlink_capable(cb->skb, CAP_SYS_ADMIN)) {
		NL_SET_ERR_MSG(cb->extack, NEEDS_ADMIN);
		return -EPERM;
	}

	header = genlmsg_put(skb, NETLINK_CB(cb->skb).portid, cb->nlh->nlmsg_seq, &family,
			     NLM_F_MULTI, request->cmd);
	if (!header)
		return -EMSGSIZE;

	reply = reply_in(skb, TLPCRAFT_MAX_REPLY_ROOM);
	if (request->cmd == TLPCRAFT_CMD_LIST_TARGETS)
		more = tlpcraft_backend_list(&cursor, &reply);
	else
		more = list_functions(cb, &cursor, &reply);
	if (more < 0) {
		genlmsg_cancel(skb, header);
		return more;
	}

	put_unaligned(cursor, (u64 *)cb->ctx);
	skb_put(skb, reply.used);
	genlmsg_end(skb, header);
	return more ? skb->len : 0;
}

#define POLICY(table)	.policy = (table), .maxattr = ARRAY_SIZE(table) - 1

static const struct genl_ops ops[] = {
	{ .cmd = TLPCRAFT_CMD_LIST_TARGETS, .dumpit = tlpcraft_dumpit },
	{ .cmd = TLPCRAFT_CMD_LIST_FUNCTIONS, .dumpit = tlpcraft_dumpit, POLICY(list_policy) },
	{ .cmd = TLPCRAFT_CMD_BUILD, .doit = tlpcraft_doit, POLICY(build_policy) },
	{ .cmd = TLPCRAFT_CMD_SUBMIT, .doit = tlpcraft_doit, POLICY(submit_policy) },
	{ .cmd = TLPCRAFT_CMD_GET, .doit = tlpcraft_doit, POLICY(get_policy) },
	{ .cmd = TLPCRAFT_CMD_SET, .doit = tlpcraft_doit, POLICY(set_policy) },
	{ .cmd = TLPCRAFT_CMD_CLAIM, .doit = tlpcraft_doit, POLICY(claim_policy) },
	{ .cmd = TLPCRAFT_CMD_RELEASE, .doit = tlpcraft_doit, POLICY(function_policy) },
	{ .cmd = TLPCRAFT_CMD_GET_CLAIM, .doit = tlpcraft_doit, POLICY(function_policy) },
	{ .cmd = TLPCRAFT_CMD_TAKE_IRQ, .doit = tlpcraft_doit, POLICY(vector_policy) },
	{ .cmd = TLPCRAFT_CMD_READ_BUFFER, .doit = tlpcraft_doit, POLICY(read_policy) },
	{ .cmd = TLPCRAFT_CMD_WRITE_BUFFER, .doit = tlpcraft_doit, POLICY(write_policy) },
	{ .cmd = TLPCRAFT_CMD_OPEN_CLAIM, .doit = tlpcraft_doit, POLICY(vector_policy) },
	{ .cmd = TLPCRAFT_CMD_WATCH, .doit = tlpcraft_doit, POLICY(function_policy) },
};

static struct genl_family family __ro_after_init = {
	.name = TLPCRAFT_GENL_NAME,
	.version = TLPCRAFT_GENL_VERSION,
	.module = THIS_MODULE,
	.ops = ops,
	.n_ops = ARRAY_SIZE(ops),
	.parallel_ops = true,
};

static void __init add_policy(enum tlpcraft_attr type, size_t size)
{
	const struct nla_policy exact = NLA_POLICY_EXACT_LEN(size);
	struct nla_policy *policy = &submit_policy[type];

	if (size == sizeof(u8))
		policy->type = NLA_U8;
	else if (size == sizeof(u32))
		policy->type = NLA_U32;
	else
		memcpy(policy, &exact, sizeof(exact));
}

#define ADD_POLICY(type, member)	add_policy(type, sizeof(member))

int __init tlpcraft_netlink_init(void)
{
	TLPCRAFT_BATCH_ATTRS(ADD_POLICY, (const struct tlpcraft_batch *)NULL);
	return genl_register_family(&family);
}

/* Waits for the commands that are under way. */
void tlpcraft_netlink_exit(void)
{
	genl_unregister_family(&family);
}
