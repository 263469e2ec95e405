// SPDX-License-Identifier: GPL-2.0-only
/*
 * For each read of a function's file "rom", Linux gives the ROM an address if it has none, sets
 * its enable bit, and copies from it. It neither looks whether the function will answer, nor
 * leaves the bit as it was found. So we add the look before and after.
 */
#include <fcntl.h>
#include <unistd.h>

#include "lib/ops/jobs/sysfs.h"
#include "lib/ops/resolve.h"
#include "lib/ops/rom.h"
#include "lib/ops/snapshot.h"
#include "lib/target/source_sysfs.h"

/* A flag in the file "resource" */
#define IORESOURCE_ROM_SHADOW	0x2

/**
 * struct reader - a read of a ROM
 * @tc: the handle
 * @options: the caller's
 * @entry: names the function's directory in sysfs
 * @device: the function's address
 * @error: filled on failure
 */
struct reader {
	struct tlpcraft *tc;
	struct tlpcraft_options options;
	struct source_entry entry;
	char device[DEVICE_TEXT_SIZE];
	struct tlpcraft_error *error;
};

int tc_rom_find(const struct tlpcraft *tc, const struct tlpcraft_range *range, struct rom *rom,
		struct tlpcraft_error *error)
{
	const struct source_entry entry = { *range->function };
	u64 numbers[3 * (TLPCRAFT_ROM_RESOURCE + 1)] = {};
	const u64 *line = &numbers[ARRAY_SIZE(numbers) - 3];
	char device[DEVICE_TEXT_SIZE];

	tc_device_text(range->function, device);
	if (tc->type == TARGET_DUMP)
		return tc_error_cause(error, -EOPNOTSUPP, TLPCRAFT_DENIED, &(struct tlpcraft_cause){
			.reason = TLPCRAFT_REASON_CONFIG_READS_ONLY });
	if (range->function->index == TLPCRAFT_NO_INDEX)
		return tc_range_check(range, error);
	if (!tc_handle_is_fabric(tc)) {
		int err = tc_sysfs_numbers(&entry, "/resource", numbers, ARRAY_SIZE(numbers));

		if (err)
			return tc_error_set(error, err, TLPCRAFT_DENIED, "system",
					    "cannot find %s in sysfs: %s", device, strerror(-err));
	}
	*rom = (struct rom){ line[1] ? line[1] - line[0] + 1 : 0, line[2] & IORESOURCE_ROM_SHADOW };
	if (!rom->size)
		return tc_error_input(error, "no-such-register", "%s has no expansion ROM", device);
	if (range->offset < rom->size && range->size <= rom->size - range->offset)
		return 0;
	tc_error_input(error, "past-the-end",
		       "%llu bytes at offset 0x%llx run past the end of the ROM of %s",
		       (u64)range->size, (u64)range->offset, device);
	return tc_error_fix(error, -EINVAL, "stay below offset 0x%llx; offsets are hex", rom->size);
}

/* *@value is 0 for a register of a capability that @function lacks. */
static int read_named(const struct reader *reader, const struct tlpcraft_function *function,
		      const char *name, u32 *value)
{
	struct tlpcraft_options plain = tc_snapshot_options(&reader->options);
	struct tlpcraft_range range;
	struct place place;
	u8 bytes[4] = {};
	int err;

	err = tc_place_parse(&place, name, NULL, reader->error) ?:
	      tc_place_resolve(&place, reader->tc, &plain, function, &range, reader->error) ?:
	      tlpcraft_read(reader->tc, &plain, &range, bytes, reader->error);
	*value = get_unaligned_le32(bytes);
	return err == -EINVAL && !strcmp(reader->error->reason, "no-such-capability") ? 0 : err;
}

