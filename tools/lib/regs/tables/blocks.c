// SPDX-License-Identifier: GPL-2.0-only
/* The smaller capabilities, in lspci's words, and the list of all blocks. */
#include "lib/regs/tables/aer.h"
#include "lib/regs/tables/tables.h"

static const struct field_meaning currents[] = {
	{ 0, "0mA" }, { 1, "55mA" }, { 2, "100mA" }, { 3, "160mA" }, { 4, "220mA" },
	{ 5, "270mA" }, { 6, "320mA" }, { 7, "375mA" }, {}
};

static const struct field_meaning power_states[] = {
	{ 0, "D0" }, { 1, "D1" }, { 2, "D2" }, { 3, "D3hot" }, {}
};

static const struct register_field pm_flags[] = {
	FIELD("Version", 2, 0),
	FLAG("PMEClk", 3),
	FLAG("DSI", 5),
	FIELD("AuxCurrent", 8, 6, .meanings = currents),
	FLAG("D1", 9),
	FLAG("D2", 10),
	FLAG("PME-D0", 11),
	FLAG("PME-D1", 12),
	FLAG("PME-D2", 13),
	FLAG("PME-D3hot", 14),
	FLAG("PME-D3cold", 15),
	{}
};

static const struct register_field pm_status[] = {
	FIELD("State", 1, 0, .meanings = power_states, .alias = "PowerState"),
	FLAG("NoSoftRst", 3, RO),
	FLAG("PME-Enable", 8),
	FIELD("DSel", 12, 9),
	FIELD("DScale", 14, 13, RO),
	FLAG("PME", 15, W1C),
	{}
};

static const struct register_info pm[] = {
	REGISTER("Flags", 0x02, 2, RO, .fields = pm_flags, .alias = "PMC"),
	REGISTER("Status", 0x04, 2, .fields = pm_status, .alias = "PMCSR"),
	{}
};

static const struct field_meaning vectors[] = {
	{ 0, "1vector" }, { 1, "2vectors" }, { 2, "4vectors" }, { 3, "8vectors" },
	{ 4, "16vectors" }, { 5, "32vectors" }, {}
};

static const struct register_field msi_control[] = {
	FLAG("Enable", 0),
	FIELD("MaxCount", 3, 1, RO, .meanings = vectors),
	FIELD("Count", 6, 4, .meanings = vectors),
	FLAG("64bit", 7, RO),
	FLAG("Maskable", 8, RO),
	{}
};

/* The upper half of a 64-bit address pushes the later registers along. */
static const struct register_info msi[] = {
	REGISTER("Control", 0x02, 2, .fields = msi_control),
	REGISTER("Address", 0x04, 4),
	REGISTER("AddressHigh", 0x08, 4, .needs = TRAIT_MSI64),
	REGISTER("Data", 0x08, 2, .needs = TRAIT_MSI32),
	REGISTER("Data", 0x0c, 2, .needs = TRAIT_MSI64),
	REGISTER("Masking", 0x0c, 4, .needs = TRAIT_MSI32 | TRAIT_MSI_MASK),
	REGISTER("Masking", 0x10, 4, .needs = TRAIT_MSI64 | TRAIT_MSI_MASK),
	REGISTER("Pending", 0x10, 4, RO, .needs = TRAIT_MSI32 | TRAIT_MSI_MASK),
	REGISTER("Pending", 0x14, 4, RO, .needs = TRAIT_MSI64 | TRAIT_MSI_MASK),
	{}
};

/* TableSize is one less than the Count that lspci prints. */
static const struct register_field msix_control[] = {
	FIELD("TableSize", 10, 0, RO),
	FLAG("Masked", 14),
	FLAG("Enable", 15),
	{}
};

static const struct register_field msix_location[] = {
	FIELD("BAR", 2, 0),
	FIELD("QWords", 31, 3),
	{}
};

static const struct register_info msix[] = {
	REGISTER("Control", 0x02, 2, .fields = msix_control),
	REGISTER("Table", 0x04, 4, RO, .fields = msix_location),
	REGISTER("PBA", 0x08, 4, RO, .fields = msix_location),
	{}
};

#define ERROR_FLAG(bit, name, ...)	FLAG(name, bit)

static const struct register_field uncorrectable[] = {
	FOR_EACH_AER_UNCORRECTABLE(ERROR_FLAG),
	{}
};

static const struct register_field correctable[] = {
	FOR_EACH_AER_CORRECTABLE(ERROR_FLAG),
	{}
};

