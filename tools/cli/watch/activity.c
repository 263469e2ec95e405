// SPDX-License-Identifier: GPL-2.0-only
/* Showing a driver trace, live or from a file. */
#include "cli/access/place.h"
#include "cli/watch/activity.h"
#include "lib/regs/map.h"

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

static void warn_of_misfit(struct cli_activities *activities, const struct activity *access)
{
	char device[DEVICE_TEXT_SIZE], devices[MAP_DEVICES_SIZE];

	if (activities->misfit)
		return;
	activities->misfit = true;
	cli_warn(activities->call, "the map is for %s, so it names nothing in functions such as %s",
		 tc_map_devices(activities->printer.map, devices),
		 render_activity_device(access, device));
}

/* Either the map or the trace may lack the IDs, and the map then names every function's BARs. */
static void check_map(struct cli_activities *activities, const struct activity *access)
{
	char first[DEVICE_TEXT_SIZE], second[DEVICE_TEXT_SIZE];
	enum map_fit fit;

	if (!activities->printer.map || !access->in_bar || access->block)
		return;
	fit = tc_map_fit(activities->printer.map, access->ids, access->class_code);
	if (fit == MAP_DOES_NOT_FIT)
		warn_of_misfit(activities, access);
	if (fit != MAP_MAY_FIT || activities->warned)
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

/* Only after cli_activities_count() has made the tally. */
void cli_activities_add(struct cli_activities *activities, const struct activity *activity)
{
	check_map(activities, activity);
	tc_tally_add(activities->tally, activity);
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
	cli_activities_add(activities, record->activity);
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
