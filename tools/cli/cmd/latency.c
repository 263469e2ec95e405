// SPDX-License-Identifier: GPL-2.0-only
/* tlpcraft latency: time many reads of one place. */
#include "cli/access/span.h"
#include "cli/command.h"
#include "lib/ops/latency.h"
#include "render/sentence.h"

#define DEFAULT_READS	1000
#define MOST_READS	10000000
#define BAR_WIDTH	50

/**
 * struct request - what was asked for
 * @place: where to read
 * @reads: how often
 */
struct request {
	struct place place;
	u64 reads;
};

static const struct {
	const char *label;
	const char *key;
	unsigned int percent;
} figures[] = {
	{ "minimum", "min_ns", 0 },
	{ "median", "median_ns", 50 },
	{ "p99", "p99_ns", 99 },
	{ "maximum", "max_ns", 100 },
};

static u64 figure(const struct latency *latency, unsigned int percent)
{
	return tc_latency_percentile(latency->ns, latency->count, percent);
}

static u64 clock_cost(const struct latency *latency)
{
	return tc_latency_percentile(latency->clock_ns, latency->count, 50);
}

static void emit(struct cli_call *call, const struct latency *latency, const struct transfer *read)
{
	struct json_object *result = cli_span_result("latency", &read->range, 0, read->range.size);
	struct latency_bucket buckets[LATENCY_BUCKETS];
	unsigned int used = tc_latency_histogram(latency, buckets);
	struct json_object *histogram;

	render_put_string(result, "clock", tc_handle_is_fabric(read->tc) ? "virtual" : "kernel");
	render_put_number(result, "reads", latency->count);
	for (size_t i = 0; i < ARRAY_SIZE(figures); i++)
		render_put_number(result, figures[i].key, figure(latency, figures[i].percent));
	render_put_number(result, "clock_ns", clock_cost(latency));
	render_put_number(result, "all_ones", latency->all_ones);
	histogram = render_put_array(result, "histogram");
	for (unsigned int i = 0; i < used; i++) {
		struct json_object *bucket = json_object_new_object();

		render_put_number(bucket, "from_ns", buckets[i].from_ns);
		render_put_number(bucket, "to_ns", buckets[i].to_ns);
		render_put_number(bucket, "count", buckets[i].count);
		json_object_array_add(histogram, bucket);
	}
	cli_emit(call, result);
}

static void print_histogram(const struct latency *latency)
{
	static const char full[BAR_WIDTH + 1] = { [0 ... BAR_WIDTH - 1] = '#' };
	struct latency_bucket buckets[LATENCY_BUCKETS];
	unsigned int used = tc_latency_histogram(latency, buckets);
	u64 tallest = 1;

	for (unsigned int i = 0; i < used; i++)
		tallest = max_t(u64, tallest, buckets[i].count);
	for (unsigned int i = 0; i < used; i++)
		printf("  %7llu to %7llu ns %8llu%s%s%.*s%s\n", buckets[i].from_ns,
		       buckets[i].to_ns, buckets[i].count, buckets[i].count ? "  " : "",
		       render_colour(COLOUR_CYAN),
		       (int)DIV_ROUND_UP(buckets[i].count * BAR_WIDTH, tallest), full,
		       render_colour(COLOUR_RESET));
}

static void print(const struct latency *latency, const struct transfer *read)
{
	bool modelled = tc_handle_is_fabric(read->tc);
	char place[TEXT_SIZE];

	printf("%zu %llu-bit read%s of %s, %s\n\n", latency->count, 8ULL * read->range.size,
	       plural(latency->count), cli_span_place(&read->range, 0, place),
	       modelled ? "in the fabric's virtual time" : "timed inside the kernel");
	for (size_t i = 0; i < ARRAY_SIZE(figures); i++)
		printf("  %-8s %9llu ns\n", figures[i].label, figure(latency, figures[i].percent));
	if (!modelled)
		printf("  %-8s %9llu ns, the cost of timing itself, which is part of each figure\n",
		       "clock", clock_cost(latency));
	putchar('\n');
	print_histogram(latency);
}

