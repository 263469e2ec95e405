/* SPDX-License-Identifier: GPL-2.0-only */
/* One generic netlink socket to the module: a request out, its reply or error back. */
#ifndef LIB_TARGET_NETLINK_SOCKET_H
#define LIB_TARGET_NETLINK_SOCKET_H

#include <netlink/genl/genl.h>

#include "target/reason.h"
#include "target/record.h"

/**
 * struct netlink_socket - the socket
 * @sock: libnl's
 * @fd: its descriptor
 * @request: the request being composed: its headers, then records
 * @family: the module's family number
 * @sequence: the last request's number
 * @error: the kernel's message for the last failure
 */
struct netlink_socket {
	struct nl_sock *sock;
	int fd;
	struct tlpcraft_reply request;
	int family;
	u32 sequence;
	char error[TLPCRAFT_TEXT_SIZE];
};

/* All return a negative errno on failure; this one -ENOENT if there is no such family. */
int tc_netlink_connect(struct netlink_socket *socket);
void tc_netlink_disconnect(struct netlink_socket *socket);

/* Empties the request. A record is an attribute, so those go in with tlpcraft_reply_put(). */
struct tlpcraft_reply *tc_netlink_begin(struct netlink_socket *socket, enum tlpcraft_cmd command,
					int flags);
int tc_netlink_send(struct netlink_socket *socket, struct tlpcraft_reply *reply);

/*
 * Receives a message in the empty @reply, which then begins at the message's attributes.
 * Returns 1 if more messages follow.
 */
int tc_netlink_receive(struct netlink_socket *socket, struct tlpcraft_reply *reply);

#endif /* LIB_TARGET_NETLINK_SOCKET_H */
