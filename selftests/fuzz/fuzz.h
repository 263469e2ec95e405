/* SPDX-License-Identifier: GPL-2.0-only */
/* What the fuzz targets share. Each .c file here is one, with its seeds in corpus/. */
#ifndef SELFTESTS_FUZZ_H
#define SELFTESTS_FUZZ_H

#undef NDEBUG
#include <assert.h>
#include <sys/mman.h>
#include <unistd.h>

#include "cli/command.h"

int LLVMFuzzerTestOneInput(const u8 *data, size_t size);

/* The path of a file in memory that holds the input, until the next call. */
static inline const char *input_file(const u8 *data, size_t size)
{
	static char path[32];
	static int fd = -1;

	if (fd < 0)
		fd = memfd_create("input", MFD_CLOEXEC);
	assert(!ftruncate(fd, 0) && pwrite(fd, data, size, 0) == size);
	snprintf(path, sizeof(path), "/proc/self/fd/%d", fd);
	return path;
}

static inline FILE *input_stream(const u8 *data, size_t size)
{
	return cli_need(fmemopen((void *)data, size, "r"));
}

static inline char *input_text(const u8 *data, size_t size)
{
	return cli_need(strndup((const char *)data, size));
}

/* One of @count ways to treat an input. A choice by size leaves the seeds ordinary files. */
static inline size_t input_choice(size_t size, size_t count)
{
	return size % count;
}

/* Whatever is refused is refused in words. */
static inline void assert_explained(const struct tlpcraft_error *error)
{
	assert(error->severity != TLPCRAFT_OK && error->reason && *error->message);
}

/*
 * Runs a command line as main() does, and returns its exit status. The line is the
 * target's own: no part of it may come from the input.
 */
static inline __printf(1, 2) int run_command(const char *format, ...)
{
	struct cli_session session = {};
	struct cli_memory memory = {};
	struct cli_call call = { .session = &session, .memory = &memory };
	char line[256], *rest = line, *argv[16] = {};
	struct tlpcraft_error error;
	va_list args;
	int argc = 0;

	va_start(args, format);
	vsnprintf(line, sizeof(line), format, args);
	va_end(args);
	while (rest)
		argv[argc++] = strsep(&rest, " ");

	assert(!cli_parse(&call, argc, argv, &error));
	session.flags = call.flags;
	assert(!cli_check(&call, &error));
	cli_execute(&call);
	assert(!cli_flush(&call, &error));
	cli_session_end(&session);
	cli_memory_release(&memory);
	return session.status;
}

#endif /* SELFTESTS_FUZZ_H */
