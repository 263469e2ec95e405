// SPDX-License-Identifier: GPL-2.0-only
/* tlpcraft write: a register, or by reading it first a part of one. */
#include "cli/claim.h"
#include "cli/command.h"
#include "cli/exchange.h"
#include "cli/place.h"
#include "render/fields.h"

/**
 * struct writing - one write, from the check until its outcome has been shown
 * @call: its call
 * @place: where
 * @value: what
 * @old: what a partial write read first
 * @have_old: that read succeeded, or was a dry run
 * @poisoned: its completion had EP set
 * @remark: what the target had to say of it
 */
struct writing {
	struct cli_call *call;
	struct place place;
	struct place_value value;
	u64 old;
	bool have_old;
	bool poisoned;
	enum tlpcraft_reason remark;
};

static bool show(const struct writing *writing, const struct tlpcraft_exchange *exchange)
{
	struct exchange_view view = { .no_value = true };

	if (cli_wants_json(writing->call))
		view.extra = render_fields_json(&writing->place, NULL);
	return cli_show_exchange(writing->call, exchange, &view);
}

static bool old_value_read(void *context, const struct tlpcraft_exchange *exchange)
{
	struct writing *writing = context;

	writing->have_old = exchange->data_size == writing->place.size ||
			    exchange->result->outcome == TLPCRAFT_DRY_RUN;
	writing->old = tc_register_from_bytes(exchange->data, exchange->data_size);
	writing->poisoned = exchange->result->flags & TLPCRAFT_R_POISONED;
	writing->remark = exchange->cause ? exchange->cause->reason : TLPCRAFT_REASON_NONE;
	return show(writing, exchange);
}

/* A CPU cannot tell a register of all ones from a failed read, but its user may know. */
static int refuse_all_ones(const struct tlpcraft_range *range, u64 bits,
			   struct tlpcraft_error *error)
{
	char name[DEVICE_TEXT_SIZE], bar[sizeof("bar255+")] = "";

	if (range->bar != TLPCRAFT_NO_BAR)
		scnprintf(bar, sizeof(bar), "bar%hhu+", (u8)range->bar);
	tc_error_set(error, -EIO, TLPCRAFT_FAILED, "read-in-doubt",
		     "nothing was written, since the read of the bits to keep may have failed");
	return tc_error_fix(error, -EIO,
			    "if they really are ones, write them too: tlpcraft write %s %s0x%llx.%c 0x%llx",
			    tc_device_text(range->function, name), bar, (u64)range->offset,
			    "bwlq"[__ffs64(range->size)], bits);
}

/* Data that may be wrong would look good once it was written back, as part of @bits. */
static int check_old_value(const struct writing *writing, const struct tlpcraft_range *range,
			   u64 bits, struct tlpcraft_error *error)
{
	char name[DEVICE_TEXT_SIZE];

	if (writing->poisoned)
		return tc_error_set(error, -EIO, TLPCRAFT_FAILED, "poisoned",
				    "nothing was written, since the bits to keep came back poisoned");
	switch (writing->remark) {
	case TLPCRAFT_REASON_ALL_ONES:
	case TLPCRAFT_REASON_ALL_ONES_ERRORS:
	case TLPCRAFT_REASON_ALL_ONES_UNKNOWN:
		return refuse_all_ones(range, bits, error);
	case TLPCRAFT_REASON_ALL_ONES_NO_ANSWER:
		tc_error_set(error, -EIO, TLPCRAFT_FAILED, "device-lost",
			     "nothing was written, since the bits to keep could not be read");
		return tc_error_fix(error, -EIO, "look for the cause with: tlpcraft probe %s",
				    tc_device_text(range->function, name));
	default:
		return 0;
	}
}

static bool write_done(void *context, const struct tlpcraft_exchange *exchange)
{
	const struct writing *writing = context;
	const struct cli_call *call = writing->call;
	bool go_on = show(writing, exchange);

	if (tlpcraft_result_failed(exchange->result) || cli_flag(call, TLPCRAFT_F_DRY_RUN))
		return go_on;
	if (call->session->tc->type == TARGET_SIM && !call->session->scripted)
		cli_warn(call,
			 "this write does not last: a sim ends with its command; use 'shell' or 'run'");
	return go_on;
}

