// SPDX-License-Identifier: GPL-2.0-only
/* What the commands that read captures share. */
#include "cli/trace.h"
#include "lib/trace/recording.h"

static const struct cli_option filter_options[] = { TRACE_FILTER_OPTIONS };

/* The filter that the call's options ask for, or NULL. Release it with free(). */
struct trace_filter *cli_trace_filter(const struct cli_call *call, struct tlpcraft_error *error)
{
	struct trace_filter *filter = cli_need(tc_filter_create());
	const char *list;

	for (size_t i = 0; i < ARRAY_SIZE(filter_options); i++) {
		const char *key = filter_options[i].name;

		for (unsigned int nth = 0; (list = cli_option_nth(call, key, nth)); nth++) {
			if (tc_filter_add(filter, key, list, error)) {
				free(filter);
				return NULL;
			}
		}
	}
	return filter;
}

bool cli_trace_has_filter(const struct cli_call *call)
{
	for (size_t i = 0; i < ARRAY_SIZE(filter_options); i++)
		if (cli_option(call, filter_options[i].name))
			return true;
	return false;
}

/* A &cli_command.check that tries the filter's options. */
int cli_trace_check_filter(struct cli_call *call, struct tlpcraft_error *error)
{
	struct trace_filter *filter;
	int err;

	if (!cli_trace_has_filter(call))
		return 0;
	filter = cli_trace_filter(call, error);
	err = filter ? 0 : -EINVAL;
	free(filter);
	return err;
}

struct walk {
	struct trace_filter *filter;
	trace_visit_fn visit;
	void *context;
};

static void filter_and_visit(void *context, const struct trace_record *record)
{
	const struct walk *walk = context;

	walk->visit(walk->context, record, tc_filter_match(walk->filter, record));
}

/*
 * Reads @capture to its end or first error, and closes it. Unless it is wanted @as_recorded,
 * the recorder's faults are undone. Returns how many TLPs, or an errno.
 */
s64 cli_trace_walk(const struct cli_call *call, struct capture *capture, bool as_recorded,
		   trace_visit_fn visit, void *context, struct tlpcraft_error *error)
{
	struct walk walk = { cli_trace_filter(call, error), visit, context };
	struct recording *recording = cli_need(tc_recording_create(filter_and_visit, &walk));
	char remark[CAPTURE_REMARK_SIZE];
	struct trace_record record;
	int ret = -EINVAL;
	s64 count = 0;

	while (walk.filter && (ret = tc_capture_read(capture, &record, error)) > 0) {
		count += !tc_record_is_note(&record);
		if (as_recorded)
			filter_and_visit(&walk, &record);
		else
			tc_recording_add(recording, &record);
	}
	tc_recording_finish(recording);
	if (!ret && tc_capture_remark(capture, remark))
		cli_warn(call, "%s", remark);
	free(walk.filter);
	tc_capture_close(capture);
	return ret ?: count;
}

/* The same for the file that the call names, which must hold a TLP. @absorb may be NULL. */
int cli_trace_walk_file(const struct cli_call *call, trace_visit_fn visit, capture_absorb_fn absorb,
			void *context, struct tlpcraft_error *error)
{
	struct capture *capture = tc_capture_open(call->argv[0], error);
	s64 count;

	if (!capture)
		return -EINVAL;
	tc_capture_set_absorber(capture, absorb, context);
	count = cli_trace_walk(call, capture, false, visit, context, error);
	if (count)
		return (int)min_t(s64, count, 0);
	tc_error_input(error, "capture-empty", "%s holds no TLP",
		       strcmp(call->argv[0], "-") ? call->argv[0] : "standard input");
	return tc_error_fix(error, -EINVAL,
			    "record some with -w FILE; refused requests are left out");
}

/* An option that is a power of two from @least to @most; *@value stays if it is not given. */
int cli_trace_option_size(const struct cli_call *call, const char *name, u64 least, u64 most,
			  u64 *value, struct tlpcraft_error *error)
{
	const struct settings settings = cli_settings(call);

	return tc_setting_size(&settings, name, least, most, value, error);
}
