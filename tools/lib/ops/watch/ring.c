// SPDX-License-Identifier: GPL-2.0-only
/*
 * Reading the kernel's ring buffers. libtracefs can do that, but its order breaks once a CPU has
 * run dry, it counts few losses, and its files would be inherited by the watched command.
 */
#include <fcntl.h>
#include <kbuffer.h>
#include <time.h>
#include <unistd.h>

#include "lib/ops/watch/ring.h"
#include "lib/trace/record.h"

/**
 * struct cpu_ring - one CPU's buffer
 * @fd: its trace_pipe_raw, or -1
 * @page: the page that was read last
 * @parser: walks through that
 * @event: the oldest event that has not been taken, or NULL
 * @time_ns: when that happened
 * @missed: a loss that has not been told, as &tep_record.missed_events
 * @counted: all the losses that have been given a number
 */
struct cpu_ring {
	int fd;
	void *page;
	struct kbuffer *parser;
	void *event;
	unsigned long long time_ns;
	long long missed;
	u64 counted;
};

/* @taken still has the event that was taken last, whose time is @latest_ns. */
struct ring {
	struct tracefs_instance *instance;
	size_t page_size;
	u64 horizon_ns;
	u64 latest_ns;
	struct cpu_ring *taken;
	int nr_cpus;
	struct cpu_ring cpu[];
};

static int open_cpu(struct ring *ring, int number, int long_size)
{
	struct cpu_ring *cpu = &ring->cpu[number];
	char name[sizeof("per_cpu/cpu2147483647/trace_pipe_raw")], *path;
	int err;

	scnprintf(name, sizeof(name), "per_cpu/cpu%d/trace_pipe_raw", number);
	path = tracefs_instance_get_file(ring->instance, name);
	cpu->fd = path ? open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC) : -1;
	err = cpu->fd < 0 ? -errno : 0;
	tracefs_put_tracing_file(path);
	if (err)
		return err == -ENOENT || err == -ENODEV ? 0 : err;
	cpu->page = malloc(ring->page_size);
	cpu->parser = kbuffer_alloc(long_size == sizeof(u64) ? KBUFFER_LSIZE_8 : KBUFFER_LSIZE_4,
				    htole16(1) == 1 ? KBUFFER_ENDIAN_LITTLE : KBUFFER_ENDIAN_BIG);
	return cpu->page && cpu->parser ? 0 : -ENOMEM;
}

/* Since Linux 6.8, a page of the buffer may be several of memory. */
static size_t find_page_size(struct tracefs_instance *instance)
{
	char *text = tracefs_instance_file_read(instance, "buffer_subbuf_size_kb", NULL);
	size_t size = text ? strtoul(text, NULL, 10) * SZ_1K : 0;

	free(text);
	return size ?: max_t(size_t, getpagesize(), SZ_4K);
}

struct ring *tc_ring_open(struct tracefs_instance *instance, int long_size,
			  struct tlpcraft_error *error)
{
	int count = tc_tracing_cpus(), err = 0;
	struct ring *ring = calloc(1, sizeof(*ring) + count * sizeof(*ring->cpu));

	if (!ring) {
		tc_error_system(error, -ENOMEM, "the trace buffer");
		return NULL;
	}
	ring->instance = instance;
	ring->page_size = find_page_size(instance);
	while (!err && ring->nr_cpus < count)
		err = open_cpu(ring, ring->nr_cpus++, long_size);
	if (!err)
		return ring;
	tc_error_system(error, err, "the trace buffer");
	tc_ring_close(ring);
	return NULL;
}

void tc_ring_close(struct ring *ring)
{
	for (int i = 0; ring && i < ring->nr_cpus; i++) {
		if (ring->cpu[i].fd < 0)
			continue;
		close(ring->cpu[i].fd);
		kbuffer_free(ring->cpu[i].parser);
		free(ring->cpu[i].page);
	}
	free(ring);
}

/* A page says how many were lost before it only if it has room for that. Most are full. */
static void count_loss(struct ring *ring, struct cpu_ring *cpu)
{
	u64 all = tc_tracing_statistic(ring->instance, (int)(cpu - ring->cpu), "overrun");
	u64 count = all - min_t(u64, all, cpu->counted);
	int stated = kbuffer_missed_events(cpu->parser);

	if (stated > 0)
		count = min_t(u64, count, stated);
	cpu->counted += count;
	cpu->missed = count ? (long long)count : -1;
}

static void read_page(struct ring *ring, struct cpu_ring *cpu)
{
	if (cpu->fd < 0 || read(cpu->fd, cpu->page, ring->page_size) <= 0 ||
	    kbuffer_load_subbuffer(cpu->parser, cpu->page))
		return;
	if (kbuffer_missed_events(cpu->parser))
		count_loss(ring, cpu);
	cpu->event = kbuffer_read_event(cpu->parser, &cpu->time_ns);
}

static void pass_taken(struct ring *ring)
{
	struct cpu_ring *cpu = ring->taken;

	if (!cpu)
		return;
	ring->taken = NULL;
	cpu->event = kbuffer_next_event(cpu->parser, &cpu->time_ns);
	if (!cpu->event)
		read_page(ring, cpu);
}

/* A CPU that has nothing now can have nothing older than now later, so the order holds. */
void tc_ring_refresh(struct ring *ring)
{
	struct timespec now;

	pass_taken(ring);
	clock_gettime(CLOCK_MONOTONIC, &now);
	ring->horizon_ns = now.tv_sec * NSEC_PER_SEC + now.tv_nsec;
	for (int i = 0; i < ring->nr_cpus; i++)
		if (!ring->cpu[i].event)
			read_page(ring, &ring->cpu[i]);
}

bool tc_ring_next(struct ring *ring, struct tep_record *record)
{
	struct cpu_ring *oldest = NULL;

	pass_taken(ring);
	for (struct cpu_ring *cpu = ring->cpu; cpu < ring->cpu + ring->nr_cpus; cpu++) {
		/* A loss is told where it begins: other CPUs' events from then on have gaps. */
		if (cpu->missed) {
			*record = (struct tep_record){ .ts = ring->latest_ns ?: cpu->time_ns,
						       .missed_events = cpu->missed };
			cpu->missed = 0;
			return true;
		}
		if (cpu->event && (!oldest || cpu->time_ns < oldest->time_ns))
			oldest = cpu;
	}
	if (!oldest || oldest->time_ns > ring->horizon_ns)
		return false;
	*record = (struct tep_record){
		.ts = oldest->time_ns,
		.size = kbuffer_event_size(oldest->parser),
		.data = oldest->event,
	};
	ring->taken = oldest;
	ring->latest_ns = oldest->time_ns;
	return true;
}
