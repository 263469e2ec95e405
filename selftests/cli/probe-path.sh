#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
#
# probe on what a function shares with its path: ASPM, ACS, error reporting and SR-IOV. Offsets
# and bits are those of linux/pci_regs.h.

. "$(dirname "$0")/../lib.sh"
. "$(dirname "$0")/probe/lib.sh"

# What leads from the port's last capability, and from the card's, to one at 0x200
PORT_NEXT=180=2001001d CARD_NEXT=100=20020001

# Both ends can do L0s and L1, have LTR on, and have all substates with 10 us to power on.
PORT_L1="4c=00100c43 68=0400 $PORT_NEXT 200=0001001e 204=0009001f 20c=09"
CARD_L1="4c=00000c43 68=0400 $CARD_NEXT 200=0001001e 204=0009001f 20c=09"

PORT_ACS="$PORT_NEXT 200=0001000d 204=001f"

# Four of eight virtual functions are on, from function 1 on.
CARD_VFS="$CARD_NEXT 200=00010010 208=0009 20e=0008 210=0004 214=00010001"

# screen FILE DEVICE: leaves the screen in $OUT, as one line.
screen()
{
	run sh -c 'tlpcraft -t "dump:$1" probe "$2" | tr -s " \n" " "' sh "$@"
}

# as_text: what lspci makes of the file "pair" has the same findings, unless they are routine.
as_text()
{
	need_program lspci
	lspci -F pair -vvv >text 2>/dev/null
	run tlpcraft -t dump:text probe -q
	expect_out "$(tlpcraft -t dump:pair probe -q)"
}

test_aspm_on_both_ends()
{
	lacks aspm-mismatch "$PORT_L1 50=0002" "$CARD_L1 50=0003"
	screen pair 01:00.0
	expect_out_has 'ASPM 00:01.0 L1 on, can do L0s+L1; 01:00.0 L0s+L1 on, can do L0s+L1'
	shows warning aspm-mismatch 01:00.0 'tlpcraft write 01:00.0 LnkCtl.ASPM L0s' \
		"$PORT_L1" "$CARD_L1 50=0003"
	as_text
	shows note aspm-mismatch 01:00.0 'tlpcraft write --force 00:01.0 LnkCtl.ASPM Disabled' \
		"$PORT_L1 50=0002" "$CARD_L1"
}

test_aspm_that_an_end_lacks()
{
	shows warning aspm-unsupported 01:00.0 'tlpcraft write 01:00.0 LnkCtl.ASPM Disabled' \
		'' "$CARD_L1 50=0002"
	expect_out_has 'which 00:01.0 does not support'
	shows warning aspm-unsupported 01:00.0 'tlpcraft write --force 00:01.0 LnkCtl.ASPM L1' \
		"$PORT_L1 50=0003" '4c=00000843 50=0002'
	expect_out_has 'which 01:00.0 does not support'
	as_text
	lacks aspm-unsupported "$PORT_L1 50=0002" ''
}

# The port needs up to 8 us to leave L1. The card accepts 4 us, and then 8.
test_aspm_latency()
{
	shows note aspm-latency 01:00.0 'tlpcraft write 01:00.0 LnkCtl.ASPM Disabled' \
		'4c=00118843 50=0002' '44=00000421 4c=00000843 50=0002'
	lacks aspm-latency '4c=00118843 50=0002' '44=00000621 4c=00000843 50=0002'
	lacks aspm-latency '4c=00118843' '44=00000421 4c=00000843'
}

