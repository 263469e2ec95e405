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
	u32 id = snapshot_read(&job->now, PCI_VENDOR_ID, 4);

	/* A virtual function's own ID registers always read as all-ones. */
	if (!(function->flags & TLPCRAFT_FN_VIRTUAL) &&
	    id != ((u32)function->device << 16 | function->vendor)) {
		error_set(job->error, -ENODEV, TLPCRAFT_DENIED, "identity-changed",
			  "%s is now %04x:%04x, but was %04x:%04x when it was found", job->device,
			  id & 0xffff, id >> 16, function->vendor, function->device);
		return job_advise_rescan(job, -ENODEV);
	}
	if (!saved || (snapshot_read(saved, PCI_VENDOR_ID, 4) == id && !snapshot_is_dead(saved)))
		return 0;
	if (snapshot_is_not_ready(saved))
		error_input(job->error, "saved-after-reset",
			    "the file is of a function that was not ready yet (Vendor ID 0x0001)");
	else
		error_input(job->error, "other-device",
			    "the file is of a %04x:%04x, but %s is a %04x:%04x",
			    snapshot_read(saved, PCI_VENDOR_ID, 2),
			    snapshot_read(saved, PCI_DEVICE_ID, 2), job->device, id & 0xffff,
			    id >> 16);
	return error_fix(job->error, -EINVAL, "without a file, its BARs and Command are restored");
}

static u64 serial_of(const struct snapshot *config)
{
	unsigned int at = snapshot_capability(config, ECAP(PCI_EXT_CAP_ID_DSN));

	return at ? (u64)snapshot_read(config, at + DSN_SERIAL + 4, 4) << 32 |
		    snapshot_read(config, at + DSN_SERIAL, 4) : 0;
}

/* Fills &job.error if the file has the function's IDs, but does not show it in good health. */
static int doubt_file(const struct job *job)
{
	const struct tlpcraft_function *function = &job->restore->function;
	const struct snapshot *saved = job->restore->saved;
	char other[DEVICE_TEXT_SIZE];

	if (saved->function.domain != function->domain || saved->function.id != function->id)
		return error_input(job->error, "other-device", "the file is of %s, not of %s",
				   device_text(&saved->function, other), job->device);
	if (serial_of(saved) && serial_of(saved) != serial_of(&job->now))
		return error_input(job->error, "other-device",
				   "the file is of a card with the serial number %016llx, but %s has %016llx",
				   serial_of(saved), job->device, serial_of(&job->now));
	if (job->now.capabilities.traits & TRAIT_TYPE0 &&
	    snapshot_read(saved, PCI_SUBSYSTEM_VENDOR_ID, 4) !=
	    snapshot_read(&job->now, PCI_SUBSYSTEM_VENDOR_ID, 4))
		return error_input(job->error, "other-device",
				   "the file is of a card with other subsystem IDs than %s", job->device);
	if (function->flags & TLPCRAFT_FN_BRIDGE ? !snapshot_read(saved, PCI_SECONDARY_BUS, 1) :
						   bars_of_file_are_wiped(job))
		return error_input(job->error, "saved-after-reset",
				   "the file was saved after %s was wiped: it holds no address",
				   job->device);
	return 0;
}

/* Every write to a bridge takes --force, so there that is no consent to a doubtful file. */
static int check_bridge(struct job *job)
{
	const struct restore *restore = job->restore;
	int err = -EINVAL;

	job->own_addresses = true;
	if (!restore->saved)
		error_input(job->error, "needs-file",
			    "%s is a bridge, whose windows only a file has", job->device);
	else if (restore->tc->type == TARGET_HOST &&
		 snapshot_read(restore->saved, PCI_SECONDARY_BUS, 1) != restore->function.secondary)
		error_input(job->error, "other-device",
			    "the file's bus numbers are not those that Linux gave %s", job->device);
	else
		err = doubt_file(job);
	if (!err)
		return 0;
	return error_fix(job->error, err, "give one that 'save' made since the last boot");
}

static int check_file(struct job *job)
{
	int err;

	if (job->restore->function.flags & TLPCRAFT_FN_BRIDGE)
		return check_bridge(job);
	if (!job->restore->saved)
		return 0;
	err = doubt_file(job);
	if (err && !job_flag(job, TLPCRAFT_F_FORCE))
		return error_fix(job->error, err,
				 "give its own from before the wipe, or none; --force takes this file's settings, but no address");

	job->own_addresses = !err && bars_of_file_hold(job);
	if (!job->own_addresses)
		job_gap(job, "doubtful-file", "%s; no address or interrupt is taken from it",
			err ? job->error->message : "the file's BAR addresses are out of date");
	return 0;
}

