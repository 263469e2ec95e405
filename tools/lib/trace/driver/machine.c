// SPDX-License-Identifier: GPL-2.0-only
/* The functions and BARs that a driver trace has shown. */
#include "lib/trace/driver/machine.h"

void tc_machine_free(struct machine *machine)
{
	if (!machine)
		return;
	tc_mappings_clear(machine);
	for (size_t id = 0; id < SZ_64K; id++)
		free(machine->layouts[id]);
	free(machine);
}

/* Returns NULL if memory is short. */
struct layout *tc_machine_layout(struct machine *machine, u16 id)
{
	if (!machine->layouts[id])
		machine->layouts[id] = calloc(1, sizeof(struct layout));
	machine->failed |= !machine->layouts[id];
	return machine->layouts[id];
}

static bool displaces(const struct machine_bar *bar, const struct machine_bar *old)
{
	if (bar->id == old->id && bar->number == old->number)
		return true;
	return bar->size && !bar->unsized && !old->unsized && bar->io == old->io &&
	       (bar->start - old->start < old->size || old->start - bar->start < bar->size);
}

/* With a size of 0, the BAR has no address any more. */
void tc_machine_set_bar(struct machine *machine, const struct machine_bar *bar)
{
	for (unsigned int i = machine->nr_bars; i--;)
		if (displaces(bar, &machine->bars[i]))
			machine->bars[i] = machine->bars[--machine->nr_bars];
	if (bar->size && machine->nr_bars < MACHINE_MAX_BARS)
		machine->bars[machine->nr_bars++] = *bar;
}

/* Another function may get its ID, and its addresses. */
void tc_machine_forget(struct machine *machine, u16 id)
{
	for (u8 number = 0; number <= ACTIVITY_ROM; number++)
		tc_machine_set_bar(machine, &(struct machine_bar){ .id = id, .number = number });
	free(machine->layouts[id]);
	machine->layouts[id] = NULL;
}

static bool holds(const struct machine_bar *bar, u64 start, bool io)
{
	return start - bar->start < bar->size && bar->io == io;
}

/* Of BARs whose sizes are not known, the nearest below. The others never overlap. */
const struct machine_bar *tc_machine_find_bar(struct machine *machine, u64 start, bool io)
{
	const struct machine_bar *bar = &machine->bars[machine->recent], *found = NULL;

	/* A driver keeps to one BAR for long stretches. */
	if (machine->recent < machine->nr_bars && holds(bar, start, io) && !bar->unsized)
		return bar;
	for (unsigned int i = 0; i < machine->nr_bars; i++) {
		bar = &machine->bars[i];
		if (!holds(bar, start, io))
			continue;
		machine->recent = i;
		if (!bar->unsized)
			return bar;
		if (!found || bar->start > found->start)
			found = bar;
	}
	return found;
}

/* For an access whose address is still the source's */
void tc_machine_place(const struct machine_bar *bar, struct activity *access)
{
	access->has_device = true;
	access->id = bar->id;
	access->in_bar = true;
	access->bar = bar->number;
	access->space = bar->io ? SPACE_IO : SPACE_MEMORY;
	access->offset = access->address - bar->start;
	access->address = bar->address + access->offset;
}

/* Learns from @activity, and adds what is known of it. */
void tc_machine_follow(struct machine *machine, struct activity *activity)
{
	struct layout *layout;

	activity->domain = machine->domain;
	tc_mappings_follow(machine, activity);
	if (!activity->has_device || !tc_activity_is_access(activity))
		return;
	layout = tc_machine_layout(machine, activity->id);
	if (layout)
		tc_layout_follow(layout, activity);
}
