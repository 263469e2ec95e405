/* SPDX-License-Identifier: GPL-2.0-only */
/* What the tables of built-in registers share, and the code that searches them. */
#ifndef LIB_REGS_TABLES_TABLES_H
#define LIB_REGS_TABLES_TABLES_H

#include "lib/regs/tables/parts.h"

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
#define SCALED		.unit = "", NOT_IN_TEXT
/* lspci gives a field no value, or a wrong one. */
#define NOT_IN_TEXT	.lspci = ""
/* In lspci's text, a register's fields follow the title of its block. */
#define NO_HEADING	.lspci = ""

extern const struct field_meaning tc_flit_widths[], tc_ltr_scales[];

extern const struct register_info
	tc_acs_registers[], tc_aer_registers[], tc_af_registers[], tc_agp_registers[],
	tc_ari_registers[], tc_ats_registers[], tc_cxl_block_registers[],
	tc_cxl_device_gpf_registers[], tc_cxl_device_registers[], tc_cxl_flex_bus_registers[],
	tc_cxl_function_map_registers[], tc_cxl_mld_registers[], tc_cxl_port_gpf_registers[],
	tc_cxl_port_registers[], tc_cxl_registers[], tc_data_link_registers[],
	tc_debug_port_registers[], tc_device3_registers[], tc_doe_registers[],
	tc_dpc_pio_registers[], tc_dpc_registers[], tc_dvsec_registers[], tc_ea_base_registers[],
	tc_ea_entry_registers[], tc_ea_max_offset_registers[], tc_ea_registers[],
	tc_express_registers[], tc_flit_injection_registers[], tc_flit_log_registers[],
	tc_header_registers[], tc_ht_msi_registers[], tc_ht_primary_registers[],
	tc_ht_revision_registers[], tc_ht_secondary_registers[], tc_ide_address_registers[],
	tc_ide_link_registers[], tc_ide_registers[], tc_ide_selective_registers[],
	tc_l1_substates_registers[], tc_locator_block_registers[], tc_locator_registers[],
	tc_ltr_registers[], tc_margining_control_registers[], tc_margining_registers[],
	tc_margining_status_registers[], tc_msi_registers[], tc_msix_registers[],
	tc_multicast_registers[], tc_pasid_registers[], tc_pcix_bridge_registers[],
	tc_pcix_registers[], tc_phy16_lane_registers[], tc_phy16_registers[],
	tc_phy32_lane_registers[], tc_phy32_registers[], tc_phy64_registers[], tc_pm_registers[],
	tc_pri_registers[], tc_ptm_registers[], tc_rc_link_entry_registers[],
	tc_rc_link_registers[], tc_rcec_bus_registers[], tc_rcec_registers[], tc_rebar_registers[],
	tc_sata_registers[], tc_secondary_lane_registers[], tc_secondary_registers[],
	tc_serial_registers[], tc_slot_id_registers[], tc_sriov_registers[],
	tc_subsystem_registers[], tc_tph_registers[], tc_vc_registers[],
	tc_vc_resource_registers[], tc_vendor_registers[], tc_virtio_registers[],
	tc_vpd_registers[], tc_vsec_registers[];

/* What follows @block's name and its dot at the start of @name; NULL if it does not start so. */
const char *tc_register_skip_block(const char *name, const struct register_block *block);
const struct register_field *tc_register_find_field(const struct register_info *reg,
						    const char *name);

#endif /* LIB_REGS_TABLES_TABLES_H */
