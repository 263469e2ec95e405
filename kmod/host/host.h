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

#endif /* HOST_HOST_H */
