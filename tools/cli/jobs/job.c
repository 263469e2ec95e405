// SPDX-License-Identifier: GPL-2.0-only
/* What clear, reset, retrain, remove and rescan share: saying what they will do, and have done. */
#include "cli/jobs/job.h"

static void announce(void *context, const struct job_step *step)
{
	struct cli_job *job = context;

	scnprintf(job->method, sizeof(job->method), "%s", step->how ?: "");
	if (cli_wants_json(job->call))
		cli_emit(job->call, render_step_json(step));
	if (cli_job_speaks(job))
		render_step_text(stdout, step, cli_flag(job->call, TLPCRAFT_F_DRY_RUN));
	/* The step may be the machine's last. */
	fflush(stdout);
}

static void report(void *context, const struct job_member *before, const struct job_member *after)
{
	struct cli_job *job = context;

	if (!job->nr_reported++) {
		job->functions = render_need(json_object_new_array());
		if (cli_job_speaks(job))
			puts("Afterwards:");
	}
	render_put_fate(render_append(job->functions), before, after);
	if (cli_job_speaks(job))
		render_fate_text(stdout, before, after);
}

int cli_job_begin(struct cli_job *job, struct cli_call *call, struct tlpcraft_error *error)
{
	*job = (struct cli_job){
		.call = call,
		.job = { .announce = announce, .report = report, .context = job },
	};
	job->job.tc = cli_target(call, error);
	if (!job->job.tc && !strcmp(error->reason, "module-not-loaded"))
		return tc_error_fix(error, -ENODEV,
				    "%s needs none with -t sysfs; or load it with: sudo modprobe tlpcraft",
				    call->command->name);
	if (!job->job.tc)
		return -ENODEV;
	job->job.options = call->flags.request;
	return call->argc ? cli_device(call, &job->job.function, error) : 0;
}

struct json_object *cli_job_result(const struct cli_job *job)
{
	const struct tlpcraft_function *function = &job->job.function;
	struct json_object *result = render_result(job->call->command->name);

	if (job->call->argc)
		render_put_function(result, "device", function->domain, function->id);
	render_put_bool(result, "dry_run", cli_flag(job->call, TLPCRAFT_F_DRY_RUN));
	return result;
}

void cli_job_conclude(struct cli_job *job, struct json_object *result, int err,
		      const struct tlpcraft_error *error)
{
	if (err)
		render_put_error(result, error);
	cli_emit(job->call, result);
	if (err)
		cli_fail_shown(job->call, error);
}

int cli_job_end(struct cli_job *job, int err, const struct tlpcraft_error *error)
{
	struct json_object *result;

	if (err && !job->nr_reported)
		return err;
	result = cli_job_result(job);
	if (job->method[0])
		render_put_string(result, "method", job->method);
	render_put(result, "functions", job->functions ?: render_need(json_object_new_array()));
	if (!job->nr_reported && cli_job_speaks(job) && !cli_flag(job->call, TLPCRAFT_F_DRY_RUN))
		puts("Afterwards, no function has come or gone.");
	cli_job_conclude(job, result, err, error);
	return 0;
}