test_l1_substates()
{
	off='tlpcraft write 01:00.0 L1SubCtl1'
	lacks l1ss-mismatch "$PORT_L1 50=0002 208=0f" "$CARD_L1 50=0002 208=0f"
	shows warning l1ss-mismatch 01:00.0 "$off 0x0:0x4" "$PORT_L1 208=08" "$CARD_L1 208=0c"
	as_text
	screen pair 00:01.0
	expect_out_has 'Substates 00:01.0 ASPM_L1.1 on, can also' '; 01:00.0 ASPM_L1.2 ASPM_L1.1 on'
	shows warning l1ss-unsupported 01:00.0 "$off 0x0:0x2" '' "$CARD_L1 208=02"
	shows warning l1ss-without-ltr 01:00.0 "$off 0x0:0x4" \
		"$PORT_L1 50=0002 208=0f 68=0000" "$CARD_L1 50=0002 208=0f"
	expect_out_has '00:01.0 has LTR off'
	as_text
	shows warning l1ss-timing 01:00.0 "$off 0x0:0x1" "$PORT_L1 208=01" "$CARD_L1 208=01 204=0031001f"
	expect_out_has '00:01.0 waits 10 us for 01:00.0 to wake, which needs 60 us'
	shows warning l1ss-timing 01:00.0 "$off 0x0:0x1" "$PORT_L1 208=01" "$CARD_L1 208=01 20c=20"
	expect_out_has '01:00.0 waits 8 us for 00:01.0 to wake, which needs 10 us'
}

# A healthy pair that uses all it has, of which each line in turn is missing or cut short
test_a_paste_with_gaps_has_no_finding()
{
	need_program lspci
	# shellcheck disable=SC2086 # lists of words
	{
		port $PORT_L1 50=0003 208=0f 3e=0002 200=2401001e 240=0001000d 244=001d001f
		card $CARD_L1 50=0003 208=0f 48=2027 200=2401001e 240=00010010 248=0009 24e=0008 \
			250=0004 254=00010001
	} >pair
	lspci -F pair -vvv >text 2>/dev/null
	grep -nE 'Lnk(Cap|Ctl):|L1|DevCtl2|ACS|IOV|VF|BridgeCtl|Bus:' text | cut -d : -f 1 >numbers
	assert test "$(wc -l <numbers)" -gt 20
	while read -r line; do
		for edit in d 's/\(.\{25\}[^ ]*\) .*/\1/'; do
			sed "$line $edit" text >gap
			run tlpcraft -t dump:gap probe -q
			[ ! -s "$OUT" ] || fail "after '$edit' on: $(sed -n "${line}p" text)"
		done
	done <numbers
}

test_a_short_dump_gives_no_all_clear()
{
	# shellcheck disable=SC2086 # lists of words
	{ port $PORT_L1 208=0f | head -n 17; card $CARD_L1 208=0f; } >short
	check 0 tlpcraft -t dump:short probe --json
	expect_no_finding l1ss-unsupported
	expect_json_lines 'last.partial and (first | has("isolates") or has("group_cause") | not)'
	screen short 01:00.0
	expect_out_has 'Substates 00:01.0 unknown' 'ACS 00:01.0 unknown' 'unless 00:01.0 isolates' \
		'Errors none in the source' 'interrupt is unknown'
	card >lone
	screen lone 01:00.0
	expect_out_has 'IOMMU the source does not tell'
}

test_acs_of_a_root_port()
{
	lacks acs-off "$PORT_ACS 206=001d" ''
	screen pair 01:00.0
	expect_out_has 'ACS 00:01.0 isolates' 'a group of its own'
	# What a port does not implement need not be on.
	lacks acs-off "$PORT_ACS 204=0001 206=0001" ''
	shows routine acs-off 00:01.0 'tlpcraft write --force 00:01.0 ACSCtl 0xc:0xc' \
		"$PORT_ACS 206=0011" ''
	expect_json 'select(.role == "device") | .group_cause == "00:01.0"'
	screen pair 01:00.0
	expect_out_has '00:01.0 has ReqRedir CmpltRedir off' 'with 00:01.0, because 00:01.0 has ACS off'
}

