#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# shellcheck disable=SC2016 # the scripts have variables of their own
# run, expect and send, on the built-in fabric.

. "$(dirname "$0")/../lib.sh"

# script STATUS 'OPTIONS' LINE...
script()
{
	wanted=$1 options=$2
	shift 2
	printf '%s\n' "$@" >script
	# shellcheck disable=SC2086 # a word for each option
	check "$wanted" tlpcraft -t sim $options run script
}

test_variables_comments_and_quotes()
{
	script 0 '-q -D dev=03:00.0 -D n=4' '# a comment' '' \
		'write $dev bar0+${n} 0x12345678  # another' 'tlpcraft read $dev bar0+$n' \
		"echo -n \"\$dev  a#b\" '\$dev'"
	expect_out 0x12345678 '-n 03:00.0  a#b $dev'
}

test_a_script_as_windows_saves_it()
{
	printf '\357\273\277write 03:00.0 bar0 7\r\n\tREAD\302\24003:00.0 bar0 \r\necho end' >script
	check 0 tlpcraft -t sim -q run - <script
	expect_out 0x00000007 end
	printf '\377\376e\0c\0h\0o\0' >script
	check 2 tlpcraft run script
	expect_err_has "script:1" UTF-8
}

test_the_whole_script_is_checked_first()
{
	for bad in 'send MRd tc=9' 'read 03:00.0' 'read $none bar0' 'sleep 5' 'echo "open' \
		'expect value=12' 'run x' 'list -t host' 'list &'; do
		script 2 '' 'send MRd address=80000000' "$bad"
		expect_out
		expect_err_has script:2:
	done
}

test_each_line_goes_to_its_own_device()
{
	printf 'read %s HEADER_TYPE.b\n' 03:00.0 03:00.0 03:00.0^ 03:00.0 >lines
	check 0 tlpcraft -t sim -q run lines
	expect_out 0x00 0x00 0x01 0x00
}

test_a_line_without_end_is_refused()
{
	head -c 100000 /dev/zero | tr '\0' x >script
	check 2 tlpcraft run script
	expect_err_has "script:1: the line is longer"
}

test_a_failure_stops_the_lines_batched_behind_it()
{
	script 1 --json 'send MRd address=80000000' 'send MRd address=0' \
		'send MWr address=80000000' 'read nosuch bar0' 'echo reached'
	expect_json_lines 'map(.line) == [1, 2] and .[1].status == "UR"'
}

test_keep_going_exits_with_the_highest_status()
{
	script 2 '--json -k' 'send MRd address=0' 'read nosuch bar0' 'send MRd address=80000000'
	expect_json_lines 'map(.type) == ["exchange", "error", "exchange"]'
}

test_expect_tests_keys_masks_and_paths()
{
	script 0 -q 'write 03:00.0 bar0 0x1234' 'expect outcome=posted' 'read 03:00.0 bar0' \
		'expect value=0x1234 value=0n4660 value=0x30:0xf0 data=34120000' 'echo between' \
		'expect completions=1 completions.0.completer=03:00.0 request.violations=' \
		'expect request.address=80000000'
	expect_no_err
}

test_a_failed_expect_stops_the_script()
{
	script 1 -q 'read 03:00.0 bar0' 'expect value=1' 'echo reached'
	expect_err_has "script:2: expected value=1, but it is 0x00000000"
	expect_out_lacks reached
	script 1 -q 'read 03:00.0 bar0' 'expect valu=1'
	expect_err_has "has no valu"
}

test_expect_absorbs_only_a_failure_that_it_expected()
{
	script 0 -q 'send MRd address=0' 'expect domain=0' 'expect status=ur' \
		'read 03:00.0 bar5' 'expect reason=no-such-bar' 'echo reached'
	expect_out reached
	expect_no_err
	script 1 -q 'send MRd address=0' 'expect domain=0' 'echo reached'
	expect_out
	script 1 -q 'send MRd address=0' 'send MRd address=0' 'expect status=UR'
	expect_err_has script:1:
}

test_background_requests_end_at_wait()
{
	script 0 --json 'send MRd address=80000000 tag=1 &' 'send MRd address=80000004 tag=2&' \
		'echo sent' 'wait' 'expect type=exchange'
	expect_json_lines '.[0].type == "echo" and (.[1:] | map(.request.tag) | sort) == [1, 2]'
	echo 'send MRd &' >script
	check 2 tlpcraft -t host run script
	expect_err_has "only on sim"
}

