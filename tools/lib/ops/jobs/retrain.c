// SPDX-License-Identifier: GPL-2.0-only
/* Retraining a link. Linux has no file for that, so it is done with config writes. */
#include "lib/ops/jobs/work.h"

static const char *const speeds[FASTEST_SPEED + 1] = {
	NULL, "2.5GT/s", "5GT/s", "8GT/s", "16GT/s", "32GT/s", "64GT/s",
};

/**
 * struct link_end - what one end of a link can do
 * @function: its function 0; NULL if there is none, or it does not answer
 * @express: where its Express capability is
 * @capabilities: Link Capabilities
 * @speeds: BIT() of each speed that it has
 * @has_target: it has Target Link Speed
 */
struct link_end {
	const struct tlpcraft_function *function;
	unsigned int express;
	u32 capabilities;
	u32 speeds;
	bool has_target;
};

const char *tc_speed_text(u8 speed)
{
	return speed && speed < ARRAY_SIZE(speeds) ? speeds[speed] : "an unknown speed";
}

/* "8GT/s", "8", "8.0 GT/s" or "Gen3". A bare number is a rate, so "5" is not Gen5. */
int tc_speed_parse(const char *text, u8 *speed, struct tlpcraft_error *error)
{
	for (*speed = 1; *speed < ARRAY_SIZE(speeds); ++*speed) {
		size_t digits = strcspn(speeds[*speed], "G");
		const char *unit;

		if (!strncasecmp(text, "Gen", 3) && text[3] == '0' + *speed && !text[4])
			return 0;
		if (strncmp(text, speeds[*speed], digits))
			continue;
		unit = text + digits + (strncmp(text + digits, ".0", 2) ? 0 : 2);
		if (!*unit || !strcasecmp(unit + (*unit == ' '), "GT/s"))
			return 0;
	}
	tc_error_input(error, "bad-speed", "'%s' is not a link speed", text);
	return tc_error_fix(error, -EINVAL,
			    "give 2.5, 5, 8, 16, 32 or 64, with or without GT/s; or Gen1 to Gen6");
}

static int read_end(const struct work *work, const struct job_member *member, struct link_end *end)
{
	struct snapshot config;
	int err = tc_work_snapshot(work, &member->function, &config);
	u32 vector = 0;

	if (err || !tc_snapshot_get(&config, "LnkCap", &end->capabilities))
		return err;
	end->function = &member->function;
	end->express = tc_snapshot_capability(&config, PCI_CAP_ID_EXP);
	end->has_target = tc_snapshot_get(&config, "LnkCap2", &vector);
	/* Before PCIe 3.0 there is no vector. Every link has the lowest speed. */
	end->speeds = GENMASK(end->capabilities & PCI_EXP_LNKCAP_SLS ?: 1, 1) &
		      (vector & GENMASK(7, 1) ? vector | BIT(1) : U32_MAX);
	return 0;
}

static const struct job_member *find_port(const struct work *work)
{
	const struct job_member *subject = work->subject;

	if (tc_work_faces_down(work, subject))
		return subject;
	if (tc_work_faces_down(work, subject->parent))
		return subject->parent;
	tc_error_input(work->error, "no-link", "%s is at neither end of a PCIe link",
		       NAME_OF(&subject->function));
	tc_error_fix(work->error, -EINVAL,
		     "name a root port, a downstream port, or a function just below one");
	return NULL;
}

/* A lower end that does not answer sets no limit: retraining may be what brings it back. */
static int read_ends(const struct work *work, const struct job_member *port,
		     struct link_end ends[2])
{
	for_each_member(member, &work->before)
		if (member->parent == port && !ends[1].function)
			read_end(work, member, &ends[1]);
	return read_end(work, port, &ends[0]);
}

static int choose(const struct work *work, const struct link_end ends[2], u8 speed,
		  struct link_state *wanted)
{
	u32 common = GENMASK(ARRAY_SIZE(speeds) - 1, 1);

