// SPDX-License-Identifier: GPL-2.0-only
/* A config read of a watched function, beside the same read while nothing is watched. */
#include <fcntl.h>
#include <unistd.h>

#include "bench/bench.h"
#include "lib/ops/watch/watch.h"

#define READS		100000
#define REGISTERS	16	/* the reads go round this many DWs of config space */
#define TURNS		7

/**
 * struct reads - both sides' reads, and what the watch has seen of ours
 * @tc: the handle
 * @function: edu
 * @fd: its config space in sysfs
 * @seen: events that were the next of our reads, with its value and its caller
 * @others: any other events, such as a loss
 * @reader_seconds: spent on taking the events, in all turns
 * @ours: the values read while it was watched
 * @peer: and while it was not
 */
struct reads {
	struct tlpcraft *tc;
	struct tlpcraft_function function;
	int fd;
	unsigned int seen;
	unsigned int others;
	double reader_seconds;
	u32 ours[READS];
	u32 peer[READS];
};

static double seconds_of_reads;

/* A watch begins and ends within our turn, so this clock runs only during the reads. */
static double reading_clock(void)
{
	return seconds_of_reads;
}

static void read_all(const struct reads *r, u32 values[READS])
{
	seconds_of_reads -= cpu_seconds();
	for (unsigned int i = 0; i < READS; i++)
		if (pread(r->fd, &values[i], 4, (off_t)(i % REGISTERS) * 4) != 4)
			err(1, "reading config space");
	seconds_of_reads += cpu_seconds();
}

static void count_event(void *context, const struct activity *activity)
{
	struct reads *r = context;

	if (activity->kind == ACTIVITY_READ && r->seen < READS &&
	    activity->offset == (u64)(r->seen % REGISTERS) * 4 &&
	    activity->value == le32toh(r->ours[r->seen]) &&
	    !strcmp(activity->text, "pci_read_config"))
		r->seen++;
	else
		r->others++;
}

/* No event is taken before the last read, which is the worst case for losing some. */
static void read_watched(void *context)
{
	struct reads *r = context;
	struct watch_sight sight;
	struct watch *watch;

	watch = tc_watch_open(r->tc, &r->function, &(struct watch_options){}, &sight, &failure);
	must(watch ? tc_watch_start(watch, &failure) : -1);
	read_all(r, r->ours);
	r->reader_seconds -= cpu_seconds();
	must(tc_watch_read(watch, count_event, r, &failure));
	r->reader_seconds += cpu_seconds();
	must(tc_watch_close(watch, &failure));
}

static void read_unwatched(void *context)
{
	struct reads *r = context;

	read_all(r, r->peer);
}

static bool same_and_all_seen(void *context)
{
	struct reads *r = context;
	bool same = !memcmp(r->ours, r->peer, sizeof(r->ours)) && le32toh(r->ours[0]) == EDU_IDS;

	if (r->seen != READS || r->others)
		errx(1, "the watch showed %u of %u reads, and %u other events", r->seen, READS,
		     r->others);
	r->seen = 0;
	memset(r->ours, 0x55, sizeof(r->ours));
	memset(r->peer, 0xaa, sizeof(r->peer));
	return same;
}

WORKLOAD(bench_watched, "watched")
{
	struct reads *r = need(calloc(1, sizeof(*r)), "memory");

	r->tc = open_target(TLPCRAFT_HOST);
	must(tlpcraft_find(r->tc, EDU, &r->function, &failure));
	r->fd = open(SYSFS EDU "/config", O_RDONLY | O_CLOEXEC);
	if (r->fd < 0)
		err(1, "config space");
	duel_run(&(struct duel){
		.row = row, .unit = "read", .turns = TURNS, .of_times = true,
		.clock = reading_clock,
		.ours = { read_watched, READS }, .peer = { read_unwatched, READS },
		.agree = same_and_all_seen, .context = r,
	});
	/* The duel takes one more turn than it counts. */
	printf("%s-reader\t%f\tper event; none lost of %u\n", row,
	       r->reader_seconds * 1e6 / (TURNS + 1) / READS, READS);
	close(r->fd);
	tlpcraft_close(r->tc);
	free(r);
}
