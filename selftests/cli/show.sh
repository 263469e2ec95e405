#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
#
# show, and the names of registers that a function has several of. fields.sh checks the values.

. "$(dirname "$0")/../lib.sh"
. "$(dirname "$0")/probe/lib.sh"
. "$(dirname "$0")/patterns/lib.sh"

setup()
{
	patterned f0f0f0f0 >functions
}

test_each_register_is_a_place_with_the_bytes_that_setpci_reads()
{
	need_program jq
	need_program setpci
	run tlpcraft -t dump:functions --json show all
	expect_json '.type == "register" and .device and .capability and (.fields | type) == "object"'
	jq -r '"\(.device) \(.register) \(.offset) \(.value)"' "$OUT" >shown
	assert test "$(wc -l <shown)" -gt 400
	awk '{ print "read", $1, $2; print "expect value=" $4 }' shown >script
	check 0 tlpcraft -t dump:functions -q run script
	# shellcheck disable=SC2046 # a word each
	setpci -A dump -O dump.name=functions $(awk '{
		print "-s", $1, substr($3, 3) "." substr("bw-l", (length($4) - 2) / 2, 1) }' shown) |
		sed 's/^/0x/' >theirs
	cut -d ' ' -f 4 shown | diff - theirs >wrong || fail "$(head wrong)"
}

test_each_capability_of_lspci_is_there()
{
	need_program lspci
	check 0 tlpcraft -t dump:functions show all
	expect_eq "$(sed -n 's/^\([0-9a-f]\{3\}\) .*/\1/p' "$OUT" | grep -v 000 | xargs)" \
		"$(lspci -F functions -v 2>/dev/null |
			sed -n 's/.*Capabilities: \[\([0-9a-f]*\)\].*/00\1/p' | grep -o '...$' | xargs)"
	expect_eq "$(awk 'length > 100' "$OUT")" '' 'what is too wide'
}

test_capabilities_are_chosen_by_any_name()
{
	for name in ACS ecap_acs ECAPd 000d; do
		check 0 tlpcraft -t dump:functions -q show 00:01.0 $name
		expect_out 'ACSCap 0xf0f0' 'ACSCtl 0xf0f0'
	done
	check 0 tlpcraft -t dump:functions -q show all ACS ATS
	expect_out '00:01.0 ACSCap 0xf0f0' '00:01.0 ACSCtl 0xf0f0' '00:02.0 ATSCap 0xf0f0' \
		'00:02.0 ATSCtl 0xf0f0'
	check 0 tlpcraft -t dump:functions -q list all:has=CXL
	expect_out 00:03.0
	check 2 tlpcraft -t dump:functions show 00:01.0 ACS ATS
	expect_out
	expect_err_has 'has no ECAP_ATS'
	check 2 tlpcraft -t dump:functions show 00:01.0 ACX
	expect_err_has 'did you mean ACS'
	check 0 tlpcraft complete 'tlpcraft show 00:01.0 L1'
	expect_out L1PM
	check 0 tlpcraft complete 'tlpcraft read 00:01.0 L1SubCtl1.ASPM_L1.'
	expect_out L1SubCtl1.ASPM_L1.2 L1SubCtl1.ASPM_L1.1
}

test_repeated_registers_are_numbered()
{
	# The link can have 15 lanes.
	check 0 tlpcraft -t dump:functions show 00:01.0 DOE SecPCI
	expect_out_has '880 DOE@1' 'DOESta@1=0xf0f0f0f0' 'LaneEq@0..e=0xf0f0'
	check 2 tlpcraft -t dump:functions read 00:01.0 LaneEq@f
	expect_err_has 'has no LaneEq@f' 'tlpcraft -t dump:functions show'
	sed '1,/^880/s/^880: \(.\{36\}\)f0/880: \1f2/' functions >other
	check 0 tlpcraft --json diff functions other
	expect_json 'select(.type == "difference") | .place == "DOESta.IntSta@1"'
}

test_a_capability_without_names_is_listed()
{
	space 01:00.0 0=56781234 6=0010 34=40 40=00020010 100=14010004 140=00010077 >card
	check 0 tlpcraft -t dump:card show 01:00.0
	expect_out_has '100 ECAP_PB: Power Budgeting' '140 ECAP77'
	check 0 tlpcraft -t dump:card --json show 01:00.0 ECAP77
	expect_json '.register == "ECAP77.l" and .offset == "0x140" and .value == "0x00010077"'
}

test_a_scaled_value_is_worked_out()
{
	space 01:00.0 0=56781234 6=0010 34=40 40=00020010 100=00010018 104=1003 >card
	check 0 tlpcraft -t dump:card show 01:00.0 LTR
	expect_out_has 'Value=0x3 (3145728ns) Scale=1048576ns'
}

test_what_is_not_known_is_not_shown()
{
	echo 'ACSCtl: SrcValid+ TransBlk-' >text
	check 0 tlpcraft -t dump:text --json show 00:00.0 ACS
	expect_json '.register == "ACSCtl" and .fields == { SrcValid: "1", TransBlk: "0" } and
		     (has("value") or has("offset") | not)'
	head -n 5 functions >header
	check 0 tlpcraft -t dump:header show 00:01.0
	expect_out_has VENDOR_ID=0x1234
	expect_err_has 'beyond the bytes that can be read'
	filled 00:01.0 ffffffff >dead
	check 1 tlpcraft -t dump:dead show 00:01.0
	expect_err_has 'all-ones'
}

test_only_msix_by_name_reads_a_bar()
{
	cat >script <<-'EOT'
		write -q dma bar0+810 0xfee01004
		write -q dma bar0+818 0x41
		write -q dma bar0+81c 0
		show dma MSI-X
	EOT
	check 0 tlpcraft -t sim -w with.txt run script
	expect_out_matches '^ +1 +0x00000000fee01004 +0x00000041 +0 +0$'
	expect_out_matches '^ +2\.\.7 +0x0+ +0x0+ +1 +0$'
	check 0 tlpcraft -t sim --json run script
	expect_json 'select(.register == "MSI-X[1].Data") |
		     .vector == 1 and .bar == 0 and .offset == "0x818" and .value == "0x00000041"'
	check 0 tlpcraft decode with.txt
	expect_out_has MRd
	check 0 tlpcraft -t sim -w without.txt show dma
	check 0 tlpcraft decode without.txt
	expect_out_has CfgRd
	expect_out_lacks MRd
	expect_out_lacks Wr

	check 0 tlpcraft -t sim -n show dma MSI-X
	expect_err_has 'a dry run does not read'
	check 0 tlpcraft -t dump:functions show 00:02.0 MSI-X
	expect_err_has 'a dump does not hold'
	printf '%s\n' 'write dma COMMAND.Mem 0' 'show dma MSI-X' >script
	check 1 tlpcraft -t sim run script
	expect_out_lacks Pending
}

run_tests "$@"
