// SPDX-License-Identifier: GPL-2.0-only
/* The best that a link can do: full payloads, back to back. */
#include "render/trace/trace.h"

static double overhead(unsigned int mps)
{
	return tc_stats_share(STATS_PACKET_BYTES, STATS_PACKET_BYTES + mps);
}

static double best_rate(const struct stats_link *link, unsigned int mps)
{
	return tc_link_rate(link->speed, link->lanes) * mps / (STATS_PACKET_BYTES + mps);
}

static void emit_model(struct cli_call *call, const struct stats_link *link, unsigned int mps)
{
	struct json_object *result = json_result("model");

	json_put_string(result, "speed", link->speed->name);
	json_put_number(result, "lanes", link->lanes);
	json_put_number(result, "mps", mps);
	json_put_number(result, "packet_bytes", STATS_PACKET_BYTES);
	stats_put_decimal(result, "overhead_percent", overhead(mps));
	json_put_number(result, "link_bytes_per_s", (u64)tc_link_rate(link->speed, link->lanes));
	json_put_number(result, "best_bytes_per_s", (u64)best_rate(link, mps));
	cli_emit(call, result);
}

static void print_assumptions(const struct stats_link *link)
{
	const struct link_speed *speed = link->speed;

	printf("%s x%u carries %.1f MB/s each way, after %ub/%ub encoding.\n", speed->name,
	       link->lanes, tc_link_rate(speed, link->lanes) / 1e6, speed->data_bits,
	       speed->line_bits);
	printf("Assuming %d bytes per packet: header 16, framing 2, sequence number 2, LCRC 4.\n",
	       STATS_PACKET_BYTES);
	printf("Acknowledgements, credit updates and ECRC would take more.\n\n");
	printf("%s%6s %10s %17s%s\n", colour(COLOUR_BOLD), "MPS", "overhead", "best throughput",
	       colour(COLOUR_RESET));
}

void stats_show_model(struct cli_call *call, const struct stats_link *link)
{
	if (cli_wants_text(call) && !call->flags.quiet)
		print_assumptions(link);
	for (unsigned int mps = link->mps ?: 128; mps <= (link->mps ?: SZ_4K); mps *= 2) {
		if (cli_wants_json(call))
			emit_model(call, link, mps);
		if (cli_wants_text(call) && call->flags.quiet)
			printf("%.0f\n", best_rate(link, mps));
		else if (cli_wants_text(call))
			printf("%6u %9.1f%% %12.1f MB/s\n", mps, overhead(mps),
			       best_rate(link, mps) / 1e6);
	}
}
