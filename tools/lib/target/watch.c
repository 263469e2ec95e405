// SPDX-License-Identifier: GPL-2.0-only
/* The module's part in a watch. */
#include <unistd.h>

#include "lib/target/transport.h"
#include "lib/target/watch.h"

int tc_watch_check_target(enum target_type type, struct tlpcraft_error *error)
{
	if (type == TARGET_HOST)
		return 0;
	tc_error_input(error, "host-only",
		       "only this machine's own functions have drivers to watch");
	return tc_error_fix(error, -EOPNOTSUPP, "%s", type == TARGET_SYSFS || type == TARGET_DUMP ?
			    "load the module, and use -t host" :
			    "use -t host; on a fabric, --trace and -w show every TLP");
}

int tc_watch_file_open(struct watch_file *file, struct tlpcraft *tc,
		       const struct tlpcraft_function *function, struct tlpcraft_error *error)
{
	int err = tc_watch_check_target(tc->type, error) ?: tlpcraft_flush(tc, error);
	const struct tlpcraft_cause *cause;
	const u32 *number;
	const s32 *fd;

	if (err)
		return err;
	err = tc_netlink_watch(tc->target, function, tc_handle_empty_reply(tc));
	if (err < 0)
		return tc_handle_result(tc, err, error);
	cause = tc_handle_find_record(tc, TLPCRAFT_A_CAUSE, sizeof(*cause));
	if (cause)
		return tc_error_cause(error, -EPERM, TLPCRAFT_DENIED, cause);
	number = tc_handle_find_record(tc, TLPCRAFT_A_INDEX, sizeof(*number));
	fd = tc_handle_find_record(tc, TLPCRAFT_A_FD, sizeof(*fd));
	if (!number || !fd)
		return tc_error_system(error, -EPROTO, "the reply about the watch");
	*file = (struct watch_file){ *fd, *number };
	return 0;
}

int tc_watch_refuse_unreachable(const struct tlpcraft_function *function,
				struct tlpcraft_error *error)
{
	char name[DEVICE_TEXT_SIZE];

	tc_error_input(error, "no-such-device", "no root bus leads to %s",
		       tc_device_text(function, name));
	return tc_error_fix(error, -ENODEV, "see the functions with: tlpcraft list");
}

int tc_watch_file_start(const struct watch_file *file, const struct tlpcraft_function *function,
			struct tlpcraft_error *error)
{
	if (TEMP_FAILURE_RETRY(write(file->fd, "1", 1)) > 0)
		return 0;
	if (errno == EBUSY) {
		tc_error_set(error, 0, TLPCRAFT_DENIED, "bus-wrapped",
			     "another driver has put its own config operations on a bus");
		return tc_error_fix(error, -EBUSY, "if that is aer_inject: rmmod aer_inject");
	}
	if (errno == ENOSPC) {
		tc_error_set(error, 0, TLPCRAFT_DENIED, "no-wrapper",
			     "the module has met more kinds of host bridge than it can wrap");
		return tc_error_fix(error, -ENOSPC, "unload it, and load it again");
	}
	if (errno != ENODEV)
		return tc_error_system(error, -errno, "the watch");
	return tc_watch_refuse_unreachable(function, error);
}
