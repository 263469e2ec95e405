// SPDX-License-Identifier: GPL-2.0-only
/* The commands for claims, and the bytes of their buffers. */
#include <unistd.h>

#include "lib/target/claim.h"

static bool is_dry(const struct tlpcraft_options *options)
{
	return options && options->flags & TLPCRAFT_F_DRY_RUN;
}

static int refused(const struct tlpcraft_cause *cause, struct tlpcraft_error *error)
{
	bool bad_input = cause->reason == TLPCRAFT_REASON_NO_SUCH_VECTOR ||
			 cause->reason == TLPCRAFT_REASON_PAST_BUFFER_END;

	tc_error_cause(error, 0, bad_input ? TLPCRAFT_BAD_INPUT : TLPCRAFT_DENIED, cause);
	return bad_input ? -EINVAL : cause->reason == TLPCRAFT_REASON_NOT_CLAIMED ? -ENXIO : -EIO;
}

/* As the target would, for what is checked here. */
static int refuse(const struct tlpcraft_function *function, enum tlpcraft_reason reason, u64 arg0,
		  u64 arg1, u64 arg2, struct tlpcraft_error *error)
{
	const struct tlpcraft_cause cause = {
		.reason = reason,
		.function = function->id,
		.domain = function->domain,
		.arg = { arg0, arg1, arg2 },
	};

	return refused(&cause, error);
}

static int check_function(const struct tlpcraft *tc, const struct tlpcraft_function *function,
			  struct tlpcraft_error *error)
{
	if (tc->target->ops->claim)
		return tc_range_check(&(struct tlpcraft_range){ function, TLPCRAFT_NO_BAR }, error);
	tc_error_set(error, 0, TLPCRAFT_DENIED, "config-reads-only",
		     "this target can only read config space, so it has no claims");
	return tc_error_fix(error, -EOPNOTSUPP,
			    "load the module and use -t host, or rehearse on a model with -t sim");
}

static int bad_reply(struct tlpcraft_error *error)
{
	return tc_error_system(error, -EPROTO, "the reply about the claim");
}

/* Leaves the answer in the handle's reply. */
static int run(struct tlpcraft *tc, const struct tlpcraft_function *function,
	       struct tlpcraft_claim_call *call, struct tlpcraft_error *error)
{
	const struct tlpcraft_cause *cause;
	int err;

	call->domain = function->domain;
	call->id = function->id;
	err = check_function(tc, function, error) ?: tlpcraft_flush(tc, error);
	if (err)
		return err;
	err = tc->target->ops->claim(tc->target, call, tc_handle_empty_reply(tc));
	if (err < 0)
		return tc_handle_result(tc, err, error);
	cause = tc_handle_find_record(tc, TLPCRAFT_A_CAUSE, sizeof(*cause));
	return cause ? refused(cause, error) : 0;
}

/* Fills in @report from the handle's reply, or empties it after a failure. Passes @err on. */
static int take_report(struct tlpcraft *tc, int err, struct tlpcraft_report *report,
		       struct tlpcraft_error *error)
{
	const struct tlpcraft_record *record;
	const struct tlpcraft_claim *claim;

	report->nr_interrupts = 0;
	report->nr_faults = 0;
	if (err)
		return err;
	claim = tc_handle_find_record(tc, TLPCRAFT_A_CLAIM, sizeof(*claim));
	if (!claim)
		return bad_reply(error);
	report->claim = *claim;
	tlpcraft_for_each_record(record, tc->reply.buffer, tc->reply.used) {
		if (record->type == TLPCRAFT_A_INTERRUPT &&
		    report->nr_interrupts < ARRAY_SIZE(report->interrupt))
			memcpy(&report->interrupt[report->nr_interrupts++], record->payload,
			       sizeof(*report->interrupt));
		if (record->type == TLPCRAFT_A_DMA_FAULT &&
		    report->nr_faults < ARRAY_SIZE(report->fault))
			memcpy(&report->fault[report->nr_faults++], record->payload,
			       sizeof(*report->fault));
	}
	return 0;
}

static int ask(struct tlpcraft *tc, const struct tlpcraft_function *function,
	       struct tlpcraft_claim_call call, struct tlpcraft_report *report,
	       struct tlpcraft_error *error)
{
	return take_report(tc, run(tc, function, &call, error), report, error);
}

static struct tlpcraft_claim_call command(enum tlpcraft_cmd which, u32 vector)
{
	return (struct tlpcraft_claim_call){ .command = which, .vector = vector };
}

static struct tlpcraft_claim *find_rehearsed(const struct tlpcraft *tc,
					     const struct tlpcraft_options *options,
					     const struct tlpcraft_function *function)
{
	for (size_t i = 0; is_dry(options) && i < tc->nr_rehearsed; i++)
		if (tc->rehearsed[i].domain == function->domain &&
		    tc->rehearsed[i].id == function->id)
			return &tc->rehearsed[i];
	return NULL;
}

