/* SPDX-License-Identifier: GPL-2.0-only */
/* What the jobs share. */
#ifndef LIB_OPS_JOBS_WORK_H
#define LIB_OPS_JOBS_WORK_H

#include "lib/ops/jobs/jobs.h"
#include "lib/ops/snapshot.h"

/* A link gets a second to train, and a function a second to become ready. */
#define POLL_MS		10
#define POLLS		100

/**
 * struct work - a job under way
 * @job: what was asked
 * @before: the functions as they were
 * @after: the functions as they are, once the job has looked again
 * @subject: &device_job.function in @before
 * @error: filled on failure
 */
struct work {
	const struct device_job *job;
	struct job_census before;
	struct job_census after;
	struct job_member *subject;
	struct tlpcraft_error *error;
};

static inline bool tc_work_is_dry(const struct work *work)
{
	return work->job->options.flags & TLPCRAFT_F_DRY_RUN;
}

/* In sysfs, only its class tells that of a bridge which does not answer. */
static inline bool tc_member_is_bridge(const struct job_member *member)
{
	return member->function.flags & TLPCRAFT_FN_BRIDGE ||
	       (member->function.class_code >> 8 == CLASS_PCI_BRIDGE && !member->function.path[0]);
}

static inline bool tc_member_answers(const struct job_member *member)
{
	return member->header[PCI_COMMAND / 4] != U32_MAX;
}

/* For a message. The text lasts to the end of the caller's block. */
#define NAME_OF(function)	tc_device_text(function, (char[DEVICE_TEXT_SIZE]) {})

/* access.c. Reads are made even in a dry run. Writes are forced: the job has its own guard. */
int tc_work_read(const struct work *work, const struct tlpcraft_function *function,
		 unsigned int offset, unsigned int size, u32 *value);
int tc_work_write(const struct work *work, const struct tlpcraft_function *function,
		  unsigned int offset, unsigned int size, u32 value);
int tc_work_change(const struct work *work, const struct tlpcraft_function *function,
		   unsigned int offset, u16 mask, u16 bits);
bool tc_work_would_refuse(const struct work *work, const struct tlpcraft_function *function,
			  u32 flags, struct tlpcraft_error *why);
int tc_work_permit(const struct work *work, const struct tlpcraft_function *function);
int tc_work_snapshot(const struct work *work, const struct tlpcraft_function *function,
		     struct snapshot *config);
bool tc_work_answers(const struct work *work, const struct tlpcraft_function *function);
bool tc_work_faces_down(const struct work *work, const struct job_member *member);
void tc_work_pause(const struct work *work, unsigned int ms);
int tc_work_pulse_reset(const struct work *work, const struct tlpcraft_function *bridge);

/* census.c */
int tc_census_take(const struct work *work, struct job_census *census);
struct job_member *tc_census_find(const struct job_census *census, const struct job_member *other);
bool tc_member_is_below(const struct job_member *member, const struct job_member *bridge);
void tc_member_read_header(const struct work *work, struct job_member *member);
int tc_work_begin(struct work *work);
int tc_work_end(struct work *work, int err);
int tc_work_report(const struct work *work);
int tc_work_lost(const struct work *work, const struct job_member *member);

/* scope.c */
void tc_work_disturb(struct work *work, const struct job_member *top, bool with_top);
int tc_work_admit(struct work *work, enum job_action action, const struct job_member *at,
		  const char *how);
void tc_work_announce(struct work *work, enum job_action action, const struct job_member *at,
		      const char *how);
int tc_work_check_users(const struct work *work);

/* revive.c */
void tc_work_remember(struct work *work);
int tc_work_revive(struct work *work, bool same_devices);
int tc_work_remove(const struct work *work, const struct job_member *top);

/* reset_fabric.c and reset_host.c. Each resets @at, or all below it if that is a bridge. */
int tc_reset_fabric(struct work *work, const struct job_member *at, const char *method);
int tc_reset_host(struct work *work, const struct job_member *at, const char *method);

/* reset.c */
int tc_reset_lacks(const struct work *work, const char *method, const char *methods);
int tc_reset_verify(struct work *work);

#endif /* LIB_OPS_JOBS_WORK_H */
