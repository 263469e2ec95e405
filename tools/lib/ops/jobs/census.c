// SPDX-License-Identifier: GPL-2.0-only
/* The look before and after a job. */
#include "lib/ops/jobs/work.h"

/* Leaves the handle with the same fresh list, which the later lines of a script use. */
int tc_census_take(const struct work *work, struct job_census *census)
{
	struct tlpcraft *tc = work->job->tc;
	const struct tlpcraft_function *functions;
	int count;

	free(census->members);
	*census = (struct job_census){};
	tlpcraft_refresh(tc);
	count = tlpcraft_functions(tc, &functions, work->error);
	if (count < 0)
		return count;
	census->members = calloc(count + 1, sizeof(*census->members));
	if (!census->members)
		return tc_error_system(work->error, -ENOMEM, "the list of functions");
	census->count = count;

	for (int i = 0; i < count; i++) {
		const struct tlpcraft_function *above = tc_device_by_index(tc, functions[i].parent);
		struct job_member *member = &census->members[i];

		member->function = functions[i];
		member->parent = above ? &census->members[above - functions] : NULL;
		memset(member->header, 0xff, sizeof(member->header));
	}
	return 0;
}

/* A rescan may give out other bus numbers, so the way from the root bus decides. */
static bool is_same_place(const struct job_member *a, const struct job_member *b)
{
	for (; a && b; a = a->parent, b = b->parent) {
		const struct tlpcraft_function *x = &a->function, *y = &b->function;
		bool by_devfn = a->parent && !((x->flags | y->flags) & TLPCRAFT_FN_VIRTUAL);

		if (x->domain != y->domain || (x->id ^ y->id) & (by_devfn ? 0xff : 0xffff))
			return false;
	}
	return !a && !b;
}

/* The member that stands where @other stands in another census, or NULL */
struct job_member *tc_census_find(const struct job_census *census, const struct job_member *other)
{
	for_each_member(member, census)
		if (is_same_place(member, other))
			return member;
	return NULL;
}

bool tc_member_is_below(const struct job_member *member, const struct job_member *bridge)
{
	while ((member = member->parent))
		if (member == bridge)
			return true;
	return false;
}

void tc_member_read_header(const struct work *work, struct job_member *member)
{
	bool answers = tc_work_answers(work, &member->function);

	for (size_t i = 0; answers && i < ARRAY_SIZE(member->header); i++)
		answers = !tc_work_read(work, &member->function, 4 * i, 4, &member->header[i]);
	if (!answers)
		memset(member->header, 0xff, sizeof(member->header));
}

/* The caller's copy of the function may be stale: in a shell, a driver may have come since. */
int tc_work_begin(struct work *work)
{
	const struct tlpcraft_function *wanted = &work->job->function;
	bool by_index = tc_handle_is_fabric(work->job->tc);
	int err = tc_work_permit(work, wanted) ?: tc_census_take(work, &work->before);

	if (err)
		return err;
	for_each_member(member, &work->before) {
		const struct tlpcraft_function *found = &member->function;

		if (found->domain == wanted->domain && found->id == wanted->id &&
		    (!by_index || found->index == wanted->index))
			work->subject = member;
	}
	if (work->subject)
		return 0;
	tc_error_input(work->error, "no-such-device", "there is no function %s", NAME_OF(wanted));
	tc_error_fix(work->error, -ENODEV, "see which there are with: tlpcraft list");
	return -ENODEV;
}

/* A job that failed half way may have changed the list too. Returns @err. */
int tc_work_end(struct work *work, int err)
{
	if (err)
		tlpcraft_refresh(work->job->tc);
	free(work->before.members);
	free(work->after.members);
	return err;
}

/* Reports what became of each function, and fails for the first that has a problem. */
int tc_work_report(const struct work *work)
{
	const struct device_job *job = work->job;

	for_each_member(before, &work->before) {
		const struct job_member *after = tc_census_find(&work->after, before);

		if (job->report && (before->disturbed || !after))
			job->report(job->context, before, after);
	}
	for_each_member(after, &work->after)
		if (job->report && !tc_census_find(&work->before, after))
			job->report(job->context, NULL, after);

	for_each_member(after, &work->after) {
		if (!after->problem[0])
			continue;
		tc_error_set(work->error, -EIO, TLPCRAFT_FAILED, "not-usable", "%s %s",
			     NAME_OF(&after->function), after->problem);
		return tc_error_fix(work->error, -EIO, "see more with: tlpcraft probe %s",
				    NAME_OF(&after->function));
	}
	return 0;
}

/* The failure for a @member of &work.before that should have come back */
int tc_work_lost(const struct work *work, const struct job_member *member)
{
	tc_error_set(work->error, -ENODEV, TLPCRAFT_FAILED, "gone", "%s has not come back",
		     NAME_OF(&member->function));
	return tc_error_fix(work->error, -ENODEV,
			    "its link may be down; when that is up, look again with: tlpcraft rescan");
}
