// SPDX-License-Identifier: GPL-2.0-only
/* A fabric has no kernel, so this does what Linux would: save, reset, wait and restore. */
#include "lib/ops/jobs/sysfs.h"
#include "lib/ops/jobs/work.h"

/* The waits that the specification asks for */
#define RESET_MS	100
#define D3HOT_MS	10

/**
 * struct saved - what a reset takes from a function
 * @config: its config space
 * @table: where its MSI-X table is; with a size of 0 unless that is in use
 * @vectors: the table
 */
struct saved {
	struct snapshot config;
	struct tlpcraft_range table;
	u8 vectors[32 * PCI_MSIX_ENTRY_SIZE];
};

static int save(const struct work *work, struct job_member *member, struct saved *saved)
{
	const struct snapshot *config = &saved->config;
	int err = tc_work_snapshot(work, &member->function, &saved->config);
	unsigned int msix = err ? 0 : tc_snapshot_capability(config, PCI_CAP_ID_MSIX);
	u32 flags = tc_snapshot_read(config, msix + PCI_MSIX_FLAGS, 2);
	u32 table = tc_snapshot_read(config, msix + PCI_MSIX_TABLE, 4);

	if (err)
		return tc_error_at(work->error, err, "nothing was reset, since %s cannot be saved",
				   member->function.path);
	tc_member_read_header(work, member);
	if (!msix || !(flags & PCI_MSIX_FLAGS_ENABLE) ||
	    !(tc_snapshot_read(config, PCI_COMMAND, 2) & PCI_COMMAND_MEMORY))
		return 0;
	saved->table = (struct tlpcraft_range){
		&member->function, table & PCI_MSIX_TABLE_BIR, table & PCI_MSIX_TABLE_OFFSET,
		min_t(u64, ((flags & PCI_MSIX_FLAGS_QSIZE) + 1ULL) * PCI_MSIX_ENTRY_SIZE,
		      sizeof(saved->vectors)),
	};
	return tlpcraft_read(work->job->tc, NULL, &saved->table, saved->vectors, work->error);
}

/*
 * Going backwards writes each enable after what it enables, and Command last. A status bit that
 * differs is 0 by now, so the 1 that is written to it does nothing.
 */
static int restore(const struct work *work, const struct saved *saved)
{
	const struct tlpcraft_function *function = &saved->config.function;
	struct snapshot now;
	int err;

	for (int left = POLLS; left && !tc_work_answers(work, function); left--)
		tc_work_pause(work, POLL_MS);
	err = tc_work_snapshot(work, function, &now);
	for (unsigned int at = saved->config.size - 4; !err && at; at -= 4) {
		u32 value = tc_snapshot_read(&saved->config, at, 4);

		if (value != tc_snapshot_read(&now, at, 4))
			err = tc_work_write(work, function, at, 4, value);
	}
	if (err || !saved->table.size)
		return err;
	return tlpcraft_write(work->job->tc, NULL, &saved->table, saved->vectors, work->error);
}

static int trigger(const struct work *work, const struct job_member *at, const char *method,
		   const struct snapshot *config)
{
	const struct tlpcraft_function *function = &at->function;
	unsigned int control;
	int err;

	if (tc_member_is_bridge(at))
		return tc_work_pulse_reset(work, function);
	if (!strcmp(method, "flr")) {
		control = tc_snapshot_capability(config, PCI_CAP_ID_EXP) + PCI_EXP_DEVCTL;
		return tc_work_change(work, function, control, 0, PCI_EXP_DEVCTL_BCR_FLR);
	}
	control = tc_snapshot_capability(config, PCI_CAP_ID_PM) + PCI_PM_CTRL;
	err = tc_work_change(work, function, control, 0, PCI_PM_CTRL_STATE_MASK);
	tc_work_pause(work, D3HOT_MS);
	return err ?: tc_work_change(work, function, control, PCI_PM_CTRL_STATE_MASK, 0);
}

static int carry_out(struct work *work, const struct job_member *at, const char *method,
		     struct saved *saved)
{
	const struct job_member *first = work->before.members;
	int err = 0;

	for_each_disturbed(member, &work->before)
		err = err ?: save(work, member, &saved[member - first]);
	if (err)
		return err;

	tc_signals_hold();
	err = trigger(work, at, method, &saved[at - first].config);
	tc_work_pause(work, RESET_MS);
	/* One that fails must not keep the others from their settings. The check names it. */
	for_each_disturbed(member, &work->before)
		if (!err)
			restore(work, &saved[member - first]);
	tc_signals_release();
	return err ?: tc_reset_verify(work);
}

int tc_reset_fabric(struct work *work, const struct job_member *at, const char *method)
{
	bool bridge = tc_member_is_bridge(at);
	struct saved *saved;
	int err;

	/* Every endpoint has the same three methods, and only the root is on the root bus. */
	method = method ?: bridge ? "bus" : "flr";
	if (!bridge && (!at->parent || (strcmp(method, "flr") && strcmp(method, "pm"))))
		return tc_reset_lacks(work, method, at->parent ? "flr pm bus" : "");
	tc_work_disturb(work, at, !bridge);
	err = tc_work_admit(work, bridge ? JOB_RESET_BUS : JOB_RESET_FUNCTION, at, method);
	if (err || tc_work_is_dry(work))
		return err;

	saved = calloc(work->before.count, sizeof(*saved));
	if (!saved)
		return tc_error_system(work->error, -ENOMEM, "the saved config spaces");
	err = carry_out(work, at, method, saved);
	free(saved);
	return err;
}
