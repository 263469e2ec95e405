// SPDX-License-Identifier: GPL-2.0-only
/* Naming what limits a trace: the first of these tests that holds. */
#include "lib/trace/capture/capture.h"
#include "lib/trace/stats/stats.h"

/* Thresholds, in percent */
#define STALLED_SHARE	10	/* of the time, spent waits_for_completions for credit */
#define LINK_SHARE	80	/* of the link's rate, in use */
#define BUSY_SHARE	50	/* of the time, spent waits_for_completions for completions */
#define AT_PEAK_SHARE	25	/* of the requests, which took the last free tag */
#define PAYLOAD_SHARE	75	/* of the wire's bytes; which 64-byte writes just reach */
#define UNALIGNED_SHARE	25	/* of the memory requests */

static __printf(4, 5) bool set_result(struct stats_bottleneck *bottleneck, const char *name,
				      const char *fix, const char *format, ...)
{
	va_list args;

	bottleneck->name = name;
	bottleneck->fix = fix;
	va_start(args, format);
	vsnprintf(bottleneck->message, sizeof(bottleneck->message), format, args);
	va_end(args);
	return true;
}

static bool short_of_credit(const struct stats *stats, struct stats_bottleneck *bottleneck)
{
	const struct stats_stalls *worst = stats->stalls;
	double share;

	for (int type = 1; type < NR_CREDIT_TYPES; type++)
		if (stats->stalls[type].total_ns > worst->total_ns)
			worst = &stats->stalls[type];
	share = tc_stats_share(worst->total_ns,
			       max_t(u64, tc_stats_duration(stats), worst->total_ns));
	return share >= STALLED_SHARE &&
	       set_result(bottleneck, "credits",
			  "the receiver must advertise more credits, or return them sooner",
			  "waits for %s credit add up to %.0f%% of the time; " TLP_ID_FMT
			  " waited longest",
			  tc_credit_names[worst - stats->stalls], share,
			  TLP_ID_ARGS(worst->longest_at));
}

/* The trace does not say which way a TLP went, but data dominates, and mostly goes one way. */
static bool link_full(const struct stats *stats, double rate, struct stats_bottleneck *bottleneck)
{
	u64 wire = max_t(u64, stats->kinds[TLP_MWR].wire, stats->kinds[TLP_CPLD].wire);
	double share = rate > 0 ? 100 * tc_stats_rate(stats, wire) / rate : 0;

	return share >= LINK_SHARE &&
	       set_result(bottleneck, "link", "use a faster or wider link, or a larger MPS",
			  "%s fill %.0f%% of what the link carries each way",
			  wire == stats->kinds[TLP_MWR].wire ? "writes" : "completions", share);
}

static bool waits_for_completions(const struct stats *stats, struct stats_bottleneck *bottleneck)
{
	const struct stats_requester *worst = stats->requesters;
	double share;
	u16 id;

	for (int i = 1; i < STATS_NR_IDS; i++)
		if (stats->requesters[i].busy_ns > worst->busy_ns)
			worst = &stats->requesters[i];
	id = worst - stats->requesters;
	share = tc_stats_share(worst->busy_ns, tc_stats_duration(stats));
	if (share < BUSY_SHARE)
		return false;
	if (worst->peak > 1 && tc_stats_share(worst->at_peak, worst->requests) >= AT_PEAK_SHARE &&
	    worst->at_peak > 1)
		return set_result(bottleneck, "tags",
				  "use more tags (DevCtl.ExtTag), or longer reads",
				  TLP_ID_FMT
				  " keeps reaching %u requests in flight, and never more",
				  TLP_ID_ARGS(id), worst->peak);
	return set_result(bottleneck, "latency", "keep more reads in flight, or make them longer",
			  TLP_ID_FMT
			  " waits for data %.0f%% of the time, with at most %u in flight",
			  TLP_ID_ARGS(id), share, worst->peak);
}

static bool small_packets(const struct stats *stats, struct stats_bottleneck *bottleneck)
{
	double share = tc_stats_share(stats->total.payload, stats->total.wire);

	return stats->total.tlps && share < PAYLOAD_SHARE &&
	       set_result(bottleneck, "overhead", "move more bytes in each TLP",
			  "headers and framing are %.0f%% of the bytes on the wire", 100 - share);
}

static bool unaligned(const struct stats *stats, struct stats_bottleneck *bottleneck)
{
	double share = tc_stats_share(stats->unaligned, stats->memory_requests);

	return share >= UNALIGNED_SHARE &&
	       set_result(bottleneck, "alignment", "start buffers on a cache line",
			  "%.0f%% of memory requests are unaligned", share);
}

/* @rate is the link's, in bytes a second each way, or 0 if that is not known. */
void tc_stats_find_bottleneck(const struct stats *stats, double rate,
			      struct stats_bottleneck *bottleneck)
{
	if (stats->origin == ORIGIN_RECONSTRUCTED) {
		set_result(bottleneck, "unknown", "",
			   "a driver trace has neither the device's DMA nor any latency");
		return;
	}
	if (short_of_credit(stats, bottleneck) || link_full(stats, rate, bottleneck) ||
	    waits_for_completions(stats, bottleneck) || small_packets(stats, bottleneck) ||
	    unaligned(stats, bottleneck))
		return;
	set_result(bottleneck, "none",
		   rate > 0 || !stats->timed ? "" :
		"give --speed and --lanes to compare it with its link",
		   "nothing in the trace limits the traffic");
}
