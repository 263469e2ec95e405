// SPDX-License-Identifier: GPL-2.0-only
/* The PCI Express capability, in lspci's words where it has one for the field. */
#include "lib/regs/tables/tables.h"

static const struct field_meaning port_types[] = {
	{ 0, "Endpoint" }, { 1, "LegacyEndpoint" }, { 4, "RootPort" }, { 5, "UpstreamPort" },
	{ 6, "DownstreamPort" }, { 7, "ExpressToPCI" }, { 8, "PCIToExpress" },
	{ 9, "IntegratedEndpoint" }, { 10, "EventCollector" }, {}
};

static const struct field_meaning sizes[] = {
	{ 0, "128B" }, { 1, "256B" }, { 2, "512B" }, { 3, "1024B" }, { 4, "2048B" },
	{ 5, "4096B" }, {}
};

static const struct field_meaning l0s_latencies[] = {
	{ 0, "64ns" }, { 1, "128ns" }, { 2, "256ns" }, { 3, "512ns" }, { 4, "1us" },
	{ 5, "2us" }, { 6, "4us" }, { 7, "unlimited" }, {}
};

static const struct field_meaning l1_latencies[] = {
	{ 0, "1us" }, { 1, "2us" }, { 2, "4us" }, { 3, "8us" }, { 4, "16us" }, { 5, "32us" },
	{ 6, "64us" }, { 7, "unlimited" }, {}
};

static const struct field_meaning power_scales[] = {
	{ 0, "1W" }, { 1, "100mW" }, { 2, "10mW" }, { 3, "1mW" }, {}
};

static const struct field_meaning speeds[] = {
	{ 1, "2.5GT/s" }, { 2, "5GT/s" }, { 3, "8GT/s" }, { 4, "16GT/s" }, { 5, "32GT/s" },
	{ 6, "64GT/s" }, {}
};

/* A function that has only the lowest speed may hardwire its target to 0. */
static const struct field_meaning target_speeds[] = {
	{ 1, "2.5GT/s" }, { 2, "5GT/s" }, { 3, "8GT/s" }, { 4, "16GT/s" }, { 5, "32GT/s" },
	{ 6, "64GT/s" }, { 0, "2.5GT/s" }, {}
};

static const struct field_meaning speed_sets[] = {
	{ 1, "2.5GT/s" }, { 3, "2.5-5GT/s" }, { 7, "2.5-8GT/s" }, { 15, "2.5-16GT/s" },
	{ 31, "2.5-32GT/s" }, { 63, "2.5-64GT/s" }, {}
};

static const struct field_meaning widths[] = {
	{ 1, "x1" }, { 2, "x2" }, { 4, "x4" }, { 8, "x8" }, { 12, "x12" }, { 16, "x16" },
	{ 32, "x32" }, {}
};

static const struct field_meaning aspm[] = {
	{ 0, "Disabled" }, { 1, "L0s" }, { 2, "L1" }, { 3, "L0s+L1" }, {}
};

static const struct field_meaning aspm_support[] = {
	{ 0, "none" }, { 1, "L0s" }, { 2, "L1" }, { 3, "L0s+L1" }, {}
};

static const struct field_meaning boundaries[] = {
	{ 0, "64B" }, { 1, "128B" }, {}
};

static const struct field_meaning indicators[] = {
	{ 1, "On" }, { 2, "Blink" }, { 3, "Off" }, {}
};

static const struct field_meaning timeout_ranges[] = {
	{ 0, "none" }, { 1, "RangeA" }, { 2, "RangeB" }, { 3, "RangeAB" }, { 6, "RangeBC" },
	{ 7, "RangeABC" }, { 14, "RangeBCD" }, { 15, "RangeABCD" }, {}
};

static const struct field_meaning timeouts[] = {
	{ 0, "50us-50ms" }, { 1, "50us-100us" }, { 2, "1ms-10ms" }, { 5, "16ms-55ms" },
	{ 6, "65ms-210ms" }, { 9, "260ms-900ms" }, { 10, "1s-3.5s" }, { 13, "4s-13s" },
	{ 14, "17s-64s" }, {}
};

