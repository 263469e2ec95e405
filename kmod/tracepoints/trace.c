// SPDX-License-Identifier: GPL-2.0-only
/* From packets and records to tracepoints. */
#include <linux/tlpcraft_fabric.h>

#include "tracepoints/trace.h"
#include "target/reason.h"
#include "tlp/text.h"

#define CREATE_TRACE_POINTS
#include "tracepoints/events.h"

#define TRACED_PAYLOAD	64
#define TRACED_SIZE	(TLP_MAX_SIZE - TLP_MAX_PAYLOAD + TRACED_PAYLOAD)
#define WIRE_TEXT_SIZE	(TRACED_SIZE / 4 * sizeof("00000000") + 1)

static const char *wire_text(const struct tlp *tlp, char text[WIRE_TEXT_SIZE])
{
	struct tlp shown = *tlp;
	u8 wire[TRACED_SIZE];

	if (shown.data_size > TRACED_PAYLOAD) {
		shown.data_size = TRACED_PAYLOAD;
		shown.has_ecrc = false;
	}
	tlp_format_dws(text, WIRE_TEXT_SIZE, wire, tlp_encode(&shown, wire));
	return text;
}

void tlpcraft_trace_request(const char *target, u32 number, const struct tlp *request)
{
	char text[WIRE_TEXT_SIZE];

	trace_tlpcraft_request(target, number, tlp_name(request), tlp_size(request),
			       wire_text(request, text));
}

static void report_completion(const char *target, u32 number, const struct tlpcraft_record *record)
{
	char text[WIRE_TEXT_SIZE];
	struct tlp cpl;

	if (!tlpcraft_record_tlp(record, &cpl))
		trace_tlpcraft_completion(target, number, tlp_name(&cpl), tlp_size(&cpl),
					  wire_text(&cpl, text));
}

static void report_hop(const char *target, const struct tlpcraft_record *record)
{
	const struct tlpcraft_event *event = tlpcraft_record_payload(record);
	char text[WIRE_TEXT_SIZE];
	struct tlp tlp;

	if (event->type != TLPCRAFT_EVENT_HOP ||
	    tlp_parse_cut(&tlp, event->wire, tlpcraft_record_size(record) - sizeof(*event)))
		return;

	/* A hop keeps only the header, which tells how much followed it. */
	trace_tlpcraft_hop(target, event->request, event->time_ns, event->from, event->to,
			   tlp_declared_size(&tlp), wire_text(&tlp, text));
}

/* Every record of a SUBMIT's reply begins with the number of its request. */
static u32 request_of(const struct tlpcraft_record *record)
{
	return *(const u32 *)tlpcraft_record_payload(record);
}

/* Reports the hops, the completions and the result among one request's records. */
void tlpcraft_trace_answer(const char *target, u32 number, const void *records, size_t size)
{
	const struct tlpcraft_record *record;
	const char *reason = "none";

	tlpcraft_for_each_record(record, records, size) {
		const struct tlpcraft_result *result = tlpcraft_record_payload(record);
		const struct tlpcraft_cause *cause = tlpcraft_record_payload(record);

		if (record->type == TLPCRAFT_A_EVENT)
			report_hop(target, record);
		else if (record->type == TLPCRAFT_A_COMPLETION)
			report_completion(target, number, record);
		else if (record->type == TLPCRAFT_A_CAUSE)
			reason = tlpcraft_reason_name(cause->reason);
		else if (record->type == TLPCRAFT_A_RESULT)
			trace_tlpcraft_result(target, number,
					      tlpcraft_outcome_name(result->outcome),
					      tlpcraft_origin_name(result->origin), reason);
	}
}

/*
 * Returns the size of the records up to and with the next RESULT. If the target
 * changed the request, *@sent becomes the record that says how.
 */
static size_t measure_answer(const void *records, size_t size, u32 number,
			     const struct tlpcraft_record **sent)
{
	const struct tlpcraft_record *record;
	size_t used = 0;

	tlpcraft_for_each_record(record, records, size) {
		used += tlpcraft_record_room(tlpcraft_record_size(record));
		if (record->type == TLPCRAFT_A_SENT && request_of(record) == number)
			*sent = record;
		if (record->type == TLPCRAFT_A_RESULT)
			break;
	}
	return used;
}

/* Reports a batch that has ended: each request that was started, and its answer. */
void tlpcraft_trace_batch(const char *target, const struct tlpcraft_batch *batch, int started,
			  const void *records, size_t size)
{
	for (int i = 0; i < started; i++) {
		const struct tlpcraft_record *sent = NULL;
		struct tlp request = batch->tlps[i];
		u32 number = batch->first + i;
		size_t used = measure_answer(records, size, number, &sent);

		if (!sent || !tlpcraft_record_tlp(sent, &request))
			tlpcraft_trace_request(target, number, &request);
		tlpcraft_trace_answer(target, number, records, used);
		records += used;
		size -= used;
	}
}
