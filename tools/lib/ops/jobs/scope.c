// SPDX-License-Identifier: GPL-2.0-only
/* Which functions a job would disturb, and who has them in use. */
#include "lib/ops/jobs/sysfs.h"
#include "lib/ops/jobs/work.h"

/* Nearly every bridge has one of these, and they only serve what is below it. */
static bool has_only_port_driver(const struct job_member *member)
{
	const char *driver = member->function.driver;

	return tc_member_is_bridge(member) &&
	       (!driver[0] || !strcmp(driver, "pcieport") || !strcmp(driver, "shpchp"));
}

/* The guards know of uses without a driver: a host bridge, an IOMMU, a firmware's console. */
static bool kernel_uses(const struct work *work, const struct tlpcraft_function *function)
{
	struct tlpcraft_error why;

	return tc_work_would_refuse(work, function, 0, &why) &&
	       (!strcmp(why.reason, "bridge-write") || !strcmp(why.reason, "kernel-uses") ||
		!strcmp(why.reason, "bar-in-use"));
}

static void find_user(const struct work *work, struct job_member *member)
{
	const struct tlpcraft_function *function = &member->function;

	if (function->flags & TLPCRAFT_FN_CLAIMED || !strcmp(function->driver, CLAIM_DRIVER))
		scnprintf(member->user, sizeof(member->user), "a claim of tlpcraft");
	else if (tc_handle_is_fabric(work->job->tc) || has_only_port_driver(member))
		return;
	else if (function->driver[0])
		scnprintf(member->user, sizeof(member->user), "the driver %s", function->driver);
	else if (kernel_uses(work, function))
		scnprintf(member->user, sizeof(member->user), "the kernel");
}

/* Adds what depends on @top: all below it, and its virtual functions. */
void tc_work_disturb(struct work *work, const struct job_member *top, bool with_top)
{
	bool real = !tc_handle_is_fabric(work->job->tc);

	for_each_member(member, &work->before) {
		if (member->disturbed)
			continue;
		member->disturbed = member == top ? with_top : tc_member_is_below(member, top);
		if (real && with_top && !member->disturbed && member->parent == top->parent)
			member->disturbed = tc_sysfs_is_vf_of(&member->function, &top->function);
		if (member->disturbed)
			find_user(work, member);
	}
}

void tc_work_announce(struct work *work, enum job_action action, const struct job_member *at,
		      const char *how)
{
	const struct job_step step = { action, at ? &at->function : NULL, how, &work->before };

	if (work->job->announce)
		work->job->announce(work->job->context, &step);
}

int tc_work_check_users(const struct work *work)
{
	char users[400];
	int length = 0, more = 0;

	if (work->job->options.flags & TLPCRAFT_F_FORCE)
		return 0;
	for_each_disturbed(member, &work->before) {
		if (!member->user[0])
			continue;
		if (length > sizeof(users) - 2 * JOB_TEXT_SIZE)
			more++;
		else
			length += scnprintf(users + length, sizeof(users) - length,
					    length ? ", %s by %s" : "%s is in use by %s",
					    NAME_OF(&member->function), member->user);
	}
	if (!length)
		return 0;
	if (more)
		scnprintf(users + length, sizeof(users) - length, ", and %d more", more);
	tc_error_set(work->error, -EBUSY, TLPCRAFT_DENIED, "in-use", "%s", users);
	return tc_error_fix(work->error, -EBUSY,
			    "unbind the driver or release the claim first, or go ahead with --force");
}

/* Announces a step, and refuses it if it would disturb a function that is in use. */
int tc_work_admit(struct work *work, enum job_action action, const struct job_member *at,
		  const char *how)
{
	tc_work_announce(work, action, at, how);
	return tc_work_check_users(work);
}
