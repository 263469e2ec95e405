// SPDX-License-Identifier: GPL-2.0-only
/* From the events of QEMU's trace to what a driver did. */
#include "lib/trace/driver/qemu.h"

/* A config read's window follows it at once, but another thread may log between them. */
#define KEPT_BACK	16

struct qemu_log *tc_qemu_create(void)
{
	return calloc(1, sizeof(struct qemu_log));
}

void tc_qemu_free(struct qemu_log *log)
{
	for (size_t id = 0; log && id < SZ_64K; id++)
		free(log->functions[id]);
	free(log);
}

/* A window's line follows its config read, and comes before its config write. */
static void add_event(struct qemu_log *log, struct qemu_event *event)
{
	if (event->type == QEMU_WINDOW) {
		if (log->unsized && !event->write)
			log->unsized->size = event->size;
		log->unsized = NULL;
		log->window = event->write ? event->size : 0;
		return;
	}
	if (event->type == QEMU_CONFIG) {
		event->size = event->write ? log->window : 0;
		log->unsized = event->write ? NULL : event;
		log->window = 0;
	}
	log->added++;
}

/* An error is kept until the events before it have been taken. */
static void read_ahead(struct import *import, unsigned int count)
{
	struct qemu_log *log = import->qemu;

	while (!log->ended && log->added - log->taken < count) {
		struct qemu_event *event = &log->events[log->added % QEMU_OPENING];
		int ret = tc_qemu_next_event(import, event, &log->error);

		log->ended = ret <= 0;
		log->err = min_t(int, ret, 0);
		if (ret > 0)
			add_event(log, event);
	}
}

static struct qemu_function *meet(struct import *import, const struct qemu_event *event)
{
	struct qemu_log *log = import->qemu;
	struct qemu_function **function = &log->functions[event->id];
	unsigned int i = 0;

	*function = *function ?: calloc(1, sizeof(**function));
	import->machine->failed |= !*function;
	if (!*function || !strcmp((*function)->model, event->name))
		return *function;
	memcpy((*function)->model, event->name, IMPORT_NAME_SIZE);
	while (i < log->nr_models && strcmp(log->models[i], event->name) != 0)
		i++;
	if (i == log->nr_models && i < QEMU_MAX_MODELS)
		memcpy(log->models[log->nr_models++], event->name, IMPORT_NAME_SIZE);
	return *function;
}

/* Where the log gives no size: that of the register that begins here, or the most that fits. */
static void guess_size(struct activity *config)
{
	u64 size = BIT(__ffs(config->offset | sizeof(u32))), start;
	struct register_ref ref;

	if (tc_activity_register(config, NULL, config->offset, &ref, &start) &&
	    start == config->offset)
		size = min_t(u64, size, ref.reg->size);
	config->size = max_t(u64, config->size, size);
}

static bool take_config(struct import *import, const struct qemu_event *event,
			struct activity *config)
{
	struct qemu_function *function = meet(import, event);

	config->space = SPACE_CONFIG;
	config->has_device = true;
	config->id = event->id;
	config->offset = event->address;
	config->address = 0;
	config->guessed = !event->size;
	/* Only the bytes that the value needs are sure to have been read, and are learnt from. */
	if (config->guessed)
		config->size = config->value >> 16 ? 4 : config->value >> 8 ? 2 : 1;
	config->value &= tc_size_mask(config->size);
	if (!function || !tc_activity_is_possible(config)) {
		import->outside++;
		return false;
	}
	tc_machine_follow(import->machine, config);
	if (config->guessed)
		guess_size(config);
	tc_qemu_follow_bars(import->machine, function, config);
	return true;
}

static void take_bar(struct import *import, const struct qemu_event *event)
{
	const struct machine_bar bar = {
		event->address, event->address, event->size, event->id, event->value,
		.io = event->address < SZ_64K,
	};

	if (meet(import, event))
		tc_machine_set_bar(import->machine, &bar);
}

static bool is_msix(const char *region)
{
	return !strncmp(region, "msix-", strlen("msix-"));
}

/* "e1000e-mmio" is a region of an "e1000e", and "ahci" of an "ich9-ahci". "serial" is ISA's. */
static bool is_region_of(const char *region, const char *model)
{
	size_t length = strcspn(region, "-._ ");

	return length > 2 && strncmp(region, "pci", length) != 0 &&
	       (strcmp(region, "serial") != 0 || !strncmp(model, "pci-", strlen("pci-"))) &&
	       memmem(model, strlen(model), region, length);
}

