/* SPDX-License-Identifier: GPL-2.0-only */
/* Undoing what a recorder did to a trace, so that the devices are not blamed for it. */
#ifndef LIB_TRACE_RECORDING_H
#define LIB_TRACE_RECORDING_H

#include "lib/trace/record.h"

struct recording;

/* @record is valid only during the call. */
typedef void (*recording_fn)(void *context, const struct trace_record *record);

struct recording *tc_recording_create(recording_fn callback, void *context);
void tc_recording_add(struct recording *recording, struct trace_record *record);
void tc_recording_finish(struct recording *recording);

#endif /* LIB_TRACE_RECORDING_H */
