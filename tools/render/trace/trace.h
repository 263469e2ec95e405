/* SPDX-License-Identifier: GPL-2.0-only */
/* Showing records, findings and figures: as text on a stream, or as a JSON object. */
#ifndef RENDER_TRACE_TRACE_H
#define RENDER_TRACE_TRACE_H

#include "render/json.h"
#include "render/tlp.h"
#include "lib/trace/capture/capture.h"
#include "lib/trace/check/check.h"
#include "lib/trace/stats/stats.h"
#include "render/sentence.h"

/**
 * struct record_printer - prints records, and folds repeats; other members start as 0
 * @out: the stream
 * @explain: draw each TLP
 * @start_ns: the time of a capture's first TLP
 * @origin_shown: the note that this capture is synthesised has been printed
 * @repeats: how often @last has come, or 0 if there is none
 * @shown: how many of those have been printed
 * @last: the last record of a log
 * @place: where its TLP goes
 * @region: the storage for the region of @place
 * @wire: the storage for the bytes of @last
 */
struct record_printer {
	FILE *out;
	bool explain;
	u64 start_ns;
	bool origin_shown;
	u64 repeats;
	u64 shown;
	struct trace_record last;
	struct sentence_place place;
	struct log_region region;
	u8 wire[TLP_MAX_SIZE];
};

/* record_text.c */
void render_record(struct record_printer *printer, const struct trace_record *record,
		   const struct sentence_place *place);
void render_flush(struct record_printer *printer);
void render_wire(FILE *out, const struct trace_record *record);
const char *render_sentence(const struct trace_record *record, const struct sentence_place *place,
			    char text[SENTENCE_SIZE]);
const char *render_header_log_state(const struct trace_record *record);
const char *render_damage(const struct trace_record *record);
const char *render_hint(const struct trace_record *record);
const char *render_origin_note(enum record_origin origin);

/* record_json.c */
struct json_object *render_record_json(const struct trace_record *record,
				       const struct sentence_place *place);
struct json_object *render_note_json(const struct trace_record *note);
struct json_object *render_count_json(const struct log_count *row);
void render_put_capture_keys(struct json_object *object, const struct trace_record *record);

/* summary.c */
void render_summary(FILE *out, const struct log_summary *summary, bool heading);

/* check.c */
void render_finding(FILE *out, const struct check_finding *finding);
void render_totals(FILE *out, const struct check_totals *totals, const struct tlp_link *link);
struct json_object *render_finding_json(const struct check_finding *finding);
struct json_object *render_totals_json(const struct check_totals *totals);

/* stats_text.c */
void render_stats(FILE *out, const struct stats *stats, const struct stats_bottleneck *bottleneck);
void render_model_heading(FILE *out, const struct stats_link *link);
void render_model(FILE *out, const struct stats_link *link);

/* stats_json.c */
struct json_object *render_stats_json(const struct stats *stats,
				      const struct stats_bottleneck *bottleneck);
struct json_object *render_model_json(const struct stats_link *link);

#endif /* RENDER_TRACE_TRACE_H */