static const struct register_field aer_control[] = {
	FIELD("FirstErrorPointer", 4, 0, RO),
	FLAG("ECRCGenCap", 5, RO),
	FLAG("ECRCGenEn", 6),
	FLAG("ECRCChkCap", 7, RO),
	FLAG("ECRCChkEn", 8),
	FLAG("MultHdrRecCap", 9, RO),
	FLAG("MultHdrRecEn", 10),
	FLAG("TLPPfxPres", 11, RO),
	FLAG("HdrLogCap", 12, RO),
	{}
};

static const struct register_field root_command[] = {
	FLAG("CERptEn", 0),
	FLAG("NFERptEn", 1),
	FLAG("FERptEn", 2),
	{}
};

static const struct register_field root_status[] = {
	FLAG("CERcvd", 0),
	FLAG("MultCERcvd", 1),
	FLAG("UERcvd", 2),
	FLAG("MultUERcvd", 3),
	FLAG("FirstFatal", 4),
	FLAG("NonFatalMsg", 5),
	FLAG("FatalMsg", 6),
	FIELD("IntMsg", 31, 27, RO),
	{}
};

static const struct register_field error_source[] = {
	FIELD("ERR_COR", 15, 0),
	FIELD("ERR_FATAL/NONFATAL", 31, 16, .alias = "ERR_UNCOR"),
	{}
};

static const struct register_info aer[] = {
	REGISTER("UESta", 0x04, 4, W1C, .fields = uncorrectable),
	REGISTER("UEMsk", 0x08, 4, .fields = uncorrectable),
	REGISTER("UESvrt", 0x0c, 4, .fields = uncorrectable),
	REGISTER("CESta", 0x10, 4, W1C, .fields = correctable),
	REGISTER("CEMsk", 0x14, 4, .fields = correctable),
	REGISTER("AERCap", 0x18, 4, .fields = aer_control),
	REGISTER("HeaderLog", 0x1c, 4, RO, .alias = "HeaderLog0"),
	REGISTER("HeaderLog1", 0x20, 4, RO),
	REGISTER("HeaderLog2", 0x24, 4, RO),
	REGISTER("HeaderLog3", 0x28, 4, RO),
	REGISTER("RootCmd", 0x2c, 4, .fields = root_command, .needs = TRAIT_ROOT),
	REGISTER("RootSta", 0x30, 4, W1C, .fields = root_status, .needs = TRAIT_ROOT),
	REGISTER("ErrorSrc", 0x34, 4, RO, .fields = error_source, .needs = TRAIT_ROOT),
	{}
};

static const struct field_meaning arbitration[] = {
	{ 0, "Fixed" }, { 1, "WRR32" }, { 2, "WRR64" }, { 3, "WRR128" }, { 4, "TWRR128" },
	{ 5, "WRR256" }, {}
};

static const struct field_meaning clocks[] = {
	{ 0, "100ns" }, {}
};

static const struct field_meaning entry_sizes[] = {
	{ 0, "1bit" }, { 1, "2bits" }, { 2, "4bits" }, { 3, "8bits" }, {}
};

static const struct register_field vc_capabilities[] = {
	FIELD("EVC", 2, 0),
	FIELD("LPEVC", 6, 4),
	FIELD("RefClk", 9, 8, .meanings = clocks),
	FIELD("PATEntryBits", 11, 10, .meanings = entry_sizes),
	{}
};

static const struct register_field vc_arbitration[] = {
	FLAG("Fixed", 0),
	FLAG("WRR32", 1),
	FLAG("WRR64", 2),
	FLAG("WRR128", 3),
	FIELD("TableOffset", 31, 24),
	{}
};

static const struct register_field vc_control[] = {
	FLAG("LoadTable", 0),
	FIELD("ArbSelect", 3, 1, .meanings = arbitration),
	{}
};

static const struct register_field vc_status[] = {
	FLAG("InProgress", 0),
	{}
};

static const struct register_info vc[] = {
	REGISTER("Caps", 0x04, 4, RO, .fields = vc_capabilities),
	REGISTER("Arb", 0x08, 4, RO, .fields = vc_arbitration),
	REGISTER("Ctrl", 0x0c, 2, .fields = vc_control),
	REGISTER("Status", 0x0e, 2, RO, .fields = vc_status),
	{}
};

static const struct register_field resource_capabilities[] = {
	FLAG("Fixed", 0),
	FLAG("WRR32", 1),
	FLAG("WRR64", 2),
	FLAG("WRR128", 3),
	FLAG("TWRR128", 4),
	FLAG("WRR256", 5),
	FLAG("RejSnoopTrans", 15),
	FIELD("MaxTimeSlots", 22, 16),
	FIELD("PATOffset", 31, 24),
	{}
};

static const struct register_field resource_control[] = {
	FIELD("TC/VC", 7, 0, .alias = "TCMap"),
	FLAG("LoadTable", 16),
	FIELD("ArbSelect", 19, 17, .meanings = arbitration),
	FIELD("ID", 26, 24),
	FLAG("Enable", 31),
	{}
};

