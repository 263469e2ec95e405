// SPDX-License-Identifier: GPL-2.0-only
/*
 * Gathers requests into batches, and hands each answer to whoever asked. A system
 * call costs far more than an access, so this is where the speed comes from.
 */
#include "lib/target/flight.h"

/* What the module cannot answer in one reply would only have to be sent again. */
#define MAX_ASKED	(TLPCRAFT_MAX_REPLY_SIZE - 4 * SZ_4K)

/**
 * struct queue - the batch being gathered
 * @options: what its requests share
 * @count: how many there are
 * @asked: the bytes that their Length fields add up to
 * @ended: how many of them have ended, or gone into the background
 * @number: of the next one to end
 * @cancelled: a callback has asked to stop
 * @flights: the requests in the background
 * @stream: the requests as records, in @stream_buffer
 * @tlps: the same parsed, with their payloads in @stream
 * @requests: their callbacks
 * @data: the joined data of the exchange being handed over
 * @stream_buffer: room for @stream
 */
struct queue {
	struct queue_options options;
	unsigned int count;
	u32 asked;
	unsigned int ended;
	u32 number;
	bool cancelled;
	struct flights flights;
	struct tlpcraft_reply stream;
	struct tlp tlps[TLPCRAFT_MAX_BATCH];
	struct request requests[TLPCRAFT_MAX_BATCH];
	u8 data[TLP_MAX_PAYLOAD];
	u32 stream_buffer[TLPCRAFT_MAX_BATCH_SIZE / sizeof(u32)];
};

struct queue *tc_queue_create(void)
{
	struct queue *queue = calloc(1, sizeof(*queue));

	if (queue) {
		queue->stream.buffer = (u8 *)queue->stream_buffer;
		queue->stream.size = sizeof(queue->stream_buffer);
	}
	return queue;
}

void tc_queue_destroy(struct queue *queue)
{
	if (queue)
		tc_flight_end_all(&queue->flights);
	free(queue);
}

static inline void note_record(struct tlpcraft_exchange *exchange,
			       const struct tlpcraft_record *record)
{
	const struct tlpcraft_packet *packet = tlpcraft_record_payload(record);

	if (record->type == TLPCRAFT_A_RESULT) {
		exchange->result = tlpcraft_record_payload(record);
	} else if (record->type == TLPCRAFT_A_PAYLOAD) {
		exchange->data = packet->wire;
		exchange->data_size = tlpcraft_record_size(record) - sizeof(*packet);
	} else if (record->type == TLPCRAFT_A_CAUSE) {
		exchange->cause = tlpcraft_record_payload(record);
	} else if (record->type == TLPCRAFT_A_SENT) {
		exchange->request = packet->wire;
		exchange->request_size = tlpcraft_record_size(record) - sizeof(*packet);
	}
}

/* The bytes asked for: from a PAYLOAD, which has whole DWs, or else from the completions. */
static void find_data(struct queue *queue, const struct tlp *request,
		      struct tlpcraft_exchange *exchange)
{
	const struct tlpcraft_result *result = exchange->result;

	if (exchange->data) {
		exchange->data += tlp_lead(request);
		exchange->data_size -= 4 * tlp_length(request) - tlp_span(request);
		return;
	}
	exchange->data = queue->data;
	if (result->outcome == TLPCRAFT_COMPLETED && result->status == TLP_SC)
		exchange->data_size = tlpcraft_join_data(request, exchange->records,
							 exchange->records_size, queue->data);
}

/* Completes an exchange whose records have been noted, and hands it over. */
static inline void deliver(struct tlpcraft *tc, const struct request *request,
			   struct tlpcraft_exchange *exchange)
{
	exchange->asked = request->wire;
	exchange->asked_size = request->size;
	if (!exchange->request) {
		exchange->request = request->wire;
		exchange->request_size = request->size;
	}
	find_data(tc->queue, request->tlp, exchange);

	tc->request = request->tlp;
	if (tc->observer)
		tc->observer(tc->observer_context, exchange);
	if (!request->done(request->context, exchange))
		tc->queue->cancelled = true;
}

static int deliver_to_flight(struct tlpcraft *tc, struct flight *flight,
			     const struct tlpcraft_record *last)
{
	int err = tc_flight_add_record(flight, last);
	struct tlpcraft_exchange exchange = {
		.records = flight->records, .records_size = flight->size,
	};
	const struct tlpcraft_record *record;

	if (err || last->type != TLPCRAFT_A_RESULT)
		return err;
	tlpcraft_for_each_record(record, flight->records, flight->size)
		note_record(&exchange, record);
	if (exchange.result)
		deliver(tc, &flight->request, &exchange);
	tc_flight_end(&tc->queue->flights, flight);
	return 0;
}

