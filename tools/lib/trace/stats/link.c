// SPDX-License-Identifier: GPL-2.0-only
/* How fast links are. 64 GT/s is left out: it runs only in flit mode, with other framing. */
#include "lib/trace/stats/stats.h"

static const double speeds[] = { 2.5, 5, 8, 16, 32 };

/* Takes "8GT/s", "8.0 GT/s", "8" or "gen3"; returns 0 for anything else. */
double tc_link_parse_speed(const char *text)
{
	bool generation = !strncasecmp(text, "gen", 3);
	char *unit;
	double number = strtod(text + (generation ? 3 : 0), &unit);

	unit += strspn(unit, " ");
	if (*unit && (generation || strcasecmp(unit, "GT/s") != 0))
		return 0;
	for (size_t i = 0; i < ARRAY_SIZE(speeds); i++)
		if (number == (generation ? (double)i + 1 : speeds[i]))
			return speeds[i];
	return 0;
}

/* Bytes a second in each direction, after the line encoding; 0 if the speed is not known. */
double tc_link_rate(const struct stats_link *link)
{
	double bits = link->speed * 1e9 * link->lanes;

	return (link->speed < STATS_128B130B_SPEED ? bits * 8 / 10 : bits * 128 / 130) / 8;
}

/* The payload bytes of that, with TLPs of the largest size back to back */
double tc_link_best_rate(const struct stats_link *link)
{
	return tc_link_rate(link) * link->mps / (STATS_PACKET_BYTES + link->mps);
}

/* In percent, for the same TLPs */
double tc_link_overhead(const struct stats_link *link)
{
	return tc_stats_share(STATS_PACKET_BYTES, STATS_PACKET_BYTES + link->mps);
}
