// SPDX-License-Identifier: GPL-2.0-only
/*
 * -w FILE. A fabric reports each TLP that is made in it, so its capture is that of
 * an analyser on every link. Other targets only tell what became of our own requests.
 */
#include <sys/queue.h>
#include <linux/tlpcraft_fabric.h>

#include "cli/files.h"
#include "cli/progress.h"
#include "fabric/fabric.h"
#include "lib/base/upstream.h"
#include "lib/ops/delivery.h"
#include "lib/trace/capture/capture.h"

/* A TLP is kept back until its receiver is known, but not behind more than this many. */
#define MAX_HELD	1024
#define MAX_STALLS	256

/* All that a bridge may change in a header: the type of a config request, and EP. */
#define DW0_VARIANT	(BIT(24) | TLP_EP)

struct held {
	STAILQ_ENTRY(held) link;
	struct trace_record record;
	struct delivery delivery;
	u8 payload[];
};

STAILQ_HEAD(held_list, held);

/**
 * struct cli_recorder - a capture being made
 * @output: its file
 * @writer: what writes to that
 * @started: a TLP has been recorded
 * @has_notes: so has something that a claim or a watch reported
 * @has_gaps: records have been lost
 * @now_ns: the time of a fabric's latest event
 * @boot_ns: the time of day at which the monotonic clock began
 * @held: records not yet written, oldest first
 * @nr_held: how many
 * @stalls: TLPs that wait for credit, with the time at which they began to
 * @nr_stalls: how many
 * @nr_arrived: how many TLPs have arrived
 * @functions: a fabric's, by index
 * @departures: for each of those, what is known of its TLP before that arrives
 */
struct cli_recorder {
	struct cli_output output;
	struct capture_writer *writer;
	bool started;
	bool has_notes;
	bool has_gaps;
	u64 now_ns;
	u64 boot_ns;
	struct held_list held;
	unsigned int nr_held;
	struct trace_record stalls[MAX_STALLS];
	unsigned int nr_stalls;
	u64 nr_arrived;
	struct tlpcraft_function functions[FABRIC_MAX_FUNCTIONS];
	struct delivery departures[FABRIC_MAX_FUNCTIONS];
};

static void write_record(struct cli_recorder *recorder, struct trace_record *record)
{
	record->first = record->type == RECORD_TLP && !recorder->started;
	recorder->started |= record->first;
	tc_capture_write(recorder->writer, record);
}

/* Writes those that are ready, and more until only @keep are left. */
static void release(struct cli_recorder *recorder, unsigned int keep)
{
	struct held *held;

	while ((held = STAILQ_FIRST(&recorder->held)) &&
	       (recorder->nr_held > keep || held->record.type != RECORD_TLP ||
		held->record.has_to)) {
		STAILQ_REMOVE_HEAD(&recorder->held, link);
		recorder->nr_held--;
		write_record(recorder, &held->record);
		free(held);
	}
}

static void hold(struct cli_recorder *recorder, const struct trace_record *record)
{
	size_t size = record->tlp.data_size;
	struct held *held = cli_need(malloc(sizeof(*held) + size));

	held->record = *record;
	if (record->delivery) {
		held->delivery = *record->delivery;
		held->record.delivery = &held->delivery;
	}
	if (size)
		held->record.tlp.data = memcpy(held->payload, record->tlp.data, size);
	STAILQ_INSERT_TAIL(&recorder->held, held, link);
	recorder->nr_held++;
	release(recorder, MAX_HELD);
}

static bool same_header(const struct tlp *a, const struct tlp *b)
{
	return !((a->dw[0] ^ b->dw[0]) & ~DW0_VARIANT) &&
	       !memcmp(a->dw + 1, b->dw + 1, 4UL * (tlp_header_dws(a) - 1));
}

/* The oldest TLP with this header that has not yet arrived, or NULL. */
static struct held *find_under_way(const struct cli_recorder *recorder, const struct tlp *tlp)
{
	struct held *held;

	STAILQ_FOREACH(held, &recorder->held, link)
		if (held->record.type == RECORD_TLP && !held->record.has_to &&
		    same_header(&held->record.tlp, tlp))
			break;
	return held;
}

