/* SPDX-License-Identifier: GPL-2.0-only */
/* The parts of --explain. */
#ifndef RENDER_EXPLAIN_EXPLAIN_H
#define RENDER_EXPLAIN_EXPLAIN_H

#include "render/tlp.h"
#include "lib/base/flit.h"
#include "tlp/field.h"

#define EXPLAIN_MAX_CELLS	16
#define EXPLAIN_MAX_DWS		(TLP_MAX_PREFIXES + 4)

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

/* explain.c */
/* Cuts the prefixes and the header into cells, and returns how many DWs they are. */
unsigned int render_explain_dws(struct explain_dw dws[EXPLAIN_MAX_DWS], const struct tlp *tlp);
/* The paragraphs on its bytes, its ECRC and its routing. */
void render_explain_notes(FILE *out, const struct tlp *tlp);
void render_explain(FILE *out, const struct tlp *tlp);

/* draw.c */
struct explain_cell *render_add_cell(struct explain_dw *dw, u32 mask, const char *title,
				     const char *brief);
void render_complete_cells(struct explain_dw *dw);
void render_diagram(FILE *out, struct explain_dw *dws, unsigned int count);
/* A paragraph after a heading in the margin, which may be "". */
__printf(3, 4) void render_note(FILE *out, const char *heading, const char *format, ...);

/* fields.c */
void render_header_dw(struct explain_dw *dw, const struct tlp *tlp, unsigned int index);
void render_prefix_dw(struct explain_dw *dw, const struct tlp *tlp, unsigned int index);
void render_meaning(struct explain_cell *cell, const struct tlp *tlp, enum tlp_field field);

/* notes.c */
void render_note_bytes(FILE *out, const struct tlp *tlp);
void render_note_routing(FILE *out, const struct tlp *tlp);

/* flit.c */
void render_explain_flit(FILE *out, const struct tlp_flit *flit);

#define explain_say(cell, ...)	scnprintf((cell)->meaning, sizeof((cell)->meaning), __VA_ARGS__)
#define explain_value(cell, ...)	scnprintf((cell)->value, sizeof((cell)->value), __VA_ARGS__)

#endif /* RENDER_EXPLAIN_EXPLAIN_H */
