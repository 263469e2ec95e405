// SPDX-License-Identifier: GPL-2.0-only
/* The steps around a write to a place. */
#include "lib/ops/write.h"

int tc_write_parse_value(struct place_write *write, const char *text, enum value_form form,
			 struct tlpcraft_error *error)
{
	return tc_place_check_width(&write->place, error) ?:
	       tc_place_parse_value(&write->place, text, form, &write->value, error) ?:
	       tc_place_check_write(&write->place, &write->value, error);
}

int tc_write_prepare(struct place_write *write, struct tlpcraft *tc,
		     const struct tlpcraft_options *options,
		     const struct tlpcraft_function *function, struct tlpcraft_error *error)
{
	const struct place *place = &write->place;

	write->options = tc_place_options(place, options);
	return tc_place_resolve(place, tc, &write->options, function, &write->range, error) ?:
	       tc_place_check_width_at(place, tc, &write->options, &write->range, error) ?:
	       tc_place_resolve_value(place, tc, &write->options, function, &write->value, error) ?:
	       tc_write_check_limits(write, tc, error);
}

/* A predicted failure is no refusal: the write before this one may turn decoding on. */
int tc_write_rehearse(const struct place_write *write, struct tlpcraft *tc,
		      struct tlpcraft_error *error)
{
	struct tlpcraft_options dry = write->options;
	u8 data[sizeof(u64)];
	int err;

	dry.flags |= TLPCRAFT_F_DRY_RUN;
	put_unaligned_le64(write->value.bits, data);
	err = tlpcraft_write(tc, &dry, &write->range, data, error);
	return err == -EIO && error->severity == TLPCRAFT_FAILED ? 0 : err;
}

/* A read, and where its failure goes if nobody shows exchanges */
struct reading {
	struct place_write *write;
	struct tlpcraft_error *error;
};

static bool read_done(void *context, const struct tlpcraft_exchange *exchange)
{
	const struct reading *reading = context;
	struct place_write *write = reading->write;

	write->answered = exchange->data_size == write->place.size ||
			  exchange->result->outcome == TLPCRAFT_DRY_RUN;
	write->read = tc_register_from_bytes(exchange->data, exchange->data_size);
	write->poisoned = exchange->result->flags & TLPCRAFT_R_POISONED;
	write->remark = exchange->cause ? exchange->cause->reason : TLPCRAFT_REASON_NONE;
	if (write->show)
		return write->show(write->context, exchange);
	tc_exchange_went_wrong(exchange, write->place.size, reading->error);
	return true;
}

static int read_place(struct place_write *write, struct tlpcraft *tc, struct tlpcraft_error *error)
{
	struct tlpcraft_options options = write->options;
	struct reading reading = { write, error };
	u8 bytes[sizeof(u64)] = {};
	int err;

	options.background = false;
	write->answered = false;
	write->poisoned = false;
	write->remark = TLPCRAFT_REASON_NONE;
	if (write->range.bar == TLPCRAFT_BUFFER) {
		err = tlpcraft_read(tc, &options, &write->range, bytes, error);
		write->read = get_unaligned_le64(bytes);
		return err;
	}
	err = tc_range_queue(tc, &options, &write->range, NULL, read_done, &reading, error) ?:
	      tlpcraft_flush(tc, error);
	if (err || write->answered)
		return err;
	return write->show ? tc_error_set(error, -ECANCELED, TLPCRAFT_FAILED, "cancelled",
					  "the read failed") : -EIO;
}

