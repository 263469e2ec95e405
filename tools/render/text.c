// SPDX-License-Identifier: GPL-2.0-only
/* What all printers share: colour, folded lines, and words for numbers. */
#include "render/text.h"

static bool coloured;
static void (*no_memory)(void) = abort;

void render_setup(bool use_colour, void (*out_of_memory)(void))
{
	coloured = use_colour;
	no_memory = out_of_memory;
}

void *render_need(void *memory)
{
	if (!memory)
		no_memory();
	return memory;
}

const char *render_colour(enum colour colour)
{
	static const char *const escapes[] = {
		[COLOUR_RESET] = "\033[0m", [COLOUR_BOLD] = "\033[1m", [COLOUR_DIM] = "\033[2m",
		[COLOUR_RED] = "\033[31m", [COLOUR_GREEN] = "\033[32m",
		[COLOUR_YELLOW] = "\033[33m", [COLOUR_BLUE] = "\033[34m",
		[COLOUR_MAGENTA] = "\033[35m", [COLOUR_CYAN] = "\033[36m",
	};

	return coloured ? escapes[colour] : "";
}

int render_in(FILE *out, enum colour colour, const char *format, ...)
{
	va_list args;
	int length;

	fputs(render_colour(colour), out);
	va_start(args, format);
	length = vfprintf(out, format, args);
	va_end(args);
	fputs(render_colour(COLOUR_RESET), out);
	return length;
}

void render_hanging(FILE *out, int column, int indent, const char *text)
{
	size_t room = TEXT_COLUMNS - column;
	const char *space;

	while (strlen(text) > room && (space = memrchr(text, ' ', room + 1))) {
		fprintf(out, "%.*s\n%*s", (int)(space - text), text, indent, "");
		text = space + 1;
		room = TEXT_COLUMNS - indent;
	}
	fprintf(out, "%s\n", text);
}

const char *render_time(u64 ns, char text[RENDER_TIME_SIZE])
{
	static const char *const units[] = { "ns", "us", "ms", "s" };
	double value = (double)ns;
	size_t unit = 0;

	for (; value >= 1000 && unit < ARRAY_SIZE(units) - 1; unit++)
		value /= 1000;
	snprintf(text, RENDER_TIME_SIZE, "%.*f %s", !unit ? 0 : value < 10 ? 2 : 1, value,
		 units[unit]);
	return text;
}
