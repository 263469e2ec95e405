// SPDX-License-Identifier: GPL-2.0-only
/* tlpcraft dump: a range of a BAR, a buffer, the ROM or config space, as hex or to a file. */
#include <unistd.h>

#include "cli/access/rom.h"
#include "cli/access/span.h"
#include "cli/command.h"
#include "cli/each.h"
#include "cli/files.h"
#include "tlp/text.h"

#define ROW_BYTES	16

/**
 * struct hex - a hex dump that is being printed
 * @offset: of @row
 * @width: bytes in each number
 * @filled: bytes in @row
 * @has_last: a row has been printed
 * @folding: and has repeated since
 * @row: the row being gathered
 * @last: the one printed
 */
struct hex {
	u64 offset;
	unsigned int width;
	unsigned int filled;
	bool has_last;
	bool folding;
	u8 row[ROW_BYTES];
	u8 last[ROW_BYTES];
};

/**
 * struct dump - one use of the command
 * @place: where it begins
 * @size: how many bytes; 0 for all that the ROM has
 * @rom: the ROM, if the place is there
 * @path: the argument of -o, or NULL
 * @output: that file, while it is open
 * @hex: the dump for people
 */
struct dump {
	struct place place;
	u64 size;
	struct rom rom;
	const char *path;
	struct cli_output *output;
	struct hex hex;
};

static void hex_print_row(const struct hex *hex)
{
	int columns = 0;

	printf("%s%08llx%s ", render_colour(COLOUR_DIM), hex->offset, render_colour(COLOUR_RESET));
	for (unsigned int at = 0; at < hex->filled; at += hex->width) {
		unsigned int size = min_t(unsigned int, hex->width, hex->filled - at);

		columns += printf("%s%0*llx", at == ROW_BYTES / 2 ? "  " : " ", 2 * (int)size,
				  tc_register_from_bytes(hex->row + at, size));
	}
	printf("%*s  |", (int)(ROW_BYTES / hex->width * (2 * hex->width + 1) + 1) - columns, "");
	for (unsigned int at = 0; at < hex->filled; at++)
		putchar(hex->row[at] >= ' ' && hex->row[at] <= '~' ? hex->row[at] : '.');
	puts("|");
}

static void hex_end_row(struct hex *hex)
{
	bool repeats = hex->has_last && hex->filled == ROW_BYTES &&
		       !memcmp(hex->row, hex->last, ROW_BYTES);

	if (!repeats)
		hex_print_row(hex);
	else if (!hex->folding)
		puts("*");
	memcpy(hex->last, hex->row, ROW_BYTES);
	hex->has_last = true;
	hex->folding = repeats;
	hex->offset += hex->filled;
	hex->filled = 0;
}

static void hex_add(struct hex *hex, const u8 *bytes, size_t size)
{
	for (size_t i = 0; i < size; i++) {
		hex->row[hex->filled++] = bytes[i];
		if (hex->filled == ROW_BYTES)
			hex_end_row(hex);
	}
}

/* The last line says where folded rows end. */
static void hex_finish(struct hex *hex)
{
	if (hex->filled)
		hex_end_row(hex);
	if (hex->folding)
		render_line(stdout, COLOUR_DIM, "%08llx", hex->offset);
}

static struct json_object *begin_result(const struct dump *dump, const struct transfer *transfer,
					u64 at)
{
	struct json_object *result;

	result = cli_span_result("dump", &transfer->range, at, transfer->done - at);
	if (dump->place.base == PLACE_ROM)
		render_put_bool(result, "shadow", dump->rom.shadow);
	return result;
}

static int deliver(struct cli_call *call, const struct transfer *transfer, u64 at, const u8 *step,
		   struct tlpcraft_error *error)
{
	struct dump *dump = call->parsed;
	size_t size = transfer->done - at;

