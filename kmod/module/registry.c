// SPDX-License-Identifier: GPL-2.0-only
/* The module's targets by name: the host, and every fabric that is live. */
#include <linux/err.h>

#include "host/host.h"
#include "module/registry.h"

static struct tlpcraft_backend host = {
	.name = TLPCRAFT_HOST,
	.target = &host_target,
};

/* Guards the three below. Never held while waiting for a fabric. */
static DEFINE_MUTEX(registry_lock);
static LIST_HEAD(fabrics);
static unsigned int nr_fabrics;
static u64 last_serial;

static struct tlpcraft_backend *find_fabric(const char *name)
{
	struct tlpcraft_backend *backend;

	lockdep_assert_held(&registry_lock);
	list_for_each_entry(backend, &fabrics, node)
		if (!strcmp(backend->name, name))
			return backend;
	return NULL;
}

static void backend_free(struct kref *ref)
{
	struct tlpcraft_backend *backend = container_of(ref, struct tlpcraft_backend, ref);

	mutex_destroy(&backend->lock);
	kfree(backend);
}

/**
 * tlpcraft_backend_check_name() - tell whether a fabric may have a name
 * @name: letters, digits, '-', '_' and '.'; not one that the command keeps for itself
 *
 * Return: 0, -ENAMETOOLONG or -EINVAL.
 */
int tlpcraft_backend_check_name(const char *name)
{
	static const char * const reserved[] = { TLPCRAFT_HOST, "sim", "sysfs", "dump" };

	if (strlen(name) >= TLPCRAFT_NAME_SIZE)
		return -ENAMETOOLONG;
	if (!*name || match_string(reserved, ARRAY_SIZE(reserved), name) >= 0)
		return -EINVAL;
	for (; *name; name++)
		if (!isascii(*name) || !(isalnum(*name) || strchr("-_.", *name)))
			return -EINVAL;
	return 0;
}

static int add_fabric(struct tlpcraft_backend *backend)
{
	if (find_fabric(backend->name))
		return -EEXIST;
	if (nr_fabrics == TLPCRAFT_MAX_FABRICS)
		return -ENOSPC;
	backend->serial = ++last_serial;
	list_add_tail(&backend->node, &fabrics);
	nr_fabrics++;
	return 0;
}

/**
 * tlpcraft_backend_register() - make a fabric reachable by name
 * @name: its name
 * @target: the fabric, which on success belongs to the registry
 *
 * Return: what to give to tlpcraft_backend_unregister(), or an ERR_PTR().
 */
struct tlpcraft_backend *tlpcraft_backend_register(const char *name,
						   struct tlpcraft_target *target)
{
	struct tlpcraft_backend *backend;
	int err;

	err = tlpcraft_backend_check_name(name);
	if (err)
		return ERR_PTR(err);

	backend = kzalloc(sizeof(*backend), GFP_KERNEL_ACCOUNT);
	if (!backend)
		return ERR_PTR(-ENOMEM);
	strscpy(backend->name, name, sizeof(backend->name));
	backend->target = target;
	mutex_init(&backend->lock);
	kref_init(&backend->ref);

	mutex_lock(&registry_lock);
	err = add_fabric(backend);
	mutex_unlock(&registry_lock);
	if (err) {
		kref_put(&backend->ref, backend_free);
		return ERR_PTR(err);
	}
	return backend;
}

/**
 * tlpcraft_backend_unregister() - wait for the operation under way, and free a fabric
 * @backend: from tlpcraft_backend_register()
 *
 * Whoever is still waiting for the fabric learns that it is gone.
 */
void tlpcraft_backend_unregister(struct tlpcraft_backend *backend)
{
	mutex_lock(&registry_lock);
	list_del(&backend->node);
	nr_fabrics--;
	mutex_unlock(&registry_lock);

	mutex_lock(&backend->lock);
	backend->target->ops->release(backend->target);
	backend->target = NULL;
	tlpcraft_backend_release(backend);
}

/**
 * tlpcraft_backend_acquire() - find a target and lock it
 * @name: its name
 *
 * The target's operations may be called until tlpcraft_backend_release().
 *
 * Return: the backend, ERR_PTR(-ENODEV) or ERR_PTR(-EINTR).
 */
struct tlpcraft_backend *tlpcraft_backend_acquire(const char *name)
{
	struct tlpcraft_backend *backend;

	if (!strcmp(name, host.name))
		return &host;

	mutex_lock(&registry_lock);
	backend = find_fabric(name);
	if (backend)
		kref_get(&backend->ref);
	mutex_unlock(&registry_lock);
	if (!backend)
		return ERR_PTR(-ENODEV);

	if (mutex_lock_interruptible(&backend->lock)) {
		kref_put(&backend->ref, backend_free);
		return ERR_PTR(-EINTR);
	}
	if (!backend->target) {
		tlpcraft_backend_release(backend);
		return ERR_PTR(-ENODEV);
	}
	return backend;
}

void tlpcraft_backend_release(struct tlpcraft_backend *backend)
{
	if (tlpcraft_backend_is_host(backend))
		return;
	mutex_unlock(&backend->lock);
	kref_put(&backend->ref, backend_free);
}

/* False if the reply is full. */
static bool list_one(const struct tlpcraft_backend *backend, u64 *cursor,
		     struct tlpcraft_reply *reply)
{
	if (backend->serial < *cursor)
		return true;
	if (tlpcraft_reply_put(reply, TLPCRAFT_A_TARGET, backend->name, strlen(backend->name) + 1))
		return false;
	*cursor = backend->serial + 1;
	return true;
}

/**
 * tlpcraft_backend_list() - append a TARGET record for each target that fits
 * @cursor: where to go on; at first 0
 * @reply: receives the records
 *
 * Return: 1 if more are left, else 0.
 */
int tlpcraft_backend_list(u64 *cursor, struct tlpcraft_reply *reply)
{
	struct tlpcraft_backend *backend;
	bool fits = list_one(&host, cursor, reply);

	mutex_lock(&registry_lock);
	list_for_each_entry(backend, &fabrics, node)
		fits = fits && list_one(backend, cursor, reply);
	mutex_unlock(&registry_lock);
	return !fits;
}
