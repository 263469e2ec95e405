#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
#
# "all" for a DEVICE. The topology below is numbered depth first, as enumeration does.

. "$(dirname "$0")/../lib.sh"

setup()
{
	cat >two.ini <<-END
		[left]
		model = root-port
		[left/a]
		model = memory
		mps = 256
		[right]
		model = root-port
		[right/b]
		model = memory
		mps = 128
	END
}

on_two()
{
	tlpcraft -t sim:two.ini "$@"
}

# chosen DEVICE NAME...: it stands for exactly these, in this order.
chosen()
{
	check 0 on_two --json list "$1"
	shift
	expect_eq "$(jq -r .name "$OUT" | xargs)" "$*"
}

test_keys_choose_in_tree_order()
{
	chosen all root left a right b
	chosen all:type=root-port left right
	chosen ALL:Type=Endpoint,below=right b
	chosen all:below=a^ a
	chosen all:class=0604 left right
	chosen all:class=06,type=bridge left right
	chosen all:driver=memory a b
	chosen all:has=PM,has=AER,class=05 a b
	id=$(on_two -q read a VENDOR_ID)
	chosen "all:id=$id:*,type=endpoint" a b
}

test_keys_agree_with_lspci_on_a_real_machine()
{
	need_shared
	need_program lspci
	dump=$TLPCRAFT_SHARED/field/config-dumps/tree-asus-p6t6
	lspci -F "$dump" -vvnn 2>/dev/null >text
	while read -r key pattern; do
		check 0 tlpcraft -t "dump:$dump" -q list "all:$key"
		awk -v RS= -v pattern="$pattern" '$0 ~ pattern { print $1 }' text >expected
		sort "$OUT" | assert cmp expected -
	done <<-'END'
		id=10de:* ^[^\n]*\\[10de:
		class=0c03 ^[^\n]*\\[0c03\\]
		type=root-port Express [^\n]*Root Port
		type=downstream-port Express [^\n]*Downstream Port
		has=ACS Access Control Services
		has=CAP_MSIX MSI-X:
	END
}

test_a_bad_key_or_no_match()
{
	for device in all: all:id all:id= all:id=12345 all:id=1:2:3 all:class=108 all:type=port \
		all:has=nothing all:colour=red all:below=1:2:3 'all:class=02,'; do
		check 2 on_two read "$device" COMMAND
		expect_out
	done
	check 1 on_two --json read all:id=8086:* COMMAND
	expect_json '.reason == "no-match"'
	check 1 on_two read all:type=endpoint SECONDARY_BUS
	expect_err_has 'passed over' 'no SECONDARY_BUS'
	check 2 on_two claim all
	expect_err_has 'takes one function'
	sed -i 's|left/a|left/all|' two.ini
	check 2 on_two write all bar0 1
	expect_err_has "function called 'all'" 01:00.0
}

test_a_line_for_each_that_has_the_register()
{
	check 0 on_two -q read all PRIMARY_BUS SECONDARY_BUS
	expect_out '00:01.0 0x00 0x01' '00:02.0 0x00 0x02'
	check 0 on_two -q read all:type=endpoint DevCap.MaxPayload
	expect_out '01:00.0 256B' '02:00.0 128B'
	check 0 on_two -b read all:type=endpoint DevCap.MaxPayload
	expect_out '01:00.0 DevCap.MaxPayload 256B' '02:00.0 DevCap.MaxPayload 128B'
}

test_a_failed_read_keeps_its_column_and_the_rest_go_on()
{
	printf '%s\n' 'write a COMMAND.Mem 0' 'read all:type=endpoint bar0' | check 1 on_two -q run -
	expect_out '01:00.0 -' '02:00.0 0x00000000'
}

test_a_write_to_all_is_checked_for_all_first()
{
	check 3 on_two -q -k run - <<-END
		write a DevCtl.MaxPayload 128B
		write all:type=endpoint 3c.b=5a DevCtl.MaxPayload=256
		read all:type=endpoint DevCtl.MaxPayload
		read all:type=endpoint 3c.b
		write all:type=endpoint 3c.b=5a
	END
	expect_err_has 'nothing was changed, because of 02:00.0' DevCap.MaxPayload=128B
	expect_out '01:00.0 128B' '02:00.0 128B' '01:00.0 0x00' '02:00.0 0x00' \
		'01:00.0 0x5a' '02:00.0 0x5a'
}

test_save_and_diff_take_a_machine()
{
	need_program lspci
	check 0 on_two save all machine.cfg
	expect_eq "$(lspci -F machine.cfg | cut -d ' ' -f 1 | xargs)" \
		'00:00.0 00:01.0 00:02.0 01:00.0 02:00.0'
	check 0 on_two diff all machine.cfg --exit-code
	printf '%s\n' 'write b 3c.b 7' 'diff all machine.cfg' 'diff all:below=left machine.cfg' |
		check 0 on_two -q run -
	expect_out '02:00.0 INTERRUPT_LINE'
	on_two save all:type=root-port ports.cfg
	check 1 on_two diff all ports.cfg --exit-code
	expect_out_has '02:00.0 is only in all'
	check 1 tlpcraft -t dump:ports.cfg diff all machine.cfg --exit-code
	expect_out_has '02:00.0 is only in machine.cfg'
}

# As on a real machine, a card that has dropped off its link reads as all ones.
test_a_function_that_does_not_answer_is_not_passed_over()
{
	on_two save all - | sed '/^01:00.0/,/^$/s/ [0-9a-f][0-9a-f]\b/ ff/g' >dead.cfg
	for device in all:below=00:01.0 all:below=00:01.0,has=AER; do
		check 1 tlpcraft -t dump:dead.cfg -q read $device UESta
		expect_err_has '01:00.0 reads as all-ones'
	done
	check 1 tlpcraft -t dump:dead.cfg -q read all:type=endpoint UESta
	expect_out '02:00.0 0x00000000'
	check 1 on_two -q -k run - <<-END
		write left LnkCtl.Disabled 1
		write all:type=endpoint 3c.b=5a
		read all:type=endpoint 3c.b
	END
	expect_err_has 'cannot tell whether 01:00.0 matches'
	expect_out '02:00.0 0x00'
}

test_expect_must_hold_for_each_function()
{
	printf '%s\n' 'read all:type=endpoint DevCap.MaxPayload' 'expect value=128B' |
		check 1 on_two -q run -
	expect_err_has '01:00.0: expected value=128B, but it is 256B'
	printf '%s\n' 'read all PRIMARY_BUS' 'expect value=0' 'read b 0.w' 'expect device=02:00.0' |
		check 0 on_two -q run -
}

test_a_failure_says_whose_it_is_and_what_was_left()
{
	printf '%s\n' 'write left LnkCtl.Disabled 1' 'read all DevCtl' >script
	check 1 on_two -q run script
	expect_err_has '01:00.0: the link below 00:01.0 is down'
	check 1 on_two --json run script
	expect_eq "$(jq -r 'select(.type == "error").device' "$OUT")" 01:00.0
	check 1 on_two -q write all:type=root-port VENDOR_ID=0 --verify
	expect_err_has 'stopped at 00:01.0, with 1 of 2 functions not tried'
}

test_all_does_not_run_in_the_background()
{
	printf '%s\n' 'read a 0.w' 'read all 0.w &' wait | check 2 on_two -q run -
	expect_out
}

test_a_dry_run_says_once_that_it_has_not_read_the_bits_to_keep()
{
	check 0 on_two -n -b write all COMMAND=0:4
	expect_eq "$(grep -c 'the bits to keep are shown as 0' "$ERR")" 1
}

test_dump_gives_each_function_a_heading()
{
	check 0 on_two dump all:type=root-port 19.b 1
	expect_eq "$(awk '{ print $1 $2 }' "$OUT" | xargs)" '00:01.0 0000001901 00:02.0 0000001902'
	check 2 on_two dump all 0 4 -o file
	assert test ! -e file
}

run_tests "$@"
