// SPDX-License-Identifier: GPL-2.0-only
/* A target in the module, reached over generic netlink. */
#include <unistd.h>

#include "lib/target/netlink_socket.h"
#include "lib/target/transport.h"

#define OTHER_TARGETS	"-t sim (a software fabric), -t sysfs (config space) or -t dump:FILE"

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

static void put_id(struct tlpcraft_reply *request, u16 id)
{
	tlpcraft_reply_put(request, TLPCRAFT_A_ID, &id, sizeof(id));
}

static void put_u32(struct tlpcraft_reply *request, enum tlpcraft_attr type, u32 value)
{
	tlpcraft_reply_put(request, type, &value, sizeof(value));
}

static void put_string(struct tlpcraft_reply *request, enum tlpcraft_attr type, const char *text)
{
	tlpcraft_reply_put(request, type, text, strlen(text) + 1);
}

static inline struct tlpcraft_reply *begin(struct remote *remote, enum tlpcraft_cmd command,
					   int flags, const struct tlpcraft_reply *reply)
{
	struct tlpcraft_reply *request;

	/* What is left of a list that was given up would be taken for the reply. */
	while (remote->dumping) {
		struct tlpcraft_reply scratch = *reply;

		remote->dumping = tc_netlink_receive(&remote->socket, &scratch) > 0;
	}
	request = tc_netlink_begin(&remote->socket, command, flags);
	tlpcraft_reply_put(request, TLPCRAFT_A_TARGET, remote->name, sizeof(remote->name));
	return request;
}

static int exchange(struct remote *remote, struct tlpcraft_reply *reply)
{
	return tc_netlink_send(&remote->socket, reply) ?:
	       tc_netlink_receive(&remote->socket, reply);
}

static int remote_list(struct tlpcraft_target *target, u32 id, u64 *cursor,
		       struct tlpcraft_reply *reply)
{
	struct remote *remote = to_remote(target);
	struct tlpcraft_reply *request;
	int more;

	if ((*cursor)++) {
		more = tc_netlink_receive(&remote->socket, reply);
	} else {
		request = begin(remote, TLPCRAFT_CMD_LIST_FUNCTIONS, NLM_F_DUMP, reply);
		if (id != TLPCRAFT_ANY_ID)
			put_id(request, id);
		more = exchange(remote, reply);
	}
	remote->dumping = more > 0;
	return more;
}

static inline void put_option(struct tlpcraft_reply *request, u32 given, enum tlpcraft_attr type,
			      const void *value, size_t size)
{
	if (given & BIT(type))
		tlpcraft_reply_put(request, type, value, size);
}

#define PUT_OPTION(type, member) put_option(request, batch->given, type, &(member), sizeof(member))

static int remote_submit(struct tlpcraft_target *target, const struct tlpcraft_batch *batch,
			 struct tlpcraft_reply *reply)
{
	struct remote *remote = to_remote(target);
	int err;

	/* EINTR says that nothing was started, and the signal has been handled by now. */
	do {
		struct tlpcraft_reply *request = begin(remote, TLPCRAFT_CMD_SUBMIT, 0, reply);

		TLPCRAFT_BATCH_ATTRS(PUT_OPTION, batch);
		memcpy(request->buffer + request->used, batch->records, batch->size);
		request->used += batch->size;
		err = exchange(remote, reply);
	} while (err == -EINTR);
	return err;
}

static int remote_get(struct tlpcraft_target *target, u32 index, const char *key,
		      struct tlpcraft_reply *reply)
{
	struct remote *remote = to_remote(target);
	struct tlpcraft_reply *request = begin(remote, TLPCRAFT_CMD_GET, 0, reply);

	put_u32(request, TLPCRAFT_A_INDEX, index);
	if (key && strlen(key) >= TLPCRAFT_NAME_SIZE)
		return tlpcraft_reply_error(reply, -EINVAL, "no setting has so long a name");
	if (key)
		put_string(request, TLPCRAFT_A_KEY, key);
	return exchange(remote, reply);
}

static int remote_set(struct tlpcraft_target *target, u32 index, const char *key, const char *value,
		      struct tlpcraft_reply *reply)
{
	struct remote *remote = to_remote(target);
	struct tlpcraft_reply *request = begin(remote, TLPCRAFT_CMD_SET, 0, reply);
	char setting[SZ_1K];

	if (snprintf(setting, sizeof(setting), "%s=%s", key, value) >= (int)sizeof(setting))
		return tlpcraft_reply_error(reply, -EINVAL, "the setting is too long");
	put_u32(request, TLPCRAFT_A_INDEX, index);
	put_string(request, TLPCRAFT_A_SETTING, setting);
	return exchange(remote, reply);
}

