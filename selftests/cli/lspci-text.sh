#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
#
# "-t dump:" on lspci's text. lspci itself turns hex into text, and both must say the same.

. "$(dirname "$0")/../lib.sh"
. "$(dirname "$0")/probe/lib.sh"
. "$(dirname "$0")/patterns/lib.sh"

# alarms FILE: its errors and warnings
alarms()
{
	tlpcraft -t "dump:$1" probe -q 2>/dev/null | grep -v '^note' | sort
}

# values FILE: "DEVICE NAME VALUE" for each register and field that is known
values()
{
	tlpcraft -t "dump:$1" --json show all 2>/dev/null |
		jq -r 'select(.type == "register") | "\(.device) \(.register)" as $name |
		       (select(.value) | "\($name) \(.value)"),
		       (.fields | to_entries[] | "\($name) \(.key)=\(.value)")' | sort
}

# same_as_hex HEX [LSPCI-OPTION...]: leaves the text in "text", and its values in "told".
same_as_hex()
{
	need_program lspci
	need_program jq
	hex=$1
	shift
	lspci -F "$hex" "$@" >text 2>/dev/null
	values "$hex" >stored
	values text >told
	! comm -13 stored told | grep . >wrong || fail "$hex $*, unlike its hex: $(head wrong)"
	assert test -s told
	cat told >>compared
}

busy_pair()
{
	port 64=000102d7 68=1296 118=000001a0 186=0002 110=00001041 1c=2111 24=20011001 \
		28=00000004 2c=00000004
	card 4=00100004 2c=beef1234 48=5910 4a=0005 52=0012 64=00020120 68=0140 118=00000074 \
		104=00100000 11c=40000001 120=0000000f 124=80000010
}

test_the_text_of_each_shared_dump_agrees_with_its_hex()
{
	need_shared
	for dump in "$TLPCRAFT_SHARED"/field/config-dumps/*; do
		grep -v '^[[:space:]]' "$dump" >hex
		same_as_hex hex -vvvnn
		expect_eq "$(alarms text)" "$(alarms hex)" "what $dump alarms of"
		expect_eq "$(alarms "$dump")" "$(alarms hex)" "the same with its own text"
	done
	assert test "$(wc -l <compared)" -gt 10000
}

test_the_text_of_every_capability_agrees_with_its_hex()
{
	for dw in $PATTERNS; do
		patterned "$dw" >hex
		same_as_hex hex -vvvnn
	done
	for name in ACSCtl L1SubCtl1 LaneErrStat NumVFs ReBAR.Control@1 SerialNumberHigh CXLCap FBSta \
		    DOESta@1 Link.Addr@1 McastReceiveVecHigh PCI-X-Bridge.Status AGP.Command \
		    HT-Primary.LinkError1 PTMControl SATA.Location DVSEC.ID@7; do
		assert grep -qF " $name " compared
	done
}

test_the_text_of_newer_versions_agrees_with_its_hex()
{
	need_program jq
	grep '^[0-9a-f]' "$SELFTESTS/cli/pcie6.dump" >hex
	grep -v '^[0-9a-f]*: ' "$SELFTESTS/cli/pcie6.dump" >text
	values hex >stored
	values text >told
	expect_eq "$(comm -13 stored told)" '' 'what is unlike the hex'
	assert test "$(wc -l <told)" -gt 130
}

test_each_level_of_detail_agrees_with_the_hex()
{
	busy_pair >hex
	for options in -v -vv -vvvn -vvvD -vvvx; do
		same_as_hex hex $options
	done
	assert test "$(alarms hex | wc -l)" -ge 4
	expect_eq "$(alarms text)" "$(alarms hex)"
}

test_any_layout_gives_the_same()
{
	busy_pair >hex
	same_as_hex hex -vvv
	for layout in "sed s/^[[:space:]]*//" 'expand' 'sed s/^/>_/;s/_/\x20/' 'sed s/$/\r/' \
		      'sed s/\x20/\xc2\xa0/g' 'fold -w 40' 'fold -w 61' 'fold -w 80' 'fold -sw 72'; do
		$layout <text >copy
		values copy >pasted
		diff told pasted >difference || fail "$layout: $(head difference)"
		expect_eq "$(alarms copy)" "$(alarms hex)" "after $layout"
	done
}

test_a_cut_paste_invents_no_fault()
{
	need_program lspci
	{ port; card; } >hex
	lspci -F hex -vvv >text 2>/dev/null
	for line in $(seq 2 3 "$(wc -l <text)"); do
		head -n "$line" text >start
		tail -n "+$line" text >end
		expect_eq "$(alarms start)$(alarms end)" '' "the findings when cut at line $line"
	done
}

test_what_the_text_does_not_give_is_unknown()
{
	printf '%s\n' 'LnkCap: Port #0, Speed 8GT/s, Width x4' 'LnkSta: Speed 8GT/s, Width x4' >text
	check 0 tlpcraft -t dump:text -q read 00:00.0 LnkSta.Width
	expect_out x4
	for place in COMMAND.Mem DevCtl.MaxPayload VENDOR_ID LnkSta.DLActive 40.l; do
		run tlpcraft -t dump:text -q read 00:00.0 $place
		assert test "$status" != 0
		expect_out
		assert grep -qE 'unknown|not give' "$ERR"
	done
	check 0 tlpcraft -t dump:text probe -q
	expect_out
}

test_what_only_the_text_has()
{
	cat >text <<-EOT
		03:00.0 Memory controller [0580]: Xilinx Corporation Device [10ee:9038]
		Control: I/O- Mem+ BusMaster+ SpecCycle- MemWINV- VGASnoop- ParErr- Stepping-
		Region 0: [virtual] Memory at f7000000 (64-bit, prefetchable) [size=16M]
		Region 2: Memory at f8000000 (32-bit, non-prefetchable) [size=64K]
		Kernel driver in use: xdma
	EOT
	check 0 tlpcraft -t dump:text probe --json
	expect_finding warning bar-lost 03:00.0
	expect_json 'select(.type == "facts") | .driver == "xdma" and .vendor_id == "0x10ee" and
		[.bars[] | [.bar, .size]] == [[0, 16777216], [2, 65536]]'
}

test_hex_rows_need_no_title()
{
	card 4=00100000 | sed 1d >rows
	check 0 tlpcraft -t dump:rows probe --json
	expect_finding warning memory-decode-off 00:00.0
	expect_err_has '00:00.0 stands in'
}

test_a_lone_function_may_be_held_back_by_its_port()
{
	card 52=0011 >lone
	check 0 tlpcraft -t dump:lone probe -q
	expect_out 'note link-slow 01:00.0' 'note link-narrow 01:00.0'
	check 0 tlpcraft -t dump:lone probe
	expect_out_has 'runs at 2.5GT/s, though it can do 8GT/s' 'the port above'
}

test_the_field_pastes()
{
	need_shared
	cd "$TLPCRAFT_SHARED/field/reports" || exit
	check 1 tlpcraft -t dump:lspci-text.txt probe --json
	expect_finding warning memory-decode-off 4b:00.0
	expect_json 'select(.rule == "bar-lost") | .message | test("bar0.*bar1")'
	check 0 tlpcraft -t dump:headless-dump.txt probe
	expect_out_has 8086:2723 memory-decode-off '5GT/s x1'
	check 0 tlpcraft -t dump:lone-link.txt probe
	expect_out_has 'runs at 16GT/s, though it can do 32GT/s'
	check 1 tlpcraft -t dump:not-ready.txt probe -q
	expect_out 'error not-ready 01:00.0'
}

run_tests "$@"
