/* SPDX-License-Identifier: GPL-2.0-only */
/* The target that turns requests into accesses to this machine's PCI functions. */
#ifndef HOST_HOST_H
#define HOST_HOST_H

#include "target/target.h"

extern struct tlpcraft_target host_target;

/* While set, every write is refused, forced or not. Use READ_ONCE() and WRITE_ONCE(). */
extern bool host_read_only;

int host_init(void);
void host_exit(void);

/* watch/file.c */
#ifdef CONFIG_EVENT_TRACING
int host_watch_init(void);
void host_watch_exit(void);
int host_watch_open(u32 domain, u16 id, struct tlpcraft_reply *reply);
bool host_is_watched(void);
#else
static inline bool host_is_watched(void)
{
	return false;
}

static inline int host_watch_init(void)
{
	return 0;
}

static inline void host_watch_exit(void)
{
}

static inline int host_watch_open(u32 domain, u16 id, struct tlpcraft_reply *reply)
{
	return tlpcraft_reply_error(reply, -EOPNOTSUPP,
				    "watching needs a kernel with CONFIG_EVENT_TRACING");
}
#endif

#endif /* HOST_HOST_H */
