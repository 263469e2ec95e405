// SPDX-License-Identifier: GPL-2.0-only
/*
 * The guards of a config write through sysfs. They follow kmod/host/guard.c, and the same
 * function decides about --force. Each fact is read anew, since a driver can come at any time.
 */
#include <dirent.h>
#include <fcntl.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "lib/base/scan.h"
#include "lib/regs/capability.h"
#include "lib/target/source_sysfs.h"
#include "target/reason.h"

#define LOCKDOWN_FILE	"/sys/kernel/security/lockdown"
#define READ_ONLY_FILE	"/sys/module/tlpcraft/parameters/read_only"
#define CLAIM_DRIVER	"tlpcraft"
#define LINE_SIZE	256

/**
 * struct subject - the function that is to be written
 * @source: this machine
 * @entry: the function
 * @resources: its BARs, ROM and VF BARs, as Linux has them now
 * @claimed: a bit for each of those in which the kernel has claimed a region
 */
struct subject {
	struct source *source;
	const struct source_entry *entry;
	struct tlpcraft_bar resources[SYSFS_RESOURCES];
	u32 claimed;
};

static bool has_file(const struct source_entry *entry, const char *name)
{
	char path[SYSFS_PATH_SIZE];

	return !access(tc_sysfs_path(entry, name, path), F_OK);
}

/* "" if there is no such file */
static const char *first_line(const char *path, char line[LINE_SIZE])
{
	FILE *file = fopen(path, "re");

	if (!file || !fgets(line, LINE_SIZE, file))
		line[0] = '\0';
	if (file)
		fclose(file);
	return line;
}

static enum tlpcraft_reason lacks(struct tlpcraft_cause *cause, const char *what)
{
	scnprintf(cause->name, sizeof(cause->name), "%s", what);
	return TLPCRAFT_REASON_SYSFS_DENIED;
}

/* The kernel itself would refuse these only at the write, which a dry run never makes. */
static enum tlpcraft_reason check_caller(const struct source_entry *entry,
					 struct tlpcraft_cause *cause)
{
	char path[SYSFS_PATH_SIZE], line[LINE_SIZE];

	if (faccessat(AT_FDCWD, tc_sysfs_path(entry, "/config", path), W_OK, AT_EACCESS))
		return errno == ENOENT ? TLPCRAFT_REASON_GONE :
					 lacks(cause, errno == EROFS ? "a writable /sys" : "root");
	if (*first_line(LOCKDOWN_FILE, line) && !strstr(line, "[none]"))
		return TLPCRAFT_REASON_LOCKDOWN;
	return *first_line(READ_ONLY_FILE, line) == 'Y' ? TLPCRAFT_REASON_READ_ONLY :
							  TLPCRAFT_REASON_NONE;
}

/* A rescan can give the function's address to another device. */
static enum tlpcraft_reason check_identity(const struct source_entry *entry,
					   const struct tlpcraft_batch *batch)
{
	u64 vendor = 0, device = 0;

	if (tc_sysfs_numbers(entry, "/vendor", &vendor, 1) ||
	    tc_sysfs_numbers(entry, "/device", &device, 1))
		return TLPCRAFT_REASON_GONE;
	if (vendor != entry->function.vendor || device != entry->function.device ||
	    !tlpcraft_name_has_ids(&batch->bar, vendor, device))
		return TLPCRAFT_REASON_DEVICE_CHANGED;
	return TLPCRAFT_REASON_NONE;
}

/*
 * Each line of /proc/iomem and /proc/ioports is a region. An assigned resource has a line with
 * its function's name, and the lines of the regions that were claimed inside it come next.
 */
static void note_region(struct subject *subject, u32 kind, const u64 span[2], bool own)
{
	for (unsigned int i = 0; i < SYSFS_RESOURCES; i++) {
		struct tlpcraft_bar *bar = &subject->resources[i];

		if (!(bar->flags & kind) || span[0] < bar->address ||
		    span[1] - bar->address >= bar->size)
			continue;
		if (!(bar->flags & TLPCRAFT_BAR_UNASSIGNED))
			subject->claimed |= BIT(i);
		else if (own)
			bar->flags &= ~TLPCRAFT_BAR_UNASSIGNED;
	}
}

