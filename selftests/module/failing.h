/* SPDX-License-Identifier: GPL-2.0-only */
/* Making each allocation of an operation fail in turn. */
#ifndef SELFTESTS_FAILING_H
#define SELFTESTS_FAILING_H

#include "client.h"

#define DEBUGFS		"/sys/kernel/debug/"
#define MAX_ALLOCATIONS	1000
#define ALL_FRAMES	32

static inline int set_number(const char *injector, const char *file, unsigned long value)
{
	char path[128], text[32];

	snprintf(path, sizeof(path), DEBUGFS "%s/%s", injector, file);
	snprintf(text, sizeof(text), "%lu", value);
	return write_file(path, text);
}

/* Only allocations with the module in the last @depth frames of their backtrace are to fail. */
static inline int aim(const char *injector, unsigned int depth)
{
	FILE *modules = fopen("/proc/modules", "r");
	unsigned long start = 0, size = 0;
	char line[256];

	while (fgets(line, sizeof(line), modules))
		sscanf(line, "tlpcraft %lu %*s %*s %*s %lx", &size, &start);
	fclose(modules);
	set_number(injector, "min-order", 0);
	set_number(injector, "ignore-gfp-highmem", 0);
	return set_number(injector, "ignore-gfp-wait", 0) ?: set_number(injector, "verbose", 0) ?:
	       set_number(injector, "stacktrace-depth", depth) ?:
	       set_number(injector, "require-start", start) ?:
	       set_number(injector, "require-end", start + size);
}

/* Runs @operation with its @n'th allocation failing. False if it made fewer. */
static inline bool with_failure(int (*operation)(void), unsigned int n, int *err)
{
	int fd = open("/proc/self/fail-nth", O_RDWR);
	char left[16] = {};

	dprintf(fd, "%u", n);
	*err = operation();
	if (pread(fd, left, sizeof(left) - 1, 0) < 0)
		abort();
	dprintf(fd, "0");
	close(fd);
	return left[0] == '0';
}

static inline void need_failures(struct __test_metadata *_metadata, unsigned int depth)
{
	NEED_LAB();
	if (aim("failslab", depth) || aim("fail_page_alloc", depth))
		SKIP(exit(KSFT_SKIP), "needs fault injection, as under make test-debug");
}

/* @operation returns 0, or -ENOMEM if it was told that there was no memory. */
static inline void fail_in_turn(struct __test_metadata *_metadata, int (*operation)(void))
{
	unsigned int n = 1, errors = 0;
	int err;

	for (; with_failure(operation, n, &err); n++) {
		ASSERT_GT(MAX_ALLOCATIONS, n);
		errors += !!err;
		EXPECT_TRUE(!err || err == -ENOMEM)
			TH_LOG("allocation %u gave: %s", n, strerror(-err));
	}
	TH_LOG("%u allocations failed in turn", n - 1);
	EXPECT_EQ(0, err);
	EXPECT_LT(0, errors);
}

#endif /* SELFTESTS_FAILING_H */
