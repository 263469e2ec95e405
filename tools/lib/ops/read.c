// SPDX-License-Identifier: GPL-2.0-only
/* Reading one place, for a caller that waits and shows no exchange. */
#include "lib/ops/read.h"
#include "lib/ops/rom.h"

struct reading {
	unsigned int size;
	u64 *value;
	struct tlpcraft_error *error;
	int ret;
};

/* The bits of the place itself are known, or its read would have been refused. */
static bool read_done(void *context, const struct tlpcraft_exchange *exchange)
{
	struct reading *reading = context;

	if (tc_exchange_went_wrong(exchange, reading->size, reading->error)) {
		reading->ret = -EIO;
		return true;
	}
	*reading->value = tc_register_from_bytes(exchange->data, exchange->data_size);
	reading->ret = exchange->cause &&
		       exchange->cause->reason != TLPCRAFT_REASON_PARTLY_IN_TEXT &&
		       tlpcraft_exchange_error(exchange, reading->error);
	return true;
}

int tc_place_read(const struct place *place, struct tlpcraft *tc,
		  const struct tlpcraft_options *options, const struct tlpcraft_function *function,
		  u64 *value, struct tlpcraft_error *error)
{
	struct tlpcraft_options fitted = tc_place_options(place, options);
	struct reading reading = { place->size, value, error };
	struct tlpcraft_range range;
	u8 bytes[sizeof(u64)] = {};
	int err = tc_place_resolve(place, tc, &fitted, function, &range, error) ?:
		  tc_place_check_known(place, tc, &range, &fitted, error);

	if (err)
		return err;
	if (range.bar == TLPCRAFT_BUFFER || range.bar == ROM_BAR) {
		err = range.bar == ROM_BAR ? tc_rom_get(tc, &fitted, &range, bytes, error) :
					     tlpcraft_read(tc, &fitted, &range, bytes, error);
		*value = get_unaligned_le64(bytes);
		return err;
	}
	fitted.flags |= TLPCRAFT_F_DATA_ONLY;
	return tc_range_queue(tc, &fitted, &range, NULL, read_done, &reading, error) ?:
	       tlpcraft_flush(tc, error) ?: reading.ret;
}