/* Returns whether the file shows any address. Without CAP_SYS_ADMIN, they are all 0. */
static bool read_regions(struct subject *subject, const char *file_name, u32 kind)
{
	char path[SYSFS_PATH_SIZE], line[LINE_SIZE];
	const char *name = strrchr(tc_sysfs_path(subject->entry, "", path), '/') + 1;
	FILE *file = fopen(file_name, "re");
	bool shown = false;

	if (!file)
		return false;
	while (fgets(line, sizeof(line), file)) {
		char *rest;
		u64 span[2];

		span[0] = strtoull(line, &rest, 16);
		if (*rest != '-')
			continue;
		span[1] = strtoull(rest + 1, &rest, 16);
		shown |= span[1];
		note_region(subject, kind, span, strstr(rest, name));
	}
	fclose(file);
	return shown;
}

/* The privilege that shows the regions also shows config space beyond its first 64 bytes. */
static enum tlpcraft_reason read_resources(struct subject *subject, struct tlpcraft_cause *cause)
{
	size_t count = has_file(subject->entry, "/sriov_totalvfs") ? SYSFS_RESOURCES :
								     TLPCRAFT_VF_RESOURCES;

	if (tc_sysfs_resources(subject->entry, subject->resources, count))
		return TLPCRAFT_REASON_GONE;
	for (size_t i = 0; i < count; i++)
		if (subject->resources[i].flags)
			subject->resources[i].flags |= TLPCRAFT_BAR_UNASSIGNED;
	read_regions(subject, "/proc/ioports", TLPCRAFT_BAR_IO);
	if (!read_regions(subject, "/proc/iomem", TLPCRAFT_BAR_MEMORY))
		return lacks(cause, "CAP_SYS_ADMIN, and /proc/iomem");
	for (size_t i = 0; i < count; i++)
		if (subject->resources[i].flags & TLPCRAFT_BAR_UNASSIGNED)
			subject->resources[i].address = 0;
	return TLPCRAFT_REASON_NONE;
}

static u32 read_config(void *context, unsigned int where)
{
	const struct subject *subject = context;

	return tc_source_read_dword(subject->source, subject->entry, where);
}

static struct tlpcraft_bar describe_resource(void *context, unsigned int number)
{
	return ((const struct subject *)context)->resources[number];
}

/* The directory stays, empty, after the vectors have been freed. */
static bool has_vectors(const struct source_entry *entry)
{
	char path[SYSFS_PATH_SIZE];
	DIR *directory = opendir(tc_sysfs_path(entry, "/msi_irqs", path));
	const struct dirent *file;
	bool found = false;

	if (!directory)
		return false;
	while (!found && (file = readdir(directory)))
		found = file->d_name[0] != '.';
	closedir(directory);
	return found;
}

/* sysfs does not tell whether a host bridge translates addresses. On x86 only a VMD does. */
static bool may_translate(const struct source_entry *entry)
{
	struct utsname kernel;

	return uname(&kernel) || !strstr(kernel.machine, "86") ||
	       entry->function.domain >= VMD_DOMAIN;
}

static int read_for_walk(void *subject, unsigned int offset, u32 *dw)
{
	*dw = read_config(subject, offset);
	return 0;
}

/* What the kernel has set up for the interrupts of a claimed function, if @where is in that */
static const char *claim_guards(struct subject *subject, unsigned int where)
{
	const struct config_source config = { read_for_walk, subject, PCI_CFG_SPACE_SIZE };
	const struct capability *msi, *msix;
	struct capability_list list;
	unsigned int msi_dws;

	tc_capability_walk(&list, CHAIN_STANDARD, &config);
	msi = tc_capability_find(&list, PCI_CAP_ID_MSI, 0);
	msix = tc_capability_find(&list, PCI_CAP_ID_MSIX, 0);
	msi_dws = 3 + !!(list.traits & TRAIT_MSI64) + !!(list.traits & TRAIT_MSI_MASK);
	if (msi && where - msi->offset < 4 * msi_dws)
		return "the MSI registers";
	return msix && where - msix->offset < PCI_CAP_MSIX_SIZEOF ? "the MSI-X registers" : NULL;
}