# switch ACS-OF-02:00.0 ACS-OF-02:01.0: a root port that isolates, a switch, and two cards
switch()
{
	acs='100=0001000d 104=001f'
	bridge='0=00031234 8=06040000 e=01 1c=00f0 20=0000fff0 24=0000fff0 4=00100007 34=40'
	# shellcheck disable=SC2086 # lists of words
	{
		space 00:01.0 $bridge 18=040100 40=00420010 $acs 106=001d
		space 01:00.0 $bridge 18=040201 40=00520010
		space 02:00.0 $bridge 18=030302 40=00620010 $acs "$1"
		space 02:01.0 $bridge 18=040402 40=00620010 $acs "$2"
		space 03:00.0 0=00041234 4=00100006 34=40 40=00020010
		space 04:00.0 0=00041234 4=00100006 34=40 40=00020010 e=80
		space 04:00.1 0=00041234 4=00100006 34=40 40=00020010
	} >tree
}

test_who_would_share_a_group()
{
	switch 100=00000000 106=001d
	screen tree 03:00.0
	expect_out_has 'ACS 00:01.0 isolates; 02:00.0 has none' \
		'share a group with 02:00.0, because 02:00.0 has no ACS'
	screen tree 04:00.0
	expect_out_has 'share a group with 04:00.1, because 04:00.0 has no ACS'
	check 0 tlpcraft -t dump:tree probe --json
	expect_finding note acs-redirect 02:01.0
	expect_eq "$(grep -c acs-redirect "$OUT")" 1
	switch 106=001d 106=0000
	screen tree 04:00.1
	expect_out_has 'share a group with 02:01.0, 04:00.0, because 02:01.0 has ACS off'
}

# with_groups DEVICE=GROUP...: the input, with what lspci -vvv would say of those functions
with_groups()
{
	awk -v all="$*" 'BEGIN { for (n = split(all, word, "[ =]"); n; n -= 2) group[word[n - 1]] = word[n] }
		{ print }
		$1 in group { print "\tLatency: 0\n\tIOMMU group: " group[$1] }'
}

test_the_groups_in_a_paste_overrule_acs()
{
	switch 100=00000000 106=0000
	with_groups 02:00.0=0 03:00.0=7 02:01.0=8 04:00.0=9 04:00.1=9 <tree |
		sed 's/group: 9/&\n\tKernel driver in use: snd/' |
		sed '0,/use: snd/s//use: vfio-pci/' >grouped
	screen grouped 03:00.0
	expect_out_has 'IOMMU group 7, alone in the source'
	check 0 tlpcraft -t dump:grouped probe -q
	expect_out 'warning acs-off 02:01.0' 'warning group-shared 04:00.0'
	check 0 tlpcraft -t dump:grouped probe --json
	expect_json_lines 'map(select(.type == "facts") | [.group, .group_shared_with, .group_cause]) ==
		[[null, null, null], [null, null, null], [0, [], null], [8, [], null], [7, [], null],
		 [9, ["04:00.1"], "04:00.0"], [9, ["04:00.0"], "04:00.1"]]'
	expect_finding warning group-shared 04:00.0
	expect_eq "${fix% #*}" 'echo 0000:04:00.1 > /sys/bus/pci/devices/0000:04:00.1/driver/unbind'

	cat >brief <<-EOF
		IOMMU Group 3:
		00:02.0 VGA compatible controller [0300]: Intel Corporation Device [8086:1916]
		Flags: bus master, fast devsel, latency 0, IRQ 16, IOMMU group 3
		IOMMU Group 4:
		00:14.0 USB controller [0c03]: Intel Corporation Device [8086:9d2f]
		Flags: bus master, fast devsel, latency 0, IRQ 17
		Kernel driver in use: xhci_hcd
		IOMMU Group 5:
	EOF
	check 0 tlpcraft -t dump:brief probe --json
	expect_json_lines 'map(select(.type == "facts") | .group) == [3, null]'
}

