/* SPDX-License-Identifier: GPL-2.0-only */
/* The top layer: it builds a fabric, runs it, and offers it as a target. */
#ifndef FABRIC_RUN_H
#define FABRIC_RUN_H

#include "fabric/device/models.h"

/* run.c */
enum fab_ending { FAB_DONE, FAB_STUCK, FAB_ENDLESS, FAB_INTERRUPTED };

#define FAB_STEP_BUDGET	1024000

typedef bool fab_goal_fn(struct fabric *fabric, const void *context);

bool fab_idle(const struct fabric *fabric);
enum fab_ending fab_run(struct fabric *fabric, fab_goal_fn *goal, const void *context);
void fab_purge(struct fabric *fabric);
int fab_keep_records(struct fabric *fabric);
void fab_advance(struct fabric *fabric, u64 ns);
int fab_deliver_kept(struct fabric *fabric);

/* stall.c */
void fab_explain_stall(struct fabric *fabric, struct fab_transaction *transaction, bool aloud);

/* enumerate.c */
void fab_restart(struct fabric *fabric);
void fab_reconfigure(struct fabric *fabric, const struct fab_node *changed, enum fabric_key key);

/* submit.c */
int fab_submit(struct fabric *fabric, const struct tlpcraft_batch *batch);

/* report.c */
void fab_describe(const struct fab_node *node, struct tlpcraft_function *function);
int fab_report_text(const struct fabric *fabric, const struct fab_node *node, enum fabric_key key,
		    char *text, size_t size);

/* validate.c */
bool fab_has_key(const struct fab_node *node, enum fabric_key key);
int fab_check_key(const struct fab_node *node, enum fabric_key key, struct fabric_error *error);
int fab_check_settings(const struct fab_node *node, struct fabric_error *error);
int fab_check_place(const struct fab_node *node, const char *name, struct fabric_error *error);

/* create.c, target.c */
void fab_destroy(struct tlpcraft_target *target);
extern const struct tlpcraft_target_ops fab_target_ops;

#endif /* FABRIC_RUN_H */
