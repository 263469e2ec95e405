// SPDX-License-Identifier: GPL-2.0-only
/* How long a read takes: timed inside the kernel on the host, in virtual time on a fabric. */
#include "lib/ops/latency.h"

/* Few enough that the record of every access fits the reply */
#define BATCH	256

/**
 * struct batch - reads that are under way
 * @latency: receives their times
 * @read: what they are
 * @failed: one did
 * @failure: why
 */
struct batch {
	struct latency *latency;
	const struct transfer *read;
	bool failed;
	struct tlpcraft_error failure;
};

static bool is_all_ones(const u8 *bytes, size_t size)
{
	while (size && bytes[size - 1] == 0xff)
		size--;
	return !size;
}

static void add_sample(struct latency *latency, u64 ns, u64 clock_ns)
{
	latency->ns[latency->count] = ns;
	latency->clock_ns[latency->count++] = clock_ns;
}

/* A read is several accesses if the width is narrower than it. */
static void add_accesses(struct latency *latency, const struct tlpcraft_exchange *exchange)
{
	const struct tlpcraft_record *record;
	u64 ns = 0, clock_ns = 0;

	tlpcraft_for_each_record(record, exchange->records, exchange->records_size) {
		const struct tlpcraft_access *access = tlpcraft_record_payload(record);

		if (record->type != TLPCRAFT_A_ACCESS)
			continue;
		ns += access->duration_ns;
		clock_ns += access->clock_ns;
	}
	add_sample(latency, ns, clock_ns);
}

static bool read_done(void *context, const struct tlpcraft_exchange *exchange)
{
	const struct tlpcraft_result *result = exchange->result;
	struct batch *batch = context;
	struct latency *latency = batch->latency;
	struct tlp request;

	if (batch->failed)
		return false;
	tlp_parse(&request, exchange->request, exchange->request_size);
	if (tc_exchange_went_wrong(exchange, tlp_span(&request), &batch->failure)) {
		if (latency->count)
			tc_transfer_note_loss(&batch->failure);
		batch->failed = true;
	} else if (tc_handle_is_fabric(batch->read->tc)) {
		add_sample(latency, result->end_ns - result->start_ns, 0);
	} else if (!(result->flags & TLPCRAFT_R_TRACE_CUT)) {
		add_accesses(latency, exchange);
	} else {
		tc_error_set(&batch->failure, -EIO, TLPCRAFT_DENIED, "not-timed",
			     "a read came back untimed");
		batch->failed = true;
	}
	if (!batch->failed)
		latency->all_ones += is_all_ones(exchange->data, exchange->data_size);
	return !batch->failed;
}

int tc_latency_measure(struct latency *latency, const struct transfer *read, size_t most,
		       struct tlpcraft_error *error)
{
	struct batch batch = { .latency = latency, .read = read };
	struct tlpcraft_options options = read->options;
	int err = 0;

	options.flags &= ~(TLPCRAFT_F_KEEP_GOING | TLPCRAFT_F_TRACE);
	options.background = false;
	if (!tc_handle_is_fabric(read->tc))
		options.flags |= TLPCRAFT_F_TRACE;
	for (size_t i = 0; !err && i < min_t(size_t, most, BATCH); i++)
		err = tc_range_queue(read->tc, &options, &read->range, NULL, read_done, &batch,
				     error);
	err = err ?: tlpcraft_flush(read->tc, error);
	if (!batch.failed)
		return err;
	*error = batch.failure;
	return -EIO;
}

static int by_size(const void *left, const void *right)
{
	u64 a = *(const u64 *)left, b = *(const u64 *)right;

	return (a > b) - (a < b);
}

void tc_latency_sort(struct latency *latency)
{
	qsort(latency->ns, latency->count, sizeof(*latency->ns), by_size);
	qsort(latency->clock_ns, latency->count, sizeof(*latency->clock_ns), by_size);
}

u64 tc_latency_percentile(const u64 *sorted, size_t count, unsigned int percent)
{
	return sorted[percent ? DIV_ROUND_UP(count * percent, 100) - 1 : 0];
}

/* The least of 1, 2, 5, 10, 20, 50... with which buckets on its multiples cover the span. */
static u64 bucket_width(u64 first, u64 last, unsigned int buckets)
{
	static const unsigned int steps[] = { 1, 2, 5 };

	for (u64 scale = 1;; scale *= 10)
		for (size_t i = 0; i < ARRAY_SIZE(steps); i++)
			if (last / (scale * steps[i]) - first / (scale * steps[i]) < buckets)
				return scale * steps[i];
}

/*
 * Equal buckets up to the 99th percentile, then one for the rest, so one slow read hides
 * nothing.
 */
unsigned int tc_latency_histogram(const struct latency *latency,
				  struct latency_bucket buckets[LATENCY_BUCKETS])
{
	u64 p99 = tc_latency_percentile(latency->ns, latency->count, 99);
	u64 width = bucket_width(latency->ns[0], p99, LATENCY_BUCKETS - 1);
	u64 from = latency->ns[0] / width * width;
	unsigned int used = 0;

	for (size_t next = 0; next < latency->count; from += width) {
		struct latency_bucket *bucket = &buckets[used++];

		*bucket = (struct latency_bucket){ .from_ns = from, .to_ns = from + width - 1 };
		if (from > p99)
			bucket->to_ns = latency->ns[latency->count - 1];
		for (; next < latency->count && latency->ns[next] <= bucket->to_ns; next++)
			bucket->count++;
	}
	return used;
}
