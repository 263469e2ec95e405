// SPDX-License-Identifier: GPL-2.0-only
/* The figures of a trace, for people. */
#include "render/trace/trace.h"

#define BAR	"########################################"

static void print_heading(const char *name, const char *last)
{
	printf("\n%s%-12s %10s %14s %14s%s%s\n", colour(COLOUR_BOLD), name, "TLPs", "payload bytes",
	       "wire bytes", last, colour(COLOUR_RESET));
}

static void print_traffic(const struct stats_traffic *traffic)
{
	printf(" %10llu %14llu %14llu", traffic->tlps, traffic->payload, traffic->wire);
}

static void print_kinds(const struct stats *stats)
{
	print_heading("kind", "");
	for (int kind = 0; kind < TLP_NR_KINDS; kind++) {
		if (!stats->kinds[kind].tlps)
			continue;
		printf("%-12s", tlp_kinds[kind].name);
		print_traffic(&stats->kinds[kind]);
		putchar('\n');
	}
}

static void print_requesters(const struct stats *stats)
{
	print_heading("requester", "   most tags in flight");
	for (int id = 0; id < STATS_NR_IDS; id++) {
		if (!stats->requesters[id].traffic.tlps)
			continue;
		printf(TLP_ID_FMT "     ", TLP_ID_ARGS(id));
		print_traffic(&stats->requesters[id].traffic);
		printf(" %21u\n", stats->requesters[id].peak);
	}
}

static void print_sizes(const struct stats *stats)
{
	int first = STATS_NR_SIZES, last = 0;
	u64 most = 0;

	for (int size = 0; size < STATS_NR_SIZES; size++) {
		if (!stats->sizes[size])
			continue;
		first = min_t(int, first, size);
		last = size;
		most = max_t(u64, most, stats->sizes[size]);
	}
	if (!most)
		return;
	printf("\n%s%-12s %10s%s\n", colour(COLOUR_BOLD), "payload", "TLPs", colour(COLOUR_RESET));
	for (int size = first; size <= last; size++) {
		int length = (int)DIV_ROUND_UP(stats->sizes[size] * strlen(BAR), most);

		printf("up to %-6u %10llu%s%.*s\n", STATS_SIZE_LIMIT(size), stats->sizes[size],
		       length ? "  " : "", length, BAR);
	}
}

static __printf(2, 3) void print_figure(const char *name, const char *format, ...)
{
	va_list args;

	printf("%s%-12s%s ", colour(COLOUR_BOLD), name, colour(COLOUR_RESET));
	va_start(args, format);
	vprintf(format, args);
	va_end(args);
	putchar('\n');
}

static void print_shares(const struct stats *stats)
{
	print_figure("efficiency", "%.1f%% of the wire bytes are payload",
		     tc_stats_share(stats->total.payload, stats->total.wire));
	if (tc_stats_duration(stats))
		print_figure("throughput", "%.1f MB/s of payload",
			     tc_stats_rate(stats, stats->total.payload) / 1e6);
	if (stats->memory_requests)
		print_figure("unaligned", "%.1f%% of memory requests (%llu of %llu)",
			     tc_stats_share(stats->unaligned, stats->memory_requests),
			     stats->unaligned, stats->memory_requests);
	if (stats->reads)
		print_figure("splitting", "%.2f completions for each memory read, at most %u",
			     (double)stats->read_completions / (double)stats->reads,
			     stats->most_completions);
	if (stats->failures)
		print_figure("failures", "%llu completion%s with UR, CA or CRS", stats->failures,
			     plural(stats->failures));
	if (stats->gaps)
		print_figure("gaps", "%llu, so TLPs are missing from these figures", stats->gaps);
}

static void print_waits(const struct stats *stats)
{
	const struct stats_latency *latency = &stats->latency;
	char time[4][RENDER_TIME_SIZE];

	if (latency->count)
		print_figure("latency", "least %s, median %s, 99th percentile %s, most %s",
			     render_time(latency->min_ns, time[0]),
			     render_time(tc_stats_percentile(latency, 50), time[1]),
			     render_time(tc_stats_percentile(latency, 99), time[2]),
			     render_time(latency->max_ns, time[3]));
	for (int pool = 0; pool < NR_CREDIT_TYPES; pool++) {
		const struct stats_stalls *stalls = &stats->stalls[pool];

		if (stalls->count)
			print_figure("stalls",
				     "%llu for %s credit, %s in all; longest %s, at " TLP_ID_FMT,
				     stalls->count, tc_credit_type_name(pool),
				     render_time(stalls->total_ns, time[0]),
				     render_time(stalls->longest_ns, time[1]),
				     TLP_ID_ARGS(stalls->longest_at));
	}
}

void stats_print(const struct stats *stats, const struct stats_bottleneck *bottleneck)
{
	char time[RENDER_TIME_SIZE];

	printf("%llu TLP%s", stats->total.tlps, plural(stats->total.tlps));
	if (stats->timed)
		printf(" in %s", render_time(tc_stats_duration(stats), time));
	if (render_origin_note(stats->origin))
		printf(" (%s)", render_origin_note(stats->origin));
	putchar('\n');
	print_kinds(stats);
	print_requesters(stats);
	print_sizes(stats);
	putchar('\n');
	print_shares(stats);
	print_waits(stats);
	print_figure("bottleneck", "%s: %s", bottleneck->name, bottleneck->message);
	if (*bottleneck->fix)
		print_figure("", "%s", bottleneck->fix);
}
