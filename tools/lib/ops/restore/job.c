// SPDX-License-Identifier: GPL-2.0-only
/* Reading and writing the function that is being restored. */
#include "lib/ops/restore/job.h"

/* Brings a part of &job.now up to date. */
int tc_restore_read(struct job *job, unsigned int offset, unsigned int size)
{
	const struct restore *restore = job->restore;
	struct tlpcraft_range range = { &restore->function, TLPCRAFT_NO_BAR, offset, size };
	struct tlpcraft_options options = tc_snapshot_options(&restore->options);

	return tlpcraft_read(restore->tc, &options, &range, job->now.bytes + offset, job->error);
}

/* Some devices hang when a register that they lack is read, but what a file holds has been read. */
int tc_restore_read_config(struct job *job)
{
	const struct restore *restore = job->restore;
	int err = tc_snapshot_take_named(&job->now, restore->tc, &restore->options,
					 &restore->function, job->error) ?:
		  tc_snapshot_check_answers(&job->now, job->error);

	/* That does not hold for the file of another kind of device. */
	if (err || !restore->saved || memcmp(restore->saved->bytes, job->now.bytes, 4))
		return err;
	return tc_restore_read(job, 0, min_t(unsigned int, restore->saved->size, job->now.size));
}

/* Writes a register, and replaces *@value by what it then holds. */
int tc_restore_exchange(struct job *job, unsigned int offset, unsigned int size, u32 flags,
			u32 *value)
{
	const struct restore *restore = job->restore;
	struct tlpcraft_range range = { &restore->function, TLPCRAFT_NO_BAR, offset, size };
	struct tlpcraft_options options = tc_snapshot_options(&restore->options);
	u8 bytes[4];
	int err;

	options.flags |= flags | (restore->options.flags & TLPCRAFT_F_DRY_RUN);
	put_unaligned_le32(*value, bytes);
	err = tlpcraft_write(restore->tc, &options, &range, bytes, job->error) ?:
	      tlpcraft_read(restore->tc, &options, &range, bytes, job->error);
	*value = tc_register_from_bytes(bytes, size);
	return err;
}

/* Gives the bits @mask of a register the value in @step, unless they have it. */
int tc_restore_put_at(struct job *job, struct restore_step step, u32 mask, u32 flags)
{
	u32 held;
	int err;

	step.old = tc_snapshot_read(&job->now, step.offset, step.size);
	if (!((step.old ^ step.value) & mask & tc_size_mask(step.size)))
		return 0;
	step.value = (step.value & mask) | (step.old & ~mask & ~step.w1c);
	held = step.value;
	err = tc_restore_exchange(job, step.offset, step.size, flags, &held);
	if (err)
		return err;
	step.kept = !((held ^ step.value) & mask);
	job->restore->report(job->restore->context, &step);
	for (unsigned int i = 0; i < step.size; i++)
		job->now.bytes[step.offset + i] = held >> 8 * i;
	return 0;
}

/* The same for a register with a built-in name, unless the function lacks it. */
int tc_restore_put(struct job *job, const char *name, u32 value, u32 mask)
{
	struct restore_step step = { .name = name, .value = value };
	struct register_ref ref[2];

	if (!tc_snapshot_get(&job->now, name, &step.old))
		return 0;
	tc_register_lookup(NULL, name, ref);
	step.offset = tc_register_locate(ref, &job->now.capabilities, 0);
	step.size = ref->reg->size;
	step.w1c = tc_register_bits(ref->reg, ACCESS_W1C) |
		   tc_register_bits(ref->reg, ACCESS_TRIGGER);
	return tc_restore_put_at(job, step, mask & tc_register_bits(ref->reg, ACCESS_RW), 0);
}

void tc_restore_gap(const struct job *job, const char *reason, const char *format, ...)
{
	char message[512];
	va_list args;

	va_start(args, format);
	vsnprintf(message, sizeof(message), format, args);
	va_end(args);
	job->restore->gap(job->restore->context, reason, message);
}

int tc_restore_advise_rescan(const struct job *job, int err)
{
	return tc_error_fix(job->error, err, "have Linux find it again with: tlpcraft rescan %s",
			    job->device);
}