static int wake(struct job *job)
{
	u32 state;
	int err;

	if (!snapshot_get(&job->now, "PM.State", &state) || !state)
		return 0;
	err = job_put(job, "PM.Status", 0, PCI_PM_CTRL_STATE_MASK);
	if (err || job_flag(job, TLPCRAFT_F_DRY_RUN))
		return err;
	usleep(D3HOT_DELAY_US);
	return job_read_config(job);
}

static void name_difference(void *context, const struct difference *difference)
{
	struct register_ref ref[2];

	/* A status is no setting, and the BARs have been checked against a better source. */
	if (register_lookup(NULL, difference->place, ref) &&
	    (field_access(ref->reg, ref->field) != ACCESS_RW ||
	     !strncmp(difference->place, "BASE_ADDRESS", strlen("BASE_ADDRESS"))))
		return;
	job_gap(context, "differs", "%s is %s, but %s in the file", difference->place,
		difference->value[0][0] ? difference->value[0] : "absent",
		difference->value[1][0] ? difference->value[1] : "absent");
}

/* One write can undo another, so it is all read afresh. */
static int name_differences(struct job *job)
{
	int err = job_flag(job, TLPCRAFT_F_DRY_RUN) ? 0 : job_read_config(job);
	const struct snapshot pair[2] = { job->now, *job->restore->saved };

	if (!err)
		snapshot_diff(pair, name_difference, job);
	return err;
}

/* Settings that must agree with those of the port above, which a restore leaves alone */
static int name_disagreements(struct job *job)
{
	const struct restore *restore = job->restore;
	const struct tlpcraft_function *port;
	struct snapshot above = {};
	u32 own, theirs = 0;
	bool in_file = restore->saved && snapshot_get(restore->saved, "DevCtl", &own);
	int err = 0;

	port = device_by_index(restore->tc, restore->function.parent);
	if (port)
		err = snapshot_take_named(&above, restore->tc, &restore->options, port, job->error);
	if (err || restore->function.flags & TLPCRAFT_FN_VIRTUAL)
		return err;
	snapshot_get(&above, "DevCtl", &theirs);
	if (snapshot_get(&job->now, "DevCtl", &own) && !(own & REPORTING) &&
	    (theirs & REPORTING || !in_file))
		job_gap(job, "reporting-off",
			"%s has error reporting off, as after a reset; turn it on with: tlpcraft write %s DevCtl 0xf:0xf",
			job->device, job->device);
	if (snapshot_get(&job->now, "DevCtl2", &own) && snapshot_get(&above, "DevCtl2", &theirs) &&
	    own & ~theirs & PCI_EXP_DEVCTL2_LTR_EN)
		job_gap(job, "port-ltr-off",
			"%s has LTR on, but its port has it off, as after a link went down; restore the port too",
			job->device);
	return 0;
}

static int name_gaps(struct job *job)
{
	const struct restore *restore = job->restore;
	u32 msix;

	settings_name_unknown(job);
	if (snapshot_get(&job->now, "MSI-X.Enable", &msix) && msix)
		job_gap(job, "unknown", "not checked, since no file holds it: the MSI-X table");
	if (restore->function.flags & TLPCRAFT_FN_OFFLINE)
		job_gap(job, "offline",
			"Linux still marks %s as offline after a fatal error; see: tlpcraft probe %s",
			job->device, job->device);
	return (restore->saved ? name_differences(job) : 0) ?: name_disagreements(job);
}

int restore_function(const struct restore *restore, struct tlpcraft_error *error)
{
	struct job job = { .restore = restore, .error = error };
	const struct tlpcraft_function *functions;
	int err = tlpcraft_functions(restore->tc, &functions, error);
	u32 command;

	/* The handle keeps that list, in which the port above and the VFs are looked up. */
	if (err < 0)
		return err;
	device_text(&restore->function, job.device);
	err = job_read_config(&job) ?: check_identity(&job) ?: check_file(&job) ?:
	      bars_check_assigned(&job) ?: wake(&job);
	if (err)
		return err;

	command = snapshot_read(&job.now, PCI_COMMAND, 2) | bars_decoding(&job, false);
	if (restore->saved)
		command = snapshot_read(restore->saved, PCI_COMMAND, 2);
	return bars_restore(&job) ?: (restore->saved ? settings_restore(&job) : 0) ?:
	       job_put(&job, "COMMAND", command & ~bars_decoding(&job, true), U16_MAX) ?:
	       name_gaps(&job);
}
