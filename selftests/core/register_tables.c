// SPDX-License-Identifier: GPL-2.0-only
/* The register tables, against the kernel's header and against the names that were released. */
#include <kselftest_harness.h>

#include "core/released_names.h"
#include "lib/regs/register.h"

/* A register's offset in its capability, or a field's mask, or a macro that extracts the field */
#define AT(name, at)		{ name, .offset = (at) }
#define MASK(name, bits)	{ name, .mask = (bits) }
#define GET(name, macro)	{ name, .mask = BYTE_OF(macro, 0) | BYTE_OF(macro, 8) | \
					BYTE_OF(macro, 16) | BYTE_OF(macro, 24) }
#define BYTE_OF(macro, n)	(PAIR_OF(macro, n) | PAIR_OF(macro, (n) + 2) | \
				 PAIR_OF(macro, (n) + 4) | PAIR_OF(macro, (n) + 6))
#define PAIR_OF(macro, n)	((macro(1U << (n)) ? 1U << (n) : 0) | \
				 (macro(2U << (n)) ? 2U << (n) : 0))

/* Newer headers have more. */
static const struct {
	const char *name;
	unsigned int offset;
	u32 mask;
} facts[] = {
	AT("PM.Flags", PCI_PM_PMC), MASK("PM.Flags.Version", PCI_PM_CAP_VER_MASK),
	MASK("PM.Flags.AuxCurrent", PCI_PM_CAP_AUX_POWER),
	MASK("PM.Flags.PME-D3cold", PCI_PM_CAP_PME_D3cold),
	AT("PM.Status", PCI_PM_CTRL), MASK("PM.Status.State", PCI_PM_CTRL_STATE_MASK),
	MASK("PM.Status.DSel", PCI_PM_CTRL_DATA_SEL_MASK),
	MASK("PM.Status.PME", PCI_PM_CTRL_PME_STATUS),
	AT("PM.Bridge", PCI_PM_PPB_EXTENSIONS), MASK("PM.Bridge.B2", PCI_PM_PPB_B2_B3),
	MASK("PM.Bridge.PM", PCI_PM_BPCC_ENABLE),
	AT("CB_BRIDGE_CONTROL", PCI_CB_BRIDGE_CONTROL),
	MASK("CB_BRIDGE_CONTROL.Reset", PCI_CB_BRIDGE_CTL_CB_RESET),
	MASK("CB_BRIDGE_CONTROL.16bInt", PCI_CB_BRIDGE_CTL_16BIT_INT),
	MASK("CB_BRIDGE_CONTROL.PrefetchMem0", PCI_CB_BRIDGE_CTL_PREFETCH_MEM0),
	MASK("CB_BRIDGE_CONTROL.PrefetchMem1", PCI_CB_BRIDGE_CTL_PREFETCH_MEM1),
	MASK("CB_BRIDGE_CONTROL.PostWrite", PCI_CB_BRIDGE_CTL_POST_WRITES),
	AT("AGP.Version", PCI_AGP_VERSION),
	AT("AGP.Status", PCI_AGP_STATUS), MASK("AGP.Status.RQ", PCI_AGP_STATUS_RQ_MASK),
	MASK("AGP.Status.SBA", PCI_AGP_STATUS_SBA), MASK("AGP.Status.64bit", PCI_AGP_STATUS_64BIT),
	MASK("AGP.Status.FW", PCI_AGP_STATUS_FW),
	AT("AGP.Command", PCI_AGP_COMMAND), MASK("AGP.Command.RQ", PCI_AGP_COMMAND_RQ_MASK),
	MASK("AGP.Command.SBA", PCI_AGP_COMMAND_SBA), MASK("AGP.Command.AGP", PCI_AGP_COMMAND_AGP),
	AT("VPD.Control", PCI_VPD_ADDR), MASK("VPD.Control.Address", PCI_VPD_ADDR_MASK),
	MASK("VPD.Control.F", PCI_VPD_ADDR_F),
	AT("VPD.Data", PCI_VPD_DATA),
	AT("SlotID.Expansion", PCI_SID_ESR), MASK("SlotID.Expansion.Slots", PCI_SID_ESR_NSLOTS),
	MASK("SlotID.Expansion.First", PCI_SID_ESR_FIC),
	AT("SlotID.Chassis", PCI_SID_CHASSIS_NR),
	AT("MSI.Control", PCI_MSI_FLAGS), MASK("MSI.Control.Enable", PCI_MSI_FLAGS_ENABLE),
	MASK("MSI.Control.MaxCount", PCI_MSI_FLAGS_QMASK),
	MASK("MSI.Control.Count", PCI_MSI_FLAGS_QSIZE),
	AT("MSI-X.Control", PCI_MSIX_FLAGS), MASK("MSI-X.Control.TableSize", PCI_MSIX_FLAGS_QSIZE),
	MASK("MSI-X.Control.Masked", PCI_MSIX_FLAGS_MASKALL),
	AT("MSI-X.Table", PCI_MSIX_TABLE), MASK("MSI-X.Table.BAR", PCI_MSIX_TABLE_BIR),
	MASK("MSI-X.Table.QWords", PCI_MSIX_TABLE_OFFSET),
	AT("AFCap", PCI_AF_CAP), MASK("AFCap.TP", PCI_AF_CAP_TP), MASK("AFCap.FLR", PCI_AF_CAP_FLR),
	AT("AFCtrl", PCI_AF_CTRL), MASK("AFCtrl.FLR", PCI_AF_CTRL_FLR),
	AT("AFStatus", PCI_AF_STATUS), MASK("AFStatus.TP", PCI_AF_STATUS_TP),
	AT("EA.Cap", PCI_EA_NUM_ENT), MASK("EA.Cap.NumEntries", PCI_EA_NUM_ENT_MASK),
	MASK("EA.Entry.EntrySize", PCI_EA_ES), MASK("EA.Entry.BEI", PCI_EA_BEI),
	MASK("EA.Entry.PrimaryProperties", PCI_EA_PP),
	MASK("EA.Entry.SecondaryProperties", PCI_EA_SP), MASK("EA.Entry.Writable", PCI_EA_WRITABLE),
	MASK("EA.Entry.Enable", PCI_EA_ENABLE),
	AT("EA.Base", PCI_EA_BASE), MASK("EA.Base.64bit", PCI_EA_IS_64),
	MASK("EA.Base.DWords", PCI_EA_FIELD_MASK),
	AT("EA.MaxOffset", PCI_EA_MAX_OFFSET),
	AT("PCI-X.Command", PCI_X_CMD), MASK("PCI-X.Command.DPERE", PCI_X_CMD_DPERR_E),
	MASK("PCI-X.Command.ERO", PCI_X_CMD_ERO), MASK("PCI-X.Command.RBC", PCI_X_CMD_MAX_READ),
	MASK("PCI-X.Command.OST", PCI_X_CMD_MAX_SPLIT),
	AT("PCI-X.Status", PCI_X_STATUS), MASK("PCI-X.Status.Bus", PCI_X_STATUS_BUS),
	MASK("PCI-X.Status.SCD", PCI_X_STATUS_SPL_DISC),
	MASK("PCI-X.Status.USC", PCI_X_STATUS_UNX_SPL),
	MASK("PCI-X.Status.DC", PCI_X_STATUS_COMPLEX),
	MASK("PCI-X.Status.DMMRBC", PCI_X_STATUS_MAX_READ),
	MASK("PCI-X.Status.DMOST", PCI_X_STATUS_MAX_SPLIT),
	MASK("PCI-X.Status.DMCRS", PCI_X_STATUS_MAX_CUM),
	MASK("PCI-X.Status.RSCEM", PCI_X_STATUS_SPL_ERR),
	MASK("PCI-X.Status.533MHz", PCI_X_STATUS_533MHZ),
	AT("PCI-X-Bridge.SecondaryStatus", PCI_X_BRIDGE_SSTATUS),
	MASK("PCI-X-Bridge.SecondaryStatus.133MHz", PCI_X_SSTATUS_133MHZ),
	AT("PCI-X-Bridge.Status", PCI_X_BRIDGE_STATUS),
	AT("SSVID.Vendor", PCI_SSVID_VENDOR_ID),
	AT("SSVID.Device", PCI_SSVID_DEVICE_ID),
	AT("SATA.Location", PCI_SATA_REGS), MASK("SATA.Location.BAR", PCI_SATA_REGS_MASK),
	AT("HT-MSI.Command", HT_MSI_FLAGS), MASK("HT-MSI.Command.Enable", HT_MSI_FLAGS_ENABLE),
	MASK("HT-MSI.Command.Fixed", HT_MSI_FLAGS_FIXED),
	AT("DevCap", PCI_EXP_DEVCAP), MASK("DevCap.MaxPayload", PCI_EXP_DEVCAP_PAYLOAD),
	MASK("DevCap.SlotPowerLimit", PCI_EXP_DEVCAP_PWR_VAL),
	MASK("DevCap.SlotPowerScale", PCI_EXP_DEVCAP_PWR_SCL),
	AT("LnkCtl", PCI_EXP_LNKCTL), MASK("LnkCtl.ASPM", PCI_EXP_LNKCTL_ASPMC),
	MASK("LnkCtl.Retrain", PCI_EXP_LNKCTL_RL),
	AT("SltCap", PCI_EXP_SLTCAP), MASK("SltCap.PowerLimit", PCI_EXP_SLTCAP_SPLV),
	MASK("SltCap.PowerScale", PCI_EXP_SLTCAP_SPLS),
	AT("DevCap2", PCI_EXP_DEVCAP2), MASK("DevCap2.OBFF", PCI_EXP_DEVCAP2_OBFF_MASK),
	AT("LnkCtl2", PCI_EXP_LNKCTL2), MASK("LnkCtl2.TargetSpeed", PCI_EXP_LNKCTL2_TLS),
	MASK("LnkCtl2.TransmitMargin", PCI_EXP_LNKCTL2_TX_MARGIN),
	AT("RCiEPBitmap", PCI_RCEC_RCIEP_BITMAP),
	AT("AssociatedBusNumbers", PCI_RCEC_BUSN),
	GET("AssociatedBusNumbers.Next", PCI_RCEC_BUSN_NEXT),
	GET("AssociatedBusNumbers.Last", PCI_RCEC_BUSN_LAST),
	AT("VSEC.Header", PCI_VNDR_HEADER), GET("VSEC.Header.ID", PCI_VNDR_HEADER_ID),
	GET("VSEC.Header.Rev", PCI_VNDR_HEADER_REV), GET("VSEC.Header.Len", PCI_VNDR_HEADER_LEN),
	AT("DVSEC.Header", PCI_DVSEC_HEADER1),
	AT("DVSEC.ID", PCI_DVSEC_HEADER2),
	AT("ARICap", PCI_ARI_CAP), MASK("ARICap.MFVC", PCI_ARI_CAP_MFVC),
	MASK("ARICap.ACS", PCI_ARI_CAP_ACS), GET("ARICap.NextFunction", PCI_ARI_CAP_NFN),
	AT("ARICtl", PCI_ARI_CTRL), MASK("ARICtl.MFVC", PCI_ARI_CTRL_MFVC),
	MASK("ARICtl.ACS", PCI_ARI_CTRL_ACS), GET("ARICtl.FunctionGroup", PCI_ARI_CTRL_FG),
	AT("ATSCap", PCI_ATS_CAP), GET("ATSCap.InvalidateQueueDepth", PCI_ATS_CAP_QDEP),
	MASK("ATSCap.PageAligned", PCI_ATS_CAP_PAGE_ALIGNED),
	AT("ATSCtl", PCI_ATS_CTRL), MASK("ATSCtl.Enable", PCI_ATS_CTRL_ENABLE),
	GET("ATSCtl.STU", PCI_ATS_CTRL_STU),
	AT("PRICtl", PCI_PRI_CTRL), MASK("PRICtl.Enable", PCI_PRI_CTRL_ENABLE),
	MASK("PRICtl.Reset", PCI_PRI_CTRL_RESET),
	AT("PRISta", PCI_PRI_STATUS), MASK("PRISta.RF", PCI_PRI_STATUS_RF),
	MASK("PRISta.UPRGI", PCI_PRI_STATUS_UPRGI), MASK("PRISta.Stopped", PCI_PRI_STATUS_STOPPED),
	MASK("PRISta.PASID", PCI_PRI_STATUS_PASID),
	AT("PageRequestCapacity", PCI_PRI_MAX_REQ),
	AT("PageRequestAllocation", PCI_PRI_ALLOC_REQ),
	AT("PASIDCap", PCI_PASID_CAP), MASK("PASIDCap.Exec", PCI_PASID_CAP_EXEC),
	MASK("PASIDCap.Priv", PCI_PASID_CAP_PRIV),
	AT("PASIDCtl", PCI_PASID_CTRL), MASK("PASIDCtl.Enable", PCI_PASID_CTRL_ENABLE),
	MASK("PASIDCtl.Exec", PCI_PASID_CTRL_EXEC), MASK("PASIDCtl.Priv", PCI_PASID_CTRL_PRIV),
	AT("IOVCap", PCI_SRIOV_CAP), MASK("IOVCap.Migration", PCI_SRIOV_CAP_VFM),
	GET("IOVCap.IntMsg", PCI_SRIOV_CAP_INTR),
	AT("IOVCtl", PCI_SRIOV_CTRL), MASK("IOVCtl.Enable", PCI_SRIOV_CTRL_VFE),
	MASK("IOVCtl.Migration", PCI_SRIOV_CTRL_VFM), MASK("IOVCtl.Interrupt", PCI_SRIOV_CTRL_INTR),
	MASK("IOVCtl.MSE", PCI_SRIOV_CTRL_MSE), MASK("IOVCtl.ARIHierarchy", PCI_SRIOV_CTRL_ARI),
	AT("IOVSta", PCI_SRIOV_STATUS), MASK("IOVSta.Migration", PCI_SRIOV_STATUS_VFM),
	AT("InitialVFs", PCI_SRIOV_INITIAL_VF),
	AT("TotalVFs", PCI_SRIOV_TOTAL_VF),
	AT("NumVFs", PCI_SRIOV_NUM_VF),
	AT("FunctionDependencyLink", PCI_SRIOV_FUNC_LINK),
	AT("VFOffset", PCI_SRIOV_VF_OFFSET),
	AT("VFStride", PCI_SRIOV_VF_STRIDE),
	AT("VFDeviceID", PCI_SRIOV_VF_DID),
	AT("SupportedPageSize", PCI_SRIOV_SUP_PGSIZE),
	AT("SystemPageSize", PCI_SRIOV_SYS_PGSIZE),
	AT("VF_BAR0", PCI_SRIOV_BAR),
	AT("VFMigration", PCI_SRIOV_VFM), GET("VFMigration.BIR", PCI_SRIOV_VFM_BIR),
	AT("MaxSnoopLatency", PCI_LTR_MAX_SNOOP_LAT),
	MASK("MaxSnoopLatency.Value", PCI_LTR_VALUE_MASK),
	MASK("MaxSnoopLatency.Scale", PCI_LTR_SCALE_MASK),
	AT("MaxNoSnoopLatency", PCI_LTR_MAX_NOSNOOP_LAT),
	AT("ACSCap", PCI_ACS_CAP), MASK("ACSCap.SrcValid", PCI_ACS_SV),
	MASK("ACSCap.TransBlk", PCI_ACS_TB), MASK("ACSCap.ReqRedir", PCI_ACS_RR),
	MASK("ACSCap.CmpltRedir", PCI_ACS_CR), MASK("ACSCap.UpstreamFwd", PCI_ACS_UF),
	MASK("ACSCap.EgressCtrl", PCI_ACS_EC), MASK("ACSCap.DirectTrans", PCI_ACS_DT),
	AT("ACSCtl", PCI_ACS_CTRL), MASK("ACSCtl.SrcValid", PCI_ACS_SV),
	MASK("ACSCtl.DirectTrans", PCI_ACS_DT),
	AT("ReBAR.Supported", PCI_REBAR_CAP),
	AT("ReBAR.Control", PCI_REBAR_CTRL), MASK("ReBAR.Control.BAR", PCI_REBAR_CTRL_BAR_IDX),
	MASK("ReBAR.Control.Count", PCI_REBAR_CTRL_NBAR_MASK),
	AT("TPHCap", PCI_TPH_CAP), MASK("TPHCap.SteeringTable", PCI_TPH_CAP_LOC_MASK),
	MASK("TPHCap.TableSize", PCI_TPH_CAP_ST_MASK),
	AT("DpcCap", PCI_EXP_DPC_CAP), MASK("DpcCap.IntMsg", PCI_EXP_DPC_IRQ),
	MASK("DpcCap.RPExt", PCI_EXP_DPC_CAP_RP_EXT),
	MASK("DpcCap.RPPIOLog", PCI_EXP_DPC_RP_PIO_LOG_SIZE),
	AT("DpcCtl", PCI_EXP_DPC_CTL), MASK("DpcCtl.INT", PCI_EXP_DPC_CTL_INT_EN),
	AT("DpcSta", PCI_EXP_DPC_STATUS), MASK("DpcSta.Reason", PCI_EXP_DPC_STATUS_TRIGGER_RSN),
	MASK("DpcSta.TriggerExt", PCI_EXP_DPC_STATUS_TRIGGER_RSN_EXT),
	AT("RPPIOSta", PCI_EXP_DPC_RP_PIO_STATUS),
	AT("RPPIOMsk", PCI_EXP_DPC_RP_PIO_MASK),
	AT("RPPIOSvrt", PCI_EXP_DPC_RP_PIO_SEVERITY),
	AT("RPPIOSysErr", PCI_EXP_DPC_RP_PIO_SYSERROR),
	AT("RPPIOException", PCI_EXP_DPC_RP_PIO_EXCEPTION),
	AT("RPPIOHeaderLog", PCI_EXP_DPC_RP_PIO_HEADER_LOG),
	AT("RPPIOImpSpecLog", PCI_EXP_DPC_RP_PIO_IMPSPEC_LOG),
	AT("RPPIOPrefixLog", PCI_EXP_DPC_RP_PIO_TLPPREFIX_LOG),
	AT("PTMCap", PCI_PTM_CAP), MASK("PTMCap.Requester", PCI_PTM_CAP_REQ),
	MASK("PTMCap.Root", PCI_PTM_CAP_ROOT),
	MASK("PTMCap.ClockGranularity", PCI_PTM_GRANULARITY_MASK),
	AT("PTMControl", PCI_PTM_CTRL), MASK("PTMControl.Enabled", PCI_PTM_CTRL_ENABLE),
	MASK("PTMControl.RootSelected", PCI_PTM_CTRL_ROOT),
	AT("L1SubCap", PCI_L1SS_CAP), MASK("L1SubCap.PCI-PM_L1.2", PCI_L1SS_CAP_PCIPM_L1_2),
	MASK("L1SubCap.PCI-PM_L1.1", PCI_L1SS_CAP_PCIPM_L1_1),
	MASK("L1SubCap.ASPM_L1.2", PCI_L1SS_CAP_ASPM_L1_2),
	MASK("L1SubCap.ASPM_L1.1", PCI_L1SS_CAP_ASPM_L1_1),
	MASK("L1SubCap.L1_PM_Substates", PCI_L1SS_CAP_L1_PM_SS),
	MASK("L1SubCap.PortCommonModeRestoreTime", PCI_L1SS_CAP_CM_RESTORE_TIME),
	MASK("L1SubCap.PortTPowerOnScale", PCI_L1SS_CAP_P_PWR_ON_SCALE),
	MASK("L1SubCap.PortTPowerOnTime", PCI_L1SS_CAP_P_PWR_ON_VALUE),
	AT("L1SubCtl1", PCI_L1SS_CTL1), MASK("L1SubCtl1.ASPM_L1.2", PCI_L1SS_CTL1_ASPM_L1_2),
	MASK("L1SubCtl1.T_CommonMode", PCI_L1SS_CTL1_CM_RESTORE_TIME),
	MASK("L1SubCtl1.LTR1.2_Threshold", PCI_L1SS_CTL1_LTR_L12_TH_VALUE),
	MASK("L1SubCtl1.LTR1.2_Scale", PCI_L1SS_CTL1_LTR_L12_TH_SCALE),
	AT("L1SubCtl2", PCI_L1SS_CTL2),
	AT("DLFCap", PCI_DLF_CAP), MASK("DLFCap.ExchangeEnable", PCI_DLF_EXCHANGE_ENABLE),
	AT("Phy16LaneEq", PCI_PL_16GT_LE_CTRL),
	MASK("Phy16LaneEq.DownstreamTxPreset", PCI_PL_16GT_LE_CTRL_DSP_TX_PRESET_MASK),
	MASK("Phy16LaneEq.UpstreamTxPreset", PCI_PL_16GT_LE_CTRL_USP_TX_PRESET_MASK),
#ifdef PCI_DOE_CAP
	AT("DOECap", PCI_DOE_CAP), MASK("DOECap.IntSup", PCI_DOE_CAP_INT_SUP),
	MASK("DOECap.IntMsg", PCI_DOE_CAP_INT_MSG_NUM),
	AT("DOECtl", PCI_DOE_CTRL), MASK("DOECtl.Abort", PCI_DOE_CTRL_ABORT),
	MASK("DOECtl.IntEn", PCI_DOE_CTRL_INT_EN), MASK("DOECtl.Go", PCI_DOE_CTRL_GO),
	AT("DOESta", PCI_DOE_STATUS), MASK("DOESta.Busy", PCI_DOE_STATUS_BUSY),
	MASK("DOESta.IntSta", PCI_DOE_STATUS_INT_STATUS),
	MASK("DOESta.Error", PCI_DOE_STATUS_ERROR),
	MASK("DOESta.ObjectReady", PCI_DOE_STATUS_DATA_OBJECT_READY),
#endif
#ifdef PCI_TPH_CTRL
	MASK("TPHCap.NoST", PCI_TPH_CAP_ST_NS), MASK("TPHCap.InterruptVector", PCI_TPH_CAP_ST_IV),
	MASK("TPHCap.DeviceSpecific", PCI_TPH_CAP_ST_DS),
	MASK("TPHCap.ExtendedRequester", PCI_TPH_CAP_EXT_TPH),
	AT("TPHCtl", PCI_TPH_CTRL), MASK("TPHCtl.Mode", PCI_TPH_CTRL_MODE_SEL_MASK),
	MASK("TPHCtl.Enable", PCI_TPH_CTRL_REQ_EN_MASK),
#endif
#ifdef PCI_IDE_CAP
	AT("LaneEq", PCI_SECPCI_LE_CTRL),
	AT("Phy32LaneEq", PCI_PL_32GT_LE_CTRL),
	AT("DevCap3", PCI_DEV3_CAP),
	AT("DevCtl3", PCI_DEV3_CTL),
	AT("DevSta3", PCI_DEV3_STA), MASK("DevSta3.SegmentCaptured", PCI_DEV3_STA_SEGMENT),
	AT("IDECap", PCI_IDE_CAP), MASK("IDECap.Lnk", PCI_IDE_CAP_LINK),
	MASK("IDECap.Sel", PCI_IDE_CAP_SELECTIVE), MASK("IDECap.SelCfg", PCI_IDE_CAP_SEL_CFG),
	MASK("IDECap.Alg", PCI_IDE_CAP_ALG), MASK("IDECap.TCs", PCI_IDE_CAP_LINK_TC_NUM),
	MASK("IDECap.Streams", PCI_IDE_CAP_SEL_NUM), MASK("IDECap.TeeLim", PCI_IDE_CAP_TEE_LIMITED),
	AT("IDECtl", PCI_IDE_CTL), MASK("IDECtl.FTEn", PCI_IDE_CTL_FLOWTHROUGH_IDE),
	AT("LinkIDE.Ctl", PCI_IDE_LINK_CTL_0), MASK("LinkIDE.Ctl.PCRC", PCI_IDE_LINK_CTL_PCRC_EN),
	MASK("LinkIDE.Ctl.HdrEnc", PCI_IDE_LINK_CTL_PART_ENC),
	MASK("LinkIDE.Ctl.TC", PCI_IDE_LINK_CTL_TC), MASK("LinkIDE.Ctl.ID", PCI_IDE_LINK_CTL_ID),
	AT("LinkIDE.Sta", PCI_IDE_LINK_STS_0), MASK("LinkIDE.Sta.Status", PCI_IDE_LINK_STS_STATE),
	MASK("LinkIDE.Sta.RecvChkFail", PCI_IDE_LINK_STS_IDE_FAIL),
	AT("SelectiveIDE.Ctl", PCI_IDE_SEL_CTL),
	MASK("SelectiveIDE.Ctl.CFG", PCI_IDE_SEL_CTL_CFG_EN),
	MASK("SelectiveIDE.Ctl.Default", PCI_IDE_SEL_CTL_DEFAULT),
	MASK("SelectiveIDE.Ctl.TeeLim", PCI_IDE_SEL_CTL_TEE_LIMITED),
	AT("SelectiveIDE.RIDLimit", PCI_IDE_SEL_RID_1),
	MASK("SelectiveIDE.RIDLimit.Limit", PCI_IDE_SEL_RID_1_LIMIT),
	AT("SelectiveIDE.RID", PCI_IDE_SEL_RID_2),
	MASK("SelectiveIDE.RID.Base", PCI_IDE_SEL_RID_2_BASE),
	MASK("SelectiveIDE.RID.SegBase", PCI_IDE_SEL_RID_2_SEG),
	MASK("IDEAddress.Range.Base", PCI_IDE_SEL_ADDR_1_BASE_LOW),
	MASK("IDEAddress.Range.Limit", PCI_IDE_SEL_ADDR_1_LIMIT_LOW),
#endif
#ifdef PCI_DVSEC_CXL_CAP
	AT("CXLCap", PCI_DVSEC_CXL_CAP), MASK("CXLCap.Mem", PCI_DVSEC_CXL_MEM_CAPABLE),
	MASK("CXLCap.HDMCount", PCI_DVSEC_CXL_HDM_COUNT),
	AT("CXLCtl", PCI_DVSEC_CXL_CTRL), MASK("CXLCtl.Mem", PCI_DVSEC_CXL_MEM_ENABLE),
	MASK("Range1.Active", PCI_DVSEC_CXL_MEM_ACTIVE),
	MASK("Range1.Timeout", PCI_DVSEC_CXL_MEM_ACTIVE_TIMEOUT),
	MASK("Range1.Size", PCI_DVSEC_CXL_MEM_SIZE_LOW),
	AT("CXLPortCtl", PCI_DVSEC_CXL_PORT_CTL),
	MASK("CXLPortCtl.UnmaskSBR", PCI_DVSEC_CXL_PORT_CTL_UNMASK_SBR),
#endif
};

