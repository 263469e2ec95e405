// SPDX-License-Identifier: GPL-2.0-only
/*
 * This machine's functions, from /sys/bus/pci. libpci is not used for this: before 3.8
 * it knows no driver and no parent.
 */
#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "lib/target/source_sysfs.h"

/* The flags in the file "resource" */
#define IORESOURCE_PCI_FIXED	0x000010
#define IORESOURCE_IO		0x000100
#define IORESOURCE_MEM		0x000200
#define IORESOURCE_PREFETCH	0x002000
#define IORESOURCE_MEM_64	0x100000
#define IORESOURCE_UNSET	0x20000000

const char *tc_sysfs_path(const struct source_entry *entry, const char *file,
			  char path[SYSFS_PATH_SIZE])
{
	scnprintf(path, SYSFS_PATH_SIZE, SYSFS_DEVICES "/%04x:" TLP_ID_FMT "%s",
		  entry->function.domain, TLP_ID_ARGS(entry->function.id), file);
	return path;
}

/* The kernel makes one access of an aligned read, and shows an ordinary user 64 bytes. */
static bool read_config(struct source *source, const struct source_entry *entry,
			unsigned int offset, u8 *bytes, unsigned int size)
{
	char path[SYSFS_PATH_SIZE];

	if (source->fd < 0 || source->fd_key != tc_source_entry_key(entry)) {
		if (source->fd >= 0)
			close(source->fd);
		source->fd = open(tc_sysfs_path(entry, "/config", path), O_RDONLY | O_CLOEXEC);
		source->fd_key = tc_source_entry_key(entry);
	}
	return source->fd >= 0 && pread(source->fd, bytes, size, offset) == size;
}

static enum tlpcraft_reason reason_of_errno(int number)
{
	if (number == ENOENT || number == ENODEV)
		return TLPCRAFT_REASON_GONE;
	/* Whoever could open the file is stopped by nothing else. */
	return number == EPERM ? TLPCRAFT_REASON_LOCKDOWN : TLPCRAFT_REASON_ACCESS_FAILED;
}

/* The kernel makes one access of an aligned write too. */
static bool write_config(const struct source_entry *entry, unsigned int offset, const u8 *bytes,
			 unsigned int size, struct tlpcraft_cause *cause)
{
	char path[SYSFS_PATH_SIZE];
	int fd = open(tc_sysfs_path(entry, "/config", path), O_WRONLY | O_CLOEXEC);
	ssize_t written = fd < 0 ? -1 : pwrite(fd, bytes, size, offset);

	if (written != size) {
		cause->arg[0] = written < 0 ? errno : EIO;
		cause->reason = reason_of_errno((int)cause->arg[0]);
	}
	if (fd >= 0)
		close(fd);
	return written == size;
}

/* Reads the first @count numbers of a file. Returns 0 or a negative errno. */
int tc_sysfs_numbers(const struct source_entry *entry, const char *name, u64 *numbers,
		     unsigned int count)
{
	char path[SYSFS_PATH_SIZE];
	FILE *file = fopen(tc_sysfs_path(entry, name, path), "re");
	int err = 0;

	if (!file)
		return -errno;
	for (unsigned int i = 0; i < count && !err; i++) {
		char word[sizeof("0xffffffffffffffff")];

		if (fscanf(file, "%18s", word) == 1)
			numbers[i] = strtoull(word, NULL, 16);
		else
			err = ferror(file) ? -errno : -EIO;
	}
	fclose(file);
	return err;
}