/* On many machines, a read that nobody answers is fatal. */
static int check_answers(const struct reader *reader, const struct tlpcraft_function *function)
{
	static const char *const states[] = { "D0", "D1", "D2", "D3hot" };
	struct tlpcraft_cause cause = { .function = function->id, .domain = function->domain };
	u32 command, power = 0;
	int err = read_named(reader, function, "COMMAND", &command);

	if (!err && command != U16_MAX)
		err = read_named(reader, function, "PM.Status", &power);
	if (err)
		return err;
	power &= PCI_PM_CTRL_STATE_MASK;
	scnprintf(cause.name, sizeof(cause.name), "%s", power ? states[power] : "memory");
	cause.arg[0] = PCI_COMMAND_MEMORY;
	if (command == U16_MAX)
		cause.reason = TLPCRAFT_REASON_NO_ANSWER;
	else if (power)
		cause.reason = TLPCRAFT_REASON_LOW_POWER;
	else if (!(command & PCI_COMMAND_MEMORY))
		cause.reason = function->flags & TLPCRAFT_FN_BRIDGE ?
			TLPCRAFT_REASON_BRIDGE_DECODE_OFF : TLPCRAFT_REASON_MEMORY_DECODE_OFF;
	return cause.reason ? tc_error_cause(reader->error, -EIO, TLPCRAFT_FAILED, &cause) : 0;
}

static int check_path(const struct reader *reader)
{
	const struct tlpcraft_function *function = &reader->entry.function, *all;
	int err = min_t(int, tlpcraft_functions(reader->tc, &all, reader->error), 0);

	if (reader->options.flags & TLPCRAFT_F_NO_PREDICT)
		return err;
	for (; !err && function; function = tc_device_by_index(reader->tc, function->parent))
		err = check_answers(reader, function);
	return err;
}

static struct tlpcraft_range register_of(const struct reader *reader)
{
	const struct tlpcraft_function *function = &reader->entry.function;
	bool bridge = function->flags & TLPCRAFT_FN_BRIDGE;

	return (struct tlpcraft_range){
		function, TLPCRAFT_NO_BAR, bridge ? PCI_ROM_ADDRESS1 : PCI_ROM_ADDRESS, 4,
	};
}

/* Linux's write must pass the guards of ours: an enabled ROM may take a BAR's address decoder. */
static int check_guards(const struct reader *reader, u32 *found)
{
	struct tlpcraft_options options = tc_snapshot_options(&reader->options);
	const struct tlpcraft_range range = register_of(reader);
	int err = tlpcraft_read(reader->tc, &options, &range, found, reader->error);

	if (err)
		return err;
	options.flags = TLPCRAFT_F_DRY_RUN | (reader->options.flags & TLPCRAFT_F_FORCE);
	err = tlpcraft_write(reader->tc, &options, &range, found, reader->error);
	return err ? tc_error_at(reader->error, err, "a read of the ROM writes its enable bit") : 0;
}

/* Linux's address may stay in a register that was found disabled, and is so again. */
static int put_back(const struct reader *reader, u32 found)
{
	const struct tlpcraft_options forced = { .flags = TLPCRAFT_F_FORCE };
	const struct tlpcraft_range range = register_of(reader);
	u32 now;
	int err = tlpcraft_read(reader->tc, NULL, &range, &now, reader->error);

	if (!err && now != found &&
	    (get_unaligned_le32(&now) | get_unaligned_le32(&found)) & PCI_ROM_ADDRESS_ENABLE)
		err = tlpcraft_write(reader->tc, &forced, &range, &found, reader->error);
	return err ? tc_error_at(reader->error, err, "the ROM's enable bit may have changed") : 0;
}

static ssize_t read_fully(int fd, const struct tlpcraft_range *range, u8 *bytes)
{
	ssize_t got = 1;
	size_t done;

	for (done = 0; got && done < range->size; done += got) {
		got = pread(fd, bytes + done, range->size - done, (off_t)(range->offset + done));
		if (got < 0)
			return -errno;
	}
	return (ssize_t)done;
}

