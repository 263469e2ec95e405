// SPDX-License-Identifier: GPL-2.0-only
/*
 * Watches begin and end, two at once, while both CPUs make config accesses and something else
 * happens. The kernel's checkers are the judges, and so is the module, which looks at every
 * bus after the last watch, and stays loaded if one does not have its own operations.
 */
#include <sched.h>
#include <sys/klog.h>

#include "capability.h"
#include "race.h"

#define TRACER		"/sys/kernel/tracing/instances/selftest-watch"
#define SWITCH		0x0100
#define NIC		0x0400
#define WATCHER		2	/* the number of the client that watches */
#define MIN_ROUNDS	4
#define MIN_SECONDS	3

/* Returns the file of a watch that has not been started, or a negative errno. */
static int open_watch(const char *target, u16 id)
{
	int err;

	begin_claim(TLPCRAFT_CMD_WATCH, target, id);
	err = transact();
	return err ?: count(TLPCRAFT_A_FD) ? *(const s32 *)nth(TLPCRAFT_A_FD, 0) : -EACCES;
}

/* A link's speed is read without pci_lock, and config space under it. */
static void make_traffic(int cpu)
{
	char text[PCI_STD_HEADER_SIZEOF];
	cpu_set_t set;

	CPU_ZERO(&set);
	CPU_SET(cpu, &set);
	sched_setaffinity(0, sizeof(set), &set);
	read_file(SYS("04:00.0") "current_link_speed", text, sizeof(text));
	read_file(SYS("01:00.0") "current_link_speed", text, sizeof(text));
	read_file(SYS("04:00.0") "config", text, sizeof(text));
}

/* The module may be away, and comes back with another family number. */
static void watch_a_moment(void)
{
	int fd;

	if (tc_netlink_connect(&client)) {
		usleep(10000);
		return;
	}
	fd = open_watch(TLPCRAFT_HOST, SWITCH);
	if (fd >= 0 && write(fd, "1", 1) != 1)
		abort();
	usleep(lrand48() % 5000);
	close(fd);
	tc_netlink_disconnect(&client);
	usleep(lrand48() % 20000);
}

static void work(int number)
{
	if (number == WATCHER)
		watch_a_moment();
	else
		make_traffic(number);
}

static int remove_and_rescan(void)
{
	return write_file(SYS("02:01.0") "remove", "1") ?: write_file(PCI "rescan", "1");
}

static int kill_watcher(void)
{
	pid_t pid = clients->pid[WATCHER];

	if (kill(pid, SIGKILL) || waitpid(pid, NULL, 0) != pid)
		return -errno;
	start_client(WATCHER);
	return 0;
}

static int try_rmmod(void)
{
	return !shell("rmmod tlpcraft 2>/dev/null");
}

static int reload(void)
{
	int err = shell("timeout 60 sh -c 'until rmmod tlpcraft 2>/dev/null; do :; done'") ?:
		  shell("modprobe tlpcraft");

	tc_netlink_disconnect(&client);
	return err ?: tc_netlink_connect(&client);
}

static int nothing(void)
{
	return 0;
}

static bool log_has(const char *text)
{
	static char log[SZ_1M];
	int size = klogctl(3 /* SYSLOG_ACTION_READ_ALL */, log, sizeof(log) - 1);

	return size < 0 || memmem(log, size, text, strlen(text));
}

FIXTURE(race) {};

FIXTURE_SETUP(race)
{
	NEED_LAB();
	ASSERT_EQ(0, mkdir(TRACER, 0755));
}

FIXTURE_TEARDOWN(race)
{
	rmdir(TRACER);
	shell("setpci -s 04:00.0 COMMAND=3:3");
}

/* What happens while this process's own watch is on, and after it */
FIXTURE_VARIANT(race) {
	int (*during)(void);
	int (*after)(void);
};

FIXTURE_VARIANT_ADD(race, removal) { remove_and_rescan, nothing };
FIXTURE_VARIANT_ADD(race, kill) { nothing, kill_watcher };
FIXTURE_VARIANT_ADD(race, rmmod) { try_rmmod, reload };

TEST_F_TIMEOUT(race, leaves_every_bus_its_own_operations, 240)
{
	time_t start = time(NULL);

	start_clients(work);
	for (int round = 0; round < MIN_ROUNDS || time(NULL) - start < MIN_SECONDS; round++) {
		int fd = open_watch(TLPCRAFT_HOST, NIC);

		ASSERT_LE(0, fd);
		EXPECT_EQ(0,
			  write_file(TRACER "/events/tlpcraft/tlpcraft_watch_config/enable", "1"));
		EXPECT_EQ(1, write(fd, "1", 1));
		await_clients();
		await_clients();
		EXPECT_EQ(0, variant->during());
		EXPECT_EQ(0, write_file(TRACER "/events/tlpcraft/enable", "0"));
		close(fd);
		if (!round)
			EXPECT_EQ(0,
				  shell("grep -q caller=current_link_speed_show " TRACER "/trace"));
		EXPECT_EQ(0, variant->after());
	}
	stop_clients(_metadata);
	EXPECT_EQ(0, reload());
	EXPECT_FALSE(log_has("taken over"));
}

TEST(starting_takes_the_privileges_again)
{
	int fd;

	NEED_MODULE();
	fd = open_watch(TLPCRAFT_HOST, 0);
	ASSERT_LE(0, fd);
	ASSERT_EQ(0, use_capabilities(BIT(CAP_SYS_ADMIN)));
	EXPECT_EQ(-1, write(fd, "1", 1));
	EXPECT_EQ(EPERM, errno);
	EXPECT_EQ(-EACCES, open_watch(TLPCRAFT_HOST, 0));
	EXPECT_EQ(TLPCRAFT_REASON_NO_RAWIO, first_reason());

	ASSERT_EQ(0, use_capabilities(ALL_CAPABILITIES));
	EXPECT_EQ(1, write(fd, "1", 1));
	EXPECT_EQ(-1, write(fd, "1", 1));
	EXPECT_EQ(EALREADY, errno);
}

TEST_HARNESS_MAIN
