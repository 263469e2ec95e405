// SPDX-License-Identifier: GPL-2.0-only
/* Showing a driver trace, live or from a file. */
#include "cli/watch/activity.h"
#include "cli/place.h"

int cli_activities_begin(struct cli_activities *activities, struct cli_call *call,
			 struct tlpcraft_error *error)
{
	const struct register_block *map;
	int err = cli_map(call->flags.map, &map, error);

	if (!err)
		*activities = (struct cli_activities){
			.call = call,
			.printer = { stdout, map, call->flags.explain },
			.script.map = map,
		};
	return err;
}

/* A map does not say which function it is for. */
static void check_map(struct cli_activities *activities, const struct activity *access)
{
	char first[DEVICE_TEXT_SIZE], second[DEVICE_TEXT_SIZE];

	if (!activities->printer.map || !access->in_bar || activities->warned)
		return;
	if (!activities->named.in_bar)
		activities->named = *access;
	if (activities->named.id == access->id)
		return;
	activities->warned = true;
	cli_warn(activities->call, "--map names the BARs of both %s and %s; choose with --device",
		 render_activity_device(&activities->named, first),
		 render_activity_device(access, second));
}

/* An access counts once, if the filter selects its request or its completion. True if it did. */
bool cli_activities_count(struct cli_activities *activities, const struct trace_record *record,
			  bool selected)
{
	bool again = activities->selected && tc_record_is_completion(record);

	activities->selected = selected;
	activities->tally = activities->tally ?: cli_need(calloc(1, sizeof(*activities->tally)));
	if (!selected || again)
		return false;
	check_map(activities, record->activity);
	tc_tally_add(activities->tally, record->activity);
	return true;
}

/* Counts it too. Only -q has a line for each TLP. */
void cli_activities_show(struct cli_activities *activities, const struct trace_record *record,
			 bool selected)
{
	bool counted = cli_activities_count(activities, record, selected);
	struct cli_call *call = activities->call;

	if (activities->script.out) {
		if (counted)
			render_activity_script(&activities->script, record->activity);
		return;
	}
	if (counted && cli_wants_json(call))
		cli_emit(call, render_activity_json(record->activity, activities->printer.map));
	if (selected && cli_wants_text(call) && call->flags.quiet)
		render_wire(stdout, record);
	else if (counted && cli_wants_text(call))
		render_activity(&activities->printer, record->activity);
}

void cli_activities_sum_up(struct cli_activities *activities, bool as_text)
{
	struct cli_call *call = activities->call;

	activities->tally = activities->tally ?: cli_need(calloc(1, sizeof(*activities->tally)));
	tc_tally_sort(activities->tally);
	if (cli_wants_json(call))
		cli_emit(call, render_tally_json(activities->tally, activities->printer.map));
	if (cli_wants_text(call) && as_text)
		render_tally(stdout, activities->tally, activities->printer.map);
}
