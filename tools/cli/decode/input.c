// SPDX-License-Identifier: GPL-2.0-only
/* Getting the bytes: from a file or from a pipe that may stall, as a log or as a capture. */
#include <fcntl.h>
#include <poll.h>
#include <time.h>
#include <unistd.h>

#include "cli/decode/decode.h"

/* Large enough to make system calls cheap, small enough to stay in the cache. */
#define CHUNK_SIZE	(2UL * SZ_64K)

/* Enough to tell a capture by. */
#define OPENING_SIZE	32

/* The lines of one report come closer together than this. */
#define PAUSE_MS	150

/**
 * struct input - a descriptor and the chunk last read from it
 * @fd: the descriptor
 * @taken: bytes of @chunk that have been passed on
 * @size: bytes in @chunk
 * @chunk: the bytes
 */
struct input {
	int fd;
	size_t taken;
	size_t size;
	char chunk[CHUNK_SIZE];
};

static int read_opening(struct input *input)
{
	while (input->size < OPENING_SIZE && !memchr(input->chunk, '\n', input->size)) {
		ssize_t got = read(input->fd, input->chunk + input->size, CHUNK_SIZE - input->size);

		if (got <= 0)
			return got ? -errno : 0;
		input->size += got;
	}
	return 0;
}

static bool is_capture(struct input *input)
{
	FILE *opening = input->size ? fmemopen(input->chunk, input->size, "r") : NULL;
	bool recognised;

	if (!opening)
		return false;
	recognised = tc_capture_recognise(opening);
	fclose(opening);
	return recognised;
}

/* A pipe cannot be rewound, so the capture's reader gets the opening from memory. */
static ssize_t replay(void *cookie, char *buffer, size_t size)
{
	struct input *input = cookie;

	if (input->taken == input->size) {
		fflush(stdout);
		return read(input->fd, buffer, size);
	}
	size = min_t(size_t, size, input->size - input->taken);
	memcpy(buffer, input->chunk + input->taken, size);
	input->taken += size;
	return (ssize_t)size;
}

static int read_capture(struct decode *decode, struct input *input, struct tlpcraft_error *error)
{
	struct capture *capture;
	FILE *stream;

	if (decode->swap || decode->dw0_last || decode->flit || decode->tally) {
		error_input(error, "usage",
			    "%s is a capture: it takes no --swap, --dw0-last, --flit or --summary",
			    decode->name);
		return error_fix(error, -EINVAL, "\"tlpcraft stats\" sums up a capture");
	}
	stream = cli_need(fopencookie(input, "r", (cookie_io_functions_t){ .read = replay }));
	capture = tc_capture_open_stream(stream, decode->name, error);
	if (!capture)
		return -EINVAL;
	decode->labelled = false;
	return trace_walk(decode->call, capture, decode_record, decode, error);
}

static struct log_reader *begin_log(struct decode *decode)
{
	struct log_reader *reader;

	reader = cli_need(tc_log_create(decode->regions, decode_entry, decode));
	log_reader_set_dw0_last(reader, decode->dw0_last);
	return reader;
}

static void end_log(struct decode *decode, struct log_reader *reader)
{
	static const char none[] = "no PCIe errors and no TLP headers";
	u64 lines = tc_log_finish(reader);
	const char *name = decode->name ?: "the arguments";
	char verdict[TEXT_SIZE];

	if (!decode->found && log_reader_met_dump(reader))
		cli_warn(decode->call, "config space in hex is not read here; use: %s",
			 "tlpcraft -t dump:FILE probe");
	tc_log_destroy(reader);
	decode_print_held(decode);
	if (decode->found || decode->tally)
		return;
	/* A dmesg that lacks the privilege prints nothing, which says nothing of the machine. */
	if (lines)
		scnprintf(verdict, sizeof(verdict), "clean, %s in %llu line%s", none, lines,
			  plural(lines));
	else
		scnprintf(verdict, sizeof(verdict), "empty, so %s", none);
	if (cli_wants_text(decode->call) && !decode->call->flags.quiet)
		printf("%s: %s\n", cli_inert(decode->call, name), verdict);
	else
		cli_warn(decode->call, "%s: %s", name, verdict);
}

/* Before waiting for a live log, show all that it has said; and once a second in a storm. */
static void keep_up(struct decode *decode, struct log_reader *reader, int fd, time_t *shown)
{
	struct pollfd more = { fd, POLLIN };

	if (poll(&more, 1, 0))
		return;
	fflush(stdout);
	if (!poll(&more, 1, PAUSE_MS))
		tc_log_pause(reader);
	else if (time(NULL) <= *shown + 1)
		return;
	decode_print_held(decode);
	fflush(stdout);
	*shown = time(NULL);
}

static int read_log(struct decode *decode, struct input *input, struct tlpcraft_error *error)
{
	struct log_reader *reader = begin_log(decode);
	ssize_t got = (ssize_t)input->size;
	time_t shown = time(NULL);
	int err;

	while (got > 0 && !ferror(stdout)) {
		tc_log_feed(reader, input->chunk, got);
		keep_up(decode, reader, input->fd, &shown);
		got = read(input->fd, input->chunk, CHUNK_SIZE);
	}
	err = got < 0 ? error_system(error, -errno, decode->name) : 0;
	/* What was not read to its end is not known to be clean. */
	decode->found += got != 0;
	end_log(decode, reader);
	return err;
}

/* A crash leaves runs of NULs in a log, but only packed data has many other control codes. */
static bool is_binary(const struct input *input)
{
	size_t size = min_t(size_t, input->size, SZ_4K), controls = 0;

	for (size_t at = 0; at < size; at++)
		controls += iscntrl((u8)input->chunk[at]) &&
			    !strchr("\a\b\t\n\v\f\r\033", input->chunk[at]);
	return memchr(input->chunk, '\0', min_t(size_t, size, OPENING_SIZE)) ||
	       controls > 2 + size / 20;
}

static int read_input(struct decode *decode, struct input *input, struct tlpcraft_error *error)
{
	int err = read_opening(input);

	if (err)
		return error_system(error, err, decode->name);
	if (is_capture(input))
		return read_capture(decode, input, error);
	if (is_binary(input)) {
		err = error_input(error, "not-text", "%s is neither text nor a capture",
				  decode->name);
		return error_fix(error, err, "if it is compressed, use zcat; if UTF-16, iconv");
	}
	return read_log(decode, input, error);
}

/* "-" is standard input. */
int decode_file(struct decode *decode, const char *path, struct tlpcraft_error *error)
{
	bool is_stdin = !strcmp(path, "-");
	struct input *input = cli_need(calloc(1, sizeof(*input)));
	int err;

	decode->name = is_stdin ? "standard input" : path;
	decode->found = 0;
	input->fd = is_stdin ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
	err = input->fd < 0 ? error_system(error, -errno, path) : read_input(decode, input, error);
	if (!is_stdin && input->fd >= 0)
		close(input->fd);
	free(input);
	return err;
}

/* A log that was given as arguments. */
void decode_text(struct decode *decode, const char *text)
{
	struct log_reader *reader = begin_log(decode);

	tc_log_feed(reader, text, strlen(text));
	end_log(decode, reader);
}
