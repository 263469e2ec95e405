/* SPDX-License-Identifier: GPL-2.0-only */
/* /sys/kernel/config/tlpcraft, and what its directories have in common. */
#ifndef MODULE_CONFIGFS_ROOT_H
#define MODULE_CONFIGFS_ROOT_H

#include <linux/capability.h>
#include <linux/configfs.h>

/* The most that configfs passes to a store or takes from a show, with the NUL */
#define TLPCRAFT_ATTR_SIZE	4096

int tlpcraft_configfs_init(void);
void tlpcraft_configfs_exit(void);

/* Each initialises and returns a static directory of the root. */
struct config_group *tlpcraft_requests_group(void);
struct config_group *tlpcraft_fabrics_group(void);
struct config_group *tlpcraft_claims_group(void);

/*
 * Every mkdir and store asks this first. configfs checks only file modes, and
 * only on opening, so an open file may have been handed to anyone since.
 */
static inline bool tlpcraft_configfs_permitted(void)
{
	return capable(CAP_SYS_ADMIN);
}

#endif /* MODULE_CONFIGFS_ROOT_H */
