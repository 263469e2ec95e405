// SPDX-License-Identifier: GPL-2.0-only
/* The figures of a trace or a link, as JSON. */
#include "render/trace/trace.h"

/* With one digit after the point */
static void put_decimal(struct json_object *object, const char *key, double value)
{
	char text[32];

	snprintf(text, sizeof(text), "%.1f", value);
	render_put(object, key, json_object_new_double_s(strtod(text, NULL), text));
}

static struct json_object *put_object(struct json_object *parent, const char *key)
{
	struct json_object *object = render_need(json_object_new_object());

	render_put(parent, key, object);
	return object;
}

static void put_traffic(struct json_object *object, const struct stats_traffic *traffic)
{
	render_put_number(object, "tlps", traffic->tlps);
	render_put_number(object, "payload_bytes", traffic->payload);
	render_put_number(object, "wire_bytes", traffic->wire);
}

static void put_kinds(struct json_object *kinds, const struct stats *stats)
{
	for (int kind = 0; kind < TLP_NR_KINDS; kind++)
		if (stats->kinds[kind].tlps)
			put_traffic(put_object(kinds, tlp_kinds[kind].name), &stats->kinds[kind]);
}

static void put_requesters(struct json_object *requesters, const struct stats *stats)
{
	struct json_object *object;
	char name[DEVICE_TEXT_SIZE];

	for (int id = 0; id < STATS_NR_IDS; id++) {
		if (!stats->requesters[id].traffic.tlps)
			continue;
		snprintf(name, sizeof(name), TLP_ID_FMT, TLP_ID_ARGS(id));
		object = put_object(requesters, name);
		put_traffic(object, &stats->requesters[id].traffic);
		render_put_number(object, "tags_in_flight", stats->requesters[id].peak);
	}
}

static void put_sizes(struct json_object *sizes, const struct stats *stats)
{
	char limit[8];

	for (int size = 0; size < STATS_NR_SIZES; size++) {
		snprintf(limit, sizeof(limit), "%u", STATS_SIZE_LIMIT(size));
		if (stats->sizes[size])
			render_put_number(sizes, limit, stats->sizes[size]);
	}
}

static void put_reads(struct json_object *reads, const struct stats *stats)
{
	render_put_number(reads, "count", stats->reads);
	render_put_number(reads, "completions", stats->read_completions);
	render_put_number(reads, "most_completions", stats->most_completions);
}

static void put_latency(struct json_object *object, const struct stats_latency *latency)
{
	render_put_number(object, "count", latency->count);
	render_put_number(object, "min_ns", latency->min_ns);
	render_put_number(object, "median_ns", tc_stats_percentile(latency, 50));
	render_put_number(object, "p99_ns", tc_stats_percentile(latency, 99));
	render_put_number(object, "max_ns", latency->max_ns);
}

static void put_stalls(struct json_object *types, const struct stats *stats)
{
	for (int type = 0; type < NR_CREDIT_TYPES; type++) {
		const struct stats_stalls *stalls = &stats->stalls[type];
		struct json_object *object;

		if (!stalls->count)
			continue;
		object = put_object(types, tc_credit_names[type]);
		render_put_number(object, "count", stalls->count);
		render_put_number(object, "total_ns", stalls->total_ns);
		render_put_number(object, "longest_ns", stalls->longest_ns);
		render_put_format(object, "longest_at", TLP_ID_FMT,
				  TLP_ID_ARGS(stalls->longest_at));
	}
}

struct json_object *render_stats_json(const struct stats *stats,
				      const struct stats_bottleneck *bottleneck)
{
	struct json_object *result = render_result("stats");

	if (stats->origin != ORIGIN_OBSERVED)
		render_put_string(result, "origin", tc_origin_names[stats->origin]);
	put_traffic(result, &stats->total);
	if (stats->timed)
		render_put_number(result, "duration_ns", tc_stats_duration(stats));
	put_decimal(result, "efficiency_percent",
		    tc_stats_share(stats->total.payload, stats->total.wire));
	put_decimal(result, "unaligned_percent",
		    tc_stats_share(stats->unaligned, stats->memory_requests));
	render_put_number(result, "failures", stats->failures);
	render_put_number(result, "gaps", stats->gaps);
	render_put_number(result, "damaged", stats->damaged);
	render_put_number(result, "joins", stats->joins);
	put_kinds(put_object(result, "kinds"), stats);
	put_requesters(put_object(result, "requesters"), stats);
	put_sizes(put_object(result, "sizes"), stats);
	put_reads(put_object(result, "reads"), stats);
	if (stats->latency.count)
		put_latency(put_object(result, "latency"), &stats->latency);
	put_stalls(put_object(result, "stalls"), stats);
	render_put_string(result, "bottleneck", bottleneck->name);
	render_put_string(result, "message", bottleneck->message);
	render_put_string(result, "fix", bottleneck->fix);
	return result;
}

struct json_object *render_model_json(const struct stats_link *link)
{
	struct json_object *result = render_result("model");

	render_put_format(result, "speed", "%gGT/s", link->speed);
	render_put_number(result, "lanes", link->lanes);
	render_put_number(result, "mps", link->mps);
	render_put_number(result, "packet_bytes", STATS_PACKET_BYTES);
	put_decimal(result, "overhead_percent", tc_link_overhead(link));
	render_put_number(result, "link_bytes_per_s", (u64)tc_link_rate(link));
	render_put_number(result, "best_bytes_per_s", (u64)tc_link_best_rate(link));
	return result;
}
