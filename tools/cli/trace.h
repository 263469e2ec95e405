/* SPDX-License-Identifier: GPL-2.0-only */
/* What the commands that read captures share. */
#ifndef CLI_TRACE_H
#define CLI_TRACE_H

#include "cli/command.h"
#include "lib/trace/capture/capture.h"
#include "lib/trace/filter.h"
#include "render/trace/trace.h"

/* Rows for a command's table of options */
#define TRACE_FILTER_OPTIONS								\
	{ "requester", 0, "ID", "only its requests and their completions; lists: A,B" },\
	{ "device", 0, "ID", "only what it sends or is known to receive" },		\
	{ "kind", 0, "KIND", "only this kind of TLP" },					\
	{ "tag", 0, "N[-N]", "only these tags" },					\
	{ "address", 0, "RANGE",							\
	  "only requests that touch FIRST-LAST or FIRST+BYTES, and their completions" }

/* Receives each record; @selected says that it matches the filter. */
typedef void (*trace_visit_fn)(void *context, const struct trace_record *record, bool selected);

struct trace_filter *cli_trace_filter(const struct cli_call *call, struct tlpcraft_error *error);
bool cli_trace_has_filter(const struct cli_call *call);
int cli_trace_check_filter(struct cli_call *call, struct tlpcraft_error *error);
s64 cli_trace_walk(const struct cli_call *call, struct capture *capture, bool as_recorded,
		   trace_visit_fn visit, void *context, struct tlpcraft_error *error);
int cli_trace_walk_file(const struct cli_call *call, trace_visit_fn visit, capture_absorb_fn absorb,
			void *context, struct tlpcraft_error *error);
int cli_trace_option_size(const struct cli_call *call, const char *name, u64 least, u64 most,
			  u64 *value, struct tlpcraft_error *error);

#endif /* CLI_TRACE_H */
