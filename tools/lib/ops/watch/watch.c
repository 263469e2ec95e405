// SPDX-License-Identifier: GPL-2.0-only
/* The life of a watch: the module's part, the events to listen to, and reading them. */
#include <unistd.h>

#include "lib/ops/watch/events.h"
#include "lib/ops/watch/ring.h"
#include "lib/target/watch.h"

#define MAX_EVENTS	32
/* The default buffer is this much in all, within these bounds for each CPU. */
#define ALL_BUFFERS	(64ULL * SZ_1M)
#define LEAST_BUFFER	SZ_1M
#define MOST_BUFFER	(16ULL * SZ_1M)
/* A filter must fit a page. */
#define FILTER_SIZE	2048
#define MAX_FILTERED_BUSES 64

/**
 * struct watch - a watch
 * @options: as it was asked for
 * @function: what is watched
 * @file: the module's part
 * @tracing: the kernel's
 * @ring: reads that
 * @tep: the formats of the events
 * @stream: turns those into activities
 * @other_cpus: more than one CPU has come online under mmiotrace
 * @nr_events: entries in @events
 * @events: those that this kernel has
 */
struct watch {
	struct watch_options options;
	struct tlpcraft_function function;
	struct watch_file file;
	struct tracing tracing;
	struct ring *ring;
	struct tep_handle *tep;
	struct watch_stream stream;
	bool other_cpus;
	unsigned int nr_events;
	struct {
		const struct watch_event *row;
		struct tep_event *format;
	} events[MAX_EVENTS];
};

/* We print no event, and an old libtraceevent complains of new kernels' ways to. */
static struct tep_event *load_format(struct tep_handle *tep, const char *system, const char *name)
{
	static const char no_printing[] = "print fmt: \"\"\n";
	struct tep_event *format = NULL;
	char path[128], *text, *printing;

	scnprintf(path, sizeof(path), "events/%s/%s/format", system, name);
	if (!tracefs_file_exists(NULL, path))
		return NULL;
	text = tracefs_instance_file_read(NULL, path, NULL);
	printing = text ? strstr(text, "print fmt: ") : NULL;
	if (printing && strlen(printing) >= sizeof(no_printing)) {
		memcpy(printing, no_printing, sizeof(no_printing));
		tep_parse_format(tep, &format, text, strlen(text), system);
	}
	free(text);
	return format;
}

/* Returns how many of the events this kernel has. */
static unsigned int load_events(struct watch *watch, const char *system,
				const struct watch_event *row)
{
	unsigned int before = watch->nr_events;

	for (; row->name; row++) {
		watch->events[watch->nr_events].row = row;
		watch->events[watch->nr_events].format = load_format(watch->tep, system, row->name);
		watch->nr_events += !!watch->events[watch->nr_events].format;
	}
	return watch->nr_events - before;
}

/* A 32-bit program may run on a 64-bit kernel, whose page header then tells. */
static int load_formats(struct watch *watch, struct watch_sight *sight,
			struct tlpcraft_error *error)
{
	int size = 0;
	char *header = tracefs_instance_file_read(NULL, "events/header_page", &size);
	bool failed = !header || tep_parse_header_page(watch->tep, header, size, sizeof(long));

	free(header);
	tep_set_long_size(watch->tep, tep_get_header_page_size(watch->tep));
	tep_set_file_bigendian(watch->tep, BYTE_ORDER == BIG_ENDIAN ? TEP_BIG_ENDIAN :
								      TEP_LITTLE_ENDIAN);
	if (failed || !load_events(watch, "tlpcraft", tc_module_events) ||
	    (watch->options.mmio && !load_events(watch, "ftrace", tc_mmiotrace_events)))
		return tc_error_system(error, -EIO, "the formats of tracefs");
	sight->mappings = load_events(watch, "dma", tc_dma_events);
	sight->mmio = tc_tracing_has_mmiotrace();
	return 0;
}

/* A map may be for some devices only. Linux reads the IDs of a function that it finds later. */
static int learn_ids(struct machine *machine, struct tlpcraft *tc, struct tlpcraft_error *error)
{
	const struct tlpcraft_function *all;
	int count = tlpcraft_functions(tc, &all, error);

	for (int i = 0; i < count; i++) {
		struct layout *layout = all[i].domain == machine->domain ?
						tc_machine_layout(machine, all[i].id) : NULL;

		if (!layout)
			continue;
		tc_layout_learn(layout, PCI_VENDOR_ID, 4, (u32)all[i].device << 16 | all[i].vendor);
		tc_layout_learn(layout, PCI_CLASS_PROG, 3, all[i].class_code);
	}
	return min_t(int, count, 0);
}

static int prepare(struct watch *watch, struct tlpcraft *tc, struct watch_sight *sight,
		   struct tlpcraft_error *error)
{
	watch->tep = tep_alloc();
	watch->stream.machine = calloc(1, sizeof(*watch->stream.machine));
	if (!watch->tep || !watch->stream.machine)
		return tc_error_system(error, -ENOMEM, "the watch");
	watch->stream.machine->domain = watch->function.domain;
	return tc_watch_file_open(&watch->file, tc, &watch->function, error) ?:
	       learn_ids(watch->stream.machine, tc, error) ?:
	       tc_tracing_check(watch->options.mmio, error) ?: load_formats(watch, sight, error);
}

