// SPDX-License-Identifier: GPL-2.0-only
/* A target in the module, reached over generic netlink. */
#include <unistd.h>

#include "lib/target/netlink_socket.h"
#include "lib/target/transport.h"

#define OTHER_TARGETS	"-t sim (a software fabric), -t sysfs (config reads) or -t dump:FILE"

/**
 * struct remote - a target in the module
 * @target: its operations
 * @socket: the way to it
 * @dumping: a list of functions has parts left in the socket
 * @name: what the module calls it
 */
struct remote {
	struct tlpcraft_target target;
	struct netlink_socket socket;
	bool dumping;
	char name[TLPCRAFT_NAME_SIZE];
};

static struct remote *to_remote(struct tlpcraft_target *target)
{
	return container_of(target, struct remote, target);
}

static struct nl_msg *begin(struct remote *remote, enum tlpcraft_cmd command, int flags,
			    const struct tlpcraft_reply *reply)
{
	struct nl_msg *request;

	/* What is left of a list that was given up would be taken for the reply. */
	while (remote->dumping) {
		struct tlpcraft_reply scratch = *reply;

		remote->dumping = netlink_receive(&remote->socket, &scratch) > 0;
	}
	request = netlink_begin(&remote->socket, command, flags);
	nla_put_string(request, TLPCRAFT_A_TARGET, remote->name);
	return request;
}

static int exchange(struct remote *remote, const void *more, size_t size,
		    struct tlpcraft_reply *reply)
{
	return netlink_send(&remote->socket, more, size, reply) ?:
	       netlink_receive(&remote->socket, reply);
}

static int remote_list(struct tlpcraft_target *target, u64 *cursor, struct tlpcraft_reply *reply)
{
	struct remote *remote = to_remote(target);
	int more;

	if ((*cursor)++) {
		more = netlink_receive(&remote->socket, reply);
	} else {
		begin(remote, TLPCRAFT_CMD_LIST_FUNCTIONS, NLM_F_DUMP, reply);
		more = exchange(remote, NULL, 0, reply);
	}
	remote->dumping = more > 0;
	return more;
}

static void put_options(struct nl_msg *request, const struct tlpcraft_batch *batch)
{
	nla_put_u32(request, TLPCRAFT_A_FLAGS, batch->flags);
	nla_put_u32(request, TLPCRAFT_A_FIRST, batch->first);
	nla_put_u8(request, TLPCRAFT_A_WIDTH, batch->width);
	if (batch->has_domain)
		nla_put_u32(request, TLPCRAFT_A_DOMAIN, batch->domain);
	if (batch->bar)
		nla_put(request, TLPCRAFT_A_BAR, sizeof(*batch->bar), batch->bar);
	if (batch->from != TLPCRAFT_NO_INDEX)
		nla_put_u32(request, TLPCRAFT_A_FROM, batch->from);
}

static int remote_submit(struct tlpcraft_target *target, const struct tlpcraft_batch *batch,
			 struct tlpcraft_reply *reply)
{
	struct remote *remote = to_remote(target);
	int err;

	if (batch->background)
		return tlpcraft_reply_error(reply, -EINVAL,
					    "only on -t sim can a request stay in flight");

	/* EINTR says that nothing was started, and the signal has been handled by now. */
	do {
		put_options(begin(remote, TLPCRAFT_CMD_SUBMIT, 0, reply), batch);
		err = exchange(remote, batch->requests, batch->size, reply);
	} while (err == -EINTR);
	return err;
}

static int remote_get(struct tlpcraft_target *target, u32 index, const char *key,
		      struct tlpcraft_reply *reply)
{
	struct remote *remote = to_remote(target);
	struct nl_msg *request = begin(remote, TLPCRAFT_CMD_GET, 0, reply);

	nla_put_u32(request, TLPCRAFT_A_INDEX, index);
	if (key && (strlen(key) >= TLPCRAFT_NAME_SIZE ||
		    nla_put_string(request, TLPCRAFT_A_KEY, key)))
		return tlpcraft_reply_error(reply, -EINVAL, "no setting has so long a name");
	return exchange(remote, NULL, 0, reply);
}