/* A completion takes its place when it arrives, so that latency is what the requester saw. */
static void arrive(struct cli_recorder *recorder, const struct tlp *tlp,
		   const struct tlpcraft_event *event)
{
	struct held *arrived = find_under_way(recorder, tlp);

	if (!arrived)
		return;
	arrived->record.has_to = true;
	arrived->record.to = event->to_id;
	arrived->delivery.arrival = ++recorder->nr_arrived;
	arrived->delivery.transit_ns = event->time_ns - arrived->record.time_ns;
	tc_delivery_end(&arrived->delivery, tlp, event,
			&recorder->functions[event->to % FABRIC_MAX_FUNCTIONS]);
	if (!tlp_is_completion(tlp))
		return;
	arrived->record.time_ns = event->time_ns;
	STAILQ_REMOVE(&recorder->held, arrived, held, link);
	STAILQ_INSERT_TAIL(&recorder->held, arrived, link);
}

/* The capture shows a payload as it arrived, so that its ECRC shows any corruption. */
static void follow_flip(struct held *held, const struct tlpcraft_event *event)
{
	if (held && event->detail == TLPCRAFT_FAULT_FLIP &&
	    event->arg[0] < held->record.tlp.data_size)
		held->payload[event->arg[0]] ^= event->arg[1];
}

static void end_stall(struct cli_recorder *recorder, struct trace_record *stall)
{
	stall->duration_ns = recorder->now_ns - stall->time_ns;
	stall->time_ns = recorder->now_ns;
	if (stall->duration_ns)
		hold(recorder, stall);
	*stall = recorder->stalls[--recorder->nr_stalls];
}

/* A stall lasts until its TLP moves on, or is held for another reason. */
static void follow_stall(struct cli_recorder *recorder, const struct tlpcraft_event *event,
			 struct trace_record *record)
{
	bool starved = event->type == TLPCRAFT_EVENT_HELD && event->detail == TLPCRAFT_WAIT_CREDIT;
	struct trace_record *stall = recorder->stalls, *end = stall + recorder->nr_stalls;

	for (; stall < end; stall++)
		if (stall->from == record->from && same_header(&stall->tlp, &record->tlp))
			break;
	if (stall < end && !starved) {
		end_stall(recorder, stall);
	} else if (stall == end && starved && recorder->nr_stalls < MAX_STALLS) {
		record->type = RECORD_STALL;
		record->credit_type = event->arg[1] % NR_CREDIT_TYPES;
		record->tlp.data_size = 0;
		recorder->stalls[recorder->nr_stalls++] = *record;
	}
}

static void take_event(struct cli_recorder *recorder, const struct tlpcraft_event *event,
		       size_t size)
{
	struct trace_record record = {
		.origin = ORIGIN_MODEL,
		.time_ns = event->time_ns,
		.has_time = true,
		.from = event->from_id,
		.delivery = &recorder->departures[event->from % FABRIC_MAX_FUNCTIONS],
	};

	recorder->now_ns = max_t(u64, recorder->now_ns, event->time_ns);
	if (tlp_parse(&record.tlp, event->wire, size - sizeof(*event)))
		return;
	switch (event->type) {
	case TLPCRAFT_EVENT_SENT:
		hold(recorder, &record);
		break;
	case TLPCRAFT_EVENT_DELIVERED:
	case TLPCRAFT_EVENT_REJECTED:
		arrive(recorder, &record.tlp, event);
		break;
	case TLPCRAFT_EVENT_FAULT:
		follow_flip(find_under_way(recorder, &record.tlp), event);
		break;
	case TLPCRAFT_EVENT_HOP:
	case TLPCRAFT_EVENT_HELD:
		follow_stall(recorder, event, &record);
		break;
	case TLPCRAFT_EVENT_TIMEOUT:
		record.type = RECORD_TIMEOUT;
		record.delivery = NULL;
		record.from = tlp_requester(&record.tlp);
		record.tag = tlp_tag(&record.tlp);
		hold(recorder, &record);
		break;
	default:
		break;
	}
}