static void show(struct cli_call *call, struct latency *latency, const struct transfer *read)
{
	tc_latency_sort(latency);
	if (cli_wants_json(call))
		emit(call, latency, read);
	if (cli_wants_text(call) && call->flags.quiet)
		printf("%lluns\n", figure(latency, 50));
	else if (cli_wants_text(call))
		print(latency, read);
	if (latency->all_ones)
		cli_warn(call,
			 "%zu of %zu reads returned all-ones, so these may be the times of errors",
			 latency->all_ones, latency->count);
}

static int measure(struct cli_call *call, struct latency *latency, const struct transfer *read,
		   struct tlpcraft_error *error)
{
	const struct request *request = call->parsed;
	struct progress progress;
	int err = 0;

	cli_progress_begin(&progress, call);
	while (!err && latency->count < request->reads) {
		err = cli_progress_check(call, error) ?:
		      tc_latency_measure(latency, read, request->reads - latency->count, error);
		cli_progress_show(&progress, "reading", latency->count, request->reads);
	}
	cli_progress_end(&progress);
	err = err ?: cli_progress_check(call, error);
	if (!latency->count)
		return err;
	show(call, latency, read);
	if (err)
		return tc_error_at(error, err, "after %zu reads", latency->count);
	if (latency->all_ones)
		return tc_transfer_check_presence(read->tc, read->range.function, error);
	return 0;
}

static int latency_run(struct cli_call *call, struct tlpcraft_error *error)
{
	const struct request *request = call->parsed;
	u8 bytes[sizeof(u64)];
	struct cli_located located;
	struct latency latency = {};
	struct transfer read;
	int err;

	err = cli_place_locate(call, &request->place, &located, error);
	if (err)
		return err;
	if (located.tc->type == TARGET_SYSFS || located.tc->type == TARGET_DUMP) {
		tc_error_set(error, -EOPNOTSUPP, TLPCRAFT_DENIED, "not-timed",
			     "this target cannot time a read");
		return tc_error_fix(error, -EOPNOTSUPP, "use -t host, with the module, or -t sim");
	}
	read = cli_span_transfer(call, &located, request->place.size);
	if (cli_flag(call, TLPCRAFT_F_DRY_RUN))
		return tc_transfer_read(&read, bytes, error);

	latency.ns = calloc(2 * request->reads, sizeof(*latency.ns));
	if (!latency.ns)
		return tc_error_system(error, -ENOMEM, "the times");
	latency.clock_ns = latency.ns + request->reads;
	err = measure(call, &latency, &read, error);
	free(latency.ns);
	return err;
}

static int latency_check(struct cli_call *call, struct tlpcraft_error *error)
{
	struct request *request = cli_alloc(call, sizeof(*request));
	int err;

	call->parsed = request;
	request->reads = DEFAULT_READS;
	err = cli_place_parse(call, call->argv[1], &request->place, error) ?:
	      tc_place_check_read(&request->place, error) ?:
	      cli_option_count(call, "count", &request->reads, error);
	if (!err && (!request->reads || request->reads > MOST_READS))
		return tc_error_input(error, "bad-number", "--count must be from 1 to %u",
				      MOST_READS);
	return err;
}

static const struct cli_option latency_options[] = {
	{ "count", 0, "N", "how many reads to make; default 1000" },
	{}
};

static const struct cli_command latency_command = {
	.name = "latency",
	.arguments = "DEVICE PLACE",
	.summary = "time reads of a register",
	.help =
	"Reads PLACE many times, so choose one that reading does not change. On the host the kernel\n"
	"times each access; on a fabric the time is virtual. -q prints the median.\n"
	"\n"
	"Examples:\n"
	"  tlpcraft latency 03:00.0 bar0+8\n"
	"  tlpcraft latency 03:00.0 VENDOR_ID --count 100000\n",
	.group = CLI_GROUP_DEVICES,
	.min_args = 2,
	.max_args = 2,
	.takes_device = true,
	.options = latency_options,
	.check = latency_check,
	.run = latency_run,
};

CLI_COMMAND(latency_command);
