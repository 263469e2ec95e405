/* SPDX-License-Identifier: GPL-2.0-only */
/* Reading the logs of mmiotrace and of QEMU's -trace, in fixed memory. */
#ifndef LIB_TRACE_DRIVER_IMPORT_H
#define LIB_TRACE_DRIVER_IMPORT_H

#include "lib/base/lines.h"
#include "lib/trace/driver/machine.h"

#define IMPORT_MAX_WORDS	20
#define IMPORT_NAME_SIZE	32
/* How much of a file may come before the line that shows what it is */
#define IMPORT_OPENING_SIZE	SZ_64K

enum import_format {
	IMPORT_UNDECIDED,
	IMPORT_FOREIGN,
	IMPORT_MMIOTRACE,
	IMPORT_QEMU,
};

/**
 * struct import - a log being read
 * @lines: its text
 * @machine: what it has shown
 * @qemu: the state that QEMU's format needs; NULL for mmiotrace
 * @has_functions: an mmiotrace log has listed its machine's functions
 * @outside: accesses that were left out, since they lie in no BAR
 * @regions: QEMU's names for the first few places that they went to
 * @strangers: lines that the log's own program did not write
 * @line: the line last read, from its first word on
 * @count: of @word
 * @word: after tc_import_split(), that line in words; the last has all the rest
 * @buffer: for @lines
 * @block: likewise
 */
struct import {
	struct lines lines;
	struct machine *machine;
	struct qemu_log *qemu;
	bool has_functions;
	u64 outside;
	char regions[3 * IMPORT_NAME_SIZE];
	u64 strangers;
	char *line;
	unsigned int count;
	char *word[IMPORT_MAX_WORDS];
	char buffer[SZ_64K];
	struct lines_block block;
};

/* import.c */
enum import_format tc_import_judge(const char *line, size_t size, unsigned int *strangers);
enum import_format tc_import_recognise(const char *start, size_t size);
struct import *tc_import_open(FILE *stream, enum import_format format);
int tc_import_read(struct import *import, struct activity *activity, struct tlpcraft_error *error);
int tc_import_remark(const struct import *import, char *text, size_t size);
void tc_import_close(struct import *import);

/* For the formats */
int tc_import_line(struct import *import, struct tlpcraft_error *error);
void tc_import_split(struct import *import);
int tc_import_bad_line(const struct import *import, const char *form, struct tlpcraft_error *error);

/* mmiotrace.c */
bool tc_mmiotrace_recognise(const char *line);
int tc_mmiotrace_read(struct import *import, struct activity *activity,
		      struct tlpcraft_error *error);
bool tc_mmiotrace_misses_page(u64 start, struct activity *mark);

/* qemu_lines.c, qemu.c */
enum import_format tc_qemu_judge(const char *line);
struct qemu_log *tc_qemu_create(void);
int tc_qemu_read(struct import *import, struct activity *activity, struct tlpcraft_error *error);
void tc_qemu_free(struct qemu_log *log);

#endif /* LIB_TRACE_DRIVER_IMPORT_H */
