// SPDX-License-Identifier: GPL-2.0-only
/* tlpcraft load: write a file to a BAR or to a buffer. */
#include <sys/stat.h>

#include "cli/access/span.h"
#include "cli/claim.h"
#include "cli/command.h"

/**
 * struct load - one use of the command
 * @data: the file's bytes
 * @size: how many
 * @progress: of writing and verifying
 * @wrong: bytes that read back differently
 * @first_wrong: the offset in the file of the first
 * @found: what it read back as
 */
struct load {
	char *data;
	size_t size;
	struct progress progress;
	u64 wrong;
	u64 first_wrong;
	u8 found;
};

/*
 * A regular file takes one read, straight into place. For any other the memory doubles, until it
 * is more than @room: an endless file is then merely too long.
 */
static int read_stream(struct load *load, FILE *file, u64 room)
{
	struct stat status;
	u64 wanted = fstat(fileno(file), &status) ? 0 : status.st_size;

	do {
		char *data;

		wanted = min_t(u64, max_t(u64, wanted, 2ULL * load->size + BUFSIZ), room) + 1;
		data = wanted < SIZE_MAX ? realloc(load->data, wanted) : NULL;
		if (!data)
			return -ENOMEM;
		load->data = data;
		load->size += fread(data + load->size, 1, wanted - load->size, file);
	} while (load->size == wanted && wanted <= room);
	return ferror(file) ? -errno : 0;
}

/* All of it, before anything is written: a file that turns out too long must change nothing. */
static int read_file(struct load *load, const char *path, u64 room)
{
	FILE *file = strcmp(path, "-") ? fopen(path, "re") : stdin;
	int err;

	if (!file)
		return -errno;
	err = read_stream(load, file, room);
	if (file != stdin)
		fclose(file);
	return err;
}

static int fetch(struct load *load, const char *path, const struct cli_located *at,
		 struct tlpcraft_error *error)
{
	const struct tlpcraft_range *start = &at->range;
	bool buffer = start->bar == TLPCRAFT_BUFFER;
	struct tlpcraft_claim claim;
	char place[TEXT_SIZE];
	u64 room;
	int err;

	err = buffer ? tc_buffer_check(at->tc, &at->options, start, &claim, error) :
		       tc_range_check(start, error);
	if (err)
		return err;
	room = (buffer ? claim.size : start->function->bar[start->bar].size) - start->offset;
	err = read_file(load, path, room);
	if (err)
		return tc_error_system(error, err, path);
	if (!load->size)
		return tc_error_input(error, "empty-file", "%s is empty", path);
	if (load->size > room)
		return tc_error_input(error, "too-long",
				      "%s is longer than the %llu bytes from %s to the %s's end",
				      path, room, cli_span_place(start, 0, place),
				      buffer ? "buffer" : "BAR");
	return 0;
}

static int write_all(struct load *load, struct transfer *transfer, struct tlpcraft_error *error)
{
	int err = 0;

	while (!err && transfer->done < load->size) {
		err = cli_progress_check(load->progress.call, error) ?:
		      tc_transfer_write(transfer, (const u8 *)load->data, error);
		cli_progress_show(&load->progress, "writing", transfer->done, load->size);
	}
	return cli_span_stopped(transfer, "writing", err, error);
}

static void compare(struct load *load, const u8 *step, u64 from, u64 to)
{
	for (u64 at = from; at < to; at++, step++) {
		if (*step == (u8)load->data[at] || load->wrong++)
			continue;
		load->first_wrong = at;
		load->found = *step;
	}
}

