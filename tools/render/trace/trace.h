/* SPDX-License-Identifier: GPL-2.0-only */
/* Showing the figures of a trace, and of a link with no trace. */
#ifndef CLI_STATS_H
#define CLI_STATS_H

#include "cli/trace.h"
#include "lib/trace/stats/stats.h"

/**
 * struct stats_link - a link, as the options describe it
 * @speed: its generation, or NULL if there is none
 * @lanes: its width
 * @mps: its Max_Payload_Size, or 0 for each in turn
 */
struct stats_link {
	const struct link_speed *speed;
	unsigned int lanes;
	unsigned int mps;
};

/* stats_text.c */
void stats_print(const struct stats *stats, const struct stats_bottleneck *bottleneck);

/* stats_json.c */
struct json_object *stats_json(const struct stats *stats,
			       const struct stats_bottleneck *bottleneck);
/* With one digit after the point */
void stats_put_decimal(struct json_object *object, const char *key, double value);

/* stats_model.c */
void stats_show_model(struct cli_call *call, const struct stats_link *link);

#endif /* CLI_STATS_H */
