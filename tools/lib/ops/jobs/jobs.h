/* SPDX-License-Identifier: GPL-2.0-only */
/* An operator's jobs: clear, reset, retrain, remove and rescan. Each looks before and after. */
#ifndef LIB_OPS_JOBS_JOBS_H
#define LIB_OPS_JOBS_JOBS_H

#include "lib/regs/register.h"
#include "lib/target/handle.h"

#define JOB_TEXT_SIZE	96

/**
 * struct job_member - a function, as it was when a job looked
 * @function: what its target says of it
 * @parent: the bridge above, or NULL
 * @disturbed: the job's next step reaches it
 * @lacks_room: after a rescan, one of its memory BARs has no address
 * @user: who has it in use, such as "the driver nvme"; or ""
 * @problem: why it cannot be used after the job, such as "does not answer"; or ""
 * @header: its header; all ones if it did not answer, or was not asked
 * @override: its driver_override in sysfs, or ""
 * @vfs: its sriov_numvfs in sysfs, or ""
 */
struct job_member {
	struct tlpcraft_function function;
	const struct job_member *parent;
	bool disturbed;
	bool lacks_room;
	char user[JOB_TEXT_SIZE];
	char problem[JOB_TEXT_SIZE];
	u32 header[PCI_STD_HEADER_SIZEOF / 4];
	char override[TLPCRAFT_NAME_SIZE];
	char vfs[sizeof("65535\n")];
};

/* All functions of a target. A bridge comes before what is below it. */
struct job_census {
	struct job_member *members;
	int count;
};

/* The member after @it, or with NULL the first; of all, or only of the @disturbed ones */
static inline struct job_member *tc_census_next(const struct job_census *census,
						const struct job_member *it, bool disturbed)
{
	for (ptrdiff_t i = it ? it - census->members + 1 : 0; i < census->count; i++)
		if (!disturbed || census->members[i].disturbed)
			return &census->members[i];
	return NULL;
}

#define for_each_member(it, census) \
	for (struct job_member *(it) = NULL; ((it) = tc_census_next(census, it, false));)
#define for_each_disturbed(it, census) \
	for (struct job_member *(it) = NULL; ((it) = tc_census_next(census, it, true));)

enum job_action {
	JOB_RESET_FUNCTION,
	JOB_RESET_BUS,		/* below a bridge; config space is saved and restored */
	JOB_RESET_AND_RESCAN,	/* likewise, but what is below is removed and found again */
	JOB_RETRAIN,
	JOB_REMOVE,
	JOB_RELOAD,		/* remove and rescan */
	JOB_RELOAD_IF_NEEDED,	/* only a warning: a second JOB_RELOAD, if the BARs do not fit */
	JOB_RESCAN,
};

/**
 * struct job_step - what a job is about to do
 * @action: what
 * @at: where; NULL for %JOB_RESCAN
 * @how: the reset method or the speed, or NULL
 * @census: its &job_member.disturbed functions are those that the step reaches
 */
struct job_step {
	enum job_action action;
	const struct tlpcraft_function *at;
	const char *how;
	const struct job_census *census;
};

/**
 * struct device_job - a job on one function
 * @tc: the target
 * @options: force and dry run count
 * @function: the function
 * @announce: hears of each step before it is allowed or refused; may be NULL
 * @report: hears afterwards of each function that was disturbed, or that came or went. Either
 *	member is NULL where the function was not there. May be NULL.
 * @context: for both
 */
struct device_job {
	struct tlpcraft *tc;
	struct tlpcraft_options options;
	struct tlpcraft_function function;
	void (*announce)(void *context, const struct job_step *step);
	void (*report)(void *context, const struct job_member *before,
		       const struct job_member *after);
	void *context;
};

/**
 * struct error_status - a status register in which errors are set
 * @name: its name
 * @reg: its fields
 * @offset: where it is
 * @set: its error bits that were set
 * @left: those of them that were set again after the write
 */
struct error_status {
	const char *name;
	const struct register_info *reg;
	unsigned int offset;
	u32 set;
	u32 left;
};

/**
 * struct error_list - a function's errors
 * @count: of @status
 * @status: the registers
 * @has_header: AER has logged @header, which is no longer valid once they are cleared
 * @header: the header log
 */
struct error_list {
	unsigned int count;
	struct error_status status[8];
	bool has_header;
	u32 header[4];
};

#define FASTEST_SPEED	6

/* A speed is a value of LnkSta.Speed, the generation. A link that is down has 0 for both. */
struct link_state {
	u8 speed;
	u8 width;
};

/**
 * struct retraining - what became of a link
 * @port: its upper end
 * @wanted: the speed that was asked for, and the width that both ends have
 * @before: the link as it was
 * @after: the link as it is
 * @retrained: Retrain Link was written, so that @after is known
 */
struct retraining {
	struct tlpcraft_function port;
	struct link_state wanted;
	struct link_state before;
	struct link_state after;
	bool retrained;
};

/*
 * The jobs return 0 or a negative errno. An error of the severity %TLPCRAFT_FAILED may follow
 * their reports: the job was done, and the state afterwards is not the one wanted.
 */

/* clear.c. Only the bits that the first step has found are cleared by the second. */
int tc_errors_find(const struct device_job *job, struct error_list *list,
		   struct tlpcraft_error *error);
int tc_errors_clear(const struct device_job *job, struct error_list *list,
		    struct tlpcraft_error *error);

/* reset.c. Without a @method, the function's first is used. */
const char *tc_reset_method_at(unsigned int index);
int tc_reset_check_method(const char *method, struct tlpcraft_error *error);
int tc_job_reset(const struct device_job *job, const char *method, struct tlpcraft_error *error);

/* retrain.c. A @speed of 0 is the best that both ends have. */
int tc_speed_parse(const char *text, u8 *speed, struct tlpcraft_error *error);
const char *tc_speed_text(u8 speed);
int tc_job_retrain(const struct device_job *job, u8 speed, struct retraining *link,
		   struct tlpcraft_error *error);

/* rescan.c. tc_job_rescan() looks at every bus, and ignores &device_job.function. */
int tc_job_remove(const struct device_job *job, struct tlpcraft_error *error);
int tc_job_reload(const struct device_job *job, struct tlpcraft_error *error);
int tc_job_rescan(const struct device_job *job, struct tlpcraft_error *error);

#endif /* LIB_OPS_JOBS_JOBS_H */
