/* SPDX-License-Identifier: GPL-2.0-only */
/* The parts of one function's screen. */
#ifndef RENDER_PROBE_SCREEN_H
#define RENDER_PROBE_SCREEN_H

#include "render/probe/probe.h"

#define ROW_SIZE	512

/**
 * struct row - text that is being put together
 * @length: of @text
 * @text: so far
 */
struct row {
	int length;
	char text[ROW_SIZE];
};

static inline __printf(2, 3) void add(struct row *row, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	vsnprintf(row->text + row->length, sizeof(row->text) - row->length, format, args);
	va_end(args);
	row->length = (int)strlen(row->text);
}

/* Prints @row and empties it. *@label stands only before the first of several. */
static inline void put(FILE *out, const char **label, struct row *row)
{
	render_probe_row(out, *label, COLOUR_BOLD, row->text);
	*label = "";
	*row = (struct row){};
}

/* topics.c */
void render_probe_topics(FILE *out, const struct probe_node *device);

/* path.c */
void render_probe_link_power(FILE *out, const struct probe_node *device);
void render_probe_reporting(const struct probe_node *node, struct row *row);
void render_probe_isolation(FILE *out, const struct probe_node *device);

/* errors.c */
void render_probe_errors(FILE *out, const struct probe *probe);

#endif /* RENDER_PROBE_SCREEN_H */
