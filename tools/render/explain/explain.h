/* SPDX-License-Identifier: GPL-2.0-only */
/* The parts of --explain. */
#ifndef RENDER_EXPLAIN_EXPLAIN_H
#define RENDER_EXPLAIN_EXPLAIN_H

#include "cli/output.h"
#include "lib/base/flit.h"
#include "tlp/field.h"

#define EXPLAIN_MAX_CELLS	16

/**
 * struct explain_cell - a run of bits with one meaning
 * @mask: the bits
 * @title: their name, or NULL if they have none
 * @brief: their name where the title does not fit
 * @value: what they hold, as it would be typed
 * @meaning: what that says of this packet
 */
struct explain_cell {
	u32 mask;
	const char *title;
	const char *brief;
	char value[24];
	char meaning[TEXT_SIZE];
};

/**
 * struct explain_dw - a DW, cut into cells
 * @margin: three letters for the diagram
 * @name: what it is
 * @value: its bits
 * @unnamed: what to call bits that no cell covers
 * @nr_cells: entries in @cells, in any order
 * @cells: its fields
 */
struct explain_dw {
	char margin[4];
	char name[40];
	u32 value;
	const char *unnamed;
	unsigned int nr_cells;
	struct explain_cell cells[EXPLAIN_MAX_CELLS];
};

/* explain_draw.c */
struct explain_cell *explain_add_cell(struct explain_dw *dw, u32 mask, const char *title,
				      const char *brief);
void explain_draw(struct explain_dw *dws, unsigned int count);
/* A paragraph after a heading in the margin, which may be "". */
__printf(2, 3) void explain_note(const char *heading, const char *format, ...);

/* explain_fields.c */
void explain_header_dw(struct explain_dw *dw, const struct tlp *tlp, unsigned int index);
void explain_prefix_dw(struct explain_dw *dw, const struct tlp *tlp, unsigned int index);
void explain_meaning(struct explain_cell *cell, const struct tlp *tlp, enum tlp_field field);

/* explain_notes.c */
void explain_bytes(const struct tlp *tlp);
void explain_journey(const struct tlp *tlp);

/* explain_flit.c */
void explain_flit(const struct tlp_flit *flit);

#define explain_say(cell, ...)	scnprintf((cell)->meaning, sizeof((cell)->meaning), __VA_ARGS__)
#define explain_value(cell, ...)	scnprintf((cell)->value, sizeof((cell)->value), __VA_ARGS__)

#endif /* RENDER_EXPLAIN_EXPLAIN_H */
