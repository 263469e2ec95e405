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

static void print_dashes(FILE *out, int count)
{
	while (count-- > 0)
		fputc('-', out);
}

/* Fills the @width columns between two lanes. */
static void print_arrow(FILE *out, const struct rung *rung, int width)
{
	int dashes = width - (int)strlen(rung->label) - 4;

	fprintf(out, "%s%c", render_colour(colours[render_ladder_style(rung)]),
		rung->to < rung->from ? '<' : '-');
	print_dashes(out, dashes / 2);
	fprintf(out, " %s ", rung->label);
	print_dashes(out, dashes - dashes / 2);
	fprintf(out, "%c%s", rung->to < rung->from ? '-' : '>', render_colour(COLOUR_RESET));
}

static void print_lanes(FILE *out, const struct ladder *ladder, const struct rung *rung, int pitch)
{
	unsigned int left = min_t(unsigned int, rung->from, rung->to);
	unsigned int right = max_t(unsigned int, rung->from, rung->to);

	for (unsigned int lane = 0; lane < ladder->nr_lanes; lane++) {
		fputc(lane == left && lane == right ? '*' : '|', out);
		if (lane == left && left < right) {
			print_arrow(out, rung, pitch * (int)(right - left) - 1);
			lane = right - 1;
		} else if (lane + 1 < ladder->nr_lanes) {
			fprintf(out, "%*s", pitch - 1, "");
		}
	}
}

static void print_ends(FILE *out, const struct ladder *ladder, const struct rung *rung)
{
	struct rung rightward = *rung;
	char name[LADDER_NAME_SIZE];

	fprintf(out, "%s ", render_ladder_column(ladder, rung->from, name));
	if (rung->from == rung->to) {
		fputc('*', out);
		return;
	}
	rightward.from = 0;
	print_arrow(out, &rightward, MAX_PITCH);
	fprintf(out, " %s", render_ladder_column(ladder, rung->to, name));
}

static void print_rung(FILE *out, const struct ladder *ladder, const struct rung *rung,
		       int time_width, int pitch)
{
	char index[24] = "", time[RENDER_TIME_SIZE];

	if (rung->record.type == RECORD_TLP)
		snprintf(index, sizeof(index), "%llu", rung->record.index);
	fprintf(out, "%s%5s%*s%s     ", render_colour(COLOUR_DIM), index, time_width,
	       render_ladder_time(ladder, rung, time), render_colour(COLOUR_RESET));
	if (ladder->nr_lanes > MAX_LANES)
		print_ends(out, ladder, rung);
	else
		print_lanes(out, ladder, rung, pitch);
	if (rung->from == rung->to)
		fprintf(out, "  %s%s%s: %s\n", render_colour(colours[render_ladder_style(rung)]),
			rung->label, render_colour(COLOUR_RESET), rung->detail);
	else
		fprintf(out, "  %s\n", rung->detail);
}

void render_ladder(FILE *out, const struct ladder *ladder)
{
	int time_width = ladder->rungs[0].record.has_time ? 10 : 0;
	int pitch = pitch_of(ladder);
	char name[LADDER_NAME_SIZE];

	fprintf(out, "%s%5s%*s", render_colour(COLOUR_BOLD), "TLP", time_width,
		time_width ? "time" : "");
	for (unsigned int lane = 0; ladder->nr_lanes <= MAX_LANES && lane < ladder->nr_lanes;
	     lane++)
		fprintf(out, "%*s", lane ? pitch : 9, render_ladder_column(ladder, lane, name));
	fprintf(out, "%s\n", render_colour(COLOUR_RESET));
	for (unsigned int row = 0; row < ladder->nr_rungs; row++)
		print_rung(out, ladder, &ladder->rungs[row], time_width, pitch);
	if (render_ladder_caption(ladder))
		render_line(out, COLOUR_DIM, "(%s)", render_ladder_caption(ladder));
}
