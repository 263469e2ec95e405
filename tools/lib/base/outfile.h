/* SPDX-License-Identifier: GPL-2.0-only */
/* The one writer of output files. An old file is replaced only by a complete new one. */
#ifndef LIB_BASE_OUTFILE_H
#define LIB_BASE_OUTFILE_H

#include <sys/types.h>

#include "lib/base/error.h"

/* For a new file, less the umask. The private mode is that of resourceN in sysfs. */
#define OUTFILE_PUBLIC	0666
#define OUTFILE_PRIVATE	0600

/**
 * struct outfile - a file that is being written
 * @stream: what to write to
 * @path: as the user named it; it must outlast the file
 * @partial: the name that it has until it is complete; NULL for a pipe or a device
 * @final: @path, or what that links to
 * @replaces: @final holds data
 * @placeholder: @final is an empty file that was made to follow a dangling link
 * @flushed: the bytes that are worth keeping if it is never completed
 */
struct outfile {
	FILE *stream;
	const char *path;
	char *partial;
	char *final;
	bool replaces;
	bool placeholder;
	volatile off_t flushed;
};

int tc_outfile_open(struct outfile *file, const char *path, mode_t mode,
		    struct tlpcraft_error *error);
/* Marks all that was written as worth keeping. */
int tc_outfile_flush(struct outfile *file, struct tlpcraft_error *error);
/* Puts the file in the place of the old one. If that fails, tc_outfile_abandon() must follow. */
int tc_outfile_commit(struct outfile *file, struct tlpcraft_error *error);
/* Returns whether anything is kept in @file->partial. A signal handler may call it. */
bool tc_outfile_abandon(const struct outfile *file);
/* Follows tc_outfile_commit() or tc_outfile_abandon(), and writes no more. */
void tc_outfile_close(struct outfile *file);

/* Whether two names lead to one regular file, or would once it is made. */
bool tc_outfile_same(const char *a, const char *b);

/**
 * enum file_use - what a job does with a file
 * @FILE_LOADED: reads it before all else, as it does a script
 * @FILE_READ: reads it in its turn, so that an earlier step may have written it
 * @FILE_WRITTEN: writes it
 */
enum file_use {
	FILE_LOADED,
	FILE_READ,
	FILE_WRITTEN,
};

/**
 * struct file_uses - the files that a job uses; all zero is none
 * @tree: the first use of each, by inode
 */
struct file_uses {
	void *tree;
};

/* Takes the uses in the job's order, and refuses to lose an input. "-" is standard input. */
int tc_file_uses_add(struct file_uses *uses, const char *path, enum file_use use,
		     struct tlpcraft_error *error);
void tc_file_uses_clear(struct file_uses *uses);
int tc_file_refuse_input(const char *path, struct tlpcraft_error *error);

#endif /* LIB_BASE_OUTFILE_H */
