// SPDX-License-Identifier: GPL-2.0-only
/*
 * The order is what makes a restore safe: power first, since leaving D3hot may reset
 * the function again; decoding off while the BARs are sized and written; then the
 * control registers; and Command last, when there is nothing left for it to expose.
 */
#include <unistd.h>

#include "lib/ops/restore/job.h"
#include "lib/ops/snapshot_diff.h"

#define D3HOT_DELAY_US	10000
#define DSN_SERIAL	4
#define REPORTING	(PCI_EXP_DEVCTL_NFERE | PCI_EXP_DEVCTL_FERE)

static int check_identity(const struct job *job)
{
	const struct tlpcraft_function *function = &job->restore->function;
	const struct snapshot *saved = job->restore->saved;
	u32 id = tc_snapshot_read(&job->now, PCI_VENDOR_ID, 4);

	/* A virtual function's own ID registers always read as all-ones. */
	if (!(function->flags & TLPCRAFT_FN_VIRTUAL) &&
	    id != ((u32)function->device << 16 | function->vendor)) {
		tc_error_set(job->error, -ENODEV, TLPCRAFT_DENIED, "identity-changed",
			     "%s is now %04x:%04x, but was %04x:%04x when it was found",
			     job->device, id & 0xffff, id >> 16, function->vendor,
			     function->device);
		return tc_restore_advise_rescan(job, -ENODEV);
	}
	if (!saved ||
	    (tc_snapshot_read(saved, PCI_VENDOR_ID, 4) == id && !tc_snapshot_is_dead(saved)))
		return 0;
	if (tc_snapshot_is_not_ready(saved))
		tc_error_input(job->error, "saved-after-reset",
			       "the file is of a function that was not ready yet (Vendor ID 0x0001)");
	else
		tc_error_input(job->error, "other-device",
			       "the file is of a %04x:%04x, but %s is a %04x:%04x",
			       tc_snapshot_read(saved, PCI_VENDOR_ID, 2),
			       tc_snapshot_read(saved, PCI_DEVICE_ID, 2), job->device, id & 0xffff,
			       id >> 16);
	return tc_error_fix(job->error, -EINVAL,
			    "without a file, its BARs and Command are restored");
}

static u64 serial_of(const struct snapshot *config)
{
	unsigned int at = tc_snapshot_capability(config, ECAP(PCI_EXT_CAP_ID_DSN));

	return at ? (u64)tc_snapshot_read(config, at + DSN_SERIAL + 4, 4) << 32 |
		    tc_snapshot_read(config, at + DSN_SERIAL, 4) : 0;
}

/*
 * Fills &job.error if the file has the function's IDs, but may be from another card or a
 * wiped one.
 */
static int doubt_file(const struct job *job)
{
	const struct tlpcraft_function *function = &job->restore->function;
	const struct snapshot *saved = job->restore->saved;
	char other[DEVICE_TEXT_SIZE];

	if (saved->function.domain != function->domain || saved->function.id != function->id)
		return tc_error_input(job->error, "other-device", "the file is of %s, not of %s",
				      tc_device_text(&saved->function, other), job->device);
	if (serial_of(saved) && serial_of(saved) != serial_of(&job->now))
		return tc_error_input(job->error, "other-device",
				      "the file is of a card with the serial number %016llx, but %s has %016llx",
				      serial_of(saved), job->device, serial_of(&job->now));
	if (job->now.capabilities.traits & TRAIT_TYPE0 &&
	    tc_snapshot_read(saved, PCI_SUBSYSTEM_VENDOR_ID, 4) !=
	    tc_snapshot_read(&job->now, PCI_SUBSYSTEM_VENDOR_ID, 4))
		return tc_error_input(job->error, "other-device",
				      "the file is of a card with other subsystem IDs than %s",
				      job->device);
	if (function->flags & TLPCRAFT_FN_BRIDGE ? !tc_snapshot_read(saved, PCI_SECONDARY_BUS, 1) :
						   tc_restore_file_is_wiped(job))
		return tc_error_input(job->error, "saved-after-reset",
				      "the file was saved after %s was wiped: it holds no address",
				      job->device);
	return 0;
}

/* Every write to a bridge takes --force, so there it does not accept a doubtful file. */
static int check_bridge(struct job *job)
{
	const struct restore *restore = job->restore;
	int err = -EINVAL;

	job->own_addresses = true;
	if (!restore->saved)
		tc_error_input(job->error, "needs-file",
			       "%s is a bridge, whose windows only a file has", job->device);
	else if (restore->tc->type == TARGET_HOST &&
		 tc_snapshot_read(restore->saved, PCI_SECONDARY_BUS, 1) !=
			 restore->function.secondary)
		tc_error_input(job->error, "other-device",
			       "the file's bus numbers are not those that Linux gave %s",
			       job->device);
	else
		err = doubt_file(job);
	if (!err)
		return 0;
	return tc_error_fix(job->error, err, "give one that 'save' made since the last boot");
}

static int check_file(struct job *job)
{
	int err;

	if (job->restore->function.flags & TLPCRAFT_FN_BRIDGE)
		return check_bridge(job);
	if (!job->restore->saved)
		return 0;
	err = doubt_file(job);
	if (err && !tc_restore_flag(job, TLPCRAFT_F_FORCE))
		return tc_error_fix(job->error, err,
				    "give its own from before the wipe, or none; --force takes this file's settings, but no address");

	job->own_addresses = !err && tc_restore_file_holds_bars(job);
	if (!job->own_addresses)
		tc_restore_gap(job, "doubtful-file", "%s; no address or interrupt is taken from it",
			       err ? job->error->message :
				     "the file's BAR addresses are out of date");
	return 0;
}

