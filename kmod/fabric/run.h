/* SPDX-License-Identifier: GPL-2.0-only */
/* The top layer: it builds a fabric, runs it, and offers it as a target. */
#ifndef FABRIC_RUN_H
#define FABRIC_RUN_H

#include "fabric/device/models.h"

/* run.c */
enum fabric_stop { FABRIC_DONE, FABRIC_STUCK, FABRIC_ENDLESS, FABRIC_INTERRUPTED };

#define FABRIC_STEP_BUDGET	1024000

typedef bool fabric_goal_fn(struct fabric *fabric, const void *context);

bool fabric_idle(const struct fabric *fabric);
enum fabric_stop fabric_run(struct fabric *fabric, fabric_goal_fn *goal, const void *context);
void fabric_purge(struct fabric *fabric);
int fabric_keep_records(struct fabric *fabric);
void fabric_advance(struct fabric *fabric, u64 ns);
int fabric_deliver_kept(struct fabric *fabric);

/* stall.c */
void fabric_explain_stall(struct fabric *fabric, struct fabric_transaction *transaction,
			  bool trace);

/* enumerate.c */
void fabric_restart(struct fabric *fabric);
void fabric_reconfigure(struct fabric *fabric, const struct fabric_node *changed,
			enum fabric_key key);

/* submit.c */
int fabric_submit(struct fabric *fabric, const struct tlpcraft_batch *batch);

/* claim.c */
int fabric_claim_call(struct fabric *fabric, const struct tlpcraft_claim_call *call);
void fabric_forget_claim(struct fabric *fabric, struct fabric_node *node);

/* report.c */
void fabric_describe(const struct fabric_node *node, struct tlpcraft_function *function);
int fabric_report_text(const struct fabric *fabric, const struct fabric_node *node,
		       enum fabric_key key, char *text, size_t size);

/* validate.c */
bool fabric_has_key(const struct fabric_node *node, enum fabric_key key);
int fabric_check_key(const struct fabric_node *node, enum fabric_key key,
		     struct fabric_error *error);
int fabric_check_settings(const struct fabric_node *node, struct fabric_error *error);
int fabric_check_position(const struct fabric_node *node, const char *name,
			  struct fabric_error *error);

/* create.c, target.c */
void fabric_destroy(struct tlpcraft_target *target);
extern const struct tlpcraft_target_ops fabric_target_ops;

#endif /* FABRIC_RUN_H */
