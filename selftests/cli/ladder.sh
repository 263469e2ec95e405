#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
#
# "ladder": where arrows point, and that its SVG is sound.

# shellcheck source=selftests/lib.sh
. "$(dirname "$0")/../lib.sh"

setup()
{
	cat >trace.txt <<-EOF
	00000001 0000010f 80000008           #: time=1000
	40000001 0300000f fee00000 00000000  #: time=1100
	#: stall time=1300 from=03:00.0 pool=CplH for=150
	4a000001 03000004 00000108 78563412  #: time=2500
	EOF
}

test_in_the_terminal()
{
	check 0 tlpcraft ladder trace.txt
	expect_out \
		'  TLP      time  00:00.0                 03:00.0' \
		'    1      0 ns     |--------- MRd -------->|  tag 1, 4 bytes at 0x80000008' \
		'    2    100 ns     |<-------- MWr ---------|  4 bytes at 0xfee00000' \
		'         300 ns     |                       *  stall: waited 150 ns for CplH credit' \
		'    3   1.50 us     |<------- CplD ---------|  tag 1, SC, 4 bytes'
}

test_a_receiver_is_not_guessed_among_several()
{
	echo '04000001 0000020f 04000000' >>trace.txt
	check 0 tlpcraft ladder --json trace.txt
	expect_json_lines 'map(.to) == ["03:00.0", "unknown", "00:00.0", "04:00.0"]'
}

test_a_long_trace_is_drawn_in_parts()
{
	check 0 tlpcraft ladder trace.txt --skip 1 --rows 1
	expect_out_has MWr
	expect_out_lacks MRd
	expect_err_has '1 more TLP not drawn' '--skip 2'
	check 2 tlpcraft ladder trace.txt --skip 9
	expect_err_has 'left to draw'
}

test_svg_is_well_formed_with_a_group_for_each_row()
{
	need_program xmllint
	check 0 tlpcraft ladder trace.txt -o trace.svg
	expect_out
	check 0 xmllint --xpath 'count(//*[@class="rung"])' trace.svg
	expect_eq "$(cat "$OUT")" 4
}

test_bad_outputs()
{
	check 2 tlpcraft ladder trace.txt -o trace.txt
	assert grep -q 80000008 trace.txt
	check 2 tlpcraft ladder trace.txt -o absent/trace.svg
	check 3 tlpcraft ladder trace.txt -o /dev/full
}

test_the_picture_in_the_manual_is_current()
{
	check 0 tlpcraft -t sim -w dma.pcap run "$TOP/Documentation/ladder.tlp"
	check 0 tlpcraft ladder dma.pcap --skip 9 --map dma -o ladder.svg
	cmp ladder.svg "$TOP/Documentation/ladder.svg" ||
		fail "make it again, as Documentation/ladder.tlp says"
}

# With TC 4 on a channel of its own, the second write passes the first, which is stalled.
record_overtaking()
{
	check 0 tlpcraft -t sim -w "$1" run - <<-EOF
	set root tc_map=00001111
	set mem stall=vc0:posted
	send MWr address=80000000 value=0x11 &
	send MWr address=80000004 value=0x22 tc=4 &
	sleep 5us
	set mem stall=none
	EOF
}

test_a_fabrics_tlps_are_drawn_as_they_arrived()
{
	for capture in race.txt race.pcap; do
		record_overtaking $capture
		check 0 tlpcraft ladder $capture --kind MWr
		expect_eq "$(awk '/MWr/ { printf "%s ", $1 }' "$OUT")" '2 1 '
		expect_out_matches '^ +root +mem$'
		expect_out_matches '5.00 us .* = 0x11, passed by 2$'
		expect_out_matches '= 0x22, TC 4$'
		check 0 tlpcraft ladder $capture --kind MWr --json
		expect_json_lines '.[1].arrived_ns < 5000 and .[0].arrived_ns >= 5000 and
			.[1].index == .[0].index + 1'
	done
}

test_a_capture_without_arrivals_keeps_its_order()
{
	record_overtaking race.txt
	sed 's/ sender=.*//' race.txt >old.txt
	check 0 tlpcraft ladder old.txt --kind MWr
	expect_eq "$(awk '/MWr/ { printf "%s ", $1 }' "$OUT")" '1 2 '
	expect_out_lacks arrived
}

# The switch's upstream port is the last to receive it, and its ID is in the completion.
test_a_rejected_request_ends_where_it_was_rejected()
{
	check 0 tlpcraft -t sim -w lost.txt run - <<-EOF
	write down0 MEMORY_LIMIT 0
	send MRd address=80000000 bytes=4
	expect status=UR completions.0.completer=01:00.0
	EOF
	check 0 tlpcraft ladder lost.txt --json
	expect_json_lines 'map(select(.rejected) | [.kind, .to]) == [["MRd", "01:00.0"]]'
	check 0 tlpcraft ladder lost.txt
	expect_out_matches 'MRd -+x[|]'
}

test_interrupts_and_registers_are_named()
{
	check 0 tlpcraft -t sim -w dma.pcap run "$TOP/Documentation/ladder.tlp"
	check 0 tlpcraft ladder dma.pcap --map dma
	expect_out_has 'MSI.Data = 0x21' 'Length = 0x140' 'Doorbell = 0x1' 'MSI, data = 0x21'
	# The map is not for the other endpoint, although it has a register at this offset.
	check 0 tlpcraft -t sim -w mem.pcap write mem bar0+c 1
	check 0 tlpcraft ladder mem.pcap --map dma
	expect_out_lacks Doorbell
}

test_a_name_in_a_capture_is_never_markup()
{
	echo '00000001 0000010f 80000008 #: model sender=<b> arrival=1' >named.txt
	check 2 tlpcraft ladder named.txt -o named.svg
	expect_err_has sender
}

test_svg_and_json_do_not_share_standard_output()
{
	check 0 tlpcraft -t sim -w one.txt read mem bar0
	check 2 tlpcraft ladder one.txt -o - --json
	expect_json '.reason == "usage"'
}

run_tests "$@"
