// SPDX-License-Identifier: GPL-2.0-only
/* What a driver did, as JSON. Documentation/watch.rst lists the keys. */
#include "render/activity/activity.h"
#include "target/claim.h"

static void put_device(struct json_object *object, const struct activity *activity)
{
	if (activity->has_device)
		render_put_function(object, "device", activity->domain, activity->id);
}

static void put_place(struct json_object *object, const struct activity *access,
		      const struct register_block *map)
{
	char names[ACTIVITY_WORDS_SIZE];

	render_put_string(object, "space", tc_space_names[access->space]);
	if (access->in_bar)
		render_put_number(object, "bar", access->bar);
	if (access->in_bar || access->space == SPACE_CONFIG)
		render_put_format(object, "offset", "0x%llx", access->offset);
	if (access->space != SPACE_CONFIG)
		render_put_format(object, "address", "0x%llx", access->address);
	if (tc_activity_is_access(access) &&
	    render_activity_registers(access, map, names, sizeof(names)))
		render_put_string(object, "register", names);
}

static void put_vector(struct json_object *object, const struct activity *interrupt, u64 count)
{
	if (interrupt->has_device) {
		render_put_string(object, "mode", tlpcraft_irq_name(interrupt->msix ?
				  TLPCRAFT_IRQ_MSIX : TLPCRAFT_IRQ_MSI));
		render_put_number(object, "vector", interrupt->vector);
	}
	render_put_number(object, "count", count);
}

static void put_access(struct json_object *object, const struct activity *access,
		       const struct register_block *map)
{
	char room[HEX_TEXT_SIZE];
	const char *caller = tc_activity_text(access, room);

	put_place(object, access, map);
	if (access->kind == ACTIVITY_OPAQUE)
		return;
	render_put_string(object, "direction", tc_activity_names[access->kind]);
	if (!access->guessed)
		render_put_number(object, "size", access->size);
	render_put_format(object, "value", "0x%0*llx", 2 * (int)access->size, access->value);
	if (access->unanswered)
		render_put_bool(object, "unanswered", true);
	if (access->mapping_size)
		render_put_format(object, "mapping", "0x%llx", access->mapping);
	if (*caller)
		render_put_string(object, "caller", caller);
}

static void put_mapping(struct json_object *object, const struct activity *mapping)
{
	render_put_string(object, "action", tc_activity_names[mapping->kind]);
	render_put_format(object, "address", "0x%llx", mapping->address);
	render_put_number(object, "size", mapping->size);
	render_put_string(object, "direction", tc_direction_names[mapping->direction]);
}

static void put_tlp(struct json_object *object, const struct activity *activity)
{
	struct activity_tlps tlps;
	struct json_object *packet;

	tc_activity_tlps(activity, &tlps);
	if (!tlps.count || activity->guessed)
		return;
	packet = render_result("tlp");
	render_put_tlp(packet, tlps.tlp);
	render_put_string(object, "origin", "reconstructed");
	render_put(object, "tlp", packet);
}

struct json_object *render_activity_json(const struct activity *activity,
					 const struct register_block *map)
{
	static const char *const types[NR_ACTIVITY_KINDS] = {
		[ACTIVITY_READ] = "access", [ACTIVITY_WRITE] = "access",
		[ACTIVITY_OPAQUE] = "access", [ACTIVITY_INTERRUPT] = "interrupt",
		[ACTIVITY_MAP] = "mapping", [ACTIVITY_UNMAP] = "mapping",
		[ACTIVITY_MARK] = "mark", [ACTIVITY_LOST] = "lost",
	};
	struct json_object *object = render_result(types[activity->kind]);

	put_device(object, activity);
	if (activity->kind == ACTIVITY_INTERRUPT)
		put_vector(object, activity, 1);
	else if (activity->kind == ACTIVITY_MAP || activity->kind == ACTIVITY_UNMAP)
		put_mapping(object, activity);
	else if (activity->kind < ACTIVITY_MARK)
		put_access(object, activity, map);
	else if (activity->text[0])
		render_put_string(object, "text", activity->text);
	if (activity->kind == ACTIVITY_LOST && activity->size)
		render_put_number(object, "count", activity->size);
	if (activity->has_time)
		render_put_time(object, activity->time_ns);
	put_tlp(object, activity);
	return object;
}

/* @tally has been sorted. */
struct json_object *render_tally_json(const struct tally *tally, const struct register_block *map)
{
	struct json_object *object = render_result("tally"), *registers, *vectors, *entry;

	render_put_number(object, "accesses", tc_tally_accesses(tally));
	render_put_number(object, "interrupts", tally->kinds[ACTIVITY_INTERRUPT]);
	render_put_number(object, "mappings", tally->kinds[ACTIVITY_MAP]);
	render_put_number(object, "gaps", tally->kinds[ACTIVITY_LOST]);
	render_put_number(object, "lost", tally->lost);
	render_put_number(object, "unlisted", tally->unlisted);
	registers = render_put_array(object, "registers");
	vectors = render_put_array(object, "vectors");
	for (const struct tally_row *row = tally->rows; row < tally->rows + tally->nr_rows; row++) {
		if (row->first->kind == ACTIVITY_INTERRUPT) {
			entry = render_append(vectors);
			put_device(entry, row->first);
			put_vector(entry, row->first, row->writes);
		} else if (row < tally->rows + ACTIVITY_BUSIEST) {
			entry = render_append(registers);
			put_device(entry, row->first);
			put_place(entry, row->first, map);
			render_put_number(entry, "reads", row->reads);
			render_put_number(entry, "writes", row->writes);
		}
	}
	return object;
}
