// SPDX-License-Identifier: GPL-2.0-only
/* A ladder as SVG. Lengths are in pixels. */
#include "render/ladder/ladder.h"

#define MARGIN		20
#define GUTTER		140	/* for numbers and times, left of the first column */
#define HEAD_WIDTH	84
#define HEAD_HEIGHT	38
#define ROW_HEIGHT	30
#define MIN_PITCH	110
#define MIN_WIDTH	600	/* which the legend needs */
#define LABEL_INSET	16
#define BAR_WIDTH	8
#define SIDESTEP	10	/* from its column to the line of an overtaken TLP */
/* No font's 12-pixel monospace is wider than this, in tenths of a pixel. */
#define CHAR_TENTHS	73

#define INK		"#1f2328"
#define FAINT		"#656d76"

/* These stay apart for the colour-blind, and completions are dashed as well. */
static const struct {
	const char *name;
	const char *colour;
	const char *dashes;
} styles[ROW_NR_STYLES] = {
	[ROW_POSTED] = { "posted", "#b45f06", "none" },
	[ROW_NON_POSTED] = { "non-posted", "#0b5cad", "none" },
	[ROW_COMPLETION] = { "completion", "#08795c", "6 3" },
	[ROW_TROUBLE] = { "trouble", "#cf222e", "2 2" },
	[ROW_NOTE] = { "note", "#57606a", "1 3" },
};

struct sheet {
	const struct ladder *ladder;
	FILE *out;
	int head_width;
	int pitch;
	int width;
};

static int text_width(size_t characters)
{
	return (int)characters * CHAR_TENTHS / 10;
}

static int label_room(const struct ladder_row *row)
{
	return text_width(strlen(row->label) + 1 + strlen(row->detail)) + 2 * LABEL_INSET;
}

static int column_x(const struct sheet *sheet, unsigned int column)
{
	return GUTTER + (int)column * sheet->pitch;
}

static int row_y(unsigned int i)
{
	return MARGIN + HEAD_HEIGHT + (int)(i + 1) * ROW_HEIGHT;
}

/* Columns stand as close as the labels on the arrows between them allow. */
static void measure(struct sheet *sheet)
{
	const struct ladder *ladder = sheet->ladder;
	const struct ladder_row *row, *end = ladder->rows + ladder->nr_rows;

	sheet->head_width = HEAD_WIDTH;
	for (unsigned int i = 0; ladder->by_arrival && i < ladder->nr_columns; i++)
		sheet->head_width = max_t(int, sheet->head_width,
					  text_width(strlen(render_ladder_name(ladder, i)) + 2));
	sheet->pitch = max_t(int, MIN_PITCH, sheet->head_width + MARGIN);
	for (row = ladder->rows; row < end; row++) {
		int span = abs((int)row->to - (int)row->from);

		if (span)
			sheet->pitch = max_t(int, sheet->pitch, label_room(row) / span);
	}
	sheet->width = max_t(int, MIN_WIDTH,
			     column_x(sheet, ladder->nr_columns - 1) + sheet->head_width / 2 +
			     MARGIN);
	for (row = ladder->rows; row < end; row++)
		if (row->from == row->to)
			sheet->width = max_t(int, sheet->width,
					     column_x(sheet, row->from) + label_room(row));
}

static void put_escaped(FILE *out, const char *text)
{
	for (; *text; text++) {
		if (strchr("<>&", *text))
			fprintf(out, "&#%d;", *text);
		else
			putc(*text, out);
	}
}

static void draw_column(const struct sheet *sheet, unsigned int column)
{
	const struct ladder *ladder = sheet->ladder;
	const char *name = ladder->by_arrival ? render_ladder_name(ladder, column) : "";
	int x = column_x(sheet, column), y = MARGIN + HEAD_HEIGHT / 2 + 4;
	char id[LADDER_NAME_SIZE];

	fprintf(sheet->out,
		"<path d='M%d %dV%d' stroke='#c4ccd4' stroke-width='1.5'/>\n"
		"<rect x='%d' y='%d' width='%d' height='%d' rx='6' fill='" INK "'/>\n"
		"<g text-anchor='middle' fill='#fff'>",
		x, MARGIN, row_y(ladder->nr_rows) - ROW_HEIGHT / 2, x - sheet->head_width / 2,
		MARGIN, sheet->head_width, HEAD_HEIGHT);
	if (*name)
		fprintf(sheet->out, "<text x='%d' y='%d' font-weight='bold'>%s</text>", x, y - 7,
			name);
	fprintf(sheet->out, "<text x='%d' y='%d'>%s</text></g>\n", x, *name ? y + 8 : y,
		render_ladder_column(ladder, column, id));
}

/* On the requester's column, for as long as its tag is in use. Overlaps come out darker. */
static void draw_wait(const struct sheet *sheet, unsigned int i)
{
	const struct ladder_row *row = &sheet->ladder->rows[i];

	if (row->answered)
		fprintf(sheet->out,
			"<rect x='%d' y='%d' width='%d' height='%d' rx='2' fill='%s' opacity='.25'/>\n",
			column_x(sheet, row->from) - BAR_WIDTH / 2, row_y(i), BAR_WIDTH,
			row_y(row->answered) - row_y(i), styles[ROW_NON_POSTED].colour);
}

static void draw_arrow(const struct sheet *sheet, enum row_style style, int from, int to, int y)
{
	int back = to > from ? -9 : 9;

	fprintf(sheet->out,
		"<path d='M%d %dH%d' stroke='%s' stroke-width='1.5' stroke-dasharray='%s'/>\n"
		"<path d='M%d %dl%d -4v8z' fill='%s'/>\n",
		from, y, to + back, styles[style].colour, styles[style].dashes,
		to, y, back, styles[style].colour);
}

