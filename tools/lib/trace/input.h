/* SPDX-License-Identifier: GPL-2.0-only */
/* Reading a file or a pipe that may be a log or a capture. */
#ifndef LIB_TRACE_INPUT_H
#define LIB_TRACE_INPUT_H

#include "lib/base/settings.h"
#include "lib/trace/capture/capture.h"

/* Large enough to make system calls cheap, small enough to stay in the cache. */
#define INPUT_CHUNK_SIZE	(2UL * SZ_64K)

/* The lines of one report come closer together than this. */
#define INPUT_PAUSE_MS	150

#define LOG_SETTINGS	"swap dw0-last flit"

enum input_kind {
	INPUT_LOG,
	INPUT_CAPTURE,	/* or a driver trace */
};

/**
 * struct input - a file that is being read
 * @fd: the file, which the caller opens and closes
 * @output: is flushed before a capture's reader waits for more; or NULL
 * @taken: bytes of @chunk that a capture's reader has had
 * @size: bytes in @chunk
 * @chunk: the bytes that were read last
 */
struct input {
	int fd;
	FILE *output;
	size_t taken;
	size_t size;
	char chunk[INPUT_CHUNK_SIZE];
};

/* The &enum log_flag bits that @settings ask for */
unsigned int tc_log_flags(const struct settings *settings);
/*
 * Reads the first chunk. Returns an &enum input_kind, or a negative errno if it is neither or
 * cannot take @flags.
 */
int tc_input_begin(struct input *input, const char *name, unsigned int flags,
		   struct tlpcraft_error *error);
/* The capture that @input is, or NULL. @input and @name must outlast it. */
struct capture *tc_input_open_capture(struct input *input, const char *name,
				      struct tlpcraft_error *error);

#endif /* LIB_TRACE_INPUT_H */
