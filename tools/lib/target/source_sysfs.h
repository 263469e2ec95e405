/* SPDX-License-Identifier: GPL-2.0-only */
/* A function's files in sysfs. Each name begins with a slash, or is "" for the directory. */
#ifndef LIB_TARGET_SOURCE_SYSFS_H
#define LIB_TARGET_SOURCE_SYSFS_H

#include <limits.h>

#include "lib/target/source.h"
#include "target/force.h"

#define SYSFS_DEVICES	"/sys/bus/pci/devices"
#define SYSFS_PATH_SIZE	sizeof(SYSFS_DEVICES "/ffffffff:ff:1f.7/secondary_bus_number")
#define SYSFS_RESOURCES	(TLPCRAFT_VF_RESOURCES + TLPCRAFT_NR_BARS)

/* source_sysfs.c */
const char *tc_sysfs_path(const struct source_entry *entry, const char *file,
			  char path[SYSFS_PATH_SIZE]);
int tc_sysfs_numbers(const struct source_entry *entry, const char *name, u64 *numbers,
		     unsigned int count);
int tc_sysfs_resources(const struct source_entry *entry, struct tlpcraft_bar *bars, size_t count);
const char *tc_sysfs_link(const struct source_entry *entry, const char *link, unsigned int up,
			  char target[PATH_MAX]);

/* source_sysfs_guard.c */
bool tc_sysfs_admit(struct source *source, const struct source_entry *entry,
		    const struct tlpcraft_batch *batch, const struct tlp *write,
		    struct tlpcraft_cause *cause);

#endif /* LIB_TARGET_SOURCE_SYSFS_H */
