// SPDX-License-Identifier: GPL-2.0-only
/* The events of our module, and those of mmiotrace. */
#include "lib/ops/watch/events.h"
#include "lib/trace/driver/import.h"

/* The kernel's enum mm_io_opcode */
enum {
	MMIO_READ = 1,
	MMIO_WRITE,
	MMIO_PROBE,
};

/* 0 if the event has no such field */
u64 tc_watch_number(struct watch_stream *stream, const char *field)
{
	unsigned long long value;

	if (tep_get_field_val(NULL, stream->format, field, &stream->record, &value, 0))
		return 0;
	return value;
}

const void *tc_watch_array(struct watch_stream *stream, const char *field, size_t *size)
{
	int length = 0;
	const void *array;

	array = tep_get_field_raw(NULL, stream->format, field, &stream->record, &length, 0);
	*size = array ? length : 0;
	return array;
}

const char *tc_watch_text(struct watch_stream *stream, const char *field)
{
	size_t size;

	return tc_watch_array(stream, field, &size) ?: "";
}

void tc_watch_deliver(struct watch_stream *stream, struct activity *activity)
{
	activity->has_time = true;
	activity->time_ns = stream->record.ts;
	if (!tc_activity_is_possible(activity))
		activity->kind = ACTIVITY_OPAQUE;
	tc_machine_follow(stream->machine, activity);
	stream->callback(stream->context, activity);
}

/* A root port makes all ones of Unsupported Request, and only a VF has that for its Vendor ID. */
static bool shows_absence(struct machine *machine, const struct activity *access)
{
	const struct layout *layout = machine->layouts[access->id];

	return access->kind == ACTIVITY_READ && access->offset == PCI_VENDOR_ID &&
	       access->size > 1 && access->value == tc_size_mask(access->size) &&
	       !(layout && layout->is_vf);
}

static void take_config(struct watch_stream *stream)
{
	struct activity access = {
		.kind = tc_watch_number(stream, "write") ? ACTIVITY_WRITE : ACTIVITY_READ,
		.space = SPACE_CONFIG,
		.has_device = true,
		.id = tc_watch_number(stream, "id"),
		.offset = tc_watch_number(stream, "offset"),
		.size = tc_watch_number(stream, "size"),
		.value = tc_watch_number(stream, "value"),
	};

	access.unanswered = tc_watch_number(stream, "failed") ||
			    shows_absence(stream->machine, &access);
	tc_activity_say(&access, "%s", tc_watch_text(stream, "caller"));
	tc_watch_deliver(stream, &access);
}

static void take_msi(struct watch_stream *stream)
{
	struct activity interrupt = {
		.kind = ACTIVITY_INTERRUPT,
		.has_device = true,
		.id = tc_watch_number(stream, "id"),
		.msix = tc_watch_number(stream, "msix"),
		.vector = tc_watch_number(stream, "vector"),
		.address = tc_watch_number(stream, "address"),
		.value = tc_watch_number(stream, "data"),
		.size = sizeof(u32),
	};

	tc_watch_deliver(stream, &interrupt);
}

static void take_function(struct watch_stream *stream)
{
	static const char *const words[][2] = {
		{ "added", "Linux has found this function" },
		{ "removed", "Linux has removed this function" },
		{ "binding", " is probing it" },
		{ "declined", " has not taken it" },
		{ "unbinding", " is letting it go" },
	};
	const char *action = tc_watch_text(stream, "action");
	struct activity mark = { ACTIVITY_MARK, .has_device = true,
				 .id = tc_watch_number(stream, "id") };
	struct layout *layout = tc_machine_layout(stream->machine, mark.id);

	if (!strcmp(action, "removed")) {
		tc_machine_forget(stream->machine, mark.id);
	} else if (layout) {
		tc_layout_learn(layout, PCI_HEADER_TYPE, 1, tc_watch_number(stream, "header"));
		layout->is_vf = tc_watch_number(stream, "vf");
	}
	for (size_t i = 0; i < ARRAY_SIZE(words); i++) {
		if (strcmp(action, words[i][0]) != 0)
			continue;
		tc_activity_say(&mark, "%s%s", tc_watch_text(stream, "driver"), words[i][1]);
		tc_watch_deliver(stream, &mark);
	}
}

static void take_capability(struct watch_stream *stream)
{
	struct layout *layout = tc_machine_layout(stream->machine, tc_watch_number(stream, "id"));
	u16 id = tc_watch_number(stream, "capability"), flags = tc_watch_number(stream, "flags");
	u16 offset = tc_watch_number(stream, "offset");

	if (!layout)
		return;
	tc_layout_add(layout, offset < PCI_CFG_SPACE_SIZE ? id : ECAP(id), offset);
	if (flags)
		tc_layout_learn(layout, offset + PCI_CAP_FLAGS, sizeof(flags), flags);
}

static void take_bar(struct watch_stream *stream)
{
	const struct machine_bar bar = {
		.id = tc_watch_number(stream, "id"),
		.number = tc_watch_number(stream, "bar"),
		.start = tc_watch_number(stream, "start"),
		.address = tc_watch_number(stream, "address"),
		.size = tc_watch_number(stream, "size"),
	};

	tc_machine_set_bar(stream->machine, &bar);
}

const struct watch_event tc_module_events[] = {
	{ "tlpcraft_watch_config", take_config },
	{ "tlpcraft_watch_msi", take_msi },
	{ "tlpcraft_watch_function", take_function },
	{ "tlpcraft_watch_capability", take_capability },
	{ "tlpcraft_watch_bar", take_bar },
	{}
};

/* mmiotrace reports on the whole machine, and only watched BARs are known here. */
static void take_mmio(struct watch_stream *stream)
{
	u64 opcode = tc_watch_number(stream, "opcode");
	struct activity access = { ACTIVITY_OPAQUE, .address = tc_watch_number(stream, "phys") };
	const struct machine_bar *bar = tc_machine_find_bar(stream->machine, access.address, false);
	u64 width = tc_watch_number(stream, "width");

	if (!bar)
		return;
	tc_machine_place(bar, &access);
	if ((opcode == MMIO_READ || opcode == MMIO_WRITE) && width - 1 < sizeof(u64)) {
		access.kind = opcode == MMIO_READ ? ACTIVITY_READ : ACTIVITY_WRITE;
		access.size = width;
		access.value = tc_watch_number(stream, "value") & tc_size_mask(width);
	}
	access.pc = tc_watch_number(stream, "pc");
	tc_watch_deliver(stream, &access);
}

static void take_ioremap(struct watch_stream *stream)
{
	u64 start = tc_watch_number(stream, "phys");
	const struct machine_bar *bar = tc_machine_find_bar(stream->machine, start, false);
	struct activity mark = { .has_device = true, .id = bar ? bar->id : 0 };

	if (bar && tc_watch_number(stream, "opcode") == MMIO_PROBE &&
	    tc_mmiotrace_misses_page(start, &mark))
		tc_watch_deliver(stream, &mark);
}

const struct watch_event tc_mmiotrace_events[] = {
	{ "mmiotrace_rw", take_mmio },
	{ "mmiotrace_map", take_ioremap },
	{}
};
