// SPDX-License-Identifier: GPL-2.0-only
/* What the commands that read captures share. */
#include "cli/trace.h"

static const struct cli_option filter_options[] = { TRACE_FILTER_OPTIONS };

struct trace_filter *trace_filter(const struct cli_call *call, struct tlpcraft_error *error)
{
	struct trace_filter *filter = tc_filter_create();
	const char *list;

	if (!filter) {
		error_system(error, -ENOMEM, "filter");
		return NULL;
	}
	for (size_t i = 0; i < ARRAY_SIZE(filter_options); i++) {
		const char *key = filter_options[i].name;

		for (unsigned int nth = 0; (list = cli_option_nth(call, key, nth)); nth++) {
			if (tc_filter_add(filter, key, list, error)) {
				tc_filter_destroy(filter);
				return NULL;
			}
		}
	}
	return filter;
}

int trace_check_filter(struct cli_call *call, struct tlpcraft_error *error)
{
	struct trace_filter *filter = trace_filter(call, error);

	if (!filter)
		return -EINVAL;
	tc_filter_destroy(filter);
	return 0;
}

/* Returns how many TLPs there were, or a negative errno. */
static s64 walk(const struct cli_call *call, struct capture *capture, trace_visit_fn visit,
		void *context, struct tlpcraft_error *error)
{
	struct trace_filter *filter = trace_filter(call, error);
	struct trace_record record;
	int ret = -EINVAL;
	s64 count = 0;

	while (filter && (ret = tc_capture_read(capture, &record, error)) > 0) {
		count += record.type == RECORD_TLP;
		visit(context, &record,
		      record.type != RECORD_TLP || tc_filter_match(filter, &record.tlp));
	}
	if (!ret && tc_capture_skipped(capture))
		cli_warn(call, "passed over %llu frame%s of other protocols",
			 tc_capture_skipped(capture), plural(tc_capture_skipped(capture)));
	tc_filter_destroy(filter);
	tc_capture_close(capture);
	return ret ?: count;
}

int trace_walk(const struct cli_call *call, struct capture *capture, trace_visit_fn visit,
	       void *context, struct tlpcraft_error *error)
{
	return (int)min_t(s64, walk(call, capture, visit, context, error), 0);
}

int trace_walk_file(const struct cli_call *call, trace_visit_fn visit, void *context,
		    struct tlpcraft_error *error)
{
	struct capture *capture = tc_capture_open(call->argv[0], error);
	s64 count = capture ? walk(call, capture, visit, context, error) : -EINVAL;

	if (count)
		return (int)min_t(s64, count, 0);
	error_input(error, "capture-empty", "%s holds no TLP",
		    strcmp(call->argv[0], "-") ? call->argv[0] : "standard input");
	return error_fix(error, -EINVAL, "record some with -w FILE; refused requests are left out");
}

int trace_option_size(const struct cli_call *call, const char *name, u64 least, u64 most,
		      u64 *value, struct tlpcraft_error *error)
{
	int err = cli_option_count(call, name, value, error);

	if (err || !cli_option(call, name) ||
	    (is_power_of_2(*value) && *value >= least && *value <= most))
		return err;
	error_input(error, "bad-option", "--%s cannot be %s", name, cli_option(call, name));
	return error_fix(error, -EINVAL, "give a power of two from %llu to %llu", least, most);
}

void render_put_capture_keys(struct json_object *object, const struct trace_record *record)
{
	json_put_number(object, "index", record->index);
	if (record->has_time)
		json_put_number(object, "time_ns", record->time_ns);
	if (record->origin != ORIGIN_OBSERVED)
		json_put_string(object, "origin", tc_origin_name(record->origin));
	json_put_format(object, "from", TLP_ID_FMT, TLP_ID_ARGS(record->from));
	if (record->has_to)
		json_put_format(object, "to", TLP_ID_FMT, TLP_ID_ARGS(record->to));
}

const char *render_origin_note(enum record_origin origin)
{
	static const char *const caveats[NR_ORIGINS] = {
		[ORIGIN_MODEL] = "from a software fabric, in virtual time",
		[ORIGIN_SYNTHESISED] = "synthesised from our own requests, not seen on a link",
	};

	return caveats[origin];
}

const char *render_time(u64 ns, char text[RENDER_TIME_SIZE])
{
	static const char *const units[] = { "ns", "us", "ms", "s" };
	double value = (double)ns;
	size_t unit = 0;

	for (; value >= 1000 && unit < ARRAY_SIZE(units) - 1; unit++)
		value /= 1000;
	snprintf(text, RENDER_TIME_SIZE, "%.*f %s", !unit ? 0 : value < 10 ? 2 : 1, value,
		 units[unit]);
	return text;
}
