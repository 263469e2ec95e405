/* SPDX-License-Identifier: GPL-2.0-only */
/* Results on standard output; errors and warnings on standard error, after "tlpcraft: ". */
#ifndef CLI_REPORT_H
#define CLI_REPORT_H

#include "cli/call.h"

/* Takes @result over; prints it under --json, and keeps it for "expect". */
void cli_emit(struct cli_call *call, struct json_object *result);
void cli_report(struct cli_call *call, const struct tlpcraft_error *error);
void cli_report_json(struct cli_call *call, const struct tlpcraft_error *error);
void cli_report_text(const struct cli_call *call, const struct tlpcraft_error *error);
__printf(2, 3) void cli_warn(const struct cli_call *call, const char *format, ...);
/* A copy of a user's @text that is safe to print; freed with the call. */
const char *cli_printable(struct cli_call *call, const char *text);

/* Whether to build results for cli_emit(): for --json, or for the "expect" that follows. */
static inline bool cli_wants_json(const struct cli_call *call)
{
	return call->flags.json || call->expected || call->session->interactive;
}

/* Whether to print results for people, or with -q as bare values. */
static inline bool cli_wants_text(const struct cli_call *call)
{
	return !call->flags.json && !call->session->silent;
}

static inline bool cli_is_brief(const struct cli_call *call)
{
	return cli_wants_text(call) && call->flags.brief && !call->flags.quiet;
}

#endif /* CLI_REPORT_H */