static const struct field_meaning cache_lines[] = {
	{ 0, "none" }, { 1, "64B" }, { 2, "128B" }, {}
};

static const struct field_meaning obff_support[] = {
	{ 0, "none" }, { 1, "Message" }, { 2, "WAKE" }, { 3, "Message+WAKE" }, {}
};

static const struct field_meaning obff[] = {
	{ 0, "Disabled" }, { 1, "MessageA" }, { 2, "MessageB" }, { 3, "WAKE" }, {}
};

static const struct field_meaning deemphasis[] = {
	{ 0, "6dB" }, { 1, "3.5dB" }, {}
};

static const struct register_field flags[] = {
	FIELD("Version", 3, 0, .lspci = "(v%d)"),
	FIELD("Type", 7, 4, .meanings = port_types,
	      .lspci = "Endpoint=0|Legacy Endpoint=1|Root Port=4|Upstream Port=5" OR
		       "Downstream Port=6|PCI-Express to PCI/PCI-X=7" OR
		       "PCI/PCI-X to PCI-Express=8|Root Complex Integrated Endpoint=9" OR
		       "Root Complex Event Collector=10"),
	FLAG("Slot", 8),
	FIELD("IntMsg", 13, 9, .lspci = "MSI %2x|IntMsgNum %d"),
	FLAG("FlitMode", 15, .lspci = "FLIT Mode Supported=1"),
	{}
};

/* lspci prints a power limit in watts, which several values and scales can stand for. */
static const struct register_field device_capabilities[] = {
	FIELD("MaxPayload", 2, 0, .meanings = sizes),
	FIELD("PhantFunc", 4, 3,
	      .lspci = "PhantFunc 0=0|PhantFunc 1=1|PhantFunc 3=2|PhantFunc 7=3"),
	FLAG("ExtTag", 5),
	FIELD("L0s", 8, 6, .meanings = l0s_latencies),
	FIELD("L1", 11, 9, .meanings = l1_latencies),
	FLAG("AttnBtn", 12),
	FLAG("AttnInd", 13),
	FLAG("PwrInd", 14),
	FLAG("RBE", 15),
	FIELD("SlotPowerLimit", 25, 18, .lspci = ""),
	FIELD("SlotPowerScale", 27, 26, .meanings = power_scales),
	FLAG("FLReset", 28),
	FLAG("TEE-IO", 30),
	{}
};

static const struct register_field device_control[] = {
	FLAG("CorrErr", 0, .lspci = "Correctable%f"),
	FLAG("NonFatalErr", 1, .lspci = "Non-Fatal%f"),
	FLAG("FatalErr", 2, .lspci = "Fatal%f"),
	FLAG("UnsupReq", 3, .lspci = "Unsupported%f"),
	FLAG("RlxdOrd", 4),
	FIELD("MaxPayload", 7, 5, .meanings = sizes),
	FLAG("ExtTag", 8),
	FLAG("PhantFunc", 9),
	FLAG("AuxPwr", 10),
	FLAG("NoSnoop", 11),
	FIELD("MaxReadReq", 14, 12, .meanings = sizes),
	FLAG("FLReset", 15, .alias = "BrConfRtry"),
	{}
};

static const struct register_field device_status[] = {
	FLAG("CorrErr", 0, W1C),
	FLAG("NonFatalErr", 1, W1C, .lspci = "UncorrErr%f"),
	FLAG("FatalErr", 2, W1C),
	FLAG("UnsupReq", 3, W1C, .lspci = "UnsuppReq%f"),
	FLAG("AuxPwr", 4),
	FLAG("TransPend", 5),
	FLAG("EmergencyPowerReduction", 6, W1C),
	{}
};

static const struct register_field link_capabilities[] = {
	FIELD("Speed", 3, 0, .meanings = speeds),
	FIELD("Width", 9, 4, .meanings = widths, .lspci = "Width x%d"),
	FIELD("ASPM", 11, 10, .meanings = aspm_support, .lspci = "ASPM %m|ASPM not supported=0"),
	FIELD("L0s", 14, 12, .meanings = l0s_latencies),
	FIELD("L1", 17, 15, .meanings = l1_latencies),
	FLAG("ClockPM", 18),
	FLAG("Surprise", 19),
	FLAG("LLActRep", 20),
	FLAG("BwNot", 21),
	FLAG("ASPMOptComp", 22),
	FIELD("Port", 31, 24, .lspci = "Port #%d"),
	{}
};

