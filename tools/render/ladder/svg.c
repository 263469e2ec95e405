// SPDX-License-Identifier: GPL-2.0-only
/* A ladder as SVG. Lengths are in pixels. */
#include "render/ladder/ladder.h"

#define MARGIN		20
#define GUTTER		150	/* for numbers and times, left of the first lane */
#define HEAD_WIDTH	84
#define HEAD_HEIGHT	28
#define ROW_HEIGHT	30
#define MIN_PITCH	160
#define MIN_WIDTH	600	/* which the legend needs */
#define LABEL_INSET	16
#define BAR_WIDTH	8
/* No font's 12-pixel monospace is wider than this, in tenths of a pixel. */
#define CHAR_TENTHS	73

#define INK		"#1f2328"
#define FAINT		"#656d76"

/* These stay apart for the colour-blind, and completions are dashed as well. */
static const struct {
	const char *name;
	const char *colour;
	const char *dashes;
} styles[RUNG_NR_STYLES] = {
	[RUNG_POSTED] = { "posted", "#b45f06", "none" },
	[RUNG_NON_POSTED] = { "non-posted", "#0b5cad", "none" },
	[RUNG_COMPLETION] = { "completion", "#08795c", "6 3" },
	[RUNG_TROUBLE] = { "trouble", "#cf222e", "2 2" },
};

struct sheet {
	const struct ladder *ladder;
	FILE *out;
	int pitch;
	int width;
};

static int text_width(size_t characters)
{
	return (int)characters * CHAR_TENTHS / 10;
}

static int label_room(const struct rung *rung)
{
	return text_width(strlen(rung->label) + 1 + strlen(rung->detail)) + 2 * LABEL_INSET;
}

static int lane_x(const struct sheet *sheet, unsigned int lane)
{
	return GUTTER + (int)lane * sheet->pitch;
}

static int row_y(unsigned int row)
{
	return MARGIN + HEAD_HEIGHT + (int)(row + 1) * ROW_HEIGHT;
}