static struct flight *flight_of(const struct queue *queue, const struct tlpcraft_record *record)
{
	const struct tlpcraft_packet *head = tlpcraft_record_payload(record);

	return queue->flights.count ? tc_flight_find(&queue->flights, head->request) : NULL;
}

/*
 * Foreground requests end in order, each with the records since the last RESULT.
 * Records of background requests are taken out from between them.
 */
static int deliver_reply(struct tlpcraft *tc)
{
	struct tlpcraft_exchange exchange = { .records = tc->reply.buffer };
	u8 *const start = tc->reply.buffer, *end = start;
	const struct tlpcraft_record *record;
	size_t at = 0, used = tc->reply.used;
	struct queue *queue = tc->queue;
	int err = 0;

	while (!err && (record = tlpcraft_record_at(start, used, at))) {
		struct flight *flight = flight_of(queue, record);
		size_t size = ALIGN((size_t)record->size, 4);

		at += size;
		if (unlikely(flight)) {
			err = deliver_to_flight(tc, flight, record);
			continue;
		}
		if (unlikely(end != (const u8 *)record))
			record = memmove(end, record, size);
		end += size;
		note_record(&exchange, record);
		if (exchange.result && queue->ended < queue->count) {
			exchange.records_size = end - (const u8 *)exchange.records;
			queue->number++;
			deliver(tc, &queue->requests[queue->ended++], &exchange);
			exchange = (struct tlpcraft_exchange){ .records = end };
		}
	}
	return err;
}

static int send_to_background(struct queue *queue, int started)
{
	int err = 0;

	/* They move on during later batches, which must then be traced too. */
	if (started)
		queue->flights.trace |= queue->options.how.flags & TLPCRAFT_F_TRACE;
	while (!err && started--)
		err = tc_flight_start(&queue->flights, queue->number++,
				      &queue->requests[queue->ended++]);
	return err;
}

/* The requests that have not ended, as a batch. */
static struct tlpcraft_batch rest_of_batch(const struct tlpcraft *tc)
{
	const struct queue *queue = tc->queue;
	const u8 *start = queue->requests[queue->ended].wire - sizeof(struct tlpcraft_record);
	const struct queue_options *options = &queue->options;
	const struct tlpcraft_options *how = &options->how;

	return (struct tlpcraft_batch){
		.tlps = &queue->tlps[queue->ended],
		.count = queue->count - queue->ended,
		.records = start,
		.size = queue->stream.buffer + queue->stream.used - start,
		.given = BIT(TLPCRAFT_A_FLAGS) | BIT(TLPCRAFT_A_FIRST) |
			 options->named << TLPCRAFT_A_BAR | how->has_domain << TLPCRAFT_A_DOMAIN |
			 how->has_from << TLPCRAFT_A_FROM | !!how->width << TLPCRAFT_A_WIDTH |
			 !!options->extent << TLPCRAFT_A_SIZE,
		.bar = options->bar,
		.first = queue->number,
		.flags = how->flags | tc->observer_flags | queue->flights.trace,
		.domain = how->has_domain ? how->domain : 0,
		.from = how->has_from ? how->from : TLPCRAFT_NO_INDEX,
		.extent = options->extent,
		.width = how->width ?: TLPCRAFT_DEFAULT_WIDTH,
		.background = how->background,
	};
}

static int submit(struct tlpcraft *tc, const struct tlpcraft_batch *batch,
		  struct tlpcraft_error *error)
{
	int started = tc->target->ops->submit(tc->target, batch, tc_handle_empty_reply(tc));
	int err = started < 0 ? started : 0;

	if (!err && tc->tap)
		tc->tap(tc->observer_context, tc->reply.buffer, tc->reply.used);
	if (!err && batch->background)
		err = send_to_background(tc->queue, started);
	if (!err)
		err = deliver_reply(tc);
	if (err || !tc->queue->cancelled)
		return tc_handle_result(tc, err, error);

	tc->queue->cancelled = false;
	return tc_error_set(error, -ECANCELED, TLPCRAFT_FAILED, "cancelled",
			    "stopped after an earlier request");
}

