/* SPDX-License-Identifier: GPL-2.0-only */
/* The events of all CPUs in the order of their times, with the losses between them. */
#ifndef LIB_OPS_WATCH_RING_H
#define LIB_OPS_WATCH_RING_H

#include "lib/ops/watch/tracing.h"

struct ring;

/* @long_size is the kernel's. Returns NULL on failure. */
struct ring *tc_ring_open(struct tracefs_instance *instance, int long_size,
			  struct tlpcraft_error *error);
/* Looks again at the CPUs that had nothing. Until the next call, only older events are taken. */
void tc_ring_refresh(struct ring *ring);
/*
 * Takes the next event, whose data is valid until the next call. Or else it tells of a loss:
 * then &tep_record.missed_events is how many were lost, or -1.
 */
bool tc_ring_next(struct ring *ring, struct tep_record *record);
void tc_ring_close(struct ring *ring);

#endif /* LIB_OPS_WATCH_RING_H */