	if (!size || cli_flag(call, TLPCRAFT_F_DRY_RUN))
		return 0;
	if (dump->output) {
		fwrite(step, 1, size, dump->output->file.stream);
		return cli_output_flush(dump->output, error);
	}
	if (cli_wants_json(call)) {
		struct json_object *result = begin_result(dump, transfer, at);

		render_put_bytes(result, "data", step, size);
		cli_emit(call, result);
	}
	if (cli_wants_text(call))
		hex_add(&dump->hex, step, size);
	return 0;
}

/* Later lines of a script may count on what the reads do to the device. */
static bool is_pointless(const struct cli_call *call, const struct dump *dump)
{
	return ferror(stdout) && !call->session->scripted &&
	       (!dump->output || dump->output->file.stream == stdout);
}

static int read_rom(struct cli_call *call, struct transfer *transfer, struct tlpcraft_error *error)
{
	struct dump *dump = call->parsed;
	u8 *bytes = cli_need(malloc(transfer->range.size));
	ssize_t got = cli_rom_fetch(call, &transfer->range, &dump->rom, !dump->size, dump->output,
				    bytes, error);

	transfer->done = max_t(ssize_t, got, 0);
	if (got > 0)
		got = deliver(call, transfer, 0, bytes, error);
	free(bytes);
	return (int)got;
}

static int read_all(struct cli_call *call, struct transfer *transfer, struct tlpcraft_error *error)
{
	struct dump *dump = call->parsed;
	struct buffer_window window = {};
	struct progress progress;
	u8 step[TRANSFER_STEP];
	int err = 0;

	if (dump->place.base == PLACE_ROM)
		return read_rom(call, transfer, error);
	cli_progress_begin(&progress, call);
	while (!err && transfer->done < dump->size && !is_pointless(call, dump)) {
		u64 at = transfer->done;
		const u8 *bytes = step;
		int lost;

		err = cli_progress_check(call, error) ?:
		      tc_transfer_view(transfer, &window, step, &bytes, error);
		lost = deliver(call, transfer, at, bytes, error);
		if (lost) {
			transfer->done = at;
			err = lost;
		}
		if (dump->output || !isatty(STDOUT_FILENO))
			cli_progress_show(&progress, "reading", transfer->done, dump->size);
	}
	tc_window_unmap(&window);
	cli_progress_end(&progress);
	err = err ?: cli_progress_check(call, error);
	return cli_span_stopped(transfer, "reading", err, error);
}

/* A read can have side effects, so the file is opened before the first. */
static int dump_to_file(struct cli_call *call, struct transfer *transfer,
			struct tlpcraft_error *error)
{
	bool of_bar = transfer->range.bar != TLPCRAFT_NO_BAR, on_stdout;
	struct dump *dump = call->parsed;
	struct cli_output output;
	char place[TEXT_SIZE];
	const char *partial;
	int err;

	err = cli_output_open(&output, dump->path,
			      of_bar ? cli_bar_mode(call->session) : OUTFILE_PUBLIC, error);
	if (err)
		return err;
	partial = cli_copy(call, output.file.partial ?: dump->path);
	on_stdout = output.file.stream == stdout;
	dump->output = &output;
	err = cli_output_close(&output, read_all(call, transfer, error), error);
	dump->output = NULL;

	if (cli_wants_json(call) && transfer->done) {
		struct json_object *result = begin_result(dump, transfer, 0);

		render_put_string(result, "file", err ? partial : dump->path);
		cli_emit(call, result);
	}
	if (!err && cli_wants_text(call) && !call->flags.quiet && !on_stdout)
		printf("read %llu bytes from %s into %s\n", transfer->done,
		       cli_span_place(&transfer->range, 0, place), cli_printable(call, dump->path));
	return err;
}

