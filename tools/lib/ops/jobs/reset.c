// SPDX-License-Identifier: GPL-2.0-only
/* What a reset is aimed at, and the check afterwards. */
#include "lib/ops/jobs/work.h"
#include "lib/ops/restore/restore.h"

/* As in Linux's file reset_method */
static const char *const known_methods[] = {
	"flr", "af_flr", "pm", "bus", "cxl_bus", "acpi", "device_specific",
};

const char *tc_reset_method_at(unsigned int index)
{
	return index < ARRAY_SIZE(known_methods) ? known_methods[index] : NULL;
}

int tc_reset_check_method(const char *method, struct tlpcraft_error *error)
{
	for (size_t i = 0; i < ARRAY_SIZE(known_methods); i++)
		if (!method || !strcmp(method, known_methods[i]))
			return 0;
	tc_error_input(error, "bad-option", "'%s' is not a reset method", method);
	return tc_error_fix(error, -EINVAL,
			    "give flr, af_flr, pm, bus, cxl_bus, acpi or device_specific");
}

/* Refuses a @method, or with NULL any, for a function that has only @methods. */
int tc_reset_lacks(const struct work *work, const char *method, const char *methods)
{
	const char *name = NAME_OF(&work->subject->function);
	struct tlpcraft_error *error = work->error;

	if (methods[0]) {
		tc_error_set(error, -ENOTTY, TLPCRAFT_DENIED, "no-reset",
			     "%s has no reset method '%s'", name, method);
		return tc_error_fix(error, -ENOTTY, "it has: %s", methods);
	}
	tc_error_set(error, -ENOTTY, TLPCRAFT_DENIED, "no-reset", "%s has no reset of its own",
		     name);
	if (!work->subject->parent)
		return tc_error_fix(error, -ENOTTY, "nor is there a bridge above it to reset");
	return tc_error_fix(error, -ENOTTY,
			    "reset its whole bus with: tlpcraft reset %s --method bus", name);
}

static bool has_lost_bars(const struct job_member *member)
{
	for (unsigned int index = 0; index < TLPCRAFT_NR_BARS; index++) {
		const struct tlpcraft_bar *bar = &member->function.bar[index];
		const u32 *reg = &member->header[PCI_BASE_ADDRESS_0 / 4 + index];

		if (bar->address && !(member->function.flags & TLPCRAFT_FN_VIRTUAL) &&
		    !(bar->flags & (TLPCRAFT_BAR_UNASSIGNED | TLPCRAFT_BAR_FIXED)) &&
		    !(reg[0] & ~0xfU) && !(bar->flags & TLPCRAFT_BAR_64 && reg[1]))
			return true;
	}
	return false;
}

static void ignore_step(void *context, const struct restore_step *step)
{
}

static void ignore_gap(void *context, const char *reason, const char *message)
{
}

/* If a function was wiped behind Linux's back, Linux has saved and restored the zeroes. */
static void restore_bars(const struct work *work, struct job_member *member)
{
	const struct restore restore = {
		.tc = work->job->tc,
		.options.flags = work->job->options.flags & TLPCRAFT_F_FORCE,
		.function = member->function,
		.report = ignore_step,
		.gap = ignore_gap,
	};

	tc_restore_function(&restore, work->error);
	tc_member_read_header(work, member);
}

static const char *find_problem(const struct job_member *before, const struct job_member *after)
{
	const u32 *was = before->header, *is = after->header;
	u32 last = tc_member_is_bridge(after) ? PCI_IO_BASE_UPPER16 : PCI_BASE_ADDRESS_5;

	if (!tc_member_answers(after))
		return "does not answer";
	if (has_lost_bars(after))
		return "has a BAR that has lost its address";
	if (!tc_member_answers(before) || has_lost_bars(before))
		return "";
	if (is[PCI_VENDOR_ID / 4] != was[PCI_VENDOR_ID / 4])
		return "has other IDs than before, and needs a rescan";
	for (u32 at = PCI_BASE_ADDRESS_0; at <= last; at += 4)
		if ((is[at / 4] ^ was[at / 4]) &
		    (tc_member_is_bridge(after) && at == PCI_IO_BASE ? U16_MAX : U32_MAX))
			return "has not got its addresses back";
	if (was[PCI_COMMAND / 4] & ~is[PCI_COMMAND / 4] & (PCI_COMMAND_IO | PCI_COMMAND_MEMORY))
		return "no longer decodes its addresses";
	return "";
}

/* Compares each function with its &job_member.header from before the reset, and reports. */
int tc_reset_verify(struct work *work)
{
	int err = tc_census_take(work, &work->after);
	const struct job_member *lost = NULL;

	if (err)
		return err;
	for_each_disturbed(before, &work->before) {
		struct job_member *after = tc_census_find(&work->after, before);

		if (!after) {
			lost = before;
			continue;
		}
		tc_member_read_header(work, after);
		if (has_lost_bars(after))
			restore_bars(work, after);
		scnprintf(after->problem, sizeof(after->problem), "%s",
			  find_problem(before, after));
	}
	return tc_work_report(work) ?: (lost ? tc_work_lost(work, lost) : 0);
}

static int reset(struct work *work, const char *method)
{
	const struct job_member *at = work->subject;
	bool real = !tc_handle_is_fabric(work->job->tc);
	bool by_bus = method && !strcmp(method, "bus");

	if (tc_member_is_bridge(at) && method && !by_bus)
		return tc_reset_lacks(work, method, "bus");
	if (!tc_member_is_bridge(at) && by_bus && at->parent)
		at = at->parent;
	return real ? tc_reset_host(work, at, method) : tc_reset_fabric(work, at, method);
}

int tc_job_reset(const struct device_job *job, const char *method, struct tlpcraft_error *error)
{
	struct work work = { .job = job, .error = error };

	return tc_work_end(&work, tc_reset_check_method(method, error) ?: tc_work_begin(&work) ?:
				  reset(&work, method));
}