test_sleep_lets_a_fabric_move()
{
	script 1 -q 'send MRd address=80000000 &' 'sleep 1ns' 'set 03:00.0 fault=ur'
	script 0 -q 'send MRd address=80000000 &' 'sleep 1ms' 'set 03:00.0 fault=ur'
}

test_send_replays_a_logged_header()
{
	check 0 tlpcraft -t sim --json send 05000001 0000220f 03000000 9eece789
	expect_json '.request.wire == "050000010000220f03000000" and .status == "SC"'
	check 2 tlpcraft -t sim send 40000002 000000ff 80000000 00000000
	expect_err_has "8 bytes of payload"
	check 0 tlpcraft -t sim --json send AER: TLP Header: 00008001 0000000f 80000000 deadbeef
	expect_json '.request.td == 1 and .request.violations == [] and .status == "SC"'
	check 2 tlpcraft -t sim send 'TLP Header: 40000001 0000000f 80000000 deadbeef'
	expect_err_has "no payload"
}

test_send_says_when_the_config_type_differs()
{
	check 0 tlpcraft -t sim send CfgRd0 target=03:00.0
	expect_out_has "sent as CfgRd1, not CfgRd0"
}

test_list_is_a_tree_with_bars()
{
	check 0 tlpcraft -t sim --json list 01:00.0
	expect_json_lines 'map(.device) == ["01:00.0", "02:00.0", "03:00.0", "02:01.0", "04:00.0"] and
		(.[2] | .parent == "02:00.0" and .bars[0].address == "0x80000000" and
			.bars[0].size == 65536)'
}

test_an_apostrophe_is_no_quote()
{
	echo "echo don't: the card's  'a  b' won't" | check 0 tlpcraft -t sim run -
	expect_out "don't: the card's a  b won't"
}

# everywhere STATUS LINE...: the same as text, as JSON and in the shell.
everywhere()
{
	all=$1
	shift
	script "$all" --json "$@"
	check "$all" tlpcraft -t sim shell <script
	script "$all" -k "$@"
	script "$all" -q "$@"
}

test_expect_looks_past_lines_without_a_result()
{
	for aside in 'echo checking' 'sleep 1us' 'help expect'; do
		everywhere 1 'read mem bar0' 'expect value=0' 'write mem bar0 5' 'read mem bar0' \
			"$aside" 'expect value=0'
		expect_err_has 'but it is 0x00000005'
		everywhere 0 'read mem bar0' "$aside" 'expect value=0' "$aside" 'expect status=SC'
		everywhere 0 'send MRd address=0' "$aside" 'expect status=UR'
	done
}

test_expect_never_sees_an_older_result()
{
	everywhere 1 'read mem bar0' 'expect value=0' wait 'expect value=0'
	everywhere 1 'read mem bar0' 'read mem bar0 &' 'expect value=0'
}

test_expect_absorbs_only_what_it_tested()
{
	everywhere 1 'send MRd address=0 bytes=4 &' 'send MRd address=80000000 bytes=4 &' wait \
		'expect status=SC'
	expect_err_has 'script:'
	script 1 -k 'set mem fault=ur fault_count=1' 'read mem bar0 bar0+4' 'expect status=SC'
	everywhere 1 'send MRd address=0' 'expect type=exchange'
	everywhere 1 'send MRd address=0' 'expect outcome=completed'
	everywhere 0 'send MRd address=0 &' wait 'expect status=UR'
}

test_a_long_sleep_passes_whole()
{
	script 0 -q 'sleep 2min' 'get root time'
	expect_out 120000000000ns
}

test_json_is_always_utf8()
{
	check 0 tlpcraft --json echo "$(printf 'a\377\303\251\355\240\200\342\202')"
	expect_out_has "$(printf '"a\\ufffd\303\251\\ufffd\\ufffd\\ufffd\\ufffd\\ufffd"')"
}

test_sim_leaves_the_modules_fabrics_alone()
{
	script 0 -q 'fabric remove selftest-absent'
	expect_err_has 'nothing is removed on sim'
}

run_tests "$@"
