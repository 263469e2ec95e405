// SPDX-License-Identifier: GPL-2.0-only
/* Having Linux reset real functions, so that it tells their drivers and restores config space. */
#include "lib/ops/jobs/sysfs.h"
#include "lib/ops/jobs/work.h"

#define METHODS_SIZE	128

/* The longest that a device may need, and there is no function left whose answer would tell */
#define READY_MS	1000

#define SLOT_ENABLES	(PCI_EXP_SLTCTL_PDCE | PCI_EXP_SLTCTL_DLLSCE)
#define SLOT_EVENTS	(PCI_EXP_SLTSTA_PDC | PCI_EXP_SLTSTA_DLLSC)

static bool lists(const char *methods, const char *method)
{
	size_t size = strlen(method);

	for (const char *at = methods; (at = strstr(at, method)); at += size)
		if ((at == methods || at[-1] == ' ') && (!at[size] || at[size] == ' '))
			return true;
	return false;
}

/* Linux would save all ones of a function that does not answer, and restore those. */
static int refuse_silent(const struct work *work, const struct job_member *member)
{
	const struct job_member *port = member->parent;

	while (port && port->parent && !tc_work_faces_down(work, port))
		port = port->parent;
	tc_error_set(work->error, -EIO, TLPCRAFT_DENIED, "device-lost",
		     "%s does not answer, so its config space cannot be saved",
		     NAME_OF(&member->function));
	return tc_error_fix(work->error, -EIO, "have it found afresh with: tlpcraft %s %s",
			    port ? "reset" : "rescan", NAME_OF(&(port ?: member)->function));
}

/* Whether @member, which answers, is alone below a port that reports its link as down */
static bool is_behind_false_report(const struct work *work, const struct job_member *member)
{
	struct snapshot config;
	u32 capabilities, status;

	for_each_member(other, &work->before)
		if (other != member && other->parent == member->parent)
			return false;
	return member->parent && !tc_work_snapshot(work, &member->parent->function, &config) &&
	       tc_snapshot_get(&config, "LnkCap", &capabilities) &&
	       tc_snapshot_get(&config, "LnkSta", &status) &&
	       capabilities & PCI_EXP_LNKCAP_DLLLARC && !(status & PCI_EXP_LNKSTA_DLLLA);
}

/*
 * ENOTTY means that the method does not apply, or that Linux has made the reset and waited in
 * vain. It always does that behind a port that misreports, so there our own check decides.
 */
static int start_reset(struct work *work, const struct job_member *member, const char *method)
{
	bool waits_in_vain = !strcmp(method, "bus") && is_behind_false_report(work, member);
	int err = tc_sysfs_put(&member->function, "reset", "1", work->error);

	if (err != -ENOTTY)
		return err;
	if (waits_in_vain)
		return 0;
	tc_error_set(work->error, err, TLPCRAFT_DENIED, "system",
		     "Linux either could not reset %s by %s, or did and saw it not come back",
		     NAME_OF(&member->function), method);
	return tc_error_fix(work->error, err, "see which with: dmesg | tail; tlpcraft probe %s",
			    NAME_OF(&member->function));
}

/* Linux takes the first of its list that works, and does not say which. So it is given one. */
static int reset_by(struct work *work, const struct job_member *member, const char *method)
{
	const struct tlpcraft_function *function = &member->function;
	struct tlpcraft_error *error = work->error;
	char methods[METHODS_SIZE];
	bool narrows;
	int err;

	tc_sysfs_get(function, "reset_method", methods, sizeof(methods));
	narrows = strcmp(methods, method);
	tc_signals_hold();
	err = narrows ? tc_sysfs_put(function, "reset_method", method, error) : 0;
	if (!err) {
		err = start_reset(work, member, method);
		if (narrows)
			err = tc_sysfs_put(function, "reset_method", methods, error) ?: err;
	}
	tc_signals_release();
	return err;
}

static int reset_function(struct work *work, const struct job_member *at, const char *method)
{
	char methods[METHODS_SIZE], *rest = methods;
	int err;

	tc_sysfs_get(&at->function, "reset_method", methods, sizeof(methods));
	if (method ? !lists(methods, method) : !methods[0])
		return tc_reset_lacks(work, method, methods);
	tc_work_disturb(work, at, true);
	tc_work_remember(work);
	if (!tc_member_answers(at))
		return refuse_silent(work, at);
	/* Like Linux, go on to the next method if one turns out not to apply. */
	do {
		const char *next = method ?: strsep(&rest, " ");

		err = tc_work_admit(work, JOB_RESET_FUNCTION, at, next);
		if (err || tc_work_is_dry(work))
			return err;
		err = reset_by(work, at, next);
	} while (err == -ENOTTY && !method && rest);
	return err ?: tc_reset_verify(work);
}

/* Linux only tries the locks of the functions below. */
static int reset_subordinate(struct work *work, const struct job_member *bridge)
{
	for (int left = POLLS;; left--) {
		int err = tc_sysfs_put(&bridge->function, "reset_subordinate", "1", work->error);

		if (err != -EAGAIN || !left)
			return err;
		tc_work_pause(work, POLL_MS);
	}
}

