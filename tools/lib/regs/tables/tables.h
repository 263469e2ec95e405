/* SPDX-License-Identifier: GPL-2.0-only */
/* What the tables of built-in registers share, and the code that searches them. */
#ifndef LIB_REGS_TABLES_TABLES_H
#define LIB_REGS_TABLES_TABLES_H

#include "lib/regs/register.h"

/* A row begins with what every field or register has; the rest follows by name. */
#define FIELD(_name, _high, _low, ...) \
	{ .name = (_name), .high = (_high), .low = (_low), __VA_ARGS__ }
#define FLAG(_name, _bit, ...) \
	{ .name = (_name), .high = (_bit), .low = (_bit), __VA_ARGS__ }

/* Between two spellings of &register_field.lspci, where they take two lines */
#define OR	"|"
#define REGISTER(_name, _offset, _size, ...) \
	{ .name = (_name), .offset = (_offset), .size = (_size), __VA_ARGS__ }

#define RO	.access = ACCESS_RO
#define W1C	.access = ACCESS_W1C
#define TRIGGER	.access = ACCESS_TRIGGER
/* lspci prints the product of this field and the next, which several pairs can stand for. */
#define SCALED	.unit = "", .lspci = ""

extern const struct field_meaning tc_ltr_scales[];

extern const struct register_info tc_header_registers[], tc_express_registers[], tc_pm_registers[],
	tc_msi_registers[], tc_msix_registers[], tc_aer_registers[], tc_dpc_registers[],
	tc_vc_registers[], tc_vc_resource_registers[], tc_acs_registers[], tc_ltr_registers[],
	tc_l1_substates_registers[], tc_sriov_registers[], tc_secondary_registers[];

/* What follows @block's name and its dot at the start of @name; NULL if it does not start so. */
const char *tc_register_skip_block(const char *name, const struct register_block *block);
const struct register_field *tc_register_find_field(const struct register_info *reg,
						    const char *name);

#endif /* LIB_REGS_TABLES_TABLES_H */