/* Makes *@bits all that is to be written, unless &writing.have_old stays false. */
static int merge_old_value(struct writing *writing, const struct cli_located *at, u64 *bits,
			   struct tlpcraft_error *error)
{
	struct tlpcraft_options options = at->options;
	u64 w1c;
	int err;

	options.background = false;
	writing->have_old = false;
	err = tc_place_w1c_bits(&writing->place, at->tc, &options, &at->range, &w1c, error) ?:
	      tc_range_queue(at->tc, &options, &at->range, NULL, old_value_read, writing, error) ?:
	      cli_flush(writing->call, error);
	if (err || !writing->have_old)
		return err;
	if (cli_flag(writing->call, TLPCRAFT_F_DRY_RUN))
		cli_warn(writing->call,
			 "a dry run reads nothing, so the bits to keep are shown as 0");
	*bits |= writing->old & ~writing->value.mask & ~w1c;
	return check_old_value(writing, &at->range, *bits, error);
}

static int write_run(struct cli_call *call, struct tlpcraft_error *error)
{
	struct writing *writing = call->parsed;
	struct cli_located at;
	u8 data[8];
	u64 bits;
	int err;

	err = cli_place_locate(call, &writing->place, &at, error) ?:
	      tc_place_check_width_at(&writing->place, at.tc, &at.options, &at.range, error) ?:
	      tc_place_resolve_value(&writing->place, at.tc, &at.options, &at.function,
				     &writing->value, error);
	if (err)
		return err;
	if (at.range.bar == TLPCRAFT_BUFFER)
		return cli_buffer_write(call, &at, &writing->value, error);
	bits = writing->value.bits;
	if (tc_place_value_is_partial(&writing->place, &writing->value)) {
		err = merge_old_value(writing, &at, &bits, error);
		if (err || !writing->have_old)
			return err;
	}
	put_unaligned_le64(bits, data);
	return tc_range_queue(at.tc, &at.options, &at.range, data, write_done, writing, error);
}

static int write_check(struct cli_call *call, struct tlpcraft_error *error)
{
	struct writing *writing = cli_alloc(call, sizeof(*writing));

	call->parsed = writing;
	writing->call = call;
	return cli_place_parse(call, call->argv[1], &writing->place, error) ?:
	       tc_place_check_width(&writing->place, error) ?:
	       tc_place_parse_value(&writing->place, call->argv[2], &writing->value, error) ?:
	       tc_place_check_write(&writing->place, &writing->value, error);
}

static const struct cli_command write_command = {
	.name = "write",
	.arguments = "DEVICE PLACE VALUE[:MASK]",
	.summary = "write a register or a field, in config space or in a BAR",
	.help =
	"PLACE is as for 'read', but an offset in config space needs a width, as in 3c.b, unless a\n"
	"4-byte register lies there. A VALUE or MASK is one digit, or says its radix: 0x1c, 0n28.\n"
	"A field also takes its meaning: 512B, 8GT/s, D3hot. For a claimed function, @buffer+OFFSET is a\n"
	"bus address in its buffer, and @buffer.lo+OFFSET and @buffer.hi+OFFSET are its 32-bit halves.\n"
	"\n"
	"With a MASK, or for a field, the register is read first, and both requests are shown. Its other\n"
	"bits are written back as they were, but known write-1-to-clear bits as 0, which leaves them set.\n"
	"\n"
	"Examples:\n"
	"  tlpcraft write 05:00.0 bar0+4 0x12345678\n"
	"  tlpcraft write 05:00.0 COMMAND.Mem 1\n"
	"  tlpcraft write 05:00.0 COMMAND 0x2:0x6\n"
	"  tlpcraft write 03:00.0 DevCtl.MaxReadReq 512B\n",
	.group = CLI_GROUP_DEVICES,
	.min_args = 3,
	.max_args = 3,
	.takes_device = true,
	.queues = true,
	.check = write_check,
	.run = write_run,
};

CLI_COMMAND(write_command);
