// SPDX-License-Identifier: GPL-2.0-only
/* Drawing DWs: three columns a bit, which with a margin of three makes 100. */
#include "render/explain/explain.h"

#define BIT_WIDTH	3
#define TITLE_WIDTH	27
#define VALUE_WIDTH	12
#define MEANING_COLUMN	(2 + 5 + 2 + TITLE_WIDTH + 1 + VALUE_WIDTH + 1)
#define NOTE_COLUMN	10

enum row {
	ROW_TITLE,
	ROW_BITS,
	ROW_VALUE,
	NR_ROWS
};

struct explain_cell *render_add_cell(struct explain_dw *dw, u32 mask, const char *title,
				     const char *brief)
{
	struct explain_cell *cell = &dw->cells[dw->nr_cells++];

	*cell = (struct explain_cell){ mask, title, brief };
	return cell;
}

static int compare_cells(const void *left, const void *right)
{
	const struct explain_cell *a = left, *b = right;

	return (a->mask < b->mask) - (a->mask > b->mask);
}

/* Gives every run of bits that is left over a cell, and puts the cells in wire order. */
void render_complete_cells(struct explain_dw *dw)
{
	u32 left = U32_MAX;

	for (unsigned int i = 0; i < dw->nr_cells; i++)
		left &= ~dw->cells[i].mask;
	while (left) {
		u32 run = left & ~(left + (left & -left));
		struct explain_cell *cell = render_add_cell(dw, run, dw->unnamed,
							    dw->unnamed ? "?" : "R");
		u32 value = (dw->value & run) >> __ffs(run);

		explain_value(cell, value > 1 ? "%#x" : "%u", value);
		if (!dw->unnamed && value)
			explain_say(cell, "should be 0; receivers ignore it");
		left &= ~run;
	}
	qsort(dw->cells, dw->nr_cells, sizeof(*dw->cells), compare_cells);
}

static const char *title_of(const struct explain_cell *cell)
{
	return cell->title ?: "Reserved";
}

/* Neighbours differ in colour, and a field has the same one in the diagram and below it. */
static const char *colour_of(const struct explain_dw *dw, const struct explain_cell *cell)
{
	static const enum colour palette[] = {
		COLOUR_CYAN, COLOUR_YELLOW, COLOUR_GREEN, COLOUR_MAGENTA
	};
	bool set = dw->value & cell->mask;

	if (!cell->title)
		return render_colour(set ? COLOUR_RED : COLOUR_DIM);
	if (!set && hweight32(cell->mask) <= 2)
		return render_colour(COLOUR_DIM);
	return render_colour(palette[(cell - dw->cells) % ARRAY_SIZE(palette)]);
}

static void print_centred(FILE *out, const char *text, int width, bool upper)
{
	int length = min_t(int, strlen(text), width);
	int before = (width - length + 1) / 2;

	fprintf(out, "%*s", before, "");
	for (int i = 0; i < length; i++)
		fputc(upper ? toupper((u8)text[i]) : text[i], out);
	fprintf(out, "%*s", width - length - before, "");
}

static void print_cell(FILE *out, const struct explain_dw *dw, const struct explain_cell *cell,
		       enum row row)
{
	int bits = (int)hweight32(cell->mask), width = BIT_WIDTH * bits - 1;
	bool brief = (int)strlen(title_of(cell)) > width;

	if (row == ROW_TITLE)
		print_centred(out, brief ? cell->brief : title_of(cell), width, brief);
	else if (row == ROW_VALUE)
		print_centred(out, bits > 1 && (int)strlen(cell->value) <= width ? cell->value : "",
			      width, false);
	else
		for (int i = bits; i--;)
			fprintf(out, i ? " %u " : " %u", dw->value >> (__ffs(cell->mask) + i) & 1);
}

static void print_row(FILE *out, const struct explain_dw *dw, enum row row)
{
	const char *dim = render_colour(COLOUR_DIM), *reset = render_colour(COLOUR_RESET);

	fprintf(out, "%s%-3s%s", render_colour(COLOUR_BOLD), row == ROW_BITS ? dw->margin : "",
		reset);
	for (const struct explain_cell *cell = dw->cells; cell < dw->cells + dw->nr_cells; cell++) {
		fprintf(out, "%s|%s%s", dim, reset, colour_of(dw, cell));
		print_cell(out, dw, cell, row);
		fputs(reset, out);
	}
	fprintf(out, "%s|%s\n", dim, reset);
}