TEST(offsets_and_masks_are_those_of_linux)
{
	struct register_ref ref[2];

	for (size_t i = 0; i < ARRAY_SIZE(facts); i++) {
		ASSERT_EQ(tc_register_lookup(NULL, facts[i].name, ref), 1)
			TH_LOG("%s", facts[i].name);
		EXPECT_EQ(ref->field ? tc_field_mask(ref->field) :
				       ref->block->base + ref->reg->offset,
			  ref->field ? facts[i].mask : facts[i].offset)
			TH_LOG("%s", facts[i].name);
	}
}

TEST(released_names_keep_their_meaning)
{
	struct register_ref whole[2], ref[2];
	char row[128], *rest, *name;

	for (size_t i = 0; i < ARRAY_SIZE(released_names); i++) {
		scnprintf(row, sizeof(row), "%s", released_names[i]);
		rest = row;
		ASSERT_EQ(tc_register_lookup(NULL, strsep(&rest, " "), whole), 1)
			TH_LOG("%s", row);
		while ((name = strsep(&rest, " "))) {
			ASSERT_EQ(tc_register_lookup(NULL, name, ref), 1)
				TH_LOG("%s", name);
			EXPECT_TRUE(ref->block == whole->block && ref->reg == whole->reg)
				TH_LOG("%s", name);
		}
	}
}

