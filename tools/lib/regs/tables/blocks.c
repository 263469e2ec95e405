// SPDX-License-Identifier: GPL-2.0-only
/* The list of all blocks of built-in registers. */
#include "lib/regs/tables/tables.h"

#define EXT(id)		ECAP(PCI_EXT_CAP_ID_##id)
#define STRICT		.qualify = true, .strict = true
#define BY_HEADINGS	.lspci = ""

/* Every function with the capability has VC0. */
#define VC_RESOURCE(n)								\
	{ "VC" #n, EXT(VC), tc_vc_resource_registers, .qualify = true,		\
	  .base = PCI_VC_RES_CAP + (n) * PCI_CAP_VC_PER_VC_SIZEOF,		\
	  .needs = (n) ? TRAIT_VC1 << (n) >> 1 : 0, .lspci = "VC" #n ":" }

#define ARRAY(first, apart, find)	.base = (first), .stride = (apart), .find_parts = (find)
#define LANES(first, apart)		ARRAY(first, apart, tc_part_find_lanes)
#define RESIZABLE_BARS			ARRAY(PCI_REBAR_CAP, 8, tc_rebar_find_parts), .lspci = "BAR"
#define CXL(id, registers, ...)		{ "CXL", PART_CXL_DVSEC(id), registers, __VA_ARGS__ }

/* Blocks may share a name, and the first then says which capability the name stands for. */
const struct register_block tc_register_blocks[] = {
	{ "Header", BLOCK_HEADER, tc_header_registers, .qualify = false },
	{ "Exp", PCI_CAP_ID_EXP, tc_express_registers, .alias = "Express" },
	{ "PM", PCI_CAP_ID_PM, tc_pm_registers, .qualify = true },
	{ "MSI", PCI_CAP_ID_MSI, tc_msi_registers, .qualify = true },
	{ "MSI-X", PCI_CAP_ID_MSIX, tc_msix_registers, .qualify = true, .alias = "MSIX" },
	{ "AER", EXT(ERR), tc_aer_registers, .qualify = false },
	{ "DPC", EXT(DPC), tc_dpc_registers, .qualify = false },
	{ "DPC", PART_DPC_PIO, tc_dpc_pio_registers, .find_parts = tc_dpc_find_parts },
	{ "VC", EXT(VC), tc_vc_registers, .qualify = true },
	VC_RESOURCE(0), VC_RESOURCE(1), VC_RESOURCE(2), VC_RESOURCE(3),
	VC_RESOURCE(4), VC_RESOURCE(5), VC_RESOURCE(6), VC_RESOURCE(7),

	/* The link */
	{ "LTR", EXT(LTR), tc_ltr_registers },
	{ "L1PM", EXT(L1SS), tc_l1_substates_registers, .alias = "L1SS" },
	{ "SecPCI", EXT(SECPCI), tc_secondary_registers },
	{ "SecPCI", PART(EXT(SECPCI), 1), tc_secondary_lane_registers, LANES(0x0c, 2) },
	{ "DLF", EXT(DLF), tc_data_link_registers },
	{ "Phy16", EXT(PL_16GT), tc_phy16_registers },
	{ "Phy16", PART(EXT(PL_16GT), 1), tc_phy16_lane_registers, LANES(0x20, 1) },
	{ "Phy32", ECAP_PHY32, tc_phy32_registers },
	{ "Phy32", PART(ECAP_PHY32, 1), tc_phy32_lane_registers, LANES(0x20, 1) },
	{ "Phy64", ECAP_PHY64, tc_phy64_registers },
	{ "LMR", ECAP_MARGINING, tc_margining_registers, STRICT },
	{ "LMR", PART(ECAP_MARGINING, 1), tc_margining_control_registers, STRICT, LANES(0x08, 4) },
	{ "LMR", PART(ECAP_MARGINING, 2), tc_margining_status_registers, STRICT, LANES(0x0a, 4) },
	{ "Dev3", ECAP_DEVICE3, tc_device3_registers },
	{ "FlitLog", ECAP_FLIT_LOG, tc_flit_log_registers, STRICT },
	{ "FlitEi", ECAP_FLIT_INJECTION, tc_flit_injection_registers },
	{ "PTM", EXT(PTM), tc_ptm_registers },

	/* Routing, translation and virtualization */
	{ "ACS", EXT(ACS), tc_acs_registers },
	{ "ARI", EXT(ARI), tc_ari_registers },
	{ "ATS", EXT(ATS), tc_ats_registers },
	{ "PRI", EXT(PRI), tc_pri_registers },
	{ "PASID", EXT(PASID), tc_pasid_registers },
	{ "SR-IOV", EXT(SRIOV), tc_sriov_registers, .alias = "SRIOV" },
	{ "Multicast", EXT(MCAST), tc_multicast_registers, .alias = "Mcast" },
	{ "TPH", EXT(TPH), tc_tph_registers },
	{ "ReBAR", PART(EXT(REBAR), 1), tc_rebar_registers, STRICT, RESIZABLE_BARS },
	{ "VF_ReBAR", PART(ECAP_VF_REBAR, 1), tc_rebar_registers, STRICT, RESIZABLE_BARS },

	/* Identity and security */
	{ "DSN", EXT(DSN), tc_serial_registers },
	{ "DOE", ECAP_DOE, tc_doe_registers },
	{ "IDE", ECAP_IDE, tc_ide_registers, .find_parts = tc_ide_find_parts },
	{ "LinkIDE", PART_IDE_LINK, tc_ide_link_registers, STRICT },
	{ "SelectiveIDE", PART_IDE_SELECTIVE, tc_ide_selective_registers, STRICT },
	{ "IDEAddress", PART_IDE_ADDRESS, tc_ide_address_registers, STRICT },

	/* The root complex */
	{ "RCEC", EXT(RCEC), tc_rcec_registers, .find_parts = tc_rcec_find_parts },
	{ "RCEC", PART_RCEC_BUSES, tc_rcec_bus_registers, BY_HEADINGS },
	{ "RCLink", EXT(RCLD), tc_rc_link_registers, STRICT },
	{ "Link", PART(EXT(RCLD), 1), tc_rc_link_entry_registers, STRICT,
	  ARRAY(0x10, 16, tc_rc_link_find_parts), .lspci = "Link%d:" },

	/* What vendors and other specifications add */
	{ "Vendor", PCI_CAP_ID_VNDR, tc_vendor_registers, STRICT,
	  .find_parts = tc_vendor_find_parts },
	{ "VirtIO", PART_VIRTIO, tc_virtio_registers, STRICT, .lspci = "VirtIO:" },
	{ "VSEC", EXT(VNDR), tc_vsec_registers, STRICT },
	{ "DVSEC", EXT(DVSEC), tc_dvsec_registers, STRICT },
	{ "CXL", PART_CXL, tc_cxl_registers, .find_parts = tc_cxl_find_parts, .lspci = "CXL" },
	CXL(CXL_DEVICE, tc_cxl_device_registers, BY_HEADINGS),
	CXL(CXL_FUNCTION_MAP, tc_cxl_function_map_registers),
	CXL(CXL_PORT, tc_cxl_port_registers, BY_HEADINGS),
	CXL(CXL_PORT_GPF, tc_cxl_port_gpf_registers),
	CXL(CXL_DEVICE_GPF, tc_cxl_device_gpf_registers, BY_HEADINGS),
	CXL(CXL_FLEX_BUS, tc_cxl_flex_bus_registers, BY_HEADINGS),
	CXL(CXL_LOCATOR, tc_cxl_block_registers, STRICT),
	CXL(CXL_MLD, tc_cxl_mld_registers, BY_HEADINGS),
	{ "MRBL", ECAP_LOCATOR, tc_locator_registers, STRICT },
	{ "MRBL", PART(ECAP_LOCATOR, 1), tc_locator_block_registers, STRICT,
	  ARRAY(0x08, 8, tc_locator_find_parts), .lspci = "Locator%d:" },

	/* Conventional PCI */
	{ "AGP", PCI_CAP_ID_AGP, tc_agp_registers, STRICT },
	{ "VPD", PCI_CAP_ID_VPD, tc_vpd_registers, STRICT },
	{ "SlotID", PCI_CAP_ID_SLOTID, tc_slot_id_registers, STRICT },
	{ "PCI-X", PCI_CAP_ID_PCIX, tc_pcix_registers, STRICT, .alias = "PCIX",
	  .needs = TRAIT_TYPE0, .lspci = "non-bridge device" },
	{ "PCI-X-Bridge", PCI_CAP_ID_PCIX, tc_pcix_bridge_registers, STRICT,
	  .needs = TRAIT_TYPE1, .lspci = "bridge device" },
	{ "HT-Primary", PART_HT_PRIMARY, tc_ht_primary_registers, STRICT,
	  .find_parts = tc_ht_find_parts, .lspci = "Slave or Primary Interface" },
	{ "HT-Secondary", PART_HT_SECONDARY, tc_ht_secondary_registers, STRICT,
	  .lspci = "Host or Secondary Interface" },
	{ "HT-Revision", PART_HT_REVISION, tc_ht_revision_registers, STRICT, BY_HEADINGS },
	{ "HT-MSI", PART_HT_MSI, tc_ht_msi_registers, STRICT, .lspci = "MSI Mapping" },
	{ "Debug", PCI_CAP_ID_DBG, tc_debug_port_registers, STRICT },
	{ "SSVID", PCI_CAP_ID_SSVID, tc_subsystem_registers, STRICT },
	{ "SATA", PCI_CAP_ID_SATA, tc_sata_registers, STRICT },
	{ "AF", PCI_CAP_ID_AF, tc_af_registers },
	{ "EA", PCI_CAP_ID_EA, tc_ea_registers, STRICT, .find_parts = tc_ea_find_parts },
	{ "EA", PART_EA_ENTRY, tc_ea_entry_registers, STRICT },
	{ "EA", PART_EA_BASE, tc_ea_base_registers, STRICT },
	{ "EA", PART_EA_MAX_OFFSET, tc_ea_max_offset_registers, STRICT },
	{}
};
