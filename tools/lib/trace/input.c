// SPDX-License-Identifier: GPL-2.0-only
/* Reading a file or a pipe that may be a log or a capture. */
#include <unistd.h>

#include "lib/trace/driver/import.h"
#include "lib/trace/input.h"

/* Enough to recognise a capture. */
#define INPUT_OPENING_SIZE	32

unsigned int tc_log_flags(const struct settings *settings)
{
	return (tc_setting(settings, "swap") ? LOG_SWAP : 0) |
	       (tc_setting(settings, "dw0-last") ? LOG_DW0_LAST : 0) |
	       (tc_setting(settings, "flit") ? LOG_FLIT : 0);
}

/* A crash leaves runs of NULs in a log, but only compressed data has many other control codes. */
static bool is_binary(const char *start, size_t size)
{
	size_t controls = 0;

	size = min_t(size_t, size, SZ_4K);
	for (size_t at = 0; at < size; at++)
		controls += iscntrl((u8)start[at]) && !strchr("\a\b\t\n\v\f\r\033", start[at]);
	/* A binary format begins with small numbers: control codes among NULs. */
	return controls > 2 + size / 20 ||
	       (controls && memmem(start, min_t(size_t, size, INPUT_OPENING_SIZE), "\0\0", 2));
}

static int recognise(const char *start, size_t size, const char *name, unsigned int flags,
		     struct tlpcraft_error *error)
{
	if (tc_capture_recognise(start, size) || tc_import_recognise(start, size) != IMPORT_FOREIGN)
		return !flags ? INPUT_CAPTURE :
		       tc_error_input(error, "usage",
				      "%s is a capture: it takes no --swap, --dw0-last or --flit",
				      name);
	if (tc_lines_check_encoding(start, size, error))
		return tc_error_at(error, -EINVAL, "%s", name);
	if (!is_binary(start, size))
		return INPUT_LOG;
	tc_error_input(error, "not-text", "%s is neither text nor a capture", name);
	return tc_error_fix(error, -EINVAL, "if it is compressed, use zcat");
}

int tc_input_begin(struct input *input, const char *name, unsigned int flags,
		   struct tlpcraft_error *error)
{
	ssize_t got;

	input->taken = 0;
	input->size = 0;
	do {
		got = read(input->fd, input->chunk + input->size, INPUT_CHUNK_SIZE - input->size);
		if (got < 0)
			return tc_error_system(error, -errno, name);
		input->size += got;
	} while (got && input->size < INPUT_OPENING_SIZE &&
		 !memchr(input->chunk, '\n', input->size));
	return recognise(input->chunk, input->size, name, flags, error);
}

/* A pipe cannot be rewound, so the capture's reader gets the opening from memory. */
static ssize_t read_after_opening(void *cookie, char *buffer, size_t size)
{
	struct input *input = cookie;

	if (input->taken == input->size) {
		if (input->output)
			fflush(input->output);
		return read(input->fd, buffer, size);
	}
	size = min_t(size_t, size, input->size - input->taken);
	memcpy(buffer, input->chunk + input->taken, size);
	input->taken += size;
	return (ssize_t)size;
}

struct capture *tc_input_open_capture(struct input *input, const char *name,
				      struct tlpcraft_error *error)
{
	const cookie_io_functions_t io = { .read = read_after_opening };
	FILE *stream = fopencookie(input, "r", io);

	if (stream)
		return tc_capture_open_stream(stream, name, error);
	tc_error_system(error, -ENOMEM, name);
	return NULL;
}
