// SPDX-License-Identifier: GPL-2.0-only
/* Reading and changing the settings of a fabric's functions. */
#include "fabric/fabric.h"
#include "lib/target/handle.h"

/* The most that the key "advance" takes: 100 s */
#define MAX_ADVANCE_NS	100000000000ULL

/* Settings take effect in order with requests, so those that are queued go first. */
static int prepare(struct tlpcraft *tc, struct tlpcraft_error *error)
{
	if (tc_handle_is_fabric(tc))
		return tlpcraft_flush(tc, error);

	tc_error_input(error, "fabric-only", "only a fabric's functions have settings");
	return tc_error_fix(error, -EOPNOTSUPP,
			    "use -t sim, or -t NAME for a fabric in the module");
}

int tlpcraft_get(struct tlpcraft *tc, const struct tlpcraft_function *function, const char *key,
		 tlpcraft_setting_fn show, void *context, struct tlpcraft_error *error)
{
	const struct tlpcraft_record *record;
	int err = prepare(tc, error);

	if (err)
		return err;
	err = tc->target->ops->get(tc->target, function->index, key, tc_handle_empty_reply(tc));
	if (err < 0)
		return tc_handle_result(tc, err, error);

	tlpcraft_for_each_record(record, tc->reply.buffer, tc->reply.used) {
		char *value = (char *)record->payload;
		const char *name;

		if (record->type != TLPCRAFT_A_SETTING)
			continue;
		name = strsep(&value, "=");
		show(context, name, value ?: "");
	}
	return 0;
}

int tlpcraft_set(struct tlpcraft *tc, const struct tlpcraft_function *function, const char *key,
		 const char *value, struct tlpcraft_error *error)
{
	int err = prepare(tc, error);

	if (err)
		return err;
	tlpcraft_refresh(tc);
	err = tc->target->ops->set(tc->target, function->index, key, value,
				   tc_handle_empty_reply(tc));
	return tc_handle_result(tc, err, error);
}

int tc_handle_pass_time(struct tlpcraft *tc, u64 ns, struct tlpcraft_error *error)
{
	const struct tlpcraft_function root = { .index = FABRIC_ROOT };
	char text[TLPCRAFT_NAME_SIZE];
	int err;

	do {
		u64 step = min_t(u64, ns, MAX_ADVANCE_NS);

		scnprintf(text, sizeof(text), "%lluns", step);
		err = tlpcraft_set(tc, &root, "advance", text, error);
		ns -= step;
	} while (!err && ns);
	return err;
}
