// SPDX-License-Identifier: GPL-2.0-only
/* stats on a long mmiotrace log, beside awk. */
#include "bench/bench.h"
#include "lib/base/scan.h"

#define LOG_MB		200
#define FUNCTIONS	24
#define DRIVEN		18	/* the function whose driver is traced */
#define REGISTERS	2048
#define BUSY_REGISTERS	16	/* doorbells and status registers, which get most accesses */
#define LISTED		10	/* stats prints so many of the busiest */
#define BAR_SIZE	SZ_1M
#define BAR_OF(function) (0xf0000000U + (function) * BAR_SIZE)

/**
 * struct census - a log, and what each side has printed about it
 * @path: the log
 * @accesses: how many are in it
 * @counts: the same for each register
 * @peak_kib: the most memory that stats has had
 * @ours: the output of stats
 * @peer: awk's
 */
struct census {
	char path[32];
	unsigned long accesses;
	unsigned long counts[REGISTERS];
	long peak_kib;
	FILE *ours;
	FILE *peer;
};

static void write_opening(FILE *log)
{
	fputs("VERSION 20070824\n", log);
	for (unsigned int i = 0; i < FUNCTIONS; i++)
		fprintf(log, "PCIDEV %02x00 8086%04x 10 %x 0 0 0 0 0 0 %x 0 0 0 0 0 0 driver\n", i,
			0x1500 + i, BAR_OF(i), BAR_SIZE);
	fprintf(log, "MAP 16.000000 1 0x%x 0xffffc90000600000 0x%x 0x0 0\n", BAR_OF(DRIVEN),
		BAR_SIZE);
}

/* Two of five are reads, and values have any length. Returns the line's size. */
static int write_access(struct census *c, FILE *log)
{
	u32 random = PATTERN(PATTERN(c->accesses) >> 7 ^ c->accesses);
	unsigned int nth = (random >> 8) % (random >> 30 ? BUSY_REGISTERS : REGISTERS);
	unsigned long us = 17000000 + 23 * c->accesses++;

	c->counts[nth]++;
	return fprintf(log, "%c 4 %lu.%06lu 1 0x%x 0x%x 0xffffffffc03%05x 0\n",
		       random % 5 < 2 ? 'R' : 'W', us / 1000000, us % 1000000,
		       BAR_OF(DRIVEN) + 4 * nth, PATTERN(random) >> (random >> 20 & 31), 37 * nth);
}

static void write_log(struct census *c, FILE *log)
{
	write_opening(log);
	for (long size = 0; size < LOG_MB * 1000000L;)
		size += write_access(c, log);
	if (fflush(log) || ferror(log))
		err(1, "writing the log");
}

static void call_stats(void *context)
{
	struct census *c = context;
	long kib = run_program((const char *[]){ "tlpcraft", "stats", c->path, NULL }, c->ours);

	c->peak_kib = max_t(long, c->peak_kib, kib);
}

static void call_awk(void *context)
{
	static const char program[] = "{ n[$5]++ } END { for (a in n) print a, n[a] }";
	struct census *c = context;

	run_program((const char *[]){ "awk", program, c->path, NULL }, c->peer);
}

static bool is_right(const struct census *c, unsigned long offset, unsigned long count)
{
	return offset / 4 < REGISTERS && c->counts[offset / 4] == count;
}

/* These two return how many of a side's counts are right. stats has one for all registers. */
static unsigned int check_stats(const struct census *c)
{
	unsigned int right = 0;
	u64 n[SCAN_MAX_VALUES];
	char line[256];

	fseek(c->ours, 0, SEEK_SET);
	while (fgets(line, sizeof(line), c->ours)) {
		if (tc_scan(line, " %d %d %x:00.0 bar0+%x.l", n))
			right += n[2] == DRIVEN && is_right(c, n[3], n[0] + n[1]);
		else if (tc_scan(line, "%d accesses", n))
			right += n[0] == c->accesses;
	}
	return right;
}

static unsigned int check_awk(const struct census *c)
{
	unsigned int right = 0;
	u64 n[SCAN_MAX_VALUES];
	char line[256];

	fseek(c->peer, 0, SEEK_SET);
	while (fgets(line, sizeof(line), c->peer))
		right += tc_scan(line, "%x %d", n) && is_right(c, n[0] - BAR_OF(DRIVEN), n[1]);
	return right;
}

static bool same_counts(void *context)
{
	struct census *c = context;
	bool same = check_stats(c) == LISTED + 1 && check_awk(c) == REGISTERS;

	empty_file(c->ours);
	empty_file(c->peer);
	return same;
}

WORKLOAD(bench_import, "import")
{
	struct census c = { .ours = scratch_file(NULL), .peer = scratch_file(NULL) };
	FILE *log = scratch_file(c.path);

	write_log(&c, log);
	duel_run(&(struct duel){
		.row = row, .unit = "log", .turns = 7, .clock = cpu_seconds,
		.ours = { call_stats, 1 }, .peer = { call_awk, 1 },
		.agree = same_counts, .context = &c,
	});
	printf("%s-memory\t%f\tresident at most, for %lu accesses\n", row,
	       (double)c.peak_kib / SZ_1K, c.accesses);
	fclose(log);
	fclose(c.ours);
	fclose(c.peer);
}
