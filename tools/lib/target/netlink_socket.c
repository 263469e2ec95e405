// SPDX-License-Identifier: GPL-2.0-only
/*
 * libnl opens the socket and finds the family. Messages go through it directly: libnl
 * would copy each reply twice, lose the errno and drop the kernel's message.
 */
#include <sys/socket.h>
#include <netlink/genl/ctrl.h>

#include "lib/target/netlink_socket.h"

#define REQUEST_ROOM	(SZ_4K + TLPCRAFT_MAX_BATCH_SIZE)

struct headers {
	struct nlmsghdr netlink;
	struct genlmsghdr generic;
};

static int errno_of(int libnl_error)
{
	if (libnl_error == -NLE_OBJ_NOTFOUND)
		return -ENOENT;
	return libnl_error == -NLE_NOMEM ? -ENOMEM : -(errno ?: EIO);
}

static int set_up(struct netlink_socket *socket)
{
	static const int on = 1;
	int err;

	err = genl_connect(socket->sock) ?:
	      nl_socket_set_buffer_size(socket->sock, 0, 2 * TLPCRAFT_MAX_BATCH_SIZE);
	if (err)
		return errno_of(err);
	socket->family = genl_ctrl_resolve(socket->sock, TLPCRAFT_GENL_NAME);
	if (socket->family < 0)
		return errno_of(socket->family);

	socket->fd = nl_socket_get_fd(socket->sock);
	if (setsockopt(socket->fd, SOL_NETLINK, NETLINK_EXT_ACK, &on, sizeof(on)) ||
	    setsockopt(socket->fd, SOL_NETLINK, NETLINK_CAP_ACK, &on, sizeof(on)))
		return -errno;
	return 0;
}

int tc_netlink_connect(struct netlink_socket *socket)
{
	int err;

	*socket = (struct netlink_socket){
		.sock = nl_socket_alloc(),
		.request = { .buffer = malloc(REQUEST_ROOM), .size = REQUEST_ROOM },
	};
	err = socket->sock && socket->request.buffer ? set_up(socket) : -ENOMEM;
	if (err)
		tc_netlink_disconnect(socket);
	return err;
}

void tc_netlink_disconnect(struct netlink_socket *socket)
{
	free(socket->request.buffer);
	nl_socket_free(socket->sock);
}

/* No acknowledgment is asked for: the reply is one. */
struct tlpcraft_reply *tc_netlink_begin(struct netlink_socket *socket, enum tlpcraft_cmd command,
					int flags)
{
	*(struct headers *)socket->request.buffer = (struct headers){
		.netlink.nlmsg_type = socket->family,
		.netlink.nlmsg_flags = NLM_F_REQUEST | flags,
		.netlink.nlmsg_seq = ++socket->sequence,
		.generic = { .cmd = command, .version = TLPCRAFT_GENL_VERSION },
	};
	socket->request.used = sizeof(struct headers);
	return &socket->request;
}

int tc_netlink_send(struct netlink_socket *socket, struct tlpcraft_reply *reply)
{
	struct nlmsghdr *header = (void *)socket->request.buffer;

	header->nlmsg_len = socket->request.used;
	if (send(socket->fd, header, header->nlmsg_len, 0) < 0)
		return tlpcraft_reply_error(reply, -errno, strerror(errno));
	return 0;
}

/* An error or the end of a dump: a code, perhaps a copy of our header, and attributes. */
static int take_status(struct netlink_socket *socket, const struct nlmsghdr *header,
		       struct tlpcraft_reply *reply)
{
	int skip = header->nlmsg_type == NLMSG_ERROR ? sizeof(struct nlmsgerr) : sizeof(int);
	int err = *(const int *)nlmsg_data(header);
	const struct nlattr *text;

	if (!err)
		return 0;
	text = nlmsg_find_attr((struct nlmsghdr *)header, skip, NLMSGERR_ATTR_MSG);
	/* The module's own ENOENT has a message, and means bad input. This one is netlink's. */
	if (!text && err == -ENOENT)
		return tlpcraft_reply_error(reply, -ENOTCONN, "the module has been unloaded");
	if (text)
		nla_strlcpy(socket->error, text, sizeof(socket->error));
	else
		scnprintf(socket->error, sizeof(socket->error), "%s", strerror(-err));
	return tlpcraft_reply_error(reply, err, socket->error);
}

int tc_netlink_receive(struct netlink_socket *socket, struct tlpcraft_reply *reply)
{
	const struct nlmsghdr *header = (const void *)reply->buffer;
	ssize_t size = TEMP_FAILURE_RETRY(recv(socket->fd, reply->buffer, reply->size, MSG_TRUNC));

	if (size < 0)
		return tlpcraft_reply_error(reply, -errno, strerror(errno));
	if (size < (ssize_t)sizeof(struct headers) || size > reply->size ||
	    header->nlmsg_len < sizeof(struct headers) || header->nlmsg_len > size ||
	    header->nlmsg_seq != socket->sequence)
		return tlpcraft_reply_error(reply, -EPROTO, "the module's reply was lost");
	if (header->nlmsg_type != socket->family)
		return take_status(socket, header, reply);

	reply->buffer += sizeof(struct headers);
	reply->size -= sizeof(struct headers);
	reply->used = header->nlmsg_len - sizeof(struct headers);
	/* The end of a dump may share a datagram with its last part. */
	if (size >= header->nlmsg_len + NLMSG_LENGTH(sizeof(int)))
		return take_status(socket, (const void *)(reply->buffer + reply->used), reply);
	return !!(header->nlmsg_flags & NLM_F_MULTI);
}