static const struct register_field link_control[] = {
	FIELD("ASPM", 1, 0, .meanings = aspm),
	FLAG("RCB", 3, .meanings = boundaries),
	FLAG("Disabled", 4, .alias = "LnkDisable"),
	FLAG("Retrain", 5, TRIGGER),
	FLAG("CommClk", 6),
	FLAG("ExtSynch", 7),
	FLAG("ClockPM", 8),
	FLAG("AutWidDis", 9),
	FLAG("BWInt", 10),
	FLAG("AutBWInt", 11),
	FLAG("FltModeDis", 13),
	{}
};

static const struct register_field link_status[] = {
	FIELD("Speed", 3, 0, .meanings = speeds),
	FIELD("Width", 9, 4, .meanings = widths, .lspci = "Width x%d"),
	FLAG("TrErr", 10),
	FLAG("Train", 11),
	FLAG("SlotClk", 12),
	FLAG("DLActive", 13),
	FLAG("BWMgmt", 14, W1C),
	FLAG("ABWMgmt", 15, W1C),
	{}
};

static const struct register_field slot_capabilities[] = {
	FLAG("AttnBtn", 0),
	FLAG("PwrCtrl", 1),
	FLAG("MRL", 2),
	FLAG("AttnInd", 3),
	FLAG("PwrInd", 4),
	FLAG("Surprise", 5, .lspci = "Surpise%f"),
	FLAG("HotPlug", 6),
	FIELD("PowerLimit", 14, 7, .lspci = ""),
	FIELD("PowerScale", 16, 15, .meanings = power_scales),
	FLAG("Interlock", 17),
	FLAG("NoCompl", 18),
	FIELD("Slot", 31, 19, .lspci = "Slot #%d"),
	{}
};

static const struct register_field slot_control[] = {
	FLAG("AttnBtn", 0),
	FLAG("PwrFlt", 1),
	FLAG("MRL", 2),
	FLAG("PresDet", 3),
	FLAG("CmdCplt", 4),
	FLAG("HPIrq", 5),
	FIELD("AttnInd", 7, 6, .meanings = indicators),
	FIELD("PwrInd", 9, 8, .meanings = indicators),
	FLAG("Power", 10),
	FLAG("Interlock", 11, TRIGGER),
	FLAG("LinkChg", 12),
	{}
};

/* lspci says MRL and PresDet twice: for the state, and after "Changed:". */
static const struct register_field slot_status[] = {
	FLAG("AttnBtn", 0, W1C),
	FLAG("PowerFlt", 1, W1C),
	FLAG("MRLChanged", 2, W1C, .lspci = "Changed: MRL%f"),
	FLAG("PresDetChanged", 3, W1C, .lspci = "PresDet%f LinkState"),
	FLAG("CmdCplt", 4, W1C),
	FLAG("MRL", 5),
	FLAG("PresDet", 6),
	FLAG("Interlock", 7),
	FLAG("LinkState", 8, W1C),
	{}
};

static const struct register_field root_control[] = {
	FLAG("ErrCorrectable", 0),
	FLAG("ErrNon-Fatal", 1, .alias = "ErrNonFatal"),
	FLAG("ErrFatal", 2),
	FLAG("PMEIntEna", 3),
	FLAG("CRSVisible", 4),
	{}
};

static const struct register_field root_capabilities[] = {
	FLAG("CRSVisible", 0),
	{}
};

static const struct register_field root_status[] = {
	FIELD("ReqID", 15, 0, .lspci = "PME ReqID %4x"),
	FLAG("PMEStatus", 16, W1C),
	FLAG("PMEPending", 17),
	{}
};

