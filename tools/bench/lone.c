// SPDX-License-Identifier: GPL-2.0-only
/* One request at a time, beside a netlink round trip that carries none. */
#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>
#include <tlpcraft/device.h>

#include "bench/bench.h"
#include "lib/target/netlink_socket.h"

#define TRIPS		4

/* The bridge that tools/bench/run adds, and the functions in the machine with and without it */
#define CROWD		"0000:00:09.0"
#define MANY		200
#define FEW		14

/**
 * struct trips - both sides' ways to the module
 * @tc: ours
 * @function: the function that we read
 * @range: four bytes of it
 * @expected: what they hold
 * @count: trips in each turn
 * @socket: the peer's, with a SUBMIT that names the target and nothing else
 * @good: how many answers were right
 */
struct trips {
	struct tlpcraft *tc;
	struct tlpcraft_function function;
	struct tlpcraft_range range;
	u32 expected;
	unsigned int count;
	struct netlink_socket socket;
	unsigned int good;
};

static void lone_reads(void *context)
{
	struct trips *t = context;

	for (unsigned int i = 0; i < t->count; i++) {
		u8 data[4] = {};

		must(tlpcraft_read(t->tc, NULL, &t->range, data, &failure));
		t->good += get_unaligned_le32(data) == t->expected;
	}
}

/* The least that a round trip can be: a message made beforehand, and two system calls */
static void bare_trips(void *context)
{
	struct trips *t = context;
	const struct tlpcraft_reply *empty = &t->socket.request;
	struct nlmsghdr reply[4];

	for (unsigned int i = 0; i < t->count; i++) {
		if (send(t->socket.fd, empty->buffer, empty->used, 0) < 0 ||
		    recv(t->socket.fd, reply, sizeof(reply), 0) < 0)
			err(1, "netlink");
		t->good += reply->nlmsg_type == t->socket.family;
	}
}

static bool all_answered(void *context)
{
	struct trips *t = context;
	unsigned int good = t->good;

	t->good = 0;
	return good == 2 * t->count;
}

static void aim_at_edu(struct trips *t, unsigned int bar)
{
	t->tc = open_target(TLPCRAFT_HOST);
	t->range = (struct tlpcraft_range){ .function = &t->function, .bar = bar, .size = 4 };
	t->expected = bar == TLPCRAFT_NO_BAR ? EDU_IDS : EDU_VERSION;
	must(tlpcraft_find(t->tc, EDU, &t->function, &failure));
}

static void duel_of_trips(const char *row, unsigned int bar)
{
	struct trips t = { .count = TRIPS };
	struct tlpcraft_reply *empty;

	aim_at_edu(&t, bar);
	if (tc_netlink_connect(&t.socket))
		errx(1, "cannot reach the module");
	empty = tc_netlink_begin(&t.socket, TLPCRAFT_CMD_SUBMIT, 0);
	tlpcraft_reply_put(empty, TLPCRAFT_A_TARGET, TLPCRAFT_HOST, sizeof(TLPCRAFT_HOST));
	((struct nlmsghdr *)empty->buffer)->nlmsg_len = empty->used;

	duel_run(&(struct duel){
		.row = row, .unit = "trip", .turns = 2001, .of_times = true,
		.ours = { lone_reads, TRIPS }, .peer = { bare_trips, TRIPS },
		.agree = all_answered, .context = &t,
	});
	tc_netlink_disconnect(&t.socket);
	tlpcraft_close(t.tc);
}

WORKLOAD(bench_lone_config, "lone-config")
{
	duel_of_trips(row, TLPCRAFT_NO_BAR);
}

WORKLOAD(bench_lone_mmio, "lone-mmio")
{
	duel_of_trips(row, 0);
}

WORKLOAD(bench_lone_claimed, "lone-claimed")
{
	struct tlpcraft *tc = open_target(TLPCRAFT_HOST);
	struct tlpcraft_device *edu = tlpcraft_device_open(tc, EDU, NULL, &failure);
	struct tlpcraft_item *claim;

	must(edu ? tlpcraft_device_claim(edu, NULL, &claim, &failure) : -1);
	duel_of_trips(row, 0);
	must(tlpcraft_device_release(edu, NULL, &failure));
	tlpcraft_item_free(claim);
	tlpcraft_device_close(edu);
	tlpcraft_close(tc);
}