/* The lowest bit of each cell. */
static u32 edges_of(const struct explain_dw *dw)
{
	u32 edges = 0;

	for (unsigned int i = 0; i < dw->nr_cells; i++)
		edges |= BIT(__ffs(dw->cells[i].mask));
	return edges;
}

static void print_border(FILE *out, u32 edges)
{
	fprintf(out, "%s   +", render_colour(COLOUR_DIM));
	for (int bit = 31; bit >= 0; bit--)
		fputs(edges & BIT(bit) ? "--+" : "---", out);
	fprintf(out, "%s\n", render_colour(COLOUR_RESET));
}

static void print_ruler(FILE *out)
{
	fprintf(out, "%s   ", render_colour(COLOUR_DIM));
	for (int byte = 0; byte < 4; byte++)
		fprintf(out, "|        byte +%d        ", byte);
	fprintf(out, "|\nbit");
	for (int bit = 31; bit >= 0; bit--)
		fprintf(out, "%c%2d", bit % 8 == 7 ? '|' : ' ', bit);
	fprintf(out, "|%s\n", render_colour(COLOUR_RESET));
}

static void print_field(FILE *out, const struct explain_dw *dw, const struct explain_cell *cell)
{
	char bits[8], title[64];
	int at;

	at = scnprintf(bits, sizeof(bits), "%u", __fls(cell->mask));
	if (hweight32(cell->mask) > 1)
		scnprintf(bits + at, sizeof(bits) - at, ":%u", __ffs(cell->mask));
	at = scnprintf(title, sizeof(title), "%s", title_of(cell));
	if (cell->title && !dw->unnamed && strlen(cell->brief) <= 3 && at > 6 &&
	    at >= BIT_WIDTH * (int)hweight32(cell->mask)) {
		scnprintf(title + at, sizeof(title) - at, " (%s)", cell->brief);
		for (; title[at]; at++)
			title[at] = (char)toupper((u8)title[at]);
	}

	fprintf(out, "  %s%5s%s  %s%-*s %-*s%s%s", render_colour(COLOUR_DIM), bits,
		render_colour(COLOUR_RESET), colour_of(dw, cell), TITLE_WIDTH, title,
		cell->meaning[0] ? VALUE_WIDTH : 0, cell->value, render_colour(COLOUR_RESET),
		cell->meaning[0] ? " " : "");
	render_folded(out, MEANING_COLUMN, cell->meaning);
}

static void print_fields(FILE *out, const struct explain_dw *dw)
{
	render_line(out, COLOUR_BOLD, "%s = %08x", dw->name, dw->value);
	for (const struct explain_cell *cell = dw->cells; cell < dw->cells + dw->nr_cells; cell++)
		if (cell->title || dw->value & cell->mask)
			print_field(out, dw, cell);
}

/* The diagram, and under it each DW's fields. */
void render_diagram(FILE *out, struct explain_dw *dws, unsigned int count)
{
	u32 above = 0;

	fputc('\n', out);
	print_ruler(out);
	for (struct explain_dw *dw = dws; dw < dws + count; dw++) {
		render_complete_cells(dw);
		print_border(out, above | edges_of(dw));
		for (enum row row = 0; row < NR_ROWS; row++)
			print_row(out, dw, row);
		above = edges_of(dw);
	}
	print_border(out, above);
	fputc('\n', out);
	for (unsigned int i = 0; i < count; i++)
		print_fields(out, &dws[i]);
	fputc('\n', out);
}

void render_note(FILE *out, const char *heading, const char *format, ...)
{
	char text[4 * TEXT_SIZE];
	va_list args;

	va_start(args, format);
	vsnprintf(text, sizeof(text), format, args);
	va_end(args);
	render_in(out, COLOUR_BOLD, "%-*s", NOTE_COLUMN, heading);
	render_folded(out, NOTE_COLUMN, text);
}
