/* SPDX-License-Identifier: GPL-2.0-only */
/* From packets and records to tracepoints. */
#ifndef TRACEPOINTS_TRACE_H
#define TRACEPOINTS_TRACE_H

#include "tracepoints/events.h"
#include "target/target.h"

void tlpcraft_trace_request(const char *target, u32 number, const struct tlp *request);
void tlpcraft_trace_answer(const char *target, u32 number, const void *records, size_t size);
void tlpcraft_trace_batch(const char *target, const struct tlpcraft_batch *batch, int started,
			  const void *records, size_t size);

/* Whether anyone listens to what tlpcraft_trace_answer() reports. */
static inline bool tlpcraft_answers_traced(void)
{
	return trace_tlpcraft_completion_enabled() || trace_tlpcraft_result_enabled() ||
	       trace_tlpcraft_hop_enabled();
}

#endif /* TRACEPOINTS_TRACE_H */