/* Notes what a dry run would have left: a claim, or with a size of 0 none. */
int tc_claim_rehearse(struct tlpcraft *tc, const struct tlpcraft_function *function,
		      struct tlpcraft_claim claim, struct tlpcraft_error *error)
{
	const struct tlpcraft_options dry = { .flags = TLPCRAFT_F_DRY_RUN };
	struct tlpcraft_claim *slot = find_rehearsed(tc, &dry, function);

	if (!slot) {
		slot = reallocarray(tc->rehearsed, tc->nr_rehearsed + 1, sizeof(*slot));
		if (!slot)
			return tc_error_system(error, -ENOMEM, "the dry run");
		tc->rehearsed = slot;
		slot += tc->nr_rehearsed++;
	}
	claim.domain = function->domain;
	claim.id = function->id;
	*slot = claim;
	return 0;
}

int tc_claim_make(struct tlpcraft *tc, const struct tlpcraft_options *options,
		  const struct tlpcraft_function *function, struct tlpcraft_claim *claim,
		  struct tlpcraft_lender *lender, struct tlpcraft_error *error)
{
	struct tlpcraft_claim_call call = command(TLPCRAFT_CMD_CLAIM, TLPCRAFT_ANY_VECTOR);
	const struct tlpcraft_claim *rehearsed = find_rehearsed(tc, options, function);
	const char *objection = tlpcraft_claim_objection(claim);
	struct tlpcraft_report report;
	int err;

	if (objection)
		return tc_error_input(error, "bad-claim", "%s", objection);
	if (rehearsed && rehearsed->size)
		return refuse(function, TLPCRAFT_REASON_ALREADY_CLAIMED, 0, 0, 0, error);
	call.wanted = *claim;
	call.lender = lender;
	call.flags = is_dry(options) ? TLPCRAFT_F_DRY_RUN : 0;
	err = ask(tc, function, call, &report, error);
	if (err)
		return err;
	*claim = report.claim;
	tlpcraft_refresh(tc);
	return is_dry(options) ? tc_claim_rehearse(tc, function, *claim, error) : 0;
}

int tlpcraft_claim_make(struct tlpcraft *tc, const struct tlpcraft_options *options,
			const struct tlpcraft_function *function, struct tlpcraft_claim *claim,
			struct tlpcraft_error *error)
{
	return tc_claim_make(tc, options, function, claim, NULL, error);
}

int tlpcraft_claim_get(struct tlpcraft *tc, const struct tlpcraft_function *function,
		       struct tlpcraft_report *report, struct tlpcraft_error *error)
{
	return ask(tc, function, command(TLPCRAFT_CMD_GET_CLAIM, TLPCRAFT_ANY_VECTOR), report,
		   error);
}

int tlpcraft_claim_release(struct tlpcraft *tc, const struct tlpcraft_function *function,
			   struct tlpcraft_report *report, struct tlpcraft_error *error)
{
	int err = ask(tc, function, command(TLPCRAFT_CMD_RELEASE, TLPCRAFT_ANY_VECTOR), report,
		      error);

	tlpcraft_refresh(tc);
	return err;
}

int tc_claim_take(struct tlpcraft *tc, const struct tlpcraft_function *function, u32 vector,
		  struct tlpcraft_report *report, struct tlpcraft_error *error)
{
	return ask(tc, function, command(TLPCRAFT_CMD_TAKE_IRQ, vector), report, error);
}

int tlpcraft_claim_open(struct tlpcraft *tc, const struct tlpcraft_function *function,
			uint32_t vector, struct tlpcraft_error *error)
{
	struct tlpcraft_claim_call call = command(TLPCRAFT_CMD_OPEN_CLAIM, vector);
	const s32 *fd;
	int err;

	if (tc_handle_is_fabric(tc)) {
		tc_error_input(error, "host-only", "only the claim of a real function has a file");
		return tc_error_fix(error, -EOPNOTSUPP,
				    "on a fabric, read and write the buffer as a range");
	}
	err = run(tc, function, &call, error);
	if (err)
		return err;
	fd = tc_handle_find_record(tc, TLPCRAFT_A_FD, sizeof(*fd));
	return fd ? *fd : bad_reply(error);
}

