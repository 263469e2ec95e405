// SPDX-License-Identifier: GPL-2.0-only
/* Filling in a struct tlpcraft_error. */
#include "lib/base/error.h"
#include "target/reason.h"

int tc_error_set(struct tlpcraft_error *error, int err, enum tlpcraft_severity severity,
		 const char *reason, const char *format, ...)
{
	va_list args;

	error->severity = severity;
	error->reason = reason;
	error->fix[0] = '\0';
	va_start(args, format);
	vsnprintf(error->message, sizeof(error->message), format, args);
	va_end(args);
	return err;
}

int tc_error_system(struct tlpcraft_error *error, int err, const char *what)
{
	if (err != -ENOENT && err != -EISDIR && err != -ENOTDIR)
		return tc_error_set(error, err, TLPCRAFT_DENIED, "system", "%s: %s", what,
				    strerror(-err));

	tc_error_set(error, err, TLPCRAFT_BAD_INPUT, "no-such-file", "%s: %s", what,
		     strerror(-err));
	return tc_error_fix(error, err, "check the path");
}

int tc_error_cause(struct tlpcraft_error *error, int err, enum tlpcraft_severity severity,
		   const struct tlpcraft_cause *cause)
{
	error->severity = severity;
	error->reason = tlpcraft_reason_name(cause->reason);
	tlpcraft_cause_message(cause, error->message, sizeof(error->message));
	tlpcraft_cause_fix(cause, error->fix, sizeof(error->fix));
	return err;
}

int tc_error_fix(struct tlpcraft_error *error, int err, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	vsnprintf(error->fix, sizeof(error->fix), format, args);
	va_end(args);
	return err;
}

int tc_error_at(struct tlpcraft_error *error, int err, const char *format, ...)
{
	char place[sizeof(error->message)], message[sizeof(error->message)];
	va_list args;

	va_start(args, format);
	vsnprintf(place, sizeof(place), format, args);
	va_end(args);
	memcpy(message, error->message, sizeof(message));
	scnprintf(error->message, sizeof(error->message), "%s: %s", place, message);
	return err;
}
