/* SPDX-License-Identifier: GPL-2.0-only */
/* The target that turns requests into accesses to this machine's PCI functions. */
#ifndef HOST_HOST_H
#define HOST_HOST_H

#include "target/target.h"

extern struct tlpcraft_target tlpcraft_host;

/* While set, every write is refused, forced or not. Use READ_ONCE() and WRITE_ONCE(). */
extern bool tlpcraft_host_read_only;

void tlpcraft_host_init(void);

#endif /* HOST_HOST_H */
