/* SPDX-License-Identifier: GPL-2.0-only */
/* The module's part in a watch. */
#ifndef LIB_TARGET_WATCH_H
#define LIB_TARGET_WATCH_H

#include "lib/target/handle.h"

/* The watch lasts until @fd is closed. Its events bear @number. */
struct watch_file {
	int fd;
	u32 number;
};

int tc_watch_check_target(enum target_type type, struct tlpcraft_error *error);
int tc_watch_file_open(struct watch_file *file, struct tlpcraft *tc,
		       const struct tlpcraft_function *function, struct tlpcraft_error *error);
int tc_watch_file_start(const struct watch_file *file, const struct tlpcraft_function *function,
			struct tlpcraft_error *error);
int tc_watch_refuse_unreachable(const struct tlpcraft_function *function,
				struct tlpcraft_error *error);

#endif /* LIB_TARGET_WATCH_H */
