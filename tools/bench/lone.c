// SPDX-License-Identifier: GPL-2.0-only
/* One request at a time, beside a netlink round trip that carries none. */
#include <sys/socket.h>
#include <tlpcraft/claim.h>

#include "bench/bench.h"
#include "lib/target/netlink_socket.h"

#define TRIPS		4

/* Functions in the crowded guest of tools/bench/run, and how many stay when these are removed */
#define MANY		200
#define FEW		14
#define REMOVED		"0:00:03 0:00:04 0:00:05 0:00:06 0:00:07 0:00:09 1:80:00"
#define RESCAN		"echo 1 >/sys/bus/pci/rescan;"

/**
 * struct trips - both sides' ways to the module
 * @tc: ours
 * @function: the function that we read
 * @options: how
 * @range: four bytes of it
 * @expected: what they hold
 * @count: trips in each turn
 * @socket: the peer's, with a SUBMIT that names the target and nothing else
 * @good: how many answers were right
 */
struct trips {
	struct tlpcraft *tc;
	struct tlpcraft_function function;
	struct tlpcraft_options options;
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

		must(tlpcraft_read(t->tc, &t->options, &t->range, data, &failure));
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

static void duel_of_trips(const char *row, unsigned int bar, u32 flags)
{
	struct trips t = { .count = TRIPS, .options.flags = flags };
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
	duel_of_trips(row, TLPCRAFT_NO_BAR, 0);
}

WORKLOAD(bench_lone_mmio, "lone-mmio")
{
	duel_of_trips(row, 0, 0);
}

static void duel_under_claim(const char *row, u32 flags)
{
	struct tlpcraft *tc = open_target(TLPCRAFT_HOST);
	struct tlpcraft_claim claim = {};
	struct tlpcraft_function edu;
	struct tlpcraft_report report;

	must(tlpcraft_find(tc, EDU, &edu, &failure));
	must(tlpcraft_claim_make(tc, NULL, &edu, &claim, &failure));
	duel_of_trips(row, 0, flags);
	must(tlpcraft_claim_release(tc, &edu, &report, &failure));
	tlpcraft_close(tc);
}

WORKLOAD(bench_lone_claimed, "lone-claimed")
{
	duel_under_claim(row, 0);
}

WORKLOAD(bench_lone_blind, "lone-blind")
{
	duel_under_claim(row, TLPCRAFT_F_NO_PREDICT);
}

/* Runs @commands unless the machine has @wanted functions, and sees that it then has. */
static void have_functions(struct trips *t, int wanted, const char *commands)
{
	const struct tlpcraft_function *functions;

	if (tlpcraft_functions(t->tc, &functions, &failure) == wanted)
		return;
	run_program((const char *[]){ "sh", "-ec", commands, NULL }, stderr);
	tlpcraft_refresh(t->tc);
	if (tlpcraft_functions(t->tc, &functions, &failure) != wanted)
		errx(1, "the guest does not have %d functions; use 'make bench'", wanted);
}

/* edu is added last, where a search of the kernel's list takes longest. */
static void fill_machine(void *context)
{
	have_functions(context, MANY, RESCAN "echo 1 >" SYSFS EDU "/remove;" RESCAN "sleep 1");
}

static void empty_machine(void *context)
{
	have_functions(context, FEW,
		       "for at in " REMOVED "; do echo 1 >" SYSFS "000$at.0/remove; done; sleep 1");
}

WORKLOAD(bench_lone_crowded, "lone-crowded")
{
	struct trips t = { .count = 5000 };

	aim_at_edu(&t, TLPCRAFT_NO_BAR);
	duel_run(&(struct duel){
		.row = row, .unit = "read", .turns = 21, .of_times = true,
		.ours = { lone_reads, t.count, fill_machine },
		.peer = { lone_reads, t.count, empty_machine },
		.agree = all_answered, .context = &t,
	});
	tlpcraft_close(t.tc);
}
