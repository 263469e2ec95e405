// SPDX-License-Identifier: GPL-2.0-only
/* The figures of a trace or a link, as text. */
#include "render/trace/trace.h"

#define BAR	"########################################"

static void print_heading(FILE *out, const char *name, const char *last)
{
	fprintf(out, "\n%s%-12s %10s %14s %14s%s%s\n", render_colour(COLOUR_BOLD), name, "TLPs",
		"payload bytes", "wire bytes", last, render_colour(COLOUR_RESET));
}

static void print_traffic(FILE *out, const struct stats_traffic *traffic)
{
	fprintf(out, " %10llu %14llu %14llu", traffic->tlps, traffic->payload, traffic->wire);
}

static void print_kinds(FILE *out, const struct stats *stats)
{
	print_heading(out, "kind", "");
	for (int kind = 0; kind < TLP_NR_KINDS; kind++) {
		if (!stats->kinds[kind].tlps)
			continue;
		fprintf(out, "%-12s", tlp_kinds[kind].name);
		print_traffic(out, &stats->kinds[kind]);
		fputc('\n', out);
	}
}

static void print_requesters(FILE *out, const struct stats *stats)
{
	print_heading(out, "requester", "   most tags in flight");
	for (int id = 0; id < STATS_NR_IDS; id++) {
		if (!stats->requesters[id].traffic.tlps)
			continue;
		fprintf(out, TLP_ID_FMT "     ", TLP_ID_ARGS(id));
		print_traffic(out, &stats->requesters[id].traffic);
		fprintf(out, " %21u\n", stats->requesters[id].peak);
	}
}

static void print_sizes(FILE *out, const struct stats *stats)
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
	fprintf(out, "\n%s%-12s %10s%s\n", render_colour(COLOUR_BOLD), "payload", "TLPs",
		render_colour(COLOUR_RESET));
	for (int size = first; size <= last; size++) {
		int length = (int)DIV_ROUND_UP(stats->sizes[size] * strlen(BAR), most);

		fprintf(out, "up to %-6u %10llu%s%.*s\n", STATS_SIZE_LIMIT(size),
			stats->sizes[size], length ? "  " : "", length, BAR);
	}
}

static __printf(3, 4) void print_figure(FILE *out, const char *name, const char *format, ...)
{
	va_list args;

	fprintf(out, "%s%-12s%s ", render_colour(COLOUR_BOLD), name, render_colour(COLOUR_RESET));
	va_start(args, format);
	vfprintf(out, format, args);
	va_end(args);
	fputc('\n', out);
}

static void print_shares(FILE *out, const struct stats *stats)
{
	print_figure(out, "efficiency", "%.1f%% of the wire bytes are payload",
		     tc_stats_share(stats->total.payload, stats->total.wire));
	if (tc_stats_duration(stats) && stats->origin != ORIGIN_RECONSTRUCTED)
		print_figure(out, "throughput", "%.1f MB/s of payload",
			     tc_stats_rate(stats, stats->total.payload) / 1e6);
	if (stats->memory_requests)
		print_figure(out, "unaligned", "%.1f%% of memory requests (%llu of %llu)",
			     tc_stats_share(stats->unaligned, stats->memory_requests),
			     stats->unaligned, stats->memory_requests);
	if (stats->reads)
		print_figure(out, "splitting", "%.2f completions for each memory read, at most %u",
			     (double)stats->read_completions / (double)stats->reads,
			     stats->most_completions);
	if (stats->failures)
		print_figure(out, "failures", "%llu completion%s with UR, CA or CRS",
			     stats->failures, plural(stats->failures));
	if (stats->gaps)
		print_figure(out, "gaps", "%llu, so TLPs are missing from these figures",
			     stats->gaps);
	if (stats->damaged)
		print_figure(out, "left out", "%llu frame%s that the recorder damaged or repeated",
			     stats->damaged, plural(stats->damaged));
	if (stats->joins)
		print_figure(out, "joined", "%llu recordings, end to end", stats->joins + 1);
}

static void print_waits(FILE *out, const struct stats *stats)
{
	const struct stats_latency *latency = &stats->latency;
	char time[4][RENDER_TIME_SIZE];

	if (latency->count)
		print_figure(out, "latency", "least %s, median %s, 99th percentile %s, most %s",
			     render_time(latency->min_ns, time[0]),
			     render_time(tc_stats_percentile(latency, 50), time[1]),
			     render_time(tc_stats_percentile(latency, 99), time[2]),
			     render_time(latency->max_ns, time[3]));
	for (int type = 0; type < NR_CREDIT_TYPES; type++) {
		const struct stats_stalls *stalls = &stats->stalls[type];

		if (stalls->count)
			print_figure(out, "stalls",
				     "%llu for %s credit, %s in all; longest %s, at " TLP_ID_FMT,
				     stalls->count, tc_credit_names[type],
				     render_time(stalls->total_ns, time[0]),
				     render_time(stalls->longest_ns, time[1]),
				     TLP_ID_ARGS(stalls->longest_at));
	}
}

void render_stats(FILE *out, const struct stats *stats, const struct stats_bottleneck *bottleneck)
{
	char time[RENDER_TIME_SIZE];

	fprintf(out, "%llu TLP%s", stats->total.tlps, plural(stats->total.tlps));
	if (stats->timed)
		fprintf(out, " in %s", render_time(tc_stats_duration(stats), time));
	if (render_origin_note(stats->origin))
		fprintf(out, " (%s)", render_origin_note(stats->origin));
	fputc('\n', out);
	print_kinds(out, stats);
	print_requesters(out, stats);
	print_sizes(out, stats);
	fputc('\n', out);
	print_shares(out, stats);
	print_waits(out, stats);
	print_figure(out, "bottleneck", "%s: %s", bottleneck->name, bottleneck->message);
	if (*bottleneck->fix)
		print_figure(out, "", "%s", bottleneck->fix);
}

void render_model_heading(FILE *out, const struct stats_link *link)
{
	fprintf(out, "%gGT/s x%u carries %.1f MB/s each way, after %s encoding.\n"
		"Assuming %d bytes per packet: header 16, framing 2, sequence number 2, LCRC 4.\n"
		"Acknowledgements, credit updates and ECRC would take more.\n\n",
		link->speed, link->lanes, tc_link_rate(link) / 1e6,
		link->speed < STATS_128B130B_SPEED ? "8b/10b" : "128b/130b", STATS_PACKET_BYTES);
	render_line(out, COLOUR_BOLD, "%6s %10s %17s", "MPS", "overhead", "best throughput");
}

void render_model(FILE *out, const struct stats_link *link)
{
	fprintf(out, "%6u %9.1f%% %12.1f MB/s\n", link->mps, tc_link_overhead(link),
		tc_link_best_rate(link) / 1e6);
}
