// SPDX-License-Identifier: GPL-2.0-only
/* The list of all blocks of built-in registers. */
#include "lib/regs/tables/tables.h"

/* Every function with the capability has VC0. */
#define VC_RESOURCE(n)								\
	{ "VC" #n, ECAP(PCI_EXT_CAP_ID_VC), tc_vc_resource_registers, .qualify = true,	\
	  .base = PCI_VC_RES_CAP + (n) * PCI_CAP_VC_PER_VC_SIZEOF,			\
	  .needs = (n) ? TRAIT_VC1 << (n) >> 1 : 0 }

const struct register_block tc_register_blocks[] = {
	{ "Header", BLOCK_HEADER, tc_header_registers, .qualify = false },
	{ "Exp", PCI_CAP_ID_EXP, tc_express_registers, .alias = "Express" },
	{ "PM", PCI_CAP_ID_PM, tc_pm_registers, .qualify = true },
	{ "MSI", PCI_CAP_ID_MSI, tc_msi_registers, .qualify = true },
	{ "MSI-X", PCI_CAP_ID_MSIX, tc_msix_registers, .qualify = true, .alias = "MSIX" },
	{ "AER", ECAP(PCI_EXT_CAP_ID_ERR), tc_aer_registers, .qualify = false },
	{ "DPC", ECAP(PCI_EXT_CAP_ID_DPC), tc_dpc_registers, .qualify = false },
	{ "VC", ECAP(PCI_EXT_CAP_ID_VC), tc_vc_registers, .qualify = true },
	VC_RESOURCE(0), VC_RESOURCE(1), VC_RESOURCE(2), VC_RESOURCE(3),
	VC_RESOURCE(4), VC_RESOURCE(5), VC_RESOURCE(6), VC_RESOURCE(7),
	{ "ACS", ECAP(PCI_EXT_CAP_ID_ACS), tc_acs_registers },
	{ "LTR", ECAP(PCI_EXT_CAP_ID_LTR), tc_ltr_registers },
	{ "L1PM", ECAP(PCI_EXT_CAP_ID_L1SS), tc_l1_substates_registers, .alias = "L1SS" },
	{ "SR-IOV", ECAP(PCI_EXT_CAP_ID_SRIOV), tc_sriov_registers, .alias = "SRIOV" },
	{ "SecPCI", ECAP(PCI_EXT_CAP_ID_SECPCI), tc_secondary_registers },
	{}
};
