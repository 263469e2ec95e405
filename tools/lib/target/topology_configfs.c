// SPDX-License-Identifier: GPL-2.0-only
/* Fabrics in the module, made and removed as one would with mkdir, echo and rmdir. */
#include <dirent.h>
#include <fcntl.h>
#include <fts.h>
#include <limits.h>
#include <signal.h>
#include <unistd.h>
#include <sys/stat.h>

#include "lib/target/topology.h"

#define CONFIGFS	"/sys/kernel/config"
#define FABRICS		CONFIGFS "/tlpcraft/fabrics"

static int denied(struct tlpcraft_error *error, int err, const char *path)
{
	if (err != -EACCES && err != -EPERM)
		return tc_error_system(error, err, path);
	tc_error_set(error, err, TLPCRAFT_DENIED, "no-privilege",
		     "only root may make or remove the module's fabrics");
	return tc_error_fix(error, err, "use sudo, or -t sim:FILE, which needs no privilege");
}

static int check_mounted(struct tlpcraft_error *error)
{
	if (!access(FABRICS, F_OK))
		return 0;
	if (!access("/sys/module/tlpcraft", F_OK)) {
		tc_error_set(error, -ENOENT, TLPCRAFT_DENIED, "no-configfs",
			     "there is no " FABRICS);
		return tc_error_fix(error, -ENOENT,
				    "mount it with: mount -t configfs none " CONFIGFS);
	}
	tc_error_set(error, -ENOENT, TLPCRAFT_DENIED, "module-not-loaded",
		     "the module is not loaded");
	return tc_error_fix(error, -ENOENT,
			    "run 'modprobe tlpcraft', or use -t sim or -t sim:FILE");
}

static bool is_dots(const char *name)
{
	return !name[strspn(name, ".")];
}

static int bad_name(const char *name, struct tlpcraft_error *error)
{
	tc_error_input(error, "bad-name", "'%s' cannot name a fabric", name);
	return tc_error_fix(error, -EINVAL,
			    "use up to %d letters, digits, - and _, and not host, sim, sysfs or dump",
			    TLPCRAFT_NAME_SIZE - 1);
}

static int locate(const char *name, char top[PATH_MAX], struct tlpcraft_error *error)
{
	scnprintf(top, PATH_MAX, FABRICS "/%s", name);
	if (is_dots(name) || strchr(name, '/') || strlen(name) >= TLPCRAFT_NAME_SIZE)
		return bad_name(name, error);
	return check_mounted(error);
}

static int open_file(const char *directory, const char *file, int mode)
{
	char path[PATH_MAX];
	int fd;

	scnprintf(path, sizeof(path), "%s/%s", directory, file);
	fd = open(path, mode | O_CLOEXEC);
	return fd < 0 ? -errno : fd;
}

static int write_file(const char *directory, const char *file, const char *text)
{
	int fd = open_file(directory, file, O_WRONLY);
	int err;

	if (fd < 0)
		return fd;
	err = write(fd, text, strlen(text)) < 0 ? -errno : 0;
	close(fd);
	return err;
}

static bool is_live(const char *top)
{
	int fd = open_file(top, "live", O_RDONLY);
	char digit = '0';
	bool live;

	if (fd < 0)
		return false;
	live = read(fd, &digit, 1) == 1 && digit == '1';
	close(fd);
	return live;
}

/* Calls @visit for each directory, children first. Returns how many, or its first error. */
static int walk(char *top, int (*visit)(const char *path))
{
	FTS *tree = fts_open((char *[]){ top, NULL }, FTS_PHYSICAL | FTS_NOCHDIR, NULL);
	const FTSENT *entry;
	int count = 0;

	if (!tree)
		return -errno;
	while (count >= 0 && (entry = fts_read(tree)))
		if (entry->fts_info == FTS_DP)
			count = visit && visit(entry->fts_path) ? -errno : count + 1;
	fts_close(tree);
	return count;
}

static int take_down(char *top)
{
	int err = is_live(top) ? write_file(top, "live", "0") : 0;

	return err ?: min_t(int, walk(top, rmdir), 0);
}

