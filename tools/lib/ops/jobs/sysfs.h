/* SPDX-License-Identifier: GPL-2.0-only */
/* What the jobs need of Linux: the files through which it resets, removes and rescans. */
#ifndef LIB_OPS_JOBS_SYSFS_H
#define LIB_OPS_JOBS_SYSFS_H

#include "lib/base/error.h"

/* The driver that holds a claimed function */
#define CLAIM_DRIVER	"tlpcraft"

bool tc_sysfs_has(const struct tlpcraft_function *function, const char *file);
bool tc_sysfs_is_vf_of(const struct tlpcraft_function *vf, const struct tlpcraft_function *pf);
/* The file's first line; "" if it cannot be read. */
void tc_sysfs_get(const struct tlpcraft_function *function, const char *file, char *text,
		  size_t size);
int tc_sysfs_put(const struct tlpcraft_function *function, const char *file, const char *text,
		 struct tlpcraft_error *error);
/* Gives the function to the driver @override, from whichever has it. */
int tc_sysfs_rebind(const struct tlpcraft_function *function, const char *override,
		    struct tlpcraft_error *error);
int tc_sysfs_rescan_bus(u32 domain, u8 bus, struct tlpcraft_error *error);
int tc_sysfs_rescan_all(struct tlpcraft_error *error);

/* Between these, a signal waits, so that it cannot leave a job half done. They do not nest. */
void tc_signals_hold(void);
void tc_signals_release(void);

#endif /* LIB_OPS_JOBS_SYSFS_H */