struct watch *tc_watch_open(struct tlpcraft *tc, const struct tlpcraft_function *function,
			    const struct watch_options *options, struct watch_sight *sight,
			    struct tlpcraft_error *error)
{
	struct watch *watch = calloc(1, sizeof(*watch));
	struct tlpcraft_error unused;

	if (!watch) {
		tc_error_system(error, -ENOMEM, "the watch");
		return NULL;
	}
	watch->options = *options;
	watch->function = *function;
	watch->file.fd = -1;
	if (!prepare(watch, tc, sight, error))
		return watch;
	tc_watch_close(watch, &unused);
	return NULL;
}

/*
 * Only to keep other devices' traffic out of the buffer: dma.c has the last word. The kernel takes
 * a pattern that begins with a digit literally, so ours begin with a class of one character.
 */
static void choose_dma_filter(const struct tlpcraft_function *function, char filter[FILTER_SIZE])
{
	bool is_bridge = function->flags & TLPCRAFT_FN_BRIDGE;
	char domain[sizeof("[0]0000000")];
	int at;

	scnprintf(domain, sizeof(domain), "[]%04x", function->domain);
	domain[1] = domain[2];
	domain[2] = ']';
	if (function->index == TLPCRAFT_NO_INDEX ||
	    (is_bridge && (!function->secondary ||
			   function->subordinate - function->secondary >= MAX_FILTERED_BUSES))) {
		scnprintf(filter, FILTER_SIZE, "device ~ \"%s:*\"", domain);
		return;
	}
	at = scnprintf(filter, FILTER_SIZE, "device == \"%04x:" TLP_ID_FMT "\"", function->domain,
		       TLP_ID_ARGS(function->id));
	for (int bus = function->secondary; is_bridge && bus <= function->subordinate; bus++)
		at += scnprintf(filter + at, FILTER_SIZE - at, " || device ~ \"%s:%02x:*\"", domain,
				bus);
}

/* mmiotrace's own events come with the tracer. */
static int enable_events(struct watch *watch, struct tlpcraft_error *error)
{
	char ours[sizeof("watch == 4294967295")], dma[FILTER_SIZE];
	int err = 0;

	scnprintf(ours, sizeof(ours), "watch == %u", watch->file.number);
	choose_dma_filter(&watch->function, dma);
	for (unsigned int i = 0; !err && i < watch->nr_events; i++) {
		const struct tep_event *format = watch->events[i].format;

		if (strcmp(format->system, "ftrace") != 0)
			err = tc_tracing_enable(&watch->tracing, format->system, format->name,
						strcmp(format->system, "dma") ? ours : dma, error);
	}
	return err;
}

/* The tracer cannot be changed while its buffer is open. */
int tc_watch_start(struct watch *watch, struct tlpcraft_error *error)
{
	u64 share = max_t(u64, ALL_BUFFERS / tc_tracing_cpus(), LEAST_BUFFER);
	u64 buffer = watch->options.buffer ?: min_t(u64, share, MOST_BUFFER);
	struct tracing *tracing = &watch->tracing;
	int err;

	err = tc_tracing_begin(tracing, watch->options.mmio, buffer, error) ?:
	      enable_events(watch, error) ?:
	      (watch->options.mmio ? tc_tracing_start_mmiotrace(tracing, error) : 0);
	if (err)
		return err;
	watch->ring = tc_ring_open(tracing->instance, tep_get_long_size(watch->tep), error);
	return watch->ring ? tc_watch_file_start(&watch->file, &watch->function, error) : -EIO;
}

static void report_loss(struct watch_stream *stream, long long count, const char *why)
{
	struct activity loss = { ACTIVITY_LOST, .size = max_t(long long, count, 0) };

	tc_activity_say(&loss, "%s", why);
	tc_dma_forget_lists(stream);
	tc_watch_deliver(stream, &loss);
}

static void take_event(struct watch *watch)
{
	struct watch_stream *stream = &watch->stream;
	int id = tep_data_type(watch->tep, &stream->record);

	for (unsigned int i = 0; i < watch->nr_events; i++) {
		stream->format = watch->events[i].format;
		if (stream->format->id == id)
			watch->events[i].row->take(stream);
	}
}

int tc_watch_read(struct watch *watch, watch_fn callback, void *context,
		  struct tlpcraft_error *error)
{
	struct watch_stream *stream = &watch->stream;

	stream->callback = callback;
	stream->context = context;
	tc_ring_refresh(watch->ring);
	while (tc_ring_next(watch->ring, &stream->record)) {
		if (stream->record.missed_events)
			report_loss(stream, stream->record.missed_events, "the buffer was full");
		else
			take_event(watch);
	}
	/* mmiotrace allows that, and then drops accesses without a word. */
	if (watch->options.mmio && !watch->other_cpus && sysconf(_SC_NPROCESSORS_ONLN) > 1) {
		watch->other_cpus = true;
		report_loss(stream, 0, "a CPU has come online, so mmiotrace may miss any more");
	}
	return stream->machine->failed ? tc_error_system(error, -ENOMEM, "the watch") : 0;
}

int tc_watch_close(struct watch *watch, struct tlpcraft_error *error)
{
	int err;

	tc_ring_close(watch->ring);
	err = tc_tracing_end(&watch->tracing, error);
	if (watch->file.fd >= 0)
		close(watch->file.fd);
	tc_dma_forget_lists(&watch->stream);
	tc_machine_free(watch->stream.machine);
	tep_free(watch->tep);
	free(watch);
	return err;
}
