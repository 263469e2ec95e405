/* SPDX-License-Identifier: GPL-2.0-only */
/* What Linux knows of a function of this machine, and no register tells. Any user may read it. */
#ifndef LIB_OPS_PROBE_KERNEL_H
#define LIB_OPS_PROBE_KERNEL_H

#include "lib/target/device.h"
#include "lib/trace/errors.h"

#define PROBE_NO_GROUP	(-1)

/* The address as sysfs spells it */
#define SYSFS_FMT		"/sys/bus/pci/devices/%04x:" TLP_ID_FMT

/* In the order of their enables in DevCtl */
enum counter_kind {
	COUNTER_CORRECTABLE,
	COUNTER_NON_FATAL,
	COUNTER_FATAL,
	NR_COUNTERS
};

/**
 * struct probe_counter - one of the files aer_dev_*
 * @exists: Linux keeps this count
 * @total: how many reports there were; one may hold several errors, or none that could be read
 * @errors: the set of those whose count is not 0
 * @count: for each row of tc_errors[]
 */
struct probe_counter {
	bool exists;
	u64 total;
	u64 errors;
	u64 count[LOG_NR_ERRORS];
};

/**
 * struct probe_kernel - all zero, unless the function is this machine's
 * @present: sysfs has the function
 * @counter: the errors that Linux has handled since it found the function
 * @group_type: how its IOMMU group treats DMA, such as "identity"; or ""
 * @vfs: how many virtual functions Linux has enabled
 * @physical: for a virtual function, the address of its physical one; or ""
 */
struct probe_kernel {
	bool present;
	struct probe_counter counter[NR_COUNTERS];
	char group_type[16];
	unsigned int vfs;
	char physical[DEVICE_TEXT_SIZE];
};

/* A file that is missing or cannot be read is a fact that is not known. */
void tc_probe_kernel_read(struct probe_kernel *kernel, const struct tlpcraft_function *function);
/* The number of its IOMMU group, or %PROBE_NO_GROUP. */
int tc_probe_kernel_group(const struct tlpcraft_function *function);

#endif /* LIB_OPS_PROBE_KERNEL_H */
