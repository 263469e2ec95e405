/* SPDX-License-Identifier: GPL-2.0-only */
/* The module's targets by name: the host, and every fabric that is live. */
#ifndef MODULE_REGISTRY_H
#define MODULE_REGISTRY_H

#include <linux/kref.h>
#include <linux/list.h>
#include <linux/mutex.h>

#include "target/target.h"

/**
 * struct tlpcraft_backend - a target under its name
 * @name: what TARGET and a request's "backend" file call it
 * @target: what answers; NULL once it has been unregistered
 * @lock: held around each operation on a fabric. The host locks its functions.
 * @ref: one for the registry, and one for each user who waits for @lock or has it
 * @node: in the registry
 * @serial: rises with each registration, so that a listing can resume
 */
struct tlpcraft_backend {
	char name[TLPCRAFT_NAME_SIZE];
	struct tlpcraft_target *target;
	struct mutex lock;	/* also guards @target */
	struct kref ref;
	struct list_head node;
	u64 serial;
};

int tlpcraft_backend_check_name(const char *name);
struct tlpcraft_backend *tlpcraft_backend_register(const char *name,
						   struct tlpcraft_target *target);
void tlpcraft_backend_unregister(struct tlpcraft_backend *backend);

struct tlpcraft_backend *tlpcraft_backend_acquire(const char *name);
void tlpcraft_backend_release(struct tlpcraft_backend *backend);
int tlpcraft_backend_list(u64 *cursor, struct tlpcraft_reply *reply);

static inline bool tlpcraft_backend_is_host(const struct tlpcraft_backend *backend)
{
	return !backend->serial;
}

#endif /* MODULE_REGISTRY_H */