/* Whole replies, because exchanges would sort the events of overlapping requests apart. */
static void watch_fabric(void *context, const void *records, size_t size)
{
	struct trace_record gap = { .type = RECORD_GAP };
	const struct tlpcraft_record *record;
	struct cli_recorder *recorder = context;
	bool lost = false;

	tlpcraft_for_each_record(record, records, size) {
		const struct tlpcraft_result *result = tlpcraft_record_payload(record);

		if (record->type == TLPCRAFT_A_EVENT)
			take_event(recorder, tlpcraft_record_payload(record),
				   tlpcraft_record_size(record));
		else if (record->type == TLPCRAFT_A_RESULT)
			lost |= result->flags & TLPCRAFT_R_TRACE_CUT;
	}
	if (lost) {
		recorder->has_gaps = true;
		recorder->nr_stalls = 0;
		hold(recorder, &gap);
	}
	release(recorder, lost ? 0 : MAX_HELD);
	tc_capture_flush(recorder->writer);
}

static void synthesise(struct cli_recorder *recorder, struct trace_record *record,
		       u64 monotonic_ns)
{
	record->origin = ORIGIN_SYNTHESISED;
	record->from = tlp_sender(&record->tlp);
	record->has_time = true;
	record->time_ns = recorder->boot_ns + (monotonic_ns ?: tc_clock_ns(CLOCK_MONOTONIC));
	write_record(recorder, record);
}

static void watch_exchange(void *context, const struct tlpcraft_exchange *exchange)
{
	const struct tlpcraft_result *result = exchange->result;
	const struct tlpcraft_record *answer;
	struct cli_recorder *recorder = context;
	struct trace_record record = {
		.has_to = result->flags & TLPCRAFT_R_CLAIMED,
		.to = result->function,
	};

	if (result->outcome == TLPCRAFT_REFUSED || result->outcome == TLPCRAFT_DRY_RUN ||
	    tlp_parse(&record.tlp, exchange->request, exchange->request_size))
		return;
	synthesise(recorder, &record, result->start_ns);
	record.has_to = true;
	record.to = tlp_requester(&record.tlp);
	tlpcraft_for_each_record(answer, exchange->records, exchange->records_size)
		if (answer->type == TLPCRAFT_A_COMPLETION &&
		    !tlpcraft_record_tlp(answer, &record.tlp))
			synthesise(recorder, &record, result->end_ns);
	/* The next access may be the one that hangs the machine. */
	tc_capture_flush(recorder->writer);
}

/* A capture's times never go back, so the note has the present one, and says how old it is. */
static void add_note(struct cli_recorder *recorder, struct trace_record note, bool on_fabric)
{
	u64 now = max_t(u64, note.time_ns,
			on_fabric ? recorder->now_ns : tc_clock_ns(CLOCK_MONOTONIC));

	note.duration_ns = now - note.time_ns;
	note.time_ns = now + (on_fabric ? 0 : recorder->boot_ns);
	hold(recorder, &note);
}

/* A fabric's own TLP is in the capture already. A real one stands once for its whole count. */
void cli_record_report(struct cli_session *session, const struct tlpcraft_report *report)
{
	struct cli_recorder *recorder = session->recorder;
	bool on_fabric = tc_handle_is_fabric(session->tc);

	for (unsigned int i = 0; i < report->nr_faults; i++)
		add_note(recorder, tc_dma_fault_note(&report->claim, &report->fault[i]), on_fabric);
	for (unsigned int i = 0; i < report->nr_interrupts; i++) {
		const struct tlpcraft_interrupt *interrupt = &report->interrupt[i];
		struct trace_record record = { .has_to = true };
		u8 payload[4];

		tc_interrupt_tlp(&report->claim, interrupt, &record.tlp, payload);
		if (!on_fabric)
			synthesise(recorder, &record, 0);
		add_note(recorder, tc_interrupt_note(&report->claim, interrupt), on_fabric);
	}
	recorder->has_notes |= report->nr_faults || report->nr_interrupts;
	tc_capture_flush(recorder->writer);
}

void cli_record_activity(struct cli_session *session, const struct trace_record *record)
{
	struct cli_recorder *recorder = session->recorder;
	struct trace_record dated = *record;

	dated.time_ns += recorder->boot_ns;
	recorder->has_notes = true;
	write_record(recorder, &dated);
}

void cli_record_flush(struct cli_session *session)
{
	tc_capture_flush(session->recorder->writer);
}

static int open_file(struct cli_recorder *recorder, const struct cli_session *session,
		     struct tlpcraft_error *error)
{
	struct cli_output *output = &recorder->output;
	int err = cli_output_open(output, session->flags.capture, cli_bar_mode(session), error);

