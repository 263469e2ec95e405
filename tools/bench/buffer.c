// SPDX-License-Identifier: GPL-2.0-only
/* "tlpcraft load" and "tlpcraft dump" of a claim's buffer, beside dd on tmpfs. */
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/mount.h>
#include <sys/stat.h>
#include <tlpcraft/claim.h>
#include <unistd.h>

#include "bench/bench.h"

#define MIB		64
#define SIZE		((size_t)MIB * SZ_1M)
#define TMPFS		"/tmp/bench"
#define SOURCE		"/tmp/bench/source"
#define DUMPED		"/tmp/bench/dumped"
#define COPIED		"/tmp/bench/copied"

/**
 * struct copies - what both sides move
 * @tc: the handle
 * @function: edu, which is claimed
 * @buffer: the claim's, mapped only to fill it and to check it
 * @source: the bytes of SOURCE
 * @output: what the commands print
 */
struct copies {
	struct tlpcraft *tc;
	struct tlpcraft_function function;
	u32 *buffer;
	u32 *source;
	FILE *output;
};

/* Closes @fd. */
static u32 *map_file(int fd, const char *name)
{
	u32 *words = mmap(NULL, SIZE, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_POPULATE, fd, 0);

	if (words == MAP_FAILED)
		err(1, "%s", name);
	close(fd);
	return words;
}

static void begin(struct copies *c)
{
	struct tlpcraft_claim claim = { .size = SIZE };
	int fd;

	c->tc = open_target(TLPCRAFT_HOST);
	c->output = scratch_file(NULL);
	must(tlpcraft_find(c->tc, EDU, &c->function, &failure));
	must(tlpcraft_claim_make(c->tc, NULL, &c->function, &claim, &failure));
	fd = tlpcraft_claim_open(c->tc, &c->function, TLPCRAFT_ANY_VECTOR, &failure);
	must(fd);
	c->buffer = map_file(fd, "the buffer");

	if (mkdir(TMPFS, 0700) || mount("bench", TMPFS, "tmpfs", 0, NULL))
		err(1, TMPFS);
	fd = open(SOURCE, O_RDWR | O_CREAT, 0600);
	if (fd < 0 || ftruncate(fd, SIZE))
		err(1, SOURCE);
	c->source = map_file(fd, SOURCE);
	for (u32 i = 0; i < SIZE / 4; i++)
		c->source[i] = PATTERN(i);
}

static void end(struct copies *c)
{
	struct tlpcraft_report report;

	munmap(c->source, SIZE);
	munmap(c->buffer, SIZE);
	if (umount(TMPFS) || rmdir(TMPFS))
		err(1, TMPFS);
	must(tlpcraft_claim_release(c->tc, &c->function, &report, &failure));
	fclose(c->output);
	tlpcraft_close(c->tc);
}

static void call_load(void *context)
{
	static const char *const argv[] = { "tlpcraft", "load", EDU, "buffer", SOURCE, NULL };
	struct copies *c = context;

	run_program(argv, c->output);
}

static void call_dump(void *context)
{
	static const char *const argv[] = {
		"tlpcraft", "dump", EDU, "buffer", "64M", "-o", DUMPED, NULL,
	};
	struct copies *c = context;

	run_program(argv, c->output);
}

static void call_dd(void *context)
{
	static const char *const argv[] = {
		"dd", "if=" SOURCE, "of=" COPIED, "bs=1M", "status=none", NULL,
	};
	struct copies *c = context;

	run_program(argv, c->output);
}

/* Removes the file, so that no side is timed while it frees an old one. */
static bool take_copy(const struct copies *c, const char *path)
{
	u32 *words = map_file(open(path, O_RDWR), path);
	struct stat status;
	bool same = !stat(path, &status) && status.st_size == SIZE &&
		    !memcmp(words, c->source, SIZE);

	munmap(words, SIZE);
	return !unlink(path) && same;
}

static bool both_loaded(void *context)
{
	struct copies *c = context;
	bool same = !memcmp(c->buffer, c->source, SIZE);

	memset(c->buffer, 0, SIZE);
	return same && take_copy(c, COPIED);
}

static bool both_dumped(void *context)
{
	return take_copy(context, DUMPED) && take_copy(context, COPIED);
}

static void duel_with_dd(const char *row, struct copies *c, void (*ours)(void *context),
			 bool (*agree)(void *context))
{
	duel_run(&(struct duel){
		.row = row, .unit = "MiB", .turns = 11,
		.ours = { ours, MIB }, .peer = { call_dd, MIB }, .agree = agree, .context = c,
	});
}

WORKLOAD(bench_load, "load")
{
	struct copies c;

	begin(&c);
	duel_with_dd(row, &c, call_load, both_loaded);
	end(&c);
}

WORKLOAD(bench_dump, "dump")
{
	struct copies c;

	begin(&c);
	memcpy(c.buffer, c.source, SIZE);
	duel_with_dd(row, &c, call_dump, both_dumped);
	end(&c);
}