static int verify(struct load *load, struct transfer transfer, struct tlpcraft_error *error)
{
	char place[TEXT_SIZE];
	u8 step[TRANSFER_STEP];
	int err = 0;

	for (transfer.done = 0; !err && transfer.done < load->size;) {
		u64 from = transfer.done;

		err = cli_progress_check(load->progress.call, error) ?:
		      tc_transfer_read(&transfer, step, error);
		compare(load, step, from, transfer.done);
		cli_progress_show(&load->progress, "verifying", transfer.done, load->size);
	}
	if (err || !load->wrong)
		return cli_span_stopped(&transfer, "writing all and verifying", err, error);
	cli_span_place(&transfer.range, load->first_wrong, place);
	tc_error_set(error, -EIO, TLPCRAFT_FAILED, "verify-failed",
		     "%llu of %zu bytes read back differently; the first, at %s, is 0x%02x, not 0x%02x",
		     load->wrong, load->size, place, load->found,
		     (u8)load->data[load->first_wrong]);
	return tc_error_fix(error, -EIO,
			    "if this is memory and not registers, try another --width");
}

static void show(struct cli_call *call, const struct transfer *transfer, bool verified, int err)
{
	struct json_object *result;
	char place[TEXT_SIZE];

	if (cli_flag(call, TLPCRAFT_F_DRY_RUN) || !transfer->done)
		return;
	if (cli_wants_json(call)) {
		result = cli_span_result("load", &transfer->range, 0, transfer->done);
		render_put_string(result, "file", call->argv[2]);
		render_put_bool(result, "verified", verified);
		cli_emit(call, result);
	}
	if (!err && cli_wants_text(call) && !call->flags.quiet)
		printf("wrote %llu bytes to %s%s\n", transfer->done,
		       cli_span_place(&transfer->range, 0, place),
		       verified ? ", and verified them" : "");
}

static int send_file(struct cli_call *call, struct load *load, const struct cli_located *located,
		     struct tlpcraft_error *error)
{
	bool verifying = cli_option(call, "verify") && !cli_flag(call, TLPCRAFT_F_DRY_RUN);
	struct transfer transfer = cli_span_transfer(call, located, load->size);
	int err = tc_transfer_check(&transfer, error);

	if (err)
		return err;
	cli_progress_begin(&load->progress, call);
	err = write_all(load, &transfer, error);
	if (!err && verifying)
		err = verify(load, transfer, error);
	cli_progress_end(&load->progress);
	err = err ?: cli_progress_check(call, error);
	show(call, &transfer, verifying && !err, err);
	return err;
}

static int load_run(struct cli_call *call, struct tlpcraft_error *error)
{
	struct cli_located located;
	struct load load = {};
	int err;

	err = cli_span_locate(call, call->parsed, &located, error) ?:
	      fetch(&load, call->argv[2], &located, error) ?:
	      send_file(call, &load, &located, error);
	free(load.data);
	return err;
}

static int load_check(struct cli_call *call, struct tlpcraft_error *error)
{
	struct place *place = cli_alloc(call, sizeof(*place));
	int err;

	call->parsed = place;
	err = cli_place_parse_start(call, call->argv[1], place, error);
	if (err)
		return err;
	return tc_place_check_load(place, error) ?:
	       (cli_option(call, "verify") ? tc_place_check_read(place, error) : 0);
}

static const struct cli_option load_options[] = {
	{ "verify", 0, NULL, "read it all back afterwards, and compare" },
	{}
};

static const struct cli_command load_command = {
	.name = "load",
	.arguments = "DEVICE PLACE FILE",
	.summary = "write a file to a BAR, or to the buffer of a claim",
	.help =
	"Writes the bytes of FILE (- is standard input) from PLACE on, 4 at a time or at the width\n"
	"that --width or a suffix states. A file that does not fit is refused before the first write.\n"
	"The BAR is read only with --verify. Ctrl-C stops it and says how much was written.\n"
	"\n"
	"Examples:\n"
	"  tlpcraft load 03:00.0 bar2 firmware.bin --verify\n"
	"  tlpcraft load 03:00.0 bar2+1000 table.bin --width 8\n",
	.group = CLI_GROUP_DEVICES,
	.min_args = 3,
	.max_args = 3,
	.takes_device = true,
	.first_input = 3,
	.options = load_options,
	.check = load_check,
	.run = load_run,
};

CLI_COMMAND(load_command);
