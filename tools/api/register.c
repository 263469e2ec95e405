// SPDX-License-Identifier: GPL-2.0-only
/* Reading, writing and polling a device's places. */
#include "api/api.h"
#include "lib/ops/poll.h"
#include "lib/ops/read.h"
#include "lib/ops/rom.h"
#include "lib/ops/write.h"
#include "target/reason.h"

#define NUMBER_SIZE	sizeof("0xffffffffffffffff")

static int parse(struct tlpcraft_device *device, const char *text, struct place *place,
		 struct tlpcraft_error *error)
{
	return api_device_update(device, error) ?: tc_place_parse(place, text, device->map, error);
}

static u64 own_bits(const struct place *place, u64 raw)
{
	return place->ref.field ? tc_field_get(place->ref.field, raw) : raw;
}

static int read_raw(struct tlpcraft_device *device, const char *text, struct place *place, u64 *raw,
		    struct tlpcraft_error *error)
{
	return parse(device, text, place, error) ?: tc_place_check_read(place, error) ?:
	       tc_place_read(place, device->tc, &device->options, &device->function, raw, error);
}

int tlpcraft_device_read(struct tlpcraft_device *device, const char *place, uint64_t *value,
			 struct tlpcraft_error *error)
{
	struct place parsed = {};
	u64 raw = 0;
	int ret = read_raw(device, place, &parsed, &raw, error);

	if (ret >= 0)
		*value = own_bits(&parsed, raw);
	return ret;
}

int tlpcraft_device_read_text(struct tlpcraft_device *device, const char *place, const char **text,
			      struct tlpcraft_error *error)
{
	struct place parsed = {};
	u64 raw = 0;
	int ret = read_raw(device, place, &parsed, &raw, error);

	if (ret >= 0)
		*text = tc_place_value_text(&parsed, raw, device->text);
	return ret;
}

int tlpcraft_device_write_text(struct tlpcraft_device *device, const char *place,
			       const char *value, struct tlpcraft_error *error)
{
	struct place_write write = {};
	struct tlpcraft *tc = device->tc;
	u8 data[sizeof(u64)];
	int err;

	err = parse(device, place, &write.place, error) ?:
	      tc_place_refuse_rom(&write.place, error) ?:
	      tc_write_parse_value(&write, value, FORM_PLAIN, error) ?:
	      tc_write_prepare(&write, tc, &device->options, &device->function, error) ?:
	      tc_write_merge(&write, tc, error);
	put_unaligned_le64(write.bits, data);
	err = err ?: tlpcraft_write(tc, &write.options, &write.range, data, error);
	if (err || !write.clears_nothing)
		return err;
	tc_error_set(error, 0, TLPCRAFT_OK, "clears-nothing",
		     "0 leaves %s as it is, since 1 clears its bits", write.place.text);
	return tc_error_fix(error, TLPCRAFT_REMARK, "to clear them, write 0x%llx",
			    write.clears_nothing >> __ffs64(tc_place_mask(&write.place)));
}

int tlpcraft_device_write(struct tlpcraft_device *device, const char *place, uint64_t value,
			  struct tlpcraft_error *error)
{
	char text[NUMBER_SIZE];

	scnprintf(text, sizeof(text), "0x%llx", (u64)value);
	return tlpcraft_device_write_text(device, place, text, error);
}

static int name_place(unsigned int bar, u64 offset, unsigned int width,
		      char text[REGISTER_NAME_SIZE], struct tlpcraft_error *error)
{
	bool config = bar == TLPCRAFT_NO_BAR;

	if (!is_power_of_2(width) || width > sizeof(u64))
		return tc_error_input(error, "bad-width", "a width is 1, 2, 4 or 8 bytes, not %u",
				      width);
	if (!config && bar != TLPCRAFT_BUFFER && bar >= TLPCRAFT_NR_BARS)
		return tc_error_input(error, "bad-place", "the BARs are 0 to 5, not %u", bar);
	scnprintf(text, REGISTER_NAME_SIZE, "%s%s0x%llx.%c", config ? "" : tlpcraft_bar_text(bar),
		  config ? "" : "+", offset, "bwlq"[__ffs(width)]);
	return 0;
}

int tlpcraft_device_peek(struct tlpcraft_device *device, unsigned int bar, uint64_t offset,
			 unsigned int width, uint64_t *value, struct tlpcraft_error *error)
{
	char place[REGISTER_NAME_SIZE];

	return name_place(bar, offset, width, place, error) ?:
	       tlpcraft_device_read(device, place, value, error);
}

