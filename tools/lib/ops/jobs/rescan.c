// SPDX-License-Identifier: GPL-2.0-only
/* Removing functions from Linux, and having it find them again. */
#include "lib/ops/jobs/sysfs.h"
#include "lib/ops/jobs/work.h"

static int need_linux(const struct work *work)
{
	if (!tc_handle_is_fabric(work->job->tc))
		return 0;
	tc_error_input(work->error, "host-only",
		       "only Linux removes and rescans, and a fabric's functions are fixed");
	return tc_error_fix(work->error, -EOPNOTSUPP,
			    "enumerate it afresh with: tlpcraft set root enumerate=on");
}

/* Linux gives a virtual function no file "remove". */
static int check_removable(const struct work *work)
{
	const struct tlpcraft_function *function = &work->subject->function;

	if (!tc_sysfs_has(function, "physfn"))
		return 0;
	tc_error_input(work->error, "virtual-function",
		       "%s is a virtual function, which comes and goes with its physical one",
		       NAME_OF(function));
	return tc_error_fix(work->error, -EINVAL, "name that, or write to its file sriov_numvfs");
}

static int remove_subject(struct work *work)
{
	const struct job_member *subject = work->subject;
	int err;

	tc_work_disturb(work, subject, true);
	err = tc_work_admit(work, JOB_REMOVE, subject, NULL);
	if (err || tc_work_is_dry(work))
		return err;
	err = tc_work_remove(work, subject) ?:
	      tc_census_take(work, &work->after) ?: tc_work_report(work);
	if (err || !tc_census_find(&work->after, subject))
		return err;
	tc_error_set(work->error, -EIO, TLPCRAFT_FAILED, "not-removed", "%s is still there",
		     NAME_OF(&subject->function));
	return tc_error_fix(work->error, -EIO, "something may have rescanned; see: dmesg | tail");
}

int tc_job_remove(const struct device_job *job, struct tlpcraft_error *error)
{
	struct work work = { .job = job, .error = error };

	return tc_work_end(&work, need_linux(&work) ?: tc_work_begin(&work) ?:
				  check_removable(&work) ?: remove_subject(&work));
}

/* Whether @top's bridge leads to no other card. All that is on a link is one card. */
static bool is_alone(const struct work *work, const struct job_member *top)
{
	if (tc_work_faces_down(work, top->parent))
		return true;
	for_each_member(member, &work->before)
		if (!tc_member_is_bridge(member) && member != top &&
		    tc_member_is_below(member, top->parent) && !tc_member_is_below(member, top))
			return false;
	return true;
}

/* A bridge that does not answer would not be found again, unless the one above is set up anew. */
static bool is_cut_off(const struct work *work, const struct job_member *top)
{
	return tc_member_is_bridge(top) && !tc_work_answers(work, &top->function);
}

static int reload_from(struct work *work, const struct job_member *top)
{
	const struct tlpcraft_function *function = &top->function;
	int err;

	tc_signals_hold();
	err = tc_work_remove(work, top) ?:
	      tc_sysfs_rescan_bus(function->domain, function->id >> 8, work->error) ?:
	      tc_work_revive(work, false);
	tc_signals_release();
	return err;
}

static bool lacks_room(const struct work *work, const struct job_member *top)
{
	const struct job_member *now = tc_census_find(&work->after, top);

	for_each_member(member, &work->after)
		if (member->lacks_room && now && (member == now || tc_member_is_below(member, now)))
			return true;
	return false;
}

static void disturb_only(struct work *work, const struct job_member *top)
{
	for_each_member(member, &work->before)
		member->disturbed = false;
	tc_work_disturb(work, top, true);
}

static int conclude(const struct work *work)
{
	int err = tc_work_report(work);

	if (!err && !tc_census_find(&work->after, work->subject))
		return tc_work_lost(work, work->subject);
	return err;
}

/* What the first step did is reported even if the second is refused. */
static int reload_higher(struct work *work, const struct job_member *near,
			 const struct job_member *root)
{
	struct tlpcraft_error refusal;

	disturb_only(work, root);
	if (!tc_work_admit(work, JOB_RELOAD, root, NULL))
		return reload_from(work, root) ?: conclude(work);

	refusal = *work->error;
	disturb_only(work, near);
	tc_work_report(work);
	*work->error = refusal;
	return tc_error_at(work->error, -EBUSY, "the BARs do not fit unless %s is removed too",
			   NAME_OF(&root->function));
}

/*
 * A bridge's windows are sized when it is found, so the bridges above must go too: at first those
 * that lead to nothing else, and only if that leaves too little room, all up to the root bus.
 */
static int reload(struct work *work)
{
	const struct job_member *near = work->subject, *root = near;
	int err;

	while (near->parent && (is_alone(work, near) || is_cut_off(work, near)))
		near = near->parent;
	while (root->parent)
		root = root->parent;

	disturb_only(work, near);
	tc_work_announce(work, JOB_RELOAD, near, NULL);
	err = tc_work_check_users(work);
	disturb_only(work, root);
	if (root != near)
		tc_work_announce(work, JOB_RELOAD_IF_NEEDED, root, NULL);
	if (err || tc_work_is_dry(work))
		return err;

	tc_work_remember(work);
	disturb_only(work, near);
	err = reload_from(work, near);
	if (!err && root != near && lacks_room(work, near))
		return reload_higher(work, near, root);
	return err ?: conclude(work);
}

int tc_job_reload(const struct device_job *job, struct tlpcraft_error *error)
{
	struct work work = { .job = job, .error = error };

	return tc_work_end(&work, need_linux(&work) ?: tc_work_begin(&work) ?:
				  check_removable(&work) ?: reload(&work));
}

/* The guards are asked about some function, since they cannot be asked about none. */
static int rescan(struct work *work)
{
	int err = tc_work_permit(work, &work->before.members->function);

	if (err)
		return err;
	tc_work_announce(work, JOB_RESCAN, NULL, NULL);
	if (tc_work_is_dry(work))
		return 0;
	return tc_sysfs_rescan_all(work->error) ?: tc_work_revive(work, true) ?:
	       tc_work_report(work);
}

int tc_job_rescan(const struct device_job *job, struct tlpcraft_error *error)
{
	struct work work = { .job = job, .error = error };

	return tc_work_end(&work, need_linux(&work) ?: tc_census_take(&work, &work.before) ?:
				  rescan(&work));
}