static int remote_claim(struct tlpcraft_target *target, const struct tlpcraft_claim_call *call,
			struct tlpcraft_reply *reply)
{
	struct remote *remote = to_remote(target);
	struct tlpcraft_reply *request = begin(remote, call->command, 0, reply);

	put_u32(request, TLPCRAFT_A_DOMAIN, call->domain);
	put_id(request, call->id);
	if (call->command == TLPCRAFT_CMD_CLAIM) {
		put_u32(request, TLPCRAFT_A_FLAGS, call->flags);
		tlpcraft_reply_put(request, TLPCRAFT_A_CLAIM, &call->wanted, sizeof(call->wanted));
	}
	if (call->vector != TLPCRAFT_ANY_VECTOR)
		put_u32(request, TLPCRAFT_A_VECTOR, call->vector);
	if (call->size)
		put_u32(request, TLPCRAFT_A_OFFSET, call->offset);
	if (call->data)
		tlpcraft_reply_put(request, TLPCRAFT_A_DATA, call->data, call->size);
	else if (call->size)
		put_u32(request, TLPCRAFT_A_SIZE, call->size);
	return exchange(remote, reply);
}

int tc_netlink_watch(struct tlpcraft_target *target, const struct tlpcraft_function *function,
		     struct tlpcraft_reply *reply)
{
	struct remote *remote = to_remote(target);
	struct tlpcraft_reply *request = begin(remote, TLPCRAFT_CMD_WATCH, 0, reply);

	put_u32(request, TLPCRAFT_A_DOMAIN, function->domain);
	put_id(request, function->id);
	return exchange(remote, reply);
}

static void remote_release(struct tlpcraft_target *target)
{
	struct remote *remote = to_remote(target);

	tc_netlink_disconnect(&remote->socket);
	free(remote);
}

static const struct tlpcraft_target_ops remote_ops = {
	.list = remote_list,
	.submit = remote_submit,
	.get = remote_get,
	.set = remote_set,
	.claim = remote_claim,
	.release = remote_release,
};

static int connect_module(struct netlink_socket *socket, struct tlpcraft_error *error)
{
	int err = tc_netlink_connect(socket);

	if (err != -ENOENT)
		return err ? tc_error_system(error, err, "netlink") : 0;

	if (!access("/sys/module/tlpcraft/initstate", F_OK)) {
		tc_error_set(error, err, TLPCRAFT_DENIED, "wrong-namespace",
			     "the tlpcraft module cannot be reached from this network namespace");
		return tc_error_fix(error, err, "run outside the container, or use " OTHER_TARGETS);
	}
	tc_error_set(error, err, TLPCRAFT_DENIED, "module-not-loaded",
		     "the tlpcraft module is not loaded");
	return tc_error_fix(error, err, "load it with: sudo modprobe tlpcraft; or without it, use "
			    OTHER_TARGETS);
}

static int no_such_fabric(const char *name, struct tlpcraft_error *error)
{
	tc_error_input(error, "no-such-target", "the module has no fabric named '%s'", name);
	return tc_error_fix(error, -ENODEV,
			    "see them with: tlpcraft fabric list; or use -t host, " OTHER_TARGETS);
}

/* Describes a failure of the first command, which shows whether the target is ours to use. */
int tc_netlink_refused(struct tlpcraft_target *target, int err, struct tlpcraft_error *error)
{
	if (err == -ENODEV)
		return no_such_fabric(to_remote(target)->name, error);
	tc_error_set(error, err, TLPCRAFT_DENIED, "no-privilege",
		     "the tlpcraft module answers only to root (CAP_SYS_ADMIN)");
	return tc_error_fix(error, err, "run this with sudo; or as any user, use " OTHER_TARGETS);
}

struct tlpcraft_target *tc_netlink_open(const char *name, struct tlpcraft_error *error)
{
	struct remote *remote = calloc(1, sizeof(*remote));

	if (!remote) {
		tc_error_system(error, -ENOMEM, "netlink");
		return NULL;
	}
	remote->target.ops = &remote_ops;
	scnprintf(remote->name, sizeof(remote->name), "%s", name);
	if (connect_module(&remote->socket, error)) {
		free(remote);
		return NULL;
	}
	if (strlen(name) < sizeof(remote->name))
		return &remote->target;
	no_such_fabric(name, error);
	remote_release(&remote->target);
	return NULL;
}
