# SPDX-License-Identifier: GPL-2.0-only
#
# Turns "lspci -vvn" into lines of "DEVICE KEY VALUE", under the keys of probe's JSON.

function fact(key, value)
{
	print device, key, value
}

# The text that REGEX finds, without its first SKIP characters.
function found(regex, skip)
{
	return match($0, regex) ? substr($0, RSTART + skip, RLENGTH - skip) : ""
}

function hex(digits)
{
	sub(/^0+/, "", digits)
	return "0x" (digits == "" ? "0" : digits)
}

function flag(within, name, key)
{
	if (register == within && match($0, "[ \t]" name "[-+]"))
		fact(key, substr($0, RSTART + RLENGTH - 1, 1) == "+" ? "true" : "false")
}

function value(within, before, regex, key)
{
	if (register == within && $0 ~ before regex)
		fact(key, found(before regex, length(before)))
}

function set_flags(key,		i)
{
	for (i = 1; i <= NF; i++)
		if (sub(/\+$/, "", $i) && $i !~ /AuxPwr|TransPend|L1_PM_Substates|Enhanced/)
			fact(key, $i)
}

function aspm(words, neither)
{
	return words ~ /L0s L1/ ? "L0s+L1" : words ~ /L0s/ ? "L0s" : words ~ /L1/ ? "L1" : neither
}

function window(space, ends)
{
	if (split(found("[0-9a-f]+-[0-9a-f]+", 0), ends, "-") == 2 && !/disabled/)
		fact("window", space ":" hex(ends[1]) "-" hex(ends[2]))
}

/^[0-9a-f]/ {
	device = $1
	sub(/^0000:/, "", device)
	register = ""
	fact("vendor_id", "0x" substr($3, 1, 4))
	fact("device_id", "0x" substr($3, 6))
	fact("revision", hex(found("rev [0-9a-f]+", 4)))
	fact("class", "0x" substr($2, 1, 4) (/prog-if/ ? found("prog-if [0-9a-f]+", 8) : "00"))
	bridge = $2 ~ /^060[47]/
}

/^\t\t?[A-Z][A-Za-z0-9]*:/ {
	register = $1
	sub(/:$/, "", register)
}

/^\tSubsystem:/ && !bridge {
	fact("subsystem_vendor_id", hex(substr($2, 1, 4)))
	fact("subsystem_id", hex(substr($2, 6)))
}

/^\tControl:/ {
	flag("Control", "I/O", "io_decode")
	flag("Control", "Mem", "memory_decode")
	flag("Control", "BusMaster", "bus_master")
	flag("Control", "DisINTx", "intx_disabled")
}

/^\tStatus:/			{ flag("Status", "INTx", "intx_asserted") }
/^\tBridgeCtl:/ && /NoISA/	{ flag("BridgeCtl", "SERR", "forwards_errors") }
/^\t\tIOVCtl:/			{ flag("IOVCtl", "Enable", "sriov") }
/^\t\tIOVCtl:/			{ flag("IOVCtl", "MSE", "vf_memory_decode") }

/^\tRegion/ && $0 !~ /at (<unassigned>|<ignored>|0000$)/ {
	bar = hex(found("at [0-9a-f]+", 3)) (/I\/O/ ? ":io" : /64-bit/ ? ":mem64" : ":mem32")
	fact("bar" substr($2, 1, 1), bar (/ prefetchable/ ? ":prefetchable" : ""))
}

/^\tBus:/ {
	fact("secondary", hex(found("secondary=[0-9a-f]+", 10)))
	fact("subordinate", hex(found("subordinate=[0-9a-f]+", 12)))
}

/^\tI\/O behind/		{ window("io") }
/^\tMemory behind/		{ window("memory") }
/^\tPrefetchable memory behind/	{ window("prefetchable") }
/^\t\tStatus: D[0-3] /		{ fact("power_state", $2 == "D3" ? "D3hot" : $2) }
/^\t\tDevSta:/			{ set_flags("detected") }
/^\t\tDevCtl:/			{ set_flags("reporting") }
/^\t\tRootCmd:/			{ set_flags("root_reporting") }
/^\t\tACSCap:/			{ set_flags("acs_capable") }
/^\t\tL1SubCap:/		{ set_flags("l1_substates_capable") }
/^\t\tL1SubCtl1:/		{ set_flags("l1_substates") }
register == "UESta"		{ set_flags("uncorrectable") }
register == "CESta"		{ set_flags("correctable") }

