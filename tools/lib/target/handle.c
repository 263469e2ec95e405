// SPDX-License-Identifier: GPL-2.0-only
/* Opening a target by its name, and keeping its list of functions. */
#include "lib/target/handle.h"
#include "lib/target/transport.h"

/* Room for a long trace. Pages that are never filled are never allocated. */
#define REPLY_SIZE	(16UL * SZ_1M)

static bool has_scheme(const char *name, const char *scheme)
{
	size_t size = strlen(scheme);

	return !strncmp(name, scheme, size) && (!name[size] || name[size] == ':');
}

enum target_type target_type_of(const char *name)
{
	if (has_scheme(name, "sim"))
		return TARGET_SIM;
	if (has_scheme(name, "dump"))
		return TARGET_DUMP;
	if (!strcmp(name, "sysfs"))
		return TARGET_SYSFS;
	return strcmp(name, TLPCRAFT_HOST) ? TARGET_FABRIC : TARGET_HOST;
}

static struct tlpcraft_target *open_target(const char *name, enum target_type type,
					   struct tlpcraft_error *error)
{
	const char *colon = strchr(name, ':');
	const char *path = colon ? colon + 1 : NULL;

	if (!*name || (path ? !*path || type == TARGET_FABRIC : type == TARGET_DUMP)) {
		error_input(error, "bad-target", "'%s' names no target", name);
		error_fix(error, 0, "use host, a fabric's name, sim, sim:FILE, sysfs or dump:FILE");
		return NULL;
	}

	switch (type) {
	case TARGET_SIM:
		return sim_open(path, error);
	case TARGET_SYSFS:
	case TARGET_DUMP:
		return source_open(path, error);
	default:
		return netlink_open(name, error);
	}
}

/* Takes @target over, even on failure. */
struct tlpcraft *handle_create(struct tlpcraft_target *target, enum target_type type,
			       struct tlpcraft_error *error)
{
	struct tlpcraft *tc = calloc(1, sizeof(*tc));

	if (!tc) {
		target->ops->release(target);
		goto no_memory;
	}
	tc->target = target;
	tc->type = type;
	tc->reply = (struct tlpcraft_reply){ .buffer = malloc(REPLY_SIZE), .size = REPLY_SIZE };
	tc->queue = queue_create();
	if (tc->reply.buffer && tc->queue)
		return tc;

	tlpcraft_close(tc);
no_memory:
	error_system(error, -ENOMEM, "opening the target");
	return NULL;
}

struct tlpcraft *tlpcraft_open(const char *name, struct tlpcraft_error *error)
{
	enum target_type type = target_type_of(name);
	struct tlpcraft_target *target = open_target(name, type, error);

	return target ? handle_create(target, type, error) : NULL;
}

void tlpcraft_close(struct tlpcraft *tc)
{
	if (!tc)
		return;
	tc->target->ops->release(tc->target);
	queue_destroy(tc->queue);
	free(tc->places);
	free(tc->functions);
	free(tc->reply.buffer);
	free(tc);
}

struct tlpcraft_reply *handle_empty_reply(struct tlpcraft *tc)
{
	tc->reply = (struct tlpcraft_reply){ .buffer = tc->reply.buffer, .size = tc->reply.size };
	return &tc->reply;
}

/* Describes the failure of one of the target's operations. */
int handle_target_error(const struct tlpcraft *tc, int err, struct tlpcraft_error *error)
{
	const char *why = tc->reply.error ?: strerror(-err);

	switch (-err) {
	case EPERM:
	case EACCES:
		error_set(error, err, TLPCRAFT_DENIED, "no-privilege", "%s", why);
		return error_fix(error, err,
				 "run as root, or use -t sim, which needs no privilege");
	case EINVAL:
	case ERANGE:
	case ENOENT:
		return error_set(error, err, TLPCRAFT_BAD_INPUT, "rejected", "%s", why);
	case ENOTCONN:
		error_set(error, err, TLPCRAFT_DENIED, "module-not-loaded", "%s", why);
		return error_fix(error, err, "load it with: sudo modprobe tlpcraft");
	case EINTR:
		return error_set(error, err, TLPCRAFT_DENIED, "interrupted", "%s", why);
	default:
		return error_set(error, err, TLPCRAFT_DENIED, "system", "%s", why);
	}
}

static int keep_functions(struct tlpcraft *tc)
{
	size_t most = tc->nr_functions + tc->reply.used / sizeof(*tc->functions) + 1;
	struct tlpcraft_function *functions = reallocarray(tc->functions, most, sizeof(*functions));
	const struct tlpcraft_record *record;

	if (!functions)
		return -ENOMEM;
	tc->functions = functions;

	tlpcraft_for_each_record(record, tc->reply.buffer, tc->reply.used)
		if (record->type == TLPCRAFT_A_FUNCTION &&
		    tlpcraft_record_size(record) >= sizeof(*functions))
			memcpy(&functions[tc->nr_functions++], record->payload, sizeof(*functions));
	return 0;
}

static int list_functions(struct tlpcraft *tc, struct tlpcraft_error *error)
{
	u64 cursor = 0;
	int more, err = tlpcraft_flush(tc, error);

	if (err)
		return err;

	tc->nr_functions = 0;
	tc->found = NULL;
	do {
		more = tc->target->ops->list(tc->target, &cursor, handle_empty_reply(tc));
		err = more < 0 ? more : keep_functions(tc);
		if (err)
			return handle_target_error(tc, err, error);
	} while (more);

	tc->listed = true;
	return 0;
}

int tlpcraft_functions(struct tlpcraft *tc, const struct tlpcraft_function **functions,
		       struct tlpcraft_error *error)
{
	int err = tc->listed ? 0 : list_functions(tc, error);

	*functions = tc->functions;
	return err ?: tc->nr_functions;
}

void tlpcraft_refresh(struct tlpcraft *tc)
{
	tc->listed = false;
	tc->config_epoch++;
}