	wanted->width = FIELD_GET(PCI_EXP_LNKCAP_MLW, ends[0].capabilities);
	for (const struct link_end *end = ends; end < ends + 2 && end->function; end++) {
		common &= end->speeds;
		wanted->width = min_t(u8, wanted->width,
				      FIELD_GET(PCI_EXP_LNKCAP_MLW, end->capabilities));
	}
	wanted->speed = speed ?: __fls(common);
	if (common & BIT(wanted->speed))
		return 0;
	tc_error_input(work->error, "unsupported-speed", "%s does not support %s",
		       NAME_OF(ends[!!(ends[0].speeds & BIT(speed))].function),
		       tc_speed_text(speed));
	return tc_error_fix(work->error, -EINVAL, "the best that both ends have is %s",
			    tc_speed_text(__fls(common)));
}

/* Some ports misreport their link, so an answer from below counts for more. */
static bool is_up(const struct work *work, const struct link_end *port, u32 status)
{
	for_each_disturbed(member, &work->before)
		if (&member->parent->function == port->function)
			return tc_work_answers(work, &member->function);
	if (port->capabilities & PCI_EXP_LNKCAP_DLLLARC)
		return status & PCI_EXP_LNKSTA_DLLLA;
	return status & PCI_EXP_LNKSTA_NLW;
}

/* Waits until the link has stopped training and, if @speed is not 0, is up at that speed. */
static int settle(const struct work *work, const struct link_end *port, u8 speed,
		  struct link_state *state)
{
	for (int left = POLLS;; left--) {
		u32 status;
		int err = tc_work_read(work, port->function, port->express + PCI_EXP_LNKSTA, 2,
				       &status);
		bool training = status & PCI_EXP_LNKSTA_LT;

		*state = (struct link_state){};
		if (!training && is_up(work, port, status))
			*state = (struct link_state){ status & PCI_EXP_LNKSTA_CLS,
						      FIELD_GET(PCI_EXP_LNKSTA_NLW, status) };
		if (err || !left || (!training && (!speed || state->speed == speed)))
			return err;
		tc_work_pause(work, POLL_MS);
	}
}

static int judge(const struct work *work, const struct retraining *link)
{
	const char *port = NAME_OF(&link->port);

	if (link->after.speed == link->wanted.speed)
		return 0;
	if (link->after.speed)
		tc_error_set(work->error, -EIO, TLPCRAFT_FAILED, "link-speed",
			     "the link below %s runs at %s, not at %s", port,
			     tc_speed_text(link->after.speed), tc_speed_text(link->wanted.speed));
	else
		tc_error_set(work->error, -EIO, TLPCRAFT_FAILED, "link-down",
			     "the link below %s has not come up in a second", port);
	return tc_error_fix(work->error, -EIO, "see why with: tlpcraft probe %s", port);
}

/* A training that is already under way may not use the new target, so it must end first. */
static int train(const struct work *work, const struct link_end *port, struct retraining *link)
{
	int err = 0;

	if (port->has_target)
		err = tc_work_change(work, port->function, port->express + PCI_EXP_LNKCTL2,
				     PCI_EXP_LNKCTL2_TLS, link->wanted.speed);
	err = err ?: settle(work, port, 0, &link->before) ?:
	      tc_work_change(work, port->function, port->express + PCI_EXP_LNKCTL, 0,
			     PCI_EXP_LNKCTL_RL);
	if (err)
		return err;
	/* Link Training need not be set at once. */
	tc_work_pause(work, POLL_MS);
	err = settle(work, port, link->wanted.speed, &link->after);
	link->retrained = !err;
	return err ?: judge(work, link);
}

static int retrain(struct work *work, u8 speed, struct retraining *link)
{
	const struct job_member *port = find_port(work);
	struct link_end ends[2] = {};
	int err;

	if (!port)
		return -EINVAL;
	link->port = port->function;
	err = read_ends(work, port, ends) ?: choose(work, ends, speed, &link->wanted);
	if (err)
		return err;
	tc_work_disturb(work, port, false);
	err = tc_work_admit(work, JOB_RETRAIN, port, tc_speed_text(link->wanted.speed));
	return err || tc_work_is_dry(work) ? err : train(work, &ends[0], link);
}

int tc_job_retrain(const struct device_job *job, u8 speed, struct retraining *link,
		   struct tlpcraft_error *error)
{
	struct work work = { .job = job, .error = error };

	*link = (struct retraining){};
	return tc_work_end(&work, tc_work_begin(&work) ?: retrain(&work, speed, link));
}