/^\t\tHeaderLog:/ && $2 $3 $4 $5 !~ /^0+$/ {
	fact("header", $2 $3 $4 $5)
}

/\] MSI:/ {
	flag("Capabilities", "Enable", "msi")
	value("Capabilities", "Count=", "[0-9]+", "msi_vectors")
	value("Capabilities", "/", "[0-9]+", "msi_max_vectors")
}

/\] MSI-X:/ {
	flag("Capabilities", "Enable", "msix")
	flag("Capabilities", "Masked", "msix_masked")
	value("Capabilities", "Count=", "[0-9]+", "msix_vectors")
}

/\] Express/ {
	kind = tolower(found("\\) [^(,]*[^(, ]", 2))
	sub(/^root complex /, "", kind)
	if (kind !~ /bridge/)
		fact("kind", kind)
}

/Ctrl:\tEnable\+ ID=/ {
	map = found("TC/VC=[0-9a-f]+", 6)
	map = 16 * index("123456789abcdef", substr(map, 1, 1)) + index("123456789abcdef", substr(map, 2))
	for (tc = 0; tc < 8; tc++)
		if (int(map / 2 ^ tc) % 2)
			fact("tc" tc, found("ID=[0-7]", 3))
}

/^\t\tDevCap2:/ {
	fact("timeout_ranges", /Timeout: Range/ ? "Range" found("Range [A-D]+", 6) : "none")
}

/^\t\tDevCtl2:/ {
	fact("timeout", $4 "-" substr($6, 1, length($6) - 1))
}

# Intel's Sunrise Point ports have something else where lspci looks for ACSCtl; it reads 0.
/^\t\tACSCtl:/ {
	set_flags("acs")
}

/^\t\tLaneErrStat: LaneErr/ {
	for (i = 5; i <= NF; i++)
		fact("lane_errors", $i)
}

/^\t\tLnkCap:/ {
	fact("aspm_capable", aspm(found("ASPM [^,]*", 5), "none"))
}

/^\t\tLnkCtl:/ {
	fact("aspm", aspm(found("ASPM [^;]*", 5), "Disabled"))
}

/^\t\tInitial VFs:/ {
	fact("max_vfs", found("Total VFs: [0-9]+", 11))
	fact("vfs", found("Number of VFs: [0-9]+", 15))
}

/^\t\tDpcCtl:/ {
	fact("dpc", /Trigger:0/ ? "Disabled" : /Trigger:1/ ? "Fatal" : "NonFatal")
}

{
	value("DevCap", "MaxPayload ", "[0-9]+", "max_mps")
	value("DevCtl", "MaxPayload ", "[0-9]+", "mps")
	value("DevCtl", "MaxReadReq ", "[0-9]+", "mrrs")
	value("LnkCap", "Speed ", "[^ ,]+", "max_speed")
	value("LnkCap", "Width x", "[0-9]+", "max_width")
	value("LnkSta", "Speed ", "[^ ,]+", "speed")
	value("LnkSta", "Width x", "[0-9]+", "width")
	value("LnkCtl", "RCB ", "[0-9]+", "rcb")
	flag("DevCap", "ExtTag", "tag8_capable")
	flag("DevCtl", "ExtTag", "tag8")
	flag("DevCtl", "RlxdOrd", "ro")
	flag("DevCtl", "NoSnoop", "ns")
	flag("DevCap2", "10BitTagComp", "tag10_completer")
	flag("DevCap2", "10BitTagReq", "tag10_capable")
	flag("DevCap2", "Routing", "atomic_routing")
	flag("DevCap2", "32bit", "atomic32")
	flag("DevCap2", "64bit", "atomic64")
	flag("DevCap2", "128bitCAS", "atomic128")
	flag("DevCtl2", "10BitTagReq", "tag10")
	flag("DevCtl2", "TimeoutDis", "timeout_disabled")
	flag("DevCtl2", "LTR", "ltr")
	flag("DevCtl2", "ReqEn", "atomic_requester")
	flag("DevCtl2", "EgressBlck", "atomic_egress_blocked")
	flag("DevCtl2", "IDOReq", "ido_requests")
	flag("DevCtl2", "IDOCompl", "ido_completions")
	flag("AERCap", "ECRCGenCap", "ecrc_generation_capable")
	flag("AERCap", "ECRCGenEn", "ecrc_generation")
	flag("AERCap", "ECRCChkCap", "ecrc_check_capable")
	flag("AERCap", "ECRCChkEn", "ecrc_check")
}
