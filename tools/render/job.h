/* SPDX-License-Identifier: GPL-2.0-only */
/* What a job is about to do, and what it has left. */
#ifndef RENDER_JOB_H
#define RENDER_JOB_H

#include "lib/ops/jobs/jobs.h"
#include "render/json.h"

void render_step_text(FILE *out, const struct job_step *step, bool dry_run);
struct json_object *render_step_json(const struct job_step *step);

/* Either member is NULL where the function was not there. */
void render_fate_text(FILE *out, const struct job_member *before, const struct job_member *after);
void render_put_fate(struct json_object *object, const struct job_member *before,
		     const struct job_member *after);

void render_errors_text(FILE *out, const struct error_list *list);
void render_put_errors(struct json_object *object, const struct error_list *list);

#endif /* RENDER_JOB_H */
