/* SPDX-License-Identifier: GPL-2.0-only */
/* What the commands that read captures share. */
#ifndef CLI_TRACE_H
#define CLI_TRACE_H

#include "cli/output.h"
#include "lib/trace/capture/capture.h"

/* Rows for a command's table of options */
#define TRACE_FILTER_OPTIONS								\
	{ "requester", 0, "ID", "only its requests and their completions; lists: A,B" },\
	{ "kind", 0, "KIND", "only this kind of TLP" },					\
	{ "tag", 0, "N[-N]", "only these tags" },					\
	{ "address", 0, "RANGE",							\
	  "only requests that touch FIRST-LAST or FIRST+BYTES, and their completions" }

#define RENDER_TIME_SIZE	32

/* Receives each record; @selected is the filter's verdict, and true for a note. */
typedef void (*trace_visit_fn)(void *context, const struct trace_record *record, bool selected);

/* The filter that the call's options ask for, or NULL. The caller destroys it. */
struct trace_filter *trace_filter(const struct cli_call *call, struct tlpcraft_error *error);
/* A &cli_command.check that tries the filter's options. */
int trace_check_filter(struct cli_call *call, struct tlpcraft_error *error);
/* Reads @capture to its end or its first fault, and closes it. */
int trace_walk(const struct cli_call *call, struct capture *capture, trace_visit_fn visit,
	       void *context, struct tlpcraft_error *error);
/* The same for the file that the call's argument names, which must hold a TLP. */
int trace_walk_file(const struct cli_call *call, trace_visit_fn visit, void *context,
		    struct tlpcraft_error *error);
/* An option that is a power of two from @least to @most; *@value stays if it is not given. */
int trace_option_size(const struct cli_call *call, const char *name, u64 least, u64 most,
		      u64 *value, struct tlpcraft_error *error);
/* Adds index, and what the capture tells of time_ns, origin, from and to. */
void render_put_capture_keys(struct json_object *object, const struct trace_record *record);
/* What a reader must know about TLPs of this origin, or NULL. */
const char *render_origin_note(enum record_origin origin);
/* Three or four digits and a unit: "840 ns", "12.5 us". */
const char *render_time(u64 ns, char text[RENDER_TIME_SIZE]);

#endif /* CLI_TRACE_H */
