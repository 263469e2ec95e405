// SPDX-License-Identifier: GPL-2.0-only
/*
 * libnl opens the socket, finds the family and composes requests. Replies are read
 * here: libnl would copy each twice, lose the errno and drop the kernel's message.
 */
#include <sys/socket.h>
#include <netlink/genl/ctrl.h>

#include "lib/target/netlink_socket.h"

#define REQUEST_ROOM	SZ_4K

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
	int err, fd;

	err = genl_connect(socket->sock) ?:
	      nl_socket_set_buffer_size(socket->sock, 0, 2 * TLPCRAFT_MAX_BATCH_SIZE);
	if (err)
		return errno_of(err);
	socket->family = genl_ctrl_resolve(socket->sock, TLPCRAFT_GENL_NAME);
	if (socket->family < 0)
		return errno_of(socket->family);

	fd = nl_socket_get_fd(socket->sock);
	if (setsockopt(fd, SOL_NETLINK, NETLINK_EXT_ACK, &on, sizeof(on)) ||
	    setsockopt(fd, SOL_NETLINK, NETLINK_CAP_ACK, &on, sizeof(on)))
		return -errno;
	return 0;
}

int tc_netlink_connect(struct netlink_socket *socket)
{
	int err;

	*socket = (struct netlink_socket){
		.sock = nl_socket_alloc(),
		.request = nlmsg_alloc_size(REQUEST_ROOM),
	};
	err = socket->sock && socket->request ? set_up(socket) : -ENOMEM;
	if (err)
		tc_netlink_disconnect(socket);
	return err;
}

void tc_netlink_disconnect(struct netlink_socket *socket)
{
	nlmsg_free(socket->request);
	nl_socket_free(socket->sock);
}

/* No acknowledgment is asked for: the reply is one. */
struct nl_msg *tc_netlink_begin(struct netlink_socket *socket, enum tlpcraft_cmd command, int flags)
{
	nlmsg_hdr(socket->request)->nlmsg_len = NLMSG_HDRLEN;
	genlmsg_put(socket->request, NL_AUTO_PORT, ++socket->sequence, socket->family, 0,
		    NLM_F_REQUEST | flags, command, TLPCRAFT_GENL_VERSION);
	return socket->request;
}

int tc_netlink_send(struct netlink_socket *socket, const void *more, size_t size,
		    struct tlpcraft_reply *reply)
{
	struct nlmsghdr *header = nlmsg_hdr(socket->request);
	struct iovec parts[] = { { header, header->nlmsg_len }, { (void *)more, size } };
	struct msghdr message = { .msg_iov = parts, .msg_iovlen = ARRAY_SIZE(parts) };

	header->nlmsg_len += size;
	if (sendmsg(nl_socket_get_fd(socket->sock), &message, 0) < 0)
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

/* Puts a verdict that was received in two pieces together again. */
static int join_status(struct netlink_socket *socket, const struct headers *headers,
		       const u8 *rest, struct tlpcraft_reply *reply)
{
	struct {
		struct headers headers;
		u8 rest[SZ_1K];
	} whole = { *headers };
	u32 size = min_t(u32, headers->netlink.nlmsg_len, sizeof(whole));

	memcpy(whole.rest, rest, size - sizeof(*headers));
	whole.headers.netlink.nlmsg_len = size;
	return take_status(socket, &whole.headers.netlink, reply);
}

/* The attributes go straight to where the caller wants them. */
int tc_netlink_receive(struct netlink_socket *socket, struct tlpcraft_reply *reply)
{
	u8 *rest = reply->buffer + reply->used;
	struct headers headers;
	struct iovec parts[] = {
		{ &headers, sizeof(headers) },
		{ rest, tlpcraft_reply_room(reply) },
	};
	struct msghdr message = { .msg_iov = parts, .msg_iovlen = ARRAY_SIZE(parts) };
	ssize_t size = TEMP_FAILURE_RETRY(recvmsg(nl_socket_get_fd(socket->sock), &message, 0));
	size_t length;

	if (size < 0)
		return tlpcraft_reply_error(reply, -errno, strerror(errno));
	if (size < (ssize_t)sizeof(headers) || message.msg_flags & MSG_TRUNC ||
	    headers.netlink.nlmsg_len < sizeof(headers) || headers.netlink.nlmsg_len > size ||
	    headers.netlink.nlmsg_seq != socket->sequence)
		return tlpcraft_reply_error(reply, -EPROTO, "the module's reply was lost");
	if (headers.netlink.nlmsg_type != socket->family)
		return join_status(socket, &headers, rest, reply);

	length = headers.netlink.nlmsg_len;
	reply->used += length - sizeof(headers);
	/* The end of a dump may share a datagram with its last part. */
	if (size >= length + NLMSG_LENGTH(sizeof(int)))
		return take_status(socket, (const void *)(reply->buffer + reply->used), reply);
	return !!(headers.netlink.nlmsg_flags & NLM_F_MULTI);
}
