// SPDX-License-Identifier: GPL-2.0-only
/* tlpcraft retrain: train a link again, at a chosen speed. */
#include "cli/jobs/job.h"

static int retrain_check(struct cli_call *call, struct tlpcraft_error *error)
{
	call->parsed = cli_alloc(call, sizeof(u8));
	return call->argv[1] ? tc_speed_parse(call->argv[1], call->parsed, error) : 0;
}

static const char *link_text(const struct link_state *link, char text[TEXT_SIZE])
{
	scnprintf(text, TEXT_SIZE, "%s x%u", tc_speed_text(link->speed), link->width);
	return link->speed ? text : "down";
}

static void show(const struct retraining *link)
{
	char before[TEXT_SIZE], after[TEXT_SIZE];

	printf("Afterwards the link is %s; it was %s.\n", link_text(&link->after, after),
	       link_text(&link->before, before));
	if (link->after.speed && link->after.width < link->wanted.width)
		printf("Both ends have x%u, so some lanes are faulty or not wired.\n",
		       link->wanted.width);
}

static void put_link(struct json_object *result, const char *speed, const char *width,
		     const struct link_state *link)
{
	if (!link->speed)
		return;
	render_put_string(result, speed, tc_speed_text(link->speed));
	render_put_number(result, width, link->width);
}

static int retrain_run(struct cli_call *call, struct tlpcraft_error *error)
{
	struct json_object *result;
	struct retraining link;
	struct cli_job job;
	int err = cli_job_begin(&job, call, error);

	if (err)
		return err;
	err = tc_job_retrain(&job.job, *(u8 *)call->parsed, &link, error);
	if (err && !link.retrained)
		return err;
	if (link.retrained && cli_job_speaks(&job))
		show(&link);
	result = cli_job_result(&job);
	render_put_function(result, "port", link.port.domain, link.port.id);
	put_link(result, "wanted_speed", "best_width", &link.wanted);
	put_link(result, "old_speed", "old_width", &link.before);
	put_link(result, "speed", "width", &link.after);
	cli_job_conclude(&job, result, err, error);
	return 0;
}

static const struct cli_command retrain_command = {
	.name = "retrain",
	.arguments = "DEVICE [SPEED]",
	.summary = "train a link again, at a chosen speed",
	.help =
	"DEVICE is either end of the link. SPEED is 8GT/s, 8 or Gen3, and both ends must have it;\n"
	"by default it is the best that both have. Sets Target Link Speed in the port, retrains,\n"
	"waits up to a second, and exits 1 unless the link is up at that speed. It needs --force\n"
	"if anything below the link is in use. With -t sysfs it needs no module.\n"
	"\n"
	"Examples:\n"
	"  tlpcraft retrain 03:00.0\n"
	"  tlpcraft retrain 03:00.0 Gen1\n",
	.group = CLI_GROUP_DEVICES,
	.min_args = 1,
	.max_args = 2,
	.many = MANY_CHANGED,
	.takes_device = true,
	.check = retrain_check,
	.run = retrain_run,
};

CLI_COMMAND(retrain_command);