/* Linux chooses the accesses to the ROM, so a width only groups the bytes that are shown. */
static int check_range(struct dump *dump, struct transfer *transfer, struct tlpcraft_error *error)
{
	int err;

	if (dump->place.base != PLACE_ROM)
		return tc_transfer_check(transfer, error);
	err = tc_rom_find(transfer->tc, &transfer->range, &dump->rom, error);
	if (!err && !dump->size)
		transfer->range.size = dump->rom.size - transfer->range.offset;
	return err;
}

static int dump_run(struct cli_call *call, struct tlpcraft_error *error)
{
	struct dump *dump = call->parsed;
	struct cli_located located;
	struct transfer transfer;
	int err;

	err = cli_span_locate(call, &dump->place, &located, error);
	if (err)
		return err;
	transfer = cli_span_transfer(call, &located, dump->size);
	err = cli_check_has(call, &transfer.range, error) ?: check_range(dump, &transfer, error);
	if (err)
		return err;
	if (dump->path && !cli_flag(call, TLPCRAFT_F_DRY_RUN))
		return dump_to_file(call, &transfer, error);

	if (call->selection && cli_wants_text(call))
		render_line(stdout, COLOUR_BOLD, "%s", call->argv[0]);
	dump->hex = (struct hex){ located.range.offset, located.options.width ?: 1 };
	err = read_all(call, &transfer, error);
	hex_finish(&dump->hex);
	return err;
}

static int take_size(struct dump *dump, const char *text, struct tlpcraft_error *error)
{
	if (text ? !tlp_parse_count(text, &dump->size) && dump->size :
		   dump->place.base == PLACE_ROM)
		return 0;
	if (text)
		tc_error_input(error, "bad-number", "'%s' is not a number of bytes", text);
	else
		tc_error_input(error, "usage", "dump needs a number of bytes after the place");
	return tc_error_fix(error, -EINVAL, "give one from 1 up, such as 64, 0x100 or 4K");
}

static int dump_check(struct cli_call *call, struct tlpcraft_error *error)
{
	struct dump *dump = cli_alloc(call, sizeof(*dump));

	call->parsed = dump;
	dump->path = cli_option(call, "output");
	if (dump->path && call->selection) {
		tc_error_input(error, "bad-option", "-o takes one function, not all");
		return tc_error_fix(error, -EINVAL,
				    "name one, or keep all config space with: tlpcraft save all FILE");
	}
	return cli_place_parse_start(call, call->argv[1], &dump->place, error) ?:
	       take_size(dump, call->argv[2], error) ?: cli_check_output(call, dump->path, error) ?:
	       tc_place_check_read(&dump->place, error);
}

static const struct cli_option dump_options[] = {
	{ "output", 'o', "FILE", "write the bytes to FILE as they are; - is standard output" },
	{}
};

static const struct cli_command dump_command = {
	.name = "dump",
	.arguments = "DEVICE PLACE BYTES [-o FILE]",
	.summary = "read a range of bytes, as hex or to a file",
	.help =
	"Reads BYTES bytes from PLACE on, 4 at a time, and shows them in address order; * stands for\n"
	"rows that repeat. A width, stated by --width or a suffix, is the size of every access, and\n"
	"the dump then shows the value of each. Ctrl-C keeps what was read, in FILE.partial.\n"
	"For rom, BYTES may be left out: the dump then ends with the ROM's last image.\n"
	"\n"
	"Examples:\n"
	"  tlpcraft dump 03:00.0 0 256               config space\n"
	"  tlpcraft dump 03:00.0 bar0.l 64           16 registers of 32 bits\n"
	"  tlpcraft dump 03:00.0 rom -o card.rom     the expansion ROM\n"
	"  tlpcraft dump 03:00.0 bar2 4M -o ram.bin --width 8\n",
	.group = CLI_GROUP_DEVICES,
	.min_args = 2,
	.max_args = 3,
	.takes_device = true,
	.many = MANY_EACH,
	.reads_rom = true,
	.options = dump_options,
	.check = dump_check,
	.run = dump_run,
};

CLI_COMMAND(dump_command);
