/* SPDX-License-Identifier: GPL-2.0-only */
/* Filling in a struct tlpcraft_error. Each returns the errno for its caller to return. */
#ifndef LIB_BASE_ERROR_H
#define LIB_BASE_ERROR_H

#include <tlpcraft/tlpcraft.h>

#include "tlp/platform.h"

/* Sets the message and empties the fix. */
__cold __printf(5, 6) int tc_error_set(struct tlpcraft_error *error, int err,
				       enum tlpcraft_severity severity, const char *reason,
				       const char *format, ...);

#define tc_error_input(error, reason, ...) \
	tc_error_set(error, -EINVAL, TLPCRAFT_BAD_INPUT, reason, __VA_ARGS__)

#define tc_error_interrupted(error) \
	tc_error_set(error, -EINTR, TLPCRAFT_FAILED, "interrupted", "interrupted")

/* "@what: strerror", for a negative @err. A file that is not there is bad input. */
__cold int tc_error_system(struct tlpcraft_error *error, int err, const char *what);

/* In the words of a target's refusal or remark */
int tc_error_cause(struct tlpcraft_error *error, int err, enum tlpcraft_severity severity,
		   const struct tlpcraft_cause *cause);

/* Adds the next step to an error that is already set, and returns @err. */
__printf(3, 4) int tc_error_fix(struct tlpcraft_error *error, int err, const char *format, ...);

/* Puts a place, such as "FILE:LINE", before the message, and returns @err. */
__printf(3, 4) int tc_error_at(struct tlpcraft_error *error, int err, const char *format, ...);

#endif /* LIB_BASE_ERROR_H */