int tlpcraft_flush(struct tlpcraft *tc, struct tlpcraft_error *error)
{
	struct queue *queue = tc->queue;
	int err = 0;

	while (!err && queue->ended < queue->count) {
		struct tlpcraft_batch batch = rest_of_batch(tc);
		unsigned int before = queue->ended;

		err = submit(tc, &batch, error);
		/* A target starts at least one request, unless a signal is waiting. */
		if (!err && queue->ended == before)
			err = tc_handle_result(tc, -EINTR, error);
	}
	queue->count = 0;
	queue->asked = 0;
	queue->ended = 0;
	queue->stream.used = 0;
	return err;
}

int tlpcraft_wait(struct tlpcraft *tc, struct tlpcraft_error *error)
{
	struct tlpcraft_batch batch = {
		.from = TLPCRAFT_NO_INDEX, .width = TLPCRAFT_DEFAULT_WIDTH, .wait = true,
	};
	int err = tlpcraft_flush(tc, error);

	if (err || !tc->queue->flights.count)
		return err;
	batch.first = tc->queue->number;
	batch.flags = tc->observer_flags | tc->queue->flights.trace;
	return submit(tc, &batch, error);
}

static int check_options(const struct tlpcraft *tc, const struct tlpcraft_options *options,
			 struct tlpcraft_error *error)
{
	if (options->width && !tlpcraft_width_valid(options->width))
		return tc_error_input(error, "bad-width",
				      "an access is 1, 2, 4 or 8 bytes wide, not %u",
				      options->width);
	if (options->background && tc->type != TARGET_SIM)
		return tc_error_input(error, "sim-only",
				      "only on sim can a request stay in flight");
	return 0;
}

/* A fabric's list comes from its registers, so a config write can change it. */
static void note_config_write(struct tlpcraft *tc)
{
	tc->config_epoch++;
	if (tc_handle_is_fabric(tc))
		tc->listed = false;
}

/* Sets the options of the requests that are added next. Those with others are sent first. */
int tc_queue_begin(struct tlpcraft *tc, const struct queue_options *options,
		   struct tlpcraft_error *error)
{
	struct queue *queue = tc->queue;
	int err;

	if (!memcmp(options, &queue->options, sizeof(*options)))
		return 0;
	err = check_options(tc, &options->how, error) ?: tlpcraft_flush(tc, error);
	if (!err)
		queue->options = *options;
	return err;
}

/* Encodes @tlp straight into the batch. */
int tc_queue_tlp(struct tlpcraft *tc, const struct tlp *tlp, tlpcraft_done_fn done, void *context,
		 struct tlpcraft_error *error)
{
	struct queue *queue = tc->queue;
	size_t size = tlp_size(tlp);
	struct tlp *kept;
	u8 *wire;

	if (queue->count == TLPCRAFT_MAX_BATCH || queue->asked >= MAX_ASKED ||
	    tlpcraft_record_room(size) > tlpcraft_reply_room(&queue->stream)) {
		int err = tlpcraft_flush(tc, error);

		if (err)
			return err;
	}

	wire = tlpcraft_reply_append(&queue->stream, TLPCRAFT_A_TLP, size);
	tlp_encode(tlp, wire);
	queue->asked += 4 * tlp_length(tlp);
	kept = &queue->tlps[queue->count];
	*kept = *tlp;
	kept->data = wire + 4 * (tlp->nr_prefixes + tlp_header_dws(tlp));
	queue->requests[queue->count++] = (struct request){ kept, wire, size, done, context };
	if (tlp_has_data(tlp) && tlp_family(tlp) == TLP_FAMILY_CONFIG)
		note_config_write(tc);
	return 0;
}

int tlpcraft_queue(struct tlpcraft *tc, const struct tlpcraft_options *options,
		   const uint8_t *wire, size_t size, tlpcraft_done_fn done, void *context,
		   struct tlpcraft_error *error)
{
	struct queue_options shared = { .how = options ? *options : (struct tlpcraft_options){} };
	struct tlp tlp;
	int err = tlp_parse(&tlp, wire, size);

	if (err)
		return tc_error_input(error, "bad-tlp", "%s", tlp_parse_strerror(err));
	return tc_queue_begin(tc, &shared, error) ?: tc_queue_tlp(tc, &tlp, done, context, error);
}

/* Whether a callback is still to come, so that its context must stay. */
bool tc_queue_is_busy(const struct tlpcraft *tc)
{
	return tc->queue->count || tc->queue->flights.count;
}

/* How many requests have been sent, which is the number of the next. */
u32 tc_queue_sent(const struct tlpcraft *tc)
{
	return tc->queue->number;
}
