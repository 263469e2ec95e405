/* SPDX-License-Identifier: GPL-2.0-only */
/* Processes that use the module without pause, while a test does something else to it. */
#ifndef SELFTESTS_RACE_H
#define SELFTESTS_RACE_H

#include <signal.h>
#include <time.h>
#include <sys/mman.h>
#include <sys/wait.h>

#include "client.h"

#define CLIENTS		3

#define add(counter, n)	__atomic_fetch_add(&(counter), n, __ATOMIC_RELAXED)
#define get(counter)	__atomic_load_n(&(counter), __ATOMIC_RELAXED)

static struct clients {
	void (*work)(int number);
	pid_t pid[CLIENTS];
	unsigned long rounds[CLIENTS];
	bool stop;
} *clients;

/* Zeroed memory that all processes share */
static inline void *shared(size_t size)
{
	return mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
}

static inline void start_client(int number)
{
	pid_t pid = fork();

	if (pid < 0)
		abort();
	if (pid) {
		clients->pid[number] = pid;
		return;
	}
	srand48(getpid());
	while (!get(clients->stop)) {
		clients->work(number);
		add(clients->rounds[number], 1);
	}
	_exit(0);
}

static inline void start_clients(void (*work)(int number))
{
	clients = shared(sizeof(*clients));
	clients->work = work;
	for (int i = 0; i < CLIENTS; i++)
		start_client(i);
}

/* Lets every client get to the end of a round of its own. */
static inline void await_clients(void)
{
	for (int i = 0; i < CLIENTS; i++)
		for (unsigned long seen = get(clients->rounds[i]); get(clients->rounds[i]) == seen;)
			usleep(2000);
}

static inline void stop_clients(struct __test_metadata *_metadata)
{
	int status;

	__atomic_store_n(&clients->stop, true, __ATOMIC_RELAXED);
	while (wait(&status) > 0)
		EXPECT_EQ(0, status);
}

#endif /* SELFTESTS_RACE_H */