/* A CPU cannot tell a register of all ones from a failed read, but its user may know. */
static int refuse_all_ones(const struct place_write *write, struct tlpcraft_error *error)
{
	const struct tlpcraft_range *range = &write->range;
	char name[DEVICE_TEXT_SIZE], bar[sizeof("bar255+")] = "";

	if (range->bar != TLPCRAFT_NO_BAR)
		scnprintf(bar, sizeof(bar), "bar%hhu+", (u8)range->bar);
	tc_error_set(error, -EIO, TLPCRAFT_FAILED, "read-in-doubt",
		     "nothing was written, since the read of the bits to keep may have failed");
	return tc_error_fix(error, -EIO,
			    "if they really are ones, write them too: tlpcraft write %s %s0x%llx.%c 0x%llx",
			    tc_device_text(range->function, name), bar, (u64)range->offset,
			    "bwlq"[__ffs64(range->size)], write->bits);
}

/* Data that may be wrong would look good once it was written back. */
static int check_old_value(const struct place_write *write, struct tlpcraft_error *error)
{
	char name[DEVICE_TEXT_SIZE];

	if (write->poisoned)
		return tc_error_set(error, -EIO, TLPCRAFT_FAILED, "poisoned",
				    "nothing was written, since the bits to keep came back poisoned");
	switch (write->remark) {
	case TLPCRAFT_REASON_ALL_ONES:
	case TLPCRAFT_REASON_ALL_ONES_ERRORS:
	case TLPCRAFT_REASON_ALL_ONES_UNKNOWN:
		return refuse_all_ones(write, error);
	case TLPCRAFT_REASON_ALL_ONES_NO_ANSWER:
		tc_error_set(error, -EIO, TLPCRAFT_FAILED, "device-lost",
			     "nothing was written, since the bits to keep could not be read");
		return tc_error_fix(error, -EIO, "look for the cause with: tlpcraft probe %s",
				    tc_device_text(write->range.function, name));
	default:
		return 0;
	}
}

int tc_write_merge(struct place_write *write, struct tlpcraft *tc, struct tlpcraft_error *error)
{
	u64 w1c;
	int err;

	write->bits = write->value.bits;
	if (!tc_place_value_is_partial(&write->place, &write->value))
		return 0;
	err = tc_place_w1c_bits(&write->place, tc, &write->options, &write->range, &w1c, error) ?:
	      read_place(write, tc, error);
	if (err)
		return err;
	write->bits |= write->read & ~write->value.mask & ~w1c;
	return check_old_value(write, error);
}

/*
 * A bit that 1 clears must then read as 0; after a 0, it may read as anything. So may a bit that
 * starts something, since some stay set until that has ended.
 */
int tc_write_verify(struct place_write *write, struct tlpcraft *tc, struct tlpcraft_error *error)
{
	const struct place *place = &write->place;
	char name[DEVICE_TEXT_SIZE], got[REGISTER_TEXT_SIZE], wanted[REGISTER_TEXT_SIZE];
	u64 w1c, unsure, compared, expected;
	int err;

	err = tc_place_access_bits(place, tc, &write->options, &write->range, BIT(ACCESS_W1C), &w1c,
				   error) ?:
	      tc_place_access_bits(place, tc, &write->options, &write->range,
				   BIT(ACCESS_WO) | BIT(ACCESS_TRIGGER), &unsure, error) ?:
	      read_place(write, tc, error);
	if (err)
		return err;
	tc_device_text(write->range.function, name);
	if (write->poisoned || write->remark == TLPCRAFT_REASON_ALL_ONES_NO_ANSWER)
		return tc_error_set(error, -EIO, TLPCRAFT_FAILED, "verify-failed",
				    "%s of %s was written, but could not be read back", place->text,
				    name);
	compared = write->value.mask & ~unsure & (~w1c | write->value.bits);
	expected = (write->read & ~compared) | (write->value.bits & compared & ~w1c);
	if (write->read == expected)
		return 0;
	tc_error_set(error, -EIO, TLPCRAFT_FAILED, "verify-failed",
		     "%s of %s reads back as %s, not %s", place->text, name,
		     tc_place_value_text(place, write->read, got),
		     tc_place_value_text(place, expected, wanted));
	return tc_error_fix(error, -EIO, "the bits 0x%llx may be fixed, or the device changes them",
			    write->read ^ expected);
}