static bool is_region_of_any(const struct qemu_log *log, const char *region)
{
	for (unsigned int i = 0; i < log->nr_models; i++)
		if (is_region_of(region, log->models[i]))
			return true;
	return is_msix(region);
}

static void leave_out(struct import *import, const char *region)
{
	size_t used = strlen(import->regions);

	if (!strcmp(region, "pci-conf-idx"))
		return;
	import->outside++;
	if (used < IMPORT_NAME_SIZE && !strstr(import->regions, region))
		scnprintf(import->regions + used, sizeof(import->regions) - used, "%s%s",
			  used ? ", " : "", region);
}

/*
 * The room that a BAR's alignment leaves it may hold other devices, even of the same model. Of
 * two regions of one name, the lower is its own.
 */
static bool is_own(struct import *import, const struct machine_bar *bar,
		   const struct qemu_event *event)
{
	struct qemu_function *function = import->qemu->functions[bar->id];
	struct qemu_event *lowest = &function->lowest[bar->number];
	struct layout *layout = tc_machine_layout(import->machine, bar->id);
	struct activity access = { .address = event->address };

	if (layout && is_msix(event->name)) {
		tc_machine_place(bar, &access);
		tc_layout_follow(layout, &access);
		return access.block;
	}
	if (!is_region_of(event->name, function->model))
		return false;
	if (!lowest->size || event->address - bar->start < lowest->address - bar->start)
		*lowest = *event;
	return event->object == lowest->object || strcmp(event->name, lowest->name) != 0;
}

static bool is_io(const struct qemu_event *event)
{
	return event->address < SZ_64K && event->size <= sizeof(u32);
}

static const struct machine_bar *find_bar(struct import *import, const struct qemu_event *event)
{
	const struct machine_bar *bar;

	bar = tc_machine_find_bar(import->machine, event->address, is_io(event));
	return bar && (!bar->unsized || is_own(import, bar, event)) ? bar : NULL;
}

static bool take_region(struct import *import, const struct qemu_event *event,
			struct activity *access)
{
	const struct machine_bar *bar = find_bar(import, event);
	const struct qemu_log *log = import->qemu;

	if (bar) {
		tc_machine_place(bar, access);
	} else if (is_region_of_any(log, event->name)) {
		access->space = is_io(event) ? SPACE_IO : SPACE_MEMORY;
	} else if (!tc_qemu_find_sender(log, access)) {
		leave_out(import, event->name);
		return false;
	}
	tc_machine_follow(import->machine, access);
	return true;
}

static bool take_event(struct import *import, const struct qemu_event *event,
		       struct activity *activity)
{
	*activity = (struct activity){
		.kind = event->write ? ACTIVITY_WRITE : ACTIVITY_READ,
		.time_ns = event->time_ns,
		.has_time = event->has_time,
		.address = event->address,
		.size = event->size,
		.value = event->value,
	};
	if (event->type == QEMU_CONFIG)
		return take_config(import, event, activity);
	if (event->type == QEMU_BAR) {
		take_bar(import, event);
		return false;
	}
	activity->value &= tc_size_mask(event->size);
	return take_region(import, event, activity);
}

/* Learns capabilities and BARs from the opening, for the accesses that come before their reads. */
static void preview(struct import *import)
{
	struct qemu_log *log = import->qemu;
	struct activity unused;

	read_ahead(import, QEMU_OPENING);
	for (u64 i = 0; i < log->added; i++)
		if (log->events[i].type == QEMU_CONFIG)
			take_event(import, &log->events[i], &unused);
	for (size_t id = 0; id < SZ_64K; id++) {
		if (!log->functions[id] || !import->machine->layouts[id])
			continue;
		tc_qemu_rewind_bars(import->machine, log->functions[id], id);
		import->machine->layouts[id]->last.size = 0;
	}
	for (u64 i = 0; i < log->added; i++)
		if (log->events[i].type == QEMU_REGION)
			find_bar(import, &log->events[i]);
	import->outside = 0;
}

int tc_qemu_read(struct import *import, struct activity *activity, struct tlpcraft_error *error)
{
	struct qemu_log *log = import->qemu;
	struct qemu_event *event;

	if (!log->added)
		preview(import);
	do {
		read_ahead(import, KEPT_BACK);
		if (log->taken == log->added) {
			*error = log->err ? log->error : *error;
			return log->err;
		}
		event = &log->events[log->taken++ % QEMU_OPENING];
		if (event == log->unsized)
			log->unsized = NULL;
	} while (!take_event(import, event, activity));
	if (activity->has_device && tc_activity_is_access(activity))
		tc_qemu_follow_messages(log, activity);
	return 1;
}
