// SPDX-License-Identifier: GPL-2.0-only
/* What wasi-libc lacks. The page has no signals, owners or links, and its files are in memory. */
#include <limits.h>
#include <zlib.h>

#include "lib/trace/capture/format.h"
#include "web/port/wrap.h"

/* From src/machine.ts, since WASI cannot do it. */
__attribute__((import_module("page"), import_name("dup"))) int page_dup(int fd);

int sigaction(int number, const struct sigaction *action, struct sigaction *before)
{
	if (before)
		*before = (struct sigaction){};
	return 0;
}

int sigprocmask(int how, const sigset_t *set, sigset_t *before)
{
	return 0;
}

int sigfillset(sigset_t *set)
{
	return 0;
}

int fchown(int fd, uid_t owner, gid_t group)
{
	return 0;
}

int fchmod(int fd, mode_t mode)
{
	return 0;
}

int dup(int fd)
{
	return page_dup(fd);
}

/* The command only duplicates descriptors, and asks whether the standard ones are open. */
int __wrap_fcntl(int fd, int command, ...)
{
	return command == F_DUPFD_CLOEXEC ? dup(fd) : 0;
}

/* A file in memory is always ready. */
int __wrap_poll(struct pollfd *files, nfds_t count, int timeout)
{
	return (int)count;
}

int ppoll(struct pollfd *files, nfds_t count, const struct timespec *time, const sigset_t *mask)
{
	return (int)count;
}

char *gnu_basename(const char *path)
{
	const char *slash = strrchr(path, '/');

	return (char *)(slash ? slash + 1 : path);
}

char *realpath(const char *path, char *resolved)
{
	if (access(path, F_OK))
		return NULL;
	resolved = resolved ?: malloc(PATH_MAX);
	if (resolved)
		scnprintf(resolved, PATH_MAX, "%s%s", *path == '/' ? "" : "./", path);
	return resolved;
}

static int (*compare_with)(const void *a, const void *b, void *context);
static void *compare_context;

static int compare_two(const void *a, const void *b)
{
	return compare_with(a, b, compare_context);
}

void qsort_r(void *base, size_t count, size_t size,
	     int (*compare)(const void *, const void *, void *), void *context)
{
	compare_with = compare;
	compare_context = context;
	qsort(base, count, size, compare_two);
}

unsigned long crc32_z(unsigned long crc, const unsigned char *bytes, size_t size)
{
	crc = ~crc;
	while (size--) {
		crc ^= *bytes++;
		for (int bit = 0; bit < 8; bit++)
			crc = crc >> 1 ^ (crc & 1 ? 0xedb88320 : 0);
	}
	return ~crc;
}

/*
 * The reader puts a file's opening back with ungetc(), and wasi-libc takes back only what its
 * buffer holds. The buffer is freed with the instance, when the command ends.
 */
struct capture *__wrap_tc_capture_open_stream(FILE *stream, const char *name,
					      struct tlpcraft_error *error)
{
	const size_t size = 2UL * IMPORT_OPENING_SIZE;

	setvbuf(stream, malloc(size), _IOFBF, size);
	/* NOLINTNEXTLINE(clang-analyzer-unix.Malloc): the stream keeps the buffer */
	return __real_tc_capture_open_stream(stream, name, error);
}
