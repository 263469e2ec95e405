// SPDX-License-Identifier: GPL-2.0-only
/* An output is written beside the old file, as NAME.partial, and renamed when it is complete. */
#include <fcntl.h>
#include <limits.h>
#include <search.h>
#include <stdio_ext.h>
#include <sys/stat.h>
#include <unistd.h>

#include "lib/base/outfile.h"

#define PARTIAL		".partial"
#define STEM_LIMIT	(NAME_MAX - sizeof(PARTIAL ".4294967295"))

struct used_file {
	dev_t device;
	ino_t inode;
	enum file_use first_use;
};

static bool same_inode(const struct stat *a, const struct stat *b)
{
	return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

/* Whoever holds the descriptor would not see a file that was renamed into its place. */
static bool names_descriptor(const char *path)
{
	return !strncmp(path, "/dev/fd/", strlen("/dev/fd/")) ||
	       !strncmp(path, "/proc/", strlen("/proc/"));
}

/* What an earlier run has left is kept too. Returns a descriptor or a negative errno. */
static int create_partial(struct outfile *file, mode_t mode)
{
	const char *name = basename(file->final);
	int stem = (int)(name - file->final + strnlen(name, STEM_LIMIT)), fd = -EEXIST;

	if (!*name)
		return -ENOENT;
	for (unsigned int nth = 0; fd == -EEXIST; nth++) {
		char *partial;

		/* A precision of 0 prints nothing for the number 0. */
		if (asprintf(&partial, "%.*s" PARTIAL "%s%.0u", stem, file->final, nth ? "." : "",
			     nth) < 0)
			return -ENOMEM;
		fd = open(partial, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
		if (fd >= 0) {
			file->partial = partial;
		} else {
			fd = -errno;
			free(partial);
		}
	}
	return fd;
}

/* The old group's rights must not go to another group. FAT has neither owners nor modes. */
static void inherit(int fd, const struct stat *old, mode_t mode)
{
	if (fchown(fd, old->st_uid, old->st_gid) && fchown(fd, -1, old->st_gid))
		mode &= ~0070;
	fchmod(fd, old->st_mode & mode);
}

static int open_beside(struct outfile *file, const struct stat *old, bool is_link, mode_t mode)
{
	struct stat found;
	int fd;

	file->final = is_link ? realpath(file->path, NULL) : strdup(file->path);
	if (!file->final || lstat(file->final, &found))
		return -errno;
	if (!same_inode(&found, old))
		return -ESTALE;
	file->replaces = old->st_size;
	fd = create_partial(file, OUTFILE_PRIVATE);
	if (fd >= 0)
		inherit(fd, old, mode);
	return fd;
}

/*
 * The old file is opened as if to write it, so that the kernel judges its mode, and
 * applies fs.protected_symlinks and fs.protected_regular.
 */
static int open_existing(struct outfile *file, bool is_link, mode_t mode)
{
	bool dangling = is_link && access(file->path, F_OK);
	int fd = open(file->path, O_WRONLY | O_CREAT | O_APPEND | O_NOCTTY | O_CLOEXEC, mode);
	struct stat old;

	if (fd < 0 || fstat(fd, &old))
		return -errno;
	if (!S_ISREG(old.st_mode) || names_descriptor(file->path))
		return fd;
	close(fd);
	fd = open_beside(file, &old, is_link, mode);
	file->placeholder = dangling && fd >= 0 && !file->replaces;
	return fd;
}

static int open_path(struct outfile *file, mode_t mode)
{
	struct stat name;

	if (!lstat(file->path, &name))
		return open_existing(file, S_ISLNK(name.st_mode), mode);
	if (errno != ENOENT)
		return -errno;
	file->final = strdup(file->path);
	return file->final ? create_partial(file, mode) : -ENOMEM;
}

/**
 * tc_outfile_open() - begin an output
 * @file: filled in
 * @path: a regular file, a symbolic link to one, a pipe or a device
 * @mode: %OUTFILE_PUBLIC or %OUTFILE_PRIVATE; an old file's mode is kept within it
 * @error: filled on failure
 *
 * Return: 0, or a negative errno.
 */
int tc_outfile_open(struct outfile *file, const char *path, mode_t mode,
		    struct tlpcraft_error *error)
{
	int fd;

	*file = (struct outfile){ .path = path };
	fd = open_path(file, mode);
	file->stream = fd < 0 ? NULL : fdopen(fd, "w");
	if (file->stream)
		return 0;
	if (fd >= 0) {
		tc_outfile_abandon(file);
		close(fd);
		fd = -ENOMEM;
	}
	tc_error_system(error, fd, path);
	if (fd == -EACCES && file->final)
		tc_error_fix(error, fd, "name a file in a directory that you can write to");
	tc_outfile_close(file);
	return fd;
}

int tc_outfile_flush(struct outfile *file, struct tlpcraft_error *error)
{
	if (fflush(file->stream) || ferror(file->stream))
		return tc_error_system(error, -errno, file->path);
	if (file->partial)
		file->flushed = lseek(fileno(file->stream), 0, SEEK_CUR);
	return 0;
}

/*
 * The next access may hang the machine, so new data is on the disk before old data goes.
 * With nothing to lose, closing a descriptor is enough to learn of an error on NFS.
 */
int tc_outfile_commit(struct outfile *file, struct tlpcraft_error *error)
{
	int fd = fileno(file->stream), err = tc_outfile_flush(file, error);

	if (err || !file->partial)
		return err;
	if ((file->replaces ? fsync(fd) : close(dup(fd))) || rename(file->partial, file->final))
		return tc_error_system(error, -errno, file->path);
	return 0;
}

bool tc_outfile_abandon(const struct outfile *file)
{
	if (file->placeholder)
		unlink(file->final);
	if (file->partial && !file->flushed)
		unlink(file->partial);
	/* Half a record would make the file look damaged; but it is kept even so. */
	return file->flushed && (ftruncate(fileno(file->stream), file->flushed) ?: true);
}

void tc_outfile_close(struct outfile *file)
{
	if (file->stream) {
		__fpurge(file->stream);
		fclose(file->stream);
	}
	free(file->partial);
	free(file->final);
}

static int stat_file(const char *path, struct stat *status)
{
	return strcmp(path, "-") ? stat(path, status) : fstat(STDIN_FILENO, status);
}

static int stat_directory(const char *path, struct stat *status)
{
	char directory[PATH_MAX];

	scnprintf(directory, sizeof(directory), "%.*s.", (int)(basename(path) - path), path);
	return stat(directory, status);
}

bool tc_outfile_same(const char *a, const char *b)
{
	struct stat first, second;

	if (!stat_file(a, &first))
		return S_ISREG(first.st_mode) && !stat_file(b, &second) &&
		       same_inode(&first, &second);
	return !strcmp(basename(a), basename(b)) && !stat_directory(a, &first) &&
	       !stat_directory(b, &second) && same_inode(&first, &second);
}

static int by_inode(const void *a, const void *b)
{
	const struct used_file *left = a, *right = b;

	if (left->device != right->device)
		return left->device < right->device ? -1 : 1;
	return (left->inode > right->inode) - (left->inode < right->inode);
}

int tc_file_refuse_input(const char *path, struct tlpcraft_error *error)
{
	tc_error_input(error, "output-is-input", "%s is both an input and an output",
		       strcmp(path, "-") ? path : "standard input");
	return tc_error_fix(error, -EINVAL, "write to another file");
}

int tc_file_uses_add(struct file_uses *uses, const char *path, enum file_use use,
		     struct tlpcraft_error *error)
{
	struct used_file *file, **known;
	struct stat status;
	bool was_written;

	/* Nothing else has contents to lose. */
	if (stat_file(path, &status) || !S_ISREG(status.st_mode))
		return 0;
	file = malloc(sizeof(*file));
	if (file)
		*file = (struct used_file){ status.st_dev, status.st_ino, use };
	known = file ? tsearch(file, &uses->tree, by_inode) : NULL;
	if (known && *known == file)
		return 0;
	free(file);
	if (!known)
		return tc_error_system(error, -ENOMEM, path);
	was_written = (*known)->first_use == FILE_WRITTEN;
	return use == (was_written ? FILE_LOADED : FILE_WRITTEN) ?
		       tc_file_refuse_input(path, error) :
		       0;
}

void tc_file_uses_clear(struct file_uses *uses)
{
	tdestroy(uses->tree, free);
	uses->tree = NULL;
}
