/* SPDX-License-Identifier: GPL-2.0-only */
/* Showing a driver trace, live or from a file, in the form that the call asks for. */
#ifndef CLI_WATCH_ACTIVITY_H
#define CLI_WATCH_ACTIVITY_H

#include "cli/trace.h"
#include "render/activity/activity.h"

/**
 * struct cli_activities - a driver trace on its way to standard output
 * @call: the call
 * @printer: for lines
 * @script: for --script, which sets its stream
 * @tally: what has been counted, or NULL; release it with free()
 * @selected: the last request was, so its completion adds nothing
 * @named: the first access to a BAR, whose function --map is taken to be for
 * @warned: the user has been told that there are others
 * @misfit: the user has been told of a function that the map is not for
 */
struct cli_activities {
	struct cli_call *call;
	struct activity_printer printer;
	struct script_printer script;
	struct tally *tally;
	bool selected;
	struct activity named;
	bool warned;
	bool misfit;
};

int cli_activities_begin(struct cli_activities *activities, struct cli_call *call,
			 struct tlpcraft_error *error);
void cli_activities_add(struct cli_activities *activities, const struct activity *activity);
bool cli_activities_count(struct cli_activities *activities, const struct trace_record *record,
			  bool selected);
void cli_activities_show(struct cli_activities *activities, const struct trace_record *record,
			 bool selected);
void cli_activities_sum_up(struct cli_activities *activities, bool as_text);

#endif /* CLI_WATCH_ACTIVITY_H */
