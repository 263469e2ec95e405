# SPDX-License-Identifier: GPL-2.0-only
#
# For "sed -E": puts the text of "lspci -vvvnD", of 3.9 to 3.15, into the words of fields.awk.
# "Flag+" and "Name=7" need no rule. Nothing is left unchecked but for the exceptions here.

# --- Exceptions: no register holds these.
# lspci works them out from numbers that are checked.
s/ \[size=[^]]*\]//
s/ \(([0-9]+|-[0-9]+) bytes\)//
s/ \[(disabled|virtual)\]//g
s/^\t\t\tAddr:\t..:..\..  CfgSpace=/\t\t\tAddr:\t/
s/^\t\t(\[[0-9a-f]+\])((Link|Selective)IDE#)/\t\t\2/
/Port Arbitration Table/d
# They are titles, or lspci's own remarks.
/^\t\t(PCIe DVSEC|Non-CXL Function|CXL Extensions|GPF DVSEC|Register Locator|MLD DVSEC)/d
/^\t\t(!!!|<|Unknown ID|Reserved time scale)/d
# Vital Product Data can only be read by writing to the function.
/^\t\t(No end tag|Not readable|Unknown (small|large))/d

# --- Exceptions: the specification reserves the encoding, so it has no meaning here.
s/\?\?[0-9]*[-+]?//g
s/[A-Za-z]+=(\?[0-9]?|\[[0-9a-f]\]|'reserved'|reserved|\(null\))?([ \t]|$)/ /g
s/(MaxPayload|MaxReadReq) (8192|16384) bytes//g
/^\t\tLink Frequency( [01])?: \[.\]/d
s/current size: <unknown>//

# --- Exceptions: lspci is wrong, by the specification and by its own comments.
# Its masks for these CXL bits are 3, 4, 5 and 0xa, which are bit numbers or an offset.
s/(InitRst|RstMemClrEn|DesiredVolatileHDMStateAfterHotReset|HotReset[A-Za-z]*)[-+]//g
s/CXLPortSta:\tPMComplete[-+]//
# In a dump, it takes the upper half of a 64-bit BAR for another BAR without an address.
/^\t+Region .*<unassigned>/d
# Its mask for DOE's Error is 3 in version 3.9.
/DOESta/s/Error[-+]//
# It reads only the lower half of these.
s/FuncMap ([0-7]): 0000(....)/\/FuncMap\1=0x\2:0xffff/
/Link Frequency Capability/s/ 1\.4GHz.*//
# It prints a link stream's En again as PCRC, and four reserved bits as part of EltType.
/LinkIDE#[0-9]+ Ctl/s/PCRC[-+]//
s/EltType=[^CEI].*//

# --- Exceptions: several values and scales make the same watts or bytes, which tlpcraft leaves apart.
s/(Slot)?PowerLimit >?[0-9.]+W//
s/Cache Size: .*//
# An encoding that lspci spells out in several numbers. lspci-text.sh reads these back.
s/Transmit Margin: [^,]*,//
s/Compliance (Preset\/)?De-emphasis: .*//

# --- The header
/^[0-9a-f]/ {
	s/ (....): (....):(....)/ \/CLASS_DEVICE=0x\1 \/VENDOR_ID=0x\2 \/DEVICE_ID=0x\3/
	s/\(rev (..)\)/\/REVISION=0x\1/
	s/\(prog-if (..).*/\/CLASS_PROG=0x\1/
	h
}
# lspci gives a bridge the IDs from its capability, and a CardBus bridge those from its header.
/^\tSubsystem:/ {
	G
	/CLASS_DEVICE=0x0607/s/Subsystem: (....):(....)/\/CB_SUBSYSTEM_VENDOR_ID=0x\1 \/CB_SUBSYSTEM_ID=0x\2/
	/CLASS_DEVICE=0x0604/d
	s/Subsystem: (....):(....)/\/SUBSYSTEM_VENDOR_ID=0x\1 \/SUBSYSTEM_ID=0x\2/
	s/\n.*//
}
/^\t(Expansion ROM|Bus:|Secondary status|Region)/ {
	G
	/CLASS_DEVICE=0x0604/s/Expansion ROM at /BRIDGE_&/
	/CLASS_DEVICE=0x0607/s/Region 0: Memory at (.{8}).*/\/CB_CARDBUS_BASE=0x\1/
	/CLASS_DEVICE=0x0607/s/Secondary status:/[CB_SEC_STATUS]/
	/CLASS_DEVICE=0x0607/s/primary=(..), secondary=(..), subordinate=(..), sec-latency/\/CB_BUS_NUMBER=0x\1 \/CB_CARDBUS_NUMBER=0x\2 \/CB_SUBORDINATE_BUS=0x\3 \/CB_CARDBUS_LATENCY/
	s/\n.*//
}
s/^\tSecondary status:/[SEC_STATUS]/
s/^\tBridgeCtl:(.*16bInt)/[CB_BRIDGE_CONTROL]\1/
s/^\t(Control|Status|BridgeCtl):/[\1]/
s/^\tLatency: /\/LATENCY_TIMER=/
s/([0-9]+)ns min/\/MIN_GNT=\1\/250/
s/([0-9]+)ns max/\/MAX_LAT=\1\/250/
s/Cache Line Size: ([0-9]+) bytes/\/CACHE_LINE_SIZE=\1\/4/
s/^\tInterrupts?: pin \?/pin none/
s/^\tInterrupts?: pin ([A-D])/pin INT\1/
s/^pin (.*) routed to IRQ /\/INTERRUPT_PIN.Pin=\1 \/INTERRUPT_LINE=/
s/^\tBIST result: /\/BIST.Code=0x/
s/primary=(..), secondary=(..), subordinate=(..), sec-latency/\/PRIMARY_BUS=0x\1 \/SECONDARY_BUS=0x\2 \/SUBORDINATE_BUS=0x\3 \/SEC_LATENCY_TIMER/
s/(BRIDGE_)?Expansion ROM at ([0-9a-f]+)/\/\1ROM_ADDRESS=0x\2:0xfffff800/
s/^\tRegion (.): /\/BASE_ADDRESS_\1 /
s/^\t\tRegion (.): /\/VF_BAR\1 /
/^\/(BASE_ADDRESS_|VF_BAR)/ {
	s/^([^ ]*) I\/O ports at ([0-9a-f]+)/\1=0x\2:0xfffffffc \1=0x1:0x1/
	s/^([^0-9]*)([0-5]) Memory at ([0-9a-f]+)([0-9a-f]{8}) /& \1\2NEXT=0x\3 /
	s/^([^ ]*) Memory at [0-9a-f]*([0-9a-f]{8}) /\1 \1=0x\2:0xfffffff0 /
	s/^([^ ]*) Memory at ([0-9a-f]+) /\1 \1=0x\2:0xfffffff0 /
	s/^([^ =]*) (.*)64-bit/\1 \2\1=0x4:0x6/
	s/^([^ =]*) (.*)32-bit/\1 \2\1=0x0:0x6/
	s/^([^ =]*) (.*)non-prefetchable/\2\1=0x0:0x8/
	s/^([^ =]*) (.*)prefetchable/\2\1=0x8:0x8/
	s/4NEXT/5/; s/3NEXT/4/; s/2NEXT/3/; s/1NEXT/2/; s/0NEXT/1/
}
/^\tI\/O behind bridge/ {
	s/: (....)(.)000-(....)(.)fff(.*)\[32-bit\]/: \2000-\4fff \/IO_BASE_UPPER16=0x\1 \/IO_LIMIT_UPPER16=0x\3 \/IO_BASE=0x1:0xf/
	s/: (.)000-(.)fff/ \/IO_BASE=0x\10:0xf0 \/IO_LIMIT=0x\20:0xf0/
	s/\[16-bit\]/\/IO_BASE=0x0:0xf/
}
s/^\tMemory behind bridge: (...)00000-(...)fffff.*/\/MEMORY_BASE=0x\10:0xfff0 \/MEMORY_LIMIT=0x\20:0xfff0/
/^\tPrefetchable memory behind bridge:/ {
	s/: (.{8})(.{8})-(.{8})(.{8}) /: \2-\4 \/PREF_BASE_UPPER32=0x\1 \/PREF_LIMIT_UPPER32=0x\3 /
	s/: (...)00000-(...)fffff/ \/PREF_MEMORY_BASE=0x\10:0xfff0 \/PREF_MEMORY_LIMIT=0x\20:0xfff0/
	s/\[32-bit\]/\/PREF_MEMORY_BASE=0x0:0xf/
	s/\[64-bit\]/\/PREF_MEMORY_BASE=0x1:0xf/
}
s/^\tMemory window (.): (.{8})-(.{8})/\/CB_MEMORY_BASE_\1=0x\2 \/CB_MEMORY_LIMIT_\1=0x\3:0xfffff000/
s/^\tI\/O window (.): ....(....)-....(....)/\/CB_IO_BASE_\1=0x\2:0xfffc \/CB_IO_LIMIT_\1=0x\3:0xfffc/
s/^\t16-bit legacy interface ports at (....)/\/CB_LEGACY_MODE_BASE=0x\1:0xffff/

# --- Titles of capabilities. Each register is found by its name, which checks the offset too.
/^\tCapabilities:/ {
	s/^\tCapabilities: \[..\] Vendor Specific Information: Len=(..).*/{Vendor} \/Len=0x\1/
	s/^\tCapabilities: \[[^]]*\] //
	s/^Vendor Specific Information: VirtIO: <unknown>/{Vendor} {VirtIO}/
	s/^Vendor Specific Information: VirtIO: /{Vendor} {VirtIO} \/Structure.Type=/
	s/^Vendor Specific Information: ID=(....) (.*)Len=/{VSEC} [Header] ID=0x\1 \2Len=0x/
	s/^Designated Vendor-Specific: Vendor=(....) ID=(....)/{DVSEC} \/ID=0x\2 [Header] Vendor=0x\1/
	s/\/ID=0x(....)(.*): CXL/\/ID=0x\1\2 {CXL#\1}/
	s/^Power Management version /{PM} \/Flags.Version=/
	s/^MSI: (.*)Count=([0-9]+)\/([0-9]+)/{MSI} [Control] \1 Count=\2vectors MaxCount=\3vectors/
	s/=1vectors/=1vector/g
	s/(Max)?Count=(64|128)vectors//g
	s/^MSI-X: (.*)Count=([0-9]+)/{MSI-X} [Control] \1 TableSize=\2-1/
	s/^Express \(v([0-9]+)\)/{Exp} [ExpCap] Version=\1/
	s/ (Legacy Endpoint|Root Port|Upstream Port|Downstream Port)/ Type=`\1`/
	s/, MSI (..)$/ IntMsg=0x\1/
	s/^AGP version (.)\.(.)/{AGP} [Version] Major=0x\1 Minor=0x\2/
	s/^Slot ID: ([0-9]+) slots(.*)chassis /{SlotID} [Expansion] Slots=\1\2\/Chassis=0x/
	s/^Debug port: (.*)offset=/{Debug} [Location] \1Offset=0x/
	s/^Subsystem: (....):(....)/{SSVID} \/Vendor=0x\1 \/Device=0x\2/
	s/^SATA HBA v([0-9]+)\.([0-9]+)/{SATA} [Version] Major=\1 Minor=\2 [Location]/
	/SATA/s/ (BAR[0-5]|InCfgSpace)/ BAR=\1/
	/SATA/s/Offset=/Offset=0x/
	s/^Enhanced Allocation \(EA\):/{EA} [Cap]/
	s/, (secondary|subordinate)=/ \/\1=/g
	s/^Device Serial Number (..)-(..)-(..)-(..)-(..)-(..)-(..)-/{DSN} \/SerialNumberHigh=0x\1\2\3\4 \/SerialNumber=0x\5\6\7/
	s/^HyperTransport: MSI Mapping/{HT-MSI} [Command]/
	s/^HyperTransport: Revision ID: ([0-9]+)\./{HT-Revision} [RevisionID] Major=\1 Minor=/
	s/^HyperTransport: Slave.*/{HT-Primary}/
	s/^HyperTransport: Host.*/{HT-Secondary}/
	s/^PCI-X non-bridge.*/{PCI-X}/
	s/^PCI-X bridge.*/{PCI-X-Bridge}/
	s/^PCI Advanced Features/{AF}/
	s/^Advanced Error Reporting/{AER}/
	s/^Virtual Channel/{VC}/
	s/^Downstream Port Containment/{DPC}/
	s/^Access Control Services/{ACS}/
	s/^(Alternative Routing|Address Translation|Page Request|Process Address|Single Root).*\((.*)\)/{\2}/
	s/^Multicast/{Multicast}/
	s/^Latency Tolerance Reporting/{LTR}/
	s/^L1 PM Substates/{L1PM}/
	s/^Secondary PCI Express/{SecPCI}/
	s/^Precision Time Measurement/{PTM}/
	s/^Transaction Processing Hints/{TPH} [TPHCap]/
	s/^Physical Resizable BAR/{ReBAR#capability}/
	s/^Virtual Resizable BAR/{VF_ReBAR#capability}/
	s/^Physical Layer ([0-9]+)\.0 GT\/s/{Phy\1}/
	s/^Lane Margining.*/{LMR}/
	s/^Data Object Exchange/{DOE}/
	s/^Integrity & Data Encryption/{IDE}/
	s/^Device 3/{Dev3}/
	s/^Flit Logging/{FlitLog}/
	s/^Flit Error Injection/{FlitEi}/
	s/^MMIO Register Block Locator/{MRBL}/
	s/^Root Complex Link$/{RCLink}/
	s/^Root Complex Event Collector.*/{RCEC}/
	# lspci prints only the title or the ID of the others.
	/^\{/!d
}

# --- Parts of capabilities
s/^\t\t(VC[0-7]):\t/{\1} \t\t/
s/^\t\tLink[0-9]+:\t/{Link} \t\t/
s/^\t\t(Link|Selective)IDE#([0-9]+) RID#[0-9]+: (.*)/{IDEAddress} [Range] \3 ADDRESSES/
/ADDRESSES$/ {
	s/(Base|Limit)=([0-9a-f]+)/\1=00000000\2/g
	s/(Base|Limit)=([0-9a-f]*)([0-9a-f]{3})[0f]{5} /\1=0x\3 \/\1High=0x0\2 /g
	s/0x0+([0-9a-f])/0x\1/g
}
s/^\t\t(Link|Selective)IDE#([0-9]+) ([A-Za-z]+):/{\1IDE} @\2 [\3]/
s/^\t\tEntry ([0-9]+):/@\1 [Entry]/
s/^\t\tBlock([0-9]+): BIR: bar/@\1-1 [Block] BIR=/
s/^\t\tLocator([0-9]+): BIR: BAR/@\1 [Locator] BIR=/
/^@.* \[(Block|Locator)\]/ {
	s/ID: (MCAP|MDVS|Empty|CPMU|component|BAR virtualization|CXL device)/ID=`\1`/
	s/\[Block\](.*)offset: (.{8})/[Block]\1\/BlockOffsetHigh=0x\2 offset: /
	s/\[Locator\](.*)offset: (.{8})/[Locator]\1\/OffsetHigh=0x\2 offset: /
	s/offset: (....)0000/Offset=0x\1/
}
/^\t\tBAR [0-9]: / {
	s/^\t\tBAR (.):/NEXT [Control] BAR=\1/
	s/current size: /CurrentSize=/
	s/supported:/[Supported]/
	s/ (256TB|512TB|[0-9]+[PE]B)//g
	s/ ([0-9]+[MGT]B)/ \1+/g
}

# --- Registers that lspci prints as a phrase and a number
s/HeaderLog: (.{8}) (.{8}) (.{8}) /\/HeaderLog=0x\1 \/HeaderLog1=0x\2 \/HeaderLog2=0x\3 \/HeaderLog3=0x/
s/^\t\tAddress: ([0-9a-f]{8})([0-9a-f]{8})/\/AddressHigh=0x\1 \/Address=0x\2/
s/^\t\tMapping Address Base: (.{8})(.{8})/\/AddressHigh=0x\1 \/Address=0x\2:0xfff00000/
s/^\t\t\tAddr:\t(.{8})/\/AddrHigh=0x\1 \/Addr=0x/
s/^\t\t(Mcast[A-Za-z]*Vec): +(.{8})/\/\1High=0x\2 \/\1=0x/
s/(Mcast[A-Za-z]*BAR):(.*)BaseAddr (.{8})(.{8})/[\1]\2\/\1High=0x\3 \/\1=0x\4:0xfffff000/
s/\b(Address|Data|Masking|Pending|Source|Bus Number|Function Dependency Link|Page Request (Capacity|Allocation)|(Supported|System) Page Size):[ \t]([0-9a-f]{2,8})\b/\/`\1`=0x\4/g
s/Received FB \/`Data`/ReceivedFBData/
s/(Initial VFs|Total VFs|Number of VFs|VF offset|NumLogDevs): /\/`\1`=/g
s/VF Migration: offset: (........), BIR: (.)/\/VFMigration=0x\1:0xfffffff8 \/VFMigration.BIR=\2/
s/stride: /\/VFStride=/
s/Device ID: /\/VFDeviceID=0x/
s/\t\tMcastCtl:/ [McastCtl]/
s/^\t\tVector table:/[Table]/
/^(\[Table\]|\t\tPBA:)/s/^\t*\[?(Table|PBA)\]?:?(.*)offset=(.*)/[\1]\2\/\1=0x\3:0xfffffff8/
/^\t\tBAR=/s/(BAR|offset|size|multiplier)=/\/\1=0x/g
s/^\t\t(Max (no )?snoop latency): /[`\1`] Value~/
s/^\t\t(GPF Phase . (Timeout|Duration)): ([0-9]+)<\?>//
s/^\t\t(GPF Phase . (Timeout|Duration)): /[`\1`] Value~/
s/^\t\tGPF Phase 2 Power: ([0-9]+)mW/\/GPFPhase2Power=\1/
s/^\t\tAlternateBus:\t(..)-(..)$/\/AlternateBusBase=0x\1 \/AlternateBusLimit=0x\2/
s/^\t\tAlternateBus:\t(....)-/\/AlternateMemoryBase=0x\1 \/AlternateMemoryLimit=0x/
s/^\t\t(Range[12]): (.{8})(.).{7}-.*/\/\1BaseHigh=0x\2 \/\1Base.Base=0x\3 [\1]/
s/^\t\tLaneErrStat: 0/\/LaneErrStat=0x0:0xffff/
s/^\t\tLaneErrStat: LaneErr at lane:(.*)/BITS LaneErrStat 0xffff\1/
s/^\t\tRCiEPBitmap: (00000000 )?\[none\]/\/RCiEPBitmap=0/
s/^\t\tRCiEPBitmap: RCiEP at Device\(s\):(.*)/BITS RCiEPBitmap 0xffffffff\1/
s/^\t\tAssociatedBusNumbers: (..)-(..).*/[AssociatedBusNumbers] Next=0x\1 Last=0x\2/
s/^\t\tPrefetchable memory behind bridge Upper: (..)-/[PrefetchableUpper] Base=0x\1 Limit=0x/
s/^\t\t(Link Frequency( [01])?): /[`\1`] Frequency=/
s/^\t\tRevision ID: ([0-9]+)\./[RevisionID] Major=\1 Minor=/
/^\t\t\t (Base|MaxOffset): / {
	s/^\t\t\t ([A-Za-z]+): ([0-9a-f]+)([0-9a-f]{8})$/\t\t\t \1: \3 \/\1High=0x\2/
	s/^\t\t\t ([A-Za-z]+): (.{8})/\/\1=0x\2:0xfffffffc/
}

# --- Headings, and fields that look like them
s/^\t\t(PTM(Clock|Effective)Granularity): (Unimplemented|Unknown)/\1=0/
s/^\t\t(PTM(Clock|Effective)Granularity): Greater than 254ns/\1=255/
s/^\t\t(PTM(Clock|Effective)Granularity): ([0-9]+)ns/\1=\3/
s/^\t\t\t(Arb|Ctrl|Status):\t/[\1] /
s/(^|\} )\t\t([A-Z][A-Za-z0-9 ]*):/\1[`\2`] /

# --- Fields
s/:([-+])/\1/g
s/PME\(D0(.),D1(.),D2(.),D3hot(.),D3cold/PME-D0\1 PME-D1\2 PME-D2\3 PME-D3hot\4 PME-D3cold/
s/^(\[`Status`\] +)D([012]) /\1State=D\2 /
s/^(\[`Status`\] +)D3 /\1State=D3hot /
s/ B3\+/ B2-/; s/ B3-/ B2+/
s/(UIO Request 256B Boundary)\+/`\1`Dis-/; s/(UIO Request 256B Boundary)-/`\1`Dis+/
s/Changed: MRL(.) PresDet/MRLChanged\1 PresDetChanged/
s/(MaxPayload|MaxReadReq|RCB) ([0-9]+) bytes/\1=\2B/g
s/PhantFunc 3/PhantFunc 2/; s/PhantFunc 7/PhantFunc 3/
s/MaxEETLPPrefixes 4/MaxEETLPPrefixes 0/
s/\bL(0s|1) <?([0-9]+[nu]s|unlimited)/L\1=\2/g
s/ASPM not supported/ASPM=none/
s/ASPM L0s L1/ASPM=L0s+L1/
s/ASPM (L0s|L1|Disabled)/ASPM=\1/
s/Supported Link Speeds: ([-0-9.]+GT)/SupportedLinkSpeeds=\1/
s/Target Link Speed: ([0-9])/TargetLinkSpeed=\1/
s/Speed ([0-9.]+GT)/Speed=\1/
s/(Link Width|Target Link Width|Initial Link Width|Flit Type|Granularity|Modified TS Usage Mode): ([^,(]+)($|,)/`\1`=`\2` /
s/Link Width when Error Counter Started /LinkWidth=/
s/Width x/Width=/
s/(AttnInd|PwrInd) (On|Off|Blink)/\1=\2/g
s/Completion Timeout: Range /CompletionTimeout=Range/
s/Completion Timeout: ([0-9.]+[mu]?s) to /CompletionTimeout=\1-/
s/LN System CLS ([0-9]+)byte/LNSystemCLS=\1B /
s/(Selectable De-emphasis|Current De-emphasis Level): -/De-emphasis=/
s/(IntMsgNum |IntMsg |INT Msg #)/IntMsg=/
s/(Port|Slot) #/\1=/
s/Interrupt Message Number:? /IntMsg=0x/
s/RP PIO ErrPtr:/ErrPtr=0x/
s/(Trigger|Reason|TriggerExt):([0-9])/\1=0x\2/g
s/(First Error Pointer|ERR_COR|ERR_FATAL\/NONFATAL|ReqID|Invalidate Queue Depth|Smallest Translation Unit|Max PASID Width|Synd[A-Za-z]+[0-2]|Trigger Event on Error Count|Bytes|Lanes|NOPHintInfo):? ([0-9a-f]+)/`\1`=0x\2/g
s/\b(TC\/VC|PATOffset|PortNumber|ComponentID|TargetPort|TargetComponent|CRCErr)=/\1=0x/g
/\[RID\]/s/(Base|Limit)=/\1=0x/g
/\[RID\]/s/ Limit=/ \/RIDLimit.Limit=/
s/(MaxTimeSlots|RQ|TCs|MaxGroups|NumGroups)[= ]([0-9]+)/\1=\2-1/g
s/(RP PIO Log|Next Function|Function Group|Cache SF Cov|Cache SF Gran|Events to count|Number of errors|Spacing between errors|Invalid Flit Counter|Flit Counter):? ([0-9]+)/`\1`=\2/g
s/\b(PhantFunc|MaxEETLPPrefixes|WindowSz|IndexPos|OverlaySize|HDMCount|CacheSFCov|CacheSFGran|FlitErr|Lane[0-9]+|Consecutive|Offset|Magnitude):? +([0-9]+)/\1=\2/g
s/(Mem HW Init|Cache Clean|Uses Driver|DMWr [A-Za-z ]+|14-Bit Tag [A-Za-z]+|UIO Mem RdWr [A-Za-z]+|Segment Captured|Remote L0p|More entries|Unrecognized flit|FEC uncorrectable|Flit Error Counter [A-Za-z ]*En|Interrupt Generated [A-Za-z ]+)([-+])/`\1`\2/g
s/([A-Za-z0-9]+|non-EQ recovery): (not started|started|completed|error)/`\1`=`\2`/g
s/(Port|Retimer) L0p Exit Latency: ([0-9]+us to less than |[0-9]+us-|Less than )/\1L0pExitLatency=/g
s/(Port|Retimer) L0p Exit Latency: More than 64us/\1L0pExitLatency=unlimited/g
s/(Received Enhanced Link Behavior Control): (Full Equalization|Equalization bypass|No Equalization Needed|Modified TS).*/`\1`=`\2`/
s/(PortCommonModeRestoreTime|PortTPowerOnTime|T_CommonMode|LTR1.2_Threshold|T_PwrOn)=([0-9])/\1~\2/g
s/[A-Za-z0-9._]+=<error>//g
s/PATEntryBits=1\b/PATEntryBits=1bit/
s/PATEntryBits=([248])/&bits/
s/Dev=(..):(..)\./Bus=0x\1 Device=0x\2 Function=/
s/RBC=[0-9]+/&B/
s/OST=1\b/&split/
s/OST=[0-9]+\b/&splits/
s/DMCRS=[0-9]+/&ADQs/
s/interleave=0/interleave=none/
s/interleave=[0-9]+/&B/
s/BAR Equivalent Indicator: ((VF-)?BAR .)/BAREquivalentIndicator=`\1`/
s/(Primary|Secondary)Properties: \[(..)\]/\1Properties=0x\2/
s/Interrupt vector mode supported/InterruptVector+/
s/Device specific mode supported/DeviceSpecific+/
s/Extended requester support/ExtendedRequester+/
s/Steering table in MSI-X.*/SteeringTable=MSI-X/
s/Steering table in TPH.*/SteeringTable=Capability/
s/No steering table.*/SteeringTable=none/
# AGP 3 counts from x4, and earlier versions from x1.
/ Rate=/ {
	s/Rate=<none>/Rate=0/
	s/Rate=(x1,x2,x4|x4,x8,x16)/Rate=7/; s/Rate=(x2,x4|x8,x16)/Rate=6/
	s/Rate=(x1,x4|x4,x16)/Rate=5/; s/Rate=(x1,x2|x4,x8)/Rate=3/
	s/Rate=x16/Rate=4/; s/Rate=x[28]/Rate=2/; s/Rate=x1/Rate=1/; s/Rate=x4/Rate=0x0:0x2/
}
/IDECap|IDE\} / {
	s/Lnk=[1-9]/Lnk+/; s/Lnk=0/Lnk-/
	s/Sel=([1-9][0-9]*)/Sel+ Streams=\1-1/; s/Sel=0/Sel-/
	s/Alg='([^']*)'/Alg=\1/
	s/ (NPR|PR|CPL)=([248])/ \1=\2TLPs/g
	s/ (NPR|PR|CPL)-/ \1=none/g
	s/HdrEnc=([0-9]+):2/HdrEnc=\1-2/
	s/ (TC|ID)([0-9]+)/ \1=\2/g
	s/ ((in)?secure)/ Status=\1/
	s/ Default$/&+/
}