static const struct register_field device_capabilities2[] = {
	FIELD("CompletionTimeout", 3, 0, .meanings = timeout_ranges,
	      .lspci = "Completion Timeout: %m|Completion Timeout: Not Supported=0"),
	FLAG("TimeoutDis", 4),
	FLAG("ARIFwd", 5),
	FLAG("Routing", 6),
	FLAG("32bit", 7),
	FLAG("64bit", 8),
	FLAG("128bitCAS", 9),
	FLAG("NROPrPrP", 10),
	FLAG("LTR", 11),
	FLAG("TPHComp", 12),
	FLAG("ExtTPHComp", 13),
	FIELD("LNSystemCLS", 15, 14, .meanings = cache_lines,
	      .lspci = "LN System CLS Not Supported=0|LN System CLS 64byte=1" OR
		       "LN System CLS 128byte=2"),
	FLAG("10BitTagComp", 16),
	FLAG("10BitTagReq", 17),
	FIELD("OBFF", 19, 18, .meanings = obff_support,
	      .lspci = "OBFF Via %m|OBFF Not Supported=0"),
	FLAG("ExtFmt", 20),
	FLAG("EETLPPrefix", 21),
	FIELD("MaxEETLPPrefixes", 23, 22, .lspci = "MaxEETLPPrefixes 4=0|MaxEETLPPrefixes %d"),
	FIELD("EmergencyPowerReduction", 25, 24,
	      .lspci = "EmergencyPowerReduction Not Supported=0" OR
		       "EmergencyPowerReduction Dev Specific=1" OR
		       "EmergencyPowerReduction Form Factor=2"),
	FLAG("EmergencyPowerReductionInit", 26),
	FLAG("FRS", 31),
	{}
};

static const struct register_field device_control2[] = {
	FIELD("CompletionTimeout", 3, 0, .meanings = timeouts, .lspci = "Completion Timeout: %m"),
	FLAG("TimeoutDis", 4),
	FLAG("ARIFwd", 5),
	FLAG("ReqEn", 6),
	FLAG("EgressBlck", 7),
	FLAG("IDOReq", 8),
	FLAG("IDOCompl", 9),
	FLAG("LTR", 10),
	FLAG("EmergencyPowerReductionReq", 11),
	FLAG("10BitTagReq", 12),
	FIELD("OBFF", 14, 13, .meanings = obff, .lspci = "OBFF %m|OBFF Via %m"),
	FLAG("EETLPPrefixBlk", 15),
	{}
};

static const struct register_field link_capabilities2[] = {
	FIELD("SupportedSpeeds", 7, 1, .meanings = speed_sets, .alias = "SupportedLinkSpeeds",
	      .lspci = "Supported Link Speeds: %m"),
	FLAG("Crosslink", 8),
	FIELD("LowerSKPGen", 15, 9),
	FIELD("LowerSKPRecv", 22, 16),
	FLAG("Retimer", 23),
	FLAG("2Retimers", 24),
	FLAG("DRS", 31),
	{}
};

static const struct register_field link_control2[] = {
	FIELD("TargetSpeed", 3, 0, .meanings = target_speeds, .alias = "TargetLinkSpeed",
	      .lspci = "Target Link Speed: %m"),
	FLAG("EnterCompliance", 4),
	FLAG("SpeedDis", 5),
	FLAG("De-emphasis", 6, .meanings = deemphasis, .lspci = "Selectable De-emphasis: %m"),
	FIELD("TransmitMargin", 9, 7,
	      .lspci = "Transmit Margin: Normal=0|Transmit Margin: 800-1200mV=1"),
	FLAG("EnterModifiedCompliance", 10),
	FLAG("ComplianceSOS", 11),
	FIELD("CompliancePreset", 15, 12,
	      .lspci = "Compliance De-emphasis: -6dB=0|Compliance De-emphasis: -3.5dB=1" OR
		       "Preset/De-emphasis: -6dB de-emphasis, 0dB=0" OR
		       "Preset/De-emphasis: -3.5dB de-emphasis, 0dB=1" OR
		       "Preset/De-emphasis: -4.4dB=2|Preset/De-emphasis: -2.5dB=3" OR
		       "Preset/De-emphasis: 0dB de-emphasis, 0dB=4" OR
		       "Preset/De-emphasis: 0dB de-emphasis, 1.9dB=5" OR
		       "Preset/De-emphasis: 0dB de-emphasis, 2.5dB=6" OR
		       "Preset/De-emphasis: -6.0dB=7" OR
		       "Preset/De-emphasis: -3.5dB de-emphasis, 3.5dB=8" OR
		       "Preset/De-emphasis: 0dB de-emphasis, 3.5dB=9"),
	{}
};

