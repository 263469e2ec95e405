/* SPDX-License-Identifier: GPL-2.0-only */
/* What all printers share: colour, folded lines, and words for numbers. */
#ifndef RENDER_TEXT_H
#define RENDER_TEXT_H

#include "tlp/platform.h"

#define TEXT_SIZE		160
#define TEXT_COLUMNS		100
#define RENDER_TIME_SIZE	32

enum colour {
	COLOUR_RESET,
	COLOUR_BOLD,
	COLOUR_DIM,
	COLOUR_RED,
	COLOUR_GREEN,
	COLOUR_YELLOW,
	COLOUR_BLUE,
	COLOUR_MAGENTA,
	COLOUR_CYAN,
};

/* @out_of_memory must not return. Until this is called, there is no colour and it is abort(). */
void render_setup(bool use_colour, void (*out_of_memory)(void));
/* Returns @memory, which is never NULL. */
void *render_need(void *memory);

/* An escape sequence, or "" without colour. */
const char *render_colour(enum colour colour);
/* As fprintf(), in a colour. The result counts only the visible characters. */
__printf(3, 4) int render_in(FILE *out, enum colour colour, const char *format, ...);
/* The same, with a newline after the colour has ended. */
#define render_line(out, ...)	(render_in(out, __VA_ARGS__), fputc('\n', out))

/* Prints @text from the cursor at @column, and folds it at spaces to @indent. */
void render_hanging(FILE *out, int column, int indent, const char *text);

static inline void render_folded(FILE *out, int column, const char *text)
{
	render_hanging(out, column, column, text);
}

/* Three or four digits and a unit: "840 ns", "12.5 us". */
const char *render_time(u64 ns, char text[RENDER_TIME_SIZE]);

static inline const char *plural(u64 count)
{
	return count == 1 ? "" : "s";
}

#endif /* RENDER_TEXT_H */
