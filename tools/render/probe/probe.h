/* SPDX-License-Identifier: GPL-2.0-only */
/* Showing what probe has gathered and found. */
#ifndef RENDER_PROBE_PROBE_H
#define RENDER_PROBE_PROBE_H

#include "render/json.h"
#include "render/tlp.h"
#include "lib/ops/probe/probe.h"
#include "lib/regs/names.h"
#include "render/sentence.h"

#define PROBE_LABEL_WIDTH	12

/* screen.c: the facts of &probe.device */
void render_probe(FILE *out, const struct probe *probe, struct names *names);
/* @text beside @label, which may be ""; broken between words to fit the screen. */
void render_probe_row(FILE *out, const char *label, enum colour shade, const char *text);

/* errors.c */
bool render_probe_log(const struct probe_log *log, struct trace_record *packet,
		      char text[SENTENCE_SIZE]);

/* findings.c. The routine notes are printed only with @routine. */
void render_probe_findings(FILE *out, const struct probe *probe,
			   const struct probe_verdict *verdict, bool routine);
void render_probe_findings_quietly(FILE *out, const struct probe_verdict *verdict, bool routine);
struct json_object *render_probe_finding_json(const struct probe_finding *finding);
struct json_object *render_probe_summary_json(const struct probe *probe,
					      const struct probe_verdict *verdict);

/* json.c */
void render_probe_results(const struct probe *probe, const struct probe_verdict *verdict,
			  struct names *names,
			  void (*take)(void *context, struct json_object *result), void *context);

#endif /* RENDER_PROBE_PROBE_H */
