/* SPDX-License-Identifier: GPL-2.0-only */
/* What the command may ask of a handle beyond the public API. */
#ifndef LIB_TARGET_HANDLE_H
#define LIB_TARGET_HANDLE_H

#include <limits.h>

#include "lib/base/clock.h"
#include "lib/regs/lspci/listing.h"
#include "lib/target/device.h"
#include "target/target.h"

/* Room for a long trace. Pages that are never filled are never allocated. */
#define HANDLE_REPLY_SIZE	(16UL * SZ_1M)

enum target_type {
	TARGET_HOST,
	TARGET_FABRIC,	/* in the module */
	TARGET_SIM,
	TARGET_SYSFS,
	TARGET_DUMP,
};

/**
 * struct tlpcraft - an open target
 * @target: what answers
 * @name: as it was opened, if it was by name
 * @type: what sort it is
 * @room: for @reply
 * @reply: its answer to the last operation
 * @queue: requests that have not ended
 * @functions: the kept list
 * @nr_functions: its length
 * @listed: @functions is still true
 * @listed_id: the only ID that it holds, or %TLPCRAFT_ANY_ID
 * @answered: an operation has succeeded, so the target exists and may be used
 * @request: while a callback runs, its request as it was queued
 * @config_epoch: rises whenever config space may have changed shape, so that
 *	others can tell when what they have kept of it is stale
 * @places: the capabilities that ops/resolve.c has found; one allocation, or NULL
 * @rehearsed: the claims that dry runs would have made; with a size of 0, released
 * @nr_rehearsed: how many
 * @slice_ns: the most real time that a wait may take in one call, or 0
 * @paused_left_ns: what was left of the last wait for an interrupt, if that returned -EINTR
 * @paused_step_ns: and the step with which it goes on
 * @observer: sees every exchange before its own callback does, or NULL
 * @tap: sees each whole reply first, with its records in the order of time; or NULL
 * @observer_context: for @observer and @tap
 * @observer_flags: added to every request for @observer's sake
 */
struct tlpcraft {
	struct tlpcraft_target *target;
	char name[PATH_MAX];
	enum target_type type;
	u8 *room;
	struct tlpcraft_reply reply;
	struct queue *queue;
	struct tlpcraft_function *functions;
	int nr_functions;
	bool listed;
	u32 listed_id;
	bool answered;
	const struct tlp *request;
	unsigned long config_epoch;
	struct place_cache *places;
	struct tlpcraft_claim *rehearsed;
	size_t nr_rehearsed;
	u64 slice_ns;
	u64 paused_left_ns;
	u64 paused_step_ns;
	void (*observer)(void *context, const struct tlpcraft_exchange *exchange);
	void (*tap)(void *context, const void *records, size_t size);
	void *observer_context;
	u32 observer_flags;
};

/* handle.c */
enum target_type tc_target_type_of(const char *name);
struct tlpcraft *tc_handle_open(const char *name, struct tlpcraft_error *error);
struct tlpcraft *tc_handle_create(struct tlpcraft_target *target, enum target_type type,
				  struct tlpcraft_error *error);
int tc_handle_result(struct tlpcraft *tc, int ret, struct tlpcraft_error *error);
const void *tc_handle_find_record(const struct tlpcraft *tc, enum tlpcraft_attr type, size_t size);
int tc_handle_list(struct tlpcraft *tc, u32 id, struct tlpcraft_error *error);

static inline struct tlpcraft_reply *tc_handle_empty_reply(struct tlpcraft *tc)
{
	tc->reply = (struct tlpcraft_reply){ .buffer = tc->room, .size = HANDLE_REPLY_SIZE };
	return &tc->reply;
}

static inline bool tc_handle_is_fabric(const struct tlpcraft *tc)
{
	return tc->type == TARGET_FABRIC || tc->type == TARGET_SIM;
}

static inline bool tc_handle_slice_is_over(const struct tlpcraft *tc, u64 start_ns)
{
	return tc->slice_ns && tc_clock_ns(CLOCK_MONOTONIC) - start_ns >= tc->slice_ns;
}

/* source.c. With this flag, a dump answers a read of which lspci's text gives only some bits. */
#define SOURCE_F_KNOWN_BITS	BIT(31)

const struct listing *tc_handle_listing(const struct tlpcraft *tc,
					const struct tlpcraft_function *function);
u32 tc_handle_choices(const struct tlpcraft *tc);

/* source_dump.c */
int tc_handle_pasted_group(const struct tlpcraft *tc, const struct tlpcraft_function *function);

/**
 * struct queue_options - what the requests of a batch share. It has no padding.
 * @how: the caller's options
 * @bar: the BAR or function that they are meant for, if @named
 * @extent: as in &struct tlpcraft_batch
 * @named: see @bar
 */
struct queue_options {
	struct tlpcraft_options how;
	struct tlpcraft_bar_name bar;
	u16 extent;
	u16 named;
};

/* queue.c */
struct queue *tc_queue_create(void);
void tc_queue_destroy(struct queue *queue);
int tc_queue_begin(struct tlpcraft *tc, const struct queue_options *options,
		   struct tlpcraft_error *error);
int tc_queue_tlp(struct tlpcraft *tc, const struct tlp *tlp, tlpcraft_done_fn done, void *context,
		 struct tlpcraft_error *error);
bool tc_queue_is_busy(const struct tlpcraft *tc);
u32 tc_queue_sent(const struct tlpcraft *tc);

/* settings.c: lets a fabric's time pass */
int tc_handle_pass_time(struct tlpcraft *tc, u64 ns, struct tlpcraft_error *error);

/* exchange.c */
bool tc_exchange_went_wrong(const struct tlpcraft_exchange *exchange, u32 wanted,
			    struct tlpcraft_error *error);

/* range.c */
int tc_range_queue(struct tlpcraft *tc, const struct tlpcraft_options *options,
		   const struct tlpcraft_range *range, const void *data, tlpcraft_done_fn done,
		   void *context, struct tlpcraft_error *error);
int tc_range_check(const struct tlpcraft_range *range, struct tlpcraft_error *error);

#endif /* LIB_TARGET_HANDLE_H */
