/* SPDX-License-Identifier: GPL-2.0-only */
/* Names of vendors, devices and classes, from this machine's pci.ids. */
#ifndef LIB_REGS_NAMES_H
#define LIB_REGS_NAMES_H

#include "lib/base/error.h"

#define NAMES_TEXT_SIZE	256

struct names;

/* NULL without memory; the other calls accept that, and give numbers. */
struct names *tc_names_open(void);
void tc_names_close(struct names *names);

/* Both fill @text and return it. What the database lacks is spelt as lspci does. */
const char *tc_names_device(struct names *names, const struct tlpcraft_function *function,
			    char *text, size_t size);
const char *tc_names_class(struct names *names, const struct tlpcraft_function *function,
			   char *text, size_t size);

#endif /* LIB_REGS_NAMES_H */