static const struct register_field resource_status[] = {
	FLAG("InProgress", 0),
	FLAG("NegoPending", 1),
	{}
};

static const struct register_info vc_resource[] = {
	REGISTER("Caps", 0x00, 4, RO, .fields = resource_capabilities, .alias = "Arb"),
	REGISTER("Ctrl", 0x04, 4, .fields = resource_control),
	REGISTER("Status", 0x0a, 2, RO, .fields = resource_status),
	{}
};

static const struct field_meaning triggers[] = {
	{ 0, "Disabled" }, { 1, "Fatal" }, { 2, "NonFatal" }, {}
};

static const struct field_meaning dpc_reasons[] = {
	{ 0, "Uncorrectable" }, { 1, "ERR_NONFATAL" }, { 2, "ERR_FATAL" }, { 3, "Extended" }, {}
};

static const struct register_field dpc_capabilities[] = {
	FIELD("IntMsg", 4, 0),
	FLAG("RPExt", 5),
	FLAG("PoisonedTLP", 6),
	FLAG("SwTrigger", 7),
	FIELD("RPPIOLog", 11, 8),
	FLAG("DL_ActiveErr", 12),
	{}
};

static const struct register_field dpc_control[] = {
	FIELD("Trigger", 1, 0, .meanings = triggers),
	FLAG("Cmpl", 2),
	FLAG("INT", 3),
	FLAG("ErrCor", 4),
	FLAG("PoisonedTLP", 5),
	FLAG("SwTrigger", 6),
	FLAG("DL_ActiveErr", 7),
	{}
};

static const struct register_field dpc_status[] = {
	FLAG("Trigger", 0, W1C),
	FIELD("Reason", 2, 1, .meanings = dpc_reasons),
	FLAG("INT", 3, W1C),
	FLAG("RPBusy", 4),
	FIELD("TriggerExt", 6, 5),
	FIELD("ErrPtr", 12, 8),
	{}
};

static const struct register_info dpc[] = {
	REGISTER("DpcCap", 0x04, 2, RO, .fields = dpc_capabilities),
	REGISTER("DpcCtl", 0x06, 2, .fields = dpc_control),
	REGISTER("DpcSta", 0x08, 2, RO, .fields = dpc_status),
	REGISTER("Source", 0x0a, 2, RO),
	{}
};

const struct register_block register_blocks[] = {
	{ "Header", BLOCK_HEADER, header_registers, .qualify = false },
	{ "Exp", PCI_CAP_ID_EXP, express_registers, .alias = "Express" },
	{ "PM", PCI_CAP_ID_PM, pm, .qualify = true },
	{ "MSI", PCI_CAP_ID_MSI, msi, .qualify = true },
	{ "MSI-X", PCI_CAP_ID_MSIX, msix, .qualify = true, .alias = "MSIX" },
	{ "AER", ECAP(PCI_EXT_CAP_ID_ERR), aer, .qualify = false },
	{ "DPC", ECAP(PCI_EXT_CAP_ID_DPC), dpc, .qualify = false },
	{ "VC", ECAP(PCI_EXT_CAP_ID_VC), vc, .qualify = true },
	{ "VC0", ECAP(PCI_EXT_CAP_ID_VC), vc_resource, .qualify = true, .base = 0x10 },
	{ "VC1", ECAP(PCI_EXT_CAP_ID_VC), vc_resource, .qualify = true, .base = 0x1c,
	  .needs = TRAIT_VC1 },
	{ "VC2", ECAP(PCI_EXT_CAP_ID_VC), vc_resource, .qualify = true, .base = 0x28,
	  .needs = TRAIT_VC1 << 1 },
	{ "VC3", ECAP(PCI_EXT_CAP_ID_VC), vc_resource, .qualify = true, .base = 0x34,
	  .needs = TRAIT_VC1 << 2 },
	{ "VC4", ECAP(PCI_EXT_CAP_ID_VC), vc_resource, .qualify = true, .base = 0x40,
	  .needs = TRAIT_VC1 << 3 },
	{ "VC5", ECAP(PCI_EXT_CAP_ID_VC), vc_resource, .qualify = true, .base = 0x4c,
	  .needs = TRAIT_VC1 << 4 },
	{ "VC6", ECAP(PCI_EXT_CAP_ID_VC), vc_resource, .qualify = true, .base = 0x58,
	  .needs = TRAIT_VC1 << 5 },
	{ "VC7", ECAP(PCI_EXT_CAP_ID_VC), vc_resource, .qualify = true, .base = 0x64,
	  .needs = TRAIT_VC1 << 6 },
	{}
};