	if (err)
		return err;
	recorder->writer = tc_capture_create(&output->file, error);
	return recorder->writer ? 0 : cli_output_close(output, -EIO, error);
}

/* The handle's own list is dropped at each config write, and cannot be renewed inside a reply. */
static int copy_functions(struct cli_recorder *recorder, struct tlpcraft *tc,
			  struct tlpcraft_error *error)
{
	int err;

	if (!tc_handle_is_fabric(tc))
		return 0;
	err = tc_handle_list(tc, TLPCRAFT_ANY_ID, error);
	if (err < 0)
		return err;
	for (int i = 0; i < tc->nr_functions; i++) {
		u32 index = tc->functions[i].index % FABRIC_MAX_FUNCTIONS;

		recorder->functions[index] = tc->functions[i];
		tc_delivery_name(recorder->departures[index].sender, &tc->functions[i]);
	}
	return 0;
}

int cli_record_start(struct cli_session *session, struct tlpcraft_error *error)
{
	struct tlpcraft *tc = session->tc;
	struct cli_recorder *recorder;
	int err;

	if (!strcmp(session->flags.capture, "-")) {
		tc_error_input(error, "bad-option", "-w cannot write to standard output");
		return tc_error_fix(error, -EINVAL, "name a file, such as trace.pcap or trace.txt");
	}
	recorder = cli_need(calloc(1, sizeof(*recorder)));
	err = copy_functions(recorder, tc, error) ?: open_file(recorder, session, error);
	if (err) {
		free(recorder);
		return err;
	}
	recorder->boot_ns = tc_clock_ns(CLOCK_REALTIME) - tc_clock_ns(CLOCK_MONOTONIC);
	STAILQ_INIT(&recorder->held);
	session->recorder = recorder;

	if (tc_handle_is_fabric(tc))
		tc->tap = watch_fabric;
	else
		tc->observer = watch_exchange;
	tc->observer_context = recorder;
	tc->observer_flags = TLPCRAFT_F_TRACE;
	return 0;
}

/* A line that names the capture gets what has been recorded so far, not an older file. */
int cli_record_follow(struct cli_call *call, struct tlpcraft_error *error)
{
	struct cli_session *session = call->session;

	for (int i = 0; i < call->argc; i++) {
		if (!tc_outfile_same(session->flags.capture, call->argv[i]))
			continue;
		if (!cli_target(call, error))
			return -ENODEV;
		if (session->recorder)
			call->argv[i] = session->recorder->output.file.partial ?: call->argv[i];
	}
	return 0;
}

/*
 * A request that failed is part of a complete capture, but a run that was refused or met bad
 * input does not replace an old one. In the shell, those and Ctrl-C end only a line.
 */
static int close_file(const struct cli_call *ending, struct cli_recorder *recorder,
		      struct tlpcraft_error *error)
{
	bool aborted = ending->session->status > TLPCRAFT_FAILED && recorder->output.file.replaces;
	bool interrupted = (aborted || cli_progress_interrupted()) && !ending->session->interactive;
	bool needless = !recorder->started && !recorder->has_notes &&
			recorder->output.file.replaces;
	int err = tc_capture_finish(recorder->writer, error);

	if (err || !(interrupted || needless))
		return cli_output_close(&recorder->output, err, error);
	cli_output_close(&recorder->output, -ECANCELED, error);
	if (needless)
		cli_warn(ending, "%s was left as it was, since nothing was sent",
			 ending->flags.capture);
	return 0;
}

int cli_record_stop(struct cli_session *session, struct tlpcraft_error *error)
{
	const struct cli_call ending = { .session = session, .flags = session->flags };
	struct cli_recorder *recorder = session->recorder;
	int err;

	while (recorder->nr_stalls)
		end_stall(recorder, recorder->stalls);
	release(recorder, 0);
	if (recorder->has_gaps)
		cli_warn(&ending, "%s has gaps where a request led to too many TLPs; ask for less",
			 session->flags.capture);
	session->tc->tap = NULL;
	session->tc->observer = NULL;
	session->recorder = NULL;
	err = close_file(&ending, recorder, error);
	free(recorder);
	return err;
}
