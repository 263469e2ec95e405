// SPDX-License-Identifier: GPL-2.0-only
/* The files through which Linux resets, removes and rescans. */
#include <fcntl.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#include "lib/ops/jobs/sysfs.h"
#include "tlp/tlp.h"

#define BUS		"/sys/bus/pci"
#define ADDRESS_FMT	"%04x:" TLP_ID_FMT
#define PATH_SIZE	96

static _Thread_local sigset_t signals_before;

static const char *path_of(const struct tlpcraft_function *function, const char *file,
			   char path[PATH_SIZE])
{
	scnprintf(path, PATH_SIZE, BUS "/devices/" ADDRESS_FMT "/%s", function->domain,
		  TLP_ID_ARGS(function->id), file);
	return path;
}

bool tc_sysfs_has(const struct tlpcraft_function *function, const char *file)
{
	char path[PATH_SIZE];

	return !access(path_of(function, file, path), F_OK);
}

bool tc_sysfs_is_vf_of(const struct tlpcraft_function *vf, const struct tlpcraft_function *pf)
{
	struct stat linked, wanted;
	char path[PATH_SIZE];

	return !stat(path_of(vf, "physfn", path), &linked) &&
	       !stat(path_of(pf, "", path), &wanted) && linked.st_ino == wanted.st_ino;
}

void tc_sysfs_get(const struct tlpcraft_function *function, const char *file, char *text,
		  size_t size)
{
	char path[PATH_SIZE];
	FILE *stream = fopen(path_of(function, file, path), "re");

	if (!stream || !fgets(text, (int)size, stream))
		text[0] = '\0';
	text[strcspn(text, "\n")] = '\0';
	if (stream)
		fclose(stream);
}

static int put(const char *path, const char *text, struct tlpcraft_error *error)
{
	int fd = open(path, O_WRONLY | O_CLOEXEC);
	int err = fd < 0 || write(fd, text, strlen(text)) < 0 ? -errno : 0;

	if (fd >= 0)
		close(fd);
	if (!err)
		return 0;
	tc_error_set(error, err, TLPCRAFT_DENIED, "system", "cannot write '%s' to %s: %s", text,
		     path, strerror(-err));
	if (err == -EACCES || err == -EROFS)
		return tc_error_fix(error, err, "run as root, with /sys mounted for writing");
	return tc_error_fix(error, err, "the kernel's log may say why: dmesg | tail");
}

int tc_sysfs_put(const struct tlpcraft_function *function, const char *file, const char *text,
		 struct tlpcraft_error *error)
{
	char path[PATH_SIZE];

	return put(path_of(function, file, path), text, error);
}

int tc_sysfs_rebind(const struct tlpcraft_function *function, const char *override,
		    struct tlpcraft_error *error)
{
	int err = tc_sysfs_put(function, "driver_override", override, error);
	char address[PATH_SIZE];

	scnprintf(address, sizeof(address), ADDRESS_FMT, function->domain,
		  TLP_ID_ARGS(function->id));
	if (!err && tc_sysfs_has(function, "driver"))
		err = tc_sysfs_put(function, "driver/unbind", address, error);
	return err ?: put(BUS "/drivers_probe", address, error);
}

int tc_sysfs_rescan_bus(u32 domain, u8 bus, struct tlpcraft_error *error)
{
	char path[PATH_SIZE];

	scnprintf(path, sizeof(path), "/sys/class/pci_bus/%04x:%02x/rescan", domain, bus);
	return put(path, "1", error);
}

int tc_sysfs_rescan_all(struct tlpcraft_error *error)
{
	return put(BUS "/rescan", "1", error);
}

void tc_signals_hold(void)
{
	sigset_t all;

	sigfillset(&all);
	sigprocmask(SIG_BLOCK, &all, &signals_before);
}

void tc_signals_release(void)
{
	sigprocmask(SIG_SETMASK, &signals_before, NULL);
}
