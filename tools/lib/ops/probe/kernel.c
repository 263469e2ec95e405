// SPDX-License-Identifier: GPL-2.0-only
/* The facts that come from /sys/bus/pci. */
#include <limits.h>
#include <unistd.h>

#include "lib/base/scan.h"
#include "lib/ops/probe/kernel.h"
#include "lib/target/source.h"
#include "tlp/text.h"
#include "tlp/tlp.h"

#define LINE_SIZE	128

static const char *path_of(const struct tlpcraft_function *function, const char *file,
			   char path[LINE_SIZE])
{
	scnprintf(path, LINE_SIZE, SYSFS_FMT "/%s", function->domain, TLP_ID_ARGS(function->id),
		  file);
	return path;
}

/* The last part of a link's target, or "". */
static const char *link_name(const struct tlpcraft_function *function, const char *link,
			     char target[PATH_MAX])
{
	char path[LINE_SIZE], *slash;
	ssize_t length = readlink(path_of(function, link, path), target, PATH_MAX - 1);

	target[length < 0 ? 0 : length] = '\0';
	slash = strrchr(target, '/');
	return slash ? slash + 1 : target;
}

/* A file's first line, or "". */
static const char *read_line(const struct tlpcraft_function *function, const char *name,
			     char line[LINE_SIZE])
{
	FILE *file = fopen(path_of(function, name, line), "re");

	if (!file || !fgets(line, LINE_SIZE, file))
		line[0] = '\0';
	if (file)
		fclose(file);
	line[strcspn(line, "\n")] = '\0';
	return line;
}

static bool is_called(const struct log_error *error, const char *name)
{
	return !strcasecmp(name, error->name) || !strcasecmp(name, error->title) ||
	       (error->alias && !strcasecmp(name, error->alias));
}

/*
 * Kernels differ in which errors they list. Their manual has titles where they have mnemonics,
 * and a bit for which a kernel has no name is "dev_cor_errs_bit[9]".
 */
static unsigned int row_of(enum log_register status, const char *name)
{
	const char *index = strchr(name, '[');
	u64 bit;

	if (index && tc_scan(index, "[%d]", &bit) && bit < 32)
		return __ffs64(tc_errors_of(status, BIT(bit)));
	for (unsigned int row = 0; row < LOG_ERROR_UNKNOWN; row++)
		if (tc_errors[row].status == status && is_called(&tc_errors[row], name))
			return row;
	return LOG_ERROR_UNKNOWN;
}

/* "NAME COUNT", where NAME may have spaces */
static void take_count(struct probe_counter *counter, enum log_register status, char *line)
{
	char *space = strrchr(line, ' ');
	unsigned int row;
	u64 count;

	line[strcspn(line, "\n")] = '\0';
	if (!space || tlp_parse_decimal(space + 1, &count))
		return;
	*space = '\0';
	if (!strncmp(line, "TOTAL_", strlen("TOTAL_"))) {
		counter->exists = true;
		counter->total = count;
	} else if (count) {
		row = row_of(status, line);
		counter->errors |= BIT_ULL(row);
		counter->count[row] += count;
	}
}

static void read_counter(struct probe_counter *counter, const struct tlpcraft_function *function,
			 const char *name, enum log_register status)
{
	char line[LINE_SIZE];
	FILE *file = fopen(path_of(function, name, line), "re");

	if (!file)
		return;
	while (fgets(line, sizeof(line), file))
		take_count(counter, status, line);
	fclose(file);
}

void tc_probe_kernel_read(struct probe_kernel *kernel, const struct tlpcraft_function *function)
{
	struct tlpcraft_function physical = {};
	char text[PATH_MAX];

	kernel->present = !access(path_of(function, "", text), F_OK);
	read_counter(&kernel->counter[COUNTER_CORRECTABLE], function, "aer_dev_correctable",
		     LOG_AER_CORRECTABLE);
	read_counter(&kernel->counter[COUNTER_NON_FATAL], function, "aer_dev_nonfatal",
		     LOG_AER_UNCORRECTABLE);
	read_counter(&kernel->counter[COUNTER_FATAL], function, "aer_dev_fatal",
		     LOG_AER_UNCORRECTABLE);
	scnprintf(kernel->group_type, sizeof(kernel->group_type), "%s",
		  read_line(function, "iommu_group/type", text));
	kernel->vfs = strtoul(read_line(function, "sriov_numvfs", text), NULL, 10);
	if (tc_source_parse_address(link_name(function, "physfn", text), &physical.domain,
				    &physical.id))
		tc_device_text(&physical, kernel->physical);
}

int tc_probe_kernel_group(const struct tlpcraft_function *function)
{
	char target[PATH_MAX];
	u64 group;

	if (tlp_parse_decimal(link_name(function, "iommu_group", target), &group) ||
	    group > INT_MAX)
		return PROBE_NO_GROUP;
	return (int)group;
}
