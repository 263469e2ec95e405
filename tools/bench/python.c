// SPDX-License-Identifier: GPL-2.0-only
/*
 * A register read from Python, beside the same call from C. One interpreter serves all turns,
 * so its start is in none that counts.
 */
#include <fcntl.h>
#include <libgen.h>
#include <spawn.h>
#include <sys/wait.h>
#include <time.h>
#include <tlpcraft/device.h>
#include <unistd.h>

#include "bench/bench.h"

#define READS	2000
#define DEVICE	"mem"
#define PLACE	"bar0+8"

/* For each line, writes a value, reads it back many times, and prints the sum. */
static const char program[] =
	"import sys\n"
	"sys.path.insert(0, sys.argv[1])\n"
	"import tlpcraft\n"
	"def turn(device: tlpcraft.Device, value: int, reads: int) -> int:\n"
	"    device.write('" PLACE "', value)\n"
	"    total = 0\n"
	"    for _ in range(reads):\n"
	"        total += device.read('" PLACE "')\n"
	"    return total\n"
	"device = tlpcraft.open('sim').device('" DEVICE "')\n"
	"for line in sys.stdin:\n"
	"    print(turn(device, *map(int, line.split())), flush=True)\n";

/**
 * struct readers - the two sides, each with a fabric of its own
 * @device: what C reads
 * @to_python: the interpreter's input
 * @from_python: its output
 * @turn: chooses the value that both write and read
 * @python_sum: of what Python has read in this turn
 * @c_sum: likewise for C
 */
struct readers {
	struct tlpcraft_device *device;
	FILE *to_python;
	FILE *from_python;
	unsigned int turn;
	u64 python_sum;
	u64 c_sum;
};

static clockid_t python_clock;

/* The CPU time of both processes. cpu_seconds() counts a child only once it has ended. */
static double joint_seconds(void)
{
	struct timespec python;

	if (clock_gettime(python_clock, &python))
		err(1, "python3");
	return cpu_seconds() + (double)python.tv_sec + (double)python.tv_nsec / 1e9;
}

static void read_from_python(void *context)
{
	struct readers *r = context;
	char line[32];

	fprintf(r->to_python, "%u %u\n", PATTERN(r->turn), READS);
	if (fflush(r->to_python) || !fgets(line, sizeof(line), r->from_python))
		errx(1, "python3 failed");
	r->python_sum = strtoull(line, NULL, 10);
}

static void read_from_c(void *context)
{
	struct readers *r = context;
	uint64_t value;

	must(tlpcraft_device_write(r->device, PLACE, PATTERN(r->turn), &failure));
	r->c_sum = 0;
	for (int i = 0; i < READS; i++) {
		must(tlpcraft_device_read(r->device, PLACE, &value, &failure));
		r->c_sum += value;
	}
}

static bool same_sum(void *context)
{
	struct readers *r = context;
	u64 expected = (u64)READS * PATTERN(r->turn++);

	return r->python_sum == expected && r->c_sum == expected;
}

/* The package is the one that was built beside this program. */
static pid_t start_python(struct readers *r)
{
	char self[PATH_MAX], package[PATH_MAX];
	const char *const argv[] = { "python3", "-c", program, package, NULL };
	posix_spawn_file_actions_t actions;
	int input[2], output[2];
	pid_t pid;

	if (!realpath("/proc/self/exe", self) || pipe2(input, O_CLOEXEC) ||
	    pipe2(output, O_CLOEXEC))
		err(1, "starting python3");
	scnprintf(package, sizeof(package), "%s/python", dirname(self));
	posix_spawn_file_actions_init(&actions);
	posix_spawn_file_actions_adddup2(&actions, input[0], STDIN_FILENO);
	posix_spawn_file_actions_adddup2(&actions, output[1], STDOUT_FILENO);
	errno = posix_spawnp(&pid, argv[0], &actions, NULL, (char *const *)argv, environ) ?:
		clock_getcpuclockid(pid, &python_clock);
	if (errno)
		err(1, "python3");
	posix_spawn_file_actions_destroy(&actions);
	close(input[0]);
	close(output[1]);
	r->to_python = need(fdopen(input[1], "w"), "a pipe");
	r->from_python = need(fdopen(output[0], "r"), "a pipe");
	return pid;
}

WORKLOAD(bench_python, "python")
{
	struct tlpcraft *tc = open_target("sim");
	struct readers r = { .device = tlpcraft_device_open(tc, DEVICE, NULL, &failure) };
	pid_t pid;

	must(r.device ? 0 : -1);
	pid = start_python(&r);
	duel_run(&(struct duel){
		.row = row, .unit = "read", .turns = 101, .of_times = true, .clock = joint_seconds,
		.ours = { read_from_python, READS }, .peer = { read_from_c, READS },
		.agree = same_sum, .context = &r,
	});
	fclose(r.to_python);
	fclose(r.from_python);
	waitpid(pid, NULL, 0);
	tlpcraft_device_close(r.device);
	tlpcraft_close(tc);
}
