/* SPDX-License-Identifier: GPL-2.0-only */
/* What the parts of a restore share. */
#ifndef LIB_OPS_RESTORE_JOB_H
#define LIB_OPS_RESTORE_JOB_H

#include "lib/ops/restore/restore.h"

#define DECODE		(PCI_COMMAND_IO | PCI_COMMAND_MEMORY)

/**
 * struct job - a restore under way
 * @restore: what was asked
 * @now: the named registers and all that the file covers, kept in step with what is written
 * @own_addresses: the addresses in the file are this function's, and still hold
 * @device: the function's address, for messages
 * @error: filled on failure
 */
struct job {
	const struct restore *restore;
	struct snapshot now;
	bool own_addresses;
	char device[DEVICE_TEXT_SIZE];
	struct tlpcraft_error *error;
};

static inline bool tc_restore_flag(const struct job *job, enum tlpcraft_flag flag)
{
	return job->restore->options.flags & flag;
}

/* Of a Resizable BAR capability, or its twin for VF BARs */
#define REBAR_SIZE	GENMASK(13, 8)

static inline unsigned int tc_rebar_count(const struct snapshot *config, unsigned int capability)
{
	return FIELD_GET(PCI_REBAR_CTRL_NBAR_MASK,
			 tc_snapshot_read(config, capability + PCI_REBAR_CTRL, 4));
}

/* job.c */
int tc_restore_read(struct job *job, unsigned int offset, unsigned int size);
int tc_restore_read_config(struct job *job);
int tc_restore_exchange(struct job *job, unsigned int offset, unsigned int size, u32 flags,
			u32 *value);
int tc_restore_put_at(struct job *job, struct restore_step step, u32 mask, u32 flags);
int tc_restore_put(struct job *job, const char *name, u32 value, u32 mask);
__printf(3, 4) void tc_restore_gap(const struct job *job, const char *reason, const char *format,
				   ...);
int tc_restore_advise_rescan(const struct job *job, int err);

/* bars.c */
bool tc_restore_file_is_wiped(const struct job *job);
bool tc_restore_file_holds_bars(const struct job *job);
int tc_restore_bars_check_assigned(const struct job *job);
int tc_restore_bars(struct job *job);
u32 tc_restore_bars_decoding(const struct job *job, bool unassigned);

/* settings.c */
int tc_restore_settings(struct job *job);
void tc_restore_name_unknown(const struct job *job);

#endif /* LIB_OPS_RESTORE_JOB_H */