/*
 * Where Linux cannot reset the functions below and restore them, its view stays true only if it
 * gives them up first. A bridge with nothing below it would go to sleep meanwhile.
 */
static int reset_and_rescan(struct work *work, const struct job_member *bridge)
{
	const struct tlpcraft_function *port = &bridge->function;
	struct tlpcraft_error ignored;
	char power[sizeof("auto\n")];
	int err = 0;

	tc_sysfs_get(port, "power/control", power, sizeof(power));
	tc_sysfs_put(port, "power/control", "on", &ignored);
	for_each_disturbed(member, &work->before)
		if (!err && member->parent == bridge && tc_sysfs_has(&member->function, "remove"))
			err = tc_work_remove(work, member);
	tlpcraft_refresh(work->job->tc);
	err = err ?: tc_work_pulse_reset(work, port);
	tc_work_pause(work, READY_MS);
	err = tc_sysfs_rescan_bus(port->domain, port->secondary, work->error) ?: err;
	tc_sysfs_put(port, "power/control", power, &ignored);
	return err;
}

/* A hot-plug driver would take the link's going down for the removal of the card. */
static int reset_unnoticed(struct work *work, const struct job_member *bridge, bool rescans)
{
	const struct tlpcraft_function *port = &bridge->function;
	struct snapshot config;
	int err = tc_work_snapshot(work, port, &config);
	unsigned int express;
	u32 slot = 0;

	if (err)
		return err;
	express = tc_snapshot_capability(&config, PCI_CAP_ID_EXP);
	tc_snapshot_get(&config, "SltCtl", &slot);
	slot &= SLOT_ENABLES;
	if (slot)
		err = tc_work_change(work, port, express + PCI_EXP_SLTCTL, slot, 0);
	if (err)
		return err;
	err = rescans ? reset_and_rescan(work, bridge) : reset_subordinate(work, bridge);
	if (!slot)
		return err;
	return tc_work_write(work, port, express + PCI_EXP_SLTSTA, 2, SLOT_EVENTS) ?:
	       tc_work_change(work, port, express + PCI_EXP_SLTCTL, 0, slot) ?: err;
}

/* The endpoint that is all there is below the bridge, or NULL */
static const struct job_member *find_lone_function(const struct work *work)
{
	const struct job_member *lone = NULL;

	for_each_disturbed(member, &work->before) {
		if (lone || tc_member_is_bridge(member))
			return NULL;
		lone = member;
	}
	return lone;
}

static bool allows_bus_reset(const struct job_member *member)
{
	char methods[METHODS_SIZE];

	tc_sysfs_get(&member->function, "reset_method", methods, sizeof(methods));
	return lists(methods, "bus");
}

/* Linux's quirks take this method from devices that never come back from it. */
static int refuse_bus_reset(const struct work *work, const struct job_member *member)
{
	tc_error_set(work->error, -ENOTTY, TLPCRAFT_DENIED, "no-reset",
		     "Linux allows no bus reset of %s", NAME_OF(&member->function));
	return tc_error_fix(work->error, -ENOTTY, "its file reset_method does not list bus");
}

/* Whether there is something to save in each function. An empty bus may fill by the reset. */
static bool can_be_saved(const struct work *work)
{
	bool any = false;

	for_each_disturbed(member, &work->before) {
		if (!tc_member_answers(member))
			return false;
		any = true;
	}
	return any;
}

/* A reset that failed with @err has still removed the functions. Its error is the one kept. */
static int revive_anyway(struct work *work, int err)
{
	struct tlpcraft_error failure;

	if (!err)
		return tc_work_revive(work, true);
	failure = *work->error;
	tc_work_revive(work, true);
	*work->error = failure;
	return err;
}

static int report_found_again(const struct work *work)
{
	int err = tc_work_report(work);

	for_each_disturbed(member, &work->before)
		if (!err && !tc_census_find(&work->after, member))
			err = tc_work_lost(work, member);
	return err;
}

static int reset_bus(struct work *work, const struct job_member *bridge)
{
	bool has_file = tc_sysfs_has(&bridge->function, "reset_subordinate");
	const struct job_member *lone;
	bool by_function, rescans;
	int err;

	tc_work_disturb(work, bridge, false);
	tc_work_remember(work);
	lone = find_lone_function(work);
	by_function = lone && allows_bus_reset(lone);
	rescans = !can_be_saved(work) || !(by_function || has_file);
	if (lone && !by_function && rescans)
		return refuse_bus_reset(work, lone);
	err = tc_work_admit(work, rescans ? JOB_RESET_AND_RESCAN : JOB_RESET_BUS, bridge, "bus");
	if (err || tc_work_is_dry(work))
		return err;
	if (by_function && !rescans)
		return reset_by(work, lone, "bus") ?: tc_reset_verify(work);

	tc_signals_hold();
	err = reset_unnoticed(work, bridge, rescans);
	if (rescans)
		err = revive_anyway(work, err);
	tc_signals_release();
	return err ?: rescans ? report_found_again(work) : tc_reset_verify(work);
}

int tc_reset_host(struct work *work, const struct job_member *at, const char *method)
{
	return tc_member_is_bridge(at) ? reset_bus(work, at) : reset_function(work, at, method);
}