static void draw_cross(const struct sheet *sheet, int x, int y)
{
	fprintf(sheet->out,
		"<path d='M%d %dl12 12m0 -12l-12 12' stroke='%s' stroke-width='2.5'/>\n",
		x - 6, y - 6, styles[ROW_TROUBLE].colour);
}

/*
 * A TLP that was overtaken starts above the one that passed it, and crosses that one's arrow on
 * the way down to its own row. Returns where its own arrow begins.
 */
static int draw_start(const struct sheet *sheet, unsigned int i)
{
	const struct ladder_row *row = &sheet->ladder->rows[i];
	const char *colour = styles[render_ladder_style(row)].colour;
	int x = column_x(sheet, row->from), y = row_y(i), aside = 0;

	if (row->passed_by) {
		y = row_y(i - row->passed_by) - ROW_HEIGHT / 2;
		aside = row->to < row->from ? -SIDESTEP : SIDESTEP;
		fprintf(sheet->out,
			"<path d='M%d %dh%dV%d' fill='none' stroke='%s' stroke-width='1.5'/>\n",
			x, y, aside, row_y(i), colour);
	}
	fprintf(sheet->out, "<circle cx='%d' cy='%d' r='3' fill='%s'/>\n", x, y, colour);
	return x + aside;
}

/* A label stands at its arrow's tail, with a backing that hides the columns that it crosses. */
static void draw_label(const struct sheet *sheet, const struct ladder_row *row, int y)
{
	int width = label_room(row) - 2 * LABEL_INSET;
	bool leftward = row->to < row->from;
	int x = column_x(sheet, row->from) + (leftward ? -LABEL_INSET : LABEL_INSET);

	fprintf(sheet->out,
		"<rect x='%d' y='%d' width='%d' height='16' fill='#fff'/>\n"
		"<text x='%d' y='%d' text-anchor='%s'><tspan font-weight='bold' fill='%s'>%s</tspan> ",
		leftward ? x - width : x, y - 12, width, x, y, leftward ? "end" : "start",
		styles[render_ladder_style(row)].colour, row->label);
	put_escaped(sheet->out, row->detail);
	fputs("</text>\n", sheet->out);
}

static void draw_row(const struct sheet *sheet, unsigned int i)
{
	const struct ladder_row *row = &sheet->ladder->rows[i];
	int x, y = row_y(i);
	enum row_style style = render_ladder_style(row);
	char time[RENDER_TIME_SIZE];

	fputs("<g class='rung'>\n<text text-anchor='end' fill='" FAINT "' ", sheet->out);
	fprintf(sheet->out, "x='%d' y='%d'>%s</text>\n", GUTTER - MARGIN, y + 4,
		render_ladder_time(sheet->ladder, row, time));
	if (row->record.type == RECORD_TLP)
		fprintf(sheet->out, "<text fill='" FAINT "' x='%d' y='%d'>%llu</text>\n", MARGIN,
			y + 4, row->record.index);
	draw_label(sheet, row, row->from == row->to ? y + 4 : y - 7);
	x = draw_start(sheet, i);
	if (row->from != row->to)
		draw_arrow(sheet, style, x, column_x(sheet, row->to), y);
	if (row->delivery.rejected)
		draw_cross(sheet, column_x(sheet, row->to), y);
	fputs("</g>\n", sheet->out);
}

static void draw_legend(const struct sheet *sheet, int y)
{
	const struct ladder *ladder = sheet->ladder;
	unsigned int used = 0;
	int x = MARGIN;

	for (unsigned int i = 0; i < ladder->nr_rows; i++)
		used |= BIT(render_ladder_style(&ladder->rows[i]));
	for (enum row_style style = 0; style < ROW_NR_STYLES; style++) {
		if (!(used & BIT(style)))
			continue;
		draw_arrow(sheet, style, x, x + 36, y - 4);
		fprintf(sheet->out, "<text x='%d' y='%d'>%s</text>\n", x + 44, y,
			styles[style].name);
		x += 44 + text_width(strlen(styles[style].name)) + 24;
	}
	if (render_ladder_caption(ladder))
		fprintf(sheet->out, "<text x='%d' y='%d' fill='" FAINT "'>%s</text>\n", MARGIN,
			y + MARGIN, render_ladder_caption(ladder));
}

void render_ladder_svg(FILE *out, const struct ladder *ladder)
{
	struct sheet sheet = { .ladder = ladder, .out = out };
	int legend_y = row_y(ladder->nr_rows) + MARGIN / 2;
	int height = legend_y + MARGIN * (render_ladder_caption(ladder) ? 2 : 1);

	measure(&sheet);
	fprintf(out,
		"<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' viewBox='0 0 %d %d'\n"
		" font-family='DejaVu Sans Mono,Menlo,Consolas,monospace' font-size='12' fill='" INK
		"'>\n<title>PCIe transaction-layer packets, with time running downward</title>\n"
		"<rect width='100%%' height='100%%' rx='8' fill='#fff'/>\n",
		sheet.width, height, sheet.width, height);
	for (unsigned int column = 0; column < ladder->nr_columns; column++)
		draw_column(&sheet, column);
	for (unsigned int i = 0; i < ladder->nr_rows; i++)
		draw_wait(&sheet, i);
	for (unsigned int i = 0; i < ladder->nr_rows; i++)
		draw_row(&sheet, i);
	draw_legend(&sheet, legend_y);
	fputs("</svg>\n", out);
}