/* Leaves the answer in the handle's reply. */
static int read_file(struct tlpcraft *tc, int fd, struct tlpcraft_error *error)
{
	struct tlpcraft_reply *reply = tc_handle_empty_reply(tc);
	ssize_t size = read(fd, reply->buffer, TLPCRAFT_CLAIM_READ_SIZE);

	if (size >= 0) {
		reply->used = size;
		return 0;
	}
	if (errno == EINTR)
		return tc_error_interrupted(error);
	if (errno != ENODEV)
		return tc_error_system(error, -errno, "waiting for an interrupt");
	tc_error_set(error, -ENXIO, TLPCRAFT_FAILED, "claim-ended", "the claim has ended");
	return tc_error_fix(error, -ENXIO, "see what is there now with: tlpcraft list");
}

int tlpcraft_claim_wait_fd(struct tlpcraft *tc, int fd, struct tlpcraft_report *report,
			   struct tlpcraft_error *error)
{
	int err = tlpcraft_flush(tc, error) ?: read_file(tc, fd, error);

	return take_report(tc, err, report, error);
}

int tc_claim_find(struct tlpcraft *tc, const struct tlpcraft_options *options,
		  const struct tlpcraft_function *function, struct tlpcraft_claim *claim,
		  struct tlpcraft_error *error)
{
	const struct tlpcraft_claim *rehearsed = find_rehearsed(tc, options, function);
	struct tlpcraft_report report;
	int err;

	if (rehearsed) {
		*claim = *rehearsed;
		return claim->size ? 0 :
		       refuse(function, TLPCRAFT_REASON_NOT_CLAIMED, 0, 0, 0, error);
	}
	err = tlpcraft_claim_get(tc, function, &report, error);
	if (!err)
		*claim = report.claim;
	return err;
}

int tc_buffer_check(struct tlpcraft *tc, const struct tlpcraft_options *options,
		    const struct tlpcraft_range *range, struct tlpcraft_claim *claim,
		    struct tlpcraft_error *error)
{
	const struct tlpcraft_function *function = range->function;
	int err = tc_claim_find(tc, options, function, claim, error);

	if (err || (range->offset <= claim->size && range->size <= claim->size - range->offset))
		return err;
	return refuse(function, TLPCRAFT_REASON_PAST_BUFFER_END, range->offset, claim->size,
		      range->size, error);
}

int tc_claim_check_vector(const struct tlpcraft_function *function,
			  const struct tlpcraft_claim *claim, u32 vector,
			  struct tlpcraft_error *error)
{
	if (vector == TLPCRAFT_ANY_VECTOR || vector < claim->vectors)
		return 0;
	return refuse(function, TLPCRAFT_REASON_NO_SUCH_VECTOR, vector, claim->vectors, 0, error);
}

/* Without an IOMMU, a mapping may make the module keep the buffer for good, and it is small. */
int tc_buffer_map(struct tlpcraft *tc, const struct tlpcraft_options *options,
		  const struct tlpcraft_range *range, struct buffer_window *window,
		  struct tlpcraft_error *error)
{
	struct tlpcraft_claim claim;
	int err = tc_buffer_check(tc, options, range, &claim, error);

	if (err || is_dry(options) || tc->type != TARGET_HOST ||
	    !(claim.flags & TLPCRAFT_CLAIM_CONFINED))
		return err;
	return tc_window_map(tc, range, window, error);
}

static int move_by_commands(struct tlpcraft *tc, const struct tlpcraft_range *range,
			    const void *from, void *to, struct tlpcraft_error *error)
{
	struct tlpcraft_claim_call call =
		command(from ? TLPCRAFT_CMD_WRITE_BUFFER : TLPCRAFT_CMD_READ_BUFFER,
			TLPCRAFT_ANY_VECTOR);
	int err = 0;

	for (u64 at = 0; !err && at < range->size; at += call.size) {
		const void *data;

		call.offset = range->offset + at;
		call.size = min_t(u64, range->size - at, TLPCRAFT_MAX_DATA);
		call.data = from ? from + at : NULL;
		err = run(tc, range->function, &call, error);
		if (err || from)
			continue;
		data = tc_handle_find_record(tc, TLPCRAFT_A_DATA, call.size);
		if (!data)
			return bad_reply(error);
		memcpy(to + at, data, call.size);
	}
	return err;
}

int tc_buffer_move(struct tlpcraft *tc, const struct tlpcraft_options *options,
		   const struct tlpcraft_range *range, const void *from, void *to,
		   struct tlpcraft_error *error)
{
	struct buffer_window window = {};
	int err = 0;

	/* The target checks each command, but a range that takes several must not be half done. */
	if (is_dry(options) || range->size > TLPCRAFT_MAX_DATA ||
	    range->offset > TLPCRAFT_MAX_BUFFER)
		err = tc_buffer_map(tc, options, range, &window, error);
	if (err || is_dry(options))
		return err;
	if (!window.bytes)
		return move_by_commands(tc, range, from, to, error);
	memcpy(from ? window.bytes : to, from ?: window.bytes, range->size);
	tc_window_unmap(&window);
	return 0;
}