/* A user's script may have any of these, and each must lead to what has it. */
TEST(each_register_is_found_by_the_name_that_is_printed)
{
	char name[REGISTER_NAME_SIZE];
	struct register_ref ref[2];

	for_each_block(block) {
		for_each_register(reg, block) {
			tc_register_ref_name(&(struct register_ref){ block, reg }, name);
			ASSERT_EQ(tc_register_lookup(NULL, name, ref), 1)
				TH_LOG("%s", name);
			EXPECT_EQ(ref->block, block);
			EXPECT_STREQ(ref->reg->name, reg->name);
		}
	}
}

TEST(a_capability_has_several_names)
{
	static const char *const names[] = { "ACS", "acs", "ECAP_ACS", "ECAPd", "000d", "0x00d" };
	struct tlpcraft_error error;
	u32 id;

	for (size_t i = 0; i < ARRAY_SIZE(names); i++) {
		ASSERT_EQ(tc_capability_by_name(names[i], &id, &error), 0);
		EXPECT_EQ(id, ECAP(PCI_EXT_CAP_ID_ACS));
	}
	ASSERT_EQ(tc_capability_by_name("0d", &id, &error), 0);
	EXPECT_EQ(id, PCI_CAP_ID_SSVID);
	ASSERT_EQ(tc_capability_by_name("ACX", &id, &error), -EINVAL);
	EXPECT_NE(strstr(error.fix, "ACS"), NULL);
}

TEST_HARNESS_MAIN