static enum tlpcraft_reason objection(struct subject *subject, const char *driver,
				      const struct tlp *write, struct tlpcraft_cause *cause)
{
	const struct source_entry *entry = subject->entry;
	bool is_claim = !strcmp(driver, CLAIM_DRIVER);
	const char *guarded = is_claim ? claim_guards(subject, tlp_register(write)) : NULL;
	const struct tlpcraft_facts facts = {
		.read = read_config,
		.resource = describe_resource,
		.context = subject,
		.driver = *driver && !is_claim ? driver : NULL,
		.class_code = entry->function.class_code,
		.claimed = subject->claimed & GENMASK(TLPCRAFT_NR_BARS - 1, 0),
		.bridge = has_file(entry, "/secondary_bus_number"),
		.has_vfs = has_file(entry, "/virtfn0"),
		.msi = !is_claim && has_vectors(entry),
		.cpu_addresses = may_translate(entry),
	};

	if (!guarded)
		return tlpcraft_force_reason(&facts, write, cause);
	scnprintf(cause->name, sizeof(cause->name), "%s", guarded);
	return TLPCRAFT_REASON_CLAIM_MSI_WRITE;
}

/* A function's directory lies inside those of the bridges above it. */
static bool depends_on(const struct source_entry *entry, const char *name)
{
	char path[SYSFS_PATH_SIZE], target[PATH_MAX];

	if (!strcmp(tc_sysfs_link(entry, "/physfn", 0, target), name))
		return true;
	return realpath(tc_sysfs_path(entry, "", path), target) && strstr(target, name);
}

static void name_dependent_drivers(const struct subject *subject, struct tlpcraft_cause *cause)
{
	char path[SYSFS_PATH_SIZE], target[PATH_MAX];
	const char *name = strrchr(tc_sysfs_path(subject->entry, "", path), '/') + 1;

	for (u32 i = 0; i < subject->source->count; i++) {
		const struct source_entry *entry = &subject->source->entries[i];
		const char *driver = tc_sysfs_link(entry, "/driver", 0, target);

		/* Every port has pcieport, which would only take room from the others. */
		if (*driver && entry != subject->entry &&
		    !(entry->function.flags & TLPCRAFT_FN_BRIDGE) && depends_on(entry, name))
			tlpcraft_cause_add_driver(cause, driver);
	}
}

static bool enables_dma(struct subject *subject, const struct tlp *write)
{
	return tlp_register(write) == PCI_COMMAND && tlp_enables(write, 0) & 1 &&
	       write->data[0] & PCI_COMMAND_MASTER &&
	       !(read_config(subject, PCI_COMMAND) & PCI_COMMAND_MASTER);
}

bool tc_sysfs_admit(struct source *source, const struct source_entry *entry,
		    const struct tlpcraft_batch *batch, const struct tlp *write,
		    struct tlpcraft_cause *cause)
{
	struct subject subject = { source, entry };
	char target[PATH_MAX];
	const char *driver = tc_sysfs_link(entry, "/driver", 0, target);

	cause->reason = check_caller(entry, cause) ?: check_identity(entry, batch) ?:
			read_resources(&subject, cause);
	if (!cause->reason && !(batch->flags & TLPCRAFT_F_FORCE))
		cause->reason = objection(&subject, driver, write, cause);
	if (cause->reason == TLPCRAFT_REASON_BRIDGE_WRITE ||
	    cause->reason == TLPCRAFT_REASON_VFS_ENABLED)
		name_dependent_drivers(&subject, cause);
	if (cause->reason)
		return false;
	if (strcmp(driver, CLAIM_DRIVER) != 0 && enables_dma(&subject, write))
		cause->reason = TLPCRAFT_REASON_BUS_MASTER;
	return true;
}
