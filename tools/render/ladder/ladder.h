/* SPDX-License-Identifier: GPL-2.0-only */
/* A trace as a diagram: a column for each function, and an arrow for each TLP. */
#ifndef RENDER_LADDER_LADDER_H
#define RENDER_LADDER_LADDER_H

#include "render/trace/trace.h"

/* The column of whoever took a TLP, when the trace does not tell */
#define LADDER_UNKNOWN		SZ_64K
#define LADDER_NAME_SIZE	sizeof("ffffffff:ff:1f.7")

/**
 * struct ladder_row - a row of the diagram
 * @record: its TLP, without the payload, or its note
 * @delivery: what a fabric knew of the TLP, or zeros
 * @sender: its ID, or %LADDER_UNKNOWN
 * @from: the column that it starts on
 * @to: the column that it ends on
 * @answered: for a request, the row of its last completion, or 0
 * @passed_by: how many rows above is the first TLP that overtook it, or 0
 * @place: decides the order of rows
 * @label: the TLP's kind, or what the note is about
 * @detail: the rest, in words
 */
struct ladder_row {
	struct trace_record record;
	struct delivery delivery;
	u32 sender;
	unsigned int from;
	unsigned int to;
	unsigned int answered;
	unsigned int passed_by;
	u64 place[4];
	const char *label;
	char detail[TEXT_SIZE];
};

/**
 * struct ladder - the diagram
 * @map: names for the registers in a driver trace, or NULL
 * @skip: TLPs of the trace to pass over first
 * @room: the most rows to draw
 * @left_out: TLPs that came after those
 * @start_ns: when the first row's TLP was sent, if that has a time
 * @by_arrival: the rows are in the order, and have the times, at which the TLPs arrived
 * @nr_rows: rows
 * @rows: the rows
 * @domain: that of a watch, or 0
 * @nr_columns: columns
 * @columns: each one's ID, rising, or %LADDER_UNKNOWN
 */
struct ladder {
	const struct register_block *map;
	u64 skip;
	unsigned int room;
	u64 left_out;
	u64 start_ns;
	bool by_arrival;
	unsigned int nr_rows;
	struct ladder_row *rows;
	u32 domain;
	unsigned int nr_columns;
	u32 *columns;
};

/* words.c */
void render_ladder_describe(struct ladder_row *row, const struct trace_record *record,
			    const struct register_block *map);

/* arrival.c */
u64 render_ladder_row_time(const struct ladder_row *row);
void render_ladder_sort(struct ladder *ladder);

/* layout.c */
void render_ladder_add(void *ladder, const struct trace_record *record, bool selected);
void render_ladder_layout(struct ladder *ladder);
void render_ladder_find_answers(struct ladder *ladder);
const char *render_ladder_column(const struct ladder *ladder, unsigned int column,
				 char name[LADDER_NAME_SIZE]);
const char *render_ladder_name(const struct ladder *ladder, unsigned int column);
const char *render_ladder_time(const struct ladder *ladder, const struct ladder_row *row,
			       char text[RENDER_TIME_SIZE]);
const char *render_ladder_caption(const struct ladder *ladder);

enum row_style {
	ROW_POSTED = TLP_POSTED,
	ROW_NON_POSTED = TLP_NON_POSTED,
	ROW_COMPLETION = TLP_COMPLETION,
	ROW_TROUBLE,
	ROW_NOTE,
	ROW_NR_STYLES
};

enum row_style render_ladder_style(const struct ladder_row *row);

/* text.c */
void render_ladder(FILE *out, const struct ladder *ladder);

/* svg.c */
void render_ladder_svg(FILE *out, const struct ladder *ladder);

#endif /* RENDER_LADDER_LADDER_H */
