/* SPDX-License-Identifier: GPL-2.0-only */
/* Telling a log from a capture. */
#ifndef LIB_TRACE_INPUT_H
#define LIB_TRACE_INPUT_H

#include "lib/base/settings.h"

/* Enough to recognise a capture. */
#define INPUT_OPENING_SIZE	32

#define LOG_SETTINGS	"swap dw0-last flit"

enum input_kind {
	INPUT_LOG,
	INPUT_CAPTURE,	/* or a driver trace */
};

/* The &enum log_flag bits that @settings ask for */
unsigned int tc_log_flags(const struct settings *settings);
/* Returns an &enum input_kind, or a negative errno if it is neither or cannot take @flags. */
int tc_input_recognise(const char *start, size_t size, const char *name, unsigned int flags,
		       struct tlpcraft_error *error);

#endif /* LIB_TRACE_INPUT_H */