# Linux's quirks.c lists 8086:9d10 among the ports that have ACSCtl at offset 8.
test_a_port_with_a_misplaced_control_is_not_blamed()
{
	need_program lspci
	# shellcheck disable=SC2086 # a list of words
	{ port $PORT_ACS 0=9d108086 204=000f; card; } >pair
	lspci -F pair -vvv >text 2>/dev/null
	for file in pair text; do
		with_groups 00:01.0=1 01:00.0=2 <$file >grouped
		check 0 tlpcraft -t dump:grouped probe --notes -q
		expect_out_lacks acs-off
	done
}

test_error_reporting_at_each_step()
{
	lacks reporting-off '48=2027 3e=0002 12c=07' 48=2027
	expect_out_lacks forwarding-off root-reporting-off
	shows routine reporting-off 01:00.0 'tlpcraft write 01:00.0 DevCtl 0x5:0x5' 3e=0002 48=2022
	# SERR# Enable stands in for the two uncorrectable classes, and RootCtl for RootCmd.
	lacks reporting-off '48=2027 3e=0002 12c=01 5c=0006' '48=2021 4=00100106'
	expect_out_lacks root-reporting-off
	shows note forwarding-off 00:01.0 'tlpcraft write --force 00:01.0 BridgeCtl.SERR 1' \
		12c=06 48=2027
	expect_finding note root-reporting-off 00:01.0
	screen pair 01:00.0
	expect_out_has 'Reporting on for all errors; 00:01.0 does not forward errors' \
		'interrupt is on for uncorrectable errors'
}

test_masked_errors()
{
	lacks errors-masked '' '108=04400000 114=0000e000'
	shows routine errors-masked 01:00.0 \
		'tlpcraft write 01:00.0 UEMsk 0x0:0x20 && tlpcraft write 01:00.0 CEMsk 0x0:0x1' \
		'' '108=00400020 114=00002001'
	expect_json 'select(.rule == "errors-masked") | .errors == ["SDES", "RxErr"]'
}

test_lane_errors()
{
	shows warning lane-errors 01:00.0 'tlpcraft clear 01:00.0' \
		'' "$CARD_NEXT 200=00010019 208=09"
	expect_out_has 'on lanes 0 3;'
	as_text
	port "$PORT_NEXT" 200=00010019 208=01 52=0001 5a=0000 >empty
	check 0 tlpcraft -t dump:empty probe -q
	expect_out
}

test_virtual_functions()
{
	vfs=/sys/bus/pci/devices/0000:01:00.0/sriov_numvfs
	lacks sriov-unreachable '' "$CARD_VFS"
	screen pair 01:00.0
	expect_out_has 'SR-IOV 4 of 8 virtual functions on, their Memory Space on'
	shows warning sriov-decode-off 01:00.0 'tlpcraft write 01:00.0 IOVCtl.MSE 1' \
		'' "$CARD_VFS 208=0001"
	shows error sriov-unreachable 01:00.0 "echo 0 > $vfs && echo 7 > $vfs" '' "$CARD_VFS 210=0008"
	expect_out_has 'it is 01:01.0, and 00:01.0 has ARI forwarding off'
	as_text
	lacks sriov-unreachable 68=0020 "$CARD_VFS 210=0008"
	shows error sriov-unreachable 01:00.0 "echo 0 > $vfs" '' "$CARD_VFS 214=0100"
	lacks sriov-unreachable 1a=02 "$CARD_VFS 214=0100"
	lacks sriov-unreachable '' "$CARD_VFS 214=0100 208=0000"
	shows note sriov-bar-unassigned 01:00.0 'tlpcraft rescan 01:00.0 # or boot with pci=realloc' \
		'' "$CARD_VFS 208=0000 224=0c"
	lacks sriov-bar-unassigned '' "$CARD_VFS 208=0000 224=0c 228=04"
}

test_a_pending_intx()
{
	shows note intx-asserted 01:00.0 'tlpcraft probe 01:00.0' '' 4=00180006
	shows note intx-asserted 01:00.0 'tlpcraft probe 01:00.0' '' 4=00180406
	expect_out_has 'DisINTx holds back'
	lacks intx-asserted '' '4=00180406 81=90 90=00010005'
}

run_tests "$@"