/* Lanes stand as close as the labels on the arrows between them allow. */
static void measure(struct sheet *sheet)
{
	const struct ladder *ladder = sheet->ladder;
	const struct rung *rung, *end = ladder->rungs + ladder->nr_rungs;

	sheet->pitch = MIN_PITCH;
	for (rung = ladder->rungs; rung < end; rung++) {
		int span = abs((int)rung->to - (int)rung->from);

		if (span)
			sheet->pitch = max_t(int, sheet->pitch, label_room(rung) / span);
	}
	sheet->width = max_t(int, MIN_WIDTH,
			     lane_x(sheet, ladder->nr_lanes - 1) + HEAD_WIDTH / 2 + MARGIN);
	for (rung = ladder->rungs; rung < end; rung++)
		if (rung->from == rung->to)
			sheet->width = max_t(int, sheet->width,
					     lane_x(sheet, rung->from) + label_room(rung));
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

static void draw_lane(const struct sheet *sheet, unsigned int lane)
{
	int x = lane_x(sheet, lane);
	char name[LADDER_NAME_SIZE];

	fprintf(sheet->out,
		"<path d='M%d %dV%d' stroke='#c4ccd4' stroke-width='1.5'/>\n"
		"<rect x='%d' y='%d' width='%d' height='%d' rx='6' fill='" INK "'/>\n"
		"<text x='%d' y='%d' text-anchor='middle' font-weight='bold' fill='#fff'>%s</text>\n",
		x, MARGIN, row_y(sheet->ladder->nr_rungs) - ROW_HEIGHT / 2, x - HEAD_WIDTH / 2,
		MARGIN, HEAD_WIDTH, HEAD_HEIGHT, x, MARGIN + HEAD_HEIGHT / 2 + 4,
		render_ladder_column(sheet->ladder, lane, name));
}

/* On the requester's lane, for as long as its tag is in use. Overlaps come out darker. */
static void draw_wait(const struct sheet *sheet, unsigned int row)
{
	const struct rung *rung = &sheet->ladder->rungs[row];

	if (rung->answered)
		fprintf(sheet->out,
			"<rect x='%d' y='%d' width='%d' height='%d' rx='2' fill='%s' opacity='.25'/>\n",
			lane_x(sheet, rung->from) - BAR_WIDTH / 2, row_y(row), BAR_WIDTH,
			row_y(rung->answered) - row_y(row), styles[RUNG_NON_POSTED].colour);
}

static void draw_arrow(const struct sheet *sheet, enum rung_style style, int from, int to, int y)
{
	int back = to > from ? -9 : 9;

	fprintf(sheet->out,
		"<path d='M%d %dH%d' stroke='%s' stroke-width='1.5' stroke-dasharray='%s'/>\n"
		"<path d='M%d %dl%d -4v8z' fill='%s'/>\n",
		from, y, to + back, styles[style].colour, styles[style].dashes,
		to, y, back, styles[style].colour);
}

/* A label stands at its arrow's tail, with a backing that hides the lanes that it crosses. */
static void draw_label(const struct sheet *sheet, const struct rung *rung, int y)
{
	int width = label_room(rung) - 2 * LABEL_INSET;
	bool leftward = rung->to < rung->from;
	int x = lane_x(sheet, rung->from) + (leftward ? -LABEL_INSET : LABEL_INSET);

	fprintf(sheet->out,
		"<rect x='%d' y='%d' width='%d' height='16' fill='#fff'/>\n"
		"<text x='%d' y='%d' text-anchor='%s'><tspan font-weight='bold' fill='%s'>%s</tspan> ",
		leftward ? x - width : x, y - 12, width, x, y, leftward ? "end" : "start",
		styles[render_ladder_style(rung)].colour, rung->label);
	put_escaped(sheet->out, rung->detail);
	fputs("</text>\n", sheet->out);
}

static void draw_rung(const struct sheet *sheet, unsigned int row)
{
	const struct rung *rung = &sheet->ladder->rungs[row];
	int x = lane_x(sheet, rung->from), y = row_y(row);
	enum rung_style style = render_ladder_style(rung);
	char time[RENDER_TIME_SIZE];

	fputs("<g class='rung'>\n<text text-anchor='end' fill='" FAINT "' ", sheet->out);
	fprintf(sheet->out, "x='%d' y='%d'>%s</text>\n", GUTTER - MARGIN, y + 4,
		render_ladder_time(sheet->ladder, rung, time));
	if (rung->record.type == RECORD_TLP)
		fprintf(sheet->out, "<text fill='" FAINT "' x='%d' y='%d'>%llu</text>\n", MARGIN,
			y + 4, rung->record.index);
	draw_label(sheet, rung, rung->from == rung->to ? y + 4 : y - 7);
	fprintf(sheet->out, "<circle cx='%d' cy='%d' r='3' fill='%s'/>\n", x, y,
		styles[style].colour);
	if (rung->from != rung->to)
		draw_arrow(sheet, style, x, lane_x(sheet, rung->to), y);
	fputs("</g>\n", sheet->out);
}

static void draw_legend(const struct sheet *sheet, int y)
{
	const struct ladder *ladder = sheet->ladder;
	unsigned int used = 0;
	int x = MARGIN;

	for (unsigned int row = 0; row < ladder->nr_rungs; row++)
		used |= BIT(render_ladder_style(&ladder->rungs[row]));
	for (enum rung_style style = 0; style < RUNG_NR_STYLES; style++) {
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
	int legend_y = row_y(ladder->nr_rungs) + MARGIN / 2;
	int height = legend_y + MARGIN * (render_ladder_caption(ladder) ? 2 : 1);

	measure(&sheet);
	fprintf(out,
		"<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' viewBox='0 0 %d %d'\n"
		" font-family='DejaVu Sans Mono,Menlo,Consolas,monospace' font-size='12' fill='" INK
		"'>\n<title>PCIe transaction-layer packets, with time running downward</title>\n"
		"<rect width='100%%' height='100%%' rx='8' fill='#fff'/>\n",
		sheet.width, height, sheet.width, height);
	for (unsigned int lane = 0; lane < ladder->nr_lanes; lane++)
		draw_lane(&sheet, lane);
	for (unsigned int row = 0; row < ladder->nr_rungs; row++)
		draw_wait(&sheet, row);
	for (unsigned int row = 0; row < ladder->nr_rungs; row++)
		draw_rung(&sheet, row);
	draw_legend(&sheet, legend_y);
	fputs("</svg>\n", out);
}