static const struct register_field link_status2[] = {
	FLAG("De-emphasis", 0, .meanings = deemphasis, .lspci = "Current De-emphasis Level: %m"),
	FLAG("EqualizationComplete", 1),
	FLAG("EqualizationPhase1", 2),
	FLAG("EqualizationPhase2", 3),
	FLAG("EqualizationPhase3", 4),
	FLAG("LinkEqualizationRequest", 5, W1C),
	FLAG("Retimer", 6),
	FLAG("2Retimers", 7),
	FIELD("CrosslinkRes", 9, 8,
	      .lspci = "CrosslinkRes: unsupported=0|CrosslinkRes: Upstream Port=1" OR
		       "CrosslinkRes: Downstream Port=2|CrosslinkRes: incomplete=3"),
	FLAG("FltMode", 10),
	FIELD("DownstreamComp", 14, 12,
	      .lspci = "Link Down - Not Determined=0|Link Down - Not Present=1" OR
		       "Link Down - Present=2|Link Up - Present=4" OR
		       "Link Up - Present and DRS Received=5"),
	FLAG("DRS", 15, W1C),
	{}
};

/* lspci gives the AtomicOp bits of DevCap2 and DevCtl2 a heading of their own. */
const struct register_info tc_express_registers[] = {
	REGISTER("ExpCap", 0x02, 2, RO, .fields = flags),
	REGISTER("DevCap", 0x04, 4, RO, .fields = device_capabilities),
	REGISTER("DevCtl", 0x08, 2, .fields = device_control),
	REGISTER("DevSta", 0x0a, 2, RO, .fields = device_status),
	REGISTER("LnkCap", 0x0c, 4, RO, .fields = link_capabilities, .needs = TRAIT_LINK),
	REGISTER("LnkCtl", 0x10, 2, .fields = link_control, .needs = TRAIT_LINK),
	REGISTER("LnkSta", 0x12, 2, RO, .fields = link_status, .needs = TRAIT_LINK),
	REGISTER("SltCap", 0x14, 4, RO, .fields = slot_capabilities, .needs = TRAIT_SLOT),
	REGISTER("SltCtl", 0x18, 2, .fields = slot_control, .needs = TRAIT_SLOT),
	REGISTER("SltSta", 0x1a, 2, RO, .fields = slot_status, .needs = TRAIT_SLOT),
	REGISTER("RootCtl", 0x1c, 2, .fields = root_control, .needs = TRAIT_ROOT),
	REGISTER("RootCap", 0x1e, 2, RO, .fields = root_capabilities, .needs = TRAIT_ROOT),
	REGISTER("RootSta", 0x20, 4, RO, .fields = root_status, .needs = TRAIT_ROOT),
	REGISTER("DevCap2", 0x24, 4, RO, .fields = device_capabilities2, .alias = "AtomicOpsCap",
		 .needs = TRAIT_EXPRESS2),
	REGISTER("DevCtl2", 0x28, 2, .fields = device_control2, .alias = "AtomicOpsCtl",
		 .needs = TRAIT_EXPRESS2),
	REGISTER("DevSta2", 0x2a, 2, RO, .needs = TRAIT_EXPRESS2),
	REGISTER("LnkCap2", 0x2c, 4, RO, .fields = link_capabilities2,
		 .needs = TRAIT_EXPRESS2 | TRAIT_LINK),
	REGISTER("LnkCtl2", 0x30, 2, .fields = link_control2, .needs = TRAIT_EXPRESS2 | TRAIT_LINK),
	REGISTER("LnkSta2", 0x32, 2, RO, .fields = link_status2,
		 .needs = TRAIT_EXPRESS2 | TRAIT_LINK),
	{}
};
