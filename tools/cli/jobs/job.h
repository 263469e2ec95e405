/* SPDX-License-Identifier: GPL-2.0-only */
/* What clear, reset, retrain, remove and rescan share: saying what they will do, and have done. */
#ifndef CLI_JOBS_JOB_H
#define CLI_JOBS_JOB_H

#include "cli/command.h"
#include "render/job.h"

/**
 * struct cli_job - one call of such a command
 * @call: the call
 * @job: for the library
 * @method: the reset method of the last step, or ""
 * @functions: the JSON of what has been reported, or NULL
 * @nr_reported: how many functions that is
 */
struct cli_job {
	struct cli_call *call;
	struct device_job job;
	char method[TLPCRAFT_NAME_SIZE];
	struct json_object *functions;
	unsigned int nr_reported;
};

/* Opens the target, and finds the call's DEVICE if it has one. */
int cli_job_begin(struct cli_job *job, struct cli_call *call, struct tlpcraft_error *error);
/* The start of the call's JSON result */
struct json_object *cli_job_result(const struct cli_job *job);
/* Takes @result over. @err is the failure of the check afterwards, or 0. */
void cli_job_conclude(struct cli_job *job, struct json_object *result, int err,
		      const struct tlpcraft_error *error);
/* Ends a job that reports functions. Takes what the library returned, and returns run()'s. */
int cli_job_end(struct cli_job *job, int err, const struct tlpcraft_error *error);

static inline bool cli_job_speaks(const struct cli_job *job)
{
	return cli_wants_text(job->call) && !job->call->flags.quiet;
}

#endif /* CLI_JOBS_JOB_H */
