// SPDX-License-Identifier: GPL-2.0-only
/* A job's accesses to config space, and whether it may make any. */
#include <unistd.h>

#include "lib/ops/jobs/work.h"

/* The specification asks for at least 1 ms. */
#define RESET_HOLD_MS	2

int tc_work_read(const struct work *work, const struct tlpcraft_function *function,
		 unsigned int offset, unsigned int size, u32 *value)
{
	const struct tlpcraft_range range = { function, TLPCRAFT_NO_BAR, offset, size };
	u8 bytes[4];
	int err = tlpcraft_read(work->job->tc, NULL, &range, bytes, work->error);

	*value = err ? U32_MAX : tc_register_from_bytes(bytes, size);
	return err;
}

int tc_work_write(const struct work *work, const struct tlpcraft_function *function,
		  unsigned int offset, unsigned int size, u32 value)
{
	const struct tlpcraft_range range = { function, TLPCRAFT_NO_BAR, offset, size };
	const struct tlpcraft_options options = { .flags = TLPCRAFT_F_FORCE };
	u8 bytes[4];

	put_unaligned_le32(value, bytes);
	return tlpcraft_write(work->job->tc, &options, &range, bytes, work->error);
}

/* For a control register of 16 bits */
int tc_work_change(const struct work *work, const struct tlpcraft_function *function,
		   unsigned int offset, u16 mask, u16 bits)
{
	u32 old;

	return tc_work_read(work, function, offset, 2, &old) ?:
	       tc_work_write(work, function, offset, 2, (old & ~mask) | bits);
}

/* Asks the target's guards about a harmless write, which is not made. */
bool tc_work_would_refuse(const struct work *work, const struct tlpcraft_function *function,
			  u32 flags, struct tlpcraft_error *why)
{
	const struct tlpcraft_range range = { function, TLPCRAFT_NO_BAR, PCI_VENDOR_ID, 2 };
	const struct tlpcraft_options options = { .flags = TLPCRAFT_F_DRY_RUN | flags };

	return tlpcraft_write(work->job->tc, &options, &range, "\0", why);
}

/* Only what forbids every write counts here: a function that is dead can still be removed. */
int tc_work_permit(const struct work *work, const struct tlpcraft_function *function)
{
	static const char *const bans[] = { "no-privilege", "no-rawio", "lockdown", "read-only" };
	struct tlpcraft *tc = work->job->tc;

	if (tc->type == TARGET_DUMP) {
		tc_error_set(work->error, -EROFS, TLPCRAFT_DENIED, "config-reads-only",
			     "a dump is only a file, so there is no device to change");
		return tc_error_fix(work->error, -EROFS,
				    "leave -t out or use -t sysfs for this machine, or try it with -t sim");
	}
	if (tc_handle_is_fabric(tc) ||
	    !tc_work_would_refuse(work, function, TLPCRAFT_F_FORCE, work->error))
		return 0;
	for (size_t i = 0; i < ARRAY_SIZE(bans); i++)
		if (!strcmp(work->error->reason, bans[i]))
			return -EPERM;
	return 0;
}

int tc_work_snapshot(const struct work *work, const struct tlpcraft_function *function,
		     struct snapshot *config)
{
	int err = tc_snapshot_take_named(config, work->job->tc, NULL, function, work->error);

	if (err || !(tc_snapshot_is_dead(config) || tc_snapshot_is_not_ready(config)))
		return err;
	tc_error_set(work->error, -EIO, TLPCRAFT_FAILED, "device-lost", "%s does not answer",
		     NAME_OF(function));
	return tc_error_fix(work->error, -EIO, "see why with: tlpcraft probe %s",
			    NAME_OF(function));
}

/* The Vendor ID is asked first, since any other read waits for a function that is not ready. */
bool tc_work_answers(const struct work *work, const struct tlpcraft_function *function)
{
	u32 value;

	return !tc_work_read(work, function, PCI_VENDOR_ID, 4, &value) && (u16)value != 0x0001 &&
	       !tc_work_read(work, function, PCI_COMMAND, 4, &value) && value != U32_MAX;
}

/* Whether @member, which may be NULL, is the upper end of a link */
bool tc_work_faces_down(const struct work *work, const struct job_member *member)
{
	struct snapshot config;
	u32 flags;

	if (!member || !tc_member_is_bridge(member) ||
	    tc_work_snapshot(work, &member->function, &config) ||
	    !tc_snapshot_get(&config, "ExpCap", &flags))
		return false;
	return BIT(FIELD_GET(PCI_EXP_FLAGS_TYPE, flags)) &
	       (BIT(PCI_EXP_TYPE_ROOT_PORT) | BIT(PCI_EXP_TYPE_DOWNSTREAM) |
		BIT(PCI_EXP_TYPE_PCIE_BRIDGE));
}

/* On a fabric the time is virtual. If it cannot pass, the next access says why. */
void tc_work_pause(const struct work *work, unsigned int ms)
{
	struct tlpcraft_error ignored;

	if (tc_handle_is_fabric(work->job->tc))
		tc_handle_pass_time(work->job->tc, ms * 1000000ULL, &ignored);
	else
		usleep(ms * 1000);
}

/* A Secondary Bus Reset */
int tc_work_pulse_reset(const struct work *work, const struct tlpcraft_function *bridge)
{
	const u16 bit = PCI_BRIDGE_CTL_BUS_RESET;
	int err = tc_work_change(work, bridge, PCI_BRIDGE_CONTROL, bit, bit);

	if (err)
		return err;
	tc_work_pause(work, RESET_HOLD_MS);
	return tc_work_change(work, bridge, PCI_BRIDGE_CONTROL, bit, 0);
}
