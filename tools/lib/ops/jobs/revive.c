// SPDX-License-Identifier: GPL-2.0-only
/* Giving functions that Linux has found again what their removal took, and checking them. */
#include "lib/ops/jobs/sysfs.h"
#include "lib/ops/jobs/work.h"

#define DECODE	(PCI_COMMAND_IO | PCI_COMMAND_MEMORY)

void tc_work_remember(struct work *work)
{
	for_each_disturbed(member, &work->before) {
		tc_member_read_header(work, member);
		tc_sysfs_get(&member->function, "sriov_numvfs", member->vfs, sizeof(member->vfs));
		tc_sysfs_get(&member->function, "driver_override", member->override,
			     sizeof(member->override));
		/* A claim ends with the removal. */
		if (!strcmp(member->override, "(null)") || !strcmp(member->override, CLAIM_DRIVER))
			member->override[0] = '\0';
	}
}

/* What @after was before the job, if the job disturbed it and it has kept its IDs; or NULL */
static const struct job_member *past_of(const struct work *work, const struct job_member *after)
{
	const struct job_member *before = tc_census_find(&work->before, after);

	return before && before->disturbed && before->function.vendor == after->function.vendor &&
	       before->function.device == after->function.device ? before : NULL;
}

/* What fails here shows in the report, as a driver that differs or a VF that is gone. */
static void rebind(const struct work *work, bool virtual)
{
	struct tlpcraft_error ignored;

	for_each_member(after, &work->after) {
		const struct job_member *before = past_of(work, after);
		const struct tlpcraft_function *function = &after->function;

		if (!before || virtual != !!(function->flags & TLPCRAFT_FN_VIRTUAL))
			continue;
		if (before->override[0])
			tc_sysfs_rebind(function, before->override, &ignored);
		if (before->vfs[0] && strcmp(before->vfs, "0"))
			tc_sysfs_put(function, "sriov_numvfs", before->vfs, &ignored);
	}
}

/*
 * Linux forgets a BAR that it found no room for, so a register that it does not list is sized.
 * That is safe only while nothing is decoded; otherwise the register's type bits must do.
 */
static bool is_unplaced(const struct work *work, const struct job_member *member, unsigned int bar)
{
	const struct tlpcraft_function *function = &member->function;
	unsigned int offset = PCI_BASE_ADDRESS_0 + 4 * bar;
	u32 flags = function->bar[bar].flags, held = member->header[offset / 4], sized = held;

	if (flags)
		return flags & TLPCRAFT_BAR_MEMORY && flags & TLPCRAFT_BAR_UNASSIGNED;
	if (!held && !(member->header[PCI_COMMAND / 4] & DECODE) && !function->driver[0] &&
	    !tc_work_write(work, function, offset, 4, U32_MAX)) {
		tc_work_read(work, function, offset, 4, &sized);
		tc_work_write(work, function, offset, 4, held);
	}
	return sized && !(sized & PCI_BASE_ADDRESS_SPACE_IO);
}

static void check_bars(const struct work *work, struct job_member *member)
{
	if (tc_member_is_bridge(member) || member->function.flags & TLPCRAFT_FN_VIRTUAL)
		return;
	for (unsigned int bar = 0; bar < TLPCRAFT_NR_BARS; bar++) {
		if (is_unplaced(work, member, bar)) {
			member->lacks_room = true;
			scnprintf(member->problem, sizeof(member->problem),
				  "has no address for bar%u: Linux found no room for it", bar);
			return;
		}
		bar += !!(member->function.bar[bar].flags & TLPCRAFT_BAR_64);
	}
}