int tlpcraft_device_poke(struct tlpcraft_device *device, unsigned int bar, uint64_t offset,
			 unsigned int width, uint64_t value, struct tlpcraft_error *error)
{
	char place[REGISTER_NAME_SIZE];

	return name_place(bar, offset, width, place, error) ?:
	       tlpcraft_device_write(device, place, value, error);
}

static int begin_transfer(struct tlpcraft_device *device, const char *text, size_t size,
			  bool write, struct transfer *transfer, struct tlpcraft_error *error)
{
	struct place start;
	struct rom rom;
	int err = api_device_update(device, error) ?:
		  tc_place_parse_start(&start, text, device->map, error);

	if (err)
		return err;
	*transfer = (struct transfer){ device->tc, device->options };
	transfer->options.width = start.exact ? start.size : device->options.width;
	err = (write ? tc_place_refuse_rom(&start, error) ?: tc_place_check_load(&start, error) :
		       tc_place_check_read(&start, error)) ?:
	      tc_place_resolve(&start, device->tc, &transfer->options, &device->function,
			       &transfer->range, error);
	transfer->range.size = size;
	if (!err && start.base == PLACE_ROM)
		return tc_rom_find(device->tc, &transfer->range, &rom, error);
	return err ?: tc_transfer_check(transfer, error);
}

/* Reads into @into, or else writes from @from. */
static int move(struct transfer *transfer, u8 *into, const u8 *from, size_t *done,
		struct tlpcraft_error *error)
{
	u64 start = tc_clock_ns(CLOCK_MONOTONIC), size = transfer->range.size;
	int err = 0;

	transfer->done = done ? *done : 0;
	while (!err && transfer->done < size) {
		err = into ? tc_transfer_read(transfer, into + transfer->done, error) :
			     tc_transfer_write(transfer, from, error);
		if (!err && done && transfer->done < size &&
		    tc_handle_slice_is_over(transfer->tc, start))
			err = tc_error_interrupted(error);
	}
	if (done)
		*done = transfer->done;
	if (err && err != -EINTR && transfer->done)
		return tc_error_at(error, err, "after %llu of %llu bytes", transfer->done, size);
	return err;
}

int tlpcraft_device_dump(struct tlpcraft_device *device, const char *place, void *bytes,
			 size_t size, size_t *done, struct tlpcraft_error *error)
{
	struct transfer transfer;
	int ret = begin_transfer(device, place, size, false, &transfer, error);

	if (ret || !bytes || !size)
		return ret;
	if (transfer.range.bar != ROM_BAR)
		return move(&transfer, bytes, NULL, done, error);
	ret = tc_rom_get(device->tc, &transfer.options, &transfer.range, bytes, error);
	if (done && ret >= 0)
		*done = size;
	return ret;
}

int tlpcraft_device_load(struct tlpcraft_device *device, const char *place, const void *bytes,
			 size_t size, size_t *done, struct tlpcraft_error *error)
{
	struct transfer transfer;

	return begin_transfer(device, place, size, true, &transfer, error) ?:
	       move(&transfer, NULL, bytes, done, error);
}

static int repeat(struct poll *poll, struct tlpcraft_error *error)
{
	u64 start = tc_clock_ns(CLOCK_MONOTONIC);
	int err;

	while (!(err = tc_poll_sample(poll, error)) && !tc_poll_matches(poll)) {
		if (poll->elapsed_ns >= poll->timeout_ns)
			return tc_poll_time_out(poll, "the timeout", error);
		if (poll->reads > 1 && tc_handle_slice_is_over(poll->transfer.tc, start))
			return tc_error_interrupted(error);
		err = tc_poll_rest(poll, error);
		if (err)
			break;
	}
	return err;
}

int tlpcraft_device_poll(struct tlpcraft_device *device, const char *place, const char *wanted,
			 uint64_t *timeout_ns, uint64_t *value, struct tlpcraft_error *error)
{
	struct poll poll = { .timeout_ns = *timeout_ns, .interval_ns = POLL_INTERVAL_NS };
	int err;

	err = parse(device, place, &poll.place, error) ?: tc_place_check_read(&poll.place, error) ?:
	      tc_place_refuse_rom(&poll.place, error) ?:
	      tc_place_parse_value(&poll.place, wanted, FORM_PLAIN, &poll.wanted, error) ?:
	      tc_poll_begin(&poll, device->tc, &device->options, &device->function, error) ?:
	      repeat(&poll, error);
	*timeout_ns -= min_t(u64, *timeout_ns, poll.elapsed_ns);
	*value = own_bits(&poll.place, poll.raw);
	return err;
}
