// SPDX-License-Identifier: GPL-2.0-only
/* Ranges read through the library, beside the ways of setpci and of pcimem. */
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include "bench/bench.h"

/**
 * struct readers - both ways to a range, and what each has read
 * @tc: our way
 * @function: the function
 * @range: what to read
 * @fd: the peer's way: a file in sysfs
 * @mapped: that file in memory, if it is a BAR's
 * @ours: what we have read
 * @peer: what the peer has
 */
struct readers {
	struct tlpcraft *tc;
	struct tlpcraft_function function;
	struct tlpcraft_range range;
	int fd;
	u32 *mapped;
	u32 ours[SZ_1M / 4];
	u32 peer[SZ_1M / 4];
};

static struct readers *open_readers(const char *device, unsigned int bar, size_t size,
				    const char *file)
{
	struct readers *r = need(calloc(1, sizeof(*r)), "memory");

	r->tc = open_target(TLPCRAFT_HOST);
	must(tlpcraft_find(r->tc, device, &r->function, &failure));
	r->range = (struct tlpcraft_range){ .function = &r->function, .bar = bar, .size = size };
	r->fd = open(file, O_RDWR | O_SYNC);
	if (r->fd >= 0 && bar != TLPCRAFT_NO_BAR)
		r->mapped = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, r->fd, 0);
	if (r->fd < 0 || r->mapped == MAP_FAILED)
		err(1, "%s", file);
	return r;
}

static void close_readers(struct readers *r)
{
	if (r->mapped)
		munmap(r->mapped, r->range.size);
	close(r->fd);
	tlpcraft_close(r->tc);
	free(r);
}

static void library_read(void *context)
{
	struct readers *r = context;

	must(tlpcraft_read(r->tc, NULL, &r->range, r->ours, &failure));
}

static bool take_dw(void *to, const struct tlpcraft_exchange *exchange)
{
	memcpy(to, exchange->data, exchange->data_size);
	return true;
}

/* As a program does that makes its own TLPs and wants their completions */
static void queued_reads(void *context)
{
	struct readers *r = context;
	u8 wire[TLP_MAX_HEADER];
	struct tlp tlp;

	for (u32 i = 0; i < r->range.size / 4; i++) {
		tlp_init_config(&tlp, TLP_CFGRD1, r->function.id, 4 * i, 4);
		must(tlpcraft_queue(r->tc, NULL, wire, tlp_encode(&tlp, wire), take_dw, &r->ours[i],
				    &failure));
	}
	must(tlpcraft_flush(r->tc, &failure));
}

static void pread_loop(void *context)
{
	struct readers *r = context;

	for (size_t i = 0; i < r->range.size / 4; i++)
		if (pread(r->fd, &r->peer[i], 4, (off_t)(4 * i)) != 4)
			err(1, "reading config space");
}

/* An atomic load is one that the compiler neither widens nor merges. */
static void load_loop(void *context)
{
	struct readers *r = context;
	const u32 *from = r->mapped;

	for (size_t i = 0; i < ARRAY_SIZE(r->peer); i++)
		r->peer[i] = __atomic_load_n(&from[i], __ATOMIC_RELAXED);
}

/* Unlike fillings show up a side that reads nothing. */
static bool same_bytes(void *context)
{
	struct readers *r = context;
	bool same = !memcmp(r->ours, r->peer, r->range.size);

	memset(r->ours, 0x55, r->range.size);
	memset(r->peer, 0xaa, r->range.size);
	return same;
}

static void duel_on_config(const char *row, void (*ours)(void *context))
{
	struct readers *r = open_readers(NVME, TLPCRAFT_NO_BAR, SZ_4K, SYSFS NVME "/config");

	duel_run(&(struct duel){
		.row = row, .unit = "read", .turns = 201,
		.ours = { ours, SZ_1K }, .peer = { pread_loop, SZ_1K },
		.agree = same_bytes, .context = r,
	});
	close_readers(r);
}

WORKLOAD(bench_config, "config")
{
	duel_on_config(row, library_read);
}

WORKLOAD(bench_config_queued, "config-queued")
{
	duel_on_config(row, queued_reads);
}

static void duel_on_bar(const char *row, struct readers *r)
{
	duel_run(&(struct duel){
		.row = row, .unit = "MiB", .turns = 41,
		.ours = { library_read, 1 }, .peer = { load_loop, 1 },
		.agree = same_bytes, .context = r,
	});
	close_readers(r);
}

WORKLOAD(bench_bar, "bar")
{
	duel_on_bar(row, open_readers(EDU, 0, SZ_1M, SYSFS EDU "/resource0"));
}

/* Nearly all of edu's BAR reads as ones, so it takes this one to show that the data is right. */
WORKLOAD(bench_bar_ram, "bar-ram")
{
	struct readers *r = open_readers(IVSHMEM, 2, SZ_1M, SYSFS IVSHMEM "/resource2");

	for (u32 i = 0; i < ARRAY_SIZE(r->peer); i++)
		r->mapped[i] = PATTERN(i);
	duel_on_bar(row, r);
}