static int remote_set(struct tlpcraft_target *target, u32 index, const char *key, const char *value,
		      struct tlpcraft_reply *reply)
{
	struct remote *remote = to_remote(target);
	struct nl_msg *request = begin(remote, TLPCRAFT_CMD_SET, 0, reply);
	char setting[SZ_1K];

	if (snprintf(setting, sizeof(setting), "%s=%s", key, value) >= (int)sizeof(setting))
		return tlpcraft_reply_error(reply, -EINVAL, "the setting is too long");
	nla_put_u32(request, TLPCRAFT_A_INDEX, index);
	nla_put_string(request, TLPCRAFT_A_SETTING, setting);
	return exchange(remote, NULL, 0, reply);
}

static void remote_release(struct tlpcraft_target *target)
{
	struct remote *remote = to_remote(target);

	netlink_disconnect(&remote->socket);
	free(remote);
}

static const struct tlpcraft_target_ops remote_ops = {
	.list = remote_list,
	.submit = remote_submit,
	.get = remote_get,
	.set = remote_set,
	.release = remote_release,
};

static int connect_module(struct netlink_socket *socket, struct tlpcraft_error *error)
{
	int err = netlink_connect(socket);

	if (err != -ENOENT)
		return err ? error_system(error, err, "netlink") : 0;

	if (!access("/sys/module/tlpcraft/initstate", F_OK)) {
		error_set(error, err, TLPCRAFT_DENIED, "wrong-namespace",
			  "the tlpcraft module cannot be reached from this network namespace");
		return error_fix(error, err, "run outside the container, or use " OTHER_TARGETS);
	}
	error_set(error, err, TLPCRAFT_DENIED, "module-not-loaded",
		  "the tlpcraft module is not loaded");
	return error_fix(error, err, "load it with: sudo modprobe tlpcraft; or without it, use "
			 OTHER_TARGETS);
}

static int explain(int err, const char *name, const char *why, struct tlpcraft_error *error)
{
	if (err == -EPERM) {
		error_set(error, err, TLPCRAFT_DENIED, "no-privilege",
			  "the tlpcraft module answers only to root (CAP_SYS_ADMIN)");
		return error_fix(error, err, "run this with sudo; or as any user, use "
				 OTHER_TARGETS);
	}
	if (err == -ENODEV) {
		error_input(error, "no-such-target", "the module has no fabric named '%s'", name);
		return error_fix(error, err, "see them with: tlpcraft fabric list; or use -t host, "
				 OTHER_TARGETS);
	}
	return error_set(error, err, TLPCRAFT_DENIED, "system", "netlink: %s", why);
}

/* An empty batch finds out whether the target is there, and ours to use. */
static int knock(struct remote *remote, const char *name, struct tlpcraft_error *error)
{
	u32 buffer[SZ_1K / sizeof(u32)];
	struct tlpcraft_reply reply = { .buffer = (u8 *)buffer, .size = sizeof(buffer) };
	const struct tlpcraft_batch empty = { .from = TLPCRAFT_NO_INDEX, .width = 4 };
	int err = -ENODEV;

	if (strlen(name) < sizeof(remote->name)) {
		scnprintf(remote->name, sizeof(remote->name), "%s", name);
		err = remote_submit(&remote->target, &empty, &reply);
	}
	return err ? explain(err, name, reply.error, error) : 0;
}

struct tlpcraft_target *netlink_open(const char *name, struct tlpcraft_error *error)
{
	struct remote *remote = calloc(1, sizeof(*remote));

	if (!remote) {
		error_system(error, -ENOMEM, "netlink");
		return NULL;
	}
	remote->target.ops = &remote_ops;
	if (connect_module(&remote->socket, error)) {
		free(remote);
		return NULL;
	}
	if (knock(remote, name, error)) {
		remote_release(&remote->target);
		return NULL;
	}
	return &remote->target;
}
