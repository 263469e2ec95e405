// SPDX-License-Identifier: GPL-2.0-only
/* A ladder for the terminal. */
#include "render/ladder/ladder.h"

/* Lanes share this many columns, which leaves the details room on a line of 100. */
#define LANES_WIDTH	30
#define MAX_PITCH	24
/* With more lanes than this, no screen shows a row whole, and each row names its two ends. */
#define MAX_LANES	32
/* What an arrow needs beside its label: a lane, two ends and two blanks */
#define ARROW_WIDTH	5

static const enum colour colours[RUNG_NR_STYLES] = {
	[RUNG_POSTED] = COLOUR_YELLOW,
	[RUNG_NON_POSTED] = COLOUR_BLUE,
	[RUNG_COMPLETION] = COLOUR_GREEN,
	[RUNG_TROUBLE] = COLOUR_RED,
};

static int pitch_of(const struct ladder *ladder)
{
	int pitch = LANES_WIDTH / max_t(int, ladder->nr_lanes - 1, 1);

	pitch = max_t(int, pitch, LADDER_NAME_SIZE + 1);
	for (unsigned int row = 0; row < ladder->nr_rungs; row++)
		if (ladder->rungs[row].from != ladder->rungs[row].to)
			pitch = max_t(int, pitch, strlen(ladder->rungs[row].label) + ARROW_WIDTH);
	return min_t(int, pitch, MAX_PITCH);
}

static void print_dashes(int count)
{
	while (count-- > 0)
		putchar('-');
}

/* Fills the @width columns between two lanes. */
static void print_arrow(const struct rung *rung, int width)
{
	int dashes = width - (int)strlen(rung->label) - 4;

	printf("%s%c", colour(colours[ladder_style(rung)]), rung->to < rung->from ? '<' : '-');
	print_dashes(dashes / 2);
	printf(" %s ", rung->label);
	print_dashes(dashes - dashes / 2);
	printf("%c%s", rung->to < rung->from ? '-' : '>', colour(COLOUR_RESET));
}

static void print_lanes(const struct ladder *ladder, const struct rung *rung, int pitch)
{
	unsigned int left = min_t(unsigned int, rung->from, rung->to);
	unsigned int right = max_t(unsigned int, rung->from, rung->to);

	for (unsigned int lane = 0; lane < ladder->nr_lanes; lane++) {
		putchar(lane == left && lane == right ? '*' : '|');
		if (lane == left && left < right) {
			print_arrow(rung, pitch * (int)(right - left) - 1);
			lane = right - 1;
		} else if (lane + 1 < ladder->nr_lanes) {
			printf("%*s", pitch - 1, "");
		}
	}
}

static void print_ends(const struct ladder *ladder, const struct rung *rung)
{
	struct rung rightward = *rung;
	char name[LADDER_NAME_SIZE];

	printf("%s ", ladder_lane_name(ladder, rung->from, name));
	if (rung->from == rung->to) {
		putchar('*');
		return;
	}
	rightward.from = 0;
	print_arrow(&rightward, MAX_PITCH);
	printf(" %s", ladder_lane_name(ladder, rung->to, name));
}

static void print_rung(const struct ladder *ladder, const struct rung *rung, int time_width,
		       int pitch)
{
	char index[24] = "", time[RENDER_TIME_SIZE];

	if (rung->record.type == RECORD_TLP)
		snprintf(index, sizeof(index), "%llu", rung->record.index);
	printf("%s%5s%*s%s     ", colour(COLOUR_DIM), index, time_width,
	       ladder_time(ladder, rung, time), colour(COLOUR_RESET));
	if (ladder->nr_lanes > MAX_LANES)
		print_ends(ladder, rung);
	else
		print_lanes(ladder, rung, pitch);
	if (rung->from == rung->to)
		printf("  %s%s%s: %s\n", colour(colours[ladder_style(rung)]), rung->label,
		       colour(COLOUR_RESET), rung->detail);
	else
		printf("  %s\n", rung->detail);
}

void ladder_print(const struct ladder *ladder)
{
	int time_width = ladder->rungs[0].record.has_time ? 10 : 0;
	int pitch = pitch_of(ladder);
	char name[LADDER_NAME_SIZE];

	printf("%s%5s%*s", colour(COLOUR_BOLD), "TLP", time_width, time_width ? "time" : "");
	for (unsigned int lane = 0; ladder->nr_lanes <= MAX_LANES && lane < ladder->nr_lanes; lane++)
		printf("%*s", lane ? pitch : 9, ladder_lane_name(ladder, lane, name));
	printf("%s\n", colour(COLOUR_RESET));
	for (unsigned int row = 0; row < ladder->nr_rungs; row++)
		print_rung(ladder, &ladder->rungs[row], time_width, pitch);
	if (ladder_caption(ladder))
		printf("%s(%s)%s\n", colour(COLOUR_DIM), ladder_caption(ladder),
		       colour(COLOUR_RESET));
}
