// SPDX-License-Identifier: GPL-2.0-only
/* Opening a target by its name, and keeping its list of functions. */
#include "lib/target/handle.h"
#include "lib/target/transport.h"

static bool has_scheme(const char *name, const char *scheme)
{
	size_t size = strlen(scheme);

	return !strncmp(name, scheme, size) && (!name[size] || name[size] == ':');
}

enum target_type tc_target_type_of(const char *name)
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
		tc_error_input(error, "bad-target", "'%s' names no target", name);
		tc_error_fix(error, 0,
			     "use host, a fabric's name, sim, sim:FILE, sysfs or dump:FILE");
		return NULL;
	}

	switch (type) {
	case TARGET_SIM:
		return tc_sim_open(path, error);
	case TARGET_SYSFS:
	case TARGET_DUMP:
		return tc_source_open(path, error);
	default:
		return tc_netlink_open(name, error);
	}
}

static bool is_in_module(const struct tlpcraft *tc)
{
	return tc->type == TARGET_HOST || tc->type == TARGET_FABRIC;
}

/* Takes @target over, even on failure. */
struct tlpcraft *tc_handle_create(struct tlpcraft_target *target, enum target_type type,
				  struct tlpcraft_error *error)
{
	struct tlpcraft *tc = calloc(1, sizeof(*tc));

	if (!tc) {
		target->ops->release(target);
		goto no_memory;
	}
	tc->target = target;
	tc->type = type;
	tc->room = malloc(HANDLE_REPLY_SIZE);
	tc->queue = tc_queue_create();
	if (tc->room && tc->queue)
		return tc;

	tlpcraft_close(tc);
no_memory:
	tc_error_system(error, -ENOMEM, "opening the target");
	return NULL;
}

/* As tlpcraft_open(), but the first operation finds out whether the module has the target. */
struct tlpcraft *tc_handle_open(const char *name, struct tlpcraft_error *error)
{
	enum target_type type = tc_target_type_of(name);
	struct tlpcraft_target *target = open_target(name, type, error);
	struct tlpcraft *tc = target ? tc_handle_create(target, type, error) : NULL;

	if (tc)
		scnprintf(tc->name, sizeof(tc->name), "%s", name);
	return tc;
}

struct tlpcraft *tlpcraft_open(const char *name, struct tlpcraft_error *error)
{
	struct tlpcraft *tc = tc_handle_open(name, error);

	if (!tc || !is_in_module(tc))
		return tc;
	if (tc_handle_list(tc, 0, error)) {
		tlpcraft_close(tc);
		return NULL;
	}
	tlpcraft_refresh(tc);
	return tc;
}

void tlpcraft_close(struct tlpcraft *tc)
{
	if (!tc)
		return;
	tc->target->ops->release(tc->target);
	tc_queue_destroy(tc->queue);
	free(tc->rehearsed);
	free(tc->places);
	free(tc->functions);
	free(tc->room);
	free(tc);
}

static int describe_failure(const struct tlpcraft *tc, int err, struct tlpcraft_error *error)
{
	const char *why = tc->reply.error ?: strerror(-err);

	switch (-err) {
	case EPERM:
	case EACCES:
		tc_error_set(error, err, TLPCRAFT_DENIED, "no-privilege", "%s", why);
		return tc_error_fix(error, err,
				    "run as root, or use -t sim, which needs no privilege");
	case EINVAL:
	case ERANGE:
	case ENOENT:
		return tc_error_set(error, err, TLPCRAFT_BAD_INPUT, "rejected", "%s", why);
	case ENOTCONN:
		tc_error_set(error, err, TLPCRAFT_DENIED, "module-not-loaded", "%s", why);
		return tc_error_fix(error, err, "load it with: sudo modprobe tlpcraft");
	case EINTR:
		return tc_error_set(error, err, TLPCRAFT_DENIED, "interrupted", "%s", why);
	default:
		return tc_error_set(error, err, TLPCRAFT_DENIED, "system", "%s", why);
	}
}

/* Takes what one of the target's operations returned. Returns 0, or the failure. */
int tc_handle_result(struct tlpcraft *tc, int ret, struct tlpcraft_error *error)
{
	tc->answered |= ret >= 0;
	if (!tc->answered && is_in_module(tc) && (ret == -EPERM || ret == -ENODEV))
		return tc_netlink_refused(tc->target, ret, error);
	return ret < 0 ? describe_failure(tc, ret, error) : 0;
}

/* The payload of the reply's first record of @type, if that has at least @size bytes. */
const void *tc_handle_find_record(const struct tlpcraft *tc, enum tlpcraft_attr type, size_t size)
{
	const struct tlpcraft_record *record;

	tlpcraft_for_each_record(record, tc->reply.buffer, tc->reply.used)
		if (record->type == type && tlpcraft_record_size(record) >= size)
			return record->payload;
	return NULL;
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

/* Has the kept list hold at least the functions with @id. A second ID gets all of them. */
int tc_handle_list(struct tlpcraft *tc, u32 id, struct tlpcraft_error *error)
{
	u64 cursor = 0;
	int more, err;

	if (tc->listed && (tc->listed_id == id || tc->listed_id == TLPCRAFT_ANY_ID))
		return 0;
	/* Queued requests can change a list, but not one that is only being widened. */
	err = tc->listed ? 0 : tlpcraft_flush(tc, error);
	if (err)
		return err;
	tc->listed_id = tc->listed ? TLPCRAFT_ANY_ID : id;
	tc->nr_functions = 0;
	do {
		more = tc->target->ops->list(tc->target, tc->listed_id, &cursor,
					     tc_handle_empty_reply(tc));
		err = tc_handle_result(tc, more < 0 ? more : keep_functions(tc), error);
	} while (!err && more);
	tc->listed = !err;
	return err;
}

int tlpcraft_functions(struct tlpcraft *tc, const struct tlpcraft_function **functions,
		       struct tlpcraft_error *error)
{
	int err = tc_handle_list(tc, TLPCRAFT_ANY_ID, error);

	*functions = tc->functions;
	return err ?: tc->nr_functions;
}

void tlpcraft_set_wait_slice(struct tlpcraft *tc, uint64_t ns)
{
	tc->slice_ns = ns;
}

void tlpcraft_refresh(struct tlpcraft *tc)
{
	tc->listed = false;
	tc->config_epoch++;
	if (tc->type == TARGET_SYSFS)
		tc_source_refresh(tc->target);
}
