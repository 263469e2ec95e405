/* SPDX-License-Identifier: GPL-2.0-only */
/* From the kernel's trace events to activities. Fields are taken by name, never by position. */
#ifndef LIB_OPS_WATCH_EVENTS_H
#define LIB_OPS_WATCH_EVENTS_H

#include "lib/ops/watch/tracing.h"
#include "lib/ops/watch/watch.h"
#include "lib/trace/driver/machine.h"

/**
 * struct watch_stream - where events go
 * @machine: what they have shown
 * @lists: the scatter lists that are mapped, for tsearch()
 * @callback: receives the activities
 * @context: for @callback
 * @format: of the present event
 * @record: that event
 */
struct watch_stream {
	struct machine *machine;
	void *lists;
	watch_fn callback;
	void *context;
	struct tep_event *format;
	struct tep_record record;
};

/* A table of these ends in an empty one. */
struct watch_event {
	const char *name;
	void (*take)(struct watch_stream *stream);
};

/* events.c */
extern const struct watch_event tc_module_events[], tc_mmiotrace_events[];
u64 tc_watch_number(struct watch_stream *stream, const char *field);
const void *tc_watch_array(struct watch_stream *stream, const char *field, size_t *size);
const char *tc_watch_text(struct watch_stream *stream, const char *field);
/* Gives @activity the event's time, and passes it on. */
void tc_watch_deliver(struct watch_stream *stream, struct activity *activity);

/* dma.c: a kernel has some of these, or none */
extern const struct watch_event tc_dma_events[];
void tc_dma_forget_lists(struct watch_stream *stream);

#endif /* LIB_OPS_WATCH_EVENTS_H */
