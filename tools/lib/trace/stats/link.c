// SPDX-License-Identifier: GPL-2.0-only
/* How fast links are. 64 GT/s is left out: it runs only in flit mode, which frames otherwise. */
#include "lib/trace/stats/stats.h"

static const struct link_speed speeds[] = {
	{ "2.5GT/s", 2500, 8, 10 },
	{ "5GT/s", 5000, 8, 10 },
	{ "8GT/s", 8000, 128, 130 },
	{ "16GT/s", 16000, 128, 130 },
	{ "32GT/s", 32000, 128, 130 },
};

/* Takes "8GT/s", "8.0 GT/s", "8" or "gen3"; returns NULL for anything else. */
const struct link_speed *tc_link_speed_find(const char *text)
{
	bool generation = !strncasecmp(text, "gen", 3);
	char *unit;
	double number = strtod(text + (generation ? 3 : 0), &unit);

	unit += strspn(unit, " ");
	if (*unit && (generation || strcasecmp(unit, "GT/s") != 0))
		return NULL;
	for (size_t i = 0; i < ARRAY_SIZE(speeds); i++)
		if (number == (generation ? (double)i + 1 : speeds[i].megatransfers / 1000.0))
			return &speeds[i];
	return NULL;
}

/* Bytes a second in each direction, once the line encoding is taken off. */
double tc_link_rate(const struct link_speed *speed, unsigned int width)
{
	return speed->megatransfers * 1e6 * width * speed->data_bits / speed->line_bits / 8;
}
