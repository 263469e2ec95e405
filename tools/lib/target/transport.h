/* SPDX-License-Identifier: GPL-2.0-only */
/* The ways to a target. Each opener returns NULL with @error filled on failure. */
#ifndef LIB_TARGET_TRANSPORT_H
#define LIB_TARGET_TRANSPORT_H

#include "lib/base/error.h"
#include "target/target.h"

/* "host", or a fabric in the module */
struct tlpcraft_target *tc_netlink_open(const char *name, struct tlpcraft_error *error);
int tc_netlink_refused(struct tlpcraft_target *target, int err, struct tlpcraft_error *error);
int tc_netlink_watch(struct tlpcraft_target *target, const struct tlpcraft_function *function,
		     struct tlpcraft_reply *reply);

/* A fabric inside this process; the built-in one if @path is NULL */
struct tlpcraft_target *tc_sim_open(const char *path, struct tlpcraft_error *error);

/* Config space alone: that of an lspci dump, or of this machine's sysfs if @path is NULL */
struct tlpcraft_target *tc_source_open(const char *path, struct tlpcraft_error *error);
void tc_source_refresh(struct tlpcraft_target *target);

#endif /* LIB_TARGET_TRANSPORT_H */
