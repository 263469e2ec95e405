// SPDX-License-Identifier: GPL-2.0-only
/* One request at a time, beside a netlink round trip that carries none. */
#include <sys/socket.h>

#include "bench/bench.h"
#include "lib/target/netlink_socket.h"

#define TRIPS	4

/**
 * struct trips - both sides' ways to the module
 * @tc: ours
 * @function: the function that we read
 * @range: four bytes of it
 * @expected: what they hold
 * @socket: the peer's
 * @empty: a SUBMIT that names the target, and nothing else
 * @good: how many answers were right
 */
struct trips {
	struct tlpcraft *tc;
	struct tlpcraft_function function;
	struct tlpcraft_range range;
	u32 expected;
	struct netlink_socket socket;
	const struct nlmsghdr *empty;
	unsigned int good;
};

static void lone_reads(void *context)
{
	struct trips *t = context;

	for (int i = 0; i < TRIPS; i++) {
		u8 data[4] = {};

		must(tlpcraft_read(t->tc, NULL, &t->range, data, &failure));
		t->good += get_unaligned_le32(data) == t->expected;
	}
}

static void libnl_trips(void *context)
{
	struct trips *t = context;

	for (int i = 0; i < TRIPS; i++) {
		struct nl_msg *request = need(nlmsg_alloc(), "memory");

		genlmsg_put(request, NL_AUTO_PORT, NL_AUTO_SEQ, t->socket.family, 0, 0,
			    TLPCRAFT_CMD_SUBMIT, TLPCRAFT_GENL_VERSION);
		nla_put_string(request, TLPCRAFT_A_TARGET, TLPCRAFT_HOST);
		t->good += nl_send_auto(t->socket.sock, request) > 0 &&
			   !nl_recvmsgs_default(t->socket.sock);
		nlmsg_free(request);
	}
}

/* The least that a round trip can be: a message made beforehand, and two system calls */
static void bare_trips(void *context)
{
	struct trips *t = context;
	int fd = nl_socket_get_fd(t->socket.sock);
	struct nlmsghdr reply[4];

	for (int i = 0; i < TRIPS; i++) {
		if (send(fd, t->empty, t->empty->nlmsg_len, 0) < 0 ||
		    recv(fd, reply, sizeof(reply), 0) < 0)
			err(1, "netlink");
		t->good += reply->nlmsg_type == t->socket.family;
	}
}

static bool all_answered(void *context)
{
	struct trips *t = context;
	unsigned int good = t->good;

	t->good = 0;
	return good == 2 * TRIPS;
}

static void duel_of_trips(const char *row, unsigned int bar, void (*peer)(void *context))
{
	struct trips t = {
		.tc = open_target(TLPCRAFT_HOST),
		.range = { .function = &t.function, .bar = bar, .size = 4 },
		.expected = bar == TLPCRAFT_NO_BAR ? EDU_IDS : EDU_VERSION,
	};
	struct nl_msg *empty;

	must(tlpcraft_find(t.tc, EDU, &t.function, &failure));
	if (tc_netlink_connect(&t.socket))
		errx(1, "cannot reach the module");
	nl_socket_disable_auto_ack(t.socket.sock);
	empty = tc_netlink_begin(&t.socket, TLPCRAFT_CMD_SUBMIT, 0);
	nla_put_string(empty, TLPCRAFT_A_TARGET, TLPCRAFT_HOST);
	t.empty = nlmsg_hdr(empty);

	duel_run(&(struct duel){
		.row = row, .unit = "trip", .turns = 1001, .of_times = true,
		.ours = { lone_reads, TRIPS }, .peer = { peer, TRIPS },
		.agree = all_answered, .context = &t,
	});
	tc_netlink_disconnect(&t.socket);
	tlpcraft_close(t.tc);
}

WORKLOAD(bench_lone, "lone")
{
	duel_of_trips(row, TLPCRAFT_NO_BAR, libnl_trips);
}

WORKLOAD(bench_lone_bare, "lone-config")
{
	duel_of_trips(row, TLPCRAFT_NO_BAR, bare_trips);
}

WORKLOAD(bench_lone_mmio, "lone-mmio")
{
	duel_of_trips(row, 0, libnl_trips);
}