/* The bits of Command that it had. An endpoint's Bus Master is left to its driver. */
static u16 wanted_command(const struct work *work, const struct job_member *member, bool reloaded)
{
	const u16 master = tc_member_is_bridge(member) ? PCI_COMMAND_MASTER : 0;
	const struct job_member *before = past_of(work, member);
	u16 wanted = 0;

	if (before && tc_member_answers(before))
		wanted = before->header[PCI_COMMAND / 4] &
			 (DECODE | PCI_COMMAND_PARITY | PCI_COMMAND_SERR | master);
	else if (before)
		reloaded = true;
	for (unsigned int bar = 0; reloaded && bar < TLPCRAFT_NR_BARS; bar++)
		if (master || member->function.bar[bar].flags & TLPCRAFT_BAR_MEMORY)
			wanted |= PCI_COMMAND_MEMORY | master;
	return wanted;
}

/*
 * Linux leaves decoding off until a driver comes. Each bit has a write of its own, which is not
 * forced, so that the guards refuse only a kind of BAR that lacks an address.
 */
static void enable(const struct work *work, struct job_member *member, u16 wanted)
{
	const struct tlpcraft_function *function = &member->function;
	const struct tlpcraft_range range = { function, TLPCRAFT_NO_BAR, PCI_COMMAND, 2 };
	const struct tlpcraft_options options = {
		.flags = tc_member_is_bridge(member) ? TLPCRAFT_F_FORCE : 0,
	};
	u32 *command = &member->header[PCI_COMMAND / 4];

	if (function->driver[0] || function->flags & TLPCRAFT_FN_VIRTUAL)
		return;
	for (u32 bits = wanted & ~*command; bits; bits &= bits - 1) {
		u8 bytes[4];

		put_unaligned_le32(*command | BIT(__ffs(bits)), bytes);
		if (!tlpcraft_write(work->job->tc, &options, &range, bytes, work->error))
			tc_work_read(work, function, PCI_COMMAND, 4, command);
	}
	if (wanted & PCI_COMMAND_MEMORY & ~*command)
		scnprintf(member->problem, sizeof(member->problem), "has Memory Space Enable off");
}

/* Whether @after is on the card that the user named, or below the bridge that they named */
static bool is_reloaded(const struct work *work, const struct job_member *after)
{
	const struct job_member *subject = work->subject;
	const struct job_member *now = tc_census_find(&work->after, subject);

	if (!now)
		return false;
	return tc_member_is_below(after, now) || after == now ||
	       (now->parent && after->parent == now->parent && !tc_member_is_bridge(now) &&
		after->function.id >> 3 == now->function.id >> 3);
}

/*
 * Fills &work.after, and checks each function that is new or was disturbed. Unless they are the
 * @same_devices, the subject has a new design, and gets its memory decoded in any case.
 */
int tc_work_revive(struct work *work, bool same_devices)
{
	int err = 0;

	/* VFs come only once their PF has its driver. */
	for (int pass = 0; pass < 2 && !err; pass++) {
		err = tc_census_take(work, &work->after);
		rebind(work, pass);
	}
	err = err ?: tc_census_take(work, &work->after);

	for_each_member(after, &work->after) {
		const struct job_member *before = tc_census_find(&work->before, after);
		bool reloaded = !same_devices && is_reloaded(work, after);

		if (before && !before->disturbed)
			continue;
		tc_member_read_header(work, after);
		if (tc_member_answers(after))
			check_bars(work, after);
		else
			scnprintf(after->problem, sizeof(after->problem), "does not answer");
		if (!after->problem[0])
			enable(work, after, wanted_command(work, after, reloaded));
	}
	return err;
}

/* If a driver leaves its VFs enabled, as pci-pf-stub does, Linux never frees their function. */
int tc_work_remove(const struct work *work, const struct job_member *top)
{
	struct tlpcraft_error ignored;

	for_each_member(member, &work->before)
		if ((member == top || tc_member_is_below(member, top)) &&
		    tc_sysfs_has(&member->function, "virtfn0"))
			tc_sysfs_put(&member->function, "sriov_numvfs", "0", &ignored);
	return tc_sysfs_put(&top->function, "remove", "1", work->error);
}