static int write_settings(const struct fabric_settings *settings, const char *directory)
{
	char value[FABRIC_VALUE_SIZE];
	int err = 0;

	for (int key = 0; key < FABRIC_NR_KEYS && !err; key++) {
		if (!(settings->given & BIT_ULL(key)))
			continue;
		fabric_settings_get(settings, key, value, sizeof(value));
		err = write_file(directory, fabric_keys[key].name, value);
	}
	return err;
}

static int populate(const struct topology *topology, const char *top,
		    struct tlpcraft_error *error)
{
	char directory[PATH_MAX];
	int err;

	for (unsigned int i = 0; i < topology->count; i++) {
		scnprintf(directory, sizeof(directory), "%s/%s", top, topology->sections[i].path);
		if (i != FABRIC_ROOT && mkdir(directory, 0755))
			return denied(error, -errno, directory);
		err = write_settings(&topology->specs[i].settings, directory);
		if (err)
			return denied(error, err, directory);
	}
	err = write_file(top, "live", "1");
	return err ? denied(error, err, top) : 0;
}

static int make_top(const char *name, const char *top, struct tlpcraft_error *error)
{
	if (!mkdir(top, 0755))
		return 0;
	switch (errno) {
	case EEXIST:
		tc_error_input(error, "fabric-exists", "there is already a fabric '%s'", name);
		return tc_error_fix(error, -EEXIST, "remove it with: tlpcraft fabric remove %s",
				    name);
	case EINVAL:
		return bad_name(name, error);
	case ENOSPC:
		tc_error_set(error, -ENOSPC, TLPCRAFT_DENIED, "too-many-fabrics",
			     "the module has as many fabrics as it allows");
		return tc_error_fix(error, -ENOSPC, "remove one that 'tlpcraft fabric list' shows");
	default:
		return denied(error, -errno, top);
	}
}

/* Either the fabric is live afterwards or nothing of it is left, even after Ctrl-C. */
int tc_topology_install(const struct topology *topology, const char *name,
			struct tlpcraft_error *error)
{
	char top[PATH_MAX];
	sigset_t all, before;
	int err;

	err = locate(name, top, error);
	if (err)
		return err;

	sigfillset(&all);
	sigprocmask(SIG_BLOCK, &all, &before);
	err = make_top(name, top, error);
	if (!err) {
		err = populate(topology, top, error);
		if (err)
			take_down(top);
	}
	sigprocmask(SIG_SETMASK, &before, NULL);
	return err;
}

int tc_topology_remove(const char *name, struct tlpcraft_error *error)
{
	char top[PATH_MAX];
	int err;

	err = locate(name, top, error);
	if (err)
		return err;
	if (access(top, F_OK)) {
		tc_error_input(error, "no-such-target", "there is no fabric '%s'", name);
		return tc_error_fix(error, -ENOENT, "to see them, run: tlpcraft fabric list");
	}
	err = take_down(top);
	return err ? denied(error, err, top) : 0;
}

static int is_fabric(const struct dirent *entry)
{
	return entry->d_type == DT_DIR && !is_dots(entry->d_name);
}

/* Returns how many there are. */
int tc_topology_list(void (*show)(void *context, const struct topology_listed *fabric),
		     void *context, struct tlpcraft_error *error)
{
	struct dirent **entries;
	char top[PATH_MAX];
	int count;

	if (check_mounted(error))
		return -ENOENT;
	count = scandir(FABRICS, &entries, is_fabric, alphasort);
	if (count < 0)
		return tc_error_system(error, -errno, FABRICS);

	for (int i = 0; i < count; i++) {
		struct topology_listed fabric = { .name = entries[i]->d_name };

		scnprintf(top, sizeof(top), FABRICS "/%s", fabric.name);
		fabric.functions = max_t(int, walk(top, NULL), 0);
		fabric.live = is_live(top);
		show(context, &fabric);
		free(entries[i]);
	}
	free(entries);
	return count;
}