/* The first @count lines of the file "resource". The addresses are the CPU's. */
int tc_sysfs_resources(const struct source_entry *entry, struct tlpcraft_bar *bars, size_t count)
{
	u64 numbers[3 * SYSFS_RESOURCES] = {};
	int err = tc_sysfs_numbers(entry, "/resource", numbers, 3 * count);

	for (size_t i = 0; i < count; i++) {
		u64 start = numbers[3 * i], end = numbers[3 * i + 1], flags = numbers[3 * i + 2];

		if (!(flags & (IORESOURCE_IO | IORESOURCE_MEM)))
			continue;
		bars[i].address = flags & IORESOURCE_UNSET ? 0 : start;
		bars[i].size = end ? end - start + 1 : 0;
		bars[i].flags = (flags & IORESOURCE_IO ? TLPCRAFT_BAR_IO : TLPCRAFT_BAR_MEMORY) |
				(flags & IORESOURCE_MEM_64 ? TLPCRAFT_BAR_64 : 0) |
				(flags & IORESOURCE_PREFETCH ? TLPCRAFT_BAR_PREFETCH : 0) |
				(flags & IORESOURCE_PCI_FIXED ? TLPCRAFT_BAR_FIXED : 0);
	}
	return err;
}

/* The name of a link's target, or of the directory @up levels above that; "" if there is none. */
const char *tc_sysfs_link(const struct source_entry *entry, const char *link, unsigned int up,
			  char target[PATH_MAX])
{
	char path[SYSFS_PATH_SIZE], *slash;
	ssize_t length = readlink(tc_sysfs_path(entry, link, path), target, PATH_MAX - 1);

	target[length < 0 ? 0 : length] = '\0';
	while ((slash = strrchr(target, '/')) && up--)
		*slash = '\0';
	return slash ? slash + 1 : "";
}

static void read_links(struct source_entry *entry)
{
	char target[PATH_MAX];
	u32 domain;
	u16 id = 0;

	scnprintf(entry->function.driver, sizeof(entry->function.driver), "%s",
		  tc_sysfs_link(entry, "/driver", 0, target));
	entry->has_parent = tc_source_parse_address(tc_sysfs_link(entry, "", 1, target), &domain,
						    &id);
	entry->parent = tc_source_key(domain, id);
}

/* The IDs are the kernel's, since the registers of a virtual function have none. */
static int describe(struct source *source, struct source_entry *entry)
{
	u64 vendor = 0, device = 0, class_code = 0;
	char path[SYSFS_PATH_SIZE];
	struct stat config;
	int err;

	if (stat(tc_sysfs_path(entry, "/config", path), &config))
		return -errno;
	err = tc_sysfs_numbers(entry, "/vendor", &vendor, 1) ?:
	      tc_sysfs_numbers(entry, "/device", &device, 1) ?:
	      tc_sysfs_numbers(entry, "/class", &class_code, 1) ?:
	      tc_sysfs_resources(entry, entry->function.bar, TLPCRAFT_NR_BARS);
	if (err)
		return err;
	entry->function.vendor = vendor;
	entry->function.device = device;
	entry->function.class_code = class_code;
	entry->function.config_size = config.st_size;
	read_links(entry);
	tc_source_describe(source, entry);
	return 0;
}

static int add_function(struct source *source, const char *name)
{
	struct source_entry *entry;
	u32 domain;
	u16 id;
	int err;

	if (!tc_source_parse_address(name, &domain, &id))
		return 0;
	entry = tc_source_add(source, domain, id);
	err = entry ? describe(source, entry) : -ENOMEM;
	if (err != -ENOENT && err != -ENODEV)
		return err;
	/* It was removed while we looked. */
	source->count--;
	return 0;
}

static int add_functions(struct source *source)
{
	struct dirent **names;
	int count = scandir(SYSFS_DEVICES, &names, NULL, NULL), err = 0;

	if (count < 0)
		return -errno;
	for (int i = 0; i < count; i++) {
		err = err ?: add_function(source, names[i]->d_name);
		free(names[i]);
	}
	free(names);
	return err;
}

int tc_source_load_sysfs(struct source *source, struct tlpcraft_error *error)
{
	int err;

	source->read = read_config;
	source->admit = tc_sysfs_admit;
	source->write = write_config;
	source->load = tc_source_load_sysfs;
	err = add_functions(source);
	if (!err)
		return tc_source_index(source, error);
	tc_error_set(error, -EIO, TLPCRAFT_DENIED, "libpci", "cannot read " SYSFS_DEVICES ": %s",
		     strerror(-err));
	return tc_error_fix(error, -EIO, "see that sysfs is mounted, or use -t dump:FILE");
}
