// SPDX-License-Identifier: GPL-2.0-only
/* A ladder for the terminal. */
#include "render/ladder/ladder.h"

/* Columns share this many columns, which leaves the details room on a line of 100. */
#define COLUMNS_WIDTH	30
#define MAX_PITCH	24
/* With more columns than this, no screen shows a row whole, and each row names its two ends. */
#define MAX_COLUMNS	32
/* What an arrow needs beside its label: a column, two ends and two spaces */
#define ARROW_WIDTH	5

static const enum colour colours[ROW_NR_STYLES] = {
	[ROW_POSTED] = COLOUR_YELLOW,
	[ROW_NON_POSTED] = COLOUR_BLUE,
	[ROW_COMPLETION] = COLOUR_GREEN,
	[ROW_TROUBLE] = COLOUR_RED,
	[ROW_NOTE] = COLOUR_DIM,
};

static int pitch_of(const struct ladder *ladder)
{
	int pitch = COLUMNS_WIDTH / max_t(int, ladder->nr_columns - 1, 1);

	pitch = max_t(int, pitch, (ladder->domain ? LADDER_NAME_SIZE : sizeof("ff:1f.7")) + 1);
	for (unsigned int i = 0; i < ladder->nr_rows; i++)
		if (ladder->rows[i].from != ladder->rows[i].to)
			pitch = max_t(int, pitch, strlen(ladder->rows[i].label) + ARROW_WIDTH);
	for (unsigned int i = 0; i < ladder->nr_columns && i < MAX_COLUMNS; i++)
		pitch = max_t(int, pitch, strlen(render_ladder_name(ladder, i)) + 1);
	return min_t(int, pitch, MAX_PITCH);
}

static void print_dashes(FILE *out, int count)
{
	while (count-- > 0)
		fputc('-', out);
}

/* Fills the @width columns between two columns. */
static void print_arrow(FILE *out, const struct ladder_row *row, int width)
{
	int dashes = width - (int)strlen(row->label) - 4;
	bool leftward = row->to < row->from;
	const char *ends = row->delivery.rejected ? "xx" : "<>";

	fprintf(out, "%s%c", render_colour(colours[render_ladder_style(row)]),
		leftward ? ends[0] : '-');
	print_dashes(out, dashes / 2);
	fprintf(out, " %s ", row->label);
	print_dashes(out, dashes - dashes / 2);
	fprintf(out, "%c%s", leftward ? '-' : ends[1], render_colour(COLOUR_RESET));
}

static void print_columns(FILE *out, const struct ladder *ladder, const struct ladder_row *row,
			  int pitch)
{
	unsigned int left = min_t(unsigned int, row->from, row->to);
	unsigned int right = max_t(unsigned int, row->from, row->to);

	for (unsigned int column = 0; column < ladder->nr_columns; column++) {
		fputc(column == left && column == right ? '*' : '|', out);
		if (column == left && left < right) {
			print_arrow(out, row, pitch * (int)(right - left) - 1);
			column = right - 1;
		} else if (column + 1 < ladder->nr_columns) {
			fprintf(out, "%*s", pitch - 1, "");
		}
	}
}

static void print_ends(FILE *out, const struct ladder *ladder, const struct ladder_row *row)
{
	struct ladder_row rightward = *row;
	char name[LADDER_NAME_SIZE];

	fprintf(out, "%s ", render_ladder_column(ladder, row->from, name));
	if (row->from == row->to) {
		fputc('*', out);
		return;
	}
	rightward.from = 0;
	print_arrow(out, &rightward, MAX_PITCH);
	fprintf(out, " %s", render_ladder_column(ladder, row->to, name));
}

static void print_row(FILE *out, const struct ladder *ladder, const struct ladder_row *row,
		      int time_width, int pitch)
{
	char index[24] = "", time[RENDER_TIME_SIZE];

	if (row->record.type == RECORD_TLP)
		snprintf(index, sizeof(index), "%llu", row->record.index);
	fprintf(out, "%s%5s%*s%s     ", render_colour(COLOUR_DIM), index, time_width,
		render_ladder_time(ladder, row, time), render_colour(COLOUR_RESET));
	if (ladder->nr_columns > MAX_COLUMNS)
		print_ends(out, ladder, row);
	else
		print_columns(out, ladder, row, pitch);
	if (row->from == row->to)
		fprintf(out, "  %s%s%s: %s\n", render_colour(colours[render_ladder_style(row)]),
			row->label, render_colour(COLOUR_RESET), row->detail);
	else
		fprintf(out, "  %s\n", row->detail);
}

/* A line above the IDs. Each name begins where its ID does. */
static void print_names(FILE *out, const struct ladder *ladder, int indent, int pitch)
{
	bool any = false;

	for (unsigned int column = 0; column < ladder->nr_columns; column++) {
		const char *name = render_ladder_name(ladder, column);
		int length = min_t(int, strlen(name), pitch - 1);

		if (length) {
			fprintf(out, "%*s%.*s", indent, "", length, name);
			indent = 0;
			any = true;
		}
		indent += pitch - length;
	}
	if (any)
		fputc('\n', out);
}

void render_ladder(FILE *out, const struct ladder *ladder)
{
	int time_width = ladder->rows[0].record.has_time ? 10 : 0;
	int pitch = pitch_of(ladder);
	char name[LADDER_NAME_SIZE];

	fputs(render_colour(COLOUR_BOLD), out);
	if (ladder->nr_columns <= MAX_COLUMNS)
		print_names(out, ladder, 7 + time_width, pitch);
	fprintf(out, "%5s%*s", "TLP", time_width,
		!time_width ? "" : ladder->by_arrival ? "arrived" : "time");
	for (unsigned int column = 0;
	     ladder->nr_columns <= MAX_COLUMNS && column < ladder->nr_columns; column++)
		fprintf(out, "%*s", column ? pitch : 9, render_ladder_column(ladder, column, name));
	fprintf(out, "%s\n", render_colour(COLOUR_RESET));
	for (unsigned int i = 0; i < ladder->nr_rows; i++)
		print_row(out, ladder, &ladder->rows[i], time_width, pitch);
	if (render_ladder_caption(ladder))
		render_line(out, COLOUR_DIM, "(%s)", render_ladder_caption(ladder));
}
