/* SPDX-License-Identifier: GPL-2.0-only */
/* What glibc has and wasi-libc lacks. Every file is compiled with this one first. */
#ifndef WEB_POSIX_H
#define WEB_POSIX_H

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <__typedef_sigset_t.h>

#ifndef O_PATH
#define O_PATH		O_SEARCH
#endif
#define ENODATA		200
#define F_DUPFD_CLOEXEC	1030
#define SA_RESTART	0
#define SIG_BLOCK	0
#define SIG_SETMASK	2

#define __always_inline	inline __attribute__((__always_inline__))

/* wasi-libc has the one of POSIX, which may change its argument. */
#define basename	gnu_basename

#define strndupa(text, most) ({					\
	const char *__text = (text);				\
	size_t __length = strnlen(__text, most);		\
	char *__copy = __builtin_alloca(__length + 1);		\
								\
	__copy[__length] = '\0';				\
	(char *)memcpy(__copy, __text, __length);		\
})

struct sigaction {
	void (*sa_handler)(int number);
	sigset_t sa_mask;
	int sa_flags;
};

int sigaction(int number, const struct sigaction *action, struct sigaction *before);
int sigprocmask(int how, const sigset_t *set, sigset_t *before);
int sigfillset(sigset_t *set);
int ppoll(struct pollfd *files, nfds_t count, const struct timespec *time, const sigset_t *mask);
int dup(int fd);
int fchown(int fd, uid_t owner, gid_t group);
int fchmod(int fd, mode_t mode);
char *gnu_basename(const char *path);
void qsort_r(void *base, size_t count, size_t size,
	     int (*compare)(const void *, const void *, void *), void *context);
char *realpath(const char *path, char *resolved);

#endif /* WEB_POSIX_H */