static int wake(struct job *job)
{
	u32 state;
	int err;

	if (!tc_snapshot_get(&job->now, "PM.State", &state) || !state)
		return 0;
	err = tc_restore_put(job, "PM.Status", 0, PCI_PM_CTRL_STATE_MASK);
	if (err || tc_restore_flag(job, TLPCRAFT_F_DRY_RUN))
		return err;
	usleep(D3HOT_DELAY_US);
	return tc_restore_read_config(job);
}

static void name_difference(void *context, const struct difference *difference)
{
	/* A status is no setting, and the BARs have been checked against a better source. */
	if (difference->is_status ||
	    !strncmp(difference->place, "BASE_ADDRESS", strlen("BASE_ADDRESS")))
		return;
	tc_restore_gap(context, "differs", "%s is %s, but %s in the file", difference->place,
		       difference->value[0][0] ? difference->value[0] : "absent",
		       difference->value[1][0] ? difference->value[1] : "absent");
}

/* One write can undo another, so everything is read again. */
static int name_differences(struct job *job)
{
	int err = tc_restore_flag(job, TLPCRAFT_F_DRY_RUN) ? 0 : tc_restore_read_config(job);
	const struct snapshot pair[2] = { job->now, *job->restore->saved };

	if (!err)
		tc_snapshot_diff(pair, name_difference, job);
	return err;
}

/* Settings that must agree with those of the port above, which a restore leaves alone */
static int name_disagreements(struct job *job)
{
	const struct restore *restore = job->restore;
	const struct tlpcraft_function *port;
	struct snapshot above = {};
	u32 own, theirs = 0;
	bool in_file = restore->saved && tc_snapshot_get(restore->saved, "DevCtl", &own);
	int err = 0;

	port = tc_device_by_index(restore->tc, restore->function.parent);
	if (port)
		err = tc_snapshot_take_named(&above, restore->tc, &restore->options, port,
					     job->error);
	if (err || restore->function.flags & TLPCRAFT_FN_VIRTUAL)
		return err;
	tc_snapshot_get(&above, "DevCtl", &theirs);
	if (tc_snapshot_get(&job->now, "DevCtl", &own) && !(own & REPORTING) &&
	    (theirs & REPORTING || !in_file))
		tc_restore_gap(job, "reporting-off",
			       "%s has error reporting off, as after a reset; turn it on with: tlpcraft write %s DevCtl 0xf:0xf",
			       job->device, job->device);
	if (tc_snapshot_get(&job->now, "DevCtl2", &own) &&
	    tc_snapshot_get(&above, "DevCtl2", &theirs) && own & ~theirs & PCI_EXP_DEVCTL2_LTR_EN)
		tc_restore_gap(job, "port-ltr-off",
			       "%s has LTR on, but its port has it off, as after a link went down; restore the port too",
			       job->device);
	return 0;
}

static int name_gaps(struct job *job)
{
	const struct restore *restore = job->restore;
	u32 msix;

	tc_restore_name_unknown(job);
	if (tc_snapshot_get(&job->now, "MSI-X.Enable", &msix) && msix)
		tc_restore_gap(job, "unknown",
			       "not checked, since no file holds it: the MSI-X table");
	if (restore->function.flags & TLPCRAFT_FN_OFFLINE)
		tc_restore_gap(job, "offline",
			       "Linux still marks %s as offline after a fatal error; see: tlpcraft probe %s",
			       job->device, job->device);
	return (restore->saved ? name_differences(job) : 0) ?: name_disagreements(job);
}

/* sysfs gives the CPU's address of a BAR, which need not be the one for its register. */
static int check_target(const struct job *job)
{
	if (job->restore->tc->type != TARGET_SYSFS)
		return 0;
	tc_error_set(job->error, -EOPNOTSUPP, TLPCRAFT_DENIED, "config-reads-only",
		     "sysfs does not tell which bus addresses Linux gave %s", job->device);
	return tc_error_fix(job->error, -EOPNOTSUPP,
			    "load the module and use -t host, or have Linux set it up afresh with: tlpcraft rescan %s",
			    job->device);
}

int tc_restore_function(const struct restore *restore, struct tlpcraft_error *error)
{
	struct job job = { .restore = restore, .error = error };
	const struct tlpcraft_function *functions;
	int err = tlpcraft_functions(restore->tc, &functions, error);
	u32 command;

	/* The handle keeps that list, in which the port above and the VFs are looked up. */
	if (err < 0)
		return err;
	tc_device_text(&restore->function, job.device);
	err = check_target(&job) ?: tc_restore_read_config(&job) ?: check_identity(&job) ?:
	      check_file(&job) ?: tc_restore_bars_check_assigned(&job) ?: wake(&job);
	if (err)
		return err;

	command = tc_snapshot_read(&job.now, PCI_COMMAND, 2) |
		  tc_restore_bars_decoding(&job, false);
	if (restore->saved)
		command = tc_snapshot_read(restore->saved, PCI_COMMAND, 2);
	return tc_restore_bars(&job) ?: (restore->saved ? tc_restore_settings(&job) : 0) ?:
	       tc_restore_put(&job, "COMMAND", command & ~tc_restore_bars_decoding(&job, true),
			      U16_MAX) ?: name_gaps(&job);
}
