/* SPDX-License-Identifier: GPL-2.0-only */
/* Which write to a real function needs --force. */
#ifndef TARGET_FORCE_H
#define TARGET_FORCE_H

#include <linux/tlpcraft.h>

#include "tlp/tlp.h"

/* Resources are numbered as the lines of a function's "resource" file in sysfs. */
#define TLPCRAFT_ROM_RESOURCE	TLPCRAFT_NR_BARS
#define TLPCRAFT_VF_RESOURCES	(TLPCRAFT_ROM_RESOURCE + 1)

/**
 * struct tlpcraft_facts - what a target knows about the function that is to be written
 * @read: gives a DW of its config space, or all ones. It is asked only for registers
 *	that the specification defines, so it has no side effects.
 * @resource: gives what Linux has assigned to a BAR, the ROM or a VF BAR
 * @context: passed to both
 * @driver: the name of its driver, or NULL
 * @class_code: base class 23:16, subclass 15:8, interface 7:0
 * @claimed: a bit for each BAR in which the kernel has claimed a region
 * @bridge: it has a bridge's header
 * @has_vfs: its virtual functions are enabled
 * @msi: the kernel has enabled its MSI or MSI-X
 * @cpu_addresses: @resource gives the CPU's addresses, and those on the bus may be others
 */
struct tlpcraft_facts {
	u32 (*read)(void *context, unsigned int where);
	struct tlpcraft_bar (*resource)(void *context, unsigned int number);
	void *context;
	const char *driver;
	u32 class_code;
	u8 claimed;
	bool bridge;
	bool has_vfs;
	bool msi;
	bool cpu_addresses;
};

enum tlpcraft_reason tlpcraft_force_reason(const struct tlpcraft_facts *facts,
					   const struct tlp *write,
					   struct tlpcraft_cause *cause);

#endif /* TARGET_FORCE_H */