/* The file refuses reads until "1" is written to it. That switch too is left as it was. */
static ssize_t read_file(int fd, const struct tlpcraft_range *range, u8 *bytes)
{
	ssize_t got = read_fully(fd, range, bytes);

	if (got != -EINVAL)
		return got;
	if (pwrite(fd, "1\n", 2, 0) < 0)
		return -errno;
	got = read_fully(fd, range, bytes);
	return pwrite(fd, "0\n", 2, 0) < 0 ? -errno : got;
}

static int cannot_read(const struct reader *reader, int err)
{
	struct tlpcraft_error *error = reader->error;

	if (err == -EIO) {
		tc_error_set(error, err, TLPCRAFT_FAILED, "no-rom-image",
			     "Linux finds no valid image in the ROM of %s, or no address for it",
			     reader->device);
		return tc_error_fix(error, err, "the kernel's log says which; see it with: dmesg");
	}
	tc_error_set(error, err, TLPCRAFT_DENIED, err == -EACCES ? "no-privilege" : "system",
		     "cannot read the ROM of %s through sysfs: %s", reader->device, strerror(-err));
	return err == -EACCES ? tc_error_fix(error, err, "run as root, with sudo") : err;
}

/* A signal waits, so that it cannot leave the register or the switch changed. */
static ssize_t read_and_put_back(const struct reader *reader, int fd,
				 const struct tlpcraft_range *range, const u32 *found, u8 *bytes)
{
	ssize_t got;
	int err;

	tc_signals_hold();
	got = read_file(fd, range, bytes);
	err = found ? put_back(reader, *found) : 0;
	tc_signals_release();
	if (err)
		return err;
	return got < 0 ? cannot_read(reader, (int)got) : got;
}

static int images_end(const struct reader *reader, u64 offset)
{
	tc_error_set(reader->error, -ENODATA, TLPCRAFT_FAILED, "past-the-end",
		     "Linux reads only the images in the ROM of %s, and none is at offset 0x%llx",
		     reader->device, offset);
	return tc_error_fix(reader->error, -ENODATA, "read them all with: tlpcraft dump %s rom",
			    reader->device);
}

ssize_t tc_rom_read(struct tlpcraft *tc, const struct tlpcraft_options *options,
		    const struct tlpcraft_range *range, const struct rom *rom, bool to_end,
		    u8 *bytes, struct tlpcraft_error *error)
{
	struct reader reader = { tc, *options, { *range->function }, .error = error };
	bool dry_run = options->flags & TLPCRAFT_F_DRY_RUN;
	char path[SYSFS_PATH_SIZE];
	u32 found = 0;
	ssize_t got;
	int fd;

	tc_device_text(range->function, reader.device);
	fd = open(tc_sysfs_path(&reader.entry, "/rom", path), O_RDWR | O_CLOEXEC);
	if (fd < 0)
		return cannot_read(&reader, -errno);
	got = rom->shadow ? 0 : check_guards(&reader, &found) ?: check_path(&reader);
	if (!got && !dry_run)
		got = read_and_put_back(&reader, fd, range, rom->shadow ? NULL : &found, bytes);
	close(fd);
	if (got < 0 || dry_run || got == range->size || (got && to_end))
		return got;
	return images_end(&reader, range->offset + got);
}

int tc_rom_get(struct tlpcraft *tc, const struct tlpcraft_options *options,
	       const struct tlpcraft_range *range, u8 *bytes, struct tlpcraft_error *error)
{
	struct rom rom = {};
	ssize_t got = tc_rom_find(tc, range, &rom, error) ?:
		      tc_rom_read(tc, options, range, &rom, false, bytes, error);

	if (got < 0 || !rom.shadow)
		return (int)min_t(ssize_t, got, 0);
	return tc_error_set(error, 1, TLPCRAFT_OK, "shadow",
			    "this is the firmware's copy in memory, which may differ from the ROM");
}
